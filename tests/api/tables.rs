//! Tables, and the parties at them.

use crate::support::*;

async fn join(diner: &Caller, table: &Value, code: &Value) -> Answer {
    diner.call("tableJoin", json!({ "token": table["link"], "code": code })).await
}

async fn order_at(shop: &Shop, diner: &Caller, visit: &Value, dish: &Value) -> Answer {
    shop.place(
        diner,
        json!({ "lines": [line(dish, 1)], "fulfilment": "DINE_IN", "visitId": visit["id"], "phone": "110" }),
    )
    .await
}

async fn states(shop: &Shop) -> Value {
    each(&shop.manager.select("tables", shop.here(json!({})), "state").await.ok(), "/state")
}

/// A table that two diners have joined, with an order of 1200 each.
async fn party(canteen: &TestCanteen) -> (Value, [Caller; 2], [Value; 2]) {
    canteen.set(json!({ "tableMode": "SCAN_OPENS" })).await.ok();
    let (table, dish, host, friend) =
        (canteen.table("A1").await, canteen.dish(json!({})).await, canteen.guest().await, canteen.guest().await);
    let visit = join(&host, &table, &Value::Null).await.get("visit");
    join(&friend, &table, &visit["code"]).await.ok();
    let orders = [
        order_at(canteen, &host, &visit, &dish).await.get("order"),
        order_at(canteen, &friend, &visit, &dish).await.get("order"),
    ];
    (visit, [host, friend], orders)
}

async fn start_paying(diner: &Caller, visit: &Value, more: Value) -> Answer {
    let input = with(json!({ "visitId": visit["id"], "method": "SANDBOX", "idempotencyKey": key() }), more);
    diner.call("visitPaymentStart", json!({ "input": input })).await
}

async fn settle(diner: &Caller, bill: &Value, outcome: &str) -> Answer {
    diner.settle(&json!({ "id": bill["paymentId"] }), outcome).await
}

#[tokio::test]
async fn an_untracked_tables_code_says_where_to_bring_the_order_until_it_is_reset() {
    let canteen = TestCanteen::with_flags(&["--public-url=https://eat.example/"]).await;
    let (table, dish, diner) = (canteen.table("A1").await, canteen.dish(json!({})).await, canteen.guest().await);
    let token = table["link"].as_str().unwrap().strip_prefix("https://eat.example/t/").unwrap();
    let scan = async |token: &str| {
        canteen.anyone.select("tableScan", json!({ "token": token }), "branch { id } table { name }").await.ok()
    };
    let input =
        json!({ "lines": [line(&dish, 1)], "fulfilment": "DINE_IN", "tableToken": token, "idempotencyKey": "k" });

    assert_eq!(scan(token).await, json!({ "branch": { "id": canteen.branch }, "table": { "name": "A1" } }));
    let order = canteen.place(&diner, input.clone()).await.get("order");
    assert_eq!(canteen.manager.select("order", order.clone(), "table { name }").await.get("table")["name"], "A1");
    assert_eq!(
        [join(&diner, &table, &Value::Null).await.code(), canteen.manager.act("tableOpen", &table).await.code()],
        ["WRONG_STATUS"; 2]
    );

    let reset = canteen.manager.act("tableTokenReset", &table).await.get("table");

    assert_eq!([scan(token).await, scan("\0").await], [Value::Null, Value::Null]);
    assert_eq!(scan(reset["link"].as_str().unwrap()).await["table"]["name"], "A1");
    assert_eq!(canteen.place(&diner, input.clone()).await.get("order")["id"], order["id"]);
    assert_eq!(
        canteen.place(&diner, with(input, json!({ "idempotencyKey": "new" }))).await.outcome(),
        "NOT_FOUND tableToken"
    );
}

