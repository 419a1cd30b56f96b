//! Changes to the catalog.

use std::sync::Arc;

use canteen_entities::{
    ItemId, Json, category,
    item::{Entity, ItemKind, Model, Part},
};
use canteen_platform::writes::insert_all;
use sea_orm::{ActiveModelTrait, EntityTrait, IntoActiveModel};

use super::{
    Catalog, Item,
    inputs::{self, CategoryInput, DishInput, DishPatch, SetmealInput, SetmealPartInput},
};
use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::access::{Grant, Staff, can},
    check::{self, Checked},
    limits,
    log::Locked,
    text,
};

type MayEdit = Grant<can::ManageCatalog>;

/// Locks a branch to change its settings, catalog or slots, and gives them as they stand.
pub(crate) async fn lock<P>(app: &App, grant: &Grant<P>) -> Result<(Locked, Arc<Catalog>)> {
    let (mut locked, catalog) = super::lock(app, grant.at()).await?;
    locked.catalog_changed(grant.at())?;
    Ok((locked, catalog))
}

pub(crate) fn room_for_another(field: &str, present: usize, most: usize) -> Checked {
    let full = || text!("A branch can have at most {most} of these.", "每家门店最多只能有 {most} 个。");
    if present < most { Ok(()) } else { Err(check::invalid(field, full())) }
}

pub async fn create_category(app: &App, grant: MayEdit, input: CategoryInput) -> Result<Arc<category::Model>> {
    let name = check::name("name", &input.name)?;
    let (locked, catalog) = lock(app, &grant).await?;
    room_for_another("branchId", catalog.categories.len(), limits::CATEGORIES)?;
    if catalog.categories.iter().any(|category| category.name == name) {
        return Err(name_taken().into());
    }
    let (id, branch_id, now, by) = (app.mint()?, grant.at(), app.now(), grant.by());
    let category =
        category::Model { id, branch_id, name, created_at: now, created_by: by, updated_at: now, updated_by: by };
    insert_all::<category::Entity>(&locked.tx, vec![category.clone()]).await?;
    locked.commit(app).await?;
    Ok(Arc::new(category))
}

pub async fn create_dish(app: &App, grant: MayEdit, input: DishInput) -> Result<Arc<Item>> {
    let (locked, catalog) = lock(app, &grant).await?;
    let dish = new_item(app, &grant, ItemKind::Dish, input)?;
    insert(app, locked, &catalog, dish).await
}

pub async fn create_setmeal(app: &App, grant: MayEdit, input: SetmealInput) -> Result<Arc<Item>> {
    let SetmealInput { category_id, name, description, price, image_url, on_sale, stock, parts } = input;
    let (allergens, nutrition, option_groups) = (None, None, None);
    let shared = DishInput {
        category_id,
        name,
        description,
        price,
        image_url,
        on_sale,
        stock,
        allergens,
        nutrition,
        option_groups,
    };
    let (locked, catalog) = lock(app, &grant).await?;
    let mut setmeal = new_item(app, &grant, ItemKind::Setmeal, shared)?;

    check::count("parts", parts.len(), 1..=limits::PARTS)?;
    check::each("parts", &parts, |part| {
        check::range("quantity", part.quantity, 1..=limits::PART_QUANTITY)?;
        dish(&catalog, "dishId", part.dish_id).map(drop)
    })?;
    if let Some(i) = check::first_repeat(parts.iter().map(|part| part.dish_id)) {
        return Err(check::repeated("dishId").at(format_args!("parts.{i}")).into());
    }
    let part = |part: &SetmealPartInput| Ok(Part { id: app.mint()?, dish_id: part.dish_id, quantity: part.quantity });
    setmeal.parts = Json::new(parts.iter().map(part).collect::<Result<_>>()?);
    insert(app, locked, &catalog, setmeal).await
}

