//! Callbacks that repeat, lie, come late or never come.

use canteen_gateways::Fault;

use super::*;
use crate::diner_accounts::{MINI_PROGRAM, add_app, with_wechat};

fn kinds(order: &Value, kind: &str) -> usize {
    list(&order["timeline"]).iter().filter(|step| step["kind"] == kind).count()
}

#[tokio::test]
async fn twenty_copies_of_a_callback_that_race_a_poll_make_one_ticket() {
    for_both(async |scene| {
        let (order, payment) = scene.started().await;
        assert!(payment["checkout"][if scene.method == "STRIPE" { "url" } else { "qrCode" }].is_string());
        let seen_by_staff =
            scene.manager.select("order", order.clone(), "payments { checkout { url } }").await.get("payments");
        assert_eq!(seen_by_staff, json!([{ "checkout": null }]));
        let callback = scene.pay(&payment);

        let (statuses, ()) = tokio::join!(join_all((0..20).map(|_| scene.send(&callback))), scene.advance(10));

        let order = scene.diner.reload(&order).await;
        assert_eq!(statuses, [204; 20]);
        assert_eq!(
            json!([order["amountPaid"], kinds(&order, "RELEASED"), scene.portions_left(&scene.dish).await]),
            json!([2800, 1, 9])
        );
    })
    .await;
}

#[tokio::test]
async fn nobody_can_mark_an_order_paid_without_paying() {
    for_both(async |scene| {
        let (order, payment) = scene.started().await;
        let claim = |amount, currency| gateway!(scene, callback_claiming(number(&payment), amount, currency));
        let (mut altered, mut unsigned) = (claim(2800, "CNY"), claim(2800, "CNY"));
        altered.body.push(b' ');
        unsigned.headers.clear();
        for (callback, status) in [(altered, 401), (unsigned, 401), (claim(1, "CNY"), 503), (claim(2800, "USD"), 503)] {
            assert_eq!(scene.send(&callback).await, status);
        }
        // Another restaurant's manager holds keys of their own, and can sign whatever they like with them.
        let (rival, theirs) = (Shop::open(&scene.anyone.origin, json!({})).await, Scene::open(scene.method).await);
        scene.add_merchant(&rival, theirs.credentials()).await.ok();
        let forged = gateway!(theirs, callback_claiming(number(&payment), 2800, "CNY"));
        assert_eq!([scene.send(&forged).await, scene.send_to(&rival, &forged).await], [401, 204]);

        assert_eq!(scene.diner.settle(&payment, "SUCCEEDED").await.code(), "METHOD_UNAVAILABLE");
        for (method, code) in
            [("SANDBOX", "METHOD_UNAVAILABLE"), ("CASH", "METHOD_UNAVAILABLE"), ("WALLET", "MEMBERS_ONLY")]
        {
            assert_eq!(scene.diner.pay_by(method, &order, json!({})).await.code(), code);
        }
        scene.advance(MINUTE).await;
        assert_eq!(scene.status(&order).await, "PENDING_PAYMENT");
    })
    .await;
}

#[tokio::test]
async fn a_payment_whose_callback_never_comes_is_found_by_asking() {
    for_both(async |scene| {
        let (order, payment) = scene.started().await;
        scene.advance(10).await;
        scene.pay(&payment);
        gateway!(scene, fail_next(Fault::Down));
        scene.advance(10).await;
        assert_eq!(scene.status(&order).await, "PENDING_PAYMENT");

        scene.advance(10).await;
        assert_eq!(scene.status(&order).await, "TO_BE_CONFIRMED");
    })
    .await;
}

