//! The command line.

use std::{process::ExitCode, sync::Arc};

use anyhow::Result;
use axum::Router;
use canteen_domain::{
    App, Config,
    accounts::{new_account::ADMIN, passwords},
    audit,
    reports::totals,
};
use clap::Parser;

use crate::{
    database, demo,
    server::Server,
    settings::{Settings, Storage},
};

/// Ordering for canteens and restaurant chains.
#[derive(Parser)]
#[command(name = "canteen", version)]
pub enum Command {
    /// Serves a sample canteen with play money, from data of its own
    Demo(Settings),
    /// Serves real data, creating or migrating the database first
    Serve(Settings),
    /// Checks the stored orders, stock and money; exits 1 and names each breach
    Audit {
        #[command(flatten)]
        storage: Storage,
        /// Checks the demo's data
        #[arg(long)]
        demo: bool,
    },
    /// Gives the platform's `admin` a new password, to be changed at first use, and ends its sign-ins
    ResetAdminPassword(Settings),
    /// Counts the reports' totals afresh from the orders; servers can go on running
    RebuildReports(Settings),
    /// Prints the GraphQL schema
    Schema,
}

impl Command {
    /// Exits with 2 on a failure, since 1 is the audit's.
    pub async fn run(self) -> ExitCode {
        self.dispatch().await.unwrap_or_else(|error| {
            eprintln!("canteen: {error:#}");
            ExitCode::from(2)
        })
    }

    async fn dispatch(self) -> Result<ExitCode> {
        match self {
            Self::Demo(settings) => {
                let _exporting = settings.telemetry.start()?;
                let storage = settings.storage.of_demo();
                let settings = Settings {
                    storage,
                    redis_url: None,
                    amqp_url: None,
                    sandbox_payments: true,
                    bucket: Default::default(),
                    ..settings
                };
                let demo = Arc::new(Box::pin(demo::prepare(&settings)).await?);
                serve(&settings, demo.pages(), &demo.to_string()).await?;
            }
            Self::Serve(settings) => {
                let _exporting = settings.telemetry.start()?;
                serve(&settings, demo::absent(), "").await?;
            }
            Self::Audit { storage, demo } => return audit(&if demo { storage.of_demo() } else { storage }).await,
            // Servers that are running notice within a second.
            Self::ResetAdminPassword(settings) => {
                let app = open_beside_servers(&settings).await?;
                println!(
                    "Sign in as {ADMIN} with this password, and then change it: {}",
                    passwords::reset_admin(&app).await?
                );
                app.stop().await?;
            }
            Self::RebuildReports(settings) => {
                let app = open_beside_servers(&settings).await?;
                println!("Counted {} orders afresh.", totals::rebuild(&app).await?);
                app.stop().await?;
            }
            Self::Schema => print!("{}", canteen_graphql::sdl()),
        }
        Ok(ExitCode::SUCCESS)
    }
}

async fn serve(settings: &Settings, pages: Router, logins: &str) -> Result<()> {
    // Each socket is a file, and the usual soft limit is 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    // Before anything is written.
    settings.admin_password()?;
    let asked_to_stop = stop_signal()?;
    let pages = pages.merge(canteen_web::router());
    let server = Server::start(settings, settings.app_config()?, settings.transport_config(), pages).await?;
    if let Some(password) = &server.new_admin_password {
        println!("Sign in as {ADMIN} with this password, which is shown only once: {password}");
    }
    if let Some(address) = server.metrics_address {
        println!("Metrics     http://{address}/metrics");
    }
    let public = &server.app.config.public_url;
    print!("{logins}");
    for (name, path) in [("Diners", ""), ("Back office", "admin"), ("Kitchen", "kitchen"), ("Board", "board")] {
        println!("{name:<12}{public}/{path}");
    }
    println!("Playground  {public}/playground\nGraphQL     {public}/graphql");
    tracing::info!(address = %server.address, "serving");
    asked_to_stop.await;
    tracing::info!("stopping");
    server.stop().await
}

#[cfg(unix)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}

async fn open_beside_servers(settings: &Settings) -> Result<App> {
    let db = database::open_existing(&settings.storage).await?;
    Ok(App::open(db, Config { redis: None, rabbitmq: None, ..settings.app_config()? }).await?)
}

async fn audit(storage: &Storage) -> Result<ExitCode> {
    let audit::Report { branches, orders, wallets, breaches } =
        audit::run(&database::open_existing(storage).await?).await?;
    for breach in &breaches {
        println!("{breach}");
    }
    println!("Checked {orders} orders at {branches} branches, and {wallets} wallets: {} breaches.", breaches.len());
    Ok(if breaches.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
