//! Adding, finding and changing employees. None is ever deleted, since records name who made them.

use async_graphql::{InputObject, MaybeUndefined};
use canteen_entities::{
    BranchId, EmployeeId, RestaurantId, RoleId,
    audit_entry::AuditSubject,
    employee::{Column, Entity, Model},
    employee_role, role,
};
use sea_orm::{ColumnTrait, Condition, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect, QueryTrait};

use super::{
    access::{Grant, Scope, Staff, can, permissions},
    new_account::NewAccount,
    office::{Office, sign_ins_of},
    roles,
};
use crate::{
    App, Refusal, Result, UserErrorCode, check,
    journal::{Facts, Subject, facts},
    page::{Page, PageRequest},
    text, words,
};

pub(super) type MayManage = Grant<can::ManageEmployees, ()>;

/// A new employee.
#[derive(InputObject)]
pub struct EmployeeInput {
    /// Unique across the platform, in any letter case. It cannot change.
    pub username: String,
    /// At least 8 characters.
    #[graphql(secret)]
    pub password: String,
    /// Whether they must choose another at first use.
    #[graphql(default = false)]
    pub must_change_password: bool,
    /// What they are called.
    pub name: Option<String>,
    /// Where to reach them.
    pub phone: Option<String>,
    /// Roles of their level, or of one above it.
    #[graphql(default)]
    pub role_ids: Vec<RoleId>,
    /// A manager holds every permission at their level. Only a manager can make one.
    #[graphql(default = false)]
    pub is_manager: bool,
}

/// Only what is given changes.
#[derive(Default, InputObject)]
pub struct EmployeePatch {
    /// Null removes it.
    pub name: MaybeUndefined<String>,
    /// Null removes it.
    pub phone: MaybeUndefined<String>,
    /// All their roles from now on.
    pub role_ids: Option<Vec<RoleId>>,
    /// Only a manager can change this.
    pub is_manager: Option<bool>,
    /// Disabling them ends their sign-ins.
    pub enabled: Option<bool>,
}

/// An employee must match all that is given.
#[derive(Default, InputObject)]
pub struct EmployeeFilter {
    /// Part of their username, name or phone number, in any letter case.
    pub text: Option<String>,
    /// Whether they can sign in.
    pub enabled: Option<bool>,
    /// A role that they have.
    pub role_id: Option<RoleId>,
}

/// An employee with their roles.
#[derive(Clone)]
pub(crate) struct Profile {
    pub employee: Model,
    pub roles: Vec<role::Model>,
}

impl Subject for Profile {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::Employee, self.employee.id.0, &self.employee.username)
    }

    fn facts(&self) -> Facts {
        let Model { name, phone, is_manager, enabled, .. } = self.employee.clone();
        let roles: Vec<String> = self.roles.iter().map(|role| role.name.clone()).collect();
        // Roles of two levels can share a name.
        let ids: Vec<RoleId> = self.roles.iter().map(|role| role.id).collect();
        facts! { "name": name, "phone": phone, "isManager": is_manager, "enabled": enabled, "roles": roles, "roleIds": ids }
    }
}

pub(super) fn search_text(employee: &Model) -> String {
    let parts = [Some(&employee.username), employee.name.as_ref(), employee.phone.as_ref()];
    parts.into_iter().flatten().map(|part| words::fold(part) + " ").collect()
}

/// The employee that `field` names, if `staff` holds all that they do: whoever can change an account can take it over.
pub(super) async fn subordinate(
    office: &Office,
    staff: &Staff,
    field: &str,
    id: EmployeeId,
) -> Result<(Profile, MayManage)> {
    let employee = Entity::find_by_id(id).one(&office.tx).await?.ok_or_else(|| Refusal::not_found(field))?;
    let grant = staff.over(field, Some(Scope::of(&employee)), ())?;
    let roles = roles::of(&office.tx, id).await?;
    if employee.is_manager {
        staff.could_appoint_a_manager()?;
    }
    staff.could_grant(&permissions(&employee, &roles))?;
    Ok((Profile { employee, roles }, grant))
}

pub async fn create(app: &App, staff: &Staff, grant: MayManage, input: EmployeeInput) -> Result<Model> {
    if input.is_manager {
        staff.could_appoint_a_manager()?;
    }
    let (name, phone) =
        (check::optional_name("name", input.name.as_deref())?, check::optional_phone(input.phone.as_deref())?);
    let account = NewAccount::prepare(app, "", &input.username, input.password).await?;
    let mut office = Office::lock(app).await?;
    let (is_manager, must_change_password) = (input.is_manager, input.must_change_password);
    let employee = Model {
        name,
        phone,
        is_manager,
        must_change_password,
        ..account.record(app, grant.scope(), Some(grant.by()))?
    };
    account.insert(&office.tx, &employee).await?;
    let profile = Profile { roles: roles::give(&mut office, staff, &employee, input.role_ids).await?, employee };
    office.journal.record(app, grant.author(), None, Some(&profile))?;
    office.commit(app).await?;
    Ok(profile.employee)
}

