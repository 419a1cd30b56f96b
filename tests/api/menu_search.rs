//! Searching a menu.

use crate::support::*;

async fn search(canteen: &Shop, text: &str, filter: Value) -> Value {
    each(
        &canteen.anyone.call("menuSearch", canteen.here(json!({ "text": text, "filter": filter }))).await.ok(),
        "/item/name",
    )
}

#[tokio::test]
async fn chinese_is_found_by_substring_pinyin_and_initials_and_english_in_any_case() {
    let canteen = TestCanteen::open().await;
    for name in ["宫保鸡丁", "鸡蛋面", "牛肉面", "重庆绿豆汤", "Crème Brûlée", "Iced Tea", "Tea"] {
        canteen
            .dish(json!({ "name": name, "description": (name == "Crème Brûlée").then_some("Goes well with tea") }))
            .await;
    }

    for (text, found) in [
        ("鸡", &["鸡蛋面", "宫保鸡丁"][..]),
        ("鸡丁", &["宫保鸡丁"]),
        ("面", &["鸡蛋面", "牛肉面"]),
        ("%", &[]),
        ("_", &[]),
        ("jiding", &["宫保鸡丁"]),
        ("gbjd", &["宫保鸡丁"]),
        ("ＧＢＪＤ", &["宫保鸡丁"]),
        ("jd", &["鸡蛋面", "宫保鸡丁"]),
        ("Gong Bao", &["宫保鸡丁"]),
        ("gongbaojidi", &["宫保鸡丁"]),
        ("宫bao鸡d", &["宫保鸡丁"]),
        ("niurou 面", &["牛肉面"]),
        ("gjd", &[]),
        ("chongqing", &["重庆绿豆汤"]),
        ("chqlvdou", &["重庆绿豆汤"]),
        ("CREME brulee", &["Crème Brûlée"]),
        ("TEA", &["Tea", "Iced Tea", "Crème Brûlée"]),
    ] {
        assert_eq!(search(&canteen, text, Value::Null).await, json!(found), "{text}");
    }
    assert_eq!(
        canteen.anyone.call("menuSearch", canteen.here(json!({ "text": "a".repeat(101) }))).await.code(),
        "BAD_REQUEST"
    );
}

#[tokio::test]
async fn filters_go_by_the_meals_price_and_trust_only_declared_allergens() {
    let canteen = TestCanteen::open().await;
    let mut entries = Vec::new();
    for (name, price, allergens) in
        [("safe", 500, json!([])), ("nuts", 1000, json!(["PEANUTS"])), ("unknown", 1500, Value::Null)]
    {
        entries.push(json!({ "itemId": canteen.dish(json!({ "name": name, "allergens": allergens })).await["id"], "price": price }));
    }
    canteen.dish(json!({ "name": "left off", "allergens": [] })).await;
    canteen.publish(json!(entries), json!({})).await;

    assert_eq!(search(&canteen, "", json!({ "minPrice": 1000, "maxPrice": 1000 })).await, json!(["nuts"]));
    assert_eq!(search(&canteen, " ", json!({ "withoutAllergens": ["PEANUTS"] })).await, json!(["safe"]));
    assert_eq!(search(&canteen, "s", json!({ "withoutAllergens": ["MILK"] })).await, json!(["safe", "nuts"]));
}

#[tokio::test]
async fn an_edit_is_found_at_once_here_and_within_a_second_everywhere() {
    let mut canteen = TestCanteen::open().await;
    let (elsewhere, dish) = (canteen.second_server().await, canteen.dish(json!({ "name": "牛肉面" })).await);
    eventually("both have it", async || {
        search(&elsewhere, "nrm", Value::Null).await == search(&canteen, "nrm", Value::Null).await
    })
    .await;

    canteen.change_dish(&dish, json!({ "name": "羊肉面" })).await.ok();

    assert_eq!(
        json!([search(&canteen, "nrm", Value::Null).await, search(&canteen, "yrm", Value::Null).await]),
        json!([[], ["羊肉面"]])
    );
    within_a_second("it is found", async || search(&elsewhere, "yrm", Value::Null).await == json!(["羊肉面"])).await;
}
