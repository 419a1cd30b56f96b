//! Why a use case did not go through.

use std::{fmt, sync::Arc};

use async_graphql::{Enum, SimpleObject};
use canteen_entities::Money;
use canteen_platform::{batcher::Stopped, db};
use canteen_providers::payment::ProviderError;
use sea_orm::DbErr;
use serde::{Deserialize, Serialize};

use crate::{Text, text};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", .0.message.english)]
    Refused(Box<Refusal>),
    #[error("not signed in")]
    Unauthenticated,
    #[error("not allowed")]
    Forbidden,
    #[error("the password must be changed first")]
    PasswordChangeRequired,
    #[error("{}", .0.english)]
    BadRequest(Text),
    #[error("the cursor has expired")]
    CursorExpired,
    #[error("too many requests")]
    RateLimited { retry_after_seconds: i64 },
    /// The cause is for the log alone.
    #[error("unavailable: {0}")]
    Unavailable(Arc<str>),
    /// An outside service said no, or nothing. Staff may read its words.
    #[error("the provider failed: {0}")]
    Provider(Arc<str>),
    /// The cause is for the log alone.
    #[error("{0}")]
    Internal(Arc<str>),
}

impl Error {
    pub fn internal(cause: impl fmt::Display) -> Self {
        Self::Internal(cause.to_string().into())
    }

    pub fn unavailable(cause: impl fmt::Display) -> Self {
        Self::Unavailable(cause.to_string().into())
    }

    /// Whether the server is at fault, and not the request.
    pub fn is_fault(&self) -> bool {
        matches!(self, Self::Unavailable(_) | Self::Provider(_) | Self::Internal(_))
    }
}

impl From<DbErr> for Error {
    fn from(error: DbErr) -> Self {
        if db::is_outage(&error) { Self::unavailable(error) } else { Self::internal(error) }
    }
}

impl From<ProviderError> for Error {
    fn from(ProviderError(words): ProviderError) -> Self {
        Self::Provider(words.into())
    }
}

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::unavailable("the writer stopped")
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

/// The API words it later, from the source, so no cause can leak through the message.
impl From<Error> for async_graphql::Error {
    fn from(error: Error) -> Self {
        Self { message: String::new(), source: Some(Arc::new(error)), extensions: None }
    }
}

/// A "no" that a person can act on. It changed nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refusal {
    pub code: UserErrorCode,
    pub message: Text,
    pub field: Vec<String>,
    pub current_total: Option<Money>,
    pub cell: Option<Box<Cell>>,
    /// The other faults of the same file.
    pub more: Box<[Refusal]>,
}

/// A place in a spreadsheet.
#[derive(Clone, Debug, SimpleObject, Serialize, Deserialize)]
#[graphql(name = "SheetCell")]
pub struct Cell {
    /// Counted from 1, as the spreadsheet shows it.
    pub row: usize,
    /// Its letters; null if the fault is of the whole row.
    pub column: Option<String>,
}

/// The kinds of refusal. Codes never change; messages may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, Serialize, Deserialize)]
pub enum UserErrorCode {
    /// A value is well typed but not allowed.
    InvalidInput,
    /// The record does not exist, or is someone else's.
    NotFound,
    /// That name or time is taken.
    Duplicate,
    /// Something still depends on the record.
    InUse,
    /// The username, the password or a code is wrong.
    WrongCredentials,
    /// The record's status does not allow this.
    WrongStatus,
    /// The key was used before, with other input.
    IdempotencyConflict,
    /// The branch, the meal or the slot is not taking orders.
    Closed,
    /// The item is not offered.
    NotOnMenu,
    /// Too few portions are left.
    SoldOut,
    /// The pickup slot has no room.
    SlotFull,
    /// The total is not the expected one.
    PriceChanged,
    /// The diner must first pay for, or cancel, an earlier order.
    TooManyUnpaid,
    /// It was done a moment ago.
    TooSoon,
    /// That way to pay is not turned on.
    MethodUnavailable,
    /// The portions left are not the expected number.
    StockChanged,
    /// A queued order was not placed in time, and never will be.
    TicketExpired,
    /// The account has been disabled, or the member is frozen or has left.
    AccountDisabled,
    /// The restaurant's application has not been decided yet.
    ApplicationPending,
    /// The restaurant's application was declined. The message has the reason.
    ApplicationDeclined,
    /// The platform, a restaurant or a branch would be left with no manager.
    LastManager,
    /// The table is taken: give the code that its party or the staff have.
    CodeNeeded,
    /// The order is too small to be delivered.
    BelowMinimum,
    /// The address is outside the delivery area.
    OutOfRange,
    /// The wallet has too little that can be spent on this.
    InsufficientFunds,
    /// More would go back than is left of what was paid.
    RefundExceedsPayment,
    /// This is for the restaurant's members, and the diner is not one.
    MembersOnly,
    /// The group order has no room for another.
    GroupFull,
}

impl UserErrorCode {
    pub(crate) fn because(self, message: Text) -> Refusal {
        Refusal { code: self, message, field: Vec::new(), current_total: None, cell: None, more: Box::default() }
    }
}

impl Refusal {
    pub(crate) fn not_found(field: &str) -> Self {
        UserErrorCode::NotFound.because(text!("Nothing has that {field}.", "找不到该 {field} 对应的记录。")).at(field)
    }

    pub(crate) fn wrong_status(field: &str, message: Text) -> Self {
        UserErrorCode::WrongStatus.because(message).at(field)
    }

    pub(crate) fn in_use(field: &str, message: Text) -> Self {
        UserErrorCode::InUse.because(message).at(field)
    }

    pub(crate) fn name_taken(name: &str) -> Self {
        UserErrorCode::Duplicate
            .because(text!("The name {name} is already in use.", "名称“{name}”已被使用。"))
            .at("name")
    }

    pub(crate) fn total_changed(total: Money) -> Self {
        let changed = UserErrorCode::PriceChanged.because(text!("The total has changed.", "订单金额已变化。"));
        Self { current_total: Some(total), ..changed.at("expectedTotal") }
    }

    /// Names another field in place of its own.
    pub(crate) fn instead_at(self, path: impl fmt::Display) -> Self {
        Self { field: Vec::new(), ..self }.at(path)
    }

    /// Puts a dotted path, such as `lines.1`, in front of the field.
    pub(crate) fn at(mut self, path: impl fmt::Display) -> Self {
        self.field.splice(..0, path.to_string().split('.').map(str::to_owned));
        self
    }
}
