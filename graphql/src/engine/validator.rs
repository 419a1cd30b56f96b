//! The library's validation, without its execution. It offers the two only together, so this is a second copy of
//! the schema with an extension that stops in between.

use std::sync::{Arc, OnceLock};

use async_graphql::{
    Positioned, Request, Response, SchemaEnv, ServerError,
    extensions::{Extension, ExtensionContext, ExtensionFactory, NextExecute},
    parser::types::{ExecutableDocument, InlineFragment, Selection, SelectionSet},
    registry::Registry,
};

use super::{errors, values::for_each_selection};
use crate::schema::{self, CanteenSchema};

/// More would only make the reply large.
const MOST_ERRORS: usize = 20;

pub struct Validator {
    schema: CanteenSchema,
    env: SchemaEnv,
}

#[derive(Clone, Default)]
struct StopBeforeExecuting(Arc<OnceLock<SchemaEnv>>);

impl ExtensionFactory for StopBeforeExecuting {
    fn create(&self) -> Arc<dyn Extension> {
        Arc::new(self.clone())
    }
}

#[async_trait::async_trait]
impl Extension for StopBeforeExecuting {
    async fn execute(&self, ctx: &ExtensionContext<'_>, _: Option<&str>, _: NextExecute<'_>) -> Response {
        // An extension is also the only place from which the schema's types can be read.
        self.0.get_or_init(|| ctx.schema_env.clone());
        Response::default()
    }
}

impl Validator {
    pub async fn new() -> Self {
        let stop = StopBeforeExecuting::default();
        let schema = schema::builder().extension(stop.clone()).limit_recursive_depth(usize::MAX).finish();
        schema::execute(&schema, "{ __typename }".into()).await;
        Self { schema, env: stop.0.get().expect("a valid query reaches the extension").clone() }
    }

    pub fn registry(&self) -> &Registry {
        &self.env.registry
    }

    /// Validates all of a document. `operation` names any one of its operations.
    pub async fn validate(
        &self,
        mut document: ExecutableDocument,
        operation: Option<&str>,
    ) -> Result<(), Vec<ServerError>> {
        for_each_selection(&mut document, &mut expose_directives);
        let mut request = Request::new("");
        request.operation_name = operation.map(str::to_owned);
        request.set_parsed_query(document);
        let mut errors = errors::catching_panics(schema::execute(&self.schema, request)).await.errors;
        errors.truncate(MOST_ERRORS);
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }
}

/// The library does not look at `__typename`, and so would call a variable in its directives unused. On a fragment
/// around the field they mean the same.
fn expose_directives(selection: &mut Positioned<Selection>) {
    let Selection::Field(field) = &mut selection.node else { return };
    if field.node.name.node == "__typename" && !field.node.directives.is_empty() {
        let (pos, directives) = (field.pos, std::mem::take(&mut field.node.directives));
        let selection_set = Positioned::new(SelectionSet { items: vec![selection.clone()] }, pos);
        let fragment = InlineFragment { type_condition: None, directives, selection_set };
        selection.node = Selection::InlineFragment(Positioned::new(fragment, pos));
    }
}
