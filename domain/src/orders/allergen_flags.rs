//! Flagging the open orders that have a dish whose allergens have changed. Its diner and the kitchen hear the event.

use canteen_entities::{
    BranchId, ItemId, OrderId, Timestamp,
    order::{Actor, Column, Entity, Line, OrderEventKind, OrderStatus},
};
use futures_util::future::try_join_all;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use super::{CHUNK, transitions};
use crate::{
    App, Result,
    catalog::Catalog,
    desk::{self, Command, Desk, Needs},
};

/// As these lines have it, alone or in a set meal.
pub(crate) fn name_of_dish(lines: &[Line], dish: ItemId) -> Option<String> {
    lines.iter().flat_map(Line::dishes).find(|(id, ..)| *id == dish).map(|(_, name, ..)| name.to_owned())
}

/// It changes nothing if the order has been flagged for that dish `since`.
pub(crate) fn flag(desk: &mut Desk, id: OrderId, name: &str, since: Timestamp) -> Result<()> {
    let (mut order, kind) = (desk.orders.copy(id)?, OrderEventKind::AllergensChanged);
    if !order.timeline.iter().any(|step| step.kind == kind && step.at >= since && step.reason.as_deref() == Some(name))
    {
        transitions::note(desk, &mut order, kind, Actor::System, Some(name.into()))?;
        desk.orders.put(order);
    }
    Ok(())
}

pub(crate) async fn flag_allergens(app: &App, branch_id: BranchId, dish: ItemId, changed_at: Timestamp) -> Result<()> {
    let open = Entity::find().filter(Column::BranchId.eq(branch_id)).filter(Column::Status.lt(OrderStatus::Completed));
    let mut flags = Vec::new();
    for order in open.all(app.db.reader()).await? {
        // A group's lines were chosen before its orders were placed.
        let was_chosen = order.placed_at <= changed_at || order.details.group.is_some();
        let name = name_of_dish(&order.lines, dish).filter(|_| was_chosen);
        flags.extend(name.map(|name| Flag { branch_id, id: order.id, name, changed_at }));
    }
    while !flags.is_empty() {
        try_join_all(
            flags.split_off(flags.len().saturating_sub(CHUNK as usize)).into_iter().map(|flag| desk::submit(app, flag)),
        )
        .await?;
    }
    Ok(())
}

struct Flag {
    branch_id: BranchId,
    id: OrderId,
    name: String,
    changed_at: Timestamp,
}

impl Command for Flag {
    type Answer = ();

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.orders.insert(self.id);
    }

    fn decide(&self, desk: &mut Desk) -> Result<()> {
        flag(desk, self.id, &self.name, self.changed_at)
    }
}
