//! Who changed what.

use crate::{
    diner_accounts::{KEY, MINI_PROGRAM, add_app},
    support::*,
};

async fn log(caller: &Caller, filter: Value, selection: &str) -> Value {
    caller
        .select("auditLog", json!({ "filter": filter, "first": 100 }), &format!("nodes {{ {selection} }}"))
        .await
        .get("nodes")
}

#[tokio::test]
async fn an_entry_says_who_changed_which_fields_from_what_to_what() {
    let canteen = TestCanteen::open().await;
    let dish = canteen.dish(json!({ "name": "Laksa", "description": "Hot" })).await;
    canteen.advance(HOUR).await;
    canteen
        .owner
        .call(
            "dishUpdate",
            json!({ "id": dish["id"], "input": { "price": 1400, "description": null, "allergens": ["TREE_NUTS"] } }),
        )
        .await
        .ok();
    assert_eq!(canteen.change_dish(&dish, json!({ "price": -1 })).await.code(), "INVALID_INPUT");
    canteen.change_dish(&dish, json!({ "price": 1400 })).await.ok();

    let filter = json!({ "subjectId": dish["id"], "from": "2027-03-01T05:00:00Z" });
    let entries =
        log(&canteen.manager, filter, "by at action subject subjectName changes { field before after }").await;

    let changes = json!([
        { "field": "description", "before": "\"Hot\"", "after": null },
        { "field": "price", "before": "1200", "after": "1400" },
        { "field": "allergens", "before": null, "after": "[\"TREE_NUTS\"]" },
    ]);
    let entry = json!({
        "by": canteen.owner.own("username").await, "at": "2027-03-01T05:00:00.000Z", "action": "UPDATED", "subject": "DISH",
        "subjectName": "Laksa", "changes": changes,
    });
    assert_eq!(entries, json!([entry]));
}

#[tokio::test]
async fn every_kind_of_record_is_logged_and_no_secret_is() {
    let canteen = TestCanteen::with_flags(&[KEY, crate::printing::LOOPBACK]).await;
    canteen.set(json!({ "tableMode": "STAFF_OPENS" })).await.ok();
    canteen.create("printer", json!({ "name": "Off", "address": "127.0.0.1:9", "enabled": false })).await.ok();
    canteen.enrol(with(canteen.in_group(json!({})).await, json!({ "password": PASSWORD }))).await.ok();
    canteen.owner.call("activationCodesIssue", canteen.across(json!({}))).await.ok();
    let merchant = add_app(&canteen, "wechatMiniProgram", MINI_PROGRAM).await.get("merchant");
    let credentials = json!({ "wechatMiniProgram": { "appId": MINI_PROGRAM, "secret": "temporary one" } });
    canteen.owner.call("merchantUpdate", json!({ "id": merchant["id"], "credentials": credentials })).await.ok();
    let (dish, table) = (canteen.counted_dish(5).await, canteen.table("A1").await);
    canteen.setmeal(&[(&dish, 1)], json!({})).await;
    crate::meal_plans::plan(&canteen, 1, &[&dish], "REFUSE").await.ok();
    canteen.slot("ALL_DAY", "13:00", "14:00", 1).await;
    canteen.publish(json!([{ "itemId": dish["id"] }]), json!({})).await;
    canteen.manager.call("stockAdd", json!({ "input": { "itemId": dish["id"], "portions": 1 } })).await.ok();
    let visit = canteen.manager.act("tableOpen", &table).await.get("visit");
    canteen.manager.act("visitClose", &visit).await.ok();
    let link = canteen.manager.act("tableTokenReset", &table).await.get("table")["link"].take();
    canteen.manager.act("tableDelete", &table).await.ok();
    let (cook, id) = canteen.employee(&[]).await;
    let sign_in = cook.select("staffViewer", json!({}), "signIns { id }").await.get("signIns")[0].take();
    cook.call("passwordChange", json!({ "currentPassword": PASSWORD, "newPassword": "one of my own" })).await.ok();
    canteen.manager.act("signInEnd", &sign_in).await.ok();
    canteen.manager.call("employeePasswordReset", json!({ "id": id, "password": "temporary one" })).await.ok();
    let input = json!({ "name": "New", "contactName": "Desk", "phone": "110", "manager": account() });
    canteen
        .admin
        .act(
            "applicationDecline",
            &canteen.anyone.call("applicationCreate", json!({ "input": input })).await.get("application"),
        )
        .await
        .ok();

    let entries = log(&canteen.admin, json!({}), "subject action changes { before after }").await;

    for (ty, field) in [("AuditSubject", "/subject"), ("AuditAction", "/action")] {
        let values = canteen
            .anyone
            .document(&format!("{{ __type(name: \"{ty}\") {{ enumValues {{ name }} }} }}"))
            .await
            .get("enumValues");
        let logged = each(&entries, field);
        assert_eq!(
            Vec::from_iter(list(&values).iter().filter(|value| !list(&logged).contains(&value["name"]))),
            [&Value::Null; 0]
        );
    }
    let token = link.as_str().unwrap().rsplit('/').next().unwrap();
    for secret in ["argon2", PASSWORD, "one of my own", "temporary one", token, visit["code"].as_str().unwrap()] {
        assert!(!entries.to_string().contains(secret), "{secret}");
    }
}
