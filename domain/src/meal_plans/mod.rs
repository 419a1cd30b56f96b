//! Dated menus. Every change goes through `Planner`, which will not take an item from under an order unasked.

pub(crate) mod automatic;
pub mod spreadsheet;

use std::{collections::BTreeSet, sync::Arc};

use async_graphql::{Enum, InputObject};
use canteen_entities::{
    BranchId, Date, ItemId, Json, Meal,
    audit_entry::AuditSubject,
    job::JobKind,
    meal_plan::{Column, Entity, Entry, MealPlanning, Model},
    menu_version, order,
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

use crate::{
    App, Result, UserErrorCode,
    accounts::access::{Grant, Staff, can},
    calendar,
    catalog::{self, Catalog},
    check::{self, Checked},
    group_orders, jobs,
    journal::{Author, Facts, Subject, facts},
    limits,
    log::Locked,
    menus::versions,
    orders::{self, Order},
    text,
};

type MayPlan = Grant<can::ManageMenus>;

/// All that one meal offers.
#[derive(InputObject)]
pub struct MealPlanInput {
    /// A meal that the branch serves, today or later.
    pub meal: Meal,
    /// Each item once. With none, the plan is deleted.
    pub entries: Vec<Entry>,
}

/// What becomes of the open orders for an item that is taken off a plan.
#[derive(Clone, Copy, PartialEq, Eq, Enum)]
pub enum OrderedItems {
    /// The change is refused with IN_USE.
    Refuse,
    /// The kitchen still owes them.
    Keep,
    /// Those lines are refunded. An order that is unpaid, or has no others, is cancelled. It takes CANCEL_ORDERS too.
    Refund,
}

impl Subject for Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::MealPlan, self.id.0, "")
    }

    fn facts(&self) -> Facts {
        facts! { "meal": self.meal, "entries": *self.entries }
    }
}

/// One that was deleted stays as an empty one, which the nightly job leaves alone.
pub(crate) fn stands(plan: &Model) -> bool {
    !plan.entries.is_empty()
}

fn keeps_portions(plan: &Model) -> bool {
    !plan.subscribers_served && plan.entries.iter().any(|entry| entry.kept_for_subscribers > 0)
}

/// Changes to one branch's plans, under its lock. Each meal is given once.
struct Planner {
    app: App,
    locked: Locked,
    catalog: Arc<Catalog>,
    /// None: the nightly job.
    author: Option<Author>,
    saved: Vec<Model>,
    removed: Vec<(Meal, BTreeSet<ItemId>)>,
}

impl Planner {
    async fn lock(app: &App, branch_id: BranchId, author: Option<Author>) -> Result<Self> {
        let (locked, catalog) = catalog::lock(app, branch_id).await?;
        Ok(Self { app: app.clone(), locked, catalog, author, saved: Vec::new(), removed: Vec::new() })
    }

    fn check_meal(&self, meal: Meal) -> Checked {
        let today = calendar::today(&self.catalog.branch, self.app.now());
        check::range("meal", meal.date, today..=today.plus_days(limits::DAYS_AHEAD))?;
        calendar::find(&self.catalog.branch, meal).map(drop).ok_or_else(calendar::not_served)
    }

    fn check_entry(&self, &Entry { item_id, price, portions, kept_for_subscribers }: &Entry) -> Checked {
        versions::check_entry(&self.catalog, menu_version::Entry { item_id, price, portions })?;
        check::range("keptForSubscribers", kept_for_subscribers, 0..=portions.unwrap_or(0)).map(drop)
    }

