//! Changes to dishes and set meals.

use std::{collections::HashSet, sync::Arc};

use canteen_entities::{
    ItemId, Json,
    item::{ItemKind, Model},
};

use super::{
    Catalog, Item, MayEdit,
    editor::{Editor, places},
    inputs::{self, DishInput, DishPatch, SetmealInput, SetmealPatch},
};
use crate::{
    App, Error, Refusal, Result,
    accounts::access::Staff,
    calendar,
    check::{self, Checked},
    limits,
    log::Locked,
    text,
};

pub(super) fn saved(catalog: &Catalog, id: ItemId) -> Result<Arc<Item>> {
    catalog.item(id).cloned().ok_or_else(|| Error::internal("a saved item has gone"))
}

async fn put(locked: Locked, mut editor: Editor, item: Model) -> Result<Arc<Item>> {
    let id = editor.put_item(item)?;
    saved(&editor.commit(locked).await?, id)
}

async fn lock_item(app: &App, staff: &Staff, kind: ItemKind, id: ItemId) -> Result<(Locked, Editor, Model)> {
    let (locked, editor) = Editor::lock(app, &super::grant_over_item(app, staff, "id", id).await?).await?;
    let item = editor.item("id", Some(kind), id)?.clone();
    Ok((locked, editor, item))
}

async fn lock_items(app: &App, grant: &MayEdit, ids: &[ItemId]) -> Result<(Locked, Editor, Vec<Model>)> {
    check::ids("ids", ids, limits::ITEMS)?;
    let (locked, editor) = Editor::lock(app, grant).await?;
    let items = check::listed("ids", ids, |id| editor.item("ids", None, *id).cloned())?;
    Ok((locked, editor, items))
}

/// The fields that both kinds of input have.
macro_rules! new_item {
    ($editor:ident, $kind:expr, $input:ident) => {
        Model {
            name: $input.name,
            description: $input.description,
            price: $input.price,
            image_url: $input.image_url,
            on_sale: $input.on_sale,
            stock: $input.stock.map(Json::new),
            ..$editor.new_item($kind, $input.category_id)?
        }
    };
}

/// The fields that both kinds of patch have.
macro_rules! patch_item {
    ($item:ident, $patch:ident) => {
        $item.category_id = $patch.category_id.unwrap_or($item.category_id);
        $item.name = $patch.name.unwrap_or($item.name);
        $item.price = $patch.price.unwrap_or($item.price);
        $item.on_sale = $patch.on_sale.unwrap_or($item.on_sale);
        $patch.description.update_to(&mut $item.description);
        $patch.image_url.update_to(&mut $item.image_url);
        $patch.stock.map_value(Json::new).update_to(&mut $item.stock);
    };
}

pub async fn create_dish(app: &App, grant: MayEdit, input: DishInput) -> Result<Arc<Item>> {
    let (locked, editor) = Editor::lock(app, &grant).await?;
    let mut dish = new_item!(editor, ItemKind::Dish, input);
    (dish.allergens, dish.nutrition) = (input.allergens.map(Json::new), input.nutrition.map(Json::new));
    inputs::set_options(app, &mut dish, input.option_groups.unwrap_or_default())?;
    put(locked, editor, dish).await
}

pub async fn create_setmeal(app: &App, grant: MayEdit, input: SetmealInput) -> Result<Arc<Item>> {
    let (locked, editor) = Editor::lock(app, &grant).await?;
    let mut setmeal = new_item!(editor, ItemKind::Setmeal, input);
    inputs::set_parts(app, &mut setmeal, input.parts)?;
    put(locked, editor, setmeal).await
}

pub async fn update_dish(app: &App, staff: &Staff, id: ItemId, patch: DishPatch) -> Result<Arc<Item>> {
    let (locked, editor, mut dish) = lock_item(app, staff, ItemKind::Dish, id).await?;
    patch_item!(dish, patch);
    patch.allergens.map_value(Json::new).update_to(&mut dish.allergens);
    patch.nutrition.map_value(Json::new).update_to(&mut dish.nutrition);
    if let Some(groups) = patch.option_groups {
        inputs::set_options(app, &mut dish, groups)?;
    }
    put(locked, editor, dish).await
}

