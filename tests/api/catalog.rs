//! Categories, dishes and set meals.

use crate::support::*;

#[tokio::test]
async fn what_is_not_on_sale_is_for_the_branchs_staff_alone() {
    let canteen = TestCanteen::open().await;
    let secrets = canteen.create("category", json!({ "name": "Next season" })).await.get("category");
    let (public, secret) =
        (canteen.dish(json!({})).await, canteen.dish(json!({ "onSale": false, "categoryId": secrets["id"] })).await);
    let set = canteen.setmeal(&[(&public, 1), (&secret, 1)], json!({})).await;
    let (diner, stranger) = (canteen.guest().await, canteen.another_branch(json!({})).await.manager);

    for (caller, sees_all) in [
        (&canteen.anyone, false),
        (&diner, false),
        (&stranger, false),
        (&canteen.manager, true),
        (&canteen.owner, true),
    ] {
        let total = async |field| caller.select(field, canteen.here(json!({})), "totalCount").await.get("totalCount");
        let extra = usize::from(sees_all);
        assert_eq!(json!([total("dishes").await, total("setmeals").await]), json!([1 + extra, extra]));
        assert_eq!(list(&caller.call("categories", canteen.here(json!({}))).await.ok()).len(), 1 + extra);
        assert_eq!(caller.call("dish", json!({ "id": secret["id"] })).await.ok().is_object(), sees_all);
        assert_eq!(caller.call("setmeal", json!({ "id": set["id"] })).await.ok().is_object(), sees_all);
    }
    assert_eq!(canteen.order(&diner, &set, 1).await.outcome(), "NOT_ON_MENU lines.0.itemId");
    canteen.change_dish(&secret, json!({ "onSale": true })).await.ok();
    assert_eq!(canteen.order(&diner, &set, 1).await.code(), "OK");
}

#[tokio::test]
async fn a_set_meal_takes_its_allergens_and_nutrition_from_its_dishes() {
    let canteen = TestCanteen::open().await;
    let egg = canteen.dish(json!({ "allergens": ["EGGS"], "nutrition": { "energyKcal": 70.1, "fatGrams": 5 } })).await;
    let toast =
        canteen.dish(json!({ "allergens": ["EGGS", "GLUTEN", "EGGS"], "nutrition": { "energyKcal": 0.1 } })).await;
    let mystery = canteen.dish(json!({})).await;
    let facts = |item: Value| json!([item["allergens"], item["allergensDeclared"], item["nutrition"]]);

    let known = canteen.setmeal(&[(&egg, 2), (&toast, 1)], json!({})).await;
    assert_eq!(facts(known), json!([["GLUTEN", "EGGS"], true, { "energyKcal": 140.3, "fatGrams": null }]));
    assert_eq!(facts(canteen.setmeal(&[(&egg, 1), (&mystery, 1)], json!({})).await), json!([["EGGS"], false, null]));
    assert_eq!(facts(canteen.dish(json!({ "allergens": [] })).await), json!([[], true, null]));
}

#[tokio::test]
async fn a_dish_on_sale_or_in_a_set_meal_cannot_be_deleted() {
    let canteen = TestCanteen::open().await;
    let (selling, stopped) = (canteen.dish(json!({})).await, json!({ "onSale": false }));
    let (in_set, unused) = (canteen.dish(stopped.clone()).await, canteen.dish(stopped).await);
    let set = canteen.setmeal(&[(&in_set, 1)], json!({})).await;

    for (item, code) in
        [(&selling, "IN_USE"), (&in_set, "IN_USE"), (&set, "NOT_FOUND"), (&unused, "OK"), (&unused, "NOT_FOUND")]
    {
        assert_eq!(canteen.manager.call("dishDelete", json!({ "id": item["id"] })).await.code(), code);
    }
}

#[tokio::test]
async fn a_patch_changes_only_what_it_gives_and_records_who_made_it() {
    let canteen = TestCanteen::open().await;
    let dish = canteen.dish(json!({ "name": "宫保鸡丁 🌶", "description": "Hot", "imageUrl": "/a.png" })).await;
    canteen.advance(HOUR).await;

    let patched = canteen
        .owner
        .call("dishUpdate", json!({ "id": dish["id"], "input": { "price": 1500, "imageUrl": null } }))
        .await;

    assert_eq!(patched.get("dish"), with(dish.clone(), json!({ "price": 1500, "imageUrl": null })));
    let name = async |caller: &Caller| caller.select("staffViewer", json!({}), "username").await.get("username");
    let expected = json!({
        "name": "宫保鸡丁 🌶",
        "created": { "at": "2027-03-01T04:00:00.000Z", "by": name(&canteen.manager).await },
        "updated": { "at": "2027-03-01T05:00:00.000Z", "by": name(&canteen.owner).await },
    });
    assert_eq!(
        canteen
            .manager
            .select("dish", json!({ "id": dish["id"] }), "name created { at by } updated { at by }")
            .await
            .ok(),
        expected
    );
}

#[tokio::test]
async fn names_are_unique_at_a_branch() {
    let canteen = TestCanteen::open().await;
    let (_, other) = (canteen.dish(json!({ "name": "Laksa" })).await, canteen.dish(json!({ "name": "laksa" })).await);

    assert_eq!(
        canteen.create("dish", canteen.item_input(json!({ "name": " Laksa " }))).await.outcome(),
        "DUPLICATE name"
    );
    assert_eq!(canteen.change_dish(&other, json!({ "name": "Laksa" })).await.outcome(), "DUPLICATE name");
    assert_eq!(canteen.create("category", json!({ "name": "Mains" })).await.outcome(), "DUPLICATE name");
    canteen.another_branch(json!({})).await.dish(json!({ "name": "Laksa" })).await;
}

#[tokio::test]
async fn dishes_and_branches_come_in_pages() {
    let canteen = TestCanteen::open().await;
    let soups = canteen.create("category", json!({ "name": "Soups" })).await.get("category")["id"].take();
    for (name, category) in [("a", &soups), ("b", &canteen.category), ("c", &soups), ("d", &soups)] {
        canteen.dish(json!({ "name": name, "categoryId": category })).await;
    }
    canteen.another_branch(json!({ "name": "e" })).await;
    Shop::open(&canteen.anyone.origin, json!({})).await;

    let selection = "nodes { name } pageInfo { hasNextPage endCursor }";
    for (field, arguments, pages) in [
        ("dishes", canteen.here(json!({ "categoryId": soups, "first": 2 })), json!([["a", "c"], ["d"]])),
        ("branches", json!({ "restaurantId": canteen.restaurant, "first": 1 }), json!([["Main"], ["e"]])),
    ] {
        let first = canteen.anyone.select(field, arguments.clone(), selection).await.ok();
        let second = canteen
            .anyone
            .select(field, with(arguments, json!({ "after": first["pageInfo"]["endCursor"] })), selection)
            .await
            .ok();
        assert_eq!(json!([each(&first["nodes"], "/name"), each(&second["nodes"], "/name")]), pages);
        assert_eq!(each(&json!([first, second]), "/pageInfo/hasNextPage"), json!([true, false]));
    }
}
