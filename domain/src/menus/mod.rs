//! What a branch offers for one meal, with the portions and places that are left.

mod offer;
pub mod search;
pub mod versions;

use std::{collections::HashMap, sync::Arc, time::Duration};

use async_stream::try_stream;
use canteen_entities::{BranchId, ItemId, Meal, Money, Timestamp, category, menu_version};
use canteen_platform::{
    cache::{ReadThrough, serial},
    task::detached,
};
use futures_util::Stream;

pub(crate) use self::offer::Offer;
use crate::{
    App, Result,
    calendar::{self, Sitting},
    catalog::{self, Catalog, Item},
    log::{Head, heads},
    slots::{self, Places, Window},
    stock::Shelves,
};

/// In a rush every commit takes a place, and every phone is watching.
const PLACES_PAUSE: Duration = Duration::from_millis(500);

pub(crate) type Cache = ReadThrough<(BranchId, Meal), Menu>;

pub(crate) fn cache() -> Cache {
    // A menu keeps its catalog alive after the catalog's own cache has moved on.
    ReadThrough::new(128 << 20, |menu| menu.catalog.items.len() * 1024)
}

pub struct Menu {
    /// Tells this reading of the menu from every other.
    pub serial: u64,
    /// Everything here is at least as new as this.
    pub head: Head,
    /// The next moment at which a meal, a slot or the business day changes.
    pub valid_until: Timestamp,
    read_at: Timestamp,
    pub catalog: Arc<Catalog>,
    pub sitting: Sitting,
    /// None: everything that is on sale.
    pub version: Option<Arc<menu_version::Model>>,
    pub is_preview: bool,
    pub orderable: bool,
    pub sections: Vec<Section>,
    /// Those that can still be booked, soonest first, each with its places left.
    pub slots: Vec<(Window, i32)>,
    pub(crate) shelves: Shelves,
    pub(crate) places: Places,
}

pub struct Section {
    pub category: Arc<category::Model>,
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    pub item: Arc<Item>,
    pub price: Money,
    pub portions_left: Option<i64>,
    /// Those of a set meal's choices that cannot be had.
    pub unavailable_dishes: Vec<ItemId>,
}

impl Entry {
    pub fn sold_out(&self) -> bool {
        self.portions_left == Some(0)
    }
}

impl Menu {
    pub(crate) fn offer(&self) -> Offer<'_> {
        Offer::in_force(&self.catalog, self.sitting.meal).with_version(self.version.as_ref())
    }

    /// Whether a diner would see the same in both, exact counts apart.
    fn looks_like(&self, other: &Self) -> bool {
        let marks = |menu| Self::entries(menu).map(|entry| (entry.sold_out(), &entry.unavailable_dishes));
        let outline = |menu: &Self| (menu.catalog.version, menu.sitting.meal, menu.orderable, menu.slots.len());
        outline(self) == outline(other) && marks(self).eq(marks(other))
    }

    fn has_places_of(&self, other: &Self) -> bool {
        let places = |menu: &Self| Vec::from_iter(menu.slots.iter().map(|(window, left)| (window.pickup, *left)));
        (self.catalog.version, self.sitting.meal) == (other.catalog.version, other.sitting.meal)
            && places(self) == places(other)
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.sections.iter().flat_map(|section| &section.entries)
    }
}

/// The menu of the meal named; with none, of the one being served, else the next. None if there is no such branch
/// or meal.
pub async fn get(app: &App, branch_id: BranchId, meal: Option<Meal>) -> Result<Option<Arc<Menu>>> {
    loop {
        let Some(head) = heads::get(app, branch_id).await? else { return Ok(None) };
        let (catalog, now) = (catalog::at(app, &head).await?, app.now());
        let Some(sitting) = calendar::shown(&catalog.branch, meal, now) else { return Ok(None) };
        let is_fresh = |menu: &Menu| menu.head.revision >= head.revision && now < menu.valid_until;
        let menu = app.menus.get(&(branch_id, sitting.meal), is_fresh, || load(app, branch_id, sitting.meal)).await?;
        // If the meal ended meanwhile, its menu would pass for the current one until the next meal did.
        if menu.read_at <= now
            || calendar::shown(&catalog.branch, meal, menu.read_at).is_some_and(|shown| shown.meal == sitting.meal)
        {
            return Ok(Some(menu));
        }
    }
}