pub async fn update_setmeal(app: &App, staff: &Staff, id: ItemId, patch: SetmealPatch) -> Result<Arc<Item>> {
    let (locked, editor, mut setmeal) = lock_item(app, staff, ItemKind::Setmeal, id).await?;
    patch_item!(setmeal, patch);
    if let Some(parts) = patch.parts {
        inputs::set_parts(app, &mut setmeal, parts)?;
    }
    put(locked, editor, setmeal).await
}

pub async fn set_on_sale(app: &App, grant: MayEdit, ids: Vec<ItemId>, on_sale: bool) -> Result<Vec<Arc<Item>>> {
    let (mut locked, mut editor, items) = lock_items(app, &grant, &ids).await?;
    for item in items {
        editor.put_item(Model { on_sale, ..item })?;
    }
    let catalog = editor.save(&mut locked).await?;
    let items: Vec<_> = ids.iter().map(|id| saved(&catalog, *id)).collect::<Result<_>>()?;
    check::listed("ids", &items, |item| match item.parts.iter().find(|part| on_sale && !part.is_on_sale()) {
        Some(part) => {
            let (name, dish) = (&item.name, &part.dish().name);
            Err(Refusal::wrong_status(
                "ids",
                text!("{name} needs {dish}, which is not on sale.", "“{name}”包含未起售的“{dish}”。"),
            ))
        }
        None => Ok(()),
    })?;
    locked.commit(app).await.map(|()| items)
}

/// They take the places that they had among them, in the order given.
pub async fn reorder(app: &App, grant: MayEdit, ids: Vec<ItemId>) -> Result<Vec<Arc<Item>>> {
    let (locked, mut editor, items) = lock_items(app, &grant, &ids).await?;
    for (position, item) in places(items.iter().map(|item| item.position)).into_iter().zip(items) {
        editor.put_item(Model { position, ..item })?;
    }
    let catalog = editor.commit(locked).await?;
    ids.iter().map(|id| saved(&catalog, *id)).collect()
}

pub async fn delete(app: &App, grant: MayEdit, ids: Vec<ItemId>) -> Result<Vec<ItemId>> {
    let (locked, mut editor, _) = lock_items(app, &grant, &ids).await?;
    remove(&mut editor, &ids)?;
    editor.commit(locked).await.map(|_| ids)
}

pub async fn delete_dish(app: &App, staff: &Staff, id: ItemId) -> Result<ItemId> {
    let (locked, mut editor, _) = lock_item(app, staff, ItemKind::Dish, id).await?;
    remove(&mut editor, &[id]).map_err(|refusal| refusal.instead_at("id"))?;
    editor.commit(locked).await.map(|_| id)
}

fn remove(editor: &mut Editor, ids: &[ItemId]) -> Checked {
    let items: Vec<_> = ids.iter().filter_map(|id| editor.remove_item(*id)).collect();
    let parts = editor.items().flat_map(|item| item.parts.iter());
    let needed: HashSet<_> = parts.flat_map(|part| &part.choices).map(|choice| choice.dish_id).collect();
    let today = calendar::today(&editor.base.branch, editor.app.now());
    let current =
        || editor.base.menu_versions.iter().filter(|version| version.last_day.is_none_or(|last| today <= last));
    let unused = |Model { id, name, .. }: &Model| {
        let message = if editor.base.item(*id).is_some_and(|item| item.on_sale) {
            text!("Stop selling {name} before deleting it.", "请先停售“{name}”，再删除。")
        } else if needed.contains(id) {
            text!("{name} is part of a set meal.", "“{name}”属于某个套餐，不能删除。")
        } else if let Some(menu) = current().find(|version| version.entry(*id).is_some()).map(|version| &version.name) {
            text!("{name} is on the menu {menu}.", "“{name}”在菜单“{menu}”中，不能删除。")
        } else if let Some(date) = editor
            .base
            .plans
            .iter()
            .filter(|plan| plan.entry(*id).is_some())
            .map(|plan| plan.meal.date)
            .find(|date| today <= *date)
        {
            text!("{name} is planned for {date}.", "“{name}”已排入 {date} 的菜单，不能删除。")
        } else {
            return Ok(());
        };
        Err(Refusal::in_use("ids", message))
    };
    check::listed("ids", &items, unused).map(drop)
}
