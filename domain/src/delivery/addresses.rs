//! A diner's address book. While it has any address, the first is the default.

use async_graphql::InputObject;
use canteen_entities::{
    AddressId, DinerId, Json, Location,
    address_book::{Address, Column, Entity, Model},
    diner,
};
use canteen_platform::writes::upsert_all;
use sea_orm::{ConnectionTrait, EntityTrait, QuerySelect};

use crate::{
    App, Refusal, Result,
    accounts::access::Diner,
    check::{self, Checked},
    limits,
};

/// Somewhere to deliver to.
#[derive(InputObject)]
pub struct AddressInput {
    /// Such as "Office".
    pub label: Option<String>,
    /// Whom to ask for.
    pub contact_name: String,
    /// Their number.
    pub phone: String,
    /// The address, down to the door.
    pub text: String,
    /// A branch that has a delivery area needs it.
    pub location: Option<Location>,
    /// True makes it the default. A diner's first address is the default anyway.
    #[graphql(default = false)]
    pub make_default: bool,
}

impl AddressInput {
    fn checked(&self, id: AddressId) -> Checked<Address> {
        self.location.map(super::check_location).transpose().map_err(|refusal| refusal.at("location"))?;
        Ok(Address {
            id,
            label: check::optional_name("label", self.label.as_deref())?,
            contact_name: check::name("contactName", &self.contact_name)?,
            phone: check::phone(&self.phone)?,
            text: check::required_prose("text", &self.text, limits::NOTE_CHARS)?,
            location: self.location,
        })
    }
}

/// A book after a change, and the address that the change was about.
#[derive(Clone)]
pub struct Changed {
    pub id: AddressId,
    pub addresses: Vec<Address>,
}

pub async fn list(app: &App, diner: &Diner) -> Result<Vec<Address>> {
    read(app.db.reader(), diner.id).await
}

async fn read(db: &impl ConnectionTrait, id: DinerId) -> Result<Vec<Address>> {
    Ok(Entity::find_by_id(id).one(db).await?.map(|book| book.addresses.to_vec()).unwrap_or_default())
}

pub async fn create(app: &App, diner: &Diner, input: AddressInput) -> Result<Changed> {
    change(app, diner, |book| {
        check::room_for_another("text", book.len(), limits::ADDRESSES)?;
        let id = app.mint()?;
        book.insert(if input.make_default { 0 } else { book.len() }, input.checked(id)?);
        Ok(id)
    })
    .await
}

pub async fn update(app: &App, diner: &Diner, id: AddressId, input: AddressInput) -> Result<Changed> {
    change(app, diner, |book| {
        let (i, _) = take(book, id)?;
        book.insert(if input.make_default { 0 } else { i }, input.checked(id)?);
        Ok(id)
    })
    .await
}

pub async fn set_default(app: &App, diner: &Diner, id: AddressId) -> Result<Changed> {
    change(app, diner, |book| Ok(take(book, id).map(|(_, address)| book.insert(0, address)).map(|()| id)?)).await
}

pub async fn delete(app: &App, diner: &Diner, id: AddressId) -> Result<Changed> {
    change(app, diner, |book| Ok(take(book, id).map(|_| id)?)).await
}

fn take(book: &mut Vec<Address>, id: AddressId) -> Checked<(usize, Address)> {
    let i = book.iter().position(|address| address.id == id).ok_or_else(|| Refusal::not_found("id"))?;
    Ok((i, book.remove(i)))
}

async fn change(
    app: &App,
    diner: &Diner,
    edit: impl FnOnce(&mut Vec<Address>) -> Result<AddressId>,
) -> Result<Changed> {
    diner.take_turn(app).await?;
    let tx = app.begin().await?;
    // The book's own row may not be there yet to lock.
    diner::Entity::find_by_id(diner.id).lock_exclusive().one(&tx).await?;
    let mut addresses = read(&tx, diner.id).await?;
    let id = edit(&mut addresses)?;
    upsert_all::<Entity>(
        &tx,
        vec![Model { diner_id: diner.id, addresses: Json::new(addresses.clone()) }],
        &[Column::Addresses],
    )
    .await?;
    tx.commit().await?;
    Ok(Changed { id, addresses })
}

/// Empties a diner's book, onto the end of that of `to` if anyone is to have it, as far as that has room.
pub(crate) async fn hand_over(db: &impl ConnectionTrait, from: DinerId, to: Option<DinerId>) -> Result<()> {
    let handed = read(db, from).await?;
    if let Some(diner_id) = to.filter(|_| !handed.is_empty()) {
        diner::Entity::find_by_id(diner_id).lock_exclusive().one(db).await?;
        let addresses =
            Json::new(read(db, diner_id).await?.into_iter().chain(handed).take(limits::ADDRESSES).collect());
        upsert_all::<Entity>(db, vec![Model { diner_id, addresses }], &[Column::Addresses]).await?;
    }
    Ok(Entity::delete_by_id(from).exec(db).await.map(drop)?)
}
