//! The real binary under a crowd.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::support::*;

#[tokio::test]
async fn five_hundred_diners_race_for_a_hundred_portions() {
    let storage = TestStorage::new().await;
    let settings = [("CANTEEN_ADMIN_PASSWORD", PASSWORD)];
    let server = Process::start(canteen_command("serve", &storage).envs(settings)).await;
    let shop = Shop::open(&server.origin, json!({})).await;
    let (dish, diners) =
        (shop.dish(json!({ "stock": { "mode": "RUNNING", "portions": 100 } })).await, shop.guests(500).await);

    let answers = join_all(diners.iter().map(|diner| shop.order(diner, &dish, 1))).await;

    assert_eq!(tally(&answers), json!({ "OK": 100, "SOLD_OUT": 400 }));
    assert_eq!(json!([shop.order_count().await, shop.portions_left(&dish).await]), json!([100, 0]));
}

/// What one diner was told before the server went, and the request that got no answer.
#[derive(Default)]
pub struct Told {
    pub placed: Vec<Value>,
    pub paid: Vec<Value>,
    pub unanswered: Option<Value>,
}

/// Orders and pays, again and again, until the server stops answering.
async fn keep_ordering(shop: &Shop, diner: &Caller, dish: &Value, answered: &AtomicUsize) -> Told {
    let mut told = Told::default();
    for _ in 0..500 {
        let input = shop.order_input(json!({ "lines": [line(dish, 1)] }));
        let Some(placed) = diner.attempt("orderPlace", input.clone()).await else {
            return Told { unanswered: Some(input), ..told };
        };
        let id = placed.get("order")["id"].take();
        told.placed.push(id.clone());
        answered.fetch_add(1, Ordering::Relaxed);
        let start = json!({ "input": { "orderId": id, "method": "SANDBOX", "idempotencyKey": key() } });
        let Some(started) = diner.attempt("paymentStart", start).await else { return told };
        let settle = json!({ "paymentId": started.get("payment")["id"], "outcome": "SUCCEEDED" });
        let Some(settled) = diner.attempt("sandboxPaymentSettle", settle).await else { return told };
        told.paid.push(settled.get("order")["id"].take());
    }
    panic!("the server was never stopped");
}

#[tokio::test]
async fn every_acknowledged_order_survives_kill_9() {
    let storage = TestStorage::new().await;
    let mut server = Process::serve(&storage).await;
    let mut shop = Shop::open(&server.origin, json!({})).await;
    let dish = shop.dish(json!({ "stock": { "mode": "RUNNING", "portions": 100_000 } })).await;
    let (mut diners, start) = (shop.guests(32).await, shop.cursor().await);
    let (mut orders, mut paid) = (0, Vec::new());

    for _ in 0..3 {
        let answered = AtomicUsize::new(0);
        let rush = join_all(diners.iter().map(|diner| keep_ordering(&shop, diner, &dish, &answered)));
        let (told, ()) = tokio::join!(rush, async {
            eventually("the rush is on", async || answered.load(Ordering::Relaxed) >= 200).await;
            server.kill().await;
        });
        server = Process::serve(&storage).await;
        shop = shop.at(&server.origin);

        for (diner, told) in diners.iter_mut().zip(told) {
            *diner = diner.at(&server.origin);
            for id in &told.placed {
                let order = diner.reload(&json!({ "id": id })).await;
                assert!(order.is_object() && (order["amountPaid"] == 1200 || !told.paid.contains(id)), "{id}: {order}");
            }
            // Whether or not it went through, a retry with its key makes it exactly one order.
            if let Some(input) = &told.unanswered {
                diner.call("orderPlace", input.clone()).await.ok();
            }
            orders += told.placed.len() + usize::from(told.unanswered.is_some());
            paid.extend(told.paid);
        }
        assert_eq!(
            json!([shop.order_count().await, shop.portions_left(&dish).await]),
            json!([orders, 100_000 - orders])
        );
    }

    let released = shop.here(json!({ "filter": { "statuses": ["TO_BE_CONFIRMED"] } }));
    let released = shop.manager.select("orders", released, "totalCount").await.get("totalCount").as_u64().unwrap();
    let tickets =
        each(&shop.screen("newOrder", json!({ "after": start })).await.take(released as usize).await, "/order/id");
    assert!(paid.iter().all(|id| list(&tickets).iter().filter(|ticket| *ticket == id).count() == 1));
    assert!(canteen_command("audit", &storage).output().await.unwrap().status.success());
}

#[tokio::test]
async fn a_graceful_stop_answers_what_it_began_and_tells_sockets_to_reconnect() {
    let storage = TestStorage::new().await;
    let mut server = Process::serve(&storage).await;
    let shop = Shop::open(&server.origin, json!({})).await;
    let (dish, diners, answered) = (shop.dish(json!({})).await, shop.guests(16).await, AtomicUsize::new(0));
    let mut screen = shop.screen("orderReminder", json!({})).await;

    let rush = join_all(diners.iter().map(|diner| keep_ordering(&shop, diner, &dish, &answered)));
    let (told, status, code) = tokio::join!(
        rush,
        async {
            eventually("the rush is on", async || answered.load(Ordering::Relaxed) >= 50).await;
            server.terminate().await
        },
        screen.close_code()
    );

    assert_eq!((status.code(), code), (Some(0), json!(1012)));
    let server = Process::serve(&storage).await;
    assert_eq!(shop.at(&server.origin).order_count().await, told.iter().map(|told| told.placed.len()).sum::<usize>());
}
