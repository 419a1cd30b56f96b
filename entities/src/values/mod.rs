pub mod food;
pub mod ids;
pub mod json;
pub mod location;
pub mod meal;
pub mod money;
pub mod sums;
pub mod time;
pub mod working_days;

/// Stores a type in a column of a plainer one, given the conversions to it and (fallibly) from it.
macro_rules! stored_as {
    ($(@<$param:ident: $bound:path>)? $name:ty, $plain:ty, $to:expr, $from:expr) => {
        impl$(<$param: $bound>)? From<$name> for sea_orm::Value {
            fn from(value: $name) -> Self {
                let to: fn($name) -> $plain = $to;
                to(value).into()
            }
        }

        impl$(<$param: $bound>)? sea_orm::TryGetable for $name {
            fn try_get_by<I: sea_orm::ColIdx>(row: &sea_orm::QueryResult, index: I) -> Result<Self, sea_orm::TryGetError> {
                let from: fn($plain) -> Option<$name> = $from;
                from(<$plain>::try_get_by(row, index)?).ok_or_else(|| {
                    let problem = format!("column {index:?} does not hold a {}", std::any::type_name::<Self>());
                    sea_orm::TryGetError::DbErr(sea_orm::DbErr::Type(problem))
                })
            }
        }

        impl$(<$param: $bound>)? sea_orm::sea_query::ValueType for $name {
            fn try_from(value: sea_orm::Value) -> Result<Self, sea_orm::sea_query::ValueTypeErr> {
                let from: fn($plain) -> Option<$name> = $from;
                from(<$plain as sea_orm::sea_query::ValueType>::try_from(value)?).ok_or(sea_orm::sea_query::ValueTypeErr)
            }

            fn type_name() -> String {
                stringify!($name).to_owned()
            }

            fn array_type() -> sea_orm::sea_query::ArrayType {
                <$plain as sea_orm::sea_query::ValueType>::array_type()
            }

            fn column_type() -> sea_orm::sea_query::ColumnType {
                <$plain as sea_orm::sea_query::ValueType>::column_type()
            }
        }

        impl$(<$param: $bound>)? sea_orm::sea_query::Nullable for $name {
            fn null() -> sea_orm::Value {
                <$plain as sea_orm::sea_query::Nullable>::null()
            }
        }

        // Required of every key column, though the database generates none of ours.
        impl$(<$param: $bound>)? sea_orm::TryFromU64 for $name {
            fn try_from_u64(_: u64) -> Result<Self, sea_orm::DbErr> {
                Err(sea_orm::DbErr::ConvertFromU64(stringify!($name)))
            }
        }
    };
}
pub(crate) use stored_as;
