//! Nutrition totals, and allergens.

use crate::support::*;

const TOTAL: &str = "energyKcal { atLeast complete } fatGrams { atLeast complete }";

/// Its one option adds peanuts, and says nothing of fat.
async fn noodles(canteen: &TestCanteen) -> (Value, Value) {
    let option = json!({ "name": "Satay", "allergens": ["PEANUTS"], "nutrition": { "energyKcal": 50.5 } });
    let dish = json!({
        "name": "Noodles", "allergens": [], "nutrition": { "energyKcal": 400, "fatGrams": 10 },
        "optionGroups": [{ "name": "Sauce", "options": [option] }],
    });
    let dish = canteen.dish(dish).await;
    let sauce = json!({ "optionIds": [dish["optionGroups"][0]["options"][0]["id"]] });
    (dish, sauce)
}

fn total(energy: f64, fat: f64, is_all_the_fat: bool) -> Value {
    json!({
        "energyKcal": { "atLeast": energy, "complete": true },
        "fatGrams": { "atLeast": fat, "complete": is_all_the_fat },
    })
}

#[tokio::test]
async fn intake_counts_options_and_set_meals_and_not_what_was_given_back() {
    let canteen = TestCanteen::open().await;
    let ((dish, sauce), member) = (noodles(&canteen).await, canteen.member_with(20_000, 0).await);
    let double = canteen.setmeal(&[(&dish, 2)], json!({})).await;
    let intake = format!(r#"intake(from: "2027-03-01", to: "2027-03-01") {{ total {{ {TOTAL} }} }}"#);
    let intake = async || member.diner.select("viewer", json!({}), &intake).await.get("intake")["total"].take();
    canteen.unpaid_order(&member.diner, &dish).await;
    canteen.buy(&member, &dish, 1, json!({ "meal": march(2) })).await.ok();
    canteen.manager.act("orderCancel", &canteen.buy(&member, &dish, 1, json!({})).await.get("order")).await.ok();
    let lines = json!({ "lines": [line(&double, 1), with(line(&dish, 2), sauce)] });
    let order = canteen.buy(&member, &dish, 1, lines).await.get("order");
    assert_eq!(intake().await, total(1701.0, 40.0, false));

    canteen.change_dish(&dish, json!({ "nutrition": { "energyKcal": 1 } })).await.ok();
    canteen.refund(&order, canteen.portions(&order, 1, 2).await).await.ok();

    assert_eq!(intake().await, total(800.0, 20.0, true));
}

#[tokio::test]
async fn a_quote_warns_of_the_diners_allergens_and_of_undeclared_ones() {
    let canteen = TestCanteen::open().await;
    let ((dish, sauce), diner) = (noodles(&canteen).await, canteen.guest().await);
    diner.call("dietUpdate", json!({ "input": { "allergens": ["PEANUTS"] } })).await.ok();
    let diet = diner.call("dietUpdate", json!({ "input": { "targets": { "energyKcal": 2000 } } })).await.get("diet");
    assert_eq!(diet, json!({ "allergens": ["PEANUTS"], "targets": { "energyKcal": 2000.0 } }));
    let lines = json!([line(&dish, 1), with(line(&dish, 1), sauce), line(&canteen.dish(json!({})).await, 1)]);
    let arguments = canteen.here(json!({ "lines": lines, "input": canteen.here(json!({ "lines": lines })) }));

    let quote = diner.select("quote", arguments, "lines { allergenWarning { contains undeclared } }").await;

    assert_eq!(
        each(&quote.get("lines"), "/allergenWarning"),
        json!([null, { "contains": ["PEANUTS"], "undeclared": false }, { "contains": [], "undeclared": true }])
    );
}

#[tokio::test]
async fn changing_a_dishs_allergens_flags_its_open_orders() {
    let canteen = TestCanteen::open().await;
    let ((dish, _), diner) = (noodles(&canteen).await, canteen.guest().await);
    let in_a_set = canteen.paid_order(&diner, &canteen.setmeal(&[(&dish, 1)], json!({})).await).await;
    let other = canteen.paid_order(&diner, &canteen.dish(json!({})).await).await;

    canteen.change_dish(&dish, json!({ "allergens": ["PEANUTS"] })).await.ok();
    canteen.sweep().await;

    for (order, flags) in [(in_a_set, json!(["Noodles"])), (other, json!([]))] {
        assert_eq!(diner.select("order", order, "allergensChanged").await.get("allergensChanged"), flags);
    }
}
