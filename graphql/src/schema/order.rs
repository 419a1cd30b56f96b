//! An order. Whoever holds one of these has been allowed to see it.

use std::sync::Arc;

use async_graphql::{Context, Enum, Object, SimpleObject};
use canteen_domain::{
    Error, Result, branches,
    orders::{
        self,
        states::{self, OrderAction},
    },
};
use canteen_entities::{
    Location, Meal, MemberId, Money, OrderId, SlotId, Timestamp, VisitId, branch,
    order::{Actor, Fulfilment, OrderEventKind, OrderStatus, Step, TableName},
};

use super::{
    branches::Branch,
    list::List,
    order_lines::{OrderLine, lines},
    payments::{Payment, Refund},
};
use crate::context::{Resolving, nullable};

pub struct Order(pub orders::Order);

/// Whom to ask for.
pub async fn diner_name(ctx: &Context<'_>, order: &orders::Order) -> Result<Option<String>> {
    match (&order.details.contact_name, order.diner_id) {
        (None, Some(id)) => Ok(ctx.loaders().diners.one(id).await?.name),
        (name, _) => Ok(name.clone()),
    }
}

impl Order {
    async fn placed_at_branch(&self, ctx: &Context<'_>) -> Result<Arc<branch::Model>> {
        Box::pin(branches::find(ctx.app(), self.0.branch_id))
            .await?
            .ok_or_else(|| Error::internal("an order has no branch"))
    }
}

/// An order, for its diner and for staff with VIEW_ORDERS at its branch.
#[Object]
impl Order {
    /// Its id.
    async fn id(&self) -> OrderId {
        self.0.id
    }

    /// Unique across the platform.
    async fn number(&self) -> String {
        self.0.id.to_string()
    }

    /// Short, and unique per branch and meal date. Set on release to the kitchen.
    async fn pickup_code(&self) -> Option<String> {
        self.0.pickup_code.map(orders::pickup_code)
    }

    /// Rises with each change, so that a client can drop a late reply.
    async fn version(&self) -> usize {
        self.0.version()
    }

    /// Where it stands.
    async fn status(&self) -> OrderStatus {
        self.0.status
    }

    /// The meal that it is for.
    async fn meal(&self) -> Meal {
        self.0.meal
    }

    /// How it reaches the diner.
    async fn fulfilment(&self) -> Fulfilment {
        self.0.details.fulfilment
    }

