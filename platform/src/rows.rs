//! Rows that are read once, changed in memory, and written back together.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug)]
pub struct Rows<K, R> {
    rows: BTreeMap<K, R>,
    changed: BTreeSet<K>,
}

impl<K, R> Default for Rows<K, R> {
    fn default() -> Self {
        Self { rows: BTreeMap::new(), changed: BTreeSet::new() }
    }
}

impl<K: Ord + Copy, R: Clone> Rows<K, R> {
    /// Adds rows as they are stored. One that is here already is kept, as it may have changed.
    pub fn fill(&mut self, stored: impl IntoIterator<Item = R>, key: impl Fn(&R) -> K) {
        for row in stored {
            self.rows.entry(key(&row)).or_insert(row);
        }
    }

    pub fn get(&self, key: K) -> Option<&R> {
        self.rows.get(&key)
    }

    /// In the order of their keys.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &R> {
        self.rows.values()
    }

    pub fn put(&mut self, key: K, row: R) {
        self.changed.insert(key);
        self.rows.insert(key, row);
    }

    pub fn edit(&mut self, key: K) -> Option<&mut R> {
        let row = self.rows.get_mut(&key)?;
        self.changed.insert(key);
        Some(row)
    }

    pub fn edit_or(&mut self, key: K, new: impl FnOnce() -> R) -> &mut R {
        self.changed.insert(key);
        self.rows.entry(key).or_insert_with(new)
    }

    /// The rows that changed since this was last called, in the order of their keys.
    pub fn take_changed(&mut self) -> Vec<&R> {
        std::mem::take(&mut self.changed).iter().filter_map(|key| self.rows.get(key)).collect()
    }
}
