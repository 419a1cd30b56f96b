//! Roles.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    accounts::{
        access::Scope,
        roles::{self, RoleInput},
    },
};
use canteen_entities::{
    BranchId, RestaurantId, RoleId,
    role::{self, Permission},
};

use super::{
    employees::Level,
    payload::{DeletePayload, deleted, payload},
    record::record,
    stamp::Stamp,
};
use crate::context::{Resolving, level, or_null};

pub struct Role(pub role::Model);

record! {
    /// A named set of permissions. A restaurant's roles can also be given at its branches.
    Role {
        /// Its id.
        id: RoleId,
        /// Its name.
        name: String,
        /// What it allows, wherever its holder works.
        permissions: Vec<Permission>,
    }
    impl {
        /// The level that defined it, and may edit it.
        async fn level(&self) -> Level {
            Scope::of_role(&self.0).into()
        }

        /// Staff of its level: who defined it.
        async fn created(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::within(ctx, Scope::of_role(&self.0), self.0.created_at, self.0.created_by)
        }

        /// Staff of its level: who last changed it.
        async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::within(ctx, Scope::of_role(&self.0), self.0.updated_at, self.0.updated_by)
        }
    }
}

payload! {
    /// A role, or why nothing changed.
    RolePayload(role::Model) {
        /// As it now stands.
        role: Role = Role,
    }
}

#[derive(Default)]
pub struct RoleQuery;

#[Object]
impl RoleQuery {
    /// Staff with MANAGE_EMPLOYEES: the roles that can be given at a level, oldest first.
    async fn roles(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "A restaurant as a whole.")] restaurant_id: Option<RestaurantId>,
        #[graphql(desc = "One branch. With neither: the viewer's own level.")] branch_id: Option<BranchId>,
    ) -> Option<Result<Vec<Role>>> {
        or_null(async {
            Ok(roles::list(ctx.app(), level(ctx, restaurant_id, branch_id).await?)
                .await?
                .into_iter()
                .map(Role)
                .collect())
        })
        .await
    }
}

#[derive(Default)]
pub struct RoleMutation;

#[Object]
impl RoleMutation {
    /// Staff with MANAGE_EMPLOYEES and all of the role's permissions.
    async fn role_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "A restaurant as a whole.")] restaurant_id: Option<RestaurantId>,
        #[graphql(desc = "One branch. With neither: the viewer's own level.")] branch_id: Option<BranchId>,
        #[graphql(desc = "The role.")] input: RoleInput,
    ) -> Result<RolePayload> {
        RolePayload::of(async {
            roles::create(ctx.app(), ctx.staff()?, level(ctx, restaurant_id, branch_id).await?, input).await
        })
        .await
    }

    /// Staff with MANAGE_EMPLOYEES and all of its old and new permissions. It reaches its holders within a second, and
    /// closes their sockets.
    async fn role_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The role.")] id: RoleId,
        #[graphql(desc = "All of it.")] input: RoleInput,
    ) -> Result<RolePayload> {
        RolePayload::of(roles::update(ctx.app(), ctx.staff()?, id, input)).await
    }

    /// Staff with MANAGE_EMPLOYEES and all of its permissions. IN_USE while anyone has it.
    async fn role_delete(&self, ctx: &Context<'_>, #[graphql(desc = "The role.")] id: RoleId) -> Result<DeletePayload> {
        deleted(roles::delete(ctx.app(), ctx.staff()?, id)).await
    }
}
