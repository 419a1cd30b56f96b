//! Reading and editing the catalog.

use std::sync::Arc;

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    catalog::{
        self, Item, ItemQuery, edit,
        inputs::{CategoryInput, DishInput, DishPatch, SetmealInput},
    },
    page::{Page, PageRequest},
};
use canteen_entities::{BranchId, CategoryId, ItemId, category, item::ItemKind};

use super::{
    connection::connection,
    items::{Category, Dish, Setmeal},
    payload::payload,
};
use crate::context::{Resolving, grant, nullable};

macro_rules! item_connection {
    ($(#[$doc:meta])* $name:ident, $edge:ident, $node:ident) => {
        pub struct $name((Page<Arc<Item>>, usize));

        impl $name {
            async fn page(&self, _: &Context<'_>) -> Result<&Page<Arc<Item>>> {
                Ok(&self.0.0)
            }
        }

        connection! {
            $(#[$doc])*
            $name, $edge, $node {
                /// How many there are on all pages.
                async fn total_count(&self) -> usize {
                    self.0.1
                }
            }
        }
    };
}

item_connection! {
    /// A page of dishes, oldest first.
    DishConnection, DishEdge, Dish
}

item_connection! {
    /// A page of set meals, oldest first.
    SetmealConnection, SetmealEdge, Setmeal
}

payload! {
    /// A category, or why nothing changed.
    CategoryPayload(Arc<category::Model>) {
        /// As it now stands.
        category: Category = Category,
    }
}

payload! {
    /// A dish, or why nothing changed.
    DishPayload(Arc<Item>) {
        /// As it now stands.
        dish: Dish = Dish,
    }
}

payload! {
    /// A set meal, or why nothing changed.
    SetmealPayload(Arc<Item>) {
        /// As it now stands.
        setmeal: Setmeal = Setmeal,
    }
}

payload! {
    /// What was deleted, or why nothing was.
    DeletePayload(ItemId) {
        /// The id that it had.
        deleted_id: ItemId = |id| id,
    }
}

#[derive(Default)]
pub struct CatalogQuery;

#[Object]
impl CatalogQuery {
    /// Public for those with something on sale; the branch's staff see the rest too.
    async fn categories(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
    ) -> Result<Vec<Category>> {
        Ok(catalog::categories(ctx.app(), ctx.viewer(), branch_id).await?.into_iter().map(Category).collect())
    }

    /// Public for what is on sale; the branch's staff see the rest too.
    async fn dishes(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Omitted: every category.")] category_id: Option<CategoryId>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<DishConnection> {
        let query = ItemQuery { branch_id, kind: ItemKind::Dish, category_id };
        catalog::list(ctx.app(), ctx.viewer(), query, PageRequest::new(first, after.as_deref())?)
            .await
            .map(DishConnection)
    }

    /// Public while it is on sale; the branch's staff always see it.
    async fn dish(&self, ctx: &Context<'_>, #[graphql(desc = "Its id.")] id: ItemId) -> Option<Result<Dish>> {
        nullable(async { Ok(catalog::find(ctx.app(), ctx.viewer(), ItemKind::Dish, id).await?.map(Dish)) }).await
    }

    /// Public for what is on sale; the branch's staff see the rest too.
    async fn setmeals(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Omitted: every category.")] category_id: Option<CategoryId>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<SetmealConnection> {
        let query = ItemQuery { branch_id, kind: ItemKind::Setmeal, category_id };
        catalog::list(ctx.app(), ctx.viewer(), query, PageRequest::new(first, after.as_deref())?)
            .await
            .map(SetmealConnection)
    }

    /// Public while it is on sale; the branch's staff always see it.
    async fn setmeal(&self, ctx: &Context<'_>, #[graphql(desc = "Its id.")] id: ItemId) -> Option<Result<Setmeal>> {
        nullable(async { Ok(catalog::find(ctx.app(), ctx.viewer(), ItemKind::Setmeal, id).await?.map(Setmeal)) }).await
    }
}

#[derive(Default)]
pub struct CatalogMutation;

#[Object]
impl CatalogMutation {
    /// Staff with MANAGE_CATALOG.
    async fn category_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The category.")] input: CategoryInput,
    ) -> Result<CategoryPayload> {
        CategoryPayload::of(async { edit::create_category(ctx.app(), grant(ctx, branch_id).await?, input).await }).await
    }

    /// Staff with MANAGE_CATALOG.
    async fn dish_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The dish.")] input: DishInput,
    ) -> Result<DishPayload> {
        DishPayload::of(async { edit::create_dish(ctx.app(), grant(ctx, branch_id).await?, input).await }).await
    }

    /// Staff with MANAGE_CATALOG.
    async fn dish_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The dish.")] id: ItemId,
        #[graphql(desc = "What changes.")] input: DishPatch,
    ) -> Result<DishPayload> {
        DishPayload::of(edit::update_dish(ctx.app(), ctx.staff()?, id, input)).await
    }

    /// Staff with MANAGE_CATALOG. IN_USE while on sale or in a set meal. Past orders keep their copy.
    async fn dish_delete(&self, ctx: &Context<'_>, #[graphql(desc = "The dish.")] id: ItemId) -> Result<DeletePayload> {
        DeletePayload::of(edit::delete_dish(ctx.app(), ctx.staff()?, id)).await
    }

    /// Staff with MANAGE_CATALOG.
    async fn setmeal_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The set meal.")] input: SetmealInput,
    ) -> Result<SetmealPayload> {
        SetmealPayload::of(async { edit::create_setmeal(ctx.app(), grant(ctx, branch_id).await?, input).await }).await
    }
}
