//! Subscriptions in the two steps of the GraphQL specification. Each subscriber opens a source of its own, which
//! checks its rights and keeps its place. Each update is then rendered once for all who would be sent the same text.

use std::{any::Any, sync::Arc};

use async_graphql::{Context, Variables};
use canteen_domain::{
    Error, Language, Result,
    accounts::access::{Scope, Viewer},
};
use canteen_entities::role::Permission;
use canteen_platform::{cache::serial, task::detached};
use futures_util::{Stream, StreamExt, TryStreamExt, stream::BoxStream};
use parking_lot::Mutex;
use quick_cache::{Weighter, sync::Cache};

use super::{Api, Client, Operation, Purpose, Rejection, errors};
use crate::context::{Caller, Resolving};

const RENDERERS: usize = 1024;
const RENDERED_BYTES: u64 = 8 << 20;
/// Longer ones would make large keys.
const VARIABLES_BYTES: usize = 400;

/// The results of a subscription, as JSON.
pub type Updates = BoxStream<'static, Result<Arc<str>, Rejection>>;

#[derive(Clone)]
pub struct Update {
    value: Arc<dyn Any + Send + Sync>,
    /// Set if other subscribers may be given the very same value.
    serial: Option<u64>,
}

#[derive(Clone, Default)]
pub struct SourceSlot(Arc<Mutex<Option<BoxStream<'static, Result<Update>>>>>);

/// The body of every subscription resolver. While a subscription is being opened it runs `open` and hands the stream
/// over; while an update is being rendered it yields that update.
pub async fn source<T, S, F>(
    ctx: &Context<'_>,
    open: F,
    serial: fn(&T) -> Option<u64>,
) -> Result<futures_util::stream::Iter<std::option::IntoIter<Arc<T>>>>
where
    T: Any + Send + Sync,
    S: Stream<Item = Result<Arc<T>>> + Send + 'static,
    F: Future<Output = Result<S>>,
{
    let update = match &ctx.caller().purpose {
        Purpose::OpenSubscription(slot) => {
            let updates = Box::pin(open).await?.map_ok(move |value| Update { serial: serial(&value), value });
            *slot.0.lock() = Some(updates.boxed());
            None
        }
        Purpose::RenderUpdate(update) => update.value.clone().downcast().ok(),
        Purpose::Answer | Purpose::FillCache(_) => None,
    };
    Ok(futures_util::stream::iter(update))
}

/// Those who see the same. No field below a subscription may depend on more of the viewer than is named here.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Audience {
    Everyone,
    Staff(Scope, Arc<[Permission]>),
}

#[derive(Clone)]
struct ByLength;

impl Weighter<(u64, u64), Arc<str>> for ByLength {
    fn weight(&self, _: &(u64, u64), json: &Arc<str>) -> u64 {
        json.len() as u64 + 128
    }
}

pub struct Renderings {
    renderers: Cache<(u64, String, Language, Audience), Arc<Renderer>>,
    /// By renderer and update.
    rendered: Cache<(u64, u64), Arc<str>, ByLength>,
}

impl Default for Renderings {
    fn default() -> Self {
        Self { renderers: Cache::new(RENDERERS), rendered: Cache::with_weighter(64, RENDERED_BYTES, ByLength) }
    }
}

struct Renderer {
    id: u64,
    operation: Arc<Operation>,
    variables: Variables,
    viewer: Viewer,
    client: Client,
}

impl Renderer {
    async fn render(&self, api: &Api, update: Update) -> Result<Arc<str>, Rejection> {
        let caller =
            Caller { viewer: self.viewer.clone(), ..api.caller(self.client.clone(), Purpose::RenderUpdate(update)) };
        let response = api.run(&self.operation, self.variables.clone(), caller).await;
        // Sending the error on would leave a screen without this update for good.
        if response.errors.iter().any(|error| matches!(error.source(), Some(Error::Unavailable(_)))) {
            return Err(Rejection::Errors(response.errors));
        }
        Ok(errors::to_json(response, api.app(), self.client.language).into())
    }

    async fn render_once(self: &Arc<Self>, api: &Api, update: Update) -> Result<Arc<str>, Rejection> {
        let key = update.serial.map(|serial| (self.id, serial));
        if let Some(json) = key.and_then(|key| api.0.renderings.rendered.get(&key)) {
            return Ok(json);
        }
        let (this, api) = (self.clone(), api.clone());
        detached(async move {
            match key {
                Some(key) => api.0.renderings.rendered.get_or_insert_async(&key, this.render(&api, update)).await,
                None => this.render(&api, update).await,
            }
        })
        .await
    }
}

pub async fn open(api: &Api, operation: Arc<Operation>, json: &str, client: Client) -> Result<Updates, Rejection> {
    let (variables, slot) = (api.variables(&operation, json)?, SourceSlot::default());
    let caller = api.caller(client.clone(), Purpose::OpenSubscription(slot.clone()));
    let viewer = if operation.is_public() { Viewer::Anonymous } else { caller.viewer.clone() };
    let response = api.run(&operation, variables.clone(), caller).await;
    let source = slot.0.lock().take();
    let mut source = match source {
        Some(source) => source,
        // Its one field was skipped.
        None if response.is_ok() => futures_util::stream::empty().boxed(),
        None => return Err(Rejection::Errors(response.errors)),
    };

    let audience = match &viewer {
        _ if json.len() > VARIABLES_BYTES => None,
        Viewer::Anonymous => Some(Audience::Everyone),
        Viewer::Staff(staff) => Some(Audience::Staff(staff.scope(), staff.permissions().clone())),
        Viewer::Diner(_) => None,
    };
    let key = audience.map(|audience| (operation.id, json.to_owned(), client.language, audience));
    let new = || {
        Arc::new(Renderer { id: serial(), operation, variables, viewer, client: Client { session: None, ..client } })
    };
    let renderer = match key {
        Some(key) => api.0.renderings.renderers.get_or_insert_with(&key, || Ok::<_, Error>(new()))?,
        None => new(),
    };
    let api = api.clone();
    Ok(Box::pin(async_stream::try_stream! {
        while let Some(update) = source.next().await {
            yield renderer.render_once(&api, update?).await?;
        }
    }))
}
