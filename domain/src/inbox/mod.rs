//! Messages for diners and for staff, each kept in both languages.

pub(crate) mod delivery;
pub mod live;
pub mod push;

use canteen_entities::{
    BranchId, DinerId, MessageId,
    message::{Column, Entity, Model},
    notice,
};
use canteen_platform::db::Tx;
use sea_orm::{ColumnTrait, Condition, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder, Select};

use crate::{
    App, Result,
    accounts::access::Viewer,
    check, limits,
    page::{Page, PageRequest},
};

/// One person's messages, as they stood when it was opened.
#[derive(Clone, PartialEq)]
pub struct Inbox {
    reader_id: i64,
    pub unread: u64,
    pub latest: Option<Model>,
}

fn reader_id(viewer: &Viewer) -> Result<i64> {
    viewer.diner().map(|diner| diner.id.0).or_else(|_| Ok(viewer.staff()?.record().id.0))
}

fn messages_of(reader_id: i64, unread_only: bool) -> Select<Entity> {
    let unread = Condition::all().add_option(unread_only.then(|| Column::IsRead.eq(false)));
    Entity::find().filter(Column::ReaderId.eq(reader_id)).filter(unread)
}

async fn read(app: &App, reader_id: i64) -> Result<Inbox> {
    let latest = messages_of(reader_id, false).order_by_desc(Column::Id).one(app.db.reader()).await?;
    Ok(Inbox { reader_id, unread: messages_of(reader_id, true).count(app.db.reader()).await?, latest })
}

pub async fn open(app: &App, viewer: &Viewer) -> Result<Inbox> {
    read(app, reader_id(viewer)?).await
}

impl Inbox {
    /// Newest first.
    pub async fn messages(&self, app: &App, unread_only: bool, request: PageRequest) -> Result<Page<Model>> {
        request.newest_first(app, messages_of(self.reader_id, unread_only), Column::Id).await
    }
}

/// With no `ids`, all of them. An id that is not theirs changes nothing.
pub async fn mark_read(app: &App, viewer: &Viewer, ids: Option<Vec<MessageId>>) -> Result<Inbox> {
    let reader_id = reader_id(viewer)?;
    check::count("ids", ids.as_ref().map_or(0, Vec::len), 0..=limits::PAGE_SIZE as usize)?;
    app.take_turn(&format!("writes:{reader_id}"), limits::WRITES_PER_DINER).await?;
    let unread = Condition::all().add(Column::ReaderId.eq(reader_id)).add(Column::IsRead.eq(false));
    let named = unread.add_option(ids.map(|ids| Column::Id.is_in(ids)));
    Entity::update_many().col_expr(Column::IsRead, true.into()).filter(named).exec(app.db.writer()).await?;
    app.readers.wake([reader_id]);
    read(app, reader_id).await
}

/// Oldest first.
pub(crate) async fn all_of(app: &App, id: DinerId) -> Result<Vec<Model>> {
    Ok(messages_of(id.0, false).order_by_asc(Column::Id).all(app.db.reader()).await?)
}

/// Gives a diner's messages, or those `only_at` some branches, to another.
pub(crate) async fn hand_over(tx: &Tx, only_at: Option<&[BranchId]>, from: DinerId, to: DinerId) -> Result<()> {
    let at = |branches: Option<_>| Condition::all().add_option(branches);
    let notices = notice::Entity::update_many()
        .col_expr(notice::Column::DinerId, to.into())
        .filter(at(only_at.map(|ids| notice::Column::BranchId.is_in(ids.to_vec()))));
    notices.filter(notice::Column::DinerId.eq(from)).exec(tx).await?;
    let messages = Entity::update_many()
        .col_expr(Column::ReaderId, to.into())
        .filter(at(only_at.map(|ids| Column::BranchId.is_in(ids.to_vec()))));
    Ok(messages.filter(Column::ReaderId.eq(from)).exec(tx).await.map(drop)?)
}

pub(crate) async fn erase(tx: &Tx, id: DinerId) -> Result<()> {
    notice::Entity::delete_many().filter(notice::Column::DinerId.eq(id)).exec(tx).await?;
    Ok(Entity::delete_many().filter(Column::ReaderId.eq(id)).exec(tx).await.map(drop)?)
}
