//! Five seeded weeks of trade at two branches. The test counts every figure for itself, from the orders alone.

use std::collections::{BTreeMap, BTreeSet};

use canteen_entities::Date;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::{reports::report, support::*};

const DAYS: (&str, &str) = ("03-01", "04-05");
const ORDERS: &str = "nodes { id status total pickupCode meal { date } lines { name quantity refundedQuantity }
    payments { id method amount status } refunds { id method amount status } }";

/// Sums under names such as `2027-03-01 received`. One that is zero is left out.
#[derive(Debug, Default, PartialEq)]
struct Sums(BTreeMap<String, i64>);

impl Sums {
    fn add(&mut self, of: &Value, name: &str, amount: impl Into<Value>) {
        let amount = amount.into().as_i64().unwrap();
        if amount != 0 {
            *self.0.entry(format!("{} {name}", of.as_str().unwrap())).or_default() += amount;
        }
    }

    fn add_fields(&mut self, rows: &Value, key: &str, names: &str) {
        for row in list(rows) {
            names.split(' ').for_each(|name| self.add(&row[key], name, row[name].clone()));
        }
    }
}

async fn trade(shop: &Shop, dishes: &[Value], member: &Member, random: &mut StdRng) -> Value {
    let lines = Vec::from_iter(dishes.sample(random, 2).map(|dish| line(dish, random.random_range(1..4))));
    let way = random.random_range(0..5);
    let order = shop.place(&member.diner, json!({ "lines": lines, "payFromWallet": way < 2 })).await.get("order");
    match way {
        2 => drop(member.diner.pay(&order).await),
        3 => drop(shop.manager.keyed("cashRecord", json!({ "orderId": order["id"] })).await.ok()),
        _ => {}
    }
    order
}

/// Any of it may be refused.
async fn meddle(shop: &Shop, order: &Value, random: &mut StdRng) {
    let answer = match random.random_range(0..8) {
        0 => shop.manager.act("orderCancel", order).await,
        1 => shop.refund(order, json!({ "amount": random.random_range(1..900) })).await,
        2 => shop.refund(order, shop.portions(order, 1, 1).await).await,
        3 => shop.manager.act("orderRecall", order).await,
        4 => {
            shop.manager
                .act("cashRefundRecord", &json!({ "id": shop.refunds(order).await[0]["id"].as_str().unwrap_or("1") }))
                .await
        }
        5 => shop.manager.act("orderMarkReady", order).await,
        _ => shop.manager.act("orderComplete", order).await,
    };
    assert!(answer.0["errors"].is_null(), "{}", answer.0);
}

#[tokio::test]
async fn five_weeks_of_figures_equal_a_recount_and_a_rebuild() {
    let (mut canteen, mut random) = (TestCanteen::with_flags(&["--rate-limits=off"]).await, StdRng::seed_from_u64(7));
    canteen.second_server().await;
    let (mut shops, mut members) = (Vec::new(), Vec::new());
    for shop in [canteen.shop.clone(), canteen.another_branch(json!({})).await] {
        shop.set(json!({ "autoConfirm": true, "packagingFee": 33 })).await.ok();
        let dishes = join_all([777, 1250, 1999].map(|price| shop.dish(json!({ "price": price })))).await;
        shops.push((shop, dishes));
    }
    for group in [canteen.in_group(json!({ "discountPercent": 13 })).await, json!({})] {
        members.push(canteen.member(group).await);
        canteen.credit(&members[members.len() - 1], "CASH", 9_000_000, json!({})).await.ok();
    }

    let (mut expected, mut placed, mut orders, mut seen) =
        (Sums::default(), Vec::new(), BTreeMap::new(), BTreeSet::new());
    for date in (0..35).map(|day| json!("2027-03-01".parse::<Date>().unwrap().plus_days(day))) {
        canteen.set_time(&format!("{}T{}:00:00+08:00", date.as_str().unwrap(), random.random_range(12..24))).await;
        for (shop, dishes) in &shops {
            for member in &members {
                placed.push((shop, trade(shop, dishes, member, &mut random).await));
            }
        }
        for _ in 0..10 {
            let (shop, order) = placed[placed.len().saturating_sub(8)..].choose(&mut random).unwrap();
            meddle(shop, order, &mut random).await;
        }
        canteen.sweep().await;
        canteen.sweep().await;
        for (shop, _) in &shops {
            for order in
                list(&shop.manager.select("orders", shop.here(json!({ "first": 8 })), ORDERS).await.get("nodes"))
            {
                for (field, name) in [("payments", "received"), ("refunds", "refunded")] {
                    for money in list(&order[field])
                        .iter()
                        .filter(|money| money["status"] == "SUCCEEDED" && seen.insert(money["id"].to_string()))
                    {
                        let of_close = json!(format!("{} {}", date.as_str().unwrap(), money["method"]));
                        [&date, &money["method"], &of_close]
                            .into_iter()
                            .for_each(|of| expected.add(of, name, money["amount"].clone()));
                        expected.add(&date, "paidOrders", i64::from(field == "payments"));
                    }
                }
                orders.insert(order["id"].to_string(), order.clone());
            }
        }
    }
    for order in orders.values().filter(|order| order["pickupCode"].is_string()) {
        let (date, is) = (&order["meal"]["date"], |status: &str| i64::from(order["status"] == status));
        let counts = [
            ("orders", 1),
            ("validOrders", 1 - is("CANCELLED")),
            ("completedOrders", is("COMPLETED")),
            ("uncollectedOrders", is("UNCOLLECTED")),
        ];
        counts.into_iter().for_each(|(name, count)| expected.add(date, name, count));
        for line in list(&order["lines"]) {
            let kept = line["quantity"].as_i64().unwrap() - line["refundedQuantity"].as_i64().unwrap();
            expected.add(&line["name"], "portions", kept * (1 - is("CANCELLED")));
            expected.add(&line["name"], "uncollected", kept * is("UNCOLLECTED"));
        }
    }
    for name in ["CASH refunded", "SANDBOX refunded", "WALLET refunded"] {
        assert!(expected.0.contains_key(name), "the weeks had no {name}");
    }

    let figures = "paidOrders received refunded orders validOrders completedOrders uncollectedOrders";
    let reported = async || {
        let selection = format!(
            "days {{ date {figures} }} byMethod {{ method received refunded }} topItems {{ name portions uncollected }}"
        );
        let (sales, mut sums) = (report(&canteen.owner, json!({}), "sales", DAYS, &selection).await, Sums::default());
        sums.add_fields(&sales["days"], "date", figures);
        sums.add_fields(&sales["byMethod"], "method", "received refunded");
        sums.add_fields(&sales["topItems"], "name", "portions uncollected");
        for close in
            list(&report(&canteen.owner, json!({}), "closes", DAYS, "date methods { method received refunded }").await)
        {
            let of_close = |line: &Value| {
                with(line.clone(), json!({ "of": format!("{} {}", close["date"].as_str().unwrap(), line["method"]) }))
            };
            sums.add_fields(&list(&close["methods"]).iter().map(of_close).collect(), "of", "received refunded");
        }
        sums
    };
    assert_eq!(reported().await, expected);

    canteen.storage.sql("DELETE FROM total WHERE first_day < 20270320").await;
    canteen.storage.sql("DELETE FROM first_meal").await;
    assert_ne!(reported().await, expected);
    let rebuilt = canteen_command("rebuild-reports", &canteen.storage).output().await.unwrap();
    assert_eq!(String::from_utf8(rebuilt.stdout).unwrap(), "Counted 140 orders afresh.\n");
    assert_eq!(reported().await, expected);
}
