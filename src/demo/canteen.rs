//! The demo's restaurant, its two branches, and its staff.

use anyhow::Result;
use serde_json::{Value, json};

use super::{Demo, Login, client::Caller, members, menu};

/// Round the clock, so that the demo is open whenever it is started. In half hours from midnight.
const MEALS: [(&str, u32, u32); 4] = [("BREAKFAST", 10, 21), ("LUNCH", 21, 32), ("DINNER", 32, 42), ("SUPPER", 42, 58)];
const SLOT_CAPACITY: u32 = 60;

fn time(half_hours: u32) -> String {
    format!("{:02}:{:02}", half_hours / 2 % 24, half_hours % 2 * 30)
}

fn account(login: &Login) -> Value {
    json!({ "username": login.username, "password": login.password })
}

/// An account that nobody is told the password of.
fn unlisted(username: &str) -> Value {
    account(&Login::new("", "", username))
}

/// One of the demo's people, at one branch.
pub struct AtBranch {
    pub staff: Caller,
    pub id: String,
}

impl AtBranch {
    pub fn argument(&self) -> (&'static str, &'static str, Value) {
        ("branchId", "ID!", json!(self.id))
    }

    pub async fn create(&self, record: &str, input_type: &str, input: Value) -> Result<String> {
        self.staff.create(&format!("{record}Create"), record, &[self.argument(), ("input", input_type, input)]).await
    }
}

/// Also gives the main branch's manager, its cook and the members, signed in.
pub async fn open(visitor: &Caller, admin: Login) -> Result<(Demo, AtBranch, Caller, Vec<Caller>)> {
    let owner = Login::new("RESTAURANT_MANAGER", "Restaurant manager", "owner");
    let manager = Login::new("BRANCH_MANAGER", "Branch manager", "manager");
    let (cook, cashier) = (Login::new("COOK", "Cook", "cook"), Login::new("CASHIER", "Cashier", "cashier"));

    let input = json!({ "name": "示例餐饮 Sample Catering", "manager": account(&owner) });
    let platform = visitor.staff(&admin).await?;
    let restaurant_id =
        platform.create("restaurantCreate", "restaurant", &[("input", "RestaurantInput!", input)]).await?;
    let input = json!({
        "name": "示例面馆 Sample Noodle House", "contactName": "店长 The owner", "phone": "000-0000-0000", "manager": unlisted("noodles"),
    });
    visitor.create("applicationCreate", "application", &[("input", "ApplicationInput!", input)]).await?;
    let head_office = visitor.staff(&owner).await?;
    let create = async |record: &str, input_type, input| {
        let arguments = [("restaurantId", "ID!", json!(restaurant_id)), ("input", input_type, input)];
        head_office.create(&format!("{record}Create"), record, &arguments).await
    };

    let hours = MEALS
        .map(|(period, opens, closes)| json!({ "period": period, "opensAt": time(opens), "closesAt": time(closes) }));
    let area = json!({ "centre": { "latitude": 31.2304, "longitude": 121.4737 }, "radiusMetres": 3000 });
    let input = json!({
        "name": "总部食堂 Head Office Canteen", "manager": account(&manager), "mealHours": hours, "packagingFee": 100,
        "delivery": { "fee": 300, "minimum": 2000, "leadMinutes": 30, "area": area },
    });
    let branch = AtBranch { id: create("branch", "BranchInput!", input).await?, staff: visitor.staff(&manager).await? };
    // A second branch, which the first one's staff cannot see into.
    let input = json!({ "name": "大堂小卖部 Lobby Kiosk", "manager": unlisted("kiosk"), "fulfilments": ["PICKUP"] });
    menu::add(&branch, &head_office, &create("branch", "BranchInput!", input).await?).await?;
    for (period, opens, closes) in MEALS {
        for start in opens..closes {
            let slot = json!({ "period": period, "startsAt": time(start), "endsAt": time(start + 1), "capacity": SLOT_CAPACITY });
            branch.create("pickupSlot", "PickupSlotInput!", slot).await?;
        }
    }
    for (login, role, permissions) in [
        (&cook, "厨师 Cook", json!(["HANDLE_ORDERS", "MANAGE_STOCK"])),
        (&cashier, "收银员 Cashier", json!(["TAKE_ORDERS", "SERVE_TABLES", "HANDLE_ORDERS"])),
    ] {
        let mut input = account(login);
        input["roleIds"] =
            json!([create("role", "RoleInput!", json!({ "name": role, "permissions": permissions })).await?]);
        branch.create("employee", "EmployeeInput!", input).await?;
    }

    let at_work = visitor.staff(&cook).await?;
    let logins = vec![admin, owner, manager, cook, cashier];
    let member = Login::new("MEMBER", "Member", "0001");
    let members = members::enrol(visitor, &head_office, &restaurant_id, &member).await?;
    Ok((Demo { restaurant_id, branch_id: branch.id.clone(), logins, member }, branch, at_work, members))
}
