//! Through RabbitMQ. Requests that wait together travel in one message, so the broker syncs its disk once for all.

use std::time::Duration;

use canteen_platform::{
    batcher::{Failure, Writer, Written},
    broker::Message,
    trace,
};
use futures_util::future::join_all;
use tracing::Instrument;

use super::{door, outcomes::Ticketed};
use crate::{App, Error, Result, broker::Broker, desk};

/// Far below the 16 MiB at which RabbitMQ 4 closes the channel.
const MESSAGE_BYTES: usize = 1 << 20;
const FIRST_BACK_OFF: Duration = Duration::from_millis(100);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(2);

/// Returns once the request is durably queued. After an error it may be queued all the same.
pub(super) async fn publish(broker: &Broker, request: &Ticketed) -> Result<()> {
    broker.publisher.submit(serde_json::to_vec(request).map_err(Error::internal)?).await
}

pub struct Publisher(pub App);

impl Writer for Publisher {
    type Command = Vec<u8>;
    type Answer = ();
    type Error = Error;

    async fn write(&mut self, requests: &[Vec<u8>]) -> Written<Self> {
        let broker = self.0.broker.as_ref().ok_or_else(|| Failure::Final(Error::internal("no broker")))?;
        let largest = requests.iter().map(Vec::len).max().unwrap_or(1);
        let message = |requests: &[Vec<u8>]| Message {
            routing_key: String::new(),
            id: format!("{:x}", rand::random::<u64>()),
            json: [b"[", &requests.join(&b',')[..], b"]"].concat(),
        };
        let messages: Vec<_> = requests.chunks(MESSAGE_BYTES.div_ceil(largest)).map(message).collect();
        broker.orders_out.publish(&messages).await.map_err(|error| Failure::Final(Error::unavailable(error)))?;
        Ok(vec![Ok(()); requests.len()])
    }
}

/// Returns once each request of the message has an outcome, or has expired and so reads as refused.
pub async fn consume(app: App, json: Vec<u8>) {
    match serde_json::from_slice::<Vec<Ticketed>>(&json) {
        // In a task of its own: the broker's other work must go on meanwhile.
        Ok(requests) => {
            drop(tokio::spawn(join_all(requests.into_iter().map(|request| decide(app.clone(), request)))).await)
        }
        Err(error) => tracing::error!(
            line = error.line(),
            column = error.column(),
            "dropping an unreadable message; its tickets will expire"
        ),
    }
}

async fn decide(app: App, request: Ticketed) {
    let span = tracing::debug_span!("order.consume", otel.kind = "consumer", ticket = %request.stub.id, order = tracing::field::Empty);
    let span = trace::follow(span, request.traceparent.as_deref());
    let mut back_off = FIRST_BACK_OFF;
    while app.now() < request.stub.expires_at {
        match desk::submit(&app, request.clone()).instrument(span.clone()).await {
            Ok(outcome) => {
                door::note_outcome(&app, &request, outcome.as_ref()).await;
                outcome.and_then(Result::ok).map(|order| span.record("order", tracing::field::display(order.id)));
                return;
            }
            // The consumer has stopped, so this is not acknowledged, and another server will be given it.
            Err(_) if app.stopping.is_cancelled() => return,
            Err(error) if back_off == FIRST_BACK_OFF => {
                tracing::warn!(%error, ticket = %request.stub.id, "a queued order must wait")
            }
            Err(_) => {}
        }
        tokio::time::sleep(back_off).await;
        back_off = LONGEST_BACK_OFF.min(back_off * 2);
    }
}
