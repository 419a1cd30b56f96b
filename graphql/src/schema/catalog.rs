//! Reading the catalog.

use std::sync::Arc;

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    catalog::{
        Item,
        lists::{self, ItemFilter, ItemQuery},
    },
    page::PageRequest,
};
use canteen_entities::{BranchId, CategoryId, ItemId, item::ItemKind};

use super::{
    connection::paged,
    items::{Category, Dish, Setmeal},
};
use crate::context::{Resolving, nullable};

paged! {
    /// A page of dishes, in the menu's order.
    counted DishConnection, DishEdge, Dish(Arc<Item>) by position
}

paged! {
    /// A page of set meals, in the menu's order.
    counted SetmealConnection, SetmealEdge, Setmeal(Arc<Item>) by position
}

#[derive(Default)]
pub struct CatalogQuery;

#[Object]
impl CatalogQuery {
    /// Public for those with something on sale; the branch's staff see the rest too. In the menu's order.
    async fn categories(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Only those that can hold this kind of item.")] kind: Option<ItemKind>,
    ) -> Result<Vec<Category>> {
        Ok(lists::categories(ctx.app(), ctx.viewer(), branch_id, kind).await?.into_iter().map(Category).collect())
    }

    /// Public for what is on sale; the branch's staff see the rest too.
    async fn dishes(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Omitted: every category.")] category_id: Option<CategoryId>,
        #[graphql(desc = "Omitted: all of them.")] filter: Option<ItemFilter>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<DishConnection> {
        let query = ItemQuery { branch_id, kind: ItemKind::Dish, category_id, filter: filter.unwrap_or_default() };
        lists::items(ctx.app(), ctx.viewer(), query, PageRequest::new(first, after.as_deref())?)
            .await
            .map(DishConnection)
    }

    /// Public while it is on sale; the branch's staff always see it.
    async fn dish(&self, ctx: &Context<'_>, #[graphql(desc = "Its id.")] id: ItemId) -> Option<Result<Dish>> {
        nullable(async { Ok(lists::find(ctx.app(), ctx.viewer(), ItemKind::Dish, id).await?.map(Dish)) }).await
    }

    /// Public for what is on sale; the branch's staff see the rest too.
    async fn setmeals(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Omitted: every category.")] category_id: Option<CategoryId>,
        #[graphql(desc = "Omitted: all of them.")] filter: Option<ItemFilter>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<SetmealConnection> {
        let query = ItemQuery { branch_id, kind: ItemKind::Setmeal, category_id, filter: filter.unwrap_or_default() };
        lists::items(ctx.app(), ctx.viewer(), query, PageRequest::new(first, after.as_deref())?)
            .await
            .map(SetmealConnection)
    }

    /// Public while it is on sale; the branch's staff always see it.
    async fn setmeal(&self, ctx: &Context<'_>, #[graphql(desc = "Its id.")] id: ItemId) -> Option<Result<Setmeal>> {
        nullable(async { Ok(lists::find(ctx.app(), ctx.viewer(), ItemKind::Setmeal, id).await?.map(Setmeal)) }).await
    }
}
