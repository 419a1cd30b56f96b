//! The kitchen misses nothing.

use crate::support::*;

fn numbers(events: &Value) -> Vec<i64> {
    list(events)
        .iter()
        .map(|event| event["cursor"].as_str().unwrap().rsplit('.').next().unwrap().parse().unwrap())
        .collect()
}

#[tokio::test]
async fn a_screen_resumes_after_its_cursor_while_more_commits() {
    let canteen = TestCanteen::with_branch(json!({ "maxUnpaidOrders": 100 })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let mut screen = canteen.screen("orderEvents", json!({})).await;
    join_all((0..40).map(|_| canteen.unpaid_order(&diner, &dish))).await;
    let seen = screen.take(40).await;
    drop(screen);
    join_all((0..3).map(|_| canteen.unpaid_order(&diner, &dish))).await;

    let (mut screen, _) = tokio::join!(
        canteen.screen("orderEvents", json!({ "after": seen[39]["cursor"] })),
        canteen.unpaid_order(&diner, &dish)
    );
    canteen.unpaid_order(&diner, &dish).await;

    assert_eq!(numbers(&seen), Vec::from_iter(1..=40));
    assert_eq!(numbers(&screen.take(5).await), [41, 42, 43, 44, 45]);
}

#[tokio::test]
async fn a_screen_that_keeps_reconnecting_between_two_servers_gets_each_ticket_once() {
    let mut canteen = TestCanteen::open().await;
    let shops = [canteen.shop.clone(), canteen.second_server().await];
    let (dish, diners) = (canteen.dish(json!({})).await, canteen.guests(40).await);
    let mut cursor = canteen.cursor().await;

    let paying = diners
        .iter()
        .enumerate()
        .map(async |(i, diner)| canteen.paid_order(&diner.at(&shops[i % 2].anyone.origin), &dish).await);
    let watching = async {
        let mut tickets = Vec::new();
        for i in 0..10 {
            tickets.extend_from_slice(list(
                &shops[i % 2].screen("newOrder", json!({ "after": cursor })).await.take(4).await,
            ));
            cursor = tickets[tickets.len() - 1]["cursor"].clone();
        }
        json!(tickets)
    };
    let (mut paid, tickets) = tokio::join!(join_all(paying), watching);

    // Pickup codes are given out in commit order.
    paid.sort_by_key(|order| order["pickupCode"].to_string());
    assert_eq!(each(&tickets, "/order/id"), each(&json!(paid), "/id"));
}

#[tokio::test]
async fn a_long_replay_has_no_gap_across_a_restart() {
    let mut canteen = TestCanteen::with_flags(&["--rate-limits=off"]).await;
    let (dish, diner, cursor) =
        (canteen.dish(json!({ "price": 0 })).await, canteen.guest().await, canteen.cursor().await);
    for _ in 0..12 {
        join_all((0..50).map(|_| canteen.unpaid_order(&diner, &dish))).await;
    }
    canteen.restart().await;

    let mut screen = canteen.screen("orderEvents", json!({ "after": cursor })).await;
    canteen.unpaid_order(&diner.at(&canteen.anyone.origin), &dish).await;

    assert_eq!(numbers(&screen.take(1202).await), Vec::from_iter(1..=1202));
}

#[tokio::test]
async fn a_cursor_that_cannot_be_resumed_says_so() {
    let mut canteen = TestCanteen::open().await;
    let (dish, diner, start) = (canteen.dish(json!({})).await, canteen.guest().await, canteen.cursor().await);
    canteen.paid_order(&diner, &dish).await;
    canteen.storage.skip_audit = true;
    canteen.storage.sql("DELETE FROM event WHERE number = 1").await;
    let start = start.as_str().unwrap();

    for (after, code) in [
        (start.into(), "CURSOR_EXPIRED"),
        (format!("{start}99"), "CURSOR_EXPIRED"),
        (format!("0{start}1"), "CURSOR_EXPIRED"),
        ("?".into(), "BAD_REQUEST"),
    ] {
        assert_eq!(
            canteen.screen("orderEvents", json!({ "after": after })).await.answer().await.code(),
            code,
            "{after}"
        );
    }
}

#[tokio::test]
async fn a_write_that_rolls_back_leaves_no_event_and_spares_its_neighbours() {
    let canteen = TestCanteen::open().await;
    let (dish, diners) = (canteen.counted_dish(100).await, canteen.guests(10).await);
    let phoned = json!({ "lines": [line(&dish, 1)], "phone": "123456" });
    canteen.place(&diners[0], phoned.clone()).await.ok();
    canteen.storage.sql("CREATE UNIQUE INDEX makes_a_statement_fail ON orders (phone)").await;
    let mut screen = canteen.screen("orderEvents", json!({})).await;

    let (good, bad) = tokio::join!(
        join_all(diners.iter().map(|diner| canteen.order(diner, &dish, 1))),
        canteen.place(&diners[0], phoned)
    );
    let last = canteen.unpaid_order(&diners[1], &dish).await;

    assert_eq!(tally(&good), json!({ "OK": 10 }));
    assert_eq!((&*bad.code(), bad.message()), ("INTERNAL", "Something went wrong on our side."));
    let events = screen.take(11).await;
    assert_eq!((numbers(&events), &events[10]["order"]["id"]), (Vec::from_iter(2..=12), &last["id"]));
    assert_eq!(canteen.portions_left(&dish).await, 88);
}

#[tokio::test]
async fn a_socket_ends_with_its_token_and_a_fresh_one_misses_nothing() {
    let canteen = TestCanteen::with_flags(&["--staff-token-seconds=60"]).await;
    let (dish, diner, cursor) = (canteen.dish(json!({})).await, canteen.guest().await, canteen.cursor().await);
    let mut screen = canteen.screen("newOrder", json!({})).await;

    canteen.advance(60).await;
    assert_eq!(screen.close_code().await, 4403);
    let missed = canteen.paid_order(&diner, &dish).await;
    assert_eq!(Socket::greet(&canteen.manager).await.close_code().await, 4403);

    let mut screen =
        Socket::watching(&canteen.anyone.staff("admin").await, "newOrder", canteen.here(json!({ "after": cursor })))
            .await;
    let next = canteen.paid_order(&diner, &dish).await;
    assert_eq!(each(&screen.take(2).await, "/order/id"), json!([missed["id"], next["id"]]));
}

#[tokio::test]
async fn losing_a_permission_stops_the_events() {
    let canteen = TestCanteen::open().await;
    let (cook, id) = canteen.employee(&["VIEW_ORDERS"]).await;
    let mut screen = Socket::watching(&cook, "orderEvents", canteen.here(json!({}))).await;

    canteen.manager.call("employeeUpdate", json!({ "id": id, "input": { "roleIds": [] } })).await.ok();
    canteen.unpaid_order(&canteen.guest().await, &canteen.dish(json!({})).await).await;

    assert_eq!(screen.close_code().await, 4403);
    assert_eq!(
        Socket::watching(&cook, "orderEvents", canteen.here(json!({}))).await.answer().await.code(),
        "FORBIDDEN"
    );
}

#[tokio::test]
async fn screens_share_a_rendering_only_with_those_who_would_see_the_same() {
    let canteen = TestCanteen::open().await;
    let mut screens = Vec::new();
    for (permission, actions) in [
        ("HANDLE_ORDERS", json!(["CONFIRM"])),
        ("VIEW_ORDERS", json!([])),
        ("CANCEL_ORDERS", json!(["REFUND", "REJECT", "CANCEL"])),
    ] {
        let (employee, _) = canteen.employee(&[permission]).await;
        for id in ["a\"b", "2"] {
            let mut screen = Socket::open(&employee).await;
            screen.subscribe(id, "newOrder", canteen.here(json!({})), "order { actions }").await;
            screens.push((screen, id, actions.clone()));
        }
    }

    canteen.paid_order(&canteen.guest().await, &canteen.dish(json!({})).await).await;

    for (mut screen, id, actions) in screens {
        let payload = json!({ "data": { "newOrder": { "order": { "actions": actions } } } });
        assert_eq!(screen.receive().await, json!({ "type": "next", "id": id, "payload": payload }));
    }
}

#[tokio::test]
async fn the_kitchen_queue_holds_released_orders_up_to_today() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let waiting = canteen.paid_order(&diner, &dish).await;
    let update = |snapshot, order: &Value, status| json!({ "snapshot": snapshot, "orders": [{ "id": order["id"], "status": status }] });
    canteen.unpaid_order(&diner, &dish).await;
    let mut screen = canteen.screen("kitchenQueue", json!({})).await;
    assert_eq!(screen.next().await, update(true, &waiting, "TO_BE_CONFIRMED"));

    let input = json!({ "lines": [line(&dish, 1)], "meal": { "date": "2027-03-02", "period": "ALL_DAY" } });
    let tomorrows = diner.pay(&canteen.place(&diner, input).await.get("order")).await;
    for (step, status) in [("orderConfirm", "CONFIRMED"), ("orderComplete", "COMPLETED")] {
        canteen.manager.act(step, &waiting).await.ok();
        assert_eq!(screen.next().await, update(false, &waiting, status));
    }

    canteen.set_time("2027-03-02T00:00:00+08:00").await;
    assert_eq!(screen.next().await, update(true, &tomorrows, "TO_BE_CONFIRMED"));
}

