//! Idempotency keys: a repeated request finds the record that the first one made.

use std::collections::HashMap;

use canteen_entities::{
    Timestamp,
    idempotency_key::{Column, Entity, Model},
};
use canteen_platform::{db::Tx, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    App, Error, Refusal, Result, UserErrorCode,
    check::{self, Checked},
    limits, text,
};

const FIELD: &str = "idempotencyKey";

#[derive(Clone, Serialize, Deserialize)]
pub struct Key {
    id: String,
    fingerprint: i64,
}

impl Key {
    /// `caller` is a diner's or an employee's id.
    /// `input` must leave out of its JSON whatever was not given, so that it hashes alike after an upgrade.
    pub fn new(caller: i64, key: &str, input: &impl Serialize) -> Result<Self> {
        check::length(FIELD, key, 1..=limits::KEY_CHARS)?;
        let id = Sha256::new().chain_update(caller.to_be_bytes()).chain_update(key).finalize();
        let digest = Sha256::digest(serde_json::to_vec(input).map_err(Error::internal)?);
        let fingerprint = i64::from_be_bytes(std::array::from_fn(|i| digest[i]));
        Ok(Self { id: hex::encode(&id[..16]), fingerprint })
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub async fn is_used(&self, app: &App) -> Result<bool> {
        Ok(Entity::find_by_id(&self.id).one(app.db.reader()).await?.is_some())
    }
}

pub fn conflict() -> Refusal {
    let message = text!("This key was already used for another request.", "该幂等键已用于另一个请求。");
    UserErrorCode::IdempotencyConflict.because(message).at(FIELD)
}

/// The keys of one batch.
#[derive(Default)]
pub struct Keys {
    known: HashMap<String, Model>,
    added: Vec<Model>,
}

impl Keys {
    pub async fn load(tx: &Tx, keys: Vec<&Key>) -> Result<Self> {
        if keys.is_empty() {
            return Ok(Self::default());
        }
        let stored = Entity::find().filter(Column::Id.is_in(keys.iter().map(|key| key.id.as_str()))).all(tx).await?;
        Ok(Self { known: stored.into_iter().map(|key| (key.id.clone(), key)).collect(), added: Vec::new() })
    }

    pub fn record_ids(&self) -> impl Iterator<Item = i64> {
        self.known.values().map(|key| key.record_id)
    }

    /// The record that this request made before, if it is a repeat.
    pub fn repeat_of<Id: From<i64>>(&self, key: &Key) -> Checked<Option<Id>> {
        match self.known.get(&key.id) {
            Some(known) if known.fingerprint != key.fingerprint => Err(conflict()),
            known => Ok(known.map(|known| known.record_id.into())),
        }
    }

    pub fn add(&mut self, key: &Key, record_id: i64, created_at: Timestamp) {
        let row = Model { id: key.id.clone(), fingerprint: key.fingerprint, record_id, created_at };
        self.known.insert(key.id.clone(), row.clone());
        self.added.push(row);
    }

    pub fn flush(self, writes: &mut Writes) {
        writes.insert::<Entity>(&self.added);
    }
}
