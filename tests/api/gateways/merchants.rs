//! A restaurant's credentials.

use canteen_entities::{audit_entry, merchant};
use sea_orm::EntityTrait;

use super::*;
use crate::diner_accounts::{MINI_PROGRAM, add_app};

#[tokio::test]
async fn credentials_are_checked_and_stored_only_encrypted() {
    for_both(async |scene| {
        let (kind, secret) = if scene.method == "STRIPE" { ("stripe", "secretKey") } else { ("wechatPay", "apiV3Key") };
        let mut credentials = scene.credentials();
        scene
            .owner
            .call("merchantUpdate", json!({ "id": scene.merchant["id"], "credentials": credentials }))
            .await
            .ok();

        let db = scene.storage.db().await;
        let stored = format!(
            "{:?}{:?}",
            merchant::Entity::find().all(db.reader()).await,
            audit_entry::Entity::find().all(db.reader()).await
        );
        db.close().await.unwrap();
        assert!(
            stored.contains("CredentialsReplaced") && !stored.contains(credentials[kind][secret].as_str().unwrap())
        );
        credentials[kind][secret] = json!("pasted-wrong");
        let refused = scene.add_merchant(&scene, credentials.clone()).await;
        assert_eq!(refused.outcome(), format!("INVALID_INPUT {secret}"));
        credentials[kind]["misspelt"] = json!(1);
        for answer in [refused, scene.add_merchant(&scene, credentials).await] {
            assert!(!answer.0.to_string().contains("pasted-wrong"), "{}", answer.0);
        }
    })
    .await;
}

#[tokio::test]
async fn an_account_that_is_turned_off_takes_nothing_new_and_still_refunds() {
    for_both(async |scene| {
        let methods = async || {
            scene.diner.select("branch", json!({ "id": scene.branch }), "paymentMethods").await.get("paymentMethods")
        };
        let (order, payment) = scene.started().await;
        assert_eq!(methods().await, json!([scene.method]));

        scene.owner.call("merchantUpdate", json!({ "id": scene.merchant["id"], "enabled": false })).await.ok();
        assert_eq!(
            (methods().await, &*scene.diner.pay_by(scene.method, &order, json!({})).await.code()),
            (json!([]), "METHOD_UNAVAILABLE")
        );
        scene.add_merchant(&scene, scene.credentials()).await.ok();
        assert_eq!(scene.send(&scene.pay(&payment)).await, 204);
        scene.manager.act("orderReject", &order).await.ok();
        scene.sweep().await;

        assert_eq!(scene.refunded(&payment), [2800]);
    })
    .await;
}

#[tokio::test]
async fn only_a_lone_server_makes_its_own_key() {
    let canteen = TestCanteen::open().await;
    let is_alone = canteen.storage.backends.database.is_none();

    assert_eq!(
        add_app(&canteen, "wechatMiniProgram", MINI_PROGRAM).await.code(),
        if is_alone { "OK" } else { "METHOD_UNAVAILABLE" }
    );
    assert_eq!(canteen.storage.storage.data_dir.join("secret.key").exists(), is_alone);
}

#[tokio::test]
async fn a_stripe_test_key_is_play_money() {
    let credentials = json!({ "credentials": { "stripe": { "secretKey": "sk_test_1", "webhookSecret": "whsec_1" } } });
    for (sandbox, outcome) in [("true", "OK"), ("false", "INVALID_INPUT secretKey")] {
        let canteen = TestCanteen::with_flags(&[KEY, &format!("--sandbox-payments={sandbox}")]).await;
        assert_eq!(canteen.owner.call("merchantCreate", canteen.across(credentials.clone())).await.outcome(), outcome);
    }
}

#[tokio::test]
async fn a_renewed_stripe_key_must_know_the_accounts_payments() {
    let scene = Scene::open("STRIPE").await;
    let renew = async || {
        scene
            .owner
            .call("merchantUpdate", json!({ "id": scene.merchant["id"], "credentials": scene.credentials() }))
            .await
            .outcome()
    };
    scene.paid().await;
    assert_eq!(renew().await, "OK");

    // As the key of another account would find it.
    scene.storage.sql("UPDATE payment SET provider_reference = 'cs_live_elsewhere'").await;
    assert_eq!(renew().await, "INVALID_INPUT credentials");
}
