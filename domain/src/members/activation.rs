//! The codes with which people claim their places on the roster.

use async_graphql::SimpleObject;
use canteen_entities::{
    Timestamp,
    audit_entry::AuditAction,
    member::{Column, Entity, MemberStatus, Model},
};
use canteen_files::sheet::{self, Value};
use sea_orm::{ColumnTrait, QueryFilter, QueryOrder, QuerySelect, Select, sea_query::ExprTrait};

use super::{MayManage, MemberFilter, matching, spreadsheet};
use crate::{
    App, Language, Result,
    accounts::office::Office,
    branches,
    check::{self, Checked},
    codes,
    downloads::File,
    limits,
    sheets::{self, SheetFormat, column},
    text,
};

const CODE_LENGTH: usize = 10;

/// The codes that were issued.
#[derive(Clone, SimpleObject)]
pub struct ActivationCodes {
    /// How many.
    pub count: usize,
    /// When they stop working.
    pub expires_at: Timestamp,
}

pub(crate) fn expiry(app: &App, valid_days: i32) -> Checked<Timestamp> {
    Ok(app.now().plus_seconds(check::range("validDays", valid_days, 1..=limits::ACTIVATION_DAYS)? * 24 * 3600))
}

pub(crate) fn with_new_code(member: Model, expires_at: Timestamp) -> Model {
    Model { activation_code: Some(codes::random(CODE_LENGTH)), activation_expires_at: Some(expires_at), ..member }
}

/// The member's code, if it still works.
pub fn code(member: &Model, now: Timestamp) -> Option<&str> {
    member.activation_code.as_deref().filter(|_| member.activation_expires_at.is_some_and(|end| now < end))
}

fn waiting(grant: &MayManage, filter: &MemberFilter) -> Checked<Select<Entity>> {
    Ok(matching(grant.at(), filter)?
        .filter(Column::ActivatedAt.is_null())
        .filter(Column::Status.eq(MemberStatus::Active)))
}

/// For those who match and have not activated. A code that still works is kept unless `replace`, since it may have
/// been handed out.
pub async fn issue(
    app: &App,
    grant: MayManage,
    filter: MemberFilter,
    valid_days: i32,
    replace: bool,
) -> Result<ActivationCodes> {
    let (expires_at, mut wanting) = (expiry(app, valid_days)?, waiting(&grant, &filter)?);
    if !replace {
        wanting = wanting.filter(Column::ActivationExpiresAt.is_null().or(Column::ActivationExpiresAt.lte(app.now())));
    }
    let mut office = Office::lock(app).await?;
    let members = wanting.limit(limits::MEMBERS_AT_ONCE as u64 + 1).all(&office.tx).await?;
    if members.len() > limits::MEMBERS_AT_ONCE {
        let most = limits::MEMBERS_AT_ONCE;
        let message = text!(
            "More than {most} members match. Go by department.",
            "符合条件的会员超过 {most} 人，请按部门分批操作。"
        );
        return Err(check::invalid("filter", message).into());
    }
    let members: Vec<_> = members.into_iter().map(|member| with_new_code(member, expires_at)).collect();
    for member in &members {
        office.journal.note(app, grant.author(), AuditAction::ActivationCodeIssued, member)?;
    }
    office.writes.upsert::<Entity>(&members, &[Column::ActivationCode, Column::ActivationExpiresAt]);
    office.commit(app).await.map(|()| ActivationCodes { count: members.len(), expires_at })
}

const COLUMNS: &[sheet::Column] = &[
    spreadsheet::DEPARTMENT_COLUMN,
    spreadsheet::NUMBER_COLUMN,
    spreadsheet::NAME_COLUMN,
    column("Activation code", "激活码", &[], true),
    column("Use before", "请在此日期前使用", &[], true),
];

/// The codes that still work, by department.
pub(crate) async fn export(
    app: &App,
    grant: MayManage,
    filter: MemberFilter,
    format: SheetFormat,
    language: Language,
) -> Result<File> {
    let holders = waiting(&grant, &filter)?.filter(Column::ActivationExpiresAt.gt(app.now()));
    let members = holders.order_by_asc(Column::Department).order_by_asc(Column::NumberKey).all(app.db.reader()).await?;
    let zone = branches::zone_of(app.db.reader(), grant.at()).await?;
    let row = move |member: Model| {
        let until = member.activation_expires_at.map(|end| zone.date_at(end).to_string());
        [member.department, Some(member.number), Some(member.name), member.activation_code, until]
            .map(|text| text.map_or(Value::Blank, Value::Text))
            .into()
    };
    sheets::write(app, "activation-codes", format, language, COLUMNS, members.into_iter().map(row)).await
}
