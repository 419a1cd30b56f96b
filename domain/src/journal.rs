//! The audit log: who changed what. An entry commits with its change, and holds only the fields that its record lists.

use async_graphql::{InputObject, Value};
use canteen_entities::{
    EmployeeId, Json, Timestamp,
    audit_entry::{AuditAction, AuditSubject, Column, Entity, FieldChange, Model},
};
use canteen_platform::writes::Writes;
use sea_orm::{ColumnTrait, Condition, EntityTrait, QueryFilter};

use crate::{
    App, Result,
    accounts::access::{Grant, Scope, can},
    page::{Page, PageRequest},
};

/// Who is changing something, and the level that it belongs to.
#[derive(Clone, Copy)]
pub(crate) struct Author {
    pub by: EmployeeId,
    pub scope: Scope,
}

/// Fields, named and spelled as the API has them.
pub(crate) type Facts = Vec<(&'static str, Value)>;

macro_rules! facts {
    ($($field:literal: $value:expr),* $(,)?) => {
        vec![$(($field, async_graphql::InputType::to_value(&$value))),*]
    };
}
pub(crate) use facts;

pub(crate) trait Subject {
    /// Its kind, its id and its name.
    fn identity(&self) -> (AuditSubject, i64, &str);

    fn facts(&self) -> Facts;
}

/// The entries of one transaction.
#[derive(Default)]
pub(crate) struct Journal(Vec<Model>);

impl Journal {
    /// A record that was created, changed or deleted. A change of nothing is left out.
    pub fn record<S: Subject>(
        &mut self,
        app: &App,
        author: Author,
        before: Option<&S>,
        after: Option<&S>,
    ) -> Result<()> {
        let (action, subject) = match (before, after) {
            (None, None) => return Ok(()),
            (None, Some(new)) => (AuditAction::Created, new),
            (Some(_), Some(changed)) => (AuditAction::Updated, changed),
            (Some(gone), None) => (AuditAction::Deleted, gone),
        };
        let (before, after) = (before.map(S::facts).unwrap_or_default(), after.map(S::facts).unwrap_or_default());
        let change = |(i, (field, _)): (usize, &(&str, Value))| {
            let [before, after] =
                [&before, &after].map(|facts| facts.get(i).map(|fact| &fact.1).filter(|value| **value != Value::Null));
            let json = |value: Option<&Value>| serde_json::to_string(value?).ok();
            (before != after).then(|| FieldChange { field: (*field).into(), before: json(before), after: json(after) })
        };
        let fields = if after.is_empty() { &before } else { &after };
        let changes: Vec<_> = fields.iter().enumerate().filter_map(change).collect();
        if changes.is_empty() { Ok(()) } else { self.add(app, author, action, subject, changes) }
    }

    /// Something that changed no field that may be shown.
    pub fn note(&mut self, app: &App, author: Author, action: AuditAction, subject: &impl Subject) -> Result<()> {
        self.add(app, author, action, subject, Vec::new())
    }

    fn add(
        &mut self,
        app: &App,
        author: Author,
        action: AuditAction,
        of: &impl Subject,
        changes: Vec<FieldChange>,
    ) -> Result<()> {
        let (subject, subject_id, name) = of.identity();
        self.0.push(Model {
            id: app.mint()?,
            restaurant_id: author.scope.restaurant_id(),
            branch_id: author.scope.branch_id(),
            employee_id: author.by,
            at: app.now(),
            action,
            subject,
            subject_id,
            subject_name: name.to_owned(),
            changes: Json::new(changes),
        });
        Ok(())
    }

    pub fn flush(self, writes: &mut Writes) {
        writes.insert::<Entity>(&self.0);
    }
}

/// An entry must match all that is given.
#[derive(Default, InputObject)]
pub struct AuditFilter {
    /// Who did it.
    pub employee_id: Option<EmployeeId>,
    /// The kind of record.
    pub subject: Option<AuditSubject>,
    /// The record.
    pub subject_id: Option<async_graphql::ID>,
    /// At this moment or later.
    pub from: Option<Timestamp>,
    /// Before this moment.
    pub until: Option<Timestamp>,
}

/// The entries of the grant's level and of those below it, newest first.
pub async fn list(
    app: &App,
    grant: Grant<can::ViewAuditLog, ()>,
    filter: AuditFilter,
    request: PageRequest,
) -> Result<Page<Model>> {
    let matching = Condition::all()
        .add(grant.scope().holding(Column::RestaurantId, Column::BranchId))
        .add_option(filter.employee_id.map(|id| Column::EmployeeId.eq(id)))
        .add_option(filter.subject.map(|subject| Column::Subject.eq(subject)))
        .add_option(filter.subject_id.map(|id| Column::SubjectId.is_in(id.parse::<i64>())))
        .add_option(filter.from.map(|at| Column::At.gte(at)))
        .add_option(filter.until.map(|at| Column::At.lt(at)));
    request.newest_first(app, Entity::find().filter(matching), Column::Id).await
}
