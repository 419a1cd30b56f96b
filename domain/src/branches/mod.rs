//! The places that serve meals.

mod settings;

use std::sync::Arc;

use canteen_entities::{
    BranchId, Json, MealDays, MealHours,
    MealPeriod::*,
    RestaurantId, Time,
    audit_entry::AuditSubject,
    branch::{Column, Entity, Model},
    job::JobKind,
    meal_plan::{MealPlanning, PlanSize},
    member_group,
};
use canteen_platform::writes::insert_all;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

pub use self::settings::{BranchInput, BranchPatch};
use crate::{
    App, Refusal, Result,
    accounts::{
        access::{Grant, Scope, Staff, can},
        new_account::NewAccount,
    },
    catalog, jobs,
    journal::{Author, Facts, Subject, facts},
    log::{Cursor, Locked, heads},
    page::{Page, PageRequest},
    reports, restaurants,
};

impl Subject for Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::Branch, self.id.0, &self.name)
    }

    fn facts(&self) -> Facts {
        let special = |working| {
            Vec::from_iter(self.working_days.special.iter().filter(|day| day.working == working).map(|day| day.date))
        };
        facts! {
            "workingWeekdays": self.working_days.weekdays, "holidays": special(false), "makeUpDays": special(true),
            "knownYears": self.working_days.known_years, "autoConfirm": self.auto_confirm,
            "mealPlanning": self.meal_planning, "planSizes": *self.plan_sizes,
            "name": self.name, "timeZone": self.time_zone.name().to_owned(), "open": self.open,
            "mealHours": *self.meal_hours, "daysAhead": self.days_ahead,
            "paymentTimeoutSeconds": self.payment_timeout_seconds, "maxUnpaidOrders": self.max_unpaid_orders,
            "packagingFee": self.packaging_fee, "slotLeadMinutes": self.slot_lead_minutes, "lowStockAt": self.low_stock_at,
            "address": self.address, "phone": self.phone, "fulfilments": *self.fulfilments,
            "membersOnly": self.members_only, "payOnline": self.pay_online, "payAtCounter": self.pay_at_counter, "payLater": *self.pay_later,
            "tableMode": self.table_mode, "delivery": self.delivery.as_deref().copied(),
        }
    }
}

pub async fn create(app: &App, staff: &Staff, restaurant_id: RestaurantId, input: BranchInput) -> Result<Arc<Model>> {
    let (by, now) = (staff.at_restaurant::<can::ManageBranches>(restaurant_id)?.by(), app.now());
    staff.could_appoint_a_manager()?;
    if restaurants::find_all(app, &[restaurant_id]).await?.is_empty() {
        return Err(Refusal::not_found("restaurantId").into());
    }
    let all_day = MealHours {
        period: AllDay,
        opens_at: Time::MIDNIGHT,
        closes_at: Time::MIDNIGHT,
        weekdays: None,
        days: MealDays::Any,
        order_cutoff: None,
        cancel_cutoff: None,
    };
    app.ids.keep(app).await?;
    let branch = settings::checked(Model {
        id: app.mint()?,
        restaurant_id,
        name: input.name,
        time_zone: settings::time_zone(&input.time_zone)?,
        open: true,
        meal_hours: Json::new(input.meal_hours.unwrap_or_else(|| vec![all_day])),
        working_days: Json::new(Default::default()),
        meal_planning: MealPlanning::Off,
        plan_sizes: Json::new(
            [(Breakfast, 4, 2), (Lunch, 8, 4), (Dinner, 6, 3), (Supper, 6, 3), (AllDay, 8, 4)]
                .map(|(period, dishes, setmeals)| PlanSize { period, dishes, setmeals })
                .into(),
        ),
        auto_confirm: input.auto_confirm,
        days_ahead: input.days_ahead,
        payment_timeout_seconds: input.payment_timeout_seconds,
        max_unpaid_orders: input.max_unpaid_orders,
        packaging_fee: input.packaging_fee,
        slot_lead_minutes: input.slot_lead_minutes,
        low_stock_at: input.low_stock_at,
        address: input.address,
        phone: input.phone,
        fulfilments: Json::new(input.fulfilments),
        pay_online: input.pay_online,
        members_only: input.members_only,
        pay_at_counter: input.pay_at_counter,
        pay_later: Json::new(input.pay_later),
        table_mode: input.table_mode,
        delivery: input.delivery.map(Json::new),
        created_at: now,
        created_by: by,
        updated_at: now,
        updated_by: by,
    })?;
    let manager = NewAccount::manager(app, input.manager).await?;

    let mut locked = Locked::new_branch(app.begin().await?, branch.id, restaurant_id);
    insert_all::<Entity>(&locked.tx, vec![branch.clone()]).await?;
    reports::closes::begin(&mut locked, &branch).await?;
    let author = Author { by, scope: Scope::Branch(restaurant_id, branch.id) };
    locked.journal.record(app, author, None, Some(&branch))?;
    manager.appoint(app, &locked.tx, &mut locked.journal, author).await?;
    let mut jobs = jobs::NewJobs::daily(app, &branch)?;
    // Until a restaurant has a branch, it has no clock to grant subsidies by.
    if member_group::Entity::find()
        .filter(member_group::Column::RestaurantId.eq(restaurant_id))
        .one(&locked.tx)
        .await?
        .is_some()
    {
        jobs.add(app, branch.id, JobKind::GrantSubsidies, branch.id.0)?;
    }
    jobs.flush(&mut locked.writes);
    locked.commit(app).await?;
    Ok(Arc::new(branch))
}

