//! The people who order.

use canteen_entities::{
    DinerId,
    diner::{Column, Entity, Model},
};
use canteen_platform::{db::Tx, writes::insert_all};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, sea_query::Expr};

use super::{
    access::Diner,
    office::{Office, sign_ins_of_diner},
};
use crate::{App, Result, check};

pub(crate) async fn insert(app: &App, tx: &Tx, name: Option<String>) -> Result<DinerId> {
    let id = app.mint()?;
    insert_all::<Entity>(tx, vec![Model { id, name, created_at: app.now() }]).await?;
    Ok(id)
}

/// The diners of orders that the caller has been allowed to see.
pub async fn find_all(app: &App, ids: &[DinerId]) -> Result<Vec<Model>> {
    Ok(Entity::find().filter(Column::Id.is_in(ids.to_vec())).all(app.db.reader()).await?)
}

/// The row stays, so that the books still tell one diner's orders from another's.
pub(crate) async fn forget_name(tx: &Tx, id: DinerId) -> Result<()> {
    let nameless = Entity::update_many().col_expr(Column::Name, Expr::value(None::<String>));
    Ok(nameless.filter(Column::Id.eq(id)).exec(tx).await.map(drop)?)
}

pub(crate) async fn name_if_nameless(tx: &Tx, id: DinerId, name: &str) -> Result<()> {
    let named = Entity::update_many().col_expr(Column::Name, Expr::value(name));
    Ok(named.filter(Column::Id.eq(id)).filter(Column::Name.is_null()).exec(tx).await.map(drop)?)
}

/// Blank text removes it.
pub async fn rename(app: &App, diner: &Diner, name: Option<&str>) -> Result<Model> {
    diner.take_turn(app).await?;
    let renamed = Model { name: check::optional_name("name", name)?, ..Model::clone(diner) };
    let mut office = Office::lock(app).await?;
    office.writes.upsert::<Entity>([&renamed], &[Column::Name]);
    office.refresh(sign_ins_of_diner(diner.id)).await?;
    office.commit(app).await.map(|()| renamed)
}
