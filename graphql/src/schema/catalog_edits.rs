//! Editing the catalog.

use std::sync::Arc;

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    catalog::{
        self,
        categories::{self, CategoryInput, CategoryPatch},
        copies,
        inputs::{DishInput, DishPatch, SetmealInput, SetmealPatch},
        items,
    },
};
use canteen_entities::{BranchId, CategoryId, ItemId, category};

use super::{
    items::{Category, Dish, Item, Setmeal},
    payload::{DeletePayload, deleted, payload},
};
use crate::context::{Resolving, grant};

payload! {
    /// A category, or why nothing changed.
    CategoryPayload(Arc<category::Model>) {
        /// As it now stands.
        category: Category = Category,
    }
}

payload! {
    /// A branch's categories, or why nothing changed.
    CategoriesPayload(Vec<Arc<category::Model>>) {
        /// All of them, in the menu's order.
        categories: Vec<Category> = |all| all.into_iter().map(Category).collect(),
    }
}

payload! {
    /// A dish, or why nothing changed.
    DishPayload(Arc<catalog::Item>) {
        /// As it now stands.
        dish: Dish = Dish,
    }
}

payload! {
    /// A set meal, or why nothing changed.
    SetmealPayload(Arc<catalog::Item>) {
        /// As it now stands.
        setmeal: Setmeal = Setmeal,
    }
}

payload! {
    /// Dishes and set meals, or why none changed.
    ItemsPayload(Vec<Arc<catalog::Item>>) {
        /// As they now stand.
        items: Vec<Item> = |all| all.into_iter().map(Item::of).collect(),
    }
}

payload! {
    /// The items that were deleted, or why none was.
    ItemsDeletePayload(Vec<ItemId>) {
        /// The ids that they had.
        deleted_ids: Vec<ItemId> = |ids| ids,
    }
}

#[derive(Default)]
pub struct CategoryMutation;

#[Object]
impl CategoryMutation {
    /// Staff with MANAGE_CATALOG. It goes last.
    async fn category_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The category.")] input: CategoryInput,
    ) -> Result<CategoryPayload> {
        CategoryPayload::of(async { categories::create(ctx.app(), grant(ctx, branch_id).await?, input).await }).await
    }

    /// Staff with MANAGE_CATALOG.
    async fn category_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The category.")] id: CategoryId,
        #[graphql(desc = "What changes.")] input: CategoryPatch,
    ) -> Result<CategoryPayload> {
        CategoryPayload::of(categories::update(ctx.app(), ctx.staff()?, id, input)).await
    }

    /// Staff with MANAGE_CATALOG. IN_USE while it holds anything.
    async fn category_delete(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The category.")] id: CategoryId,
    ) -> Result<DeletePayload> {
        deleted(categories::delete(ctx.app(), ctx.staff()?, id)).await
    }

    /// Staff with MANAGE_CATALOG: these take the places that they had among them, in this order.
    async fn categories_reorder(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Some or all of them.")] ids: Vec<CategoryId>,
    ) -> Result<CategoriesPayload> {
        CategoriesPayload::of(async { categories::reorder(ctx.app(), grant(ctx, branch_id).await?, ids).await }).await
    }

    /// Staff with MANAGE_CATALOG at every branch concerned: as `itemsCopy`, for a category and all that it holds.
    async fn category_copy(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The category.")] id: CategoryId,
        #[graphql(desc = "Other branches of its restaurant.")] to_branch_ids: Vec<BranchId>,
    ) -> Result<ItemsPayload> {
        ItemsPayload::of(copies::copy_category(ctx.app(), ctx.staff()?, id, to_branch_ids)).await
    }
}

#[derive(Default)]
pub struct ItemMutation;

