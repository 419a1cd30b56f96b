//! Where a new order goes: to a pickup slot, an address or a table.

use canteen_entities::{
    Money,
    branch::{Model as Branch, TableMode},
    order::{Delivery, Fulfilment, Pickup, TableName},
};

use super::place::Place;
use crate::{
    Refusal,
    calendar::Sitting,
    catalog::Catalog,
    check::{self, Checked},
    delivery,
    desk::Desk,
    limits, text,
};

impl Place {
    pub(super) fn pickup(&self, desk: &Desk, catalog: &Catalog, sitting: &Sitting) -> Checked<Option<Pickup>> {
        // Someone who is at the counter waits there, unless they ask for a slot.
        if self.input.fulfilment != Fulfilment::Pickup
            || (self.counter().is_some() && self.input.pickup_slot_id.is_none())
        {
            return Ok(None);
        }
        desk.counts.places.choose(catalog, sitting, self.input.pickup_slot_id, desk.now)
    }

    pub(super) fn delivery(
        &self,
        desk: &Desk,
        branch: &Branch,
        sitting: &Sitting,
        fee: Money,
        typed: Option<String>,
    ) -> Checked<Option<Delivery>> {
        if self.input.fulfilment != Fulfilment::Delivery {
            return Ok(None);
        }
        if self.input.address_id.is_some() && self.address.is_none() {
            return Err(Refusal::not_found("addressId"));
        }
        let address = typed.or_else(|| Some(self.address.as_ref()?.text.clone()));
        if address.is_none() && branch.delivery.is_some() {
            return Err(check::invalid("addressId", text!("Say where to deliver it.", "请填写收货地址。")));
        }
        let (location, wished_at) = (self.address.as_ref().and_then(|address| address.location), self.input.deliver_at);
        // Staff who take an order by phone know their own streets.
        if self.counter().is_none() {
            delivery::check_reach(branch, location)?;
        }
        wished_at.map(|wished| delivery::check_wished_time(branch, sitting, wished, desk.now)).transpose()?;
        Ok(Some(Delivery { fee, address, location, wished_at }))
    }

    pub(super) fn table(&self, desk: &Desk, branch: &Branch) -> Checked<Option<TableName>> {
        let by_staff = self.counter().is_some_and(|counter| counter.table_id.is_some());
        self.input.only_for(Fulfilment::DineIn, "tableId", by_staff)?;
        if let Some(field) = self.input.table_token.as_ref().map(|_| "tableToken").or(by_staff.then_some("tableId")) {
            if branch.table_mode != TableMode::Untracked || self.input.visit_id.is_some() {
                return Err(check::invalid(
                    field,
                    text!(
                        "Here an order names its visit, and not its table.",
                        "本店需先开台，再按本桌的用餐记录下单。"
                    ),
                ));
            }
            return self.table.clone().map(Some).ok_or_else(|| Refusal::not_found(field));
        }
        let Some(id) = self.input.visit_id else {
            let is_seated = self.input.fulfilment == Fulfilment::DineIn && self.counter().is_none();
            if is_seated && branch.table_mode != TableMode::Untracked {
                return Err(check::invalid(
                    "visitId",
                    text!("Scan your table's code first.", "请先扫描桌上的二维码。"),
                ));
            }
            return Ok(None);
        };
        let theirs = desk.floor.visits.get(id).filter(|visit| {
            visit.branch_id == branch.id && self.diner_id().is_none_or(|diner| visit.diner_ids.contains(&diner))
        });
        theirs.ok_or_else(|| Refusal::not_found("visitId"))?;
        let visit = desk.floor.open_visit("visitId", id)?;
        check::room_for_another("visitId", visit.order_count as usize, limits::ORDERS_PER_VISIT as usize)?;
        Ok(Some(TableName { table_id: visit.table_id, name: visit.table_name.clone() }))
    }
}
