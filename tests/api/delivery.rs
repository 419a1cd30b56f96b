//! Addresses, delivery rules, and the nightly job.

use crate::support::*;

/// `north` is in thousandths of a degree from the branch, each of which is 111.2 m.
fn address(text: &str, north: Option<f64>) -> Value {
    let location = north.map(|north| json!({ "latitude": 31.0 + north / 1000.0, "longitude": 121.0 }));
    json!({ "contactName": "Reception", "phone": "555 0100", "text": text, "location": location })
}

async fn save(diner: &Caller, input: Value) -> Value {
    diner.call("addressCreate", json!({ "input": input })).await.get("address")
}

async fn deliver(canteen: &TestCanteen, diner: &Caller, dish: &Value, more: Value) -> Answer {
    canteen.place(diner, with(json!({ "lines": [line(dish, 2)], "fulfilment": "DELIVERY" }), more)).await
}

#[tokio::test]
async fn an_address_book_always_has_one_default() {
    let canteen = TestCanteen::open().await;
    let diner = canteen.guest().await;
    let (home, office) = (save(&diner, address("Home", None)).await, save(&diner, address("Office", None)).await);
    let book =
        |answer: Answer| json!([each(&answer.get("addresses"), "/text"), each(&answer.get("addresses"), "/isDefault")]);

    assert_eq!(book(diner.act("addressSetDefault", &office).await), json!([["Office", "Home"], [true, false]]));
    let edit = json!({ "id": home["id"], "input": address("New home", None) });
    assert_eq!(book(diner.call("addressUpdate", edit).await), json!([["Office", "New home"], [true, false]]));
    assert_eq!(book(diner.act("addressDelete", &office).await), json!([["New home"], [true]]));

    let many = join_all((0..25).map(|_| diner.call("addressCreate", json!({ "input": address("More", None) })))).await;
    assert_eq!(tally(&many), json!({ "OK": 19, "INVALID_INPUT": 6 }));
}

#[tokio::test]
async fn a_delivery_keeps_to_the_radius_the_minimum_and_the_lead_time() {
    let area = json!({ "centre": { "latitude": 31, "longitude": 121 }, "radiusMetres": 1000 });
    let rules = json!({ "fee": 500, "minimum": 2400, "leadMinutes": 30, "area": area });
    let canteen = TestCanteen::with_branch(json!({ "delivery": rules, "packagingFee": 100 })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    assert_eq!(deliver(&canteen, &diner, &dish, json!({})).await.outcome(), "INVALID_INPUT addressId");
    save(&diner, address("Near", Some(8.9))).await;
    let (far, unplaced) =
        (save(&diner, address("Far", Some(9.1))).await, save(&diner, address("Somewhere", None)).await);

    for (more, outcome) in [
        (json!({ "addressId": far["id"] }), "OUT_OF_RANGE addressId"),
        (json!({ "addressId": unplaced["id"] }), "INVALID_INPUT addressId"),
        (json!({ "address": "Far, but typed" }), "INVALID_INPUT addressId"),
        (json!({ "lines": [line(&dish, 1)] }), "BELOW_MINIMUM lines"),
        (json!({ "deliverAt": "2027-03-01T12:29:59+08:00" }), "INVALID_INPUT deliverAt"),
        (json!({ "deliverAt": "2027-03-02T12:30:00+08:00" }), "INVALID_INPUT deliverAt"),
        (json!({ "tableware": -1 }), "INVALID_INPUT tableware"),
        (json!({ "deliverAt": "2027-03-01T12:30:00+08:00", "expectedTotal": 3100 }), "OK"),
    ] {
        assert_eq!(deliver(&canteen, &diner, &dish, more.clone()).await.outcome(), outcome, "{more}");
    }
    let in_range = format!("addresses {{ inRange(branchId: {}) }}", canteen.branch);
    assert_eq!(
        each(&diner.select("viewer", json!({}), &in_range).await.get("addresses"), "/inRange"),
        json!([true, false, false])
    );
    for (fulfilment, expected) in [("DELIVERY", [500, 3100]), ("PICKUP", [0, 2600])] {
        let arguments = canteen.here(json!({ "lines": [line(&dish, 2)], "fulfilment": fulfilment }));
        let quote = canteen.anyone.select("quote", arguments, "deliveryFee total").await.ok();
        assert_eq!(json!([quote["deliveryFee"], quote["total"]]), json!(expected));
    }
}

#[tokio::test]
async fn an_order_keeps_its_own_copy_of_the_address_queued_or_not() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let home = save(&diner, address("Home", Some(0.0))).await;
    let input = canteen.order_input(
        json!({ "lines": [line(&dish, 1)], "fulfilment": "DELIVERY", "addressId": home["id"], "tableware": 2 }),
    );
    let ticket = diner.call("orderEnqueue", input.clone()).await;
    crate::tickets::outcome(&diner, &ticket).await.unwrap();

    diner.act("addressDelete", &home).await.ok();

    let order = diner.call("orderPlace", input).await.get("order");
    let kept =
        canteen.manager.select("order", order, "address phone dinerName tableware location { latitude }").await.ok();
    assert_eq!(
        kept,
        json!({ "address": "Home", "phone": "5550100", "dinerName": "Reception", "tableware": 2, "location": { "latitude": 31.0 } })
    );
    assert_eq!(canteen.order_count().await, 1);
}

