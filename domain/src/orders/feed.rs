//! Following a branch's log. One task for each watched branch reads it for all of this server's subscribers, and
//! takes this server's own commits from memory. A subscriber that is behind reads for itself until it has caught up.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Weak},
    time::Duration,
};

use async_stream::try_stream;
use canteen_entities::{BranchId, OrderId, Timestamp, event, order::OrderEventKind};
use canteen_platform::{cache::serial, task::detached};
use futures_util::Stream;
use parking_lot::Mutex;
use tokio::sync::{broadcast, watch};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{Order, book::OrderBook};
use crate::{
    App, Error, Result,
    log::{self, Cursor, Head},
};

const PAGE: u64 = 500;
const BACKLOG_BATCHES: usize = 64;
/// Only the newest state of an order matters, so a watcher that falls further behind loses nothing.
const BACKLOG_PER_ORDER: usize = 8;
const RETRY_AFTER: Duration = Duration::from_millis(250);

pub struct OrderEvent {
    /// Tells this reading of the event from every other.
    pub serial: u64,
    pub cursor: Cursor,
    pub kind: OrderEventKind,
    pub at: Timestamp,
    pub order: Order,
}

/// Consecutive events of one branch, and never none.
pub(crate) type Batch = Arc<[Arc<OrderEvent>]>;

fn last_number(batch: &[Arc<OrderEvent>]) -> Option<i64> {
    batch.last().map(|event| event.cursor.number)
}

fn with_orders(events: impl IntoIterator<Item = event::Model>, orders: &OrderBook) -> Result<Batch> {
    let with_order = |event: event::Model| {
        let cursor = Cursor { branch_id: event.branch_id, number: event.number };
        let order = orders.get(event.order_id)?;
        Ok(Arc::new(OrderEvent { serial: serial(), cursor, kind: event.kind, at: event.at, order }))
    };
    events.into_iter().map(with_order).collect()
}

/// The next events from the database, and whether they reach the end of the log. Orders are read at the same
/// moment, so those of a page that does are no newer than any event that follows it.
pub(super) async fn read(app: &App, after: Cursor) -> Result<(Batch, bool)> {
    let tx = app.db.snapshot().await?;
    let end = log::stored_head(&tx, after.branch_id).await?.map_or(0, |head| head.last_event);
    let events = log::events_after(&tx, after.branch_id, after.number, PAGE).await?;
    let orders = OrderBook::load(&tx, &events.iter().map(|event| event.order_id).collect()).await?;
    tx.commit().await?;
    let follows_on = events.first().map_or(after.number == end, |first| first.number == after.number + 1);
    if !follows_on {
        return Err(Error::CursorExpired);
    }
    let batch = with_orders(events, &orders)?;
    let at_end = last_number(&batch).is_none_or(|last| last == end);
    Ok((batch, at_end))
}

#[derive(Default)]
pub(crate) struct Feeds(Mutex<HashMap<BranchId, Weak<Feed>>>);

/// It runs while anyone holds it.
pub(crate) struct Feed {
    shared: Arc<Shared>,
    _stop: DropGuard,
}

struct Shared {
    /// The number of the last event sent, and the channel. One lock covers both, so a new subscriber knows exactly
    /// which events the channel will bring it.
    live: Mutex<(i64, broadcast::Sender<Batch>)>,
    /// By order, so that a change does not wake every diner who is waiting.
    watchers: Mutex<HashMap<OrderId, broadcast::Sender<Order>>>,
    handed_over: Mutex<VecDeque<Batch>>,
}

impl Feeds {
    /// The branch's feed. A new one starts at `head`.
    pub fn of(&self, app: &App, head: Head) -> Arc<Feed> {
        let mut feeds = self.0.lock();
        if let Some(feed) = feeds.get(&head.branch_id).and_then(Weak::upgrade) {
            return feed;
        }
        let live = Mutex::new((head.last_event, broadcast::Sender::new(BACKLOG_BATCHES)));
        let shared = Arc::new(Shared { live, watchers: Mutex::default(), handed_over: Mutex::default() });
        let stop: CancellationToken = app.stopping.child_token();
        let tail = tail(app.clone(), shared.clone(), app.heads.advance(head).head.subscribe());
        app.tasks.spawn(stop.clone().run_until_cancelled_owned(tail));
        let feed = Arc::new(Feed { shared, _stop: stop.drop_guard() });
        feeds.insert(head.branch_id, Arc::downgrade(&feed));
        feed
    }

