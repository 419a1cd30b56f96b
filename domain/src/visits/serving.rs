//! What staff do to a table that is in use: move its party, close it and clear it.

use std::sync::Arc;

use canteen_entities::{
    BranchId, TableId, Timestamp, VisitId,
    audit_entry::AuditSubject,
    dining_table::{self, TableState},
    order::TableName,
    visit,
};

use super::{Visit, granted, seating::require_free};
use crate::{
    App, Refusal, Result,
    accounts::access::{Grant, Staff, can},
    catalog::Catalog,
    desk::{self, Command, Desk, Needs},
    journal::{Facts, Subject, facts},
    orders, tables, text,
};

type MayServe = Grant<can::ServeTables>;

impl Subject for visit::Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::Visit, self.id.0, &self.table_name)
    }

    fn facts(&self) -> Facts {
        facts! { "table": self.table_name, "closedAt": self.closed_at }
    }
}

/// The kitchen is told of each order that is still to be served.
pub async fn move_to(app: &App, staff: &Staff, id: VisitId, table_id: TableId) -> Result<Arc<Visit>> {
    desk::submit(app, Leave { grant: granted(app, staff, "id", id).await?, id, to: To::Table(table_id) }).await
}

pub async fn close(app: &App, staff: &Staff, id: VisitId, leave_unpaid: bool) -> Result<Arc<Visit>> {
    desk::submit(app, Leave { grant: granted(app, staff, "id", id).await?, id, to: To::Door { leave_unpaid } }).await
}

pub async fn clear(app: &App, staff: &Staff, id: TableId) -> Result<Arc<dining_table::Model>> {
    let (_, grant): (_, MayServe) = tables::granted(app, staff, id).await?;
    desk::submit(app, Clear { branch_id: grant.at(), id }).await.map(Arc::new)
}

enum To {
    Table(TableId),
    Door { leave_unpaid: bool },
}

/// A party leaves its table, which is then to be cleared.
struct Leave {
    grant: MayServe,
    id: VisitId,
    to: To,
}

impl Command for Leave {
    type Answer = Arc<Visit>;

    fn branch_id(&self) -> BranchId {
        self.grant.at()
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.bills.insert(self.id);
        if let To::Table(id) = self.to {
            needs.tables.insert(id);
        }
    }

    fn decide(&self, desk: &mut Desk) -> Result<Arc<Visit>> {
        let before = desk.floor.open_visit("id", self.id)?.clone();
        let after = match self.to {
            To::Table(id) => {
                let table = desk.floor.tables.get(id).filter(|table| table.branch_id == before.branch_id);
                let table = table.ok_or_else(|| Refusal::not_found("tableId"))?.clone();
                require_free(&table, "tableId")?;
                orders::move_table(
                    desk,
                    self.id,
                    &TableName { table_id: id, name: table.name.clone() },
                    self.grant.by(),
                )?;
                let after = visit::Model { table_id: id, table_name: table.name.clone(), ..before.clone() };
                desk.floor
                    .tables
                    .put(id, dining_table::Model { state: TableState::Occupied, visit_id: Some(self.id), ..table });
                after
            }
            To::Door { leave_unpaid } => {
                if !leave_unpaid && desk.orders.of_visit(self.id).iter().any(|order| order.is_unpaid()) {
                    return Err(Refusal::in_use(
                        "id",
                        text!("This table has orders that are not paid.", "该桌台还有未结账的订单。"),
                    )
                    .into());
                }
                visit::Model { closed_at: Some(desk.now), ..before.clone() }
            }
        };
        if let Some(left) = desk.floor.tables.edit(before.table_id) {
            (left.state, left.visit_id) = (TableState::BeingCleared, None);
        }
        desk.log.journal.record(&desk.app, self.grant.author(), Some(&before), Some(&after))?;
        let after = desk.put_visit(after)?;
        Ok(Visit::on(desk, after))
    }
}

struct Clear {
    branch_id: BranchId,
    id: TableId,
}

impl Command for Clear {
    type Answer = dining_table::Model;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.tables.insert(self.id);
    }

    fn decide(&self, desk: &mut Desk) -> Result<dining_table::Model> {
        let table = desk.floor.tables.get(self.id).ok_or_else(|| Refusal::not_found("id"))?;
        if table.state != TableState::BeingCleared {
            return Err(Refusal::wrong_status(
                "id",
                text!("This table is not being cleared.", "该桌台不在待清理状态。"),
            )
            .into());
        }
        let table = dining_table::Model { state: TableState::Free, ..table.clone() };
        desk.floor.tables.put(self.id, table.clone());
        desk.log.floor_changed(self.branch_id).map(|()| table)
    }
}
