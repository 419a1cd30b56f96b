//! GraphQL over HTTP. The `graphql-http` audit runs in `tests/clients`.

use std::time::Duration;

use sha2::{Digest, Sha256};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::support::*;

const GUEST: &str = "mutation { guestSignIn { token } }";

/// Sends raw bytes, and reads until the server hangs up.
async fn raw(canteen: &TestCanteen, request: &str) -> String {
    let mut stream = TcpStream::connect(canteen.anyone.origin.trim_start_matches("http://")).await.unwrap();
    stream.write_all(request.as_bytes()).await.unwrap();
    let mut response = Vec::new();
    // A reset after the answer still leaves the answer.
    let _ = tokio::time::timeout(PATIENCE, stream.read_to_end(&mut response)).await.unwrap();
    String::from_utf8(response).unwrap()
}

fn post_head(framing: &str) -> String {
    format!("POST /graphql HTTP/1.1\r\nhost: canteen\r\ncontent-type: application/json\r\n{framing}\r\n\r\n")
}

#[tokio::test]
async fn another_sites_page_cannot_send_a_mutation() {
    let canteen = TestCanteen::open().await;
    let Caller { http, .. } = &canteen.anyone;

    let by_get = http.get(canteen.anyone.url()).query(&[("query", GUEST)]).send().await.unwrap();
    assert_eq!((by_get.status().as_u16(), by_get.headers()["allow"].to_str().unwrap()), (405, "POST"));
    for content_type in ["text/plain", "application/x-www-form-urlencoded", "application/json; charset=utf-16"] {
        let request = http
            .post(canteen.anyone.url())
            .header("content-type", content_type)
            .body(json!({ "query": GUEST }).to_string());
        assert_eq!(request.send().await.unwrap().status(), 415, "{content_type}");
    }
    let form =
        reqwest::multipart::Form::new().text("operations", json!({ "query": GUEST }).to_string()).text("map", "{}");
    let reply = http.post(canteen.anyone.url()).multipart(form).send().await.unwrap();
    assert_eq!(Answer(reply.json().await.unwrap()).code(), "UNAUTHENTICATED");
}