    /// Takes the events that this server has just committed, which spares reading them back.
    pub fn hand_over(&self, mut events: Vec<event::Model>, orders: &OrderBook) {
        events.sort_by_key(|event| event.branch_id);
        for events in events.chunk_by(|a, b| a.branch_id == b.branch_id) {
            let feed = self.0.lock().get(&events[0].branch_id).and_then(Weak::upgrade);
            if let Some(feed) = feed
                && let Ok(batch) = with_orders(events.to_vec(), orders)
            {
                let mut handed_over = feed.shared.handed_over.lock();
                if handed_over.len() < BACKLOG_BATCHES {
                    handed_over.push_back(batch);
                }
            }
        }
    }
}

async fn tail(app: App, shared: Arc<Shared>, mut heads: watch::Receiver<Head>) {
    let mut at_end = true;
    loop {
        let number = shared.live.lock().0;
        let Ok(branch_id) = heads.wait_for(|head| !at_end || head.last_event > number).await.map(|head| head.branch_id)
        else {
            return;
        };
        let next = match shared.next_handed_over(number).filter(|_| at_end) {
            Some(batch) => Ok((batch, true)),
            None => read(&app, Cursor { branch_id, number }).await,
        };
        match next {
            Ok((batch, reached_end)) => {
                at_end = reached_end;
                shared.send(batch);
            }
            Err(error) => {
                tracing::warn!(branch = %branch_id, %error, "reading the log failed");
                tokio::time::sleep(RETRY_AFTER).await;
            }
        }
    }
}

impl Shared {
    fn next_handed_over(&self, after: i64) -> Option<Batch> {
        let mut batches = self.handed_over.lock();
        batches.retain(|batch| batch[0].cursor.number > after);
        batches.pop_front_if(|batch| batch[0].cursor.number == after + 1)
    }

    /// A send fails only when nobody is listening.
    fn send(&self, batch: Batch) {
        let Some(last) = last_number(&batch) else { return };
        let watchers = self.watchers.lock();
        for event in batch.iter() {
            if let Some(watcher) = watchers.get(&event.order.id) {
                let _ = watcher.send(event.order.clone());
            }
        }
        let mut live = self.live.lock();
        live.0 = last;
        let _ = live.1.send(batch);
    }
}

impl Feed {
    /// Every event after the cursor, in order, each once.
    pub fn follow(self: Arc<Self>, app: App, mut cursor: Cursor) -> impl Stream<Item = Result<Batch>> {
        let (sent, mut live) = {
            let live = self.shared.live.lock();
            (live.0, live.1.subscribe())
        };
        let mut behind = cursor.number < sent;
        try_stream! {
            let _running = self;
            loop {
                let batch = if behind {
                    let app = app.clone();
                    let (batch, at_end) = detached(async move { read(&app, cursor).await }).await?;
                    behind = !at_end;
                    batch
                } else {
                    match live.recv().await {
                        Ok(batch) if batch[0].cursor.number == cursor.number + 1 => batch,
                        Ok(batch) if batch[0].cursor.number <= cursor.number => {
                            batch.iter().filter(|event| event.cursor.number > cursor.number).cloned().collect()
                        }
                        // The channel has moved on without this subscriber.
                        _ => {
                            behind = true;
                            continue;
                        }
                    }
                };
                if let Some(last) = last_number(&batch) {
                    cursor.number = last;
                    yield batch;
                }
            }
        }
    }

    pub fn watch_order(self: Arc<Self>, id: OrderId) -> OrderWatcher {
        let changes = self
            .shared
            .watchers
            .lock()
            .entry(id)
            .or_insert_with(|| broadcast::Sender::new(BACKLOG_PER_ORDER))
            .subscribe();
        OrderWatcher { feed: self, id, changes: Some(changes) }
    }
}

pub(crate) struct OrderWatcher {
    feed: Arc<Feed>,
    id: OrderId,
    /// Taken on drop, so that the last watcher can tell that it is the last.
    changes: Option<broadcast::Receiver<Order>>,
}

impl OrderWatcher {
    pub async fn changed(&mut self) -> Option<Order> {
        loop {
            match self.changes.as_mut()?.recv().await {
                Err(broadcast::error::RecvError::Lagged(_)) => {}
                received => return received.ok(),
            }
        }
    }
}

impl Drop for OrderWatcher {
    fn drop(&mut self) {
        self.changes = None;
        let mut watchers = self.feed.shared.watchers.lock();
        if watchers.get(&self.id).is_some_and(|watchers| watchers.receiver_count() == 0) {
            watchers.remove(&self.id);
        }
    }
}
