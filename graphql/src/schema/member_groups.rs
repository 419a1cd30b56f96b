//! Member groups.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    members::groups::{self, MemberGroupInput},
};
use canteen_entities::{
    MemberGroupId, Money, RestaurantId,
    member_group::{self, SubsidyRule},
};

use super::{
    payload::{DeletePayload, deleted, payload},
    record::record,
};
use crate::context::{Resolving, across, or_null};

pub struct MemberGroup(pub member_group::Model);

record! {
    /// Members who eat on the same terms, such as staff, students or visitors.
    MemberGroup {
        /// Its id.
        id: MemberGroupId,
        /// Its name.
        name: String,
        /// Off dishes and set meals, and not off fees.
        discount_percent: i32,
        /// The most subsidy that one member can spend on one meal; null for any.
        subsidy_per_meal: Option<Money>,
    }
    impl {
        /// What each member is granted; null for nothing.
        async fn subsidy(&self) -> Option<&SubsidyRule> {
            self.0.subsidy.as_deref()
        }
    }
}

payload! {
    /// A group, or why nothing changed.
    MemberGroupPayload(member_group::Model) {
        /// As it now stands.
        member_group: MemberGroup = MemberGroup,
    }
}

#[derive(Default)]
pub struct MemberGroupQuery;

#[Object]
impl MemberGroupQuery {
    /// Staff with MANAGE_MEMBERS. Oldest first.
    async fn member_groups(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
    ) -> Option<Result<Vec<MemberGroup>>> {
        or_null(async {
            Ok(groups::list(ctx.app(), across(ctx, restaurant_id).await?).await?.into_iter().map(MemberGroup).collect())
        })
        .await
    }
}

#[derive(Default)]
pub struct MemberGroupMutation;

#[Object]
impl MemberGroupMutation {
    /// Staff with MANAGE_WALLETS.
    async fn member_group_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "Its terms.")] input: MemberGroupInput,
    ) -> Result<MemberGroupPayload> {
        MemberGroupPayload::of(async { groups::create(ctx.app(), across(ctx, restaurant_id).await?, input).await })
            .await
    }

    /// Staff with MANAGE_WALLETS.
    async fn member_group_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The group.")] id: MemberGroupId,
        #[graphql(desc = "All its terms from now on.")] input: MemberGroupInput,
    ) -> Result<MemberGroupPayload> {
        MemberGroupPayload::of(groups::update(ctx.app(), ctx.staff()?, id, input)).await
    }

    /// Staff with MANAGE_WALLETS. IN_USE while it has members.
    async fn member_group_delete(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The group.")] id: MemberGroupId,
    ) -> Result<DeletePayload> {
        deleted(groups::delete(ctx.app(), ctx.staff()?, id)).await
    }
}
