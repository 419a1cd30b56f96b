//! One price, whichever way it is asked for.

use crate::support::*;

/// Size: small, large (+300). Extras: egg (+150), greens (+150).
pub async fn noodles(shop: &Shop) -> Value {
    let size = json!({ "name": "Size", "minChoices": 1, "options": [{ "name": "Small" }, { "name": "Large", "priceDelta": 300 }] });
    let extras = [json!({ "name": "Egg", "priceDelta": 150 }), json!({ "name": "Greens", "priceDelta": 150 })];
    shop.dish(json!({ "optionGroups": [size, { "name": "Extras", "maxChoices": 2, "options": extras }] })).await
}

pub fn options(item: &Value, names: &[&str]) -> Vec<Value> {
    let all = || list(&item["optionGroups"]).iter().flat_map(|group| list(&group["options"]));
    names.iter().map(|name| all().find(|option| option["name"] == *name).unwrap()["id"].clone()).collect()
}

pub fn line_with(item: &Value, quantity: i64, names: &[&str]) -> Value {
    with(line(item, quantity), json!({ "optionIds": options(item, names) }))
}

#[tokio::test]
async fn quote_cart_order_payment_and_reorder_agree() {
    let canteen = TestCanteen::open().await;
    let (noodles, diner) = (noodles(&canteen).await, canteen.guest().await);
    let bowl = line_with(&noodles, 3, &["Greens", "Large", "Egg"]);

    let quote = canteen.anyone.call("quote", canteen.here(json!({ "lines": [bowl] }))).await.ok();
    let cart = diner.call("cartAdd", canteen.here(json!({ "line": bowl }))).await.get("cart");
    let order = canteen.place(&diner, json!({})).await.get("order");
    let payment = diner.start_payment(&order).await.get("payment");
    let again = diner.call("cartReorder", json!({ "orderId": order["id"] })).await.get("cart");

    for total in
        [&quote["total"], &cart["quote"]["total"], &order["total"], &payment["amount"], &again["quote"]["total"]]
    {
        assert_eq!(total, 5400);
    }
    assert_eq!(
        json!([order["lines"][0]["unitPrice"], order["lines"][0]["optionNames"]]),
        json!([1800, ["Large", "Egg", "Greens"]])
    );
}

#[tokio::test]
async fn the_rules_of_options_hold_alone_in_a_set_and_in_the_cart() {
    let canteen = TestCanteen::open().await;
    let (dish, other, diner) = (noodles(&canteen).await, noodles(&canteen).await, canteen.guest().await);
    let set = canteen.setmeal(&[(&dish, 1)], json!({})).await;
    let foreign = [options(&dish, &["Small"]), options(&other, &["Egg"])].concat();

    for item in [&dish, &set] {
        for chosen in
            [vec![], options(&dish, &["Small", "Large"]), options(&dish, &["Small", "Egg", "Egg"]), foreign.clone()]
        {
            let wrong = with(line(item, 1), json!({ "optionIds": chosen }));
            assert_eq!(
                canteen.place(&diner, json!({ "lines": [wrong] })).await.outcome(),
                "INVALID_INPUT lines.0.optionIds"
            );
            assert_eq!(
                diner.call("cartAdd", canteen.here(json!({ "line": wrong }))).await.outcome(),
                "INVALID_INPUT optionIds"
            );
        }
    }
    assert_eq!(canteen.order_count().await, 0);
}

#[tokio::test]
async fn an_option_is_charged_on_its_own_dish_alone() {
    let canteen = TestCanteen::open().await;
    let (noodles, rice, diner) =
        (noodles(&canteen).await, canteen.dish(json!({ "price": 200 })).await, canteen.guest().await);

    let lines = [line_with(&noodles, 1, &["Small", "Egg"]), line(&rice, 1)];
    let order = canteen.place(&diner, json!({ "lines": lines })).await.get("order");
    assert_eq!(json!([order["total"], each(&order["lines"], "/optionNames")]), json!([1550, [["Small", "Egg"], []]]));

    let for_two = canteen.setmeal(&[(&noodles, 2), (&rice, 1)], json!({ "price": 2000 })).await;
    let order = canteen.place(&diner, json!({ "lines": [line_with(&for_two, 1, &["Large"])] })).await.get("order");
    assert_eq!(order["total"], 2600);
}

#[tokio::test]
async fn a_changed_price_is_refused_and_an_accepted_one_stays() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    diner.call("cartAdd", canteen.here(json!({ "line": line(&dish, 2) }))).await.ok();
    canteen.change_dish(&dish, json!({ "price": 1400 })).await.ok();

    let refused = canteen.place(&diner, json!({ "expectedTotal": 2400 })).await;
    assert_eq!(
        json!([refused.outcome(), refused.refusal()["currentTotal"]]),
        json!(["PRICE_CHANGED expectedTotal", 2800])
    );
    let order = canteen.place(&diner, json!({ "expectedTotal": 2800 })).await.get("order");
    canteen.change_dish(&dish, json!({ "price": 9900 })).await.ok();

    assert_eq!(diner.pay(&order).await["amountPaid"], 2800);
}

#[tokio::test]
async fn packaging_is_charged_for_each_portion_that_leaves() {
    let canteen = TestCanteen::with_branch(json!({ "packagingFee": 100 })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);

    for (fulfilment, fee) in [("PICKUP", 300), ("DELIVERY", 300), ("DINE_IN", 0)] {
        let order = canteen
            .place(&diner, json!({ "lines": [line(&dish, 2), line(&dish, 1)], "fulfilment": fulfilment }))
            .await
            .get("order");
        assert_eq!(json!([order["packagingFee"], order["total"]]), json!([fee, 3600 + fee]));
    }
}

#[tokio::test]
async fn no_choice_of_options_makes_a_price_negative() {
    let canteen = TestCanteen::open().await;
    let half = |delta: i64| json!({ "optionGroups": [{ "name": "Size", "options": [{ "name": "Half", "priceDelta": delta }] }] });

    assert_eq!(canteen.create("dish", canteen.item_input(half(-1201))).await.outcome(), "INVALID_INPUT price");
    let dish = canteen.dish(half(-500)).await;
    assert_eq!(canteen.change_dish(&dish, json!({ "price": 499 })).await.outcome(), "INVALID_INPUT price");
    let cheap_set = canteen.setmeal(&[(&dish, 1)], json!({ "price": 300 })).await;
    let lines = [line_with(&dish, 1, &["Half"]), line_with(&cheap_set, 1, &["Half"])];
    let quote = canteen.anyone.call("quote", canteen.here(json!({ "lines": lines }))).await.ok();
    assert_eq!(each(&quote["lines"], "/unitPrice"), json!([700, 0]));
}
