//! Who created or last changed a record, and when.

use async_graphql::{Context, Object};
use canteen_domain::{Result, accounts::access::Scope};
use canteen_entities::{BranchId, EmployeeId, Timestamp};

use crate::context::Resolving;

pub struct Stamp(Timestamp, EmployeeId);

impl Stamp {
    /// For staff whose reach includes the branch.
    pub async fn at_branch(ctx: &Context<'_>, branch: BranchId, at: Timestamp, by: EmployeeId) -> Option<Result<Self>> {
        Some(Box::pin(ctx.viewer().require_staff_of(ctx.app(), branch)).await.map(|()| Self(at, by)))
    }

    /// For staff whose reach includes `scope`.
    pub fn within(ctx: &Context<'_>, scope: Scope, at: Timestamp, by: EmployeeId) -> Option<Result<Self>> {
        Some(ctx.viewer().require_staff_within(scope).map(|()| Self(at, by)))
    }
}

/// Who did something to a record, and when.
#[Object]
impl Stamp {
    /// When.
    async fn at(&self) -> Timestamp {
        self.0
    }

    /// The employee's username.
    async fn by(&self, ctx: &Context<'_>) -> Result<String> {
        Ok(ctx.loaders().usernames.one(self.1).await?.1)
    }
}
