//! Weekly meal subscriptions.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    meal_subscriptions::{
        self, Change, MealSubscriptionInput, MealSubscriptionTermsInput, Subscription, UpcomingMeal,
        schedule::{self, Run},
    },
    page::PageRequest,
};
use canteen_entities::{
    BranchId, Date, Meal, MealPeriod, MealSubscriptionId, MemberId, Money, SlotId, Weekday,
    meal_subscription::{Favourite, MealSubscriptionStatus},
    subscribed_meal::{self, MealOutcome},
};

use super::{
    connection::paged,
    order::Order,
    payload::{UserError, payload},
    record::record,
};
use crate::context::{Resolving, grant, or_null};

pub struct MealSubscription(pub Subscription);

record! {
    /// A member's standing order, paid from their wallet.
    MealSubscription {
        /// Its id.
        id: MealSubscriptionId,
        /// Where.
        branch_id: BranchId,
        /// Whose it is.
        member_id: MemberId,
        /// Rises with each change and each meal.
        version: i64,
        /// If it was paused until a day: that day.
        resumes_on: Option<Date>,
        /// The days that the member has skipped.
        skipped: Vec<Date>,
    }
    impl {
        /// Where it stands.
        async fn status(&self, ctx: &Context<'_>) -> Result<MealSubscriptionStatus> {
            Box::pin(meal_subscriptions::status(ctx.app(), &self.0)).await
        }

        /// Its member's, on the roster.
        async fn member_number(&self, ctx: &Context<'_>) -> Result<String> {
            Ok(ctx.loaders().members.one(self.0.member_id).await?.number)
        }

        /// Its member's, on the roster.
        async fn member_name(&self, ctx: &Context<'_>) -> Result<String> {
            Ok(ctx.loaders().members.one(self.0.member_id).await?.name)
        }

        /// Which meals.
        async fn periods(&self) -> &[MealPeriod] {
            &self.0.terms.periods
        }

        /// Its first day.
        async fn start_date(&self) -> &Date {
            &self.0.terms.start_date
        }

        /// Its last day; null for none.
        async fn end_date(&self) -> &Option<Date> {
            &self.0.terms.end_date
        }

        /// Null: the branch's working days.
        async fn weekdays(&self) -> &Option<Vec<Weekday>> {
            &self.0.terms.weekdays
        }

        /// Ordered when they can be.
        async fn favourites(&self) -> &[Favourite] {
            &self.0.terms.favourites
        }

        /// The most that one meal may cost.
        async fn max_price(&self) -> &Money {
            &self.0.terms.max_price
        }

        /// The slots that they prefer.
        async fn pickup_slot_ids(&self) -> &[SlotId] {
            &self.0.terms.pickup_slot_ids
        }

        /// What became of each of that day's meals.
        async fn meals(&self, ctx: &Context<'_>, #[graphql(desc = "The day.")] date: Date) -> Result<Vec<SubscribedMeal>> {
            let meals = ctx.loaders().subscribed_meals.all((self.0.id, date, date)).await?;
            Ok(meals.into_iter().map(|(_, meal)| SubscribedMeal(meal)).collect())
        }

        /// The meals of the coming week that it has yet to order.
        async fn upcoming(&self, ctx: &Context<'_>) -> Result<Vec<UpcomingMeal>> {
            Box::pin(meal_subscriptions::upcoming(ctx.app(), &self.0, |days| ctx.loaders().subscribed_meals.all(days))).await
        }
    }
}

pub struct SubscribedMeal(subscribed_meal::Model);

record! {
    /// One meal of a subscription.
    SubscribedMeal {
        /// The meal.
        meal: Meal,
        /// What became of it.
        outcome: MealOutcome,
    }
    impl {
        /// With ORDERED. Null if the order is now another account's.
        async fn order(&self, ctx: &Context<'_>) -> Option<Result<Order>> {
            // Staff come here only with VIEW_ORDERS at its branch.
            let (order, diner) = (ctx.loaders().orders.one(self.0.order_id?).await, ctx.diner().ok());
            order.map(|order| diner.is_none_or(|diner| order.diner_id == Some(diner.id)).then_some(Order(order))).transpose()
        }

