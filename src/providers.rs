//! The settings for WeChat and Stripe. Each restaurant enters its own credentials through the API.

use std::{fs, io::Write};

use anyhow::Context;
use canteen_domain::ProviderUrls;
use canteen_platform::db::Location;
use canteen_providers::{stripe, wechat, wechat_pay};
use clap::Args;
use sha2::{Digest, Sha256};
use url::Url;

use crate::settings::{Storage, given, web_address};

const SHORTEST_KEY: usize = 32;

#[derive(Clone, Args)]
pub struct ProviderSettings {
    /// Encrypts restaurants' credentials: 32 or more random characters, the same on every server
    /// [default: with SQLite, the file secret.key beside the database]
    #[arg(long, env = "CANTEEN_SECRET_KEY", hide_env_values = true)]
    secret_key: Option<String>,

    /// Where WeChat's sign-in API is
    #[arg(long, env = "CANTEEN_WECHAT_URL", default_value = wechat::API, value_parser = web_address)]
    wechat_url: Url,

    /// Where WeChat Pay's API is
    #[arg(long, env = "CANTEEN_WECHAT_PAY_URL", default_value = wechat_pay::API, value_parser = web_address)]
    wechat_pay_url: Url,

    /// Where Stripe's API is
    #[arg(long, env = "CANTEEN_STRIPE_URL", default_value = stripe::API, value_parser = web_address)]
    stripe_url: Url,
}

impl ProviderSettings {
    pub fn urls(&self) -> ProviderUrls {
        ProviderUrls {
            wechat: self.wechat_url.clone(),
            wechat_pay: self.wechat_pay_url.clone(),
            stripe: self.stripe_url.clone(),
        }
    }

    /// None if servers may share the database and none is set: a key of one server's own would lock out the others.
    pub fn secret_key(&self, storage: &Storage) -> anyhow::Result<Option<[u8; 32]>> {
        let text = match (given(&self.secret_key), storage.location()) {
            (Some(text), _) => text,
            (None, Location::File(_)) => {
                key_file(storage).with_context(|| format!("cannot write to {}", storage.data_dir.display()))?
            }
            (None, Location::Url(_)) => return Ok(None),
        };
        anyhow::ensure!(
            text.trim().len() >= SHORTEST_KEY,
            "CANTEEN_SECRET_KEY must have at least {SHORTEST_KEY} characters"
        );
        Ok(Some(Sha256::digest(text.trim()).into()))
    }
}

/// Made whole or not at all, and readable by its owner alone.
fn key_file(storage: &Storage) -> anyhow::Result<String> {
    let path = storage.data_dir.join("secret.key");
    if !path.try_exists()? {
        crate::database::create_folder(&storage.data_dir)?;
        let mut file = tempfile::NamedTempFile::new_in(&storage.data_dir)?;
        writeln!(file, "{}", hex::encode(rand::random::<[u8; 32]>()))?;
        file.as_file().sync_all()?;
        // If another process was first, its key is the one that is read.
        drop(file.persist_noclobber(&path));
    }
    Ok(fs::read_to_string(path)?)
}
