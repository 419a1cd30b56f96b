//! Wake-ups over pub/sub. A message says only which server sent it: the database says what changed.

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use futures_util::StreamExt;
use redis::{AsyncCommands, RedisResult};
use tokio::{sync::Notify, time::timeout};

use super::{CONNECT_TIMEOUT, REST, Redis};
use crate::wakeups::Wakeups;

/// Commits closer together than this share one message, which bounds how often a rush makes the others poll.
const GAP: Duration = Duration::from_millis(20);
/// A connection that died without a word is found out by a ping.
const PING_EVERY: Duration = Duration::from_secs(5);

pub struct PubSub {
    redis: Arc<Redis>,
    channel: String,
    sender: u64,
    to_send: Notify,
    heard: Notify,
}

impl PubSub {
    pub fn new(redis: Arc<Redis>) -> Self {
        Self {
            channel: redis.key("changes"),
            redis,
            sender: rand::random(),
            to_send: Notify::new(),
            heard: Notify::new(),
        }
    }

    /// Never returns.
    pub async fn run(&self) {
        let speak = async {
            loop {
                // Also when there is nothing to say, which is how an idle server learns that Redis has gone or is back.
                let news = timeout(REST, self.to_send.notified()).await.is_ok();
                let send = async |mut redis: redis::aio::MultiplexedConnection| {
                    if news { redis.publish::<_, _, ()>(&self.channel, self.sender).await } else { redis.ping().await }
                };
                self.redis.run(send).await;
                tokio::time::sleep(GAP).await;
            }
        };
        let listen = async {
            loop {
                if let Err(error) = self.listen().await {
                    tracing::debug!(%error, "not listening to Redis");
                }
                tokio::time::sleep(REST).await;
            }
        };
        tokio::join!(speak, listen);
    }

    async fn listen(&self) -> RedisResult<()> {
        let late = |late| redis::RedisError::from(std::io::Error::from(late));
        let (mut commands, mut messages) =
            timeout(CONNECT_TIMEOUT, self.redis.client.get_async_pubsub()).await.map_err(late)??.split();
        timeout(CONNECT_TIMEOUT, commands.subscribe(&self.channel)).await.map_err(late)??;
        loop {
            match timeout(PING_EVERY, messages.next()).await {
                Ok(Some(message)) if message.get_payload::<u64>().ok() == Some(self.sender) => {}
                Ok(Some(_)) => self.heard.notify_one(),
                Ok(None) => return Ok(()),
                Err(_) => timeout(CONNECT_TIMEOUT, commands.ping::<()>()).await.map_err(late)??,
            }
        }
    }
}

#[async_trait]
impl Wakeups for PubSub {
    fn announce(&self) {
        self.to_send.notify_one();
    }

    async fn announced(&self) {
        self.heard.notified().await;
    }
}
