//! Categories, dishes and set meals. Readers and the order writer share one immutable copy of each branch's.

pub mod categories;
pub mod copies;
mod editor;
pub mod inputs;
mod item;
pub mod items;
pub mod lists;
mod search;
pub mod spreadsheet;

use std::{collections::HashMap, sync::Arc};

use canteen_entities::{
    BranchId, CategoryId, ItemId, Meal, OptionId, branch, category, item as records, meal_plan,
    menu_version::{self, MenuVersionStatus},
    order::Line,
    pickup_slot,
};
use canteen_platform::cache::ReadThrough;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
use serde::{Deserialize, Serialize};

pub use self::item::{Choice, Item, Part};
use crate::{
    App, Error, Refusal, Result,
    accounts::access::{Can, Grant, Scope, Staff, can},
    check,
    log::{self, Head, Locked, heads},
};

type MayEdit = Grant<can::ManageCatalog>;

pub(crate) type Cache = ReadThrough<BranchId, Catalog>;

pub(crate) fn cache() -> Cache {
    ReadThrough::new(256 << 20, |catalog| catalog.items.len() * 2048)
}

/// A branch's settings, items, published menus, plans and slots at one version.
pub struct Catalog {
    pub version: i64,
    pub branch: Arc<branch::Model>,
    /// In the menu's order, as are the items.
    pub categories: Vec<Arc<category::Model>>,
    pub items: Vec<Arc<Item>>,
    by_id: Vec<Arc<Item>>,
    /// The newest first.
    pub(crate) menu_versions: Vec<Arc<menu_version::Model>>,
    pub slots: Vec<Arc<pickup_slot::Model>>,
    /// By meal, from at least a week before it was read.
    pub(crate) plans: Vec<Arc<meal_plan::Model>>,
    /// For a dish in set meals, the most portions of it that one of them could take.
    largest_use: HashMap<ItemId, i32>,
}

/// One dish of a line. A dish or an option that has gone since is None.
pub(crate) struct Serving<'c> {
    pub dish: Option<&'c Arc<Item>>,
    /// Its portions in one of the line's.
    pub each: i32,
    pub options: Vec<Option<&'c records::ItemOption>>,
}

impl Catalog {
    pub fn item(&self, id: ItemId) -> Option<&Arc<Item>> {
        self.by_id.binary_search_by_key(&id, |item| item.id).ok().map(|i| &self.by_id[i])
    }

    pub fn category(&self, id: CategoryId) -> Option<&Arc<category::Model>> {
        self.categories.iter().find(|category| category.id == id)
    }

    /// Those that have a hand in a line. With none, every station sees it.
    pub(crate) fn stations_of(&self, line: &Line) -> Vec<String> {
        let station = |(id, _)| self.category(self.item(id)?.category_id)?.station.clone();
        check::set(line.components().filter_map(station).collect())
    }

    pub(crate) fn plan(&self, meal: Meal) -> Option<&Arc<meal_plan::Model>> {
        self.plans.binary_search_by_key(&meal, |plan| plan.meal).ok().map(|i| &self.plans[i])
    }

    /// What a line is made of: the item or, for a set meal, its dishes.
    pub(crate) fn makeup<'c>(&'c self, line: &Line) -> Vec<Serving<'c>> {
        let of = |(id, _, each, chosen): (ItemId, &str, i32, &[(OptionId, String)])| {
            let dish = self.item(id);
            let options = chosen.iter().map(|(id, _)| dish?.record.options().find(|option| option.id == *id)).collect();
            Serving { dish, each, options }
        };
        line.dishes().map(of).collect()
    }

    pub fn scope(&self) -> Scope {
        Scope::Branch(self.branch.restaurant_id, self.branch.id)
    }

    /// With fewer portions than this left, the item or a set meal that needs it is sold out.
    pub(crate) fn scarce_below(&self, id: ItemId) -> i64 {
        self.largest_use.get(&id).map_or(1, |portions| (*portions).into())
    }

    fn assemble(
        Stored { version, branch, mut categories, records, mut menu_versions, slots, plans }: Stored,
    ) -> Result<Self> {
        let enabled = categories.iter().filter(|category| category.enabled).map(|category| category.id).collect();
        let by_id = item::assemble(records, &enabled)?;
        let mut largest_use = HashMap::<_, i32>::new();
        for item in &by_id {
            for dish in item.dishes() {
                let with_it =
                    item.parts.iter().filter(|part| part.choices.iter().any(|choice| choice.dish.id == dish.id));
                let most = largest_use.entry(dish.id).or_default();
                *most = with_it.map(|part| part.quantity).sum::<i32>().max(*most);
            }
        }
        let mut items = by_id.clone();
        items.sort_by_key(|item| item.position);
        categories.sort_by_key(|category| category.position);
        menu_versions.sort_by_key(|version| -version.precedence);
        Ok(Self {
            version,
            branch: Arc::new(branch),
            categories: categories.into_iter().map(Arc::new).collect(),
            items,
            by_id,
            menu_versions: menu_versions.into_iter().map(Arc::new).collect(),
            slots: slots.into_iter().map(Arc::new).collect(),
            plans: plans.into_iter().map(Arc::new).collect(),
            largest_use,
        })
    }
}