    /// What was ordered.
    async fn lines(&self) -> List<OrderLine<'_>> {
        lines(&self.0)
    }

    /// The diner's note for the kitchen.
    async fn note(&self) -> Option<&str> {
        self.0.details.note.as_deref()
    }

    /// Off its lines.
    async fn discount(&self) -> Money {
        self.0.discount()
    }

    /// The member that it was placed for.
    async fn member_id(&self) -> Option<MemberId> {
        self.0.details.member.as_ref().map(|member| member.id)
    }

    /// What was paid and is not going back: the most that `orderRefund` can give.
    async fn amount_refundable(&self) -> Money {
        self.0.amount_kept()
    }

    /// Its lines less the discount, and its fees; or an amount that was typed at the counter.
    async fn total(&self) -> Money {
        self.0.total
    }

    /// All that was received, including what has since gone back.
    async fn amount_paid(&self) -> Money {
        self.0.amount_paid
    }

    /// All that is to go back, refunds still on their way included.
    async fn amount_refunded(&self) -> Money {
        self.0.amount_refunded
    }

    /// What is still to be paid.
    async fn amount_due(&self) -> Money {
        self.0.amount_due()
    }

    /// When it was placed.
    async fn placed_at(&self) -> Timestamp {
        self.0.placed_at
    }

    /// When it is cancelled if still unpaid; null once it has reached the kitchen or been cancelled.
    async fn pay_by(&self) -> Option<Timestamp> {
        self.0.pay_by
    }

    /// Its meal's cut-off for cancelling; null if that has none.
    async fn cancel_by(&self) -> Option<Timestamp> {
        self.0.details.cancel_by
    }

    /// While a pickup is READY: when it becomes UNCOLLECTED.
    async fn collect_by(&self) -> Option<Timestamp> {
        self.0.collect_by
    }

    /// Text to draw as a QR code, for `orderCollect`.
    async fn collect_code(&self, ctx: &Context<'_>) -> Result<String> {
        orders::handover::collect_code(ctx.app(), self.0.id)
    }

    /// As its dishes stood when it was placed, less the portions that were refunded.
    async fn nutrition(&self) -> canteen_entities::Nutrients {
        self.0.nutrition()
    }

    /// The names of its dishes whose allergens have changed since it was placed.
    async fn allergens_changed(&self) -> std::collections::BTreeSet<&str> {
        let flags = self.0.timeline.iter().filter(|step| step.kind == OrderEventKind::AllergensChanged);
        flags.filter_map(|step| step.reason.as_deref()).collect()
    }

    /// The group order that it is part of, to be cooked and handed over with the others.
    async fn group_order_id(&self) -> Option<canteen_entities::GroupOrderId> {
        self.0.details.group
    }

    /// When it last changed. The last step of `timeline` says who changed it.
    async fn updated_at(&self) -> Timestamp {
        self.0.timeline[self.0.version() - 1].at
    }

    /// For all portions.
    async fn packaging_fee(&self) -> Money {
        self.0.details.packaging_fee
    }

    /// When to pick it up; null without a slot.
    async fn pickup_window(&self) -> Option<PickupWindow> {
        self.0.details.pickup.map(|pickup| PickupWindow {
            slot_id: pickup.slot,
            from: pickup.from,
            until: pickup.until,
        })
    }

    /// The digits of the phone number given with it. That of a group is its leader's, and for staff alone.
    async fn phone(&self, ctx: &Context<'_>) -> Option<&str> {
        self.0.phone.as_deref().filter(|_| self.0.details.group.is_none() || ctx.staff().is_ok())
    }

    /// Staff: what its diner must avoid, by their own word and the roster's. Null for anyone else.
    async fn diner_allergens(&self, ctx: &Context<'_>) -> Option<Result<Vec<canteen_entities::Allergen>>> {
        ctx.staff().ok()?;
        Some(
            ctx.loaders().allergens.one(canteen_domain::diets::eater_of(&self.0)).await.map(|(_, allergens)| allergens),
        )
    }

    /// Where to deliver it, as that stood when it was placed.
    async fn address(&self) -> Option<&str> {
        self.0.details.delivery.as_ref()?.address.as_deref()
    }

    /// That address on the map.
    async fn location(&self) -> Option<Location> {
        self.0.details.delivery.as_ref()?.location
    }

    /// When the diner would like it delivered; null for as soon as can be.
    async fn deliver_at(&self) -> Option<Timestamp> {
        self.0.details.delivery.as_ref()?.wished_at
    }

    /// For a delivery.
    async fn delivery_fee(&self) -> Money {
        self.0.details.delivery_fee()
    }

    /// How many sets of tableware to pack; null for as the kitchen sees fit.
    async fn tableware(&self) -> Option<i32> {
        self.0.details.tableware
    }

    /// The table to bring it to.
    async fn table(&self) -> Option<&TableName> {
        self.0.details.table.as_ref()
    }

    /// The party that it is part of.
    async fn visit_id(&self) -> Option<VisitId> {
        self.0.visit_id
    }

    /// Whom to ask for.
    async fn diner_name(&self, ctx: &Context<'_>) -> Option<Result<String>> {
        nullable(diner_name(ctx, &self.0)).await
    }

    /// Where it was placed.
    async fn branch(&self, ctx: &Context<'_>) -> Result<Branch> {
        self.placed_at_branch(ctx).await.map(Branch)
    }

    /// All that has happened to it, oldest first.
    async fn timeline(&self) -> List<OrderStep<'_>> {
        self.0.timeline.iter().map(OrderStep).collect()
    }

    /// What the viewer may do to it now.
    async fn actions(&self, ctx: &Context<'_>) -> Result<Vec<OrderAction>> {
        Ok(states::actions(&self.0, &*self.placed_at_branch(ctx).await?, ctx.viewer(), ctx.app().now()))
    }

    /// Every attempt to pay, oldest first.
    async fn payments(&self, ctx: &Context<'_>) -> Result<Vec<Payment>> {
        Ok(ctx.loaders().payments.all(self.0.id.0).await?.into_iter().map(Payment).collect())
    }

    /// Every refund, oldest first.
    async fn refunds(&self, ctx: &Context<'_>) -> Result<Vec<Refund>> {
        Ok(ctx.loaders().refunds.all(self.0.id.0).await?.into_iter().map(Refund).collect())
    }
}

/// An order's pickup slot, on its day.
#[derive(SimpleObject)]
pub struct PickupWindow {
    /// The slot.
    slot_id: SlotId,
    /// When it starts.
    from: Timestamp,
    /// When it ends.
    until: Timestamp,
}

/// Who changed an order.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
pub enum OrderActor {
    /// Its diner.
    Diner,
    /// An employee.
    Staff,
    /// A deadline or a payment provider.
    System,
}

pub struct OrderStep<'a>(&'a Step);

/// Something that happened to an order.
#[Object]
impl OrderStep<'_> {
    /// What.
    async fn kind(&self) -> OrderEventKind {
        self.0.kind
    }

    /// When.
    async fn at(&self) -> Timestamp {
        self.0.at
    }

    /// Who did it.
    async fn by(&self) -> OrderActor {
        match self.0.by {
            Actor::Diner => OrderActor::Diner,
            Actor::Employee(_) => OrderActor::Staff,
            Actor::System => OrderActor::System,
        }
    }

    /// For staff, the username of the employee who did it. Always null for diners.
    async fn employee(&self, ctx: &Context<'_>) -> Option<Result<String>> {
        let (Actor::Employee(id), Ok(_)) = (self.0.by, ctx.staff()) else { return None };
        Some(ctx.loaders().usernames.one(id).await.map(|(_, username)| username))
    }

    /// The reason that was given, if any.
    async fn reason(&self) -> Option<&str> {
        self.0.reason.as_deref()
    }
}
