//! Opening a table and joining its party.

use std::sync::Arc;

use canteen_entities::{
    BranchId, DinerId, Json, TableId, Timestamp,
    branch::TableMode,
    dining_table::{self, TableState},
    visit,
};

use super::{Visit, view};
use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::access::{Diner, Grant, Staff, can},
    catalog::Catalog,
    check::{self, Checked},
    codes,
    desk::{self, Command, Desk, Needs},
    limits, tables, text,
};

/// Staff seat a party at a free table.
pub async fn open(app: &App, staff: &Staff, id: TableId, guests: Option<i32>) -> Result<Arc<Visit>> {
    let (_, grant): (_, Grant<can::ServeTables>) = tables::granted(app, staff, id).await?;
    let guests = check::optional_range("guests", guests, 1..=limits::PARTY)?;
    let record = desk::submit(app, Open { branch_id: grant.at(), id, guests }).await?;
    Ok(Arc::new(Visit { record, orders: Vec::new() }))
}

/// A diner who has scanned a table opens it or joins its party, as the branch allows. A repeat gives the same visit.
pub async fn join(
    app: &App,
    diner: &Diner,
    token: &str,
    code: Option<&str>,
    guests: Option<i32>,
) -> Result<Arc<Visit>> {
    diner.take_turn(app).await?;
    let guests = check::optional_range("guests", guests, 1..=limits::PARTY)?;
    let table = tables::by_token(app, token).await?.ok_or_else(|| Refusal::not_found("token"))?;
    let code = code.map(codes::read).filter(|code| !code.is_empty());
    if code.is_some() {
        app.take_turn(&format!("table-codes:{}", table.id), limits::CODES_PER_TABLE).await?;
    }
    view::with_orders(app, desk::submit(app, Join { table, diner_id: diner.id, code, guests }).await?).await
}

pub(super) fn require_free(table: &dining_table::Model, field: &str) -> Checked {
    match table.state {
        TableState::Free => Ok(()),
        TableState::Occupied => Err(Refusal::wrong_status(field, text!("This table is taken.", "该桌台已有客人。"))),
        TableState::BeingCleared => {
            Err(Refusal::wrong_status(field, text!("This table is being cleared.", "该桌台正在清理。")))
        }
    }
}

fn untracked(field: &str) -> Refusal {
    Refusal::wrong_status(field, text!("Tables are not opened here: just order.", "本店无需开台，请直接点餐。"))
}

fn seat(
    desk: &mut Desk,
    table: dining_table::Model,
    field: &str,
    guests: Option<i32>,
    diners: Vec<DinerId>,
) -> Result<visit::Model> {
    require_free(&table, field)?;
    let visit = visit::Model {
        id: desk.app.mint()?,
        branch_id: table.branch_id,
        table_id: table.id,
        table_name: table.name.clone(),
        code: codes::random(6),
        guests,
        diner_ids: Json::new(diners),
        order_count: 0,
        opened_at: desk.now,
        closed_at: None,
    };
    desk.floor
        .tables
        .put(table.id, dining_table::Model { state: TableState::Occupied, visit_id: Some(visit.id), ..table });
    desk.put_visit(visit)
}

struct Open {
    branch_id: BranchId,
    id: TableId,
    guests: Option<i32>,
}

impl Command for Open {
    type Answer = visit::Model;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.tables.insert(self.id);
    }

    fn decide(&self, desk: &mut Desk) -> Result<visit::Model> {
        let table = desk.floor.tables.get(self.id).ok_or_else(|| Refusal::not_found("id"))?.clone();
        if desk.catalog(self.branch_id)?.branch.table_mode == TableMode::Untracked {
            return Err(untracked("id").into());
        }
        seat(desk, table, "id", self.guests, Vec::new())
    }
}

struct Join {
    table: dining_table::Model,
    diner_id: DinerId,
    code: Option<String>,
    guests: Option<i32>,
}

impl Command for Join {
    type Answer = visit::Model;

    fn branch_id(&self) -> BranchId {
        self.table.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.tables.insert(self.table.id);
    }

    fn decide(&self, desk: &mut Desk) -> Result<visit::Model> {
        let table = desk.floor.tables.get(self.table.id).filter(|table| table.token == self.table.token);
        let table = table.ok_or_else(|| Refusal::not_found("token"))?.clone();
        let wrong_code = || {
            UserErrorCode::WrongCredentials
                .because(text!("That is not this table's code.", "桌台验证码不正确。"))
                .at("code")
        };
        let Some(visit_id) = table.visit_id else {
            let branch = &desk.catalog(table.branch_id)?.branch;
            return match branch.table_mode {
                TableMode::Untracked => Err(untracked("token").into()),
                // They meant to join a party, which has gone.
                _ if self.code.is_some() => Err(wrong_code().into()),
                TableMode::StaffOpens => Err(Refusal::wrong_status(
                    "token",
                    text!("Ask the staff to open this table.", "请联系服务员开台。"),
                )
                .into()),
                TableMode::ScanOpens => {
                    crate::calendar::within_hours(branch, None, desk.now)
                        .map_err(|closed| closed.instead_at("token"))?;
                    seat(desk, table, "token", self.guests, vec![self.diner_id])
                }
            };
        };
        let mut visit = desk.floor.open_visit("token", visit_id)?.clone();
        if visit.diner_ids.contains(&self.diner_id) {
            return Ok(visit);
        }
        let ask = || text!("Ask your party or the staff for this table's code.", "请向同桌或服务员询问本桌验证码。");
        if *self.code.as_ref().ok_or_else(|| UserErrorCode::CodeNeeded.because(ask()).at("code"))? != visit.code {
            return Err(wrong_code().into());
        }
        check::room_for_another("token", visit.diner_ids.len(), limits::PARTY as usize)?;
        visit.diner_ids.edit(|party| party.push(self.diner_id));
        desk.put_visit(visit)
    }
}
