//! Members' standing orders: making and changing them, and what they have come to.

mod choice;
mod ordering;
pub mod schedule;

use std::sync::Arc;

use async_graphql::{InputObject, SimpleObject};
use canteen_entities::{
    BranchId, Date, Json, Meal, MealPeriod, MealSubscriptionId, MemberId, Money, SlotId, Timestamp, Weekday,
    branch::Model as Branch,
    job::JobKind,
    meal_subscription::{Column, Entity, Favourite, MealSubscriptionStatus as Status, Model, Terms},
    subscribed_meal,
};
use futures_util::stream::BoxStream;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};
use serde::Serialize;

pub(crate) use self::ordering::Subscribers;
use crate::{
    App, Error, Refusal, Result, UserErrorCode,
    accounts::access::{Diner, Grant, can},
    calendar,
    catalog::{self, Catalog},
    check::{self, Checked},
    idempotency::{Key, Keys},
    jobs, limits,
    log::{Locked, heads},
    members,
    page::{Page, PageRequest},
    pricing::{self, OrderLineInput},
    text,
};

pub type Subscription = Arc<Model>;

/// All the terms of a subscription.
#[derive(InputObject, Serialize)]
pub struct MealSubscriptionTermsInput {
    /// Which meals.
    pub periods: Vec<MealPeriod>,
    /// Its first day.
    pub start_date: Date,
    /// Its last day. Omitted: until it is cancelled.
    pub end_date: Option<Date>,
    /// Omitted: the branch's working days, holidays and make-up days included.
    pub weekdays: Option<Vec<Weekday>>,
    /// Ordered when they can be; otherwise one main dish or set meal is chosen. A member with allergens only ever gets
    /// items and options that are declared free of them, favourites included.
    pub favourites: Option<Vec<OrderLineInput>>,
    /// The most that one meal may cost.
    pub max_price: Money,
    /// The slots that they prefer, the first first. When those are full, the soonest with room.
    pub pickup_slot_ids: Option<Vec<SlotId>>,
}

/// A new subscription. One that overlaps another of the member's is DUPLICATE.
#[derive(InputObject, Serialize)]
pub struct MealSubscriptionInput {
    /// Where.
    pub branch_id: BranchId,
    /// Any text of up to 128 characters. A repeat returns the same subscription, as it now stands.
    pub idempotency_key: String,
    #[graphql(flatten)]
    pub terms: MealSubscriptionTermsInput,
}

/// A meal that a subscription has yet to order.
#[derive(SimpleObject)]
pub struct UpcomingMeal {
    /// The meal.
    pub meal: Meal,
    /// When it is to be ordered.
    pub orders_at: Timestamp,
    /// Whether the member has skipped its day.
    pub skipped: bool,
}

pub enum Change {
    Terms(MealSubscriptionTermsInput),
    /// With the day on which it goes on by itself.
    Pause(Option<Date>),
    Resume,
    Cancel,
    Skip(Date, bool),
}

fn favourite_line(favourite: &Favourite) -> OrderLineInput {
    let Favourite { item_id, quantity, option_ids, parts } = favourite.clone();
    OrderLineInput { item_id, quantity, option_ids, parts }
}

impl MealSubscriptionTermsInput {
    fn checked(self, catalog: &Catalog, today: Date) -> Checked<Terms> {
        let (periods, weekdays) = (check::set(self.periods), self.weekdays.map(check::set));
        check::count("periods", periods.len(), 1..=5)?;
        if !periods.iter().all(|period| catalog.branch.meal_hours.iter().any(|hours| hours.period == *period)) {
            return Err(check::invalid("periods", text!("That meal is not served here.", "本店不供应该餐次。")));
        }
        check::count("weekdays", weekdays.as_ref().map_or(1, Vec::len), 1..=7)?;
        if self.end_date.is_some_and(|end| end < self.start_date.max(today)) {
            return Err(check::invalid(
                "endDate",
                text!("endDate must not be past, or before startDate.", "endDate 不能早于今天或 startDate。"),
            ));
        }
        let (favourites, pickup_slot_ids) =
            (self.favourites.unwrap_or_default(), self.pickup_slot_ids.unwrap_or_default());
        check::count("favourites", favourites.len(), 0..=limits::FAVOURITES)?;
        check::each("favourites", &favourites, |line| {
            pricing::price_line(catalog.item(line.item_id).map(|item| (&**item, item.price)), line)
        })?;
        check::count("pickupSlotIds", pickup_slot_ids.len(), 0..=limits::FAVOURITES)?;
        let is_ours = |id: &SlotId| {
            catalog
                .slots
                .iter()
                .find(|slot| slot.id == *id)
                .map(drop)
                .ok_or_else(|| Refusal::not_found("pickupSlotIds"))
        };
        check::listed("pickupSlotIds", &pickup_slot_ids, is_ours)?;
        let favourite = |OrderLineInput { item_id, quantity, option_ids, parts }| Favourite {
            item_id,
            quantity,
            option_ids,
            parts,
        };
        Ok(Terms {
            periods,
            start_date: self.start_date,
            end_date: self.end_date,
            weekdays,
            favourites: favourites.into_iter().map(favourite).collect(),
            max_price: check::amount("maxPrice", self.max_price)?,
            pickup_slot_ids,
        })
    }
}

