//! Guests who sign in, WeChat, linking, resets, and a diner's own data.

use canteen_gateways::{WECHAT_SECRET, Wechat};

use crate::support::*;

pub const KEY: &str = "--secret-key=0123456789abcdef0123456789abcdef";
pub const MINI_PROGRAM: &str = "wx0000000000000001";

pub async fn add_app(shop: &Shop, kind: &str, app_id: &str) -> Answer {
    let credentials = json!({ kind: { "appId": app_id, "secret": WECHAT_SECRET } });
    shop.owner.call("merchantCreate", shop.across(json!({ "credentials": credentials }))).await
}

pub async fn with_wechat(shop: &Shop, wechat: &Wechat, caller: &Caller, open_id: &str) -> Caller {
    caller.signed_in("wechatSignIn", shop.across(json!({ "code": wechat.code_for(MINI_PROGRAM, open_id) }))).await
}

async fn open() -> (TestCanteen, Wechat) {
    let wechat = Wechat::start().await;
    let canteen = TestCanteen::with_flags(&[KEY, &format!("--wechat-url={}", wechat.url)]).await;
    add_app(&canteen, "wechatMiniProgram", MINI_PROGRAM).await.ok();
    (canteen, wechat)
}

async fn own(diner: &Caller, selection: &str) -> Value {
    diner.select("viewer", json!({}), selection).await.ok()
}

async fn order_ids(diner: &Caller) -> Value {
    each(&own(diner, "orders { nodes { id } }").await["orders"]["nodes"], "/id")
}

#[tokio::test]
async fn a_wechat_code_works_once_and_always_gives_the_same_diner() {
    let (canteen, wechat) = open().await;
    let firsts = join_all((0..4).map(|_| with_wechat(&canteen, &wechat, &canteen.anyone, "one"))).await;
    let ids = join_all(firsts.iter().map(|diner| own(diner, "id"))).await;
    assert!(ids.iter().all(|id| *id == ids[0]));
    assert_ne!(own(&with_wechat(&canteen, &wechat, &canteen.anyone, "two").await, "id").await, ids[0]);

    let sign_in = async |code: &str, app: &str| {
        canteen.anyone.call("wechatSignIn", canteen.across(json!({ "code": code, "app": app }))).await.code()
    };
    let code = wechat.code_for(MINI_PROGRAM, "one");
    assert_eq!(
        [sign_in(&code, "MINI_PROGRAM").await, sign_in(&code, "MINI_PROGRAM").await],
        ["OK", "WRONG_CREDENTIALS"]
    );
    assert_eq!(sign_in("any", "SERVICE_ACCOUNT").await, "METHOD_UNAVAILABLE");

    add_app(&canteen, "wechatServiceAccount", "wx0000000000000002").await.ok();
    assert_eq!(sign_in(&wechat.code_for("wx0000000000000002", "one"), "SERVICE_ACCOUNT").await, "OK");
    let authorize = async |path: &str| {
        canteen.anyone.call("wechatAuthorizeUrl", canteen.across(json!({ "returnPath": path, "state": "abc" }))).await
    };
    assert!(authorize("/t/1").await.ok().as_str().unwrap().contains("appid=wx0000000000000002"));
    assert_eq!(authorize("@elsewhere.example").await.code(), "BAD_REQUEST");
}

