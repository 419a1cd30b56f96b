//! A locked branch's catalog, being changed in memory. Every edit, copy and import goes through it, and so meets the
//! same rules, is stamped and logged alike, and is written all or nothing.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use canteen_entities::{
    CategoryId, EmployeeId, ItemId, Json, Money,
    audit_entry::AuditSubject,
    category,
    item::{self, ItemKind},
    job::JobKind,
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use super::{Catalog, MayEdit, Stored, inputs};
use crate::{
    App, Refusal, Result,
    check::{self, Checked},
    jobs::NewJobs,
    journal::{Author, Facts, Subject, facts},
    limits,
    log::Locked,
    text,
};

impl Subject for category::Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::Category, self.id.0, &self.name)
    }

    fn facts(&self) -> Facts {
        facts! {
            "name": self.name, "kind": self.kind, "enabled": self.enabled, "position": self.position.to_string(),
            "originId": self.origin_id, "station": self.station, "periods": self.periods.as_deref().cloned(),
            "mains": self.mains,
        }
    }
}

impl Subject for item::Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (if self.kind == ItemKind::Dish { AuditSubject::Dish } else { AuditSubject::Setmeal }, self.id.0, &self.name)
    }

    fn facts(&self) -> Facts {
        facts! {
            "name": self.name, "categoryId": self.category_id, "description": self.description, "price": self.price,
            "imageUrl": self.image_url, "onSale": self.on_sale, "stock": self.stock.as_deref().copied(),
            "allergens": self.allergens.as_deref().cloned(), "nutrition": self.nutrition.as_deref().copied(),
            "optionGroups": *self.option_groups, "parts": *self.parts, "position": self.position.to_string(),
            "originId": self.origin_id,
        }
    }
}

pub(super) struct Editor {
    pub app: App,
    /// As it was.
    pub base: Arc<Catalog>,
    by: EmployeeId,
    pub categories: BTreeMap<CategoryId, category::Model>,
    items: BTreeMap<ItemId, item::Model>,
    by_name: HashMap<(ItemKind, String), ItemId>,
}

impl Editor {
    pub async fn lock(app: &App, grant: &MayEdit) -> Result<(Locked, Self)> {
        let (locked, catalog) = super::lock(app, grant.at()).await?;
        Ok((locked, Self::new(app, grant.by(), catalog)))
    }

    pub fn new(app: &App, by: EmployeeId, base: Arc<Catalog>) -> Self {
        Self {
            app: app.clone(),
            by,
            categories: base
                .categories
                .iter()
                .map(|category| (category.id, category::Model::clone(category)))
                .collect(),
            items: base.items.iter().map(|item| (item.id, item.record.clone())).collect(),
            by_name: base.items.iter().map(|item| ((item.kind, item.name.clone()), item.id)).collect(),
            base,
        }
    }

    pub fn items(&self) -> impl Iterator<Item = &item::Model> {
        self.items.values()
    }

    /// The item that the caller names in `field`.
    pub fn item(&self, field: &str, kind: Option<ItemKind>, id: ItemId) -> Checked<&item::Model> {
        let found = self.items.get(&id).filter(|item| kind.is_none_or(|kind| item.kind == kind));
        found.ok_or_else(|| Refusal::not_found(field))
    }

    pub fn item_named(&self, kind: ItemKind, name: &str) -> Option<&item::Model> {
        self.items.get(self.by_name.get(&(kind, name.to_owned()))?)
    }

    pub fn category(&self, field: &str, id: CategoryId) -> Checked<&category::Model> {
        self.categories.get(&id).ok_or_else(|| Refusal::not_found(field))
    }

    pub fn category_named(&self, name: &str) -> Option<&category::Model> {
        self.categories.values().find(|category| category.name == name)
    }

    /// One that is still to be put.
    pub fn new_category(&self, name: String) -> Result<category::Model> {
        let (id, now): (CategoryId, _) = (self.app.mint()?, self.app.now());
        Ok(category::Model {
            id,
            branch_id: self.base.branch.id,
            name,
            kind: None,
            enabled: true,
            station: None,
            periods: None,
            mains: true,
            position: id.0,
            origin_id: None,
            created_at: now,
            created_by: self.by,
            updated_at: now,
            updated_by: self.by,
        })
    }

    /// One that is still to be filled in and put.
    pub fn new_item(&self, kind: ItemKind, category_id: CategoryId) -> Result<item::Model> {
        let (id, now): (ItemId, _) = (self.app.mint()?, self.app.now());
        Ok(item::Model {
            id,
            branch_id: self.base.branch.id,
            category_id,
            kind,
            name: String::new(),
            description: None,
            price: Money::ZERO,
            image_url: None,
            on_sale: true,
            stock: None,
            allergens: None,
            nutrition: None,
            option_groups: Json::new(Vec::new()),
            parts: Json::new(Vec::new()),
            position: id.0,
            origin_id: None,
            created_at: now,
            created_by: self.by,
            updated_at: now,
            updated_by: self.by,
        })
    }

    pub fn put_category(&mut self, mut category: category::Model) -> Checked<CategoryId> {
        let id = category.id;
        category.name = check::name("name", &category.name)?;
        category.station = check::optional_name("station", category.station.as_deref())?;
        if !self.categories.contains_key(&id) {
            check::room_for_another("branchId", self.categories.len(), limits::CATEGORIES)?;
        }
        if self.category_named(&category.name).is_some_and(|other| other.id != id) {
            return Err(Refusal::name_taken(&category.name));
        }
        if self.items().any(|item| item.category_id == id && !holds(&category, item.kind)) {
            return Err(Refusal::in_use(
                "kind",
                text!("It has items of the other kind.", "该分类下有另一种类型的商品。"),
            ));
        }
        self.categories.insert(id, category);
        Ok(id)
    }

