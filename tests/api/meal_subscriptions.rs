//! Members' standing orders.

use crate::support::*;

async fn open() -> TestCanteen {
    let hours = json!({ "period": "LUNCH", "opensAt": "11:00", "closesAt": "13:30", "days": "WORKING" });
    let canteen = TestCanteen::with_branch(json!({ "mealHours": [hours] })).await;
    canteen.set(json!({ "autoConfirm": true })).await.ok();
    canteen
}

fn lunch(day: u32) -> Value {
    with(march(day), json!({ "period": "LUNCH" }))
}

async fn at(canteen: &TestCanteen, day: u32, time: &str) {
    canteen.set_time(&format!("2027-03-{day:02}T{time}:00+08:00")).await;
}

/// For lunch from the second of March, unless `more` says otherwise.
pub async fn subscribe(shop: &Shop, member: &Member, more: Value) -> Answer {
    let terms = shop.here(json!({ "periods": ["LUNCH"], "startDate": "2027-03-02", "maxPrice": 1500 }));
    member.diner.keyed("mealSubscriptionCreate", with(terms, more)).await
}

/// What became of the member's first subscription on that day.
async fn meal(member: &Member, day: u32) -> Value {
    let meals =
        format!("meals(date: \"2027-03-{day:02}\") {{ outcome refusal {{ code }} order {{ id lines {{ name }} }} }}");
    let viewer = member.diner.select("viewer", json!({}), &format!("mealSubscriptions {{ {meals} }}")).await;
    viewer.get("mealSubscriptions")[0]["meals"].get(0).cloned().unwrap_or_default()
}

/// The dish, or else why there was none.
fn told(meal: &Value) -> Value {
    let said = [&meal["order"]["lines"][0]["name"], &meal["refusal"]["code"], &meal["outcome"]];
    said.into_iter().find(|value| !value.is_null()).cloned().unwrap_or_default()
}

#[tokio::test]
async fn a_week_with_a_holiday_a_make_up_saturday_and_a_night_of_downtime() {
    let mut canteen = open().await;
    let dish = async |name, price, kcal, allergens: &[&str]| {
        let nutrition = json!({ "energyKcal": kcal });
        canteen.dish(json!({ "name": name, "price": price, "nutrition": nutrition, "allergens": allergens })).await
    };
    let rice = dish("Rice", 1000, 600, &[]).await;
    dish("Noodles", 1200, 500, &[]).await;
    dish("Satay", 1400, 700, &["PEANUTS"]).await;
    canteen.dish(json!({ "name": "Undeclared", "price": 1500 })).await;
    dish("Water", 50, 0, &[]).await;
    let drinks = canteen.create("category", json!({ "name": "Drinks", "mains": false })).await.get("category");
    canteen.dish(json!({ "name": "Smoothie", "price": 900, "allergens": [], "categoryId": drinks["id"] })).await;
    let days = json!([{ "date": "2027-03-10", "working": false }, { "date": "2027-03-13", "working": true }]);
    canteen.manage("calendarUpdate", json!({ "input": { "set": days } })).await.ok();
    canteen.set(json!({ "mealPlanning": "AUTOMATIC", "daysAhead": 0 })).await.ok();
    at(&canteen, 7, "20:00").await;
    let mut members = [canteen.member_with(10_000, 0).await, canteen.member_with(500, 3000).await];
    members[1].diner.call("dietUpdate", json!({ "input": { "allergens": ["PEANUTS"] } })).await.ok();
    let loyal = subscribe(&canteen, &members[0], json!({ "favourites": [line(&rice, 1)] })).await;
    subscribe(&canteen, &members[1], json!({})).await.ok();
    let skip = with(loyal.get("mealSubscription"), json!({ "date": "2027-03-09" }));
    members[0].diner.call("mealSubscriptionSkip", skip).await.ok();

    let mut week = Vec::new();
    for day in 8..=14 {
        if day == 12 {
            canteen.jump(19 * HOUR);
            canteen.restart().await;
            members.iter_mut().for_each(|member| member.diner = member.diner.at(&canteen.anyone.origin));
        } else {
            at(&canteen, day, "02:00").await;
            at(&canteen, day, "07:00").await;
        }
        at(&canteen, day, "09:30").await;
        let meals = [meal(&members[0], day).await, meal(&members[1], day).await];
        let prep =
            canteen.manager.select("prepList", canteen.here(json!({ "meal": lunch(day) })), "dishes { portions }");
        week.push(json!([told(&meals[0]), told(&meals[1]), each(&prep.await.get("dishes"), "/portions")]));
        at(&canteen, day, "12:00").await;
        for order in meals.iter().map(|meal| &meal["order"]).filter(|order| order.is_object()) {
            canteen.manager.act("orderMarkReady", order).await.ok();
            if day != 13 {
                canteen.manager.act("orderComplete", order).await.ok();
            }
        }
        at(&canteen, day, "14:00").await;
    }

    let expected = json!([
        ["Rice", "Noodles", [1, 1]],
        ["SKIPPED", "Rice", [1]],
        [null, null, []],
        ["Rice", "Noodles", [1, 1]],
        ["Rice", "INSUFFICIENT_FUNDS", [1]],
        ["Rice", "INSUFFICIENT_FUNDS", [1]],
        [null, null, []],
    ]);
    assert_eq!(json!(week), expected);
    assert_eq!(canteen.order_count().await, 7);
    let intake = r#"intake(from: "2027-03-08", to: "2027-03-14") { days { total { energyKcal { atLeast } } } }"#;
    let eaten = [[600.0, 0.0, 0.0, 600.0, 600.0, 0.0, 0.0], [500.0, 600.0, 0.0, 500.0, 0.0, 0.0, 0.0]];
    for ((member, cash), eaten) in members.iter().zip([6000, 100]).zip(eaten) {
        assert_eq!(canteen.balances(member).await, [cash, 0]);
        let days = member.diner.select("viewer", json!({}), intake).await.get("intake")["days"].take();
        assert_eq!(each(&days, "/total/energyKcal/atLeast"), json!(eaten));
    }
}

