//! An order, whole in one row: its lines, what it holds and its timeline are read with it.

use async_graphql::{Enum, SimpleObject, resolver_utils::EnumType};
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    BranchId, Date, DinerId, EmployeeId, GroupOrderId, ItemId, Json, Location, Meal, MemberId, Money, Nutrients,
    OptionId, OrderId, PartId, RefundId, SlotId, TableId, Timestamp, VisitId, payment::PaymentMethod,
};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "orders")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: OrderId,
    pub branch_id: BranchId,
    /// None for a walk-up diner.
    pub diner_id: Option<DinerId>,
    pub visit_id: Option<VisitId>,
    pub status: OrderStatus,
    pub meal: Meal,
    /// Set on release to the kitchen.
    pub pickup_code: Option<i32>,
    /// Digits alone.
    pub phone: Option<String>,
    pub total: Money,
    pub amount_paid: Money,
    pub amount_refunded: Money,
    /// Set only while it waits for payment to reach the kitchen.
    pub pay_by: Option<Timestamp>,
    /// Set only while it is a pickup that is confirmed or ready.
    pub collect_by: Option<Timestamp>,
    /// Set only while money is due, in the kitchen or not.
    pub unpaid_since: Option<Timestamp>,
    pub placed_at: Timestamp,
    pub lines: Json<Vec<Line>>,
    pub details: Json<Details>,
    /// One step for each of its events, and never empty.
    pub timeline: Json<Vec<Step>>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

impl Model {
    pub fn version(&self) -> usize {
        self.timeline.len()
    }

    pub fn is_released(&self) -> bool {
        self.pickup_code.is_some()
    }

    /// Whether staff entered it.
    pub fn is_from_counter(&self) -> bool {
        self.timeline.first().is_some_and(|placed| matches!(placed.by, Actor::Employee(_)))
    }

    pub fn awaits_pickup(&self) -> bool {
        matches!(self.status, OrderStatus::Confirmed | OrderStatus::Ready)
            && self.details.fulfilment == Fulfilment::Pickup
    }

    pub fn is_unpaid(&self) -> bool {
        self.unpaid_since.is_some()
    }

    pub fn amount_due(&self) -> Money {
        if self.is_unpaid() { self.total - self.amount_kept() } else { Money::ZERO }
    }

    /// What has come in, and is not going back.
    pub fn amount_kept(&self) -> Money {
        self.amount_paid - self.amount_refunded
    }

    pub fn is_wholly_refunded(&self) -> bool {
        !self.amount_refunded.is_zero() && self.amount_kept().is_zero()
    }

    pub fn discount(&self) -> Money {
        self.lines.iter().map(|line| line.discount).sum()
    }

    /// How many portions of the line at this position have been refunded.
    pub fn portions_refunded(&self, line: usize) -> i32 {
        self.details.portions_refunded.get(line).copied().unwrap_or_default()
    }

    /// How many portions of the line at this position are to be made.
    pub fn portions_to_make(&self, line: usize) -> i32 {
        self.lines[line].quantity - self.portions_refunded(line)
    }

    /// Of one portion of the line at this position.
    pub fn nutrition_of(&self, line: usize) -> Nutrients {
        self.details.nutrition.get(line).copied().unwrap_or_default()
    }

    /// Less the portions that were refunded. Nothing is known of a sale that has no lines.
    pub fn nutrition(&self) -> Nutrients {
        let start = if self.lines.is_empty() { Nutrients::default() } else { Nutrients::NONE };
        (0..self.lines.len()).fold(start, |sum, line| sum.plus(self.nutrition_of(line), self.portions_to_make(line)))
    }

    pub fn last_step(&self, kind: OrderEventKind) -> Option<&Step> {
        self.timeline.iter().rfind(|step| step.kind == kind)
    }
}

/// The rest of what was fixed when the order was placed. Only a move, a refund or a tick changes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Details {
    pub fulfilment: Fulfilment,
    pub meal_opens_at: Timestamp,
    /// The meal's cut-off for cancelling, if it had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cancel_by: Option<Timestamp>,
    pub packaging_fee: Money,
    pub holds: Vec<Hold>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pickup: Option<Pickup>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delivery: Option<Delivery>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<TableName>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tableware: Option<i32>,
    /// Whom to ask for, if not the diner.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contact_name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member: Option<OrderMember>,
    /// Set for a sale of no particular dishes, which has no lines and never goes to the kitchen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub typed_amount: Option<Money>,
    /// For each line; empty until one is refunded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub portions_refunded: Vec<i32>,
    /// The positions of the lines that the kitchen has ticked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines_done: Vec<usize>,
    /// Of one portion of each line; empty if nothing is known of any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nutrition: Vec<Nutrients>,
    /// The group that it is part of, which holds its place in the slot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<GroupOrderId>,
}

/// The member for whom an order was placed, and where they belonged then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OrderMember {
    pub id: MemberId,
    pub department: Option<String>,
}

impl Details {
    pub fn new(fulfilment: Fulfilment, meal_opens_at: Timestamp) -> Self {
        Self {
            fulfilment,
            meal_opens_at,
            packaging_fee: Money::ZERO,
            holds: Vec::new(),
            pickup: None,
            note: None,
            delivery: None,
            table: None,
            tableware: None,
            contact_name: None,
            member: None,
            typed_amount: None,
            portions_refunded: Vec::new(),
            cancel_by: None,
            lines_done: Vec::new(),
            nutrition: Vec::new(),
            group: None,
        }
    }

