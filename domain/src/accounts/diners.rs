//! The people who order.

use canteen_entities::{
    DinerId,
    diner::{Column, Entity, Model},
};
use canteen_platform::{db::Tx, writes::insert_all};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use crate::{App, Result};

pub(super) async fn insert(app: &App, tx: &Tx, name: Option<String>) -> Result<DinerId> {
    let id = app.mint()?;
    insert_all::<Entity>(tx, vec![Model { id, name, created_at: app.now() }]).await?;
    Ok(id)
}

/// The diners of orders that the caller has been allowed to see.
pub async fn find_all(app: &App, ids: &[DinerId]) -> Result<Vec<Model>> {
    Ok(Entity::find().filter(Column::Id.is_in(ids.to_vec())).all(app.db.reader()).await?)
}