#[tokio::test]
async fn qr_codes_are_for_those_who_manage_tables() {
    let canteen = TestCanteen::open().await;
    let (table, (waiter, _)) = (canteen.table("A1").await, canteen.employee(&["SERVE_TABLES"]).await);
    let link = table["link"].as_str().unwrap();

    let svg = canteen.manager.select("tables", canteen.here(json!({})), "qrSvg").await.ok()[0]["qrSvg"].take();
    let png = canteen.anyone.fetch(&canteen.manager.act("tableQrExport", &table).await.get("url")).await;

    assert!(link.starts_with(&format!("{}/t/", canteen.anyone.origin)));
    assert_eq!(svg, canteen_files::qr::svg(link).unwrap());
    assert_eq!(png.bytes().await.unwrap(), canteen_files::qr::png(link).unwrap());
    let seen = waiter.select("tables", canteen.here(json!({})), "name link qrSvg").await;
    assert_eq!(seen.0["data"]["tables"], json!([{ "name": "A1", "link": null, "qrSvg": null }]));
    assert_eq!(
        canteen.manage("tablesCreate", json!({ "inputs": [{ "name": "A2" }, { "name": "A1" }] })).await.outcome(),
        "DUPLICATE inputs.1.name"
    );
    assert_eq!(states(&canteen).await, json!(["FREE"]));
}

#[tokio::test]
async fn staff_open_a_table_and_hand_out_a_code_for_that_visit() {
    let canteen = TestCanteen::with_branch(json!({ "tableMode": "STAFF_OPENS" })).await;
    let (table, dish, diner) =
        (canteen.table("A1").await, canteen.dish(json!({ "price": 0 })).await, canteen.guest().await);
    assert_eq!(join(&diner, &table, &Value::Null).await.outcome(), "WRONG_STATUS token");

    let visit = canteen.manager.act("tableOpen", &table).await.get("visit");

    assert_eq!(states(&canteen).await, json!(["OCCUPIED"]));
    assert_eq!(order_at(&canteen, &diner, &visit, &dish).await.outcome(), "NOT_FOUND visitId");
    let by_token = json!({ "lines": [line(&dish, 1)], "fulfilment": "DINE_IN", "tableToken": table["link"] });
    assert_eq!(canteen.place(&diner, by_token).await.outcome(), "INVALID_INPUT tableToken");
    assert_eq!(join(&diner, &table, &Value::Null).await.outcome(), "CODE_NEEDED code");
    assert_eq!(join(&diner, &table, &json!("000000")).await.outcome(), "WRONG_CREDENTIALS code");
    join(&diner, &table, &json!(format!(" {} ", visit["code"].as_str().unwrap().to_lowercase()))).await.ok();
    order_at(&canteen, &diner, &visit, &dish).await.ok();
    assert_eq!(
        [
            canteen.manager.act("tableDelete", &table).await.code(),
            canteen.manager.act("tableClear", &table).await.code()
        ],
        ["IN_USE", "WRONG_STATUS"]
    );

    canteen.manager.act("visitClose", &visit).await.ok();

    assert_eq!(states(&canteen).await, json!(["BEING_CLEARED"]));
    assert_eq!(
        [order_at(&canteen, &diner, &visit, &dish).await.code(), canteen.manager.act("tableOpen", &table).await.code()],
        ["WRONG_STATUS"; 2]
    );
    assert_eq!(canteen.manager.act("tableClear", &table).await.get("table")["state"], "FREE");
}

#[tokio::test]
async fn of_many_first_scans_one_opens_the_table_and_guessing_its_code_is_slowed() {
    let mut canteen = TestCanteen::with_branch(json!({ "tableMode": "SCAN_OPENS" })).await;
    let (origins, table) =
        ([canteen.second_server().await.anyone.origin, canteen.anyone.origin.clone()], canteen.table("A1").await);
    let diners: Vec<_> =
        canteen.guests(20).await.iter().zip(origins.iter().cycle()).map(|(diner, origin)| diner.at(origin)).collect();

    let scans = join_all(diners.iter().map(|diner| join(diner, &table, &Value::Null))).await;

    assert_eq!(tally(&scans), json!({ "OK": 1, "CODE_NEEDED": 19 }));
    let (guesser, guess) = (canteen.guest().await, json!("000000"));
    assert_eq!(
        tally(&join_all((0..105).map(|_| join(&guesser, &table, &guess))).await),
        json!({ "WRONG_CREDENTIALS": 100, "RATE_LIMITED": 5 })
    );
}

