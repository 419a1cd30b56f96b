//! Work that one server at a time should do. A turn runs out by itself, so a server that dies hands it on.

use canteen_entities::{
    Timestamp,
    turn::{Column, Entity, Model},
};
use sea_orm::{
    ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter,
    sea_query::{Expr, ExprTrait},
};

use crate::{App, Result};

pub const RELAY: &str = "relay";

/// Several times as long as one step of any such work.
const SECONDS: i64 = 10;

/// Takes or renews the turn, and says whether it is this server's for at least half its length.
pub async fn hold(app: &App, name: &str) -> Result<bool> {
    let (now, us) = (app.now(), app.ids.holder);
    let held_until = now.plus_seconds(SECONDS);
    match Entity::find_by_id(name).one(app.db.reader()).await? {
        Some(turn) if turn.holder != us && turn.held_until > now => return Ok(false),
        Some(turn) if turn.held_until > now.plus_seconds(SECONDS / 2) => return Ok(true),
        Some(_) => {}
        None => {
            let first = Model { name: name.to_owned(), holder: us, held_until }.into_active_model();
            Entity::insert(first)
                .on_conflict_do_nothing_on([Column::Name])
                .exec_without_returning(app.db.writer())
                .await?;
        }
    }
    let taken = Entity::update_many()
        .col_expr(Column::Holder, Expr::value(us))
        .col_expr(Column::HeldUntil, Expr::value(held_until))
        .filter(Column::Name.eq(name))
        .filter(Column::Holder.eq(us).or(Column::HeldUntil.lte(now)));
    Ok(taken.exec(app.db.writer()).await?.rows_affected == 1)
}

/// Lets another server take over at once.
pub async fn give_up_all(app: &App) -> Result<()> {
    let ended = Entity::update_many()
        .col_expr(Column::HeldUntil, Expr::value(Timestamp(0)))
        .filter(Column::Holder.eq(app.ids.holder));
    Ok(ended.exec(app.db.writer()).await.map(drop)?)
}
