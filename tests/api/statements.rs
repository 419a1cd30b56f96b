//! The SQL statements of a request do not grow with its reply.

use crate::support::*;

/// The fewest of several tries, since the server's own sweeps are counted too.
async fn statements(canteen: &TestCanteen, request: impl AsyncFn()) -> i64 {
    let mut counts = Vec::new();
    for _ in 0..7 {
        let before = canteen.metrics(0).get("sql_statements_total").await;
        request().await;
        counts.push(canteen.metrics(0).get("sql_statements_total").await - before);
    }
    counts.into_iter().min().unwrap()
}

#[tokio::test]
async fn statements_do_not_grow_with_the_page_or_with_repeated_misses() {
    let canteen = TestCanteen::open().await;
    let dish = canteen.dish(json!({})).await;
    let orders = join_all(canteen.guests(40).await.iter().map(|diner| canteen.paid_order(diner, &dish))).await;
    join_all(orders.iter().map(|order| canteen.manager.act("orderReject", order))).await;
    canteen.sweep().await;
    let everything = "totalCount countsByStatus { count }
        nodes { dinerName payments { id } refunds { id } timeline { employee } branch { restaurant { name } } }";
    let page = async |first: i32| {
        drop(canteen.manager.select("orders", canteen.here(json!({ "first": first })), everything).await.ok())
    };
    let misses = async || {
        for field in ["menu", "branch", "dish"] {
            assert_eq!(canteen.anyone.call(field, json!({ "id": "7", "branchId": "7" })).await.ok(), Value::Null);
        }
    };

    let scraping = statements(&canteen, async || {}).await;
    assert_eq!(statements(&canteen, async || page(2).await).await - scraping, 7);
    assert_eq!(statements(&canteen, async || page(40).await).await - scraping, 7);
    assert_eq!(statements(&canteen, async || drop(canteen.menu(Value::Null).await)).await, scraping);
    assert_eq!(statements(&canteen, misses).await, scraping);
}

/// Adds one of everything that can be listed.
async fn grow(canteen: &TestCanteen, diner: &Caller) {
    let shop = canteen.another_branch(json!({})).await;
    shop.employee(&["VIEW_ORDERS"]).await;
    let (clerk, _) = canteen.employee(&["MANAGE_CATALOG", "MANAGE_STOCK", "MANAGE_MENUS"]).await;
    let made = async |record: &str, input| {
        clerk.call(&format!("{record}Create"), canteen.here(json!({ "input": input }))).await.get(record)
    };
    let category = made("category", json!({ "name": key() })).await;
    let dish = made("dish", canteen.item_input(json!({ "categoryId": category["id"], "description": "Tasty" }))).await;
    made("setmeal", canteen.item_input(json!({ "parts": [{ "dishId": dish["id"] }] }))).await;
    made("menuVersion", json!({ "name": "Draft", "entries": [{ "itemId": dish["id"] }] })).await;
    clerk.call("stockSet", json!({ "input": { "itemId": dish["id"], "portionsLeft": 9 } })).await.ok();

    let member = canteen.enrol(canteen.in_group(json!({})).await).await.get("member");
    canteen.owner.keyed("walletCredit", json!({ "memberId": member["id"], "fund": "CASH", "amount": 1 })).await.ok();

    let subscriber = canteen.member_with(1, 0).await;
    crate::meal_subscriptions::subscribe(canteen, &subscriber, json!({ "periods": ["ALL_DAY"] })).await.ok();
    crate::group_orders::start(canteen, &subscriber.diner, &dish, json!({})).await.ok();

    let (table, guest) = (canteen.table(&key()).await, canteen.guest().await);
    let visit = guest.call("tableJoin", json!({ "token": table["link"] })).await.get("visit");
    let input = json!({ "lines": [line(&dish, 1)], "fulfilment": "DINE_IN", "visitId": visit["id"] });
    let order = canteen.place(&guest, input).await.get("order");
    canteen
        .manager
        .call("cashRecord", json!({ "input": { "orderId": order["id"], "idempotencyKey": key() } }))
        .await
        .ok();
    guest.act("orderCancel", &order).await.ok();
    canteen.paid_order(diner, &dish).await;
    diner
        .call("addressCreate", json!({ "input": { "contactName": "Desk", "phone": "110", "text": "Here" } }))
        .await
        .ok();

    let input = json!({ "name": "New", "contactName": "Desk", "phone": "110", "manager": account() });
    let application = canteen.anyone.call("applicationCreate", json!({ "input": input })).await.get("application");
    canteen.admin.act("applicationApprove", &application).await.ok();
}

