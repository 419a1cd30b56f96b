//! "Ready for pickup" through WeChat.

use canteen_gateways::{READY_TEMPLATE, Wechat};

use crate::{
    diner_accounts::{KEY, MINI_PROGRAM, add_app, with_wechat},
    inbox::kinds,
    support::*,
};

#[tokio::test]
async fn one_consent_brings_one_message() {
    let wechat = Wechat::start().await;
    let canteen = TestCanteen::with_flags(&[KEY, &format!("--wechat-url={}", wechat.url)]).await;
    let merchant = add_app(&canteen, "wechatMiniProgram", MINI_PROGRAM).await.get("merchant");
    let set = async |template: &str, code: &str| {
        let fields = [(code, "PICKUP_CODE"), ("thing2", "DISHES"), ("time3", "READY_AT")]
            .map(|(key, content)| json!({ "key": key, "content": content }));
        let input = json!({ "merchantId": merchant["id"], "input": { "templateId": template, "fields": fields } });
        canteen.owner.call("readyMessageSet", input).await.outcome()
    };
    assert_eq!(set(READY_TEMPLATE, "phrase1").await, "INVALID_INPUT fields.0.key");
    assert_eq!(set(READY_TEMPLATE, "character_string1").await, "OK");
    assert_eq!(canteen.anyone.call("readyMessageTemplateId", canteen.across(json!({}))).await.ok(), READY_TEMPLATE);
    let (dish, diner) = (
        canteen.dish(json!({ "name": "鸡".repeat(30) })).await,
        with_wechat(&canteen, &wechat, &canteen.anyone, "one").await,
    );
    let serve = async |agreed: bool| {
        let order = canteen.paid_order(&diner, &dish).await;
        if agreed {
            diner.act("readyMessageAgree", &order).await.ok();
        }
        for step in ["orderConfirm", "orderMarkReady", "orderRecall", "orderMarkReady"] {
            canteen.manager.act(step, &order).await.ok();
            canteen.sweep().await;
        }
        order
    };

    wechat.consent("one", 2);
    let first = serve(true).await;
    serve(false).await;
    let data = json!({ "character_string1": { "value": "001" }, "thing2": { "value": "鸡".repeat(19) + "…" }, "time3": { "value": "2027年03月01日 12:00" } });
    assert_eq!(each(&wechat.messages(), "/data"), json!([data]));
    assert_eq!(wechat.messages()[0]["page"], format!("pages/order/index?id={}", first["id"].as_str().unwrap()));

    wechat.retire_tokens();
    serve(true).await;
    canteen.advance(MINUTE).await;
    serve(true).await;
    assert_eq!((list(&wechat.messages()).len(), kinds(&canteen, &canteen.manager).await), (2, json!([])));

    set("another", "character_string1").await;
    serve(true).await;
    serve(true).await;
    let parked = canteen.manager.select("parkedJobs", canteen.here(json!({})), "nodes { kind attempts }").await;
    assert_eq!(parked.get("nodes"), json!([{ "kind": "PUSH_READY", "attempts": 1 }]));
}
