//! Someone else's consumer of the event exchange, written from `docs/events.md`.

use futures_util::StreamExt;
use lapin::{
    options::{BasicConsumeOptions, QueueDeclareOptions},
    types::{AMQPValue, FieldTable},
};

use super::{storage::amqp_channel, *};

pub struct Listener {
    url: String,
    queue: String,
}

impl Listener {
    /// Its queue is durable, and removes itself once it has been left alone for a while.
    pub async fn bind(shop: &Shop, url: &str, pattern: &str) -> Self {
        let exchange = shop.admin.document("{ eventExchange }").await.ok();
        let ((_connection, channel), queue) = (amqp_channel(url).await, format!("canteen-test-{}", key()));
        let mut arguments = FieldTable::default();
        arguments.insert("x-expires".into(), AMQPValue::LongInt(600_000));
        channel.queue_declare(queue.as_str().into(), QueueDeclareOptions::durable(), arguments).await.unwrap();
        let exchange = exchange.as_str().unwrap().into();
        channel
            .queue_bind(queue.as_str().into(), exchange, pattern.into(), Default::default(), Default::default())
            .await
            .unwrap();
        Self { url: url.into(), queue }
    }

    /// The first `count` events, with the repeats that a consumer must expect left out.
    pub async fn take(self, count: usize) -> Value {
        let (_connection, channel) = amqp_channel(&self.url).await;
        let options = BasicConsumeOptions { no_ack: true, ..Default::default() };
        let mut consumer =
            channel.basic_consume(self.queue.as_str().into(), "".into(), options, Default::default()).await.unwrap();
        let mut events: Vec<Value> = Vec::new();
        while events.len() < count {
            let delivery =
                tokio::time::timeout(PATIENCE, consumer.next()).await.expect("no event came").unwrap().unwrap();
            let event: Value = serde_json::from_slice(&delivery.data).unwrap();
            assert_eq!(delivery.properties.message_id().as_ref().unwrap().as_str(), event["cursor"]);
            if events.last().is_none_or(|last| last["number"].as_i64() < event["number"].as_i64()) {
                events.push(event);
            }
        }
        channel.queue_delete(self.queue.as_str().into(), Default::default()).await.unwrap();
        events.into()
    }
}
