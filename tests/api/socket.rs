//! The `graphql-transport-ws` protocol.

use std::time::Duration;

use canteen::transport::SocketCaps;
use futures_util::{SinkExt, StreamExt};
use tokio::io::AsyncReadExt;
use tokio_tungstenite::tungstenite::Message;

use crate::support::*;

fn menu_of(shop: &Shop) -> Value {
    json!({ "query": format!("subscription {{ menuUpdated(branchId: {}) {{ orderable }} }}", shop.branch) })
}

#[tokio::test]
async fn each_breach_of_the_protocol_has_its_close_code() {
    let canteen = TestCanteen::open().await;
    let subscribe = json!({ "type": "subscribe", "id": "1", "payload": menu_of(&canteen) });

    let mut early = Socket::connect(&canteen.anyone).await;
    assert!(early.round_trip().await);
    early.send(subscribe.clone()).await;
    assert_eq!(early.close_code().await, 4401);

    for (message, code) in [
        (Message::text(subscribe.to_string()), 4409),
        (Message::text(r#"{"type":"connection_init"}"#), 4429),
        (Message::text("not JSON"), 4400),
        (Message::text(r#"{"type":"start","id":"2"}"#), 4400),
        (Message::text(r#"{"type":"subscribe","id":"2","payload":{}}"#), 4400),
        (Message::text(r#"{"type":"subscribe","payload":{"query":"{ __typename }"}}"#), 4400),
        (Message::binary(vec![1]), 4400),
    ] {
        let mut socket = Socket::open(&canteen.anyone).await;
        socket.send(subscribe.clone()).await;
        socket.next().await;
        socket.wire.send(message).await.unwrap();
        assert_eq!(socket.close_code().await, code);
    }

    let forger = Caller { token: Some("forged".into()), ..canteen.anyone.clone() };
    assert_eq!(Socket::greet(&forger).await.close_code().await, 4403);
    assert_eq!(Socket::handshake(&canteen.anyone, None).await.unwrap().close_code().await, 4406);
    assert!(
        Socket::handshake(&canteen.anyone, Some("graphql-ws"))
            .await
            .is_err_and(|error| error.to_string().contains("400"))
    );
}

#[tokio::test]
async fn a_message_past_the_limit_is_refused_by_its_header() {
    let canteen = TestCanteen::open().await;
    let mut socket = Socket::open(&canteen.anyone).await;

    // A masked text frame that announces 2 MiB.
    let header = [0x81, 0xff, 0, 0, 0, 0, 0, 0x20, 0, 0, 1, 2, 3, 4];
    tokio::io::AsyncWriteExt::write_all(socket.wire.get_mut(), &header).await.unwrap();

    assert_eq!(socket.close_code().await, 1009);
}

#[tokio::test]
async fn a_silent_socket_is_closed_and_one_that_answers_pings_is_kept() {
    let canteen = TestCanteen::with_transport(|config| {
        (config.timeouts.init, config.timeouts.ping) = (Duration::from_secs(2), Duration::from_secs(1));
    })
    .await;
    let mut ungreeted = Socket::connect(&canteen.anyone).await;
    let (mut dead, mut alive) = (Socket::open(&canteen.anyone).await, Socket::open(&canteen.anyone).await);

    for _ in 0..3 {
        assert!(alive.wire.next().await.unwrap().unwrap().is_ping());
    }

    assert!(alive.round_trip().await);
    assert_eq!(ungreeted.close_code().await, 4408);
    // Read beneath the library, which would answer the ping.
    tokio::time::timeout(PATIENCE, dead.wire.get_mut().read_to_end(&mut Vec::new())).await.unwrap().unwrap();
}

#[tokio::test]
async fn an_operation_ends_with_error_or_complete_and_frees_its_id() {
    let canteen = TestCanteen::open().await;
    let mut socket = Socket::open(&canteen.anyone).await;
    let root = format!("menuUpdated(branchId: {}) {{ orderable }}", canteen.branch);

    for query in
        ["{ nothing }".into(), format!("subscription {{ a: {root} b: {root} }}"), "subscription { __typename }".into()]
    {
        socket.start("1", json!({ "query": query })).await;
        let message = socket.receive().await;
        assert_eq!(
            json!([message["type"], message["payload"][0]["extensions"]["code"]]),
            json!(["error", "BAD_REQUEST"])
        );
    }
    socket.start("1", json!({ "query": "mutation { guestSignIn { token } }" })).await;
    assert!(socket.next().await["token"].is_string());
    assert_eq!(socket.receive().await, json!({ "type": "complete", "id": "1" }));

    socket
        .start(
            "1",
            json!({ "query": format!("subscription {{ ...Root }} fragment Root on Subscription {{ {root} }}") }),
        )
        .await;
    assert_eq!(socket.next().await, json!({ "orderable": true }));
    socket.send(json!({ "type": "complete", "id": "1" })).await;
    socket.send(json!({ "type": "complete", "id": "never used" })).await;
    socket.start("2", menu_of(&canteen)).await;
    canteen.manager.call("branchSetOpen", json!({ "id": canteen.branch, "open": false })).await.ok();
    assert_eq!(json!([socket.receive().await["id"], socket.receive().await["id"]]), json!(["2", "2"]));
}

#[tokio::test]
async fn operations_and_sockets_are_capped() {
    let canteen =
        TestCanteen::with_transport(|config| config.socket_caps = Some(SocketCaps { per_account: 2, per_address: 4 }))
            .await;
    let mut busy = Socket::open(&canteen.manager).await;
    for id in 0..=100 {
        busy.subscribe(&id.to_string(), "newOrder", canteen.here(json!({})), "").await;
    }
    let refused = busy.receive().await;
    assert_eq!(json!([refused["type"], refused["id"]]), json!(["error", "100"]));

    let second = Socket::open(&canteen.manager).await;
    assert_eq!(Socket::greet(&canteen.manager).await.close_code().await, 1013);
    let mut others = Vec::new();
    let mut connect = async || {
        Socket::handshake(&canteen.anyone, Some("graphql-transport-ws")).await.map(|socket| others.push(socket))
    };
    for _ in 0..2 {
        eventually("there is a seat", async || connect().await.is_ok()).await;
    }
    assert!(connect().await.is_err_and(|error| error.to_string().contains("429")));
    drop(second);
    eventually("the seat is free again", async || connect().await.is_ok()).await;
}

#[tokio::test]
async fn a_screen_that_stops_reading_is_closed_and_never_skipped_past() {
    let canteen = TestCanteen::with_transport(|config| {
        (config.timeouts.send, config.timeouts.ping) = (Duration::from_secs(2), PATIENCE * 10)
    })
    .await;
    let (dish, diner) = (canteen.dish(json!({ "price": 0 })).await, canteen.guest().await);
    let bulky: String = (0..90).map(|i| format!("n{i}: note ")).collect();
    let selection = format!("cursor order {{ {bulky} }}");
    let (mut stuck, mut cursor) = (Socket::open(&canteen.manager).await, canteen.cursor().await);
    stuck.subscribe("1", "orderEvents", canteen.here(json!({})), &selection).await;
    let mut healthy = canteen.screen("orderEvents", json!({})).await;

    // 50 MB for the stuck screen, which no socket buffer holds.
    let mut expected = Vec::new();
    for _ in 0..150 {
        canteen.place(&diner, json!({ "lines": [line(&dish, 1)], "note": "🍜".repeat(500) })).await.ok();
        expected.extend_from_slice(list(&each(&healthy.take(2).await, "/cursor")));
    }

    eventually("it is closed", async || canteen.metrics(0).get("sockets").await == 1).await;
    let mut seen = Vec::new();
    while seen.len() < expected.len() {
        let mut message = stuck.receive().await;
        if message["type"] == "closed" {
            stuck = canteen.screen("orderEvents", json!({ "after": cursor })).await;
        } else {
            cursor = message["payload"]["data"]["orderEvents"]["cursor"].take();
            seen.push(cursor.clone());
        }
    }
    assert_eq!(seen, expected);
}
