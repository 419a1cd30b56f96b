//! Diners who order together. Until its deadline a group holds their portions, and its one place in a slot.

mod allergen_flags;
mod closing;
mod joining;

use std::{collections::BTreeSet, net::IpAddr, sync::Arc};

use canteen_entities::{
    BranchId, DinerId, GroupOrderId, Json, Meal, OrderId, Timestamp,
    group_order::{Column, Entity, GroupOrderStatus, Model},
    order::{self, Delivery},
};
use canteen_platform::{db::Tx, rows::Rows, writes::Writes};
use futures_util::stream::BoxStream;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

pub(crate) use self::{allergen_flags::flag_allergens, closing::close_due};
pub use self::{
    closing::{cancel, close_early},
    joining::{GroupOrderInput, GroupOrderJoinInput, create, join, leave, remove},
};
use crate::{
    App, Error, Refusal, Result, UserErrorCode,
    accounts::access::{Diner, Grant, can},
    check::{self, Checked},
    codes,
    desk::{Desk, Needs},
    limits,
    log::{Locked, heads},
    page::{Page, PageRequest},
    text,
};

pub type Group = Arc<Model>;

pub fn status(group: &Model, now: Timestamp) -> GroupOrderStatus {
    if group.status == GroupOrderStatus::Recruiting && now >= group.deadline {
        GroupOrderStatus::ClosedPending
    } else {
        group.status
    }
}

fn check_recruiting(group: &Model, field: &str, now: Timestamp) -> Checked {
    match status(group, now) {
        GroupOrderStatus::Recruiting => Ok(()),
        _ => Err(Refusal::wrong_status(field, text!("This group order has closed.", "该拼单已结束。"))),
    }
}

/// Codes that are nobody's count against the diner and their address, so that none can be found by trying.
pub async fn by_code(app: &App, diner: &Diner, from: IpAddr, typed: &str) -> Result<Option<Group>> {
    check::length("inviteCode", typed, 0..=limits::NAME_CHARS)?;
    let turns = [
        (format!("invites:{}", diner.id), limits::WRONG_INVITES_PER_DINER),
        (format!("invites-from:{from}"), limits::WRONG_INVITES_PER_ADDRESS),
    ];
    for (key, rate) in &turns {
        app.take_turn(key, *rate).await?;
    }
    let group = Entity::find().filter(Column::InviteCode.eq(codes::read(typed))).one(app.db.reader()).await?;
    for (key, rate) in turns.iter().filter(|_| group.is_some()) {
        app.return_turn(key, *rate).await;
    }
    Ok(group.map(Arc::new))
}

/// A branch's groups, newest first.
pub async fn list(
    app: &App,
    grant: Grant<can::ViewOrders>,
    recruiting_only: bool,
    request: PageRequest,
) -> Result<Page<Group>> {
    let groups = if recruiting_only { recruiting() } else { Entity::find() };
    Ok(request.newest_first(app, groups.filter(Column::BranchId.eq(grant.at())), Column::Id).await?.map(Arc::new))
}

fn recruiting() -> sea_orm::Select<Entity> {
    Entity::find().filter(Column::Status.eq(GroupOrderStatus::Recruiting))
}

/// Those that hold portions of these meals, at any branch.
pub(crate) async fn recruiting_for(
    db: &impl ConnectionTrait,
    meals: impl IntoIterator<Item = Meal>,
) -> Result<Vec<Model>> {
    Ok(recruiting().filter(Column::Meal.is_in(meals)).all(db).await?)
}

async fn stored(app: &App, id: GroupOrderId) -> Result<Group> {
    Ok(Arc::new(Entity::find_by_id(id).one(app.db.reader()).await?.ok_or_else(|| Refusal::not_found("id"))?))
}

/// To anyone but its members it does not exist.
async fn theirs(app: &App, diner: &Diner, id: GroupOrderId) -> Result<Group> {
    Ok(Some(stored(app, id).await?)
        .filter(|group| group.member(diner.id).is_some())
        .ok_or_else(|| Refusal::not_found("id"))?)
}

/// The group as it stands, then after each change, until they are no longer in it.
pub async fn watch(app: &App, diner: &Diner, id: GroupOrderId) -> Result<BoxStream<'static, Result<Group>>> {
    let (branch_id, diner) = (theirs(app, diner, id).await?.branch_id, diner.clone());
    let read = move |app: App| {
        let diner = diner.clone();
        async move { theirs(&app, &diner, id).await }
    };
    heads::follow_record(app, branch_id, read).await
}

async fn with_diner(db: &impl ConnectionTrait, id: DinerId, groups: sea_orm::Select<Entity>) -> Result<Vec<Model>> {
    let found = groups.filter(Column::Members.contains(id.to_string())).order_by_asc(Column::Id).all(db).await?;
    Ok(found.into_iter().filter(|group| group.member(id).is_some()).collect())
}

