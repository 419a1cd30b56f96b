//! Copying items to other branches of a restaurant, and pushing an edit to the copies.

use std::{collections::HashMap, sync::Arc};

use canteen_entities::{
    BranchId, CategoryId, ItemId, category,
    item::{self, Choice, ItemKind, OptionGroup},
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect, sea_query::ExprTrait};

use super::{
    Catalog, Item, MayEdit, categories,
    editor::{self, Editor},
    inputs::{self, ItemOptionInput, OptionGroupInput, SetmealPartInput},
    items::saved,
};
use crate::{
    App, Error, Refusal, Result, Text,
    accounts::access::{Staff, can},
    check, limits,
    log::Locked,
    text,
};

/// Gives the items as they stand at each of those branches. One that is there already is left as it is.
pub async fn copy_items(
    app: &App,
    staff: &Staff,
    grant: MayEdit,
    ids: Vec<ItemId>,
    to: Vec<BranchId>,
) -> Result<Vec<Arc<Item>>> {
    check::ids("ids", &ids, limits::ITEMS)?;
    check_targets(app, staff, &grant, &to).await?;
    change(app, &grant, to, "toBranchIds", |target| {
        let items = named(&target.source, &ids)?;
        items.iter().map(|item| target.copy(item)).collect()
    })
    .await
}

/// As `copy_items`, for a category and all that it holds.
pub async fn copy_category(app: &App, staff: &Staff, id: CategoryId, to: Vec<BranchId>) -> Result<Vec<Arc<Item>>> {
    let grant = categories::grant_over(app, staff, id).await?;
    check_targets(app, staff, &grant, &to).await?;
    change(app, &grant, to, "toBranchIds", |target| {
        let source = target.source.clone();
        target.category(id, None)?;
        source.items.iter().filter(|item| item.category_id == id).map(|item| target.copy(item)).collect()
    })
    .await
}

/// Makes every other branch's copy of these items like them, and gives those copies.
pub async fn push(
    app: &App,
    staff: &Staff,
    grant: MayEdit,
    ids: Vec<ItemId>,
    with_prices: bool,
) -> Result<Vec<Arc<Item>>> {
    check::ids("ids", &ids, limits::ITEMS)?;
    let source = super::require(app, "branchId", grant.at()).await?;
    staff.at_restaurant::<can::ManageCatalog>(source.branch.restaurant_id)?;
    let lineages: Vec<_> = named(&source, &ids)?.iter().map(|item| item.lineage()).collect();
    let holders = item::Entity::find()
        .filter(item::Column::OriginId.is_in(lineages.clone()).or(item::Column::Id.is_in(lineages)))
        .filter(item::Column::BranchId.ne(grant.at()));
    let to = holders.select_only().column(item::Column::BranchId).distinct().into_tuple().all(app.db.reader()).await?;
    change(app, &grant, check::set(to), "ids", |target| {
        let items = named(&target.source, &ids)?;
        let there: Vec<_> =
            items.iter().filter_map(|item| Some((item, *target.by_lineage.get(&item.lineage())?))).collect();
        let update = |(item, id): (&Arc<Item>, ItemId)| {
            let copy = target.editor.item("ids", None, id)?.clone();
            target.put_like(item, if with_prices { item::Model { price: item.price, ..copy } } else { copy })
        };
        there.into_iter().map(update).collect()
    })
    .await
}

fn named(catalog: &Catalog, ids: &[ItemId]) -> Result<Vec<Arc<Item>>> {
    Ok(check::listed("ids", ids, |id| catalog.item(*id).cloned().ok_or_else(|| Refusal::not_found("ids")))?)
}

async fn check_targets(app: &App, staff: &Staff, from: &MayEdit, to: &[BranchId]) -> Result<()> {
    check::ids("toBranchIds", to, limits::BRANCHES)?;
    for (i, id) in to.iter().enumerate() {
        let field = format!("toBranchIds.{i}");
        let there: MayEdit = staff.at_branch(app, &field, *id).await?;
        if *id == from.at() || there.scope().restaurant_id() != from.scope().restaurant_id() {
            let message = text!("Name another branch of the same restaurant.", "请选择同一餐厅的其他门店。");
            return Err(check::invalid(&field, message).into());
        }
    }
    Ok(())
}

