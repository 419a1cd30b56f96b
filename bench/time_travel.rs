//! `canteen serve` with a clock that stands at the milliseconds last read from standard input, so that a benchmark can
//! live through a year in seconds. It answers each line once all that is then due has been done, and stops at the end.

use anyhow::{Context, Result, bail};
use canteen::{commands::Command, server::Server};
use canteen_domain::Config;
use canteen_platform::clock::Clock;
use clap::Parser;

#[tokio::main]
async fn main() -> Result<()> {
    let Command::Serve(settings) = Command::parse() else { bail!("only `serve` can travel in time") };
    let mut times = std::io::stdin().lines().map(|line| anyhow::Ok(line?.trim().parse::<i64>()?));
    let time = tokio::sync::watch::Sender::new(times.next().context("no time was given")??);
    let config = Config { clock: Clock::Manual(time.clone()), ..settings.app_config()? };
    let server = Server::start(&settings, config, settings.transport_config(), Default::default()).await?;
    println!("GraphQL     http://{}/graphql", server.address);
    for now in times {
        time.send_replace(now?);
        server.app.sweep().await?;
        println!("done");
    }
    server.stop().await
}
