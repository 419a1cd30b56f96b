//! Changes to employees, roles, members and sign-ins take one lock, so that rules across them hold under any race and
//! revocations are numbered in commit order. They are rare, and no slow work is done under it.

use canteen_entities::{DinerId, EmployeeId, SignInId, installation, revocation, sign_in};
use canteen_platform::{db::Tx, writes::Writes};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QuerySelect,
    sea_query::{Expr, ExprTrait},
};

use crate::{App, Error, Result, journal::Journal};

/// A write transaction that holds that lock. Dropping it rolls it back.
pub(crate) struct Office {
    pub tx: Tx,
    pub writes: Writes,
    pub journal: Journal,
    counter: installation::Model,
    revoked: Vec<SignInId>,
}

impl Office {
    pub async fn lock(app: &App) -> Result<Self> {
        let tx = app.begin().await?;
        let counter = installation::Entity::find().lock_exclusive().one(&tx).await?;
        let counter = counter.ok_or_else(|| Error::internal("no installation row"))?;
        Ok(Self { tx, writes: Writes::default(), journal: Journal::default(), counter, revoked: Vec::new() })
    }

    /// Makes every server read these sign-ins afresh and close their sockets.
    pub async fn refresh(&mut self, which: Expr) -> Result<()> {
        let ids = sign_in::Entity::find().filter(which).select_only().column(sign_in::Column::Id);
        self.revoked.extend(ids.into_tuple::<SignInId>().all(&self.tx).await?);
        Ok(())
    }

    pub async fn end(&mut self, which: Expr) -> Result<()> {
        self.refresh(which.clone()).await?;
        Ok(sign_in::Entity::delete_many().filter(which).exec(&self.tx).await.map(drop)?)
    }

    pub async fn commit(self, app: &App) -> Result<()> {
        let Self { tx, mut writes, journal, mut counter, revoked } = self;
        let row = |(number, id): (i64, &SignInId)| revocation::Model { number, sign_in_id: *id, created_at: app.now() };
        writes.insert::<revocation::Entity>(&Vec::from_iter((counter.revocations + 1..).zip(&revoked).map(row)));
        counter.revocations += revoked.len() as i64;
        writes.upsert::<installation::Entity>([&counter], &[installation::Column::Revocations]);
        journal.flush(&mut writes);
        writes.run(&tx).await?;
        tx.commit().await?;
        if revoked.is_empty() {
            return Ok(());
        }
        // Caught up here and now, or the next poll would close the sockets that have reconnected since.
        revoked.iter().for_each(|id| app.sessions.forget(*id));
        app.wakeups.announce();
        app.sessions.poll(app.db.reader()).await
    }
}

pub(super) fn sign_ins_of(employee: EmployeeId) -> Expr {
    sign_in::Column::EmployeeId.eq(employee)
}

pub(super) fn other_sign_ins_of(employee: EmployeeId, kept: SignInId) -> Expr {
    sign_ins_of(employee).and(sign_in::Column::Id.ne(kept))
}

pub(crate) fn sign_ins_of_diner(diner: DinerId) -> Expr {
    sign_in::Column::DinerId.eq(diner)
}
