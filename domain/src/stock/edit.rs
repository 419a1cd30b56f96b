//! What staff do to counts, and the history of it.

use std::sync::Arc;

use async_graphql::InputObject;
use canteen_entities::{
    ItemId, Meal, StockScope,
    audit_entry::AuditSubject,
    stock_change::{self, Column, Entity, StockChangeKind as Kind},
};
use sea_orm::{ColumnTrait, Condition, EntityTrait, QueryFilter};

use super::{Count, Shelves, key};
use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::access::{Grant, Staff, can},
    calendar,
    catalog::{self, Item},
    check::{self, Checked},
    journal::{Facts, Subject, facts},
    limits,
    menus::{self, Offer},
    page::{Page, PageRequest},
    text,
};

type MayManage = Grant<can::ManageStock>;

/// More portions, or with a negative number fewer.
#[derive(InputObject)]
pub struct StockAddInput {
    /// A dish or set meal whose portions are limited.
    pub item_id: ItemId,
    /// Omitted: the meal being served, else the next. Running stock has one count for all meals.
    pub meal: Option<Meal>,
    /// How many to add. A meal's count that is marked sold out starts again from none.
    pub portions: i32,
    /// For the history.
    pub reason: Option<String>,
}

/// A new number of portions left. From then on, the item's rule and menu versions no longer move this count.
#[derive(InputObject)]
pub struct StockSetInput {
    /// A dish or set meal. An unlimited one becomes limited for that meal.
    pub item_id: ItemId,
    /// Omitted: the meal being served, else the next. Running stock has one count for all meals.
    pub meal: Option<Meal>,
    /// How many can be ordered from now on.
    pub portions_left: i32,
    /// The number that was on screen. If orders have changed it since, the answer is STOCK_CHANGED.
    pub expected_left: Option<i32>,
    /// For the history.
    pub reason: Option<String>,
}

/// A mark that keeps an item sold out for one meal, even if an order for it is cancelled.
#[derive(InputObject)]
pub struct SoldOutInput {
    /// Any dish or set meal.
    pub item_id: ItemId,
    /// Omitted: the meal being served, else the next.
    pub meal: Option<Meal>,
    /// False takes the mark off, and the count is as it was. Adding or setting portions takes it off too.
    #[graphql(default = true)]
    pub sold_out: bool,
    /// For the history.
    pub reason: Option<String>,
}

/// An item's count at a meal.
#[derive(Clone)]
pub struct Counted {
    pub item: Arc<Item>,
    pub meal: Meal,
    pub count: Count,
}

impl Subject for Counted {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::Stock, self.item.id.0, &self.item.name)
    }

    fn facts(&self) -> Facts {
        facts! { "left": self.count.left(), "markedSoldOut": self.count.marked_sold_out }
    }
}

pub async fn add(app: &App, staff: &Staff, input: StockAddInput) -> Result<Counted> {
    let new_left = |left: Option<i64>| {
        let left = left
            .ok_or_else(|| check::invalid("itemId", text!("This item's portions are unlimited.", "该商品不限量。")))?;
        Ok(Some(left + check::range("portions", input.portions.into(), -left..=i64::from(limits::COUNT) - left)?))
    };
    change(app, staff, input.item_id, input.meal, input.reason.as_deref(), Kind::Added, new_left).await
}

pub async fn set(app: &App, staff: &Staff, input: StockSetInput) -> Result<Counted> {
    let new_left = |left: Option<i64>| {
        let wanted = check::range("portionsLeft", input.portions_left, 0..=limits::COUNT)?;
        if input.expected_left.is_some_and(|expected| Some(expected.into()) != left) {
            let message = match left {
                Some(left) => text!("{left} portions are left now.", "当前剩余 {left} 份。"),
                None => text!("Its portions are unlimited now.", "该商品当前不限量。"),
            };
            return Err(UserErrorCode::StockChanged.because(message).at("expectedLeft"));
        }
        Ok(Some(wanted.into()))
    };
    change(app, staff, input.item_id, input.meal, input.reason.as_deref(), Kind::Set, new_left).await
}

