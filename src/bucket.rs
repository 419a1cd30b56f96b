//! The settings of an S3 store for uploads.

use anyhow::{Context, Result, anyhow, ensure};
use canteen_providers::objects::{Addressing, Bucket, Place};
use clap::Args;
use url::Url;

use crate::settings::{Storage, given, web_address};

#[derive(Clone, Default, Args)]
pub struct BucketSettings {
    /// An S3 or Aliyun OSS bucket for uploads [default: the data folder]
    #[arg(long, env = "CANTEEN_S3_BUCKET")]
    s3_bucket: Option<String>,

    /// The store's address, such as https://s3.oss-cn-hangzhou.aliyuncs.com
    #[arg(long, env = "CANTEEN_S3_ENDPOINT")]
    s3_endpoint: Option<String>,

    /// The bucket's region
    #[arg(long, env = "CANTEEN_S3_REGION", default_value = "us-east-1")]
    s3_region: String,

    /// The id of a key that may read and write the bucket
    #[arg(long, env = "CANTEEN_S3_ACCESS_KEY_ID", hide_env_values = true)]
    s3_access_key_id: Option<String>,

    /// That key's secret
    #[arg(long, env = "CANTEEN_S3_SECRET_ACCESS_KEY", hide_env_values = true)]
    s3_secret_access_key: Option<String>,

    /// Whether the bucket's name goes in front of the endpoint's host or after it, or the endpoint is its own domain
    #[arg(long, env = "CANTEEN_S3_ADDRESSING", default_value = "host", value_name = "host|path|domain", value_parser = addressing)]
    s3_addressing: Addressing,

    /// Where browsers can read the bucket, such as a CDN [default: this server passes pictures on]
    #[arg(long = "s3-public-url", id = "s3_public_url", env = "CANTEEN_S3_PUBLIC_URL", value_parser = web_address)]
    pub public_url: Option<Url>,
}

impl BucketSettings {
    pub fn place(&self, storage: &Storage) -> Result<Place> {
        let needed =
            |name, value| given(value).with_context(|| format!("CANTEEN_S3_BUCKET needs CANTEEN_S3_{name} too"));
        let Some(name) = given(&self.s3_bucket) else {
            // Uploads would quietly go to this server's own disk.
            ensure!(given(&self.s3_endpoint).is_none(), "CANTEEN_S3_ENDPOINT needs CANTEEN_S3_BUCKET too");
            return Ok(Place::Folder(storage.data_dir.join("uploads")));
        };
        Ok(Place::Bucket(Box::new(Bucket {
            endpoint: web_address(&needed("ENDPOINT", &self.s3_endpoint)?)
                .map_err(|why| anyhow!("CANTEEN_S3_ENDPOINT: {why}"))?,
            name,
            region: self.s3_region.clone(),
            access_key_id: needed("ACCESS_KEY_ID", &self.s3_access_key_id)?,
            secret_access_key: needed("SECRET_ACCESS_KEY", &self.s3_secret_access_key)?,
            addressing: self.s3_addressing,
        })))
    }
}

fn addressing(text: &str) -> Result<Addressing, &'static str> {
    match text {
        "host" => Ok(Addressing::Host),
        "path" => Ok(Addressing::Path),
        "domain" => Ok(Addressing::Domain),
        _ => Err("expected host, path or domain"),
    }
}
