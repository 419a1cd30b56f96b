//! A restaurant's account at an outside service. It is never deleted: what it took must go back through it.

use async_graphql::{Enum, InputObject, SimpleObject};
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{EmployeeId, Json, MerchantId, RestaurantId, Timestamp};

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
    pub ready_message: Option<Json<ReadyMessage>>,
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

/// The subscribe message by which a mini-program says that an order is ready.
#[derive(Clone, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "ReadyMessageInput")]
pub struct ReadyMessage {
    /// From the mini-program's console.
    pub template_id: String,
    /// One for each of the template's keywords.
    pub fields: Vec<ReadyMessageField>,
}

/// What goes in one keyword of a template.
#[derive(Clone, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "ReadyMessageFieldInput")]
pub struct ReadyMessageField {
    /// As the console shows it, such as `thing1` or `character_string2`.
    pub key: String,
    /// What it says.
    pub content: ReadyMessageContent,
}

/// What a keyword can say, and the kinds of key that take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Serialize, Deserialize)]
pub enum ReadyMessageContent {
    /// `character_string`, `number` or `thing`.
    PickupCode,
    /// `character_string`, `number` or `thing`.
    OrderNumber,
    /// `thing`.
    BranchName,
    /// `thing`.
    Dishes,
    /// `time` or `date`.
    ReadyAt,
}
