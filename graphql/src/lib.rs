//! The GraphQL API: `schema` has its types and thin resolvers, and `engine` runs operations for any transport.

// The roots' futures nest one level for each area that is merged into them.
#![recursion_limit = "256"]

mod context;
mod engine;
mod loaders;
mod schema;

pub use engine::{Api, Client, Files, Operation, Rejection, Reply, Request, Updates, limits, sdl};
