//! Standing menus.

use crate::support::*;

fn only(item: &Value) -> Value {
    json!([{ "itemId": item["id"] }])
}

#[tokio::test]
async fn a_draft_is_previewed_unseen_and_takes_effect_when_published() {
    let canteen = TestCanteen::open().await;
    let (laksa, tea) = (canteen.dish(json!({ "name": "Laksa" })).await, canteen.dish(json!({ "name": "Tea" })).await);
    let diner = canteen.guest().await;
    canteen.order(&diner, &laksa, 2).await.ok();
    let draft = canteen.draft(json!([{ "itemId": laksa["id"], "price": 900, "portions": 5 }]), json!({})).await;
    let mut screen = Socket::watching(&diner, "menuUpdated", canteen.here(json!({}))).await;
    let live = screen.next().await;

    let preview = canteen.manager.act("menuPreview", &draft).await.ok();

    let entries =
        json!([{ "item": { "id": laksa["id"], "name": "Laksa" }, "price": 900, "soldOut": false, "portionsLeft": 3 }]);
    assert_eq!(json!([preview["sections"][0]["entries"], preview["orderable"]]), json!([entries, false]));
    assert_ne!(preview["id"], live["id"]);
    assert_eq!(canteen.menu(Value::Null).await, live);

    canteen.manager.act("menuVersionPublish", &draft).await.ok();

    assert_eq!(screen.next().await["sections"][0]["entries"], entries);
    assert_eq!(canteen.order(&diner, &tea, 1).await.code(), "NOT_ON_MENU");
    assert_eq!(canteen.order(&diner, &laksa, 4).await.code(), "SOLD_OUT");
    let stale = json!({ "lines": [line(&laksa, 3)], "expectedTotal": 3600 });
    assert_eq!(canteen.place(&diner, stale).await.refusal()["currentTotal"], 2700);
    assert_eq!(canteen.order(&diner, &laksa, 3).await.get("order")["total"], 2700);
}

#[tokio::test]
async fn the_last_published_that_matches_is_in_force() {
    let hours = [("LUNCH", "11:00", "14:00"), ("DINNER", "17:00", "20:00")]
        .map(|(period, opens, closes)| json!({ "period": period, "opensAt": opens, "closesAt": closes }));
    let canteen = TestCanteen::with_branch(json!({ "mealHours": hours })).await;
    let mut dishes = Vec::new();
    for name in ["lunch", "friday", "festival"] {
        dishes.push(canteen.dish(json!({ "name": name })).await);
    }
    let friday = canteen.draft(only(&dishes[1]), json!({ "weekdays": ["FRIDAY"] })).await;
    let lunch = canteen.publish(only(&dishes[0]), json!({ "periods": ["LUNCH"] })).await;
    canteen.manager.act("menuVersionPublish", &friday).await.ok();
    canteen.publish(only(&dishes[2]), json!({ "firstDay": "2027-03-11", "lastDay": "2027-03-12" })).await;
    let offered = async |day, period| canteen.names(with(march(day), json!({ "period": period }))).await;

    for (day, period, names) in [
        (4, "LUNCH", &["lunch"][..]),
        (4, "DINNER", &["lunch", "friday", "festival"]),
        (5, "LUNCH", &["friday"]),
        (10, "LUNCH", &["lunch"]),
        (11, "LUNCH", &["festival"]),
        (12, "DINNER", &["festival"]),
        (13, "LUNCH", &["lunch"]),
    ] {
        assert_eq!(offered(day, period).await, json!(names), "{day} {period}");
    }
    assert_eq!(
        canteen.manager.act("menuPreview", &friday).await.get("meal"),
        json!({ "date": "2027-03-05", "period": "LUNCH" })
    );

    canteen.manager.act("menuVersionWithdraw", &friday).await.ok();
    assert_eq!(offered(5, "LUNCH").await, json!(["lunch"]));
    canteen.manager.act("menuVersionWithdraw", &lunch).await.ok();
    canteen.manager.act("menuVersionPublish", &lunch).await.ok();
    assert_eq!(offered(11, "LUNCH").await, json!(["lunch"]));
    // The menu that names no meal turns with the clock.
    assert_eq!(canteen.names(Value::Null).await, json!(["lunch"]));
    canteen.advance(3 * HOUR).await;
    assert_eq!(list(&canteen.names(Value::Null).await).len(), 3);
}

#[tokio::test]
async fn a_published_menu_is_changed_by_copying_it() {
    let canteen = TestCanteen::open().await;
    let (dish, cola) =
        (canteen.dish(json!({})).await, canteen.dish(json!({ "stock": { "mode": "RUNNING", "portions": 5 } })).await);
    let published = canteen.publish(only(&dish), json!({})).await;
    let edit = async |version: &Value, more| {
        let input = with(json!({ "name": "Spring", "entries": [{ "itemId": dish["id"], "price": 1 }] }), more);
        canteen.manager.call("menuVersionUpdate", json!({ "id": version["id"], "input": input })).await
    };
    assert_eq!(
        [edit(&published, json!({})).await.code(), canteen.manager.act("menuVersionDelete", &published).await.code()],
        ["WRONG_STATUS"; 2]
    );

    let copy = canteen
        .manager
        .call("menuVersionCopy", json!({ "id": published["id"], "name": "Spring" }))
        .await
        .get("menuVersion");

    for (more, field) in [
        (json!({ "firstDay": "2027-03-02", "lastDay": "2027-03-01" }), "lastDay"),
        (json!({ "weekdays": [] }), "weekdays"),
        (json!({ "entries": [{ "itemId": dish["id"] }, { "itemId": dish["id"] }] }), "entries.1.itemId"),
        (json!({ "entries": [{ "itemId": dish["id"], "price": -1 }] }), "entries.0.price"),
        (json!({ "entries": [{ "itemId": cola["id"], "portions": 1 }] }), "entries.0.portions"),
    ] {
        assert_eq!(edit(&copy, more).await.outcome(), format!("INVALID_INPUT {field}"));
    }
    edit(&copy, json!({})).await.ok();
    assert_eq!(canteen.entry(&dish, Value::Null).await["price"], 1200);
    canteen.manager.act("menuVersionPublish", &copy).await.ok();
    assert_eq!(canteen.entry(&dish, Value::Null).await["price"], 1);
    let empty = canteen.draft(json!([]), json!({})).await;
    assert_eq!(canteen.manager.act("menuVersionPublish", &empty).await.code(), "INVALID_INPUT");
    canteen.manager.act("menuVersionDelete", &empty).await.ok();
    let listed = canteen.manager.select("menuVersions", canteen.here(json!({})), "nodes { name }").await.get("nodes");
    assert_eq!(each(&listed, "/name"), json!(["Spring", "Draft"]));
}
