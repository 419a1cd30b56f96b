//! RabbitMQ: connections that mend themselves, publishing with confirms, and consuming with manual acks.

use std::time::Duration;

use futures_util::TryStreamExt;
use lapin::{
    BasicProperties, Channel, Confirmation, Connection, ConnectionProperties, ExchangeKind,
    options::{BasicPublishOptions, ExchangeDeclareOptions, QueueDeclareOptions},
    types::{AMQPValue, FieldTable},
    uri::AMQPUri,
};
use tokio::{sync::watch, time::timeout};
use tokio_util::sync::CancellationToken;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
const CONFIRM_TIMEOUT: Duration = Duration::from_secs(2);
const CHECK_EVERY: Duration = Duration::from_millis(250);
const REST: Duration = Duration::from_secs(1);
const PREFETCH: u16 = 16;
const PERSISTENT: u8 = 2;
const OK: u16 = 200;

/// A checked `amqp://` or `amqps://` URL.
#[derive(Clone)]
pub struct Address(AMQPUri);

impl Address {
    pub fn parse(url: &str) -> Option<Self> {
        let mut uri: AMQPUri = url.parse().ok()?;
        // By the letter a trailing slash names a virtual host with an empty name, which nobody means.
        if uri.vhost.is_empty() {
            uri.vhost = "/".into();
        }
        uri.query.heartbeat.get_or_insert(10);
        Some(Self(uri))
    }
}

/// What a link declares, and publishes to.
#[derive(Clone)]
pub enum Target {
    /// Durable. A message that no queue is bound for is dropped.
    TopicExchange(String),
    QuorumQueue(String),
}

pub struct Message {
    /// For an exchange.
    pub routing_key: String,
    pub id: String,
    pub json: Vec<u8>,
}

/// The messages may or may not have been stored.
#[derive(Debug, thiserror::Error)]
#[error("RabbitMQ did not confirm: {0}")]
pub struct Unconfirmed(String);

/// One connection with one channel, for one task. Publishers and consumers must not share one: the broker stops
/// reading a connection that publishes too fast, acks and all.
pub struct Link {
    address: Address,
    target: Target,
    channel: watch::Sender<Option<Channel>>,
}

impl Link {
    pub fn new(address: Address, target: Target) -> Self {
        Self { address, target, channel: watch::Sender::new(None) }
    }

    pub fn is_up(&self) -> bool {
        self.channel.borrow().is_some()
    }

    /// Connects, and reconnects after any failure, until `stop`.
    pub async fn keep_up(&self, stop: CancellationToken) {
        let mut warned = false;
        while let Some(opened) = stop.run_until_cancelled(timeout(CONNECT_TIMEOUT, self.open())).await {
            match opened.unwrap_or_else(|late| Err(std::io::Error::from(late).into())) {
                Ok((connection, channel)) => {
                    tracing::info!(name = self.name(), "connected to RabbitMQ");
                    warned = false;
                    self.channel.send_replace(Some(channel.clone()));
                    while self.is_up() && channel.status().connected() && !stop.is_cancelled() {
                        stop.run_until_cancelled(tokio::time::sleep(CHECK_EVERY)).await;
                    }
                    self.channel.send_replace(None);
                    // A broker that is short of memory stops reading. It would hear no close, and block a new
                    // connection just the same.
                    while connection.status().blocked() && connection.status().connected() && !stop.is_cancelled() {
                        stop.run_until_cancelled(tokio::time::sleep(CHECK_EVERY)).await;
                    }
                    // It may be gone already.
                    let _ = timeout(REST, connection.close(OK, "closing".into())).await;
                }
                Err(error) if !std::mem::replace(&mut warned, true) => {
                    tracing::warn!(%error, name = self.name(), "RabbitMQ does not answer; going on without it");
                }
                Err(_) => {}
            }
            stop.run_until_cancelled(tokio::time::sleep(REST)).await;
        }
    }

    fn name(&self) -> &str {
        let (Target::TopicExchange(name) | Target::QuorumQueue(name)) = &self.target;
        name
    }

