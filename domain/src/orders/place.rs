//! Placing an order.

use std::borrow::Cow;

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, DinerId, Json, Meal, Money, SlotId, Timestamp,
    order::{Actor, Details, Fulfilment, Model, OrderStatus, Pickup},
};
use serde::{Deserialize, Serialize};

use super::{
    Order,
    states::{self, OrderAction, Party},
    transitions,
};
use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::access::Diner,
    calendar::{self, Sitting},
    catalog::Catalog,
    check::{self, Checked},
    desk::{self, Command, Desk, Needs},
    idempotency::Key,
    limits,
    pricing::{self, OrderLineInput, Quote},
    stock::Shelves,
    text,
};

/// A new order.
#[derive(Clone, InputObject, Serialize, Deserialize)]
pub struct OrderInput {
    /// Where.
    pub branch_id: BranchId,
    /// Any text of up to 128 characters. A repeat returns the same order, as it now stands.
    pub idempotency_key: String,
    /// Omitted: the diner's cart at this branch, which is then emptied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<Vec<OrderLineInput>>,
    /// Omitted: the meal being served, else CLOSED.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meal: Option<Meal>,
    /// How the food reaches the diner.
    #[graphql(default_with = "Fulfilment::Pickup")]
    pub fulfilment: Fulfilment,
    /// For pickup only. Omitted, where the meal has slots: the soonest with room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pickup_slot_id: Option<SlotId>,
    /// For the kitchen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The total that the diner saw. Any other is refused with PRICE_CHANGED.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_total: Option<Money>,
    /// How staff can reach the diner, and find the order.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phone: Option<String>,
    /// For delivery only: where to bring it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
}

pub async fn place(app: &App, diner: &Diner, input: OrderInput) -> Result<Order> {
    let place = Place::new(diner, input)?;
    super::take_turn(app, diner).await?;
    desk::submit_new_order(app, place).await
}

pub(super) struct FreeText {
    note: Option<String>,
    address: Option<String>,
    phone: Option<String>,
}

impl OrderInput {
    /// A quote with nothing against it.
    pub(super) fn quote(
        &self,
        catalog: &Catalog,
        shelves: &Shelves,
        meal: Meal,
        lines: &[OrderLineInput],
    ) -> Checked<Quote> {
        let quote = pricing::price(catalog, shelves, meal, self.fulfilment, lines)?;
        if let Some(refusal) = quote.refusal() {
            return Err(refusal.clone());
        }
        if self.expected_total.is_some_and(|expected| expected != quote.total) {
            let changed = UserErrorCode::PriceChanged.because(text!("The total has changed.", "订单金额已变化。"));
            return Err(Refusal { current_total: Some(quote.total), ..changed.at("expectedTotal") });
        }
        Ok(quote)
    }

    /// Its free text, checked.
    pub(super) fn free_text(&self) -> Checked<FreeText> {
        let note = check::prose("note", self.note.as_deref(), limits::NOTE_CHARS)?;
        let address = check::prose("address", self.address.as_deref(), limits::NOTE_CHARS)?;
        let phone = check::prose("phone", self.phone.as_deref(), limits::NAME_CHARS)?
            .as_deref()
            .map(phone_digits)
            .transpose()?;
        if address.is_some() && self.fulfilment != Fulfilment::Delivery {
            return Err(check::invalid(
                "address",
                text!("Only a delivery has an address.", "只有外送订单才能填写地址。"),
            ));
        }
        Ok(FreeText { note, address, phone })
    }
}

