//! Moving a pickup to another slot.

use canteen_entities::{BranchId, OrderId, SlotId, Timestamp, order::Actor};

use super::{
    Order, advance,
    states::{self, OrderAction, Party},
    transitions,
};
use crate::{
    App, Result,
    accounts::access::Viewer,
    calendar,
    catalog::Catalog,
    desk::{self, Command, Desk, Needs},
};

pub async fn move_slot(app: &App, viewer: &Viewer, id: OrderId, to: SlotId) -> Result<Order> {
    let (order, party, by) = advance::approach(app, viewer, id, OrderAction::MoveSlot).await?;
    if let Viewer::Diner(diner) = viewer {
        diner.take_turn(app).await?;
    }
    desk::submit(app, MoveSlot { branch_id: order.branch_id, id, to, party, by }).await
}

struct MoveSlot {
    branch_id: BranchId,
    id: OrderId,
    to: SlotId,
    party: Party,
    by: Actor,
}

impl Command for MoveSlot {
    type Answer = Order;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.orders.insert(self.id);
    }

    fn decide(&self, desk: &mut Desk) -> Result<Order> {
        let mut order = desk.orders.copy(self.id)?;
        let rule =
            states::allow(&order, OrderAction::MoveSlot, self.party, desk.now).map_err(|refusal| refusal.at("id"))?;
        if order.details.pickup.is_some_and(|pickup| pickup.slot == self.to) {
            return desk.orders.get(self.id);
        }
        let catalog = desk.catalog(self.branch_id)?;
        let sitting = calendar::find(&catalog.branch, order.meal).ok_or_else(calendar::not_served)?;
        let pickup = desk.counts.places.choose(&catalog, &sitting, Some(self.to), desk.now)?;
        transitions::move_place(desk, &order, -1)?;
        order.details.edit(|details| details.pickup = pickup);
        transitions::move_place(desk, &order, 1)?;
        transitions::follow(desk, &mut order, rule, self.by, None)?;
        Ok(desk.orders.put(order))
    }
}
