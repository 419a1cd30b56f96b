//! Standing menus.

use std::sync::Arc;

use async_graphql::{Context, Object, SimpleObject};
use canteen_domain::{
    Result, catalog,
    menus::versions::{self, MenuVersionInput},
    page::PageRequest,
};
use canteen_entities::{
    BranchId, Date, Meal, MealPeriod, MenuVersionId, Money, Timestamp, Weekday,
    menu_version::{self, MenuVersionStatus},
};

use super::{
    connection::paged,
    items::Item,
    menu::Menu,
    payload::{DeletePayload, deleted, payload},
    record::record,
    stamp::Stamp,
};
use crate::context::{Resolving, grant, if_found, or_null};

pub struct MenuVersion(Arc<menu_version::Model>);

record! {
    /// A standing menu, for staff with MANAGE_MENUS. Of the published ones that match a meal, the last published is in
    /// force. Where none matches, everything on sale is offered.
    MenuVersion {
        /// Its id.
        id: MenuVersionId,
        /// What staff call it.
        name: String,
        /// Where it stands.
        status: MenuVersionStatus,
        /// Null: from when it is published.
        first_day: Option<Date>,
        /// Null: until it is withdrawn.
        last_day: Option<Date>,
        /// When it was last published.
        published_at: Option<Timestamp>,
    }
    impl {
        /// Null: every day.
        async fn weekdays(&self) -> Option<&Vec<Weekday>> {
            self.0.weekdays.as_deref()
        }

        /// Null: every meal.
        async fn periods(&self) -> Option<&Vec<MealPeriod>> {
            self.0.periods.as_deref()
        }

        /// Its items, in the menu's order. Diners are offered those of them that are on sale.
        async fn entries(&self, ctx: &Context<'_>) -> Result<Vec<MenuVersionEntry>> {
            let catalog = Box::pin(catalog::require(ctx.app(), "branchId", self.0.branch_id)).await?;
            let entry = |item: &Arc<catalog::Item>| {
                let entry = self.0.entry(item.id)?;
                Some(MenuVersionEntry { item: Item::of(item.clone()), price: entry.price, portions: entry.portions })
            };
            Ok(catalog.items.iter().filter_map(entry).collect())
        }

        /// Who drafted it.
        async fn created(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::at_branch(ctx, self.0.branch_id, self.0.created_at, self.0.created_by).await
        }

        /// Who last changed, published or withdrew it.
        async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::at_branch(ctx, self.0.branch_id, self.0.updated_at, self.0.updated_by).await
        }
    }
}

/// An item of a standing menu.
#[derive(SimpleObject)]
pub struct MenuVersionEntry {
    /// The dish or set meal.
    item: Item,
    /// Null: the item's own.
    price: Option<Money>,
    /// For each meal. Null: the item's own stock rule.
    portions: Option<i32>,
}

paged! {
    /// A page of standing menus, newest first.
    MenuVersionConnection, MenuVersionEdge, MenuVersion(Arc<menu_version::Model>)
}

payload! {
    /// A standing menu, or why nothing changed.
    MenuVersionPayload(Arc<menu_version::Model>) {
        /// As it now stands.
        menu_version: MenuVersion = MenuVersion,
    }
}

#[derive(Default)]
pub struct MenuVersionQuery;

#[Object]
impl MenuVersionQuery {
    /// Staff with MANAGE_MENUS.
    async fn menu_versions(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Omitted: all of them.")] status: Option<MenuVersionStatus>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<MenuVersionConnection>> {
        or_null(async {
            versions::list(ctx.app(), grant(ctx, branch_id).await?, status, PageRequest::new(first, after.as_deref())?)
                .await
                .map(MenuVersionConnection)
        })
        .await
    }

    /// Staff with MANAGE_MENUS.
    async fn menu_version(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Its id.")] id: MenuVersionId,
    ) -> Option<Result<MenuVersion>> {
        if_found(async { versions::find(ctx.app(), ctx.staff()?, id).await.map(MenuVersion) }).await
    }

    /// Staff with MANAGE_MENUS: the menu as diners would see it with that version in force. It is never `orderable`.
    async fn menu_preview(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The version.")] id: MenuVersionId,
        #[graphql(desc = "Omitted: the next that it matches.")] meal: Option<Meal>,
    ) -> Option<Result<Menu>> {
        if_found(async { versions::preview(ctx.app(), ctx.staff()?, id, meal).await.map(Menu) }).await
    }
}

#[derive(Default)]
pub struct MenuVersionMutation;

#[Object]
impl MenuVersionMutation {
    /// Staff with MANAGE_MENUS: a draft.
    async fn menu_version_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The menu.")] input: MenuVersionInput,
    ) -> Result<MenuVersionPayload> {
        MenuVersionPayload::of(async { versions::create(ctx.app(), grant(ctx, branch_id).await?, input).await }).await
    }

    /// Staff with MANAGE_MENUS: a new draft like this version.
    async fn menu_version_copy(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The version.")] id: MenuVersionId,
        #[graphql(desc = "That of the draft.")] name: String,
    ) -> Result<MenuVersionPayload> {
        MenuVersionPayload::of(versions::copy(ctx.app(), ctx.staff()?, id, name)).await
    }

    /// Staff with MANAGE_MENUS: while it is a DRAFT.
    async fn menu_version_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The version.")] id: MenuVersionId,
        #[graphql(desc = "All of it.")] input: MenuVersionInput,
    ) -> Result<MenuVersionPayload> {
        MenuVersionPayload::of(versions::update(ctx.app(), ctx.staff()?, id, input)).await
    }

    /// Staff with MANAGE_MENUS: from DRAFT or WITHDRAWN. It becomes the newest. Orders already placed stand.
    async fn menu_version_publish(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The version.")] id: MenuVersionId,
    ) -> Result<MenuVersionPayload> {
        MenuVersionPayload::of(versions::publish(ctx.app(), ctx.staff()?, id)).await
    }

    /// Staff with MANAGE_MENUS: from PUBLISHED. Whatever it stood in front of is in force again.
    async fn menu_version_withdraw(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The version.")] id: MenuVersionId,
    ) -> Result<MenuVersionPayload> {
        MenuVersionPayload::of(versions::withdraw(ctx.app(), ctx.staff()?, id)).await
    }

    /// Staff with MANAGE_MENUS: unless it is PUBLISHED.
    async fn menu_version_delete(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The version.")] id: MenuVersionId,
    ) -> Result<DeletePayload> {
        deleted(versions::delete(ctx.app(), ctx.staff()?, id)).await
    }
}
