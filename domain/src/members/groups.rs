//! Member groups: a discount, and a rule for subsidy.

use async_graphql::InputObject;
use canteen_entities::{
    Json, MemberGroupId, Money, RestaurantId,
    audit_entry::AuditSubject,
    member,
    member_group::{Column, Entity, Model, SubsidyExpiry, SubsidyPeriod, SubsidyRule},
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

use super::MayManage;
use crate::{
    App, Refusal, Result,
    accounts::{
        access::{Grant, Staff, can},
        office::Office,
    },
    check::{self, Checked},
    journal::{Facts, Subject, facts},
    limits, text,
    wallets::subsidy,
};

type MaySet = Grant<can::ManageWallets, RestaurantId>;

/// All of a group's terms. A new rule applies to the periods that have not been granted yet.
#[derive(InputObject)]
pub struct MemberGroupInput {
    /// Its name.
    pub name: String,
    /// Off dishes and set meals, and not off fees.
    #[graphql(default = 0)]
    pub discount_percent: i32,
    /// The most subsidy that one member can spend on one meal, over all its orders at all branches. Omitted: any.
    pub subsidy_per_meal: Option<Money>,
    /// Omitted: none is granted by rule.
    pub subsidy: Option<SubsidyRule>,
}

impl Subject for Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::MemberGroup, self.id.0, &self.name)
    }

    fn facts(&self) -> Facts {
        facts! {
            "name": self.name, "discountPercent": self.discount_percent, "subsidyPerMeal": self.subsidy_per_meal,
            "subsidy": self.subsidy.as_deref().cloned(),
        }
    }
}

pub(crate) async fn of_restaurant(db: &impl ConnectionTrait, id: RestaurantId) -> Result<Vec<Model>> {
    Ok(Entity::find().filter(Column::RestaurantId.eq(id)).order_by_asc(Column::Id).all(db).await?)
}

pub(super) async fn among(db: &impl ConnectionTrait, ids: &[MemberGroupId]) -> Result<Vec<Model>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    Ok(Entity::find().filter(Column::Id.is_in(ids.to_vec())).all(db).await?)
}

/// The groups of members whom the caller has been allowed to see.
pub async fn find_all(app: &App, ids: &[MemberGroupId]) -> Result<Vec<Model>> {
    among(app.db.reader(), ids).await
}

pub async fn list(app: &App, grant: MayManage) -> Result<Vec<Model>> {
    of_restaurant(app.db.reader(), grant.at()).await
}

pub async fn create(app: &App, grant: MaySet, input: MemberGroupInput) -> Result<Model> {
    save(app, grant, None, input).await
}

pub async fn update(app: &App, staff: &Staff, id: MemberGroupId, input: MemberGroupInput) -> Result<Model> {
    save(app, granted(app, staff, id).await?, Some(id), input).await
}

pub async fn delete(app: &App, staff: &Staff, id: MemberGroupId) -> Result<MemberGroupId> {
    let grant = granted(app, staff, id).await?;
    let mut office = Office::lock(app).await?;
    let group = among(&office.tx, &[id]).await?.pop().ok_or_else(|| Refusal::not_found("id"))?;
    if member::Entity::find().filter(member::Column::GroupId.eq(id)).one(&office.tx).await?.is_some() {
        return Err(Refusal::in_use("id", text!("Move its members first.", "请先移出该分组的会员。")).into());
    }
    Entity::delete_by_id(id).exec(&office.tx).await?;
    office.journal.record(app, grant.author(), Some(&group), None)?;
    office.commit(app).await.map(|()| id)
}

async fn granted(app: &App, staff: &Staff, id: MemberGroupId) -> Result<MaySet> {
    staff.over_restaurant_record("id", find_all(app, &[id]).await?.pop().map(|group| group.restaurant_id))
}

async fn save(app: &App, grant: MaySet, id: Option<MemberGroupId>, input: MemberGroupInput) -> Result<Model> {
    let name = check::name("name", &input.name)?;
    let discount_percent = check::range("discountPercent", input.discount_percent, 0..=100)?;
    let subsidy_per_meal = input.subsidy_per_meal.map(|cap| check::amount("subsidyPerMeal", cap)).transpose()?;
    let subsidy = input.subsidy.map(checked_rule).transpose().map_err(|refusal| refusal.at("subsidy"))?.map(Json::new);

    let mut office = Office::lock(app).await?;
    let (before, others): (Vec<_>, Vec<_>) =
        of_restaurant(&office.tx, grant.at()).await?.into_iter().partition(|group| Some(group.id) == id);
    let (before, now) = (before.first(), app.now());
    if id.is_some() && before.is_none() {
        return Err(Refusal::not_found("id").into());
    }
    check::room_for_another("name", others.len(), limits::MEMBER_GROUPS)?;
    if others.iter().any(|other| crate::words::fold(&other.name) == crate::words::fold(&name)) {
        return Err(Refusal::name_taken(&name).into());
    }
    let group = Model {
        id: id.map_or_else(|| app.mint(), Ok)?,
        restaurant_id: grant.at(),
        name,
        discount_percent,
        subsidy_per_meal,
        rule_since: before.filter(|before| before.subsidy == subsidy).map_or(now, |before| before.rule_since),
        subsidy,
        created_at: before.map_or(now, |before| before.created_at),
        created_by: before.map_or(grant.by(), |before| before.created_by),
        updated_at: now,
        updated_by: grant.by(),
    };
    office.writes.put::<Entity>([&group]);
    office.journal.record(app, grant.author(), before, Some(&group))?;
    if before.is_some_and(|before| before.subsidy != group.subsidy) {
        subsidy::ask_for_grants(app, &mut office, grant.at()).await?;
    }
    office.commit(app).await.map(|()| group)
}

fn checked_rule(rule: SubsidyRule) -> Checked<SubsidyRule> {
    check::sum("amount", rule.amount)?;
    check::range("daysAhead", rule.days_ahead, 0..=limits::SUBSIDY_DAYS_AHEAD)?;
    if (rule.every, rule.expires) == (SubsidyPeriod::Month, SubsidyExpiry::EndOfDay) {
        return Err(check::invalid(
            "expires",
            text!("A month's subsidy must last the month.", "按月发放的补贴至少要到月底才过期。"),
        ));
    }
    Ok(rule)
}