#[tokio::test]
async fn an_old_photo_of_the_code_shows_nobody_the_next_partys_orders() {
    let canteen = TestCanteen::with_branch(json!({ "tableMode": "SCAN_OPENS" })).await;
    let (table, dish, old, new) =
        (canteen.table("A1").await, canteen.dish(json!({})).await, canteen.guest().await, canteen.guest().await);
    let first = join(&old, &table, &Value::Null).await.get("visit");
    let mut watching = Socket::watching(&old, "visitUpdated", first.clone()).await;
    assert_eq!(watching.next().await["closedAt"], Value::Null);
    canteen.manager.act("visitClose", &first).await.ok();
    canteen.manager.act("tableClear", &table).await.ok();

    let next = join(&new, &table, &Value::Null).await.get("visit");
    order_at(&canteen, &new, &next, &dish).await.ok();

    let last = watching.next().await;
    assert_eq!(
        json!([last["closedAt"], last["orders"], watching.receive().await["type"]]),
        json!(["2027-03-01T04:00:00.000Z", [], "complete"])
    );
    assert_eq!(
        [join(&old, &table, &Value::Null).await.code(), join(&old, &table, &first["code"]).await.code()],
        ["CODE_NEEDED", "WRONG_CREDENTIALS"]
    );
    assert_eq!(
        json!([old.act("visit", &next).await.ok(), old.act("visit", &first).await.get("orders")]),
        json!([null, []])
    );
    assert_eq!(join(&new, &table, &Value::Null).await.get("visit")["id"], next["id"]);
}

#[tokio::test]
async fn a_party_sees_its_orders_live_and_settles_them_with_one_payment() {
    let mut canteen = TestCanteen::with_branch(json!({ "payLater": ["DINE_IN"] })).await;
    let elsewhere = canteen.second_server().await.anyone.origin;
    let (visit, [host, friend], orders) = party(&canteen).await;
    let mut phone = Socket::watching(&friend.at(&elsewhere), "visitUpdated", visit.clone()).await;
    let seen = phone.next().await;
    assert_eq!(json!([each(&seen["orders"], "/isMine"), seen["amountDue"]]), json!([[false, true], 2400]));
    assert_eq!(friend.reload(&orders[0]).await, Value::Null);
    assert_eq!(start_paying(&friend, &visit, json!({ "expectedTotal": 1200 })).await.refusal()["currentTotal"], 2400);
    assert_eq!(canteen.manager.act("visitClose", &visit).await.code(), "IN_USE");

    let bill = start_paying(&friend, &visit, json!({ "idempotencyKey": "k" })).await.ok();
    assert_eq!(settle(&host, &bill, "SUCCEEDED").await.code(), "NOT_FOUND");
    let callbacks = join_all((0..5).map(|_| settle(&friend, &bill, "SUCCEEDED"))).await;

    assert_eq!(json!([bill["amount"], bill["orderIds"]]), json!([2400, each(&json!(orders), "/id")]));
    assert!(callbacks.iter().all(|answer| answer.get("order").is_null()), "the first share is of the host's order");
    assert_eq!(phone.next().await["amountDue"], 0);
    assert_eq!(
        start_paying(&friend, &visit, json!({ "idempotencyKey": "k" })).await.ok(),
        with(bill, json!({ "status": "SUCCEEDED" }))
    );
    assert_eq!(start_paying(&host, &visit, json!({})).await.code(), "WRONG_STATUS");
    assert_eq!(host.act("orderCancel", &orders[0]).await.get("order")["amountRefunded"], 1200);
    canteen.sweep().await;
    assert_eq!(
        json!([canteen.provider.refunded(), friend.reload(&orders[1]).await["amountPaid"]]),
        json!([[1200], 1200])
    );
    canteen.manager.act("visitClose", &visit).await.ok();
}

