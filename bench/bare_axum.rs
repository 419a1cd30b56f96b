//! The least that an axum server can do for a request: read its body and answer with a file's bytes.
//! The benchmark compares Canteen's CPU per menu reply with this.
//!
//! Usage: `bare-axum FILE`

use anyhow::Context;
use axum::{Router, http::header::CONTENT_TYPE, routing::post, serve::ListenerExt};
use bytes::Bytes;
use tokio::net::TcpListener;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> anyhow::Result<()> {
    let file = std::env::args_os().nth(1).context("usage: bare-axum FILE")?;
    let reply = Bytes::from(std::fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?);
    let answer = move |_request: Bytes| async move { ([(CONTENT_TYPE, "application/json")], reply) };

    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("Listening at http://{}/graphql", listener.local_addr()?);
    let listener = listener.tap_io(|stream| {
        if let Err(error) = stream.set_nodelay(true) {
            eprintln!("cannot set TCP_NODELAY: {error}");
        }
    });
    Ok(axum::serve(listener, Router::new().route("/graphql", post(answer))).await?)
}
