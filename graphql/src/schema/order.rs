//! An order. Whoever holds one of these has been allowed to see it.

use async_graphql::{Context, Enum, ID, Object, SimpleObject};
use canteen_domain::{
    Error, Result, branches,
    orders::{
        self,
        states::{self, OrderAction},
    },
};
use canteen_entities::{
    ItemId, Meal, Money, OrderId, SlotId, Timestamp,
    order::{Actor, Fulfilment, Line, OrderEventKind, OrderStatus, Step},
};

use super::{
    branches::Branch,
    list::List,
    payments::{Payment, Refund},
};
use crate::context::{Resolving, nullable};

pub struct Order(pub orders::Order);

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
        self.0.lines.iter().enumerate().map(|(i, line)| OrderLine(self.0.id, i, line)).collect()
    }

    /// The diner's note for the kitchen.
    async fn note(&self) -> Option<&str> {
        self.0.details.note.as_deref()
    }

    /// Its lines and its packaging fee.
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

    /// When it was placed.
    async fn placed_at(&self) -> Timestamp {
        self.0.placed_at
    }

    /// When it is cancelled if still unpaid; null once it is paid or cancelled.
    async fn pay_by(&self) -> Option<Timestamp> {
        self.0.pay_by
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

    /// The digits of the phone number given with it.
    async fn phone(&self) -> Option<&str> {
        self.0.phone.as_deref()
    }

    /// Where to deliver it.
    async fn address(&self) -> Option<&str> {
        self.0.details.address.as_deref()
    }

    /// What its diner likes to be called.
    async fn diner_name(&self, ctx: &Context<'_>) -> Option<Result<String>> {
        nullable(async { Ok(ctx.loaders().diners.one(self.0.diner_id).await?.name) }).await
    }

    /// Where it was placed.
    async fn branch(&self, ctx: &Context<'_>) -> Result<Branch> {
        Box::pin(branches::find(ctx.app(), self.0.branch_id))
            .await?
            .map(Branch)
            .ok_or_else(|| Error::internal("an order has no branch"))
    }

    /// All that has happened to it, oldest first.
    async fn timeline(&self) -> List<OrderStep<'_>> {
        self.0.timeline.iter().map(OrderStep).collect()
    }

    /// What the viewer may do to it now.
    async fn actions(&self, ctx: &Context<'_>) -> Vec<OrderAction> {
        states::actions(&self.0, ctx.viewer(), ctx.app().now())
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

pub struct OrderLine<'a>(OrderId, usize, &'a Line);

/// A copy, made when the order was placed.
#[Object]
impl OrderLine<'_> {
    /// Its id.
    async fn id(&self) -> ID {
        ID(format!("{}.{}", self.0, self.1))
    }

    /// The item's name.
    async fn name(&self) -> &str {
        &self.2.name
    }

    /// The options chosen.
    async fn option_names(&self) -> Vec<&str> {
        self.2.option_names().collect()
    }

    /// How many portions.
    async fn quantity(&self) -> i32 {
        self.2.quantity
    }

    /// One portion, with the options chosen.
    async fn unit_price(&self) -> Money {
        self.2.unit_price
    }

    /// For all its portions.
    async fn total(&self) -> Money {
        self.2.total()
    }

    /// The dish or set meal, which may have changed or gone since.
    async fn item_id(&self) -> ItemId {
        self.2.item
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

    /// The reason given for a cancellation.
    async fn reason(&self) -> Option<&str> {
        self.0.reason.as_deref()
    }
}
