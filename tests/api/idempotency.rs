//! A repeat does nothing twice.

use crate::support::*;

fn keyed(key: &str, item: &Value, quantity: i64) -> Value {
    json!({ "idempotencyKey": key, "lines": [line(item, quantity)] })
}

#[tokio::test]
async fn one_key_makes_one_order_across_races_servers_and_restarts() {
    let mut canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.counted_dish(10).await, canteen.guest().await);
    let both = [diner.clone(), diner.at(&canteen.second_server().await.anyone.origin)];

    let answers = join_all((0..10).map(|i| canteen.place(&both[i % 2], keyed("K", &dish, 1)))).await;
    let id = answers[0].get("order")["id"].take();
    assert!(answers.iter().all(|answer| answer.get("order")["id"] == id));

    canteen.restart().await;
    canteen.advance(10 * MINUTE).await;
    let diner = diner.at(&canteen.anyone.origin);
    assert_eq!(canteen.place(&diner, keyed("K", &dish, 1)).await.get("order")["id"], id);
    assert_eq!(canteen.place(&diner, keyed("K", &dish, 2)).await.outcome(), "IDEMPOTENCY_CONFLICT idempotencyKey");
    assert_eq!(canteen.order_count().await, 1);
    assert_ne!(canteen.place(&diner, keyed("L", &dish, 1)).await.get("order")["id"], id);
}

#[tokio::test]
async fn a_key_is_checked_before_every_other_rule() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.counted_dish(1).await, canteen.guest().await);
    diner.pay(&canteen.place(&diner, keyed("K", &dish, 1)).await.get("order")).await;
    canteen.manager.call("branchSetOpen", json!({ "id": canteen.branch, "open": false })).await.ok();

    assert_eq!(canteen.place(&diner, keyed("K", &dish, 1)).await.get("order")["status"], "TO_BE_CONFIRMED");
    for other in [keyed("K", &dish, -1), with(keyed("K", &dish, 1), json!({ "branchId": "1" }))] {
        assert_eq!(canteen.place(&diner, other).await.code(), "IDEMPOTENCY_CONFLICT");
    }
}

#[tokio::test]
async fn a_key_is_any_text_of_one_caller_and_a_refusal_does_not_use_it_up() {
    let canteen = TestCanteen::with_branch(json!({ "maxUnpaidOrders": 100 })).await;
    let (dish, diner) = (canteen.counted_dish(20).await, canteen.guest().await);
    assert_eq!(canteen.place(&diner, keyed("key", &dish, 21)).await.code(), "SOLD_OUT");

    for key in ["key", "KEY", "key ", "kéy", "key\0", &"🍜".repeat(128)] {
        canteen.place(&diner, keyed(key, &dish, 1)).await.ok();
    }
    canteen.place(&canteen.guest().await, keyed("key", &dish, 1)).await.ok();

    assert_eq!(canteen.order_count().await, 7);
}

#[tokio::test]
async fn one_key_at_two_branches_at_once_is_a_conflict() {
    let canteen = TestCanteen::open().await;
    let (other, diner) = (canteen.another_branch(json!({})).await, canteen.guest().await);
    let (here, there) = (canteen.dish(json!({ "price": 0 })).await, other.dish(json!({ "price": 0 })).await);

    for key in (0..10).map(|_| key()) {
        let answers =
            tokio::join!(canteen.place(&diner, keyed(&key, &here, 1)), other.place(&diner, keyed(&key, &there, 1)));
        assert_eq!(tally(&<[_; 2]>::from(answers)), json!({ "OK": 1, "IDEMPOTENCY_CONFLICT": 1 }));
    }
}

#[tokio::test]
async fn a_repeated_payment_key_gives_the_same_attempt_as_it_now_stands() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let (order, other) = (canteen.unpaid_order(&diner, &dish).await, canteen.unpaid_order(&diner, &dish).await);
    let start = async |order: &Value| {
        diner
            .call(
                "paymentStart",
                json!({ "input": { "orderId": order["id"], "method": "SANDBOX", "idempotencyKey": "P" } }),
            )
            .await
    };
    let payment = start(&order).await.get("payment");
    diner.settle(&payment, "SUCCEEDED").await.ok();

    assert_eq!(start(&order).await.get("payment"), with(payment, json!({ "status": "SUCCEEDED" })));
    assert_eq!(tally(&[start(&other).await, start(&json!({ "id": "1" })).await]), json!({ "IDEMPOTENCY_CONFLICT": 2 }));
}
