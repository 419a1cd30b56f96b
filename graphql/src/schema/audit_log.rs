//! Who changed what.

use async_graphql::{Context, ID, Object};
use canteen_domain::{
    Result,
    journal::{self, AuditFilter},
    page::PageRequest,
};
use canteen_entities::{
    AuditEntryId, BranchId, EmployeeId, RestaurantId, Timestamp,
    audit_entry::{self, AuditAction, AuditSubject, FieldChange},
};

use super::{connection::paged, record::record};
use crate::context::{Resolving, level, or_null};

pub struct AuditEntry(audit_entry::Model);

record! {
    /// One change that an employee made.
    AuditEntry {
        /// Its id.
        id: AuditEntryId,
        /// When.
        at: Timestamp,
        /// Who.
        employee_id: EmployeeId,
        /// What they did.
        action: AuditAction,
        /// To what kind of record.
        subject: AuditSubject,
        /// The record's name at the time; empty if it has none.
        subject_name: String,
        /// The record's restaurant; null if it is the platform's.
        restaurant_id: Option<RestaurantId>,
        /// The record's branch, if it has one.
        branch_id: Option<BranchId>,
        /// The fields that changed. Secrets are never among them.
        changes: Vec<FieldChange>,
    }
    impl {
        /// The record, which may have gone since.
        async fn subject_id(&self) -> ID {
            self.0.subject_id.into()
        }

        /// The employee's username.
        async fn by(&self, ctx: &Context<'_>) -> Result<String> {
            Ok(ctx.loaders().usernames.one(self.0.employee_id).await?.1)
        }
    }
}

paged! {
    /// A page of the audit log, newest first.
    AuditEntryConnection, AuditEntryEdge, AuditEntry(audit_entry::Model)
}

#[derive(Default)]
pub struct AuditQuery;

#[Object]
impl AuditQuery {
    /// Staff with VIEW_AUDIT_LOG: the changes to the records of a level, and of those below it.
    async fn audit_log(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "A restaurant as a whole.")] restaurant_id: Option<RestaurantId>,
        #[graphql(desc = "One branch. With neither: the viewer's own level.")] branch_id: Option<BranchId>,
        #[graphql(desc = "Omitted: all of them.")] filter: Option<AuditFilter>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<AuditEntryConnection>> {
        or_null(async {
            let grant = level(ctx, restaurant_id, branch_id).await?;
            journal::list(ctx.app(), grant, filter.unwrap_or_default(), PageRequest::new(first, after.as_deref())?)
                .await
                .map(AuditEntryConnection)
        })
        .await
    }
}
