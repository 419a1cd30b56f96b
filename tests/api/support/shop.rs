//! A branch to test in, with its people.

use super::*;

#[derive(Clone)]
pub struct Shop {
    pub anyone: Caller,
    pub admin: Caller,
    pub owner: Caller,
    pub manager: Caller,
    pub restaurant: Value,
    pub branch: Value,
    pub category: Value,
}

pub fn line(item: &Value, quantity: i64) -> Value {
    json!({ "itemId": item["id"], "quantity": quantity })
}

pub fn account() -> Value {
    json!({ "username": key(), "password": PASSWORD })
}

impl Shop {
    /// A new restaurant with one branch. `settings` are fields of `BranchInput`.
    pub async fn open(origin: &str, settings: Value) -> Self {
        let anyone = Caller::anonymous(origin);
        let (admin, account) = (anyone.staff("admin").await, account());
        let created = admin.call("restaurantCreate", json!({ "input": { "name": "Lotus", "manager": account } })).await;
        let owner = anyone.staff(account["username"].as_str().unwrap()).await;
        let (manager, restaurant) = (owner.clone(), created.get("restaurant")["id"].take());
        Self { anyone, admin, owner, manager, restaurant, branch: Value::Null, category: Value::Null }
            .another_branch(settings)
            .await
    }

    pub async fn another_branch(&self, settings: Value) -> Self {
        let account = account();
        let input = with(json!({ "name": "Main", "manager": account }), settings);
        let branch = self
            .owner
            .call("branchCreate", json!({ "restaurantId": self.restaurant, "input": input }))
            .await
            .get("branch")["id"]
            .take();
        let manager = self.anyone.staff(account["username"].as_str().unwrap()).await;
        let mut shop = Self { manager, branch, ..self.clone() };
        shop.category = shop.create("category", json!({ "name": "Mains" })).await.get("category")["id"].take();
        shop
    }

    /// The same branch and people, at another server.
    pub fn at(&self, origin: &str) -> Self {
        let [anyone, admin, owner, manager] =
            [&self.anyone, &self.admin, &self.owner, &self.manager].map(|caller| caller.at(origin));
        Self { anyone, admin, owner, manager, ..self.clone() }
    }

    /// The arguments that name this branch, and `more`.
    pub fn here(&self, more: Value) -> Value {
        with(json!({ "branchId": self.branch }), more)
    }

    pub async fn create(&self, record: &str, input: Value) -> Answer {
        self.manager.call(&format!("{record}Create"), self.here(json!({ "input": input }))).await
    }

    pub fn item_input(&self, more: Value) -> Value {
        with(json!({ "categoryId": self.category, "name": key(), "price": 1200 }), more)
    }

    /// It costs 1200 unless `more`, which holds fields of `DishInput`, says otherwise.
    pub async fn dish(&self, more: Value) -> Value {
        self.create("dish", self.item_input(more)).await.get("dish")
    }

    pub async fn counted_dish(&self, portions: i64) -> Value {
        self.dish(json!({ "stock": { "portions": portions } })).await
    }

    pub async fn setmeal(&self, parts: &[(&Value, i64)], more: Value) -> Value {
        let parts: Vec<_> =
            parts.iter().map(|(dish, quantity)| json!({ "dishId": dish["id"], "quantity": quantity })).collect();
        self.create("setmeal", self.item_input(with(json!({ "parts": parts }), more))).await.get("setmeal")
    }

    pub async fn change_dish(&self, dish: &Value, patch: Value) -> Answer {
        self.manager.call("dishUpdate", json!({ "id": dish["id"], "input": patch })).await
    }

    pub async fn slot(&self, period: &str, starts_at: &str, ends_at: &str, capacity: i64) -> Value {
        self.create(
            "pickupSlot",
            json!({ "period": period, "startsAt": starts_at, "endsAt": ends_at, "capacity": capacity }),
        )
        .await
        .get("pickupSlot")
    }

    pub async fn role(&self, permissions: &[&str]) -> Value {
        self.create("role", json!({ "name": key(), "permissions": permissions })).await.get("role")["id"].take()
    }

    /// Gives them signed in, and their id.
    pub async fn employee(&self, permissions: &[&str]) -> (Caller, Value) {
        self.hire(&self.manager, json!({ "roleIds": [self.role(permissions).await] })).await
    }

