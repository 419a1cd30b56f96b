//! A list of objects whose fields are usually ready at once.

use std::borrow::Cow;

use async_graphql::{
    ContainerType, ContextSelectionSet, OutputType, Positioned, ServerResult, Value,
    indexmap::IndexMap,
    parser::types::{Field, Selection},
    registry::Registry,
};
use futures_util::FutureExt;

/// The library gives every field of every entry a boxed future and joins them, which is most of the cost of a page of
/// orders. This calls the same resolvers in a plain loop, and leaves it to the library if any has to wait.
pub struct List<T>(Vec<T>);

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        Self(Vec::from_iter(entries))
    }
}

impl<T: ContainerType> List<T> {
    /// The engine has merged the selection, so each key is there once, with no fragment or directive.
    fn at_once(&self, ctx: &ContextSelectionSet<'_>) -> Option<Value> {
        let selections = &ctx.item.node.items;
        let object = |(i, entry): (usize, &T)| {
            let (ctx, mut fields) = (ctx.with_index(i), IndexMap::with_capacity(selections.len()));
            for selection in selections {
                let Selection::Field(field) = &selection.node else { return None };
                let value = match field.node.name.node.as_str() {
                    "__typename" => Value::String(T::type_name().into_owned()),
                    _ => entry.resolve_field(&ctx.with_field(field)).now_or_never()?.ok()??,
                };
                fields.insert(field.node.response_key().node.clone(), value);
            }
            Some(Value::Object(fields))
        };
        self.0.iter().enumerate().map(object).collect::<Option<_>>().map(Value::List)
    }
}

impl<T: ContainerType> OutputType for List<T> {
    fn type_name() -> Cow<'static, str> {
        Vec::<T>::type_name()
    }

    fn qualified_type_name() -> String {
        Vec::<T>::qualified_type_name()
    }

    fn create_type_info(registry: &mut Registry) -> String {
        Vec::<T>::create_type_info(registry)
    }

    async fn resolve(&self, ctx: &ContextSelectionSet<'_>, field: &Positioned<Field>) -> ServerResult<Value> {
        let errors = || ctx.query_env.errors.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let errors_before = errors().len();
        if let Some(value) = self.at_once(ctx) {
            return Ok(value);
        }
        // The library will meet them again.
        errors().truncate(errors_before);
        self.0.resolve(ctx, field).boxed().await
    }
}
