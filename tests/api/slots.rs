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

#[tokio::test]
async fn slots_are_generated_edited_and_disabled_without_touching_orders() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let first = canteen.slot("ALL_DAY", "13:00", "13:20", 2).await;
    let window = json!({ "input": { "period": "ALL_DAY", "startsAt": "13:00", "endsAt": "13:50", "capacity": 5 }, "everyMinutes": 20 });
    let change = async |patch| {
        canteen.manager.call("pickupSlotUpdate", json!({ "id": first["id"], "input": patch })).await.outcome()
    };

    let added = canteen.manage("pickupSlotsGenerate", window.clone()).await.get("pickupSlots");
    assert_eq!(each(&added, "/endsAt"), json!(["13:40", "13:50"]));
    assert_eq!(canteen.manage("pickupSlotsGenerate", window).await.get("pickupSlots"), json!([]));
    let orders = [canteen.paid_order(&diner, &dish).await, canteen.paid_order(&diner, &dish).await];

    assert_eq!(change(json!({ "startsAt": "13:20", "endsAt": "13:40" })).await, "DUPLICATE startsAt");
    assert_eq!(change(json!({ "startsAt": "12:50", "capacity": 1 })).await, "OK");
    assert_eq!(canteen.places_left(Value::Null).await, json!([0, 5, 5]));
    assert_eq!(diner.reload(&orders[0]).await["pickupWindow"], orders[0]["pickupWindow"]);
    assert_eq!(change(json!({ "enabled": false })).await, "OK");
    assert_eq!(canteen.places_left(Value::Null).await, json!([5, 5]));
    assert_eq!(
        each(&canteen.manager.select("pickupSlots", canteen.here(json!({})), "enabled").await.ok(), "/enabled"),
        json!([false, true, true])
    );
}

#[tokio::test]
async fn fifty_diners_race_to_move_into_a_slot_of_three_through_two_servers() {
    let mut canteen = TestCanteen::open().await;
    let origins = [canteen.anyone.origin.clone(), canteen.second_server().await.anyone.origin];
    canteen.slot("ALL_DAY", "13:00", "13:30", 50).await;
    let (wanted, dish, diners) =
        (canteen.slot("ALL_DAY", "14:00", "14:30", 3).await, canteen.dish(json!({})).await, canteen.guests(50).await);
    let orders = join_all(diners.iter().map(|diner| canteen.unpaid_order(diner, &dish))).await;
    let mut phone = Socket::watching(&canteen.anyone, "pickupSlotsUpdated", canteen.here(json!({}))).await;
    assert_eq!(each(&phone.next().await, "/placesLeft"), json!([0, 3]));

    let answers = join_all((0..50).map(async |i| {
        diners[i]
            .at(&origins[i % 2])
            .call("orderMoveSlot", json!({ "id": orders[i]["id"], "pickupSlotId": wanted["id"] }))
            .await
    }))
    .await;

    assert_eq!(tally(&answers), json!({ "OK": 3, "SLOT_FULL": 47 }));
    while each(&phone.next().await, "/placesLeft") != json!([3, 0]) {}
}
