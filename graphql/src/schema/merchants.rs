//! A restaurant's accounts at WeChat and Stripe.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    accounts::access::{Scope, can},
    merchants::{self, CredentialsInput},
    payments::reconciliation::{self, Reconciliation},
};
use canteen_entities::{
    Date, MerchantId, RestaurantId,
    merchant::{self, MerchantKind},
};

use super::{payload::payload, record::record, stamp::Stamp};
use crate::context::{Resolving, across, nullable, or_null};

pub struct Merchant(merchant::Model);

record! {
    /// An account at an outside service, for staff with MANAGE_PAYMENTS. Its credentials are never shown.
    Merchant {
        /// Its id.
        id: MerchantId,
        /// The service.
        kind: MerchantKind,
        /// The merchant number or the AppID; for Stripe, `live` or `test`.
        account: String,
        /// Whether it is used for what is new. It always closes and refunds what it took.
        enabled: bool,
    }
    impl {
        /// Of a mini-program: what it sends when an order is ready.
        async fn ready_message(&self) -> Option<&merchant::ReadyMessage> {
            self.0.ready_message.as_deref()
        }

        /// Who last changed it.
        async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::within(ctx, Scope::Restaurant(self.0.restaurant_id), self.0.updated_at, self.0.updated_by)
        }
    }
}

payload! {
    /// An account, or why nothing changed.
    MerchantPayload(merchant::Model) {
        /// As it now stands.
        merchant: Merchant = Merchant,
    }
}

#[derive(Default)]
pub struct MerchantQuery;

#[Object]
impl MerchantQuery {
    /// Staff with MANAGE_PAYMENTS. Newest first.
    async fn merchants(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
    ) -> Option<Result<Vec<Merchant>>> {
        or_null(async {
            Ok(merchants::list(ctx.app(), across(ctx, restaurant_id).await?).await?.into_iter().map(Merchant).collect())
        })
        .await
    }

    /// Staff with MANAGE_PAYMENTS: where a service sends the restaurant's callbacks; null if it sends none.
    async fn callback_url(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "The service.")] kind: MerchantKind,
    ) -> Option<Result<String>> {
        nullable(async {
            Ok(merchants::callback_url(ctx.app(), kind, across::<can::ManagePayments>(ctx, restaurant_id).await?.at()))
        })
        .await
    }

    /// Staff with MANAGE_PAYMENTS: fetches a day's bill from WeChat Pay, and compares it with what is stored.
    async fn reconciliation(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "A WECHAT_PAY account.")] merchant_id: MerchantId,
        #[graphql(desc = "A past day, by Beijing time.")] date: Date,
    ) -> Option<Result<Reconciliation>> {
        or_null(async { reconciliation::reconcile(ctx.app(), ctx.staff()?, merchant_id, date).await }).await
    }
}

#[derive(Default)]
pub struct MerchantMutation;

#[Object]
impl MerchantMutation {
    /// Staff with MANAGE_PAYMENTS. It takes the place of any other account of its kind.
    async fn merchant_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(secret, desc = "They are stored encrypted.")] credentials: CredentialsInput,
    ) -> Result<MerchantPayload> {
        MerchantPayload::of(async {
            merchants::create(ctx.app(), across(ctx, restaurant_id).await?, credentials).await
        })
        .await
    }

    /// Staff with MANAGE_PAYMENTS. Only what is given changes.
    async fn merchant_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The account.")] id: MerchantId,
        #[graphql(secret, desc = "New ones for the same account, as when a key is renewed.")] credentials: Option<
            CredentialsInput,
        >,
        #[graphql(desc = "Whether it is used for what is new.")] enabled: Option<bool>,
    ) -> Result<MerchantPayload> {
        MerchantPayload::of(merchants::update(ctx.app(), ctx.staff()?, id, credentials, enabled)).await
    }
}
