//! A branch's tables and their QR codes.

pub(crate) mod floor;

use std::sync::Arc;

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, TableId,
    audit_entry::{AuditAction, AuditSubject},
    dining_table::{Column, Entity, Model, TableState},
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use crate::{
    App, Error, Refusal, Result,
    accounts::access::{Can, Grant, Staff, can},
    check::{self, Checked},
    journal::{Facts, Subject, facts},
    limits,
    log::Locked,
    text,
};

type MayManage = Grant<can::ManageTables>;

const TOKEN_BYTES: usize = 16;

/// A table.
#[derive(InputObject)]
pub struct TableInput {
    /// Unique at the branch.
    pub name: String,
    /// Such as "Terrace".
    pub area: Option<String>,
    /// How many it seats.
    pub seats: Option<i32>,
}

impl Subject for Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::Table, self.id.0, &self.name)
    }

    fn facts(&self) -> Facts {
        facts! { "name": self.name, "area": self.area, "seats": self.seats }
    }
}

fn new_token() -> String {
    hex::encode(rand::random::<[u8; TOKEN_BYTES]>())
}

/// What its QR code says.
pub fn link(app: &App, table: &Model) -> String {
    format!("{}/t/{}", app.config.public_url, table.token)
}

pub async fn qr_svg(app: &App, table: &Model) -> Result<String> {
    let link = link(app, table);
    app.file_work.run(move || canteen_files::qr::svg(&link).map_err(Error::internal)).await
}

/// `scanned` is the token, or the whole link.
pub async fn by_token(app: &App, scanned: &str) -> Result<Option<Model>> {
    let token = scanned.trim().rsplit('/').next().and_then(|token| hex::decode(token).ok());
    let Some(token) = token.filter(|token| token.len() == TOKEN_BYTES) else { return Ok(None) };
    Ok(Entity::find().filter(Column::Token.eq(hex::encode(token))).one(app.db.reader()).await?)
}

pub(crate) async fn find(app: &App, id: TableId) -> Result<Option<Model>> {
    Ok(Entity::find_by_id(id).one(app.db.reader()).await?)
}

pub(crate) async fn granted<P: Can>(app: &App, staff: &Staff, id: TableId) -> Result<(Model, Grant<P>)> {
    let table = find(app, id).await?.ok_or_else(|| Refusal::not_found("id"))?;
    let grant = staff.over_record(app, "id", Some(table.branch_id)).await?;
    Ok((table, grant))
}

pub(crate) async fn managed(app: &App, staff: &Staff, id: TableId) -> Result<(Model, MayManage)> {
    granted(app, staff, id).await
}

/// A branch's tables, under its lock.
struct Room {
    locked: Locked,
    grant: MayManage,
    tables: Vec<Model>,
}

impl Room {
    async fn lock(app: &App, grant: MayManage) -> Result<Self> {
        let branch_id: BranchId = grant.at();
        let mut locked = Locked::branches(app, [branch_id]).await?;
        locked.floor_changed(branch_id)?;
        let tables = Entity::find().filter(Column::BranchId.eq(branch_id)).all(&locked.tx).await?;
        Ok(Self { locked, grant, tables })
    }

    /// The room, and the table taken out of it.
    async fn take(app: &App, staff: &Staff, id: TableId) -> Result<(Self, Model)> {
        let mut room = Self::lock(app, managed(app, staff, id).await?.1).await?;
        let i = room.tables.iter().position(|table| table.id == id).ok_or_else(|| Refusal::not_found("id"))?;
        let table = room.tables.swap_remove(i);
        Ok((room, table))
    }

    fn fill_in(&self, table: Model, input: &TableInput) -> Checked<Model> {
        let name = check::name("name", &input.name)?;
        if self.tables.iter().any(|other| other.name == name) {
            return Err(Refusal::name_taken(&name));
        }
        let area = check::optional_name("area", input.area.as_deref())?;
        Ok(Model { name, area, seats: check::optional_range("seats", input.seats, 1..=limits::PARTY)?, ..table })
    }

    async fn save(mut self, app: &App, before: &Model, after: Model) -> Result<Arc<Model>> {
        let after = Model { updated_at: app.now(), updated_by: self.grant.by(), ..after };
        self.locked.journal.record(app, self.grant.author(), Some(before), Some(&after))?;
        self.locked.writes.put::<Entity>([&after]);
        self.locked.commit(app).await.map(|()| Arc::new(after))
    }
}

pub async fn create(app: &App, grant: MayManage, inputs: Vec<TableInput>) -> Result<Vec<Arc<Model>>> {
    check::count("inputs", inputs.len(), 1..=limits::TABLES)?;
    let mut room = Room::lock(app, grant).await?;
    let (present, now, by) = (room.tables.len(), app.now(), room.grant.by());
    check::room_for_another("inputs", present + inputs.len() - 1, limits::TABLES)?;
    for (i, input) in inputs.iter().enumerate() {
        let new = Model {
            id: app.mint()?,
            branch_id: room.grant.at(),
            name: String::new(),
            area: None,
            seats: None,
            token: new_token(),
            state: TableState::Free,
            visit_id: None,
            created_at: now,
            created_by: by,
            updated_at: now,
            updated_by: by,
        };
        let table = room.fill_in(new, input).map_err(|refusal| refusal.at(format_args!("inputs.{i}")))?;
        room.locked.journal.record(app, room.grant.author(), None, Some(&table))?;
        room.tables.push(table);
    }
    let new = room.tables.split_off(present);
    room.locked.writes.insert::<Entity>(&new);
    room.locked.commit(app).await.map(|()| new.into_iter().map(Arc::new).collect())
}

pub async fn update(app: &App, staff: &Staff, id: TableId, input: TableInput) -> Result<Arc<Model>> {
    let (room, before) = Room::take(app, staff, id).await?;
    let after = room.fill_in(before.clone(), &input)?;
    // Its party's orders carry the name, and staff take them there by it.
    if after.name != before.name {
        require_nobody_at(&before)?;
    }
    room.save(app, &before, after).await
}

/// The codes that have been printed stop working. A party that is seated stays so.
pub async fn reset_token(app: &App, staff: &Staff, id: TableId) -> Result<Arc<Model>> {
    let (mut room, before) = Room::take(app, staff, id).await?;
    room.locked.journal.note(app, room.grant.author(), AuditAction::QrCodeReset, &before)?;
    room.save(app, &before, Model { token: new_token(), ..before.clone() }).await
}

pub async fn delete(app: &App, staff: &Staff, id: TableId) -> Result<TableId> {
    let (mut room, table) = Room::take(app, staff, id).await?;
    require_nobody_at(&table)?;
    Entity::delete_by_id(id).exec(&room.locked.tx).await?;
    room.locked.journal.record(app, room.grant.author(), Some(&table), None)?;
    room.locked.commit(app).await.map(|()| id)
}

fn require_nobody_at(table: &Model) -> Checked {
    table
        .visit_id
        .map_or(Ok(()), |_| Err(Refusal::in_use("id", text!("A party is at this table.", "该桌台正在使用中。"))))
}
