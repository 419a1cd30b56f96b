//! The demo's last few days of orders, and the tickets that are open in its kitchen now.

use anyhow::{Context, Result};
use futures_util::future::try_join_all;
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::{Value, json};
use tokio::sync::watch;

use super::{canteen::AtBranch, client::Caller, dining_room, together};

const MINUTE: i64 = 60_000;
const HOUR: i64 = 60 * MINUTE;
/// How far back it goes.
pub const MILLIS: i64 = 5 * 24 * HOUR;
/// Breakfast, lunch and dinner in Shanghai, in hours after midnight UTC, and how many eat.
const RUSHES: [(i64, usize); 3] = [(0, 6), (4, 16), (10, 9)];
const DINERS: usize = 16;
const NOTES: [&str; 4] =
    ["少放盐 Less salt, please", "不要香菜 No coriander", "多加米饭 Extra rice", "酱汁分开放 Sauce on the side"];
const KITCHEN_STEPS: [&str; 3] = ["orderConfirm", "orderMarkReady", "orderComplete"];

const ITEMS: &str = "query ($branchId: ID!) {
  menu(branchId: $branchId) { sections { entries { item { id optionGroups { minChoices options { id } } } } } }
}";

pub async fn live(
    visitor: &Caller,
    branch: &AtBranch,
    cook: &Caller,
    mut diners: Vec<Caller>,
    time: &watch::Sender<i64>,
    now: i64,
) -> Result<()> {
    let members = diners.len();
    diners.extend(try_join_all((members..DINERS).map(|_| visitor.guest())).await?);
    let mut days = Days {
        cook,
        branch_id: &branch.id,
        time,
        items: Vec::new(),
        diners,
        members,
        random: StdRng::seed_from_u64(2),
    };

    for hour in (now - MILLIS) / HOUR + 1..now / HOUR - 1 {
        let Some((_, eating)) = RUSHES.iter().find(|(rush, _)| *rush == hour % 24) else { continue };
        let mut orders = days.order(hour * HOUR, *eating).await?;
        // Now and then someone changes their mind, and is refunded.
        if days.random.random_bool(0.3) {
            let last = orders.pop().context("nobody ordered")?;
            days.diners[orders.len()].mutate("orderCancel", &[("id", "ID!", json!(last))], "").await?;
        }
        for step in KITCHEN_STEPS {
            days.advance(step, &orders).await?;
        }
    }
    let open = days.order(now - 12 * MINUTE, 6).await?;
    days.advance(KITCHEN_STEPS[0], &open[..4]).await?;
    days.advance(KITCHEN_STEPS[1], &open[..2]).await?;
    days.read_menu().await?;
    let members = days.diners[..3].to_vec();
    together::begin(&branch.id, &members, now, || days.lines()).await?;
    dining_room::fill(visitor, branch, || days.lines()).await
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

struct Days<'d> {
    cook: &'d Caller,
    branch_id: &'d str,
    time: &'d watch::Sender<i64>,
    items: Vec<Value>,
    diners: Vec<Caller>,
    /// How many of them, from the first, pay from a wallet.
    members: usize,
    random: StdRng,
}

impl Days<'_> {
    /// The first `count` diners each order and pay. Gives their orders' ids.
    async fn order(&mut self, at: i64, count: usize) -> Result<Vec<String>> {
        self.time.send_replace(at);
        self.read_menu().await?;
        let inputs: Vec<Value> = (0..count).map(|i| self.choose(at, i < self.members)).collect();
        try_join_all(self.diners.iter().zip(inputs).map(|(diner, input)| diner.order_and_pay(input))).await
    }

    async fn read_menu(&mut self) -> Result<()> {
        let menu = self.cook.run(ITEMS, json!({ "branchId": self.branch_id })).await?;
        let entries = list(&menu["menu"]["sections"]).iter().flat_map(|section| list(&section["entries"]));
        self.items = entries.map(|entry| entry["item"].clone()).collect();
        Ok(())
    }

    async fn advance(&self, step: &str, orders: &[String]) -> Result<()> {
        self.time.send_modify(|time| *time += 4 * MINUTE);
        try_join_all(orders.iter().map(async |id| self.cook.mutate(step, &[("id", "ID!", json!(id))], "").await))
            .await
            .map(drop)
    }

    fn lines(&mut self) -> Vec<Value> {
        let random = &mut self.random;
        let count = random.random_range(1..=3);
        let items = self.items.sample(random, count);
        let line = |item: &Value| {
            let chosen = list(&item["optionGroups"]).iter().flat_map(|group| {
                let fewest = group["minChoices"].as_u64().unwrap_or_default() as usize;
                list(&group["options"]).sample(random, fewest).map(|option| option["id"].clone())
            });
            json!({ "itemId": item["id"], "optionIds": chosen.collect::<Vec<_>>() })
        };
        items.map(line).collect()
    }

    fn choose(&mut self, at: i64, from_wallet: bool) -> Value {
        let (lines, random) = (self.lines(), &mut self.random);
        json!({
            "branchId": self.branch_id,
            "idempotencyKey": at.to_string(),
            "lines": lines,
            "payFromWallet": from_wallet,
            "fulfilment": if random.random_bool(0.4) { "DINE_IN" } else { "PICKUP" },
            "note": NOTES.choose(random).filter(|_| random.random_bool(0.2)),
        })
    }
}
