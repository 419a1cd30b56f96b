//! Applying to join the platform. Until it is approved, an application is no restaurant and no account.

use std::net::IpAddr;

use async_graphql::InputObject;
use canteen_entities::{
    ApplicationId,
    application::{ApplicationStatus, Column, Entity, Model},
    audit_entry::AuditSubject,
};
use canteen_platform::writes::upsert_all;
use sea_orm::{ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, QueryTrait};

use super::MayAdmit;
use crate::{
    App, Refusal, Result,
    accounts::{
        new_account::{ManagerInput, NewAccount},
        office::Office,
    },
    check,
    journal::{Facts, Subject, facts},
    limits,
    page::{Page, PageRequest},
    text,
};

/// A restaurant that would like to join.
#[derive(InputObject)]
pub struct ApplicationInput {
    /// Its name.
    pub name: String,
    /// An ISO 4217 code. It cannot change.
    #[graphql(default = "CNY")]
    pub currency: String,
    /// Whom the platform should talk to.
    pub contact_name: String,
    /// Their number.
    pub phone: String,
    /// Anything that the platform should know.
    pub note: Option<String>,
    /// Who will run it. Signing in as them tells where the application stands.
    pub manager: ManagerInput,
}

impl Subject for Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::Application, self.id.0, &self.name)
    }

    fn facts(&self) -> Facts {
        facts! { "status": self.status, "reason": self.reason, "restaurantId": self.restaurant_id }
    }
}

pub async fn apply(app: &App, from: IpAddr, input: ApplicationInput) -> Result<Model> {
    let (name, currency) = (check::name("name", &input.name)?, super::currency(&input.currency)?);
    let (contact_name, phone) = (check::name("contactName", &input.contact_name)?, check::phone(&input.phone)?);
    let note = check::prose("note", input.note.as_deref(), limits::NOTE_CHARS)?;
    app.take_turn(&format!("applications-from:{from}"), limits::APPLICATIONS_PER_ADDRESS).await?;
    let manager = NewAccount::manager(app, input.manager).await?;

    let mut office = Office::lock(app).await?;
    manager.check_free(&office.tx).await?;
    let waiting = Entity::find().filter(Column::Status.eq(ApplicationStatus::Pending)).count(&office.tx).await?;
    if waiting as usize >= limits::PENDING_APPLICATIONS {
        return Err(crate::Error::RateLimited { retry_after_seconds: 24 * 3600 });
    }
    let application = Model {
        id: app.mint()?,
        name,
        currency,
        contact_name,
        phone,
        note,
        username: manager.username,
        password_hash: manager.password_hash,
        status: ApplicationStatus::Pending,
        reason: None,
        restaurant_id: None,
        created_at: app.now(),
        decided_at: None,
        decided_by: None,
    };
    office.writes.insert::<Entity>([&application]);
    office.commit(app).await.map(|()| application)
}

pub async fn approve(app: &App, grant: MayAdmit, id: ApplicationId) -> Result<Model> {
    let (mut office, before) = pending(app, id).await?;
    let mut after = Model { status: ApplicationStatus::Approved, ..before.clone() };
    // First, so that it no longer keeps the username from its own manager.
    upsert_all::<Entity>(&office.tx, vec![after.clone()], &[Column::Status]).await?;
    let manager = NewAccount { username: after.username.clone(), password_hash: after.password_hash.clone(), path: "" };
    let restaurant =
        super::admit(app, &mut office, grant.by(), after.name.clone(), after.currency.clone(), manager).await?;
    (after.restaurant_id, after.password_hash) = (Some(restaurant.id), String::new());
    decide(app, office, grant, &before, after).await
}

pub async fn decline(app: &App, grant: MayAdmit, id: ApplicationId, reason: &str) -> Result<Model> {
    let reason = Some(check::required_prose("reason", reason, limits::NOTE_CHARS)?);
    let (office, before) = pending(app, id).await?;
    decide(app, office, grant, &before, Model { status: ApplicationStatus::Declined, reason, ..before.clone() }).await
}

async fn pending(app: &App, id: ApplicationId) -> Result<(Office, Model)> {
    let office = Office::lock(app).await?;
    let application = Entity::find_by_id(id).one(&office.tx).await?.ok_or_else(|| Refusal::not_found("id"))?;
    if application.status != ApplicationStatus::Pending {
        return Err(Refusal::wrong_status("id", text!("This application has been decided.", "该申请已处理。")).into());
    }
    Ok((office, application))
}

async fn decide(app: &App, mut office: Office, grant: MayAdmit, before: &Model, after: Model) -> Result<Model> {
    let after = Model { decided_at: Some(app.now()), decided_by: Some(grant.by()), ..after };
    office.writes.put::<Entity>([&after]);
    office.journal.record(app, grant.author(), Some(before), Some(&after))?;
    office.commit(app).await.map(|()| after)
}

/// Oldest first, and how many match in all.
pub async fn list(
    app: &App,
    _: MayAdmit,
    status: Option<ApplicationStatus>,
    request: PageRequest,
) -> Result<(Page<Model>, usize)> {
    request
        .counted(
            app,
            Entity::find().apply_if(status, |rows, status| rows.filter(Column::Status.eq(status))),
            Column::Id,
        )
        .await
}
