//! Checking, changing and resetting passwords. They are hashed with Argon2id, off the async threads.

use std::net::IpAddr;

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use canteen_entities::{
    EmployeeId,
    audit_entry::AuditAction,
    employee::{Column, Entity, Model},
};
use rand::distr::{Alphanumeric, SampleString};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use super::{
    access::{Scope, Staff},
    employees::{Profile, subordinate},
    new_account::ADMIN,
    office::{Office, other_sign_ins_of, sign_ins_of},
    sessions::Session,
};
use crate::{App, Error, Refusal, Result, UserErrorCode, check, journal::Author, limits, text};

/// Each hash takes 19 MB and a whole core.
pub(crate) const AT_ONCE: usize = 2;

pub fn random() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), 20)
}

fn hash_now(password: &str) -> Result<String> {
    Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string()).map_err(Error::internal)
}

/// For a new password, which the caller gives in `field`.
pub(crate) fn check(field: &str, password: &str) -> check::Checked {
    check::length(field, password, limits::PASSWORD_CHARS)
}

pub(crate) async fn hash(app: &App, field: &str, password: String) -> Result<String> {
    check(field, &password)?;
    app.passwords.run(move || hash_now(&password)).await
}

pub(crate) async fn optional_hash(app: &App, field: &str, password: Option<String>) -> Result<Option<String>> {
    futures_util::future::OptionFuture::from(password.map(|password| hash(app, field, password))).await.transpose()
}

pub(crate) fn wrong() -> Refusal {
    UserErrorCode::WrongCredentials.because(text!("The username or password is wrong.", "用户名或密码错误。"))
}

/// As `is_right`, and refuses a wrong one.
pub(crate) async fn verify(app: &App, from: IpAddr, account: &str, password: String, hash: Option<&str>) -> Result<()> {
    if is_right(app, from, account, password, hash).await? { Ok(()) } else { Err(wrong().into()) }
}

/// It slows guessing. With no `hash` it takes as long, so that timing does not tell which accounts exist.
pub(crate) async fn is_right(
    app: &App,
    from: IpAddr,
    account: &str,
    password: String,
    hash: Option<&str>,
) -> Result<bool> {
    let hash = hash.map(PasswordHash::new).transpose().map_err(Error::internal)?;
    // First, so that right passwords which are only waiting to be hashed do not count as wrong ones.
    let hasher = app.passwords.turn().await;
    let is_right = move || match hash {
        Some(hash) => Ok(Argon2::default().verify_password(password.as_bytes(), &hash).is_ok()),
        None => hash_now(&password).map(|_| false),
    };
    guess(app, from, account, hasher.run(is_right)).await
}

/// Says whether a guess at an account's secret is right. Wrong ones count against its rates.
pub(crate) async fn guess(
    app: &App,
    from: IpAddr,
    account: &str,
    is_right: impl Future<Output = Result<bool>>,
) -> Result<bool> {
    let turns = [
        (format!("password-from:{from}"), limits::WRONG_PASSWORDS_PER_ADDRESS),
        (format!("password-of-from:{from}:{account}"), limits::WRONG_PASSWORDS_PER_ACCOUNT_AND_ADDRESS),
        (format!("password-of:{account}"), limits::WRONG_PASSWORDS_PER_ACCOUNT),
    ];
    for (key, rate) in &turns {
        app.take_turn(key, *rate).await?;
    }
    let was_right = is_right.await?;
    for (key, rate) in turns.iter().filter(|_| was_right) {
        app.return_turn(key, *rate).await;
    }
    Ok(was_right)
}

/// The employee as they now stand, unless the password that was checked has been replaced meanwhile.
pub(super) async fn still_theirs(office: &Office, checked: &Model) -> Result<Model> {
    let now = Entity::find_by_id(checked.id).one(&office.tx).await?;
    Ok(now.filter(|now| now.password_hash == checked.password_hash).ok_or_else(wrong)?)
}

/// Ends their other sign-ins.
pub async fn change(app: &App, session: &Session, from: IpAddr, current: String, new: String) -> Result<Model> {
    let known = session.viewer.employee()?.record();
    if new == current {
        return Err(
            check::invalid("newPassword", text!("Choose a different password.", "新密码不能与原密码相同。")).into()
        );
    }
    verify(app, from, &known.username, current, Some(&known.password_hash)).await?;
    let password_hash = hash(app, "newPassword", new).await?;
    let mut office = Office::lock(app).await?;
    let employee = Model { password_hash, must_change_password: false, ..still_theirs(&office, known).await? };
    office.end(other_sign_ins_of(employee.id, session.id)).await?;
    office.refresh(sign_ins_of(employee.id)).await?;
    store(app, office, known.id, AuditAction::PasswordChanged, employee).await
}

/// Gives the employee, and the password that they must change at first use.
pub async fn reset(app: &App, staff: &Staff, id: EmployeeId, password: Option<String>) -> Result<(Model, String)> {
    let _: super::employees::MayManage = staff.at_own_level()?;
    // A stolen token must not be enough to keep the account.
    if id == staff.record().id {
        return Err(check::invalid("id", text!("Change your own password instead.", "请使用修改密码功能。")).into());
    }
    let password = password.unwrap_or_else(random);
    let password_hash = hash(app, "password", password.clone()).await?;
    let office = Office::lock(app).await?;
    let (Profile { employee, .. }, grant) = subordinate(&office, staff, "id", id).await?;
    Ok((replace(app, office, grant.by(), Model { password_hash, ..employee }).await?, password))
}

/// For whoever runs the server. It also makes `admin` an enabled manager again.
pub async fn reset_admin(app: &App) -> Result<String> {
    let password = random();
    let password_hash = hash(app, "password", password.clone()).await?;
    let office = Office::lock(app).await?;
    let admin = Entity::find().filter(Column::Username.eq(ADMIN)).one(&office.tx).await?;
    let admin = admin.ok_or_else(|| Error::internal("there is no admin yet; `canteen serve` creates one"))?;
    replace(app, office, admin.id, Model { password_hash, enabled: true, is_manager: true, ..admin })
        .await
        .map(|_| password)
}

async fn replace(app: &App, mut office: Office, by: EmployeeId, employee: Model) -> Result<Model> {
    office.end(sign_ins_of(employee.id)).await?;
    store(app, office, by, AuditAction::PasswordReset, Model { must_change_password: true, ..employee }).await
}

async fn store(app: &App, mut office: Office, by: EmployeeId, action: AuditAction, employee: Model) -> Result<Model> {
    let profile = Profile { employee: Model { updated_at: app.now(), updated_by: by, ..employee }, roles: Vec::new() };
    office.writes.put::<Entity>([&profile.employee]);
    office.journal.note(app, Author { by, scope: Scope::of(&profile.employee) }, action, &profile)?;
    office.commit(app).await.map(|()| profile.employee)
}
