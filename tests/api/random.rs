//! Seeded crowds doing anything at all, at once, through two servers. The audit at the end is the main check.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::support::*;

const PORTIONS: i64 = 40;
const STEPS: [&str; 6] =
    ["orderConfirm", "orderConfirm", "orderMarkReady", "orderComplete", "orderReject", "orderCancel"];

/// Gives the orders that the diner placed.
async fn wander(canteen: &TestCanteen, shops: &[Shop], items: &[Value], seed: u64) -> Vec<Value> {
    let (mut random, guest) = (StdRng::seed_from_u64(seed), canteen.guest().await);
    let (mut orders, mut payments) = (Vec::<Value>::new(), Vec::<Value>::new());
    for _ in 0..40 {
        let shop = shops.choose(&mut random).unwrap();
        let diner = guest.at(&shop.anyone.origin);
        let answer = match (random.random_range(0..10), orders.last(), payments.choose(&mut random)) {
            (0..2, Some(order), _) => diner.start_payment(order).await,
            (2..4, _, Some(payment)) => {
                diner
                    .settle(payment, ["SUCCEEDED", "SUCCEEDED", "FAILED", "CANCELLED"].choose(&mut random).unwrap())
                    .await
            }
            (4..6, Some(order), _) => shop.manager.act(STEPS.choose(&mut random).unwrap(), order).await,
            (6, Some(order), _) => diner.act(["orderCancel", "orderRemind"].choose(&mut random).unwrap(), order).await,
            _ => shop.order(&diner, items.choose(&mut random).unwrap(), random.random_range(1..4)).await,
        };
        assert!(answer.0["errors"].is_null(), "seed {seed}: {}", answer.0);
        let data = &answer.0["data"];
        orders.extend(Some(data["orderPlace"]["order"].clone()).filter(Value::is_object));
        payments.extend(Some(data["paymentStart"]["payment"].clone()).filter(Value::is_object));
        canteen.jump(random.random_range(0..8));
    }
    orders
}

#[tokio::test]
async fn portions_and_money_add_up_whatever_happens() {
    for seed in [1, 2] {
        let mut canteen = TestCanteen::with_branch(json!({ "paymentTimeoutSeconds": 200 })).await;
        let shops = [canteen.shop.clone(), canteen.second_server().await];
        let egg = canteen.dish(json!({ "name": "Egg", "stock": { "portions": PORTIONS } })).await;
        let items = [
            canteen.setmeal(&[(&egg, 2)], json!({})).await,
            canteen.dish(json!({ "name": "Tea", "price": 0 })).await,
            egg.clone(),
        ];
        canteen.slot("ALL_DAY", "22:00", "23:00", 30).await;

        let orders = join_all((0..8).map(|diner| wander(&canteen, &shops, &items, seed * 100 + diner))).await.concat();
        canteen.advance(HOUR).await;

        let (mut eggs, mut refunds) = (0, 0);
        for order in &orders {
            let order = canteen.manager.reload(order).await;
            let each = match order["lines"][0]["name"].as_str().unwrap() {
                _ if order["status"] == "CANCELLED" => 0,
                "Tea" => 0,
                "Egg" => 1,
                _ => 2,
            };
            eggs += each * order["lines"][0]["quantity"].as_i64().unwrap();
            refunds += order["amountRefunded"].as_i64().unwrap();
        }
        eventually("the menu agrees with the orders", async || canteen.portions_left(&egg).await == PORTIONS - eggs)
            .await;
        assert!(refunds > 0);
        // The clock can outrun a claim, and a provider ignores the repeat of a refund's id.
        let sent: std::collections::HashMap<_, _> = canteen.provider.refunds.lock().iter().copied().collect();
        assert_eq!(sent.values().sum::<i64>(), refunds);
    }
}