    /// The window whose place it holds itself.
    pub fn own_place(&self) -> Option<Pickup> {
        self.pickup.filter(|_| self.group.is_none())
    }

    pub fn delivery_fee(&self) -> Money {
        self.delivery.as_ref().map_or(Money::ZERO, |delivery| delivery.fee)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    pub fee: Money,
    pub address: Option<String>,
    pub location: Option<Location>,
    pub wished_at: Option<Timestamp>,
}

/// Which table.
#[derive(Clone, Debug, PartialEq, SimpleObject, Serialize, Deserialize)]
pub struct TableName {
    /// The table, which may have been renamed or removed since.
    pub table_id: TableId,
    /// What it is called.
    pub name: String,
}

/// A copy, which later edits of the item do not touch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub item: ItemId,
    pub name: String,
    pub quantity: i32,
    /// With its options.
    pub unit_price: Money,
    /// Its share of the order's, for all its portions.
    #[serde(default, skip_serializing_if = "Money::is_zero")]
    pub discount: Money,
    pub options: Vec<(OptionId, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<LinePart>,
    /// Those of its category and of its dishes' categories.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stations: Vec<String>,
}

/// A dish of a set meal, as it was ordered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinePart {
    pub part: PartId,
    pub dish: ItemId,
    pub name: String,
    /// In one set.
    pub quantity: i32,
    /// Whether there were others to choose from.
    pub chosen: bool,
    pub options: Vec<(OptionId, String)>,
}

impl LinePart {
    pub fn option_names(&self) -> impl Iterator<Item = &str> {
        self.options.iter().map(|(_, name)| name.as_str())
    }
}

impl Line {
    /// Before any discount.
    pub fn total(&self) -> Money {
        self.unit_price * self.quantity
    }

    /// All that the diner chose, a set meal's dishes included.
    pub fn option_names(&self) -> impl Iterator<Item = &str> {
        let of_parts = self
            .parts
            .iter()
            .flat_map(|part| part.chosen.then_some(&*part.name).into_iter().chain(part.option_names()));
        self.options.iter().map(|(_, name)| name.as_str()).chain(of_parts)
    }

    /// What is cooked for one portion: the item itself or a set meal's dishes, each with its name, portions and options.
    pub fn dishes(&self) -> impl Iterator<Item = (ItemId, &str, i32, &[(OptionId, String)])> {
        let parts = self.parts.iter().map(|part| (part.dish, &*part.name, part.quantity, &*part.options));
        parts.chain(self.parts.is_empty().then_some((self.item, &*self.name, 1, &*self.options)))
    }

    /// The item and its dishes, each with how many of it one portion takes. A dish may come twice.
    pub fn components(&self) -> impl Iterator<Item = (ItemId, i32)> + Clone {
        std::iter::once((self.item, 1)).chain(self.parts.iter().map(|part| (part.dish, part.quantity)))
    }
}

/// The portions that an order took from one count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hold {
    pub item: ItemId,
    pub portions: i64,
    /// From the running count of the item, and not from that of the meal.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub running: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pickup {
    pub slot: SlotId,
    pub from: Timestamp,
    pub until: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub kind: OrderEventKind,
    pub at: Timestamp,
    pub by: Actor,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// With `Paid` and `Refunded`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub money: Option<Movement>,
    /// With `RefundGranted`: those of the details, from then on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub portions_refunded: Vec<i32>,
}

/// Money that came or went, placed by the branch's clock of the time, so that no later setting moves it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Movement {
    pub date: Date,
    pub hour: i32,
    pub method: PaymentMethod,
    pub amount: Money,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refund: Option<RefundId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Actor {
    /// Its own diner.
    Diner,
    Employee(EmployeeId),
    /// A deadline or a provider.
    System,
}

/// How the food reaches the diner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Enum, Serialize, Deserialize)]
pub enum Fulfilment {
    Pickup,
    DineIn,
    Delivery,
}

/// Where an order stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum OrderStatus {
    PendingPayment = 1,
    ToBeConfirmed = 2,
    Confirmed = 3,
    Ready = 4,
    DeliveryInProgress = 5,
    Completed = 6,
    /// Never picked up.
    Uncollected = 7,
    Cancelled = 8,
}

/// What happened to an order. Paying in full gives both PAID and RELEASED, and leaves it TO_BE_CONFIRMED.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize, Deserialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum OrderEventKind {
    Placed = 1,
    /// Money arrived. If none was due, a refund follows.
    Paid = 2,
    /// It reached the kitchen.
    Released = 3,
    Reminded = 4,
    Confirmed = 5,
    Ready = 6,
    Dispatched = 7,
    Completed = 8,
    Uncollected = 9,
    /// By its diner, by staff, or for want of payment.
    Cancelled = 10,
    /// Money has gone back.
    Refunded = 11,
    /// Its party moved to another table, or its pickup to another slot.
    Moved = 12,
    /// Staff gave up what it still owed.
    WrittenOff = 13,
    /// Staff granted a refund of some portions or an amount. REFUNDED follows when the money has gone back.
    RefundGranted = 14,
    /// The kitchen ticked a line, or took a tick back.
    Ticked = 15,
    /// Staff took back a step that was made by mistake.
    Recalled = 16,
    /// The allergens of one of its dishes have changed since it was placed.
    AllergensChanged = 17,
}

impl OrderEventKind {
    /// As the API spells it.
    pub fn name(self) -> &'static str {
        Self::items().iter().find(|item| item.value == self).map_or("", |item| item.name)
    }
}
