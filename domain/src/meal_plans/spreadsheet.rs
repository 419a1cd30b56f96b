//! Plans from a spreadsheet: a row for each item of each meal.

use std::collections::{BTreeMap, HashMap};

use canteen_entities::{
    Date, Meal, MealPeriod, Money,
    meal_plan::{Entry, Model},
};
use canteen_files::sheet::{Cell, CellError, Column, Row};

use super::{MayPlan, Planner};
use crate::{
    App, Result, UserErrorCode,
    catalog::Item,
    check, limits,
    members::spreadsheet::short_text,
    restaurants,
    sheets::{self, Fault, Import, Upload, column},
    text, words,
};

const DATE: usize = 0;
const MEAL: usize = 1;
const NAME: usize = 2;
const PORTIONS: usize = 3;
const PRICE: usize = 4;
const KEPT: usize = 5;
const COLUMNS: &[Column] = &[
    column("Date", "日期", &["Day"], true),
    column("Meal", "餐次", &["Period", "餐别", "餐段"], true),
    column("Name", "名称", &["Dish", "Item", "菜名", "菜品", "菜品名称"], true),
    column("Portions", "份数", &["Quantity", "数量"], false),
    column("Price", "价格", &["Unit price", "单价", "售价"], false),
    column("Kept for subscribers", "订阅预留", &["Kept", "预留"], false),
];
const PERIODS: [(MealPeriod, &[&str]); 5] = [
    (MealPeriod::Breakfast, &["breakfast", "早餐", "早饭", "早"]),
    (MealPeriod::Lunch, &["lunch", "午餐", "中餐", "午饭", "午"]),
    (MealPeriod::Dinner, &["dinner", "晚餐", "晚饭", "晚"]),
    (MealPeriod::Supper, &["supper", "夜宵", "宵夜", "夜餐"]),
    (MealPeriod::AllDay, &["allday", "全天"]),
];

/// Replaces the plans of the meals that the file names: all of them, or with any fault none.
pub async fn import(app: &App, grant: MayPlan, upload: Upload, dry_run: bool) -> Result<Vec<Model>> {
    sheets::take_turn(app, grant.by()).await?;
    let (mut file, rows) = Import::read(app, upload, COLUMNS, limits::ITEMS).await?;
    let places = restaurants::money_places(
        app,
        crate::catalog::require(app, "branchId", grant.at()).await?.branch.restaurant_id,
    )
    .await?;
    let read = move || {
        (rows.into_iter().filter_map(|row| Some((read_row(&mut file, &row, places)?, row))).collect::<Vec<_>>(), file)
    };
    let (rows, mut file) = app.file_work.run(read).await;

    let mut planner = Planner::lock(app, grant.at(), Some(grant.author())).await?;
    let (catalog, mut by_name) = (planner.catalog.clone(), HashMap::<_, Vec<&Item>>::new());
    catalog.items.iter().for_each(|item| by_name.entry(words::fold(&item.name)).or_default().push(item));
    let mut plans = BTreeMap::<Meal, Vec<Entry>>::new();
    for ((meal, name, entry), row) in rows {
        let alike = by_name.get(&words::fold(&name)).map_or(&[][..], Vec::as_slice);
        let exact: Vec<_> = alike.iter().filter(|item| alike.len() == 1 || item.name == name).collect();
        let entry = match exact[..] {
            [item] => Ok(Entry { item_id: item.id, ..entry }),
            _ if alike.is_empty() => {
                Err(UserErrorCode::NotFound.because(text!("Nothing here is called {name}.", "本店没有“{name}”。")))
            }
            _ => Err(check::invalid("itemId", text!("Several items are called {name}.", "有多个商品叫“{name}”。"))),
        };
        let entries = plans.entry(meal).or_default();
        let checked = planner.check_meal(meal).and(entry).and_then(|entry| planner.check_entry(&entry).map(|()| entry));
        match checked {
            Ok(entry) if entries.iter().any(|other| other.item_id == entry.item_id) => {
                file.fault(
                    &row,
                    Some(NAME),
                    UserErrorCode::Duplicate.because(text!("That meal has it already.", "该餐次已有此商品。")),
                );
            }
            Ok(entry) => entries.push(entry),
            Err(refusal) => {
                let fields = [("meal", DATE), ("portions", PORTIONS), ("price", PRICE), ("keptForSubscribers", KEPT)];
                let column =
                    fields.iter().find(|(field, _)| refusal.field == [*field]).map_or(NAME, |(_, column)| *column);
                file.fault(&row, Some(column), refusal);
            }
        }
    }
    file.verdict()?;
    plans.into_iter().try_for_each(|(meal, entries)| planner.set(meal, entries))?;
    planner.check_none_ordered().await?;
    if dry_run { Ok(planner.saved) } else { planner.commit().await }
}

/// The entry has no item yet.
fn read_row(file: &mut Import, row: &Row, places: u32) -> Option<(Meal, String, Entry)> {
    let date = |cell: &Cell| {
        cell.date()?
            .map(|(year, month, day)| {
                format!("{year:04}-{month:02}-{day:02}").parse::<Date>().map_err(|_| CellError::NotADate)
            })
            .transpose()
    };
    let count = |cell: &Cell| Ok::<_, CellError>(cell.decimal(0)?.map(|count| count.try_into().unwrap_or(i32::MAX)));
    let (date, period, name) =
        (file.required(row, DATE, date), file.cell(row, MEAL, period), file.required(row, NAME, short_text));
    let entry = Entry {
        item_id: 0.into(),
        portions: file.cell(row, PORTIONS, count).flatten(),
        price: file.cell(row, PRICE, |cell| cell.decimal(places)).flatten().map(Money),
        kept_for_subscribers: file.cell(row, KEPT, count).flatten().unwrap_or(0),
    };
    Some((Meal { date: date?, period: period? }, name?, entry))
}

fn period(cell: &Cell) -> Result<MealPeriod, Fault> {
    let typed = words::fold(&short_text(cell)?.unwrap_or_default()).replace([' ', '_', '-'], "");
    let unknown = || {
        Fault(text!("It must be Breakfast, Lunch, Dinner, Supper or All day.", "必须是早餐、午餐、晚餐、夜宵或全天。"))
    };
    PERIODS.iter().find(|(_, names)| names.contains(&&*typed)).map(|(period, _)| *period).ok_or_else(unknown)
}
