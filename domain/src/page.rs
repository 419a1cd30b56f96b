//! Pages of a list that is ordered by a number, usually the id. A cursor is the number of the last record seen.

use sea_orm::{ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select};

use crate::{App, Error, Result, limits, text};

#[derive(Clone, Copy)]
pub struct PageRequest {
    first: usize,
    pub after: Option<i64>,
}

pub struct Page<T> {
    pub items: Vec<T>,
    pub has_next: bool,
}

impl<T> Page<T> {
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Page<U> {
        Page { items: self.items.into_iter().map(change).collect(), has_next: self.has_next }
    }
}

impl PageRequest {
    pub fn new(first: i32, after: Option<&str>) -> Result<Self> {
        let first = crate::check::range("first", first, 0..=limits::PAGE_SIZE)?.unsigned_abs() as usize;
        let not_a_cursor = || text!("after is not a cursor of this list.", "after 不是此列表的游标。");
        let after = after.map(str::parse).transpose().map_err(|_| Error::BadRequest(not_a_cursor()))?;
        Ok(Self { first, after })
    }

    pub(crate) async fn oldest_first<E: EntityTrait>(
        self,
        app: &App,
        rows: Select<E>,
        id: E::Column,
    ) -> Result<Page<E::Model>> {
        self.fetch(app, rows.apply_if(self.after, |rows, after| rows.filter(id.gt(after))).order_by_asc(id)).await
    }

    pub(crate) async fn newest_first<E: EntityTrait>(
        self,
        app: &App,
        rows: Select<E>,
        id: E::Column,
    ) -> Result<Page<E::Model>> {
        self.fetch(app, rows.apply_if(self.after, |rows, after| rows.filter(id.lt(after))).order_by_desc(id)).await
    }

    /// As `oldest_first`, with how many there are on all pages.
    pub(crate) async fn counted<E>(self, app: &App, rows: Select<E>, id: E::Column) -> Result<(Page<E::Model>, usize)>
    where
        E: EntityTrait<Model: Sync>,
    {
        let total = rows.clone().count(app.db.reader()).await?;
        Ok((self.oldest_first(app, rows, id).await?, total as usize))
    }

    async fn fetch<E: EntityTrait>(self, app: &App, rows: Select<E>) -> Result<Page<E::Model>> {
        // One more than the page shows, to learn whether another follows.
        Ok(self.page(rows.limit(self.first as u64 + 1).all(app.db.reader()).await?))
    }

    pub(crate) fn page<T>(self, records: impl IntoIterator<Item = T>) -> Page<T> {
        let mut records = records.into_iter();
        Page { items: records.by_ref().take(self.first).collect(), has_next: records.next().is_some() }
    }
}
