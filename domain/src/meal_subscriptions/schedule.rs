//! Turning subscriptions into orders. Each meal's outcome commits with its order, and there is only ever one.

use std::collections::{BTreeSet, HashMap, HashSet};

use canteen_entities::{
    Allergen, BranchId, Date, DinerId, Meal, MealSubscriptionId, MemberId, OrderId, Timestamp,
    branch::Model as Branch,
    meal_subscription::{Column, Entity, MealSubscriptionStatus, Model},
    member,
    message::MessageKind,
    order::{self, Actor, Details, Fulfilment, OrderStatus},
    settled_meal,
    subscribed_meal::{self, MealOutcome},
};
use canteen_platform::{
    db::Tx,
    rows::Rows,
    writes::{Writes, upsert_all},
};
use futures_util::future::join_all;
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    sea_query::{Expr, ExprTrait},
};

use super::{choice::Chooser, covers};
use crate::{
    App, Error, Refusal, Result, Text, notices::Notice, text,
    accounts::access::{Grant, can},
    calendar::{self, Sitting},
    catalog::{self, Catalog},
    desk::{self, Command, Desk, Needs},
    diets, limits, meal_plans,
    menus::Offer,
    orders::{
        CHUNK,
        admission::{self, Paying},
    },
    wallets::claims::Claim,
};

/// After a longer downtime, older meals get no outcome.
pub(super) const LOOK_BACK_DAYS: i32 = 31;
const USUAL_MINUTE: i32 = 7 * 60;
const BEFORE_CUTOFF_SECONDS: i64 = 1800;
const REMEMBERED: usize = 20;

pub(super) fn due_at(branch: &Branch, sitting: &Sitting) -> Timestamp {
    Ord::min(
        branch.time_zone.instant(sitting.meal.date, USUAL_MINUTE),
        sitting.orders_until.plus_seconds(-BEFORE_CUTOFF_SECONDS),
    )
}

/// What one run did.
#[derive(Clone, Default)]
pub struct Run {
    pub ordered: usize,
    pub failed: usize,
}

/// Does all that is due, and says when there is next anything to do.
pub(crate) async fn run_due(app: &App, branch_id: BranchId) -> Result<Timestamp> {
    let (branch, now) = (catalog::require(app, "branchId", branch_id).await?.branch.clone(), app.now());
    let today = calendar::today(&branch, now);
    let (first, last) = Meal::all_between(today.plus_days(-LOOK_BACK_DAYS), today.plus_days(limits::CUTOFF_DAYS + 1));
    let settled = settled_meal::Entity::find()
        .filter(settled_meal::Column::BranchId.eq(branch_id))
        .filter(settled_meal::Column::Meal.between(first, last));
    let settled: HashSet<_> = settled.all(app.db.reader()).await?.into_iter().map(|settled| settled.meal).collect();
    let days = (-LOOK_BACK_DAYS..=limits::CUTOFF_DAYS + 1).map(|days| today.plus_days(days));
    let sittings: Vec<_> = days.flat_map(|date| calendar::sittings_on(&branch, date)).collect();

    let (mut next, mut closed) = (now.plus_seconds(24 * 3600), Vec::new());
    for sitting in sittings {
        let (due, is_over) = (due_at(&branch, &sitting), now >= sitting.orders_until);
        // A cut-off that staff have put later opens a settled meal again.
        if due <= now && !(is_over && settled.contains(&sitting.meal)) {
            run_meal(app, &branch, &sitting, &mut Run::default()).await?;
            closed.extend(is_over.then_some(settled_meal::Model { branch_id, meal: sitting.meal, at: now }));
        }
        next = [due, sitting.orders_until].into_iter().filter(|moment| *moment > now).fold(next, Ord::min);
    }
    upsert_all::<settled_meal::Entity>(app.db.writer(), closed, &[settled_meal::Column::At]).await?;
    Ok(next)
}

/// As the scheduler would, and now.
pub async fn run_day(app: &App, grant: Grant<can::HandleOrders>, date: Date) -> Result<Run> {
    let (branch, mut run) = (catalog::require(app, "branchId", grant.at()).await?.branch.clone(), Run::default());
    for sitting in calendar::sittings_on(&branch, date).collect::<Vec<_>>() {
        if app.now() < sitting.orders_until {
            calendar::orderable(&branch, Some(sitting.meal), app.now())
                .map_err(|refusal| refusal.instead_at("date"))?;
        }
        run_meal(app, &branch, &sitting, &mut run).await?;
    }
    Ok(run)
}

/// How many meals are still to be ordered for it.
pub async fn still_to_come(app: &App, grant: Grant<can::ViewOrders>, meal: Meal) -> Result<usize> {
    let branch = catalog::require(app, "branchId", grant.at()).await?.branch.clone();
    let Some(sitting) = calendar::find(&branch, meal).filter(|sitting| app.now() < sitting.orders_until) else {
        return Ok(0);
    };
    Ok(waiting(app, &branch, &sitting)
        .await?
        .iter()
        .filter(|subscription| !subscription.skipped.contains(&meal.date))
        .count())
}

