//! Ending a group: one order for each of its members, or none.

use canteen_entities::{
    BranchId, GroupOrderId, Json, Money, Timestamp,
    group_order::{Column, Entity, GroupOrderStatus, Member, Model},
    message::MessageKind,
    order::{self, Actor, Delivery, Details, Fulfilment, Line},
};
use futures_util::future::join_all;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::{Group, check_recruiting, joining::led_by, put, stored};
use crate::{
    App, Error, Refusal, Result, Text, UserErrorCode,
    accounts::access::{Diner, Viewer, can},
    calendar::{self, Sitting},
    catalog::Catalog,
    check::Checked,
    desk::{self, Command, Desk, Needs},
    notices::Notice,
    orders::{
        self,
        admission::{self, Paying},
    },
    stock::Move,
    text,
    wallets::claims::Claim,
};

/// Each may be two hundred orders.
const CHUNK: u64 = 16;

#[derive(Clone, Copy, PartialEq)]
enum Why {
    Deadline,
    Early,
    Cancelled,
}

/// By its leader, or by staff.
pub async fn cancel(app: &App, viewer: &Viewer, id: GroupOrderId) -> Result<Group> {
    let branch_id = match viewer.diner() {
        Ok(diner) => led_by(app, diner, id).await?,
        Err(_) => viewer
            .staff()?
            .over_record::<can::CancelOrders>(app, "id", Some(stored(app, id).await?.branch_id))
            .await?
            .at(),
    };
    desk::submit(app, Close { branch_id, id, why: Why::Cancelled }).await
}

/// It is refused where the deadline would cancel it.
pub async fn close_early(app: &App, diner: &Diner, id: GroupOrderId) -> Result<Group> {
    desk::submit(app, Close { branch_id: led_by(app, diner, id).await?, id, why: Why::Early }).await
}

/// Servers may race: all but the first find the group closed.
pub(crate) async fn close_due(app: &App) -> Result<()> {
    while !app.stopping.is_cancelled() {
        let due = Entity::find()
            .filter(Column::Status.eq(GroupOrderStatus::Recruiting))
            .filter(Column::Deadline.lte(app.now()));
        let due = due.order_by_asc(Column::Deadline).limit(CHUNK).select_only().columns([Column::Id, Column::BranchId]);
        let close = |(id, branch_id)| desk::submit(app, Close { branch_id, id, why: Why::Deadline });
        let results = join_all(due.into_tuple().all(app.db.reader()).await?.into_iter().map(close)).await;
        if !results.iter().any(Result::is_ok) {
            return results.into_iter().filter_map(Result::err).find(Error::is_fault).map_or(Ok(()), Err);
        }
    }
    Ok(())
}

struct Close {
    branch_id: BranchId,
    id: GroupOrderId,
    why: Why,
}

impl Command for Close {
    type Answer = Group;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.groups.insert(self.id);
    }

    fn decide(&self, desk: &mut Desk) -> Result<Group> {
        let (mut group, catalog) = (desk.groups.copy(self.id)?, desk.catalog(self.branch_id)?);
        check_recruiting(&group, "id", if self.why == Why::Deadline { Timestamp(0) } else { desk.now })?;
        let sitting = match (self.why, can_be_ordered(&catalog, &group, desk.now)) {
            (Why::Early, Err(refusal)) => return Err(refusal.into()),
            (Why::Cancelled, _) | (Why::Deadline, Err(_)) => None,
            (_, Ok(sitting)) => Some(sitting),
        };
        let mut members = group.members.to_vec();
        for (position, member) in members.iter_mut().enumerate() {
            desk.move_portions(self.branch_id, group.meal, &member.holds, Move::ReleaseHeld)?;
            if let Some(sitting) = &sitting {
                member.order_id = Some(place(desk, &catalog, sitting, &group, position)?);
            }
        }
        if let (None, Some(pickup)) = (sitting, &group.pickup) {
            desk.counts.places.take(&catalog, group.meal, pickup.slot, -1);
        }
        for member in &members {
            let (text, to) = (ending(&group, sitting.is_some()), Some(member.diner_id));
            desk.log.tell(
                &desk.app,
                Notice { to, ..Notice::new(self.branch_id, MessageKind::GroupClosed, self.id, text) },
            )?;
        }
        group.status = if sitting.is_some() { GroupOrderStatus::Ordered } else { GroupOrderStatus::Cancelled };
        let group = put(desk, Model { members: Json::new(members), ..group })?;
        // What has happened to their dishes since they chose now happens to their orders.
        let withdrawn = catalog.plan(group.meal).map(|plan| &*plan.withdrawn);
        for (member, id) in group.members.iter().filter_map(|member| Some((member, member.order_id?))) {
            member.allergens_changed.iter().try_for_each(|name| orders::flag(desk, id, name, desk.now))?;
            withdrawn.map(|items| orders::withdraw(desk, id, items, Actor::System)).transpose()?;
        }
        Ok(group)
    }
}

