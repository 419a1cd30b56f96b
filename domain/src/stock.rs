//! Portions. For each count, supplied = left + held + sold, and none of them is negative.

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, ItemId, Meal, StockScope,
    item::StockMode,
    order::Hold,
    stock::{Column, Entity, Model},
};
use canteen_platform::{rows::Rows, writes::Writes};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use crate::{
    App, Error, Refusal, Result, UserErrorCode,
    accounts::access::{Grant, Staff, can},
    calendar,
    catalog::{self, Catalog, Item},
    check::{self, Checked},
    limits, text,
};

type Key = (BranchId, StockScope, ItemId);

fn key(count: &Model) -> Key {
    (count.branch_id, count.scope, count.item_id)
}

pub(crate) fn scope_of(hold: &Hold, meal: Meal) -> StockScope {
    if hold.running { StockScope::Running } else { StockScope::Meal(meal) }
}

pub(crate) fn sold_out(item: &Item, left: i64) -> Refusal {
    let name = &item.name;
    let message = match left {
        0 => text!("{name} is sold out.", "{name}已售罄。"),
        _ => text!("Only {left} of {name} can still be ordered.", "{name}仅剩 {left} 份。"),
    };
    UserErrorCode::SoldOut.because(message).at("quantity")
}

/// Where portions go, for one order.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    Hold,
    Sell,
    ReleaseHeld,
    ReturnSold,
}

/// The counts of some meals, in memory.
#[derive(Default)]
pub(crate) struct Shelves(Rows<Key, Model>);

impl Shelves {
    /// Reads the counts of these meals at these branches, and their running counts.
    pub async fn load(&mut self, db: &impl ConnectionTrait, branches: &[BranchId], meals: &[Meal]) -> Result<()> {
        let scopes = meals.iter().copied().map(StockScope::Meal).chain([StockScope::Running]);
        let counts =
            Entity::find().filter(Column::BranchId.is_in(branches.to_vec())).filter(Column::Scope.is_in(scopes));
        self.0.fill(counts.all(db).await?, key);
        Ok(())
    }

    pub fn flush(&mut self, writes: &mut Writes) {
        writes.upsert::<Entity>(self.0.take_changed(), &[Column::Supplied, Column::Held, Column::Sold]);
    }

    pub fn len(&self) -> usize {
        self.0.values().len()
    }

    /// The item's own count; None where it is unlimited.
    pub fn count(&self, item: &Item, meal: Meal) -> Option<Model> {
        let rule = item.stock.as_deref()?;
        let scope = if rule.mode == StockMode::Running { StockScope::Running } else { StockScope::Meal(meal) };
        let new = Model {
            branch_id: item.branch_id,
            scope,
            item_id: item.id,
            supplied: rule.portions.into(),
            held: 0,
            sold: 0,
        };
        Some(self.0.get(key(&new)).cloned().unwrap_or(new))
    }

    /// How many could be ordered, given its dishes' counts too; None where that is unlimited.
    pub fn portions_left(&self, item: &Item, meal: Meal) -> Option<i64> {
        item.components().filter_map(|(item, each)| Some(self.count(item, meal)?.left() / i64::from(each))).min()
    }

    /// Adds what `quantity` of the item takes to `holds`, unless the counts cannot cover it all.
    pub fn reserve(&self, holds: &mut Vec<Hold>, item: &Item, quantity: i32, meal: Meal) -> Checked {
        let counted = || item.components().filter_map(|(item, each)| Some((self.count(item, meal)?, i64::from(each))));
        let reserved = |id| holds.iter().find(|hold| hold.item == id).map_or(0, |hold| hold.portions);
        let most = counted().map(|(count, each)| (count.left() - reserved(count.item_id)) / each).min();
        if let Some(left) = most.filter(|most| *most < quantity.into()) {
            return Err(sold_out(item, left));
        }
        for (count, each) in counted() {
            let (item, portions) = (count.item_id, each * i64::from(quantity));
            match holds.iter_mut().find(|hold| hold.item == item) {
                Some(hold) => hold.portions += portions,
                None => holds.push(Hold { item, portions, running: count.scope == StockScope::Running }),
            }
        }
        Ok(())
    }

