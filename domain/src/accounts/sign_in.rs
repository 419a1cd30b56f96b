//! Signing in and out.

use std::net::IpAddr;

use canteen_entities::{DinerId, EmployeeId, SignInId, Timestamp, employee, sign_in};
use canteen_platform::{db::Tx, writes::insert_all};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, sea_query::Expr};

use super::{
    access::Viewer,
    diners,
    employees::username,
    sessions::{Session, commit_revoking},
    tokens::Tokens,
};
use crate::{App, Error, Result, UserErrorCode, check, limits, text};

#[derive(Clone)]
pub struct Token {
    pub token: String,
    pub expires_at: Timestamp,
}

pub async fn staff(app: &App, from: IpAddr, name: &str, password: String) -> Result<Token> {
    // Text that cannot be a username is nobody's.
    let name = username("username", name).unwrap_or_default();
    let turns = [
        (format!("password-from:{from}"), limits::WRONG_PASSWORDS_PER_ADDRESS),
        (format!("password-of-from:{from}:{name}"), limits::WRONG_PASSWORDS_PER_ACCOUNT_AND_ADDRESS),
        (format!("password-of:{name}"), limits::WRONG_PASSWORDS_PER_ACCOUNT),
    ];
    let employee = employee::Entity::find().filter(employee::Column::Username.eq(name)).one(app.db.reader()).await?;
    // First, so that right passwords which are only waiting to be hashed do not count as wrong ones.
    let hasher = app.passwords.hasher().await?;
    for (key, rate) in &turns {
        app.take_turn(key, *rate).await?;
    }
    let right = hasher.verify(password, employee.as_ref().map(|employee| &*employee.password_hash)).await?;
    let employee = employee.filter(|_| right).ok_or_else(|| {
        UserErrorCode::WrongCredentials.because(text!("The username or password is wrong.", "用户名或密码错误。"))
    })?;
    for (key, rate) in &turns {
        app.return_turn(key, *rate).await;
    }
    drop(hasher);
    finish(app, app.begin().await?, Some(employee.id), None).await
}

pub async fn guest(app: &App, from: IpAddr, name: Option<&str>) -> Result<Token> {
    let name = name.filter(|name| !name.trim().is_empty()).map(|name| check::name("name", name)).transpose()?;
    app.take_turn(&format!("guest-from:{from}"), limits::GUESTS_PER_ADDRESS).await?;
    let tx = app.begin().await?;
    let id = diners::insert(app, &tx, name).await?;
    finish(app, tx, None, Some(id)).await
}

pub async fn renew(app: &App, session: &Session) -> Result<Token> {
    app.take_turn(&format!("renewals:{}", session.id), limits::RENEWALS_PER_SIGN_IN).await?;
    let token = issue(app, session.id, matches!(session.viewer, Viewer::Staff(_)))?;
    let update = sign_in::Entity::update_many()
        .col_expr(sign_in::Column::ExpiresAt, Expr::value(token.expires_at))
        .filter(sign_in::Column::Id.eq(session.id));
    let still_stands = update.exec(app.db.writer()).await?.rows_affected == 1;
    if still_stands { Ok(token) } else { Err(Error::Unauthenticated) }
}

pub async fn sign_out(app: &App, session: &Session) -> Result<()> {
    let tx = app.begin().await?;
    sign_in::Entity::delete_by_id(session.id).exec(&tx).await?;
    commit_revoking(app, tx, &[session.id]).await
}

async fn finish(app: &App, tx: Tx, employee_id: Option<EmployeeId>, diner_id: Option<DinerId>) -> Result<Token> {
    let id = SignInId(rand::random_range(1..i64::MAX));
    let token = issue(app, id, employee_id.is_some())?;
    let row = sign_in::Model { id, employee_id, diner_id, created_at: app.now(), expires_at: token.expires_at };
    insert_all::<sign_in::Entity>(&tx, vec![row]).await?;
    tx.commit().await?;
    Ok(token)
}

fn issue(app: &App, id: SignInId, for_staff: bool) -> Result<Token> {
    let seconds = if for_staff { app.config.staff_token_seconds } else { app.config.diner_token_seconds };
    let expires_at = Tokens::expiry(app.now(), seconds);
    Ok(Token { token: app.tokens.issue(id, expires_at)?, expires_at })
}
