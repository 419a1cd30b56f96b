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

#[tokio::test]
async fn a_category_can_be_for_one_kind_be_switched_off_and_be_deleted_when_empty() {
    let canteen = TestCanteen::open().await;
    let sides = canteen.create("category", json!({ "name": "Sides", "kind": "DISH" })).await.get("category");
    let rice = canteen.dish(json!({ "name": "Rice", "categoryId": sides["id"] })).await;
    let set = canteen.setmeal(&[(&rice, 1)], json!({ "name": "Set" })).await;
    let edit = async |patch| canteen.manager.call("categoryUpdate", json!({ "id": sides["id"], "input": patch })).await;
    let moved = json!({ "id": set["id"], "input": { "categoryId": sides["id"] } });
    assert_eq!(canteen.manager.call("setmealUpdate", moved).await.outcome(), "INVALID_INPUT categoryId");
    assert_eq!(edit(json!({ "kind": "SETMEAL" })).await.outcome(), "IN_USE kind");
    assert_eq!(
        canteen.manager.select("categories", canteen.here(json!({ "kind": "SETMEAL" })), "name").await.ok(),
        json!([{ "name": "Mains" }])
    );

    edit(json!({ "enabled": false })).await.ok();

    let diner = canteen.guest().await;
    assert_eq!(canteen.names(Value::Null).await, json!(["Set"]));
    assert_eq!(
        [canteen.order(&diner, &rice, 1).await.code(), canteen.order(&diner, &set, 1).await.code()],
        ["NOT_ON_MENU", "OK"]
    );
    assert_eq!(canteen.manager.act("categoryDelete", &sides).await.code(), "IN_USE");
    canteen.change_dish(&rice, json!({ "categoryId": canteen.category })).await.ok();
    assert_eq!(canteen.manager.act("categoryDelete", &sides).await.get("deletedId"), sides["id"]);
}

#[tokio::test]
async fn reordering_shows_in_the_menu_and_in_pages() {
    let canteen = TestCanteen::open().await;
    let soups = canteen.create("category", json!({ "name": "Soups" })).await.get("category")["id"].take();
    let mut ids = Vec::new();
    for (name, category) in
        [("a", &canteen.category), ("b", &canteen.category), ("c", &canteen.category), ("soup", &soups)]
    {
        ids.push(canteen.dish(json!({ "name": name, "categoryId": category })).await["id"].take());
    }

    canteen.manage("itemsReorder", json!({ "ids": [ids[2], ids[0]] })).await.ok();
    canteen.manage("categoriesReorder", json!({ "ids": [soups, canteen.category] })).await.ok();
    canteen.dish(json!({ "name": "new" })).await;

    assert_eq!(canteen.names(Value::Null).await, json!(["soup", "c", "b", "a", "new"]));
    let page = async |more| {
        canteen.anyone.select("dishes", canteen.here(more), "nodes { name } pageInfo { endCursor }").await.ok()
    };
    let after = page(json!({ "first": 1 })).await["pageInfo"]["endCursor"].take();
    assert_eq!(each(&page(json!({ "after": after })).await["nodes"], "/name"), json!(["b", "a", "soup", "new"]));
    assert_eq!(
        canteen.manage("itemsReorder", json!({ "ids": [ids[0], ids[0]] })).await.outcome(),
        "INVALID_INPUT ids.1"
    );
}

#[tokio::test]
async fn items_are_stopped_started_and_deleted_in_bulk_all_or_none() {
    let canteen = TestCanteen::open().await;
    let (rice, tea) = (canteen.dish(json!({ "name": "Rice" })).await, canteen.dish(json!({ "name": "Tea" })).await);
    let set = canteen.setmeal(&[(&rice, 1)], json!({ "name": "Set" })).await;
    let bulk = async |field, items: &[&Value], on_sale: bool| {
        canteen.manage(field, json!({ "ids": each(&json!(items), "/id"), "onSale": on_sale })).await
    };
    let menu = canteen
        .publish(json!([{ "itemId": tea["id"] }, { "itemId": set["id"] }]), json!({ "lastDay": "2027-03-01" }))
        .await;

    bulk("itemsSetOnSale", &[&rice, &tea], false).await.ok();

    assert_eq!(canteen.names(Value::Null).await, json!([]));
    assert_eq!(bulk("itemsSetOnSale", &[&tea, &set], true).await.outcome(), "WRONG_STATUS ids.1");
    let stopped = canteen
        .manager
        .select("dishes", canteen.here(json!({ "filter": { "onSale": false, "text": "TE" } })), "nodes { name }")
        .await;
    assert_eq!(stopped.get("nodes"), json!([{ "name": "Tea" }]));
    assert_eq!(bulk("itemsDelete", &[&rice], false).await.message(), "Rice is part of a set meal.");
    assert_eq!(bulk("itemsDelete", &[&rice, &set], false).await.outcome(), "IN_USE ids.1");
    canteen.advance(24 * HOUR).await;
    assert_eq!(list(&bulk("itemsDelete", &[&rice, &set, &tea], false).await.get("deletedIds")).len(), 3);
    assert_eq!(canteen.manager.select("menuVersion", menu, "entries { price }").await.get("entries"), json!([]));
}

#[tokio::test]
async fn an_option_that_keeps_its_name_stays_in_carts() {
    let canteen = TestCanteen::open().await;
    let groups = |options| json!({ "optionGroups": [{ "name": "Size", "options": options }] });
    let (dish, diner) =
        (canteen.dish(groups(json!([{ "name": "Large", "priceDelta": 300 }]))).await, canteen.guest().await);
    let line = json!({ "itemId": dish["id"], "optionIds": [dish["optionGroups"][0]["options"][0]["id"]] });
    diner.call("cartAdd", canteen.here(json!({ "line": line }))).await.ok();

    canteen.change_dish(&dish, groups(json!([{ "name": "Small" }, { "name": "Large", "priceDelta": 400 }]))).await.ok();

    assert_eq!(canteen.place(&diner, json!({})).await.get("order")["total"], 1600);
}

#[tokio::test]
async fn a_branchs_settings_change_at_once_and_are_checked_as_a_whole() {
    let canteen = TestCanteen::with_branch(json!({ "payOnline": false, "slotLeadMinutes": 5 })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    for (patch, field) in [
        (json!({ "payAtCounter": false }), "payAtCounter"),
        (json!({ "fulfilments": [] }), "fulfilments"),
        (json!({ "timeZone": "Mars/Olympus" }), "timeZone"),
        (
            json!({ "delivery": { "area": { "centre": { "latitude": 91, "longitude": 0 }, "radiusMetres": 1 } } }),
            "delivery.area.centre.latitude",
        ),
    ] {
        assert_eq!(canteen.set(patch).await.outcome(), format!("INVALID_INPUT {field}"));
    }

    canteen.set(json!({ "packagingFee": 50, "slotLeadMinutes": null, "fulfilments": ["PICKUP"] })).await.ok();

    assert_eq!(canteen.unpaid_order(&diner, &dish).await["total"], 1250);
    assert_eq!(
        canteen.place(&diner, json!({ "lines": [line(&dish, 1)], "fulfilment": "DELIVERY" })).await.outcome(),
        "CLOSED fulfilment"
    );
    let branch =
        canteen.anyone.select("branch", json!({ "id": canteen.branch }), "payOnline slotLeadMinutes").await.ok();
    assert_eq!(branch, json!({ "payOnline": false, "slotLeadMinutes": null }));
}
