//! Seeing tables and visits. A server reads a branch's floor once for each change, however many are watching it.

use std::{collections::HashMap, sync::Arc};

use async_stream::try_stream;
use canteen_entities::{BranchId, VisitId, dining_table, order, role::Permission, visit};
use canteen_platform::{
    cache::{ReadThrough, serial},
    task::detached,
};
use futures_util::Stream;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

use super::{Visit, stored};
use crate::{
    App, Error, Refusal, Result,
    accounts::access::{Grant, Scope, Viewer, can},
    log::{self, heads},
};

pub(crate) type Cache = ReadThrough<BranchId, Floor>;

pub(crate) fn cache() -> Cache {
    ReadThrough::new(64 << 20, |floor| {
        floor.tables.len() * 512 + floor.visits.values().map(|visit| visit.orders.len() * 2048).sum::<usize>()
    })
}

/// A branch's tables, oldest first, and the visits that are open, at one moment.
pub struct Floor {
    /// Tells this reading from every other.
    pub serial: u64,
    version: i64,
    pub tables: Vec<Arc<dining_table::Model>>,
    pub visits: HashMap<VisitId, Arc<Visit>>,
}

async fn current(app: &App, id: BranchId) -> Result<Arc<Floor>> {
    let version = heads::require(app, id).await?.floor_version;
    app.floors.get(&id, |floor| floor.version >= version, || load(app, id)).await
}

async fn load(app: &App, id: BranchId) -> Result<Floor> {
    let tx = app.db.snapshot().await?;
    let version = log::stored_head(&tx, id).await?.ok_or_else(|| Refusal::not_found("branchId"))?.floor_version;
    let tables = dining_table::Entity::find().filter(dining_table::Column::BranchId.eq(id));
    let tables = tables.order_by_asc(dining_table::Column::Id).all(&tx).await?;
    let open = visit::Entity::find().filter(visit::Column::Id.is_in(tables.iter().filter_map(|table| table.visit_id)));
    let visits = add_orders(&tx, open.all(&tx).await?).await?;
    tx.commit().await?;
    Ok(Floor { serial: serial(), version, tables: tables.into_iter().map(Arc::new).collect(), visits })
}

async fn add_orders(db: &impl ConnectionTrait, records: Vec<visit::Model>) -> Result<HashMap<VisitId, Arc<Visit>>> {
    let theirs = order::Entity::find().filter(order::Column::VisitId.is_in(records.iter().map(|visit| visit.id)));
    let mut orders = HashMap::<_, Vec<_>>::new();
    for order in theirs.order_by_asc(order::Column::Id).all(db).await? {
        orders.entry(order.visit_id).or_default().push(Arc::new(order));
    }
    let visit = |record: visit::Model| {
        (record.id, Arc::new(Visit { orders: orders.remove(&Some(record.id)).unwrap_or_default(), record }))
    };
    Ok(records.into_iter().map(visit).collect())
}

pub(super) async fn with_orders(app: &App, record: visit::Model) -> Result<Arc<Visit>> {
    add_orders(app.db.reader(), vec![record]).await?.into_values().next().ok_or_else(|| Error::internal("no visit"))
}

pub async fn floor(app: &App, grant: Grant<can::ServeTables>) -> Result<Arc<Floor>> {
    current(app, grant.at()).await
}

/// The floor as it stands, then after each change.
pub async fn watch_floor(
    app: &App,
    grant: Grant<can::ServeTables>,
) -> Result<impl Stream<Item = Result<Arc<Floor>>> + use<>> {
    follow(app, grant.at()).await
}

async fn follow(app: &App, id: BranchId) -> Result<impl Stream<Item = Result<Arc<Floor>>> + use<>> {
    let mut versions = app.heads.advance(heads::require(app, id).await?).floor_version.subscribe();
    let (app, mut floor) = (app.clone(), current(app, id).await?);
    Ok(try_stream! {
        loop {
            let shown = floor.version;
            yield floor;
            versions.wait_for(|version| *version > shown).await.map(drop).map_err(Error::internal)?;
            let app = app.clone();
            floor = detached(async move { current(&app, id).await }).await?;
        }
    })
}

/// For its party, and for staff who may see its branch's orders. To others who are signed in it does not exist.
pub async fn find(app: &App, viewer: &Viewer, id: VisitId) -> Result<Option<Arc<Visit>>> {
    if let Viewer::Anonymous = viewer {
        return Err(Error::Unauthenticated);
    }
    let Some(record) = stored(app, id).await? else { return Ok(None) };
    let visible = match viewer {
        Viewer::Diner(diner) => record.diner_ids.contains(&diner.id),
        _ => viewer.may(Permission::ViewOrders, Scope::of_branch(app, record.branch_id).await?),
    };
    if visible { with_orders(app, record).await.map(Some) } else { Ok(None) }
}

/// The visit as it stands, then after each change, until it is closed.
pub async fn watch(app: &App, viewer: &Viewer, id: VisitId) -> Result<impl Stream<Item = Result<Arc<Visit>>> + use<>> {
    let branch_id = find(app, viewer, id).await?.ok_or_else(|| Refusal::not_found("id"))?.record.branch_id;
    // It may have been opened or joined through another server, a moment ago.
    heads::fetch(app, branch_id).await?;
    let (floors, app) = (follow(app, branch_id).await?, app.clone());
    Ok(try_stream! {
        let mut shown = None;
        for await floor in floors {
            let Some(visit) = floor?.visits.get(&id).cloned() else { break };
            if shown.as_ref() != Some(&visit) {
                shown = Some(visit.clone());
                yield visit;
            }
        }
        let closed = async move { with_orders(&app, stored(&app, id).await?.ok_or_else(|| Refusal::not_found("id"))?).await };
        yield detached(closed).await?;
    })
}