        /// With FAILED.
        async fn refusal(&self) -> Option<Result<UserError>> {
            meal_subscriptions::refusal_of(&self.0).map(|refusal| refusal.map(UserError)).transpose()
        }
    }
}

paged! {
    /// A page of subscriptions, oldest first.
    counted MealSubscriptionConnection, MealSubscriptionEdge, MealSubscription(Subscription) by id
}

payload! {
    /// A subscription, or why nothing changed.
    MealSubscriptionPayload(Subscription) {
        /// As it now stands.
        meal_subscription: MealSubscription = MealSubscription,
    }
}

payload! {
    /// Counts of this run alone.
    MealSubscriptionsRunPayload(Run) {
        /// How many meals it ordered.
        ordered: usize = |run| run.ordered,
        /// How many were refused.
        failed: usize = |run| run.failed,
    }
}

#[derive(Default)]
pub struct MealSubscriptionQuery;

#[Object]
impl MealSubscriptionQuery {
    /// Staff with VIEW_ORDERS: those that are not cancelled.
    async fn meal_subscriptions(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<MealSubscriptionConnection>> {
        or_null(async {
            let (grant, request) = (grant(ctx, branch_id).await?, PageRequest::new(first, after.as_deref())?);
            meal_subscriptions::list(ctx.app(), grant, request).await.map(MealSubscriptionConnection)
        })
        .await
    }
}

async fn change(ctx: &Context<'_>, id: MealSubscriptionId, change: Change) -> Result<MealSubscriptionPayload> {
    MealSubscriptionPayload::of(meal_subscriptions::change(ctx.app(), ctx.diner()?, id, change)).await
}

#[derive(Default)]
pub struct MealSubscriptionMutation;

#[Object]
impl MealSubscriptionMutation {
    /// Members. A meal whose time to be ordered has come, and whose cut-off has not, is ordered at once.
    async fn meal_subscription_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Its terms.")] input: MealSubscriptionInput,
    ) -> Result<MealSubscriptionPayload> {
        MealSubscriptionPayload::of(meal_subscriptions::create(ctx.app(), ctx.diner()?, input)).await
    }

    /// Its member.
    async fn meal_subscription_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The subscription.")] id: MealSubscriptionId,
        #[graphql(desc = "All its terms from now on.")] input: MealSubscriptionTermsInput,
    ) -> Result<MealSubscriptionPayload> {
        change(ctx, id, Change::Terms(input)).await
    }

    /// Its member.
    async fn meal_subscription_pause(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The subscription.")] id: MealSubscriptionId,
        #[graphql(desc = "The day on which it goes on by itself. Omitted: when it is resumed.")] resume_on: Option<
            Date,
        >,
    ) -> Result<MealSubscriptionPayload> {
        change(ctx, id, Change::Pause(resume_on)).await
    }

    /// Its member.
    async fn meal_subscription_resume(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The subscription.")] id: MealSubscriptionId,
    ) -> Result<MealSubscriptionPayload> {
        change(ctx, id, Change::Resume).await
    }

    /// Its member. Orders that it has placed stand.
    async fn meal_subscription_cancel(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The subscription.")] id: MealSubscriptionId,
    ) -> Result<MealSubscriptionPayload> {
        change(ctx, id, Change::Cancel).await
    }

    /// Its member, until that day has been ordered.
    async fn meal_subscription_skip(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The subscription.")] id: MealSubscriptionId,
        #[graphql(desc = "The day.")] date: Date,
        #[graphql(default = true, desc = "False takes the skip back.")] skip: bool,
    ) -> Result<MealSubscriptionPayload> {
        change(ctx, id, Change::Skip(date, skip)).await
    }

    /// Staff with HANDLE_ORDERS: orders that day's subscribed meals now, as the scheduler would. Safe to repeat.
    async fn meal_subscriptions_run(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The day.")] date: Date,
    ) -> Result<MealSubscriptionsRunPayload> {
        MealSubscriptionsRunPayload::of(async {
            schedule::run_day(ctx.app(), grant(ctx, branch_id).await?, date).await
        })
        .await
    }
}
