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

    /// The first and the last meal that these days can have.
    pub fn all_between(from: Date, to: Date) -> (Self, Self) {
        (*Self::all_on(from).start(), *Self::all_on(to).end())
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
    /// The days of the week on which it opens. Omitted: all.
    pub weekdays: Option<Vec<Weekday>>,
    /// Which of those, by the branch's calendar.
    #[graphql(default_with = "MealDays::Any")]
    pub days: MealDays,
    /// When diners can no longer order. Omitted: when it closes.
    pub order_cutoff: Option<Cutoff>,
    /// When diners can no longer cancel a paid order. Omitted: when it opens or, if later, when the kitchen confirms.
    pub cancel_cutoff: Option<Cutoff>,
}

impl MealHours {
    pub fn applies_on(&self, weekday: Weekday, is_working: bool) -> bool {
        self.days != if is_working { MealDays::Rest } else { MealDays::Working }
            && self.weekdays.as_ref().is_none_or(|days| days.contains(&weekday))
    }

    /// In minutes from the start of the meal's date, as the two below are.
    pub fn closing_minute(&self) -> i32 {
        self.opens_at.minutes() + self.opens_at.minutes_until(self.closes_at)
    }

    /// A time in the small hours of a meal that runs past midnight is that of the next morning.
    pub fn minute_of(&self, Cutoff { days_before, at }: Cutoff) -> i32 {
        let next_morning = at.minutes() + Time::DAY;
        if days_before == 0 && next_morning <= self.closing_minute() {
            next_morning
        } else {
            at.minutes() - days_before * Time::DAY
        }
    }
}

/// The kinds of day on which a meal is served.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Serialize, Deserialize)]
pub enum MealDays {
    Any,
    /// Make-up workdays included, and holidays not.
    Working,
    /// Weekends and holidays.
    Rest,
}

/// A deadline for a meal.
#[derive(Clone, Copy, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "CutoffInput")]
pub struct Cutoff {
    /// Calendar days before the meal's date.
    #[graphql(default = 0)]
    pub days_before: i32,
    /// The first minute that is too late.
    pub at: Time,
}