/// The groups that a diner is in, and that have not been ordered or cancelled yet.
pub(crate) async fn joined_by(db: &impl ConnectionTrait, id: DinerId) -> Result<Vec<Model>> {
    with_diner(db, id, recruiting()).await
}

pub async fn open_of(app: &App, diner: &Diner) -> Result<Vec<Group>> {
    Ok(joined_by(app.db.reader(), diner.id).await?.into_iter().map(Arc::new).collect())
}

/// All that a diner has been in.
pub(crate) async fn of_diner(db: &impl ConnectionTrait, id: DinerId) -> Result<Vec<Model>> {
    with_diner(db, id, Entity::find()).await
}

async fn at_locked(locked: &Locked, branches: &[BranchId], id: DinerId) -> Result<Vec<Model>> {
    with_diner(&locked.tx, id, Entity::find().filter(Column::BranchId.is_in(branches.to_vec()))).await
}

/// Gives a diner's places in these locked branches' groups to another.
pub(crate) async fn hand_over(locked: &mut Locked, branches: &[BranchId], from: DinerId, to: DinerId) -> Result<()> {
    let mut groups = at_locked(locked, branches, from).await?;
    for group in &mut groups {
        group.members.edit(|members| {
            members.iter_mut().filter(|member| member.diner_id == from).for_each(|member| member.diner_id = to)
        });
        locked.floor_changed(group.branch_id)?;
    }
    locked.writes.upsert::<Entity>(&groups, &[Column::Members]);
    Ok(())
}

/// Takes the address and the phone out of the groups that the diner led, and gives the orders that have copies of them.
/// It refuses while they are in an open one.
pub(crate) async fn erase_details(locked: &mut Locked, branches: &[BranchId], id: DinerId) -> Result<Vec<OrderId>> {
    let mut groups = at_locked(locked, branches, id).await?;
    if groups.iter().any(|group| group.status == GroupOrderStatus::Recruiting) {
        return Err(UserErrorCode::InUse
            .because(text!("Leave your group orders first.", "请先退出正在进行的拼单。"))
            .into());
    }
    groups.retain(|group| group.is_led_by(id) && group.delivery.is_some());
    for group in &mut groups {
        group.phone = None;
        group.delivery =
            group.delivery.as_ref().map(|delivery| Json::new(Delivery { address: None, location: None, ..**delivery }));
    }
    locked.writes.upsert::<Entity>(&groups, &[Column::Phone, Column::Delivery]);
    Ok(groups.iter().flat_map(|group| group.members.iter().filter_map(|member| member.order_id)).collect())
}

/// The groups of one batch, in memory.
#[derive(Default)]
pub(crate) struct Groups(Rows<GroupOrderId, Model>);

impl Groups {
    /// Those `of_orders` on the desk, and those that are needed, with what those need in turn.
    pub async fn load(tx: &Tx, of_orders: BTreeSet<GroupOrderId>, needs: &mut Needs) -> Result<Self> {
        let (mut groups, ids) = (Self::default(), &of_orders | &needs.groups);
        if !ids.is_empty() {
            groups.0.fill(Entity::find().filter(Column::Id.is_in(ids)).all(tx).await?, |group| group.id);
        }
        for group in groups.0.values().filter(|group| needs.groups.contains(&group.id)) {
            needs.meals.insert((group.branch_id, group.meal));
            needs.wallets.extend(group.members.iter().filter_map(|member| member.member_id));
        }
        Ok(groups)
    }

    pub fn flush(mut self, writes: &mut Writes) {
        writes.upsert::<Entity>(self.0.take_changed(), &[Column::Status, Column::Members, Column::Removed]);
    }

    fn copy(&self, id: GroupOrderId) -> Result<Model> {
        self.0.get(id).cloned().ok_or_else(|| Error::internal(format_args!("group order {id} is not loaded")))
    }
}

fn put(desk: &mut Desk, group: Model) -> Result<Group> {
    desk.log.floor_changed(group.branch_id)?;
    desk.groups.0.put(group.id, group.clone());
    Ok(Arc::new(group))
}

/// A group gives up its place in the slot with the last of its orders.
pub(crate) fn note_cancelled(desk: &mut Desk, order: &order::Model) -> Result<()> {
    let Some(id) = order.details.group else { return Ok(()) };
    let (mut group, catalog) = (desk.groups.copy(id)?, desk.catalog(order.branch_id)?);
    group
        .members
        .edit(|members| members.iter_mut().for_each(|member| member.is_cancelled |= member.order_id == Some(order.id)));
    if let Some(pickup) = group.pickup.as_ref().filter(|_| !group.has_food_coming()) {
        desk.counts.places.take(&catalog, group.meal, pickup.slot, -1);
    }
    put(desk, group).map(drop)
}
