//! Making an employee's account.

use async_graphql::InputObject;
use canteen_entities::{
    EmployeeId,
    application::{self, ApplicationStatus},
    employee::{Column, Entity, Model},
};
use canteen_platform::{db::Tx, writes::insert_all};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, SqlErr};

use super::{
    access::Scope,
    employees::{Profile, search_text},
    passwords,
};
use crate::{
    App, Error, Refusal, Result, UserErrorCode,
    check::{self, Checked},
    journal::{Author, Journal},
    text,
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

/// An account that has been checked and hashed, which is slow and so comes before any transaction.
pub(crate) struct NewAccount {
    pub username: String,
    pub password_hash: String,
    /// Where the input stood, for naming a field.
    pub path: &'static str,
}

impl NewAccount {
    pub async fn manager(app: &App, input: ManagerInput) -> Result<Self> {
        Self::prepare(app, "manager.", &input.username, input.password).await
    }

    pub(super) async fn prepare(app: &App, path: &'static str, name: &str, password: String) -> Result<Self> {
        let username = username(&format!("{path}username"), name)?;
        Ok(Self { username, password_hash: passwords::hash(app, &format!("{path}password"), password).await?, path })
    }

    fn taken(&self) -> Refusal {
        let taken = UserErrorCode::Duplicate.because(text!("That username is taken.", "该用户名已被使用。"));
        taken.at(format_args!("{}username", self.path))
    }

    /// An application that is still open keeps its username.
    pub async fn check_free(&self, tx: &Tx) -> Result<()> {
        let applied = application::Entity::find()
            .filter(application::Column::Username.eq(&self.username))
            .filter(application::Column::Status.eq(ApplicationStatus::Pending));
        let employed = Entity::find().filter(Column::Username.eq(&self.username));
        if applied.one(tx).await?.is_some() || employed.one(tx).await?.is_some() {
            Err(self.taken().into())
        } else {
            Ok(())
        }
    }

    /// With no `by` they made themselves.
    pub fn record(&self, app: &App, scope: Scope, by: Option<EmployeeId>) -> Result<Model> {
        let (id, now) = (app.mint()?, app.now());
        Ok(Model {
            id,
            username: self.username.clone(),
            name: None,
            phone: None,
            search_text: String::new(),
            password_hash: self.password_hash.clone(),
            must_change_password: false,
            enabled: true,
            restaurant_id: scope.restaurant_id(),
            branch_id: scope.branch_id(),
            is_manager: true,
            created_at: now,
            created_by: by.unwrap_or(id),
            updated_at: now,
            updated_by: by.unwrap_or(id),
        })
    }

    pub async fn insert(&self, tx: &Tx, employee: &Model) -> Result<()> {
        self.check_free(tx).await?;
        match insert_all::<Entity>(tx, vec![Model { search_text: search_text(employee), ..employee.clone() }]).await {
            Err(error) if matches!(error.sql_err(), Some(SqlErr::UniqueConstraintViolation(_))) => {
                Err(self.taken().into())
            }
            inserted => Ok(inserted?),
        }
    }

    /// Makes them the manager of the author's level.
    pub async fn appoint(&self, app: &App, tx: &Tx, journal: &mut Journal, author: Author) -> Result<()> {
        let employee = self.record(app, author.scope, Some(author.by))?;
        self.insert(tx, &employee).await?;
        journal.record(app, author, None, Some(&Profile { employee, roles: Vec::new() }))
    }
}

pub(super) fn username(field: &str, typed: &str) -> Checked<String> {
    check::name(field, &typed.to_lowercase())
}

/// Creates the platform's administrator unless there is one, and says whether it did.
pub async fn create_admin(app: &App, password: String) -> Result<bool> {
    if Entity::find().filter(Column::Username.eq(ADMIN)).one(app.db.reader()).await?.is_some() {
        return Ok(false);
    }
    let account = NewAccount::prepare(app, "", ADMIN, password).await?;
    let tx = app.begin().await?;
    match account.insert(&tx, &account.record(app, Scope::Platform, None)?).await {
        // Another server started at the same moment.
        Err(Error::Refused(_)) => Ok(false),
        inserted => {
            inserted?;
            tx.commit().await?;
            Ok(true)
        }
    }
}