/// Whether it is for this meal, be its day skipped or not.
fn covers(subscription: &Model, branch: &Branch, Meal { date, period }: Meal) -> bool {
    let terms = &subscription.terms;
    subscription.status_on(date) == Status::Active
        && terms.periods.contains(&period)
        && terms.start_date <= date
        && terms.end_date.is_none_or(|end| date <= end)
        && terms
            .weekdays
            .as_ref()
            .map_or_else(|| branch.working_days.is_working(date), |days| days.contains(&date.weekday()))
}

/// Working days can fall on any weekday, and are taken as the branch's usual ones.
fn overlap(one: &Terms, other: &Terms, branch: &Branch) -> bool {
    let days = |terms: &Terms| terms.weekdays.clone().unwrap_or_else(|| branch.working_days.weekdays.clone());
    let ends_before = |first: &Terms, second: &Terms| first.end_date.is_some_and(|end| end < second.start_date);
    one.periods.iter().any(|period| other.periods.contains(period))
        && days(one).iter().any(|day| days(other).contains(day))
        && !ends_before(one, other)
        && !ends_before(other, one)
}

pub async fn create(app: &App, diner: &Diner, input: MealSubscriptionInput) -> Result<Subscription> {
    let key = Key::new(diner.id.0, &input.idempotency_key, &input)?;
    diner.take_turn(app).await?;
    let (mut locked, catalog) = catalog::lock(app, input.branch_id).await?;
    let mut keys = Keys::load(&locked.tx, vec![&key]).await?;
    if let Some(id) = keys.repeat_of(&key)? {
        return stored(&locked.tx, id).await;
    }
    let member_id = diner.member_id(catalog.branch.restaurant_id).ok_or_else(members::members_only)?;
    members::check_active(&members::stored(&locked.tx, member_id).await?.ok_or_else(members::members_only)?)?;
    let subscription = Model {
        id: app.mint()?,
        branch_id: input.branch_id,
        member_id,
        status: Status::Active,
        resumes_on: None,
        active_since: app.now(),
        terms: Json::new(input.terms.checked(&catalog, calendar::today(&catalog.branch, app.now()))?),
        skipped: Json::new(Vec::new()),
        recent: Json::new(Vec::new()),
        version: 0,
    };
    check_fits(app, &locked, &catalog.branch, &subscription).await?;
    keys.add(&key, subscription.id.0, app.now());
    keys.flush(&mut locked.writes);
    save(app, locked, subscription, true).await
}

