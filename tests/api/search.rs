//! Finding orders.

use crate::support::*;

#[tokio::test]
async fn staff_find_orders_by_number_code_phone_status_and_date() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let place = async |more| canteen.place(&diner, with(json!({ "lines": [line(&dish, 1)] }), more)).await.get("order");
    let phoned = diner.pay(&place(json!({ "phone": "138-0013 8000" })).await).await;
    let tomorrows = diner.pay(&place(json!({ "meal": { "date": "2027-03-02", "period": "ALL_DAY" } })).await).await;
    let unpaid = place(json!({})).await;

    for (filter, found) in [
        (json!({}), vec![&unpaid, &tomorrows, &phoned]),
        (json!({ "number": format!(" {} ", unpaid["number"].as_str().unwrap()) }), vec![&unpaid]),
        (json!({ "pickupCode": "001" }), vec![&tomorrows, &phoned]),
        (json!({ "pickupCode": "1", "to": "2027-03-01" }), vec![&phoned]),
        (json!({ "phone": "138 0013 8000" }), vec![&phoned]),
        (json!({ "statuses": ["PENDING_PAYMENT", "READY"] }), vec![&unpaid]),
        (json!({ "from": "2027-03-02", "to": "9999-12-31" }), vec![&tomorrows]),
        (json!({ "statuses": [] }), vec![]),
        (json!({ "number": "' OR 1=1 --" }), vec![]),
        (json!({ "phone": "%" }), vec![]),
        (json!({ "pickupCode": "\0" }), vec![]),
    ] {
        let orders = canteen
            .manager
            .select("orders", canteen.here(json!({ "filter": filter })), "totalCount nodes { id }")
            .await
            .ok();
        assert_eq!(each(&orders["nodes"], "/id"), each(&json!(found), "/id"), "{filter}");
        assert_eq!(orders["totalCount"], found.len());
    }

    let filter = json!({ "filter": { "statuses": ["READY"], "to": "2027-03-01" } });
    let counts = canteen
        .manager
        .select("orders", canteen.here(filter), "countsByStatus { status count }")
        .await
        .get("countsByStatus");
    assert_eq!(counts[1], json!({ "status": "TO_BE_CONFIRMED", "count": 1 }));
    assert_eq!(each(&counts, "/count"), json!([1, 1, 0, 0, 0, 0, 0, 0]));
}

#[tokio::test]
async fn pages_run_newest_first_and_are_not_shifted_by_new_orders() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({ "price": 0 })).await, canteen.guest().await);
    let mut placed = Vec::new();
    for _ in 0..25 {
        placed.insert(0, canteen.unpaid_order(&diner, &dish).await["id"].take());
    }
    let page = async |arguments: String| {
        let selection =
            format!("orders{arguments} {{ edges {{ cursor node {{ id }} }} pageInfo {{ hasNextPage endCursor }} }}");
        diner.select("viewer", json!({}), &selection).await
    };

    let first = page(String::new()).await.get("orders");
    canteen.unpaid_order(&diner, &dish).await;
    let second = page(format!("(after: {})", first["pageInfo"]["endCursor"])).await.get("orders");

    assert_eq!(each(&first["edges"], "/node/id"), json!(placed[..20]));
    assert_eq!(each(&second["edges"], "/node/id"), json!(placed[20..]));
    assert_eq!(json!([first["pageInfo"]["hasNextPage"], second["pageInfo"]["hasNextPage"]]), json!([true, false]));
    for bad in ["(first: 101)", "(first: -1)", r#"(after: "nonsense")"#] {
        assert_eq!(page(bad.into()).await.code(), "BAD_REQUEST");
    }
}
