//! The pickup counter: the board that diners watch, and handing an order over once.

use std::{collections::BTreeMap, sync::Arc};

use async_graphql::{OneofObject, SimpleObject};
use async_stream::try_stream;
use canteen_entities::{
    BranchId, Date, Meal, OrderId, member,
    order::{Column, Entity, Fulfilment, OrderStatus},
};
use futures_util::Stream;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, sea_query::Expr};

use super::{Order, advance, live, pickup_code, states::OrderAction};
use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::access::{Grant, can},
    calendar, catalog, check, limits, members, text,
};

/// Today's pickups, by their codes alone, oldest first.
#[derive(Clone, Default, PartialEq, SimpleObject)]
pub struct PickupBoard {
    /// Those that the kitchen has yet to finish.
    pub preparing: Vec<String>,
    /// Those that wait to be collected.
    pub ready: Vec<String>,
}

/// How someone at the pickup counter says which order is theirs.
#[derive(OneofObject)]
pub enum CollectInput {
    /// What the order's QR code says: its `collectCode`.
    Scanned(String),
    /// With or without its leading zeros.
    PickupCode(String),
    /// For all of that member's orders for the meals that have opened.
    MemberNumber(String),
}

/// The board as it stands, then whenever it looks different.
pub async fn board(app: &App, branch_id: BranchId) -> Result<impl Stream<Item = Result<Arc<PickupBoard>>> + use<>> {
    let updates = live::queue(app, branch_id).await?;
    Ok(try_stream! {
        let (mut is_ready, mut shown) = (BTreeMap::new(), None);
        for await update in updates {
            let update = update?;
            if update.snapshot {
                is_ready.clear();
            }
            // Codes start again each day, so an older order's would pass for one of today's.
            let pickups = update.orders.iter().filter(|order| order.details.fulfilment == Fulfilment::Pickup && order.meal.date == update.today);
            for (code, status) in pickups.filter_map(|order| Some((order.pickup_code?, order.status))) {
                match status {
                    OrderStatus::ToBeConfirmed | OrderStatus::Confirmed | OrderStatus::Ready => is_ready.insert(code, status == OrderStatus::Ready),
                    _ => is_ready.remove(&code),
                };
            }
            let codes = |wanted| is_ready.iter().filter(|(_, ready)| **ready == wanted).map(|(code, _)| pickup_code(*code)).collect();
            let board = Arc::new(PickupBoard { preparing: codes(false), ready: codes(true) });
            if shown.replace(board.clone()).as_ref() != Some(&board) {
                yield board;
            }
        }
    })
}

/// What an order's QR code says. Order numbers can be guessed, and this cannot.
pub fn collect_code(app: &App, id: OrderId) -> Result<String> {
    Ok(format!("{id}.{}", app.tokens.sign(&format!("collect {id}"))?))
}

fn read_collect_code(app: &App, scanned: &str) -> Option<OrderId> {
    let (id, signature) = scanned.trim().split_once('.')?;
    app.tokens.verify(&format!("collect {id}"), signature).then(|| id.parse().ok().map(OrderId))?
}

/// Completes the order, or the member's orders. Of two counters that scan one code, one is refused.
pub async fn collect(app: &App, grant: Grant<can::HandleOrders>, input: CollectInput) -> Result<Vec<Order>> {
    let (branch, now) = (catalog::require(app, "branchId", grant.at()).await?.branch.clone(), app.now());
    let (today, _) = calendar::cooking_for(&branch, now);
    let of_day = |date: Date| Column::Meal.between(*Meal::all_on(date).start(), *Meal::all_on(date).end());
    let (field, which): (_, Expr) = match &input {
        CollectInput::Scanned(text) => ("scanned", Column::Id.is_in(read_collect_code(app, text))),
        CollectInput::PickupCode(text) => ("pickupCode", Column::PickupCode.is_in(text.trim().parse::<i32>())),
        CollectInput::MemberNumber(text) => {
            check::length("memberNumber", text, 1..=limits::NAME_CHARS)?;
            let member = members::by_number(app.db.reader(), branch.restaurant_id, text).await?;
            // One who has never signed in is named only in the details of what they bought at the counter.
            let named = |member: &member::Model| format!(r#""member":{{"id":{},"#, member.id);
            let theirs = |member: member::Model| {
                member.diner_id.map_or_else(|| Column::Details.contains(named(&member)), |id| Column::DinerId.eq(id))
            };
            ("memberNumber", member.map_or(Expr::value(false), theirs))
        }
    };
    let mut found =
        Entity::find().filter(Column::BranchId.eq(branch.id)).filter(which).filter(Column::PickupCode.is_not_null());
    if !matches!(input, CollectInput::Scanned(_)) {
        found = found.filter(of_day(today));
    }
    let mut found = found.order_by_asc(Column::Id).all(app.db.reader()).await?;
    found.retain(|order| order.details.fulfilment != Fulfilment::Delivery);
    let missing = || text!("No order here today matches that.", "今天本店没有对应的订单。");
    let last = found.last().ok_or_else(|| UserErrorCode::NotFound.because(missing()).at(field))?;

    let is_due = |order: &&canteen_entities::order::Model| {
        order.status == OrderStatus::Ready || order.details.meal_opens_at <= now
    };
    let ids: Vec<_> = found.iter().filter(is_due).map(|order| order.id).collect();
    let collected = advance::act_on_all(app, &grant, &ids, OrderAction::Complete).await?;
    if !collected.is_empty() {
        return Ok(collected);
    }
    let message = match last.status {
        _ if !is_due(&last) => text!("That order is for a later meal.", "该订单属于之后的餐次。"),
        OrderStatus::ToBeConfirmed => text!("The kitchen has not confirmed that order yet.", "后厨尚未接单。"),
        OrderStatus::Cancelled => text!("That order was cancelled.", "该订单已取消。"),
        OrderStatus::Uncollected => text!("Nobody came for that order in time.", "该订单已过取餐时间。"),
        _ => text!("That order has been collected already.", "该订单已取餐。"),
    };
    Err(Refusal::wrong_status(field, message).into())
}
