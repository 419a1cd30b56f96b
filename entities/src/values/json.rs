use std::{
    fmt,
    ops::Deref,
    sync::{Arc, LazyLock},
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};

use super::stored_as;

/// A value kept as JSON in a text column, which all three databases treat alike. Clones share it.
///
/// It is parsed on first use, since most readers of an order want little of it. Text that is not such a value, which
/// only a hand in the database can cause, panics then; requests, batches and the audit each survive that.
pub struct Json<T>(Arc<LazyLock<T, Box<dyn FnOnce() -> T + Send>>>);

pub trait Document: Serialize + DeserializeOwned + Send + 'static {}
impl<T: Serialize + DeserializeOwned + Send + 'static> Document for T {}

stored_as!(
    @<T: Document> Json<T>,
    String,
    |json| serde_json::to_string(&json).expect("stored documents have only string keys"),
    |text| Some(Json::later(move || serde_json::from_str(&text).expect("a JSON column holds what was stored in it")))
);

impl<T: Send + 'static> Json<T> {
    pub fn new(value: T) -> Self {
        Self::later(|| value)
    }

    fn later(make: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Arc::new(LazyLock::new(Box::new(make))))
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut T))
    where
        T: Clone,
    {
        let mut value = T::clone(self);
        change(&mut value);
        *self = Self::new(value);
    }
}

impl<T> Deref for Json<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> Clone for Json<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: PartialEq> PartialEq for Json<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: fmt::Debug> fmt::Debug for Json<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        T::fmt(self, f)
    }
}

impl<T: Serialize> Serialize for Json<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}

impl<'de, T: Document> Deserialize<'de> for Json<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}
