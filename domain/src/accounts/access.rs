//! Permissions as values: a use case takes a `Grant`, and only a check can make one.

use std::{marker::PhantomData, sync::Arc};

use canteen_entities::{
    BranchId, EmployeeId, MemberId, RestaurantId, diner, employee, restaurant,
    role::{self, Permission},
};
use sea_orm::{ColumnTrait, Condition, EntityTrait, Iterable};

use crate::{App, Error, Refusal, Result, journal::Author, log::heads};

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
        self.employee().ok().filter(|staff| !staff.record.must_change_password).ok_or_else(|| self.wrong_audience())
    }

    /// As `staff`, also for one who has yet to change their password.
    pub fn employee(&self) -> Result<&Staff> {
        if let Self::Staff(staff) = self { Ok(staff) } else { Err(self.wrong_audience()) }
    }

    /// Whether they are staff whose reach includes `scope`.
    pub fn works_at(&self, scope: Scope) -> bool {
        self.staff().is_ok_and(|staff| staff.scope().includes(scope))
    }

    /// Whether they are staff with this permission there, if there is such a place.
    pub fn may(&self, permission: Permission, scope: Option<Scope>) -> bool {
        self.staff().is_ok_and(|staff| staff.holds(permission)) && scope.is_some_and(|scope| self.works_at(scope))
    }

    pub fn require_staff_within(&self, scope: Scope) -> Result<()> {
        if self.works_at(scope) { Ok(()) } else { Err(self.wrong_audience()) }
    }

    /// Refuses all but staff whose reach includes the branch.
    pub async fn require_staff_of(&self, app: &App, id: BranchId) -> Result<()> {
        self.require_staff_within(Scope::of_branch(app, id).await?.ok_or_else(|| self.wrong_audience())?)
    }

    pub fn wrong_audience(&self) -> Error {
        match self {
            Self::Anonymous => Error::Unauthenticated,
            Self::Staff(staff) if staff.record.must_change_password => Error::PasswordChangeRequired,
            _ => Error::Forbidden,
        }
    }
}

/// A diner whose token has been checked.
#[derive(Clone)]
pub struct Diner {
    pub(super) record: Arc<diner::Model>,
    /// The rosters that they are on. Whatever changes these refreshes their sign-ins.
    pub(crate) memberships: Arc<[(RestaurantId, MemberId)]>,
}

impl Diner {
    pub fn member_id(&self, restaurant_id: RestaurantId) -> Option<MemberId> {
        self.memberships.iter().find(|(at, _)| *at == restaurant_id).map(|(_, id)| *id)
    }

    /// Counts one write against their rate.
    pub(crate) async fn take_turn(&self, app: &App) -> Result<()> {
        app.take_turn(&format!("writes:{}", self.id), crate::limits::WRITES_PER_DINER).await
    }
}

impl std::ops::Deref for Diner {
    type Target = Arc<diner::Model>;

    fn deref(&self) -> &Self::Target {
        &self.record
    }
}

/// An employee whose token has been checked.
#[derive(Clone)]
pub struct Staff {
    record: Arc<employee::Model>,
    permissions: Arc<[Permission]>,
}

/// A level of the platform, with everything below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scope {
    Platform,
    Restaurant(RestaurantId),
    Branch(RestaurantId, BranchId),
}

impl Scope {
    pub fn new(restaurant_id: Option<RestaurantId>, branch_id: Option<BranchId>) -> Self {
        match (restaurant_id, branch_id) {
            (Some(restaurant), Some(branch)) => Self::Branch(restaurant, branch),
            (Some(restaurant), None) => Self::Restaurant(restaurant),
            (None, _) => Self::Platform,
        }
    }

    pub fn of(employee: &employee::Model) -> Self {
        Self::new(employee.restaurant_id, employee.branch_id)
    }