/// Does `work` at each branch, all or nothing. What a branch refuses is laid at `field`, with the branch's name.
async fn change(
    app: &App,
    grant: &MayEdit,
    to: Vec<BranchId>,
    field: &str,
    work: impl Fn(&mut Target) -> Result<Vec<ItemId>>,
) -> Result<Vec<Arc<Item>>> {
    let mut locked = Locked::branches(app, to.iter().copied().chain([grant.at()])).await?;
    let (source, mut done) = (super::locked(app, &locked, grant.at()).await?, Vec::new());
    let branches = to.len();
    for id in to {
        let editor = Editor::new(app, grant.by(), super::locked(app, &locked, id).await?);
        let by_lineage = editor.items().map(|item| (item.lineage(), item.id)).collect();
        let mut target = Target { source: source.clone(), editor, by_lineage };
        let ids = work(&mut target).map_err(|error| match error {
            Error::Refused(refusal) if refusal.field.first().is_none_or(|first| first != "ids") => {
                let (branch, Text { english, chinese }) = (&target.editor.base.branch.name, &refusal.message);
                refusal.code.because(text!("{branch}: {english}", "{branch}：{chinese}")).at(field).into()
            }
            other => other,
        })?;
        if ids.len() * branches > limits::COPIES {
            let most = limits::COPIES;
            let message =
                text!("That is more than {most} copies. Do it in parts.", "一次最多复制 {most} 份，请分批操作。");
            return Err(check::invalid(field, message).into());
        }
        let catalog = target.editor.save(&mut locked).await?;
        done.extend(ids.into_iter().map(|id| saved(&catalog, id)).collect::<Result<Vec<_>>>()?);
    }
    locked.commit(app).await.map(|()| done)
}

/// A branch that is being copied to.
struct Target {
    source: Arc<Catalog>,
    editor: Editor,
    by_lineage: HashMap<ItemId, ItemId>,
}

impl Target {
    /// The copy of one of the source's categories, or else one of its name, or else a new copy.
    fn category(&mut self, id: CategoryId, for_kind: Option<ItemKind>) -> Result<CategoryId> {
        let own = self.source.category(id).ok_or_else(|| Refusal::not_found("id"))?;
        let lineage = |category: &category::Model| category.origin_id.unwrap_or(category.id);
        let fits = |category: &&category::Model| for_kind.is_none_or(|kind| editor::holds(category, kind));
        let copied = self.editor.categories.values().filter(fits).find(|category| lineage(category) == lineage(own));
        if let Some(there) = copied.or_else(|| self.editor.category_named(&own.name)) {
            return Ok(there.id);
        }
        let new = self.editor.new_category(own.name.clone())?;
        Ok(self.editor.put_category(category::Model {
            kind: own.kind,
            enabled: own.enabled,
            periods: own.periods.clone(),
            mains: own.mains,
            origin_id: Some(lineage(own)),
            ..new
        })?)
    }

    fn copy(&mut self, item: &Item) -> Result<ItemId> {
        if let Some(id) = self.by_lineage.get(&item.lineage()) {
            return Ok(*id);
        }
        let category_id = self.category(item.category_id, Some(item.kind))?;
        let new = item::Model {
            price: item.price,
            on_sale: item.record.on_sale,
            stock: item.stock.clone(),
            origin_id: Some(item.lineage()),
            ..self.editor.new_item(item.kind, category_id)?
        };
        self.by_lineage.insert(item.lineage(), new.id);
        self.put_like(item, new)
    }

    /// Gives `copy` what the item is. Its price, sale, stock, category and place stay the branch's own.
    fn put_like(&mut self, item: &Item, copy: item::Model) -> Result<ItemId> {
        let item::Model { name, description, image_url, allergens, nutrition, .. } = item.record.clone();
        let mut copy = item::Model { name, description, image_url, allergens, nutrition, ..copy };
        inputs::set_options(&self.editor.app, &mut copy, item.record.option_groups.iter().map(group_input).collect())?;
        let mut parts = Vec::new();
        for part in &item.parts {
            let copy_choice =
                |choice: &super::Choice| Ok(Choice { dish_id: self.copy(&choice.dish)?, surcharge: choice.surcharge });
            let mut alternatives: Vec<_> = part.choices.iter().map(copy_choice).collect::<Result<_>>()?;
            let dish_id = alternatives.remove(0).dish_id;
            parts.push(SetmealPartInput { dish_id, quantity: part.quantity, name: part.name.clone(), alternatives });
        }
        if item.kind == ItemKind::Setmeal {
            inputs::set_parts(&self.editor.app, &mut copy, parts)?;
        }
        Ok(self.editor.put_item(copy)?)
    }
}

fn group_input(group: &OptionGroup) -> OptionGroupInput {
    let OptionGroup { name, min_choices, max_choices, options, .. } = group.clone();
    let option = |option: item::ItemOption| ItemOptionInput {
        name: option.name,
        price_delta: option.price_delta,
        allergens: Some(option.allergens),
        nutrition: Some(option.nutrition).into(),
    };
    OptionGroupInput { name, min_choices, max_choices, options: options.into_iter().map(option).collect() }
}
