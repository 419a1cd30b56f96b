//! An order's way from placed to done.

use crate::support::*;

#[tokio::test]
async fn a_diner_orders_lunch_and_the_kitchen_serves_it() {
    let canteen = TestCanteen::open().await;
    let laksa = canteen.dish(json!({ "name": "Laksa", "price": 1800 })).await;
    let (diner, (cook, _)) = (canteen.guest().await, canteen.employee(&["HANDLE_ORDERS"]).await);
    let mut screen = Socket::watching(&cook, "newOrder", canteen.here(json!({}))).await;

    let order =
        canteen.place(&diner, json!({ "lines": [line(&laksa, 2)], "note": " <b>no chilli</b>\n" })).await.get("order");
    assert_eq!(order["lines"], json!([{ "name": "Laksa", "optionNames": [], "quantity": 2, "unitPrice": 1800 }]));
    assert_eq!(order["meal"], json!({ "date": "2027-03-01", "period": "ALL_DAY" }));
    assert_eq!(order["note"], " <b>no chilli</b>\n");
    assert_eq!(json!([order["status"], order["total"], order["pickupCode"]]), json!(["PENDING_PAYMENT", 3600, null]));
    assert_eq!(order["payBy"], "2027-03-01T04:15:00.000Z");

    let paid = diner.pay(&order).await;
    assert_eq!(
        json!([paid["status"], paid["amountPaid"], paid["pickupCode"], paid["payBy"]]),
        json!(["TO_BE_CONFIRMED", 3600, "001", null])
    );
    assert_eq!(screen.next().await["order"]["id"], order["id"]);

    let mut version = paid["version"].as_i64();
    for (step, status) in [("orderConfirm", "CONFIRMED"), ("orderMarkReady", "READY"), ("orderComplete", "COMPLETED")] {
        canteen.advance(MINUTE).await;
        let order = cook.act(step, &order).await.get("order");
        assert_eq!(order["status"], status);
        assert!(std::mem::replace(&mut version, order["version"].as_i64()) < version);
    }

    let (id, history) = (json!({ "id": order["id"] }), "placedAt updatedAt timeline { kind by employee }");
    let seen = diner.select("order", id.clone(), history).await.ok();
    assert_eq!(
        each(&seen["timeline"], "/kind"),
        json!(["PLACED", "PAID", "RELEASED", "CONFIRMED", "READY", "COMPLETED"])
    );
    assert_eq!(seen["timeline"][5], json!({ "kind": "COMPLETED", "by": "STAFF", "employee": null }));
    assert_eq!(
        json!([seen["placedAt"], seen["updatedAt"]]),
        json!(["2027-03-01T04:00:00.000Z", "2027-03-01T04:03:00.000Z"])
    );
    let username = cook.select("staffViewer", json!({}), "username").await.get("username");
    assert_eq!(canteen.manager.select("order", id, history).await.ok()["timeline"][5]["employee"], username);
}

