//! Planning the days that nobody has planned.

use std::collections::HashMap;

use canteen_entities::{
    BranchId, CategoryId, Date, ItemId, Meal,
    item::{ItemKind, StockMode},
    meal_plan::{Entry, MealPlanning},
};

use super::Planner;
use crate::{
    App, Result, calendar,
    catalog::{self, Catalog, Item},
    limits, menus,
};

/// A day on which a person has planned any meal is theirs, and is left alone.
pub async fn fill(app: &App, branch_id: BranchId) -> Result<()> {
    if catalog::require(app, "branchId", branch_id).await?.branch.meal_planning != MealPlanning::Automatic {
        return Ok(());
    }
    let mut planner = Planner::lock(app, branch_id, None).await?;
    let catalog = planner.catalog.clone();
    let (branch, mut served) = (&catalog.branch, HashMap::new());
    let today = calendar::today(branch, app.now());
    for date in (-7..=branch.days_ahead).map(|days| today.plus_days(days)) {
        let is_theirs = catalog.plans.iter().any(|plan| plan.meal.date == date && plan.updated_by.is_some());
        for meal in calendar::sittings_on(branch, date).map(|sitting| sitting.meal) {
            let entries = match catalog.plan(meal) {
                Some(plan) => plan.entries.to_vec(),
                None if date < today || is_theirs => continue,
                None => {
                    let entries = choose(&catalog, meal, &served);
                    planner.set(meal, entries.clone())?;
                    entries
                }
            };
            served.extend(entries.iter().map(|entry| (entry.item_id, date)));
        }
    }
    if !planner.saved.is_empty() {
        planner.commit().await?;
    } else {
        drop(planner);
    }
    // So that the first diner of the day finds them in the cache.
    for meal in calendar::sittings_on(branch, today).map(|sitting| sitting.meal).collect::<Vec<_>>() {
        menus::get(app, branch_id, Some(meal)).await?;
    }
    Ok(())
}

/// Takes one from each category in turn, and of each what was served longest ago. What is on a shelf, such as bottled
/// drinks, is offered at every meal that it fits.
fn choose(catalog: &Catalog, meal: Meal, served: &HashMap<ItemId, Date>) -> Vec<Entry> {
    let Some(size) = catalog.branch.plan_sizes.iter().find(|size| size.period == meal.period) else {
        return Vec::new();
    };
    let fits = |item: &&Item| {
        let periods = catalog.category(item.category_id).and_then(|category| category.periods.as_ref());
        item.shown && periods.is_none_or(|periods| periods.contains(&meal.period))
    };
    let is_on_shelf = |item: &&Item| item.stock.as_ref().is_some_and(|rule| rule.mode == StockMode::Running);
    let (on_shelf, mut cooked): (Vec<_>, Vec<_>) =
        catalog.items.iter().map(|item| &**item).filter(fits).partition(is_on_shelf);
    cooked.sort_by_key(|item| served.get(&item.id));
    let spread = |kind, count: i32| {
        let (mut turns, mut items) = (HashMap::<CategoryId, usize>::new(), Vec::new());
        for item in cooked.iter().filter(|item| item.kind == kind) {
            let turn = turns.entry(item.category_id).or_default();
            items.push((*turn, *item));
            *turn += 1;
        }
        items.sort_by_key(|(turn, _)| *turn);
        items.into_iter().take(count as usize).map(|(_, item)| item)
    };
    let chosen = spread(ItemKind::Dish, size.dishes).chain(spread(ItemKind::Setmeal, size.setmeals)).chain(on_shelf);
    chosen
        .take(limits::PLAN_ENTRIES)
        .map(|item| Entry { item_id: item.id, price: None, portions: None, kept_for_subscribers: 0 })
        .collect()
}
