//! The workbench, and sales over a range.

use crate::support::*;

pub async fn at(canteen: &TestCanteen, time: &str) {
    canteen.set_time(&format!("2027-{time}:00+08:00")).await;
}

/// `place` names a branch or a restaurant, and the days are of 2027.
pub async fn report(caller: &Caller, place: Value, field: &str, (from, to): (&str, &str), selection: &str) -> Value {
    let selection = format!(r#"{field}(from: "2027-{from}", to: "2027-{to}") {{ {selection} }}"#);
    caller.select("reports", place, &selection).await.get(field)
}

async fn sales(shop: &Shop, days: (&str, &str), selection: &str) -> Value {
    report(&shop.manager, shop.here(json!({})), "sales", days, selection).await
}

#[tokio::test]
async fn money_counts_on_the_business_day_on_which_it_moved() {
    let canteen = TestCanteen::open().await;
    let (member, dish) = (canteen.member_with(9000, 0).await, canteen.dish(json!({ "price": 5000 })).await);
    let order = canteen.buy(&member, &dish, 1, json!({})).await.get("order");
    canteen.refund(&order, json!({ "amount": 2000 })).await.ok();
    canteen.set_time("2027-03-01T23:30:00Z").await;
    canteen.refund(&order, json!({ "amount": 3000 })).await.ok();
    canteen.jump(24 * HOUR);
    canteen.paid_order(&member.diner, &canteen.dish(json!({ "price": 800 })).await).await;

    let days = canteen.here(json!({ "from": "2027-03-01", "to": "2027-03-04" }));
    let report = canteen
        .manager
        .select("salesReport", days, "days { paidOrders received refunded net } byHour { hour net }")
        .await
        .ok();

    let day = |orders, received: i64, refunded: i64| json!({ "paidOrders": orders, "received": received, "refunded": refunded, "net": received - refunded });
    assert_eq!(report["days"], json!([day(1, 5000, 2000), day(0, 0, 3000), day(1, 800, 0), day(0, 0, 0)]));
    assert_eq!(report["byHour"], json!([{ "hour": 7, "net": -2200 }, { "hour": 12, "net": 3000 }]));
    for (from, to) in [("2027-03-02", "2027-03-01"), ("2000-01-01", "2027-03-01")] {
        assert_eq!(canteen.manage("salesReport", json!({ "from": from, "to": to })).await.code(), "BAD_REQUEST");
    }
}

#[tokio::test]
async fn the_workbench_follows_the_day_on_any_server() {
    let mut canteen = TestCanteen::open().await;
    let second = canteen.second_server().await;
    let (dish, diners) = (canteen.dish(json!({})).await, canteen.guests(3).await);
    canteen.dish(json!({ "onSale": false })).await;
    let selection = "date figures { net orders validOrders completionRate averageTicket newDiners secondsToReady }
        ordersByStatus { count } dishes { onSale offSale }";
    let mut screen = Socket::open(&second.manager).await;
    screen.subscribe("1", "workbenchUpdated", canteen.here(json!({})), selection).await;
    assert_eq!(screen.next().await["figures"]["completionRate"], Value::Null);

    canteen.unpaid_order(&diners[2], &dish).await;
    let served = diners[0].pay(&canteen.order(&diners[0], &dish, 2).await.get("order")).await;
    join_all([&diners[0], &diners[1]].map(|diner| canteen.paid_order(diner, &dish))).await;
    diners[1].act("orderCancel", &canteen.paid_order(&diners[1], &dish).await).await.ok();
    for step in ["orderConfirm", "orderMarkReady", "orderComplete"] {
        canteen.advance(2 * MINUTE).await;
        canteen.manager.act(step, &served).await.ok();
    }

    let expected = json!({
        "date": "2027-03-01", "dishes": { "onSale": 1, "offSale": 1 },
        "figures": {
            "net": 4800, "orders": 4, "validOrders": 3, "completionRate": 0.25, "averageTicket": 1600, "newDiners": 2,
            "secondsToReady": 240,
        },
        "ordersByStatus": ([1, 2, 0, 0, 0, 1, 0, 1].map(|count| json!({ "count": count }))),
    });
    while screen.next().await != expected {}
    canteen.jump(12 * HOUR);
    while screen.next().await["date"] != "2027-03-02" {}
}

#[tokio::test]
async fn a_restaurant_merges_copies_and_counts_each_diner_once() {
    let canteen = TestCanteen::open().await;
    let (other, rival) = (canteen.another_branch(json!({})).await, Shop::open(&canteen.anyone.origin, json!({})).await);
    let (dish, member, guest) = (canteen.dish(json!({})).await, canteen.member(json!({})).await, canteen.guest().await);
    let copy =
        canteen.owner.call("itemsCopy", canteen.here(json!({ "ids": [dish["id"]], "toBranchIds": [other.branch] })));
    let copy = copy.await.get("items")[0].take();
    rival.paid_order(&guest, &rival.dish(json!({})).await).await;
    canteen.paid_order(&guest, &dish).await;
    at(&canteen, "03-02T12:00").await;
    join_all(
        [(&*canteen, &dish), (&other, &copy), (&other, &copy)].map(|(shop, item)| shop.paid_order(&member.diner, item)),
    )
    .await;
    canteen.change_dish(&dish, json!({ "name": "Renamed" })).await.ok();
    let (days, selection) = (("03-01", "03-02"), "days { newDiners totalDiners } topItems { name portions amount }");
    let whole = async || report(&canteen.owner, json!({}), "sales", days, selection).await;
    assert_eq!(each(&whole().await["days"], "/totalDiners"), json!([1, 2]));

    guest.signed_in("memberSignIn", canteen.login(&member.number, PASSWORD)).await;

    assert_eq!(each(&whole().await["days"], "/newDiners"), json!([1, 0]));
    assert_eq!(whole().await["topItems"], json!([{ "name": "Renamed", "portions": 4, "amount": 4800 }]));
    assert_eq!(sales(&other, days, "total { net newDiners }").await["total"], json!({ "net": 2400, "newDiners": 1 }));
    assert_eq!(other.manager.call("reports", canteen.across(json!({}))).await.code(), "FORBIDDEN");
}

#[tokio::test]
async fn waste_is_what_was_left_of_a_meal_and_what_nobody_came_for() {
    let canteen = TestCanteen::with_branch(json!({ "autoConfirm": true })).await;
    let counted = async |name, mode, portions| {
        canteen.dish(json!({ "name": name, "stock": { "mode": mode, "portions": portions } })).await
    };
    let (rice, _, cola) = (
        counted("Rice", "PER_MEAL", 20).await,
        counted("Soup", "PER_MEAL", 7).await,
        counted("Cola", "RUNNING", 50).await,
    );
    let (set, member) = (canteen.setmeal(&[(&rice, 2)], json!({})).await, canteen.member_with(9000, 0).await);
    canteen.buy(&member, &set, 2, json!({})).await.ok();
    canteen.manager.act("orderComplete", &canteen.buy(&member, &cola, 1, json!({})).await.get("order")).await.ok();

    at(&canteen, "03-04T12:00").await;

    let waste =
        json!([{ "name": "Rice", "unsold": 16, "uncollected": 4 }, { "name": "Soup", "unsold": 7, "uncollected": 0 }]);
    for days in [("03-01", "03-04"), ("02-20", "04-02")] {
        assert_eq!(sales(&canteen, days, "waste { name unsold uncollected }").await["waste"], waste);
    }
    assert_eq!(sales(&canteen, ("03-02", "04-30"), "waste { name }").await["waste"], json!([]));
}

#[tokio::test]
async fn a_server_that_is_killed_in_the_middle_leaves_each_message_and_total_once() {
    const ORDERS: usize = 400;
    let storage = TestStorage::new().await;
    let mut server = Process::serve(&storage).await;
    let shop = Shop::open(&server.origin, json!({ "autoConfirm": true })).await;
    let (dish, member) = (shop.dish(json!({})).await, shop.member_with(9_000_000, 0).await);
    let mut meal = Value::Null;
    for _ in 0..ORDERS / 50 {
        let bought = join_all((0..50).map(|_| shop.buy(&member, &dish, 1, json!({ "meal": meal })))).await;
        meal = bought[0].get("order")["meal"].take();
    }
    shop.manage("ordersAdvance", json!({ "meal": meal, "step": "MARK_READY" })).await.ok();
    server.kill().await;

    // The same log is given to a new server, which is killed as soon as it has got anywhere.
    let progress = async || storage.number("SELECT last_event FROM outbox_progress").await;
    let events = storage.number("SELECT last_event FROM branch_log").await;
    eventually("a server is killed halfway", async || {
        for table in ["total", "first_meal", "message"] {
            storage.sql(&format!("DELETE FROM {table}")).await;
        }
        storage.sql("UPDATE outbox_progress SET last_event = 0, last_message = 0").await;
        let mut server = Process::serve(&storage).await;
        eventually("it has begun", async || progress().await > 0).await;
        server.kill().await;
        progress().await < events
    })
    .await;
    let servers = [Process::serve(&storage).await, Process::serve(&storage).await];

    let days = shop.here(json!({ "from": meal["date"], "to": meal["date"] }));
    let total = shop
        .manager
        .at(&servers[0].origin)
        .select("salesReport", days, "total { orders } topItems { amount }")
        .await
        .ok();
    assert_eq!(total, json!({ "total": { "orders": ORDERS }, "topItems": [{ "amount": ORDERS * 1200 }] }));
    let inbox = member.diner.at(&servers[1].origin).select("inbox", json!({}), "unreadCount").await;
    assert_eq!(inbox.get("unreadCount"), 2 * ORDERS);
}

#[tokio::test]
async fn setting_up_for_tomorrow_does_not_change_what_was_left_today() {
    let hours = json!([{ "period": "LUNCH", "opensAt": "11:00", "closesAt": "13:00" }]);
    let canteen = TestCanteen::with_branch(json!({ "mealHours": hours })).await;
    let dish = canteen.counted_dish(10).await;
    canteen.paid_order(&canteen.guest().await, &dish).await;
    at(&canteen, "03-01T13:05").await;

    canteen.change_dish(&dish, json!({ "stock": { "portions": 300 } })).await.ok();
    canteen.counted_dish(50).await;
    at(&canteen, "03-02T00:05").await;

    assert_eq!(sales(&canteen, ("03-01", "03-01"), "waste { unsold }").await["waste"], json!([{ "unsold": 9 }]));
}