/// Those that are for this meal and have no outcome for it, oldest first.
async fn waiting(app: &App, branch: &Branch, sitting: &Sitting) -> Result<Vec<Model>> {
    let same = Expr::col(subscribed_meal::Column::SubscriptionId.as_column_ref()).equals(Column::Id.as_column_ref());
    let outcome = subscribed_meal::Entity::find().filter(subscribed_meal::Column::Meal.eq(sitting.meal)).filter(same);
    let waiting = Entity::find()
        .filter(Column::BranchId.eq(branch.id))
        .filter(Column::Status.ne(MealSubscriptionStatus::Cancelled))
        .filter(Column::ActiveSince.lt(sitting.orders_until))
        .filter(Expr::not_exists(outcome.select_only().column(subscribed_meal::Column::Meal).into_query()));
    let waiting = waiting.order_by_asc(Column::Id).all(app.db.reader()).await?;
    Ok(waiting.into_iter().filter(|subscription| covers(subscription, branch, sitting.meal)).collect())
}

async fn run_meal(app: &App, branch: &Branch, sitting: &Sitting, run: &mut Run) -> Result<()> {
    // While the branch is closed they wait, until it opens or the cut-off passes.
    if app.now() < sitting.orders_until && calendar::orderable(branch, Some(sitting.meal), app.now()).is_err() {
        return Ok(());
    }
    let mut fault = None;
    for chunk in waiting(app, branch, sitting).await?.chunks(CHUNK as usize) {
        for result in
            join_all(commands(app, chunk, sitting.meal).await?.into_iter().map(|command| desk::submit(app, command)))
                .await
        {
            run.ordered += usize::from(matches!(result, Ok(Some(MealOutcome::Ordered))));
            run.failed += usize::from(matches!(result, Ok(Some(MealOutcome::Failed))));
            fault = fault.or(result.err());
        }
    }
    fault.map_or(Ok(()), Err)?;
    meal_plans::release_kept(app, branch.id, sitting.meal).await
}

async fn commands(app: &App, subscriptions: &[Model], meal: Meal) -> Result<Vec<OrderMeal>> {
    let db = app.db.reader();
    let members = member::Entity::find()
        .filter(member::Column::Id.is_in(subscriptions.iter().map(|one| one.member_id).collect::<Vec<_>>()));
    let linked: Vec<(MemberId, Option<DinerId>)> =
        members.select_only().columns([member::Column::Id, member::Column::DinerId]).into_tuple().all(db).await?;
    let diners: HashMap<_, _> = linked.into_iter().filter_map(|(member, diner)| Some((member, diner?))).collect();
    let ids: Vec<_> = diners.values().copied().collect();
    let ordered = order::Entity::find()
        .filter(order::Column::DinerId.is_in(ids.clone()))
        .filter(order::Column::Meal.eq(meal))
        .filter(order::Column::Status.ne(OrderStatus::Cancelled));
    let ordered: Vec<DinerId> = ordered.select_only().column(order::Column::DinerId).into_tuple().all(db).await?;
    let allergens = diets::allergens_of(db, ids).await?;
    let command = |&Model { id, branch_id, member_id, .. }: &Model| {
        let diner = diners.get(&member_id);
        let own_allergens = diner.and_then(|diner| allergens.get(diner)).cloned().unwrap_or_default();
        OrderMeal {
            branch_id,
            id,
            member_id,
            meal,
            own_allergens,
            is_wanted: diner.is_some_and(|diner| !ordered.contains(diner)),
        }
    };
    Ok(subscriptions.iter().map(command).collect())
}

/// The subscriptions of one batch with their outcomes, in memory.
#[derive(Default)]
pub(crate) struct Subscribers {
    subscriptions: Rows<MealSubscriptionId, Model>,
    outcomes: Rows<(MealSubscriptionId, Meal), subscribed_meal::Model>,
}

impl Subscribers {
    pub async fn load(tx: &Tx, wanted: &BTreeSet<(MealSubscriptionId, Meal)>) -> Result<Self> {
        let (mut loaded, (ids, meals)): (Self, (BTreeSet<_>, BTreeSet<_>)) =
            (Self::default(), wanted.iter().copied().unzip());
        if !wanted.is_empty() {
            loaded
                .subscriptions
                .fill(Entity::find().filter(Column::Id.is_in(ids.clone())).all(tx).await?, |subscription| {
                    subscription.id
                });
            let outcomes = subscribed_meal::Entity::find()
                .filter(subscribed_meal::Column::SubscriptionId.is_in(ids))
                .filter(subscribed_meal::Column::Meal.is_in(meals));
            loaded.outcomes.fill(outcomes.all(tx).await?, |outcome| (outcome.subscription_id, outcome.meal));
        }
        Ok(loaded)
    }

    pub fn flush(mut self, writes: &mut Writes) {
        writes.upsert::<Entity>(self.subscriptions.take_changed(), &[Column::Recent, Column::Version]);
        writes.insert::<subscribed_meal::Entity>(self.outcomes.take_changed());
    }
}

