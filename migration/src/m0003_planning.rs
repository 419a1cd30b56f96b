//! Meal plans, diets, group orders and weekly subscriptions.

use sea_orm_migration::prelude::*;

use crate::columns::{NewTable, create_all};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let table = |name, key| NewTable::new(manager, name, key);
        create_all([
            table("meal_plan", &["id"][..])
                .longs(&["id", "branch_id", "updated_at", "updated_by?"])
                .ints(&["meal"])
                .texts(&["entries", "withdrawn"])
                .flags(&["subscribers_served"])
                .unique(&["branch_id", "meal"]),
            table("diet", &["diner_id"]).longs(&["diner_id"]).texts(&["allergens", "targets?"]),
            table("group_order", &["id"])
                .longs(&["id", "branch_id", "deadline"])
                .strings(&["invite_code", "phone?"])
                .ints(&["status", "meal", "max_members"])
                .texts(&["pickup?", "delivery?", "members", "removed"])
                .unique(&["invite_code"])
                .index(&["status", "deadline"])
                .index(&["branch_id", "id"]),
            table("meal_subscription", &["id"])
                .longs(&["id", "branch_id", "member_id", "active_since", "version"])
                .ints(&["status", "resumes_on?"])
                .texts(&["terms", "skipped", "recent"])
                .index(&["branch_id", "status", "id"])
                .index(&["member_id"]),
            table("subscribed_meal", &["subscription_id", "meal"])
                .longs(&["subscription_id", "order_id?"])
                .ints(&["meal", "outcome"])
                .texts(&["refusal?"]),
            table("settled_meal", &["branch_id", "meal"]).longs(&["branch_id", "at"]).ints(&["meal"]),
        ])
        .await
    }
}
