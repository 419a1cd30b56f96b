//! Putting money into a wallet through a payment provider.

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, Money, PaymentId, Timestamp,
    ledger_entry::{HouseAccount, LedgerEntryKind},
    payment::{self, PaymentMethod},
    wallet::{Draw, WalletFund},
};
use serde::Serialize;

use crate::{
    App, Result,
    accounts::access::Diner,
    catalog::{self, Catalog},
    check::{self, Checked},
    desk::{self, Command, Desk, Needs},
    idempotency::Key,
    limits,
    payments::{
        self, PaymentOutcome, Way,
        online::{PayerClient, Route},
    },
    wallets::{claims::Claim, purse::Memo},
};

/// A new attempt to top up.
#[derive(InputObject, Serialize)]
pub struct TopUpInput {
    /// Any branch of the wallet's restaurant that takes payments online.
    pub branch_id: BranchId,
    /// How much.
    pub amount: Money,
    /// Any that is paid online.
    pub method: PaymentMethod,
    /// For WECHAT_PAY and STRIPE.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<PayerClient>,
    /// Any text of up to 128 characters. A repeat returns the same attempt, as it now stands.
    pub idempotency_key: String,
}

pub async fn start(app: &App, diner: &Diner, input: TopUpInput) -> Result<payment::Model> {
    let key = Key::new(diner.id.0, &input.idempotency_key, &input)?;
    app.take_turn(&format!("top-ups:{}", diner.id), limits::TOP_UPS_PER_DINER).await?;
    catalog::require(app, "branchId", input.branch_id).await?;
    let route = Route::find(app, diner, input.branch_id, input.method, input.client.as_ref()).await?;
    let payment = desk::submit(app, Open { key, claim: Claim::of_diner(diner), route: route.clone(), input }).await?;
    match route {
        Ok(route) => route.begin(app, payment).await,
        Err(_) => Ok(payment),
    }
}

/// An attempt that the diner started, to top up or to pay.
pub async fn find(app: &App, diner: &Diner, id: PaymentId) -> Result<Option<payment::Model>> {
    Ok(payments::find(app, id).await?.filter(|payment| payment.payer_id == Some(diner.id)))
}

struct Open {
    key: Key,
    claim: Claim,
    route: Checked<Route>,
    input: TopUpInput,
}

impl Command for Open {
    type Answer = payment::Model;

    fn branch_id(&self) -> BranchId {
        self.input.branch_id
    }

    fn key(&self) -> Option<&Key> {
        Some(&self.key)
    }

    fn needs(&self, catalog: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.wallets.extend(self.claim.member_id(catalog.branch.restaurant_id));
    }

    fn decide(&self, desk: &mut Desk) -> Result<payment::Model> {
        if let Some(id) = desk.keys.repeat_of(&self.key)? {
            return desk.till.payment(id).cloned();
        }
        let (branch, amount) =
            (desk.catalog(self.input.branch_id)?.branch.clone(), check::sum("amount", self.input.amount)?);
        let Route { method, merchant_id, .. } = self.route.clone()?;
        if !branch.pay_online {
            return Err(payments::unavailable().into());
        }
        let purse = self.claim.check(&desk.purses, branch.restaurant_id)?;
        purse.check_room("amount", WalletFund::Cash, amount)?;
        let way =
            Way { method, merchant_id, payer_id: purse.standing.member.diner_id, member_id: Some(purse.wallet.id) };
        let id = desk.till.open_top_up(&desk.app, branch.id, amount, way)?;
        desk.keys.add(&self.key, id.0, desk.now);
        desk.till.payment(id).cloned()
    }
}

/// A provider's word on a top-up. Money counts whenever it arrives, even for a member who has left since.
pub(crate) struct Settle {
    pub payment: payment::Model,
    pub outcome: PaymentOutcome,
}

impl Command for Settle {
    type Answer = payment::Model;

    fn branch_id(&self) -> BranchId {
        self.payment.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.top_ups.insert(self.payment.id);
    }

    fn decide(&self, desk: &mut Desk) -> Result<payment::Model> {
        let payment::Model { id, branch_id, amount, member_id, .. } = self.payment;
        let is_news = !desk.till.record(&desk.app, id, self.outcome).is_empty();
        if let Some(member_id) = member_id.filter(|_| is_news && self.outcome == PaymentOutcome::Succeeded) {
            let memo = Memo {
                branch_id: Some(branch_id),
                method: Some(self.payment.method),
                ..Memo::new(LedgerEntryKind::TopUp, HouseAccount::Online, desk.now)
            };
            desk.purses.edit(member_id)?.post(Draw { subsidy: None, amount }, &memo);
        }
        desk.till.payment(id).cloned()
    }
}
