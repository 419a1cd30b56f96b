//! What a token points at. Deleting the row ends every token of that sign-in.

use sea_orm::entity::prelude::*;

use crate::{DinerId, EmployeeId, SignInId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "sign_in")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: SignInId,
    pub employee_id: Option<EmployeeId>,
    pub diner_id: Option<DinerId>,
    /// Where an employee signed in from.
    pub address: Option<String>,
    pub created_at: Timestamp,
    /// When its newest token expires.
    pub expires_at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}
