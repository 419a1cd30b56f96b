//! The demo's restaurant, its two branches, its staff and its menu.

use std::collections::HashMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Demo, Login, client::Caller};

/// Round the clock, so that the demo is open whenever it is started. In half hours from midnight.
const MEALS: [(&str, u32, u32); 4] = [("BREAKFAST", 10, 21), ("LUNCH", 21, 32), ("DINNER", 32, 42), ("SUPPER", 42, 58)];
const SLOT_CAPACITY: u32 = 60;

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

fn time(half_hours: u32) -> String {
    format!("{:02}:{:02}", half_hours / 2 % 24, half_hours % 2 * 30)
}

fn account(login: &Login) -> Value {
    json!({ "username": login.username, "password": login.password })
}

/// Also gives the cook, signed in.
pub async fn open(visitor: &Caller, admin: Login) -> Result<(Demo, Caller)> {
    let owner = Login::new("RESTAURANT_MANAGER", "Restaurant manager", "owner");
    let manager = Login::new("BRANCH_MANAGER", "Branch manager", "manager");
    let cook = Login::new("COOK", "Cook", "cook");
    let menu: Menu = serde_json::from_str(include_str!("menu.json"))?;

    let input = json!({ "name": "示例餐饮 Sample Catering", "manager": account(&owner) });
    let platform = visitor.staff(&admin).await?;
    let restaurant_id =
        platform.create("restaurantCreate", "restaurant", &[("input", "RestaurantInput!", input)]).await?;
    let head_office = visitor.staff(&owner).await?;
    let open_branch = async |input| {
        let arguments = [("restaurantId", "ID!", json!(restaurant_id)), ("input", "BranchInput!", input)];
        head_office.create("branchCreate", "branch", &arguments).await
    };

    let hours = MEALS
        .map(|(period, opens, closes)| json!({ "period": period, "opensAt": time(opens), "closesAt": time(closes) }));
    let input = json!({ "name": "总部食堂 Head Office Canteen", "manager": account(&manager), "mealHours": hours, "packagingFee": 100 });
    let branch_id = open_branch(input).await?;
    let branch = Branch { staff: &visitor.staff(&manager).await?, id: &branch_id };
    branch.add_menu(&menu.categories).await?;
    for (period, opens, closes) in MEALS {
        for start in opens..closes {
            let slot = json!({ "period": period, "startsAt": time(start), "endsAt": time(start + 1), "capacity": SLOT_CAPACITY });
            branch.create("pickupSlot", "PickupSlotInput!", slot).await?;
        }
    }
    let mut input = account(&cook);
    input["permissions"] = json!(["HANDLE_ORDERS", "MANAGE_STOCK"]);
    branch.create("employee", "EmployeeInput!", input).await?;

    // A second branch, which the first one's staff cannot see into.
    let kiosk_manager = account(&Login::new("", "", "kiosk"));
    let kiosk_id = open_branch(json!({ "name": "大堂小卖部 Lobby Kiosk", "manager": kiosk_manager })).await?;
    let snacks =
        menu.categories.iter().filter(|category| ["点心", "饮品"].iter().any(|name| category.name.starts_with(name)));
    Branch { staff: &head_office, id: &kiosk_id }.add_menu(snacks).await?;

    let at_work = visitor.staff(&cook).await?;
    Ok((Demo { restaurant_id, branch_id, logins: vec![admin, owner, manager, cook] }, at_work))
}

struct Branch<'b> {
    staff: &'b Caller,
    id: &'b str,
}

impl Branch<'_> {
    async fn create(&self, record: &str, input_type: &str, input: Value) -> Result<String> {
        self.staff
            .create(
                &format!("{record}Create"),
                record,
                &[("branchId", "ID!", json!(self.id)), ("input", input_type, input)],
            )
            .await
    }

    async fn add_menu(&self, categories: impl IntoIterator<Item = &Category>) -> Result<()> {
        let mut dish_ids = HashMap::new();
        for category in categories {
            let category_id = self.create("category", "CategoryInput!", json!({ "name": category.name })).await?;
            for mut dish in category.dishes.clone() {
                dish["categoryId"] = json!(category_id);
                dish_ids.insert(dish["name"].clone(), self.create("dish", "DishInput!", dish).await?);
            }
            for mut setmeal in category.setmeals.clone() {
                setmeal["categoryId"] = json!(category_id);
                for part in setmeal["parts"].as_array_mut().context("a set meal has no parts")? {
                    let dish_id = dish_ids.get(&part["dish"]).context("a set meal names an unknown dish")?;
                    *part = json!({ "dishId": dish_id, "quantity": part["quantity"] });
                }
                self.create("setmeal", "SetmealInput!", setmeal).await?;
            }
        }
        Ok(())
    }
}