#[tokio::test]
async fn what_a_tables_payment_brings_for_an_order_paid_meanwhile_goes_back() {
    let canteen = TestCanteen::open().await;
    let (visit, [host, friend], orders) = party(&canteen).await;
    settle(&host, &start_paying(&host, &visit, json!({})).await.ok(), "CANCELLED").await.ok();
    assert_eq!(
        each(&host.act("visit", &visit).await.get("orders"), "/status"),
        json!(["PENDING_PAYMENT", "PENDING_PAYMENT"])
    );
    let bill = start_paying(&host, &visit, json!({})).await.ok();
    friend.pay(&orders[1]).await;
    canteen.sweep().await;
    assert_eq!(
        json!(Vec::from_iter(canteen.provider.closed.lock().iter().map(i64::to_string))),
        json!([bill["paymentId"]])
    );

    settle(&host, &bill, "SUCCEEDED").await.ok();

    let money = |order: Value| json!([order["status"], order["amountPaid"], order["amountRefunded"]]);
    assert_eq!(money(host.reload(&orders[0]).await), json!(["TO_BE_CONFIRMED", 1200, 0]));
    assert_eq!(money(friend.reload(&orders[1]).await), json!(["TO_BE_CONFIRMED", 2400, 1200]));
}

#[tokio::test]
async fn a_party_that_moves_takes_its_open_orders_and_its_bill_along() {
    let canteen = TestCanteen::with_branch(json!({ "payLater": ["DINE_IN"] })).await;
    let (visit, [host, _], orders) = party(&canteen).await;
    let terrace = canteen.table("B1").await;
    for step in ["orderConfirm", "orderComplete"] {
        canteen.manager.act(step, &orders[0]).await.ok();
    }
    let mut kitchen = Socket::open(&canteen.manager).await;
    kitchen.subscribe("1", "kitchenQueue", canteen.here(json!({})), "orders { id table { name } }").await;
    kitchen.next().await;
    let move_it =
        async || canteen.manager.call("visitMove", json!({ "id": visit["id"], "tableId": terrace["id"] })).await;

    assert_eq!(move_it().await.get("visit")["table"]["name"], "B1");

    assert_eq!(kitchen.next().await["orders"], json!([{ "id": orders[1]["id"], "table": { "name": "B1" } }]));
    assert_eq!(states(&canteen).await, json!(["BEING_CLEARED", "OCCUPIED"]));
    assert_eq!(move_it().await.outcome(), "WRONG_STATUS tableId");
    assert_eq!(join(&host, &terrace, &Value::Null).await.get("visit")["id"], visit["id"]);
    canteen.manager.call("visitClose", json!({ "id": visit["id"], "leaveUnpaid": true })).await.ok();
    let cash = async |total| {
        canteen
            .manager
            .call(
                "visitCashRecord",
                json!({ "input": { "visitId": visit["id"], "idempotencyKey": "k", "expectedTotal": total } }),
            )
            .await
    };
    assert_eq!(cash(1200).await.code(), "PRICE_CHANGED");
    assert_eq!(
        json!([cash(2400).await.get("status"), host.act("visit", &visit).await.get("amountDue")]),
        json!(["SUCCEEDED", 0])
    );
}

#[tokio::test]
async fn where_tables_are_tracked_nobody_dines_in_without_a_visit() {
    let canteen = TestCanteen::with_branch(json!({ "tableMode": "STAFF_OPENS", "payLater": ["DINE_IN"] })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);

    assert_eq!(order_at(&canteen, &diner, &Value::Null, &dish).await.outcome(), "INVALID_INPUT visitId");
}
