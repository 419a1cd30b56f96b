//! From a request's text, or the hash of it, to a checked operation. Each document is checked once and remembered.

use std::sync::Arc;

use async_graphql::{ServerError, parser::parse_query, registry::Registry};
use canteen_domain::text;
use quick_cache::{Weighter, sync::Cache};
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::{Operation, Rejection, Request, plan, text_guard, validator::Validator};

const BUDGET_BYTES: u64 = 16 << 20;
/// A parsed document is about this many times the size of its text.
const PARSED_SIZE: usize = 32;

type Operations = Arc<[Arc<Operation>]>;

#[derive(Clone)]
struct BySize;

impl Weighter<String, Operations> for BySize {
    fn weight(&self, text: &String, operations: &Operations) -> u64 {
        (text.len() * PARSED_SIZE + operations.iter().map(|operation| operation.bytes).sum::<usize>()) as u64
    }
}

impl Weighter<String, Arc<str>> for BySize {
    fn weight(&self, hash: &String, text: &Arc<str>) -> u64 {
        (128 + hash.len() + text.len()) as u64
    }
}

pub struct Documents {
    validator: Validator,
    by_text: Cache<String, Operations, BySize>,
    /// Automatic persisted queries: a cache, and not a list of what is allowed.
    by_hash: Cache<String, Arc<str>, BySize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extensions {
    persisted_query: Option<PersistedQuery>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PersistedQuery {
    version: i64,
    sha256_hash: String,
}

pub fn persisted(request: &Request) -> Option<PersistedQuery> {
    serde_json::from_str::<Extensions>(request.extensions?.get()).ok()?.persisted_query
}

impl Documents {
    pub async fn new() -> Self {
        let (by_text, by_hash) =
            (Cache::with_weighter(128, BUDGET_BYTES, BySize), Cache::with_weighter(128, BUDGET_BYTES / 4, BySize));
        Self { validator: Validator::new().await, by_text, by_hash }
    }

    pub fn registry(&self) -> &Registry {
        self.validator.registry()
    }

    pub async fn operation(&self, request: &Request<'_>) -> Result<Arc<Operation>, Rejection> {
        let operations = match (persisted(request), request.query.as_deref()) {
            (None, text) => self.checked(text.unwrap_or_default()).await?,
            (Some(PersistedQuery { version: 1, sha256_hash }), None) => {
                self.checked(&self.by_hash.get(&sha256_hash).ok_or(Rejection::PersistedQueryNotFound)?).await?
            }
            (Some(PersistedQuery { version: 1, sha256_hash }), Some(text)) => {
                if !hex::encode(Sha256::digest(text)).eq_ignore_ascii_case(&sha256_hash) {
                    return Err(Rejection::bad_request(text!(
                        "sha256Hash is not the hash of the query.",
                        "sha256Hash 与查询不符。"
                    )));
                }
                self.checked(text).await.inspect(|_| self.by_hash.insert(sha256_hash, text.into()))?
            }
            (Some(_), _) => {
                return Err(Rejection::bad_request(text!(
                    "persistedQuery must have version 1.",
                    "persistedQuery 的 version 必须为 1。"
                )));
            }
        };
        let chosen = match (request.operation_name.as_deref().filter(|name| !name.is_empty()), &*operations) {
            (None, [only]) => Some(only),
            (None, _) => None,
            (name, all) => all.iter().find(|operation| operation.name() == name),
        };
        let unnamed = || {
            text!(
                "operationName must name one of the document's operations.",
                "operationName 必须是文档中某个操作的名称。"
            )
        };
        chosen.cloned().ok_or_else(|| Rejection::bad_request(unnamed()))
    }

    async fn checked(&self, text: &str) -> Result<Operations, Rejection> {
        match self.by_text.get(text) {
            Some(operations) => Ok(operations),
            None => Box::pin(self.check(text))
                .await
                .inspect(|operations| self.by_text.insert(text.to_owned(), operations.clone())),
        }
    }

    async fn check(&self, text: &str) -> Result<Operations, Rejection> {
        text_guard::check(text).map_err(Rejection::bad_request)?;
        let document = Arc::new(parse_query(text).map_err(ServerError::from)?);
        // Planning bounds the document's expanded size, so it must come before the library walks it.
        let operations = plan::operations(self.registry(), &document).map_err(Rejection::bad_request)?;
        let any = operations.first().and_then(Operation::name);
        self.validator.validate(Arc::unwrap_or_clone(document), any).await.map_err(Rejection::Errors)?;
        Ok(operations.into_iter().map(Arc::new).collect())
    }
}
