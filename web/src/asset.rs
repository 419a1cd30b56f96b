//! One embedded file as an HTTP response.

use std::io::{self, Read};

use axum::body::Body;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, VARY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use flate2::read::GzDecoder;

use crate::negotiation::{accepts_gzip, already_has};

// The code editor and Ant Design write inline styles, and GraphiQL's style sheet carries its fonts and icons as data
// URLs. A dish's picture may be in a bucket, or anywhere else that its restaurant says.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob: https:; \
                      font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; \
                      frame-ancestors 'none'";

pub struct Asset {
    pub path: &'static str,
    pub content_type: &'static str,
    pub etag: &'static str,
    /// Its path changes whenever its content does.
    pub immutable: bool,
    pub gzipped: &'static [u8],
}

impl Asset {
    pub async fn respond(&'static self, request: HeaderMap) -> Response {
        let headers = [
            (CONTENT_TYPE, self.content_type),
            (ETAG, self.etag),
            (CACHE_CONTROL, if self.immutable { "public, max-age=31536000, immutable" } else { "no-cache" }),
            (VARY, "Accept-Encoding"),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (CONTENT_SECURITY_POLICY, POLICY),
        ];
        if already_has(&request, self.etag) {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        if accepts_gzip(&request) {
            return (headers, [(CONTENT_ENCODING, "gzip")], Body::from(self.gzipped)).into_response();
        }
        // Megabytes take long enough to hold up the orders that share this thread.
        match tokio::task::spawn_blocking(|| self.plain()).await {
            Ok(Ok(plain)) => (headers, Body::from(plain)).into_response(),
            _ => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
        }
    }

    fn plain(&self) -> io::Result<Vec<u8>> {
        let mut plain = Vec::new();
        GzDecoder::new(self.gzipped).read_to_end(&mut plain)?;
        Ok(plain)
    }
}
