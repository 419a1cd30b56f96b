//! The demo's group order, which is still open, and its weekly subscriptions.

use anyhow::Result;
use canteen_entities::Timestamp;
use serde_json::{Value, json};

use super::client::Caller;

const DAY_SECONDS: i64 = 24 * 3600;

/// All but the first of `members` take part, so that whoever signs in as the first can do either afresh.
pub async fn begin(branch_id: &str, members: &[Caller], now: i64, mut lines: impl FnMut() -> Vec<Value>) -> Result<()> {
    // The day after tomorrow by UTC is at least tomorrow at the branch.
    let date = Timestamp(now).plus_seconds(2 * DAY_SECONDS).to_string()[.."YYYY-MM-DD".len()].to_owned();
    let group = json!({
        "branchId": branch_id, "idempotencyKey": "group", "meal": { "date": date, "period": "DINNER" },
        "deadline": Timestamp(now).plus_seconds(DAY_SECONDS / 2).to_string(), "lines": lines(), "payFromWallet": true,
    });
    let mut code = Value::Null;
    for member in &members[1..] {
        let (field, kind, input) = match code {
            Value::Null => ("groupOrderCreate", "GroupOrderInput!", group.clone()),
            _ => (
                "groupOrderJoin",
                "GroupOrderJoinInput!",
                json!({ "inviteCode": code, "lines": lines(), "payFromWallet": true }),
            ),
        };
        code = member.mutate(field, &[("input", kind, input)], "groupOrder { inviteCode }").await?["groupOrder"]["inviteCode"].take();
        let terms = json!({ "branchId": branch_id, "idempotencyKey": "lunches", "periods": ["LUNCH"], "startDate": date, "maxPrice": 3000 });
        member.mutate("mealSubscriptionCreate", &[("input", "MealSubscriptionInput!", terms)], "").await?;
    }
    Ok(())
}
