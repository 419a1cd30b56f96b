//! Moving an order on, by its diner, by staff, or by the clock.

use canteen_entities::{
    BranchId, OrderId, Timestamp,
    order::{Actor, Column, Entity, OrderStatus},
    role::Permission,
};
use futures_util::future::join_all;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::{
    Order, search,
    states::{self, OrderAction, Party},
    transitions,
};
use crate::{
    App, Error, Refusal, Result,
    accounts::access::{Grant, Viewer, can},
    catalog::Catalog,
    check,
    desk::{self, Command, Desk, Needs},
    limits, text,
};

/// Small, so that diners' commands get into the same batches.
pub(crate) const CHUNK: u64 = 128;

/// The order, and the party as which the viewer could take this action on it.
pub(super) async fn approach(
    app: &App,
    viewer: &Viewer,
    id: OrderId,
    action: OrderAction,
) -> Result<(Order, Party, Actor)> {
    let party = states::party(viewer, action).ok_or_else(|| viewer.wrong_audience())?;
    let order = search::find(app, viewer, id).await?.ok_or_else(|| Refusal::not_found("id"))?;
    Ok((order, party, viewer.staff().map_or(Actor::Diner, |staff| Actor::Employee(staff.record().id))))
}

/// Takes any action that needs no more than a reason.
pub async fn act(app: &App, viewer: &Viewer, id: OrderId, action: OrderAction, reason: Option<&str>) -> Result<Order> {
    use OrderAction::{MoveSlot, Pay, RecordCash, Refund, TickLine};
    if matches!(action, Pay | RecordCash | Refund | TickLine | MoveSlot) {
        return Err(Error::Forbidden);
    }
    let (order, party, by) = approach(app, viewer, id, action).await?;
    let reason = check::prose("reason", reason, limits::NOTE_CHARS)?;
    if reason.is_none() && matches!(action, OrderAction::Reject | OrderAction::WriteOff) {
        return Err(check::invalid("reason", text!("Give the reason.", "请填写原因。")).into());
    }
    desk::submit(app, Act { branch_id: order.branch_id, id, action, party, by, reason }).await
}

/// Cancels the orders whose time to pay is up, and gives up on those that nobody came for. Servers may race: the table
/// refuses all but the first.
pub(crate) async fn meet_deadlines(app: &App) -> Result<()> {
    for (deadline, action) in [(Column::PayBy, OrderAction::Cancel), (Column::CollectBy, OrderAction::MarkUncollected)]
    {
        while !app.stopping.is_cancelled() {
            let overdue = Entity::find().filter(deadline.lte(app.now())).order_by_asc(deadline).limit(CHUNK);
            let overdue =
                overdue.select_only().columns([Column::Id, Column::BranchId]).into_tuple().all(app.db.reader()).await?;
            if !by_the_clock(app, action, overdue).await? {
                break;
            }
        }
    }
    Ok(())
}

/// Takes one step with each of a branch's orders that it fits, and gives those.
pub(super) async fn act_on_all(
    app: &App,
    grant: &Grant<can::HandleOrders>,
    ids: &[OrderId],
    action: OrderAction,
) -> Result<Vec<Order>> {
    let (branch_id, party, by) = (grant.at(), Party::Staff(Permission::HandleOrders), Actor::Employee(grant.by()));
    let mut moved = Vec::new();
    for chunk in ids.chunks(CHUNK as usize) {
        for result in
            join_all(chunk.iter().map(|&id| desk::submit(app, Act { branch_id, id, action, party, by, reason: None })))
                .await
        {
            match result {
                Err(Error::Refused(_)) => {}
                result => moved.push(result?),
            }
        }
    }
    Ok(moved)
}

/// Completes the branch's deliveries that nobody closed. The table refuses those that went out a short while ago.
pub(crate) async fn complete_deliveries(app: &App, branch_id: BranchId) -> Result<()> {
    let out = Entity::find()
        .filter(Column::BranchId.eq(branch_id))
        .filter(Column::Status.eq(OrderStatus::DeliveryInProgress));
    let out = out.select_only().columns([Column::Id, Column::BranchId]).into_tuple().all(app.db.reader()).await?;
    for chunk in out.chunks(CHUNK as usize) {
        by_the_clock(app, OrderAction::Complete, chunk.to_vec()).await?;
    }
    Ok(())
}

/// Says whether any order moved. It fails only if none did, so that one bad order does not hold up the rest.
async fn by_the_clock(app: &App, action: OrderAction, orders: Vec<(OrderId, BranchId)>) -> Result<bool> {
    let act = |(id, branch_id)| {
        desk::submit(app, Act { branch_id, id, action, party: Party::Clock, by: Actor::System, reason: None })
    };
    let results = join_all(orders.into_iter().map(act)).await;
    if results.iter().any(Result::is_ok) {
        return Ok(true);
    }
    results.into_iter().filter_map(Result::err).find(Error::is_fault).map_or(Ok(false), Err)
}

struct Act {
    branch_id: BranchId,
    id: OrderId,
    action: OrderAction,
    party: Party,
    by: Actor,
    reason: Option<String>,
}

impl Command for Act {
    type Answer = Order;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.orders.insert(self.id);
        if matches!(self.action, OrderAction::Cancel | OrderAction::Reject | OrderAction::WriteOff) {
            needs.payments_of.insert(self.id);
        }
    }

    fn decide(&self, desk: &mut Desk) -> Result<Order> {
        let mut order = desk.orders.copy(self.id)?;
        let rule = states::allow(&order, self.action, self.party, desk.now).map_err(|refusal| refusal.at("id"))?;
        transitions::follow(desk, &mut order, rule, self.by, self.reason.clone())?;
        Ok(desk.orders.put(order))
    }
}
