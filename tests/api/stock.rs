//! Nothing is oversold, and a hold ends exactly once.

use crate::support::*;

#[tokio::test]
async fn demand_is_summed_over_dishes_and_set_meals() {
    let canteen = TestCanteen::open().await;
    let (egg, diner) = (canteen.counted_dish(10).await, canteen.guest().await);
    let set = canteen.setmeal(&[(&egg, 2)], json!({})).await;

    canteen.order(&diner, &set, 3).await.ok();
    assert_eq!(json!([canteen.portions_left(&egg).await, canteen.portions_left(&set).await]), json!([4, 2]));
    assert_eq!(canteen.order(&diner, &egg, 5).await.outcome(), "SOLD_OUT lines.0.quantity");
    for lines in [[line(&egg, 3), line(&egg, 2)], [line(&egg, 3), line(&set, 1)]] {
        assert_eq!(canteen.place(&diner, json!({ "lines": lines })).await.outcome(), "SOLD_OUT lines.1.quantity");
    }
    canteen.order(&diner, &egg, 4).await.ok();

    assert_eq!(canteen.entry(&set, Value::Null).await["soldOut"], true);
}

#[tokio::test]
async fn a_set_meal_has_a_count_of_its_own_too() {
    let canteen = TestCanteen::open().await;
    let (rice, diner) = (canteen.counted_dish(10).await, canteen.guest().await);
    let set = canteen.setmeal(&[(&rice, 1)], json!({ "stock": { "portions": 2 } })).await;

    canteen.order(&diner, &set, 2).await.ok();

    assert_eq!(canteen.order(&diner, &set, 1).await.code(), "SOLD_OUT");
    assert_eq!(canteen.portions_left(&rice).await, 8);
}

#[tokio::test]
async fn a_second_cancel_returns_nothing_more() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.counted_dish(20).await, canteen.guest().await);
    let order = diner.pay(&canteen.order(&diner, &dish, 3).await.get("order")).await;
    assert_eq!(canteen.portions_left(&dish).await, 17);

    assert_eq!(diner.act("orderCancel", &order).await.code(), "OK");
    assert_eq!(canteen.manager.act("orderCancel", &order).await.code(), "WRONG_STATUS");

    assert_eq!(canteen.portions_left(&dish).await, 20);
}

#[tokio::test]
async fn an_unpaid_order_gives_its_portion_back() {
    let canteen = TestCanteen::open().await;
    let (laksa, diner) = (canteen.counted_dish(1).await, canteen.guest().await);
    let order = canteen.unpaid_order(&diner, &laksa).await;

    canteen.advance(15 * MINUTE - 1).await;
    assert_eq!(canteen.portions_left(&laksa).await, 0);
    canteen.advance(1).await;

    assert_eq!(canteen.portions_left(&laksa).await, 1);
    let order = diner.select("order", json!({ "id": order["id"] }), "status timeline { by }").await.ok();
    assert_eq!(order, json!({ "status": "CANCELLED", "timeline": [{ "by": "DINER" }, { "by": "SYSTEM" }] }));
}

#[tokio::test]
async fn a_time_out_and_a_cancel_together_release_once() {
    let mut canteen = TestCanteen::open().await;
    canteen.second_server().await;
    let (dish, diner) = (canteen.counted_dish(10).await, canteen.guest().await);
    canteen.slot("ALL_DAY", "18:00", "18:30", 5).await;
    let order = canteen.order(&diner, &dish, 2).await.get("order");
    assert_eq!(json!([canteen.portions_left(&dish).await, canteen.places_left(Value::Null).await]), json!([8, [4]]));

    canteen.jump(15 * MINUTE);
    tokio::join!(canteen.sweep(), diner.act("orderCancel", &order));

    assert_eq!(each(&diner.reload(&order).await["timeline"], "/kind"), json!(["PLACED", "CANCELLED"]));
    eventually("the portions show again", async || canteen.portions_left(&dish).await == 10).await;
    assert_eq!(canteen.places_left(Value::Null).await, json!([5]));
}

#[tokio::test]
async fn staff_edits_never_undo_a_sale() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.counted_dish(20).await, canteen.guest().await);
    let change = async |field, input| {
        canteen.manager.call(field, json!({ "input": with(json!({ "itemId": dish["id"] }), input) })).await
    };
    canteen.order(&diner, &dish, 3).await.ok();

    canteen.change_dish(&dish, json!({ "name": "Renamed" })).await.ok();
    assert_eq!(canteen.portions_left(&dish).await, 17);
    let count = change("stockAdd", json!({ "portions": 10 })).await.get("stock");
    assert_eq!(count, json!({ "supplied": 30, "left": 27, "held": 3, "sold": 0 }));
    assert_eq!(
        change("stockSet", json!({ "portionsLeft": 30, "expectedLeft": 20 })).await.outcome(),
        "STOCK_CHANGED expectedLeft"
    );
    assert_eq!(change("stockAdd", json!({ "portions": -28 })).await.outcome(), "INVALID_INPUT portions");
    change("stockSet", json!({ "portionsLeft": 1, "expectedLeft": 27 })).await.ok();

    assert_eq!(canteen.order(&diner, &dish, 2).await.code(), "SOLD_OUT");
    assert_eq!(canteen.order(&diner, &dish, 1).await.code(), "OK");
}