#[Object]
impl ItemMutation {
    /// Staff with MANAGE_CATALOG.
    async fn dish_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The dish.")] input: DishInput,
    ) -> Result<DishPayload> {
        DishPayload::of(async { items::create_dish(ctx.app(), grant(ctx, branch_id).await?, input).await }).await
    }

    /// Staff with MANAGE_CATALOG.
    async fn dish_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The dish.")] id: ItemId,
        #[graphql(desc = "What changes.")] input: DishPatch,
    ) -> Result<DishPayload> {
        DishPayload::of(items::update_dish(ctx.app(), ctx.staff()?, id, input)).await
    }

    /// Staff with MANAGE_CATALOG: as `itemsDelete`, for one dish.
    async fn dish_delete(&self, ctx: &Context<'_>, #[graphql(desc = "The dish.")] id: ItemId) -> Result<DeletePayload> {
        deleted(items::delete_dish(ctx.app(), ctx.staff()?, id)).await
    }

    /// Staff with MANAGE_CATALOG.
    async fn setmeal_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The set meal.")] input: SetmealInput,
    ) -> Result<SetmealPayload> {
        SetmealPayload::of(async { items::create_setmeal(ctx.app(), grant(ctx, branch_id).await?, input).await }).await
    }

    /// Staff with MANAGE_CATALOG.
    async fn setmeal_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The set meal.")] id: ItemId,
        #[graphql(desc = "What changes.")] input: SetmealPatch,
    ) -> Result<SetmealPayload> {
        SetmealPayload::of(items::update_setmeal(ctx.app(), ctx.staff()?, id, input)).await
    }

    /// Staff with MANAGE_CATALOG. Stopping a dish stops the set meals that need it, until it is on sale again.
    async fn items_set_on_sale(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Dishes and set meals.")] ids: Vec<ItemId>,
        #[graphql(desc = "Whether they are sold.")] on_sale: bool,
    ) -> Result<ItemsPayload> {
        ItemsPayload::of(async { items::set_on_sale(ctx.app(), grant(ctx, branch_id).await?, ids, on_sale).await })
            .await
    }

    /// Staff with MANAGE_CATALOG: these take the places that they had among them, in this order.
    async fn items_reorder(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Dishes and set meals.")] ids: Vec<ItemId>,
    ) -> Result<ItemsPayload> {
        ItemsPayload::of(async { items::reorder(ctx.app(), grant(ctx, branch_id).await?, ids).await }).await
    }

    /// Staff with MANAGE_CATALOG: all or none. IN_USE while one is on sale, in a set meal, or on a published menu that
    /// has not ended. Past orders keep their copies.
    async fn items_delete(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Dishes and set meals.")] ids: Vec<ItemId>,
    ) -> Result<ItemsDeletePayload> {
        ItemsDeletePayload::of(async { items::delete(ctx.app(), grant(ctx, branch_id).await?, ids).await }).await
    }

    /// Staff with MANAGE_CATALOG at every branch concerned: copies items with their categories, and set meals with their
    /// dishes, all or none. It gives the copies, branch by branch. One that is there already is left as it is.
    async fn items_copy(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where they are.")] branch_id: BranchId,
        #[graphql(desc = "Dishes and set meals.")] ids: Vec<ItemId>,
        #[graphql(desc = "Other branches of the same restaurant.")] to_branch_ids: Vec<BranchId>,
    ) -> Result<ItemsPayload> {
        ItemsPayload::of(async {
            copies::copy_items(ctx.app(), ctx.staff()?, grant(ctx, branch_id).await?, ids, to_branch_ids).await
        })
        .await
    }

    /// Staff with MANAGE_CATALOG across the restaurant: makes every other branch's copy of these items like them, and
    /// gives those copies. Each keeps its own sale, stock, category and place.
    async fn items_push(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where they are.")] branch_id: BranchId,
        #[graphql(desc = "Dishes and set meals.")] ids: Vec<ItemId>,
        #[graphql(
            default = true,
            desc = "False leaves each copy its own price. Options and surcharges go either way."
        )]
        with_prices: bool,
    ) -> Result<ItemsPayload> {
        ItemsPayload::of(async {
            copies::push(ctx.app(), ctx.staff()?, grant(ctx, branch_id).await?, ids, with_prices).await
        })
        .await
    }
}
