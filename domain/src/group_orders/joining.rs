//! Starting a group, joining it and leaving it.

use std::net::IpAddr;

use async_graphql::InputObject;
use canteen_entities::{
    AddressId, BranchId, DinerId, GroupMemberId, GroupOrderId, Json, Meal, Money, SlotId, Timestamp,
    address_book::Address,
    branch,
    group_order::{GroupOrderStatus, Member, Model},
    order::{Delivery, Fulfilment},
};
use serde::Serialize;

use super::{Group, by_code, check_recruiting, joined_by, put, stored, theirs};
use crate::{
    App, Error, Refusal, Result, UserErrorCode,
    accounts::access::Diner,
    calendar,
    catalog::Catalog,
    check, codes,
    delivery::{self, addresses},
    desk::{self, Command, Desk, Needs},
    idempotency::Key,
    limits,
    menus::Offer,
    pricing::{self, OrderLineInput},
    stock::Move,
    text,
    wallets::claims::Claim,
};

/// A new group order, and its leader's own part.
#[derive(InputObject, Serialize)]
pub struct GroupOrderInput {
    /// Where.
    pub branch_id: BranchId,
    /// Any text of up to 128 characters. A repeat returns the same group, as it now stands.
    pub idempotency_key: String,
    /// Omitted: the meal being served.
    pub meal: Option<Meal>,
    /// When it closes. Within a day, and not after the meal's cut-off.
    pub deadline: Timestamp,
    /// With the leader.
    #[graphql(default = 10)]
    pub max_members: i32,
    /// What the leader has.
    pub lines: Vec<OrderLineInput>,
    /// Pays the leader's order when it is placed, if the wallet has enough then.
    #[graphql(default = false)]
    pub pay_from_wallet: bool,
    /// Omitted, where the meal has slots: the soonest with room that can still be booked at the deadline.
    pub pickup_slot_id: Option<SlotId>,
    /// An entry of the leader's address book, to have it all delivered there for one fee. Omitted: a pickup.
    pub address_id: Option<AddressId>,
}

/// One diner's part of a group order.
#[derive(InputObject)]
pub struct GroupOrderJoinInput {
    /// In any letter case.
    pub invite_code: String,
    /// All that they have.
    pub lines: Vec<OrderLineInput>,
    /// Pays their order when it is placed, if the wallet has enough then.
    #[graphql(default = false)]
    pub pay_from_wallet: bool,
}

struct Part {
    diner_id: DinerId,
    claim: Claim,
    lines: Vec<OrderLineInput>,
    pay_from_wallet: bool,
}

impl Part {
    fn of(diner: &Diner, lines: Vec<OrderLineInput>, pay_from_wallet: bool) -> Self {
        Self { diner_id: diner.id, claim: Claim::of_diner(diner), lines, pay_from_wallet }
    }

    /// It changes nothing.
    fn priced(&self, desk: &Desk, catalog: &Catalog, meal: Meal, is_delivered: bool) -> Result<Member> {
        let standing = match self.claim.check(&desk.purses, catalog.branch.restaurant_id) {
            Err(refusal) if catalog.branch.members_only || self.pay_from_wallet => return Err(refusal.into()),
            found => found.ok().map(|purse| &purse.standing),
        };
        let fulfilment = if is_delivered { Fulfilment::Delivery } else { Fulfilment::Pickup };
        let discount = standing.map_or(0, |standing| standing.discount_percent());
        let quote =
            pricing::price(Offer::in_force(catalog, meal), &desk.counts.shelves, fulfilment, &self.lines, discount)?;
        // The minimum is for them all together.
        if let Some(refusal) = quote.refusal().filter(|refusal| refusal.code != UserErrorCode::BelowMinimum) {
            return Err(refusal.clone().into());
        }
        Ok(Member {
            id: desk.app.mint()?,
            diner_id: self.diner_id,
            member_id: standing.map(|standing| standing.member.id),
            pay_from_wallet: self.pay_from_wallet,
            packaging_fee: quote.packaging_fee,
            total: quote.total - quote.delivery_fee,
            lines: quote.lines.into_iter().filter_map(|line| line.priced).collect(),
            holds: quote.holds,
            order_id: None,
            is_cancelled: false,
            allergens_changed: Vec::new(),
        })
    }
}

/// How many of a branch's groups hold portions for the diner.
async fn open_at(app: &App, diner: &Diner, branch_id: BranchId) -> Result<usize> {
    Ok(joined_by(app.db.reader(), diner.id).await?.iter().filter(|group| group.branch_id == branch_id).count())
}

