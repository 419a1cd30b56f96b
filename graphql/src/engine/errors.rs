//! Words every error that a client sees, and gives it a code. Internal text goes to the log alone.

use std::panic::AssertUnwindSafe;

use async_graphql::{ErrorExtensionValues, Response, ServerError, Value};
use canteen_domain::{App, Error, Language, Text, UserErrorCode, text};
use futures_util::FutureExt;

/// Why an operation did not start.
#[derive(Debug)]
pub enum Rejection {
    Errors(Vec<ServerError>),
    /// The client should send the document along with its hash.
    PersistedQueryNotFound,
}

impl Rejection {
    pub fn bad_request(message: Text) -> Self {
        Error::BadRequest(message).into()
    }

    /// Whether the server is at fault, so that the same request may work later.
    pub fn is_fault(&self) -> bool {
        matches!(self, Self::Errors(errors) if errors.iter().any(|error| error.source().is_some_and(Error::is_fault)))
    }

    /// A JSON array of errors.
    pub fn into_json(self, app: &App, language: Language) -> String {
        let errors = match self {
            Self::Errors(mut errors) => {
                errors.iter_mut().for_each(|error| word(error, app, language));
                errors
            }
            // Clients look for exactly these words.
            Self::PersistedQueryNotFound => {
                let mut error = ServerError::new("PersistedQueryNotFound", None);
                error.extensions.get_or_insert_default().set("code", "PERSISTED_QUERY_NOT_FOUND");
                vec![error]
            }
        };
        json(&errors)
    }
}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        Self::Errors(vec![server_error(error)])
    }
}

impl From<ServerError> for Rejection {
    fn from(error: ServerError) -> Self {
        Self::Errors(vec![error])
    }
}

fn server_error(error: Error) -> ServerError {
    ServerError { source: async_graphql::Error::from(error).source, ..ServerError::new("", None) }
}

pub fn response(error: Error) -> Response {
    Response::from_errors(vec![server_error(error)])
}

/// A panic must cost one reply, and not a socket with all its subscriptions.
pub async fn catching_panics(run: impl Future<Output = Response>) -> Response {
    AssertUnwindSafe(run).catch_unwind().await.unwrap_or_else(|_| response(Error::internal("the schema panicked")))
}

pub fn to_json(mut response: Response, app: &App, language: Language) -> String {
    response.errors.iter_mut().for_each(|error| word(error, app, language));
    json(&response)
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("GraphQL values have only string keys")
}

fn word(error: &mut ServerError, app: &App, language: Language) {
    let mut extensions = ErrorExtensionValues::default();
    // With no source it is the library's own complaint about the document or an argument.
    let mut code = "BAD_REQUEST";
    if let Some(source) = error.source::<Error>() {
        let message;
        (code, message) = describe(source, &mut extensions);
        error.message = message.get(language).to_owned();
    }
    app.metrics.errors.of(code).inc();
    extensions.set("code", code);
    error.extensions = Some(extensions);
}

fn describe(error: &Error, extensions: &mut ErrorExtensionValues) -> (&'static str, Text) {
    match error {
        // Outside a mutation there is no `userErrors` to put it in.
        Error::Refused(refusal) => {
            extensions.set("field", Value::List(refusal.field.iter().map(Value::from).collect()));
            (if refusal.code == UserErrorCode::NotFound { "NOT_FOUND" } else { "BAD_REQUEST" }, refusal.message.clone())
        }
        Error::BadRequest(message) => ("BAD_REQUEST", message.clone()),
        Error::Unauthenticated => ("UNAUTHENTICATED", text!("Please sign in.", "请先登录。")),
        Error::Forbidden => ("FORBIDDEN", text!("You are not allowed to do this.", "您没有权限执行此操作。")),
        Error::PasswordChangeRequired => {
            ("PASSWORD_CHANGE_REQUIRED", text!("Change your password first.", "请先修改密码。"))
        }
        Error::CursorExpired => (
            "CURSOR_EXPIRED",
            text!("This cursor has expired. Reload, then subscribe afresh.", "游标已失效，请刷新后重新订阅。"),
        ),
        Error::RateLimited { retry_after_seconds: wait } => {
            extensions.set("retryAfterSeconds", *wait);
            ("RATE_LIMITED", text!("Too many requests. Try again in {wait} s.", "请求过于频繁，请 {wait} 秒后再试。"))
        }
        Error::Unavailable(cause) | Error::Provider(cause) => {
            tracing::warn!(%cause, "a request found the service unavailable");
            (
                "UNAVAILABLE",
                text!("The service is unavailable for a moment. Please try again.", "服务暂时不可用，请稍后重试。"),
            )
        }
        Error::Internal(cause) => {
            tracing::error!(%cause, "a request failed");
            ("INTERNAL", text!("Something went wrong on our side.", "服务器内部错误。"))
        }
    }
}