#[tokio::test]
async fn a_diner_follows_their_order_from_any_server() {
    let mut canteen = TestCanteen::open().await;
    let second = canteen.second_server().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let order = canteen.unpaid_order(&diner, &dish).await;
    let mut phone = Socket::watching(&diner, "orderUpdated", json!({ "id": order["id"] })).await;
    assert_eq!(phone.next().await, order);

    canteen.paid_order(&diner, &dish).await;
    assert_eq!(diner.pay(&order).await, phone.next().await);
    second.manager.act("orderConfirm", &order).await.ok();
    assert_eq!(phone.next().await["status"], "CONFIRMED");
}

#[tokio::test]
async fn the_live_menu_follows_prices_sold_out_marks_and_the_clock_but_not_every_order() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.counted_dish(2).await, canteen.guest().await);
    let mut board = Socket::watching(&canteen.anyone, "menuUpdated", canteen.here(json!({}))).await;
    let mut shown = async || {
        let menu = board.next().await;
        let entry = &menu["sections"][0]["entries"][0];
        json!([menu["meal"]["date"], entry["price"], entry["soldOut"]])
    };
    assert_eq!(shown().await, json!(["2027-03-01", 1200, false]));

    canteen.paid_order(&diner, &dish).await;
    canteen.change_dish(&dish, json!({ "price": 1400 })).await.ok();
    assert_eq!(shown().await, json!(["2027-03-01", 1400, false]));
    canteen.paid_order(&diner, &dish).await;
    assert_eq!(shown().await, json!(["2027-03-01", 1400, true]));
    canteen.advance(12 * HOUR).await;
    assert_eq!(shown().await, json!(["2027-03-02", 1400, false]));
}

