//! The demo's tables, the party that is at one now, a delivery and a walk-up sale.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{canteen::AtBranch, client::Caller};

const TABLES: [(&str, &str, u32); 2] = [("A", "大厅 Hall", 8), ("B", "露台 Terrace", 4)];

/// `lines` gives some lines of the menu that is being served, and others each time.
pub async fn fill(visitor: &Caller, branch: &AtBranch, mut lines: impl FnMut() -> Vec<Value>) -> Result<()> {
    let tracked = ("input", "BranchPatch!", json!({ "tableMode": "SCAN_OPENS", "payLater": ["DINE_IN"] }));
    branch.staff.mutate("branchUpdate", &[("id", "ID!", json!(branch.id)), tracked], "").await?;
    let in_area = |(letter, area, count)| {
        (1..=count).map(move |n| json!({ "name": format!("{letter}{n}"), "area": area, "seats": 4 }))
    };
    let inputs = ("inputs", "[TableInput!]!", TABLES.into_iter().flat_map(in_area).collect());
    let tables = branch.staff.mutate("tablesCreate", &[branch.argument(), inputs], "tables { link }").await?;
    let mut order = |key: &str, mut input: Value| {
        (input["branchId"], input["idempotencyKey"], input["lines"]) = (json!(branch.id), json!(key), json!(lines()));
        ("input", "OrderInput!", input)
    };

    let mut code = Value::Null;
    for _ in 0..2 {
        let (diner, token) = (visitor.guest().await?, tables["tables"][2]["link"].clone());
        let arguments = [("token", "String!", token), ("code", "String", code)];
        let mut visit = diner.mutate("tableJoin", &arguments, "visit { id code }").await?["visit"].take();
        diner
            .mutate("orderPlace", &[order("table", json!({ "fulfilment": "DINE_IN", "visitId": visit["id"] }))], "")
            .await?;
        code = visit["code"].take();
    }

    let counter = ("counter", "CounterInput", json!({ "paidInCash": true }));
    branch.staff.mutate("counterOrderPlace", &[order("walk-up", json!({})), counter], "").await?;

    let diner = visitor.guest().await?;
    let address = json!({
        "label": "公司 Office", "contactName": "前台 Reception", "phone": "000-0000-0000",
        "text": "示例大厦 12 层 Sample Tower, 12th floor", "location": { "latitude": 31.235, "longitude": 121.48 },
    });
    diner.mutate("addressCreate", &[("input", "AddressInput!", address)], "").await?;
    let mut input = order("delivery", json!({ "fulfilment": "DELIVERY", "tableware": 2 }));
    // Enough for the minimum, whatever it is of.
    input.2["lines"].get_mut(0).context("no lines")?["quantity"] = json!(10);
    diner.order_and_pay(input.2).await.map(drop)
}
