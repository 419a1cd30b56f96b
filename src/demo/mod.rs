//! The sample canteen. It is made once, through the API like any other, and then kept between runs.

mod canteen;
mod client;
mod dining_room;
mod members;
mod menu;
mod past;
mod together;

use std::{fmt, fs, sync::Arc};

use anyhow::{Context, Result};
use axum::{Json, Router, http::header, routing::get};
use canteen_domain::{
    App, Config,
    accounts::{new_account, passwords},
};
use canteen_graphql::Api;
use canteen_platform::clock::Clock;
use serde::{Deserialize, Serialize};
use tokio::sync::watch;

use crate::{
    database,
    settings::{Settings, Storage},
};

const LOGINS_PATH: &str = "/playground/demo.json";
const LOGINS_FILE: &str = "logins.json";

/// What the playground needs to sign in and find its way.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Demo {
    restaurant_id: String,
    branch_id: String,
    logins: Vec<Login>,
    /// Its username is a member number.
    member: Login,
}

#[derive(Serialize, Deserialize)]
struct Login {
    role: String,
    label: String,
    username: String,
    password: String,
}

impl Login {
    fn new(role: &str, label: &str, username: &str) -> Self {
        Self { role: role.into(), label: label.into(), username: username.into(), password: passwords::random() }
    }
}

/// Makes the demo's data unless it is there already.
pub async fn prepare(settings: &Settings) -> Result<Demo> {
    let folder = &settings.storage.data_dir;
    if !folder.exists() {
        // Made aside and then moved, so that an interrupted start leaves no half of a canteen.
        let aside = folder.with_extension("unfinished");
        if aside.exists() {
            fs::remove_dir_all(&aside)?;
        }
        let demo = make(settings, &Storage::in_folder(aside.clone())).await?;
        fs::write(aside.join(LOGINS_FILE), serde_json::to_vec_pretty(&demo)?)?;
        fs::rename(aside, folder)?;
    }
    let logins = fs::read(folder.join(LOGINS_FILE))
        .map_err(anyhow::Error::from)
        .and_then(|json| Ok(serde_json::from_slice(&json)?));
    logins.with_context(|| format!("{} is not the demo's data; move it away to start afresh", folder.display()))
}

async fn make(settings: &Settings, storage: &Storage) -> Result<Demo> {
    let admin_password = settings.admin_password()?;
    let now = Clock::System.now();
    let time = watch::Sender::new(now - past::MILLIS);
    let token_seconds = u32::try_from(past::MILLIS / 1000 * 2)?;
    let config = Config {
        clock: Clock::Manual(time.clone()),
        rate_limits: false,
        staff_token_seconds: token_seconds,
        diner_token_seconds: token_seconds,
        ..Settings { storage: storage.clone(), ..settings.clone() }.app_config()?
    };
    let app = App::start(database::open(storage).await?, config).await?;
    let mut admin = Login::new("PLATFORM_ADMIN", "Platform admin", new_account::ADMIN);
    admin.password = admin_password.unwrap_or(admin.password);
    new_account::create_admin(&app, admin.password.clone()).await?;

    let visitor = client::Caller::anonymous(Api::new(app.clone()).await);
    let (demo, branch, cook, members) = canteen::open(&visitor, admin).await?;
    past::live(&visitor, &branch, &cook, members, &time, now).await?;
    app.stop().await?;
    Ok(demo)
}

/// Tells a page that this is no demo, without the error that a browser logs for a 404.
pub fn absent() -> Router {
    Router::new().route(LOGINS_PATH, get(axum::http::StatusCode::NO_CONTENT))
}

impl Demo {
    pub fn pages(self: &Arc<Self>) -> Router {
        let logins = ([(header::CACHE_CONTROL, "no-store")], Json(self.clone()));
        canteen_web::demo_pictures().route(LOGINS_PATH, get(logins))
    }
}

impl fmt::Display for Demo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "A sample canteen, with play money. Anyone who can reach it can sign in as anyone.\n")?;
        for Login { label, username, password, .. } in self.logins.iter().chain([&self.member]) {
            writeln!(f, "{label:<20}{username:<10}{password}")?;
        }
        writeln!(f, "{:<20}guestSignIn needs no password\n", "Guest")
    }
}
