//! Permissions as values: a use case takes a `Grant`, and only a check can make one.

use std::{marker::PhantomData, sync::Arc};

use canteen_entities::{
    BranchId, EmployeeId, RestaurantId, diner,
    employee::{self, Permission},
};
use sea_orm::Iterable;

use crate::{App, Error, Refusal, Result, log::heads};

#[derive(Clone, Default)]
pub enum Viewer {
    #[default]
    Anonymous,
    Diner(Diner),
    Staff(Staff),
}

impl Viewer {
    pub fn diner(&self) -> Result<&Diner> {
        if let Self::Diner(diner) = self { Ok(diner) } else { Err(self.wrong_audience()) }
    }

    pub fn staff(&self) -> Result<&Staff> {
        if let Self::Staff(staff) = self { Ok(staff) } else { Err(self.wrong_audience()) }
    }

    /// Whether they are staff whose reach includes `scope`.
    pub fn works_at(&self, scope: Scope) -> bool {
        self.staff().is_ok_and(|staff| staff.scope().includes(scope))
    }

    /// Refuses all but staff whose reach includes the branch.
    pub async fn require_staff_of(&self, app: &App, id: BranchId) -> Result<()> {
        let within = Scope::of_branch(app, id).await?.is_some_and(|scope| self.works_at(scope));
        if within { Ok(()) } else { Err(self.wrong_audience()) }
    }

    pub fn wrong_audience(&self) -> Error {
        if matches!(self, Self::Anonymous) { Error::Unauthenticated } else { Error::Forbidden }
    }
}

/// A diner whose token has been checked.
#[derive(Clone)]
pub struct Diner(pub(super) Arc<diner::Model>);

impl std::ops::Deref for Diner {
    type Target = Arc<diner::Model>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// An employee whose token has been checked.
#[derive(Clone)]
pub struct Staff(pub(super) Arc<employee::Model>);

/// A level of the platform, with everything below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Platform,
    Restaurant(RestaurantId),
    Branch(RestaurantId, BranchId),
}

impl Scope {
    pub fn of(employee: &employee::Model) -> Self {
        match (employee.restaurant_id, employee.branch_id) {
            (Some(restaurant), Some(branch)) => Self::Branch(restaurant, branch),
            (Some(restaurant), None) => Self::Restaurant(restaurant),
            (None, _) => Self::Platform,
        }
    }

    pub fn restaurant_id(self) -> Option<RestaurantId> {
        if let Self::Restaurant(id) | Self::Branch(id, _) = self { Some(id) } else { None }
    }

    pub fn branch_id(self) -> Option<BranchId> {
        if let Self::Branch(_, id) = self { Some(id) } else { None }
    }

    pub fn includes(self, other: Self) -> bool {
        match self {
            Self::Platform => true,
            Self::Restaurant(id) => other.restaurant_id() == Some(id),
            Self::Branch(..) => self == other,
        }
    }

    pub(crate) async fn of_branch(app: &App, id: BranchId) -> Result<Option<Self>> {
        Ok(heads::get(app, id).await?.map(|head| Self::Branch(head.restaurant_id, id)))
    }
}

/// The permissions of an employee, listed or implied.
pub fn permissions(employee: &employee::Model) -> Vec<Permission> {
    Permission::iter().filter(|permission| holds(employee, *permission)).collect()
}

fn holds(employee: &employee::Model, permission: Permission) -> bool {
    let listed = |permission| employee.is_manager || employee.permissions.contains(&permission);
    match permission {
        Permission::ManageRestaurants => listed(permission) && Scope::of(employee) == Scope::Platform,
        // Whoever changes an order is shown it.
        Permission::ViewOrders => {
            [permission, Permission::HandleOrders, Permission::CancelOrders].into_iter().any(listed)
        }
        _ => listed(permission),
    }
}

impl Staff {
    pub fn record(&self) -> &Arc<employee::Model> {
        &self.0
    }

    pub fn scope(&self) -> Scope {
        Scope::of(&self.0)
    }

    pub fn holds(&self, permission: Permission) -> bool {
        holds(&self.0, permission)
    }

    pub fn on_platform<P: Can>(&self) -> Result<Grant<P, ()>> {
        self.grant(Scope::Platform, ())
    }

    pub fn at_restaurant<P: Can>(&self, id: RestaurantId) -> Result<Grant<P, RestaurantId>> {
        self.grant(Scope::Restaurant(id), id)
    }

    /// For a branch that the caller names in `field`.
    pub async fn at_branch<P: Can>(&self, app: &App, field: &str, id: BranchId) -> Result<Grant<P>> {
        self.grant(Scope::of_branch(app, id).await?.ok_or_else(|| Refusal::not_found(field))?, id)
    }

    /// For the branch of a record that the caller names in `field`. Someone else's record looks like a missing one.
    pub(crate) async fn over_record<P: Can>(&self, app: &App, field: &str, branch: BranchId) -> Result<Grant<P>> {
        let scope = Scope::of_branch(app, branch).await?.filter(|scope| self.scope().includes(*scope));
        self.grant(scope.ok_or_else(|| Refusal::not_found(field))?, branch)
    }

    pub(super) fn grant<P: Can, At>(&self, scope: Scope, at: At) -> Result<Grant<P, At>> {
        if !(self.scope().includes(scope) && self.holds(P::PERMISSION)) {
            return Err(Error::Forbidden);
        }
        Ok(Grant { by: self.0.id, at, permission: PhantomData })
    }
}

/// Proof that an employee holds the permission `P` at a branch, a restaurant or the platform.
pub struct Grant<P, At = BranchId> {
    by: EmployeeId,
    at: At,
    permission: PhantomData<P>,
}

impl<P, At: Copy> Grant<P, At> {
    pub fn by(&self) -> EmployeeId {
        self.by
    }

    pub fn at(&self) -> At {
        self.at
    }
}

pub trait Can: Send + Sync {
    const PERMISSION: Permission;
}

/// The permissions as types, so that a grant of the wrong one does not compile.
pub mod can {
    macro_rules! permissions {
        ($($name:ident),*) => {$(
            pub struct $name;

            impl super::Can for $name {
                const PERMISSION: super::Permission = super::Permission::$name;
            }
        )*};
    }

    permissions!(ViewOrders, ManageCatalog, ManageStock, ManageBranches, ManageEmployees, ManageRestaurants);
}
