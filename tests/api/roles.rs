//! Roles, and who may give them.

use crate::support::*;

async fn edit(caller: &Caller, id: &Value, patch: Value) -> Answer {
    caller.call("employeeUpdate", json!({ "id": id, "input": patch })).await
}

#[tokio::test]
async fn an_employee_holds_what_any_of_their_roles_allows_and_what_that_brings() {
    let canteen = TestCanteen::open().await;
    let input = json!({ "name": "Host", "permissions": ["MANAGE_TABLES"] });
    let shared = canteen.owner.call("roleCreate", json!({ "input": input })).await.get("role")["id"].take();
    let own = canteen.role(&["MANAGE_STOCK"]).await;

    let (host, _) = canteen.hire(&canteen.manager, json!({ "roleIds": [shared, own, shared] })).await;

    assert_eq!(host.own("permissions").await, json!(["VIEW_ORDERS", "SERVE_TABLES", "MANAGE_TABLES", "MANAGE_STOCK"]));
    assert_eq!(host.own("level").await, "BRANCH");
    assert_eq!(
        each(&canteen.manager.select("roles", json!({}), "level").await.ok(), "/level"),
        json!(["RESTAURANT", "BRANCH"])
    );
    assert_eq!(canteen.manager.call("roleUpdate", json!({ "id": shared, "input": input })).await.code(), "NOT_FOUND");
    assert_eq!(canteen.owner.own("permissions").await, json!(crate::access::PERMISSIONS));
    assert_eq!(list(&canteen.admin.own("permissions").await).last().unwrap(), "MANAGE_RESTAURANTS");
}

#[tokio::test]
async fn a_change_to_a_role_reaches_its_holders_on_every_server() {
    let mut canteen = TestCanteen::open().await;
    let (elsewhere, role) = (canteen.second_server().await, canteen.role(&["VIEW_ORDERS"]).await);
    let (cook, id) = canteen.hire(&canteen.manager, json!({ "roleIds": [role] })).await;
    let far = cook.at(&elsewhere.anyone.origin);
    let mut screen = Socket::watching(&far, "orderEvents", canteen.here(json!({}))).await;

    canteen
        .manager
        .call("roleUpdate", json!({ "id": role, "input": { "name": "Cook", "permissions": ["MANAGE_STOCK"] } }))
        .await
        .ok();

    within_a_second("the right is gone", async || {
        far.call("orders", canteen.here(json!({}))).await.code() == "FORBIDDEN"
    })
    .await;
    assert_eq!(screen.close_code().await, 4403);
    assert_eq!(cook.call("stockCounts", canteen.here(json!({}))).await.code(), "OK");
    assert_eq!(canteen.create("role", json!({ "name": " Cook", "permissions": [] })).await.outcome(), "DUPLICATE name");
    assert_eq!(canteen.manager.call("roleDelete", json!({ "id": role })).await.code(), "IN_USE");
    edit(&canteen.manager, &id, json!({ "roleIds": [] })).await.ok();
    assert_eq!(canteen.manager.call("roleDelete", json!({ "id": role })).await.get("deletedId"), role);
}

#[tokio::test]
async fn nobody_grants_or_takes_away_what_they_lack() {
    let canteen = TestCanteen::open().await;
    let own = canteen.role(&["MANAGE_EMPLOYEES", "HANDLE_ORDERS"]).await;
    let (clerk, clerk_id) = canteen.hire(&canteen.manager, json!({ "roleIds": [own] })).await;
    let (weak, strong) = (canteen.role(&["VIEW_ORDERS"]).await, canteen.role(&["CANCEL_ORDERS"]).await);
    let (cook, cashier, manager) =
        (canteen.employee(&[]).await.1, canteen.employee(&["CANCEL_ORDERS"]).await.1, canteen.manager.own("id").await);
    let role = |permissions: &[&str]| json!({ "name": key(), "permissions": permissions });

    assert_eq!(edit(&clerk, &cook, json!({ "roleIds": [weak] })).await.code(), "OK");
    assert_eq!(clerk.call("roleCreate", json!({ "input": role(&["VIEW_ORDERS"]) })).await.code(), "OK");
    for (field, id, input) in [
        ("employeeUpdate", &cook, json!({ "roleIds": [strong] })),
        ("employeeUpdate", &clerk_id, json!({ "roleIds": [own, strong] })),
        ("employeeUpdate", &clerk_id, json!({ "isManager": true })),
        ("employeeUpdate", &cashier, json!({ "enabled": false })),
        ("employeeUpdate", &manager, json!({ "name": "Mine now" })),
        ("employeePasswordReset", &cashier, json!({})),
        ("employeePasswordReset", &manager, json!({})),
        ("employeeCreate", &cook, with(account(), json!({ "roleIds": [strong] }))),
        ("employeeCreate", &cook, with(account(), json!({ "isManager": true }))),
        ("roleCreate", &own, role(&["MANAGE_CATALOG"])),
        ("roleUpdate", &own, role(&["MANAGE_EMPLOYEES", "MANAGE_CATALOG"])),
        ("roleUpdate", &strong, role(&[])),
        ("roleDelete", &strong, json!({})),
    ] {
        assert_eq!(clerk.call(field, json!({ "id": id, "input": input })).await.code(), "FORBIDDEN", "{field} {input}");
    }
    assert_eq!(
        canteen.owner.call("roleCreate", json!({ "input": role(&["MANAGE_RESTAURANTS"]) })).await.code(),
        "FORBIDDEN"
    );

    // A new branch comes with a manager, whose password its creator chooses.
    let builder = canteen.owner.call("roleCreate", json!({ "input": role(&["MANAGE_BRANCHES"]) })).await.get("role");
    let (builder, _) = canteen.hire(&canteen.owner, json!({ "roleIds": [builder["id"]] })).await;
    let arguments = json!({ "restaurantId": canteen.restaurant, "input": { "name": "New", "manager": account() } });
    assert_eq!(builder.call("branchCreate", arguments).await.code(), "FORBIDDEN");
}

#[tokio::test]
async fn every_level_keeps_a_manager_even_when_two_step_down_at_once() {
    let mut canteen = TestCanteen::open().await;
    let elsewhere = canteen.second_server().await.anyone.origin;

    for first in [&canteen.manager, &canteen.owner, &canteen.admin] {
        let id = first.own("id").await;
        for patch in [json!({ "isManager": false }), json!({ "enabled": false })] {
            assert_eq!(edit(&canteen.admin, &id, patch).await.outcome(), "LAST_MANAGER id");
        }
        let (second, second_id) = canteen.hire(first, json!({ "isManager": true })).await;
        let second = second.at(&elsewhere);

        let (a, b) = tokio::join!(
            edit(first, &id, json!({ "isManager": false })),
            edit(&second, &second_id, json!({ "enabled": false }))
        );

        assert_eq!(tally(&[a, b]), json!({ "OK": 1, "LAST_MANAGER": 1 }));
    }
}
