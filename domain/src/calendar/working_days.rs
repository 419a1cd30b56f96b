//! Changing a branch's working days: by hand, or from a year's file of the holiday-cn project.

use std::{collections::BTreeMap, sync::Arc};

use async_graphql::InputObject;
use canteen_entities::{Date, Json, Meal, SpecialDay, Timestamp, Weekday, WorkingDays, branch::Model as Branch, order};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect};
use serde::Deserialize;

use crate::{
    App, Result, UserErrorCode,
    accounts::access::{Grant, can},
    branches, catalog,
    check::{self, Checked},
    limits, text,
};

type MayManage = Grant<can::ManageBranches>;

/// Staff hear of a year that is unknown this long before it can be ordered for.
const WARNING_DAYS: i32 = 31;
const YEARS: std::ops::RangeInclusive<i32> = 2000..=9999;

/// Only what is given changes.
#[derive(InputObject)]
pub struct CalendarPatch {
    /// The usual working days.
    pub weekdays: Option<Vec<Weekday>>,
    /// Holidays and make-up workdays to add or change. No import overwrites these.
    pub set: Option<Vec<SpecialDayInput>>,
    /// Days that go by their weekday again.
    pub unset: Option<Vec<Date>>,
    /// A year whose holidays are all there now.
    pub known_year: Option<i32>,
}

/// A holiday, or a make-up workday.
#[derive(InputObject)]
pub struct SpecialDayInput {
    /// The day.
    pub date: Date,
    /// True for a make-up workday.
    pub working: bool,
    /// What it is for.
    pub name: Option<String>,
}

#[derive(Deserialize)]
struct YearFile {
    year: i32,
    days: Vec<FileDay>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FileDay {
    name: Option<String>,
    date: Date,
    is_off_day: bool,
}

/// The years that orders can soon be placed for, and whose holidays nobody has entered. They go by weekdays alone.
pub fn unknown_years(branch: &Branch, now: Timestamp) -> Vec<i32> {
    let today = super::today(branch, now);
    let years = today.year()..=today.plus_days(branch.days_ahead + WARNING_DAYS).year();
    years.filter(|year| !branch.working_days.known_years.contains(year)).collect()
}

pub async fn update(app: &App, grant: MayManage, patch: CalendarPatch) -> Result<Arc<Branch>> {
    let (set, unset) = (patch.set.unwrap_or_default(), check::set(patch.unset.unwrap_or_default()));
    check::count("set", set.len(), 0..=limits::SPECIAL_DAYS)?;
    let special = |day: &SpecialDayInput| {
        let name = check::optional_name("name", day.name.as_deref())?;
        Ok(SpecialDay { date: day.date, working: day.working, name, imported_for: None })
    };
    let set = check::each("set", &set, special)?;
    if let Some(i) = check::first_repeat(set.iter().map(|day| day.date)) {
        return Err(check::repeated("date").at(format_args!("set.{i}")).into());
    }
    let known_year = check::optional_range("knownYear", patch.known_year, YEARS)?;
    change(app, grant, "set", |days| {
        days.weekdays = patch.weekdays.map_or_else(|| days.weekdays.clone(), check::set);
        days.special.retain(|day| unset.binary_search(&day.date).is_err());
        days.special.extend(set);
        days.known_years.extend(known_year);
    })
    .await
}

/// It replaces what an earlier file for the same year brought, and nothing that staff entered.
pub async fn import(app: &App, grant: MayManage, json: &str) -> Result<Arc<Branch>> {
    let (year, imported) = read(json)?;
    change(app, grant, "json", |days| {
        days.special.retain(|day| day.imported_for != Some(year));
        // A year's notice can change the December before it, so a later year's word stands.
        let (standing, earlier): (Vec<_>, Vec<_>) =
            days.special.drain(..).partition(|day| day.imported_for.is_none_or(|other| other > year));
        days.special = [earlier, imported, standing].concat();
        days.known_years.push(year);
    })
    .await
}

fn read(json: &str) -> Checked<(i32, Vec<SpecialDay>)> {
    let YearFile { year, days } = serde_json::from_str(json.trim_start_matches('\u{feff}')).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        let message = text!(
            "This is not a year's file of holiday-cn: see line {line}, column {column}.",
            "这不是 holiday-cn 的年度文件：请检查第 {line} 行第 {column} 列。"
        );
        check::invalid("json", message)
    })?;
    if days.is_empty() {
        return Err(check::invalid(
            "json",
            text!(
                "This file has no days: {year} has not been announced yet.",
                "文件中没有任何日期：{year} 年的安排尚未公布。"
            ),
        ));
    }
    let special = |day: FileDay| {
        let date = day.date;
        if !YEARS.contains(&year) || !(year - 1..=year + 1).contains(&date.year()) {
            return Err(check::invalid("json", text!("{date} is far from {year}.", "{date} 不属于 {year} 年的安排。")));
        }
        let name = check::optional_name("name", day.name.as_deref()).map_err(|refusal| refusal.instead_at("json"))?;
        Ok(SpecialDay { date, working: !day.is_off_day, name, imported_for: Some(year) })
    };
    Ok((year, days.into_iter().map(special).collect::<Checked<_>>()?))
}

/// Of two special days of one date, the later in the list stands. A meal that has orders cannot be done away with.
async fn change(app: &App, grant: MayManage, field: &str, edit: impl FnOnce(&mut WorkingDays)) -> Result<Arc<Branch>> {
    let (locked, catalog) = catalog::lock_to_change(app, &grant).await?;
    let mut days = WorkingDays::clone(&catalog.branch.working_days);
    edit(&mut days);
    let special = BTreeMap::from_iter(days.special.into_iter().map(|day| (day.date, day)));
    check::count(field, special.len(), 0..=limits::SPECIAL_DAYS)?;
    let days =
        WorkingDays { special: special.into_values().collect(), known_years: check::set(days.known_years), ..days };
    let branch = Branch { working_days: Json::new(days), ..Branch::clone(&catalog.branch) };

    let open = order::Entity::find()
        .filter(order::Column::BranchId.eq(branch.id))
        .filter(order::Column::Meal.gte(*Meal::all_on(super::today(&catalog.branch, app.now())).start()))
        .filter(order::Column::Status.lt(order::OrderStatus::Completed));
    let meals: Vec<Meal> =
        open.select_only().column(order::Column::Meal).distinct().into_tuple().all(&locked.tx).await?;
    let is_lost = |meal: &Meal| super::find(&catalog.branch, *meal).is_some() && super::find(&branch, *meal).is_none();
    if let Some(Meal { date, .. }) = meals.into_iter().filter(is_lost).min() {
        let message = text!(
            "{date} has orders for a meal that would not be served. Cancel them first.",
            "{date} 将停止供应的餐次已有订单，请先取消。"
        );
        return Err(UserErrorCode::InUse.because(message).at(field).into());
    }
    branches::save(app, locked, &grant, &catalog.branch, branch).await
}
