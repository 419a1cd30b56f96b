//! Restaurants and their branches.

use std::sync::Arc;

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, Json, MealHours, MealPeriod, Money, RestaurantId, Time, Weekday, Zone,
    branch::{Column, Entity, Model},
    restaurant,
};
use canteen_platform::writes::{insert_all, upsert_all};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait};

use crate::{
    App, Refusal, Result,
    accounts::{
        access::{Grant, Scope, can},
        employees::{ManagerInput, NewAccount},
    },
    catalog,
    check::{self, Checked},
    limits,
    log::{Cursor, Locked, heads},
    page::{Page, PageRequest},
    text,
};

/// A new restaurant.
#[derive(InputObject)]
pub struct RestaurantInput {
    /// Its name.
    pub name: String,
    /// An ISO 4217 code. It cannot change.
    #[graphql(default = "CNY")]
    pub currency: String,
    /// Who runs it.
    pub manager: ManagerInput,
}

/// A new branch.
#[derive(InputObject)]
pub struct BranchInput {
    /// Its name.
    pub name: String,
    /// Who runs it.
    pub manager: ManagerInput,
    /// An IANA time zone.
    #[graphql(default = "Asia/Shanghai")]
    pub time_zone: String,
    /// Omitted: one ALL_DAY meal, midnight to midnight, every day.
    pub meal_hours: Option<Vec<MealHours>>,
    /// How many days ahead diners may order.
    #[graphql(default = 7)]
    pub days_ahead: i32,
    /// How long an order may stay unpaid.
    #[graphql(default = 900)]
    pub payment_timeout_seconds: i32,
    /// How many unpaid orders one diner may hold here.
    #[graphql(default = 5)]
    pub max_unpaid_orders: i32,
    /// Per portion, on all but dine-in orders.
    #[graphql(default)]
    pub packaging_fee: Money,
    /// A pickup slot can be booked until this long before it starts. Omitted: until it ends.
    pub slot_lead_minutes: Option<i32>,
}

pub async fn create_restaurant(
    app: &App,
    grant: Grant<can::ManageRestaurants, ()>,
    input: RestaurantInput,
) -> Result<restaurant::Model> {
    let name = check::name("name", &input.name)?;
    let currency = input.currency.trim().to_ascii_uppercase();
    if iso_currency::Currency::from_code(&currency).and_then(|currency| currency.exponent()).is_none() {
        let message =
            text!("currency must be an ISO 4217 code, such as CNY.", "currency 必须是 ISO 4217 代码，例如 CNY。");
        return Err(check::invalid("currency", message).into());
    }
    let manager = NewAccount::manager(app, input.manager).await?;

    let tx = app.begin().await?;
    let (id, now, by) = (app.mint()?, app.now(), grant.by());
    let restaurant =
        restaurant::Model { id, name, currency, created_at: now, created_by: by, updated_at: now, updated_by: by };
    insert_all::<restaurant::Entity>(&tx, vec![restaurant.clone()]).await?;
    manager.insert(app, &tx, Scope::Restaurant(id), None, Some(by)).await?;
    tx.commit().await?;
    Ok(restaurant)
}