#[tokio::test]
async fn a_guest_who_signs_in_keeps_their_cart_orders_table_and_addresses() {
    let canteen = TestCanteen::with_branch(json!({ "tableMode": "SCAN_OPENS", "maxUnpaidOrders": 2 })).await;
    let (dish, member, guest) = (canteen.dish(json!({})).await, canteen.member(json!({})).await, canteen.guest().await);
    let earlier = canteen.unpaid_order(&member.diner, &dish).await;
    let visit = guest.call("tableJoin", json!({ "token": canteen.table("1").await["link"] })).await.get("visit");
    let order = canteen.unpaid_order(&guest, &dish).await;
    let payment = guest.start_payment(&order).await.get("payment");
    guest
        .call("addressCreate", json!({ "input": { "contactName": "Desk", "phone": "110", "text": "Here" } }))
        .await
        .ok();
    for diner in [&guest, &member.diner] {
        diner.call("cartAdd", canteen.here(json!({ "line": line(&dish, 2) }))).await.ok();
    }

    let diner = guest.signed_in("memberSignIn", canteen.login(&member.number, PASSWORD)).await;

    assert!(!guest.is_signed_in().await);
    assert_eq!(order_ids(&diner).await, json!([order["id"], earlier["id"]]));
    assert_eq!(
        own(&diner, &format!("addresses {{ text }} cart(branchId: {}) {{ lines {{ quantity }} }}", canteen.branch))
            .await,
        json!({ "addresses": [{ "text": "Here" }], "cart": { "lines": [{ "quantity": 4 }] } })
    );
    assert_eq!(diner.act("visit", &visit).await.get("id"), visit["id"]);
    assert_eq!(canteen.order(&diner, &dish, 1).await.code(), "TOO_MANY_UNPAID");
    assert_eq!(diner.settle(&payment, "SUCCEEDED").await.get("order")["status"], "TO_BE_CONFIRMED");

    // One member signing in on another's phone takes nothing.
    let colleague = canteen.member(json!({})).await;
    assert_eq!(
        order_ids(&diner.signed_in("memberSignIn", canteen.login(&colleague.number, PASSWORD)).await).await,
        json!([])
    );
    assert!(diner.is_signed_in().await);
}

#[tokio::test]
async fn linking_takes_a_secret_and_ends_the_password_that_staff_chose() {
    let (canteen, wechat) = open().await;
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member_with(5000, 0).await);
    let order = canteen.buy(&member, &dish, 1, json!({})).await.get("order");
    let diner = with_wechat(&canteen, &wechat, &canteen.anyone, "one").await;
    let link = async |diner: &Caller, number: &Value, proof| {
        diner.call("memberLink", canteen.across(with(json!({ "memberNumber": number }), proof))).await.code()
    };
    let password = json!({ "password": PASSWORD });

    assert_eq!(link(&diner, &member.number, json!({})).await, "INVALID_INPUT");
    assert_eq!(link(&diner, &member.number, json!({ "password": "a wrong one" })).await, "WRONG_CREDENTIALS");
    assert_eq!(link(&canteen.guest().await, &member.number, password.clone()).await, "WRONG_STATUS");
    assert_eq!(link(&diner, &member.number, password.clone()).await, "OK");

    assert_eq!(order_ids(&diner).await, json!([order["id"]]));
    canteen.buy(&Member { diner: diner.clone(), ..member.clone() }, &dish, 1, json!({})).await.ok();
    assert!(!member.diner.is_signed_in().await);
    assert_eq!(
        canteen.anyone.call("memberSignIn", canteen.login(&member.number, PASSWORD)).await.code(),
        "WRONG_CREDENTIALS"
    );
    assert_eq!(link(&diner, &canteen.member(json!({})).await.number, password).await, "DUPLICATE");
}

#[tokio::test]
async fn a_reset_gives_staff_the_member_and_nothing_of_the_diners_elsewhere() {
    let (canteen, wechat) = open().await;
    let rival = Shop::open(&canteen.anyone.origin, json!({})).await;
    let (dish, elsewhere) = (canteen.dish(json!({})).await, rival.dish(json!({})).await);
    let take_over = async |member: &Member| {
        let code =
            canteen.owner.call("memberPasswordReset", json!({ "id": member.id })).await.get("member")["activationCode"]
                .take();
        canteen
            .anyone
            .signed_in(
                "memberActivate",
                with(canteen.login(&member.number, "another one"), json!({ "activationCode": code })),
            )
            .await
    };
    let (plain, linked) = (canteen.member_with(5000, 0).await, canteen.member_with(5000, 0).await);
    let phone = with_wechat(&canteen, &wechat, &canteen.anyone, "one").await;
    phone.call("memberLink", canteen.login(&linked.number, PASSWORD)).await.ok();
    phone.call("memberLink", rival.login(&rival.member_with(900, 0).await.number, PASSWORD)).await.ok();
    let order = canteen.buy(&plain, &dish, 1, json!({})).await.get("order");
    for diner in [&plain.diner, &phone] {
        rival.unpaid_order(diner, &elsewhere).await;
    }

    let (first, second) = (take_over(&plain).await, take_over(&linked).await);

    assert_eq!([order_ids(&first).await, order_ids(&second).await], [json!([order["id"]]), json!([])]);
    assert!(!plain.diner.is_signed_in().await);
    for (diner, cash) in [(&first, 3800), (&second, 5000), (&phone, 900)] {
        assert_eq!(
            own(diner, "memberships { wallet { cash } }").await["memberships"],
            json!([{ "wallet": { "cash": cash } }])
        );
    }
}