pub async fn update_dish(app: &App, staff: &Staff, id: ItemId, patch: DishPatch) -> Result<Arc<Item>> {
    let grant: MayEdit = super::grant_over_item(app, staff, "id", id).await?;
    let (locked, catalog) = lock(app, &grant).await?;
    let mut dish = dish(&catalog, "id", id)?.record.clone();
    if let Some(name) = &patch.name {
        dish.name = check::name("name", name)?;
    }
    if let Some(description) = patch.description.as_opt_deref() {
        dish.description = inputs::description(description)?;
    }
    if let Some(image_url) = patch.image_url.as_opt_deref() {
        dish.image_url = inputs::image_url(image_url)?;
    }
    dish.price = inputs::price(patch.price.unwrap_or(dish.price), &dish.option_groups)?;
    dish.on_sale = patch.on_sale.unwrap_or(dish.on_sale);
    (dish.updated_at, dish.updated_by) = (app.now(), grant.by());
    name_is_free(&catalog, &dish)?;
    Entity::update(dish.clone().into_active_model().reset_all()).exec(&locked.tx).await?;
    commit(app, locked, &catalog, dish).await
}

pub async fn delete_dish(app: &App, staff: &Staff, id: ItemId) -> Result<ItemId> {
    let grant: MayEdit = super::grant_over_item(app, staff, "id", id).await?;
    let (locked, catalog) = lock(app, &grant).await?;
    let in_use = |message| Err(UserErrorCode::InUse.because(message).at("id").into());
    if dish(&catalog, "id", id)?.on_sale {
        return in_use(text!("Stop selling this dish before deleting it.", "请先停售该菜品，再删除。"));
    }
    if catalog.is_in_a_setmeal(id) {
        return in_use(text!("This dish is part of a set meal.", "该菜品属于某个套餐，不能删除。"));
    }
    Entity::delete_by_id(id).exec(&locked.tx).await?;
    locked.commit(app).await?;
    Ok(id)
}

fn new_item(app: &App, grant: &MayEdit, kind: ItemKind, input: DishInput) -> Result<Model> {
    let name = check::name("name", &input.name)?;
    let option_groups = inputs::option_groups(app, input.option_groups.unwrap_or_default())?;
    Ok(Model {
        id: app.mint()?,
        branch_id: grant.at(),
        category_id: input.category_id,
        kind,
        name,
        description: inputs::description(input.description.as_deref())?,
        price: inputs::price(input.price, &option_groups)?,
        image_url: inputs::image_url(input.image_url.as_deref())?,
        on_sale: input.on_sale,
        stock: input.stock.map(inputs::stock).transpose()?.map(Json::new),
        allergens: input.allergens.map(inputs::allergens).map(Json::new),
        nutrition: input.nutrition.map(inputs::nutrition).transpose()?.map(Json::new),
        option_groups: Json::new(option_groups),
        parts: Json::new(Vec::new()),
        created_at: app.now(),
        created_by: grant.by(),
        updated_at: app.now(),
        updated_by: grant.by(),
    })
}

async fn insert(app: &App, locked: Locked, catalog: &Catalog, item: Model) -> Result<Arc<Item>> {
    catalog.category(item.category_id).ok_or_else(|| Refusal::not_found("categoryId"))?;
    room_for_another("branchId", catalog.items.len(), limits::ITEMS)?;
    name_is_free(catalog, &item)?;
    insert_all::<Entity>(&locked.tx, vec![item.clone()]).await?;
    commit(app, locked, catalog, item).await
}

async fn commit(app: &App, locked: Locked, catalog: &Catalog, record: Model) -> Result<Arc<Item>> {
    let item = Item::new(record, |id| catalog.item(id))?;
    locked.commit(app).await?;
    Ok(Arc::new(item))
}

fn dish<'c>(catalog: &'c Catalog, field: &str, id: ItemId) -> Checked<&'c Item> {
    catalog
        .item(id)
        .map(Arc::as_ref)
        .filter(|item| item.kind == ItemKind::Dish)
        .ok_or_else(|| Refusal::not_found(field))
}

fn name_is_free(catalog: &Catalog, item: &Model) -> Checked {
    let taken =
        catalog.items.iter().any(|other| other.id != item.id && other.kind == item.kind && other.name == item.name);
    if taken { Err(name_taken()) } else { Ok(()) }
}

fn name_taken() -> Refusal {
    UserErrorCode::Duplicate
        .because(text!("That name is already used at this branch.", "本店已有同名记录。"))
        .at("name")
}
