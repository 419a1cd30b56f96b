//! Where each branch stands, as far as this server knows: at once for its own commits, by polling for others'.

use std::{collections::HashMap, sync::Arc};

use canteen_entities::{BranchId, branch_log};
use futures_util::stream::BoxStream;
use parking_lot::RwLock;
use sea_orm::{DatabaseConnection, EntityTrait};
use tokio::sync::watch;

use super::{Head, stored_head};
use crate::{App, Refusal, Result};

#[derive(Default)]
pub(crate) struct Heads(RwLock<HashMap<BranchId, Arc<Watched>>>);

pub(crate) struct Watched {
    pub head: watch::Sender<Head>,
    /// Apart from the head, so that an order does not wake everyone who is looking at the menu.
    pub menu_version: watch::Sender<i64>,
    pub floor_version: watch::Sender<i64>,
}

impl Heads {
    pub async fn poll(&self, db: &DatabaseConnection) -> Result<()> {
        for head in branch_log::Entity::find().all(db).await? {
            self.advance(head);
        }
        Ok(())
    }

    pub fn all(&self) -> Vec<Head> {
        self.0.read().values().map(|watched| *watched.head.borrow()).collect()
    }

    /// Heads may be reported out of order; an older one changes nothing.
    pub fn advance(&self, head: Head) -> Arc<Watched> {
        let known = self.0.read().get(&head.branch_id).cloned();
        let watched = known.unwrap_or_else(|| {
            let [menu_version, floor_version] = [head.menu_version, head.floor_version].map(watch::Sender::new);
            let new = Watched { head: watch::Sender::new(head), menu_version, floor_version };
            self.0.write().entry(head.branch_id).or_insert(Arc::new(new)).clone()
        });
        raise(&watched.head, head, |head| head.revision);
        raise(&watched.menu_version, head.menu_version, |version| *version);
        raise(&watched.floor_version, head.floor_version, |version| *version);
        watched
    }
}

fn raise<T>(sender: &watch::Sender<T>, new: T, rank: impl Fn(&T) -> i64) {
    sender.send_if_modified(|current| {
        let newer = rank(&new) > rank(current);
        if newer {
            *current = new;
        }
        newer
    });
}

/// The head from memory, unless this server has lost touch with the database.
pub fn known(app: &App, id: BranchId) -> Option<Head> {
    app.heads.0.read().get(&id).filter(|_| app.is_current()).map(|watched| *watched.head.borrow())
}

/// None if there is no such branch.
pub(crate) async fn get(app: &App, id: BranchId) -> Result<Option<Head>> {
    match known(app, id) {
        Some(head) => Ok(Some(head)),
        None => Box::pin(app.misses.unless_missed(("branch", id.0), fetch(app, id))).await,
    }
}

/// For a branch that the caller names in `branchId`.
pub(crate) async fn require(app: &App, id: BranchId) -> Result<Head> {
    get(app, id).await?.ok_or_else(|| Refusal::not_found("branchId").into())
}

/// From the database, which also brings this server up to date.
pub(crate) async fn fetch(app: &App, id: BranchId) -> Result<Option<Head>> {
    Ok(stored_head(app.db.reader(), id).await?.inspect(|head| drop(app.heads.advance(*head))))
}

/// A record as it stands, then whenever it differs. Whatever changes it must raise its branch's floor version.
pub(crate) async fn follow_record<R, F>(
    app: &App,
    id: BranchId,
    read: impl Fn(App) -> F + Send + 'static,
) -> Result<BoxStream<'static, Result<R>>>
where
    R: Clone + PartialEq + Send + 'static,
    F: Future<Output = Result<R>> + Send + 'static,
{
    let (mut versions, app) = (app.heads.advance(require(app, id).await?).floor_version.subscribe(), app.clone());
    let mut shown = read(app.clone()).await?;
    Ok(Box::pin(async_stream::try_stream! {
        yield shown.clone();
        while versions.changed().await.is_ok() {
            let record = canteen_platform::task::detached(read(app.clone())).await?;
            if record != shown {
                shown = record;
                yield shown.clone();
            }
            // Others' changes raise the version too, and each look is a query.
            tokio::time::sleep(std::time::Duration::from_millis(200)).await;
        }
    }))
}
