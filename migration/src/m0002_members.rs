//! Members, their wallets, and restaurants' accounts at outside services.

use sea_orm_migration::prelude::*;

use crate::columns::{NewTable, create_all};

#[derive(DeriveMigrationName)]
pub struct Migration;

#[async_trait::async_trait]
impl MigrationTrait for Migration {
    async fn up(&self, manager: &SchemaManager) -> Result<(), DbErr> {
        let table = |name, key| NewTable::new(manager, name, key);
        create_all([
            table("member_group", &["id"][..])
                .longs(&["id", "restaurant_id", "subsidy_per_meal?", "rule_since"])
                .strings(&["name"])
                .ints(&["discount_percent"])
                .texts(&["subsidy?"])
                .stamps()
                .index(&["restaurant_id"]),
            table("member", &["id"])
                .longs(&["id", "restaurant_id", "group_id?", "diner_id?", "entitled_since"])
                .longs(&["activation_expires_at?", "activated_at?"])
                .strings(&[
                    "number",
                    "number_key",
                    "name",
                    "phone?",
                    "department?",
                    "password_hash?",
                    "activation_code?",
                ])
                .ints(&["status"])
                .texts(&["allergens", "search_text"])
                .stamps()
                .unique(&["restaurant_id", "number_key"])
                .index(&["restaurant_id", "id"])
                .index_where_set("group_id", &["group_id", "id"])
                .index_where_set("diner_id", &["diner_id"]),
            table("wallet", &["id"])
                .longs(&["id", "restaurant_id", "cash", "last_entry", "pay_code_expires_at?"])
                .ints(&["next_expiry?", "granted_through?"])
                .strings(&["pay_code?"])
                .texts(&["lots"])
                .check("cash >= 0")
                .index_where_set("next_expiry", &["restaurant_id", "next_expiry"])
                .index_where_set("pay_code", &["pay_code"]),
            table("ledger_entry", &["member_id", "id"])
                .longs(&["member_id", "id", "restaurant_id", "amount", "balance", "at"])
                .longs(&["branch_id?", "order_id?", "employee_id?"])
                .ints(&["kind", "fund", "account", "expires_on?", "meal?", "method?"])
                .strings(&["department?"])
                .index(&["restaurant_id", "at"])
                .texts(&["reason?"])
                .check("balance >= 0")
                .index_where_set("meal", &["member_id", "meal"]),
            table("wallet_import", &["id"]).strings(&["id"]).longs(&["created_at"]),
            table("merchant", &["id"])
                .longs(&["id", "restaurant_id"])
                .ints(&["kind"])
                .strings(&["account"])
                .texts(&["sealed", "ready_message?"])
                .flags(&["enabled"])
                .stamps()
                .index(&["restaurant_id"]),
            table("wechat_identity", &["app_id", "open_id"])
                .strings(&["app_id", "open_id"])
                .longs(&["diner_id"])
                .index(&["diner_id"]),
        ])
        .await
    }
}
