//! Queued orders. Queueing writes nothing to the database: a ticket's id carries all that is needed to follow it, and
//! its outcome is stored once, under the branch's lock, with the order if there is one.

mod door;
pub(crate) mod outcomes;
pub(crate) mod queue;

use std::{collections::HashMap, sync::Arc};

use async_graphql::Enum;
use async_stream::try_stream;
use canteen_entities::{BranchId, DinerId, TicketId, Timestamp, ticket};
use canteen_platform::task::detached;
use futures_util::Stream;
use parking_lot::Mutex;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect};
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

pub use self::door::enqueue;
use super::{Order, search};
use crate::{App, Error, Refusal, Result, accounts::access::Diner, desk};

const CHUNK: usize = 5000;

/// What has become of a queued order. PLACED and REFUSED are final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum OrderTicketStatus {
    Queued,
    Placed,
    Refused,
}

/// What a ticket's id says.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Stub {
    id: TicketId,
    branch_id: BranchId,
    /// From then on it is never placed, so it ends even if the broker loses it.
    expires_at: Timestamp,
}

impl Stub {
    /// Signed, since nothing else says whose a waiting ticket is.
    fn encode(self, app: &App, diner: DinerId) -> Result<String> {
        let text = format!("{}.{}.{}", self.id, self.branch_id, self.expires_at.0);
        Ok(format!("{text}.{}", app.tokens.sign(&format!("ticket {text} of {diner}"))?))
    }

    fn decode(app: &App, diner: DinerId, id: &str) -> Option<Self> {
        let (text, signature) = id.rsplit_once('.')?;
        let mut numbers = text.split('.').map(|number| number.parse().ok());
        let (id, branch_id, expires_at) =
            (TicketId(numbers.next()??), BranchId(numbers.next()??), Timestamp(numbers.next()??));
        app.tokens.verify(&format!("ticket {text} of {diner}"), signature).then_some(Self { id, branch_id, expires_at })
    }
}

#[derive(Clone)]
pub struct Ticket {
    pub id: String,
    pub expires_at: Timestamp,
    /// None while it is queued.
    pub outcome: Option<Result<Order, Refusal>>,
}

impl Ticket {
    pub fn status(&self) -> OrderTicketStatus {
        match self.outcome {
            None => OrderTicketStatus::Queued,
            Some(Ok(_)) => OrderTicketStatus::Placed,
            Some(Err(_)) => OrderTicketStatus::Refused,
        }
    }
}

/// None unless it is one of this diner's.
pub async fn find(app: &App, diner: &Diner, id: &str) -> Result<Option<Ticket>> {
    match Stub::decode(app, diner.id, id) {
        Some(stub) => read(app, diner, stub).await.map(Some),
        None => Ok(None),
    }
}

async fn read(app: &App, diner: &Diner, stub: Stub) -> Result<Ticket> {
    let outcome = match ticket::Entity::find_by_id(stub.id).one(app.db.reader()).await? {
        Some(stored) => Some(stored),
        // Through the branch's lock, since a consumer may be committing it at this very moment.
        None if app.now() >= stub.expires_at => Some(desk::submit(app, outcomes::Expire(stub)).await?),
        None => None,
    };
    let outcome = match outcome.as_ref().map(outcomes::read).transpose()? {
        Some(Ok(order_id)) => Some(Ok(search::of_diner(app, diner, "id", order_id).await?)),
        Some(Err(refusal)) => Some(Err(refusal)),
        None => None,
    };
    Ok(Ticket { id: stub.encode(app, diner.id)?, expires_at: stub.expires_at, outcome })
}

/// The ticket as it stands, and then its outcome.
pub async fn watch(app: &App, diner: &Diner, id: &str) -> Result<impl Stream<Item = Result<Arc<Ticket>>> + use<>> {
    let stub = Stub::decode(app, diner.id, id).ok_or_else(|| Refusal::not_found("id"))?;
    let mut decided = app.waiting_tickets.0.lock().entry(stub.id).or_default().subscribe();
    let mut ticket = Arc::new(read(app, diner, stub).await?);
    let (app, diner) = (app.clone(), diner.clone());
    Ok(try_stream! {
        yield ticket.clone();
        if ticket.outcome.is_none() {
            tokio::select! {
                _ = decided.changed() => {}
                () = app.sleep_until(stub.expires_at) => {}
            }
            ticket = Arc::new(detached(async move { read(&app, &diner, stub).await }).await?);
            ticket.outcome.as_ref().ok_or_else(|| Error::unavailable("the clock stepped back"))?;
            yield ticket;
        }
    })
}

/// The tickets that this server's sockets are waiting on. Dropping a sender wakes them.
#[derive(Default)]
pub(crate) struct Waiting(Mutex<HashMap<TicketId, watch::Sender<()>>>);

/// Wakes those whose ticket has been decided, with one query for them all.
pub(crate) async fn wake_waiting(app: App) -> Result<()> {
    let waiting: Vec<TicketId> = {
        let mut waiting = app.waiting_tickets.0.lock();
        waiting.retain(|_, watchers| !watchers.is_closed());
        waiting.keys().copied().collect()
    };
    for ids in waiting.chunks(CHUNK) {
        let decided = ticket::Entity::find()
            .filter(ticket::Column::Id.is_in(ids.to_vec()))
            .select_only()
            .column(ticket::Column::Id);
        for id in decided.into_tuple::<TicketId>().all(app.db.reader()).await? {
            app.waiting_tickets.0.lock().remove(&id);
        }
    }
    Ok(())
}
