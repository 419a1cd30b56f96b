//! A diner's orders as a whole: handing them to another account, and taking their personal details out.

use canteen_entities::{
    BranchId, DinerId, OrderId, VisitId,
    order::{Actor, Column, Entity, Model},
    payment,
};
use canteen_platform::db::Tx;
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select,
    sea_query::{Expr, ExprTrait},
};

use super::states::IN_THE_KITCHEN;
use crate::{Result, UserErrorCode, log::Locked, text};

fn of_diner(id: DinerId) -> Select<Entity> {
    Entity::find().filter(Column::DinerId.eq(id))
}

pub async fn branches(db: &impl ConnectionTrait, id: DinerId) -> Result<Vec<BranchId>> {
    Ok(of_diner(id).select_only().column(Column::BranchId).distinct().into_tuple().all(db).await?)
}

/// Oldest first.
pub async fn all(db: &impl ConnectionTrait, id: DinerId) -> Result<Vec<Model>> {
    Ok(of_diner(id).order_by_asc(Column::Id).all(db).await?)
}

/// At these locked branches, with what they have paid for them and at these `visits`.
pub async fn hand_over(tx: &Tx, branches: &[BranchId], visits: Vec<VisitId>, from: DinerId, to: DinerId) -> Result<()> {
    let here = || Column::BranchId.is_in(branches.to_vec());
    let paid_for = Entity::find().filter(here()).filter(Column::DinerId.eq(from).or(Column::VisitId.is_in(visits)));
    payment::Entity::update_many()
        .col_expr(payment::Column::PayerId, Expr::value(to))
        .filter(payment::Column::Reference.in_subquery(paid_for.select_only().column(Column::Id).into_query()))
        .filter(payment::Column::PayerId.eq(from))
        .exec(tx)
        .await?;
    Entity::update_many()
        .col_expr(Column::DinerId, Expr::value(to))
        .filter(Column::DinerId.eq(from))
        .filter(here())
        .exec(tx)
        .await?;
    Ok(())
}

/// Leaves what was sold and paid, and takes their address and phone off the orders of others that were `sent_to_them`.
/// It refuses while an order is still to be served or paid.
pub async fn erase_details(locked: &mut Locked, id: DinerId, sent_to_them: Vec<OrderId>) -> Result<()> {
    let mut orders = all(&locked.tx, id).await?;
    for ids in sent_to_them.chunks(1000) {
        let others = Entity::find().filter(Column::Id.is_in(ids.to_vec())).filter(Column::DinerId.ne(id));
        orders.extend(others.all(&locked.tx).await?);
    }
    let is_open = |order: &&Model| order.is_unpaid() || IN_THE_KITCHEN.contains(&order.status);
    if let Some(number) = orders.iter().find(is_open).map(|order| order.id) {
        let message = text!("Order {number} is still to be served or paid.", "订单 {number} 尚未完成或尚未支付。");
        return Err(UserErrorCode::InUse.because(message).into());
    }
    for order in &mut orders {
        order.phone = None;
        order.details.edit(|details| {
            details.delivery.iter_mut().for_each(|delivery| (delivery.address, delivery.location) = (None, None));
        });
        if order.diner_id != Some(id) {
            continue;
        }
        order.details.edit(|details| (details.note, details.contact_name) = (None, None));
        order
            .timeline
            .edit(|steps| steps.iter_mut().filter(|step| step.by == Actor::Diner).for_each(|step| step.reason = None));
    }
    locked.writes.upsert::<Entity>(&orders, &[Column::Phone, Column::Details, Column::Timeline]);
    Ok(())
}
