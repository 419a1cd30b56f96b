//! The portions to cook.

use crate::support::*;

const LIST: &str =
    "dishes { name portions outstanding options { name portions } } slots { slotId dishes { name portions } }";

#[tokio::test]
async fn set_meals_are_broken_into_dishes_and_the_live_list_follows_every_change() {
    let canteen = TestCanteen::with_branch(json!({ "autoConfirm": true })).await;
    let groups = json!([{ "name": "Style", "options": [{ "name": "Fried" }] }]);
    let (egg, rice) = (
        canteen.dish(json!({ "name": "Egg", "optionGroups": groups })).await,
        canteen.dish(json!({ "name": "Rice" })).await,
    );
    let (set, diner) = (canteen.setmeal(&[(&egg, 2), (&rice, 1)], json!({})).await, canteen.guest().await);
    let slots =
        [canteen.slot("ALL_DAY", "13:00", "13:30", 9).await, canteen.slot("ALL_DAY", "14:00", "14:30", 9).await];
    let fried = |item, quantity| {
        with(line(item, quantity), json!({ "optionIds": [egg["optionGroups"][0]["options"][0]["id"]] }))
    };
    let paid = async |input| diner.pay(&canteen.place(&diner, input).await.get("order")).await;
    let sets = paid(json!({ "lines": [fried(&set, 3), line(&egg, 1)] })).await;
    let (arguments, mut screen) = (canteen.here(json!({ "meal": march(1) })), Socket::open(&canteen.manager).await);
    screen.subscribe("1", "prepListUpdated", arguments.clone(), LIST).await;
    assert_eq!(each(&screen.next().await["dishes"], "/portions"), json!([7, 3]));

    canteen.unpaid_order(&diner, &rice).await;
    paid(json!({ "lines": [line(&rice, 5)], "meal": march(2) })).await;
    canteen.manager.act("orderCancel", &paid(json!({ "lines": [line(&rice, 9)] })).await).await.ok();
    canteen
        .manager
        .act("orderMarkReady", &paid(json!({ "lines": [fried(&egg, 2)], "fulfilment": "DINE_IN" })).await)
        .await
        .ok();
    canteen.refund(&sets, canteen.portions(&sets, 0, 1).await).await.ok();
    canteen.manager.call("orderMoveSlot", json!({ "id": sets["id"], "pickupSlotId": slots[1]["id"] })).await.ok();

    let expected = json!({
        "dishes": [
            { "name": "Egg", "portions": 7, "outstanding": 5, "options": [{ "name": "Fried", "portions": 6 }] },
            { "name": "Rice", "portions": 2, "outstanding": 2, "options": [] },
        ],
        "slots": [
            { "slotId": null, "dishes": [{ "name": "Egg", "portions": 2 }] },
            { "slotId": slots[1]["id"], "dishes": [{ "name": "Egg", "portions": 5 }, { "name": "Rice", "portions": 2 }] },
        ],
    });
    assert_eq!(canteen.manager.select("prepList", arguments, LIST).await.ok(), expected);
    while screen.next().await != expected {}
}
