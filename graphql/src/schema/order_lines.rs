//! The lines of an order.

use async_graphql::{ID, Object};
use canteen_domain::orders;
use canteen_entities::{
    ItemId, Money,
    order::{Line, LinePart},
};

use super::list::List;

pub fn lines(order: &orders::Order) -> List<OrderLine<'_>> {
    order.lines.iter().enumerate().map(|(i, line)| OrderLine(order, i, line)).collect()
}

pub struct OrderLine<'a>(&'a orders::Order, usize, &'a Line);

/// A copy, made when the order was placed.
#[Object]
impl OrderLine<'_> {
    /// Its id.
    async fn id(&self) -> ID {
        orders::line_id(self.0.id, self.1)
    }

    /// The item's name.
    async fn name(&self) -> &str {
        &self.2.name
    }

    /// All that was chosen: options, and a set meal's dishes where there was a choice.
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

    /// Its share of the order's discount, for all its portions.
    async fn discount(&self) -> Money {
        self.2.discount
    }

    /// How many of its portions staff have refunded. The kitchen need not make those.
    async fn refunded_quantity(&self) -> i32 {
        self.0.portions_refunded(self.1)
    }

    /// The parts of the kitchen that have a hand in it; with none, every station sees it.
    async fn stations(&self) -> &[String] {
        &self.2.stations
    }

    /// Whether the kitchen has ticked it.
    async fn done(&self) -> bool {
        self.0.details.lines_done.contains(&self.1)
    }

    /// For all its portions, before the discount.
    async fn total(&self) -> Money {
        self.2.total()
    }

    /// The dish or set meal, which may have changed or gone since.
    async fn item_id(&self) -> ItemId {
        self.2.item
    }

    /// For a set meal: its dishes.
    async fn parts(&self) -> Vec<OrderLinePart<'_>> {
        self.2.parts.iter().map(OrderLinePart).collect()
    }
}

pub struct OrderLinePart<'a>(&'a LinePart);

/// A dish of a set meal, as it was ordered.
#[Object]
impl OrderLinePart<'_> {
    /// The dish, which may have changed or gone since.
    async fn dish_id(&self) -> ItemId {
        self.0.dish
    }

    /// Its name.
    async fn name(&self) -> &str {
        &self.0.name
    }

    /// How many portions of it one set has.
    async fn quantity(&self) -> i32 {
        self.0.quantity
    }

    /// The options chosen for it.
    async fn option_names(&self) -> Vec<&str> {
        self.0.option_names().collect()
    }
}
