//! Runs operations for any transport. The library executes them; checking documents and variables, wording errors,
//! persisted queries and caching are done here, because its own versions are unsafe or slow down every field.

mod documents;
mod errors;
pub mod limits;
mod menu_cache;
mod merge;
mod plan;
mod subscriptions;
mod text_guard;
mod validator;
mod values;

use std::{borrow::Cow, collections::HashMap, net::IpAddr, sync::Arc, time::Instant};

use async_graphql::{SDLExportOptions, ValidationMode, Variables, parser::types::OperationType};
use bytes::Bytes;
use canteen_domain::{App, Error, Language, accounts::sessions::Session, menus::Menu};
use canteen_platform::task::detached;
use serde::Deserialize;
use serde_json::value::RawValue;

use self::{
    documents::Documents,
    menu_cache::{CachedReply, MenuCache, MenusRead},
    subscriptions::{Renderings, SourceSlot, Update},
};
pub use self::{
    errors::Rejection,
    plan::Operation,
    subscriptions::{Updates, source},
};
use crate::{
    context::Caller,
    schema::{self, CanteenSchema},
};

/// The schema, in the schema definition language.
pub fn sdl() -> String {
    schema::builder()
        .finish()
        .sdl_with_options(SDLExportOptions::new().prefer_single_line_descriptions().use_space_ident())
}

/// A request as every transport sends it.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Request<'a> {
    #[serde(borrow)]
    pub query: Option<Cow<'a, str>>,
    #[serde(borrow)]
    pub operation_name: Option<Cow<'a, str>>,
    #[serde(borrow)]
    pub variables: Option<&'a RawValue>,
    #[serde(borrow)]
    pub extensions: Option<&'a RawValue>,
}

impl Request<'_> {
    /// Whether it has the shape of a request. Transports treat one that does not as a fault of the protocol.
    pub fn is_well_formed(&self) -> bool {
        let is_map = |json: Option<&RawValue>| json.is_none_or(|json| json.get().starts_with('{'));
        is_map(self.variables)
            && is_map(self.extensions)
            && (self.query.is_some() || documents::persisted(self).is_some())
    }

    pub fn variables(&self) -> &str {
        self.variables.map_or("{}", RawValue::get)
    }
}

/// Who is asking.
#[derive(Clone)]
pub struct Client {
    pub session: Option<Session>,
    pub language: Language,
    pub address: IpAddr,
    pub files: Files,
}

/// The files that came with a request, each under the name that stands for it in the variables.
pub type Files = Option<Arc<HashMap<String, Bytes>>>;

/// The result of an operation that ran, as JSON.
pub struct Reply {
    pub json: Bytes,
    cached: Option<Arc<CachedReply>>,
}

impl Reply {
    /// Set if the reply is the same for everyone, and can be revalidated.
    pub fn etag(&self) -> Option<&Bytes> {
        self.cached.as_ref().and_then(|cached| cached.etag.as_ref())
    }

    pub fn gzipped(&self) -> Bytes {
        self.cached
            .as_ref()
            .map_or_else(|| menu_cache::gzip(&self.json, flate2::Compression::fast()), |cached| cached.gzipped())
    }

    pub fn uncached(json: impl Into<Bytes>) -> Self {
        Self { json: json.into(), cached: None }
    }
}

/// Why the schema is being run, for the few resolvers that need to know.
pub enum Purpose {
    Answer,
    FillCache(MenusRead),
    OpenSubscription(SourceSlot),
    RenderUpdate(Update),
}

impl Purpose {
    pub fn note_menu(&self, menu: Option<&Menu>) {
        if let Self::FillCache(read) = self {
            read.note(menu);
        }
    }
}

#[derive(Clone)]
pub struct Api(Arc<Parts>);

struct Parts {
    app: App,
    schema: CanteenSchema,
    documents: Documents,
    menu_cache: MenuCache,
    renderings: Renderings,
}

impl Api {
    pub async fn new(app: App) -> Self {
        Self(Arc::new(Parts {
            app,
            // Documents are validated once, when they are first seen.
            schema: schema::builder().validation_mode(ValidationMode::Fast).limit_recursive_depth(usize::MAX).finish(),
            documents: Documents::new().await,
            menu_cache: MenuCache::default(),
            renderings: Renderings::default(),
        }))
    }

    pub fn app(&self) -> &App {
        &self.0.app
    }

    /// Finds the operation that a request asks for, and checks all that does not depend on its variables.
    pub async fn prepare(&self, request: &Request<'_>) -> Result<Arc<Operation>, Rejection> {
        self.0.documents.operation(request).await
    }

    /// Runs a query or a mutation. `variables` is a JSON object.
    pub async fn execute(
        &self,
        operation: &Arc<Operation>,
        variables: &str,
        client: Client,
    ) -> Result<Reply, Rejection> {
        if operation.kind == OperationType::Subscription {
            return Err(Rejection::bad_request(canteen_domain::text!(
                "Subscriptions need a WebSocket.",
                "订阅需要使用 WebSocket。"
            )));
        }
        let began = Instant::now();
        let (kind, reply) = match menu_cache::Key::of(operation, variables, client.language) {
            Some(key) => {
                let cached = self.app().unless_cut_off(self.0.menu_cache.get(self, operation, key, client)).await;
                ("menu", cached.map(|cached| Reply { json: cached.json.clone(), cached: Some(cached) }))
            }
            None => {
                let kind = if operation.is_mutation() { "mutation" } else { "query" };
                (kind, self.app().unless_cut_off(self.answer(operation, variables, client)).await)
            }
        };
        self.app().metrics.request_seconds.of(kind).observe(began.elapsed().as_secs_f64());
        reply
    }

    async fn answer(&self, operation: &Operation, variables: &str, client: Client) -> Result<Reply, Rejection> {
        let language = client.language;
        let run = self.run(operation, self.variables(operation, variables)?, self.caller(client, Purpose::Answer));
        // A client who hangs up must not stop a mutation between two statements.
        let response = if operation.is_mutation() { detached(run).await } else { run.await };
        Ok(Reply::uncached(errors::to_json(response, self.app(), language)))
    }

    /// Returns once the subscription can miss nothing that happens later.
    pub async fn subscribe(
        &self,
        operation: Arc<Operation>,
        variables: &str,
        client: Client,
    ) -> Result<Updates, Rejection> {
        self.app().unless_cut_off(subscriptions::open(self, operation, variables, client)).await
    }

    fn variables(&self, operation: &Operation, json: &str) -> Result<Variables, Rejection> {
        operation.inputs.coerce(self.0.documents.registry(), json).map_err(Rejection::bad_request)
    }

    fn caller(&self, client: Client, purpose: Purpose) -> Caller {
        let Client { session, language, address, files } = client;
        let viewer = session.as_ref().map(|session| session.viewer.clone()).unwrap_or_default();
        Caller {
            app: self.app().clone(),
            viewer,
            session,
            language,
            address,
            files,
            purpose,
            loaders: Default::default(),
        }
    }

    fn run(
        &self,
        operation: &Operation,
        variables: Variables,
        caller: Caller,
    ) -> futures_util::future::BoxFuture<'static, async_graphql::Response> {
        let document = match operation.document(self.0.documents.registry(), &variables) {
            Ok(document) => document,
            Err(message) => return Box::pin(std::future::ready(errors::response(Error::BadRequest(message)))),
        };
        let mut request = async_graphql::Request::new("").variables(variables).data(caller);
        request.set_parsed_query(document);
        let execute = if operation.is_subscription() { schema::execute_subscription } else { schema::execute };
        Box::pin(errors::catching_panics(execute(&self.0.schema, request)))
    }
}
