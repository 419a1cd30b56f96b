//! Subsidy that is granted by rule, capped, and lapses.

use crate::support::*;

fn rule(every: &str, amount: i64, expires: &str) -> Value {
    json!({ "subsidy": { "every": every, "amount": amount, "expires": expires } })
}

async fn subsidy_on(canteen: &TestCanteen, member: &Member, day: &str) -> i64 {
    canteen.set_time(&format!("2027-{day}T00:00:00+08:00")).await;
    canteen.balances(member).await[1]
}

async fn entries(canteen: &TestCanteen, member: &Member) -> Value {
    each(&canteen.wallet(member, "statement { nodes { amount } }").await["statement"]["nodes"], "/amount")
}

#[tokio::test]
async fn a_month_is_granted_once_whatever_servers_run_and_groups_change() {
    let mut canteen = TestCanteen::open().await;
    canteen.second_server().await;
    let (staff, other) = (
        canteen.in_group(rule("MONTH", 30000, "END_OF_MONTH")).await,
        canteen.in_group(rule("MONTH", 100, "NEVER")).await,
    );
    let member = canteen.member(staff.clone()).await;
    assert_eq!(subsidy_on(&canteen, &member, "03-15").await, 30000);
    for group in [other, staff] {
        canteen.change_member(&member, group).await.ok();
        canteen.sweep().await;
    }
    canteen.restart().await;
    assert_eq!(subsidy_on(&canteen, &member, "03-31").await, 30000);

    assert_eq!(subsidy_on(&canteen, &member, "04-01").await, 30000);
    subsidy_on(&canteen, &member, "04-02").await;
    assert_eq!(entries(&canteen, &member).await, json!([-30000, 30000, 30000]));
}

#[tokio::test]
async fn working_days_are_made_up_after_downtime_but_not_after_a_freeze() {
    let canteen = TestCanteen::open().await;
    let kept = canteen.member(canteen.in_group(rule("WORKING_DAY", 1000, "NEVER")).await).await;
    let daily = canteen.member(canteen.in_group(rule("WORKING_DAY", 1000, "END_OF_DAY")).await).await;
    canteen.sweep().await;

    // From Monday to the next Monday.
    assert_eq!([subsidy_on(&canteen, &kept, "03-08").await, canteen.balances(&daily).await[1]], [6000, 1000]);
    assert_eq!(entries(&canteen, &daily).await, json!([1000, -1000, 1000]));
    canteen.change_member(&kept, json!({ "frozen": true })).await.ok();
    assert_eq!(subsidy_on(&canteen, &kept, "03-12").await, 6000);
    canteen.change_member(&kept, json!({ "frozen": false })).await.ok();
    assert_eq!([subsidy_on(&canteen, &kept, "03-14").await, canteen.balances(&daily).await[1]], [7000, 0]);

    subsidy_on(&canteen, &kept, "09-01").await;
    subsidy_on(&canteen, &kept, "09-02").await;
    assert!(list(&canteen.wallet(&kept, "grants { left }").await["grants"]).len() < 40, "old grants are merged");
}

#[tokio::test]
async fn a_grant_that_comes_ahead_pays_for_its_own_day_alone() {
    let canteen = TestCanteen::open().await;
    let mut terms = rule("WORKING_DAY", 1200, "END_OF_DAY");
    terms["subsidy"]["daysAhead"] = json!(1);
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member(canteen.in_group(terms).await).await);
    canteen.sweep().await;

    let mut codes = Vec::new();
    for day in [1, 1, 3, 2] {
        codes.push(canteen.buy(&member, &dish, 1, json!({ "meal": march(day) })).await.code());
    }
    assert_eq!(codes, ["OK", "INSUFFICIENT_FUNDS", "INSUFFICIENT_FUNDS", "OK"]);
}

#[tokio::test]
async fn the_cap_holds_over_all_of_a_meals_orders_at_all_branches() {
    let canteen = TestCanteen::open().await;
    let other = canteen.another_branch(json!({})).await;
    let member = canteen.member(canteen.in_group(json!({ "subsidyPerMeal": 1500 })).await).await;
    for fund in ["CASH", "SUBSIDY"] {
        canteen.credit(&member, fund, 10000, json!({})).await.ok();
    }
    let (here, there) = (canteen.dish(json!({})).await, other.dish(json!({})).await);

    let first = canteen.buy(&member, &here, 1, json!({})).await.get("order");
    join_all([
        other.buy(&member, &there, 1, json!({})),
        canteen.buy(&member, &here, 1, json!({})),
        canteen.buy(&member, &here, 1, json!({})),
    ])
    .await;
    assert_eq!(canteen.balances(&member).await, [6700, 8500]);

    member.diner.act("orderCancel", &first).await.ok();
    canteen.buy(&member, &here, 2, json!({})).await.ok();
    assert_eq!(canteen.balances(&member).await, [5500, 8500], "a refund makes room under the cap");
    canteen.buy(&member, &here, 1, json!({ "meal": march(2) })).await.ok();
    assert_eq!(canteen.balances(&member).await, [5500, 7300]);
}

#[tokio::test]
async fn expired_subsidy_that_is_refunded_stays_expired() {
    let canteen = TestCanteen::open().await;
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member_with(400, 0).await);
    canteen.credit(&member, "SUBSIDY", 2000, json!({ "expiresOn": "2027-03-01" })).await.ok();
    let orders = [
        canteen.buy(&member, &dish, 1, json!({})).await.get("order"),
        canteen.buy(&member, &dish, 1, json!({})).await.get("order"),
    ];

    for (order, day, cash) in [(&orders[0], "03-02", 0), (&orders[1], "03-09", 400)] {
        subsidy_on(&canteen, &member, day).await;
        canteen.manager.act("orderCancel", order).await.ok();
        assert_eq!(canteen.balances(&member).await, [cash, 0]);
        assert_eq!(canteen.buy(&member, &dish, 1, json!({})).await.code(), "INSUFFICIENT_FUNDS");
    }
}

#[tokio::test]
async fn a_month_that_began_under_a_daily_rule_is_granted_for_its_remaining_days() {
    let canteen = TestCanteen::open().await;
    let member = canteen.member(canteen.in_group(rule("WORKING_DAY", 1000, "NEVER")).await).await;
    assert_eq!(subsidy_on(&canteen, &member, "03-02").await, 2000);

    canteen.change_member(&member, canteen.in_group(rule("MONTH", 31000, "NEVER")).await).await.ok();

    assert_eq!(subsidy_on(&canteen, &member, "03-03").await, 2000 + 29000);
}
