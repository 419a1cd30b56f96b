//! Finding orders. Every path here starts from the diner or from a grant, so counts are scoped like lists.

use std::sync::Arc;

use async_graphql::{InputObject, SimpleObject};
use canteen_entities::{
    Date, Meal, OrderId,
    order::{Column, Entity, OrderStatus},
    role::Permission,
};
use sea_orm::{ColumnTrait, Condition, EntityTrait, Iterable, QueryFilter, QuerySelect, QueryTrait};

use super::Order;
use crate::{
    App, Error, Refusal, Result,
    accounts::access::{Diner, Grant, Scope, Viewer, can},
    page::{Page, PageRequest},
};

/// An order must match all that is given.
#[derive(Default, InputObject)]
pub struct OrderFilter {
    /// Any of these.
    pub statuses: Option<Vec<OrderStatus>>,
    /// The whole order number.
    pub number: Option<String>,
    /// With or without its leading zeros. Codes start again each day.
    pub pickup_code: Option<String>,
    /// The number given with the order, however it is spaced.
    pub phone: Option<String>,
    /// Whether money is still due, for one in the kitchen or served too.
    pub unpaid: Option<bool>,
    /// The first date of the order's meal.
    pub from: Option<Date>,
    /// The last date of the order's meal.
    pub to: Option<Date>,
}

/// How many orders have one status.
#[derive(Clone, SimpleObject)]
pub struct OrderStatusCount {
    /// The status.
    pub status: OrderStatus,
    /// How many.
    pub count: i64,
}

/// The orders that a caller has asked for and may see.
pub struct OrderSearch {
    matching: Condition,
    statuses: Option<Vec<OrderStatus>>,
}

impl OrderSearch {
    pub fn of_diner(diner: &Diner) -> Self {
        Self { matching: Condition::all().add(Column::DinerId.eq(diner.id)), statuses: None }
    }

    /// Text that cannot be a number, a code or a phone matches nothing.
    pub fn at_branch(grant: &Grant<can::ViewOrders>, filter: OrderFilter) -> Self {
        let typed = |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let matching =
            Condition::all()
                .add(Column::BranchId.eq(grant.at()))
                .add_option(typed(filter.number).map(|number| Column::Id.is_in(number.parse::<i64>())))
                .add_option(typed(filter.pickup_code).map(|code| Column::PickupCode.is_in(code.parse::<i32>())))
                .add_option(typed(filter.phone).map(|phone| Column::Phone.is_in(crate::check::phone(&phone))))
                .add_option(filter.unpaid.map(|unpaid| {
                    if unpaid { Column::UnpaidSince.is_not_null() } else { Column::UnpaidSince.is_null() }
                }))
                .add_option(filter.from.map(|date| Column::Meal.gte(*Meal::all_on(date).start())))
                .add_option(filter.to.map(|date| Column::Meal.lte(*Meal::all_on(date).end())));
        let statuses =
            filter.statuses.map(|listed| OrderStatus::iter().filter(|status| listed.contains(status)).collect());
        Self { matching, statuses }
    }

    /// Newest first.
    pub async fn page(&self, app: &App, request: PageRequest) -> Result<Page<Order>> {
        let orders = Entity::find()
            .filter(self.matching.clone())
            .apply_if(self.statuses.clone(), |orders, statuses| orders.filter(Column::Status.is_in(statuses)));
        Ok(request.newest_first(app, orders, Column::Id).await?.map(Arc::new))
    }

    /// For every status, whether or not the filter lists it.
    pub async fn counts_by_status(&self, app: &App) -> Result<Vec<OrderStatusCount>> {
        let counted = Entity::find().filter(self.matching.clone()).select_only().column(Column::Status);
        let counted = counted.column_as(Column::Status.count(), "orders").group_by(Column::Status);
        let counted: Vec<(OrderStatus, i64)> = counted.into_tuple().all(app.db.reader()).await?;
        let count = |status| counted.iter().find(|(counted, _)| *counted == status).map_or(0, |(_, count)| *count);
        Ok(OrderStatus::iter().map(|status| OrderStatusCount { status, count: count(status) }).collect())
    }

    /// How many match, from `counts_by_status`.
    pub fn total(&self, counts: &[OrderStatusCount]) -> i64 {
        let listed =
            counts.iter().filter(|each| self.statuses.as_ref().is_none_or(|listed| listed.contains(&each.status)));
        listed.map(|each| each.count).sum()
    }
}

/// For its diner, and for staff who may see its branch's orders. To others who are signed in it does not exist.
pub async fn find(app: &App, viewer: &Viewer, id: OrderId) -> Result<Option<Order>> {
    if let Viewer::Anonymous = viewer {
        return Err(Error::Unauthenticated);
    }
    let Some(order) = Entity::find_by_id(id).one(app.db.reader()).await? else { return Ok(None) };
    let visible = match viewer {
        Viewer::Diner(diner) => order.diner_id == Some(diner.id),
        _ => viewer.may(Permission::ViewOrders, Scope::of_branch(app, order.branch_id).await?),
    };
    Ok(visible.then(|| Arc::new(order)))
}

pub(super) async fn branch_of(app: &App, id: OrderId) -> Result<Option<canteen_entities::BranchId>> {
    Ok(Entity::find_by_id(id).select_only().column(Column::BranchId).into_tuple().one(app.db.reader()).await?)
}

/// The diner's own order, which they name in `field`.
pub(crate) async fn of_diner(app: &App, diner: &Diner, field: &str, id: OrderId) -> Result<Order> {
    find(app, &Viewer::Diner(diner.clone()), id).await?.ok_or_else(|| Refusal::not_found(field).into())
}

/// Orders that the caller has been allowed to see.
pub async fn find_all(app: &App, ids: &[OrderId]) -> Result<Vec<Order>> {
    Ok(Entity::find()
        .filter(Column::Id.is_in(ids.to_vec()))
        .all(app.db.reader())
        .await?
        .into_iter()
        .map(Arc::new)
        .collect())
}
