//! A branch's stock, slots, pickup codes and log, against what its orders say they should be.

use std::collections::BTreeMap;

use canteen_entities::{
    Date, ItemId, Meal, OrderId, SlotId, StockScope, Timestamp, group_order,
    order::{Model, OrderEventKind, OrderStatus},
    pickup_counter, slot_use, stock,
};
use canteen_platform::db::Tx;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::{PAGE, Report};
use crate::{
    Result,
    log::{self, Head},
    stock::scope_of,
};

#[derive(Default)]
pub struct Expected {
    /// Held and sold.
    portions: BTreeMap<(StockScope, ItemId), (i64, i64)>,
    places: BTreeMap<(Meal, SlotId), i32>,
    pickup_codes: BTreeMap<Date, Checksum>,
    events: Checksum,
}

/// Tells whether two collections have the same members, in any order, without keeping either.
#[derive(Default, PartialEq)]
struct Checksum {
    count: i64,
    sum: u64,
}

impl Checksum {
    fn add(&mut self, member: impl std::hash::Hash) {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        self.count += 1;
        self.sum = self.sum.wrapping_add(BuildHasherDefault::<DefaultHasher>::default().hash_one(member));
    }

    fn add_event(&mut self, order: OrderId, kind: OrderEventKind, at: Timestamp) {
        self.add((order, kind as i32, at));
    }
}

impl Expected {
    pub fn add(&mut self, order: &Model) {
        for step in order.timeline.iter() {
            self.events.add_event(order.id, step.kind, step.at);
        }
        if let Some(code) = order.pickup_code {
            self.pickup_codes.entry(order.meal.date).or_default().add(code);
        }
        if order.status == OrderStatus::Cancelled {
            return;
        }
        for hold in &order.details.holds {
            let (held, sold) = self.portions.entry((scope_of(hold, order.meal), hold.item)).or_default();
            *(if order.status == OrderStatus::PendingPayment { held } else { sold }) += hold.portions;
        }
        if let Some(pickup) = order.details.own_place() {
            *self.places.entry((order.meal, pickup.slot)).or_default() += 1;
        }
    }

    pub async fn compare(mut self, tx: &Tx, head: &Head, report: &mut Report) -> Result<()> {
        self.add_groups(tx, head).await?;
        self.compare_stock(tx, head, report).await?;
        self.compare_slots(tx, head, report).await?;
        self.compare_pickup_codes(tx, head, report).await?;
        self.compare_log(tx, head, report).await
    }

    async fn add_groups(&mut self, tx: &Tx, head: &Head) -> Result<()> {
        use group_order::{Column, Entity, GroupOrderStatus};
        let standing = Entity::find()
            .filter(Column::BranchId.eq(head.branch_id))
            .filter(Column::Status.ne(GroupOrderStatus::Cancelled));
        let (standing, mut after) = (standing.order_by_asc(Column::Id).limit(PAGE), 0);
        while let page @ [.., last] = &standing.clone().filter(Column::Id.gt(after)).all(tx).await?[..] {
            for group in page {
                let held = group
                    .members
                    .iter()
                    .filter(|_| group.status == GroupOrderStatus::Recruiting)
                    .flat_map(|member| &member.holds);
                held.for_each(|hold| {
                    self.portions.entry((scope_of(hold, group.meal), hold.item)).or_default().0 += hold.portions
                });
                group
                    .pickup
                    .iter()
                    .filter(|_| group.has_food_coming())
                    .for_each(|pickup| *self.places.entry((group.meal, pickup.slot)).or_default() += 1);
            }
            after = last.id.0;
        }
        Ok(())
    }

    async fn compare_stock(&mut self, tx: &Tx, head: &Head, report: &mut Report) -> Result<()> {
        for count in stock::Entity::find().filter(stock::Column::BranchId.eq(head.branch_id)).all(tx).await? {
            let stock::Model { scope, item_id, supplied, held, sold, .. } = count;
            let (ordered_held, ordered_sold) = self.portions.remove(&(scope, item_id)).unwrap_or_default();
            report.require((held, sold) == (ordered_held, ordered_sold), || {
                format!("stock of {item_id} ({scope:?}): {held} held and {sold} sold, but orders have {ordered_held} and {ordered_sold}")
            });
            report.require(ordered_held + ordered_sold <= supplied, || {
                format!("stock of {item_id} ({scope:?}) is oversold")
            });
        }
        let uncounted = self
            .portions
            .keys()
            .map(|(scope, item)| format!("stock of {item} ({scope:?}): orders hold it, but it has no count"));
        report.breaches.extend(uncounted);
        Ok(())
    }

    async fn compare_slots(&mut self, tx: &Tx, head: &Head, report: &mut Report) -> Result<()> {
        for row in slot_use::Entity::find().filter(slot_use::Column::BranchId.eq(head.branch_id)).all(tx).await? {
            let slot_use::Model { meal, slot_id, taken, capacity, .. } = row;
            let (orders, date) = (self.places.remove(&(meal, slot_id)).unwrap_or_default(), meal.date);
            report.require(taken == orders, || {
                format!("slot {slot_id} on {date}: {taken} places are taken by {orders} orders")
            });
            report.require(orders <= capacity, || {
                format!("slot {slot_id} on {date}: {orders} orders, with room for {capacity}")
            });
        }
        let uncounted = self
            .places
            .keys()
            .map(|(meal, slot)| format!("slot {slot} on {}: orders hold it, but it has no count", meal.date));
        report.breaches.extend(uncounted);
        Ok(())
    }

    async fn compare_pickup_codes(&mut self, tx: &Tx, head: &Head, report: &mut Report) -> Result<()> {
        let branch = head.branch_id;
        let counters =
            pickup_counter::Entity::find().filter(pickup_counter::Column::BranchId.eq(branch)).all(tx).await?;
        let mut last_codes: BTreeMap<_, _> = self.pickup_codes.keys().map(|date| (*date, 0)).collect();
        last_codes.extend(counters.iter().map(|counter| (counter.date, counter.last_code)));
        for (date, last) in last_codes {
            let mut given_out = Checksum::default();
            (1..=last).for_each(|code| given_out.add(code));
            let on_orders = self.pickup_codes.remove(&date).unwrap_or_default();
            report.require(on_orders == given_out, || {
                format!("branch {branch}: the pickup codes of {date} are not 1 to {last}, once each")
            });
        }
        Ok(())
    }

    async fn compare_log(&self, tx: &Tx, head: &Head, report: &mut Report) -> Result<()> {
        let (branch, mut stored, mut last) = (head.branch_id, Checksum::default(), 0);
        while let page @ [_, ..] = &log::events_after(tx, branch, last, PAGE).await?[..] {
            for event in page {
                report.require(event.number == last + 1, || {
                    format!("branch {branch}: its log has a gap after event {last}")
                });
                stored.add_event(event.order_id, event.kind, event.at);
                last = event.number;
            }
        }
        report.require(last == head.last_event, || {
            format!("branch {branch}: its log ends at event {last}, not {}", head.last_event)
        });
        report.require(stored == self.events, || {
            format!(
                "branch {branch}: its {} events are not the {} steps of its orders",
                stored.count, self.events.count
            )
        });
        Ok(())
    }
}
