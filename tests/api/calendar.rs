//! Opening hours and business days.

use crate::support::*;

async fn today(canteen: &TestCanteen) -> Value {
    canteen.anyone.select("branch", json!({ "id": canteen.branch }), "today").await.get("today")
}

#[tokio::test]
async fn a_night_belongs_to_the_day_on_which_it_opened() {
    let hours = json!([{ "period": "SUPPER", "opensAt": "18:00", "closesAt": "02:00" }]);
    let canteen = TestCanteen::with_branch(json!({ "mealHours": hours, "slotLeadMinutes": 30, "daysAhead": 0 })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let time = |half_hours: i32| format!("{:02}:{:02}", half_hours / 2 % 24, half_hours % 2 * 30);
    for start in 36..52 {
        canteen.slot("SUPPER", &time(start), &time(start + 1), 5).await;
    }
    let friday = json!({ "date": "2027-03-05", "period": "SUPPER" });

    canteen.set_time("2027-03-05T23:00:00+08:00").await;
    let offered = each(&canteen.menu(Value::Null).await["pickupSlots"], "/slot/startsAt");
    assert_eq!(offered, json!(["23:30", "00:00", "00:30", "01:00", "01:30"]));

    canteen.set_time("2027-03-06T01:00:00+08:00").await;
    assert_eq!(today(&canteen).await, "2027-03-05");
    let order = canteen.unpaid_order(&diner, &dish).await;
    assert_eq!(json!([order["meal"], order["pickupWindow"]["from"]]), json!([friday, "2027-03-05T17:30:00.000Z"]));
    let saturday = json!({ "lines": [line(&dish, 1)], "meal": { "date": "2027-03-06", "period": "SUPPER" } });
    assert_eq!(canteen.place(&diner, saturday.clone()).await.outcome(), "CLOSED meal");

    canteen.set_time("2027-03-06T02:00:00+08:00").await;
    assert_eq!(today(&canteen).await, "2027-03-06");
    assert_eq!(canteen.order(&diner, &dish, 1).await.outcome(), "CLOSED meal");
    assert_eq!(
        canteen.place(&diner, json!({ "lines": [line(&dish, 1)], "meal": friday })).await.outcome(),
        "CLOSED meal"
    );
    assert_eq!(canteen.place(&diner, saturday).await.code(), "OK");
}

#[tokio::test]
async fn the_day_is_the_branchs_and_not_the_servers() {
    let canteen = TestCanteen::open().await;
    canteen.set_time("2027-03-01T23:30:00Z").await;
    canteen.paid_order(&canteen.guest().await, &canteen.dish(json!({})).await).await;

    for (date, orders) in [("2027-03-01", 0), ("2027-03-02", 1)] {
        let on_that_day = canteen.here(json!({ "filter": { "from": date, "to": date } }));
        assert_eq!(canteen.manager.select("orders", on_that_day, "totalCount").await.get("totalCount"), orders);
    }
}

#[tokio::test]
async fn opening_hours_follow_daylight_saving() {
    let hours = json!([{ "period": "BREAKFAST", "opensAt": "07:00", "closesAt": "09:00" }]);
    let canteen = TestCanteen::with_branch(json!({ "mealHours": hours, "timeZone": "America/New_York" })).await;

    for (date, opens) in [("2027-03-13", "2027-03-13T12:00:00.000Z"), ("2027-03-14", "2027-03-14T11:00:00.000Z")] {
        let meal = canteen.here(json!({ "meal": { "date": date, "period": "BREAKFAST" } }));
        assert_eq!(canteen.anyone.select("menu", meal, "opensAt").await.get("opensAt"), opens);
    }
}

#[tokio::test]
async fn the_menu_shows_the_meal_being_served_or_else_the_next() {
    let hours = json!([
        { "period": "LUNCH", "opensAt": "11:00", "closesAt": "13:00", "weekdays": ["MONDAY", "THURSDAY"] },
        { "period": "DINNER", "opensAt": "17:00", "closesAt": "19:00", "weekdays": ["MONDAY"] },
    ]);
    let canteen = TestCanteen::with_branch(json!({ "mealHours": hours })).await;

    for (time, date, period) in
        [("12:59", "2027-03-01", "LUNCH"), ("13:00", "2027-03-01", "DINNER"), ("19:00", "2027-03-04", "LUNCH")]
    {
        canteen.set_time(&format!("2027-03-01T{time}:00+08:00")).await;
        assert_eq!(canteen.menu(Value::Null).await["meal"], json!({ "date": date, "period": period }));
    }
    assert_eq!(canteen.menu(json!({ "date": "2027-03-02", "period": "LUNCH" })).await, Value::Null);
}

#[tokio::test]
async fn orders_are_taken_from_today_to_the_days_ahead_while_the_branch_is_open() {
    let canteen = TestCanteen::with_branch(json!({ "daysAhead": 2 })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let order_for = async |date: &str| {
        let meal = json!({ "date": date, "period": "ALL_DAY" });
        let code = canteen.place(&diner, json!({ "lines": [line(&dish, 1)], "meal": meal })).await.code();
        assert_eq!(canteen.menu(meal).await["orderable"], code == "OK");
        code
    };

    for (date, code) in [
        ("2027-02-28", "CLOSED"),
        ("2027-03-03", "OK"),
        ("2027-03-04", "CLOSED"),
        ("9999-12-31", "CLOSED"),
        ("0000-01-01", "CLOSED"),
    ] {
        assert_eq!(order_for(date).await, code, "{date}");
    }
    for (open, code) in [(false, "CLOSED"), (true, "OK")] {
        canteen.manager.call("branchSetOpen", json!({ "id": canteen.branch, "open": open })).await.ok();
        assert_eq!(order_for("2027-03-01").await, code);
    }
}
