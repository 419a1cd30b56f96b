//! Gives each event and notice its effects: totals, messages and tickets. They commit together with how far the log has
//! been read, under a lock for each restaurant, so they happen exactly once whichever servers try, or die trying.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    panic::{AssertUnwindSafe, catch_unwind},
};

use canteen_entities::{
    BranchId, OrderId, RestaurantId, event, notice,
    order::{self, OrderEventKind, Step},
    outbox_progress::{Column, Entity, Model},
};
use canteen_platform::{db::Tx, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use crate::{App, Result, inbox, log::Head, printing, reports};

/// Of events in one transaction, which on SQLite keeps orders waiting.
const PAGE: u64 = 500;

/// A run of a branch's events, and their orders as they stand now, which may be later.
pub(crate) struct Happenings {
    pub branch_id: BranchId,
    events: Vec<event::Model>,
    orders: HashMap<OrderId, order::Model>,
    /// The number of the last event that it covers.
    pub through: i64,
}

impl Happenings {
    /// A page of those after `after`, up to `until`.
    pub async fn read(tx: &Tx, branch_id: BranchId, after: i64, until: i64) -> Result<Self> {
        let events = event::Entity::find()
            .filter(event::Column::BranchId.eq(branch_id))
            .filter(event::Column::Number.between(after + 1, until))
            // Nothing follows from these, and a rush is full of them.
            .filter(event::Column::Kind.ne(OrderEventKind::Placed));
        let events = events.order_by_asc(event::Column::Number).limit(PAGE).all(tx).await?;
        let through = events.get(PAGE as usize - 1).map_or(until, |last| last.number);
        let (ids, mut orders) = (BTreeSet::from_iter(events.iter().map(|event| event.order_id)), HashMap::new());
        if !ids.is_empty() {
            let stored = order::Entity::find().filter(order::Column::Id.is_in(ids)).all(tx).await?;
            orders.extend(stored.into_iter().filter(is_readable).map(|order| (order.id, order)));
        }
        Ok(Self { branch_id, events, orders, through })
    }

    /// In commit order, each with its order and its place in that order's timeline.
    pub fn steps(&self) -> impl Iterator<Item = (&order::Model, usize, &Step)> {
        self.events.iter().filter_map(|event| {
            let (order, place) = (self.orders.get(&event.order_id)?, event.step as usize);
            Some((order, place, order.timeline.get(place)?))
        })
    }
}

/// One row that was damaged by hand must not stop a restaurant's printers. The audit names it.
pub(crate) fn is_readable(order: &order::Model) -> bool {
    catch_unwind(AssertUnwindSafe(|| (order.lines.len(), order.details.fulfilment, order.version()))).is_ok()
}

/// Any branch lock must have been taken already.
pub(crate) async fn lock(tx: &Tx, restaurants: impl IntoIterator<Item = RestaurantId>) -> Result<Vec<Model>> {
    let rows = Entity::find().filter(Column::RestaurantId.is_in(restaurants));
    Ok(rows.order_by_asc(Column::RestaurantId).order_by_asc(Column::BranchId).lock_exclusive().all(tx).await?)
}

/// Tells this server's readers of new messages, and gives the restaurants that have anything waiting.
pub(crate) async fn look(app: &App) -> Result<BTreeSet<RestaurantId>> {
    let progress = Entity::find().all(app.db.poller()).await?;
    app.readers.catch_up(app, &progress).await?;
    let noticed = notice::Entity::find().select_only().column(notice::Column::BranchId).distinct();
    let noticed: Vec<BranchId> = noticed.into_tuple().all(app.db.poller()).await?;
    let heads = heads(app);
    let waiting = progress.iter().filter(|row| is_behind(row, &heads) || noticed.contains(&row.branch_id));
    Ok(waiting.map(|row| row.restaurant_id).collect())
}

type Heads = BTreeMap<BranchId, Head>;

fn heads(app: &App) -> Heads {
    app.heads.all().into_iter().map(|head| (head.branch_id, head)).collect()
}

fn is_behind(progress: &Model, heads: &Heads) -> bool {
    heads.get(&progress.branch_id).is_some_and(|head| head.last_event > progress.last_event)
}

pub(crate) async fn run(app: App) -> Result<()> {
    let (mut waiting, heads, mut fault) = (Vec::from_iter(look(&app).await?), heads(&app), None);
    // A page of each in turn, so that a busy restaurant, or a failing one, does not hold the others up.
    while !waiting.is_empty() && !app.stopping.is_cancelled() {
        for restaurant_id in std::mem::take(&mut waiting) {
            match take_page(&app, restaurant_id, &heads).await {
                Ok(more) => waiting.extend(more.then_some(restaurant_id)),
                Err(error) => fault = Some(error),
            }
        }
    }
    fault.map_or(Ok(()), Err)
}

/// Returns once all that this server knows of has had its effects.
pub(crate) async fn catch_up(app: &App, restaurant_id: RestaurantId) -> Result<()> {
    let heads = heads(app);
    let progress = Entity::find().filter(Column::RestaurantId.eq(restaurant_id)).all(app.db.reader()).await?;
    if progress.iter().any(|row| is_behind(row, &heads)) {
        while take_page(app, restaurant_id, &heads).await? {}
    }
    Ok(())
}

/// Says whether there is more.
async fn take_page(app: &App, restaurant_id: RestaurantId, heads: &Heads) -> Result<bool> {
    let (tx, mut writes) = (app.begin().await?, Writes::default());
    let (mut progress, mut happenings, mut taken) = (lock(&tx, [restaurant_id]).await?, Vec::new(), 0);
    for row in progress.iter_mut().filter(|row| is_behind(row, heads)) {
        if taken < PAGE as usize {
            let page = Happenings::read(&tx, row.branch_id, row.last_event, heads[&row.branch_id].last_event).await?;
            (row.last_event, taken) = (page.through, taken + page.events.len());
            happenings.push(page);
        }
    }
    happenings.retain(|page| !page.events.is_empty());
    reports::totals::follow(&tx, &mut writes, restaurant_id, &happenings).await?;
    printing::spool::follow(app, &tx, &mut writes, &happenings).await?;
    let has_jobs = inbox::push::follow(app, &tx, &mut writes, &happenings).await?;
    let more_notices = inbox::delivery::follow(app, &tx, &mut writes, &mut progress, &happenings).await?;
    writes.put::<Entity>(&progress);
    writes.run(&tx).await?;
    tx.commit().await?;
    if has_jobs {
        app.background.wake_jobs();
    }
    app.readers.catch_up(app, &progress).await?;
    Ok(more_notices || progress.iter().any(|row| is_behind(row, heads)))
}