#[tokio::test]
async fn an_expired_order_is_closed_at_the_provider_and_money_that_beat_the_close_is_refunded() {
    for_both(async |scene| {
        let ((_, abandoned), (order, late)) = (scene.started().await, scene.started().await);
        scene.advance(15 * MINUTE - 1).await;
        let callback = scene.pay(&late);

        scene.advance(MINUTE).await;
        assert!(gateway!(scene, is_closed(number(&abandoned))));
        assert_eq!(scene.refunded(&late), [2800], "with no callback at all");
        assert_eq!(join_all((0..3).map(|_| scene.send(&callback))).await, [204; 3]);
        scene.advance(MINUTE).await;

        let order = scene.diner.reload(&order).await;
        assert_eq!(
            json!([order["status"], order["amountPaid"], order["amountRefunded"], kinds(&order, "RELEASED")]),
            json!(["CANCELLED", 2800, 2800, 0])
        );
        assert_eq!((scene.refunded(&late), scene.portions_left(&scene.dish).await), (vec![2800], json!(10)));
    })
    .await;
}

#[tokio::test]
async fn a_start_that_fails_or_goes_unanswered_is_repeated_as_the_same_attempt() {
    let story = async |method, fault| {
        let scene = Scene::open(method).await;
        let order = scene.unpaid_order(&scene.diner, &scene.dish).await;
        let start = async || scene.diner.pay_by(method, &order, json!({ "idempotencyKey": "k" })).await;
        gateway!(scene, fail_next(fault));
        assert_eq!(start().await.code(), "UNAVAILABLE");
        scene.advance(10).await;

        let payment = start().await.get("payment");
        assert_eq!(start().await.get("payment"), payment);
        assert_eq!(scene.send(&scene.pay(&payment)).await, 204);
        assert_eq!(
            scene.diner.select("order", order, "payments { status }").await.get("payments"),
            json!([{ "status": "SUCCEEDED" }])
        );
    };
    join_all(
        ["WECHAT_PAY", "STRIPE"]
            .into_iter()
            .flat_map(|method| [Fault::Down, Fault::LoseReply, Fault::Silence].map(|fault| story(method, fault))),
    )
    .await;
}

#[tokio::test]
async fn a_top_up_is_credited_once_or_fails_when_its_time_is_up() {
    for_both(async |scene| {
        let member = scene.member(json!({})).await;
        let top_up = async || {
            member
                .diner
                .keyed("walletTopUp", scene.here(json!({ "amount": 5000, "method": scene.method })))
                .await
                .get("payment")
        };
        let (called_back, polled, abandoned) = (top_up().await, top_up().await, top_up().await);
        let callback = scene.pay(&called_back);
        scene.pay(&polled);

        join_all((0..3).map(|_| scene.send(&callback))).await;
        scene.advance(HOUR).await;

        assert_eq!(scene.balances(&member).await, [10000, 0]);
        assert!(gateway!(scene, is_closed(number(&abandoned))));
        assert_eq!(
            member.diner.select("payment", abandoned, "status checkout { url }").await.ok(),
            json!({ "status": "FAILED", "checkout": null })
        );
    })
    .await;
}

#[tokio::test]
async fn inside_wechat_the_payer_gets_the_arguments_for_their_own_app() {
    let scene = Scene::open("WECHAT_PAY").await;
    add_app(&scene, "wechatMiniProgram", MINI_PROGRAM).await.ok();
    let (order, inside) =
        (scene.unpaid_order(&scene.diner, &scene.dish).await, json!({ "client": { "wechatApp": "MINI_PROGRAM" } }));
    assert_eq!(
        scene.diner.pay_by("WECHAT_PAY", &order, inside.clone()).await.outcome(),
        "METHOD_UNAVAILABLE client.wechatApp"
    );

    let diner = with_wechat(&scene, &scene.wechat, &scene.diner, "one").await;
    let payment = diner.pay_by("WECHAT_PAY", &order, inside).await.get("payment");

    assert_eq!(payment["checkout"]["wechat"]["appId"], MINI_PROGRAM);
    let callback = scene.pay(&payment);
    assert_eq!(callback.send(callback.url.as_ref().unwrap()).await, 204);
    assert_eq!(scene.status(&order).await, "TO_BE_CONFIRMED");
}