    pub fn put_item(&mut self, item: item::Model) -> Checked<ItemId> {
        let item = inputs::checked(item)?;
        let category = self.category("categoryId", item.category_id)?;
        if !holds(category, item.kind) {
            let name = &category.name;
            return Err(check::invalid(
                "categoryId",
                text!("{name} is not for this kind of item.", "分类“{name}”不能包含此类商品。"),
            ));
        }
        check::each("parts", &item.parts, |part| {
            self.item("dishId", Some(ItemKind::Dish), part.choices[0].dish_id)?;
            check::each("alternatives", &part.choices[1..], |choice| {
                self.item("dishId", Some(ItemKind::Dish), choice.dish_id).map(drop)
            })
        })?;
        if self.item_named(item.kind, &item.name).is_some_and(|other| other.id != item.id) {
            return Err(Refusal::name_taken(&item.name));
        }
        let id = item.id;
        if self.remove_item(id).is_none() {
            check::room_for_another("branchId", self.items.len(), limits::ITEMS)?;
        }
        self.by_name.insert((item.kind, item.name.clone()), id);
        self.items.insert(id, item);
        Ok(id)
    }

    pub fn remove_item(&mut self, id: ItemId) -> Option<item::Model> {
        self.items.remove(&id).inspect(|item| _ = self.by_name.remove(&(item.kind, item.name.clone())))
    }

    /// Gives the catalog as it then stands.
    pub async fn commit(self, mut locked: Locked) -> Result<Catalog> {
        let app = self.app.clone();
        let catalog = self.save(&mut locked).await?;
        locked.commit(&app).await.map(|()| catalog)
    }

    /// Leaves what has changed with `locked`, to be committed.
    pub async fn save(self, locked: &mut Locked) -> Result<Catalog> {
        let Self { app, base, by, mut categories, mut items, .. } = self;
        let (author, now) = (Author { by, scope: base.scope() }, app.now());

        let mut changed = Vec::new();
        for category in categories.values_mut() {
            let before = base.category(category.id).map(Arc::as_ref);
            if before != Some(category) {
                (category.updated_at, category.updated_by) = (now, by);
                locked.journal.record(&app, author, before, Some(category))?;
                changed.push(&*category);
            }
        }
        locked.writes.put::<category::Entity>(changed);
        let (mut changed, mut jobs) = (Vec::new(), NewJobs::default());
        for item in items.values_mut() {
            let before = base.item(item.id).map(|item| &item.record);
            if before != Some(item) {
                (item.updated_at, item.updated_by) = (now, by);
                locked.journal.record(&app, author, before, Some(item))?;
                if before.is_some_and(|before| allergens_differ(before, item)) {
                    jobs.add(&app, item.branch_id, JobKind::FlagAllergens, item.id.0)?;
                }
                changed.push(&*item);
            }
        }
        locked.writes.put::<item::Entity>(changed);
        jobs.flush(&mut locked.writes);

        let gone = base.items.iter().map(|item| &item.record).filter(|item| !items.contains_key(&item.id));
        delete::<item::Entity>(&app, locked, author, item::Column::Id, gone.collect()).await?;
        let gone = base.categories.iter().map(Arc::as_ref).filter(|category| !categories.contains_key(&category.id));
        delete::<category::Entity>(&app, locked, author, category::Column::Id, gone.collect()).await?;

        locked.catalog_changed(base.branch.id)?;
        Catalog::assemble(Stored {
            version: base.version + 1,
            branch: (*base.branch).clone(),
            categories: categories.into_values().collect(),
            records: items.into_values().collect(),
            menu_versions: base.menu_versions.iter().map(|version| (**version).clone()).collect(),
            plans: base.plans.iter().map(|plan| (**plan).clone()).collect(),
            slots: base.slots.iter().map(|slot| (**slot).clone()).collect(),
        })
    }
}

/// Its own, or those of an option that it had before.
fn allergens_differ(before: &item::Model, after: &item::Model) -> bool {
    let options =
        |item: &item::Model| Vec::from_iter(item.options().map(|option| (option.id, option.allergens.clone())));
    let earlier = BTreeMap::from_iter(options(before));
    before.allergens != after.allergens
        || options(after).iter().any(|(id, now)| earlier.get(id).is_some_and(|then| then != now))
}

pub(super) fn holds(category: &category::Model, kind: ItemKind) -> bool {
    category.kind.is_none_or(|own| own == kind)
}

async fn delete<E>(app: &App, locked: &mut Locked, author: Author, id: E::Column, gone: Vec<&E::Model>) -> Result<()>
where
    E: EntityTrait<Model: Subject>,
{
    if !gone.is_empty() {
        E::delete_many().filter(id.is_in(gone.iter().map(|record| record.identity().1))).exec(&locked.tx).await?;
    }
    gone.into_iter().try_for_each(|record| locked.journal.record(app, author, Some(record), None))
}

/// The places that these records have, in order, to be handed out again in another.
pub(super) fn places(positions: impl Iterator<Item = i64>) -> Vec<i64> {
    check::set(positions.collect())
}
