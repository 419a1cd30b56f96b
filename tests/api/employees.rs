//! Employees, their passwords and their sign-ins.

use crate::support::*;

#[tokio::test]
async fn employees_are_found_by_any_part_of_their_details() {
    let canteen = TestCanteen::open().await;
    let role = canteen.role(&[]).await;
    for input in [
        json!({ "username": "Line_Cook", "name": "Crème Station", "roleIds": [role] }),
        json!({ "username": "linexcook", "name": "面点 100%", "phone": "138-0013 8000" }),
    ] {
        canteen.hire(&canteen.manager, input).await;
    }
    let (_, id) = canteen.hire(&canteen.manager, json!({ "username": "gone" })).await;
    canteen
        .manager
        .call("employeeUpdate", json!({ "id": id, "input": { "enabled": false, "name": "Night porter" } }))
        .await
        .ok();

    for (filter, found) in [
        (json!({ "text": "STATION creme" }), &["line_cook"][..]),
        (json!({ "text": "line_" }), &["line_cook"]),
        (json!({ "text": "面" }), &["linexcook"]),
        (json!({ "text": "%" }), &["linexcook"]),
        (json!({ "text": "13800138000" }), &["linexcook"]),
        (json!({ "text": "porter\0" }), &["gone"]),
        (json!({ "text": "!" }), &[]),
        (json!({ "enabled": false }), &["gone"]),
        (json!({ "roleId": role }), &["line_cook"]),
    ] {
        let page =
            canteen.owner.select("employees", json!({ "filter": filter }), "totalCount nodes { username }").await.ok();
        assert_eq!(
            json!([page["totalCount"], each(&page["nodes"], "/username")]),
            json!([found.len(), found]),
            "{filter}"
        );
    }
    let again = json!({ "input": { "username": "LINE_COOK", "password": PASSWORD } });
    assert_eq!(canteen.admin.call("employeeCreate", again).await.outcome(), "DUPLICATE username");
}

#[tokio::test]
async fn a_disabled_employee_is_out_at_once_and_until_enabled() {
    let canteen = TestCanteen::open().await;
    let (cook, id) = canteen.hire(&canteen.manager, json!({ "username": "cook" })).await;
    let mut socket = Socket::open(&cook).await;
    let enable = async |enabled| {
        canteen.manager.call("employeeUpdate", json!({ "id": id, "input": { "enabled": enabled } })).await.ok()
    };

    enable(false).await;

    assert_eq!(socket.close_code().await, 4403);
    assert_eq!(canteen.anyone.try_sign_in("cook", PASSWORD).await.code(), "ACCOUNT_DISABLED");
    assert_eq!(canteen.anyone.try_sign_in("cook", "a guess").await.code(), "WRONG_CREDENTIALS");
    enable(true).await;
    assert!(!cook.is_signed_in().await && canteen.anyone.staff("cook").await.is_signed_in().await);
}

async fn change_password(caller: &Caller, current: &str, new: &str) -> Answer {
    caller.call("passwordChange", json!({ "currentPassword": current, "newPassword": new })).await
}

#[tokio::test]
async fn a_reset_password_is_good_for_nothing_but_choosing_another() {
    let canteen = TestCanteen::open().await;
    let role = canteen.role(&["VIEW_ORDERS"]).await;
    let (before, id) = canteen.hire(&canteen.manager, json!({ "username": "cook", "roleIds": [role] })).await;

    let temporary = canteen.manager.call("employeePasswordReset", json!({ "id": id })).await.get("temporaryPassword");

    let temporary = temporary.as_str().unwrap();
    assert!(!before.is_signed_in().await);
    assert_eq!(canteen.anyone.try_sign_in("cook", PASSWORD).await.code(), "WRONG_CREDENTIALS");
    assert_eq!(canteen.anyone.try_sign_in("cook", temporary).await.get("mustChangePassword"), true);
    let cook = canteen.anyone.signed_in("staffSignIn", json!({ "username": "cook", "password": temporary })).await;
    assert_eq!(cook.call("orders", canteen.here(json!({}))).await.code(), "PASSWORD_CHANGE_REQUIRED");
    assert_eq!(change_password(&cook, temporary, temporary).await.outcome(), "INVALID_INPUT newPassword");
    assert_eq!(change_password(&cook, temporary, "short").await.outcome(), "INVALID_INPUT newPassword");
    change_password(&cook, temporary, "one of my own").await.ok();
    assert_eq!(cook.call("orders", canteen.here(json!({}))).await.code(), "OK");
    let own = json!({ "id": canteen.manager.own("id").await });
    assert_eq!(canteen.manager.call("employeePasswordReset", own).await.outcome(), "INVALID_INPUT id");
}