#[tokio::test]
async fn statuses_follow_the_media_type() {
    let canteen = TestCanteen::open().await;
    let invalid = json!({ "query": "{ nothing }" });

    for (accept, body, status) in [
        ("application/json", &invalid, 200),
        ("application/graphql-response+json, application/json;q=0.9", &invalid, 400),
        ("application/graphql-response+json", &json!({ "query": "{ order(id: 1) { id } }" }), 200),
        (
            "application/graphql-response+json",
            &json!({ "query": "subscription { menuUpdated(branchId: 1) { id } }" }),
            400,
        ),
        ("application/json", &json!({ "query": 1 }), 400),
        ("text/html", &invalid, 406),
    ] {
        let response = canteen.anyone.post(body).header("accept", accept).send().await.unwrap();
        assert_eq!(response.status(), status, "{accept} {body}");
        assert_ne!(Answer(response.json().await.unwrap()).code(), "OK");
    }
    let named = [("query", "query A { a: __typename } query B { b: __typename }"), ("operationName", "B")];
    let by_get = canteen.anyone.http.get(canteen.anyone.url()).query(&named).send().await.unwrap();
    assert_eq!(by_get.text().await.unwrap(), r#"{"data":{"b":"Query"}}"#);
}

#[tokio::test]
async fn a_body_past_the_limit_is_refused_without_being_read() {
    let canteen = TestCanteen::open().await;

    assert!(raw(&canteen, &post_head("content-length: 20000000")).await.starts_with("HTTP/1.1 413"));
    let chunked = post_head("transfer-encoding: chunked") + "100001\r\n" + &" ".repeat(0x10_0001);
    assert!(raw(&canteen, &chunked).await.starts_with("HTTP/1.1 413"));
}

#[tokio::test]
async fn a_client_that_stalls_is_cut_off() {
    let canteen = TestCanteen::with_transport(|config| {
        (config.timeouts.headers, config.timeouts.body) = (Duration::from_secs(2), Duration::from_secs(2));
    })
    .await;

    let half_a_body = post_head("content-length: 10") + "{";
    let (silent, slow) = tokio::join!(raw(&canteen, "POST /graphql HT"), raw(&canteen, &half_a_body));

    assert_eq!(silent, "");
    assert!(slow.starts_with("HTTP/1.1 408"));
}

#[tokio::test]
async fn a_small_batch_runs_in_order_and_a_large_one_is_refused() {
    let canteen = TestCanteen::open().await;
    let sign_out = json!({ "query": "mutation { signOut { userErrors { code } } }" });

    let replies = canteen.guest().await.send(json!([sign_out, { "query": "{" }, sign_out])).await.0;

    assert_eq!(
        list(&replies).iter().map(|reply| Answer(reply.clone()).code()).collect::<Vec<_>>(),
        ["OK", "BAD_REQUEST", "UNAUTHENTICATED"]
    );
    assert_eq!(canteen.anyone.post(&json!(vec![sign_out; 11])).send().await.unwrap().status(), 400);
}

#[tokio::test]
async fn a_persisted_query_is_kept_only_under_its_true_hash() {
    let canteen = TestCanteen::open().await;
    let query = "{ __typename }";
    let hash_only = json!({ "extensions": { "persistedQuery": { "version": 1, "sha256Hash": hex::encode(Sha256::digest(query)) } } });

    assert_eq!(canteen.anyone.send(with(hash_only.clone(), json!({ "query": GUEST }))).await.code(), "BAD_REQUEST");
    let miss = canteen.anyone.post(&hash_only).send().await.unwrap();
    assert_eq!(miss.headers()["cache-control"], "no-store");
    assert_eq!(Answer(miss.json().await.unwrap()).code(), "PERSISTED_QUERY_NOT_FOUND");
    canteen.anyone.send(with(hash_only.clone(), json!({ "query": query }))).await.ok();

    assert_eq!(canteen.anyone.send(hash_only).await.ok(), "Query");
}

#[tokio::test]
async fn only_the_origins_in_the_setting_are_let_in() {
    let (closed, open) = (
        TestCanteen::open().await,
        TestCanteen::with_flags(&["--cors-origins=https://Admin.example/,http://b.example"]).await,
    );

    for (canteen, origin, allowed) in [
        (&closed, "https://admin.example", false),
        (&open, "https://admin.example", true),
        (&open, "https://c.example", false),
    ] {
        let preflight = canteen.anyone.http.request(reqwest::Method::OPTIONS, canteen.anyone.url());
        let preflight = preflight
            .header("access-control-request-method", "POST")
            .header("access-control-request-headers", "authorization");
        for request in [preflight, canteen.anyone.post(&json!({ "query": "{ __typename }" }))] {
            let response = request.header("origin", origin).send().await.unwrap();
            assert_eq!(
                response.headers().get("access-control-allow-origin").is_some_and(|value| value == origin),
                allowed
            );
        }
    }
}

#[tokio::test]
async fn a_large_reply_is_compressed_for_those_who_ask() {
    let canteen = TestCanteen::open().await;
    let request = || canteen.anyone.post(&json!({ "query": "{ __schema { types { name } } }" }));

    let packed = request().header("accept-encoding", "gzip").send().await.unwrap().bytes().await.unwrap();

    let unpacked: Value = serde_json::from_reader(flate2::read::GzDecoder::new(&packed[..])).unwrap();
    assert_eq!(unpacked, request().send().await.unwrap().json::<Value>().await.unwrap());
}

#[tokio::test]
async fn a_server_that_loses_its_database_says_so_and_serves_nothing_stale() {
    let canteen = TestCanteen::open().await;
    let status = async |path| {
        canteen.anyone.http.get(format!("{}/{path}", canteen.anyone.origin)).send().await.unwrap().status()
    };
    eventually("it is ready", async || status("readyz").await == 200).await;
    canteen.menu(Value::Null).await;

    canteen.storage.sql("ALTER TABLE branch_log RENAME TO hidden").await;
    eventually("it is not ready", async || status("readyz").await == 503).await;
    assert_eq!(status("healthz").await, 200);
    let answer = canteen.anyone.call("menu", canteen.here(json!({ "meal": null }))).await;
    assert!(answer.code() == "INTERNAL" && !answer.0.to_string().contains("branch_log"), "{}", answer.0);

    canteen.storage.sql("ALTER TABLE hidden RENAME TO branch_log").await;
    eventually("it is ready again", async || status("readyz").await == 200).await;
}
