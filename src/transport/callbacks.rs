//! Payment providers' callbacks. A provider sends again whatever is not answered with success.

use std::sync::Arc;

use axum::{
    Json,
    body::{Body, to_bytes},
    extract::{Path, State},
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};
use canteen_domain::{Error, settlement};
use canteen_entities::RestaurantId;
use serde_json::json;

use super::{BODY_BYTES, Transport};

pub(super) async fn receive(
    State(transport): State<Arc<Transport>>,
    Path((service, restaurant_id)): Path<(String, RestaurantId)>,
    headers: HeaderMap,
    body: Body,
) -> Response {
    let Ok(Ok(body)) = tokio::time::timeout(transport.config.timeouts.body, to_bytes(body, BODY_BYTES)).await else {
        return failure(StatusCode::BAD_REQUEST, "the body is too large, or did not arrive");
    };
    let app = transport.api.app();
    match app.unless_cut_off(settlement::callback(app, &service, restaurant_id, &headers, &body)).await {
        Ok(()) => StatusCode::NO_CONTENT.into_response(),
        // Not logged: WeChat Pay sends bad signatures on purpose, to see that they are refused.
        Err(Error::Forbidden) => failure(StatusCode::UNAUTHORIZED, "it is not signed by an account of this restaurant"),
        Err(error) => {
            tracing::error!(%error, %restaurant_id, "a callback was not accepted");
            failure(StatusCode::SERVICE_UNAVAILABLE, "it was not accepted")
        }
    }
}

/// In the form that WeChat Pay asks for. Stripe reads only the status.
fn failure(status: StatusCode, message: &str) -> Response {
    (status, Json(json!({ "code": "FAIL", "message": message }))).into_response()
}
