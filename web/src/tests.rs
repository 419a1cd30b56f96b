use std::io::Read;

use axum::body::{Body, Bytes, to_bytes};
use axum::http::{Request, Response, StatusCode};
use flate2::read::GzDecoder;
use tower::ServiceExt;

const RICE: &str = "/demo/pictures/steamed-rice.svg";
const RICE_SOURCE: &[u8] = include_bytes!("../pictures/steamed-rice.svg");

async fn get(path: &str, headers: &[(&str, &str)]) -> Response<Bytes> {
    let request = headers.iter().fold(Request::get(path), |request, (name, value)| request.header(*name, *value));
    let app = crate::router().merge(crate::demo_pictures());
    let (head, body) = app.oneshot(request.body(Body::empty()).unwrap()).await.unwrap().into_parts();
    Response::from_parts(head, to_bytes(body, usize::MAX).await.unwrap())
}

#[tokio::test]
async fn a_client_that_accepts_gzip_gets_it() {
    for accepted in ["gzip", "br, GZIP;q=0.5", "*"] {
        let response = get(RICE, &[("accept-encoding", accepted)]).await;

        assert_eq!(response.headers()["content-encoding"], "gzip", "{accepted}");
        assert_eq!(response.headers()["content-type"], "image/svg+xml");
        assert_eq!(response.headers()["vary"], "Accept-Encoding");
        let mut plain = Vec::new();
        GzDecoder::new(&response.body()[..]).read_to_end(&mut plain).unwrap();
        assert_eq!(plain, RICE_SOURCE);
    }
}

#[tokio::test]
async fn any_other_client_gets_plain_bytes() {
    assert_eq!(get(RICE, &[]).await.body(), RICE_SOURCE);
    for accepted in ["identity", "br", "gzip;q=0", "*, gzip; q=0.0"] {
        let response = get(RICE, &[("accept-encoding", accepted)]).await;

        assert!(!response.headers().contains_key("content-encoding"), "{accepted}");
        assert_eq!(response.body(), RICE_SOURCE);
    }
}

#[tokio::test]
async fn a_copy_is_confirmed_only_by_its_own_tag() {
    let first = get(RICE, &[]).await;
    let tags = format!("\"older\", {}", first.headers()["etag"].to_str().unwrap());

    let again = get(RICE, &[("if-none-match", &tags)]).await;
    let other = get("/demo/pictures/tea-egg.svg", &[("if-none-match", &tags)]).await;

    assert_eq!(again.status(), StatusCode::NOT_MODIFIED);
    assert!(again.body().is_empty());
    assert_eq!(other.status(), StatusCode::OK);
}

#[tokio::test]
async fn the_page_is_always_revalidated_and_kept_to_this_server() {
    for path in ["/playground", "/playground/", "/admin/orders/1", "/kitchen", "/board", "/", "/t/token"] {
        let page = get(path, &[]).await;

        assert_eq!(page.headers()["content-type"], "text/html; charset=utf-8");
        assert_eq!(page.headers()["cache-control"], "no-cache");
        assert_eq!(page.headers()["x-content-type-options"], "nosniff");
        assert!(page.headers()["content-security-policy"].to_str().unwrap().starts_with("default-src 'self';"));
    }
}

#[tokio::test]
async fn a_path_that_was_not_embedded_is_left_to_the_caller() {
    for path in ["/playground/demo.json", "/playground/assets/gone.js", "/demo/pictures/gone.svg"] {
        assert_eq!(get(path, &[]).await.status(), StatusCode::NOT_FOUND, "{path}");
    }
}