pub async fn create(
    app: &App,
    grant: Grant<can::ManageBranches, RestaurantId>,
    input: BranchInput,
) -> Result<Arc<Model>> {
    let (restaurant_id, now, by) = (grant.at(), app.now(), grant.by());
    if restaurants(app, &[restaurant_id]).await?.is_empty() {
        return Err(Refusal::not_found("restaurantId").into());
    }
    let unknown_zone =
        || text!("timeZone must be an IANA name, such as Asia/Shanghai.", "timeZone 必须是 IANA 时区名称。");
    let (timeout, lead) = (1..=limits::PAYMENT_TIMEOUT_SECONDS, 0..=limits::SLOT_LEAD_MINUTES);
    app.ids.keep(app).await?;
    let branch = Model {
        id: app.mint()?,
        restaurant_id,
        name: check::name("name", &input.name)?,
        time_zone: Zone::named(&input.time_zone).ok_or_else(|| check::invalid("timeZone", unknown_zone()))?,
        open: true,
        meal_hours: Json::new(meal_hours(input.meal_hours)?),
        days_ahead: check::range("daysAhead", input.days_ahead, 0..=limits::DAYS_AHEAD)?,
        payment_timeout_seconds: check::range("paymentTimeoutSeconds", input.payment_timeout_seconds, timeout)?,
        max_unpaid_orders: check::range("maxUnpaidOrders", input.max_unpaid_orders, 1..=limits::COUNT)?,
        packaging_fee: check::range("packagingFee", input.packaging_fee, Money::ZERO..=limits::PRICE)?,
        slot_lead_minutes: input.slot_lead_minutes.map(|n| check::range("slotLeadMinutes", n, lead)).transpose()?,
        created_at: now,
        created_by: by,
        updated_at: now,
        updated_by: by,
    };
    let manager = NewAccount::manager(app, input.manager).await?;

    let locked = Locked::new_branch(app.begin().await?, branch.id, restaurant_id);
    insert_all::<Entity>(&locked.tx, vec![branch.clone()]).await?;
    manager.insert(app, &locked.tx, Scope::Branch(restaurant_id, branch.id), None, Some(by)).await?;
    locked.commit(app).await?;
    Ok(Arc::new(branch))
}

pub async fn set_open(app: &App, grant: Grant<can::ManageBranches>, open: bool) -> Result<Arc<Model>> {
    let (locked, catalog) = catalog::edit::lock(app, &grant).await?;
    let branch = Model { open, updated_at: app.now(), updated_by: grant.by(), ..Model::clone(&catalog.branch) };
    upsert_all::<Entity>(&locked.tx, vec![branch.clone()], &[Column::Open, Column::UpdatedAt, Column::UpdatedBy])
        .await?;
    locked.commit(app).await?;
    Ok(Arc::new(branch))
}

pub async fn find(app: &App, id: BranchId) -> Result<Option<Arc<Model>>> {
    Ok(catalog::get(app, id).await?.map(|catalog| catalog.branch.clone()))
}

pub async fn list(app: &App, restaurant_id: Option<RestaurantId>, request: PageRequest) -> Result<Page<Arc<Model>>> {
    let branches = Entity::find()
        .apply_if(restaurant_id, |branches, id| branches.filter(Column::RestaurantId.eq(id)))
        .apply_if(request.after, |branches, id| branches.filter(Column::Id.gt(id)))
        .order_by_asc(Column::Id)
        .limit(request.limit());
    Ok(request.page(branches.all(app.db.reader()).await?.into_iter().map(Arc::new)))
}

pub async fn restaurants(app: &App, ids: &[RestaurantId]) -> Result<Vec<restaurant::Model>> {
    let wanted = restaurant::Column::Id.is_in(ids.iter().copied());
    Ok(restaurant::Entity::find().filter(wanted).all(app.db.reader()).await?)
}

pub async fn event_cursor(app: &App, grant: Grant<can::ViewOrders>) -> Result<Cursor> {
    let head = heads::get(app, grant.at()).await?.ok_or_else(|| Refusal::not_found("id"))?;
    Ok(Cursor { branch_id: head.branch_id, number: head.last_event })
}

fn meal_hours(given: Option<Vec<MealHours>>) -> Checked<Vec<MealHours>> {
    let all_day =
        MealHours { period: MealPeriod::AllDay, opens_at: Time::MIDNIGHT, closes_at: Time::MIDNIGHT, weekdays: None };
    let hours = given.unwrap_or_else(|| vec![all_day]);
    // Each of the five periods can have other hours on each day of the week.
    check::count("mealHours", hours.len(), 1..=5 * Weekday::ALL.len())?;
    let days = |hours: &MealHours| hours.weekdays.as_ref().map_or(1, Vec::len);
    check::each("mealHours", &hours, |hours| check::count("weekdays", days(hours), 1..=Weekday::ALL.len()))?;
    for (i, one) in hours.iter().enumerate() {
        let share_a_day =
            |other: &MealHours| Weekday::ALL.iter().any(|day| one.applies_on(*day) && other.applies_on(*day));
        if hours[..i].iter().any(|other| other.period == one.period && share_a_day(other)) {
            return Err(check::repeated("period").at(format_args!("mealHours.{i}")));
        }
    }
    Ok(hours)
}
