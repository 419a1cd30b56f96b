//! What is sent to place an order, and the checks that need nothing but itself and the menu.

use async_graphql::InputObject;
use canteen_entities::{AddressId, BranchId, Meal, Money, SlotId, Timestamp, VisitId, order::Fulfilment};
use serde::{Deserialize, Serialize};

use crate::{
    Refusal,
    check::{self, Checked},
    limits,
    menus::Offer,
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
    /// For delivery: an entry of the address book. Omitted, with no `address`: the default one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address_id: Option<AddressId>,
    /// For delivery: where to bring it, in place of `addressId`, if the branch has no delivery area.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub address: Option<String>,
    /// For delivery: when the diner would like it. Omitted: as soon as can be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deliver_at: Option<Timestamp>,
    /// How many sets of tableware to pack. Omitted: as the kitchen sees fit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tableware: Option<i32>,
    /// For dining in, where tables are untracked: what the table's QR code says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table_token: Option<String>,
    /// For dining in, where tables are tracked: from `tableJoin`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visit_id: Option<VisitId>,
    /// Places and pays in one step, or does neither.
    #[graphql(default = false)]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pay_from_wallet: bool,
}

pub(super) struct FreeText {
    pub note: Option<String>,
    pub address: Option<String>,
    pub phone: Option<String>,
}

impl OrderInput {
    /// A quote with nothing against it.
    pub(super) fn quote(
        &self,
        offer: Offer,
        shelves: &Shelves,
        lines: &[OrderLineInput],
        discount_percent: i32,
    ) -> Checked<Quote> {
        let quote = pricing::price(offer, shelves, self.fulfilment, lines, discount_percent)?;
        if let Some(refusal) = quote.refusal() {
            return Err(refusal.clone());
        }
        if self.expected_total.is_some_and(|expected| expected != quote.total) {
            return Err(Refusal::total_changed(quote.total));
        }
        Ok(quote)
    }

    /// Checks its plain values, and gives its free text.
    pub(super) fn free_text(&self) -> Checked<FreeText> {
        let note = check::prose("note", self.note.as_deref(), limits::NOTE_CHARS)?;
        let address = check::prose("address", self.address.as_deref(), limits::NOTE_CHARS)?;
        let phone = check::optional_phone(self.phone.as_deref())?;
        check::optional_range("tableware", self.tableware, 0..=limits::QUANTITY)?;
        self.only_for(Fulfilment::Pickup, "pickupSlotId", self.pickup_slot_id.is_some())?;
        self.only_for(Fulfilment::Delivery, "address", address.is_some())?;
        self.only_for(Fulfilment::Delivery, "addressId", self.address_id.is_some())?;
        self.only_for(Fulfilment::Delivery, "deliverAt", self.deliver_at.is_some())?;
        self.only_for(Fulfilment::DineIn, "tableToken", self.table_token.is_some())?;
        self.only_for(Fulfilment::DineIn, "visitId", self.visit_id.is_some())?;
        if address.is_some() && self.address_id.is_some() {
            return Err(check::invalid(
                "address",
                text!("Give address or addressId, not both.", "address 和 addressId 只能填写一个。"),
            ));
        }
        Ok(FreeText { note, address, phone })
    }

    pub(super) fn only_for(&self, fulfilment: Fulfilment, field: &str, given: bool) -> Checked {
        if !given || self.fulfilment == fulfilment {
            return Ok(());
        }
        Err(check::invalid(
            field,
            match fulfilment {
                Fulfilment::Pickup => text!("{field} is only for a pickup.", "只有自取订单才能填写 {field}。"),
                Fulfilment::DineIn => text!("{field} is only for dining in.", "只有堂食订单才能填写 {field}。"),
                Fulfilment::Delivery => text!("{field} is only for a delivery.", "只有外送订单才能填写 {field}。"),
            },
        ))
    }
}
