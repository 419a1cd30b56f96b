//! The businesses on the platform.

pub mod applications;

use async_graphql::InputObject;
use canteen_entities::{
    EmployeeId, RestaurantId,
    audit_entry::AuditSubject,
    restaurant::{Column, Entity, Model},
};
use canteen_platform::writes::insert_all;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use crate::{
    App, Error, Refusal, Result,
    accounts::{
        access::{Grant, Scope, can},
        new_account::{ManagerInput, NewAccount},
        office::Office,
    },
    check::{self, Checked},
    journal::{Author, Facts, Subject, facts},
    page::{Page, PageRequest},
    text, words,
};

type MayAdmit = Grant<can::ManageRestaurants, ()>;

/// A new restaurant.
#[derive(InputObject)]
pub struct RestaurantInput {
    /// Its name.
    pub name: String,
    /// An ISO 4217 code. It cannot change.
    #[graphql(default = "CNY")]
    pub currency: String,
    /// Who runs it.
    pub manager: ManagerInput,
}

/// Only what is given changes.
#[derive(InputObject)]
pub struct RestaurantPatch {
    /// Its name.
    pub name: Option<String>,
    /// Whether a new sign-in of one of its employees ends their earlier ones.
    pub single_sign_in: Option<bool>,
}

impl Subject for Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::Restaurant, self.id.0, &self.name)
    }

    fn facts(&self) -> Facts {
        facts! { "name": self.name, "currency": self.currency, "singleSignIn": self.single_sign_in }
    }
}

fn decimal_places(currency: &str) -> Option<u32> {
    iso_currency::Currency::from_code(currency)?.exponent().map(u32::from)
}

/// Such as `12.50 CNY`.
pub(crate) fn written(amount: canteen_entities::Money, currency: &str) -> String {
    format!("{} {currency}", canteen_files::sheet::decimal(amount.0, decimal_places(currency).unwrap_or_default()))
}

fn currency(typed: &str) -> Checked<String> {
    let code = typed.trim().to_ascii_uppercase();
    let unknown =
        || text!("currency must be an ISO 4217 code, such as CNY.", "currency 必须是 ISO 4217 代码，例如 CNY。");
    decimal_places(&code).map(|_| code).ok_or_else(|| check::invalid("currency", unknown()))
}

/// How many decimal places the restaurant's amounts have, as people write them.
pub(crate) async fn money_places(app: &App, id: RestaurantId) -> Result<u32> {
    decimal_places(&currency_of(app, id).await?).ok_or_else(|| Error::internal("no such currency"))
}

pub(crate) async fn currency_of(app: &App, id: RestaurantId) -> Result<String> {
    find_all(app, &[id]).await?.pop().map(|found| found.currency).ok_or_else(|| Error::internal("no such restaurant"))
}

pub async fn create(app: &App, grant: MayAdmit, input: RestaurantInput) -> Result<Model> {
    let (name, currency) = (check::name("name", &input.name)?, currency(&input.currency)?);
    let manager = NewAccount::manager(app, input.manager).await?;
    let mut office = Office::lock(app).await?;
    let restaurant = admit(app, &mut office, grant.by(), name, currency, manager).await?;
    office.commit(app).await.map(|()| restaurant)
}

async fn admit(
    app: &App,
    office: &mut Office,
    by: EmployeeId,
    name: String,
    currency: String,
    manager: NewAccount,
) -> Result<Model> {
    let (id, now) = (app.mint()?, app.now());
    let restaurant = Model {
        id,
        search_text: words::fold(&name),
        name,
        currency,
        single_sign_in: false,
        created_at: now,
        created_by: by,
        updated_at: now,
        updated_by: by,
    };
    insert_all::<Entity>(&office.tx, vec![restaurant.clone()]).await?;
    let author = Author { by, scope: Scope::Restaurant(id) };
    office.journal.record(app, author, None, Some(&restaurant))?;
    manager.appoint(app, &office.tx, &mut office.journal, author).await.map(|()| restaurant)
}

pub async fn update(
    app: &App,
    grant: Grant<can::ManageBranches, RestaurantId>,
    patch: RestaurantPatch,
) -> Result<Model> {
    let mut office = Office::lock(app).await?;
    let before = Entity::find_by_id(grant.at()).one(&office.tx).await?.ok_or_else(|| Refusal::not_found("id"))?;
    let name = check::name("name", patch.name.as_ref().unwrap_or(&before.name))?;
    let restaurant = Model {
        search_text: words::fold(&name),
        name,
        single_sign_in: patch.single_sign_in.unwrap_or(before.single_sign_in),
        updated_at: app.now(),
        updated_by: grant.by(),
        ..before.clone()
    };
    office.writes.put::<Entity>([&restaurant]);
    office.journal.record(app, grant.author(), Some(&before), Some(&restaurant))?;
    office.commit(app).await.map(|()| restaurant)
}

/// Oldest first, and how many match in all.
pub async fn list(app: &App, _: MayAdmit, text: Option<&str>, request: PageRequest) -> Result<(Page<Model>, usize)> {
    let matching = words::has_all(Column::SearchText, &words::terms("text", text)?);
    request.counted(app, Entity::find().filter(matching), Column::Id).await
}

pub async fn find_all(app: &App, ids: &[RestaurantId]) -> Result<Vec<Model>> {
    Ok(Entity::find().filter(Column::Id.is_in(ids.iter().copied())).all(app.db.reader()).await?)
}
