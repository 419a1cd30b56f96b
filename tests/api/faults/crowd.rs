//! Diners who order and pay through any server, retrying as a good client does, and a kitchen screen that watches.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering},
    time::Duration,
};

use parking_lot::Mutex;

use crate::support::*;

const PORTIONS: usize = 1_000_000;
/// Placed, paid and released.
const EVENTS_PER_ORDER: usize = 3;
/// It also keeps each diner within their rate limit.
const PAUSE: Duration = Duration::from_millis(100);

pub struct Crowd {
    pub shops: Vec<Shop>,
    dish: Value,
    diners: Vec<Caller>,
    start: Value,
    listener: Listener,
    turn: AtomicUsize,
    dispersed: AtomicBool,
    paid: Mutex<Vec<Value>>,
    seen: Mutex<Vec<Value>>,
    failures: Mutex<BTreeMap<String, usize>>,
}

impl Crowd {
    pub async fn gather(servers: &[Process], amqp: &str) -> Self {
        let shop = Shop::open(&servers[0].origin, json!({})).await;
        Self {
            shops: servers.iter().map(|server| shop.at(&server.origin)).collect(),
            dish: shop.dish(json!({ "stock": { "mode": "RUNNING", "portions": PORTIONS } })).await,
            diners: shop.guests(32).await,
            start: shop.cursor().await,
            listener: Listener::bind(&shop, amqp, "#").await,
            turn: Default::default(),
            dispersed: Default::default(),
            paid: Default::default(),
            seen: Default::default(),
            failures: Default::default(),
        }
    }

    pub fn failures(&self) -> Value {
        json!(*self.failures.lock())
    }

    /// Returns once sixty more orders have been paid.
    pub async fn goes_on(&self) {
        let enough = self.paid.lock().len() + 60;
        eventually("ordering goes on", async || self.paid.lock().len() >= enough).await;
    }

    pub async fn sees_a_new_price_within_a_second(&self) {
        self.shops[0].change_dish(&self.dish, json!({ "price": 1400 })).await.ok();
        within_a_second("the price shows", async || {
            self.shops[1].entry(&self.dish, Value::Null).await["price"] == 1400
        })
        .await;
    }

    pub fn disperse(&self) {
        self.dispersed.store(true, Ordering::SeqCst);
    }

    /// Returns once every diner has finished their last order, and the screen has shown it.
    pub async fn order(&self) {
        let diners = async {
            join_all(self.diners.iter().enumerate().map(|(i, diner)| self.keep_ordering(diner, i % 2 == 0))).await;
            eventually("the screen has caught up", async || self.seen.lock().len() >= self.paid.lock().len()).await;
        };
        tokio::select! {
            () = diners => {}
            () = self.watch() => {}
        }
    }

    fn any_shop(&self) -> &Shop {
        &self.shops[self.turn.fetch_add(1, Ordering::Relaxed) % self.shops.len()]
    }

    async fn insist(&self, diner: &Caller, field: &str, arguments: Value) -> Value {
        for _ in 0..1200 {
            tokio::time::sleep(PAUSE).await;
            match diner.at(&self.any_shop().anyone.origin).attempt(field, arguments.clone()).await {
                Some(answer) if answer.0["errors"].is_null() => return answer.ok(),
                failed => {
                    *self
                        .failures
                        .lock()
                        .entry(failed.map_or("no answer".into(), |answer| answer.code()))
                        .or_default() += 1
                }
            }
        }
        panic!("{field} never went through: {}", self.failures());
    }

    async fn keep_ordering(&self, diner: &Caller, queued: bool) {
        while !self.dispersed.load(Ordering::SeqCst) {
            let input = self.shops[0].order_input(json!({ "lines": [line(&self.dish, 1)] }));
            let order = if queued {
                self.through_the_queue(diner, input).await
            } else {
                self.insist(diner, "orderPlace", input).await
            };
            let start =
                json!({ "input": { "orderId": order["order"]["id"], "method": "SANDBOX", "idempotencyKey": key() } });
            let settle = json!({ "paymentId": self.insist(diner, "paymentStart", start).await["payment"]["id"], "outcome": "SUCCEEDED" });
            let paid = self.insist(diner, "sandboxPaymentSettle", settle).await["order"]["id"].take();
            self.paid.lock().push(paid);
        }
    }

    async fn through_the_queue(&self, diner: &Caller, input: Value) -> Value {
        let mut ticket = Value::Null;
        while ticket["status"] != "PLACED" {
            ticket = match ticket["status"].as_str() {
                Some("QUEUED") => self.insist(diner, "orderTicket", json!({ "id": ticket["id"] })).await,
                _ => {
                    assert!(ticket.is_null() || ticket["refusal"]["code"] == "TICKET_EXPIRED", "{ticket}");
                    self.insist(diner, "orderEnqueue", input.clone()).await["ticket"].take()
                }
            };
        }
        ticket
    }

    /// Reconnects to any server after any close, and resumes from its cursor.
    async fn watch(&self) {
        let mut cursor = self.start.clone();
        loop {
            tokio::time::sleep(PAUSE).await;
            let shop = self.any_shop();
            let Ok(mut screen) = Socket::handshake(&shop.manager, Some("graphql-transport-ws")).await else { continue };
            screen.introduce(&shop.manager).await;
            screen.subscribe("1", "newOrder", shop.here(json!({ "after": cursor })), "").await;
            loop {
                let mut message = screen.receive().await;
                match message["type"].as_str() {
                    Some("connection_ack") => {}
                    Some("closed") => break,
                    _ => {
                        let event = Answer(message["payload"].take()).ok();
                        cursor = event["cursor"].clone();
                        self.seen.lock().push(event["order"]["id"].clone());
                    }
                }
            }
        }
    }

    /// Every order was made once, reached the screen once, and had all its events published in order.
    pub async fn check(self) {
        let [mut paid, mut seen] = [self.paid, self.seen].map(Mutex::into_inner);
        [&mut paid, &mut seen].into_iter().for_each(|ids| ids.sort_by_key(Value::to_string));
        assert_eq!(seen, paid);
        assert_eq!(self.shops[0].order_count().await, paid.len());
        assert_eq!(self.shops[1].portions_left(&self.dish).await, PORTIONS - paid.len());
        let events = paid.len() * EVENTS_PER_ORDER;
        assert_eq!(each(&self.listener.take(events).await, "/number"), json!(Vec::from_iter(1..=events)));
    }
}
