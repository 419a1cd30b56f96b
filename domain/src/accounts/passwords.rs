//! Argon2id, off the async threads.

use argon2::{
    Argon2,
    password_hash::{PasswordHasher, PasswordVerifier, phc::PasswordHash},
};
use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{Error, Result};

/// Each hash takes 19 MB and a whole core.
const AT_ONCE: usize = 2;

pub struct Passwords(Arc<Semaphore>);

impl Default for Passwords {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(AT_ONCE)))
    }
}

impl Passwords {
    pub async fn hasher(&self) -> Result<Hasher> {
        Ok(Hasher(Arc::new(self.0.clone().acquire_owned().await.map_err(Error::internal)?)))
    }
}

/// The right to hash now.
pub struct Hasher(Arc<OwnedSemaphorePermit>);

impl Hasher {
    pub async fn hash(&self, password: String) -> Result<String> {
        let hash = self.run(move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string()));
        hash.await?.map_err(Error::internal)
    }

    /// With no `hash` it takes as long and says no, so that timing does not tell which accounts exist.
    pub async fn verify(&self, password: String, hash: Option<&str>) -> Result<bool> {
        let Some(hash) = hash else { return self.hash(password).await.map(|_| false) };
        let hash = PasswordHash::new(hash).map_err(Error::internal)?;
        self.run(move || Argon2::default().verify_password(password.as_bytes(), &hash).is_ok()).await
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let until_done = self.0.clone();
        tokio::task::spawn_blocking(move || (work(), drop(until_done)).0).await.map_err(Error::internal)
    }
}
