//! The rush-hour door. It turns away what is plainly sold out or full, and queues what looks as if it will do. All
//! else goes straight to the desk, which alone decides.

use canteen_entities::order::Fulfilment;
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
    desk, limits,
    menus::{self, Menu},
    orders::{self, OrderInput, place::Place},
    pricing, slots, stock,
};

/// The gate lets through twice what is left and a few more, since some of the queue will be refused or cancelled.
fn allowance(left: i64) -> i64 {
    2 * left + 10
}

enum Verdict {
    Queue,
    Direct,
    TurnAway(Refusal),
}

#[tracing::instrument(name = "order.enqueue", level = "debug", skip_all, fields(otel.kind = "producer", ticket))]
pub async fn enqueue(app: &App, diner: &Diner, input: OrderInput) -> Result<Ticket> {
    let mut place = Place::new(diner, input)?;
    orders::take_turn(app, diner).await?;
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
    let broker = app.broker.as_ref().filter(|broker| matches!(verdict, Verdict::Queue) && broker.orders_out.is_up());
    let request = Ticketed { stub, place, queued: broker.is_some(), traceparent: trace::current() };
    let ticket = Ticket { id: stub.encode(app, diner.id)?, expires_at: stub.expires_at, outcome: None };
    if let Some(broker) = broker
        && queue::publish(broker, &request).await.is_ok()
    {
        app.metrics.tickets.of("queued").inc();
        return Ok(ticket);
    }
    app.metrics.tickets.of("direct").inc();
    match desk::submit_new_order(app, request.clone()).await {
        Ok(None) => super::read(app, diner, stub).await,
        Ok(outcome) => Ok(Ticket { outcome, ..ticket }),
        // A copy may be in the queue after all, so "nothing happened" cannot be promised; the ticket will tell.
        Err(Error::RateLimited { .. }) if request.queued => Ok(ticket),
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

    let (demands, mut refusals) = match demands(app, &menu, &place.input) {
        Ok(wanted) => wanted.into_iter().unzip(),
        Err(none) if matches!(none.code, UserErrorCode::SoldOut | UserErrorCode::SlotFull) => {
            (vec![Demand { of: 0, amount: 1, allowance: 0 }], vec![none])
        }
        Err(_) => return Ok(Verdict::Direct),
    };
    let alone =
        if demands.iter().any(|demand| demand.allowance == 0) { Admission::TurnedAway(0) } else { Admission::Admitted };
    let admission = match &app.redis {
        Some(redis) => {
            // A new menu version, as after a restock, starts new counts.
            let counts = format!("{}:{}", menu.sitting.meal, menu.head.menu_version);
            redis
                .admit(menu.head.branch_id.0, &counts, place.key.id(), limits::TICKET_SECONDS * 1000, &demands)
                .await
                .unwrap_or(alone)
        }
        None => alone,
    };
    Ok(match admission {
        Admission::Admitted | Admission::Repeat => Verdict::Queue,
        Admission::TurnedAway(i) => Verdict::TurnAway(refusals.swap_remove(i)),
    })
}

/// What the order would take, each with the refusal to give if the gate finds it spoken for.
fn demands(app: &App, menu: &Menu, input: &OrderInput) -> Checked<Vec<(Demand, Refusal)>> {
    let (meal, lines) = (menu.sitting.meal, input.lines.as_deref().unwrap_or_default());
    input.free_text()?;
    let quote = pricing::price(&menu.catalog, &menu.shelves, meal, input.fulfilment, lines)?;
    if let Some(refusal) = quote.refusal() {
        return Err(refusal.clone());
    }
    let mut demands = Vec::new();
    for hold in &quote.holds {
        let mut items = quote.lines.iter().enumerate().filter_map(|(i, line)| Some((i, line.item.as_ref()?)));
        let taker =
            items.find_map(|(i, item)| Some((i, item, item.components().find(|(part, _)| part.id == hold.item)?.0)));
        let Some((i, item, counted)) = taker else { continue };
        let left = menu.shelves.count(counted, meal).map_or(0, |count| count.left());
        let refusal = stock::sold_out(item, 0).at(format_args!("lines.{i}"));
        demands.push((Demand { of: hold.item.0, amount: hold.portions, allowance: allowance(left) }, refusal));
    }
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
