//! One serial log for each branch. Every write locks the branch's row first, so its events take their numbers in
//! commit order, and its versions rise in the same transaction as the data that they stand for.

mod cursor;
pub mod heads;

use std::collections::BTreeMap;

use canteen_entities::{
    BranchId, OrderId, RestaurantId, Timestamp,
    branch_log::{Column, Entity},
    event,
    order::OrderEventKind,
};
use canteen_platform::{db::Tx, writes::Writes};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

pub use self::cursor::Cursor;
use crate::{App, Error, Result, journal::Journal};

/// Where a branch stands.
pub type Head = canteen_entities::branch_log::Model;

/// A write transaction that holds the locks of some branches. Dropping it rolls it back.
pub(crate) struct Locked {
    pub tx: Tx,
    /// Written at the commit, together with the events and the heads.
    pub writes: Writes,
    pub journal: Journal,
    heads: BTreeMap<BranchId, Head>,
    events: Vec<event::Model>,
}

impl Locked {
    /// Branches that do not exist are left out.
    pub async fn branches(app: &App, ids: impl IntoIterator<Item = BranchId>) -> Result<Self> {
        let rows = Entity::find().filter(Column::BranchId.is_in(ids));
        let tx = app.begin().await?;
        // In id order: two servers may be locking the same branches at once.
        let heads = rows.order_by_asc(Column::BranchId).lock_exclusive().all(&tx).await?;
        // This server may be hearing of them first, and its loads must ask for nothing older.
        heads.iter().for_each(|head| drop(app.heads.advance(*head)));
        Ok(Self {
            tx,
            writes: Writes::default(),
            journal: Journal::default(),
            heads: heads.into_iter().map(|head| (head.branch_id, head)).collect(),
            events: Vec::new(),
        })
    }

    /// Starts the log of a branch that this transaction creates.
    pub fn new_branch(tx: Tx, branch_id: BranchId, restaurant_id: RestaurantId) -> Self {
        let head = Head {
            branch_id,
            restaurant_id,
            revision: 0,
            menu_version: 0,
            catalog_version: 0,
            floor_version: 0,
            last_event: 0,
        };
        Self {
            tx,
            writes: Writes::default(),
            journal: Journal::default(),
            heads: [(branch_id, head)].into(),
            events: Vec::new(),
        }
    }

    pub fn heads(&self) -> impl Iterator<Item = &Head> {
        self.heads.values()
    }

    /// The branch's settings, catalog, menus or slots have changed.
    pub fn catalog_changed(&mut self, id: BranchId) -> Result<()> {
        self.head_mut(id)?.catalog_version += 1;
        self.menu_changed(id)
    }

    pub fn menu_changed(&mut self, id: BranchId) -> Result<()> {
        self.head_mut(id)?.menu_version += 1;
        Ok(())
    }

    /// A table, a visit or one of its orders, a group order or a subscription has changed.
    pub fn floor_changed(&mut self, id: BranchId) -> Result<()> {
        self.head_mut(id)?.floor_version += 1;
        Ok(())
    }

    pub fn append(
        &mut self,
        branch_id: BranchId,
        kind: OrderEventKind,
        order_id: OrderId,
        at: Timestamp,
    ) -> Result<()> {
        let head = self.head_mut(branch_id)?;
        head.last_event += 1;
        let number = head.last_event;
        self.events.push(event::Model { branch_id, number, kind, order_id, at });
        Ok(())
    }

    /// Commits, and shows the change on this server before it returns.
    pub async fn commit(self, app: &App) -> Result<()> {
        self.commit_then(app, |_| {}).await.map(drop)
    }

    /// As `commit`, with `hand_over` given the events before any reader is woken. Returns the new heads.
    pub async fn commit_then(mut self, app: &App, hand_over: impl FnOnce(Vec<event::Model>)) -> Result<Vec<Head>> {
        let heads: Vec<Head> =
            self.heads.into_values().map(|head| Head { revision: head.revision + 1, ..head }).collect();
        self.writes.insert::<event::Entity>(&self.events);
        self.journal.flush(&mut self.writes);
        self.writes.put::<Entity>(&heads);
        self.writes.run(&self.tx).await?;
        // Whatever the error, the commit may have gone through.
        self.tx.commit().await.map_err(Error::unavailable)?;
        self.events.iter().for_each(|event| _ = app.metrics.order_events.of(event.kind.name()).inc());
        hand_over(self.events);
        heads.iter().for_each(|head| drop(app.heads.advance(*head)));
        app.wakeups.announce();
        Ok(heads)
    }

    fn head_mut(&mut self, id: BranchId) -> Result<&mut Head> {
        self.heads.get_mut(&id).ok_or_else(|| Error::internal(format_args!("branch {id} is not locked")))
    }
}

/// Where the branch stands in the database.
pub(crate) async fn stored_head(db: &impl ConnectionTrait, id: BranchId) -> Result<Option<Head>> {
    Ok(Entity::find_by_id(id).one(db).await?)
}

/// Up to `limit` events that follow the one numbered `after`, in order.
pub(crate) async fn events_after(
    db: &impl ConnectionTrait,
    id: BranchId,
    after: i64,
    limit: u64,
) -> Result<Vec<event::Model>> {
    let events = event::Entity::find().filter(event::Column::BranchId.eq(id)).filter(event::Column::Number.gt(after));
    Ok(events.order_by_asc(event::Column::Number).limit(limit).all(db).await?)
}