    /// Says whether a sold-out mark may have changed.
    pub fn apply(&mut self, catalog: &Catalog, meal: Meal, holds: &[Hold], movement: Move) -> Result<bool> {
        let mut marks_changed = false;
        for hold in holds {
            let key = (catalog.branch.id, scope_of(hold, meal), hold.item);
            let stored = self.0.get(key).cloned();
            let count = stored.or_else(|| self.count(catalog.item(hold.item)?, meal));
            let mut count = count.ok_or_else(|| Error::internal(format_args!("no count for {key:?}")))?;
            let before = count.left();
            let (held, sold) = match movement {
                Move::Hold => (1, 0),
                Move::Sell => (-1, 1),
                Move::ReleaseHeld => (-1, 0),
                Move::ReturnSold => (0, -1),
            };
            count.held += held * hold.portions;
            count.sold += sold * hold.portions;
            marks_changed |= before != count.left() && before.min(count.left()) < catalog.scarce_below(hold.item);
            self.0.put(key, count);
        }
        Ok(marks_changed)
    }
}

/// More portions, or with a negative number fewer.
#[derive(InputObject)]
pub struct StockAddInput {
    /// A dish or set meal that has a stock rule.
    pub item_id: ItemId,
    /// Omitted: the meal being served, else the next. Running stock has one count for all meals.
    pub meal: Option<Meal>,
    /// How many to add.
    pub portions: i32,
}

/// A new number of portions left.
#[derive(InputObject)]
pub struct StockSetInput {
    /// A dish or set meal that has a stock rule.
    pub item_id: ItemId,
    /// Omitted: the meal being served, else the next. Running stock has one count for all meals.
    pub meal: Option<Meal>,
    /// How many can be ordered from now on. 0 marks the item sold out.
    pub portions_left: i32,
    /// The number that was on screen. If orders have changed it since, the answer is STOCK_CHANGED.
    pub expected_left: Option<i32>,
}

pub async fn add(app: &App, staff: &Staff, input: StockAddInput) -> Result<Model> {
    let range = |left: i64| -left..=i64::from(limits::COUNT) - left;
    change(app, staff, input.item_id, input.meal, |left| check::range("portions", input.portions.into(), range(left)))
        .await
}

pub async fn set(app: &App, staff: &Staff, input: StockSetInput) -> Result<Model> {
    let difference = |left: i64| {
        let wanted = check::range("portionsLeft", input.portions_left, 0..=limits::COUNT)?;
        if input.expected_left.is_some_and(|expected| i64::from(expected) != left) {
            let message = text!("{left} portions are left now.", "当前剩余 {left} 份。");
            return Err(UserErrorCode::StockChanged.because(message).at("expectedLeft"));
        }
        Ok(i64::from(wanted) - left)
    };
    change(app, staff, input.item_id, input.meal, difference).await
}

/// `difference` is given the portions left, and says how many to add.
async fn change(
    app: &App,
    staff: &Staff,
    item_id: ItemId,
    meal: Option<Meal>,
    difference: impl FnOnce(i64) -> Checked<i64>,
) -> Result<Model> {
    let grant: Grant<can::ManageStock> = catalog::grant_over_item(app, staff, "itemId", item_id).await?;
    let (mut locked, catalog) = catalog::lock(app, grant.at()).await?;
    let item = catalog.item(item_id).ok_or_else(|| Refusal::not_found("itemId"))?;
    let meal = calendar::shown(&catalog.branch, meal, app.now()).ok_or_else(calendar::not_served)?.meal;
    let mut shelves = Shelves::default();
    shelves.load(&locked.tx, &[grant.at()], &[meal]).await?;
    let unlimited = || check::invalid("itemId", text!("This item's portions are not counted.", "该商品不限量。"));
    let mut count = shelves.count(item, meal).ok_or_else(unlimited)?;
    count.supplied += difference(count.left())?;
    shelves.0.put(key(&count), count.clone());
    shelves.flush(&mut locked.writes);
    locked.menu_changed(grant.at())?;
    locked.commit(app).await?;
    Ok(count)
}
