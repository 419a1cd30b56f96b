//! Typed ids: 64-bit numbers in the database, and `ID` strings in the API.

use std::{borrow::Cow, fmt};

use async_graphql::{
    ContextSelectionSet, ID, InputType, InputValueError, InputValueResult, OutputType, Positioned, ServerResult, Value,
    parser::types::Field, registry::Registry,
};
use serde::{Deserialize, Serialize};

use super::stored_as;

/// Text that is no id reads as 0, which is never minted, so it looks like any other missing record.
fn number_of(value: &Value) -> Option<i64> {
    match value {
        Value::String(text) => Some(text.parse().unwrap_or(0)),
        Value::Number(number) => number.as_i64(),
        _ => None,
    }
}

macro_rules! ids {
    ($($name:ident),* $(,)?) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub i64);

        stored_as!($name, i64, |id| id.0, |number| Some($name(number)));

        impl From<i64> for $name {
            fn from(number: i64) -> Self {
                Self(number)
            }
        }

        impl From<$name> for i64 {
            fn from(id: $name) -> Self {
                id.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl InputType for $name {
            type RawValueType = Self;

            fn type_name() -> Cow<'static, str> {
                Cow::Borrowed("ID")
            }

            fn create_type_info(registry: &mut Registry) -> String {
                <ID as InputType>::create_type_info(registry)
            }

            fn parse(value: Option<Value>) -> InputValueResult<Self> {
                let value = value.unwrap_or_default();
                number_of(&value).map(Self).ok_or_else(|| InputValueError::expected_type(value))
            }

            fn to_value(&self) -> Value {
                Value::String(self.0.to_string())
            }

            fn as_raw_value(&self) -> Option<&Self> {
                Some(self)
            }
        }

        impl OutputType for $name {
            fn type_name() -> Cow<'static, str> {
                Cow::Borrowed("ID")
            }

            fn create_type_info(registry: &mut Registry) -> String {
                <ID as OutputType>::create_type_info(registry)
            }

            async fn resolve(&self, _: &ContextSelectionSet<'_>, _: &Positioned<Field>) -> ServerResult<Value> {
                Ok(self.to_value())
            }
        }
    )*};
}

ids!(
    AddressId,
    ApplicationId,
    AuditEntryId,
    BranchId,
    CartLineId,
    CategoryId,
    DinerId,
    EmployeeId,
    GroupMemberId,
    GroupOrderId,
    ItemId,
    JobId,
    MealPlanId,
    MealSubscriptionId,
    MemberGroupId,
    MemberId,
    MenuVersionId,
    MerchantId,
    MessageId,
    OptionGroupId,
    OptionId,
    OrderId,
    PartId,
    PaymentId,
    PrinterId,
    PrintoutId,
    RefundId,
    RestaurantId,
    RoleId,
    SignInId,
    SlotId,
    StockChangeId,
    TableId,
    TicketId,
    VisitId,
);
