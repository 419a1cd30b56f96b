//! A restaurant applies to join.

use crate::support::*;

async fn apply(canteen: &TestCanteen, username: &str) -> Answer {
    let manager = json!({ "username": username, "password": PASSWORD });
    let input = json!({ "name": "Noodle House", "currency": "usd", "contactName": "Front desk", "phone": "555 0100", "manager": manager });
    canteen.anyone.call("applicationCreate", json!({ "input": input })).await
}

#[tokio::test]
async fn an_approved_restaurant_runs_itself() {
    let canteen = TestCanteen::open().await;
    let application = apply(&canteen, "Noodles").await.get("application");
    assert_eq!(canteen.anyone.try_sign_in("noodles", PASSWORD).await.code(), "APPLICATION_PENDING");
    assert_eq!(canteen.anyone.try_sign_in("noodles", "a guess").await.code(), "WRONG_CREDENTIALS");
    assert_eq!(apply(&canteen, "noodles").await.outcome(), "DUPLICATE manager.username");
    assert_eq!(
        canteen.create("employee", json!({ "username": "noodles", "password": PASSWORD })).await.code(),
        "DUPLICATE"
    );

    let decisions = join_all((0..2).map(|_| canteen.admin.act("applicationApprove", &application))).await;

    assert_eq!(tally(&decisions), json!({ "OK": 1, "WRONG_STATUS": 1 }));
    let owner = canteen.anyone.staff("noodles").await;
    let arguments =
        json!({ "restaurantId": owner.own("restaurantId").await, "input": { "name": "First", "manager": account() } });
    owner.call("branchCreate", arguments).await.ok();
    let found =
        canteen.admin.select("restaurants", json!({ "text": "NOODLE" }), "totalCount nodes { currency }").await.ok();
    assert_eq!(found, json!({ "totalCount": 1, "nodes": [{ "currency": "USD" }] }));
}

#[tokio::test]
async fn a_declined_applicant_is_told_why_and_may_apply_again() {
    let canteen = TestCanteen::open().await;
    let application = apply(&canteen, "noodles").await.get("application");

    canteen.admin.call("applicationDecline", json!({ "id": application["id"], "reason": "No licence" })).await.ok();

    let told = canteen.anyone.try_sign_in("noodles", PASSWORD).await;
    assert_eq!((&*told.code(), told.message()), ("APPLICATION_DECLINED", "Your application was declined: No licence"));
    assert_eq!(canteen.admin.act("applicationApprove", &application).await.code(), "WRONG_STATUS");
    apply(&canteen, "noodles").await.ok();
    assert_eq!(
        canteen.admin.select("applications", json!({ "status": "PENDING" }), "totalCount").await.get("totalCount"),
        1
    );
    assert_eq!(canteen.admin.select("restaurants", json!({}), "totalCount").await.get("totalCount"), 1);
    let flood = join_all(["a", "b", "c", "d"].map(|name| apply(&canteen, name))).await;
    assert_eq!(tally(&flood), json!({ "OK": 3, "RATE_LIMITED": 1 }));
}
