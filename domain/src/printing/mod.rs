//! A branch's kitchen printers.

pub mod spool;
mod ticket;

use std::net::{IpAddr, SocketAddr};

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, PrinterId,
    audit_entry::AuditSubject,
    printer::{Column, Entity, Model, PaperWidth, TicketLanguage},
    printout,
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use crate::{
    App, Refusal, Result,
    accounts::access::{Can, Grant, Staff, can},
    catalog,
    check::{self, Checked},
    journal::{Facts, Subject, facts},
    limits, text,
};

const USUAL_PORT: u16 = 9100;

type MayManage = Grant<can::ManageBranches>;

/// All of a printer's settings.
#[derive(InputObject)]
pub struct PrinterInput {
    /// What staff call it.
    pub name: String,
    /// An IP address that the server's CANTEEN_PRINTER_NETWORKS allows, with a port unless that is 9100.
    pub address: String,
    /// It prints this station's lines, and those of none. Omitted: all lines.
    pub station: Option<String>,
    /// Its roll.
    #[graphql(default_with = "PaperWidth::Mm80")]
    pub paper: PaperWidth,
    /// Of the tickets' own words.
    #[graphql(default_with = "TicketLanguage::Chinese")]
    pub language: TicketLanguage,
    /// Whether it is sent tickets.
    #[graphql(default = true)]
    pub enabled: bool,
}

/// A printer, and how many tickets are due at it.
pub type Printer = (Model, usize);

impl Subject for Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::Printer, self.id.0, &self.name)
    }

    fn facts(&self) -> Facts {
        facts! {
            "name": self.name, "address": self.address, "station": self.station, "paper": self.paper,
            "language": self.language, "enabled": self.enabled,
        }
    }
}

/// No host name: what it stands for could change after the check.
fn allowed_address(app: &App, typed: &str) -> Checked<SocketAddr> {
    let typed = typed.trim();
    let address = typed.parse().or_else(|_| typed.parse::<IpAddr>().map(|ip| SocketAddr::new(ip, USUAL_PORT)));
    let malformed = || text!("Give an IP address, such as 192.168.1.50.", "请填写 IP 地址，例如 192.168.1.50。");
    let address: SocketAddr = address.map_err(|_| check::invalid("address", malformed()))?;
    let ip = address.ip().to_canonical();
    if ip.is_unspecified() || !app.config.printer_networks.iter().any(|network| network.contains(&ip)) {
        let message = text!(
            "The server may not reach {ip}. Its operator can allow that in CANTEEN_PRINTER_NETWORKS.",
            "服务器不允许访问 {ip}。请让运维人员将其加入 CANTEEN_PRINTER_NETWORKS。"
        );
        return Err(check::invalid("address", message));
    }
    Ok(address)
}

async fn at_branches(db: &impl ConnectionTrait, ids: impl IntoIterator<Item = BranchId>) -> Result<Vec<Model>> {
    Ok(Entity::find().filter(Column::BranchId.is_in(ids)).order_by_asc(Column::Id).all(db).await?)
}

async fn with_backlogs(app: &App, printers: Vec<Model>) -> Result<Vec<Printer>> {
    let due = printout::Entity::find()
        .filter(printout::Column::DueAt.lte(app.now()))
        .filter(printout::Column::PrinterId.is_in(printers.iter().map(|printer| printer.id)));
    let due: Vec<PrinterId> =
        due.select_only().column(printout::Column::PrinterId).into_tuple().all(app.db.reader()).await?;
    let count = |printer: &Model| due.iter().filter(|id| **id == printer.id).count();
    Ok(printers.into_iter().map(|printer| (printer.clone(), count(&printer))).collect())
}

async fn with_backlog(app: &App, printer: Model) -> Result<Printer> {
    Ok(with_backlogs(app, vec![printer]).await?.remove(0))
}

/// Oldest first.
pub async fn list(app: &App, grant: MayManage) -> Result<Vec<Printer>> {
    with_backlogs(app, at_branches(app.db.reader(), [grant.at()]).await?).await
}

async fn granted<P: Can>(app: &App, staff: &Staff, id: PrinterId) -> Result<(Model, Grant<P>)> {
    let printer = Entity::find_by_id(id).one(app.db.reader()).await?.ok_or_else(|| Refusal::not_found("id"))?;
    staff.over_record(app, "id", Some(printer.branch_id)).await.map(|grant| (printer, grant))
}

pub async fn create(app: &App, grant: MayManage, input: PrinterInput) -> Result<Printer> {
    save(app, grant, None, input).await
}

pub async fn update(app: &App, staff: &Staff, id: PrinterId, input: PrinterInput) -> Result<Printer> {
    save(app, granted(app, staff, id).await?.1, Some(id), input).await
}

async fn save(app: &App, grant: MayManage, id: Option<PrinterId>, input: PrinterInput) -> Result<Printer> {
    let (mut locked, _) = catalog::lock(app, grant.at()).await?;
    let all = at_branches(&locked.tx, [grant.at()]).await?;
    let (before, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|printer| Some(printer.id) == id);
    if id.is_some() && before.is_empty() {
        return Err(Refusal::not_found("id").into());
    }
    check::room_for_another("name", others.len(), limits::PRINTERS)?;
    let printer = Model {
        id: id.map_or_else(|| app.mint(), Ok)?,
        branch_id: grant.at(),
        name: check::name("name", &input.name)?,
        address: allowed_address(app, &input.address)?.to_string(),
        station: check::optional_name("station", input.station.as_deref())?,
        paper: input.paper,
        language: input.language,
        enabled: input.enabled,
        problem: None,
        retry_at: None,
    };
    if others.iter().any(|other| other.name == printer.name) {
        return Err(Refusal::name_taken(&printer.name).into());
    }
    locked.writes.put::<Entity>([&printer]);
    locked.journal.record(app, grant.author(), before.first(), Some(&printer))?;
    locked.commit(app).await?;
    with_backlog(app, printer).await
}

/// Its waiting tickets are dropped.
pub async fn delete(app: &App, staff: &Staff, id: PrinterId) -> Result<PrinterId> {
    let (printer, grant): (_, MayManage) = granted(app, staff, id).await?;
    let (mut locked, _) = catalog::lock(app, grant.at()).await?;
    Entity::delete_by_id(id).exec(&locked.tx).await?;
    locked.journal.record(app, grant.author(), Some(&printer), None)?;
    locked.commit(app).await.map(|()| id)
}