pub async fn update(app: &App, grant: Grant<can::ManageBranches>, patch: BranchPatch) -> Result<Arc<Model>> {
    let (locked, catalog) = catalog::lock_to_change(app, &grant).await?;
    save(app, locked, &grant, &catalog.branch, settings::checked(patch.apply(Model::clone(&catalog.branch))?)?).await
}

pub(crate) async fn save(
    app: &App,
    mut locked: Locked,
    grant: &Grant<can::ManageBranches>,
    before: &Model,
    after: Model,
) -> Result<Arc<Model>> {
    let branch = Model { updated_at: app.now(), updated_by: grant.by(), ..after };
    if branch.meal_planning == MealPlanning::Automatic {
        jobs::bring_forward(app, &locked.tx, branch.id, JobKind::PlanMeals).await?;
    }
    // Its hours or its calendar may have changed.
    for kind in [JobKind::RunSubscriptions, JobKind::CloseDays] {
        jobs::bring_forward(app, &locked.tx, branch.id, kind).await?;
    }
    locked.writes.put::<Entity>([&branch]);
    locked.journal.record(app, grant.author(), Some(before), Some(&branch))?;
    locked.commit(app).await.map(|()| Arc::new(branch))
}

pub async fn find(app: &App, id: BranchId) -> Result<Option<Arc<Model>>> {
    Ok(catalog::get(app, id).await?.map(|catalog| catalog.branch.clone()))
}

pub async fn find_all(app: &App, ids: &[BranchId]) -> Result<Vec<Model>> {
    Ok(Entity::find().filter(Column::Id.is_in(ids.to_vec())).all(app.db.reader()).await?)
}

/// Those within `scope`, oldest first.
pub async fn list(app: &App, scope: Scope, request: PageRequest) -> Result<Page<Arc<Model>>> {
    let branches = Entity::find().filter(scope.holding(Column::RestaurantId, Column::Id));
    Ok(request.oldest_first(app, branches, Column::Id).await?.map(Arc::new))
}

pub async fn event_cursor(app: &App, grant: Grant<can::ViewOrders>) -> Result<Cursor> {
    Ok(Cursor { branch_id: grant.at(), number: heads::require(app, grant.at()).await?.last_event })
}

/// A restaurant's oldest branch, by whose clock its subsidies are granted and lapse.
pub(crate) async fn first_of(db: &impl ConnectionTrait, id: RestaurantId) -> Result<Option<Model>> {
    Ok(Entity::find().filter(Column::RestaurantId.eq(id)).order_by_asc(Column::Id).one(db).await?)
}

/// That of `first_of`, or the usual one until there is a branch.
pub(crate) async fn zone_of(db: &impl ConnectionTrait, id: RestaurantId) -> Result<canteen_entities::Zone> {
    first_of(db, id).await?.map_or_else(|| Ok(settings::time_zone("Asia/Shanghai")?), |first| Ok(first.time_zone))
}

/// Oldest first.
pub(crate) async fn of_restaurant(db: &impl ConnectionTrait, id: RestaurantId) -> Result<Vec<Model>> {
    Ok(Entity::find().filter(Column::RestaurantId.eq(id)).order_by_asc(Column::Id).all(db).await?)
}
