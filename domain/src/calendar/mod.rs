//! A branch's business days and meals, from its opening hours and its working days. All that is in this file is pure.

pub mod working_days;

use canteen_entities::{Date, Meal, MealHours, Time, Timestamp, branch::Model as Branch};

use crate::{Refusal, Text, UserErrorCode, check::Checked, text};

/// A campus closes for the summer.
const LONGEST_BREAK_DAYS: i32 = 92;
const PERIODS: usize = 5;

/// A meal that the branch serves, with its hours.
#[derive(Clone, Copy)]
pub struct Sitting {
    pub meal: Meal,
    pub opens_at: Timestamp,
    pub closes_at: Timestamp,
    /// For diners. It is never after `closes_at`.
    pub orders_until: Timestamp,
    pub cancels_until: Option<Timestamp>,
    pub(crate) opens: Time,
    pub(crate) closes: Time,
}

fn sitting(branch: &Branch, date: Date, hours: &MealHours) -> Sitting {
    let instant = |minute| branch.time_zone.instant(date, minute);
    let closes_at = instant(hours.closing_minute());
    let [orders_until, cancels_until] =
        [hours.order_cutoff, hours.cancel_cutoff].map(|cutoff| Some(instant(hours.minute_of(cutoff?))));
    Sitting {
        meal: Meal { date, period: hours.period },
        opens_at: instant(hours.opens_at.minutes()),
        closes_at,
        orders_until: orders_until.unwrap_or(closes_at),
        cancels_until,
        opens: hours.opens_at,
        closes: hours.closes_at,
    }
}

pub(crate) fn sittings_on(branch: &Branch, date: Date) -> impl Iterator<Item = Sitting> {
    let (weekday, is_working) = (date.weekday(), branch.working_days.is_working(date));
    branch
        .meal_hours
        .iter()
        .filter(move |hours| hours.applies_on(weekday, is_working))
        .map(move |hours| sitting(branch, date, hours))
}

/// The sittings from yesterday, which may run past midnight, until `days` after the date on the wall calendar.
fn sittings_around(branch: &Branch, now: Timestamp, days: i32) -> impl Iterator<Item = Sitting> {
    let date = branch.time_zone.date_at(now);
    (-1..=days).flat_map(move |offset| sittings_on(branch, date.plus_days(offset)))
}

/// Local midnight, or when the last meal before it closes, if that is later.
pub(crate) fn day_starts_at(branch: &Branch, date: Date) -> Timestamp {
    let midnight = branch.time_zone.instant(date, 0);
    sittings_on(branch, date.plus_days(-1)).map(|sitting| sitting.closes_at).fold(midnight, Ord::max)
}

pub fn today(branch: &Branch, now: Timestamp) -> Date {
    let date = branch.time_zone.date_at(now);
    if now < day_starts_at(branch, date) { date.plus_days(-1) } else { date }
}

/// The latest date that the kitchen is cooking for, and until when. It is today, unless a meal of tomorrow's opens
/// while the last of today's is still being served.
pub fn cooking_for(branch: &Branch, now: Timestamp) -> (Date, Timestamp) {
    let begins = |date| cooking_begins_at(branch, date);
    let date = branch.time_zone.date_at(now);
    let date = if now < begins(date) { date.plus_days(-1) } else { date };
    (date, begins(date.plus_days(1)))
}

pub(crate) fn cooking_begins_at(branch: &Branch, date: Date) -> Timestamp {
    sittings_on(branch, date).map(|sitting| sitting.opens_at).fold(day_starts_at(branch, date), Ord::min)
}

fn next_day_at(branch: &Branch, now: Timestamp) -> Timestamp {
    day_starts_at(branch, today(branch, now).plus_days(1))
}

/// The next moment at which a meal opens, closes or stops taking orders, or the business day turns.
pub fn next_change(branch: &Branch, now: Timestamp) -> Timestamp {
    let earliest =
        branch.meal_hours.iter().filter_map(|hours| Some(hours.order_cutoff?.days_before)).max().unwrap_or(0);
    let moments = sittings_around(branch, now, earliest + 1)
        .flat_map(|sitting| [sitting.opens_at, sitting.closes_at, sitting.orders_until]);
    moments.filter(|moment| *moment > now).fold(next_day_at(branch, now), Ord::min)
}

