//! The web clients and the demo's pictures, which the build script embeds in the binary.

mod asset;
pub mod negotiation;
#[cfg(test)]
mod tests;

use axum::Router;
use axum::http::HeaderMap;
use axum::routing::get;

use crate::asset::Asset;

static BUNDLES: &[Asset] = include!(concat!(env!("OUT_DIR"), "/bundles.rs"));
static PICTURES: &[Asset] = include!(concat!(env!("OUT_DIR"), "/pictures.rs"));

/// Serves the pages and their files. It claims no other path, so the caller may add routes beside them.
pub fn router() -> Router {
    serve(BUNDLES)
}

/// Serves `/demo/pictures/*.svg`.
pub fn demo_pictures() -> Router {
    serve(PICTURES)
}

fn serve(assets: &'static [Asset]) -> Router {
    assets.iter().fold(Router::new(), |router, asset| {
        router.route(asset.path, get(move |headers: HeaderMap| asset.respond(headers)))
    })
}