#[tokio::test]
async fn a_late_run_catches_up_until_the_cut_off_and_one_failure_stops_no_other() {
    let mut canteen = open().await;
    canteen.second_server().await;
    canteen.dish(json!({ "name": "Rice" })).await;
    let mut members = Vec::new();
    for i in 0..30 {
        members.push(canteen.member_with(if i == 3 { 0 } else { 5000 }, 0).await);
        subscribe(&canteen, &members[i], json!({})).await.ok();
    }
    let outcomes = async |day| json!(join_all(members.iter().map(async |one| told(&meal(one, day).await))).await);
    at(&canteen, 2, "06:55").await;
    let to_come = async || {
        canteen
            .manager
            .select("prepList", canteen.here(json!({ "meal": lunch(2) })), "subscriptionsToCome")
            .await
            .get("subscriptionsToCome")
    };
    let mut screen = Socket::open(&canteen.manager).await;
    screen
        .subscribe(
            "1",
            "prepListUpdated",
            canteen.here(json!({ "meal": lunch(2) })),
            "subscriptionsToCome dishes { portions }",
        )
        .await;
    assert_eq!(screen.next().await, json!({ "subscriptionsToCome": 30, "dishes": [] }));

    at(&canteen, 2, "07:20").await;

    eventually("the run has ended", async || to_come().await == 0).await;
    let mut expected = json!(vec!["Rice"; 30]);
    expected[3] = json!("INSUFFICIENT_FUNDS");
    assert_eq!(outcomes(2).await, expected);
    while screen.next().await != json!({ "subscriptionsToCome": 0, "dishes": [{ "portions": 29 }] }) {}
    assert_eq!(crate::inbox::kinds(&canteen, &members[3].diner).await, json!(["SUBSCRIPTION_FAILED"]));
    assert_eq!(canteen.manage("mealSubscriptionsRun", json!({ "date": "2027-03-02" })).await.get("ordered"), 0);

    at(&canteen, 3, "13:31").await;

    eventually("all are missed", async || outcomes(3).await == json!(vec!["MISSED"; 30])).await;
    assert_eq!(canteen.order_count().await, 29);
}

