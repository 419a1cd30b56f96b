//! The live views of orders. Each function returns only once its stream can miss nothing that commits later.

use std::{collections::BTreeMap, sync::Arc};

use async_stream::try_stream;
use canteen_entities::{
    BranchId, Date, Meal, OrderId, Timestamp,
    order::{Column, Entity, Line, OrderEventKind},
};
use canteen_platform::{cache::serial, task::detached};
use futures_util::{Stream, StreamExt, TryStreamExt};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder};

pub use super::feed::OrderEvent;
use super::{Order, feed, search, states::IN_THE_KITCHEN};
use crate::{
    App, Refusal, Result,
    accounts::access::{Diner, Grant, can},
    calendar, catalog,
    log::{self, Cursor, Head, heads},
    words,
};

type MayView = Grant<can::ViewOrders>;

/// The branch's events of one kind, or of all, from the cursor `after` or else from now.
pub async fn events(
    app: &App,
    grant: MayView,
    kind: Option<OrderEventKind>,
    after: Option<&str>,
) -> Result<impl Stream<Item = Result<Arc<OrderEvent>>> + use<>> {
    let head = heads::require(app, grant.at()).await?;
    let mut cursor = Cursor { branch_id: grant.at(), number: head.last_event };
    if let Some(after) = after {
        cursor = Cursor::decode(app, grant.at(), after)?;
    }
    // A cursor from another server may be ahead of what this one has seen. The database knows whether it is real.
    if cursor.number > head.last_event {
        feed::read(app, cursor).await?;
    }
    let batches = app.feeds.of(app, head).follow(app.clone(), cursor);
    Ok(try_stream! {
        for await batch in batches {
            let batch = batch?;
            for event in batch.iter().filter(|event| kind.is_none_or(|kind| event.kind == kind)) {
                yield event.clone();
            }
        }
    })
}

/// One of the diner's orders as it stands, then after each change.
pub async fn order(app: &App, diner: &Diner, id: OrderId) -> Result<impl Stream<Item = Result<Order>> + use<>> {
    let branch_id = search::of_diner(app, diner, "id", id).await?.branch_id;
    let mut watcher = app.feeds.of(app, heads::require(app, branch_id).await?).watch_order(id);
    // Read again now that it is watched, so that no change falls between the two.
    let mut shown = search::of_diner(app, diner, "id", id).await?;
    Ok(try_stream! {
        yield shown.clone();
        while let Some(order) = watcher.changed().await {
            if order.version() > shown.version() {
                shown = order;
                yield shown.clone();
            }
        }
    })
}

#[derive(Clone)]
pub struct KitchenUpdate {
    /// The same for every screen that is given the same update.
    pub serial: u64,
    pub snapshot: bool,
    pub today: Date,
    pub orders: Vec<Order>,
}

struct Snapshot {
    update: KitchenUpdate,
    head: Head,
    next_day_at: Timestamp,
}

/// A line of no station's is for all of them.
pub(crate) fn is_for_station(line: &Line, station: &str) -> bool {
    line.stations.is_empty() || line.stations.iter().any(|name| words::fold(name) == words::fold(station.trim()))
}

/// As `queue`. A `station` gets only the orders that it has a hand in, or that have a line of no station's.
pub async fn kitchen_queue(
    app: &App,
    grant: MayView,
    station: Option<String>,
) -> Result<impl Stream<Item = Result<KitchenUpdate>> + use<>> {
    let narrow = move |mut update: KitchenUpdate| {
        if let Some(station) = &station {
            update.orders.retain(|order| order.lines.iter().any(|line| is_for_station(line, station)));
        }
        std::future::ready(Ok((update.snapshot || !update.orders.is_empty()).then_some(update)))
    };
    Ok(queue(app, grant.at()).await?.try_filter_map(narrow))
}

/// The open, released orders for meals up to today, then each change, and afresh when the business day turns.
pub(super) async fn queue(app: &App, branch_id: BranchId) -> Result<impl Stream<Item = Result<KitchenUpdate>> + use<>> {
    let app = app.clone();
    let mut snapshot = take_snapshot(&app, branch_id).await?;
    Ok(try_stream! {
        loop {
            let Snapshot { update, head, next_day_at } = snapshot;
            let today = update.today;
            let cursor = Cursor { branch_id, number: head.last_event };
            let mut batches = Box::pin(app.feeds.of(&app, head).follow(app.clone(), cursor));
            yield update;
            loop {
                let batch = tokio::select! {
                    biased;
                    () = app.sleep_until(next_day_at) => break,
                    Some(batch) = batches.next() => batch,
                };
                let batch = batch?;
                let changed = batch.iter().map(|event| &event.order).filter(|order| order.is_released() && order.meal.date <= today);
                let orders: BTreeMap<_, _> = changed.map(|order| (order.id, order.clone())).collect();
                if !orders.is_empty() {
                    // A batch is a run of events, so its first one tells it from every other.
                    yield KitchenUpdate { serial: batch[0].serial, snapshot: false, today, orders: orders.into_values().collect() };
                }
            }
            let app = app.clone();
            snapshot = detached(async move { take_snapshot(&app, branch_id).await }).await?;
        }
    })
}

async fn take_snapshot(app: &App, branch_id: BranchId) -> Result<Snapshot> {
    let (branch, now) = (catalog::require(app, "branchId", branch_id).await?.branch.clone(), app.now());
    let (today, next_day_at) = calendar::cooking_for(&branch, now);
    let open = Entity::find()
        .filter(Column::Status.is_in(IN_THE_KITCHEN.to_vec()))
        .filter(Column::Meal.lte(*Meal::all_on(today).end()));
    let (head, orders) = read_with_head(app, branch_id, open).await?;
    let update = KitchenUpdate { serial: serial(), snapshot: true, today, orders };
    Ok(Snapshot { update, head, next_day_at })
}

/// Some of a branch's orders, oldest first, and where its log stood at that very moment.
pub(crate) async fn read_with_head(
    app: &App,
    branch_id: BranchId,
    orders: sea_orm::Select<Entity>,
) -> Result<(Head, Vec<Order>)> {
    let tx = app.db.snapshot().await?;
    let head = log::stored_head(&tx, branch_id).await?.ok_or_else(|| Refusal::not_found("branchId"))?;
    let orders = orders.filter(Column::BranchId.eq(branch_id)).order_by_asc(Column::Id).all(&tx).await?;
    tx.commit().await?;
    Ok((head, orders.into_iter().map(Arc::new).collect()))
}
