//! Files that a browser fetches by a link, since it cannot add a token to one. A link is signed, lasts minutes, and
//! stands for the sign-in that asked for it, whose rights are checked again when it is followed.

use async_graphql::SimpleObject;
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use bytes::Bytes;
use canteen_entities::{BranchId, Date, RestaurantId, SignInId, TableId, Timestamp};
use futures_util::stream::{self, BoxStream};
use serde::{Deserialize, Serialize};

use crate::{
    App, Error, Language, Result,
    accounts::{
        access::{Grant, can},
        sessions::Session,
    },
    catalog::spreadsheet,
    diner_accounts::privacy,
    limits,
    members::{self, MemberFilter, activation},
    reports::{
        Days, Reports,
        export::{self, ReportKind, StatementKind},
        statements,
    },
    sheets::{self, SheetFormat},
    tables,
};

pub const PATH: &str = "/downloads/";

pub struct File {
    /// Plain ASCII of our own making, so that it can stand in a header.
    pub name: String,
    pub media_type: &'static str,
    pub length: u64,
    pub bytes: BoxStream<'static, std::io::Result<Bytes>>,
}

impl File {
    pub(crate) fn new(name: String, media_type: &'static str, bytes: Vec<u8>) -> Self {
        Self { name, media_type, length: bytes.len() as u64, bytes: Box::pin(stream::iter([Ok(bytes.into())])) }
    }
}

/// A link to a file, which needs no token.
#[derive(Clone, SimpleObject)]
pub struct Download {
    /// A path on this server.
    pub url: String,
    /// It works until then, or until the sign-in ends.
    pub expires_at: Timestamp,
}

#[derive(Serialize, Deserialize)]
enum Wanted {
    Dishes {
        branch_id: BranchId,
        format: SheetFormat,
        template: bool,
        language: Language,
    },
    TableCode(TableId),
    Members {
        restaurant_id: RestaurantId,
        filter: MemberFilter,
        codes: bool,
        format: SheetFormat,
        language: Language,
    },
    OwnData,
    Report {
        level: (Option<RestaurantId>, Option<BranchId>),
        kind: ReportKind,
        days: Days,
        format: SheetFormat,
        language: Language,
    },
    Statement {
        restaurant_id: RestaurantId,
        month: Date,
        kind: StatementKind,
        format: SheetFormat,
        language: Language,
    },
}

/// The roster or, with `codes`, its activation codes.
pub fn members(
    app: &App,
    session: &Session,
    grant: Grant<can::ManageMembers, RestaurantId>,
    filter: MemberFilter,
    codes: bool,
    format: SheetFormat,
    language: Language,
) -> Result<Download> {
    members::matching(grant.at(), &filter)?;
    link(app, session, Wanted::Members { restaurant_id: grant.at(), filter, codes, format, language })
}

pub async fn report(
    app: &App,
    session: &Session,
    reports: &Reports,
    kind: ReportKind,
    days: Days,
    format: SheetFormat,
    language: Language,
) -> Result<Download> {
    reports.check_export(app, session.viewer.staff()?, kind, days).await?;
    let level = (reports.scope().restaurant_id(), reports.scope().branch_id());
    link(app, session, Wanted::Report { level, kind, days, format, language })
}

pub fn statement(
    app: &App,
    session: &Session,
    statement: &statements::Statement,
    kind: StatementKind,
    format: SheetFormat,
    language: Language,
) -> Result<Download> {
    let (restaurant_id, month) = (statement.record.restaurant_id, statement.record.month);
    link(app, session, Wanted::Statement { restaurant_id, month, kind, format, language })
}

pub fn own_data(app: &App, session: &Session) -> Result<Download> {
    session.viewer.diner()?;
    link(app, session, Wanted::OwnData)
}

pub fn dishes(
    app: &App,
    session: &Session,
    grant: Grant<can::ManageCatalog>,
    format: SheetFormat,
    template: bool,
    language: Language,
) -> Result<Download> {
    link(app, session, Wanted::Dishes { branch_id: grant.at(), format, template, language })
}

pub async fn table_code(app: &App, session: &Session, id: TableId) -> Result<Download> {
    tables::managed(app, session.viewer.staff()?, id).await?;
    link(app, session, Wanted::TableCode(id))
}

fn link(app: &App, session: &Session, wanted: Wanted) -> Result<Download> {
    let expires_at = app.now().plus_seconds(limits::DOWNLOAD_SECONDS).min(session.expires_at);
    let text = URL_SAFE_NO_PAD.encode(serde_json::to_vec(&(session.id, expires_at, wanted)).map_err(Error::internal)?);
    Ok(Download { url: format!("{PATH}{text}.{}", app.tokens.sign(&format!("download {text}"))?), expires_at })
}

fn read_link(app: &App, link: &str) -> Option<(SignInId, Timestamp, Wanted)> {
    let (text, _) =
        link.split_once('.').filter(|(text, signature)| app.tokens.verify(&format!("download {text}"), signature))?;
    serde_json::from_slice(&URL_SAFE_NO_PAD.decode(text).ok()?).ok()
}

/// `link` is what follows `PATH`.
pub async fn open(app: &App, link: &str) -> Result<File> {
    let (id, expires_at, wanted) =
        read_link(app, link).filter(|link| app.now() < link.1).ok_or(Error::Unauthenticated)?;
    let session = Session::of_sign_in(app, id, expires_at).await?.ok_or(Error::Unauthenticated)?;
    let staff = async || {
        let staff = session.viewer.staff()?;
        sheets::take_turn(app, staff.record().id).await.map(|()| staff)
    };
    match wanted {
        Wanted::Dishes { branch_id, format, template, language } => {
            spreadsheet::export(
                app,
                staff().await?.at_branch(app, "branchId", branch_id).await?,
                format,
                language,
                template,
            )
            .await
        }
        Wanted::TableCode(id) => {
            let table = tables::managed(app, staff().await?, id).await?.0;
            let png = canteen_files::qr::png(&tables::link(app, &table)).map_err(Error::internal)?;
            Ok(File::new(format!("table-{id}.png"), "image/png", png))
        }
        Wanted::Members { restaurant_id, filter, codes: true, format, language } => {
            activation::export(app, staff().await?.at_restaurant(restaurant_id)?, filter, format, language).await
        }
        Wanted::Members { restaurant_id, filter, codes: false, format, language } => {
            members::spreadsheet::export(app, staff().await?.at_restaurant(restaurant_id)?, filter, format, language)
                .await
        }
        Wanted::Report { level: (restaurant_id, branch_id), kind, days, format, language } => {
            let staff = staff().await?;
            let reports = Reports::open(app, staff.at_level(app, restaurant_id, branch_id).await?).await?;
            reports.check_export(app, staff, kind, days).await?;
            reports.export(app, kind, days, format, language).await
        }
        Wanted::Statement { restaurant_id, month, kind, format, language } => {
            let statement = statements::read(app, staff().await?.at_restaurant(restaurant_id)?, month).await?;
            export::statement(app, statement, kind, format, language).await
        }
        Wanted::OwnData => privacy::export(app, session.viewer.diner()?).await,
    }
}
