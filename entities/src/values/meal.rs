use std::{fmt, ops::RangeInclusive};

use async_graphql::{Enum, InputObject, SimpleObject};
use sea_orm::{ActiveEnum, DeriveActiveEnum, EnumIter};
use serde::{Deserialize, Serialize};

use super::{
    stored_as,
    time::{Date, Time},
};

/// Which of a day's meals.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Enum, EnumIter, DeriveActiveEnum, Serialize, Deserialize,
)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum MealPeriod {
    Breakfast = 1,
    Lunch = 2,
    Dinner = 3,
    Supper = 4,
    AllDay = 5,
}

/// A day of the week.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Enum, Serialize, Deserialize)]
pub enum Weekday {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

impl Weekday {
    pub const ALL: [Self; 7] =
        [Self::Monday, Self::Tuesday, Self::Wednesday, Self::Thursday, Self::Friday, Self::Saturday, Self::Sunday];
}

/// One sitting at a branch. Menus, stock, slots and orders all belong to one.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, SimpleObject, InputObject, Serialize, Deserialize,
)]
#[graphql(input_name = "MealInput")]
pub struct Meal {
    /// The business day.
    pub date: Date,
    /// Which of that day's meals.
    pub period: MealPeriod,
}

stored_as!(Meal, i32, Meal::number, Meal::from_number);

impl Meal {
    /// The stored form, YYYYMMDDP, which sorts by date.
    fn number(self) -> i32 {
        self.date.number() * 10 + self.period.to_value()
    }

    fn from_number(number: i32) -> Option<Self> {
        Some(Self { date: Date::from_number(number / 10)?, period: MealPeriod::try_from_value(&(number % 10)).ok()? })
    }

    /// The first and the last meal that a day can have.
    pub fn all_on(date: Date) -> RangeInclusive<Self> {
        Self { date, period: MealPeriod::Breakfast }..=Self { date, period: MealPeriod::AllDay }
    }
}

impl fmt::Display for Meal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// What a count of portions is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum StockScope {
    /// Every meal: the one count of an item with running stock. Stored as 0.
    Running,
    Meal(Meal),
}

impl StockScope {
    pub fn meal(self) -> Option<Meal> {
        if let Self::Meal(meal) = self { Some(meal) } else { None }
    }
}

stored_as!(StockScope, i32, |scope| scope.meal().map_or(0, Meal::number), |number| {
    if number == 0 { Some(StockScope::Running) } else { Meal::from_number(number).map(StockScope::Meal) }
});

/// A meal that closes at or before its opening time runs past midnight, and belongs to the day it opened.
#[derive(Clone, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "MealHoursInput")]
pub struct MealHours {
    /// Which meal.
    pub period: MealPeriod,
    /// When serving starts.
    pub opens_at: Time,
    /// The first minute at which it is no longer served.
    pub closes_at: Time,
    /// The days on which it opens. Omitted: every day.
    pub weekdays: Option<Vec<Weekday>>,
}

impl MealHours {
    pub fn applies_on(&self, weekday: Weekday) -> bool {
        self.weekdays.as_ref().is_none_or(|days| days.contains(&weekday))
    }
}
