//! Set meals with choices, and with options for each part.

use crate::support::*;

/// Rice, and one of three soups: plain, rib for 300 more, or fish for 500 more.
async fn lunch_set(canteen: &TestCanteen) -> (Value, [Value; 3]) {
    let size = json!([{ "name": "Size", "minChoices": 1, "options": [{ "name": "Small" }, { "name": "Large", "priceDelta": 100 }] }]);
    let rice = canteen.dish(json!({ "name": "Rice", "allergens": [] })).await;
    let plain = canteen.dish(json!({ "name": "Plain", "allergens": [], "stock": { "portions": 1 } })).await;
    let rib =
        canteen.dish(json!({ "name": "Rib", "allergens": [], "stock": { "portions": 2 }, "optionGroups": size })).await;
    let fish = canteen.dish(json!({ "name": "Fish", "allergens": ["FISH"], "stock": { "portions": 1 } })).await;
    let alternatives = json!([{ "dishId": rib["id"], "surcharge": 300 }, { "dishId": fish["id"], "surcharge": 500 }]);
    let parts =
        json!([{ "dishId": rice["id"] }, { "dishId": plain["id"], "name": "Soup", "alternatives": alternatives }]);
    (canteen.setmeal(&[], json!({ "price": 2000, "parts": parts })).await, [plain, rib, fish])
}

fn option(dish: &Value, i: usize) -> &Value {
    &dish["optionGroups"][0]["options"][i]["id"]
}

fn with_soup(set: &Value, soup: &Value, options: &[&Value]) -> Value {
    json!({ "itemId": set["id"], "parts": [{ "partId": set["parts"][1]["id"], "dishId": soup["id"], "optionIds": options }] })
}

#[tokio::test]
async fn a_choice_costs_the_same_in_quote_cart_order_and_reorder() {
    let canteen = TestCanteen::open().await;
    let ((set, [_, rib, _]), diner) = (lunch_set(&canteen).await, canteen.guest().await);
    let line = with_soup(&set, &rib, &[option(&rib, 1)]);
    let add = async |line| diner.call("cartAdd", canteen.here(json!({ "line": line }))).await.get("cart");

    let quote = canteen.anyone.call("quote", canteen.here(json!({ "lines": [line] }))).await.ok();
    add(line.clone()).await;
    let cart = add(json!({ "itemId": set["id"] })).await;
    let order = canteen.place(&diner, json!({})).await.get("order");
    let again = diner.call("cartReorder", json!({ "orderId": order["id"] })).await.get("cart");

    assert_eq!(quote["total"], 2400);
    for lines in [&cart["quote"]["lines"], &order["lines"], &again["quote"]["lines"]] {
        assert_eq!(each(lines, "/unitPrice"), json!([2400, 2000]));
    }
    assert_eq!(each(&order["lines"], "/optionNames"), json!([["Rib", "Large"], ["Plain"]]));
    let ticket = canteen.manager.select("order", order, "lines { parts { name optionNames } }").await.get("lines");
    assert_eq!(
        ticket[0]["parts"],
        json!([{ "name": "Rice", "optionNames": [] }, { "name": "Rib", "optionNames": ["Large"] }])
    );
    assert_eq!(each(&add(line).await["lines"], "/quantity"), json!([2, 1]));
    assert_eq!(json!([set["allergens"], set["allergensDeclared"]]), json!([["FISH"], true]));
}

