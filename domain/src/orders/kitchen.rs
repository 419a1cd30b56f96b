//! The kitchen's work on less than an order, or on many at once.

use async_graphql::Enum;
use canteen_entities::{
    BranchId, GroupOrderId, Meal, OrderId, SlotId, Timestamp,
    order::{Actor, Column, Entity, OrderStatus},
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QueryTrait};

use super::{
    Order, advance, read_line_id, search,
    states::{self, OrderAction, Party},
    transitions,
};
use crate::{
    App, Refusal, Result,
    accounts::access::{Can, Grant, Staff, can},
    catalog::Catalog,
    check,
    desk::{self, Command, Desk, Needs},
    limits,
};

/// A step that many orders can take at once.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
pub enum KitchenStep {
    /// From TO_BE_CONFIRMED.
    Confirm,
    /// From CONFIRMED.
    MarkReady,
}

/// Says how many orders took the step.
pub async fn advance_all(
    app: &App,
    grant: Grant<can::HandleOrders>,
    meal: Meal,
    slot: Option<SlotId>,
    group: Option<GroupOrderId>,
    only: Option<Vec<OrderId>>,
    step: KitchenStep,
) -> Result<usize> {
    check::count("orderIds", only.as_ref().map_or(0, Vec::len), 0..=limits::ORDERS_AT_ONCE)?;
    let (from, action) = match step {
        KitchenStep::Confirm => (OrderStatus::ToBeConfirmed, OrderAction::Confirm),
        KitchenStep::MarkReady => (OrderStatus::Confirmed, OrderAction::MarkReady),
    };
    let waiting = Entity::find()
        .filter(Column::BranchId.eq(grant.at()))
        .filter(Column::Meal.eq(meal))
        .filter(Column::Status.eq(from))
        .apply_if(only, |orders, ids| orders.filter(Column::Id.is_in(ids)));
    let waiting = waiting.order_by_asc(Column::Id).all(app.db.reader()).await?;
    let in_slot = waiting
        .into_iter()
        .filter(|order| slot.is_none_or(|id| order.details.pickup.is_some_and(|pickup| pickup.slot == id)));
    let ids: Vec<_> =
        in_slot.filter(|order| group.is_none() || order.details.group == group).map(|order| order.id).collect();
    Ok(advance::act_on_all(app, &grant, &ids, action).await?.len())
}

/// The last tick makes the order ready.
pub async fn tick(app: &App, staff: &Staff, line_id: &str, done: bool) -> Result<Order> {
    let (id, line) = read_line_id(line_id).ok_or_else(|| Refusal::not_found("lineId"))?;
    let grant: Grant<can::HandleOrders> = staff.over_record(app, "lineId", search::branch_of(app, id).await?).await?;
    desk::submit(app, Tick { branch_id: grant.at(), id, line, done, by: Actor::Employee(grant.by()) }).await
}

struct Tick {
    branch_id: BranchId,
    id: OrderId,
    line: usize,
    done: bool,
    by: Actor,
}

impl Command for Tick {
    type Answer = Order;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.orders.insert(self.id);
    }

    fn decide(&self, desk: &mut Desk) -> Result<Order> {
        let mut order = desk.orders.copy(self.id)?;
        order.lines.get(self.line).ok_or_else(|| Refusal::not_found("lineId"))?;
        if order.details.lines_done.contains(&self.line) == self.done {
            return desk.orders.get(self.id);
        }
        let rule = states::allow(&order, OrderAction::TickLine, Party::Staff(can::HandleOrders::PERMISSION), desk.now);
        let rule = rule.map_err(|refusal| refusal.at("lineId"))?;
        order.details.edit(|details| {
            details.lines_done.retain(|line| *line != self.line);
            details.lines_done.extend(self.done.then_some(self.line));
        });
        transitions::follow(desk, &mut order, rule, self.by, None)?;
        if self.done
            && (0..order.lines.len())
                .all(|line| order.details.lines_done.contains(&line) || order.portions_to_make(line) == 0)
        {
            transitions::advance(desk, &mut order, OrderAction::MarkReady, self.by)?;
        }
        Ok(desk.orders.put(order))
    }
}
