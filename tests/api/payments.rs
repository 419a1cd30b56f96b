//! Every payment received is applied or refunded.

use std::sync::atomic::Ordering;

use crate::support::*;

const MONEY: &str =
    "status amountPaid amountRefunded payments { status } refunds { amount cause status } timeline { kind }";

async fn money(diner: &Caller, order: &Value) -> Value {
    diner.select("order", json!({ "id": order["id"] }), MONEY).await.ok()
}

/// A diner's unpaid order for 2800, and an attempt to pay it.
async fn about_to_pay(canteen: &TestCanteen) -> (Caller, Value, Value) {
    let diner = canteen.guest().await;
    let order =
        canteen.unpaid_order(&diner, &canteen.dish(json!({ "price": 2800, "stock": { "portions": 10 } })).await).await;
    let payment = diner.start_payment(&order).await.get("payment");
    (diner, order, payment)
}

#[tokio::test]
async fn money_that_comes_late_is_recorded_once_and_refunded() {
    let canteen = TestCanteen::open().await;
    let (diner, order, payment) = about_to_pay(&canteen).await;
    let mut screen = canteen.screen("newOrder", json!({})).await;
    canteen.advance(15 * MINUTE).await;
    assert_eq!(json!(canteen.provider.closed.lock()[0].to_string()), payment["id"]);

    canteen.advance(MINUTE).await;
    for _ in 0..3 {
        assert_eq!(diner.settle(&payment, "SUCCEEDED").await.get("order")["amountRefunded"], 2800);
    }
    canteen.sweep().await;

    let expected = json!({
        "status": "CANCELLED", "amountPaid": 2800, "amountRefunded": 2800,
        "payments": [{ "status": "SUCCEEDED" }],
        "refunds": [{ "amount": 2800, "cause": "NOT_DUE", "status": "SUCCEEDED" }],
        "timeline": [{ "kind": "PLACED" }, { "kind": "CANCELLED" }, { "kind": "PAID" }, { "kind": "REFUNDED" }],
    });
    assert_eq!(money(&diner, &order).await, expected);
    assert_eq!(canteen.provider.refunded(), [2800]);
    let next = canteen.paid_order(&diner, &canteen.dish(json!({})).await).await;
    assert_eq!(screen.next().await["order"]["id"], next["id"]);
}

#[tokio::test]
async fn the_deadline_decides_whether_or_not_the_sweep_has_run() {
    let canteen = TestCanteen::open().await;
    let (diner, order, payment) = about_to_pay(&canteen).await;

    canteen.jump(15 * MINUTE);

    assert_eq!(diner.start_payment(&order).await.outcome(), "WRONG_STATUS orderId");
    let order = diner.settle(&payment, "SUCCEEDED").await.get("order");
    assert_eq!(json!([order["status"], order["amountRefunded"]]), json!(["CANCELLED", 2800]));
}

#[tokio::test]
async fn a_dead_heat_with_a_cancel_ends_refunded_whichever_wins() {
    let canteen = TestCanteen::open().await;
    for _ in 0..10 {
        let (diner, order, payment) = about_to_pay(&canteen).await;

        let (paid, cancelled) = tokio::join!(diner.settle(&payment, "SUCCEEDED"), diner.act("orderCancel", &order));

        let order = money(&diner, &order).await;
        assert_eq!(tally(&[paid, cancelled]), json!({ "OK": 2 }));
        assert_eq!(
            json!([order["status"], order["amountPaid"], each(&order["refunds"], "/amount")]),
            json!(["CANCELLED", 2800, [2800]])
        );
    }
}

#[tokio::test]
async fn twenty_copies_of_a_callback_pay_once() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.counted_dish(10).await, canteen.guest().await);
    let order = canteen.order(&diner, &dish, 2).await.get("order");
    let payment = diner.start_payment(&order).await.get("payment");

    let (answers, _) =
        tokio::join!(join_all((0..20).map(|_| diner.settle(&payment, "SUCCEEDED"))), diner.reload(&order));

    assert_eq!(tally(&answers), json!({ "OK": 20 }));
    let order = money(&diner, &order).await;
    assert_eq!(
        json!([order["amountPaid"], each(&order["timeline"], "/kind")]),
        json!([2400, ["PLACED", "PAID", "RELEASED"]])
    );
    assert_eq!(canteen.portions_left(&dish).await, 8);
    for outcome in ["FAILED", "CANCELLED"] {
        let late = diner.settle(&payment, outcome).await.ok();
        assert_eq!(
            json!([late["payment"]["status"], late["order"]["status"]]),
            json!(["SUCCEEDED", "TO_BE_CONFIRMED"])
        );
    }
}

