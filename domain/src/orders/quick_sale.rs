//! Charging a wallet an amount that the cashier types, as for a tray at a buffet. It is an order with no lines, so that
//! it is reported and refunded like any other.

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, EmployeeId, Money, Timestamp,
    order::{Actor, Details, Fulfilment},
};
use serde::Serialize;

use super::{
    Order,
    admission::{Paying, admit, new_order},
    payer::Payer,
};
use crate::{
    App, Result,
    accounts::access::{Grant, can},
    calendar,
    catalog::Catalog,
    check,
    desk::{self, Command, Desk, Needs},
    idempotency::Key,
    limits,
    wallets::claims::{BadgeInput, Claim},
};

/// An amount to take from a wallet, for the meal being served or the last one.
#[derive(InputObject, Serialize)]
pub struct WalletChargeInput {
    /// Where.
    pub branch_id: BranchId,
    /// Whose wallet.
    pub member: BadgeInput,
    /// How much. No discount is taken off it.
    pub amount: Money,
    /// What it is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Any text of up to 128 characters. A repeat returns the same order.
    pub idempotency_key: String,
}

pub async fn charge_wallet(app: &App, grant: Grant<can::TakeOrders>, input: WalletChargeInput) -> Result<Order> {
    let (key, claim) =
        (Key::new(grant.by().0, &input.idempotency_key, &input)?, Claim::at_counter(app, &grant, &input.member).await?);
    desk::submit(app, QuickSale { by: grant.by(), key, claim, input }).await
}

struct QuickSale {
    by: EmployeeId,
    key: Key,
    claim: Claim,
    input: WalletChargeInput,
}

impl Command for QuickSale {
    type Answer = Order;

    fn branch_id(&self) -> BranchId {
        self.input.branch_id
    }

    fn key(&self) -> Option<&Key> {
        Some(&self.key)
    }

    fn needs(&self, catalog: &Catalog, now: Timestamp, needs: &mut Needs) {
        needs.wallets.extend(self.claim.member_id(catalog.branch.restaurant_id));
        needs.meals.extend(
            calendar::orderable_by_staff(&catalog.branch, None, now).map(|sitting| (catalog.branch.id, sitting.meal)),
        );
    }

    fn decide(&self, desk: &mut Desk) -> Result<Order> {
        if let Some(id) = desk.keys.repeat_of(&self.key)? {
            return desk.orders.get(id);
        }
        let (branch, amount) =
            (desk.catalog(self.input.branch_id)?.branch.clone(), check::sum("amount", self.input.amount)?);
        let sitting = calendar::orderable_by_staff(&branch, None, desk.now)?;
        let standing =
            &self.claim.check(&desk.purses, branch.restaurant_id).map_err(|refusal| refusal.at("member"))?.standing;
        let details = Details {
            note: check::prose("note", self.input.note.as_deref(), limits::NOTE_CHARS)?,
            contact_name: Some(standing.member.name.clone()),
            typed_amount: Some(amount),
            ..Details::new(Fulfilment::DineIn, sitting.opens_at)
        };
        let order = new_order(desk, &*desk.catalog(branch.id)?, &sitting, amount, Vec::new(), details, Some(standing))?;
        let payer = Payer::Wallet { claim: self.claim.clone(), cashier: Some(self.by), allow_partial: false };
        let paying = Paying::of(desk, &branch, payer, &order).map_err(|refusal| refusal.instead_at("amount"))?;
        desk.keys.add(&self.key, order.id.0, desk.now);
        admit(desk, &branch, order, Actor::Employee(self.by), Some(paying))
    }
}
