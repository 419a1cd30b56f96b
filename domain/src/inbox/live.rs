//! Watching an inbox. A server asks once whom the new messages are for, however many are watching.

use std::{collections::HashMap, sync::Arc};

use async_stream::try_stream;
use canteen_entities::{
    BranchId,
    message::{Column, Entity},
    outbox_progress,
};
use canteen_platform::task::detached;
use futures_util::Stream;
use parking_lot::Mutex;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect};
use tokio::sync::watch;

use super::{Inbox, read, reader_id};
use crate::{App, Result, accounts::access::Viewer};

#[derive(Default)]
pub(crate) struct Readers {
    watching: Mutex<HashMap<i64, watch::Sender<()>>>,
    /// The last message of each branch whose reader has been woken.
    told: Mutex<HashMap<BranchId, i64>>,
}

impl Readers {
    pub fn wake(&self, ids: impl IntoIterator<Item = i64>) {
        let watching = self.watching.lock();
        ids.into_iter().filter_map(|id| watching.get(&id)).for_each(|reader| reader.send_replace(()));
    }

    pub async fn catch_up(&self, app: &App, progress: &[outbox_progress::Model]) -> Result<()> {
        self.watching.lock().retain(|_, reader| reader.receiver_count() > 0);
        for &outbox_progress::Model { branch_id, last_message, .. } in progress {
            let told = self.told.lock().get(&branch_id).copied().unwrap_or_default();
            if last_message <= told {
                continue;
            }
            if !self.watching.lock().is_empty() {
                let new = Entity::find().filter(Column::BranchId.eq(branch_id)).filter(Column::Number.gt(told));
                self.wake(new.select_only().column(Column::ReaderId).into_tuple::<i64>().all(app.db.reader()).await?);
            }
            self.told
                .lock()
                .entry(branch_id)
                .and_modify(|told| *told = last_message.max(*told))
                .or_insert(last_message);
        }
        Ok(())
    }
}

/// The inbox as it stands, then whenever it differs.
pub async fn watch(app: &App, viewer: &Viewer) -> Result<impl Stream<Item = Result<Arc<Inbox>>> + use<>> {
    let (id, app) = (reader_id(viewer)?, app.clone());
    let mut changes = app.readers.watching.lock().entry(id).or_default().subscribe();
    let mut shown = Arc::new(read(&app, id).await?);
    Ok(try_stream! {
        yield shown.clone();
        while changes.changed().await.is_ok() {
            let app = app.clone();
            let inbox = detached(async move { read(&app, id).await }).await?;
            if inbox != *shown {
                shown = Arc::new(inbox);
                yield shown.clone();
            }
        }
    })
}
