//! Diners who order together. Until its deadline a group holds their portions, and its one place in a slot.

mod closing;
mod joining;

use std::{net::IpAddr, sync::Arc};

use canteen_entities::{
    DinerId, GroupOrderId, Json, Timestamp,
    group_order::{Column, Entity, GroupOrderStatus, Model},
    order::Delivery,
};
use canteen_platform::{db::Tx, rows::Rows, writes::Writes};
use futures_util::stream::BoxStream;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

pub(crate) use self::closing::close_due;
pub use self::{
    closing::{cancel, close_early},
    joining::{GroupOrderInput, GroupOrderJoinInput, create, join, leave, remove},
};
use crate::{
    App, Error, Refusal, Result, UserErrorCode,
    accounts::access::Diner,
    check::{self, Checked},
    codes,
    desk::{Desk, Needs},
    limits,
    log::{Locked, heads},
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
    with_diner(db, id, Entity::find().filter(Column::Status.eq(GroupOrderStatus::Recruiting))).await
}

pub async fn open_of(app: &App, diner: &Diner) -> Result<Vec<Group>> {
    Ok(joined_by(app.db.reader(), diner.id).await?.into_iter().map(Arc::new).collect())
}

async fn at_locked(locked: &Locked, id: DinerId) -> Result<Vec<Model>> {
    with_diner(
        &locked.tx,
        id,
        Entity::find().filter(Column::BranchId.is_in(locked.heads().map(|head| head.branch_id).collect::<Vec<_>>())),
    )
    .await
}

/// Gives a diner's places in the locked branches' groups to another.
pub(crate) async fn hand_over(locked: &mut Locked, from: DinerId, to: DinerId) -> Result<()> {
    let mut groups = at_locked(locked, from).await?;
    for group in &mut groups {
        group.members.edit(|members| {
            members.iter_mut().filter(|member| member.diner_id == from).for_each(|member| member.diner_id = to)
        });
        locked.floor_changed(group.branch_id)?;
    }
    locked.writes.upsert::<Entity>(&groups, &[Column::Members]);
    Ok(())
}

/// Takes the address and the phone out of the groups that the diner led. It refuses while they are in an open one.
pub(crate) async fn erase_details(locked: &mut Locked, id: DinerId) -> Result<()> {
    let mut groups = at_locked(locked, id).await?;
    if groups.iter().any(|group| group.status == GroupOrderStatus::Recruiting) {
        return Err(UserErrorCode::InUse
            .because(text!("Leave your group orders first.", "请先退出正在进行的拼单。"))
            .into());
    }
    groups.retain(|group| group.is_led_by(id));
    for group in &mut groups {
        group.phone = None;
        group.delivery =
            group.delivery.as_ref().map(|delivery| Json::new(Delivery { address: None, location: None, ..**delivery }));
    }
    locked.writes.upsert::<Entity>(&groups, &[Column::Phone, Column::Delivery]);
    Ok(())
}

/// The groups of one batch, in memory.
#[derive(Default)]
pub(crate) struct Groups(Rows<GroupOrderId, Model>);

impl Groups {
    /// Adds what they need in turn.
    pub async fn load(tx: &Tx, needs: &mut Needs) -> Result<Self> {
        let mut groups = Self::default();
        if !needs.groups.is_empty() {
            groups
                .0
                .fill(Entity::find().filter(Column::Id.is_in(needs.groups.clone())).all(tx).await?, |group| group.id);
        }
        for group in groups.0.values() {
            needs.meals.insert((group.branch_id, group.meal));
            needs.wallets.extend(group.members.iter().filter_map(|member| member.member_id));
        }
        Ok(groups)
    }

    pub fn flush(mut self, writes: &mut Writes) {
        writes.upsert::<Entity>(self.0.take_changed(), &[Column::Status, Column::Members]);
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