#[tokio::test]
async fn a_new_password_ends_the_other_sign_ins() {
    let canteen = TestCanteen::open().await;
    let member = canteen.member(json!({})).await;
    let other = canteen.anyone.signed_in("memberSignIn", canteen.login(&member.number, PASSWORD)).await;
    let change = async |current: &str| {
        member
            .diner
            .call(
                "memberPasswordChange",
                canteen.across(json!({ "currentPassword": current, "newPassword": "another one" })),
            )
            .await
            .code()
    };

    assert_eq!([change("a wrong one").await, change(PASSWORD).await], ["WRONG_CREDENTIALS", "OK"]);

    assert_eq!([member.diner.is_signed_in().await, other.is_signed_in().await], [true, false]);
    canteen.anyone.call("memberSignIn", canteen.login(&member.number, "another one")).await.ok();
}

#[tokio::test]
async fn a_diner_exports_their_data_and_deletes_it_and_the_books_stay() {
    let (canteen, wechat) = open().await;
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member_with(5000, 0).await);
    let diner = with_wechat(&canteen, &wechat, &canteen.anyone, "open-id-1").await;
    diner.call("memberLink", canteen.login(&member.number, PASSWORD)).await.ok();
    diner
        .call("addressCreate", json!({ "input": { "contactName": "Desk", "phone": "110", "text": "Floor 12" } }))
        .await
        .ok();
    let member = Member { diner: diner.clone(), ..member };
    let order =
        canteen.buy(&member, &dish, 1, json!({ "fulfilment": "DELIVERY", "note": "Ring twice" })).await.get("order");

    let url = diner.call("accountExport", json!({})).await.get("url");
    let data: Value = canteen.anyone.fetch(&url).await.json().await.unwrap();
    let found = [
        "/wechat/0/openId",
        "/addresses/0/text",
        "/orders/0/note",
        "/orders/0/id",
        "/memberships/0/statement/1/amount",
    ];
    assert_eq!(
        json!(found.map(|path| data.pointer(path))),
        json!(["open-id-1", "Floor 12", "Ring twice", order["id"], -1200])
    );

    assert_eq!(diner.call("accountDelete", json!({})).await.code(), "IN_USE");
    for step in ["orderConfirm", "orderComplete"] {
        canteen.manager.act(step, &order).await.ok();
    }
    diner.call("accountDelete", json!({})).await.ok();

    assert_eq!(
        canteen.manager.select("order", order, "amountPaid dinerName note phone address").await.ok(),
        json!({ "amountPaid": 1200, "dinerName": null, "note": null, "phone": null, "address": null })
    );
    assert!(!diner.is_signed_in().await && canteen.anyone.fetch(&url).await.status() == 403);
    assert_eq!(order_ids(&with_wechat(&canteen, &wechat, &canteen.anyone, "open-id-1").await).await, json!([]));
    assert_eq!(canteen.balances(&member).await, [3800, 0]);
}

#[tokio::test]
async fn one_member_uses_both_of_wechats_apps() {
    let (canteen, wechat) = open().await;
    add_app(&canteen, "wechatServiceAccount", "wx0000000000000002").await.ok();
    let in_page = async || {
        let code = wechat.code_for("wx0000000000000002", "two");
        canteen
            .anyone
            .signed_in("wechatSignIn", canteen.across(json!({ "code": code, "app": "SERVICE_ACCOUNT" })))
            .await
    };
    let (member, phone, page) = (
        canteen.member(json!({})).await,
        with_wechat(&canteen, &wechat, &canteen.anyone, "one").await,
        in_page().await,
    );
    let order = canteen.unpaid_order(&page, &canteen.dish(json!({})).await).await;
    phone.call("memberLink", canteen.login(&member.number, PASSWORD)).await.ok();
    phone.call("memberPasswordChange", canteen.across(json!({ "newPassword": "one of my own" }))).await.ok();

    page.call("memberLink", canteen.login(&member.number, "one of my own")).await.ok();

    for diner in [&phone, &page, &in_page().await] {
        assert_eq!(
            json!([own(diner, "memberships { id }").await["memberships"], order_ids(diner).await]),
            json!([[{ "id": member.id }], [order["id"]]])
        );
    }
}