    pub fn of_role(role: &role::Model) -> Self {
        Self::new(role.restaurant_id, role.branch_id)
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

    /// The rows, with these two columns, of this level and of those below it.
    pub(crate) fn holding<C: ColumnTrait>(self, restaurant_id: C, branch_id: C) -> Condition {
        Condition::all()
            .add_option(self.restaurant_id().map(|id| restaurant_id.eq(id)))
            .add_option(self.branch_id().map(|id| branch_id.eq(id)))
    }

    /// As `holding`, for this level alone.
    pub(crate) fn owning<C: ColumnTrait>(self, restaurant_id: C, branch_id: C) -> Condition {
        Condition::all()
            .add(self.restaurant_id().map_or(restaurant_id.is_null(), |id| restaurant_id.eq(id)))
            .add(self.branch_id().map_or(branch_id.is_null(), |id| branch_id.eq(id)))
    }

    pub(crate) async fn of_branch(app: &App, id: BranchId) -> Result<Option<Self>> {
        Ok(heads::get(app, id).await?.map(|head| Self::Branch(head.restaurant_id, id)))
    }
}

/// What an employee with these roles may do, listed or implied.
pub fn permissions(employee: &employee::Model, roles: &[role::Model]) -> Vec<Permission> {
    let listed: Vec<_> = match employee.is_manager {
        true => Permission::iter().collect(),
        false => roles.iter().flat_map(|role| role.permissions.iter().copied()).collect(),
    };
    let counts =
        |permission: &Permission| *permission != Permission::ManageRestaurants || employee.restaurant_id.is_none();
    Permission::iter().filter(|wanted| listed.iter().any(|held| brings(*held, *wanted))).filter(counts).collect()
}

/// Whoever changes an order, a table or a wallet is shown it.
fn brings(held: Permission, wanted: Permission) -> bool {
    use Permission::*;
    held == wanted
        || matches!(
            (held, wanted),
            (HandleOrders | CancelOrders | TakeOrders | ServeTables | ManageTables, ViewOrders)
                | (ManageTables, ServeTables)
                | (ManageWallets, ManageMembers)
        )
}

impl Staff {
    pub(super) fn new(record: employee::Model, roles: &[role::Model]) -> Self {
        let permissions = if record.must_change_password { Vec::new() } else { permissions(&record, roles) };
        Self { record: Arc::new(record), permissions: permissions.into() }
    }

    pub fn record(&self) -> &Arc<employee::Model> {
        &self.record
    }

    pub fn scope(&self) -> Scope {
        Scope::of(&self.record)
    }

    pub fn permissions(&self) -> &Arc<[Permission]> {
        &self.permissions
    }

    pub fn holds(&self, permission: Permission) -> bool {
        self.permissions.contains(&permission)
    }

    /// Nobody grants what they lack, or takes away what they could not give back.
    pub(super) fn could_grant(&self, permissions: &[Permission]) -> Result<()> {
        if permissions.iter().all(|permission| self.holds(*permission)) { Ok(()) } else { Err(Error::Forbidden) }
    }

    /// A manager also holds the permissions of later versions, so only a manager makes or changes one.
    pub(crate) fn could_appoint_a_manager(&self) -> Result<()> {
        if self.record.is_manager { Ok(()) } else { Err(Error::Forbidden) }
    }

    pub fn on_platform<P: Can>(&self) -> Result<Grant<P, ()>> {
        self.grant(Scope::Platform, ())
    }

    pub fn at_restaurant<P: Can>(&self, id: RestaurantId) -> Result<Grant<P, RestaurantId>> {
        self.grant(Scope::Restaurant(id), id)
    }

    pub fn at_own_level<P: Can>(&self) -> Result<Grant<P, ()>> {
        self.grant(self.scope(), ())
    }

