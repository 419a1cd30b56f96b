//! Holidays, make-up workdays and cut-offs.

use crate::support::*;

fn lunch(day: u32) -> Value {
    with(march(day), json!({ "period": "LUNCH" }))
}

async fn open(more: Value) -> TestCanteen {
    let hours = with(json!({ "period": "LUNCH", "opensAt": "11:00", "closesAt": "13:30" }), more);
    TestCanteen::with_branch(json!({ "mealHours": [hours] })).await
}

/// A year's file, with these days off and these worked.
fn year_file(year: i32, off: &[&str], worked: &[&str]) -> Value {
    let days =
        off.iter().chain(worked).map(|date| json!({ "name": "节日", "date": date, "isOffDay": off.contains(date) }));
    json!({ "json": format!("\u{feff}{:#}", json!({ "year": year, "papers": [], "days": Vec::from_iter(days) })) })
}

async fn calendar(canteen: &TestCanteen, selection: &str) -> Value {
    canteen
        .anyone
        .select("branch", json!({ "id": canteen.branch }), &format!("calendar {{ {selection} }}"))
        .await
        .get("calendar")
}

#[tokio::test]
async fn a_holiday_and_a_make_up_saturday_drive_meals_and_subsidy() {
    let canteen = open(json!({ "days": "WORKING" })).await;
    let rule = json!({ "subsidy": { "every": "WORKING_DAY", "amount": 1000, "expires": "NEVER" } });
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member(canteen.in_group(rule).await).await);
    assert!(canteen.menu(lunch(3)).await.is_object());

    canteen.manage("calendarImport", year_file(2027, &["2027-03-03"], &["2027-03-06"])).await.ok();

    let mut week = Vec::new();
    for day in 1..=7 {
        canteen.set_time(&format!("2027-03-0{day}T12:00:00+08:00")).await;
        let order = canteen.order(&canteen.guest().await, &dish, 1).await;
        week.push(json!([
            order.code(),
            canteen.balances(&member).await[1],
            canteen.menu(Value::Null).await["meal"]["date"].as_str().unwrap()[8..]
        ]));
    }
    assert_eq!(
        json!(week),
        json!([
            ["OK", 1000, "01"],
            ["OK", 2000, "02"],
            ["CLOSED", 2000, "04"],
            ["OK", 3000, "04"],
            ["OK", 4000, "05"],
            ["OK", 5000, "06"],
            ["CLOSED", 5000, "08"]
        ])
    );
}

#[tokio::test]
async fn an_import_keeps_what_staff_entered_and_a_year_with_no_days_stays_unknown() {
    let canteen = open(json!({})).await;
    let import = async |file| canteen.manage("calendarImport", file).await;
    let working =
        async || each(&calendar(&canteen, "specialDays(year: 2027) { date working }").await["specialDays"], "/working");
    for (file, cause) in [
        (year_file(2027, &[], &[]), "not been announced"),
        (json!({ "json": "{\n\"year\": 2027 " }), "line 2"),
        (year_file(2027, &["2031-01-01"], &[]), "far from"),
    ] {
        assert!(import(file).await.message().contains(cause));
    }
    assert_eq!(calendar(&canteen, "unknownYears").await["unknownYears"], json!([2027]));

    canteen
        .manage("calendarUpdate", json!({ "input": { "set": [{ "date": "2027-05-01", "working": true }] } }))
        .await
        .ok();
    import(year_file(2027, &["2027-05-01", "2027-05-02", "2027-05-03"], &[])).await.ok();
    assert_eq!(working().await, json!([true, false, false]));
    canteen.set_time("2027-12-01T12:00:00+08:00").await;
    assert_eq!(calendar(&canteen, "unknownYears").await["unknownYears"], json!([2028]));

    // The next year's notice governs the end of December, whichever file is read last.
    import(year_file(2028, &["2028-01-01"], &["2027-12-26"])).await.ok();
    import(year_file(2027, &["2027-05-02", "2027-12-26"], &[])).await.ok();
    assert_eq!(working().await, json!([true, false, true]));
    canteen.manage("calendarUpdate", json!({ "input": { "unset": ["2027-05-01"] } })).await.ok();
    assert_eq!(
        calendar(&canteen, "unknownYears isWorkingDay(date: \"2027-05-01\")").await,
        json!({ "unknownYears": [], "isWorkingDay": false })
    );
}

#[tokio::test]
async fn a_day_that_has_orders_is_not_closed_and_a_long_break_still_has_a_next_meal() {
    let canteen = open(json!({ "days": "WORKING" })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let order = canteen.place(&diner, json!({ "lines": [line(&dish, 1)], "meal": lunch(3) })).await.get("order");
    let days: Vec<_> = (1..=30).map(|day| json!({ "date": march(day)["date"], "working": false })).collect();
    let close = async || canteen.manage("calendarUpdate", json!({ "input": { "set": days } })).await;

    assert!(close().await.message().starts_with("2027-03-03 has orders"));
    diner.act("orderCancel", &order).await.ok();
    close().await.ok();

    assert_eq!(canteen.menu(Value::Null).await["meal"], lunch(31));
}

#[tokio::test]
async fn cut_offs_on_the_day_before_bind_diners_and_not_staff() {
    let cutoffs = json!({ "orderCutoff": { "daysBefore": 1, "at": "17:00" }, "cancelCutoff": { "daysBefore": 1, "at": "20:00" } });
    let canteen = open(cutoffs).await;
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member_with(9000, 0).await);
    let buy = async || canteen.buy(&member, &dish, 1, json!({ "meal": lunch(2) })).await;

    canteen.set_time("2027-03-01T16:59:59+08:00").await;
    let orders = [buy().await.get("order"), buy().await.get("order")];
    assert_eq!(canteen.menu(lunch(2)).await["orderable"], true);
    canteen.advance(1).await;
    assert_eq!(
        json!([buy().await.outcome(), canteen.menu(lunch(2)).await["orderable"]]),
        json!(["CLOSED meal", false])
    );
    canteen
        .manager
        .call("counterOrderPlace", canteen.order_input(json!({ "lines": [line(&dish, 1)], "meal": lunch(2) })))
        .await
        .ok();

    canteen.advance(3 * HOUR - 1).await;
    member.diner.act("orderCancel", &orders[0]).await.ok();
    canteen.advance(1).await;
    assert_eq!(member.diner.act("orderCancel", &orders[1]).await.code(), "WRONG_STATUS");
    canteen.manager.act("orderCancel", &orders[1]).await.ok();
}

#[tokio::test]
async fn a_cut_off_in_the_small_hours_belongs_to_the_meal_that_runs_past_midnight() {
    let canteen = open(json!({ "opensAt": "18:00", "closesAt": "02:00", "orderCutoff": { "at": "01:30" } })).await;
    let until = canteen.anyone.select("menu", canteen.here(json!({})), "ordersUntil").await.get("ordersUntil");
    assert_eq!(until, "2027-03-01T17:30:00.000Z");

    let hours = |more| with(json!({ "period": "LUNCH", "opensAt": "11:00", "closesAt": "13:30" }), more);
    for (hours, outcome) in [
        (json!([hours(json!({ "orderCutoff": { "at": "13:31" } }))]), "INVALID_INPUT mealHours.0.orderCutoff"),
        (json!([hours(json!({ "days": "WORKING" })), hours(json!({}))]), "INVALID_INPUT mealHours.1.period"),
        (json!([hours(json!({ "days": "WORKING" })), hours(json!({ "days": "REST" }))]), "OK"),
    ] {
        assert_eq!(canteen.set(json!({ "mealHours": hours })).await.outcome(), outcome);
    }
}
