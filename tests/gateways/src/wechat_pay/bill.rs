//! The trade bill. That of any date lists everything.

use super::merchant::{Merchant, after_coupon, text};
use crate::is_round_of;

const HEADER: &str = "交易时间,公众账号ID,商户号,特约商户号,设备号,微信订单号,商户订单号,用户标识,交易类型,交易状态,付款银行,\
货币种类,应结订单金额,代金券金额,微信退款单号,商户退款单号,退款金额,充值券退款金额,退款类型,退款状态,商品名称,商户数据包,\
手续费,费率,订单金额,申请退款金额,费率备注";
const TOTALS: &str = "总交易单数,应结订单总金额,退款总金额,充值券退款总金额,手续费总金额,订单总金额,申请退款总金额";

#[derive(Default)]
struct Row<'a> {
    order: &'a str,
    paid: i64,
    /// Its number and its status.
    refund: Option<(&'a str, &'a str)>,
    refunded: i64,
}

/// None if nothing happened.
pub fn write(merchant: &Merchant, date: &str) -> Option<String> {
    let rows = rows(merchant);
    if rows.is_empty() {
        return None;
    }
    let mut lines = vec![format!("\u{feff}{HEADER}")];
    lines.extend(rows.iter().map(|row| line(HEADER, |column| row.cell(column, &merchant.id, date))));
    lines.push(TOTALS.into());
    let sum = |amount: fn(&Row) -> i64| yuan(rows.iter().map(amount).sum());
    lines.push(line(TOTALS, |column| match column {
        "总交易单数" => rows.len().to_string(),
        "应结订单总金额" => sum(|row| after_coupon(row.paid)),
        "退款总金额" => sum(|row| after_coupon(row.refunded)),
        "订单总金额" => sum(|row| row.paid),
        "申请退款总金额" => sum(|row| row.refunded),
        _ => yuan(0),
    }));
    Some(lines.join("\r\n") + "\r\n")
}

fn rows(merchant: &Merchant) -> Vec<Row<'_>> {
    let paid =
        merchant.orders.iter().filter(|(_, order)| order.is_paid()).map(|(number, order)| (number, order.total()));
    let added = merchant.added_to_bill.iter().map(|(number, amount)| (number, *amount));
    let dropped = &merchant.dropped_from_bill;
    let payments = paid
        .filter(|(number, _)| !dropped.iter().any(|id| id.to_string() == **number))
        .chain(added)
        .map(|(order, paid)| Row { order, paid, ..Row::default() });
    let refunds = merchant.refunds.iter().filter(|refund| !dropped.iter().any(|id| is_round_of(refund.number(), *id)));
    let refunds = refunds.map(|refund| {
        let status = match refund.status {
            "CLOSED" => "FAIL",
            "ABNORMAL" => "CHANGE",
            same => same,
        };
        let order = text(&refund.request["out_trade_no"]);
        Row { order, paid: 0, refund: Some((refund.number(), status)), refunded: refund.amount() }
    });
    payments.chain(refunds).collect()
}

impl Row<'_> {
    fn cell(&self, column: &str, merchant_id: &str, date: &str) -> String {
        match column {
            "交易时间" => format!("{date} 12:00:00"),
            "商户号" => merchant_id.into(),
            "商户订单号" => self.order.into(),
            "交易状态" => self.refund.map_or("SUCCESS", |_| "REFUND").into(),
            "货币种类" => "CNY".into(),
            "应结订单金额" => yuan(after_coupon(self.paid)),
            "代金券金额" => yuan(self.paid - after_coupon(self.paid)),
            "商户退款单号" => self.refund.map_or("0", |(number, _)| number).into(),
            "退款金额" => yuan(after_coupon(self.refunded)),
            "退款状态" => self.refund.map_or("", |(_, status)| status).into(),
            "商品名称" => "午餐".into(),
            "手续费" => "0.00000".into(),
            "订单金额" => yuan(self.paid),
            "申请退款金额" => yuan(self.refunded),
            _ => String::new(),
        }
    }
}

fn line(header: &str, cell: impl Fn(&str) -> String) -> String {
    header.split(',').map(|column| format!("`{}", cell(column))).collect::<Vec<_>>().join(",")
}

fn yuan(fen: i64) -> String {
    format!("{}.{:02}", fen / 100, fen % 100)
}
