//! What a mutation returns: the changed records, or why it was refused.

use async_graphql::{Context, ID, Object};
use canteen_domain::{Cell, Error, Refusal, Result, UserErrorCode};
use canteen_entities::Money;

use crate::context::Resolving;

pub struct UserError(pub Refusal);

/// A refusal that a person can act on.
#[Object]
impl UserError {
    /// What kind of refusal it is.
    async fn code(&self) -> UserErrorCode {
        self.0.code
    }

    /// For showing, in the language of `Accept-Language`.
    async fn message(&self, ctx: &Context<'_>) -> &str {
        self.0.message.get(ctx.caller().language)
    }

    /// The path of the input at fault, such as ["lines", "1", "quantity"].
    async fn field(&self) -> Option<&[String]> {
        Some(&self.0.field[..]).filter(|path| !path.is_empty())
    }

    /// Where the fault is, if it is in a spreadsheet.
    async fn cell(&self) -> Option<&Cell> {
        self.0.cell.as_deref()
    }

    /// With PRICE_CHANGED.
    async fn current_total(&self) -> Option<Money> {
        self.0.current_total
    }
}

/// Sorts a refusal into `userErrors`. Every other error stays at the top level.
pub fn sort<T>(result: Result<T>) -> Result<(Option<T>, Vec<UserError>)> {
    match result {
        Ok(done) => Ok((Some(done), Vec::new())),
        Err(Error::Refused(mut first)) => {
            let more = std::mem::take(&mut first.more);
            Ok((None, [*first].into_iter().chain(more).map(UserError).collect()))
        }
        Err(error) => Err(error),
    }
}

/// Declares a payload type. Its `of` runs a use case, and fills each field from the result with the function given.
macro_rules! payload {
    ($(#[$doc:meta])* $name:ident($result:ty) { $($(#[$field_doc:meta])* $field:ident: $type:ty = $fill:expr),* $(,)? }) => {
        $(#[$doc])*
        #[derive(async_graphql::SimpleObject)]
        pub struct $name {
            $($(#[$field_doc])* $field: Option<$type>,)*
            /// Why it was refused; empty if it was not.
            user_errors: Vec<$crate::schema::payload::UserError>,
        }

        impl $name {
            pub fn of(
                work: impl Future<Output = canteen_domain::Result<$result>>,
            ) -> impl Future<Output = canteen_domain::Result<Self>> {
                futures_util::FutureExt::map(Box::pin(work), |result| {
                    let (_done, user_errors) = $crate::schema::payload::sort(result)?;
                    Ok(Self { $($field: _done.clone().map($fill as fn($result) -> $type),)* user_errors })
                })
            }
        }
    };
}
pub(super) use payload;

payload! {
    /// What was deleted, or why nothing was.
    DeletePayload(i64) {
        /// The id that it had.
        deleted_id: ID = ID::from,
    }
}

/// Runs a use case that deletes one record.
pub async fn deleted<Id: Into<i64>>(work: impl Future<Output = Result<Id>>) -> Result<DeletePayload> {
    DeletePayload::of(async { work.await.map(Into::into) }).await
}