#[tokio::test]
async fn a_pause_an_order_of_their_own_and_a_cancellation_each_stop_a_meal() {
    let canteen = open().await;
    let (dish, member) = (canteen.dish(json!({ "name": "Rice" })).await, canteen.member_with(9000, 0).await);
    let subscription = subscribe(&canteen, &member, json!({})).await.get("mealSubscription");
    assert_eq!(subscribe(&canteen, &member, json!({ "weekdays": ["FRIDAY"] })).await.outcome(), "DUPLICATE periods");
    let pause = with(subscription.clone(), json!({ "resumeOn": "2027-03-03" }));
    member.diner.call("mealSubscriptionPause", pause).await.ok();
    canteen.buy(&member, &dish, 1, json!({ "meal": lunch(3) })).await.ok();
    let mut screen = Socket::open(&member.diner).await;
    screen.subscribe("1", "mealSubscriptionUpdated", subscription.clone(), "status upcoming { meal { date } }").await;
    let coming = json!(["2027-03-03", "2027-03-04", "2027-03-05"]);
    assert_eq!(each(&screen.next().await["upcoming"], "/meal/date"), coming);

    let mut days = Vec::new();
    for day in 2..=5 {
        at(&canteen, day, "07:00").await;
        days.push(told(&meal(&member, day).await));
        if day == 4 {
            member.diner.act("mealSubscriptionCancel", &subscription).await.ok();
        }
    }

    assert_eq!(json!(days), json!([null, "SKIPPED", "Rice", null]));
    assert_eq!(member.diner.act("mealSubscriptionResume", &subscription).await.code(), "WRONG_STATUS");
    while screen.next().await["status"] != "CANCELLED" {}
}

#[tokio::test]
async fn portions_that_are_kept_back_go_to_subscribers_and_then_on_sale() {
    let canteen = open().await;
    let (dish, member) = (canteen.dish(json!({ "name": "Rice" })).await, canteen.member_with(9000, 0).await);
    canteen.set(json!({ "mealPlanning": "MANUAL" })).await.ok();
    let entries = json!([{ "itemId": dish["id"], "portions": 5, "keptForSubscribers": 3 }]);
    canteen.manage("mealPlanSave", json!({ "input": { "meal": lunch(2), "entries": entries } })).await.ok();
    subscribe(&canteen, &member, json!({})).await.ok();
    let early = canteen.member_with(9000, 0).await;
    assert_eq!(canteen.buy(&early, &dish, 3, json!({ "meal": lunch(2) })).await.code(), "SOLD_OUT");
    canteen.buy(&early, &dish, 2, json!({ "meal": lunch(2) })).await.ok();

    at(&canteen, 2, "07:00").await;

    assert_eq!(told(&meal(&member, 2).await), "Rice");
    assert_eq!(canteen.entry(&dish, lunch(2)).await["portionsLeft"], 2);
}

#[tokio::test]
async fn a_menu_that_is_mostly_drinks_still_gives_meals_and_a_reset_keeps_their_allergens() {
    let canteen = open().await;
    for (name, price) in
        [("Rice", 1500), ("Noodles", 1400), ("Cola", 300), ("Tea", 300), ("Juice", 300), ("Water", 200)]
    {
        canteen.dish(json!({ "name": name, "price": price, "allergens": [] })).await;
    }
    canteen.dish(json!({ "name": "Satay", "price": 1450, "allergens": ["PEANUTS"] })).await;
    let member = canteen.member_with(9000, 0).await;
    member.diner.call("dietUpdate", json!({ "input": { "allergens": ["PEANUTS"] } })).await.ok();
    subscribe(&canteen, &member, json!({})).await.ok();
    canteen.owner.call("memberPasswordReset", json!({ "id": member.id })).await.ok();

    let mut week = Vec::new();
    for day in 2..=5 {
        at(&canteen, day, "07:00").await;
        let selection =
            format!("nodes {{ meals(date: \"2027-03-0{day}\") {{ order {{ dinerAllergens lines {{ name }} }} }} }}");
        let meal = canteen.manager.select("mealSubscriptions", canteen.here(json!({})), &selection).await.get("nodes")
            [0]["meals"][0]
            .take();
        assert_eq!(meal["order"]["dinerAllergens"], json!(["PEANUTS"]));
        week.push(told(&meal));
    }

    assert_eq!(json!(week), json!(["Rice", "Noodles", "Rice", "Noodles"]));
}

