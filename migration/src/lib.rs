//! The database's schema, as migrations. They name tables and columns themselves and never import the entities,
//! so that each keeps its meaning as the entities change.

mod columns;
mod m0001_core;

use sea_orm_migration::MigrationTrait;
pub use sea_orm_migration::MigratorTrait;

pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![Box::new(m0001_core::Migration)]
    }
}
