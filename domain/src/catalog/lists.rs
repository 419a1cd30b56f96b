//! Reading the catalog: what is shown to diners, and for the branch's staff everything.

use std::{collections::HashSet, sync::Arc};

use async_graphql::InputObject;
use canteen_entities::{BranchId, CategoryId, ItemId, category, item::ItemKind};

use super::{Catalog, Item, branch_of, get};
use crate::{
    App, Result,
    accounts::access::Viewer,
    page::{Page, PageRequest},
    words,
};

/// An item must match all that is given.
#[derive(Default, InputObject)]
pub struct ItemFilter {
    /// As `menuSearch` takes it.
    pub text: Option<String>,
    /// Whether it is on sale.
    pub on_sale: Option<bool>,
}

pub struct ItemQuery {
    pub branch_id: BranchId,
    pub kind: ItemKind,
    pub category_id: Option<CategoryId>,
    pub filter: ItemFilter,
}

fn visible_to<'c>(catalog: &'c Catalog, viewer: &Viewer) -> impl Iterator<Item = &'c Arc<Item>> + use<'c> {
    let all = viewer.works_at(catalog.scope());
    catalog.items.iter().filter(move |item| all || item.shown)
}

/// With a `kind`, those that can hold it.
pub async fn categories(
    app: &App,
    viewer: &Viewer,
    branch_id: BranchId,
    kind: Option<ItemKind>,
) -> Result<Vec<Arc<category::Model>>> {
    let Some(catalog) = get(app, branch_id).await? else { return Ok(Vec::new()) };
    let in_use: HashSet<_> = visible_to(&catalog, viewer).map(|item| item.category_id).collect();
    let all = viewer.works_at(catalog.scope());
    let visible = catalog.categories.iter().filter(|category| all || in_use.contains(&category.id));
    Ok(visible.filter(|category| kind.zip(category.kind).is_none_or(|(wanted, own)| wanted == own)).cloned().collect())
}

/// A page of the items that match, in the menu's order, and how many match in all.
pub async fn items(
    app: &App,
    viewer: &Viewer,
    query: ItemQuery,
    request: PageRequest,
) -> Result<(Page<Arc<Item>>, usize)> {
    let terms = words::terms("text", query.filter.text.as_deref())?;
    let Some(catalog) = get(app, query.branch_id).await? else { return Ok((request.page([]), 0)) };
    let matching: Vec<_> = visible_to(&catalog, viewer)
        .filter(|item| item.kind == query.kind && query.category_id.is_none_or(|id| item.category_id == id))
        .filter(|item| {
            query.filter.on_sale.is_none_or(|on_sale| item.on_sale == on_sale) && item.rank(&terms).is_some()
        })
        .collect();
    let unseen = matching.iter().filter(|item| request.after.is_none_or(|after| item.position > after));
    Ok((request.page(unseen.copied().cloned()), matching.len()))
}

pub async fn find(app: &App, viewer: &Viewer, kind: ItemKind, id: ItemId) -> Result<Option<Arc<Item>>> {
    let Some(branch_id) = branch_of(app, id).await? else { return Ok(None) };
    let catalog = super::require(app, "id", branch_id).await?;
    Ok(catalog.item(id).filter(|item| item.kind == kind && (item.shown || viewer.works_at(catalog.scope()))).cloned())
}
