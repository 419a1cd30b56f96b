//! Paying at the counter or later, and walk-up orders.

use crate::support::*;

pub async fn take_cash(cashier: &Caller, order: &Value, key: &str) -> Answer {
    cashier.call("cashRecord", json!({ "input": { "orderId": order["id"], "idempotencyKey": key } })).await
}

async fn walk_up(canteen: &TestCanteen, input: Value, counter: Value) -> Answer {
    canteen.manager.call("counterOrderPlace", with(canteen.order_input(input), json!({ "counter": counter }))).await
}

#[tokio::test]
async fn a_diner_pays_where_the_branch_allows_and_cannot_claim_to_have_paid_cash() {
    let canteen = TestCanteen::with_branch(json!({ "payOnline": false })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let (order, other) = (canteen.unpaid_order(&diner, &dish).await, canteen.unpaid_order(&diner, &dish).await);
    assert_eq!(
        json!([order["actions"], diner.start_payment(&order).await.code()]),
        json!([["CANCEL"], "METHOD_UNAVAILABLE"])
    );

    let taken = join_all((0..3).map(|_| take_cash(&canteen.manager, &order, "k"))).await;

    assert!(taken.iter().all(|answer| answer.get("payment") == taken[0].get("payment")));
    assert_eq!(
        json!([taken[0].get("order")["status"], diner.reload(&order).await["amountPaid"]]),
        json!(["TO_BE_CONFIRMED", 1200])
    );
    assert_eq!(take_cash(&canteen.manager, &order, "again").await.code(), "WRONG_STATUS");
    canteen.set(json!({ "payOnline": true, "payAtCounter": false })).await.ok();
    assert_eq!(take_cash(&canteen.manager, &other, "other").await.code(), "METHOD_UNAVAILABLE");
    let cash = json!({ "input": { "orderId": other["id"], "method": "CASH", "idempotencyKey": "k" } });
    assert_eq!(diner.call("paymentStart", cash).await.code(), "METHOD_UNAVAILABLE");
}

#[tokio::test]
async fn an_order_that_is_paid_later_reaches_the_kitchen_at_once_and_never_expires() {
    let canteen = TestCanteen::with_branch(json!({ "payLater": ["DINE_IN"], "maxUnpaidOrders": 2 })).await;
    let (dish, diner) = (canteen.counted_dish(5).await, canteen.guest().await);
    let mut screen = canteen.screen("newOrder", json!({})).await;
    let dine_in = async || canteen.place(&diner, json!({ "lines": [line(&dish, 1)], "fulfilment": "DINE_IN" })).await;
    let unpaid = async || {
        canteen
            .manager
            .select("orders", canteen.here(json!({ "filter": { "unpaid": true } })), "nodes { amountDue }")
            .await
            .get("nodes")
    };

    let (order, pickup) = (dine_in().await.get("order"), canteen.unpaid_order(&diner, &dish).await);

    assert_eq!(
        json!([screen.next().await["order"]["id"], order["payBy"], pickup["status"]]),
        json!([order["id"], null, "PENDING_PAYMENT"])
    );
    assert_eq!(dine_in().await.code(), "TOO_MANY_UNPAID");
    diner.settle(&diner.start_payment(&order).await.get("payment"), "CANCELLED").await.ok();
    canteen.advance(HOUR).await;
    for step in ["orderConfirm", "orderComplete"] {
        canteen.manager.act(step, &order).await.ok();
    }
    assert_eq!(json!([unpaid().await, canteen.portions_left(&dish).await]), json!([[{ "amountDue": 1200 }], 4]));
    let paid = diner.pay(&order).await;
    assert_eq!(each(&paid["timeline"], "/kind"), json!(["PLACED", "RELEASED", "CONFIRMED", "COMPLETED", "PAID"]));
    assert_eq!(diner.act("orderCancel", &dine_in().await.get("order")).await.get("order")["amountRefunded"], 0);
    assert_eq!(json!([unpaid().await, canteen.portions_left(&dish).await]), json!([[], 4]));
}

#[tokio::test]
async fn staff_enter_an_order_past_the_cut_off_but_not_past_the_stock() {
    let canteen = TestCanteen::with_branch(
        json!({ "mealHours": [{ "period": "LUNCH", "opensAt": "11:00", "closesAt": "13:00" }] }),
    )
    .await;
    let (dish, table) = (canteen.counted_dish(3).await, canteen.table("A1").await);
    canteen.slot("LUNCH", "11:00", "11:30", 1).await;
    canteen.advance(2 * HOUR).await;
    assert_eq!(canteen.order(&canteen.guest().await, &dish, 1).await.code(), "CLOSED");
    let input = json!({ "lines": [line(&dish, 2)], "idempotencyKey": "k", "fulfilment": "DINE_IN" });
    let counter = json!({ "name": "Visitor", "tableId": table["id"], "paidInCash": true });

    let order = walk_up(&canteen, input.clone(), counter.clone()).await.get("order");

    let cashier = canteen.manager.own("username").await;
    let expected = json!({
        "status": "TO_BE_CONFIRMED", "meal": { "date": "2027-03-01" }, "dinerName": "Visitor", "table": { "name": "A1" },
        "payments": [{ "method": "CASH", "amount": 2400 }], "timeline": [{ "employee": cashier }, { "employee": cashier }, { "employee": null }],
    });
    let selection = "status meal { date } dinerName table { name } payments { method amount } timeline { employee }";
    assert_eq!(canteen.manager.select("order", order.clone(), selection).await.ok(), expected);
    assert_eq!(walk_up(&canteen, input.clone(), counter).await.get("order"), order);
    assert_eq!(walk_up(&canteen, input, json!({})).await.code(), "IDEMPOTENCY_CONFLICT");
    assert_eq!(walk_up(&canteen, json!({ "lines": [line(&dish, 2)] }), json!({})).await.code(), "SOLD_OUT");
    let yesterday = json!({ "lines": [line(&dish, 1)], "meal": { "date": "2027-02-28", "period": "LUNCH" } });
    assert_eq!(walk_up(&canteen, yesterday, json!({})).await.code(), "CLOSED");
    assert_eq!(
        walk_up(&canteen, json!({ "lines": [line(&dish, 1)] }), json!({})).await.get("order")["status"],
        "PENDING_PAYMENT"
    );
}

#[tokio::test]
async fn cash_that_is_to_go_back_waits_at_the_counter() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let order = canteen.unpaid_order(&diner, &dish).await;
    let online = diner.start_payment(&order).await.get("payment");
    take_cash(&canteen.manager, &order, "k").await.ok();
    let owed = async || {
        canteen
            .manager
            .select("cashRefundsOwed", canteen.here(json!({})), "nodes { id orderId amount }")
            .await
            .get("nodes")
    };

    diner.settle(&online, "SUCCEEDED").await.ok();
    diner.act("orderCancel", &order).await.ok();
    canteen.sweep().await;

    let refunds = owed().await;
    assert_eq!(
        json!([canteen.provider.refunded(), each(&refunds, "/amount"), refunds[0]["orderId"]]),
        json!([[1200], [1200], order["id"]])
    );
    let handed = join_all((0..2).map(|_| canteen.manager.act("cashRefundRecord", &refunds[0]))).await;
    assert_eq!(json!([tally(&handed), owed().await]), json!([{ "OK": 1, "WRONG_STATUS": 1 }, []]));
}