#[tokio::test]
async fn the_kitchen_sees_tomorrows_breakfast_once_it_opens_though_supper_is_still_on() {
    let hours = json!([
        { "period": "SUPPER", "opensAt": "22:00", "closesAt": "03:00" },
        { "period": "BREAKFAST", "opensAt": "01:00", "closesAt": "09:00" },
    ]);
    let canteen = TestCanteen::with_branch(json!({ "mealHours": hours })).await;
    let (dish, diner) = (canteen.dish(json!({ "price": 0 })).await, canteen.guest().await);
    canteen.set_time("2027-03-02T00:30:00+08:00").await;
    let mut screen = canteen.screen("kitchenQueue", json!({})).await;

    canteen.advance(50 * MINUTE).await;
    assert_eq!(each(&screen.take(2).await, "/snapshot"), json!([true, true]));
    let order = canteen.unpaid_order(&diner, &dish).await;

    assert_eq!(
        json!([order["meal"]["date"], screen.next().await["orders"][0]["id"]]),
        json!(["2027-03-02", order["id"]])
    );
}

#[tokio::test]
async fn a_payment_that_began_first_and_commits_last_is_not_missed() {
    let canteen = TestCanteen::open().await;
    let (dish, diner, start) = (canteen.dish(json!({})).await, canteen.guest().await, canteen.cursor().await);
    let x = canteen.unpaid_order(&diner, &dish).await;
    let paused = diner.start_payment(&x).await.get("payment");
    let y = canteen.paid_order(&diner, &dish).await;
    let first = canteen.screen("newOrder", json!({ "after": start })).await.next().await;

    let held = canteen.hold_writes().await;
    let (_, mut screen) = tokio::join!(diner.settle(&paused, "SUCCEEDED"), async {
        (canteen.screen("newOrder", json!({ "after": first["cursor"] })).await, drop(held)).0
    });

    assert_eq!(json!([first["order"]["id"], screen.next().await["order"]["id"]]), json!([y["id"], x["id"]]));
}
