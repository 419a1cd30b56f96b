//! Refunds that are slow, lost, void or stuck, and the day's bill.

use canteen_entities::Zone;
use canteen_gateways::{End, Fault};

use super::*;

async fn stuck(scene: &Scene) -> usize {
    list(&scene.manager.select("stuckRefunds", scene.here(json!({})), "nodes { problem }").await.get("nodes")).len()
}

async fn statuses(scene: &Scene, order: &Value) -> Value {
    each(&scene.refunds(order).await, "/status")
}

#[tokio::test]
async fn a_refund_whose_reply_is_lost_is_sent_once() {
    for_both(async |scene| {
        let (order, payment) = scene.paid().await;
        scene.advance(10).await;
        gateway!(scene, fail_next(Fault::LoseReply));
        scene.refund(&order, json!({ "amount": 800 })).await.ok();
        scene.sweep().await;
        assert_eq!((statuses(&scene, &order).await, stuck(&scene).await), (json!(["PENDING"]), 1));

        scene.manager.act("orderCancel", &order).await.ok();
        scene.advance(10).await;

        assert_eq!(
            (scene.refunded(&payment), statuses(&scene, &order).await, stuck(&scene).await),
            (vec![800, 2000], json!(["SUCCEEDED", "SUCCEEDED"]), 0)
        );
    })
    .await;
}

#[tokio::test]
async fn a_refund_is_followed_until_the_money_is_back_and_shown_while_it_sticks() {
    for_both(async |scene| {
        let (order, payment) = scene.paid().await;
        gateway!(scene, hold_refunds(true));
        scene.manager.act("orderCancel", &order).await.ok();
        scene.sweep().await;
        let id = number(&scene.refunds(&order).await[0]);
        let end = |end| gateway!(scene, end_refund(id, end));
        assert_eq!(stuck(&scene).await, 0);

        let stale = end(End::Stuck);
        scene.advance(HOUR).await;
        assert_eq!(stuck(&scene).await, 1);
        assert_eq!(
            scene.diner.select("order", order.clone(), "refunds { problem }").await.get("refunds"),
            json!([{ "problem": null }])
        );

        end(End::Void);
        scene.advance(HOUR).await;
        assert_eq!(scene.refunded(&payment), [0; 0]);
        scene.advance(10).await;
        assert_eq!((scene.refunded(&payment), statuses(&scene, &order).await), (vec![2800], json!(["PENDING"])));

        for callback in [end(End::Done), stale] {
            assert_eq!(scene.send(&callback).await, 204);
            scene.sweep().await;
            assert_eq!(statuses(&scene, &order).await, json!(["SUCCEEDED"]));
        }
        assert_eq!((scene.refunded(&payment), stuck(&scene).await), (vec![2800], 0));
    })
    .await;
}

#[tokio::test]
async fn only_a_refund_that_the_provider_cannot_make_is_handed_back_in_cash() {
    for_both(async |scene| {
        let (order, payment) = scene.paid().await;
        gateway!(scene, hold_refunds(true));
        scene.manager.act("orderCancel", &order).await.ok();
        scene.sweep().await;
        let refund = scene.refunds(&order).await[0].take();
        assert_eq!(scene.manager.act("refundMoveToCounter", &refund).await.code(), "WRONG_STATUS");

        if scene.method == "STRIPE" {
            scene.stripe.end_refund(number(&refund), End::Stuck);
            assert_eq!(
                scene.manager.act("refundMoveToCounter", &refund).await.code(),
                "WRONG_STATUS",
                "the payer may yet answer"
            );
        }

        let mut void = None;
        for _ in 0..3 {
            void = Some(gateway!(scene, end_refund(number(&refund), End::Void)));
            scene.advance(HOUR).await;
            scene.advance(HOUR).await;
            assert_eq!(stuck(&scene).await, 1);
        }
        for step in ["refundMoveToCounter", "cashRefundRecord"] {
            scene.manager.act(step, &refund).await.ok();
        }
        assert_eq!(scene.send(&void.unwrap()).await, 204);
        scene.advance(HOUR).await;

        assert_eq!((scene.refunded(&payment), statuses(&scene, &order).await), (vec![], json!(["SUCCEEDED"])));
    })
    .await;
}

#[tokio::test]
async fn a_refund_that_the_bank_returns_is_owed_again() {
    let scene = Scene::open("STRIPE").await;
    let (order, payment) = scene.paid().await;
    scene.manager.act("orderCancel", &order).await.ok();
    scene.sweep().await;
    assert_eq!(statuses(&scene, &order).await, json!(["SUCCEEDED"]));

    let returned = scene.stripe.end_refund(number(&scene.refunds(&order).await[0]), End::Void);
    join_all((0..3).map(|_| scene.send(&returned))).await;
    scene.advance(10).await;

    assert_eq!((scene.refunded(&payment), statuses(&scene, &order).await), (vec![2800], json!(["SUCCEEDED"])));
    let today = Zone::named("Asia/Shanghai").unwrap().date_at(scene.now());
    let days = scene.here(json!({ "from": today.plus_days(-1), "to": today }));
    let total = scene.manager.select("salesReport", days, "total { received refunded }").await.get("total");
    assert_eq!(total, json!({ "received": 2800, "refunded": 2800 }));
}

#[tokio::test]
async fn a_days_bill_is_compared_and_each_difference_listed() {
    let scene = Scene::open("WECHAT_PAY").await;
    let date = Zone::named("Asia/Shanghai").unwrap().date_at(scene.now()).to_string();
    let reconcile = async || {
        let selection = "matched paid refunded differences { kind number billed recorded }";
        scene
            .owner
            .select("reconciliation", json!({ "merchantId": scene.merchant["id"], "date": date }), selection)
            .await
    };
    let ((order, twice), (_, unbilled), (_, unpaid)) = (scene.paid().await, scene.paid().await, scene.started().await);
    scene.refund(&order, json!({ "amount": 800 })).await.ok();
    scene.sweep().await;
    assert_eq!(reconcile().await.code(), "BAD_REQUEST");
    scene.advance(24 * HOUR).await;
    assert_eq!(reconcile().await.ok(), json!({ "matched": 3, "paid": 5600, "refunded": 800, "differences": [] }));

    scene.wechat_pay.drop_from_bill(number(&unbilled));
    for (id, amount) in
        [(&json!("till-7-000123"), 500), (&unpaid["id"], 2800), (&twice["id"], 2700), (&twice["id"], 2800)]
    {
        scene.wechat_pay.add_to_bill(id.as_str().unwrap(), amount);
    }

    assert_eq!(
        reconcile().await.get("differences"),
        json!([
            { "kind": "UNKNOWN_HERE", "number": "till-7-000123", "billed": 500, "recorded": null },
            { "kind": "UNSETTLED_HERE", "number": unpaid["id"], "billed": 2800, "recorded": 2800 },
            { "kind": "AMOUNT", "number": twice["id"], "billed": 2700, "recorded": 2800 },
            { "kind": "REPEATED", "number": twice["id"], "billed": 2800, "recorded": 2800 },
            { "kind": "NOT_BILLED", "number": unbilled["id"], "billed": null, "recorded": 2800 },
        ])
    );
}
