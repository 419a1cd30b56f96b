//! Categories, dishes and set meals. Readers and the order writer share one immutable copy of each branch's.

pub mod edit;
pub mod inputs;
mod item;

use std::{collections::HashMap, sync::Arc};

use canteen_entities::{
    BranchId, CategoryId, ItemId, branch, category,
    item::{self as items, ItemKind},
    pickup_slot,
};
use canteen_platform::cache::ReadThrough;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
use serde::{Deserialize, Serialize};

pub use self::item::{Item, Part};
use crate::{
    App, Error, Refusal, Result,
    accounts::access::{Can, Grant, Scope, Staff, Viewer},
    log::{self, Head, Locked, heads},
    page::{Page, PageRequest},
};

pub(crate) type Cache = ReadThrough<BranchId, Catalog>;

pub(crate) fn cache() -> Cache {
    ReadThrough::new(256 << 20, |catalog| catalog.items.len() * 2048)
}

/// A branch's settings, items and slots at one version.
pub struct Catalog {
    pub version: i64,
    pub branch: Arc<branch::Model>,
    /// In id order, as are the items.
    pub categories: Vec<Arc<category::Model>>,
    pub items: Vec<Arc<Item>>,
    pub slots: Vec<Arc<pickup_slot::Model>>,
    /// For a dish in set meals, the most portions of it that one of them takes.
    largest_use: HashMap<ItemId, i32>,
}

impl Catalog {
    pub fn item(&self, id: ItemId) -> Option<&Arc<Item>> {
        self.items.binary_search_by_key(&id, |item| item.id).ok().map(|i| &self.items[i])
    }

    pub fn category(&self, id: CategoryId) -> Option<&Arc<category::Model>> {
        self.categories.iter().find(|category| category.id == id)
    }

    pub fn scope(&self) -> Scope {
        Scope::Branch(self.branch.restaurant_id, self.branch.id)
    }

    pub(crate) fn is_in_a_setmeal(&self, id: ItemId) -> bool {
        self.largest_use.contains_key(&id)
    }

    /// With fewer portions than this left, the item or a set meal that needs it is sold out.
    pub(crate) fn scarce_below(&self, id: ItemId) -> i64 {
        self.largest_use.get(&id).map_or(1, |portions| (*portions).into())
    }

    /// What is on sale; for the branch's staff, everything.
    fn visible_to(&self, viewer: &Viewer) -> impl Iterator<Item = &Arc<Item>> + Clone + use<'_> {
        let all = viewer.works_at(self.scope());
        self.items.iter().filter(move |item| all || item.on_sale)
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
    let head = *locked.heads().next().ok_or_else(|| Refusal::not_found("branchId"))?;
    Ok((locked, at(app, &head).await?))
}

/// A catalog as it is stored, read at one moment.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: i64,
    branch: branch::Model,
    categories: Vec<category::Model>,
    records: Vec<items::Model>,
    slots: Vec<pickup_slot::Model>,
}

async fn read(app: &App, id: BranchId) -> Result<Stored> {
    app.metrics.catalog_loads.inc();
    let tx = app.db.snapshot().await?;
    let (Some(head), Some(branch)) = (log::stored_head(&tx, id).await?, branch::Entity::find_by_id(id).one(&tx).await?)
    else {
        return Err(Error::internal(format_args!("branch {id} has gone")));
    };
    let categories =
        category::Entity::find().filter(category::Column::BranchId.eq(id)).order_by_asc(category::Column::Id);
    let categories = categories.all(&tx).await?;
    let records = items::Entity::find().filter(items::Column::BranchId.eq(id)).all(&tx).await?;
    let slots = pickup_slot::Entity::find().filter(pickup_slot::Column::BranchId.eq(id)).all(&tx).await?;
    tx.commit().await?;
    Ok(Stored { version: head.catalog_version, branch, categories, records, slots })
}

async fn load(app: &App, asked: &Head) -> Result<Catalog> {
    // A load also serves those who came before it with a later version in mind.
    let (id, version) = (asked.branch_id, app.heads.advance(*asked).head.borrow().catalog_version);
    let Stored { version, branch, categories, records, slots } = match &app.redis {
        // The program's version is in the key, so that servers being upgraded do not read each other's.
        Some(redis) => {
            redis.read_through(&format!("catalog:{}:{id}:{version}", env!("CARGO_PKG_VERSION")), read(app, id)).await?
        }
        None => read(app, id).await?,
    };
    let items = item::assemble(records)?;
    let mut largest_use = HashMap::new();
    for part in items.iter().flat_map(|item| &item.parts) {
        largest_use.entry(part.dish.id).and_modify(|most| *most = part.quantity.max(*most)).or_insert(part.quantity);
    }
    Ok(Catalog {
        version,
        branch: Arc::new(branch),
        categories: categories.into_iter().map(Arc::new).collect(),
        items,
        slots: slots.into_iter().map(Arc::new).collect(),
        largest_use,
    })
}

/// Those with something on sale; for the branch's staff, all.
pub async fn categories(app: &App, viewer: &Viewer, branch_id: BranchId) -> Result<Vec<Arc<category::Model>>> {
    let Some(catalog) = get(app, branch_id).await? else { return Ok(Vec::new()) };
    let in_use: std::collections::HashSet<_> = catalog.visible_to(viewer).map(|item| item.category_id).collect();
    let all = viewer.works_at(catalog.scope());
    Ok(catalog.categories.iter().filter(|category| all || in_use.contains(&category.id)).cloned().collect())
}

pub struct ItemQuery {
    pub branch_id: BranchId,
    pub kind: ItemKind,
    pub category_id: Option<CategoryId>,
}

/// A page of the items that match, and how many match in all.
pub async fn list(
    app: &App,
    viewer: &Viewer,
    query: ItemQuery,
    request: PageRequest,
) -> Result<(Page<Arc<Item>>, usize)> {
    let Some(catalog) = get(app, query.branch_id).await? else { return Ok((request.page([]), 0)) };
    let matching = catalog
        .visible_to(viewer)
        .filter(|item| item.kind == query.kind && query.category_id.is_none_or(|id| item.category_id == id));
    let unseen = matching.clone().filter(|item| request.after.is_none_or(|after| item.id.0 > after));
    Ok((request.page(unseen.cloned()), matching.count()))
}

pub async fn find(app: &App, viewer: &Viewer, kind: ItemKind, id: ItemId) -> Result<Option<Arc<Item>>> {
    let Some(branch_id) = branch_of(app, id).await? else { return Ok(None) };
    let catalog = require(app, "id", branch_id).await?;
    Ok(catalog.visible_to(viewer).find(|item| item.id == id && item.kind == kind).cloned())
}

/// For the item that the caller names in `field`.
pub(crate) async fn grant_over_item<P: Can>(app: &App, staff: &Staff, field: &str, id: ItemId) -> Result<Grant<P>> {
    staff.over_record(app, field, branch_of(app, id).await?.ok_or_else(|| Refusal::not_found(field))?).await
}

async fn branch_of(app: &App, id: ItemId) -> Result<Option<BranchId>> {
    let branch_id = items::Entity::find_by_id(id).select_only().column(items::Column::BranchId);
    Ok(app.misses.unless_missed(("item", id.0), branch_id.into_tuple().one(app.db.reader())).await?)
}
