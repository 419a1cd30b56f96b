//! Publishes the event log to RabbitMQ for others to consume: each event at least once, and each branch's in order.
//! One server at a time does it, and records how far it has got only after the broker confirms.

use std::collections::HashMap;

use canteen_entities::{BranchId, event, relay_progress};
use canteen_platform::{broker::Message, writes::upsert_all};
use sea_orm::EntityTrait;
use serde_json::json;

use crate::{
    App, Error, Result,
    log::{self, Cursor, Head},
    turns,
};

const PAGE: u64 = 500;

/// Each branch that has events to publish, and the number of the last that has been.
async fn behind(app: &App) -> Result<Vec<(Head, i64)>> {
    if app.broker.is_none() {
        return Ok(Vec::new());
    }
    let progress = relay_progress::Entity::find().all(app.db.reader()).await?;
    let progress: HashMap<BranchId, i64> = progress.into_iter().map(|row| (row.branch_id, row.last_event)).collect();
    let with_progress =
        app.heads.all().into_iter().map(|head| (head, progress.get(&head.branch_id).copied().unwrap_or_default()));
    Ok(with_progress.filter(|(head, published)| head.last_event > *published).collect())
}

pub async fn backlog(app: &App) -> Result<i64> {
    Ok(behind(app).await?.iter().map(|(head, published)| head.last_event - published).sum())
}

pub async fn run(app: App) -> Result<()> {
    let Some(link) = app.broker.as_ref().map(|broker| &broker.events) else { return Ok(()) };
    while link.is_up() && !app.stopping.is_cancelled() {
        let branches = behind(&app).await?;
        let mut more = false;
        // A page of each in turn, so that one busy branch does not hold the others up.
        for (head, published) in branches {
            if !turns::hold(&app, turns::RELAY).await? {
                return Ok(());
            }
            let events = log::events_after(app.db.reader(), head.branch_id, published, PAGE).await?;
            let Some(last) = events.last() else { continue };
            link.publish(&events.iter().map(|event| message(&app, &head, event)).collect::<Vec<_>>())
                .await
                .map_err(Error::unavailable)?;
            let progress = relay_progress::Model { branch_id: head.branch_id, last_event: last.number };
            upsert_all::<relay_progress::Entity>(app.db.writer(), vec![progress], &[relay_progress::Column::LastEvent])
                .await?;
            more |= last.number < head.last_event;
        }
        if !more {
            break;
        }
    }
    Ok(())
}

/// `docs/events.md` describes it.
fn message(app: &App, head: &Head, event: &event::Model) -> Message {
    let (kind, restaurant, branch) = (event.kind.name(), head.restaurant_id.to_string(), event.branch_id.to_string());
    let cursor = Cursor { branch_id: event.branch_id, number: event.number }.encode(app);
    let body = json!({
        "cursor": cursor,
        "number": event.number,
        "kind": kind,
        "at": event.at.to_string(),
        "restaurantId": restaurant,
        "branchId": branch,
        "orderId": event.order_id.to_string(),
    });
    Message {
        routing_key: format!("order.{}.{restaurant}.{branch}", kind.to_ascii_lowercase()),
        id: cursor,
        json: body.to_string().into(),
    }
}
