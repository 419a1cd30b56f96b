//! Uploaded pictures, and files that are fetched by a signed link.

use std::sync::Arc;

use axum::{
    extract::{Path, State},
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Redirect, Response},
};
use canteen_domain::{Error, downloads, images};
use canteen_graphql::Rejection;
use canteen_providers::objects::CACHE_CONTROL;

use super::{Transport, headers};

pub(super) async fn image(
    State(transport): State<Arc<Transport>>,
    Path(name): Path<String>,
    asked: HeaderMap,
) -> Response {
    let Some(media_type) = images::media_type(&name) else { return StatusCode::NOT_FOUND.into_response() };
    if let Some(public) = &transport.config.images_at {
        let there = format!("{}{}{name}", public.as_str().trim_end_matches('/'), images::PATH);
        return ([(header::CACHE_CONTROL, "public, max-age=3600")], Redirect::temporary(&there)).into_response();
    }
    let sent = [
        (header::CONTENT_TYPE, media_type),
        (header::CACHE_CONTROL, CACHE_CONTROL),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    match images::get(transport.api.app(), &name).await {
        Ok(Some(bytes)) => (sent, bytes).into_response(),
        Ok(None) => StatusCode::NOT_FOUND.into_response(),
        Err(error) => failure(&transport, &asked, error),
    }
}

pub(super) async fn download(
    State(transport): State<Arc<Transport>>,
    Path(link): Path<String>,
    asked: HeaderMap,
) -> Response {
    let app = transport.api.app();
    match app.unless_cut_off(downloads::open(app, &link)).await {
        Ok(file) => {
            let disposition = format!("attachment; filename=\"{}\"", file.name);
            let sent = [
                (header::CONTENT_TYPE, file.media_type),
                (header::CONTENT_DISPOSITION, &disposition),
                (header::CACHE_CONTROL, "no-store"),
                (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            ];
            (sent, [(header::CONTENT_LENGTH, file.length)], axum::body::Body::from_stream(file.bytes)).into_response()
        }
        Err(error) => failure(&transport, &asked, error),
    }
}

fn failure(transport: &Transport, asked: &HeaderMap, error: Error) -> Response {
    let status = match error {
        Error::RateLimited { .. } => StatusCode::TOO_MANY_REQUESTS,
        _ if error.is_fault() => StatusCode::SERVICE_UNAVAILABLE,
        _ => StatusCode::FORBIDDEN,
    };
    let errors = Rejection::from(error)
        .into_json(transport.api.app(), headers::language(headers::text(asked, header::ACCEPT_LANGUAGE)));
    (
        status,
        [(header::CONTENT_TYPE, "application/json"), (header::CACHE_CONTROL, "no-store")],
        format!(r#"{{"errors":{errors}}}"#),
    )
        .into_response()
}
