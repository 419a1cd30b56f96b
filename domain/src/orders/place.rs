//! Placing an order.

use std::borrow::Cow;

use canteen_entities::{
    BranchId, DinerId, EmployeeId, Meal, Timestamp,
    address_book::Address,
    branch::Model as Branch,
    dining_table,
    order::{Actor, Details, Fulfilment, Model, TableName},
};
use serde::{Deserialize, Serialize};

use super::{
    CounterDetails, Order, OrderInput,
    admission::{Paying, admit, new_order},
    input::FreeText,
    payer::Payer,
};
use crate::{
    App, Result, UserErrorCode,
    accounts::access::Diner,
    calendar::{self, Sitting},
    catalog::Catalog,
    check::{self, Checked},
    delivery::addresses,
    desk::{self, Command, Desk, Needs},
    idempotency::Key,
    members::Standing,
    menus::Offer,
    payments,
    pricing::{OrderLineInput, Quote},
    tables, text,
    wallets::claims::Claim,
};

pub async fn place(app: &App, diner: &Diner, input: OrderInput) -> Result<Order> {
    desk::submit_new_order(app, Place::by_diner(app, diner, input).await?).await
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Placer {
    Diner(DinerId),
    Counter(EmployeeId, CounterDetails),
}

/// What the input names is looked up beforehand, and missed only when it is decided: a repeat needs none of it.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Place {
    by: Placer,
    pub key: Key,
    pub input: OrderInput,
    from_cart: bool,
    pub(super) address: Option<Address>,
    pub(super) table: Option<TableName>,
    /// The diner's, or that of the member at the counter.
    pub claim: Option<Claim>,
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
        let theirs = self.diner_id().map(|diner| (diner, self.input.branch_id));
        needs.unpaid_of.extend(theirs);
        needs.carts.extend(theirs.filter(|_| self.from_cart));
        needs.visits.extend(self.input.visit_id);
        needs.wallets.extend(self.claim.as_ref().and_then(|claim| claim.member_id(catalog.branch.restaurant_id)));
        needs.meals.extend(self.sitting(&catalog.branch, now).map(|sitting| (self.input.branch_id, sitting.meal)));
    }

    fn decide(&self, desk: &mut Desk) -> Result<Order> {
        if let Some(id) = desk.keys.repeat_of(&self.key)? {
            return desk.orders.get(id);
        }
        let catalog = desk.catalog(self.input.branch_id)?;
        let order = self.draft(desk, &catalog)?;
        let paying = self.paying(desk, &catalog.branch, &order)?;
        desk.keys.add(&self.key, order.id.0, desk.now);
        if let Some(diner_id) = self.diner_id().filter(|_| self.from_cart) {
            let ordered = self.lines(desk);
            desk.carts.take_out(diner_id, order.branch_id, &ordered, desk.now);
        }
        if let Some(visit) = order.visit_id.and_then(|id| desk.floor.visits.edit(id)) {
            visit.order_count += 1;
        }
        let by = if let Placer::Counter(id, _) = self.by { Actor::Employee(id) } else { Actor::Diner };
        admit(desk, &catalog.branch, order, by, paying)
    }
}

impl Place {
    pub async fn by_diner(app: &App, diner: &Diner, input: OrderInput) -> Result<Self> {
        let key = Key::new(diner.id.0, &input.idempotency_key, &input)?;
        diner.take_turn(app).await?;
        let mut place = Self::new(app, key, Placer::Diner(diner.id), input, None).await?;
        place.claim = Some(Claim::of_diner(diner));
        let OrderInput { fulfilment, address_id, address, .. } = &place.input;
        if *fulfilment == Fulfilment::Delivery && address.as_ref().is_none_or(|typed| typed.trim().is_empty()) {
            let book = Box::pin(addresses::list(app, diner)).await?;
            place.address = book.into_iter().find(|address| address_id.is_none_or(|id| address.id == id));
        }
        Ok(place)
    }

    /// `table` is the one that staff have named, if any.
    pub(super) async fn new(
        app: &App,
        key: Key,
        by: Placer,
        input: OrderInput,
        table: Option<dining_table::Model>,
    ) -> Result<Self> {
        let table = match &input.table_token {
            Some(token) => Box::pin(tables::by_token(app, token)).await?,
            None => table,
        };
        let table = table.filter(|table| table.branch_id == input.branch_id);
        let table = table.map(|table| TableName { table_id: table.id, name: table.name });
        Ok(Self { by, key, from_cart: input.lines.is_none(), input, address: None, table, claim: None })
    }

    pub(super) fn diner_id(&self) -> Option<DinerId> {
        if let Placer::Diner(id) = self.by { Some(id) } else { None }
    }

    pub(super) fn counter(&self) -> Option<&CounterDetails> {
        if let Placer::Counter(_, details) = &self.by { Some(details) } else { None }
    }