fn check_room(branch: &branch::Model, open: usize) -> check::Checked {
    let too_many = || text!("You are in too many group orders here.", "您在本店参与的拼单过多。");
    if open < branch.max_unpaid_orders as usize {
        Ok(())
    } else {
        Err(UserErrorCode::TooManyUnpaid.because(too_many()))
    }
}

pub async fn create(app: &App, diner: &Diner, input: GroupOrderInput) -> Result<Group> {
    let key = Key::new(diner.id.0, &input.idempotency_key, &input)?;
    diner.take_turn(app).await?;
    let address = addresses::list(app, diner).await?.into_iter().find(|address| Some(address.id) == input.address_id);
    let open = open_at(app, diner, input.branch_id).await?;
    let part = Part::of(diner, input.lines.clone(), input.pay_from_wallet);
    stored(app, desk::submit(app, Create { key, part, address, open, input }).await?).await
}

struct Create {
    key: Key,
    part: Part,
    address: Option<Address>,
    open: usize,
    input: GroupOrderInput,
}

impl Command for Create {
    type Answer = GroupOrderId;

    fn branch_id(&self) -> BranchId {
        self.input.branch_id
    }

    fn key(&self) -> Option<&Key> {
        Some(&self.key)
    }

    fn needs(&self, catalog: &Catalog, now: Timestamp, needs: &mut Needs) {
        needs.wallets.extend(self.part.claim.member_id(catalog.branch.restaurant_id));
        needs.meals.extend(
            calendar::orderable(&catalog.branch, self.input.meal, now).map(|sitting| (catalog.branch.id, sitting.meal)),
        );
    }

    fn decide(&self, desk: &mut Desk) -> Result<GroupOrderId> {
        if let Some(id) = desk.keys.repeat_of(&self.key)? {
            return Ok(id);
        }
        let (input, catalog) = (&self.input, desk.catalog(self.input.branch_id)?);
        let (branch, sitting) = (&catalog.branch, calendar::orderable(&catalog.branch, input.meal, desk.now)?);
        let max_members = check::range("maxMembers", input.max_members, 2..=limits::GROUP_MEMBERS)?;
        let latest = sitting.orders_until.min(desk.now.plus_seconds(limits::GROUP_SECONDS));
        let deadline = check::range("deadline", input.deadline, Timestamp(desk.now.0 + 1)..=latest)?;
        check_room(branch, self.open)?;
        let (mut pickup, mut delivery) = (None, None);
        if input.address_id.is_some() {
            let address = self.address.as_ref().ok_or_else(|| Refusal::not_found("addressId"))?;
            delivery::check_reach(branch, address.location)?;
            let fee = branch.delivery.as_ref().map_or(Money::ZERO, |rules| rules.fee);
            delivery = Some(Json::new(Delivery {
                fee,
                address: Some(address.text.clone()),
                location: address.location,
                wished_at: None,
            }));
        } else {
            pickup = desk.counts.places.choose(&catalog, &sitting, input.pickup_slot_id, Timestamp(deadline.0 - 1))?;
        }
        let leader = self.part.priced(desk, &catalog, sitting.meal, delivery.is_some())?;

        desk.move_portions(branch.id, sitting.meal, &leader.holds, Move::Hold)?;
        pickup.iter().for_each(|pickup| desk.counts.places.take(&catalog, sitting.meal, pickup.slot, 1));
        let group = Model {
            id: desk.app.mint()?,
            branch_id: branch.id,
            invite_code: codes::random(6),
            status: GroupOrderStatus::Recruiting,
            meal: sitting.meal,
            deadline,
            max_members,
            pickup: pickup.map(Json::new),
            delivery,
            phone: self.address.as_ref().map(|address| address.phone.clone()),
            members: Json::new(vec![leader]),
            removed: Json::new(Vec::new()),
        };
        desk.keys.add(&self.key, group.id.0, desk.now);
        put(desk, group).map(|group| group.id)
    }
}

/// Joining again replaces their lines.
pub async fn join(app: &App, diner: &Diner, from: IpAddr, input: GroupOrderJoinInput) -> Result<Group> {
    diner.take_turn(app).await?;
    let group = by_code(app, diner, from, &input.invite_code).await?.ok_or_else(|| Refusal::not_found("inviteCode"))?;
    let (open, part) =
        (open_at(app, diner, group.branch_id).await?, Part::of(diner, input.lines, input.pay_from_wallet));
    desk::submit(app, Join { branch_id: group.branch_id, id: group.id, open, part }).await
}

