//! Types that publish some of a record's fields as they are.

/// Declares the fields of a type that wraps a record: first those that are the record's own, then any resolvers.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* } $(impl { $($more:tt)* })?) => {
        $(#[$doc])*
        #[async_graphql::Object]
        impl $name {
            $(
                $(#[$field_doc])*
                async fn $field(&self) -> &$type {
                    &self.0.$field
                }
            )*

            $($($more)*)?
        }
    };
}
pub(super) use record;
