//! Tests that start servers of their own, and kill them. `scripts/test faults` runs them, one at a time.

mod crowd;
mod databases;
mod redis;

use std::time::{Duration, Instant};

use self::crowd::Crowd;
use crate::support::*;

/// Its fields are dropped in this order, so the audit finds the services still there.
struct Fleet {
    servers: Vec<Process>,
    storage: TestStorage,
    database: Service,
    redis: Service,
    rabbitmq: Service,
}

impl Fleet {
    async fn start(database: &'static str) -> Self {
        let (database, redis, rabbitmq) =
            tokio::join!(Service::new(database), Service::new("redis"), Service::new("rabbitmq"));
        let [database_url, redis_url, amqp_url] =
            [&database, &redis, &rabbitmq].map(|service| Some(service.url.clone()));
        let storage = TestStorage::on(Backends { database: database_url, redis: redis_url, amqp: amqp_url }).await;
        // With rate limits on, so that every order leans on Redis.
        let serve = async |_| Process::start(Process::usual_command(&storage).env("CANTEEN_RATE_LIMITS", "on")).await;
        let fleet = Self { servers: join_all((0..2).map(serve)).await, storage, database, redis, rabbitmq };
        fleet.until_all_up().await;
        fleet
    }

    async fn until_all_up(&self) {
        join_all(self.servers.iter().map(|server| server.metrics.until_all_up())).await;
    }

    async fn until(&self, service: &str, up: bool) {
        join_all(self.servers.iter().map(|server| server.metrics.until(service, up))).await;
    }

    async fn tickets(&self, route: &str) -> i64 {
        join_all(self.servers.iter().map(|server| server.metrics.tickets(route))).await.iter().sum()
    }

    /// Runs `trouble` in the middle of a rush, and then checks that nothing acknowledged was lost.
    async fn rush(&mut self, trouble: impl AsyncFnOnce(&mut Self, &Crowd)) {
        let crowd = Crowd::gather(&self.servers, &self.rabbitmq.url).await;
        tokio::join!(crowd.order(), async {
            crowd.goes_on().await;
            trouble(self, &crowd).await;
            crowd.goes_on().await;
            crowd.disperse();
        });
        crowd.check().await;
    }
}

#[tokio::test]
#[ignore = "starts and kills servers of its own"]
async fn ordering_goes_on_while_redis_is_flushed_frozen_or_killed() {
    let trouble = async |fleet: &mut Fleet, crowd: &Crowd| {
        redis::command::<()>(&fleet.redis, &["FLUSHALL"]).await;
        redis::command::<()>(&fleet.redis, &["SCRIPT", "FLUSH"]).await;
        crowd.goes_on().await;
        fleet.redis.signal("STOP");
        fleet.until("redis", false).await;
        crowd.goes_on().await;
        fleet.redis.kill().await;
        crowd.goes_on().await;
        crowd.sees_a_new_price_within_a_second().await;
        fleet.redis.start().await;
        fleet.until_all_up().await;
        crowd.goes_on().await;
        assert!(redis::command::<i64>(&fleet.redis, &["DBSIZE"]).await > 0);
        assert_eq!(crowd.failures(), json!({}));
    };
    Fleet::start("postgres").await.rush(trouble).await;
}

#[tokio::test]
#[ignore = "starts and kills servers of its own"]
async fn ordering_goes_on_while_rabbitmq_is_frozen_or_killed() {
    let trouble = async |fleet: &mut Fleet, crowd: &Crowd| {
        fleet.rabbitmq.signal("STOP");
        fleet.until("rabbitmq", false).await;
        crowd.goes_on().await;
        fleet.rabbitmq.kill().await;
        let direct = fleet.tickets("direct").await;
        eventually("queued orders are placed directly", async || fleet.tickets("direct").await > direct + 20).await;
        assert!(fleet.servers[0].metrics.get("relay_backlog").await > 0);
        fleet.rabbitmq.start().await;
        fleet.until_all_up().await;
        let queued = fleet.tickets("queued").await;
        eventually("the queue is used again", async || fleet.tickets("queued").await > queued + 20).await;
        assert_eq!(crowd.failures(), json!({}));
    };
    Fleet::start("postgres").await.rush(trouble).await;
}

#[tokio::test]
#[ignore = "starts and kills servers of its own"]
async fn each_server_is_killed_in_turn_and_last_with_the_broker_down() {
    let trouble = async |fleet: &mut Fleet, crowd: &Crowd| {
        for (i, broker_down) in [(0, false), (1, false), (0, true)] {
            if broker_down {
                fleet.rabbitmq.kill().await;
                crowd.goes_on().await;
            }
            fleet.servers[i].kill().await;
            crowd.goes_on().await;
            let address = fleet.servers[i].origin.replace("http://", "");
            fleet.servers[i] =
                Process::start(Process::usual_command(&fleet.storage).env("CANTEEN_LISTEN", address)).await;
        }
        fleet.rabbitmq.start().await;
        fleet.until_all_up().await;
        assert_eq!(crowd.failures().as_object().unwrap().keys().collect::<Vec<_>>(), ["no answer"]);
    };
    Fleet::start("postgres").await.rush(trouble).await;
}

async fn database_restarts(fleet: &mut Fleet, crowd: &Crowd) {
    fleet.database.kill().await;
    eventually("the servers have noticed", async || crowd.failures()["UNAVAILABLE"].as_i64() > Some(200)).await;
    for shop in &crowd.shops {
        let began = Instant::now();
        assert_eq!(shop.anyone.call("guestSignIn", json!({})).await.code(), "UNAVAILABLE");
        assert_eq!(shop.anyone.call("menu", shop.here(json!({}))).await.code(), "UNAVAILABLE");
        assert!(
            began.elapsed() < Duration::from_secs(5),
            "it must not wait for a connection, which takes 10 s to give up"
        );
        assert_eq!(shop.anyone.http.get(format!("{}/readyz", shop.anyone.origin)).send().await.unwrap().status(), 503);
    }
    fleet.database.start().await;
    fleet.until_all_up().await;
    crowd.goes_on().await;
    assert_eq!(crowd.failures().as_object().unwrap().keys().collect::<Vec<_>>(), ["UNAVAILABLE"]);
}

#[tokio::test]
#[ignore = "starts and kills servers of its own"]
async fn without_postgresql_ordering_fails_fast_and_then_recovers() {
    Fleet::start("postgres").await.rush(database_restarts).await;
}

#[tokio::test]
#[ignore = "starts and kills servers of its own"]
async fn without_mariadb_ordering_fails_fast_and_then_recovers() {
    Fleet::start("mariadb").await.rush(database_restarts).await;
}
