//! Bad input gets a coded error that names its field, and changes nothing.

use crate::support::*;

fn long(chars: usize) -> String {
    "字".repeat(chars)
}

#[tokio::test]
async fn of_an_order() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.counted_dish(10).await, canteen.guest().await);
    let (dearest, slot) =
        (canteen.dish(json!({ "price": 1_000_000_000 })).await, canteen.slot("ALL_DAY", "13:00", "14:00", 5).await);
    let (good, before) = (line(&dish, 1), json!([canteen.cursor().await, canteen.menu(Value::Null).await]));

    for (change, outcome) in [
        (json!({ "lines": [] }), "INVALID_INPUT lines"),
        (json!({ "lines": vec![&good; 101] }), "INVALID_INPUT lines"),
        (json!({ "lines": [line(&dearest, 9999)] }), "INVALID_INPUT lines"),
        (json!({ "lines": [good, line(&dish, 0)] }), "INVALID_INPUT lines.1.quantity"),
        (json!({ "lines": [good, line(&dish, -1)] }), "INVALID_INPUT lines.1.quantity"),
        (json!({ "lines": [line(&dish, i32::MAX.into())] }), "INVALID_INPUT lines.0.quantity"),
        (json!({ "lines": [good, { "itemId": "no such dish" }] }), "NOT_ON_MENU lines.1.itemId"),
        (
            json!({ "lines": [{ "itemId": dish["id"], "optionIds": vec!["1"; 101] }] }),
            "INVALID_INPUT lines.0.optionIds",
        ),
        (json!({ "branchId": "99999999999999999999" }), "NOT_FOUND branchId"),
        (json!({ "idempotencyKey": "" }), "INVALID_INPUT idempotencyKey"),
        (json!({ "idempotencyKey": long(129) }), "INVALID_INPUT idempotencyKey"),
        (json!({ "note": long(501) }), "INVALID_INPUT note"),
        (json!({ "note": " ".repeat(501) }), "INVALID_INPUT note"),
        (json!({ "note": "a\0b" }), "INVALID_INPUT note"),
        (json!({ "phone": "call me" }), "INVALID_INPUT phone"),
        (json!({ "address": "Desk 4" }), "INVALID_INPUT address"),
        (json!({ "fulfilment": "DINE_IN", "pickupSlotId": slot["id"] }), "INVALID_INPUT pickupSlotId"),
        (json!({ "meal": { "date": "2027-03-01", "period": "LUNCH" } }), "CLOSED meal"),
        (json!({ "expectedTotal": -1 }), "PRICE_CHANGED expectedTotal"),
    ] {
        let answer = canteen.place(&diner, with(json!({ "lines": [good] }), change)).await;
        assert_eq!(answer.outcome(), outcome);
        assert_eq!(answer.0["data"]["orderPlace"]["order"], Value::Null);
    }
    for (change, named) in [
        (json!({ "lines": [good, line(&dish, 1 << 31)] }), "$input.lines.1.quantity"),
        (json!({ "lines": [{ "itemId": null }] }), "$input.lines.0.itemId"),
        (json!({ "meal": { "date": "2027-02-30", "period": "ALL_DAY" } }), "$input.meal.date"),
        (json!({ "meal": { "date": "2027-03-01T23:00", "period": "ALL_DAY" } }), "$input.meal.date"),
        (json!({ "meal": { "date": "2027-03-01" } }), "$input.meal.period"),
        (json!({ "expectedTotal": 12.5 }), "$input.expectedTotal"),
        (json!({ "fulfilment": "DRONE" }), "$input.fulfilment"),
        (json!({ "total": 1 }), "$input.total"),
    ] {
        let answer = canteen.place(&diner, with(json!({ "lines": [good] }), change)).await;
        assert_eq!((&*answer.code(), answer.message().split(' ').next().unwrap()), ("BAD_REQUEST", named));
    }

    assert_eq!(json!([canteen.cursor().await, canteen.menu(Value::Null).await]), before);
    let order = canteen.paid_order(&diner, &dish).await;
    for reason in [" ", "\0", &long(501)] {
        assert_eq!(
            canteen.manager.call("orderReject", json!({ "id": order["id"], "reason": reason })).await.outcome(),
            "INVALID_INPUT reason"
        );
    }
    assert_eq!(diner.reload(&order).await, order);
}

