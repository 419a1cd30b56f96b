//! Reports as spreadsheets.

use async_graphql::Enum;
use canteen_entities::{
    Money,
    payment::PaymentMethod,
    statement::{DepartmentAmounts, StatementAmounts},
};
use canteen_files::sheet::{Column, Value};

use super::{
    Days, Reports, order_export,
    statements::{self, Statement},
};
use crate::{
    App, Language, Result,
    accounts::access::{Staff, can},
    downloads::File,
    restaurants,
    sheets::{self, SheetFormat, column},
    text::period_names,
};

/// What a spreadsheet has a row for.
#[derive(Clone, Copy, PartialEq, Eq, Enum, serde::Serialize, serde::Deserialize)]
pub enum ReportKind {
    /// Each day.
    Sales,
    /// Each item that was sold or wasted.
    Items,
    /// Each meal, hour and payment method.
    Breakdown,
    /// Each day and payment method.
    Closes,
    /// Each order for a meal of those days. It also needs VIEW_ORDERS.
    Orders,
}

/// What a statement's spreadsheet has a row for.
#[derive(Clone, Copy, PartialEq, Eq, Enum, serde::Serialize, serde::Deserialize)]
pub enum StatementKind {
    /// Each member, in each department that they were in.
    Members,
    /// Each department.
    Departments,
}

pub(super) const fn heading(english: &'static str, chinese: &'static str) -> Column {
    column(english, chinese, &[], false)
}

const DATE: Column = heading("Date", "日期");
const PAYMENTS: Column = heading("Payments", "支付笔数");
const RECEIVED: Column = heading("Received", "收款");
const REFUNDED: Column = heading("Refunded", "退款");
const NET: Column = heading("Net", "净收入");
const TOPPED_UP: Column = heading("Topped up", "充值");
const PAID_OUT: Column = heading("Paid out", "退卡");
const SALES: &[Column] = &[
    DATE,
    heading("Paid orders", "支付订单数"),
    RECEIVED,
    REFUNDED,
    NET,
    heading("Orders", "订单数"),
    heading("Valid orders", "有效订单数"),
    heading("Completed", "已完成"),
    heading("Uncollected", "未取餐"),
    heading("Completion rate", "完成率"),
    heading("Average ticket", "客单价"),
    heading("Seconds to ready", "平均出餐秒数"),
    heading("New diners", "新增顾客"),
    heading("Total diners", "累计顾客"),
];
const ITEMS: &[Column] = &[
    heading("Item id", "菜品编号"),
    heading("Name", "名称"),
    heading("Portions", "份数"),
    heading("Amount", "金额"),
    heading("Uncollected", "未取份数"),
    heading("Unsold", "未售出份数"),
];
const BREAKDOWN: &[Column] = &[heading("By", "维度"), heading("Which", "项目"), PAYMENTS, RECEIVED, REFUNDED, NET];
const CLOSES: &[Column] = &[
    DATE,
    heading("Closed", "已日结"),
    heading("Method", "支付方式"),
    PAYMENTS,
    RECEIVED,
    REFUNDED,
    TOPPED_UP,
    PAID_OUT,
    heading("Balance", "合计"),
];
/// A department's row starts at the third.
const STATEMENT: &[Column] = &[
    heading("Member number", "会员编号"),
    heading("Name", "姓名"),
    heading("Department", "部门"),
    heading("Opening", "期初余额"),
    heading("Granted", "补贴发放"),
    TOPPED_UP,
    heading("Spent", "消费"),
    heading("Of which subsidy", "其中补贴"),
    heading("Expired", "补贴过期"),
    heading("Adjusted", "调整"),
    PAID_OUT,
    heading("Transferred", "部门间转入"),
    heading("Closing", "期末余额"),
];

/// How one file writes its cells.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub language: Language,
    places: u32,
}

pub(super) fn text(text: impl ToString) -> Value {
    Value::Text(text.to_string())
}

fn count(count: i64) -> Value {
    Value::Decimal { scaled: count, places: 0 }
}

impl Style {
    pub fn money(self, amount: Money) -> Value {
        Value::Decimal { scaled: amount.0, places: self.places }
    }

    pub fn word(self, (english, chinese): (&str, &str)) -> Value {
        text(self.language.pick(english, chinese))
    }

    fn method(self, method: PaymentMethod) -> Value {
        self.word(match method {
            PaymentMethod::Sandbox => ("Sandbox", "沙盒"),
            PaymentMethod::Cash => ("Cash", "现金"),
            PaymentMethod::Wallet => ("Wallet", "钱包"),
            PaymentMethod::WechatPay => ("WeChat Pay", "微信支付"),
            PaymentMethod::Stripe => ("Stripe", "Stripe"),
        })
    }

    /// Money that went out is negative, so that a row adds up.
    fn amounts(self, sums: &StatementAmounts) -> [Value; 10] {
        let StatementAmounts {
            opening,
            granted,
            topped_up,
            spent,
            subsidy_spent,
            expired,
            adjusted,
            paid_out,
            transferred,
            closing,
        } = *sums;
        [opening, granted, topped_up, -spent, -subsidy_spent, -expired, adjusted, -paid_out, transferred, closing]
            .map(|sum| self.money(sum))
    }
}

