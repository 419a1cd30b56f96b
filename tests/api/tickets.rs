//! Queued orders. With RabbitMQ they go through it, and without they are placed at once; the stories are the same.

use crate::support::*;

async fn enqueue(shop: &Shop, diner: &Caller, input: Value) -> Answer {
    diner.call("orderEnqueue", shop.order_input(input)).await
}

/// The order's id, or the code of the refusal, whether it came at the door or on the ticket.
pub async fn outcome(diner: &Caller, answer: &Answer) -> Result<Value, String> {
    if answer.code() != "OK" {
        return Err(answer.code());
    }
    let mut ticket = answer.get("ticket");
    eventually("the ticket ends", async || {
        ticket = diner.call("orderTicket", json!({ "id": ticket["id"] })).await.ok();
        ticket["status"] != "QUEUED"
    })
    .await;
    ticket["refusal"]["code"].as_str().map_or(Ok(ticket["order"]["id"].clone()), |code| Err(code.into()))
}

async fn open() -> TestCanteen {
    let canteen = TestCanteen::open().await;
    canteen.metrics(0).until_all_up().await;
    canteen
}

#[tokio::test]
async fn a_ticket_is_followed_to_its_order_from_any_server_by_its_diner_alone() {
    let mut canteen = open().await;
    let second = canteen.second_server().await;
    let (dish, diner) = (canteen.counted_dish(5).await, canteen.guest().await);

    let id = enqueue(&canteen, &diner, json!({ "lines": [line(&dish, 2)] })).await.get("ticket")["id"].take();

    let mut phone = Socket::watching(&diner.at(&second.anyone.origin), "orderTicketUpdated", json!({ "id": id })).await;
    let mut ticket = phone.next().await;
    if ticket["status"] == "QUEUED" {
        ticket = phone.next().await;
    }
    assert_eq!(json!([ticket["id"], ticket["status"], ticket["order"]["total"]]), json!([id, "PLACED", 2400]));
    assert_eq!(phone.receive().await["type"], "complete");
    let route = if canteen.storage.backends.amqp.is_some() { "queued" } else { "direct" };
    assert_eq!(canteen.metrics(0).tickets(route).await, 1);
    assert_eq!(canteen.guest().await.call("orderTicket", json!({ "id": id })).await.ok(), Value::Null);
    assert_eq!(
        diner.call("orderTicket", json!({ "id": format!("1{}", id.as_str().unwrap()) })).await.ok(),
        Value::Null
    );
}

#[tokio::test]
async fn a_crowd_in_the_queue_gets_exactly_the_portions_that_there_are() {
    let canteen = open().await;
    let (dish, diners) = (canteen.counted_dish(20).await, canteen.guests(150).await);

    let try_for_one =
        async |diner| outcome(diner, &enqueue(&canteen, diner, json!({ "lines": [line(&dish, 1)] })).await).await;
    let outcomes = join_all(diners.iter().map(try_for_one)).await;

    assert_eq!(outcomes.iter().flatten().count(), 20);
    assert!(outcomes.iter().all(|outcome| outcome.as_ref().err().is_none_or(|code| code == "SOLD_OUT")));
    let batches = canteen.metrics(0).get("batch_commands_count").await;
    assert_eq!(
        enqueue(&canteen, &diners[0], json!({ "lines": [line(&dish, 1)] })).await.outcome(),
        "SOLD_OUT lines.0.quantity"
    );
    assert_eq!(canteen.metrics(0).get("batch_commands_count").await, batches, "it was turned away at the door");

    canteen.manager.call("stockAdd", json!({ "input": { "itemId": dish["id"], "portions": 1 } })).await.ok();
    assert!(try_for_one(&diners[0]).await.is_ok());
}

