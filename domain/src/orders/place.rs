//! Placing an order.

use std::borrow::Cow;

use canteen_entities::{
    BranchId, DinerId, EmployeeId, Json, Meal, Money, Timestamp,
    address_book::Address,
    branch::{Model as Branch, TableMode},
    dining_table,
    order::{Actor, Delivery, Details, Fulfilment, Model, OrderStatus, Pickup, TableName},
};
use serde::{Deserialize, Serialize};

use super::{CounterDetails, Order, OrderInput, charge::Payer, input::FreeText, transitions};
use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::access::Diner,
    calendar::{self, Sitting},
    catalog::Catalog,
    check::{self, Checked},
    delivery::{self, addresses},
    desk::{self, Command, Desk, Needs},
    idempotency::Key,
    limits,
    menus::Offer,
    payments,
    pricing::{OrderLineInput, Quote},
    tables, text,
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
    address: Option<Address>,
    table: Option<TableName>,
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
        needs.meals.extend(self.sitting(&catalog.branch, now).map(|sitting| (self.input.branch_id, sitting.meal)));
    }

    fn decide(&self, desk: &mut Desk) -> Result<Order> {
        if let Some(id) = desk.keys.repeat_of(&self.key)? {
            return desk.orders.get(id);
        }
        let catalog = desk.catalog(self.input.branch_id)?;
        let mut order = self.draft(desk, &catalog)?;
        desk.keys.add(&self.key, order.id.0, desk.now);
        if let Some(diner_id) = order.diner_id.filter(|_| self.from_cart) {
            let ordered = self.lines(desk);
            desk.carts.take_out(diner_id, order.branch_id, &ordered, desk.now);
        }
        if let Some(visit) = order.visit_id.and_then(|id| desk.floor.visits.edit(id)) {
            visit.order_count += 1;
        }
        let by = if let Placer::Counter(id, _) = self.by { Actor::Employee(id) } else { Actor::Diner };
        transitions::begin(desk, &mut order, by)?;
        if order.total == Money::ZERO {
            transitions::settle(desk, &mut order)?;
        }
        if !order.is_unpaid() || catalog.branch.pay_later.contains(&self.input.fulfilment) {
            transitions::release(desk, &mut order)?;
        }
        let order = desk.orders.put(order);
        match self.cashier().filter(|_| order.is_unpaid()) {
            Some(cashier) => cashier.charge(desk, std::slice::from_ref(&order)).and_then(|_| desk.orders.get(order.id)),
            None => Ok(order),
        }
    }
}

impl Place {
    pub async fn by_diner(app: &App, diner: &Diner, input: OrderInput) -> Result<Self> {
        let key = Key::new(diner.id.0, &input.idempotency_key, &input)?;
        diner.take_turn(app).await?;
        let mut place = Self::new(app, key, Placer::Diner(diner.id), input, None).await?;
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
        Ok(Self { by, key, from_cart: input.lines.is_none(), input, address: None, table })
    }

    fn diner_id(&self) -> Option<DinerId> {
        if let Placer::Diner(id) = self.by { Some(id) } else { None }
    }

    fn counter(&self) -> Option<&CounterDetails> {
        if let Placer::Counter(_, details) = &self.by { Some(details) } else { None }
    }

