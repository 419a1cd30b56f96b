//! Accounts, branches, the catalog, orders and payments.
//!
//! The tables that orders write have no foreign keys: each would cost a look-up and a shared lock per row, and
//! MySQL cannot partition a table that has any. `canteen audit` checks those links.

use sea_orm_migration::prelude::*;

use crate::columns::NewTable;

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let table = |name, key| NewTable::new(manager, name, key);
        let tables = [
            table("installation", &["id"][..]).ints(&["id"]).strings(&["token", "jwt_secret"]).longs(&["revocations"]),
            table("id_lease", &["worker"]).ints(&["worker"]).longs(&["holder", "expires_at"]),
            table("restaurant", &["id"]).longs(&["id"]).strings(&["name", "currency"]).stamps(),
            table("branch", &["id"])
                .longs(&["id", "restaurant_id", "packaging_fee"])
                .strings(&["name", "time_zone"])
                .flags(&["open"])
                .texts(&["meal_hours"])
                .ints(&["days_ahead", "payment_timeout_seconds", "max_unpaid_orders", "slot_lead_minutes?"])
                .stamps()
                .references("restaurant_id", "restaurant")
                .index(&["restaurant_id", "id"]),
            table("branch_log", &["branch_id"]).longs(&[
                "branch_id",
                "restaurant_id",
                "revision",
                "menu_version",
                "catalog_version",
                "last_event",
            ]),
            table("employee", &["id"])
                .longs(&["id", "restaurant_id?", "branch_id?"])
                .strings(&["username", "password_hash"])
                .flags(&["is_manager"])
                .texts(&["permissions"])
                .stamps()
                .references("restaurant_id", "restaurant")
                .references("branch_id", "branch")
                .unique(&["username"]),
            table("diner", &["id"]).longs(&["id", "created_at"]).strings(&["name?"]),
            table("sign_in", &["id"])
                .longs(&["id", "employee_id?", "diner_id?", "created_at", "expires_at"])
                .references("employee_id", "employee")
                .references("diner_id", "diner")
                .index_where_set("employee_id", &["employee_id"]),
            table("revocation", &["number"]).longs(&["number", "sign_in_id", "created_at"]),
            table("category", &["id"])
                .longs(&["id", "branch_id"])
                .strings(&["name"])
                .stamps()
                .references("branch_id", "branch")
                .unique(&["branch_id", "name"]),
            table("item", &["id"])
                .longs(&["id", "branch_id", "category_id", "price"])
                .ints(&["kind"])
                .strings(&["name"])
                .flags(&["on_sale"])
                .texts(&["description?", "image_url?", "stock?", "allergens?", "nutrition?", "option_groups", "parts"])
                .stamps()
                .references("branch_id", "branch")
                .references("category_id", "category")
                .unique(&["branch_id", "kind", "name"]),
            table("pickup_slot", &["id"])
                .longs(&["id", "branch_id"])
                .ints(&["period", "starts_at", "ends_at", "capacity"])
                .stamps()
                .references("branch_id", "branch")
                .unique(&["branch_id", "period", "starts_at", "ends_at"]),
            table("stock", &["branch_id", "scope", "item_id"])
                .longs(&["branch_id", "item_id", "supplied", "held", "sold"])
                .ints(&["scope"])
                .check("held >= 0 AND sold >= 0 AND held + sold <= supplied"),
            table("slot_use", &["branch_id", "meal", "slot_id"])
                .longs(&["branch_id", "slot_id"])
                .ints(&["meal", "taken"])
                .check("taken >= 0"),
            table("pickup_counter", &["branch_id", "date"]).longs(&["branch_id"]).ints(&["date", "last_code"]),
            table("cart", &["diner_id", "branch_id"]).longs(&["diner_id", "branch_id", "updated_at"]).texts(&["lines"]),
            table("idempotency_key", &["id"]).strings(&["id"]).longs(&["fingerprint", "record_id", "created_at"]),
            table("orders", &["id"])
                .longs(&[
                    "id",
                    "branch_id",
                    "diner_id",
                    "total",
                    "amount_paid",
                    "amount_refunded",
                    "pay_by?",
                    "placed_at",
                ])
                .ints(&["status", "meal", "pickup_code?"])
                .strings(&["phone?"])
                .texts(&["lines", "details", "timeline"])
                .index(&["diner_id", "id"])
                .index(&["branch_id", "id"])
                .index(&["branch_id", "status", "id"])
                .index(&["branch_id", "meal", "status"])
                .index_where_set("pickup_code", &["branch_id", "pickup_code", "id"])
                .index_where_set("phone", &["branch_id", "phone", "id"])
                .index_where_set("pay_by", &["pay_by"])
                .index_where_set("pay_by", &["diner_id", "pay_by"]),
            table("event", &["branch_id", "number"]).longs(&["branch_id", "number", "order_id", "at"]).ints(&["kind"]),
            table("payment", &["id"])
                .longs(&["id", "branch_id", "reference", "amount", "created_at", "updated_at"])
                .ints(&["method", "status"])
                .index(&["reference"]),
            table("refund", &["id"])
                .longs(&["id", "branch_id", "payment_id", "reference", "amount", "created_at", "updated_at"])
                .ints(&["cause", "status"])
                .index(&["reference"]),
            table("ticket", &["id"]).longs(&["id", "order_id?", "created_at"]).texts(&["refusal?"]),
            table("relay_progress", &["branch_id"]).longs(&["branch_id", "last_event"]),
            table("turn", &["name"]).strings(&["name"]).longs(&["holder", "held_until"]),
            table("job", &["id"])
                .longs(&["id", "branch_id", "subject_id", "created_at", "due_at?", "claim"])
                .ints(&["kind", "attempts"])
                .texts(&["last_error?"])
                .index(&["due_at"]),
        ];
        for table in tables {
            table.create().await?;
        }
        Ok(())
    }
}
