//! What the servers do with a Redis that the test can look into.

use crate::support::*;

pub async fn command<T: ::redis::FromRedisValue>(service: &Service, words: &[&str]) -> T {
    let mut connection =
        ::redis::Client::open(&*service.url).unwrap().get_multiplexed_async_connection().await.unwrap();
    ::redis::cmd(words[0]).arg(&words[1..]).query_async(&mut connection).await.unwrap()
}

#[tokio::test]
#[ignore = "starts servers of its own"]
async fn the_gate_turns_a_crowd_away_while_the_writer_is_busy_and_every_key_expires() {
    let (redis, rabbitmq) = tokio::join!(Service::new("redis"), Service::new("rabbitmq"));
    let canteen =
        TestCanteen::on(Backends { database: None, redis: Some(redis.url.clone()), amqp: Some(rabbitmq.url.clone()) })
            .await;
    canteen.metrics(0).until_all_up().await;
    let (dish, diners) = (canteen.counted_dish(5).await, canteen.guests(40).await);
    let inputs: Vec<_> = diners.iter().map(|_| canteen.order_input(json!({ "lines": [line(&dish, 1)] }))).collect();
    let held = canteen.hold_writes().await;

    let answers =
        join_all(diners.iter().zip(&inputs).map(|(diner, input)| diner.call("orderEnqueue", input.clone()))).await;

    assert_eq!(tally(&answers), json!({ "OK": 20, "SOLD_OUT": 20 }));
    let admitted = answers.iter().position(|answer| answer.code() == "OK").unwrap();
    assert_eq!(diners[admitted].call("orderEnqueue", inputs[admitted].clone()).await.get("ticket")["status"], "QUEUED");
    let keys: Vec<String> = command(&redis, &["KEYS", "*"]).await;
    let tag = format!("{{{}}}", canteen.branch.as_str().unwrap());
    assert_eq!(
        keys.iter().filter(|key| key.contains(":gate:") && key.contains(&tag) && key.contains(":seen:")).count(),
        20
    );
    for key in &keys {
        assert_ne!(command::<i64>(&redis, &["PTTL", key]).await, -1, "{key}");
    }
    drop(held);
    let outcomes =
        join_all(diners.iter().zip(&answers).map(|(diner, answer)| crate::tickets::outcome(diner, answer))).await;
    assert_eq!(outcomes.iter().flatten().count(), 5);
}

#[tokio::test]
#[ignore = "starts servers of its own"]
async fn a_commit_is_announced_and_a_dead_servers_lock_only_delays_a_load() {
    let redis = Service::new("redis").await;
    let mut canteen = TestCanteen::on(Backends { redis: Some(redis.url.clone()), ..Backends::default() }).await;
    let mut overheard = ::redis::Client::open(&*redis.url).unwrap().get_async_pubsub().await.unwrap();
    overheard.psubscribe("canteen:*:changes").await.unwrap();
    let dish = canteen.dish(json!({})).await;
    tokio::time::timeout(PATIENCE, futures_util::StreamExt::next(&mut overheard.on_message())).await.unwrap().unwrap();
    canteen.menu(Value::Null).await;

    let catalogs: Vec<String> = command(&redis, &["KEYS", "*catalog*}"]).await;
    let mut lives = Vec::new();
    for key in &catalogs {
        lives.push(command::<i64>(&redis, &["TTL", key]).await);
        command::<()>(&redis, &["SET", key, "damaged"]).await;
        command::<()>(&redis, &["SET", &format!("{key}:lock"), "a dead server's"]).await;
    }
    assert!(lives.len() >= 3 && lives.iter().any(|life| *life != lives[0]), "{lives:?}");

    assert_eq!(canteen.second_server().await.entry(&dish, Value::Null).await["price"], 1200);
    assert_eq!(
        command::<Vec<String>>(&redis, &["KEYS", "*:lock"]).await.len(),
        catalogs.len(),
        "only its owner releases a lock"
    );
}