#[tokio::test]
async fn changing_a_password_takes_the_old_one_and_ends_the_other_sign_ins() {
    let canteen = TestCanteen::open().await;
    let other = canteen.anyone.staff("admin").await;
    assert_eq!(change_password(&other, "a guess", "one of my own").await.code(), "WRONG_CREDENTIALS");

    change_password(&canteen.admin, PASSWORD, "one of my own").await.ok();

    assert!(canteen.admin.is_signed_in().await && !other.is_signed_in().await);
    assert_eq!(canteen.anyone.try_sign_in("admin", PASSWORD).await.code(), "WRONG_CREDENTIALS");
    assert_eq!(canteen.anyone.try_sign_in("admin", "one of my own").await.get("mustChangePassword"), false);
}

#[tokio::test]
async fn sign_ins_are_listed_and_ended_by_their_holder_or_a_manager() {
    let canteen = TestCanteen::open().await;
    let (first, id) = canteen.hire(&canteen.manager, json!({ "username": "cook" })).await;
    canteen.advance(1).await;
    let second = canteen.anyone.staff("cook").await;
    let listed = first.select("staffViewer", json!({}), "signIns { id address isCurrent }").await.get("signIns");
    assert_eq!(json!([each(&listed, "/isCurrent"), listed[0]["address"]]), json!([[false, true], "127.0.0.1"]));

    first.act("signInEnd", &listed[0]).await.ok();
    assert!(first.is_signed_in().await && !second.is_signed_in().await);
    canteen.manager.act("signInEnd", &listed[1]).await.ok();

    assert!(!first.is_signed_in().await);
    assert_eq!(
        canteen.manager.select("employee", json!({ "id": id }), "signIns { id }").await.get("signIns"),
        json!([])
    );
}

#[tokio::test]
async fn a_restaurant_can_have_a_new_sign_in_end_the_earlier_one() {
    let canteen = TestCanteen::open().await;
    let (first, _) = canteen.hire(&canteen.manager, json!({ "username": "cook" })).await;
    canteen
        .owner
        .call("restaurantUpdate", json!({ "id": canteen.restaurant, "input": { "singleSignIn": true } }))
        .await
        .ok();

    let racers = join_all((0..4).map(|_| canteen.anyone.staff("cook"))).await;

    let standing = join_all(racers.iter().chain([&first]).map(Caller::is_signed_in)).await;
    assert_eq!((standing.iter().filter(|stands| **stands).count(), standing[4]), (1, false));
    canteen.anyone.staff("admin").await;
    assert!(canteen.admin.is_signed_in().await);
}

#[tokio::test]
async fn a_command_resets_the_admins_password_beside_a_running_server() {
    let storage = TestStorage::new().await;
    let server = Process::serve(&storage).await;
    let anyone = Caller::anonymous(&server.origin);
    let admin = anyone.staff("admin").await;

    let output = canteen_command("reset-admin-password", &storage).output().await.unwrap();

    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    within_a_second("the admin is signed out", async || !admin.is_signed_in().await).await;
    assert_eq!(anyone.try_sign_in("admin", PASSWORD).await.code(), "WRONG_CREDENTIALS");
    assert_eq!(
        anyone.try_sign_in("admin", printed.split_whitespace().last().unwrap()).await.get("mustChangePassword"),
        true
    );
}
