//! One serial log for each branch. Every write locks the branch's row first, so its events take their numbers in
//! commit order, and its versions rise in the same transaction as the data that they stand for.

mod cursor;
pub mod heads;

use std::collections::BTreeMap;

use canteen_entities::{
    BranchId, Date, RestaurantId,
    branch_log::{Column, Entity},
    event, notice, order, outbox_progress,
};
use canteen_platform::{db::Tx, writes::Writes};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

pub use self::cursor::Cursor;
use crate::{App, Error, Result, journal::Journal, notices::Notice};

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
    notices: Vec<notice::Model>,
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
            notices: Vec::new(),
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
            closed_through: None,
        };
        let mut writes = Writes::default();
        let progress = outbox_progress::Model { restaurant_id, branch_id, last_event: 0, last_message: 0 };
        writes.insert::<outbox_progress::Entity>([&progress]);
        Self {
            tx,
            writes,
            journal: Journal::default(),
            heads: [(branch_id, head)].into(),
            events: Vec::new(),
            notices: Vec::new(),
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

    /// The event of the order's last step.
    pub fn append(&mut self, order: &order::Model) -> Result<()> {
        let (branch_id, step) = (order.branch_id, order.version() - 1);
        let (head, order::Step { kind, at, .. }) = (self.head_mut(branch_id)?, &order.timeline[step]);
        head.last_event += 1;
        let (number, step) = (head.last_event, step as i32);
        self.events.push(event::Model { branch_id, number, kind: *kind, order_id: order.id, step, at: *at });
        Ok(())
    }

    pub fn tell(&mut self, app: &App, notice: Notice) -> Result<()> {
        notice.record(app).map(|notice| self.notices.push(notice))
    }

    /// The day on which money counts now: `today`, unless a change of clock has made that a closed one.
    pub fn open_day(&mut self, id: BranchId, today: Date) -> Result<Date> {
        Ok(self.head_mut(id)?.closed_through.map_or(today, |closed| today.max(closed.plus_days(1))))
    }

    pub fn close_through(&mut self, id: BranchId, date: Date) -> Result<()> {
        let head = self.head_mut(id)?;
        head.closed_through = head.closed_through.max(Some(date));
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
        self.writes.insert::<notice::Entity>(&self.notices);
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