#[tokio::test]
async fn a_repeat_never_makes_a_second_order_even_once_the_dish_is_sold_out() {
    let canteen = open().await;
    let (dish, diner) = (canteen.counted_dish(1).await, canteen.guest().await);
    diner.call("cartAdd", canteen.here(json!({ "line": line(&dish, 1) }))).await.ok();
    let from_cart = json!({ "idempotencyKey": "K" });
    let send = async |input: &Value| outcome(&diner, &enqueue(&canteen, &diner, input.clone()).await).await;

    let first = join_all((0..10).map(|_| send(&from_cart))).await;

    let id = first[0].clone().unwrap();
    assert_eq!(first, vec![Ok(id.clone()); 10]);
    assert_eq!(send(&from_cart).await, Ok(id.clone()));
    assert_eq!(canteen.place(&diner, from_cart).await.get("order")["id"], id);
    assert_eq!(
        send(&json!({ "idempotencyKey": "K", "lines": [line(&dish, 1)] })).await,
        Err("IDEMPOTENCY_CONFLICT".into())
    );
    assert_eq!(send(&json!({})).await, Err("INVALID_INPUT".into()), "the cart was emptied");
    assert_eq!(canteen.order_count().await, 1);
}

#[tokio::test]
async fn a_refusal_is_told_and_does_not_use_up_the_key() {
    let canteen = open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    canteen.slot("ALL_DAY", "13:00", "14:00", 1).await;
    let send = async |key: &str, more| {
        outcome(
            &diner,
            &enqueue(&canteen, &diner, with(json!({ "idempotencyKey": key, "lines": [line(&dish, 1)] }), more)).await,
        )
        .await
    };

    assert_eq!(send("K", json!({ "expectedTotal": 1 })).await, Err("PRICE_CHANGED".into()));
    assert_eq!(send("K", json!({ "branchId": "1" })).await, Err("NOT_FOUND".into()));
    assert_eq!(send("K", json!({ "note": "\0" })).await, Err("INVALID_INPUT".into()));
    let order = json!({ "id": send("K", json!({})).await.unwrap() });
    assert_eq!(send("L", json!({})).await, Err("SLOT_FULL".into()));
    diner.act("orderCancel", &order).await.ok();
    assert!(send("L", json!({})).await.is_ok());
}

#[tokio::test]
async fn a_ticket_that_waits_too_long_is_refused_and_never_placed() {
    let canteen = open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let route = if canteen.storage.backends.amqp.is_some() { "queued" } else { "direct" };
    let held = canteen.hold_writes().await;

    let (answer, ()) = tokio::join!(enqueue(&canteen, &diner, json!({ "lines": [line(&dish, 1)] })), async {
        eventually("it is past the door", async || canteen.metrics(0).tickets(route).await == 1).await;
        canteen.jump(60);
        drop(held);
    });

    assert_eq!(outcome(&diner, &answer).await, Err("TICKET_EXPIRED".into()));
    assert_eq!(canteen.order_count().await, 0);
}

#[tokio::test]
async fn a_double_tap_with_two_keys_orders_the_cart_once() {
    let canteen = open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let add = async |quantity| {
        diner.call("cartAdd", canteen.here(json!({ "line": line(&dish, quantity) }))).await.get("cart")
    };
    add(2).await;

    let taps = join_all((0..2).map(|_| enqueue(&canteen, &diner, json!({})))).await;
    let mut outcomes = join_all(taps.iter().map(|tap| outcome(&diner, tap))).await;

    outcomes.retain(Result::is_err);
    assert_eq!((outcomes, canteen.order_count().await), (vec![Err("INVALID_INPUT".into())], json!(1)));
    assert_eq!(add(1).await["lines"][0]["quantity"], 1);
}

#[tokio::test]
async fn orders_that_are_refused_do_not_make_a_dish_look_sold_out() {
    let canteen = TestCanteen::with_branch(json!({ "maxUnpaidOrders": 1 })).await;
    canteen.metrics(0).until_all_up().await;
    let (dish, greedy) = (canteen.counted_dish(100).await, canteen.guest().await);
    canteen.unpaid_order(&greedy, &canteen.dish(json!({})).await).await;
    let send = async |diner, input| outcome(diner, &enqueue(&canteen, diner, input).await).await;

    for (more, code) in [(json!({ "expectedTotal": 1 }), "PRICE_CHANGED"), (json!({}), "TOO_MANY_UNPAID")] {
        for quantity in [100, 100, 10] {
            assert_eq!(
                send(&greedy, with(json!({ "lines": [line(&dish, quantity)] }), more.clone())).await,
                Err(code.into())
            );
        }
    }

    assert!(send(&canteen.guest().await, json!({ "lines": [line(&dish, 1)] })).await.is_ok());
}
