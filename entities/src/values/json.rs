use std::{ops::Deref, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::stored_as;

/// A value kept as JSON in a text column, which all three databases treat alike. Clones share it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Json<T>(Arc<T>);

pub trait Document: Serialize + DeserializeOwned {}
impl<T: Serialize + DeserializeOwned> Document for T {}

stored_as!(
    @<T: Document> Json<T>,
    String,
    |json| serde_json::to_string(&*json.0).expect("stored documents have only string keys"),
    |text| serde_json::from_str(&text).ok().map(Json::new)
);

impl<T> Json<T> {
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T: Clone> Json<T> {
    pub fn edit(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<T> Deref for Json<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
