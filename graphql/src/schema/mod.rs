//! The schema's types, by area. Each wraps a stored record and names what is public, so that a new column is never
//! published by accident.

mod accounts;
mod branches;
mod carts;
mod catalog;
mod connection;
mod items;
mod jobs;
mod list;
mod live;
mod menu;
mod order;
mod orders;
mod payload;
mod payments;
mod stamp;
mod tickets;

use async_graphql::{MergedObject, Request, Response, Schema, SchemaBuilder};
use futures_util::{FutureExt, StreamExt, future::BoxFuture};

pub type CanteenSchema = Schema<Query, Mutation, live::Subscription>;

/// Everything that can be read.
#[derive(Default, MergedObject)]
pub struct Query(
    accounts::AccountQuery,
    branches::BranchQuery,
    catalog::CatalogQuery,
    menu::MenuQuery,
    carts::QuoteQuery,
    orders::OrderQuery,
    tickets::TicketQuery,
    jobs::JobQuery,
);

/// Everything that can be done. A refusal comes back in `userErrors`, and changes nothing.
#[derive(Default, MergedObject)]
pub struct Mutation(
    accounts::AccountMutation,
    branches::BranchMutation,
    catalog::CatalogMutation,
    menu::SupplyMutation,
    carts::CartMutation,
    orders::OrderMutation,
    payments::PaymentMutation,
    tickets::TicketMutation,
    jobs::JobMutation,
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