pub async fn update(app: &App, staff: &Staff, id: EmployeeId, patch: EmployeePatch) -> Result<Model> {
    let mut office = Office::lock(app).await?;
    let (before, grant) = subordinate(&office, staff, "id", id).await?;
    let Profile { mut employee, mut roles } = before.clone();
    if let Some(name) = patch.name.as_opt_deref() {
        employee.name = check::optional_name("name", name)?;
    }
    if let Some(phone) = patch.phone.as_opt_deref() {
        employee.phone = check::optional_phone(phone)?;
    }
    employee.enabled = patch.enabled.unwrap_or(employee.enabled);
    employee.is_manager = patch.is_manager.unwrap_or(employee.is_manager);
    if employee.is_manager {
        staff.could_appoint_a_manager()?;
    }
    let manages = |employee: &Model| employee.is_manager && employee.enabled;
    if manages(&before.employee) && !manages(&employee) {
        require_another_manager(&office, &employee).await?;
    }
    if let Some(ids) = patch.role_ids {
        roles = roles::give(&mut office, staff, &employee, ids).await?;
    }
    (employee.search_text, employee.updated_at, employee.updated_by) = (search_text(&employee), app.now(), grant.by());
    office.writes.put::<Entity>([&employee]);
    if employee.enabled {
        office.refresh(sign_ins_of(id)).await?
    } else {
        office.end(sign_ins_of(id)).await?
    }
    let after = Profile { employee, roles };
    office.journal.record(app, grant.author(), Some(&before), Some(&after))?;
    office.commit(app).await?;
    Ok(after.employee)
}

async fn require_another_manager(office: &Office, leaving: &Model) -> Result<()> {
    let others = Entity::find()
        .filter(Scope::of(leaving).owning(Column::RestaurantId, Column::BranchId))
        .filter(Column::IsManager.eq(true))
        .filter(Column::Enabled.eq(true))
        .filter(Column::Id.ne(leaving.id));
    let last = || text!("Make someone else a manager here first.", "请先为此层级指定另一位管理员。");
    Ok(others.one(&office.tx).await?.map(drop).ok_or_else(|| UserErrorCode::LastManager.because(last()).at("id"))?)
}

/// Those of the grant's level and of the levels below it, oldest first, and how many match in all.
pub async fn list(
    app: &App,
    grant: MayManage,
    filter: EmployeeFilter,
    request: PageRequest,
) -> Result<(Page<Model>, usize)> {
    let holders = |role: RoleId| {
        let links = employee_role::Entity::find().filter(employee_role::Column::RoleId.eq(role));
        Column::Id.in_subquery(links.select_only().column(employee_role::Column::EmployeeId).into_query())
    };
    let matching = Condition::all()
        .add(grant.scope().holding(Column::RestaurantId, Column::BranchId))
        .add(words::has_all(Column::SearchText, &words::terms("text", filter.text.as_deref())?))
        .add_option(filter.enabled.map(|enabled| Column::Enabled.eq(enabled)))
        .add_option(filter.role_id.map(holders));
    request.counted(app, Entity::find().filter(matching), Column::Id).await
}

pub async fn find(app: &App, grant: MayManage, id: EmployeeId) -> Result<Option<Model>> {
    let employee = Entity::find_by_id(id).one(app.db.reader()).await?;
    Ok(employee.filter(|employee| grant.scope().includes(Scope::of(employee))))
}

/// The usernames of these employees.
pub async fn usernames(app: &App, ids: &[EmployeeId]) -> Result<Vec<(EmployeeId, String)>> {
    let employees = Entity::find().filter(Column::Id.is_in(ids.iter().copied()));
    Ok(employees.select_only().columns([Column::Id, Column::Username]).into_tuple().all(app.db.reader()).await?)
}

/// The enabled employees of a branch and of its restaurant as a whole, each with what they may do.
pub(crate) async fn serving(
    db: &impl ConnectionTrait,
    restaurant_id: RestaurantId,
    branch_id: BranchId,
) -> Result<Vec<(EmployeeId, Vec<role::Permission>)>> {
    let here = Condition::any().add(Column::BranchId.eq(branch_id)).add(Column::BranchId.is_null());
    let staff = Entity::find().filter(Column::RestaurantId.eq(restaurant_id)).filter(here);
    let staff = staff.filter(Column::Enabled.eq(true)).all(db).await?;
    let held = roles::held_in(db, &Vec::from_iter(staff.iter().map(|employee| employee.id))).await?;
    let with_permissions = |employee: &Model| {
        let roles: Vec<_> = held.iter().filter(|(id, _)| *id == employee.id).map(|(_, role)| role.clone()).collect();
        (employee.id, permissions(employee, &roles))
    };
    Ok(staff.iter().map(with_permissions).collect())
}
