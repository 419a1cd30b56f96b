//! The demo's catalog and its standing menus.

use std::collections::HashMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{canteen::AtBranch, client::Caller};

/// The categories that the kiosk has copies of, those that make a meal, and those served late at night, by how their names start.
const AT_THE_KIOSK: [&str; 2] = ["点心", "饮品"];
const MAINS: [&str; 4] = ["荤菜", "家常菜", "面饭", "套餐"];
const AT_NIGHT: [&str; 5] = ["荤菜", "面饭", "点心", "饮品", "套餐"];

#[derive(Deserialize)]
struct Menu {
    categories: Vec<Category>,
}

/// Items are as the API takes them, except that a set meal names its dishes.
#[derive(Deserialize)]
struct Category {
    name: String,
    dishes: Vec<Value>,
    setmeals: Vec<Value>,
}

pub async fn add(branch: &AtBranch, head_office: &Caller, kiosk_id: &str) -> Result<()> {
    let menu: Menu = serde_json::from_str(include_str!("menu.json"))?;
    let (mut ids, mut at_night, mut weekend) = (HashMap::new(), Vec::new(), Vec::new());
    for Category { name, dishes, setmeals } in menu.categories {
        let kind = if setmeals.is_empty() { "DISH" } else { "SETMEAL" };
        let is_among = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
        let station = if is_among(&AT_THE_KIOSK) { "吧台 Bar" } else { "热厨 Stove" };
        let input = json!({ "name": name, "kind": kind, "station": station, "mains": is_among(&MAINS) });
        let category_id = branch.create("category", "CategoryInput!", input).await?;
        let dishes = dishes.into_iter().map(|dish| ("dish", "DishInput!", dish));
        for (record, input_type, mut item) in
            dishes.chain(setmeals.into_iter().map(|set| ("setmeal", "SetmealInput!", set)))
        {
            item["categoryId"] = json!(category_id);
            give_dishes_by_id(item.get_mut("parts"), &ids)?;
            let id = branch.create(record, input_type, item.clone()).await?;
            at_night.extend(is_among(&AT_NIGHT).then(|| json!({ "itemId": id })));
            weekend.push(json!({ "itemId": id, "price": item["price"].as_i64().map(|price| price * 9 / 10) }));
            ids.insert(item["name"].take(), id);
        }
        if is_among(&AT_THE_KIOSK) {
            let arguments = [("id", "ID!", json!(category_id)), ("toBranchIds", "[ID!]!", json!([kiosk_id]))];
            head_office.mutate("categoryCopy", &arguments, "").await?;
        }
    }
    let input = json!({ "name": "夜宵 Late-night menu", "periods": ["SUPPER"], "entries": at_night });
    let id = branch.create("menuVersion", "MenuVersionInput!", input).await?;
    branch.staff.mutate("menuVersionPublish", &[("id", "ID!", json!(id))], "").await?;
    let input = json!({ "name": "周末九折 Weekends, 10% off", "weekdays": ["SATURDAY", "SUNDAY"], "entries": weekend });
    branch.create("menuVersion", "MenuVersionInput!", input).await.map(drop)
}

fn give_dishes_by_id(parts: Option<&mut Value>, ids: &HashMap<Value, String>) -> Result<()> {
    for part in parts.and_then(Value::as_array_mut).into_iter().flatten() {
        let name = part.as_object_mut().and_then(|part| part.remove("dish")).unwrap_or_default();
        part["dishId"] = json!(ids.get(&name).context("a set meal names an unknown dish")?);
        give_dishes_by_id(part.get_mut("alternatives"), ids)?;
    }
    Ok(())
}