fn ending(group: &Model, is_ordered: bool) -> Text {
    let code = &group.invite_code;
    if is_ordered {
        text!("Group order {code} has closed, and your order is placed.", "拼单 {code} 已截止，您的订单已生成。")
    } else {
        text!("Group order {code} was cancelled. Nothing was charged.", "拼单 {code} 已取消，未产生任何费用。")
    }
}

/// The cut-off is no bar: the group was formed before it.
fn can_be_ordered(catalog: &Catalog, group: &Model, now: Timestamp) -> Checked<Sitting> {
    if group.members.len() < 2 {
        return Err(Refusal::wrong_status(
            "id",
            text!("A group order needs at least two people.", "拼单至少需要两人。"),
        ));
    }
    let subtotal: Money = group.members.iter().flat_map(|member| &member.lines).map(Line::total).sum();
    if group.delivery.is_some() && catalog.branch.delivery.as_ref().is_some_and(|rules| subtotal < rules.minimum) {
        return Err(UserErrorCode::BelowMinimum
            .because(text!("This is less than the minimum for delivery.", "未达到起送金额。"))
            .at("id"));
    }
    // A deadline at the very close of the meal is met a moment after it.
    calendar::within_hours(&catalog.branch, Some(group.meal), now.plus_seconds(-60))
        .map_err(|refusal| refusal.instead_at("id"))
}

/// A wallet that cannot pay leaves the order to be paid in the usual time.
fn place(
    desk: &mut Desk,
    catalog: &Catalog,
    sitting: &Sitting,
    group: &Model,
    position: usize,
) -> Result<canteen_entities::OrderId> {
    let (Member { diner_id, member_id, pay_from_wallet, lines, holds, packaging_fee, total, .. }, branch) =
        (group.members[position].clone(), &catalog.branch);
    let (count, position) = (group.members.len() as i64, position as i64);
    let share = |fee: Money| Money(fee.0 / count + i64::from(position < fee.0 % count));
    let delivery = group.delivery.as_deref().map(|whole| Delivery { fee: share(whole.fee), ..whole.clone() });
    let fulfilment = if delivery.is_some() { Fulfilment::Delivery } else { Fulfilment::Pickup };
    let details = Details {
        packaging_fee,
        holds,
        pickup: group.pickup.as_deref().copied(),
        delivery,
        group: Some(group.id),
        ..Details::new(fulfilment, sitting.opens_at)
    };
    let claim = Claim::Diner(diner_id, member_id.map(|id| (branch.restaurant_id, id)).into_iter().collect());
    let standing = claim.check(&desk.purses, branch.restaurant_id).ok().map(|purse| &purse.standing);
    let order = admission::new_order(desk, catalog, sitting, total + details.delivery_fee(), lines, details, standing)?;
    let order = order::Model { diner_id: Some(diner_id), phone: group.phone.clone(), ..order };
    let paying = pay_from_wallet.then(|| Paying::from_wallet(desk, branch, claim, &order).ok()).flatten().flatten();
    admission::admit(desk, branch, order, Actor::System, paying).map(|order| order.id)
}
