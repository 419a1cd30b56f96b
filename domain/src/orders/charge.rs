//! Opening an attempt to pay for one order, or for all of a table's.

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, Money, OrderId, PaymentId, Timestamp, VisitId,
    payment::{self, PaymentMethod},
};
use serde::Serialize;

use super::{Order, payer::Payer, search, states};
use crate::{
    App, Error, Refusal, Result,
    accounts::access::{Diner, Grant, can},
    catalog::Catalog,
    desk::{self, Command, Desk, Needs},
    idempotency::{self, Key},
    payments::online::{PayerClient, Route},
    text,
    wallets::claims::Claim,
};

/// A new attempt to pay.
#[derive(InputObject, Serialize)]
pub struct PaymentInput {
    /// One of the diner's unpaid orders.
    pub order_id: OrderId,
    /// How.
    pub method: PaymentMethod,
    /// Any text of up to 128 characters. A repeat returns the same attempt, as it now stands.
    pub idempotency_key: String,
    /// With WALLET: pay what the wallet can, and leave the rest due.
    #[graphql(default = false)]
    pub allow_partial: bool,
    /// For WECHAT_PAY and STRIPE.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<PayerClient>,
}

/// A new attempt to pay for all of a party's unpaid orders at once.
#[derive(InputObject, Serialize)]
pub struct VisitPaymentInput {
    /// A visit that the diner has joined.
    pub visit_id: VisitId,
    /// How.
    pub method: PaymentMethod,
    /// Any text of up to 128 characters. A repeat returns the same attempt, as it now stands.
    pub idempotency_key: String,
    /// The `amountDue` that the diner saw. Any other is refused with PRICE_CHANGED.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_total: Option<Money>,
    /// For WECHAT_PAY and STRIPE.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client: Option<PayerClient>,
}

#[derive(Clone)]
pub struct Paid {
    pub payment: payment::Model,
    /// None for a top-up, and if it is someone else's.
    pub order: Option<Order>,
}

/// One attempt: a share for each order, the first of which stands for it all.
#[derive(Clone)]
pub struct Charged(pub Vec<(payment::Model, Order)>);

impl Charged {
    pub(super) fn on(desk: &Desk, attempt: PaymentId) -> Result<Self> {
        let with_order = |share: payment::Model| desk.orders.get(OrderId(share.reference)).map(|order| (share, order));
        desk.till.shares(attempt).into_iter().map(with_order).collect::<Result<_>>().map(Self)
    }

    pub fn amount(&self) -> Money {
        self.0.iter().map(|(share, _)| share.amount).sum()
    }

    /// The share with this id, or else the first, as its payer may see it.
    pub(crate) fn paid(mut self, id: Option<PaymentId>) -> Paid {
        let (payment, order) =
            self.0.swap_remove(self.0.iter().position(|(share, _)| Some(share.id) == id).unwrap_or_default());
        Paid { order: payment.payer_id.is_none_or(|payer| order.diner_id == Some(payer)).then_some(order), payment }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Bill {
    Order(OrderId),
    Visit(VisitId),
}

pub(crate) struct Request {
    key: Key,
    bill: Bill,
    expected: Option<Money>,
}

impl Request {
    pub fn new(caller: i64, key: &str, input: &impl Serialize, bill: Bill, expected: Option<Money>) -> Result<Self> {
        Ok(Self { key: Key::new(caller, key, input)?, bill, expected })
    }
}

/// How a diner wants to pay.
pub(crate) struct Choice<'c> {
    pub method: PaymentMethod,
    pub client: Option<&'c PayerClient>,
    pub allow_partial: bool,
}

pub async fn start_payment(app: &App, diner: &Diner, input: PaymentInput) -> Result<Paid> {
    let request = Request::new(diner.id.0, &input.idempotency_key, &input, Bill::Order(input.order_id), None)?;
    let found = search::of_diner(app, diner, "orderId", input.order_id).await.map(|order| order.branch_id);
    let choice = Choice { method: input.method, client: input.client.as_ref(), allow_partial: input.allow_partial };
    Ok(pay_as_diner(app, diner, found, request, choice).await?.paid(None))
}

/// `found` is the branch of the bill, if the diner may pay it.
pub(crate) async fn pay_as_diner(
    app: &App,
    diner: &Diner,
    found: Result<BranchId>,
    request: Request,
    choice: Choice<'_>,
) -> Result<Charged> {
    diner.take_turn(app).await?;
    let branch_id = match found {
        Err(Error::Refused(_)) if request.key.is_used(app).await? => return Err(idempotency::conflict().into()),
        found => found?,
    };
    let route = Route::find(app, diner, branch_id, choice.method, choice.client).await?;
    let payer = match choice.method {
        PaymentMethod::Wallet => {
            Payer::Wallet { claim: Claim::of_diner(diner), cashier: None, allow_partial: choice.allow_partial }
        }
        _ => Payer::Online(diner.id, route.clone()),
    };
    let mut charged = desk::submit(app, Charge { branch_id, request, payer }).await?;
    if let (Ok(route), Some((first, _))) = (route, charged.0.first_mut()) {
        *first = route.begin(app, first.clone()).await?;
    }
    Ok(charged)
}

pub(crate) async fn pay_in_cash(app: &App, grant: Grant<can::TakeOrders>, request: Request) -> Result<Charged> {
    desk::submit(app, Charge { branch_id: grant.at(), request, payer: Payer::Cash(grant.by()) }).await
}

struct Charge {
    branch_id: BranchId,
    request: Request,
    payer: Payer,
}

impl Command for Charge {
    type Answer = Charged;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn key(&self) -> Option<&Key> {
        Some(&self.request.key)
    }

    fn needs(&self, catalog: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.wallets.extend(self.payer.claim().and_then(|claim| claim.member_id(catalog.branch.restaurant_id)));
        match self.request.bill {
            Bill::Order(id) => needs.money_of(id),
            Bill::Visit(id) => _ = needs.bills.insert(id),
        }
    }

    fn decide(&self, desk: &mut Desk) -> Result<Charged> {
        let Request { key, bill, expected } = &self.request;
        if let Some(attempt) = desk.keys.repeat_of(key)? {
            return Charged::on(desk, attempt);
        }
        let way = self.payer.way(desk, &desk.catalog(self.branch_id)?.branch)?;
        let (action, party) = self.payer.action();
        let payable = |order: &Order| states::allow(order, action, party, desk.now);
        let orders = match *bill {
            Bill::Order(id) => {
                let order = desk.orders.get(id)?;
                payable(&order).map_err(|refusal| refusal.at("orderId"))?;
                vec![order]
            }
            Bill::Visit(id) => desk.orders.of_visit(id).into_iter().filter(|order| payable(order).is_ok()).collect(),
        };
        if orders.is_empty() {
            return Err(
                Refusal::wrong_status("visitId", text!("There is nothing to pay.", "没有待支付的订单。")).into()
            );
        }
        let due = orders.iter().map(|order| order.amount_due()).sum();
        if expected.is_some_and(|expected| expected != due) {
            return Err(Refusal::total_changed(due).into());
        }
        let takings = self.payer.takings(desk, way, orders.iter().map(|order| &**order))?;
        let attempt = self.payer.charge(desk, takings)?;
        desk.keys.add(key, attempt.0, desk.now);
        Charged::on(desk, attempt)
    }
}
