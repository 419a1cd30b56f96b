//! Copying to other branches, and pushing an edit to them.

use crate::support::*;

async fn copy(from: &Shop, item: &Value, to: &[&Shop]) -> Answer {
    let to: Vec<_> = to.iter().map(|shop| &shop.branch).collect();
    from.owner.call("itemsCopy", from.here(json!({ "ids": [item["id"]], "toBranchIds": to }))).await
}

#[tokio::test]
async fn a_set_meal_brings_its_dishes_and_categories_once() {
    let canteen = TestCanteen::open().await;
    let (north, south) = (canteen.another_branch(json!({})).await, canteen.another_branch(json!({})).await);
    let soups = canteen.create("category", json!({ "name": "Soups" })).await.get("category");
    let options = json!([{ "name": "Size", "options": [{ "name": "Large", "priceDelta": 300 }] }]);
    let soup = canteen
        .dish(json!({ "name": "Soup", "categoryId": soups["id"], "stock": { "portions": 5 }, "optionGroups": options }))
        .await;
    let set = canteen.setmeal(&[(&soup, 2)], json!({ "name": "Set" })).await;

    let there = copy(&canteen, &set, &[&north]).await.get("items")[0].take();

    assert_eq!(
        json!([there["originId"], there["branchId"], there["categoryId"]]),
        json!([set["id"], north.branch, north.category])
    );
    assert_eq!(north.names(Value::Null).await, json!(["Set", "Soup"]));
    let line = json!({ "itemId": there["id"], "optionIds": [there["optionGroups"][0]["options"][0]["id"]] });
    assert_eq!(north.place(&north.guest().await, json!({ "lines": [line] })).await.get("order")["total"], 1800);
    assert_eq!(json!([north.portions_left(&there).await, canteen.portions_left(&set).await]), json!([1, 2]));
    // A copy of a copy has the first origin, and comes back to it.
    let onward = copy(&north, &there, &[&south, &canteen]).await.get("items");
    assert_eq!(json!([onward[0]["originId"], onward[1]["id"]]), json!([set["id"], set["id"]]));
    let again = canteen.owner.call("categoryCopy", json!({ "id": soups["id"], "toBranchIds": [north.branch] })).await;
    assert_eq!(each(&again.get("items"), "/originId"), json!([soup["id"]]));
    assert_eq!(north.names(Value::Null).await, json!(["Set", "Soup"]));
}

#[tokio::test]
async fn head_office_pushes_what_a_dish_is_and_each_branch_keeps_how_it_sells_it() {
    let canteen = TestCanteen::open().await;
    let (north, south) = (canteen.another_branch(json!({})).await, canteen.another_branch(json!({})).await);
    let laksa = canteen.dish(json!({ "name": "Laksa", "allergens": [] })).await;
    let copies = copy(&canteen, &laksa, &[&north, &south]).await.get("items");
    south.change_dish(&copies[1], json!({ "price": 2000, "onSale": false })).await.ok();
    canteen
        .change_dish(&laksa, json!({ "name": "Prawn laksa", "price": 1500, "allergens": ["CRUSTACEANS"] }))
        .await
        .ok();
    let push = async |prices| {
        canteen.owner.call("itemsPush", canteen.here(json!({ "ids": [laksa["id"]], "withPrices": prices }))).await
    };

    let pushed = push(false).await.get("items");

    assert_eq!(each(&pushed, "/id"), each(&copies, "/id"));
    assert_eq!(each(&pushed, "/allergens/0"), json!(["CRUSTACEANS", "CRUSTACEANS"]));
    assert_eq!(json!([each(&pushed, "/price"), each(&pushed, "/onSale")]), json!([[1200, 2000], [true, false]]));
    assert_eq!(north.names(Value::Null).await, json!(["Prawn laksa"]));
    assert_eq!(each(&push(true).await.get("items"), "/price"), json!([1500, 1500]));
}

#[tokio::test]
async fn a_clash_at_one_branch_changes_none() {
    let canteen = TestCanteen::open().await;
    let (north, south) =
        (canteen.another_branch(json!({})).await, canteen.another_branch(json!({ "name": "South" })).await);
    let laksa = canteen.dish(json!({ "name": "Laksa" })).await;
    south.dish(json!({ "name": "Laksa" })).await;

    let refused = copy(&canteen, &laksa, &[&north, &south]).await;

    assert_eq!(
        (&*refused.outcome(), refused.message()),
        ("DUPLICATE toBranchIds", "South: The name Laksa is already in use.")
    );
    assert_eq!(north.names(Value::Null).await, json!([]));
}
