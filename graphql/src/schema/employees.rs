//! Employees and their sign-ins.

use std::sync::Arc;

use async_graphql::{Context, Enum, Object};
use canteen_domain::{
    Result,
    accounts::{
        access::{self, Scope},
        employees::{self, EmployeeFilter, EmployeeInput, EmployeePatch},
        passwords,
    },
    branches,
    page::PageRequest,
};
use canteen_entities::{
    BranchId, EmployeeId, RestaurantId, SignInId, Timestamp, employee,
    role::{self, Permission},
    sign_in,
};

use super::{
    branches::{Branch, BranchConnection},
    connection::paged,
    payload::payload,
    record::record,
    restaurants::Restaurant,
    roles::Role,
    stamp::Stamp,
};
use crate::context::{Resolving, level, nullable, or_null};

/// One of the three levels at which people work.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
pub enum Level {
    Platform,
    Restaurant,
    Branch,
}

impl From<Scope> for Level {
    fn from(scope: Scope) -> Self {
        match scope {
            Scope::Platform => Self::Platform,
            Scope::Restaurant(_) => Self::Restaurant,
            Scope::Branch(..) => Self::Branch,
        }
    }
}

pub struct Employee(pub Arc<employee::Model>);

impl Employee {
    fn of(record: employee::Model) -> Self {
        Self(Arc::new(record))
    }

    async fn held_roles(&self, ctx: &Context<'_>) -> Result<Vec<role::Model>> {
        Ok(ctx.loaders().roles.all(self.0.id).await?.into_iter().map(|(_, role)| role).collect())
    }
}

record! {
    /// Someone who works for the platform, a restaurant or a branch. For them, and for staff with MANAGE_EMPLOYEES there.
    Employee {
        /// Their id.
        id: EmployeeId,
        /// What they sign in with, in lower case.
        username: String,
        /// What they are called.
        name: Option<String>,
        /// The digits of their phone number.
        phone: Option<String>,
        /// Whether they can sign in.
        enabled: bool,
        /// Whether they must change their password before anything else.
        must_change_password: bool,
        /// Null for the platform's own staff.
        restaurant_id: Option<RestaurantId>,
        /// Null for those who work across a restaurant or the platform.
        branch_id: Option<BranchId>,
        /// A manager holds every permission where they work.
        is_manager: bool,
    }
    impl {
        /// Where their permissions hold: there, and everywhere below it.
        async fn level(&self) -> Level {
            Scope::of(&self.0).into()
        }

        /// Null for the platform's own staff.
        async fn restaurant(&self, ctx: &Context<'_>) -> Option<Result<Restaurant>> {
            Some(ctx.loaders().restaurants.one(self.0.restaurant_id?).await.map(Restaurant))
        }

        /// Null for those who work across a restaurant or the platform.
        async fn branch(&self, ctx: &Context<'_>) -> Option<Result<Branch>> {
            Some(ctx.loaders().branches.one(self.0.branch_id?).await.map(|branch| Branch(Arc::new(branch))))
        }

        /// Their roles, oldest first.
        async fn roles(&self, ctx: &Context<'_>) -> Result<Vec<Role>> {
            Ok(self.held_roles(ctx).await?.into_iter().map(Role).collect())
        }

        /// All that they may do, by their roles and by what those bring. Build menus from it.
        async fn permissions(&self, ctx: &Context<'_>) -> Result<Vec<Permission>> {
            Ok(access::permissions(&self.0, &self.held_roles(ctx).await?))
        }

        /// For themselves alone: the branches at which those permissions hold.
        async fn branches(
            &self, ctx: &Context<'_>,
            #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
        ) -> Option<Result<BranchConnection>> {
            or_null(async {
                if ctx.viewer().employee()?.record().id != self.0.id {
                    return Err(canteen_domain::Error::Forbidden);
                }
                branches::list(ctx.app(), Scope::of(&self.0), PageRequest::new(first, after.as_deref())?).await.map(BranchConnection)
            })
            .await
        }