    /// For the branch named, or else the restaurant named, or else their own level.
    pub async fn at_level<P: Can>(
        &self,
        app: &App,
        restaurant_id: Option<RestaurantId>,
        branch_id: Option<BranchId>,
    ) -> Result<Grant<P, ()>> {
        match (restaurant_id, branch_id) {
            (_, Some(id)) => {
                let fits = |scope: &Scope| restaurant_id.is_none_or(|named| scope.restaurant_id() == Some(named));
                let scope = Scope::of_branch(app, id).await?.filter(fits);
                self.grant(scope.ok_or_else(|| Refusal::not_found("branchId"))?, ())
            }
            (Some(id), None) => {
                let grant = self.grant(Scope::Restaurant(id), ())?;
                let found = restaurant::Entity::find_by_id(id).one(app.db.reader()).await?;
                Ok(found.map(|_| grant).ok_or_else(|| Refusal::not_found("restaurantId"))?)
            }
            (None, None) => self.at_own_level(),
        }
    }

    /// For the restaurant that the caller names in `restaurantId`, if there is one.
    pub async fn in_restaurant<P: Can>(&self, app: &App, id: RestaurantId) -> Result<Grant<P, RestaurantId>> {
        self.at_level::<P>(app, Some(id), None).await.and_then(|_| self.at_restaurant(id))
    }

    /// As `over_record`, for a record of a restaurant's own.
    pub(crate) fn over_restaurant_record<P: Can>(
        &self,
        field: &str,
        id: Option<RestaurantId>,
    ) -> Result<Grant<P, RestaurantId>> {
        self.at_restaurant(id.filter(|id| self.works_for(*id)).ok_or_else(|| Refusal::not_found(field))?)
    }

    /// Whether they work above the restaurant, across it, or at one of its branches.
    pub(crate) fn works_for(&self, id: RestaurantId) -> bool {
        self.record.restaurant_id.is_none_or(|own| own == id)
    }

    /// For a branch that the caller names in `field`.
    pub async fn at_branch<P: Can>(&self, app: &App, field: &str, id: BranchId) -> Result<Grant<P>> {
        self.grant(Scope::of_branch(app, id).await?.ok_or_else(|| Refusal::not_found(field))?, id)
    }

    /// For the branch of a record that the caller names in `field`, if there is such a record.
    pub(crate) async fn over_record<P: Can>(
        &self,
        app: &App,
        field: &str,
        branch: Option<BranchId>,
    ) -> Result<Grant<P>> {
        let branch = branch.ok_or_else(|| Refusal::not_found(field))?;
        self.over(field, Scope::of_branch(app, branch).await?, branch)
    }

    /// Someone else's record looks like a missing one.
    pub(super) fn over<P: Can, At>(&self, field: &str, scope: Option<Scope>, at: At) -> Result<Grant<P, At>> {
        self.grant(scope.filter(|scope| self.scope().includes(*scope)).ok_or_else(|| Refusal::not_found(field))?, at)
    }

    fn grant<P: Can, At>(&self, scope: Scope, at: At) -> Result<Grant<P, At>> {
        if !(self.scope().includes(scope) && self.holds(P::PERMISSION)) {
            return Err(Error::Forbidden);
        }
        Ok(Grant { author: Author { by: self.record.id, scope }, at, permission: PhantomData })
    }
}

/// Proof that an employee holds the permission `P` at a branch, a restaurant or the platform.
pub struct Grant<P, At = BranchId> {
    author: Author,
    at: At,
    permission: PhantomData<P>,
}

impl<P, At: Copy> Grant<P, At> {
    pub fn by(&self) -> EmployeeId {
        self.author.by
    }

    pub fn at(&self) -> At {
        self.at
    }

    pub(crate) fn scope(&self) -> Scope {
        self.author.scope
    }

    pub(crate) fn author(&self) -> Author {
        self.author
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

    permissions!(
        ViewOrders,
        HandleOrders,
        CancelOrders,
        TakeOrders,
        ServeTables,
        ManageTables,
        ManageCatalog,
        ManageMenus,
        ManageStock,
        ManageBranches,
        ManageEmployees,
        ManageMembers,
        ManageWallets,
        ManagePayments,
        ViewReports,
        ViewAuditLog,
        ManageRestaurants
    );
}
