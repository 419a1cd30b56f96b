//! Pages of a list that is ordered by id. A cursor is the id of the last record seen.

use crate::{Error, Result, limits, text};

#[derive(Clone, Copy)]
pub struct PageRequest {
    first: usize,
    pub after: Option<i64>,
}

pub struct Page<T> {
    pub items: Vec<T>,
    pub has_next: bool,
}

impl PageRequest {
    pub fn new(first: i32, after: Option<&str>) -> Result<Self> {
        let first = crate::check::range("first", first, 0..=limits::PAGE_SIZE)?.unsigned_abs() as usize;
        let not_a_cursor = || text!("after is not a cursor of this list.", "after 不是此列表的游标。");
        let after = after.map(str::parse).transpose().map_err(|_| Error::BadRequest(not_a_cursor()))?;
        Ok(Self { first, after })
    }

    /// How many records to fetch: one more than the page shows, to learn whether another follows.
    pub(crate) fn limit(self) -> u64 {
        self.first as u64 + 1
    }

    pub(crate) fn page<T>(self, records: impl IntoIterator<Item = T>) -> Page<T> {
        let mut records = records.into_iter();
        Page { items: records.by_ref().take(self.first).collect(), has_next: records.next().is_some() }
    }
}