async fn load(app: &App, branch_id: BranchId, meal: Meal) -> Result<Menu> {
    // The version is taken before the data, so a menu can be newer than it says but never older.
    let head = heads::require(app, branch_id).await?;
    assemble(app, head, catalog::at(app, &head).await?, meal, None).await
}

/// With the version in force, unless there is one to `preview`.
async fn assemble(
    app: &App,
    head: Head,
    catalog: Arc<Catalog>,
    meal: Meal,
    preview: Option<Arc<menu_version::Model>>,
) -> Result<Menu> {
    let (branch_id, now) = (head.branch_id, app.now());
    let offer = Offer::in_force(&catalog, meal).with_version(preview.as_ref());
    let sitting = calendar::find(&catalog.branch, meal).ok_or_else(calendar::not_served)?;
    let mut windows = slots::windows(&catalog, &sitting);
    windows.retain(|window| now < window.closes_at);

    let (mut shelves, mut places) = (Shelves::default(), Places::default());
    shelves.load(app.db.reader(), &[branch_id], &[meal]).await?;
    if !windows.is_empty() {
        places.load(app.db.reader(), &[branch_id], &[meal]).await?;
    }

    let mut entries: HashMap<_, Vec<Entry>> = HashMap::new();
    for item in catalog.items.iter().filter(|item| offer.has(item)) {
        let (portions_left, unavailable_dishes) =
            (shelves.portions_left(offer, item), shelves.unavailable_dishes(offer, item));
        let entry = Entry { item: item.clone(), price: offer.price(item), portions_left, unavailable_dishes };
        entries.entry(item.category_id).or_default().push(entry);
    }
    let section = |category: &Arc<category::Model>| {
        Some(Section { category: category.clone(), entries: entries.remove(&category.id)? })
    };
    Ok(Menu {
        serial: serial(),
        read_at: now,
        head,
        valid_until: windows
            .iter()
            .map(|window| window.closes_at)
            .fold(calendar::next_change(&catalog.branch, now), Ord::min),
        orderable: preview.is_none() && calendar::orderable(&catalog.branch, Some(meal), now).is_ok(),
        version: offer.version.cloned(),
        is_preview: preview.is_some(),
        sections: catalog.categories.iter().filter_map(section).collect(),
        slots: windows.iter().map(|window| (window.clone(), places.left(&window.slot, meal))).collect(),
        catalog,
        sitting,
        shelves,
        places,
    })
}

/// The menu as it stands, then whenever it looks different.
pub async fn watch(
    app: &App,
    branch_id: BranchId,
    meal: Option<Meal>,
) -> Result<impl Stream<Item = Result<Arc<Menu>>> + use<>> {
    let versions = app.heads.advance(heads::require(app, branch_id).await?).menu_version.subscribe();
    follow(app, branch_id, meal, versions, Duration::ZERO, Menu::looks_like).await
}

/// The menu as it stands, then whenever its slots or their places differ.
pub async fn watch_places(
    app: &App,
    branch_id: BranchId,
    meal: Option<Meal>,
) -> Result<impl Stream<Item = Result<Arc<Menu>>> + use<>> {
    let heads = app.heads.advance(heads::require(app, branch_id).await?).head.subscribe();
    follow(app, branch_id, meal, heads, PLACES_PAUSE, Menu::has_places_of).await
}

async fn follow<V: Send + Sync + 'static>(
    app: &App,
    branch_id: BranchId,
    meal: Option<Meal>,
    mut changes: tokio::sync::watch::Receiver<V>,
    pause: Duration,
    is_alike: fn(&Menu, &Menu) -> bool,
) -> Result<impl Stream<Item = Result<Arc<Menu>>> + use<V>> {
    let mut shown = get(app, branch_id, meal).await?.ok_or_else(calendar::not_served)?;
    let app = app.clone();
    Ok(try_stream! {
        yield shown.clone();
        loop {
            tokio::select! {
                _ = changes.changed() => {}
                () = app.sleep_until(shown.valid_until) => {}
            }
            let app = app.clone();
            let menu = detached(async move { get(&app, branch_id, meal).await }).await?.ok_or_else(calendar::not_served)?;
            if !is_alike(&menu, &shown) {
                yield menu.clone();
            }
            shown = menu;
            if !pause.is_zero() {
                tokio::time::sleep(pause).await;
            }
        }
    })
}
