//! From a token to its holder, through a cache that revocations empty on every server.

use std::{
    collections::HashMap,
    sync::{
        Arc, Weak,
        atomic::{AtomicI64, Ordering},
    },
};

use canteen_entities::{SignInId, Timestamp, diner, employee, member, revocation, sign_in};
use canteen_platform::db::Db;
use parking_lot::Mutex;
use quick_cache::sync::Cache;
use sea_orm::{ColumnTrait, DatabaseConnection, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
use tokio_util::sync::CancellationToken;

use super::{
    access::{Diner, Staff, Viewer},
    roles,
};
use crate::{App, Result};

const CACHED: usize = 50_000;

/// A token that has been checked.
#[derive(Clone)]
pub struct Session {
    pub id: SignInId,
    pub viewer: Viewer,
    pub(crate) expires_at: Timestamp,
    revoked: Arc<CancellationToken>,
}

impl Session {
    /// None unless the token is ours, unexpired, and of a sign-in that still stands.
    pub async fn of(app: &App, token: &str) -> Result<Option<Self>> {
        let Some((id, expires_at)) = app.tokens.read(token, app.now()) else { return Ok(None) };
        Self::of_sign_in(app, id, expires_at).await
    }

    /// For a sign-in that something signed by us has vouched for until `expires_at`.
    pub(crate) async fn of_sign_in(app: &App, id: SignInId, expires_at: Timestamp) -> Result<Option<Self>> {
        let cached = app.sessions.cache.get(&id).filter(|known| !known.revoked.is_cancelled() && app.is_current());
        let known = match cached {
            Some(known) => Some(known),
            None => {
                Box::pin(
                    app.unless_cut_off(app.misses.unless_missed(("sign-in", id.0), app.sessions.load(&app.db, id))),
                )
                .await?
            }
        };
        Ok(known.map(|Known { viewer, revoked }| Self { id, viewer, expires_at, revoked }))
    }

    /// Whether the token has expired, or the sign-in has ended or had its permissions changed.
    pub fn has_ended(&self, app: &App) -> bool {
        self.revoked.is_cancelled() || app.now() >= self.expires_at
    }

    /// Returns once `has_ended`.
    pub async fn ended(&self, app: &App) {
        tokio::select! {
            () = self.revoked.cancelled() => {}
            () = app.sleep_until(self.expires_at) => {}
        }
    }
}

#[derive(Clone)]
struct Known {
    viewer: Viewer,
    revoked: Arc<CancellationToken>,
}

pub(crate) struct Sessions {
    cache: Cache<SignInId, Known>,
    /// Reaches the sign-ins that a socket still holds after the cache has let them go.
    signals: Mutex<HashMap<SignInId, Weak<CancellationToken>>>,
    last_revocation: AtomicI64,
}

impl Sessions {
    pub fn new(last_revocation: i64) -> Self {
        Self { cache: Cache::new(CACHED), signals: Mutex::default(), last_revocation: last_revocation.into() }
    }

    pub async fn poll(&self, db: &DatabaseConnection) -> Result<()> {
        let new = revocation::Column::Number.gt(self.last_revocation.load(Ordering::Relaxed));
        for row in revocation::Entity::find().filter(new).order_by_asc(revocation::Column::Number).all(db).await? {
            self.forget(row.sign_in_id);
            self.last_revocation.fetch_max(row.number, Ordering::Relaxed);
        }
        Ok(())
    }

    async fn load(&self, db: &Db, id: SignInId) -> Result<Option<Known>> {
        // Before the read, so that a revocation which overtakes the read still reaches its result.
        let revoked = self.signal(id);
        let viewer = match sign_in::Entity::find_by_id(id).one(db.reader()).await? {
            Some(sign_in::Model { employee_id: Some(id), .. }) => {
                let employee = employee::Entity::find_by_id(id).one(db.reader()).await?;
                let roles = roles::of(db.reader(), id).await?;
                employee.map(|employee| Viewer::Staff(Staff::new(employee, &roles)))
            }
            Some(sign_in::Model { diner_id: Some(id), .. }) => {
                let rosters = member::Entity::find().filter(member::Column::DinerId.eq(id)).select_only();
                let rosters = rosters.columns([member::Column::RestaurantId, member::Column::Id]);
                let memberships = rosters.into_tuple().all(db.reader()).await?.into();
                let record = diner::Entity::find_by_id(id).one(db.reader()).await?.map(Arc::new);
                record.map(|record| Viewer::Diner(Diner { record, memberships }))
            }
            _ => None,
        };
        Ok(viewer.map(|viewer| Known { viewer, revoked }).inspect(|known| self.cache.insert(id, known.clone())))
    }

    fn signal(&self, id: SignInId) -> Arc<CancellationToken> {
        let mut signals = self.signals.lock();
        if let Some(signal) = signals.get(&id).and_then(Weak::upgrade) {
            return signal;
        }
        if signals.len() == signals.capacity() {
            signals.retain(|_, signal| signal.strong_count() > 0);
            let live = signals.len();
            signals.reserve(live);
        }
        let signal = Arc::default();
        signals.insert(id, Arc::downgrade(&signal));
        signal
    }

    pub(super) fn forget(&self, id: SignInId) {
        if let Some(signal) = self.signals.lock().remove(&id).and_then(|signal| signal.upgrade()) {
            signal.cancel();
        }
        self.cache.remove(&id);
    }
}
