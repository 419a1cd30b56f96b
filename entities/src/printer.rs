//! A kitchen's ESC/POS network printer.

use async_graphql::Enum;
use sea_orm::entity::prelude::*;

use crate::{BranchId, PrinterId, Timestamp};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "printer")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: PrinterId,
    pub branch_id: BranchId,
    pub name: String,
    /// An IP address and a port.
    pub address: String,
    pub station: Option<String>,
    pub paper: PaperWidth,
    pub language: TicketLanguage,
    pub enabled: bool,
    /// These two are set while it is failing.
    pub problem: Option<String>,
    pub retry_at: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

/// The width of a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum PaperWidth {
    /// 32 columns.
    #[graphql(name = "MM_58")]
    Mm58 = 1,
    /// 48 columns.
    #[graphql(name = "MM_80")]
    Mm80 = 2,
}

/// The language of a ticket's own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum TicketLanguage {
    English = 1,
    Chinese = 2,
}