pub async fn mark_sold_out(app: &App, staff: &Staff, input: SoldOutInput) -> Result<Counted> {
    let kind = if input.sold_out { Kind::MarkedSoldOut } else { Kind::Unmarked };
    change(app, staff, input.item_id, input.meal, input.reason.as_deref(), kind, |_| Ok(None)).await
}

/// `new_left` is given the portions left, and says how many there are to be; with None the count stays.
async fn change(
    app: &App,
    staff: &Staff,
    item_id: ItemId,
    meal: Option<Meal>,
    reason: Option<&str>,
    kind: Kind,
    new_left: impl FnOnce(Option<i64>) -> Checked<Option<i64>>,
) -> Result<Counted> {
    let grant: MayManage = catalog::grant_over_item(app, staff, "itemId", item_id).await?;
    let reason = check::prose("reason", reason, limits::NOTE_CHARS)?;
    let (mut locked, catalog) = catalog::lock(app, grant.at()).await?;
    let item = catalog.item(item_id).ok_or_else(|| Refusal::not_found("itemId"))?;
    let meal = calendar::shown(&catalog.branch, meal, app.now()).ok_or_else(calendar::not_served)?.meal;
    let (offer, mut shelves) = (Offer::in_force(&catalog, meal), Shelves::default());
    shelves.load(&locked.tx, &[grant.at()], &[meal]).await?;

    let before = Counted { item: item.clone(), meal, count: shelves.count(offer, item) };
    let new_left = new_left(before.count.left())?;
    if let Some(left) = new_left {
        let mut row = before.count.row.clone();
        row.supplied = row.held + row.sold + left;
        let rule = offer.stock_rule(item).filter(|_| kind == Kind::Added && row.added.is_some());
        row.added = rule.map(|rule| row.supplied - i64::from(rule.portions));
        shelves.0.put(key(&row), row);
    }
    let mut of_meal = shelves.count_in(offer, StockScope::Meal(meal), item_id).row;
    of_meal.marked_sold_out = kind == Kind::MarkedSoldOut;
    shelves.0.put(key(&of_meal), of_meal);
    let after = Counted { count: shelves.count(offer, item), ..before.clone() };

    let shown = |counted: &Counted| if new_left.is_some() { counted.count.left() } else { counted.count.available() };
    let entry = stock_change::Model {
        id: app.mint()?,
        branch_id: grant.at(),
        item_id,
        item_name: item.name.clone(),
        scope: if new_left.is_some() { after.count.row.scope } else { StockScope::Meal(meal) },
        kind,
        left_before: shown(&before),
        left_after: shown(&after),
        reason,
        at: app.now(),
        employee_id: grant.by(),
    };
    locked.writes.insert::<Entity>([&entry]);
    locked.journal.record(app, grant.author(), Some(&before), Some(&after))?;
    shelves.flush(&mut locked.writes);
    locked.menu_changed(grant.at())?;
    locked.commit(app).await.map(|()| after)
}

/// Every item's count at a meal, in the menu's order.
pub async fn counts(app: &App, grant: MayManage, meal: Option<Meal>) -> Result<Vec<Counted>> {
    let menu = menus::get(app, grant.at(), meal).await?.ok_or_else(calendar::not_served)?;
    let counted = |item: &Arc<Item>| Counted {
        item: item.clone(),
        meal: menu.sitting.meal,
        count: menu.shelves.count(menu.offer(), item),
    };
    Ok(menu.catalog.items.iter().map(counted).collect())
}

/// Newest first. A meal's history includes that of the running counts.
pub async fn history(
    app: &App,
    grant: MayManage,
    item_id: Option<ItemId>,
    meal: Option<Meal>,
    request: PageRequest,
) -> Result<Page<stock_change::Model>> {
    let matching = Condition::all()
        .add(Column::BranchId.eq(grant.at()))
        .add_option(item_id.map(|id| Column::ItemId.eq(id)))
        .add_option(meal.map(|meal| Column::Scope.is_in([StockScope::Meal(meal), StockScope::Running])));
    request.newest_first(app, Entity::find().filter(matching), Column::Id).await
}
