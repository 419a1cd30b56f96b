//! What a diner means to order at a branch.

use async_graphql::{InputObject, SimpleObject};
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{BranchId, CartLineId, DinerId, ItemId, Json, OptionId, PartId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "cart")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub diner_id: DinerId,
    #[sea_orm(primary_key, auto_increment = false)]
    pub branch_id: BranchId,
    pub lines: Json<Vec<CartLine>>,
    pub updated_at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CartLine {
    pub id: CartLineId,
    pub item_id: ItemId,
    /// As it was when added, for when the item is gone.
    pub name: String,
    pub quantity: i32,
    /// Sorted.
    pub option_ids: Vec<OptionId>,
    /// For a set meal, every part, spelled out.
    pub parts: Vec<PartChoice>,
}

/// What a diner chooses for one part of a set meal.
#[derive(Clone, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "PartChoiceInput")]
pub struct PartChoice {
    /// The part.
    pub part_id: PartId,
    /// One of its choices. Omitted: its own dish.
    pub dish_id: Option<ItemId>,
    /// That dish's options, for this part alone. Omitted: those among the line's `optionIds`.
    pub option_ids: Option<Vec<OptionId>>,
}