/// The digits of a phone number, however it was spaced.
pub(super) fn phone_digits(typed: &str) -> Checked<String> {
    let digits: String = typed.chars().filter(char::is_ascii_digit).collect();
    if (3..=20).contains(&digits.len()) && typed.chars().all(|c| c.is_ascii_digit() || "+-(). ".contains(c)) {
        return Ok(digits);
    }
    Err(check::invalid(
        "phone",
        text!("phone must be a number of 3 to 20 digits.", "phone 必须是 3 到 20 位数字的电话号码。"),
    ))
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Place {
    diner_id: DinerId,
    pub key: Key,
    pub input: OrderInput,
    from_cart: bool,
}

impl Command for Place {
    type Answer = Order;

    fn branch_id(&self) -> BranchId {
        self.input.branch_id
    }

    fn key(&self) -> Option<&Key> {
        Some(&self.key)
    }

    fn needs(&self, catalog: &Catalog, now: Timestamp, needs: &mut Needs) {
        let branch_id = self.input.branch_id;
        needs.unpaid_of.insert((self.diner_id, branch_id));
        if self.from_cart {
            needs.carts.insert((self.diner_id, branch_id));
        }
        if let Ok(sitting) = calendar::orderable(&catalog.branch, self.input.meal, now) {
            needs.meals.insert((branch_id, sitting.meal));
        }
    }

    fn decide(&self, desk: &mut Desk) -> Result<Order> {
        if let Some(id) = desk.keys.repeat_of(&self.key)? {
            return desk.orders.get(id);
        }
        let mut order = self.draft(desk)?;
        desk.keys.add(&self.key, order.id.0, desk.now);
        if self.from_cart {
            let ordered = self.lines(desk);
            desk.carts.take_out(self.diner_id, order.branch_id, &ordered, desk.now);
        }
        transitions::begin(desk, &mut order)?;
        if order.total == Money::ZERO {
            let nothing_to_pay = states::allow(&order, OrderAction::Pay, Party::Diner, desk.now)?;
            transitions::follow(desk, &mut order, nothing_to_pay, Actor::System, None)?;
        }
        Ok(desk.orders.put(order))
    }
}

impl Place {
    pub fn new(diner: &Diner, input: OrderInput) -> Result<Self> {
        let key = Key::new(diner.id, &input.idempotency_key, &input)?;
        Ok(Self { diner_id: diner.id, key, from_cart: input.lines.is_none(), input })
    }

    fn lines(&self, desk: &Desk) -> Cow<'_, [OrderLineInput]> {
        self.input
            .lines
            .as_deref()
            .map_or_else(|| desk.carts.line_inputs(self.diner_id, self.input.branch_id).into(), Cow::from)
    }

    /// Applies every rule, and changes nothing.
    fn draft(&self, desk: &Desk) -> Result<Model> {
        let input = &self.input;
        let catalog = desk.catalog(input.branch_id)?;
        let FreeText { note, address, phone } = input.free_text()?;
        let sitting = calendar::orderable(&catalog.branch, input.meal, desk.now)?;
        let Quote { lines, packaging_fee, total, holds, .. } = self.quote(desk, &catalog, sitting.meal)?;
        let pickup = self.pickup(desk, &catalog, &sitting)?;
        let most = catalog.branch.max_unpaid_orders;
        if total > Money::ZERO && desk.counts.unpaid.of(self.diner_id, input.branch_id) >= most.into() {
            let message = text!(
                "First pay for or cancel one of your {most} unpaid orders.",
                "您已有 {most} 笔未支付订单，请先支付或取消。"
            );
            return Err(UserErrorCode::TooManyUnpaid.because(message).into());
        }

        let lines = lines.into_iter().filter_map(|line| line.priced).collect();
        let (fulfilment, meal_opens_at) = (input.fulfilment, sitting.opens_at);
        Ok(Model {
            id: desk.app.mint()?,
            branch_id: input.branch_id,
            diner_id: self.diner_id,
            status: OrderStatus::PendingPayment,
            meal: sitting.meal,
            pickup_code: None,
            phone,
            total,
            amount_paid: Money::ZERO,
            amount_refunded: Money::ZERO,
            pay_by: Some(desk.now.plus_seconds(catalog.branch.payment_timeout_seconds)),
            placed_at: desk.now,
            lines: Json::new(lines),
            details: Json::new(Details { fulfilment, meal_opens_at, packaging_fee, holds, pickup, note, address }),
            timeline: Json::new(Vec::new()),
        })
    }

    fn quote(&self, desk: &Desk, catalog: &Catalog, meal: Meal) -> Checked<Quote> {
        let lines = self.lines(desk);
        // A queued order has a copy of the cart, which another order may have taken since.
        if self.from_cart && !desk.carts.holds(self.diner_id, self.input.branch_id, &lines) {
            return Err(check::invalid(
                "lines",
                text!("These lines are no longer in the cart.", "这些菜品已不在购物车中。"),
            ));
        }
        self.input.quote(catalog, &desk.counts.shelves, meal, &lines)
    }

    fn pickup(&self, desk: &Desk, catalog: &Catalog, sitting: &Sitting) -> Checked<Option<Pickup>> {
        match (self.input.fulfilment, self.input.pickup_slot_id) {
            (Fulfilment::Pickup, slot) => desk.counts.places.choose(catalog, sitting, slot, desk.now),
            (_, None) => Ok(None),
            (_, Some(_)) => Err(check::invalid(
                "pickupSlotId",
                text!("Only a pickup has a slot.", "只有自取订单才能选择取餐时段。"),
            )),
        }
    }
}