pub async fn change(app: &App, diner: &Diner, id: MealSubscriptionId, change: Change) -> Result<Subscription> {
    diner.take_turn(app).await?;
    let (locked, catalog) = catalog::lock(app, theirs(app, diner, id).await?.branch_id).await?;
    let (mut subscription, today) =
        (Arc::unwrap_or_clone(stored(&locked.tx, id).await?), calendar::today(&catalog.branch, app.now()));
    let soon = |field, date, first| check::range(field, date, first..=today.plus_days(limits::DAYS_AHEAD));
    let may_be_due = matches!(change, Change::Terms(_) | Change::Resume);
    match (subscription.status_on(today), change) {
        (Status::Active | Status::Paused, Change::Terms(terms)) => {
            (subscription.terms, subscription.active_since) = (Json::new(terms.checked(&catalog, today)?), app.now());
            check_fits(app, &locked, &catalog.branch, &subscription).await?;
        }
        (Status::Active, Change::Pause(until)) => {
            let until = until.map(|date| soon("resumeOn", date, today.plus_days(1))).transpose()?;
            (subscription.status, subscription.resumes_on) = (Status::Paused, until);
        }
        (Status::Paused, Change::Resume) => {
            (subscription.status, subscription.resumes_on, subscription.active_since) =
                (Status::Active, None, app.now());
        }
        (Status::Active | Status::Paused, Change::Cancel) => {
            (subscription.status, subscription.resumes_on) = (Status::Cancelled, None)
        }
        (Status::Active | Status::Paused, Change::Skip(date, skip)) => {
            if !outcomes(&locked.tx, &[id], soon("date", date, today)?, date).await?.is_empty() {
                let message = text!(
                    "That day has been dealt with. Order or cancel it yourself.",
                    "当天的订阅已处理，请自行下单或取消订单。"
                );
                return Err(Refusal::wrong_status("date", message).into());
            }
            subscription.skipped.edit(|days| {
                days.retain(|day| *day != date && today.plus_days(-schedule::LOOK_BACK_DAYS) <= *day);
                days.extend(skip.then_some(date));
                days.sort();
            });
        }
        _ => {
            return Err(Refusal::wrong_status(
                "id",
                text!("This cannot be done to the subscription as it now stands.", "订阅当前的状态不允许此操作。"),
            )
            .into());
        }
    }
    save(app, locked, subscription, may_be_due).await
}

/// Pauses or cancels all of a member's.
pub(crate) async fn stop_all(app: &App, member_id: MemberId, status: Status) -> Result<()> {
    let theirs = Entity::find().filter(Column::MemberId.eq(member_id)).filter(Column::Status.ne(Status::Cancelled));
    for Model { id, branch_id, .. } in theirs.all(app.db.reader()).await? {
        let (locked, _) = catalog::lock(app, branch_id).await?;
        let subscription = Arc::unwrap_or_clone(stored(&locked.tx, id).await?);
        if subscription.status != Status::Cancelled {
            save(app, locked, Model { status, resumes_on: None, ..subscription }, false).await?;
        }
    }
    Ok(())
}

/// A branch's that are not cancelled, oldest first, and how many there are.
pub async fn list(
    app: &App,
    grant: Grant<can::ViewOrders>,
    request: PageRequest,
) -> Result<(Page<Subscription>, usize)> {
    let standing = Entity::find().filter(Column::BranchId.eq(grant.at())).filter(Column::Status.ne(Status::Cancelled));
    request.counted(app, standing, Column::Id).await.map(|(page, total)| (page.map(Arc::new), total))
}

/// Among the member's others, at any branch.
async fn check_fits(app: &App, locked: &Locked, branch: &Branch, subscription: &Model) -> Result<()> {
    let others =
        Entity::find().filter(Column::MemberId.eq(subscription.member_id)).filter(Column::Status.ne(Status::Cancelled));
    let mut others = others.filter(Column::Id.ne(subscription.id)).all(&locked.tx).await?;
    others.retain(|other| other.terms.end_date.is_none_or(|end| calendar::today(branch, app.now()) <= end));
    check::room_for_another("branchId", others.len(), limits::MEAL_SUBSCRIPTIONS)?;
    if others.iter().any(|other| overlap(&other.terms, &subscription.terms, branch)) {
        return Err(UserErrorCode::Duplicate
            .because(text!("You have a subscription for that meal already.", "您已订阅了该餐次。"))
            .at("periods")
            .into());
    }
    Ok(())
}

async fn save(app: &App, mut locked: Locked, mut subscription: Model, may_be_due: bool) -> Result<Subscription> {
    subscription.version += 1;
    locked.writes.put::<Entity>([&subscription]);
    if may_be_due {
        jobs::wake_standing(app, &mut locked.writes, subscription.branch_id, JobKind::RunSubscriptions);
    }
    locked.floor_changed(subscription.branch_id)?;
    locked.commit(app).await.map(|()| Arc::new(subscription))
}

async fn stored(db: &impl ConnectionTrait, id: MealSubscriptionId) -> Result<Subscription> {
    Ok(Arc::new(Entity::find_by_id(id).one(db).await?.ok_or_else(|| Refusal::not_found("id"))?))
}

