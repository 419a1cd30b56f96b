//! What follows from events: reports, the inbox and printing.

use sea_orm_migration::prelude::*;

use crate::columns::{NewTable, create_all};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let table = |name, key| NewTable::new(manager, name, key);
        create_all([
            table("outbox_progress", &["restaurant_id", "branch_id"][..]).longs(&[
                "restaurant_id",
                "branch_id",
                "last_event",
                "last_message",
            ]),
            table("total", &["branch_id", "span", "first_day"])
                .longs(&["branch_id"])
                .ints(&["span", "first_day"])
                .texts(&["figures", "breakdown"]),
            table("first_meal", &["diner_id", "place_id"])
                .longs(&["diner_id", "place_id"])
                .ints(&["date"])
                .index(&["place_id", "date"]),
            table("day_close", &["branch_id", "date"])
                .longs(&["branch_id", "ends_at"])
                .ints(&["date"])
                .texts(&["money", "elsewhere"]),
            table("leftover", &["branch_id", "meal"]).longs(&["branch_id"]).ints(&["meal"]).texts(&["items"]),
            table("monthly_statement", &["restaurant_id", "month"])
                .longs(&["restaurant_id", "ends_at"])
                .ints(&["month"])
                .texts(&["departments"]),
            table("statement_line", &["restaurant_id", "month", "id"])
                .longs(&["restaurant_id", "id"])
                .ints(&["month"])
                .strings(&["number", "name", "department?"])
                .texts(&["parts"]),
            table("notice", &["id"])
                .longs(&["id", "branch_id", "diner_id?", "subject_id", "at"])
                .ints(&["kind"])
                .strings(&["once?"])
                .texts(&["english", "chinese"]),
            table("message", &["id"])
                .longs(&["id", "reader_id", "branch_id", "number", "subject_id", "at"])
                .ints(&["kind"])
                .strings(&["once?"])
                .texts(&["english", "chinese"])
                .flags(&["is_read"])
                .index(&["reader_id", "id"])
                .index(&["branch_id", "number"])
                .index_where_set("once", &["once"]),
            table("push_consent", &["order_id"]).longs(&["order_id"]),
            table("printer", &["id"])
                .longs(&["id", "branch_id", "retry_at?"])
                .strings(&["name", "address", "station?"])
                .ints(&["paper", "language"])
                .flags(&["enabled"])
                .texts(&["problem?"])
                .index(&["branch_id"]),
            table("printout", &["id"])
                .longs(&["id", "printer_id", "order_id?", "due_at?"])
                .ints(&["kind", "step", "sent_version?"])
                .index_where_set("due_at", &["due_at"])
                .index(&["order_id"]),
        ])
        .await
    }
}
