//! The stored cart.

use crate::{
    pricing::{line_with, noodles, options},
    support::*,
};

async fn quantities(shop: &Shop, diner: &Caller) -> Value {
    let selection = format!("cart(branchId: {}) {{ lines {{ quantity }} }}", shop.branch);
    each(&diner.select("viewer", json!({}), &selection).await.get("cart")["lines"], "/quantity")
}

#[tokio::test]
async fn lines_are_added_merged_changed_removed_and_cleared() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (noodles(&canteen).await, canteen.guest().await);
    let edit = async |field, arguments| diner.call(field, canteen.here(arguments)).await;

    edit("cartAdd", json!({ "line": line_with(&dish, 1, &["Small", "Egg"]) })).await.ok();
    edit("cartAdd", json!({ "line": line_with(&dish, 2, &["Egg", "Small"]) })).await.ok();
    edit("cartAdd", json!({ "line": line_with(&dish, 4, &["Small"]) })).await.ok();
    let lines = edit("cartAdd", json!({ "line": line_with(&dish, 1, &["Large"]) })).await.get("cart")["lines"].take();
    assert_eq!(each(&lines, "/quantity"), json!([3, 4, 1]));

    edit("cartChange", json!({ "lineId": lines[0]["id"], "quantity": 7 })).await.ok();
    edit("cartChange", json!({ "lineId": lines[2]["id"], "optionIds": options(&dish, &["Small"]) })).await.ok();
    assert_eq!(quantities(&canteen, &diner).await, json!([7, 5]));
    assert_eq!(
        edit("cartChange", json!({ "lineId": lines[0]["id"], "quantity": 0 })).await.outcome(),
        "INVALID_INPUT quantity"
    );
    assert_eq!(
        edit("cartAdd", json!({ "line": line_with(&dish, 9999, &["Small"]) })).await.outcome(),
        "INVALID_INPUT quantity"
    );

    edit("cartRemove", json!({ "lineId": lines[0]["id"] })).await.ok();
    assert_eq!(edit("cartRemove", json!({ "lineId": lines[0]["id"] })).await.outcome(), "NOT_FOUND lineId");
    assert_eq!(quantities(&canteen, &diner).await, json!([5]));
    edit("cartClear", json!({})).await.ok();
    assert_eq!(quantities(&canteen, &diner).await, json!([]));
}

#[tokio::test]
async fn a_cart_is_one_diners_at_one_branch_and_survives_a_restart() {
    let mut canteen = TestCanteen::open().await;
    let (dish, diner, other) = (canteen.dish(json!({})).await, canteen.guest().await, canteen.guest().await);
    let elsewhere = canteen.another_branch(json!({})).await;

    let adds = join_all((0..20).map(|_| diner.call("cartAdd", canteen.here(json!({ "line": line(&dish, 1) }))))).await;
    let line_id = &adds[0].get("cart")["lines"][0]["id"];

    assert_eq!(other.call("cartRemove", canteen.here(json!({ "lineId": line_id }))).await.code(), "NOT_FOUND");
    assert_eq!(diner.call("cartAdd", elsewhere.here(json!({ "line": line(&dish, 1) }))).await.code(), "NOT_ON_MENU");
    assert_eq!(json!([quantities(&canteen, &other).await, quantities(&elsewhere, &diner).await]), json!([[], []]));
    canteen.restart().await;
    assert_eq!(quantities(&canteen, &diner.at(&canteen.anyone.origin)).await, json!([20]));
}

#[tokio::test]
async fn only_an_order_made_from_the_cart_empties_it() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let add = async || diner.call("cartAdd", canteen.here(json!({ "line": line(&dish, 2) }))).await.ok();
    assert_eq!(canteen.place(&diner, json!({})).await.outcome(), "INVALID_INPUT lines");
    add().await;

    canteen.order(&diner, &dish, 1).await.ok();
    assert_eq!(canteen.place(&diner, json!({ "expectedTotal": 1 })).await.code(), "PRICE_CHANGED");
    assert_eq!(quantities(&canteen, &diner).await, json!([2]));
    let order = canteen.place(&diner, json!({ "idempotencyKey": "checkout" })).await.get("order");
    assert_eq!(quantities(&canteen, &diner).await, json!([]));

    add().await;
    assert_eq!(canteen.place(&diner, json!({ "idempotencyKey": "checkout" })).await.get("order")["id"], order["id"]);
    assert_eq!(quantities(&canteen, &diner).await, json!([2]));
}

#[tokio::test]
async fn ordering_again_takes_todays_prices_and_flags_what_is_gone() {
    let canteen = TestCanteen::open().await;
    let diner = canteen.guest().await;
    let (dearer, stopped, scarce) =
        (canteen.dish(json!({})).await, canteen.dish(json!({ "name": "Laksa" })).await, canteen.counted_dish(1).await);
    let order = canteen
        .place(&diner, json!({ "lines": [line(&dearer, 2), line(&stopped, 1), line(&scarce, 1)] }))
        .await
        .get("order");
    canteen.change_dish(&dearer, json!({ "price": 1400 })).await.ok();
    canteen.change_dish(&stopped, json!({ "onSale": false, "name": "Secret new name" })).await.ok();

    let cart = diner.call("cartReorder", json!({ "orderId": order["id"] })).await.get("cart");

    assert_eq!(cart["lines"][1]["name"], "Laksa");
    assert_eq!(
        each(&cart["quote"]["lines"], "/problem"),
        json!([null, { "code": "NOT_ON_MENU" }, { "code": "SOLD_OUT" }])
    );
    assert_eq!(
        json!([cart["quote"]["total"], cart["quote"]["problem"]["field"]]),
        json!([2800, ["lines", "1", "itemId"]])
    );
    assert_eq!(canteen.place(&diner, json!({})).await.outcome(), "NOT_ON_MENU lines.1.itemId");
    assert_eq!(
        canteen.guest().await.call("cartReorder", json!({ "orderId": order["id"] })).await.outcome(),
        "NOT_FOUND orderId"
    );
}

#[tokio::test]
async fn a_quote_prices_a_closed_branch_and_says_that_it_is_closed() {
    let canteen = TestCanteen::open().await;
    let dish = canteen.dish(json!({})).await;
    canteen.manager.call("branchSetOpen", json!({ "id": canteen.branch, "open": false })).await.ok();

    let quote = canteen.anyone.call("quote", canteen.here(json!({ "lines": [line(&dish, 1)] }))).await.ok();

    assert_eq!(json!([quote["total"], quote["problem"]["code"]]), json!([1200, "CLOSED"]));
}