#[tokio::test]
async fn of_the_catalog() {
    let canteen = TestCanteen::open().await;
    let (dish, other) = (canteen.dish(json!({})).await, canteen.another_branch(json!({})).await);
    let (foreign, set) = (other.dish(json!({})).await, canteen.setmeal(&[(&dish, 1)], json!({})).await);
    let group =
        |change| json!({ "optionGroups": [with(json!({ "name": "Size", "options": [{ "name": "S" }] }), change)] });
    let before = canteen.menu(Value::Null).await;

    for (record, change, outcome) in [
        ("dish", json!({ "name": " " }), "INVALID_INPUT name"),
        ("dish", json!({ "name": long(101) }), "INVALID_INPUT name"),
        ("dish", json!({ "name": "a\0b" }), "INVALID_INPUT name"),
        ("dish", json!({ "description": long(2001) }), "INVALID_INPUT description"),
        ("dish", json!({ "price": -1 }), "INVALID_INPUT price"),
        ("dish", json!({ "price": i64::MAX }), "INVALID_INPUT price"),
        ("dish", json!({ "imageUrl": "javascript:alert(1)" }), "INVALID_INPUT imageUrl"),
        ("dish", json!({ "imageUrl": "/\\example.com" }), "INVALID_INPUT imageUrl"),
        ("dish", json!({ "stock": { "portions": -1 } }), "INVALID_INPUT stock.portions"),
        ("dish", json!({ "nutrition": { "fatGrams": -0.5 } }), "INVALID_INPUT nutrition.fatGrams"),
        ("dish", json!({ "categoryId": other.category }), "NOT_FOUND categoryId"),
        ("dish", group(json!({ "options": [] })), "INVALID_INPUT optionGroups.0.options"),
        ("dish", group(json!({ "minChoices": 2, "maxChoices": 2 })), "INVALID_INPUT optionGroups.0.minChoices"),
        ("dish", group(json!({ "maxChoices": 0 })), "INVALID_INPUT optionGroups.0.maxChoices"),
        (
            "dish",
            group(json!({ "options": [{ "name": "S" }, { "name": "S" }] })),
            "INVALID_INPUT optionGroups.0.options.1.name",
        ),
        (
            "dish",
            group(json!({ "options": [{ "name": "S", "priceDelta": i64::MIN }] })),
            "INVALID_INPUT optionGroups.0.options.0.priceDelta",
        ),
        ("setmeal", json!({ "parts": [] }), "INVALID_INPUT parts"),
        ("setmeal", json!({ "parts": [{ "dishId": dish["id"], "quantity": 0 }] }), "INVALID_INPUT parts.0.quantity"),
        (
            "setmeal",
            json!({ "parts": [{ "dishId": dish["id"], "alternatives": [{ "dishId": dish["id"] }] }] }),
            "INVALID_INPUT parts.0.alternatives.0.dishId",
        ),
        ("setmeal", json!({ "parts": [{ "dishId": foreign["id"] }] }), "NOT_FOUND parts.0.dishId"),
        ("setmeal", json!({ "parts": [{ "dishId": set["id"] }] }), "NOT_FOUND parts.0.dishId"),
    ] {
        assert_eq!(canteen.create(record, canteen.item_input(change)).await.outcome(), outcome);
    }
    assert_eq!(
        canteen.change_dish(&dish, json!({ "name": "New", "price": -1 })).await.outcome(),
        "INVALID_INPUT price"
    );
    let slot = json!({ "period": "ALL_DAY", "startsAt": "13:00", "endsAt": "14:00", "capacity": -1 });
    assert_eq!(canteen.create("pickupSlot", slot.clone()).await.outcome(), "INVALID_INPUT capacity");
    assert!(
        canteen
            .create("pickupSlot", with(slot, json!({ "endsAt": "24:30" })))
            .await
            .message()
            .starts_with("$input.endsAt ")
    );

    assert_eq!(canteen.menu(Value::Null).await, before);
}