#[tokio::test]
async fn paying_twice_refunds_the_second_and_a_cancel_refunds_the_first() {
    let canteen = TestCanteen::open().await;
    let (diner, order, first) = about_to_pay(&canteen).await;
    let second = diner.start_payment(&order).await.get("payment");

    diner.settle(&first, "SUCCEEDED").await.ok();
    let twice = diner.settle(&second, "SUCCEEDED").await.get("order");
    assert_eq!(
        json!([twice["status"], twice["amountPaid"], twice["amountRefunded"]]),
        json!(["TO_BE_CONFIRMED", 5600, 2800])
    );
    canteen.manager.act("orderReject", &order).await.ok();
    canteen.sweep().await;

    let order = money(&diner, &order).await;
    assert_eq!(
        json!([order["amountRefunded"], each(&order["refunds"], "/cause")]),
        json!([5600, ["NOT_DUE", "CANCELLED"]])
    );
    assert_eq!(canteen.provider.refunded(), [2800, 2800]);
}

#[tokio::test]
async fn a_failed_attempt_may_be_followed_by_another_and_giving_up_cancels() {
    let canteen = TestCanteen::open().await;
    let (diner, order, failed) = about_to_pay(&canteen).await;

    assert_eq!(diner.settle(&failed, "FAILED").await.get("order")["status"], "PENDING_PAYMENT");
    assert_eq!(diner.settle(&failed, "CANCELLED").await.get("order")["status"], "PENDING_PAYMENT");
    let abandoned = diner.start_payment(&order).await.get("payment");
    diner.settle(&abandoned, "CANCELLED").await.ok();

    let order = money(&diner, &order).await;
    assert_eq!(
        json!([order["status"], each(&order["payments"], "/status")]),
        json!(["CANCELLED", ["FAILED", "CANCELLED"]])
    );
    assert_eq!(canteen.menu(Value::Null).await["sections"][0]["entries"][0]["portionsLeft"], 10);
}

#[tokio::test]
async fn a_refund_outlasts_a_provider_outage_and_a_restart() {
    let mut canteen = TestCanteen::open().await;
    let (diner, order, payment) = about_to_pay(&canteen).await;
    diner.settle(&payment, "SUCCEEDED").await.ok();
    canteen.provider.down.store(true, Ordering::SeqCst);

    assert_eq!(diner.act("orderCancel", &order).await.get("order")["amountRefunded"], 2800);
    canteen.advance(MINUTE).await;
    assert_eq!(money(&diner, &order).await["refunds"][0]["status"], "PENDING");
    canteen.restart().await;
    canteen.second_server().await;
    canteen.provider.down.store(false, Ordering::SeqCst);
    canteen.advance(HOUR).await;
    canteen.advance(HOUR).await;

    assert_eq!(money(&diner.at(&canteen.anyone.origin), &order).await["refunds"][0]["status"], "SUCCEEDED");
    assert_eq!(canteen.provider.refunded(), [2800]);
}

#[tokio::test]
async fn play_money_needs_its_setting() {
    let canteen = TestCanteen::with_flags(&["--sandbox-payments=false"]).await;
    let diner = canteen.guest().await;
    let order = canteen.unpaid_order(&diner, &canteen.dish(json!({})).await).await;

    assert_eq!(diner.start_payment(&order).await.outcome(), "METHOD_UNAVAILABLE method");
    assert_eq!(diner.settle(&json!({ "id": "1" }), "SUCCEEDED").await.code(), "METHOD_UNAVAILABLE");
}

#[tokio::test]
async fn a_dead_heat_with_the_time_out_ends_paid_or_else_cancelled_and_refunded() {
    let canteen = TestCanteen::open().await;
    for head_start in 0..10 {
        let (diner, order, payment) = about_to_pay(&canteen).await;

        tokio::join!(diner.settle(&payment, "SUCCEEDED"), async {
            tokio::time::sleep(std::time::Duration::from_millis(head_start)).await;
            canteen.advance(15 * MINUTE).await;
        });

        let order = money(&diner, &order).await;
        let ending = json!([order["status"], order["amountPaid"], order["amountRefunded"]]);
        assert!([json!(["TO_BE_CONFIRMED", 2800, 0]), json!(["CANCELLED", 2800, 2800])].contains(&ending), "{ending}");
    }
}