#[tokio::test]
async fn what_a_served_order_owes_can_be_written_off() {
    let canteen = TestCanteen::with_branch(json!({ "payLater": ["PICKUP"], "maxUnpaidOrders": 1 })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let order = canteen.unpaid_order(&diner, &dish).await;
    assert_eq!(canteen.manager.act("orderWriteOff", &order).await.code(), "WRONG_STATUS");
    for step in ["orderConfirm", "orderComplete", "orderWriteOff"] {
        canteen.manager.act(step, &order).await.ok();
    }

    assert_eq!(take_cash(&canteen.manager, &order, "k").await.code(), "WRONG_STATUS");
    canteen.order(&diner, &dish, 1).await.ok();
}

#[tokio::test]
async fn staff_enter_a_late_meal_for_two_hours_and_no_order_that_nobody_could_pay() {
    let hours = json!([{ "period": "DINNER", "opensAt": "18:00", "closesAt": "02:00" }]);
    let canteen = TestCanteen::with_branch(json!({ "mealHours": hours })).await;
    let lines = json!({ "lines": [line(&canteen.dish(json!({})).await, 1)] });

    canteen.set_time("2027-03-02T03:59:00+08:00").await;
    assert_eq!(walk_up(&canteen, lines.clone(), json!({})).await.get("order")["meal"]["date"], "2027-03-01");
    canteen.set(json!({ "payAtCounter": false })).await.ok();
    assert_eq!(walk_up(&canteen, lines.clone(), json!({})).await.code(), "METHOD_UNAVAILABLE");
    canteen.set_time("2027-03-02T04:00:00+08:00").await;
    assert_eq!(walk_up(&canteen, lines, json!({})).await.code(), "CLOSED");
}
