//! Flagging the open orders that have a dish whose allergens have changed. Its diner and the kitchen hear the event.

use canteen_entities::{
    BranchId, ItemId, OrderId, Timestamp,
    order::{Actor, Column, Entity, OrderEventKind, OrderStatus},
};
use futures_util::future::try_join_all;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use super::{CHUNK, transitions};
use crate::{
    App, Result,
    catalog::Catalog,
    desk::{self, Command, Desk, Needs},
};

pub(crate) async fn flag_allergens(app: &App, branch_id: BranchId, dish: ItemId, changed_at: Timestamp) -> Result<()> {
    let open = Entity::find().filter(Column::BranchId.eq(branch_id)).filter(Column::Status.lt(OrderStatus::Completed));
    let mut flags = Vec::new();
    for order in open.filter(Column::PlacedAt.lte(changed_at)).all(app.db.reader()).await? {
        let name = order
            .lines
            .iter()
            .flat_map(|line| line.dishes())
            .find(|(id, ..)| *id == dish)
            .map(|(_, name, ..)| name.to_owned());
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
        let (mut order, kind) = (desk.orders.copy(self.id)?, OrderEventKind::AllergensChanged);
        if !order
            .timeline
            .iter()
            .any(|step| step.kind == kind && step.at >= self.changed_at && step.reason.as_ref() == Some(&self.name))
        {
            transitions::note(desk, &mut order, kind, Actor::System, Some(self.name.clone()))?;
            desk.orders.put(order);
        }
        Ok(())
    }
}
