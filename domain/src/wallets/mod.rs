//! Members' wallets. Cash and subsidy are kept apart, and every change to either is a ledger entry.

pub mod claims;
pub mod credits;
pub(crate) mod purse;
pub mod spreadsheet;
pub(crate) mod subsidy;

use std::collections::HashMap;

use canteen_entities::{
    Date, Json, MemberId, Money, RestaurantId, ledger_entry,
    role::Permission,
    wallet::{Column, Entity, Lot, Model},
};
use canteen_platform::writes::Writes;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use crate::{
    App, Error, Result,
    accounts::access::{Scope, Viewer},
    branches, check,
    page::{Page, PageRequest},
};

/// A wallet as it stands today.
#[derive(Clone)]
pub struct Wallet {
    pub record: Model,
    today: Date,
}

impl Wallet {
    /// What can be spent on today's meals.
    pub fn subsidy(&self) -> Money {
        self.lots().filter(|lot| lot.terms.cover(self.today)).map(|lot| lot.left).sum()
    }

    /// Those for today and for later.
    pub fn lots(&self) -> impl Iterator<Item = &Lot> {
        self.record.lots.iter().filter(|lot| lot.terms.until.is_none_or(|last| self.today <= last))
    }
}

/// For members whom this transaction adds.
pub(crate) fn open(writes: &mut Writes, restaurant_id: RestaurantId, ids: &[MemberId]) {
    let empty = |id: &MemberId| Model {
        id: *id,
        restaurant_id,
        cash: Money::ZERO,
        lots: Json::new(Vec::new()),
        next_expiry: None,
        granted_through: None,
        last_entry: 0,
        pay_code: None,
        pay_code_expires_at: None,
    };
    writes.insert::<Entity>(&Vec::from_iter(ids.iter().map(empty)));
}

pub(crate) async fn today(app: &App, restaurant_id: RestaurantId) -> Result<Date> {
    Ok(branches::zone_of(app.db.reader(), restaurant_id).await?.date_at(app.now()))
}

/// The wallets of members whom the caller has been allowed to see.
pub async fn find_all(app: &App, ids: &[MemberId]) -> Result<Vec<Wallet>> {
    let wallets = Entity::find().filter(Column::Id.is_in(ids.to_vec())).all(app.db.reader()).await?;
    let mut dates = HashMap::new();
    for id in check::set(wallets.iter().map(|wallet| wallet.restaurant_id).collect()) {
        dates.insert(id, today(app, id).await?);
    }
    Ok(wallets.into_iter().map(|record| Wallet { today: dates[&record.restaurant_id], record }).collect())
}

pub(crate) async fn find(app: &App, id: MemberId) -> Result<Wallet> {
    find_all(app, &[id]).await?.pop().ok_or_else(|| Error::internal(format_args!("member {id} has no wallet")))
}

/// Newest first, for the wallet's owner and for those who keep the roster.
pub async fn statement(
    app: &App,
    viewer: &Viewer,
    wallet: &Wallet,
    request: PageRequest,
) -> Result<Page<ledger_entry::Model>> {
    let Model { id, restaurant_id, .. } = wallet.record;
    let is_owner = viewer.diner().is_ok_and(|diner| diner.member_id(restaurant_id) == Some(id));
    if !is_owner && !viewer.may(Permission::ManageMembers, Some(Scope::Restaurant(restaurant_id))) {
        return Err(viewer.wrong_audience());
    }
    let entries = ledger_entry::Entity::find().filter(ledger_entry::Column::MemberId.eq(id));
    request.newest_first(app, entries, ledger_entry::Column::Id).await
}