#[tokio::test]
async fn no_list_takes_more_statements_for_being_longer() {
    let canteen = TestCanteen::with_flags(&["--rate-limits=off"]).await;
    canteen.set(json!({ "tableMode": "SCAN_OPENS" })).await.ok();
    let diner = canteen.guest().await;
    let stamps = "created { by } updated { by }";
    let (admin, owner, here) = (&canteen.admin, &canteen.owner, canteen.here(json!({ "first": 100, "text": "tasty" })));
    let (all, none) = (json!({ "first": 100 }), json!({}));
    let (roster, month) = (canteen.across(all.clone()), canteen.across(json!({ "month": "2027-03-01" })));
    let lists = [
        (
            owner,
            "members",
            &roster,
            format!("totalCount nodes {{ group {{ name }} wallet {{ cash subsidy }} {stamps} }}"),
        ),
        (owner, "groupOrders", &here, "nodes { members { name } }".into()),
        (
            owner,
            "mealSubscriptions",
            &here,
            r#"nodes { memberName upcoming { skipped } meals(date: "2027-03-01") { outcome } }"#.into(),
        ),
        (owner, "monthlyStatement", &month, "members { nodes { name } }".into()),
        (&diner, "inbox", &none, "messages { nodes { text } }".into()),
        (admin, "restaurants", &all, format!("totalCount nodes {{ {stamps} }}")),
        (admin, "applications", &all, "totalCount nodes { decided { by } }".into()),
        (admin, "branches", &all, format!("nodes {{ restaurant {{ name }} eventCursor {stamps} }}")),
        (owner, "staffViewer", &none, "branches { nodes { restaurant { name } } }".into()),
        (
            owner,
            "employees",
            &all,
            format!(
                "nodes {{ roles {{ name }} permissions signIns {{ id }} branch {{ name }} restaurant {{ name }} {stamps} }}"
            ),
        ),
        (owner, "roles", &here, stamps.into()),
        (owner, "auditLog", &here, "nodes { by changes { field } }".into()),
        (owner, "categories", &here, stamps.into()),
        (owner, "dishes", &here, format!("nodes {{ {stamps} }}")),
        (owner, "setmeals", &here, format!("nodes {{ parts {{ choices {{ dish {{ {stamps} }} }} }} }}")),
        (owner, "menu", &here, format!("sections {{ entries {{ item {{ ... on Dish {{ {stamps} }} }} }} }}")),
        (owner, "menuSearch", &here, format!("item {{ ... on Dish {{ {stamps} }} }}")),
        (owner, "menuVersions", &here, format!("nodes {{ entries {{ item {{ name }} }} {stamps} }}")),
        (owner, "stockCounts", &here, format!("left item {{ ... on Dish {{ {stamps} }} }}")),
        (owner, "stockHistory", &here, "nodes { by }".into()),
        (owner, "tables", &here, format!("link {stamps} visit {{ orders {{ dinerName }} }}")),
        (owner, "cashRefundsOwed", &here, "nodes { amount }".into()),
        (
            owner,
            "orders",
            &here,
            "nodes { dinerName dinerAllergens actions payments { id } refunds { id } timeline { employee } }".into(),
        ),
        (
            &diner,
            "viewer",
            &none,
            format!(
                "orders {{ nodes {{ branch {{ name }} payments {{ id }} }} }} addresses {{ inRange(branchId: {}) }}",
                canteen.branch
            ),
        ),
    ];
    let measure = async || {
        canteen.sweep().await;
        let mut measured = Vec::new();
        for (caller, field, arguments, selection) in &lists {
            let ask = async || caller.select(field, (*arguments).clone(), selection).await.ok();
            measured.push((
                *field,
                ask().await.to_string().len(),
                statements(&canteen, async || drop(ask().await)).await,
            ));
        }
        measured
    };

    grow(&canteen, &diner).await;
    let short = measure().await;
    join_all((0..5).map(|_| grow(&canteen, &diner))).await;

    for ((field, short_size, few), (_, long_size, many)) in short.into_iter().zip(measure().await) {
        assert!(long_size > short_size, "{field} did not grow");
        assert_eq!(many, few, "{field}");
    }
}
