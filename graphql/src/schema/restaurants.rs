//! Restaurants, and applications to become one.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    accounts::access::Scope,
    page::PageRequest,
    restaurants::{
        self, RestaurantInput, RestaurantPatch,
        applications::{self, ApplicationInput},
    },
};
use canteen_entities::{
    ApplicationId, RestaurantId, Timestamp,
    application::{self, ApplicationStatus},
    restaurant,
};

use super::{connection::paged, payload::payload, record::record, stamp::Stamp};
use crate::context::{Resolving, nullable, or_null};

pub struct Restaurant(pub restaurant::Model);

record! {
    /// A business on the platform.
    Restaurant {
        /// Its id.
        id: RestaurantId,
        /// Its name.
        name: String,
        /// The ISO 4217 code of all its amounts.
        currency: String,
    }
    impl {
        /// Staff of the whole restaurant: whether a new sign-in of one of its employees ends their earlier ones.
        async fn single_sign_in(&self, ctx: &Context<'_>) -> Option<Result<bool>> {
            Some(ctx.viewer().require_staff_within(Scope::Restaurant(self.0.id)).map(|()| self.0.single_sign_in))
        }

        /// Staff of the whole restaurant: who created it.
        async fn created(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::within(ctx, Scope::Restaurant(self.0.id), self.0.created_at, self.0.created_by)
        }

        /// Staff of the whole restaurant: who last changed it.
        async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::within(ctx, Scope::Restaurant(self.0.id), self.0.updated_at, self.0.updated_by)
        }
    }
}

pub struct Application(application::Model);

record! {
    /// A restaurant that has asked to join. For whoever sent it, and for staff with MANAGE_RESTAURANTS.
    Application {
        /// Its id.
        id: ApplicationId,
        /// The restaurant's name.
        name: String,
        /// The ISO 4217 code of its amounts.
        currency: String,
        /// Whom to talk to.
        contact_name: String,
        /// The digits of their number.
        phone: String,
        /// What they added.
        note: Option<String>,
        /// That of its manager.
        username: String,
        /// Where it stands.
        status: ApplicationStatus,
        /// Once DECLINED: why.
        reason: Option<String>,
        /// Once APPROVED: the restaurant.
        restaurant_id: Option<RestaurantId>,
        /// When it was sent.
        created_at: Timestamp,
    }
    impl {
        /// Who approved or declined it.
        async fn decided(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::within(ctx, Scope::Platform, self.0.decided_at?, self.0.decided_by?)
        }
    }
}

paged! {
    /// A page of restaurants, oldest first.
    counted RestaurantConnection, RestaurantEdge, Restaurant(restaurant::Model) by id
}

paged! {
    /// A page of applications, oldest first.
    counted ApplicationConnection, ApplicationEdge, Application(application::Model) by id
}

payload! {
    /// A restaurant, or why nothing changed.
    RestaurantPayload(restaurant::Model) {
        /// As it now stands.
        restaurant: Restaurant = Restaurant,
    }
}

payload! {
    /// An application, or why nothing changed.
    ApplicationPayload(application::Model) {
        /// As it now stands.
        application: Application = Application,
    }
}

#[derive(Default)]
pub struct RestaurantQuery;

#[Object]
impl RestaurantQuery {
    /// Public.
    async fn restaurant(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Its id.")] id: RestaurantId,
    ) -> Option<Result<Restaurant>> {
        nullable(async { Ok(ctx.loaders().restaurants.all(id).await?.pop().map(Restaurant)) }).await
    }

    /// Staff with MANAGE_RESTAURANTS.
    async fn restaurants(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Part of the name, in any letter case.")] text: Option<String>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<RestaurantConnection>> {
        or_null(async {
            restaurants::list(
                ctx.app(),
                ctx.staff()?.on_platform()?,
                text.as_deref(),
                PageRequest::new(first, after.as_deref())?,
            )
            .await
            .map(RestaurantConnection)
        })
        .await
    }

    /// Staff with MANAGE_RESTAURANTS.
    async fn applications(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Omitted: all of them.")] status: Option<ApplicationStatus>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<ApplicationConnection>> {
        or_null(async {
            applications::list(
                ctx.app(),
                ctx.staff()?.on_platform()?,
                status,
                PageRequest::new(first, after.as_deref())?,
            )
            .await
            .map(ApplicationConnection)
        })
        .await
    }
}

#[derive(Default)]
pub struct RestaurantMutation;

#[Object]
impl RestaurantMutation {
    /// Staff with MANAGE_RESTAURANTS: creates the restaurant with its manager, who holds every permission within it.
    async fn restaurant_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] input: RestaurantInput,
    ) -> Result<RestaurantPayload> {
        RestaurantPayload::of(restaurants::create(ctx.app(), ctx.staff()?.on_platform()?, input)).await
    }

    /// Staff with MANAGE_BRANCHES across the restaurant.
    async fn restaurant_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] id: RestaurantId,
        #[graphql(desc = "What changes.")] input: RestaurantPatch,
    ) -> Result<RestaurantPayload> {
        RestaurantPayload::of(restaurants::update(ctx.app(), ctx.staff()?.at_restaurant(id)?, input)).await
    }

    /// Public: asks for a restaurant to join the platform.
    async fn application_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The application.")] input: ApplicationInput,
    ) -> Result<ApplicationPayload> {
        ApplicationPayload::of(applications::apply(ctx.app(), ctx.caller().address, input)).await
    }

    /// Staff with MANAGE_RESTAURANTS: creates the restaurant and its manager.
    async fn application_approve(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The application.")] id: ApplicationId,
    ) -> Result<ApplicationPayload> {
        ApplicationPayload::of(applications::approve(ctx.app(), ctx.staff()?.on_platform()?, id)).await
    }

    /// Staff with MANAGE_RESTAURANTS. They may apply again.
    async fn application_decline(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The application.")] id: ApplicationId,
        #[graphql(desc = "Shown to them when they sign in.")] reason: String,
    ) -> Result<ApplicationPayload> {
        ApplicationPayload::of(applications::decline(ctx.app(), ctx.staff()?.on_platform()?, id, &reason)).await
    }
}
