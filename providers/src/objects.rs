//! Where uploads are kept: a folder, or a bucket that speaks S3.

use std::{path::PathBuf, time::Duration};

use bytes::Bytes;
use object_store::{
    Attribute, Attributes, ClientOptions, ObjectStore, ObjectStoreExt, PutOptions, RetryConfig, aws::AmazonS3Builder,
    local::LocalFileSystem,
};
use url::Url;

const PATIENCE: Duration = Duration::from_secs(10);
/// An object is named after its content, so it never changes.
pub const CACHE_CONTROL: &str = "public, max-age=31536000, immutable";

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Store(#[from] object_store::Error),
    #[error("cannot keep uploads in {0}: {1}")]
    Folder(PathBuf, std::io::Error),
    #[error("a bucket cannot be a host name under that endpoint; address it by path")]
    NoSuchHost,
}

#[derive(Clone)]
pub enum Place {
    Folder(PathBuf),
    Bucket(Box<Bucket>),
}

#[derive(Clone)]
pub struct Bucket {
    pub endpoint: Url,
    pub name: String,
    pub region: String,
    pub access_key_id: String,
    pub secret_access_key: String,
    pub addressing: Addressing,
}

/// How a bucket is found from its endpoint.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Addressing {
    /// Its name goes in front of the host.
    #[default]
    Host,
    /// Its name starts the path. Aliyun OSS refuses that.
    Path,
    /// The endpoint is a domain of the bucket's own.
    Domain,
}

pub struct Objects {
    store: Box<dyn ObjectStore>,
    /// A folder cannot keep them.
    keeps_headers: bool,
}

impl Objects {
    /// It sends no request, so a server starts while its bucket is out of reach.
    pub fn open(place: &Place) -> Result<Self, StoreError> {
        match place {
            Place::Folder(path) => {
                std::fs::create_dir_all(path).map_err(|error| StoreError::Folder(path.clone(), error))?;
                Ok(Self {
                    store: Box::new(LocalFileSystem::new_with_prefix(path)?.with_fsync(true)),
                    keeps_headers: false,
                })
            }
            Place::Bucket(bucket) => Ok(Self { store: Box::new(bucket.builder()?.build()?), keeps_headers: true }),
        }
    }

    pub async fn put(&self, name: &str, media_type: &'static str, bytes: Bytes) -> Result<(), StoreError> {
        let headers = [(Attribute::ContentType, media_type), (Attribute::CacheControl, CACHE_CONTROL)];
        let attributes = Attributes::from_iter(headers.into_iter().filter(|_| self.keeps_headers));
        self.store.put_opts(&name.into(), bytes.into(), PutOptions { attributes, ..Default::default() }).await?;
        Ok(())
    }

    pub async fn get(&self, name: &str) -> Result<Option<Bytes>, StoreError> {
        match self.store.get(&name.into()).await {
            Err(object_store::Error::NotFound { .. }) => Ok(None),
            found => Ok(Some(found?.bytes().await?)),
        }
    }
}

impl Bucket {
    fn builder(&self) -> Result<AmazonS3Builder, StoreError> {
        crate::install_cryptography();
        let mut endpoint = self.endpoint.clone();
        if self.addressing == Addressing::Host {
            // The library leaves this to its caller.
            let host = format!("{}.{}", self.name, endpoint.domain().ok_or(StoreError::NoSuchHost)?);
            endpoint.set_host(Some(&host)).map_err(|_| StoreError::NoSuchHost)?;
        }
        Ok(AmazonS3Builder::new()
            .with_client_options(
                ClientOptions::new().with_timeout(PATIENCE).with_allow_http(endpoint.scheme() == "http"),
            )
            .with_retry(RetryConfig { max_retries: 2, retry_timeout: PATIENCE, ..Default::default() })
            .with_endpoint(endpoint.as_str().trim_end_matches('/'))
            .with_virtual_hosted_style_request(self.addressing != Addressing::Path)
            .with_disable_bulk_delete(true)
            .with_bucket_name(&self.name)
            .with_region(&self.region)
            .with_access_key_id(&self.access_key_id)
            .with_secret_access_key(&self.secret_access_key))
    }
}