pub fn find(branch: &Branch, meal: Meal) -> Option<Sitting> {
    sittings_on(branch, meal.date).find(|sitting| sitting.meal == meal)
}

/// Where meals overlap, the one that opened last.
fn being_served(branch: &Branch, now: Timestamp) -> Option<Sitting> {
    let open = sittings_around(branch, now, 0).filter(|sitting| (sitting.opens_at..sitting.closes_at).contains(&now));
    open.max_by_key(|sitting| sitting.opens_at)
}

/// The meal named; with none, the one being served, else the next.
pub fn shown(branch: &Branch, meal: Option<Meal>, now: Timestamp) -> Option<Sitting> {
    let next = || {
        sittings_around(branch, now, LONGEST_BREAK_DAYS)
            .filter(|sitting| sitting.opens_at > now)
            .take(2 * PERIODS)
            .min_by_key(|next| next.opens_at)
    };
    match meal {
        Some(meal) => find(branch, meal),
        None => being_served(branch, now).or_else(next),
    }
}

/// The first meal that is `wanted` and not over, within three months of `date` or of today, whichever is later.
pub(crate) fn first_from(
    branch: &Branch,
    date: Option<Date>,
    now: Timestamp,
    wanted: impl Fn(Meal) -> bool,
) -> Option<Meal> {
    let first = date.into_iter().fold(today(branch, now), Ord::max);
    let ahead = (0..=LONGEST_BREAK_DAYS).flat_map(|days| sittings_on(branch, first.plus_days(days)));
    ahead
        .filter(|sitting| now < sitting.closes_at && wanted(sitting.meal))
        .take(PERIODS)
        .min_by_key(|sitting| sitting.opens_at)
        .map(|sitting| sitting.meal)
}

const LATE_ENTRY_SECONDS: i64 = 2 * 3600;

/// As `orderable`, for staff, who have no cut-off, and may also enter an order for a meal of today's that is over. With
/// none being served, they get the last.
pub(crate) fn orderable_by_staff(branch: &Branch, meal: Option<Meal>, now: Timestamp) -> Checked<Sitting> {
    within_hours(branch, meal, now).or_else(|refusal| {
        // The day turns as soon as a meal that runs past midnight closes.
        let just_over = sittings_on(branch, today(branch, now).plus_days(-1))
            .filter(|sitting| now < sitting.closes_at.plus_seconds(LATE_ENTRY_SECONDS));
        let over = sittings_on(branch, today(branch, now))
            .chain(just_over)
            .filter(|sitting| branch.open && sitting.closes_at <= now);
        over.filter(|sitting| meal.is_none_or(|meal| sitting.meal == meal))
            .max_by_key(|sitting| sitting.closes_at)
            .ok_or(refusal)
    })
}

pub(crate) fn not_served() -> Refusal {
    closed(text!("That meal is not served here.", "本店不供应该餐次。")).at("meal")
}

/// The meal named, or with none the one being served, if it can be ordered for now.
pub fn orderable(branch: &Branch, meal: Option<Meal>, now: Timestamp) -> Checked<Sitting> {
    let sitting = within_hours(branch, meal, now)?;
    if now >= sitting.orders_until {
        return Err(closed(text!("It is too late to order for that meal.", "已过该餐次的订餐截止时间。")).at("meal"));
    }
    Ok(sitting)
}

/// As `orderable`, whatever the cut-off.
pub(crate) fn within_hours(branch: &Branch, meal: Option<Meal>, now: Timestamp) -> Checked<Sitting> {
    if !branch.open {
        return Err(closed(text!("This branch is closed.", "本店已打烊。")).at("branchId"));
    }
    let Some(meal) = meal else {
        let none = || closed(text!("No meal is being served now.", "现在不是供餐时间。")).at("meal");
        return being_served(branch, now).ok_or_else(none);
    };
    let sitting = find(branch, meal).ok_or_else(not_served)?;
    if now >= sitting.closes_at {
        return Err(closed(text!("That meal is over.", "该餐次已结束。")).at("meal"));
    }
    let last = today(branch, now).plus_days(branch.days_ahead);
    if meal.date > last && now < sitting.opens_at {
        return Err(
            closed(text!("Orders are taken for days up to {last}.", "目前只能预订 {last} 及之前的餐次。")).at("meal")
        );
    }
    Ok(sitting)
}

fn closed(message: Text) -> Refusal {
    UserErrorCode::Closed.because(message)
}