struct OrderMeal {
    branch_id: BranchId,
    id: MealSubscriptionId,
    member_id: MemberId,
    meal: Meal,
    own_allergens: Vec<Allergen>,
    /// False if they have ordered it themselves, or have no account in which to see it.
    is_wanted: bool,
}

impl Command for OrderMeal {
    /// None: it had one already, or is no longer for this meal.
    type Answer = Option<MealOutcome>;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.subscribed.insert((self.id, self.meal));
        needs.wallets.insert(self.member_id);
        needs.meals.insert((self.branch_id, self.meal));
    }

    fn decide(&self, desk: &mut Desk) -> Result<Option<MealOutcome>> {
        let catalog = desk.catalog(self.branch_id)?;
        let open = desk.subscribers.subscriptions.get(self.id).filter(|subscription| {
            covers(subscription, &catalog.branch, self.meal)
                && desk.subscribers.outcomes.get((self.id, self.meal)).is_none()
        });
        let Some((mut subscription, sitting)) = open.cloned().zip(calendar::find(&catalog.branch, self.meal)) else {
            return Ok(None);
        };
        let (outcome, order_id, refusal) = if !self.is_wanted || subscription.skipped.contains(&self.meal.date) {
            (MealOutcome::Skipped, None, None)
        } else if desk.now >= sitting.orders_until {
            self.apologise(desk, &text!("Its cut-off had passed.", "已过订餐截止时间。"))?;
            (MealOutcome::Missed, None, None)
        } else {
            match self.order(desk, &catalog, &sitting, &mut subscription) {
                Ok(id) => (MealOutcome::Ordered, Some(id), None),
                Err(Error::Refused(refusal)) => {
                    self.apologise(desk, &refusal.message)?;
                    let refusal =
                        serde_json::to_string(&Refusal { field: Vec::new(), ..*refusal }).map_err(Error::internal)?;
                    (MealOutcome::Failed, None, Some(refusal))
                }
                Err(fault) => return Err(fault),
            }
        };
        let stored = subscribed_meal::Model { subscription_id: self.id, meal: self.meal, outcome, order_id, refusal };
        desk.subscribers.outcomes.put((self.id, self.meal), stored);
        desk.subscribers.subscriptions.put(self.id, Model { version: subscription.version + 1, ..subscription });
        desk.log.floor_changed(self.branch_id).map(|()| Some(outcome))
    }
}

impl OrderMeal {
    fn apologise(&self, desk: &mut Desk, Text { english: why, chinese: reason }: &Text) -> Result<()> {
        let Some(to) = desk.purses.get(self.member_id).and_then(|purse| purse.standing.member.diner_id) else {
            return Ok(());
        };
        let Text { english, chinese } = Text::of_meal(self.meal);
        let text = text!("Your meal for {english} was not ordered. {why}", "{chinese}未能自动下单：{reason}");
        let notice = Notice::new(self.branch_id, MessageKind::SubscriptionFailed, self.id, text);
        desk.log.tell(&desk.app, Notice { to: Some(to), ..notice })
    }

    /// It refuses before it changes anything.
    fn order(
        &self,
        desk: &mut Desk,
        catalog: &Catalog,
        sitting: &Sitting,
        subscription: &mut Model,
    ) -> Result<OrderId> {
        let (branch, claim) = (&catalog.branch, Claim::Badge(Some(self.member_id)));
        let standing = &claim.check(&desk.purses, branch.restaurant_id)?.standing;
        let chooser = Chooser {
            offer: Offer::in_force(catalog, self.meal).for_subscribers(),
            shelves: &desk.counts.shelves,
            subscription,
            avoided: &[&self.own_allergens[..], &standing.member.allergens[..]].concat(),
            discount_percent: standing.discount_percent(),
        };
        let quote = chooser.choose()?;
        let choose = |slot| desk.counts.places.choose(catalog, sitting, slot, desk.now);
        let pickup = subscription
            .terms
            .pickup_slot_ids
            .iter()
            .find_map(|id| choose(Some(*id)).ok())
            .map_or_else(|| choose(None), Ok)?;
        let details = Details {
            packaging_fee: quote.packaging_fee,
            holds: quote.holds,
            pickup,
            ..Details::new(Fulfilment::Pickup, sitting.opens_at)
        };
        let lines = quote.lines.into_iter().filter_map(|line| line.priced).collect();
        let order = admission::new_order(desk, catalog, sitting, quote.total, lines, details, Some(standing))?;
        let paying = Paying::from_wallet(desk, branch, claim.clone(), &order)?;

        let had: Vec<_> = order.lines.iter().map(|line| line.item).collect();
        subscription.recent.edit(|recent| {
            *recent = had.iter().chain(recent.iter().filter(|id| !had.contains(id))).copied().take(REMEMBERED).collect()
        });
        admission::admit(desk, branch, order, Actor::System, paying).map(|order| order.id)
    }
}