async fn theirs(app: &App, diner: &Diner, id: MealSubscriptionId) -> Result<Subscription> {
    let is_theirs =
        |subscription: &Subscription| diner.memberships.iter().any(|(_, member)| *member == subscription.member_id);
    Ok(Some(stored(app.db.reader(), id).await?).filter(is_theirs).ok_or_else(|| Refusal::not_found("id"))?)
}

/// Oldest first.
pub async fn of_diner(app: &App, diner: &Diner) -> Result<Vec<Subscription>> {
    let theirs =
        Entity::find().filter(Column::MemberId.is_in(diner.memberships.iter().map(|(_, id)| *id).collect::<Vec<_>>()));
    Ok(theirs.order_by_asc(Column::Id).all(app.db.reader()).await?.into_iter().map(Arc::new).collect())
}

pub async fn watch(
    app: &App,
    diner: &Diner,
    id: MealSubscriptionId,
) -> Result<BoxStream<'static, Result<Subscription>>> {
    heads::follow_record(app, theirs(app, diner, id).await?.branch_id, move |app| async move {
        stored(app.db.reader(), id).await
    })
    .await
}

async fn outcomes(
    db: &impl ConnectionTrait,
    ids: &[MealSubscriptionId],
    from: Date,
    to: Date,
) -> Result<Vec<subscribed_meal::Model>> {
    use subscribed_meal::{Column, Entity};
    let (first, last) = Meal::all_between(from, to);
    let found =
        Entity::find().filter(Column::SubscriptionId.is_in(ids.to_vec())).filter(Column::Meal.between(first, last));
    Ok(found.order_by_asc(Column::Meal).all(db).await?)
}

/// A subscription, and its first and last day of interest.
pub type Stretch = (MealSubscriptionId, Date, Date);

/// What became of the meals of subscriptions that the caller has been allowed to see.
pub async fn meals_in(app: &App, stretches: &[Stretch]) -> Result<Vec<(Stretch, subscribed_meal::Model)>> {
    let mut meals = Vec::new();
    for (from, to) in check::set(stretches.iter().map(|(_, from, to)| (*from, *to)).collect()) {
        let ids = Vec::from_iter(
            stretches.iter().filter(|stretch| (stretch.1, stretch.2) == (from, to)).map(|stretch| stretch.0),
        );
        meals.extend(
            outcomes(app.db.reader(), &ids, from, to)
                .await?
                .into_iter()
                .map(|meal| ((meal.subscription_id, from, to), meal)),
        );
    }
    Ok(meals)
}

pub fn refusal_of(meal: &subscribed_meal::Model) -> Result<Option<Refusal>> {
    meal.refusal.as_deref().map(serde_json::from_str).transpose().map_err(Error::internal)
}

pub async fn status(app: &App, subscription: &Model) -> Result<Status> {
    Ok(subscription.status_on(calendar::today(
        &catalog::require(app, "branchId", subscription.branch_id).await?.branch,
        app.now(),
    )))
}

/// Of today and the six days after it. `load` gives what `meals_in` does.
pub async fn upcoming<F>(app: &App, subscription: &Model, load: impl FnOnce(Stretch) -> F) -> Result<Vec<UpcomingMeal>>
where
    F: Future<Output = Result<Vec<(Stretch, subscribed_meal::Model)>>>,
{
    let (branch, now) = (catalog::require(app, "branchId", subscription.branch_id).await?.branch.clone(), app.now());
    let today = calendar::today(&branch, now);
    let done = load((subscription.id, today, today.plus_days(6))).await?;
    let mut upcoming: Vec<_> = (0..7)
        .flat_map(|days| calendar::sittings_on(&branch, today.plus_days(days)))
        .filter(|sitting| now < sitting.orders_until && covers(subscription, &branch, sitting.meal))
        .filter(|sitting| done.iter().all(|(_, done)| done.meal != sitting.meal))
        .map(|sitting| UpcomingMeal {
            meal: sitting.meal,
            orders_at: schedule::due_at(&branch, &sitting).max(now),
            skipped: subscription.skipped.contains(&sitting.meal.date),
        })
        .collect();
    upcoming.sort_by_key(|upcoming| upcoming.meal);
    Ok(upcoming)
}