    fn cashier(&self) -> Option<Payer> {
        if let Placer::Counter(id, CounterDetails { paid_in_cash: true, .. }) = self.by {
            Some(Payer::Cashier(id))
        } else {
            None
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
        let Quote { lines, packaging_fee, delivery_fee, total, holds, .. } = self.quote(desk, catalog, sitting.meal)?;
        let details = Details {
            fulfilment: input.fulfilment,
            meal_opens_at: sitting.opens_at,
            packaging_fee,
            holds,
            pickup: self.pickup(desk, catalog, &sitting)?,
            note,
            delivery: self.delivery(desk, branch, &sitting, delivery_fee, address)?,
            table: self.table(desk, branch)?,
            tableware: input.tableware,
            contact_name: name.or_else(|| Some(self.address.as_ref()?.contact_name.clone())),
        };
        if total > Money::ZERO {
            self.check_may_owe(desk, branch)?;
        }
        Ok(Model {
            id: desk.app.mint()?,
            branch_id: input.branch_id,
            diner_id: self.diner_id(),
            visit_id: input.visit_id,
            status: OrderStatus::PendingPayment,
            meal: sitting.meal,
            pickup_code: None,
            phone: phone.or_else(|| Some(self.address.as_ref()?.phone.clone())),
            total,
            amount_paid: Money::ZERO,
            amount_refunded: Money::ZERO,
            pay_by: Some(desk.now.plus_seconds(branch.payment_timeout_seconds)),
            unpaid_since: Some(desk.now),
            placed_at: desk.now,
            lines: Json::new(lines.into_iter().filter_map(|line| line.priced).collect()),
            details: Json::new(details),
            timeline: Json::new(Vec::new()),
        })
    }

    fn check_may_owe(&self, desk: &Desk, branch: &Branch) -> Checked {
        if let Some(cashier) = self.cashier() {
            return cashier.check_available(desk, branch.id).map_err(|refusal| refusal.instead_at("paidInCash"));
        }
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

    fn quote(&self, desk: &Desk, catalog: &Catalog, meal: Meal) -> Checked<Quote> {
        let lines = self.lines(desk);
        // A queued order has a copy of the cart, which another order may have taken since.
        if self.from_cart && self.diner_id().is_some_and(|diner| !desk.carts.holds(diner, self.input.branch_id, &lines))
        {
            return Err(check::invalid(
                "lines",
                text!("These lines are no longer in the cart.", "这些菜品已不在购物车中。"),
            ));
        }
        self.input.quote(Offer::in_force(catalog, meal), &desk.counts.shelves, &lines)
    }

    fn pickup(&self, desk: &Desk, catalog: &Catalog, sitting: &Sitting) -> Checked<Option<Pickup>> {
        // Someone who is at the counter waits there, unless they ask for a slot.
        if self.input.fulfilment != Fulfilment::Pickup
            || (self.counter().is_some() && self.input.pickup_slot_id.is_none())
        {
            return Ok(None);
        }
        desk.counts.places.choose(catalog, sitting, self.input.pickup_slot_id, desk.now)
    }

    fn delivery(
        &self,
        desk: &Desk,
        branch: &Branch,
        sitting: &Sitting,
        fee: Money,
        typed: Option<String>,
    ) -> Checked<Option<Delivery>> {
        if self.input.fulfilment != Fulfilment::Delivery {
            return Ok(None);
        }
        if self.input.address_id.is_some() && self.address.is_none() {
            return Err(Refusal::not_found("addressId"));
        }
        let address = typed.or_else(|| Some(self.address.as_ref()?.text.clone()));
        if address.is_none() && branch.delivery.is_some() {
            return Err(check::invalid("addressId", text!("Say where to deliver it.", "请填写收货地址。")));
        }
        let (location, wished_at) = (self.address.as_ref().and_then(|address| address.location), self.input.deliver_at);
        // Staff who take an order by phone know their own streets.
        if self.counter().is_none() {
            delivery::check_reach(branch, location)?;
        }
        wished_at.map(|wished| delivery::check_wished_time(branch, sitting, wished, desk.now)).transpose()?;
        Ok(Some(Delivery { fee, address, location, wished_at }))
    }

    fn table(&self, desk: &Desk, branch: &Branch) -> Checked<Option<TableName>> {
        let by_staff = self.counter().is_some_and(|counter| counter.table_id.is_some());
        self.input.only_for(Fulfilment::DineIn, "tableId", by_staff)?;
        if let Some(field) = self.input.table_token.as_ref().map(|_| "tableToken").or(by_staff.then_some("tableId")) {
            if branch.table_mode != TableMode::Untracked || self.input.visit_id.is_some() {
                return Err(check::invalid(
                    field,
                    text!(
                        "Here an order names its visit, and not its table.",
                        "本店需先开台，再按本桌的用餐记录下单。"
                    ),
                ));
            }
            return self.table.clone().map(Some).ok_or_else(|| Refusal::not_found(field));
        }
        let Some(id) = self.input.visit_id else {
            let is_seated = self.input.fulfilment == Fulfilment::DineIn && self.counter().is_none();
            if is_seated && branch.table_mode != TableMode::Untracked {
                return Err(check::invalid(
                    "visitId",
                    text!("Scan your table's code first.", "请先扫描桌上的二维码。"),
                ));
            }
            return Ok(None);
        };
        let theirs = desk.floor.visits.get(id).filter(|visit| {
            visit.branch_id == branch.id && self.diner_id().is_none_or(|diner| visit.diner_ids.contains(&diner))
        });
        theirs.ok_or_else(|| Refusal::not_found("visitId"))?;
        let visit = desk.floor.open_visit("visitId", id)?;
        check::room_for_another("visitId", visit.order_count as usize, limits::ORDERS_PER_VISIT as usize)?;
        Ok(Some(TableName { table_id: visit.table_id, name: visit.table_name.clone() }))
    }
}
