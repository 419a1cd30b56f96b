//! Orders as a spreadsheet, a page at a time, so that its memory does not grow with them.

use std::collections::HashMap;

use canteen_entities::{
    BranchId, Meal, MemberId, OrderId, branch, member,
    order::{Column, Entity, Model, OrderStatus},
};
use canteen_files::sheet::{self, Value};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
use tokio::sync::mpsc;

use super::{
    Days, Reports,
    export::{Style, heading, text},
};
use crate::{
    App, Result, check,
    downloads::File,
    limits, orders,
    sheets::{self, SheetFormat},
    text::{fulfilment_names, period_names},
};

const PAGE: usize = 1000;
/// A cell holds 32,767.
const ITEMS_CHARS: usize = 16_000;
const COLUMNS: &[sheet::Column] = &[
    heading("Order number", "订单号"),
    heading("Date", "日期"),
    heading("Meal", "餐次"),
    heading("Branch", "门店"),
    heading("Placed", "下单时间"),
    heading("Pickup code", "取餐号"),
    heading("Status", "状态"),
    heading("Way", "就餐方式"),
    heading("Member number", "会员编号"),
    heading("Department", "部门"),
    heading("Items", "菜品"),
    heading("Discount", "优惠"),
    heading("Total", "订单金额"),
    heading("Paid", "已付"),
    heading("Refunded", "退款"),
    heading("Note", "备注"),
];

/// The meals that have orders, earliest first. It refuses if there are too many orders.
pub(super) async fn meals(app: &App, reports: &Reports, days: Days) -> Result<Vec<(Meal, BranchId)>> {
    let ((first, last), tx) = (Meal::all_between(days.from, days.to), app.db.report_snapshot().await?);
    let orders =
        Entity::find().filter(Column::BranchId.is_in(reports.branch_ids())).filter(Column::Meal.between(first, last));
    let counts =
        orders.select_only().columns([Column::Meal, Column::BranchId]).column_as(Column::Meal.count(), "orders");
    let counts: Vec<(Meal, BranchId, i64)> =
        counts.group_by(Column::BranchId).group_by(Column::Meal).into_tuple().all(&tx).await?;
    tx.commit().await?;
    let most = limits::EXPORTED_ORDERS;
    if counts.iter().map(|(.., orders)| orders.unsigned_abs()).sum::<u64>() > most {
        let message =
            crate::text!("That is more than {most} orders. Choose fewer days.", "订单超过 {most} 笔，请缩短日期范围。");
        return Err(check::invalid("to", message).into());
    }
    Ok(check::set(counts.into_iter().map(|(meal, branch_id, _)| (meal, branch_id)).collect()))
}

pub(super) async fn write(app: &App, reports: &Reports, days: Days, format: SheetFormat, style: Style) -> Result<File> {
    let meals = meals(app, reports, days).await?;
    let roster = member::Entity::find().filter(member::Column::RestaurantId.eq(reports.restaurant_id));
    let roster =
        roster.select_only().columns([member::Column::Id, member::Column::Number]).into_tuple::<(MemberId, String)>();
    let numbers: HashMap<_, _> = roster.all(app.db.reader()).await?.into_iter().collect();
    let branches: HashMap<_, _> =
        reports.catalogs.iter().map(|catalog| (catalog.branch.id, catalog.branch.clone())).collect();

    let (sender, mut pages) = mpsc::channel::<Vec<Model>>(2);
    let read = async move {
        for (meal, branch_id) in meals {
            let ids = Entity::find().filter(Column::BranchId.eq(branch_id)).filter(Column::Meal.eq(meal)).select_only();
            let ids: Vec<OrderId> = check::set(ids.column(Column::Id).into_tuple().all(app.db.lagging_reader()).await?);
            for ids in ids.chunks(PAGE) {
                let page = Entity::find().filter(Column::Id.is_in(ids.to_vec())).order_by_asc(Column::Id);
                // It fails only if writing has, which ends this too.
                drop(sender.send(page.all(app.db.lagging_reader()).await?).await);
            }
        }
        Ok(())
    };
    let orders = std::iter::from_fn(move || pages.blocking_recv()).flatten();
    let rows = orders.map(move |order| row(&order, &branches[&order.branch_id], &numbers, style));
    tokio::try_join!(read, sheets::write(app, "orders", format, style.language, COLUMNS, rows)).map(|((), file)| file)
}

fn row(order: &Model, branch: &branch::Model, numbers: &HashMap<MemberId, String>, style: Style) -> Vec<Value> {
    let (member, zone) = (order.details.member.as_ref(), &branch.time_zone);
    let optional = |value: Option<String>| value.map_or(Value::Blank, Value::Text);
    let items = order.lines.iter().map(|line| match Vec::from_iter(line.option_names()).join(", ") {
        options if options.is_empty() => format!("{} × {}", line.name, line.quantity),
        options => format!("{} ({options}) × {}", line.name, line.quantity),
    });
    vec![
        text(order.id),
        text(order.meal.date),
        style.word(period_names(order.meal.period)),
        text(&branch.name),
        text(format_args!("{} {}", zone.date_at(order.placed_at), zone.time_at(order.placed_at))),
        optional(order.pickup_code.map(orders::pickup_code)),
        style.word(status_names(order.status)),
        style.word(fulfilment_names(order.details.fulfilment)),
        optional(member.and_then(|member| numbers.get(&member.id).cloned())),
        optional(member.and_then(|member| member.department.clone())),
        Value::Text(Vec::from_iter(items).join("; ").chars().take(ITEMS_CHARS).collect()),
        style.money(order.discount()),
        style.money(order.total),
        style.money(order.amount_paid),
        style.money(-order.amount_refunded),
        optional(order.details.note.clone()),
    ]
}

fn status_names(status: OrderStatus) -> (&'static str, &'static str) {
    match status {
        OrderStatus::PendingPayment => ("Awaiting payment", "待支付"),
        OrderStatus::ToBeConfirmed => ("To be confirmed", "待接单"),
        OrderStatus::Confirmed => ("Confirmed", "已接单"),
        OrderStatus::Ready => ("Ready", "待取餐"),
        OrderStatus::DeliveryInProgress => ("Out for delivery", "配送中"),
        OrderStatus::Completed => ("Completed", "已完成"),
        OrderStatus::Uncollected => ("Uncollected", "未取餐"),
        OrderStatus::Cancelled => ("Cancelled", "已取消"),
    }
}
