//! Seeded members and staff moving money at random, at once, at two branches on two servers, over weeks. Each member's
//! cash is worked out from what the API told them; the audit at the end checks the rest.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::support::*;

#[derive(Default)]
struct Tally {
    topped_up: i64,
    orders: Vec<(usize, Value)>,
    done: std::collections::BTreeSet<u32>,
}

async fn wander(shops: &[(Shop, Value)], member: &Member, random: &mut StdRng, tally: &mut Tally, today: &str) {
    let (mut at, amount, step) =
        (random.random_range(0..shops.len()), random.random_range(1..2500), random.random_range(0..11));
    let recent = tally.orders[tally.orders.len().saturating_sub(3)..].choose(random).cloned();
    if let (5.., Some((branch, _))) = (step, &recent) {
        at = *branch;
    }
    let (shop, dish) = &shops[at];
    let member = &Member { diner: member.diner.at(&shop.anyone.origin), ..member.clone() };
    let answer = match (step, recent.map(|(_, order)| order)) {
        (0, _) => shop.credit(member, "CASH", amount, json!({})).await,
        (1, _) => {
            let payment = member
                .diner
                .keyed("walletTopUp", shop.here(json!({ "amount": amount, "method": "SANDBOX" })))
                .await
                .get("payment");
            member.diner.settle(&payment, ["FAILED", "SUCCEEDED"].choose(random).unwrap()).await.ok();
            member.diner.settle(&payment, "SUCCEEDED").await
        }
        (2, _) => shop.credit(member, "SUBSIDY", amount, json!({ "expiresOn": today })).await,
        (5, Some(order)) => member.diner.pay_by("WALLET", &order, json!({ "allowPartial": true })).await,
        (6, Some(order)) => match member.diner.start_payment(&order).await {
            started if started.code() == "OK" => member.diner.settle(&started.get("payment"), "SUCCEEDED").await,
            refused => refused,
        },
        (7, Some(order)) => shop.manager.act("orderCancel", &order).await,
        (8, Some(order)) => shop.refund(&order, json!({ "amount": amount / 4 + 1 })).await,
        (9, Some(order)) => {
            shop.refund(&order, with(shop.portions(&order, 0, 1).await, json!({ "restock": random.random_bool(0.5) })))
                .await
        }
        _ => shop.buy(member, dish, random.random_range(1..4), json!({ "payFromWallet": step == 3 })).await,
    };
    assert!(answer.0["errors"].is_null(), "{}", answer.0);
    if answer.code() == "OK" {
        tally.done.insert(step);
        tally.topped_up += if step < 2 { amount } else { 0 };
        tally.orders.extend(answer.0["data"].get("orderPlace").map(|placed| (at, placed["order"].clone())));
    }
}

/// What an order has kept of a wallet's cash, which is the first of the wallet's money to go back.
async fn cash_kept(shop: &Shop, order: &Value) -> i64 {
    let order = shop
        .owner
        .select("order", order.clone(), "payments { id method amount subsidy } refunds { paymentId amount }")
        .await
        .ok();
    let kept = |payment: &Value| {
        let refunds = list(&order["refunds"]).iter().filter(|refund| refund["paymentId"] == payment["id"]);
        let back: i64 = refunds.map(|refund| refund["amount"].as_i64().unwrap()).sum();
        (payment["amount"].as_i64().unwrap() - payment["subsidy"].as_i64().unwrap() - back).max(0)
    };
    list(&order["payments"]).iter().filter(|payment| payment["method"] == "WALLET").map(kept).sum()
}

#[tokio::test]
async fn no_cash_is_made_or_lost_whatever_happens() {
    for seed in [1, 2] {
        let mut canteen = TestCanteen::with_branch(json!({ "packagingFee": 33, "maxUnpaidOrders": 100 })).await;
        let other = canteen
            .second_server()
            .await
            .another_branch(json!({ "payLater": ["PICKUP"], "maxUnpaidOrders": 100 }))
            .await;
        let dish = json!({ "price": 777, "stock": { "portions": 500 } });
        let shops = [(canteen.shop.clone(), canteen.dish(dish.clone()).await), (other.clone(), other.dish(dish).await)];
        let rule = json!({ "every": "WORKING_DAY", "amount": 900, "expires": "END_OF_DAY" });
        let groups = [
            canteen.in_group(json!({ "discountPercent": 13, "subsidyPerMeal": 1100, "subsidy": rule })).await,
            json!({}),
        ];
        let mut people = Vec::new();
        for i in 0..4 {
            people.push((
                canteen.member(groups[i % 2].clone()).await,
                StdRng::seed_from_u64(seed * 100 + i as u64),
                Tally::default(),
            ));
        }

        for day in ["01", "02", "05", "20"] {
            let today = format!("2027-03-{day}");
            canteen.set_time(&format!("{today}T12:30:00+08:00")).await;
            join_all(people.iter_mut().map(async |(member, random, tally)| {
                for _ in 0..20 {
                    wander(&shops, member, random, tally, &today).await;
                    canteen.jump(random.random_range(0..60));
                }
            }))
            .await;
        }
        canteen.advance(72 * HOUR).await;

        for (member, _, tally) in &people {
            let spent: i64 =
                join_all(tally.orders.iter().map(|(_, order)| cash_kept(&canteen, order))).await.iter().sum();
            assert_eq!(canteen.balances(member).await[0], tally.topped_up - spent, "seed {seed}");
        }
        let done: std::collections::BTreeSet<_> = people.iter().flat_map(|(.., tally)| &tally.done).collect();
        assert_eq!(done.len(), 11, "every kind of step succeeded at least once");
    }
}