#[tokio::test]
async fn every_action_works_exactly_where_the_order_offers_it() {
    let canteen = TestCanteen::with_branch(json!({ "maxUnpaidOrders": 100 })).await;
    let dish = canteen.counted_dish(1000).await;
    let mutations = [
        ("PAY", "paymentStart"),
        ("CANCEL", "orderCancel"),
        ("REMIND", "orderRemind"),
        ("RECORD_CASH", "cashRecord"),
        ("CONFIRM", "orderConfirm"),
        ("REJECT", "orderReject"),
        ("REFUND", "orderRefund"),
        ("RECALL", "orderRecall"),
        ("WRITE_OFF", "orderWriteOff"),
        ("MARK_READY", "orderMarkReady"),
        ("DISPATCH", "orderDispatch"),
        ("COMPLETE", "orderComplete"),
        ("MARK_UNCOLLECTED", "orderMarkUncollected"),
    ];
    let states = [
        ("PICKUP", "", "PAY CANCEL", "RECORD_CASH CANCEL"),
        ("PICKUP", "pay", "CANCEL REMIND", "CONFIRM REFUND REJECT CANCEL"),
        ("PICKUP", "pay orderConfirm", "REMIND", "MARK_READY COMPLETE TICK_LINE REFUND CANCEL"),
        ("PICKUP", "pay orderConfirm orderMarkReady", "", "COMPLETE MARK_UNCOLLECTED RECALL REFUND CANCEL"),
        ("PICKUP", "pay orderConfirm orderMarkReady orderMarkUncollected", "", "RECALL REFUND"),
        ("PICKUP", "pay orderConfirm orderComplete", "", "RECALL REFUND"),
        ("PICKUP", "pay orderReject", "", ""),
        ("DELIVERY", "pay orderConfirm", "REMIND", "MARK_READY DISPATCH COMPLETE TICK_LINE REFUND CANCEL"),
        ("DELIVERY", "pay orderConfirm orderDispatch", "REMIND", "COMPLETE REFUND CANCEL"),
    ];
    for (fulfilment, steps, for_diner, for_staff) in states {
        let diner = canteen.guest().await;
        let reach = async || {
            let order = canteen
                .place(&diner, json!({ "lines": [line(&dish, 1)], "fulfilment": fulfilment }))
                .await
                .get("order");
            for step in steps.split_whitespace() {
                if step == "pay" {
                    diner.pay(&order).await
                } else {
                    canteen.manager.act(step, &order).await.ok()
                };
            }
            order
        };
        for (caller, offered) in [(&diner, for_diner), (&canteen.manager, for_staff)] {
            let offered: Vec<_> = offered.split_whitespace().collect();
            let mut order = reach().await;
            assert_eq!(caller.reload(&order).await["actions"], json!(offered), "after {steps}");
            for (action, mutation) in mutations {
                let answer = if action == "PAY" {
                    caller.start_payment(&order).await
                } else if action == "RECORD_CASH" {
                    crate::counter::take_cash(caller, &order, &key()).await
                } else if action == "REFUND" {
                    caller.keyed(mutation, json!({ "orderId": order["id"], "reason": "Cold", "amount": 1 })).await
                } else {
                    caller.act(mutation, &order).await
                };
                let expected: &[&str] = if offered.contains(&action) {
                    &["OK"]
                } else {
                    &["WRONG_STATUS", "FORBIDDEN", "REFUND_EXCEEDS_PAYMENT"]
                };
                assert!(expected.contains(&&*answer.code()), "{action} after {steps}: {}", answer.0);
                if answer.code() == "OK" {
                    order = reach().await;
                }
            }
        }
    }
}

#[tokio::test]
async fn a_stale_screen_cannot_revive_a_cancelled_order() {
    let canteen = TestCanteen::open().await;
    let diner = canteen.guest().await;
    let order = canteen.paid_order(&diner, &canteen.dish(json!({ "price": 2200 })).await).await;
    canteen.manager.act("orderConfirm", &order).await.ok();
    canteen.manager.act("orderCancel", &order).await.ok();

    assert_eq!(canteen.manager.act("orderMarkReady", &order).await.code(), "WRONG_STATUS");

    let order = diner.reload(&order).await;
    assert_eq!(json!([order["status"], order["amountRefunded"]]), json!(["CANCELLED", 2200]));
    assert_eq!(canteen.screen("kitchenQueue", json!({})).await.next().await, json!({ "snapshot": true, "orders": [] }));
}

