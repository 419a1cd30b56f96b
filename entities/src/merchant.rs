//! A restaurant's account at an outside service. It is never deleted: what it took must go back through it.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;
use serde::Serialize;

use crate::{EmployeeId, MerchantId, RestaurantId, Timestamp};

#[derive(Clone, PartialEq, Debug, DeriveEntityModel)]
#[sea_orm(table_name = "merchant")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: MerchantId,
    pub restaurant_id: RestaurantId,
    pub kind: MerchantKind,
    /// The part of its credentials that is no secret.
    pub account: String,
    /// Its credentials, encrypted.
    pub sealed: String,
    /// At most one of each kind is.
    pub enabled: bool,
    pub created_at: Timestamp,
    pub created_by: EmployeeId,
    pub updated_at: Timestamp,
    pub updated_by: EmployeeId,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// An outside service.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum, Serialize)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum MerchantKind {
    WechatPay = 1,
    Stripe = 2,
    WechatMiniProgram = 3,
    WechatServiceAccount = 4,
}
