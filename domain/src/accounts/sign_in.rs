//! Signing in and out.

use std::net::IpAddr;

use canteen_entities::{
    DinerId, EmployeeId, SignInId, Timestamp,
    application::{self, ApplicationStatus},
    audit_entry::AuditAction,
    employee, restaurant, sign_in,
};
use canteen_platform::{db::Tx, writes::insert_all};
use sea_orm::{
    ColumnTrait, EntityTrait, QueryFilter, QueryOrder,
    sea_query::{Expr, ExprTrait},
};

use super::{
    access::{Staff, Viewer},
    diners,
    employees::subordinate,
    new_account::username,
    office::{Office, sign_ins_of},
    passwords,
    sessions::Session,
    tokens::Tokens,
};
use crate::{App, Error, Refusal, Result, UserErrorCode, check, limits, text};

#[derive(Clone)]
pub struct Token {
    pub token: String,
    pub expires_at: Timestamp,
    pub must_change_password: bool,
}

pub async fn staff(app: &App, from: IpAddr, name: &str, password: String) -> Result<Token> {
    // Text that cannot be a username is nobody's.
    let name = username("username", name).unwrap_or_default();
    let Some(employee) =
        employee::Entity::find().filter(employee::Column::Username.eq(&name)).one(app.db.reader()).await?
    else {
        return Err(refuse_applicant(app, from, &name, password).await?.into());
    };
    passwords::verify(app, from, &name, password, Some(&employee.password_hash)).await?;

    let mut office = Office::lock(app).await?;
    let employee = passwords::still_theirs(&office, &employee).await?;
    if !employee.enabled {
        return Err(UserErrorCode::AccountDisabled
            .because(text!("This account has been disabled.", "该账号已被停用。"))
            .into());
    }
    let theirs = restaurant::Entity::find().filter(restaurant::Column::Id.is_in(employee.restaurant_id));
    if theirs.one(&office.tx).await?.is_some_and(|restaurant| restaurant.single_sign_in) {
        office.end(sign_ins_of(employee.id)).await?;
    }
    let expired = sign_ins_of(employee.id).and(sign_in::Column::ExpiresAt.lte(app.now()));
    sign_in::Entity::delete_many().filter(expired).exec(&office.tx).await?;
    let (row, token) = begin(app, true)?;
    office.writes.insert::<sign_in::Entity>([&sign_in::Model {
        employee_id: Some(employee.id),
        address: Some(from.to_string()),
        ..row
    }]);
    office.commit(app).await?;
    Ok(Token { must_change_password: employee.must_change_password, ..token })
}

/// This is how someone who has applied learns where their application stands.
async fn refuse_applicant(app: &App, from: IpAddr, name: &str, password: String) -> Result<Refusal> {
    let latest = application::Entity::find().filter(application::Column::Username.eq(name));
    let latest = latest.order_by_desc(application::Column::Id).one(app.db.reader()).await?;
    passwords::verify(app, from, name, password, latest.as_ref().map(|latest| &*latest.password_hash)).await?;
    Ok(match latest {
        Some(application::Model { status: ApplicationStatus::Declined, reason: Some(reason), .. }) => {
            UserErrorCode::ApplicationDeclined
                .because(text!("Your application was declined: {reason}", "入驻申请未通过：{reason}"))
        }
        _ => UserErrorCode::ApplicationPending
            .because(text!("Your application is being reviewed.", "入驻申请正在审核中。")),
    })
}

pub async fn guest(app: &App, from: IpAddr, name: Option<&str>) -> Result<Token> {
    let name = check::optional_name("name", name)?;
    take_newcomers_turn(app, from).await?;
    let tx = app.begin().await?;
    let token = as_diner(app, &tx, diners::insert(app, &tx, name).await?).await?;
    tx.commit().await?;
    Ok(token)
}

pub(crate) async fn take_newcomers_turn(app: &App, from: IpAddr) -> Result<()> {
    app.take_turn(&format!("guest-from:{from}"), limits::GUESTS_PER_ADDRESS).await
}

/// For a diner who has proved who they are.
pub(crate) async fn as_diner(app: &App, tx: &Tx, id: DinerId) -> Result<Token> {
    let (row, token) = begin(app, false)?;
    insert_all::<sign_in::Entity>(tx, vec![sign_in::Model { diner_id: Some(id), ..row }]).await?;
    Ok(token)
}

pub async fn renew(app: &App, session: &Session) -> Result<Token> {
    app.take_turn(&format!("renewals:{}", session.id), limits::RENEWALS_PER_SIGN_IN).await?;
    let token = issue(app, session.id, matches!(session.viewer, Viewer::Staff(_)))?;
    let update = sign_in::Entity::update_many()
        .col_expr(sign_in::Column::ExpiresAt, Expr::value(token.expires_at))
        .filter(sign_in::Column::Id.eq(session.id));
    let still_stands = update.exec(app.db.writer()).await?.rows_affected == 1;
    let must_change_password = session.viewer.employee().is_ok_and(|staff| staff.record().must_change_password);
    if still_stands { Ok(Token { must_change_password, ..token }) } else { Err(Error::Unauthenticated) }
}

pub async fn sign_out(app: &App, session: &Session) -> Result<()> {
    let mut office = Office::lock(app).await?;
    office.end(sign_in::Column::Id.eq(session.id)).await?;
    office.commit(app).await
}

/// Ends one of their own sign-ins, or one of someone whom they manage.
pub async fn end(app: &App, staff: &Staff, id: SignInId) -> Result<SignInId> {
    let mut office = Office::lock(app).await?;
    let holder = sign_in::Entity::find_by_id(id).one(&office.tx).await?.and_then(|sign_in| sign_in.employee_id);
    let holder = holder.ok_or_else(|| Refusal::not_found("id"))?;
    if holder != staff.record().id {
        let (profile, grant) = subordinate(&office, staff, "id", holder).await?;
        office.journal.note(app, grant.author(), AuditAction::SignInEnded, &profile)?;
    }
    office.end(sign_in::Column::Id.eq(id)).await?;
    office.commit(app).await.map(|()| id)
}

/// The sign-ins that still stand, newest first, of employees whom the caller has been allowed to see.
pub async fn of_employees(app: &App, ids: &[EmployeeId]) -> Result<Vec<sign_in::Model>> {
    let standing = sign_in::Entity::find()
        .filter(sign_in::Column::EmployeeId.is_in(ids.to_vec()))
        .filter(sign_in::Column::ExpiresAt.gt(app.now()));
    Ok(standing
        .order_by_desc(sign_in::Column::CreatedAt)
        .order_by_asc(sign_in::Column::Id)
        .all(app.db.reader())
        .await?)
}

/// A sign-in that is nobody's yet, and its first token.
fn begin(app: &App, for_staff: bool) -> Result<(sign_in::Model, Token)> {
    let id = SignInId(rand::random_range(1..i64::MAX));
    let token = issue(app, id, for_staff)?;
    let (created_at, expires_at) = (app.now(), token.expires_at);
    Ok((sign_in::Model { id, employee_id: None, diner_id: None, address: None, created_at, expires_at }, token))
}

fn issue(app: &App, id: SignInId, for_staff: bool) -> Result<Token> {
    let seconds = if for_staff { app.config.staff_token_seconds } else { app.config.diner_token_seconds };
    let expires_at = Tokens::expiry(app.now(), seconds);
    Ok(Token { token: app.tokens.issue(id, expires_at)?, expires_at, must_change_password: false })
}
