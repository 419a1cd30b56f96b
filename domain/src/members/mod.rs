//! A restaurant's roster.

pub mod activation;
pub mod groups;
mod roster;
pub mod spreadsheet;

use std::sync::Arc;

use async_graphql::{InputObject, MaybeUndefined};
use canteen_entities::{
    Allergen, Json, MemberGroupId, MemberId, RestaurantId,
    member::{Column, Entity, MemberStatus, Model},
    member_group,
};
use sea_orm::{ColumnTrait, Condition, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect, Select};

pub(crate) use self::roster::Roster;
use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::{
        access::{Can, Diner, Grant, Staff, can},
        passwords,
    },
    check::{self, Checked},
    page::{Page, PageRequest},
    text, words,
};

pub(crate) type MayManage = Grant<can::ManageMembers, RestaurantId>;

/// A person to add to the roster.
#[derive(InputObject)]
pub struct MemberInput {
    /// As on their badge. Leading zeros count, and letter case does not.
    pub member_number: String,
    /// Their name.
    pub name: String,
    /// Omitted: they choose one when they use their activation code.
    #[graphql(secret)]
    pub password: Option<String>,
    /// What they must avoid.
    pub allergens: Option<Vec<Allergen>>,
    /// Their number.
    pub phone: Option<String>,
    /// Where they work or study.
    pub department: Option<String>,
    /// The terms on which they eat.
    pub group_id: Option<MemberGroupId>,
}

/// Only what is given changes.
#[derive(InputObject)]
pub struct MemberPatch {
    /// As on their badge.
    pub member_number: Option<String>,
    /// Their name.
    pub name: Option<String>,
    /// All that they must avoid from now on.
    pub allergens: Option<Vec<Allergen>>,
    /// Null removes it.
    pub phone: MaybeUndefined<String>,
    /// Null removes it.
    pub department: MaybeUndefined<String>,
    /// Null: no discount, and no more subsidy.
    pub group_id: MaybeUndefined<MemberGroupId>,
    /// True freezes them. False makes them active, even if they have left.
    pub frozen: Option<bool>,
}

/// A member must match all that is given.
#[derive(Clone, Default, InputObject, serde::Serialize, serde::Deserialize)]
pub struct MemberFilter {
    /// Words of their number, name, phone or department.
    pub search: Option<String>,
    /// Their department, in full.
    pub department: Option<String>,
    /// Their group.
    pub group_id: Option<MemberGroupId>,
    /// Their status.
    pub status: Option<MemberStatus>,
    /// Whether they have signed in or linked.
    pub activated: Option<bool>,
}

/// A member, with the terms on which they eat.
#[derive(Clone)]
pub(crate) struct Standing {
    pub member: Arc<Model>,
    pub group: Option<Arc<member_group::Model>>,
}

impl Standing {
    pub async fn of_all(db: &impl ConnectionTrait, ids: impl IntoIterator<Item = MemberId>) -> Result<Vec<Self>> {
        let members = Entity::find().filter(Column::Id.is_in(ids)).all(db).await?;
        let group_ids = check::set(members.iter().filter_map(|member| member.group_id).collect());
        let groups: Vec<_> = groups::among(db, &group_ids).await?.into_iter().map(Arc::new).collect();
        let standing = |member: Model| Self {
            group: groups.iter().find(|group| Some(group.id) == member.group_id).cloned(),
            member: Arc::new(member),
        };
        Ok(members.into_iter().map(standing).collect())
    }

    pub fn discount_percent(&self) -> i32 {
        self.group.as_ref().filter(|_| check_active(&self.member).is_ok()).map_or(0, |group| group.discount_percent)
    }
}

pub(crate) fn check_active(member: &Model) -> Checked {
    let message = match member.status {
        MemberStatus::Active => return Ok(()),
        MemberStatus::Frozen => text!("This membership is frozen.", "该会员账户已冻结。"),
        MemberStatus::Left => text!("This membership has ended.", "该会员已退出。"),
    };
    Err(UserErrorCode::AccountDisabled.because(message))
}

pub(crate) fn members_only() -> Refusal {
    UserErrorCode::MembersOnly
        .because(text!("This is for members. Sign in as one first.", "仅限会员使用，请先登录会员账户。"))
}

pub(crate) async fn discount_percent(app: &App, id: Option<MemberId>) -> Result<i32> {
    let Some(id) = id else { return Ok(0) };
    Ok(Standing::of_all(app.db.reader(), [id]).await?.first().map_or(0, Standing::discount_percent))
}

pub(crate) fn number_key(number: &str) -> String {
    words::fold(number).trim().to_owned()
}