async fn send_out(shop: &Shop, dish: &Value, steps: &[&str]) -> Value {
    let order = shop
        .place(&shop.guest().await, json!({ "lines": [line(dish, 1)], "fulfilment": "DELIVERY" }))
        .await
        .get("order");
    for step in steps {
        shop.manager.act(step, &order).await.ok();
    }
    order
}

#[tokio::test]
async fn a_nightly_job_completes_deliveries_that_went_out_over_an_hour_before() {
    let mut canteen = TestCanteen::open().await;
    canteen.second_server().await;
    let (dish, out) = (canteen.dish(json!({ "price": 0 })).await, ["orderConfirm", "orderDispatch"]);
    let (early, never_sent) = (send_out(&canteen, &dish, &out).await, send_out(&canteen, &dish, &out[..1]).await);
    canteen.set_time("2027-03-02T00:30:00+08:00").await;
    let late = send_out(&canteen, &dish, &out).await;
    let statuses = async || {
        each(&json!(join_all([&early, &late, &never_sent].map(|order| canteen.manager.reload(order))).await), "/status")
    };
    assert_eq!(statuses().await[0], "DELIVERY_IN_PROGRESS");

    canteen.set_time("2027-03-02T01:00:00+08:00").await;
    canteen.set_time("2027-03-02T23:00:00+08:00").await;
    assert_eq!(statuses().await, json!(["COMPLETED", "DELIVERY_IN_PROGRESS", "CONFIRMED"]));

    // Down over the next two nights.
    canteen.set_time("2027-03-04T09:00:00+08:00").await;
    assert_eq!(statuses().await, json!(["COMPLETED", "COMPLETED", "CONFIRMED"]));
}

#[tokio::test]
async fn the_nightly_job_runs_once_on_the_night_that_has_one_oclock_twice() {
    let canteen = TestCanteen::with_branch(json!({ "timeZone": "America/New_York" })).await;
    let runs = async |time| {
        canteen.set_time(time).await;
        canteen.metrics(0).get("jobs_total{outcome=\"done\"}").await
    };
    let before = runs("2027-11-07T04:59:00Z").await;

    let after =
        [runs("2027-11-07T05:00:00Z").await, runs("2027-11-07T06:00:00Z").await, runs("2027-11-08T05:59:00Z").await];

    // The others are the jobs of two o'clock and of the next midnight.
    assert_eq!(after, [before + 1, before + 1, before + 3]);
    assert_eq!(runs("2027-11-08T06:00:00Z").await, before + 4);
}
