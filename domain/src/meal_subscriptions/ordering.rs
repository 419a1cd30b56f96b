//! One meal of one subscription. Its outcome commits with its order, and there is only ever one.

use std::collections::BTreeSet;

use canteen_entities::{
    Allergen, BranchId, DinerId, Meal, MealSubscriptionId, MemberId, OrderId, Timestamp, group_order,
    meal_subscription::{Column, Entity, Model},
    message::MessageKind,
    order::{self, Actor, Details, Fulfilment, Line, OrderStatus},
    subscribed_meal::{self, MealOutcome},
};
use canteen_platform::{db::Tx, rows::Rows, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use super::{
    choice::{Chooser, could_be_main},
    covers,
};
use crate::{
    Error, Refusal, Result, Text,
    calendar::{self, Sitting},
    catalog::Catalog,
    desk::{Command, Desk, Needs},
    diets, group_orders,
    menus::Offer,
    notices::Notice,
    orders::admission::{self, Paying},
    text,
    wallets::{claims::Claim, purse::Purses},
};

const REMEMBERED: usize = 20;

/// The subscriptions of one batch with their outcomes, in memory.
#[derive(Default)]
pub(crate) struct Subscribers {
    subscriptions: Rows<MealSubscriptionId, Model>,
    outcomes: Rows<(MealSubscriptionId, Meal), subscribed_meal::Model>,
    /// What their diners have said that they must avoid, and have for these meals already, at any branch.
    allergens: std::collections::HashMap<DinerId, Vec<Allergen>>,
    orders: Vec<order::Model>,
    groups: Vec<group_order::Model>,
}

impl Subscribers {
    pub async fn load(tx: &Tx, wanted: &BTreeSet<(MealSubscriptionId, Meal)>, purses: &Purses) -> Result<Self> {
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
                .filter(subscribed_meal::Column::Meal.is_in(meals.clone()));
            loaded.outcomes.fill(outcomes.all(tx).await?, |outcome| (outcome.subscription_id, outcome.meal));
            let diners =
                Vec::from_iter(loaded.subscriptions.values().filter_map(|one| diner_of(purses, one.member_id)));
            let orders = order::Entity::find().filter(order::Column::DinerId.is_in(diners.clone()));
            loaded.orders = orders.filter(order::Column::Meal.is_in(meals.clone())).all(tx).await?;
            loaded.groups = group_orders::recruiting_for(tx, meals).await?;
            loaded.allergens = diets::allergens_of(tx, diners).await?;
        }
        Ok(loaded)
    }

    pub fn flush(mut self, writes: &mut Writes) {
        writes.upsert::<Entity>(self.subscriptions.take_changed(), &[Column::Recent, Column::Version]);
        writes.insert::<subscribed_meal::Entity>(self.outcomes.take_changed());
    }
}

fn diner_of(purses: &Purses, id: MemberId) -> Option<DinerId> {
    purses.get(id)?.standing.member.diner_id
}

/// Whether a diner has a meal already.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Fed {
    No,
    /// If they pay for it, or their group goes ahead.
    Perhaps,
    Yes,
}

/// A drink is no meal.
fn fed(desk: &Desk, catalog: &Catalog, diner: DinerId, meal: Meal) -> Fed {
    let is_meal = |lines: &[Line]| {
        lines.is_empty()
            || lines.iter().any(|line| catalog.item(line.item).is_none_or(|item| could_be_main(catalog, item)))
    };
    let by_order = |order: &order::Model| match order.status {
        _ if !is_meal(&order.lines) || order.is_wholly_refunded() => Fed::No,
        OrderStatus::Cancelled => Fed::No,
        OrderStatus::PendingPayment => Fed::Perhaps,
        _ => Fed::Yes,
    };
    let orders = desk.subscribers.orders.iter().chain(desk.orders.values().map(|order| &**order));
    let by_orders = orders.filter(|order| order.diner_id == Some(diner) && order.meal == meal).map(by_order);
    let parts =
        desk.subscribers.groups.iter().filter(|group| group.meal == meal).filter_map(|group| group.member(diner));
    by_orders.chain(parts.filter(|part| is_meal(&part.lines)).map(|_| Fed::Perhaps)).max().unwrap_or(Fed::No)
}

pub(super) struct OrderMeal {
    pub branch_id: BranchId,
    pub id: MealSubscriptionId,
    pub member_id: MemberId,
    pub meal: Meal,
}

impl Command for OrderMeal {
    /// None: it had one already, is no longer for this meal, or must wait.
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
        // With no account, they could not see their order.
        let diner = diner_of(&desk.purses, self.member_id).filter(|_| !subscription.skipped.contains(&self.meal.date));
        let fed = diner.map_or(Fed::Yes, |diner| fed(desk, &catalog, diner, self.meal));
        if fed == Fed::Perhaps && desk.now < sitting.orders_until {
            return Ok(None);
        }
        let (outcome, order_id, refusal) = if fed == Fed::Yes {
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
        let Some(to) = diner_of(&desk.purses, self.member_id) else {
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
        let own =
            standing.member.diner_id.and_then(|id| desk.subscribers.allergens.get(&id)).map_or(&[][..], Vec::as_slice);
        let chooser = Chooser {
            offer: Offer::in_force(catalog, self.meal).for_subscribers(),
            shelves: &desk.counts.shelves,
            subscription,
            avoided: &[own, &standing.member.allergens[..]].concat(),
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
