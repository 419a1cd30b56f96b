//! The stored records and the values that they are made of.

mod values;

pub mod address_book;
pub mod application;
pub mod audit_entry;
pub mod branch;
pub mod branch_log;
pub mod cart;
pub mod category;
pub mod day_close;
pub mod diet;
pub mod diner;
pub mod dining_table;
pub mod employee;
pub mod employee_role;
pub mod event;
pub mod first_meal;
pub mod group_order;
pub mod id_lease;
pub mod idempotency_key;
pub mod installation;
pub mod item;
pub mod job;
pub mod ledger_entry;
pub mod leftover;
pub mod meal_plan;
pub mod meal_subscription;
pub mod member;
pub mod member_group;
pub mod menu_version;
pub mod merchant;
pub mod message;
pub mod notice;
pub mod order;
pub mod outbox_progress;
pub mod payment;
pub mod pickup_counter;
pub mod pickup_slot;
pub mod printer;
pub mod printout;
pub mod push_consent;
pub mod refund;
pub mod relay_progress;
pub mod restaurant;
pub mod revocation;
pub mod role;
pub mod settled_meal;
pub mod sign_in;
pub mod slot_use;
pub mod statement;
pub mod statement_line;
pub mod stock;
pub mod stock_change;
pub mod subscribed_meal;
pub mod ticket;
pub mod total;
pub mod turn;
pub mod visit;
pub mod wallet;
pub mod wallet_import;
pub mod wechat_identity;

pub use values::{
    food::{Allergen, Nutrients, Nutrition},
    ids::*,
    json::Json,
    location::Location,
    meal::{Cutoff, Meal, MealDays, MealHours, MealPeriod, StockScope, Weekday},
    money::Money,
    sums::Sums,
    time::{Date, Time, Timestamp, Zone},
    working_days::{SpecialDay, WorkingDays},
};