impl Reports {
    /// Refuses what the export would.
    pub(crate) async fn check_export(&self, app: &App, staff: &Staff, kind: ReportKind, days: Days) -> Result<()> {
        if kind == ReportKind::Orders {
            staff.at_own_level::<can::ViewOrders>()?;
            order_export::meals(app, self, days).await?;
        }
        Ok(())
    }

    pub(crate) async fn export(
        &self,
        app: &App,
        kind: ReportKind,
        days: Days,
        format: SheetFormat,
        language: Language,
    ) -> Result<File> {
        let (style, sales) =
            (Style { language, places: restaurants::money_places(app, self.restaurant_id).await? }, self.sales(days));
        let mut rows: Vec<Vec<Value>> = Vec::new();
        let (name, columns) = match kind {
            ReportKind::Orders => return order_export::write(app, self, days, format, style).await,
            ReportKind::Sales => {
                for day in &sales.series(app).await?.0 {
                    let (sums, mut row) = (&day.figures, vec![text(day.date), count(day.figures.paid_orders)]);
                    row.extend([sums.received, -sums.refunded, sums.net].map(|sum| style.money(sum)));
                    row.extend(
                        [sums.orders, sums.valid_orders, sums.completed_orders, sums.uncollected_orders].map(count),
                    );
                    let rate = sums
                        .completion_rate
                        .map(|rate| Value::Decimal { scaled: (rate * 1e4).round() as i64, places: 4 });
                    let means =
                        [rate, sums.average_ticket.map(|mean| style.money(mean)), sums.seconds_to_ready.map(count)];
                    row.extend(means.map(|mean| mean.unwrap_or(Value::Blank)));
                    row.extend([sums.new_diners, sums.total_diners].map(count));
                    rows.push(row);
                }
                ("sales", SALES)
            }
            ReportKind::Items => {
                for item in sales.items(app).await? {
                    let (sold, amount) = (count(item.portions), style.money(item.amount));
                    rows.push(vec![
                        text(item.item_id),
                        text(item.name),
                        sold,
                        amount,
                        count(item.uncollected),
                        count(item.unsold),
                    ]);
                }
                ("items", ITEMS)
            }
            ReportKind::Breakdown => {
                let meals = sales
                    .by_meal(app)
                    .await?
                    .into_iter()
                    .map(|of| (("Meal", "餐次"), style.word(period_names(of.period)), of.share));
                let hours =
                    sales.by_hour(app).await?.into_iter().map(|of| (("Hour", "小时"), count(of.hour.into()), of.share));
                let methods = sales
                    .by_method(app)
                    .await?
                    .into_iter()
                    .map(|of| (("Method", "支付方式"), style.method(of.method), of.share));
                for (by, which, share) in meals.chain(hours).chain(methods) {
                    let sums = [share.received, -share.refunded, share.net].map(|sum| style.money(sum));
                    rows.push([style.word(by), which, count(share.payments)].into_iter().chain(sums).collect());
                }
                ("breakdown", BREAKDOWN)
            }
            ReportKind::Closes => {
                for close in self.closes(app, days).await? {
                    let mut add = |method, payments, sums: [Money; 5]| {
                        let closed = style.word(if close.closed { ("Yes", "是") } else { ("No", "否") });
                        rows.push(
                            [text(close.date), closed, method, count(payments)]
                                .into_iter()
                                .chain(sums.map(|sum| style.money(sum)))
                                .collect(),
                        );
                    };
                    for line in &close.methods {
                        add(
                            style.method(line.method),
                            line.payments,
                            [line.received, -line.refunded, line.topped_up, -line.paid_out, line.balance],
                        );
                    }
                    if !close.imported.is_zero() {
                        add(
                            style.word(("Spreadsheet", "表格导入")),
                            0,
                            [Money::ZERO, Money::ZERO, close.imported, Money::ZERO, close.imported],
                        );
                    }
                }
                ("closes", CLOSES)
            }
        };
        sheets::write(app, name, format, language, columns, rows.into_iter()).await
    }
}

pub(crate) async fn statement(
    app: &App,
    statement: Statement,
    kind: StatementKind,
    format: SheetFormat,
    language: Language,
) -> Result<File> {
    let style = Style { language, places: restaurants::money_places(app, statement.record.restaurant_id).await? };
    let row = move |start: Vec<Value>, part: &DepartmentAmounts| -> Vec<Value> {
        let department = part.department.clone().map_or(Value::Blank, Value::Text);
        start.into_iter().chain([department]).chain(style.amounts(&part.amounts)).collect()
    };
    if kind == StatementKind::Departments {
        let rows = Vec::from_iter(statement.record.departments.iter().map(|part| row(Vec::new(), part)));
        return sheets::write(app, "departments", format, language, &STATEMENT[2..], rows.into_iter()).await;
    }
    let mut lines = statement.into_lines(app.db.reader()).await?;
    lines.sort_by(|a, b| a.number.cmp(&b.number));
    let rows = move |line: statements::Line| {
        Vec::from_iter(line.parts.iter().map(|part| row(vec![text(&line.number), text(&line.name)], part)))
    };
    sheets::write(app, "statement", format, language, STATEMENT, lines.into_iter().flat_map(rows)).await
}
