//! Asking for someone to be told what no order's event tells. The inbox takes it from there.

use canteen_entities::{BranchId, DinerId, message::MessageKind, notice::Model};

use crate::{App, Result, Text};

pub(crate) struct Notice {
    pub branch_id: BranchId,
    /// None: the staff whom its kind concerns.
    pub to: Option<DinerId>,
    pub kind: MessageKind,
    pub subject_id: i64,
    /// Of the notices that share one, only the first is told.
    pub once: Option<String>,
    pub text: Text,
}

impl Notice {
    pub fn new(branch_id: BranchId, kind: MessageKind, subject_id: impl Into<i64>, text: Text) -> Self {
        Self { branch_id, to: None, kind, subject_id: subject_id.into(), once: None, text }
    }

    /// The row to write with its cause.
    pub fn record(self, app: &App) -> Result<Model> {
        let Self { branch_id, to, kind, subject_id, once, text: Text { english, chinese } } = self;
        Ok(Model { id: app.mint()?, branch_id, diner_id: to, kind, subject_id, once, english, chinese, at: app.now() })
    }

    pub async fn store(self, app: &App, tx: &canteen_platform::db::Tx) -> Result<()> {
        Ok(canteen_platform::writes::insert_all::<canteen_entities::notice::Entity>(tx, vec![self.record(app)?])
            .await?)
    }
}
