//! Signing in, and the viewer.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    accounts::{
        access, passwords,
        sign_in::{self, Token},
    },
    carts,
    delivery::addresses,
    diets, group_orders, meal_subscriptions, members,
    nutrition::{self, Intake},
    orders::search::OrderSearch,
    page::PageRequest,
};
use canteen_entities::{BranchId, Date, DinerId, RestaurantId, SignInId, Timestamp};

use super::{
    addresses::Address,
    carts::Cart,
    diets::Diet,
    employees::{Employee, EmployeePayload},
    group_orders::GroupOrder,
    meal_subscriptions::MealSubscription,
    members::Member,
    orders::OrderConnection,
    payload::{DeletePayload, deleted, payload},
    wallets::Wallet,
};
use crate::context::{Resolving, nullable, or_null};

pub struct Diner(access::Diner);

/// Someone who orders. Only they can reach this.
#[Object]
impl Diner {
    /// Their id.
    async fn id(&self) -> DinerId {
        self.0.id
    }

    /// What they like to be called.
    async fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// Their orders at every branch, newest first.
    async fn orders(
        &self,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<OrderConnection> {
        Ok(OrderConnection::new(OrderSearch::of_diner(&self.0), PageRequest::new(first, after.as_deref())?))
    }

    /// The rosters that they are on.
    async fn memberships(&self, ctx: &Context<'_>) -> Result<Vec<Member>> {
        Ok(Box::pin(members::of_diner(ctx.app(), &self.0)).await?.into_iter().map(Member).collect())
    }

    /// Their wallet at a restaurant; null unless they are its member.
    async fn wallet(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
    ) -> Option<Result<Wallet>> {
        Some(ctx.loaders().wallets.one(self.0.member_id(restaurant_id)?).await.map(Wallet))
    }

    /// What they avoid and aim for.
    async fn diet(&self, ctx: &Context<'_>) -> Result<Diet> {
        Box::pin(diets::get(ctx.app(), &self.0)).await.map(Diet)
    }

    /// What they have bought to eat on up to 366 days, at every branch.
    async fn intake(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The first day.")] from: Date,
        #[graphql(desc = "The last day.")] to: Date,
    ) -> Option<Result<Intake>> {
        or_null(nutrition::intake(ctx.app(), &self.0, from, to)).await
    }

    /// The group orders that they are in, and that have not been ordered or cancelled yet.
    async fn group_orders(&self, ctx: &Context<'_>) -> Result<Vec<GroupOrder>> {
        Ok(Box::pin(group_orders::open_of(ctx.app(), &self.0)).await?.into_iter().map(GroupOrder).collect())
    }

    /// Their subscriptions, oldest first.
    async fn meal_subscriptions(&self, ctx: &Context<'_>) -> Result<Vec<MealSubscription>> {
        Ok(Box::pin(meal_subscriptions::of_diner(ctx.app(), &self.0))
            .await?
            .into_iter()
            .map(MealSubscription)
            .collect())
    }

    /// Their address book, the default first.
    async fn addresses(&self, ctx: &Context<'_>) -> Result<Vec<Address>> {
        Box::pin(addresses::list(ctx.app(), &self.0)).await.map(Address::book)
    }

    /// Their cart at a branch; null if there is no such branch.
    async fn cart(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The branch.")] branch_id: BranchId,
    ) -> Option<Result<Cart>> {
        nullable(async { Ok(carts::get(ctx.app(), &self.0, branch_id).await?.map(Cart)) }).await
    }
}

payload! {
    /// A token, or why there is none.
    SignInPayload(Token) {
        /// Send it as `Authorization: Bearer TOKEN`.
        token: String = |token| token.token,
        /// Renew it before this.
        expires_at: Timestamp = |token| token.expires_at,
        /// If true, all that needs staff is PASSWORD_CHANGE_REQUIRED until `passwordChange`.
        must_change_password: bool = |token| token.must_change_password,
    }
}

payload! {
    /// The result of signing out, or of deleting an account.
    SignOutPayload(()) {}
}

#[derive(Default)]
pub struct AccountQuery;

#[Object]
impl AccountQuery {
    /// The signed-in diner; null for anyone else.
    async fn viewer(&self, ctx: &Context<'_>) -> Option<Diner> {
        ctx.diner().ok().cloned().map(Diner)
    }

    /// The signed-in employee; null for anyone else.
    async fn staff_viewer(&self, ctx: &Context<'_>) -> Option<Employee> {
        ctx.viewer().employee().ok().map(|staff| Employee(staff.record().clone()))
    }
}

#[derive(Default)]
pub struct AccountMutation;

#[Object]
impl AccountMutation {
    /// Public. Someone who has applied for a restaurant is told where the application stands.
    async fn staff_sign_in(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "In any letter case.")] username: String,
        #[graphql(secret, desc = "Their password.")] password: String,
    ) -> Result<SignInPayload> {
        SignInPayload::of(sign_in::staff(ctx.app(), ctx.caller().address, &username, password)).await
    }

    /// Public: a new diner with no account, as at a table's QR code.
    async fn guest_sign_in(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "What to call them.")] name: Option<String>,
    ) -> Result<SignInPayload> {
        SignInPayload::of(sign_in::guest(ctx.app(), ctx.caller().address, name.as_deref())).await
    }

    /// Staff and diners: a fresh token for the same sign-in.
    async fn token_renew(&self, ctx: &Context<'_>) -> Result<SignInPayload> {
        SignInPayload::of(sign_in::renew(ctx.app(), ctx.session()?)).await
    }

    /// Staff and diners: ends this sign-in and its sockets, at once on this server and within a second on all.
    async fn sign_out(&self, ctx: &Context<'_>) -> Result<SignOutPayload> {
        SignOutPayload::of(sign_in::sign_out(ctx.app(), ctx.session()?)).await
    }

    /// Staff: ends one of their own sign-ins or, with MANAGE_EMPLOYEES, one of someone whose permissions they hold too.
    async fn sign_in_end(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The sign-in.")] id: SignInId,
    ) -> Result<DeletePayload> {
        deleted(sign_in::end(ctx.app(), ctx.staff()?, id)).await
    }

    /// Staff. It ends their other sign-ins, and closes their sockets.
    async fn password_change(
        &self,
        ctx: &Context<'_>,
        #[graphql(secret, desc = "The one that they have.")] current_password: String,
        #[graphql(secret, desc = "At least 8 characters.")] new_password: String,
    ) -> Result<EmployeePayload> {
        EmployeePayload::of(passwords::change(
            ctx.app(),
            ctx.session()?,
            ctx.caller().address,
            current_password,
            new_password,
        ))
        .await
    }
}