    fn set(&mut self, meal: Meal, mut entries: Vec<Entry>) -> Result<()> {
        let before = self.catalog.plan(meal).cloned();
        // The plan of a meal that is no longer served can still be deleted.
        if before.is_none() || !entries.is_empty() {
            self.check_meal(meal)?;
        }
        check::count("entries", entries.len(), 0..=limits::PLAN_ENTRIES)?;
        check::each("entries", &entries, |entry| self.check_entry(entry))?;
        if let Some(i) = check::first_repeat(entries.iter().map(|entry| entry.item_id)) {
            return Err(check::repeated("itemId").at(format_args!("entries.{i}")).into());
        }
        entries.sort_by_key(|entry| entry.item_id);
        let is_off = |id: &ItemId| entries.binary_search_by_key(id, |entry| entry.item_id).is_err();
        let had = before.iter().flat_map(|before| before.entries.iter()).map(|entry| entry.item_id);
        let (removed, withdrawn) =
            (had.filter(is_off).collect(), before.iter().flat_map(|before| before.withdrawn.iter()));
        let plan = Model {
            id: before.as_ref().map_or_else(|| self.app.mint(), |before| Ok(before.id))?,
            branch_id: self.catalog.branch.id,
            meal,
            withdrawn: Json::new(withdrawn.copied().filter(is_off).collect()),
            entries: Json::new(entries),
            subscribers_served: before.as_ref().is_some_and(|before| before.subscribers_served),
            updated_at: self.app.now(),
            updated_by: self.author.map(|author| author.by),
        };
        // A plan that is not in force takes nothing off the menu.
        self.removed.extend((self.catalog.branch.meal_planning != MealPlanning::Off).then_some((meal, removed)));
        if let Some(author) = self.author {
            let [before, after] = [before.as_deref(), Some(&plan)].map(|plan| plan.filter(|plan| stands(plan)));
            self.locked.journal.record(&self.app, author, before, after)?;
        }
        self.saved.extend(Some(plan).filter(|plan| before.is_some() || stands(plan)));
        Ok(())
    }

    async fn check_none_ordered(&self) -> Result<()> {
        for (meal, items) in &self.removed {
            let (tx, id) = (&self.locked.tx, self.catalog.branch.id);
            let groups = if items.is_empty() { Vec::new() } else { group_orders::recruiting_for(tx, [*meal]).await? };
            let members = groups.iter().filter(|group| group.branch_id == id).flat_map(|group| group.members.iter());
            let in_groups = members.filter(|member| member.lines.iter().any(|line| items.contains(&line.item))).count();
            if let count @ 1.. = ordered(tx, id, *meal, items).await?.len() + in_groups {
                let date = meal.date;
                let message = text!(
                    "{count} open orders or parts of group orders on {date} have an item that would be taken off.",
                    "{date} 有 {count} 笔未完成的订单或拼单包含将被移除的商品。"
                );
                return Err(UserErrorCode::InUse.because(message).into());
            }
        }
        Ok(())
    }

    async fn commit(mut self) -> Result<Vec<Model>> {
        let branch_id = self.catalog.branch.id;
        self.locked.writes.put::<Entity>(&self.saved);
        self.locked.catalog_changed(branch_id)?;
        // It also puts what is kept back on sale, even where nobody subscribes.
        if self.saved.iter().any(keeps_portions) {
            jobs::wake_standing(&self.app, &mut self.locked.writes, branch_id, JobKind::RunSubscriptions);
        } else {
            jobs::bring_forward(&self.app, &self.locked.tx, branch_id, JobKind::RunSubscriptions).await?;
        }
        self.locked.commit(&self.app).await.map(|()| self.saved.into_iter().filter(stands).collect())
    }
}

/// The meal's orders that are not ready yet, and have portions of these items still to be made.
async fn ordered(
    db: &impl ConnectionTrait,
    branch_id: BranchId,
    meal: Meal,
    items: &BTreeSet<ItemId>,
) -> Result<Vec<Order>> {
    if items.is_empty() {
        return Ok(Vec::new());
    }
    let open = order::Entity::find()
        .filter(order::Column::BranchId.eq(branch_id))
        .filter(order::Column::Meal.eq(meal))
        .filter(order::Column::Status.lt(order::OrderStatus::Ready));
    let has_one = |order: &order::Model| {
        order.lines.iter().enumerate().any(|(i, line)| items.contains(&line.item) && order.portions_to_make(i) > 0)
    };
    Ok(open.order_by_asc(order::Column::Id).all(db).await?.into_iter().filter(has_one).map(Arc::new).collect())
}

