//! The tables and visits of one batch, in memory.

use std::collections::BTreeSet;

use canteen_entities::{TableId, VisitId, dining_table, visit};
use canteen_platform::{db::Tx, rows::Rows, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use crate::{Refusal, Result, check::Checked};

#[derive(Default)]
pub struct Floor {
    pub tables: Rows<TableId, dining_table::Model>,
    pub visits: Rows<VisitId, visit::Model>,
}

impl Floor {
    /// Each visit comes with its table, and each table with its visit.
    pub async fn load(tx: &Tx, tables: &BTreeSet<TableId>, visits: &BTreeSet<VisitId>) -> Result<Self> {
        let mut floor = Self::default();
        floor.load_visits(tx, visits.iter().copied().collect()).await?;
        let ids: Vec<_> = floor.visits.values().map(|visit| visit.table_id).chain(tables.iter().copied()).collect();
        if !ids.is_empty() {
            floor.tables.fill(
                dining_table::Entity::find().filter(dining_table::Column::Id.is_in(ids)).all(tx).await?,
                |table| table.id,
            );
        }
        let seated =
            floor.tables.values().filter_map(|table| table.visit_id).filter(|id| !visits.contains(id)).collect();
        floor.load_visits(tx, seated).await?;
        Ok(floor)
    }

    async fn load_visits(&mut self, tx: &Tx, ids: Vec<VisitId>) -> Result<()> {
        if !ids.is_empty() {
            self.visits
                .fill(visit::Entity::find().filter(visit::Column::Id.is_in(ids)).all(tx).await?, |visit| visit.id);
        }
        Ok(())
    }

    pub fn flush(mut self, writes: &mut Writes) {
        writes.put::<dining_table::Entity>(self.tables.take_changed());
        writes.put::<visit::Entity>(self.visits.take_changed());
    }

    /// The visit that the caller names in `field`, unless it has ended.
    pub fn open_visit(&self, field: &str, id: VisitId) -> Checked<&visit::Model> {
        let visit = self.visits.get(id).ok_or_else(|| Refusal::not_found(field))?;
        match visit.closed_at {
            Some(_) => {
                Err(Refusal::wrong_status(field, crate::text!("This table has been closed.", "该桌台已结束用餐。")))
            }
            None => Ok(visit),
        }
    }
}
