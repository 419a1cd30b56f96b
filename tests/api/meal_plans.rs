//! Dated menus.

use crate::support::*;

async fn open(planning: &str) -> (TestCanteen, [Value; 3]) {
    let canteen = TestCanteen::open().await;
    let dish = async |name| canteen.dish(json!({ "name": name })).await;
    let dishes = [dish("Rice").await, dish("Soup").await, dish("面").await];
    let sizes = json!([{ "period": "ALL_DAY", "dishes": 1, "setmeals": 0 }]);
    canteen.set(json!({ "mealPlanning": planning, "planSizes": sizes, "daysAhead": 3 })).await.ok();
    (canteen, dishes)
}

pub async fn plan(shop: &Shop, day: u32, dishes: &[&Value], ordered_items: &str) -> Answer {
    let entries: Vec<_> = dishes.iter().map(|dish| json!({ "itemId": dish["id"] })).collect();
    let input = json!({ "meal": march(day), "entries": entries });
    shop.manage("mealPlanSave", json!({ "input": input, "orderedItems": ordered_items })).await
}

async fn days(canteen: &TestCanteen, days: std::ops::RangeInclusive<u32>) -> Value {
    json!(join_all(days.map(|day| canteen.names(march(day)))).await)
}

#[tokio::test]
async fn a_meal_offers_its_plan_and_a_copy_spares_what_a_person_planned() {
    let (canteen, [rice, soup, _]) = open("MANUAL").await;
    for (day, dish) in [(1, &rice), (2, &rice), (4, &soup)] {
        plan(&canteen, day, &[dish], "REFUSE").await.ok();
    }
    assert_eq!(canteen.order(&canteen.guest().await, &soup, 1).await.code(), "NOT_ON_MENU");

    canteen.manage("mealPlansCopy", json!({ "from": "2027-03-01", "to": "2027-03-03", "days": 2 })).await.ok();
    plan(&canteen, 2, &[], "REFUSE").await.ok();

    assert_eq!(days(&canteen, 1..=4).await, json!([["Rice"], [], ["Rice"], ["Soup"]]));
}

#[tokio::test]
async fn the_nightly_job_fills_unplanned_days_without_repeats() {
    let (canteen, [_, _, noodles]) = open("AUTOMATIC").await;
    canteen.sweep().await;
    assert_eq!(days(&canteen, 1..=4).await, json!([["Rice"], ["Soup"], ["面"], ["Rice"]]));
    plan(&canteen, 5, &[&noodles], "REFUSE").await.ok();

    canteen.set_time("2027-03-03T02:00:00+08:00").await;

    assert_eq!(days(&canteen, 5..=6).await, json!([["面"], ["Soup"]]));
}

#[tokio::test]
async fn taking_off_an_ordered_item_shows_who_is_affected_and_can_refund_them() {
    let (canteen, [rice, soup, _]) = open("MANUAL").await;
    plan(&canteen, 1, &[&rice, &soup], "REFUSE").await.ok();
    let member = canteen.member_with(5000, 0).await;
    let alone = canteen.buy(&member, &soup, 1, json!({})).await.get("order");
    let both = canteen.buy(&member, &soup, 1, json!({ "lines": [line(&rice, 1), line(&soup, 1)] })).await.get("order");
    let affected = canteen.manage("mealPlanOrders", json!({ "meal": march(1), "itemIds": [soup["id"]] })).await.ok();
    assert_eq!(each(&affected, "/id"), json!([alone["id"], both["id"]]));
    assert_eq!(plan(&canteen, 1, &[&rice], "REFUSE").await.code(), "IN_USE");

    for _ in 0..2 {
        plan(&canteen, 1, &[&rice], "REFUND").await.ok();
        assert_eq!(canteen.balances(&member).await, [3800, 0]);
    }
    assert_eq!(canteen.manager.reload(&alone).await["status"], "CANCELLED");
    assert_eq!(canteen.manager.reload(&both).await["status"], both["status"]);
}

#[tokio::test]
async fn a_spreadsheet_is_imported_whole_or_not_at_all() {
    let (canteen, [rice, ..]) = open("MANUAL").await;
    let import = async |file: &str| canteen.manager.upload("mealPlanImport", canteen.here(json!({})), file).await;

    let bad = import("Date,Meal,Name\n2027-03-01,All day,Rice\n2027-03-02,All day,Pie").await;
    assert_eq!(json!([bad.code(), bad.refusal()["cell"]["row"]]), json!(["NOT_FOUND", 3]));
    assert_eq!(days(&canteen, 1..=2).await, json!([[], []]));

    import("本周菜单\n\n日期;餐次;菜品;份数;价格\n2027/3/1;全天;RICE;7;9.50\n2027年3月2日;全天;面;;").await.ok();
    assert_eq!(days(&canteen, 1..=2).await, json!([["Rice"], ["面"]]));
    let entry = canteen.entry(&rice, march(1)).await;
    assert_eq!(json!([entry["price"], entry["portionsLeft"]]), json!([950, 7]));
}

#[tokio::test]
async fn a_refund_is_for_what_that_change_takes_off_in_groups_too() {
    let (canteen, [rice, soup, noodles]) = open("MANUAL").await;
    plan(&canteen, 1, &[&rice, &soup, &noodles], "REFUSE").await.ok();
    let members = [canteen.member_with(5000, 0).await, canteen.member_with(5000, 0).await];
    canteen.buy(&members[0], &soup, 1, json!({})).await.ok();
    plan(&canteen, 1, &[&rice, &noodles], "KEEP").await.ok();
    let wallet = json!({ "payFromWallet": true });
    let group = crate::group_orders::start(&canteen, &members[0].diner, &rice, wallet.clone()).await.get("groupOrder");
    crate::group_orders::join(&members[1].diner, &group, &noodles, 1, wallet).await.ok();
    assert_eq!(plan(&canteen, 1, &[&rice], "REFUSE").await.code(), "IN_USE");

    plan(&canteen, 1, &[&rice], "REFUND").await.ok();
    members[0].diner.act("groupOrderClose", &group).await.ok();

    assert_eq!([canteen.balances(&members[0]).await, canteen.balances(&members[1]).await], [[2600, 0], [5000, 0]]);
}

#[tokio::test]
async fn a_plan_that_a_person_deleted_stays_deleted() {
    let (canteen, _) = open("AUTOMATIC").await;
    canteen.sweep().await;
    plan(&canteen, 3, &[], "REFUSE").await.ok();

    canteen.set_time("2027-03-02T02:00:00+08:00").await;

    assert_eq!(days(&canteen, 2..=4).await, json!([["Soup"], [], ["Rice"]]));
}