        /// Where they are signed in, newest first.
        async fn sign_ins(&self, ctx: &Context<'_>) -> Result<Vec<SignIn>> {
            ctx.staff()?;
            Ok(ctx.loaders().sign_ins.all(self.0.id).await?.into_iter().map(SignIn).collect())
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
}

pub struct SignIn(sign_in::Model);

record! {
    /// One device on which an employee is signed in.
    SignIn {
        /// Its id.
        id: SignInId,
        /// The network address from which it was made.
        address: Option<String>,
        /// When.
        created_at: Timestamp,
        /// When it ends unless its token is renewed.
        expires_at: Timestamp,
    }
    impl {
        /// Whether it is the one that is asking.
        async fn is_current(&self, ctx: &Context<'_>) -> bool {
            ctx.session().is_ok_and(|session| session.id == self.0.id)
        }
    }
}

paged! {
    /// A page of employees, oldest first.
    counted EmployeeConnection, EmployeeEdge, Employee(Arc<employee::Model>) by id
}

payload! {
    /// An employee, or why nothing changed.
    EmployeePayload(employee::Model) {
        /// As they now stand.
        employee: Employee = Employee::of,
    }
}

payload! {
    /// A password that has been reset, or why nothing changed.
    PasswordResetPayload((employee::Model, String)) {
        /// As they now stand.
        employee: Employee = |(employee, _)| Employee::of(employee),
        /// It is shown only here, and must be changed at first use.
        temporary_password: String = |(_, password)| password,
    }
}

#[derive(Default)]
pub struct EmployeeQuery;

#[Object]
impl EmployeeQuery {
    /// Staff with MANAGE_EMPLOYEES: those who work at a level, and below it.
    async fn employees(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "A restaurant as a whole.")] restaurant_id: Option<RestaurantId>,
        #[graphql(desc = "One branch. With neither: the viewer's own level.")] branch_id: Option<BranchId>,
        #[graphql(desc = "Omitted: all of them.")] filter: Option<EmployeeFilter>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<EmployeeConnection>> {
        or_null(async {
            let grant = level(ctx, restaurant_id, branch_id).await?;
            let (page, total) = employees::list(
                ctx.app(),
                grant,
                filter.unwrap_or_default(),
                PageRequest::new(first, after.as_deref())?,
            )
            .await?;
            Ok(EmployeeConnection((page.map(Arc::new), total)))
        })
        .await
    }

    /// Staff with MANAGE_EMPLOYEES.
    async fn employee(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Their id.")] id: EmployeeId,
    ) -> Option<Result<Employee>> {
        nullable(async { Ok(employees::find(ctx.app(), ctx.staff()?.at_own_level()?, id).await?.map(Employee::of)) })
            .await
    }
}

#[derive(Default)]
pub struct EmployeeMutation;

#[Object]
impl EmployeeMutation {
    /// Staff with MANAGE_EMPLOYEES. Nobody can give a role with a permission that they lack.
    async fn employee_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "A restaurant as a whole.")] restaurant_id: Option<RestaurantId>,
        #[graphql(desc = "One branch. With neither: the viewer's own level.")] branch_id: Option<BranchId>,
        #[graphql(desc = "The employee.")] input: EmployeeInput,
    ) -> Result<EmployeePayload> {
        EmployeePayload::of(async {
            employees::create(ctx.app(), ctx.staff()?, level(ctx, restaurant_id, branch_id).await?, input).await
        })
        .await
    }

    /// Staff with MANAGE_EMPLOYEES and all of that employee's permissions: edits, enables or disables them. It takes
    /// effect within a second, and closes their sockets. LAST_MANAGER if their level would be left with none.
    async fn employee_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The employee.")] id: EmployeeId,
        #[graphql(desc = "What changes.")] input: EmployeePatch,
    ) -> Result<EmployeePayload> {
        EmployeePayload::of(employees::update(ctx.app(), ctx.staff()?, id, input)).await
    }

    /// Staff with MANAGE_EMPLOYEES and all of that employee's permissions. It ends the employee's sign-ins.
    async fn employee_password_reset(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The employee.")] id: EmployeeId,
        #[graphql(secret, desc = "Omitted: a random one.")] password: Option<String>,
    ) -> Result<PasswordResetPayload> {
        PasswordResetPayload::of(passwords::reset(ctx.app(), ctx.staff()?, id, password)).await
    }
}
