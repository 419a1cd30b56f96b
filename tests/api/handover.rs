//! Stations, ticks, recall, whole slots, the board and collecting.

use crate::support::*;

async fn collect(canteen: &TestCanteen, input: Value) -> Answer {
    canteen.manage("orderCollect", json!({ "input": input })).await
}

async fn status(canteen: &TestCanteen, order: &Value) -> Value {
    canteen.manager.reload(order).await["status"].take()
}

#[tokio::test]
async fn each_station_sees_its_own_tickets_and_the_last_tick_makes_one_ready() {
    let canteen = TestCanteen::with_branch(json!({ "autoConfirm": true })).await;
    let mut dishes = Vec::new();
    for station in ["Wok", "Bar"] {
        let category = canteen.create("category", json!({ "name": station, "station": station })).await.get("category");
        dishes.push(canteen.dish(json!({ "categoryId": category["id"] })).await);
    }
    let (set, diner) = (canteen.setmeal(&[(&dishes[1], 1)], json!({})).await, canteen.guest().await);
    let mut bar = canteen.screen("kitchenQueue", json!({ "station": "bar" })).await;
    bar.next().await;

    canteen.paid_order(&diner, &dishes[0]).await;
    let lines = json!({ "lines": [line(&dishes[0], 1), line(&set, 1), line(&dishes[0], 2)] });
    let order = diner.pay(&canteen.place(&diner, lines).await.get("order")).await;
    assert_eq!(bar.next().await["orders"], json!([{ "id": order["id"], "status": "CONFIRMED" }]));

    let lines =
        async || canteen.manager.select("order", order.clone(), "lines { id stations done }").await.get("lines");
    assert_eq!(each(&lines().await, "/stations"), json!([["Wok"], ["Bar"], ["Wok"]]));
    canteen.refund(&order, canteen.portions(&order, 2, 2).await).await.ok();
    for (position, done, then) in [
        (0, true, "CONFIRMED"),
        (0, false, "CONFIRMED"),
        (1, true, "CONFIRMED"),
        (0, true, "READY"),
        (0, true, "READY"),
    ] {
        let ticked = canteen
            .manager
            .call("orderLineTick", json!({ "lineId": lines().await[position]["id"], "done": done }))
            .await;
        assert_eq!(ticked.get("order")["status"], then);
    }

    assert_eq!(canteen.manager.act("orderRecall", &order).await.get("order")["status"], "CONFIRMED");
    assert_eq!(each(&lines().await, "/done"), json!([false, false, false]));
    canteen.manager.act("orderComplete", &order).await.ok();
    canteen.advance(HOUR).await;
    assert_eq!(canteen.manager.act("orderRecall", &order).await.code(), "WRONG_STATUS");
}

#[tokio::test]
async fn a_whole_slot_moves_at_once_and_the_board_shows_codes_alone() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let early = canteen.slot("ALL_DAY", "13:00", "13:30", 2).await;
    canteen.slot("ALL_DAY", "14:00", "14:30", 9).await;
    for more in [json!({}), json!({}), json!({}), json!({ "fulfilment": "DELIVERY" }), json!({ "meal": march(2) })] {
        diner.pay(&canteen.place(&diner, with(json!({ "lines": [line(&dish, 1)] }), more)).await.get("order")).await;
    }
    let mut board = Socket::watching(&canteen.anyone, "pickupBoard", canteen.here(json!({}))).await;
    assert_eq!(board.next().await, json!({ "preparing": ["001", "002", "003"], "ready": [] }));
    let advance = async |step: &str, slot: &Value| {
        canteen
            .manage("ordersAdvance", json!({ "meal": march(1), "pickupSlotId": slot["id"], "step": step }))
            .await
            .get("count")
    };

    assert_eq!(
        [
            advance("CONFIRM", &Value::Null).await,
            advance("MARK_READY", &early).await,
            advance("MARK_READY", &early).await
        ],
        [4, 2, 0]
    );
    collect(&canteen, json!({ "pickupCode": "1" })).await.ok();

    while board.next().await != json!({ "preparing": ["003"], "ready": ["002"] }) {}
    canteen.set_time("2027-03-02T00:00:00+08:00").await;
    assert_eq!(board.next().await, json!({ "preparing": ["001"], "ready": [] }));
}

