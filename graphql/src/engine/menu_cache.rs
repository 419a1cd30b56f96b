//! Whole replies, as bytes, for operations that read only a menu's public fields. A reply is served for as long as
//! the versions that it was made from stand, so it is never stale and nothing ever has to be deleted.

use std::{
    io::Write,
    sync::{Arc, OnceLock},
};

use bytes::Bytes;
use canteen_domain::{
    App, Language,
    log::{Head, heads},
    menus::Menu,
};
use canteen_entities::Timestamp;
use canteen_platform::cache::ReadThrough;
use flate2::{Compression, write::GzEncoder};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use super::{Api, Client, Operation, Purpose, Rejection, errors};

const BUDGET_BYTES: u64 = 32 << 20;
/// Longer ones are nobody's honest request for a menu, and would make large keys.
const VARIABLES_BYTES: usize = 400;

/// What a result can depend on. An operation reaches as far as the furthest of its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// The branch's menu version and the time.
    Versioned,
    /// Those, and counts that change with every order.
    ExactCounts,
    Anything,
}

impl Reach {
    /// A field is uncacheable unless it is named here.
    pub fn of(parent: &str, field: &str) -> Self {
        let versioned: &[&str] = match (parent, field) {
            (_, "__typename") => return Self::Versioned,
            ("MenuEntry", "portionsLeft") | ("SlotAvailability", "placesLeft") => return Self::ExactCounts,
            ("Query", _) => &["menu"],
            ("Subscription", _) => &["menuUpdated", "pickupSlotsUpdated", "pickupBoard"],
            ("Menu", _) => &[
                "id",
                "meal",
                "opensAt",
                "closesAt",
                "ordersUntil",
                "orderable",
                "sections",
                "pickupSlots",
                "versionId",
            ],
            ("PickupBoard", _) => &["preparing", "ready"],
            ("Meal", _) => &["date", "period"],
            ("MenuSection", _) => &["category", "entries"],
            ("Category", _) => &["id", "name", "kind", "enabled", "originId"],
            ("MenuEntry", _) => &["id", "item", "price", "soldOut", "unavailableDishIds"],
            ("Item" | "Dish" | "Setmeal", _) => &[
                "id",
                "name",
                "description",
                "price",
                "imageUrl",
                "thumbnailUrl",
                "originId",
                "branchId",
                "onSale",
                "allergens",
                "allergensDeclared",
                "nutrition",
                "optionGroups",
                "categoryId",
                "stock",
                "parts",
            ],
            ("StockRule", _) => &["mode", "portions"],
            ("SetmealPart", _) => &["id", "dish", "quantity", "name", "choices"],
            ("SetmealChoice", _) => &["dish", "surcharge"],
            ("OptionGroup", _) => &["id", "name", "minChoices", "maxChoices", "options"],
            ("ItemOption", _) => &["id", "name", "priceDelta", "allergens", "nutrition"],
            ("Nutrition", _) => &canteen_entities::Nutrition::FIELDS,
            ("SlotAvailability", _) => &["id", "slot"],
            ("PickupSlot", _) => &["id", "period", "startsAt", "endsAt", "capacity", "enabled"],
            _ => &[],
        };
        if versioned.contains(&field) { Self::Versioned } else { Self::Anything }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key(u64, String, Language);

impl Key {
    pub fn of(operation: &Operation, variables: &str, language: Language) -> Option<Self> {
        (operation.is_public() && variables.len() <= VARIABLES_BYTES)
            .then(|| Self(operation.id, variables.to_owned(), language))
    }
}

/// The versions of a menu, and its end.
type Reading = (Head, Timestamp);

/// Each menu that an execution asked for; None if there was no such menu.
#[derive(Clone, Default)]
pub struct MenusRead(Arc<Mutex<Vec<Option<Reading>>>>);

impl MenusRead {
    pub fn note(&self, menu: Option<&Menu>) {
        self.0.lock().push(menu.map(|menu| (menu.head, menu.valid_until)));
    }
}

pub struct CachedReply {
    pub json: Bytes,
    pub etag: Option<Bytes>,
    gzipped: OnceLock<Bytes>,
    /// None: it had an error or a missing menu, and serves only those who were waiting for it.
    made_from: Option<Vec<Reading>>,
}

impl CachedReply {
    pub fn gzipped(&self) -> Bytes {
        self.gzipped.get_or_init(|| gzip(&self.json, Compression::default())).clone()
    }

    fn stands(&self, app: &App, reach: Reach) -> bool {
        let version = |head: &Head| if reach == Reach::Versioned { head.menu_version } else { head.revision };
        let stands = |(read, until): &Reading| {
            app.now() < *until && heads::known(app, read.branch_id).is_some_and(|head| version(&head) <= version(read))
        };
        self.made_from.as_ref().is_some_and(|menus| menus.iter().all(stands))
    }
}

pub fn gzip(bytes: &[u8], level: Compression) -> Bytes {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes).and_then(|()| encoder.finish()).expect("writing to memory cannot fail").into()
}

pub struct MenuCache(ReadThrough<Key, CachedReply>);

impl Default for MenuCache {
    fn default() -> Self {
        // With room for the compressed form.
        Self(ReadThrough::new(BUDGET_BYTES, |reply| reply.json.len() * 5 / 4))
    }
}

impl MenuCache {
    pub async fn get(
        &self,
        api: &Api,
        operation: &Operation,
        key: Key,
        client: Client,
    ) -> Result<Arc<CachedReply>, Rejection> {
        let fill = || async {
            let (Key(_, variables, language), read) = (&key, MenusRead::default());
            // With no caller in it, nothing private can reach the cache even if the list above is wrong.
            let caller = api.caller(Client { session: None, ..client }, Purpose::FillCache(read.clone()));
            let response = api.run(operation, api.variables(operation, variables)?, caller).await;
            let made_from = read.0.lock().drain(..).collect::<Option<Vec<_>>>().filter(|_| response.is_ok());
            let mut json = errors::to_json(response, api.app(), *language);
            json.shrink_to_fit();
            // Weak, since it stands for the plain and the compressed form alike.
            let etag =
                made_from.as_ref().map(|_| format!("W/\"{}\"", hex::encode(&Sha256::digest(&json)[..12])).into());
            Ok(CachedReply { json: json.into(), etag, gzipped: OnceLock::new(), made_from })
        };
        self.0.get(&key, |reply| reply.stands(api.app(), operation.reach), fill).await
    }
}