#[tokio::test]
async fn a_part_keeps_the_rules_of_the_dish_chosen_for_it() {
    let canteen = TestCanteen::open().await;
    let ((set, [plain, rib, _]), diner) = (lunch_set(&canteen).await, canteen.guest().await);
    let (small, large, part) = (option(&rib, 0), option(&rib, 1), &set["parts"][1]["id"]);

    for (line, outcome) in [
        (with_soup(&set, &rib, &[]), "INVALID_INPUT lines.0.parts.0.optionIds"),
        (with_soup(&set, &rib, &[small, large]), "INVALID_INPUT lines.0.parts.0.optionIds"),
        (with_soup(&set, &plain, &[small]), "INVALID_INPUT lines.0.parts.0.optionIds"),
        (with_soup(&set, &canteen.dish(json!({})).await, &[]), "NOT_ON_MENU lines.0.parts.0.dishId"),
        (json!({ "itemId": set["id"], "optionIds": [small] }), "INVALID_INPUT lines.0.optionIds"),
        (
            json!({ "itemId": set["id"], "parts": [{ "partId": part }, { "partId": part }] }),
            "INVALID_INPUT lines.0.parts.1.partId",
        ),
        (json!({ "itemId": plain["id"], "parts": [{ "partId": part }] }), "NOT_FOUND lines.0.parts.0.partId"),
        (
            json!({ "itemId": set["id"], "optionIds": [small], "parts": [{ "partId": part, "dishId": rib["id"] }] }),
            "OK",
        ),
    ] {
        assert_eq!(canteen.place(&diner, json!({ "lines": [line] })).await.outcome(), outcome, "{line}");
    }
}

#[tokio::test]
async fn a_set_lasts_while_any_choice_does_and_never_swaps_one_unasked() {
    let canteen = TestCanteen::open().await;
    let ((set, [plain, rib, fish]), diner) = (lunch_set(&canteen).await, canteen.guest().await);
    let mut menu = Socket::open(&diner).await;
    menu.subscribe("1", "menuUpdated", canteen.here(json!({})), "sections { entries { unavailableDishIds } }").await;
    let mut unavailable =
        async || list(&menu.next().await["sections"][0]["entries"]).last().unwrap()["unavailableDishIds"].clone();
    assert_eq!(json!([canteen.portions_left(&set).await, unavailable().await]), json!([4, []]));

    canteen.place(&diner, json!({ "lines": [with_soup(&set, &fish, &[])] })).await.ok();
    assert_eq!(unavailable().await, json!([fish["id"]]));
    assert_eq!(
        canteen.place(&diner, json!({ "lines": [with_soup(&set, &fish, &[])] })).await.message(),
        "Fish is sold out."
    );
    canteen.change_dish(&plain, json!({ "onSale": false })).await.ok();

    assert_eq!(json!([canteen.portions_left(&set).await, unavailable().await]), json!([2, [plain["id"], fish["id"]]]));
    assert_eq!(canteen.order(&diner, &set, 1).await.outcome(), "NOT_ON_MENU lines.0.parts");
    canteen.manage("itemsSetOnSale", json!({ "ids": [rib["id"], fish["id"]], "onSale": false })).await.ok();
    assert_eq!(canteen.names(Value::Null).await, json!(["Rice"]));
}

#[tokio::test]
async fn one_dish_can_fill_two_parts_with_different_options_and_one_count() {
    let canteen = TestCanteen::open().await;
    let ice = json!([{ "name": "Ice", "options": [{ "name": "Hot" }, { "name": "Iced", "priceDelta": 50 }] }]);
    let (tea, diner) =
        (canteen.dish(json!({ "stock": { "portions": 5 }, "optionGroups": ice })).await, canteen.guest().await);
    let set = canteen.setmeal(&[(&tea, 1), (&tea, 2)], json!({})).await;
    let parts = [0, 1].map(|i| json!({ "partId": set["parts"][i]["id"], "optionIds": [option(&tea, i)] }));
    assert_eq!(
        json!([canteen.portions_left(&set).await, canteen.order(&diner, &set, 2).await.code()]),
        json!([1, "SOLD_OUT"])
    );

    let order = canteen.place(&diner, json!({ "lines": [{ "itemId": set["id"], "parts": parts }] })).await.get("order");

    assert_eq!(
        json!([order["total"], order["lines"][0]["optionNames"], canteen.portions_left(&tea).await]),
        json!([1300, ["Hot", "Iced"], 2])
    );
}
