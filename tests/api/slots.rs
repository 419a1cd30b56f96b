//! Pickup slots.

use crate::support::*;

#[tokio::test]
async fn a_race_for_a_slot_fills_it_and_no_other() {
    let canteen = TestCanteen::open().await;
    canteen.set_time("2027-03-02T11:00:00+08:00").await;
    let dish = canteen.counted_dish(100).await;
    canteen.slot("ALL_DAY", "11:45", "12:00", 3).await;
    canteen.slot("ALL_DAY", "12:15", "12:30", 3).await;
    let noon = canteen.slot("ALL_DAY", "12:00", "12:15", 3).await;
    let input = json!({ "lines": [line(&dish, 1)], "pickupSlotId": noon["id"] });
    canteen.place(&canteen.guest().await, input.clone()).await.ok();

    let answers = join_all(canteen.guests(20).await.iter().map(|diner| canteen.place(diner, input.clone()))).await;

    assert_eq!(tally(&answers), json!({ "OK": 2, "SLOT_FULL": 18 }));
    assert_eq!(canteen.portions_left(&dish).await, 97);
    assert_eq!(canteen.places_left(Value::Null).await, json!([3, 0, 3]));
    assert_eq!(canteen.places_left(json!({ "date": "2027-03-03", "period": "ALL_DAY" })).await, json!([3, 3, 3]));
}

#[tokio::test]
async fn an_order_without_a_slot_takes_the_soonest_with_room() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    for (starts, ends) in [("13:00", "13:30"), ("11:00", "12:00"), ("11:45", "12:15")] {
        canteen.slot("ALL_DAY", starts, ends, 1).await;
    }

    assert_eq!(canteen.unpaid_order(&diner, &dish).await["pickupWindow"]["from"], "2027-03-01T03:45:00.000Z");
    assert_eq!(canteen.unpaid_order(&diner, &dish).await["pickupWindow"]["from"], "2027-03-01T05:00:00.000Z");
    assert_eq!(canteen.order(&diner, &dish, 1).await.outcome(), "SLOT_FULL pickupSlotId");
    let dine_in = canteen.place(&diner, json!({ "lines": [line(&dish, 1)], "fulfilment": "DINE_IN" })).await;
    assert_eq!(dine_in.get("order")["pickupWindow"], Value::Null);
}

#[tokio::test]
async fn the_lead_time_is_checked_when_the_order_commits() {
    let canteen = TestCanteen::with_branch(json!({ "slotLeadMinutes": 15 })).await;
    let (dish, diner) = (canteen.counted_dish(10).await, canteen.guest().await);
    let last = canteen.slot("ALL_DAY", "13:30", "13:45", 10).await;
    let named = json!({ "lines": [line(&dish, 1)], "pickupSlotId": last["id"] });

    canteen.set_time("2027-03-01T13:15:00+08:00").await;
    canteen.place(&diner, named.clone()).await.ok();
    assert_eq!(canteen.places_left(Value::Null).await, json!([9]));
    canteen.advance(1).await;

    assert_eq!(canteen.place(&diner, named).await.outcome(), "CLOSED pickupSlotId");
    assert_eq!(canteen.order(&diner, &dish, 1).await.outcome(), "CLOSED pickupSlotId");
    assert_eq!(canteen.portions_left(&dish).await, 9);
    assert_eq!(canteen.places_left(Value::Null).await, json!([]));
}

#[tokio::test]
async fn a_slot_belongs_to_one_meal_of_one_branch() {
    let hours = [("LUNCH", "11:00", "14:00"), ("DINNER", "17:00", "20:00")];
    let hours = hours.map(|(period, opens, closes)| json!({ "period": period, "opensAt": opens, "closesAt": closes }));
    let canteen = TestCanteen::with_branch(json!({ "mealHours": hours })).await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let elsewhere = canteen.another_branch(json!({})).await.slot("ALL_DAY", "13:00", "13:30", 5).await;

    for slot in [canteen.slot("DINNER", "18:00", "18:30", 5).await, elsewhere] {
        let answer = canteen.place(&diner, json!({ "lines": [line(&dish, 1)], "pickupSlotId": slot["id"] })).await;
        assert_eq!(answer.outcome(), "NOT_FOUND pickupSlotId");
    }
    for (period, starts, ends, outcome) in [
        ("DINNER", "18:00", "18:30", "DUPLICATE startsAt"),
        ("DINNER", "19:45", "20:15", "INVALID_INPUT endsAt"),
        ("DINNER", "19:00", "18:00", "INVALID_INPUT endsAt"),
        ("SUPPER", "22:00", "22:30", "INVALID_INPUT period"),
    ] {
        let input = json!({ "period": period, "startsAt": starts, "endsAt": ends, "capacity": 5 });
        assert_eq!(canteen.create("pickupSlot", input).await.outcome(), outcome);
    }
}
