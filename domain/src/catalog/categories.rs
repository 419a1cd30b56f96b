//! Changes to categories.

use std::sync::Arc;

use async_graphql::{InputObject, MaybeUndefined};
use canteen_entities::{
    CategoryId, Json, MealPeriod,
    category::{Column, Entity, Model},
    item::ItemKind,
};
use sea_orm::{EntityTrait, QuerySelect};

use super::{
    Catalog, MayEdit,
    editor::{Editor, places},
};
use crate::{App, Error, Refusal, Result, accounts::access::Staff, check, limits, text};

/// A new category.
#[derive(InputObject)]
pub struct CategoryInput {
    /// Unique at the branch.
    pub name: String,
    /// Omitted: it holds dishes and set meals alike.
    pub kind: Option<ItemKind>,
    /// Whether diners can see and order what it holds.
    #[graphql(default = true)]
    pub enabled: bool,
    /// The part of the kitchen that makes what it holds.
    pub station: Option<String>,
    /// The meals for which automatic plans may choose from it. Omitted: all.
    pub periods: Option<Vec<MealPeriod>>,
    /// False for drinks and sides, which a subscription never orders as the whole meal.
    #[graphql(default = true)]
    pub mains: bool,
}

/// Only what is given changes.
#[derive(InputObject)]
pub struct CategoryPatch {
    /// Unique at the branch.
    pub name: Option<String>,
    /// Null: it holds dishes and set meals alike.
    pub kind: MaybeUndefined<ItemKind>,
    /// The dishes of a disabled category can still be had in set meals.
    pub enabled: Option<bool>,
    /// Null: every station sees what it holds. Orders keep the stations that they were placed with.
    pub station: MaybeUndefined<String>,
    /// Null: automatic plans may choose from it for every meal.
    pub periods: MaybeUndefined<Vec<MealPeriod>>,
    /// False for drinks and sides.
    pub mains: Option<bool>,
}

fn saved(catalog: &Catalog, id: CategoryId) -> Result<Arc<Model>> {
    catalog.category(id).cloned().ok_or_else(|| Error::internal("a saved category has gone"))
}

pub(super) async fn grant_over(app: &App, staff: &Staff, id: CategoryId) -> Result<MayEdit> {
    let branch_id =
        Entity::find_by_id(id).select_only().column(Column::BranchId).into_tuple().one(app.db.reader()).await?;
    staff.over_record(app, "id", branch_id).await
}

pub async fn create(app: &App, grant: MayEdit, input: CategoryInput) -> Result<Arc<Model>> {
    let (locked, mut editor) = Editor::lock(app, &grant).await?;
    let id = editor.put_category(Model {
        kind: input.kind,
        enabled: input.enabled,
        station: input.station,
        periods: input.periods.map(check::set).map(Json::new),
        mains: input.mains,
        ..editor.new_category(input.name)?
    })?;
    saved(&editor.commit(locked).await?, id)
}

pub async fn update(app: &App, staff: &Staff, id: CategoryId, patch: CategoryPatch) -> Result<Arc<Model>> {
    let (locked, mut editor) = Editor::lock(app, &grant_over(app, staff, id).await?).await?;
    let mut category = editor.category("id", id)?.clone();
    patch.kind.update_to(&mut category.kind);
    patch.station.update_to(&mut category.station);
    patch.periods.map_value(check::set).map_value(Json::new).update_to(&mut category.periods);
    category.mains = patch.mains.unwrap_or(category.mains);
    let (name, enabled) = (patch.name.unwrap_or(category.name), patch.enabled.unwrap_or(category.enabled));
    editor.put_category(Model { name, enabled, ..category })?;
    saved(&editor.commit(locked).await?, id)
}

pub async fn delete(app: &App, staff: &Staff, id: CategoryId) -> Result<CategoryId> {
    let (locked, mut editor) = Editor::lock(app, &grant_over(app, staff, id).await?).await?;
    editor.categories.remove(&id).ok_or_else(|| Refusal::not_found("id"))?;
    if editor.items().any(|item| item.category_id == id) {
        return Err(
            Refusal::in_use("id", text!("This category still has items.", "该分类下还有商品，不能删除。")).into()
        );
    }
    editor.commit(locked).await.map(|_| id)
}

/// Gives all of the branch's, in their new order.
pub async fn reorder(app: &App, grant: MayEdit, ids: Vec<CategoryId>) -> Result<Vec<Arc<Model>>> {
    check::ids("ids", &ids, limits::CATEGORIES)?;
    let (locked, mut editor) = Editor::lock(app, &grant).await?;
    let listed = check::listed("ids", &ids, |id| editor.category("ids", *id).cloned())?;
    for (position, category) in places(listed.iter().map(|category| category.position)).into_iter().zip(listed) {
        editor.categories.insert(category.id, Model { position, ..category });
    }
    Ok(editor.commit(locked).await?.categories)
}