pub(crate) async fn by_number(
    db: &impl ConnectionTrait,
    restaurant_id: RestaurantId,
    number: &str,
) -> Result<Option<Model>> {
    let numbered =
        Entity::find().filter(Column::RestaurantId.eq(restaurant_id)).filter(Column::NumberKey.eq(number_key(number)));
    Ok(numbered.one(db).await?)
}

pub(crate) async fn stored(db: &impl ConnectionTrait, id: MemberId) -> Result<Option<Model>> {
    Ok(Entity::find_by_id(id).one(db).await?)
}

/// The member that `field` names, for staff with this permission across their restaurant.
pub(crate) async fn granted<P: Can>(
    app: &App,
    staff: &Staff,
    field: &str,
    id: MemberId,
) -> Result<(Model, Grant<P, RestaurantId>)> {
    let member = stored(app.db.reader(), id).await?.ok_or_else(|| Refusal::not_found(field))?;
    staff.over_restaurant_record(field, Some(member.restaurant_id)).map(|grant| (member, grant))
}

pub async fn find(app: &App, staff: &Staff, id: MemberId) -> Result<Model> {
    granted::<can::ManageMembers>(app, staff, "id", id).await.map(|(member, _)| member)
}

pub async fn of_diner(app: &App, diner: &Diner) -> Result<Vec<Model>> {
    linked_to(app.db.reader(), diner.id).await
}

pub(crate) async fn linked_to(db: &impl ConnectionTrait, id: canteen_entities::DinerId) -> Result<Vec<Model>> {
    Ok(Entity::find().filter(Column::DinerId.eq(id)).all(db).await?)
}

pub(crate) fn matching(restaurant_id: RestaurantId, filter: &MemberFilter) -> Checked<Select<Entity>> {
    let activated = |yes| if yes { Column::ActivatedAt.is_not_null() } else { Column::ActivatedAt.is_null() };
    let matching = Condition::all()
        .add(Column::RestaurantId.eq(restaurant_id))
        .add(words::has_all(Column::SearchText, &words::terms("search", filter.search.as_deref())?))
        .add_option(
            check::optional_name("department", filter.department.as_deref())?.map(|name| Column::Department.eq(name)),
        )
        .add_option(filter.group_id.map(|id| Column::GroupId.eq(id)))
        .add_option(filter.status.map(|status| Column::Status.eq(status)))
        .add_option(filter.activated.map(activated));
    Ok(Entity::find().filter(matching))
}

/// Oldest first.
pub async fn list(
    app: &App,
    grant: MayManage,
    filter: MemberFilter,
    request: PageRequest,
) -> Result<(Page<Model>, usize)> {
    request.counted(app, matching(grant.at(), &filter)?, Column::Id).await
}

pub async fn departments(app: &App, grant: MayManage) -> Result<Vec<String>> {
    let named = Entity::find().filter(Column::RestaurantId.eq(grant.at())).filter(Column::Department.is_not_null());
    Ok(check::set(named.select_only().column(Column::Department).distinct().into_tuple().all(app.db.reader()).await?))
}

pub async fn create(app: &App, grant: MayManage, input: MemberInput) -> Result<Model> {
    let password_hash = passwords::optional_hash(app, "password", input.password).await?;
    let roster = Roster::lock(app, grant.author()).await?;
    let member = Model {
        number: input.member_number,
        name: input.name,
        phone: input.phone,
        department: input.department,
        group_id: input.group_id,
        allergens: Json::new(input.allergens.unwrap_or_default()),
        password_hash,
        ..roster.new_member()?
    };
    roster.put_one(None, member).await
}

pub async fn update(app: &App, staff: &Staff, id: MemberId, patch: MemberPatch) -> Result<Model> {
    let (_, grant): (_, MayManage) = granted(app, staff, "id", id).await?;
    let roster = Roster::lock(app, grant.author()).await?;
    let before = roster.member(id).await?;
    let mut member = before.clone();
    patch.phone.update_to(&mut member.phone);
    patch.department.update_to(&mut member.department);
    patch.group_id.update_to(&mut member.group_id);
    let status = match patch.frozen {
        Some(true) if member.status == MemberStatus::Active => MemberStatus::Frozen,
        Some(false) => MemberStatus::Active,
        _ => member.status,
    };
    let member = Model {
        number: patch.member_number.unwrap_or(member.number),
        name: patch.name.unwrap_or(member.name),
        allergens: patch.allergens.map_or(member.allergens, Json::new),
        status,
        ..member
    };
    roster.put_one(Some(&before), member).await
}

/// The members of records that the caller has been allowed to see.
pub async fn find_all(app: &App, ids: &[MemberId]) -> Result<Vec<Model>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    Ok(Entity::find().filter(Column::Id.is_in(ids.to_vec())).all(app.db.reader()).await?)
}
