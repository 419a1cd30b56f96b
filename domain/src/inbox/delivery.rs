//! Turning events and notices into messages.

use std::collections::{HashMap, HashSet, hash_map::Entry};

use canteen_entities::{
    message::{Column, Entity, MessageKind, Model},
    notice,
    order::{self, Actor, Fulfilment, OrderEventKind, Step},
    outbox_progress, restaurant,
    role::Permission,
};
use canteen_platform::{db::Tx, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use crate::{
    App, Result, Text, accounts::employees, notices::Notice, orders::pickup_code, outbox::Happenings, restaurants, text,
};

const NOTICES: u64 = 500;

/// `progress` is that of one restaurant's branches. Says whether more notices may be waiting.
pub(crate) async fn follow(
    app: &App,
    tx: &Tx,
    writes: &mut Writes,
    progress: &mut [outbox_progress::Model],
    happenings: &[Happenings],
) -> Result<bool> {
    let Some(restaurant_id) = progress.first().map(|row| row.restaurant_id) else { return Ok(false) };
    let waiting =
        notice::Entity::find().filter(notice::Column::BranchId.is_in(progress.iter().map(|row| row.branch_id)));
    let mut notices = waiting.order_by_asc(notice::Column::Id).limit(NOTICES).all(tx).await?;
    let more = notices.len() == NOTICES as usize;
    if !notices.is_empty() {
        let ids = notices.iter().map(|notice| notice.id);
        notice::Entity::delete_many().filter(notice::Column::Id.is_in(ids)).exec(tx).await?;
        drop_repeats(tx, &mut notices).await?;
    }
    if !happenings.is_empty() {
        let restaurant = restaurant::Entity::find_by_id(restaurant_id).one(tx).await?;
        let currency = restaurant.map(|restaurant| restaurant.currency).unwrap_or_default();
        for (order, _, step) in happenings.iter().flat_map(Happenings::steps) {
            if let Some((to, (kind, text))) = order.diner_id.zip(news(order, step, &currency)) {
                let notice = Notice { to: Some(to), ..Notice::new(order.branch_id, kind, order.id, text) };
                notices.push(notice::Model { at: step.at, ..notice.record(app)? });
            }
        }
    }
    notices.sort_by_key(|notice| notice.at);

    let (mut staff, mut messages) = (HashMap::new(), Vec::new());
    for notice::Model { branch_id, diner_id, kind, subject_id, once, english, chinese, at, .. } in notices {
        let readers: Vec<i64> = match diner_id {
            Some(diner) => vec![diner.0],
            None => {
                let staff = match staff.entry(branch_id) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => new.insert(employees::serving(tx, restaurant_id, branch_id).await?),
                };
                staff.iter().filter(|(_, held)| held.contains(&concerned_by(kind))).map(|(id, _)| id.0).collect()
            }
        };
        let Some(row) = progress.iter_mut().find(|row| row.branch_id == branch_id) else { continue };
        for reader_id in readers {
            row.last_message += 1;
            let (id, number, once) = (app.mint()?, row.last_message, once.clone());
            let (english, chinese, is_read) = (english.clone(), chinese.clone(), false);
            messages.push(Model {
                id,
                reader_id,
                branch_id,
                number,
                kind,
                subject_id,
                once,
                english,
                chinese,
                at,
                is_read,
            });
        }
    }
    writes.insert::<Entity>(&messages);
    Ok(more)
}

async fn drop_repeats(tx: &Tx, notices: &mut Vec<notice::Model>) -> Result<()> {
    let keys = Vec::from_iter(notices.iter().filter_map(|notice| notice.once.clone()));
    if !keys.is_empty() {
        let told = Entity::find().filter(Column::Once.is_in(keys)).select_only().column(Column::Once);
        let mut told: HashSet<String> = HashSet::from_iter(told.into_tuple().all(tx).await?);
        notices.retain(|notice| notice.once.clone().is_none_or(|key| told.insert(key)));
    }
    Ok(())
}

fn concerned_by(kind: MessageKind) -> Permission {
    match kind {
        MessageKind::RefundStuck => Permission::CancelOrders,
        MessageKind::StockLow => Permission::ManageStock,
        MessageKind::PrinterFailing => Permission::HandleOrders,
        _ => Permission::ManageBranches,
    }
}

/// What its diner is told of a step, if anything.
fn news(order: &order::Model, step: &Step, currency: &str) -> Option<(MessageKind, Text)> {
    let Text { english, chinese } = Text::of_meal(order.meal);
    let amount = step.money.map(|money| restaurants::written(money.amount, currency)).unwrap_or_default();
    let reason = step.reason.as_deref().unwrap_or_default();
    Some(match step.kind {
        OrderEventKind::Paid => (
            MessageKind::OrderPaid,
            text!("{amount} was paid for your order for {english}.", "您 {chinese}的订单已支付 {amount}。"),
        ),
        OrderEventKind::Ready if order.details.fulfilment != Fulfilment::Delivery => {
            let code = pickup_code(order.pickup_code?);
            (MessageKind::OrderReady, text!("Order {code} is ready.", "取餐号 {code} 的餐品已备好。"))
        }
        OrderEventKind::Dispatched => {
            (MessageKind::OrderDispatched, text!("Your order is on its way.", "您的订单正在配送中。"))
        }
        OrderEventKind::Cancelled if step.by == Actor::System && !order.is_released() && reason.is_empty() => (
            MessageKind::OrderCancelled,
            text!(
                "Your order for {english} was not paid in time, and is cancelled.",
                "您 {chinese}的订单超时未支付，已取消。"
            ),
        ),
        OrderEventKind::Cancelled if reason.is_empty() || step.by == Actor::Diner => {
            (MessageKind::OrderCancelled, text!("Your order for {english} is cancelled.", "您 {chinese}的订单已取消。"))
        }
        OrderEventKind::Cancelled => (
            MessageKind::OrderCancelled,
            text!("Your order for {english} is cancelled: {reason}", "您 {chinese}的订单已取消：{reason}"),
        ),
        OrderEventKind::Refunded => (
            MessageKind::OrderRefunded,
            text!("{amount} was refunded for your order for {english}.", "您 {chinese}的订单已退款 {amount}。"),
        ),
        OrderEventKind::AllergensChanged => (
            MessageKind::AllergensChanged,
            text!(
                "The allergens of {reason}, in your order for {english}, have changed. Please check them.",
                "您 {chinese}的订单中，“{reason}”的过敏原信息有变，请确认。"
            ),
        ),
        _ => return None,
    })
}
