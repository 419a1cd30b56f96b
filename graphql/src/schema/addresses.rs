//! A diner's address book.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result, catalog,
    delivery::{
        self,
        addresses::{self, AddressInput, Changed},
    },
};
use canteen_entities::{AddressId, BranchId, Location, address_book};

use super::{payload::payload, record::record};
use crate::context::{Resolving, or_null};

pub struct Address(address_book::Address, bool);

impl Address {
    pub fn book(addresses: Vec<address_book::Address>) -> Vec<Self> {
        addresses.into_iter().enumerate().map(|(i, address)| Self(address, i == 0)).collect()
    }
}

record! {
    /// Somewhere that a diner has orders delivered. Only they can reach this.
    Address {
        /// Its id.
        id: AddressId,
        /// Such as "Office".
        label: Option<String>,
        /// Whom to ask for.
        contact_name: String,
        /// The digits of their number.
        phone: String,
        /// The address, down to the door.
        text: String,
        /// Where it is on the map.
        location: Option<Location>,
    }
    impl {
        /// Whether a delivery that names no address goes here.
        async fn is_default(&self) -> bool {
            self.1
        }

        /// Whether it is within a branch's delivery area.
        async fn in_range(&self, ctx: &Context<'_>, #[graphql(desc = "The branch.")] branch_id: BranchId) -> Option<Result<bool>> {
            or_null(async {
                let catalog = catalog::require(ctx.app(), "branchId", branch_id).await?;
                Ok(delivery::check_reach(&catalog.branch, self.0.location).is_ok())
            })
            .await
        }
    }
}

payload! {
    /// An address book, or why nothing changed.
    AddressPayload(Changed) {
        /// The one that was named or added; null once it is deleted.
        address: Option<Address> = |changed| Address::book(changed.addresses).into_iter().find(|address| address.0.id == changed.id),
        /// All of them, the default first.
        addresses: Vec<Address> = |changed| Address::book(changed.addresses),
    }
}

#[derive(Default)]
pub struct AddressMutation;

#[Object]
impl AddressMutation {
    /// Diners.
    async fn address_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The address.")] input: AddressInput,
    ) -> Result<AddressPayload> {
        AddressPayload::of(addresses::create(ctx.app(), ctx.diner()?, input)).await
    }

    /// Its diner. Orders already placed keep their copy.
    async fn address_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The address.")] id: AddressId,
        #[graphql(desc = "All of it.")] input: AddressInput,
    ) -> Result<AddressPayload> {
        AddressPayload::of(addresses::update(ctx.app(), ctx.diner()?, id, input)).await
    }

    /// Its diner.
    async fn address_set_default(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The address.")] id: AddressId,
    ) -> Result<AddressPayload> {
        AddressPayload::of(addresses::set_default(ctx.app(), ctx.diner()?, id)).await
    }

    /// Its diner. If it was the default, the next takes its place.
    async fn address_delete(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The address.")] id: AddressId,
    ) -> Result<AddressPayload> {
        AddressPayload::of(addresses::delete(ctx.app(), ctx.diner()?, id)).await
    }
}