    /// As `employee`, at the level of `boss`. `more` holds fields of `EmployeeInput`.
    pub async fn hire(&self, boss: &Caller, more: Value) -> (Caller, Value) {
        let input = with(account(), more);
        let id = boss.call("employeeCreate", json!({ "input": input })).await.get("employee")["id"].take();
        (self.anyone.staff(input["username"].as_str().unwrap()).await, id)
    }

    /// Calls a root field for this branch, as its manager.
    pub async fn manage(&self, field: &str, more: Value) -> Answer {
        self.manager.call(field, self.here(more)).await
    }

    pub async fn set(&self, patch: Value) -> Answer {
        self.manager.call("branchUpdate", json!({ "id": self.branch, "input": patch })).await
    }

    pub async fn table(&self, name: &str) -> Value {
        self.manage("tablesCreate", json!({ "inputs": [{ "name": name }] })).await.get("tables")[0].take()
    }

    /// `more` holds fields of `MenuVersionInput`.
    pub async fn draft(&self, entries: Value, more: Value) -> Value {
        self.create("menuVersion", with(json!({ "name": "Draft", "entries": entries }), more)).await.get("menuVersion")
    }

    pub async fn publish(&self, entries: Value, more: Value) -> Value {
        self.manager.act("menuVersionPublish", &self.draft(entries, more).await).await.get("menuVersion")
    }

    /// The names on a meal's menu.
    pub async fn names(&self, meal: Value) -> Value {
        let menu = self.menu(meal).await;
        list(&menu["sections"])
            .iter()
            .flat_map(|section| list(&section["entries"]))
            .map(|entry| entry["item"]["name"].clone())
            .collect()
    }

    pub async fn guest(&self) -> Caller {
        self.anyone.signed_in("guestSignIn", json!({})).await
    }

    pub async fn guests(&self, count: usize) -> Vec<Caller> {
        let mut guests = Vec::new();
        while guests.len() < count {
            guests.extend(join_all((guests.len()..count).take(20).map(|_| self.guest())).await);
        }
        guests
    }

    /// The arguments of `orderPlace`, with a new key unless `input` has one.
    pub fn order_input(&self, input: Value) -> Value {
        json!({ "input": with(self.here(json!({ "idempotencyKey": key() })), input) })
    }

    pub async fn place(&self, diner: &Caller, input: Value) -> Answer {
        diner.call("orderPlace", self.order_input(input)).await
    }

    pub async fn order(&self, diner: &Caller, item: &Value, quantity: i64) -> Answer {
        self.place(diner, json!({ "lines": [line(item, quantity)] })).await
    }

    pub async fn unpaid_order(&self, diner: &Caller, item: &Value) -> Value {
        self.order(diner, item, 1).await.get("order")
    }

    pub async fn paid_order(&self, diner: &Caller, item: &Value) -> Value {
        diner.pay(&self.unpaid_order(diner, item).await).await
    }

    pub async fn menu(&self, meal: Value) -> Value {
        self.anyone.call("menu", self.here(json!({ "meal": meal }))).await.ok()
    }

    pub async fn entry(&self, item: &Value, meal: Value) -> Value {
        let menu = self.menu(meal).await;
        let mut entries = list(&menu["sections"]).iter().flat_map(|section| list(&section["entries"]));
        entries.find(|entry| entry["item"]["id"] == item["id"]).cloned().unwrap_or_default()
    }

    pub async fn portions_left(&self, item: &Value) -> Value {
        self.entry(item, Value::Null).await["portionsLeft"].take()
    }

    pub async fn places_left(&self, meal: Value) -> Value {
        each(&self.menu(meal).await["pickupSlots"], "/placesLeft")
    }

    pub async fn order_count(&self) -> Value {
        self.manager.select("orders", self.here(json!({})), "totalCount").await.get("totalCount")
    }

    pub async fn cursor(&self) -> Value {
        self.manager.select("branch", json!({ "id": self.branch }), "eventCursor").await.get("eventCursor")
    }

    /// The manager's screen, watching one of the branch's feeds.
    pub async fn screen(&self, field: &str, more: Value) -> Socket {
        Socket::watching(&self.manager, field, self.here(more)).await
    }
}
