//! Diners who are more than guests: signing in as a member or with WeChat, and their own data.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    accounts::wechat::{self, WechatApp},
    diner_accounts::{
        self,
        membership::{self, Claimant, Proof},
        privacy,
    },
    downloads::{self, Download},
};
use canteen_entities::RestaurantId;

use super::{
    accounts::{SignInPayload, SignOutPayload},
    members::MemberPayload,
};
use crate::context::{Resolving, nullable};

fn claimant(ctx: &Context<'_>, restaurant_id: RestaurantId, number: String, proof: Proof) -> Claimant {
    Claimant { from: ctx.caller().address, restaurant_id, number, proof }
}

super::payload::payload! {
    /// A diner's profile, or why nothing changed.
    ProfilePayload(canteen_entities::diner::Model) {
        /// As it now stands; empty for none.
        name: String = |diner| diner.name.unwrap_or_default(),
    }
}

#[derive(Default)]
pub struct DinerAccountQuery;

#[Object]
impl DinerAccountQuery {
    /// Public: where a page inside WeChat goes to get the `code` for `wechatSignIn`. Null if the restaurant has no service
    /// account.
    async fn wechat_authorize_url(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "The path on this server to come back to.")] return_path: String,
        #[graphql(desc = "Random letters and digits. Use the code only if it comes back with these.")] state: String,
    ) -> Option<Result<String>> {
        nullable(wechat::authorize_url(ctx.app(), restaurant_id, &return_path, &state)).await
    }

    /// Diners: their profile, addresses, carts, orders, payments and statements, as JSON.
    async fn account_export(&self, ctx: &Context<'_>) -> Option<Result<Download>> {
        Some(ctx.session().and_then(|session| downloads::own_data(ctx.app(), session)))
    }
}

#[derive(Default)]
pub struct DinerAccountMutation;

#[Object]
impl DinerAccountMutation {
    /// Public: signs the member in as a diner. A guest who sends their token with it keeps their carts, orders, table and
    /// addresses, and that token ends.
    async fn member_sign_in(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "As on their badge.")] member_number: String,
        #[graphql(secret, desc = "Their password.")] password: String,
    ) -> Result<SignInPayload> {
        let claimant = claimant(ctx, restaurant_id, member_number, Proof::Password(password));
        SignInPayload::of(membership::sign_in(ctx.app(), ctx.viewer(), claimant, None)).await
    }

    /// Public: as `memberSignIn`, for a member who has an activation code and now chooses a password.
    async fn member_activate(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "As on their badge.")] member_number: String,
        #[graphql(secret, desc = "In any letter case. It works once.")] activation_code: String,
        #[graphql(secret, desc = "At least 8 characters.")] password: String,
    ) -> Result<SignInPayload> {
        let claimant = claimant(ctx, restaurant_id, member_number, Proof::Code(activation_code));
        SignInPayload::of(membership::sign_in(ctx.app(), ctx.viewer(), claimant, Some(password))).await
    }

    /// Public: as `memberSignIn`, with WeChat. Someone whom the app has not seen before becomes a new diner.
    async fn wechat_sign_in(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Whose app it is.")] restaurant_id: RestaurantId,
        #[graphql(secret, desc = "From `wx.login`, or from `wechatAuthorizeUrl`. It works once.")] code: String,
        #[graphql(default_with = "WechatApp::MiniProgram", desc = "Where the code is from.")] app: WechatApp,
    ) -> Result<SignInPayload> {
        let from = ctx.caller().address;
        SignInPayload::of(diner_accounts::sign_in_with_wechat(ctx.app(), ctx.viewer(), from, restaurant_id, app, &code))
            .await
    }

    /// Diners who signed in with WeChat: become this member. Give exactly one of `activationCode` and `password`.
    async fn member_link(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "As on their badge.")] member_number: String,
        #[graphql(secret, desc = "In any letter case. It works once.")] activation_code: Option<String>,
        #[graphql(secret, desc = "The member's password, which ends unless it is that of their other WeChat app.")]
        password: Option<String>,
        #[graphql(secret, desc = "For `memberSignIn` from now on. Omitted: only WeChat signs them in.")]
        new_password: Option<String>,
    ) -> Result<MemberPayload> {
        MemberPayload::of(async {
            let diner = ctx.diner()?;
            let claimant = claimant(ctx, restaurant_id, member_number, Proof::one_of(activation_code, password)?);
            membership::link(ctx.app(), diner, claimant, new_password).await
        })
        .await
    }

    /// Members. It ends their other sign-ins.
    async fn member_password_change(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(secret, desc = "The one that they have, if they have one.")] current_password: Option<String>,
        #[graphql(secret, desc = "At least 8 characters.")] new_password: String,
    ) -> Result<MemberPayload> {
        let (session, from) = (ctx.session()?, ctx.caller().address);
        MemberPayload::of(membership::change_password(
            ctx.app(),
            session,
            from,
            restaurant_id,
            current_password,
            new_password,
        ))
        .await
    }

    /// Diners: sets what others at their table or in their group call them. Their sockets are asked to reconnect.
    async fn profile_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Null or blank: none.")] name: Option<String>,
    ) -> Result<ProfilePayload> {
        ProfilePayload::of(canteen_domain::accounts::diners::rename(ctx.app(), ctx.diner()?, name.as_deref())).await
    }

    /// Diners: deletes their name, addresses, diet, carts, messages and WeChat link, and the notes, phones and addresses on
    /// their orders, and cancels their subscriptions.
    /// IN_USE while an order is still to be served or paid. A restaurant's roster keeps their member record and wallet.
    async fn account_delete(&self, ctx: &Context<'_>) -> Result<SignOutPayload> {
        SignOutPayload::of(privacy::delete_account(ctx.app(), ctx.diner()?)).await
    }
}
