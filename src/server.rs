//! A running server, from its settings.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use axum::Router;
use canteen_domain::{
    App, Config,
    accounts::{new_account, passwords},
};
use canteen_graphql::Api;
use tokio::net::TcpListener;

use crate::{
    database,
    settings::Settings,
    transport::{self, Listening},
};

pub struct Server {
    pub app: App,
    pub address: SocketAddr,
    pub metrics_address: Option<SocketAddr>,
    /// The password of `admin`, if this start made it up.
    pub new_admin_password: Option<String>,
    listening: Listening,
}

impl Server {
    /// `pages` are served beside the API.
    pub async fn start(settings: &Settings, app: Config, transport: transport::Config, pages: Router) -> Result<Self> {
        let given = settings.admin_password()?;
        // First, so that a port in use cannot cost the one chance to see the administrator's password.
        let bind = |address| transport::bind(address).with_context(|| format!("cannot listen on {address}"));
        let (listener, metrics) = (bind(settings.listen)?, settings.metrics_listen.map(bind).transpose()?);
        let (address, metrics_address) =
            (listener.local_addr()?, metrics.as_ref().map(TcpListener::local_addr).transpose()?);
        let app = Config { public_url: settings.public_url(address), ..app };
        let app = App::start(database::open(&settings.storage).await?, app).await?;
        let password = given.clone().unwrap_or_else(passwords::random);
        let created = new_account::create_admin(&app, password.clone()).await?;
        let listening = transport::serve(listener, metrics, Api::new(app.clone()).await, transport, pages);
        Ok(Self {
            app,
            address,
            metrics_address,
            new_admin_password: (created && given.is_none()).then_some(password),
            listening,
        })
    }

    /// Lets requests finish, tells sockets to reconnect, and writes what is queued.
    pub async fn stop(self) -> Result<()> {
        self.listening.stop().await;
        Ok(self.app.stop().await?)
    }
}
