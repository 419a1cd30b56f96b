//! Accounts, branches, the catalog, tables, orders and payments.
//!
//! The tables that orders write have no foreign keys: each would cost a look-up and a shared lock per row, and
//! MySQL cannot partition a table that has any. `canteen audit` checks those links.

use sea_orm_migration::prelude::*;

use crate::columns::{NewTable, create_all};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let table = |name, key| NewTable::new(manager, name, key);
        create_all([
            table("installation", &["id"][..]).ints(&["id"]).strings(&["token", "jwt_secret"]).longs(&["revocations"]),
            table("id_lease", &["worker"]).ints(&["worker"]).longs(&["holder", "expires_at"]),
            table("restaurant", &["id"])
                .longs(&["id"])
                .strings(&["name", "currency"])
                .texts(&["search_text"])
                .flags(&["single_sign_in"])
                .stamps(),
            table("application", &["id"])
                .longs(&["id", "restaurant_id?", "created_at", "decided_at?", "decided_by?"])
                .strings(&["name", "currency", "contact_name", "phone", "username", "password_hash"])
                .texts(&["note?", "reason?"])
                .ints(&["status"])
                .index(&["username"])
                .index(&["status", "id"]),
            table("branch", &["id"])
                .longs(&["id", "restaurant_id", "packaging_fee"])
                .strings(&["name", "time_zone", "phone?"])
                .flags(&["open", "members_only", "auto_confirm", "pay_online", "pay_at_counter"])
                .texts(&["meal_hours", "working_days", "address?", "fulfilments", "pay_later", "delivery?"])
                .ints(&["table_mode", "meal_planning"])
                .texts(&["plan_sizes"])
                .ints(&[
                    "days_ahead",
                    "payment_timeout_seconds",
                    "max_unpaid_orders",
                    "slot_lead_minutes?",
                    "low_stock_at",
                ])
                .stamps()
                .references("restaurant_id", "restaurant")
                .index(&["restaurant_id", "id"]),
            table("branch_log", &["branch_id"])
                .longs(&[
                    "branch_id",
                    "restaurant_id",
                    "revision",
                    "menu_version",
                    "catalog_version",
                    "floor_version",
                    "last_event",
                ])
                .ints(&["closed_through?"]),
            table("employee", &["id"])
                .longs(&["id", "restaurant_id?", "branch_id?"])
                .strings(&["username", "name?", "phone?", "password_hash"])
                .flags(&["is_manager", "enabled", "must_change_password"])
                .texts(&["search_text"])
                .stamps()
                .references("restaurant_id", "restaurant")
                .references("branch_id", "branch")
                .unique(&["username"])
                .index(&["restaurant_id", "branch_id", "id"]),
            table("role", &["id"])
                .longs(&["id", "restaurant_id?", "branch_id?"])
                .strings(&["name"])
                .texts(&["permissions"])
                .stamps()
                .index(&["restaurant_id", "branch_id"]),
            table("employee_role", &["employee_id", "role_id"])
                .longs(&["employee_id", "role_id"])
                .references("employee_id", "employee")
                .references("role_id", "role")
                .index(&["role_id"]),
            table("audit_entry", &["id"])
                .longs(&["id", "restaurant_id?", "branch_id?", "employee_id", "at", "subject_id"])
                .ints(&["action", "subject"])
                .strings(&["subject_name"])
                .texts(&["changes"])
                .index(&["restaurant_id", "id"])
                .index(&["branch_id", "id"])
                .index(&["subject_id", "id"])
                .index(&["employee_id", "id"]),
            table("diner", &["id"]).longs(&["id", "created_at"]).strings(&["name?"]),
            table("address_book", &["diner_id"]).longs(&["diner_id"]).texts(&["addresses"]),
            table("sign_in", &["id"])
                .longs(&["id", "employee_id?", "diner_id?", "created_at", "expires_at"])
                .strings(&["address?"])
                .references("employee_id", "employee")
                .references("diner_id", "diner")
                .index_where_set("employee_id", &["employee_id"])
                .index_where_set("diner_id", &["diner_id"]),
            table("revocation", &["number"]).longs(&["number", "sign_in_id", "created_at"]),
            table("category", &["id"])
                .longs(&["id", "branch_id", "position", "origin_id?"])
                .strings(&["name", "station?"])
                .ints(&["kind?"])
                .texts(&["periods?"])
                .flags(&["enabled", "mains"])
                .stamps()
                .references("branch_id", "branch")
                .index(&["branch_id"]),
            table("item", &["id"])
                .longs(&["id", "branch_id", "category_id", "price", "position", "origin_id?"])
                .ints(&["kind"])
                .strings(&["name"])
                .flags(&["on_sale"])
                .texts(&["description?", "image_url?", "stock?", "allergens?", "nutrition?", "option_groups", "parts"])
                .stamps()
                .references("branch_id", "branch")
                .references("category_id", "category")
                .index(&["branch_id"])
                .index(&["category_id"])
                .index_where_set("origin_id", &["origin_id"]),
            table("menu_version", &["id"])
                .longs(&["id", "branch_id", "published_at?", "precedence"])
                .strings(&["name"])
                .ints(&["status", "first_day?", "last_day?"])
                .texts(&["weekdays?", "periods?", "entries"])
                .stamps()
                .references("branch_id", "branch")
                .index(&["branch_id", "status", "id"]),
            table("dining_table", &["id"])
                .longs(&["id", "branch_id", "visit_id?"])
                .strings(&["name", "area?", "token"])
                .ints(&["seats?", "state"])
                .stamps()
                .references("branch_id", "branch")
                .index(&["branch_id"])
                .unique(&["token"]),
            table("visit", &["id"])
                .longs(&["id", "branch_id", "table_id", "opened_at", "closed_at?"])
                .strings(&["table_name", "code"])
                .ints(&["guests?", "order_count"])
                .texts(&["diner_ids"]),
            table("stock_change", &["id"])
                .longs(&["id", "branch_id", "item_id", "left_before?", "left_after?", "at", "employee_id"])
                .ints(&["scope", "kind"])
                .strings(&["item_name"])
                .texts(&["reason?"])
                .index(&["branch_id", "id"])
                .index(&["item_id", "id"]),
            table("pickup_slot", &["id"])
                .longs(&["id", "branch_id"])
                .ints(&["period", "starts_at", "ends_at", "capacity"])
                .flags(&["enabled"])
                .stamps()
                .references("branch_id", "branch")
                .unique(&["branch_id", "period", "starts_at", "ends_at"]),
            table("stock", &["branch_id", "scope", "item_id"])
                .longs(&["branch_id", "item_id", "supplied", "added?", "held", "sold"])
                .flags(&["marked_sold_out"])
                .ints(&["scope"])
                .check("held >= 0 AND sold >= 0 AND held + sold <= supplied"),
            table("slot_use", &["branch_id", "meal", "slot_id"])
                .longs(&["branch_id", "slot_id"])
                .ints(&["meal", "taken", "capacity"])
                .check("taken >= 0"),
            table("pickup_counter", &["branch_id", "date"]).longs(&["branch_id"]).ints(&["date", "last_code"]),
            table("cart", &["diner_id", "branch_id"]).longs(&["diner_id", "branch_id", "updated_at"]).texts(&["lines"]),
            table("idempotency_key", &["id"]).strings(&["id"]).longs(&["fingerprint", "record_id", "created_at"]),
            table("orders", &["id"])
                .longs(&[
                    "id",
                    "branch_id",
                    "diner_id?",
                    "visit_id?",
                    "unpaid_since?",
                    "total",
                    "amount_paid",
                    "amount_refunded",
                    "pay_by?",
                    "collect_by?",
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
                .index_where_set("collect_by", &["collect_by"])
                .index_where_set("unpaid_since", &["branch_id", "diner_id", "unpaid_since"])
                .index_where_set("visit_id", &["visit_id"]),
            table("event", &["branch_id", "number"])
                .longs(&["branch_id", "number", "order_id", "at"])
                .ints(&["kind", "step"]),
            table("payment", &["id"])
                .longs(&["id", "branch_id", "reference", "amount", "created_at", "updated_at"])
                .longs(&["first_share_id?", "payer_id?", "member_id?", "merchant_id?", "expires_at"])
                .strings(&["provider_reference?"])
                .texts(&["draws?", "checkout?"])
                .index_where_set("merchant_id", &["merchant_id", "updated_at"])
                .ints(&["method", "status"])
                .index_where_set("first_share_id", &["first_share_id"])
                .index(&["reference"]),
            table("refund", &["id"])
                .longs(&["id", "branch_id", "payment_id", "reference", "amount", "created_at", "updated_at"])
                .longs(&["merchant_id?"])
                .ints(&["cause", "status", "method", "round"])
                .texts(&["problem?"])
                .index_where_set("merchant_id", &["merchant_id", "created_at"])
                .index(&["branch_id", "status", "id"])
                .index(&["reference"]),
            table("ticket", &["id"]).longs(&["id", "order_id?", "created_at"]).texts(&["refusal?"]),
            table("relay_progress", &["branch_id"]).longs(&["branch_id", "last_event"]),
            table("turn", &["name"]).strings(&["name"]).longs(&["holder", "held_until"]),
            table("job", &["id"])
                .longs(&["id", "branch_id", "subject_id", "created_at", "due_at?", "claim"])
                .ints(&["kind", "attempts"])
                .texts(&["last_error?"])
                .index(&["due_at"])
                .index(&["branch_id", "kind"]),
        ])
        .await
    }
}