#[tokio::test]
async fn each_meal_has_its_own_portions_but_running_stock_has_one_count() {
    let canteen = TestCanteen::open().await;
    let (soup, diner) = (canteen.counted_dish(5).await, canteen.guest().await);
    let cola = canteen.dish(json!({ "stock": { "mode": "RUNNING", "portions": 5 } })).await;
    let tomorrow = json!({ "date": "2027-03-02", "period": "ALL_DAY" });

    canteen.place(&diner, json!({ "lines": [line(&soup, 2), line(&cola, 2)], "meal": tomorrow })).await.ok();

    assert_eq!(json!([canteen.portions_left(&soup).await, canteen.portions_left(&cola).await]), json!([5, 3]));
    assert_eq!(canteen.entry(&soup, tomorrow).await["portionsLeft"], 3);
    assert_eq!(canteen.portions_left(&canteen.dish(json!({})).await).await, Value::Null);
}

#[tokio::test]
async fn an_order_outlives_its_dish() {
    let canteen = TestCanteen::open().await;
    let diner = canteen.guest().await;
    let dish = canteen.dish(json!({ "name": "Laksa", "stock": { "portions": 5 } })).await;
    let order = canteen.unpaid_order(&diner, &dish).await;
    canteen.change_dish(&dish, json!({ "onSale": false })).await.ok();
    canteen.manager.call("dishDelete", json!({ "id": dish["id"] })).await.ok();

    diner.pay(&order).await;

    assert_eq!(diner.act("orderCancel", &order).await.get("order")["lines"][0]["name"], "Laksa");
}

#[tokio::test]
async fn a_sold_out_mark_is_for_one_meal_and_outlasts_a_cancellation() {
    let canteen = TestCanteen::open().await;
    let diner = canteen.guest().await;

    for stock in [Value::Null, json!({ "portions": 5 }), json!({ "mode": "RUNNING", "portions": 5 })] {
        let dish = canteen.dish(json!({ "stock": stock })).await;
        let set = canteen.setmeal(&[(&dish, 1)], json!({})).await;
        let order = canteen.unpaid_order(&diner, &dish).await;
        let mark = async |sold_out| {
            canteen
                .manager
                .call("stockMarkSoldOut", json!({ "input": { "itemId": dish["id"], "soldOut": sold_out } }))
                .await
                .ok()
        };

        mark(true).await;
        diner.act("orderCancel", &order).await.ok();

        assert_eq!(
            [canteen.order(&diner, &dish, 1).await.code(), canteen.order(&diner, &set, 1).await.code()],
            ["SOLD_OUT"; 2]
        );
        assert_eq!(canteen.entry(&dish, march(2)).await["portionsLeft"], stock["portions"]);
        mark(false).await;
        assert_eq!(canteen.portions_left(&dish).await, stock["portions"]);
    }
}

#[tokio::test]
async fn a_new_limit_counts_what_has_been_ordered_and_spares_what_staff_have_set() {
    let canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);
    let order = canteen.order(&diner, &dish, 8).await.get("order");
    let limit =
        async |portions: i64| canteen.change_dish(&dish, json!({ "stock": { "portions": portions } })).await.ok();
    let left = async |day| canteen.entry(&dish, march(day)).await["portionsLeft"].take();
    canteen
        .manager
        .call("stockSet", json!({ "input": { "itemId": dish["id"], "meal": march(3), "portionsLeft": 7 } }))
        .await
        .ok();

    limit(10).await;
    canteen
        .manager
        .call("stockAdd", json!({ "input": { "itemId": dish["id"], "meal": march(2), "portions": 3 } }))
        .await
        .ok();
    assert_eq!([left(1).await, left(2).await, left(3).await], [2, 13, 7]);
    limit(5).await;
    assert_eq!([left(1).await, left(2).await, left(3).await], [0, 8, 7]);

    diner.act("orderCancel", &order).await.ok();
    assert_eq!(left(1).await, 5);
}

#[tokio::test]
async fn the_history_tells_who_did_what_to_which_count() {
    let canteen = TestCanteen::open().await;
    let (dish, other) = (canteen.counted_dish(20).await, canteen.dish(json!({})).await);
    for (field, input) in [
        ("stockAdd", json!({ "portions": -2, "reason": "Dropped" })),
        ("stockMarkSoldOut", json!({})),
        ("stockAdd", json!({ "portions": 6 })),
        ("stockSet", json!({ "portionsLeft": 3, "meal": march(2) })),
        ("stockMarkSoldOut", json!({ "itemId": other["id"] })),
    ] {
        canteen.manager.call(field, json!({ "input": with(json!({ "itemId": dish["id"] }), input) })).await.ok();
    }

    let arguments = canteen.here(json!({ "itemId": dish["id"], "meal": march(1) }));
    let history = canteen
        .manager
        .select("stockHistory", arguments, "nodes { kind leftBefore leftAfter reason by }")
        .await
        .get("nodes");

    let steps = json!([each(&history, "/kind"), each(&history, "/leftBefore"), each(&history, "/leftAfter")]);
    assert_eq!(steps, json!([["ADDED", "MARKED_SOLD_OUT", "ADDED"], [0, 18, 20], [6, 0, 18]]));
    assert_eq!(
        json!([history[2]["reason"], history[2]["by"]]),
        json!(["Dropped", canteen.manager.own("username").await])
    );
    let counts = canteen.manager.select("stockCounts", canteen.here(json!({})), "left markedSoldOut").await.ok();
    assert_eq!(counts, json!([{ "left": 6, "markedSoldOut": false }, { "left": 0, "markedSoldOut": true }]));
}