struct Join {
    branch_id: BranchId,
    id: GroupOrderId,
    open: usize,
    part: Part,
}

impl Command for Join {
    type Answer = Group;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn needs(&self, catalog: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.groups.insert(self.id);
        needs.wallets.extend(self.part.claim.member_id(catalog.branch.restaurant_id));
    }

    fn decide(&self, desk: &mut Desk) -> Result<Group> {
        let (mut group, catalog) = (desk.groups.copy(self.id)?, desk.catalog(self.branch_id)?);
        check_recruiting(&group, "inviteCode", desk.now)?;
        calendar::orderable(&catalog.branch, Some(group.meal), desk.now)
            .map_err(|refusal| refusal.instead_at("inviteCode"))?;
        let earlier = group.member(self.part.diner_id).cloned();
        if group.removed.contains(&self.part.diner_id) {
            let message = text!("The leader has removed you from this group order.", "发起人已将您移出该拼单。");
            return Err(Refusal::wrong_status("inviteCode", message).into());
        }
        if earlier.is_none() {
            check_room(&catalog.branch, self.open)?;
        }
        if earlier.is_none() && group.members.len() >= group.max_members as usize {
            return Err(UserErrorCode::GroupFull
                .because(text!("This group order is full.", "该拼单已满员。"))
                .at("inviteCode")
                .into());
        }
        // Their own portions count as free while the new lines are priced, and are held again if those are refused.
        let held = earlier.as_ref().map_or(&[][..], |earlier| &earlier.holds);
        desk.move_portions(self.branch_id, group.meal, held, Move::ReleaseHeld)?;
        let priced = self.part.priced(desk, &catalog, group.meal, group.delivery.is_some());
        desk.move_portions(
            self.branch_id,
            group.meal,
            priced.as_ref().map_or(held, |member| &member.holds),
            Move::Hold,
        )?;
        let member = priced?;
        group.members.edit(|members| match members.iter_mut().find(|other| other.diner_id == member.diner_id) {
            Some(other) => *other = Member { id: other.id, ..member },
            None => members.push(member),
        });
        put(desk, group)
    }
}

pub async fn leave(app: &App, diner: &Diner, id: GroupOrderId) -> Result<Group> {
    let group = theirs(app, diner, id).await?;
    let member_id = group.member(diner.id).map(|member| member.id).ok_or_else(|| Refusal::not_found("id"))?;
    desk::submit(app, Leave { branch_id: group.branch_id, id, member_id, is_removal: false }).await
}

pub async fn remove(app: &App, diner: &Diner, id: GroupOrderId, member_id: GroupMemberId) -> Result<Group> {
    desk::submit(app, Leave { branch_id: led_by(app, diner, id).await?, id, member_id, is_removal: true }).await
}

/// The branch of a group that the diner leads.
pub(super) async fn led_by(app: &App, diner: &Diner, id: GroupOrderId) -> Result<BranchId> {
    Some(theirs(app, diner, id).await?)
        .filter(|group| group.is_led_by(diner.id))
        .map(|group| group.branch_id)
        .ok_or(Error::Forbidden)
}

struct Leave {
    branch_id: BranchId,
    id: GroupOrderId,
    member_id: GroupMemberId,
    is_removal: bool,
}

impl Command for Leave {
    type Answer = Group;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.groups.insert(self.id);
    }

    fn decide(&self, desk: &mut Desk) -> Result<Group> {
        let mut group = desk.groups.copy(self.id)?;
        check_recruiting(&group, "id", desk.now)?;
        let position = group
            .members
            .iter()
            .position(|member| member.id == self.member_id)
            .ok_or_else(|| Refusal::not_found("memberId"))?;
        if position == 0 {
            return Err(Refusal::wrong_status(
                "id",
                text!("The leader cannot leave. Cancel the group instead.", "发起人不能退出，请取消拼单。"),
            )
            .into());
        }
        desk.move_portions(self.branch_id, group.meal, &group.members[position].holds, Move::ReleaseHeld)?;
        group.removed.edit(|removed| removed.extend(self.is_removal.then_some(group.members[position].diner_id)));
        group.members.edit(|members| drop(members.remove(position)));
        put(desk, group)
    }
}
