//! What a diner has eaten.

use async_graphql::SimpleObject;
use canteen_entities::{
    Date, Meal, Nutrients,
    order::{Column, Entity, OrderStatus},
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use crate::{App, Result, accounts::access::Diner, check, limits};

/// The meals that a diner bought for some days, less what was cancelled, refunded or never collected.
#[derive(SimpleObject)]
pub struct Intake {
    /// Of all those days.
    pub total: Nutrients,
    /// One for each day, in order.
    pub days: Vec<DayIntake>,
}

/// One day of an intake.
#[derive(SimpleObject)]
pub struct DayIntake {
    /// The date of its meals.
    pub date: Date,
    /// Of them all.
    pub total: Nutrients,
}

pub async fn intake(app: &App, diner: &Diner, from: Date, to: Date) -> Result<Intake> {
    let mut days: Vec<_> =
        check::days(from, to, limits::INTAKE_DAYS)?.map(|date| DayIntake { date, total: Nutrients::NONE }).collect();
    let (first, last) = Meal::all_between(from, to);
    let eaten = Entity::find().filter(Column::DinerId.eq(diner.id)).filter(Column::Meal.between(first, last)).filter(
        Column::Status.is_not_in([OrderStatus::PendingPayment, OrderStatus::Cancelled, OrderStatus::Uncollected]),
    );
    for order in eaten.all(app.db.reader()).await? {
        // An amount that was refunded says nothing of which dish, unless it was all of it.
        if !order.is_wholly_refunded() {
            let day = &mut days[from.days_until(order.meal.date) as usize];
            day.total = day.total.plus(order.nutrition(), 1);
        }
    }
    Ok(Intake { total: days.iter().fold(Nutrients::NONE, |sum, day| sum.plus(day.total, 1)), days })
}
