//! The rush-hour door. It turns away what is plainly sold out or full, and queues what looks as if it will do. All
//! else goes straight to the desk, which alone decides.

use canteen_entities::order::{Fulfilment, Hold};
use canteen_platform::{
    redis::{Admission, Demand},
    trace,
};

use super::{Stub, Ticket, outcomes::Ticketed, queue};
use crate::{
    App, Error, Refusal, Result, UserErrorCode,
    accounts::access::Diner,
    calendar, carts,
    check::Checked,
    desk, limits, members,
    menus::{self, Menu},
    orders::{Order, OrderInput, place::Place},
    slots, stock,
};

/// The gate lets through twice what is left and a few more, since some of the queue will be refused or cancelled.
fn allowance(left: i64) -> i64 {
    2 * left + 10
}

enum Verdict {
    /// With the name of the gate's counts.
    Queue {
        counts: String,
    },
    Direct,
    TurnAway(Refusal),
}

#[tracing::instrument(name = "order.enqueue", level = "debug", skip_all, fields(otel.kind = "producer", ticket))]
pub async fn enqueue(app: &App, diner: &Diner, input: OrderInput) -> Result<Ticket> {
    let mut place = Place::by_diner(app, diner, input).await?;
    let verdict = look_ahead(app, diner, &mut place).await?;
    if let Verdict::TurnAway(refusal) = &verdict
        && !place.key.is_used(app).await?
    {
        app.metrics.tickets.of("turned_away").inc();
        return Err(refusal.clone().into());
    }

    app.ids.keep(app).await?;
    let stub = Stub {
        id: app.mint()?,
        branch_id: place.input.branch_id,
        expires_at: app.now().plus_seconds(limits::TICKET_SECONDS),
    };
    tracing::Span::current().record("ticket", tracing::field::display(stub.id));
    let queued = if let Verdict::Queue { counts } = verdict { Some(counts) } else { None };
    let request = Ticketed { stub, place, queued, traceparent: trace::current() };
    let ticket = Ticket { id: stub.encode(app, diner.id)?, expires_at: stub.expires_at, outcome: None };
    if let (Some(broker), Some(_)) = (&app.broker, &request.queued)
        && queue::publish(broker, &request).await.is_ok()
    {
        app.metrics.tickets.of("queued").inc();
        return Ok(ticket);
    }
    app.metrics.tickets.of("direct").inc();
    match desk::submit_new_order(app, request.clone()).await {
        Ok(None) => super::read(app, diner, stub).await,
        Ok(outcome) => {
            note_outcome(app, &request, outcome.as_ref()).await;
            Ok(Ticket { outcome, ..ticket })
        }
        // A copy may be in the queue after all, so "nothing happened" cannot be promised; the ticket will tell.
        Err(Error::RateLimited { .. }) if request.queued.is_some() => Ok(ticket),
        Err(error) => Err(error),
    }
}

/// Fixes the request's meal and its cart's lines as they are now, and judges it by the menu.
async fn look_ahead(app: &App, diner: &Diner, place: &mut Place) -> Result<Verdict> {
    let Some(menu) = menus::get(app, place.input.branch_id, place.input.meal).await? else {
        return Ok(Verdict::Direct);
    };
    if place.input.lines.is_none() {
        let cart = carts::get(app, diner, place.input.branch_id).await?;
        place.input.lines = cart.as_ref().map(carts::line_inputs);
    }
    if calendar::orderable(&menu.catalog.branch, place.input.meal, app.now()).is_err() {
        return Ok(Verdict::Direct);
    }
    place.input.meal = Some(menu.sitting.meal);

    let discount = members::discount_percent(app, diner.member_id(menu.head.restaurant_id)).await?;
    let (demands, mut refusals): (Vec<_>, Vec<_>) = match demands(app, &menu, &place.input, discount) {
        Ok(wanted) => wanted.into_iter().unzip(),
        Err(none) if matches!(none.code, UserErrorCode::SoldOut | UserErrorCode::SlotFull) => {
            (vec![Demand { of: 0, amount: 1, allowance: 0 }], vec![none])
        }
        Err(_) => return Ok(Verdict::Direct),
    };
    if !app.broker.as_ref().is_some_and(|broker| broker.orders_out.is_up()) {
        // With no queue there is nothing to guard, and only what the menu itself shows is plain.
        let gone = demands.iter().position(|demand| demand.allowance == 0);
        return Ok(gone.map_or(Verdict::Direct, |i| Verdict::TurnAway(refusals.swap_remove(i))));
    }
    // A new menu version, as after a restock, starts new counts.
    let counts = format!("{}:{}", menu.sitting.meal, menu.head.menu_version);
    let remember = limits::TICKET_SECONDS * 1000;
    // Without Redis this may be the repeat of a request that is still queued, so it takes its place behind that.
    if let Some(redis) = &app.redis
        && let Some(Admission::TurnedAway(i)) =
            redis.admit(menu.head.branch_id.0, &counts, place.key.id(), remember, &demands).await
    {
        return Ok(Verdict::TurnAway(refusals.swap_remove(i)));
    }
    Ok(Verdict::Queue { counts })
}

/// What a refused order was counted for at the gate must not keep others out.
pub(super) async fn note_outcome(app: &App, request: &Ticketed, outcome: Option<&Result<Order, Refusal>>) {
    if let (Some(redis), Some(counts), Some(Err(refusal))) = (&app.redis, &request.queued, outcome)
        // Running out starts new counts anyway.
        && refusal.code != UserErrorCode::SoldOut
    {
        redis.reopen(request.stub.branch_id.0, counts).await;
    }
}

/// What the order would take, each with the refusal to give if the gate finds it spoken for.
fn demands(app: &App, menu: &Menu, input: &OrderInput, discount_percent: i32) -> Checked<Vec<(Demand, Refusal)>> {
    input.free_text()?;
    let quote =
        input.quote(menu.offer(), &menu.shelves, input.lines.as_deref().unwrap_or_default(), discount_percent)?;
    let demand = |hold: &Hold| {
        let left = menu.shelves.count(menu.offer(), menu.catalog.item(hold.item)?).available()?;
        let mut lines = quote.lines.iter().filter_map(|line| line.priced.as_ref()).enumerate();
        let (i, taker) = lines.find(|(_, line)| line.components().any(|(id, _)| id == hold.item))?;
        let refusal = stock::sold_out(&taker.name, 0).at(format_args!("lines.{i}"));
        Some((Demand { of: hold.item.0, amount: hold.portions, allowance: allowance(left) }, refusal))
    };
    let mut demands: Vec<_> = quote.holds.iter().filter_map(demand).collect();
    if input.fulfilment == Fulfilment::Pickup
        && menu.places.choose(&menu.catalog, &menu.sitting, input.pickup_slot_id, app.now())?.is_some()
    {
        // An order that names no slot can take a place in any.
        let open = menu.slots.iter().filter(|(window, _)| input.pickup_slot_id.is_none_or(|id| window.slot.id == id));
        let left = open.map(|(_, left)| i64::from(*left)).sum();
        let of = input.pickup_slot_id.map_or(menu.head.branch_id.0, |id| id.0);
        demands.push((Demand { of, amount: 1, allowance: allowance(left) }, slots::full()));
    }
    Ok(demands)
}