#[tokio::test]
async fn of_a_restaurant_or_a_branch() {
    let canteen = TestCanteen::open().await;
    let good = json!({ "name": "Annex", "manager": { "username": "annex", "password": PASSWORD } });
    let lunch = json!({ "period": "LUNCH", "opensAt": "11:00", "closesAt": "14:00" });
    let create = async |field, change| {
        canteen
            .admin
            .call(field, json!({ "restaurantId": canteen.restaurant, "input": with(good.clone(), change) }))
            .await
            .outcome()
    };

    for (change, outcome) in [
        (json!({ "name": "" }), "INVALID_INPUT name"),
        (json!({ "manager": { "username": "ADMIN", "password": PASSWORD } }), "DUPLICATE manager.username"),
        (json!({ "manager": { "username": "", "password": PASSWORD } }), "INVALID_INPUT manager.username"),
        (json!({ "manager": { "username": "annex", "password": "short" } }), "INVALID_INPUT manager.password"),
    ] {
        assert_eq!(create("restaurantCreate", change.clone()).await, outcome);
        assert_eq!(create("branchCreate", change).await, outcome);
    }
    assert_eq!(create("restaurantCreate", json!({ "currency": "Yuan" })).await, "INVALID_INPUT currency");
    for (change, outcome) in [
        (json!({ "timeZone": "Mars/Olympus" }), "INVALID_INPUT timeZone"),
        (json!({ "timeZone": "Etc/Unknown" }), "INVALID_INPUT timeZone"),
        (json!({ "mealHours": [] }), "INVALID_INPUT mealHours"),
        (json!({ "mealHours": [lunch, lunch] }), "INVALID_INPUT mealHours.1.period"),
        (
            json!({ "mealHours": [with(lunch.clone(), json!({ "weekdays": [] }))] }),
            "INVALID_INPUT mealHours.0.weekdays",
        ),
        (json!({ "daysAhead": -1 }), "INVALID_INPUT daysAhead"),
        (json!({ "paymentTimeoutSeconds": 0 }), "INVALID_INPUT paymentTimeoutSeconds"),
        (json!({ "maxUnpaidOrders": 0 }), "INVALID_INPUT maxUnpaidOrders"),
        (json!({ "packagingFee": -1 }), "INVALID_INPUT packagingFee"),
        (json!({ "slotLeadMinutes": -1 }), "INVALID_INPUT slotLeadMinutes"),
    ] {
        assert_eq!(create("branchCreate", change).await, outcome);
    }

    assert_eq!(list(&canteen.anyone.select("branches", json!({}), "nodes { id }").await.get("nodes")).len(), 1);
    assert_eq!(create("branchCreate", json!({})).await, "OK");
}

#[tokio::test]
async fn messages_follow_accept_language_and_codes_do_not() {
    let canteen = TestCanteen::open().await;
    let wrong =
        json!({ "query": r#"mutation { staffSignIn(username: "a", password: "b") { userErrors { code message } } }"# });
    let anonymous = json!({ "query": "mutation { signOut { __typename } }" });

    for (accepted, body, code, message) in [
        ("zh-CN,zh;q=0.9,en;q=0.8", &wrong, "WRONG_CREDENTIALS", "用户名或密码错误。"),
        ("fr, zh;q=0.3, en;q=0.5", &wrong, "WRONG_CREDENTIALS", "The username or password is wrong."),
        ("zh", &anonymous, "UNAUTHENTICATED", "请先登录。"),
        ("fr", &anonymous, "UNAUTHENTICATED", "Please sign in."),
    ] {
        let answer = Answer(
            canteen.anyone.post(body).header("accept-language", accepted).send().await.unwrap().json().await.unwrap(),
        );
        assert_eq!((&*answer.code(), answer.message()), (code, message));
    }
}
