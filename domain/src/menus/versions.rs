//! Standing menus in versions: drafted, previewed, published and withdrawn.

use std::sync::Arc;

use async_graphql::InputObject;
use canteen_entities::{
    Date, Json, Meal, MealPeriod, MenuVersionId, Weekday,
    audit_entry::AuditSubject,
    item::StockMode,
    menu_version::{Column, Entity, Entry, MenuVersionStatus as Status, Model},
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryTrait};

use super::Menu;
use crate::{
    App, Refusal, Result,
    accounts::access::{Grant, Staff, can},
    calendar,
    catalog::{self, Catalog},
    check::{self, Checked},
    journal::{Facts, Subject, facts},
    limits,
    log::{Locked, heads},
    page::{Page, PageRequest},
    text,
};

type MayManage = Grant<can::ManageMenus>;

/// A standing menu. It matches the meals that fit all of its days, weekdays and periods.
#[derive(InputObject)]
pub struct MenuVersionInput {
    /// What staff call it.
    pub name: String,
    /// Omitted: from when it is published.
    pub first_day: Option<Date>,
    /// Omitted: until it is withdrawn.
    pub last_day: Option<Date>,
    /// Omitted: every day.
    pub weekdays: Option<Vec<Weekday>>,
    /// Omitted: every meal.
    pub periods: Option<Vec<MealPeriod>>,
    /// All that it offers, each item once.
    pub entries: Vec<Entry>,
}

impl Subject for Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::MenuVersion, self.id.0, &self.name)
    }

    fn facts(&self) -> Facts {
        facts! {
            "name": self.name, "status": self.status, "firstDay": self.first_day, "lastDay": self.last_day,
            "weekdays": self.weekdays.as_deref().cloned(), "periods": self.periods.as_deref().cloned(),
            "entries": *self.entries,
        }
    }
}

impl MenuVersionInput {
    fn draft(self, app: &App, grant: &MayManage, catalog: &Catalog) -> Result<Model> {
        let Self { name, first_day, last_day, weekdays, periods, mut entries } = self;
        let name = check::name("name", &name)?;
        if first_day.zip(last_day).is_some_and(|(first, last)| last < first) {
            return Err(check::invalid(
                "lastDay",
                text!("lastDay must not be before firstDay.", "lastDay 不能早于 firstDay。"),
            )
            .into());
        }
        check::count("entries", entries.len(), 0..=limits::ITEMS)?;
        check::each("entries", &entries, |entry| check_entry(catalog, *entry))?;
        if let Some(i) = check::first_repeat(entries.iter().map(|entry| entry.item_id)) {
            return Err(check::repeated("itemId").at(format_args!("entries.{i}")).into());
        }
        entries.sort_by_key(|entry| entry.item_id);
        let (now, by) = (app.now(), grant.by());
        Ok(Model {
            id: app.mint()?,
            branch_id: grant.at(),
            name,
            status: Status::Draft,
            first_day,
            last_day,
            weekdays: some_of("weekdays", weekdays, 7)?,
            periods: some_of("periods", periods, 5)?,
            entries: Json::new(entries),
            published_at: None,
            precedence: 0,
            created_at: now,
            created_by: by,
            updated_at: now,
            updated_by: by,
        })
    }
}

fn some_of<T: Ord + Send + 'static>(field: &str, given: Option<Vec<T>>, all: usize) -> Checked<Option<Json<Vec<T>>>> {
    given.map(check::set).map(|some| check::count(field, some.len(), 1..=all).map(|()| Json::new(some))).transpose()
}

pub(crate) fn check_entry(catalog: &Catalog, entry: Entry) -> Checked {
    let item = catalog.item(entry.item_id).ok_or_else(|| Refusal::not_found("itemId"))?;
    entry.price.map(|price| check::amount("price", price)).transpose()?;
    check::optional_range("portions", entry.portions, 0..=limits::COUNT)?;
    if entry.portions.is_some() && item.stock.as_ref().is_some_and(|rule| rule.mode == StockMode::Running) {
        return Err(check::invalid(
            "portions",
            text!("This item has one running count for all meals.", "该商品使用累计库存，不能按餐次设置份数。"),
        ));
    }
    Ok(())
}

/// A version that is being changed, under its branch's lock.
struct Opened {
    locked: Locked,
    catalog: Arc<Catalog>,
    grant: MayManage,
    version: Model,
}

impl Opened {
    async fn new(app: &App, staff: &Staff, id: MenuVersionId, from: &[Status]) -> Result<Self> {
        let (_, grant) = managed(app, staff, id).await?;
        let (locked, catalog) = catalog::lock(app, grant.at()).await?;
        let version = Entity::find_by_id(id).one(&locked.tx).await?.ok_or_else(|| Refusal::not_found("id"))?;
        if !from.contains(&version.status) {
            let message = match version.status {
                Status::Draft => text!("This menu is a draft.", "该菜单还是草稿。"),
                Status::Published => {
                    text!("This menu is published. To change it, copy it.", "该菜单已发布。如需修改，请先复制。")
                }
                Status::Withdrawn => {
                    text!("This menu is withdrawn. To change it, copy it.", "该菜单已撤回。如需修改，请先复制。")
                }
            };
            return Err(Refusal::wrong_status("id", message).into());
        }
        Ok(Self { locked, catalog, grant, version })
    }

    async fn save(mut self, app: &App, after: Model) -> Result<Arc<Model>> {
        if after.status != self.version.status {
            self.locked.catalog_changed(after.branch_id)?;
        }
        let after = Model { updated_at: app.now(), updated_by: self.grant.by(), ..after };
        store(app, self.locked, &self.grant, Some(&self.version), after).await
    }
}

