//! Signing in, the viewer, and employees.

use std::sync::Arc;

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    accounts::{
        access::{self, Scope},
        employees::{self, EmployeeInput},
        sign_in::{self, Token},
    },
    carts,
    orders::search::OrderSearch,
    page::PageRequest,
};
use canteen_entities::{
    BranchId, DinerId, EmployeeId, RestaurantId, Timestamp,
    employee::{self, Permission},
};

use super::{carts::Cart, orders::OrderConnection, payload::payload, stamp::Stamp};
use crate::context::{Resolving, nullable};

pub struct Diner(access::Diner);

/// Someone who orders. Only they can reach this.
#[Object]
impl Diner {
    /// Their id.
    async fn id(&self) -> DinerId {
        self.0.id
    }

    /// What they like to be called.
    async fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// Their orders at every branch, newest first.
    async fn orders(
        &self,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<OrderConnection> {
        Ok(OrderConnection::new(OrderSearch::of_diner(&self.0), PageRequest::new(first, after.as_deref())?))
    }

    /// Their cart at a branch; null if there is no such branch.
    async fn cart(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The branch.")] branch_id: BranchId,
    ) -> Option<Result<Cart>> {
        nullable(async { Ok(carts::get(ctx.app(), &self.0, branch_id).await?.map(Cart)) }).await
    }
}

pub struct Employee(Arc<employee::Model>);

/// Someone who works for the platform, a restaurant or a branch.
#[Object]
impl Employee {
    /// Their id.
    async fn id(&self) -> EmployeeId {
        self.0.id
    }

    /// What they sign in with, in lower case.
    async fn username(&self) -> &str {
        &self.0.username
    }

    /// Null for the platform's own staff.
    async fn restaurant_id(&self) -> Option<RestaurantId> {
        self.0.restaurant_id
    }

    /// Null for those who work across a restaurant or the platform.
    async fn branch_id(&self) -> Option<BranchId> {
        self.0.branch_id
    }

    /// A manager holds every permission where they work.
    async fn is_manager(&self) -> bool {
        self.0.is_manager
    }

    /// What they may do there. HANDLE_ORDERS and CANCEL_ORDERS bring VIEW_ORDERS with them.
    async fn permissions(&self) -> Vec<Permission> {
        access::permissions(&self.0)
    }

    /// Who added them.
    async fn created(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
        Stamp::within(ctx, Scope::of(&self.0), self.0.created_at, self.0.created_by)
    }

    /// Who last changed their record.
    async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
        Stamp::within(ctx, Scope::of(&self.0), self.0.updated_at, self.0.updated_by)
    }
}

payload! {
    /// A token, or why there is none.
    SignInPayload(Token) {
        /// Send it as `Authorization: Bearer TOKEN`.
        token: String = |token| token.token,
        /// Renew it before this.
        expires_at: Timestamp = |token| token.expires_at,
    }
}

payload! {
    /// The result of signing out.
    SignOutPayload(()) {}
}

payload! {
    /// An employee, or why nothing changed.
    EmployeePayload(employee::Model) {
        /// As they now stand.
        employee: Employee = |employee| Employee(Arc::new(employee)),
    }
}

#[derive(Default)]
pub struct AccountQuery;

#[Object]
impl AccountQuery {
    /// The signed-in diner; null for anyone else.
    async fn viewer(&self, ctx: &Context<'_>) -> Option<Diner> {
        ctx.diner().ok().cloned().map(Diner)
    }

    /// The signed-in employee; null for anyone else.
    async fn staff_viewer(&self, ctx: &Context<'_>) -> Option<Employee> {
        ctx.staff().ok().map(|staff| Employee(staff.record().clone()))
    }
}

#[derive(Default)]
pub struct AccountMutation;

#[Object]
impl AccountMutation {
    /// Public.
    async fn staff_sign_in(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "In any letter case.")] username: String,
        #[graphql(secret, desc = "Their password.")] password: String,
    ) -> Result<SignInPayload> {
        SignInPayload::of(sign_in::staff(ctx.app(), ctx.caller().address, &username, password)).await
    }

    /// Public: a new diner with no account, as at a table's QR code.
    async fn guest_sign_in(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "What to call them.")] name: Option<String>,
    ) -> Result<SignInPayload> {
        SignInPayload::of(sign_in::guest(ctx.app(), ctx.caller().address, name.as_deref())).await
    }

    /// Staff and diners: a fresh token for the same sign-in.
    async fn token_renew(&self, ctx: &Context<'_>) -> Result<SignInPayload> {
        SignInPayload::of(sign_in::renew(ctx.app(), ctx.session()?)).await
    }

    /// Staff and diners: ends this sign-in and its sockets, at once on this server and within a second on all.
    async fn sign_out(&self, ctx: &Context<'_>) -> Result<SignOutPayload> {
        SignOutPayload::of(sign_in::sign_out(ctx.app(), ctx.session()?)).await
    }

    /// Staff with MANAGE_EMPLOYEES. Nobody can grant a permission that they lack.
    async fn employee_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where they work.")] branch_id: BranchId,
        #[graphql(desc = "Their account.")] input: EmployeeInput,
    ) -> Result<EmployeePayload> {
        EmployeePayload::of(employees::create(ctx.app(), ctx.staff()?, branch_id, input)).await
    }

    /// Staff with MANAGE_EMPLOYEES. It takes effect within a second, and closes the employee's sockets.
    async fn employee_set_permissions(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The employee.")] id: EmployeeId,
        #[graphql(desc = "All that they may do from now on.")] permissions: Vec<Permission>,
    ) -> Result<EmployeePayload> {
        EmployeePayload::of(employees::set_permissions(ctx.app(), ctx.staff()?, id, permissions)).await
    }
}
