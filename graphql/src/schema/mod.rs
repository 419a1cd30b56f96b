//! The schema's types, by area. Each wraps a stored record and names what is public, so that a new column is never
//! published by accident.

mod accounts;
mod addresses;
mod audit_log;
mod branches;
mod calendar;
mod carts;
mod catalog;
mod catalog_edits;
mod connection;
mod counter;
mod diets;
mod diner_accounts;
mod employees;
mod files;
mod group_orders;
mod inbox;
mod items;
mod jobs;
mod kitchen;
mod list;
mod live;
mod meal_plans;
mod meal_subscriptions;
mod member_groups;
mod members;
mod menu;
mod menu_versions;
mod merchants;
mod order;
mod order_lines;
mod orders;
mod payload;
mod payments;
mod printers;
mod record;
mod reports;
mod restaurants;
mod roles;
mod slots;
mod stamp;
mod statements;
mod stock;
mod tables;
mod tickets;
mod visits;
mod wallets;

use async_graphql::{MergedObject, Request, Response, Schema, SchemaBuilder};
use futures_util::{FutureExt, StreamExt, future::BoxFuture};

pub type CanteenSchema = Schema<Query, Mutation, live::Subscription>;

// Each level of merging costs every root field a look-up, and the last named is tried first. So what diners ask for
// comes last, and the rest is one group.

/// Everything that can be read.
#[derive(Default, MergedObject)]
pub struct Query(
    StaffQuery,
    diner_accounts::DinerAccountQuery,
    payments::PaymentQuery,
    group_orders::GroupOrderQuery,
    branches::BranchQuery,
    catalog::CatalogQuery,
    tables::TableQuery,
    visits::VisitQuery,
    carts::QuoteQuery,
    tickets::TicketQuery,
    orders::OrderQuery,
    menu::MenuQuery,
    accounts::AccountQuery,
);

#[derive(Default, MergedObject)]
struct StaffQuery(
    restaurants::RestaurantQuery,
    employees::EmployeeQuery,
    roles::RoleQuery,
    audit_log::AuditQuery,
    menu_versions::MenuVersionQuery,
    stock::StockQuery,
    files::FileQuery,
    counter::CounterQuery,
    jobs::JobQuery,
    kitchen::KitchenQuery,
    meal_plans::MealPlanQuery,
    meal_subscriptions::MealSubscriptionQuery,
    slots::SlotQuery,
    members::MemberQuery,
    member_groups::MemberGroupQuery,
    merchants::MerchantQuery,
    printers::PrinterQuery,
    reports::ReportQuery,
    statements::StatementQuery,
    inbox::InboxQuery,
);

/// Everything that can be done. A refusal comes back in `userErrors`, and changes nothing.
#[derive(Default, MergedObject)]
pub struct Mutation(
    StaffMutation,
    diner_accounts::DinerAccountMutation,
    diets::DietMutation,
    meal_subscriptions::MealSubscriptionMutation,
    group_orders::GroupOrderMutation,
    wallets::WalletMutation,
    accounts::AccountMutation,
    addresses::AddressMutation,
    visits::VisitMutation,
    carts::CartMutation,
    payments::PaymentMutation,
    tickets::TicketMutation,
    orders::OrderMutation,
);

#[derive(Default, MergedObject)]
struct StaffMutation(
    restaurants::RestaurantMutation,
    branches::BranchMutation,
    employees::EmployeeMutation,
    roles::RoleMutation,
    catalog_edits::CategoryMutation,
    catalog_edits::ItemMutation,
    files::FileMutation,
    menu_versions::MenuVersionMutation,
    calendar::CalendarMutation,
    slots::SlotMutation,
    kitchen::KitchenMutation,
    meal_plans::MealPlanMutation,
    stock::StockMutation,
    tables::TableMutation,
    counter::CounterMutation,
    jobs::JobMutation,
    members::MemberMutation,
    member_groups::MemberGroupMutation,
    merchants::MerchantMutation,
    printers::PrinterMutation,
    inbox::InboxMutation,
);

pub fn builder() -> SchemaBuilder<Query, Mutation, live::Subscription> {
    Schema::build(Query::default(), Mutation::default(), live::Subscription)
}

/// The one way into the resolvers. It is boxed and not generic, so that they are compiled once, in this crate.
pub fn execute(schema: &CanteenSchema, request: Request) -> BoxFuture<'static, Response> {
    let schema = schema.clone();
    Box::pin(async move { schema.execute(request).await })
}

/// Gives a subscription's first response, or an empty one.
pub fn execute_subscription(schema: &CanteenSchema, request: Request) -> BoxFuture<'static, Response> {
    Box::pin(schema.execute_stream(request).into_future().map(|(first, _)| first.unwrap_or_default()))
}