    /// Who pays in the same step, and the field that says so.
    fn payer(&self) -> Checked<Option<(Payer, &'static str)>> {
        let wallet = |cashier| self.claim.clone().map(|claim| Payer::Wallet { claim, cashier, allow_partial: false });
        let needs_member = || {
            text!(
                "Say whose wallet in `member`, and take no cash as well.",
                "请在 member 中指明会员，且不能同时收取现金。"
            )
        };
        Ok(match (&self.by, self.input.pay_from_wallet) {
            (Placer::Diner(_), true) => wallet(None).map(|payer| (payer, "payFromWallet")),
            (Placer::Counter(id, details), true) => {
                let payer = wallet(Some(*id)).filter(|_| !details.paid_in_cash);
                Some((payer.ok_or_else(|| check::invalid("payFromWallet", needs_member()))?, "payFromWallet"))
            }
            (Placer::Counter(id, details), false) => details.paid_in_cash.then_some((Payer::Cash(*id), "paidInCash")),
            (Placer::Diner(_), false) => None,
        })
    }

    fn paying(&self, desk: &Desk, branch: &Branch, order: &Model) -> Checked<Option<Paying>> {
        if order.total.is_zero() {
            return Ok(None);
        }
        let Some((payer, field)) = self.payer()? else { return self.check_may_owe(desk, branch).map(|()| None) };
        Paying::of(desk, branch, payer, order).map(Some).map_err(|refusal| refusal.instead_at(field))
    }

    /// The active member that it is for. A diner who is none orders as a guest, where guests may.
    fn member<'d>(&self, desk: &'d Desk, branch: &Branch) -> Checked<Option<&'d Standing>> {
        let Some(claim) = &self.claim else { return Ok(None) };
        let may_be_guest = self.counter().is_none() && !branch.members_only;
        if may_be_guest && claim.member_id(branch.restaurant_id).is_none() {
            return Ok(None);
        }
        match claim.check(&desk.purses, branch.restaurant_id) {
            Ok(purse) => Ok(Some(&purse.standing)),
            Err(_) if may_be_guest => Ok(None),
            Err(refusal) => Err(refusal.at(if self.counter().is_some() { "member" } else { "branchId" })),
        }
    }

    fn sitting(&self, branch: &Branch, now: Timestamp) -> Checked<Sitting> {
        let orderable = if self.counter().is_some() { calendar::orderable_by_staff } else { calendar::orderable };
        orderable(branch, self.input.meal, now)
    }

    fn lines(&self, desk: &Desk) -> Cow<'_, [OrderLineInput]> {
        let cart =
            || self.diner_id().map(|diner| desk.carts.line_inputs(diner, self.input.branch_id)).unwrap_or_default();
        self.input.lines.as_deref().map_or_else(|| cart().into(), Cow::from)
    }

    /// Applies every rule, and changes nothing.
    fn draft(&self, desk: &Desk, catalog: &Catalog) -> Result<Model> {
        let (input, branch) = (&self.input, &catalog.branch);
        let FreeText { note, address, phone } = input.free_text()?;
        let name = check::optional_name("name", self.counter().and_then(|counter| counter.name.as_deref()))?;
        let sitting = self.sitting(branch, desk.now)?;
        let member = self.member(desk, branch)?;
        let Quote { lines, packaging_fee, delivery_fee, total, holds, .. } =
            self.quote(desk, catalog, sitting.meal, member.map_or(0, Standing::discount_percent))?;
        let at_counter = member.filter(|_| self.counter().is_some()).map(|standing| standing.member.name.clone());
        let details = Details {
            packaging_fee,
            holds,
            pickup: self.pickup(desk, catalog, &sitting)?,
            note,
            delivery: self.delivery(desk, branch, &sitting, delivery_fee, address)?,
            table: self.table(desk, branch)?,
            tableware: input.tableware,
            contact_name: name.or(at_counter).or_else(|| Some(self.address.as_ref()?.contact_name.clone())),
            ..Details::new(input.fulfilment, sitting.opens_at)
        };
        let lines = lines.into_iter().filter_map(|line| line.priced).collect();
        let order = new_order(desk, catalog, &sitting, total, lines, details, member)?;
        Ok(Model {
            diner_id: self.diner_id().or(order.diner_id),
            visit_id: input.visit_id,
            phone: phone.or_else(|| Some(self.address.as_ref()?.phone.clone())),
            ..order
        })
    }

    fn check_may_owe(&self, desk: &Desk, branch: &Branch) -> Checked {
        // With no diner and no party, nobody could pay for it online.
        if self.diner_id().is_none() && self.input.visit_id.is_none() && !branch.pay_at_counter {
            return Err(payments::unavailable().instead_at("branchId"));
        }
        let most = branch.max_unpaid_orders;
        if self.diner_id().is_some_and(|diner| desk.counts.unpaid.of(diner, branch.id) >= most.into()) {
            let message = text!(
                "First pay for or cancel one of your {most} unpaid orders.",
                "您已有 {most} 笔未支付订单，请先支付或取消。"
            );
            return Err(UserErrorCode::TooManyUnpaid.because(message));
        }
        Ok(())
    }

    fn quote(&self, desk: &Desk, catalog: &Catalog, meal: Meal, discount_percent: i32) -> Checked<Quote> {
        let lines = self.lines(desk);
        // A queued order has a copy of the cart, which another order may have taken since.
        if self.from_cart && self.diner_id().is_some_and(|diner| !desk.carts.holds(diner, self.input.branch_id, &lines))
        {
            return Err(check::invalid(
                "lines",
                text!("These lines are no longer in the cart.", "这些菜品已不在购物车中。"),
            ));
        }
        self.input.quote(Offer::in_force(catalog, meal), &desk.counts.shelves, &lines, discount_percent)
    }
}