    async fn open(&self) -> lapin::Result<(Connection, Channel)> {
        let properties = ConnectionProperties::default().with_connection_name(self.name().into());
        let connection = Connection::connect_uri(self.address.0.clone(), properties).await?;
        let channel = connection.create_channel().await?;
        channel.confirm_select(Default::default()).await?;
        if let Target::TopicExchange(_) = self.target {
            let durable = ExchangeDeclareOptions { durable: true, ..Default::default() };
            channel.exchange_declare(self.name().into(), ExchangeKind::Topic, durable, FieldTable::default()).await?;
        } else {
            channel.queue_declare(self.name().into(), QueueDeclareOptions::durable(), queue_arguments()).await?;
        }
        Ok((connection, channel))
    }

    /// Returns once the broker has taken responsibility for all of them, in order. After a failure the link counts as
    /// down until it has reconnected, so that callers do not each wait to find out.
    pub async fn publish(&self, messages: &[Message]) -> Result<(), Unconfirmed> {
        let channel = self.channel.borrow().clone().ok_or_else(|| Unconfirmed("not connected".into()))?;
        let cause = match timeout(CONFIRM_TIMEOUT, self.send(&channel, messages)).await {
            Ok(Ok(true)) => return Ok(()),
            Ok(Ok(false)) => "it refused a message, or had no queue for it".into(),
            Ok(Err(error)) => error.to_string(),
            Err(late) => late.to_string(),
        };
        tracing::warn!(cause, name = self.name(), "RabbitMQ did not confirm; going on without it");
        self.channel.send_replace(None);
        Err(Unconfirmed(cause))
    }

    async fn send(&self, channel: &Channel, messages: &[Message]) -> lapin::Result<bool> {
        let mut confirms = Vec::with_capacity(messages.len());
        for message in messages {
            let (exchange, routing_key, mandatory) = match &self.target {
                Target::TopicExchange(exchange) => (exchange.as_str(), &message.routing_key, false),
                // A message that reaches no queue is confirmed all the same; `mandatory` has it returned as well.
                Target::QuorumQueue(queue) => ("", queue, true),
            };
            let properties = BasicProperties::default()
                .with_delivery_mode(PERSISTENT)
                .with_content_type("application/json".into())
                .with_message_id(message.id.as_str().into());
            let options = BasicPublishOptions { mandatory, immediate: false };
            confirms.push(
                channel
                    .basic_publish(exchange.into(), routing_key.as_str().into(), options, &message.json, properties)
                    .await?,
            );
        }
        for confirm in confirms {
            if confirm.await? != Confirmation::Ack(None) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Hands each message of the queue to `handle`, and acknowledges it afterwards. One that was not acknowledged
    /// comes again, here or to another server. Never returns.
    pub async fn consume<F: Future<Output = ()>>(&self, handle: impl Fn(Vec<u8>) -> F) {
        let mut channels = self.channel.subscribe();
        loop {
            let channel = channels.wait_for(Option::is_some).await.ok().and_then(|channel| channel.clone());
            if let Some(channel) = channel
                && let Err(error) = self.consume_on(&channel, &handle).await
            {
                tracing::warn!(%error, name = self.name(), "consuming from RabbitMQ failed");
            }
            // Reconnecting also declares the queue again, if it was deleted.
            self.channel.send_replace(None);
        }
    }

    async fn consume_on<F: Future<Output = ()>>(
        &self,
        channel: &Channel,
        handle: &impl Fn(Vec<u8>) -> F,
    ) -> lapin::Result<()> {
        channel.basic_qos(PREFETCH, Default::default()).await?;
        let deliveries =
            channel.basic_consume(self.name().into(), "".into(), Default::default(), FieldTable::default()).await?;
        let work = deliveries.try_for_each_concurrent(None, |delivery| async move {
            handle(delivery.data).await;
            delivery.acker.ack(Default::default()).await.map(drop)
        });
        work.await
    }
}

fn queue_arguments() -> FieldTable {
    let mut arguments = FieldTable::default();
    let mut set = |name: &str, value| _ = arguments.insert(name.into(), value);
    set("x-queue-type", AMQPValue::LongString("quorum".into()));
    // A full queue refuses the new message, which its publisher sees, and does not drop the oldest.
    set("x-overflow", AMQPValue::LongString("reject-publish".into()));
    set("x-max-length-bytes", AMQPValue::LongLongInt(256 << 20));
    // Brokers differ in their default: none before 4.0, and 20 since.
    set("x-delivery-limit", AMQPValue::LongInt(20));
    // The queue of an installation that has gone goes too, after a week.
    set("x-expires", AMQPValue::LongLongInt(7 * 24 * 3_600_000));
    arguments
}