#[tokio::test]
async fn a_free_order_goes_straight_to_the_kitchen() {
    let canteen = TestCanteen::with_branch(json!({ "maxUnpaidOrders": 1 })).await;
    let (water, diner) = (canteen.dish(json!({ "price": 0, "stock": { "portions": 5 } })).await, canteen.guest().await);
    canteen.unpaid_order(&diner, &canteen.dish(json!({})).await).await;
    let mut screen = canteen.screen("newOrder", json!({})).await;

    let order = canteen.order(&diner, &water, 1).await.get("order");

    assert_eq!(json!([order["status"], order["pickupCode"], order["payBy"]]), json!(["TO_BE_CONFIRMED", "001", null]));
    assert_eq!(each(&order["timeline"], "/kind"), json!(["PLACED", "RELEASED"]));
    assert_eq!(screen.next().await["order"]["id"], order["id"]);
    assert_eq!(diner.start_payment(&order).await.code(), "WRONG_STATUS");
    assert_eq!(diner.act("orderCancel", &order).await.get("order")["amountRefunded"], 0);
    assert_eq!(canteen.portions_left(&water).await, 5);
}

#[tokio::test]
async fn a_diner_may_cancel_a_confirmed_order_only_until_its_meal_opens() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let for_tomorrow = async || {
        let input = json!({ "lines": [line(&dish, 1)], "meal": { "date": "2027-03-02", "period": "ALL_DAY" } });
        let order = diner.pay(&canteen.place(&diner, input).await.get("order")).await;
        canteen.manager.act("orderConfirm", &order).await.get("order")
    };
    let (early, late) = (for_tomorrow().await, for_tomorrow().await);

    canteen.set_time("2027-03-01T23:59:59+08:00").await;
    assert_eq!(diner.act("orderCancel", &early).await.get("order")["amountRefunded"], 1200);
    canteen.advance(1).await;
    assert_eq!(diner.act("orderCancel", &late).await.code(), "WRONG_STATUS");
}

#[tokio::test]
async fn a_diner_may_remind_once_a_minute() {
    let canteen = TestCanteen::open().await;
    let diner = canteen.guest().await;
    let order = canteen.paid_order(&diner, &canteen.dish(json!({})).await).await;
    let mut screen = canteen.screen("orderReminder", json!({})).await;

    assert_eq!(diner.act("orderRemind", &order).await.get("order")["actions"], json!(["CANCEL"]));
    canteen.advance(59).await;
    assert_eq!(diner.act("orderRemind", &order).await.code(), "TOO_SOON");
    canteen.advance(1).await;
    diner.act("orderRemind", &order).await.ok();

    assert_eq!(each(&screen.take(2).await, "/kind"), json!(["REMINDED", "REMINDED"]));
}

#[tokio::test]
async fn unpaid_orders_are_capped_for_each_diner_and_branch() {
    let mut canteen = TestCanteen::with_branch(json!({ "maxUnpaidOrders": 2 })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);

    let answers = join_all((0..6).map(|_| canteen.order(&diner, &dish, 1))).await;
    assert_eq!(tally(&answers), json!({ "OK": 2, "TOO_MANY_UNPAID": 4 }));
    canteen.unpaid_order(&canteen.guest().await, &dish).await;
    let other = canteen.another_branch(json!({ "maxUnpaidOrders": 1 })).await;
    other.unpaid_order(&diner, &other.dish(json!({})).await).await;

    // The first server must notice what the second does, though it remembers its own count.
    let second = canteen.second_server().await;
    diner
        .at(&second.anyone.origin)
        .pay(&answers.iter().find(|answer| answer.code() == "OK").unwrap().get("order"))
        .await;
    assert_eq!(canteen.order(&diner, &dish, 1).await.code(), "OK");
    assert_eq!(canteen.order(&diner, &dish, 1).await.code(), "TOO_MANY_UNPAID");
}

#[tokio::test]
async fn pickup_codes_count_up_for_each_meal_date() {
    let canteen = TestCanteen::open().await;
    let dish = canteen.dish(json!({ "price": 0 })).await;
    let diner = canteen.guest().await;
    let mut codes = Vec::new();
    for date in ["2027-03-01", "2027-03-02", "2027-03-01"] {
        let input = json!({ "lines": [line(&dish, 1)], "meal": { "date": date, "period": "ALL_DAY" } });
        codes.push(canteen.place(&diner, input).await.get("order")["pickupCode"].take());
    }
    assert_eq!(codes, ["001", "001", "002"]);
}
