//! Adding employees and changing what they may do.

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, EmployeeId, Json, SignInId,
    employee::{Column, Entity, Model, Permission},
    sign_in,
};
use canteen_platform::{
    db::Tx,
    writes::{insert_all, upsert_all},
};
use rand::distr::{Alphanumeric, SampleString};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect, SqlErr};

use super::{
    access::{Grant, Scope, Staff, can, permissions},
    sessions::commit_revoking,
};
use crate::{
    App, Error, Refusal, Result, UserErrorCode,
    check::{self, Checked},
    limits, text,
};

pub const ADMIN: &str = "admin";

/// The account of a manager.
#[derive(InputObject)]
pub struct ManagerInput {
    /// Unique across the platform, in any letter case.
    pub username: String,
    /// At least 8 characters.
    #[graphql(secret)]
    pub password: String,
}

/// The account of someone who works at a branch.
#[derive(InputObject)]
pub struct EmployeeInput {
    /// Unique across the platform, in any letter case.
    pub username: String,
    /// At least 8 characters.
    #[graphql(secret)]
    pub password: String,
    /// What they may do there.
    pub permissions: Vec<Permission>,
}

/// An account that has been checked and hashed, which is slow and so comes before any transaction.
pub(crate) struct NewAccount {
    username: String,
    password_hash: String,
    /// Where the input stood, for naming a field.
    path: &'static str,
}

impl NewAccount {
    pub async fn manager(app: &App, input: ManagerInput) -> Result<Self> {
        Self::prepare(app, "manager.", &input.username, input.password).await
    }

    async fn prepare(app: &App, path: &'static str, name: &str, password: String) -> Result<Self> {
        let username = username(&format!("{path}username"), name)?;
        check::length(&format!("{path}password"), &password, limits::PASSWORD_CHARS)?;
        Ok(Self { username, password_hash: app.passwords.hasher().await?.hash(password).await?, path })
    }

    /// With no `permissions` they are the manager of `scope`. With no `by` they made themselves.
    pub async fn insert(
        self,
        app: &App,
        tx: &Tx,
        scope: Scope,
        permissions: Option<Vec<Permission>>,
        by: Option<EmployeeId>,
    ) -> Result<Model> {
        let (id, now) = (app.mint()?, app.now());
        let employee = Model {
            id,
            username: self.username,
            password_hash: self.password_hash,
            restaurant_id: scope.restaurant_id(),
            branch_id: scope.branch_id(),
            is_manager: permissions.is_none(),
            permissions: Json::new(permissions.unwrap_or_default()),
            created_at: now,
            created_by: by.unwrap_or(id),
            updated_at: now,
            updated_by: by.unwrap_or(id),
        };
        match insert_all::<Entity>(tx, vec![employee.clone()]).await {
            Err(error) if matches!(error.sql_err(), Some(SqlErr::UniqueConstraintViolation(_))) => {
                let taken = UserErrorCode::Duplicate.because(text!("That username is taken.", "该用户名已被使用。"));
                Err(taken.at(format_args!("{}username", self.path)).into())
            }
            inserted => Ok(inserted.map(|()| employee)?),
        }
    }
}

pub(super) fn username(field: &str, typed: &str) -> Checked<String> {
    Ok(check::name(field, typed)?.to_lowercase())
}

pub fn random_password() -> String {
    Alphanumeric.sample_string(&mut rand::rng(), 20)
}

/// Creates the platform's administrator unless there is one, and says whether it did.
pub async fn create_admin(app: &App, password: String) -> Result<bool> {
    if Entity::find().filter(Column::Username.eq(ADMIN)).one(app.db.reader()).await?.is_some() {
        return Ok(false);
    }
    let account = NewAccount::prepare(app, "", ADMIN, password).await?;
    let tx = app.begin().await?;
    match account.insert(app, &tx, Scope::Platform, None, None).await {
        // Another server started at the same moment.
        Err(Error::Refused(_)) => Ok(false),
        inserted => {
            inserted?;
            tx.commit().await?;
            Ok(true)
        }
    }
}

pub async fn create(app: &App, staff: &Staff, branch_id: BranchId, input: EmployeeInput) -> Result<Model> {
    let scope = Scope::of_branch(app, branch_id).await?.ok_or_else(|| Refusal::not_found("branchId"))?;
    let grant: Grant<can::ManageEmployees> = staff.grant(scope, branch_id)?;
    let permissions = grantable(staff, input.permissions)?;
    let account = NewAccount::prepare(app, "", &input.username, input.password).await?;
    let tx = app.begin().await?;
    let employee = account.insert(app, &tx, scope, Some(permissions), Some(grant.by())).await?;
    tx.commit().await?;
    Ok(employee)
}

pub async fn set_permissions(app: &App, staff: &Staff, id: EmployeeId, new: Vec<Permission>) -> Result<Model> {
    let tx = app.begin().await?;
    let employee = Entity::find_by_id(id).lock_exclusive().one(&tx).await?;
    let reachable = employee.filter(|employee| staff.scope().includes(Scope::of(employee)));
    let mut employee = reachable.ok_or_else(|| Refusal::not_found("id"))?;
    let grant: Grant<can::ManageEmployees, ()> = staff.grant(Scope::of(&employee), ())?;
    if employee.is_manager {
        return Err(check::invalid("id", text!("A manager holds every permission.", "管理员始终拥有全部权限。")).into());
    }
    // Nor may anyone take away what they could not give back.
    grantable(staff, permissions(&employee))?;
    employee.permissions = Json::new(grantable(staff, new)?);
    (employee.updated_at, employee.updated_by) = (app.now(), grant.by());
    let changed = [Column::Permissions, Column::UpdatedAt, Column::UpdatedBy];
    upsert_all::<Entity>(&tx, vec![employee.clone()], &changed).await?;

    let theirs = sign_in::Entity::find().filter(sign_in::Column::EmployeeId.eq(id));
    let sign_ins: Vec<SignInId> = theirs.select_only().column(sign_in::Column::Id).into_tuple().all(&tx).await?;
    commit_revoking(app, tx, &sign_ins).await?;
    Ok(employee)
}

/// The usernames of these employees.
pub async fn usernames(app: &App, ids: &[EmployeeId]) -> Result<Vec<(EmployeeId, String)>> {
    let employees = Entity::find().filter(Column::Id.is_in(ids.iter().copied()));
    Ok(employees.select_only().columns([Column::Id, Column::Username]).into_tuple().all(app.db.reader()).await?)
}

/// Nobody grants what they lack.
fn grantable(staff: &Staff, mut permissions: Vec<Permission>) -> Result<Vec<Permission>> {
    permissions.sort();
    permissions.dedup();
    if permissions.iter().all(|permission| staff.holds(*permission)) { Ok(permissions) } else { Err(Error::Forbidden) }
}