#[tokio::test]
async fn an_order_is_collected_once_by_its_qr_code_or_its_members_number() {
    let canteen = TestCanteen::with_branch(json!({ "autoConfirm": true })).await;
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member_with(9000, 0).await);
    let mut orders = Vec::new();
    for day in [1, 1, 1, 2] {
        orders.push(canteen.buy(&member, &dish, 1, json!({ "meal": march(day) })).await.get("order"));
    }
    let scanned = async |order: &Value| json!({ "scanned": member.diner.select("order", order.clone(), "collectCode").await.get("collectCode") });
    let (first, tomorrows) = (scanned(&orders[0]).await, scanned(&orders[3]).await);

    let scans = join_all((0..5).map(|_| collect(&canteen, first.clone()))).await;
    assert_eq!(tally(&scans), json!({ "OK": 1, "WRONG_STATUS": 4 }));
    assert_eq!(collect(&canteen, first.clone()).await.message(), "That order has been collected already.");
    assert_eq!(collect(&canteen, tomorrows).await.message(), "That order is for a later meal.");
    let forged = first["scanned"]
        .as_str()
        .unwrap()
        .replace(orders[0]["id"].as_str().unwrap(), orders[1]["id"].as_str().unwrap());
    for input in [json!({ "scanned": forged }), json!({ "pickupCode": "ask" }), json!({ "memberNumber": "nobody" })] {
        assert_eq!(collect(&canteen, input).await.code(), "NOT_FOUND");
    }
    let elsewhere = canteen.another_branch(json!({})).await;
    assert_eq!(
        elsewhere.manage("orderCollect", json!({ "input": scanned(&orders[1]).await })).await.code(),
        "NOT_FOUND"
    );

    let rest = collect(&canteen, json!({ "memberNumber": member.number })).await.get("orders");
    assert_eq!(each(&rest, "/id"), json!([orders[1]["id"], orders[2]["id"]]));
}

#[tokio::test]
async fn a_pickup_that_is_never_collected_becomes_uncollected_after_its_meal() {
    let hours = json!([{ "period": "LUNCH", "opensAt": "11:00", "closesAt": "13:30" }]);
    let canteen = TestCanteen::with_branch(json!({ "mealHours": hours, "autoConfirm": true })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let (ready, confirmed) = (canteen.paid_order(&diner, &dish).await, canteen.paid_order(&diner, &dish).await);
    canteen.set(json!({ "autoConfirm": false })).await.ok();
    let unseen = canteen.paid_order(&diner, &dish).await;
    canteen.manager.act("orderMarkReady", &ready).await.ok();

    canteen.set_time("2027-03-01T13:59:59+08:00").await;
    assert_eq!(status(&canteen, &ready).await, "READY");
    canteen.advance(1).await;
    let statuses = join_all([&ready, &confirmed, &unseen].map(|order| status(&canteen, order))).await;
    assert_eq!(statuses, ["UNCOLLECTED", "UNCOLLECTED", "TO_BE_CONFIRMED"]);

    canteen.manager.act("orderRecall", &ready).await.ok();
    canteen.advance(MINUTE).await;
    collect(&canteen, json!({ "pickupCode": ready["pickupCode"] })).await.ok();
}

#[tokio::test]
async fn a_member_with_only_a_badge_is_quoted_their_price_and_collects_by_number() {
    let canteen = TestCanteen::open().await;
    let (dish, group) = (canteen.dish(json!({})).await, canteen.in_group(json!({ "discountPercent": 25 })).await);
    canteen.enrol(with(group, json!({ "memberNumber": "7" }))).await.ok();
    let (lines, badge) = (json!({ "lines": [line(&dish, 1)] }), json!({ "member": { "badgeNumber": "7" } }));
    let quote = canteen.here(with(lines.clone(), badge.clone()));
    assert_eq!(canteen.manager.call("quote", quote.clone()).await.get("total"), 900);
    assert_eq!(canteen.guest().await.call("quote", quote).await.code(), "FORBIDDEN");
    let mut orders = Vec::new();
    for buyer in [badge, json!({}), json!({})] {
        let sale =
            with(canteen.order_input(lines.clone()), json!({ "counter": with(buyer, json!({ "paidInCash": true })) }));
        orders.push(canteen.manager.call("counterOrderPlace", sale).await.get("order")["id"].take());
    }

    let step = json!({ "meal": march(1), "orderIds": orders[..2], "step": "CONFIRM" });
    assert_eq!(canteen.manage("ordersAdvance", step).await.get("count"), 2);
    assert_eq!(each(&collect(&canteen, json!({ "memberNumber": "7" })).await.get("orders"), "/id"), json!(orders[..1]));
}