/// None if there is no such branch.
pub async fn get(app: &App, id: BranchId) -> Result<Option<Arc<Catalog>>> {
    match heads::get(app, id).await? {
        Some(head) => Ok(Some(at(app, &head).await?)),
        None => Ok(None),
    }
}

/// For a branch that the caller names in `field`.
pub async fn require(app: &App, field: &str, id: BranchId) -> Result<Arc<Catalog>> {
    get(app, id).await?.ok_or_else(|| Refusal::not_found(field).into())
}

/// At least as new as `head`; under the branch's lock, exactly that version.
pub(crate) async fn at(app: &App, head: &Head) -> Result<Arc<Catalog>> {
    app.catalogs.get(&head.branch_id, |catalog| catalog.version >= head.catalog_version, || load(app, head)).await
}

/// Locks a branch, and gives its catalog as it stands.
pub(crate) async fn lock(app: &App, id: BranchId) -> Result<(Locked, Arc<Catalog>)> {
    let locked = Locked::branches(app, vec![id]).await?;
    let catalog = self::locked(app, &locked, id).await?;
    Ok((locked, catalog))
}

/// The catalog of one of the branches that are locked, before any change to it.
async fn locked(app: &App, locked: &Locked, id: BranchId) -> Result<Arc<Catalog>> {
    let head = *locked.heads().find(|head| head.branch_id == id).ok_or_else(|| Refusal::not_found("branchId"))?;
    at(app, &head).await
}

/// As `lock`, to change anything that a catalog holds.
pub(crate) async fn lock_to_change<P>(app: &App, grant: &Grant<P>) -> Result<(Locked, Arc<Catalog>)> {
    let (mut locked, catalog) = lock(app, grant.at()).await?;
    locked.catalog_changed(grant.at())?;
    Ok((locked, catalog))
}

/// A catalog as it is stored, read at one moment.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: i64,
    branch: branch::Model,
    categories: Vec<category::Model>,
    records: Vec<records::Model>,
    menu_versions: Vec<menu_version::Model>,
    slots: Vec<pickup_slot::Model>,
    plans: Vec<meal_plan::Model>,
}

async fn read(app: &App, id: BranchId) -> Result<Stored> {
    app.metrics.catalog_loads.inc();
    let tx = app.db.snapshot().await?;
    let (Some(head), Some(branch)) = (log::stored_head(&tx, id).await?, branch::Entity::find_by_id(id).one(&tx).await?)
    else {
        return Err(Error::internal(format_args!("branch {id} has gone")));
    };
    let categories = category::Entity::find().filter(category::Column::BranchId.eq(id)).all(&tx).await?;
    let records = records::Entity::find().filter(records::Column::BranchId.eq(id)).all(&tx).await?;
    let published = menu_version::Entity::find()
        .filter(menu_version::Column::BranchId.eq(id))
        .filter(menu_version::Column::Status.eq(MenuVersionStatus::Published));
    let menu_versions = published.all(&tx).await?;
    let slots = pickup_slot::Entity::find().filter(pickup_slot::Column::BranchId.eq(id)).all(&tx).await?;
    let since = *Meal::all_on(branch.time_zone.date_at(app.now()).plus_days(-8)).start();
    let plans =
        meal_plan::Entity::find().filter(meal_plan::Column::BranchId.eq(id)).filter(meal_plan::Column::Meal.gte(since));
    let plans = plans.order_by_asc(meal_plan::Column::Meal).all(&tx).await?;
    tx.commit().await?;
    Ok(Stored { version: head.catalog_version, branch, categories, records, menu_versions, slots, plans })
}

async fn load(app: &App, asked: &Head) -> Result<Catalog> {
    // A load also serves those who came before it with a later version in mind.
    let (id, version) = (asked.branch_id, app.heads.advance(*asked).head.borrow().catalog_version);
    let stored = match &app.redis {
        // The program's version is in the key, so that servers being upgraded do not read each other's.
        Some(redis) => {
            redis.read_through(&format!("catalog:{}:{id}:{version}", env!("CARGO_PKG_VERSION")), read(app, id)).await?
        }
        None => read(app, id).await?,
    };
    Catalog::assemble(stored)
}

/// For the item that the caller names in `field`.
pub(crate) async fn grant_over_item<P: Can>(app: &App, staff: &Staff, field: &str, id: ItemId) -> Result<Grant<P>> {
    staff.over_record(app, field, branch_of(app, id).await?).await
}

async fn branch_of(app: &App, id: ItemId) -> Result<Option<BranchId>> {
    let branch_id = records::Entity::find_by_id(id).select_only().column(records::Column::BranchId);
    Ok(app.misses.unless_missed(("item", id.0), branch_id.into_tuple().one(app.db.reader())).await?)
}
