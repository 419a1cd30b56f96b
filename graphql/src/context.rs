//! What a resolver knows of the request.

use std::{net::IpAddr, sync::OnceLock};

use async_graphql::Context;
use canteen_domain::{
    App, Error, Language, Result, UserErrorCode,
    accounts::{
        access::{Can, Diner, Grant, Staff, Viewer},
        sessions::Session,
    },
};
use canteen_entities::{BranchId, RestaurantId};
use futures_util::FutureExt;

use crate::{
    engine::{Files, Purpose},
    loaders::Loaders,
};

pub struct Caller {
    pub app: App,
    pub viewer: Viewer,
    /// None when the result is shared among callers.
    pub session: Option<Session>,
    pub language: Language,
    pub address: IpAddr,
    pub files: Files,
    pub purpose: Purpose,
    pub loaders: OnceLock<Box<Loaders>>,
}

pub trait Resolving {
    fn caller(&self) -> &Caller;

    fn app(&self) -> &App {
        &self.caller().app
    }

    fn viewer(&self) -> &Viewer {
        &self.caller().viewer
    }

    fn diner(&self) -> Result<&Diner> {
        self.viewer().diner()
    }

    fn staff(&self) -> Result<&Staff> {
        self.viewer().staff()
    }

    fn session(&self) -> Result<&Session> {
        self.caller().session.as_ref().ok_or(Error::Unauthenticated)
    }

    fn loaders(&self) -> &Loaders {
        self.caller().loaders.get_or_init(|| Box::new(Loaders::new(self.app())))
    }
}

impl Resolving for Context<'_> {
    fn caller(&self) -> &Caller {
        self.data_unchecked()
    }
}

/// The viewer's grant at the branch that the argument `branchId` names.
pub async fn grant<P: Can>(ctx: &Context<'_>, branch_id: BranchId) -> Result<Grant<P>> {
    ctx.staff()?.at_branch(ctx.app(), "branchId", branch_id).await
}

/// The viewer's grant across the restaurant that the argument `restaurantId` names.
pub async fn across<P: Can>(ctx: &Context<'_>, id: RestaurantId) -> Result<Grant<P, RestaurantId>> {
    ctx.staff()?.in_restaurant(ctx.app(), id).await
}

/// The viewer's grant at the level that the arguments `restaurantId` and `branchId` name.
pub async fn level<P: Can>(
    ctx: &Context<'_>,
    restaurant_id: Option<RestaurantId>,
    branch_id: Option<BranchId>,
) -> Result<Grant<P, ()>> {
    ctx.staff()?.at_level(ctx.app(), restaurant_id, branch_id).await
}

/// As `nullable`, for a field that is null only when it fails.
pub fn or_null<T>(resolve: impl Future<Output = Result<T>> + Send) -> impl Future<Output = Option<Result<T>>> + Send {
    Box::pin(resolve).map(Some)
}

/// As `nullable`, for a record that is asked for by id, and is plainly null if there is none to be seen.
pub fn if_found<T>(find: impl Future<Output = Result<T>> + Send) -> impl Future<Output = Option<Result<T>>> + Send {
    Box::pin(find).map(|found| match found {
        Err(Error::Refused(refusal)) if refusal.code == UserErrorCode::NotFound => None,
        found => Some(found),
    })
}

/// The result of a field that may be null. The library nulls the parent of a `Result<Option<_>>` that fails, and
/// only the field itself of an `Option<Result<_>>`.
///
/// It is boxed here, as is all that waits: the library allocates the size of a type's largest resolver for each field.
pub fn nullable<T>(
    resolve: impl Future<Output = Result<Option<T>>> + Send,
) -> impl Future<Output = Option<Result<T>>> + Send {
    Box::pin(resolve).map(Result::transpose)
}
