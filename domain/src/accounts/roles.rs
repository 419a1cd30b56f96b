//! Roles: named sets of permissions, which each level defines for itself and for the levels below it.

use std::collections::HashMap;

use async_graphql::InputObject;
use canteen_entities::{
    EmployeeId, Json, RoleId,
    audit_entry::AuditSubject,
    employee, employee_role,
    role::{Column, Entity, Model, Permission},
    sign_in,
};
use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select,
};

use super::{
    access::{Scope, Staff},
    employees::MayManage,
    office::Office,
};
use crate::{
    App, Refusal, Result, check,
    journal::{Facts, Subject, facts},
    limits, text,
};

/// A role.
#[derive(InputObject)]
pub struct RoleInput {
    /// Unique at its level.
    pub name: String,
    /// What it allows, wherever its holder works. Nobody can list a permission that they lack.
    pub permissions: Vec<Permission>,
}

impl Subject for Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::Role, self.id.0, &self.name)
    }

    fn facts(&self) -> Facts {
        facts! { "name": self.name, "permissions": *self.permissions }
    }
}

pub async fn create(app: &App, staff: &Staff, grant: MayManage, input: RoleInput) -> Result<Model> {
    let office = Office::lock(app).await?;
    save(app, office, staff, grant, None, input).await
}

pub async fn update(app: &App, staff: &Staff, id: RoleId, input: RoleInput) -> Result<Model> {
    let mut office = Office::lock(app).await?;
    let (role, grant) = editable(&office, staff, id).await?;
    let holders = links_to(id).select_only().column(employee_role::Column::EmployeeId).into_query();
    office.refresh(sign_in::Column::EmployeeId.in_subquery(holders)).await?;
    save(app, office, staff, grant, Some(role), input).await
}

pub async fn delete(app: &App, staff: &Staff, id: RoleId) -> Result<RoleId> {
    let mut office = Office::lock(app).await?;
    let (role, grant) = editable(&office, staff, id).await?;
    if links_to(id).one(&office.tx).await?.is_some() {
        return Err(Refusal::in_use("id", text!("Some employees still have this role.", "仍有员工使用该角色。")).into());
    }
    Entity::delete_by_id(id).exec(&office.tx).await?;
    office.journal.record(app, grant.author(), Some(&role), None)?;
    office.commit(app).await.map(|()| id)
}

fn links_to(id: RoleId) -> Select<employee_role::Entity> {
    employee_role::Entity::find().filter(employee_role::Column::RoleId.eq(id))
}

async fn editable(office: &Office, staff: &Staff, id: RoleId) -> Result<(Model, MayManage)> {
    let role = Entity::find_by_id(id).one(&office.tx).await?.ok_or_else(|| Refusal::not_found("id"))?;
    let grant = staff.over("id", Some(Scope::of_role(&role)), ())?;
    staff.could_grant(&role.permissions)?;
    Ok((role, grant))
}

async fn save(
    app: &App,
    mut office: Office,
    staff: &Staff,
    grant: MayManage,
    before: Option<Model>,
    input: RoleInput,
) -> Result<Model> {
    let (name, permissions, scope) = (check::name("name", &input.name)?, check::set(input.permissions), grant.scope());
    staff.could_grant(&permissions)?;
    if scope != Scope::Platform && permissions.contains(&Permission::ManageRestaurants) {
        let message =
            text!("MANAGE_RESTAURANTS is for the platform's roles alone.", "MANAGE_RESTAURANTS 仅适用于平台角色。");
        return Err(check::invalid("permissions", message).into());
    }
    let (now, by) = (app.now(), grant.by());
    let (id, created_at, created_by) = match &before {
        Some(role) => (role.id, role.created_at, role.created_by),
        None => (app.mint()?, now, by),
    };
    let others = Entity::find().filter(scope.owning(Column::RestaurantId, Column::BranchId)).filter(Column::Id.ne(id));
    let others = others.all(&office.tx).await?;
    check::room_for_another("name", others.len(), limits::ROLES)?;
    if others.iter().any(|other| other.name == name) {
        return Err(Refusal::name_taken(&name).into());
    }
    let role = Model {
        id,
        restaurant_id: scope.restaurant_id(),
        branch_id: scope.branch_id(),
        name,
        permissions: Json::new(permissions),
        created_at,
        created_by,
        updated_at: now,
        updated_by: by,
    };
    office.writes.put::<Entity>([&role]);
    office.journal.record(app, grant.author(), before.as_ref(), Some(&role))?;
    office.commit(app).await.map(|()| role)
}

/// A branch can use its restaurant's roles too. The platform's are its own business.
fn usable_at(scope: Scope) -> Condition {
    let levels = [Some(scope), scope.restaurant_id().map(Scope::Restaurant)].into_iter().flatten();
    levels.map(|level| level.owning(Column::RestaurantId, Column::BranchId)).fold(Condition::any(), Condition::add)
}

/// The roles that can be given at the grant's level, oldest first.
pub async fn list(app: &App, grant: MayManage) -> Result<Vec<Model>> {
    Ok(Entity::find().filter(usable_at(grant.scope())).order_by_asc(Column::Id).all(app.db.reader()).await?)
}

/// Makes these all of an employee's roles.
pub(super) async fn give(
    office: &mut Office,
    staff: &Staff,
    to: &employee::Model,
    ids: Vec<RoleId>,
) -> Result<Vec<Model>> {
    check::count("roleIds", ids.len(), 0..=limits::ROLES)?;
    let wanted = Entity::find().filter(usable_at(Scope::of(to))).filter(Column::Id.is_in(ids.clone()));
    let roles = wanted.order_by_asc(Column::Id).all(&office.tx).await?;
    if let Some(i) = ids.iter().position(|id| roles.iter().all(|role| role.id != *id)) {
        return Err(Refusal::not_found("roleIds").instead_at(format_args!("roleIds.{i}")).into());
    }
    roles.iter().try_for_each(|role| staff.could_grant(&role.permissions))?;
    employee_role::Entity::delete_many().filter(employee_role::Column::EmployeeId.eq(to.id)).exec(&office.tx).await?;
    let links: Vec<_> =
        roles.iter().map(|role| employee_role::Model { employee_id: to.id, role_id: role.id }).collect();
    office.writes.insert::<employee_role::Entity>(&links);
    Ok(roles)
}

/// The roles of employees whom the caller has been allowed to see, oldest first.
pub async fn held_by(app: &App, ids: &[EmployeeId]) -> Result<Vec<(EmployeeId, Model)>> {
    held_in(app.db.reader(), ids).await
}

pub(super) async fn of(db: &impl ConnectionTrait, id: EmployeeId) -> Result<Vec<Model>> {
    Ok(held_in(db, &[id]).await?.into_iter().map(|(_, role)| role).collect())
}

pub(super) async fn held_in(db: &impl ConnectionTrait, ids: &[EmployeeId]) -> Result<Vec<(EmployeeId, Model)>> {
    let links = employee_role::Entity::find().filter(employee_role::Column::EmployeeId.is_in(ids.to_vec()));
    let links = links.order_by_asc(employee_role::Column::RoleId).all(db).await?;
    let roles = Entity::find().filter(Column::Id.is_in(check::set(links.iter().map(|link| link.role_id).collect())));
    let roles: HashMap<_, _> = roles.all(db).await?.into_iter().map(|role| (role.id, role)).collect();
    Ok(links.iter().filter_map(|link| Some((link.employee_id, roles.get(&link.role_id)?.clone()))).collect())
}
