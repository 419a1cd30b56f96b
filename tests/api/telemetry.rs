//! Metrics, logs and traces.

use std::{process::Stdio, sync::Arc};

use axum::{Router, body::Bytes, routing::post};
use opentelemetry_proto::tonic::collector::trace::v1::ExportTraceServiceRequest;
use parking_lot::Mutex;
use prost::Message;

use crate::support::*;

#[tokio::test]
async fn metrics_count_what_happens_and_are_not_on_the_public_port() {
    let canteen = TestCanteen::open().await;
    let (metrics, _screen) = (canteen.metrics(0), canteen.screen("newOrder", json!({})).await);

    canteen.paid_order(&canteen.guest().await, &canteen.dish(json!({})).await).await;
    canteen.anyone.call("signOut", json!({})).await;
    canteen.menu(Value::Null).await;

    for series in [
        "sockets",
        "order_events_total{kind=\"RELEASED\"}",
        "errors_total{code=\"UNAUTHENTICATED\"}",
        "request_seconds_count{kind=\"menu\"}",
    ] {
        assert_eq!(metrics.get(series).await, 1, "{series}");
    }
    assert_eq!(
        canteen.anyone.http.get(format!("{}/metrics", canteen.anyone.origin)).send().await.unwrap().status(),
        404
    );
}

#[tokio::test]
async fn json_logs_carry_the_request_id_and_no_secret() {
    let mut storage = TestStorage::new().await;
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut command = Process::usual_command(&storage);
    command.envs([
        ("CANTEEN_LOG_FORMAT", "json"),
        ("CANTEEN_LOG", "info,canteen=trace"),
        ("CANTEEN_TRUSTED_PROXIES", "127.0.0.1"),
    ]);
    let mut server = Process::start(command.stderr(Stdio::from(log.reopen().unwrap()))).await;
    let shop = Shop::open(&server.origin, json!({})).await;
    storage.skip_audit = true;
    storage.sql("DROP TABLE cart").await;

    let (diner, broken) =
        (shop.guest().await, json!({ "query": "query MyCart { viewer { cart(branchId: 1) { id } } }" }));
    let (ours, proxys) = (
        diner.post(&broken).send().await.unwrap(),
        diner.post(&broken).header("x-request-id", "from-proxy").send().await.unwrap(),
    );
    server.terminate().await;

    let log = std::fs::read_to_string(log.path()).unwrap();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(proxys.headers()["x-request-id"], "from-proxy");
    for response in [ours, proxys] {
        let line = lines
            .iter()
            .find(|line| line["spans"][0]["request_id"] == response.headers()["x-request-id"].to_str().unwrap())
            .unwrap();
        assert_eq!(json!([line["level"], line["spans"][0]["operation"]]), json!(["ERROR", "MyCart"]));
    }
    for secret in [PASSWORD, "guest:guest", &diner.token.unwrap(), &shop.admin.token.unwrap()] {
        assert!(!log.contains(secret), "{log}");
    }
}

#[tokio::test]
async fn a_trace_follows_an_order_from_the_caller_through_the_queue() {
    let (storage, exports) = (TestStorage::new().await, Arc::new(Mutex::new(Vec::new())));
    let (listener, received) = (tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap(), exports.clone());
    let collector = format!("http://{}", listener.local_addr().unwrap());
    let collect = post(async move |body: Bytes| received.lock().push(ExportTraceServiceRequest::decode(body).unwrap()));
    tokio::spawn(async { axum::serve(listener, Router::new().route("/v1/traces", collect)).await });
    let mut server = Process::start(Process::usual_command(&storage).env("CANTEEN_OTLP_URL", collector)).await;
    server.metrics.until_all_up().await;
    let shop = Shop::open(&server.origin, json!({})).await;
    let (dish, diner, trace_id, caller_span) = (shop.dish(json!({})).await, shop.guest().await, [7; 16], vec![9; 8]);

    let request = diner.post(&request("orderEnqueue", shop.order_input(json!({ "lines": [line(&dish, 1)] })), ""));
    let response = request
        .header("traceparent", format!("00-{}-{}-01", hex::encode(trace_id), hex::encode(&caller_span)))
        .send()
        .await;
    crate::tickets::outcome(&diner, &Answer(response.unwrap().json().await.unwrap())).await.unwrap();
    server.terminate().await;

    let exports = exports.lock();
    let spans = exports
        .iter()
        .flat_map(|export| &export.resource_spans)
        .flat_map(|spans| &spans.scope_spans)
        .flat_map(|scope| &scope.spans);
    let (mut chain, mut parent) = (Vec::new(), &caller_span);
    while let Some(span) = spans.clone().find(|span| span.trace_id == trace_id && span.parent_span_id == *parent) {
        chain.push(span.name.as_str());
        parent = &span.span_id;
    }
    assert_eq!(
        chain,
        ["request", "order.enqueue", "order.consume"][..if storage.backends.amqp.is_some() { 3 } else { 2 }]
    );
}
