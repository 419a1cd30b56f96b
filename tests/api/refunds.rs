//! Discounts, and refunds of portions and amounts.

use crate::support::*;

async fn discounted(canteen: &TestCanteen, percent: i64) -> Member {
    canteen.member(canteen.in_group(json!({ "discountPercent": percent })).await).await
}

async fn paid(canteen: &TestCanteen, diner: &Caller, input: Value) -> Value {
    diner.pay(&canteen.place(diner, input).await.get("order")).await
}

#[tokio::test]
async fn each_line_goes_back_less_its_share_of_the_discount_in_either_order() {
    let canteen = TestCanteen::open().await;
    let (member, mut lines) = (discounted(&canteen, 10).await, Vec::new());
    for price in [1800, 1200] {
        lines.push(line(&canteen.dish(json!({ "price": price })).await, 1));
    }
    let quoted = async |caller: &Caller| {
        caller.select("quote", canteen.here(json!({ "lines": lines })), "discount total").await.ok()
    };
    assert_eq!(
        json!([quoted(&member.diner).await, quoted(&canteen.anyone).await]),
        json!([{ "discount": 300, "total": 2700 }, { "discount": 0, "total": 3000 }])
    );

    for (positions, amounts) in [([0, 1], [1620, 1080]), ([1, 0], [1080, 1620])] {
        let order = paid(&canteen, &member.diner, json!({ "lines": lines, "expectedTotal": 2700 })).await;
        for position in positions {
            canteen.refund(&order, canteen.portions(&order, position, 1).await).await.ok();
        }
        assert_eq!(each(&canteen.refunds(&order).await, "/amount"), json!(amounts));
    }
}

#[tokio::test]
async fn portions_refunded_one_at_a_time_come_to_exactly_what_was_paid() {
    let canteen = TestCanteen::open().await;
    let (member, dish) = (discounted(&canteen, 3).await, canteen.dish(json!({ "price": 980 })).await);
    let odd = canteen.dish(json!({ "price": 859 })).await;
    let order = paid(&canteen, &member.diner, json!({ "lines": [line(&odd, 3)] })).await;
    assert_eq!(order["total"], 2500);
    // What is decided later does not change its shares.
    canteen.change_member(&member, json!({ "groupId": null })).await.ok();
    let portion = canteen.portions(&order, 0, 1).await;

    let answers = join_all((0..4).map(|_| canteen.refund(&order, portion.clone()))).await;

    assert_eq!(tally(&answers), json!({ "OK": 3, "REFUND_EXCEEDS_PAYMENT": 1 }));
    assert_eq!(each(&canteen.refunds(&order).await, "/amount"), json!([834, 833, 833]));

    canteen.set(json!({ "packagingFee": 100 })).await.ok();
    let packed = paid(&canteen, &member.diner, json!({ "lines": [line(&dish, 3)] })).await;
    assert_eq!(
        canteen.refund(&packed, canteen.portions(&packed, 0, 2).await).await.get("order")["amountRefunded"],
        2160
    );
}

#[tokio::test]
async fn a_restocked_portion_is_not_given_back_again_by_a_cancellation() {
    let canteen = TestCanteen::open().await;
    let (egg, diner) = (canteen.counted_dish(20).await, canteen.guest().await);
    let set = canteen.setmeal(&[(&egg, 2)], json!({})).await;
    let order = paid(&canteen, &diner, json!({ "lines": [line(&egg, 3), line(&set, 2)] })).await;

    for (position, restock, left) in [(0, true, 14), (0, false, 14), (1, true, 16)] {
        canteen
            .refund(&order, with(canteen.portions(&order, position, 1).await, json!({ "restock": restock })))
            .await
            .ok();
        assert_eq!(canteen.portions_left(&egg).await, left);
        assert_eq!(canteen.storage.breaches().await, [""; 0]);
    }
    assert_eq!(canteen.manager.act("orderCancel", &order).await.get("order")["amountRefunded"], 6000);
    assert_eq!(canteen.manager.act("orderCancel", &order).await.code(), "WRONG_STATUS");
    assert_eq!(canteen.portions_left(&egg).await, 20);
}

#[tokio::test]
async fn an_amount_goes_back_online_then_to_cash_then_to_subsidy_and_never_beyond_what_was_paid() {
    let canteen = TestCanteen::open().await;
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member_with(300, 400).await);
    let order = canteen.unpaid_order(&member.diner, &dish).await;
    assert_eq!(canteen.refund(&order, json!({ "amount": 1 })).await.code(), "WRONG_STATUS");
    member.diner.pay_by("WALLET", &order, json!({ "allowPartial": true })).await.ok();
    member.diner.pay(&order).await;
    let both = with(canteen.portions(&order, 0, 1).await, json!({ "amount": 1 }));
    for bad in [json!({}), both, json!({ "amount": 0 }), json!({ "amount": 1, "reason": "" }), json!({ "lines": [] })] {
        assert_eq!(canteen.refund(&order, bad).await.code(), "INVALID_INPUT");
    }

    for (amount, key, balances) in [(600, "a", [100, 0]), (600, "a", [100, 0]), (300, "b", [300, 100])] {
        canteen.refund(&order, json!({ "amount": amount, "idempotencyKey": key })).await.ok();
        assert_eq!(canteen.balances(&member).await, balances);
    }
    canteen.sweep().await;

    assert_eq!(canteen.provider.refunded(), [500]);
    assert_eq!(canteen.refund(&order, json!({ "amount": 301 })).await.outcome(), "REFUND_EXCEEDS_PAYMENT amount");
    assert_eq!(
        canteen.refund(&order, canteen.portions(&order, 0, 1).await).await.outcome(),
        "REFUND_EXCEEDS_PAYMENT lines"
    );
    canteen.manager.act("orderCancel", &order).await.ok();
    assert_eq!(canteen.balances(&member).await, [300, 400]);
}