/// Who would be affected if these items were taken off the meal's plan.
pub async fn affected(app: &App, grant: Grant<can::ViewOrders>, meal: Meal, items: Vec<ItemId>) -> Result<Vec<Order>> {
    ordered(app.db.reader(), grant.at(), meal, &items.into_iter().collect()).await
}

async fn between(db: &impl ConnectionTrait, branch_id: BranchId, from: Date, to: Date) -> Result<Vec<Model>> {
    let (first, last) = Meal::all_between(from, to);
    Ok(Entity::find()
        .filter(Column::BranchId.eq(branch_id))
        .filter(Column::Meal.between(first, last))
        .order_by_asc(Column::Meal)
        .all(db)
        .await?
        .into_iter()
        .filter(stands)
        .collect())
}

pub async fn list(app: &App, grant: MayPlan, from: Date, to: Date) -> Result<Vec<Model>> {
    check::days(from, to, limits::PLAN_DAYS).map(drop)?;
    between(app.db.reader(), grant.at(), from, to).await
}

pub async fn save(
    app: &App,
    staff: &Staff,
    grant: MayPlan,
    input: MealPlanInput,
    ordered_items: OrderedItems,
) -> Result<Vec<Model>> {
    let may_refund = match ordered_items {
        OrderedItems::Refund => Some(staff.at_branch::<can::CancelOrders>(app, "branchId", grant.at()).await?),
        _ => None,
    };
    let mut planner = Planner::lock(app, grant.at(), Some(grant.author())).await?;
    planner.set(input.meal, input.entries)?;
    if ordered_items == OrderedItems::Refuse {
        planner.check_none_ordered().await?;
    }
    let Some(grant) = may_refund else { return planner.commit().await };
    // They are stored, so that sending it again finishes what a failure left undone, and for groups that close later.
    let (removed, mut withdrawn) = (planner.removed.pop().map(|(_, items)| items), BTreeSet::new());
    if let Some(plan) = planner.saved.first_mut() {
        plan.withdrawn.edit(|items| items.extend(removed.into_iter().flatten()));
        withdrawn.clone_from(&plan.withdrawn);
    }
    let saved = planner.commit().await?;
    orders::withdraw_items(
        app,
        &grant,
        &ordered(app.db.reader(), grant.at(), input.meal, &withdrawn).await?,
        &withdrawn,
    )
    .await?;
    Ok(saved)
}

/// Copies the plans of `days` days. It passes over meals that are not served then, items that have been deleted, and
/// unless `replace` the meals that a person has planned.
pub async fn copy(app: &App, grant: MayPlan, from: Date, to: Date, days: i32, replace: bool) -> Result<Vec<Model>> {
    check::range("days", days, 1..=limits::PLAN_DAYS)?;
    let mut planner = Planner::lock(app, grant.at(), Some(grant.author())).await?;
    let catalog = planner.catalog.clone();
    for plan in between(&planner.locked.tx, grant.at(), from, from.plus_days(days - 1)).await? {
        let meal = Meal { date: to.plus_days(from.days_until(plan.meal.date)), ..plan.meal };
        let is_free = replace || catalog.plan(meal).is_none_or(|there| there.updated_by.is_none() || !stands(there));
        if is_free && calendar::find(&catalog.branch, meal).is_some() {
            planner.check_meal(meal).map_err(|refusal| refusal.instead_at("to"))?;
            planner.set(
                meal,
                plan.entries.iter().filter(|entry| catalog.item(entry.item_id).is_some()).copied().collect(),
            )?;
        }
    }
    planner.check_none_ordered().await?;
    planner.commit().await
}

/// Puts what the meal's plan kept back for subscribers on sale to all.
pub(crate) async fn release_kept(app: &App, branch_id: BranchId, meal: Meal) -> Result<()> {
    if catalog::require(app, "branchId", branch_id).await?.plan(meal).is_none_or(|plan| !keeps_portions(plan)) {
        return Ok(());
    }
    let mut planner = Planner::lock(app, branch_id, None).await?;
    planner
        .saved
        .extend(planner.catalog.plan(meal).map(|plan| Model { subscribers_served: true, ..Model::clone(plan) }));
    planner.commit().await.map(drop)
}