#[tokio::test]
async fn a_meal_is_ordered_once_whatever_else_covers_it() {
    let canteen = open().await;
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member_with(9000, 0).await);
    let saturday = json!({ "input": { "set": [{ "date": "2027-03-06", "working": true }] } });
    canteen.manage("calendarUpdate", saturday).await.ok();
    at(&canteen, 5, "20:00").await;
    for terms in [json!({}), json!({ "weekdays": ["SATURDAY"] })] {
        subscribe(&canteen, &member, terms).await.ok();
    }
    at(&canteen, 6, "07:00").await;
    assert_eq!(canteen.balances(&member).await, [7800, 0]);

    // A group that may yet feed them is waited for, and so is an order that they may yet pay.
    at(&canteen, 8, "06:00").await;
    let group = json!({ "meal": lunch(8), "deadline": "2027-03-08T09:00:00+08:00" });
    crate::group_orders::start(&canteen, &member.diner, &dish, group).await.ok();
    at(&canteen, 8, "08:55").await;
    canteen.buy(&member, &dish, 1, json!({ "meal": lunch(8), "payFromWallet": false })).await.ok();
    at(&canteen, 8, "09:05").await;
    assert_eq!(meal(&member, 8).await, Value::Null);
    at(&canteen, 8, "09:15").await;
    assert_eq!(meal(&member, 8).await["outcome"], "ORDERED");
    assert_eq!(canteen.balances(&member).await, [6600, 0]);
}

#[tokio::test]
async fn it_waits_for_a_late_plan_and_follows_new_terms_and_preferred_slots() {
    let canteen = open().await;
    let (rice, soup) = (canteen.dish(json!({ "name": "Rice" })).await, canteen.dish(json!({ "name": "Soup" })).await);
    canteen.set(json!({ "mealPlanning": "MANUAL" })).await.ok();
    canteen.slot("LUNCH", "11:00", "12:00", 9).await;
    let late = canteen.slot("LUNCH", "12:00", "13:00", 1).await;
    let members = [canteen.member_with(9000, 0).await, canteen.member_with(9000, 0).await];
    for member in &members {
        let subscription = subscribe(&canteen, member, json!({})).await.get("mealSubscription");
        let terms = json!({
            "periods": ["LUNCH"], "startDate": "2027-03-02", "maxPrice": 1500, "favourites": [line(&soup, 1)],
            "pickupSlotIds": [late["id"]],
        });
        for step in ["mealSubscriptionPause", "mealSubscriptionUpdate", "mealSubscriptionResume"] {
            member.diner.call(step, with(subscription.clone(), json!({ "input": terms }))).await.ok();
        }
    }
    at(&canteen, 2, "07:05").await;
    assert_eq!(meal(&members[0], 2).await, Value::Null);

    let entries = json!([{ "itemId": rice["id"] }, { "itemId": soup["id"] }]);
    canteen.manage("mealPlanSave", json!({ "input": { "meal": lunch(2), "entries": entries } })).await.ok();
    canteen.sweep().await;

    for (member, from) in members.iter().zip(["2027-03-02T04:00:00.000Z", "2027-03-02T03:00:00.000Z"]) {
        let order = member.diner.reload(&meal(member, 2).await["order"]).await;
        assert_eq!(json!([order["lines"][0]["name"], order["pickupWindow"]["from"]]), json!(["Soup", from]));
    }
    at(&canteen, 2, "14:00").await;
    assert_eq!(members[0].diner.reload(&meal(&members[0], 2).await["order"]).await["status"], "UNCOLLECTED");
    members[0].diner.call("accountDelete", json!({})).await.ok();
    assert_eq!(
        canteen.manager.select("mealSubscriptions", canteen.here(json!({})), "totalCount").await.get("totalCount"),
        1
    );
}