async fn store(
    app: &App,
    mut locked: Locked,
    grant: &MayManage,
    before: Option<&Model>,
    after: Model,
) -> Result<Arc<Model>> {
    locked.writes.put::<Entity>([&after]);
    locked.journal.record(app, grant.author(), before, Some(&after))?;
    locked.commit(app).await.map(|()| Arc::new(after))
}

pub async fn create(app: &App, grant: MayManage, input: MenuVersionInput) -> Result<Arc<Model>> {
    let (locked, catalog) = catalog::lock(app, grant.at()).await?;
    let draft = input.draft(app, &grant, &catalog)?;
    store(app, locked, &grant, None, draft).await
}

/// A new draft, without the items that have been deleted since.
pub async fn copy(app: &App, staff: &Staff, id: MenuVersionId, name: String) -> Result<Arc<Model>> {
    let Opened { locked, catalog, grant, version } =
        Opened::new(app, staff, id, &[Status::Draft, Status::Published, Status::Withdrawn]).await?;
    let entries = version.entries.iter().filter(|entry| catalog.item(entry.item_id).is_some()).copied().collect();
    let (weekdays, periods) = (version.weekdays.as_deref().cloned(), version.periods.as_deref().cloned());
    let input = MenuVersionInput {
        name,
        first_day: version.first_day,
        last_day: version.last_day,
        weekdays,
        periods,
        entries: Vec::new(),
    };
    let draft = Model { entries: Json::new(entries), ..input.draft(app, &grant, &catalog)? };
    store(app, locked, &grant, None, draft).await
}

pub async fn update(app: &App, staff: &Staff, id: MenuVersionId, input: MenuVersionInput) -> Result<Arc<Model>> {
    let opened = Opened::new(app, staff, id, &[Status::Draft]).await?;
    let Model { created_at, created_by, .. } = opened.version;
    let draft = Model { id, created_at, created_by, ..input.draft(app, &opened.grant, &opened.catalog)? };
    opened.save(app, draft).await
}

pub async fn publish(app: &App, staff: &Staff, id: MenuVersionId) -> Result<Arc<Model>> {
    let opened = Opened::new(app, staff, id, &[Status::Draft, Status::Withdrawn]).await?;
    let Opened { catalog, version, .. } = &opened;
    check::room_for_another("id", catalog.menu_versions.len(), limits::MENU_VERSIONS)?;
    if version.entries.iter().all(|entry| catalog.item(entry.item_id).is_none()) {
        return Err(check::invalid("id", text!("This menu has no items.", "该菜单没有任何商品。")).into());
    }
    let published = Model {
        status: Status::Published,
        published_at: Some(app.now()),
        precedence: catalog.version,
        ..version.clone()
    };
    opened.save(app, published).await
}

pub async fn withdraw(app: &App, staff: &Staff, id: MenuVersionId) -> Result<Arc<Model>> {
    let opened = Opened::new(app, staff, id, &[Status::Published]).await?;
    let withdrawn = Model { status: Status::Withdrawn, ..opened.version.clone() };
    opened.save(app, withdrawn).await
}

pub async fn delete(app: &App, staff: &Staff, id: MenuVersionId) -> Result<MenuVersionId> {
    let Opened { mut locked, grant, version, .. } =
        Opened::new(app, staff, id, &[Status::Draft, Status::Withdrawn]).await?;
    Entity::delete_by_id(id).exec(&locked.tx).await?;
    locked.journal.record(app, grant.author(), Some(&version), None)?;
    locked.commit(app).await.map(|()| id)
}

async fn managed(app: &App, staff: &Staff, id: MenuVersionId) -> Result<(Model, MayManage)> {
    let version = Entity::find_by_id(id).one(app.db.reader()).await?.ok_or_else(|| Refusal::not_found("id"))?;
    let grant = staff.over_record(app, "id", Some(version.branch_id)).await?;
    Ok((version, grant))
}

pub async fn find(app: &App, staff: &Staff, id: MenuVersionId) -> Result<Arc<Model>> {
    Ok(Arc::new(managed(app, staff, id).await?.0))
}

/// Newest first.
pub async fn list(
    app: &App,
    grant: MayManage,
    status: Option<Status>,
    request: PageRequest,
) -> Result<Page<Arc<Model>>> {
    let versions = Entity::find()
        .filter(Column::BranchId.eq(grant.at()))
        .apply_if(status, |all, status| all.filter(Column::Status.eq(status)));
    Ok(request.newest_first(app, versions, Column::Id).await?.map(Arc::new))
}

/// The menu as diners would see it with this version in force. With no meal named, for the next that it matches.
pub async fn preview(app: &App, staff: &Staff, id: MenuVersionId, meal: Option<Meal>) -> Result<Arc<Menu>> {
    let version = find(app, staff, id).await?;
    let head = heads::require(app, version.branch_id).await?;
    let (catalog, now) = (catalog::at(app, &head).await?, app.now());
    let matched = || calendar::first_from(&catalog.branch, version.first_day, now, |meal| version.applies_to(meal));
    let meal = meal.or_else(matched).filter(|meal| version.applies_to(*meal));
    let none = || check::invalid("meal", text!("This menu matches no such meal.", "该菜单不适用于任何相应的餐次。"));
    super::assemble(app, head, catalog.clone(), meal.ok_or_else(none)?, Some(version.clone())).await.map(Arc::new)
}
