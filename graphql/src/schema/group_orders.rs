//! Group orders.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    group_orders::{self, Group, GroupOrderInput, GroupOrderJoinInput},
    page::PageRequest,
};
use canteen_entities::{
    BranchId, GroupMemberId, GroupOrderId, Meal, Money, Timestamp,
    group_order::{GroupOrderStatus, Member},
};

use super::{connection::paged, order::Order, payload::payload, record::record};
use crate::context::{Resolving, grant, nullable, or_null};

pub struct GroupOrder(pub Group);

record! {
    /// At the deadline each member gets an order of their own; with fewer than two members it is cancelled.
    GroupOrder {
        /// Its id.
        id: GroupOrderId,
        /// Where.
        branch_id: BranchId,
        /// The meal that it is for.
        meal: Meal,
        /// What others need to see it and join it.
        invite_code: String,
        /// When it closes, unless its leader closes it first.
        deadline: Timestamp,
        /// With the leader.
        max_members: i32,
    }
    impl {
        /// Where it stands.
        async fn status(&self, ctx: &Context<'_>) -> GroupOrderStatus {
            group_orders::status(&self.0, ctx.app().now())
        }

        /// The leader first.
        async fn members(&self) -> Vec<GroupMember<'_>> {
            self.0.members.iter().enumerate().map(|(i, member)| GroupMember(member, i == 0)).collect()
        }

        /// When their one pickup slot starts; null without one.
        async fn pickup_from(&self) -> Option<Timestamp> {
            self.0.pickup.as_ref().map(|pickup| pickup.from)
        }

        /// Where it is delivered. Null for a pickup and, once it has closed, for diners who are not in it.
        async fn address(&self, ctx: &Context<'_>) -> Option<&str> {
            let is_outsider = ctx.diner().is_ok_and(|diner| self.0.member(diner.id).is_none());
            self.0.delivery.as_ref()?.address.as_deref().filter(|_| !is_outsider || self.0.status == GroupOrderStatus::Recruiting)
        }

        /// For them all, to be shared evenly; null for a pickup.
        async fn delivery_fee(&self) -> Option<Money> {
            self.0.delivery.as_ref().map(|delivery| delivery.fee)
        }

        /// The viewer's own order, once ORDERED.
        async fn viewer_order(&self, ctx: &Context<'_>) -> Option<Result<Order>> {
            let id = self.0.member(ctx.diner().ok()?.id)?.order_id?;
            Some(ctx.loaders().orders.one(id).await.map(Order))
        }
    }
}

pub struct GroupMember<'a>(&'a Member, bool);

/// One diner's part of a group order.
#[Object]
impl GroupMember<'_> {
    /// Within this group alone.
    async fn id(&self) -> GroupMemberId {
        self.0.id
    }

    /// What they like to be called.
    async fn name(&self, ctx: &Context<'_>) -> Option<Result<String>> {
        nullable(async { Ok(ctx.loaders().diners.one(self.0.diner_id).await?.name) }).await
    }

    /// Whether they started it.
    async fn is_leader(&self) -> bool {
        self.1
    }

    /// Whether it is the viewer.
    async fn is_viewer(&self, ctx: &Context<'_>) -> bool {
        ctx.diner().is_ok_and(|diner| diner.id == self.0.diner_id)
    }

    /// What they have chosen.
    async fn lines(&self) -> Vec<GroupLine> {
        let line = |line: &canteen_entities::order::Line| GroupLine {
            name: line.name.clone(),
            quantity: line.quantity,
            option_names: line.option_names().map(Into::into).collect(),
        };
        self.0.lines.iter().map(line).collect()
    }

    /// The names of their dishes whose allergens have changed since they chose.
    async fn allergens_changed(&self) -> &[String] {
        &self.0.allergens_changed
    }

    /// As it was priced when they chose, without their share of any delivery fee.
    async fn total(&self) -> Money {
        self.0.total
    }
}

/// Some portions of one item.
#[derive(async_graphql::SimpleObject)]
pub struct GroupLine {
    /// The item's name.
    name: String,
    /// How many portions.
    quantity: i32,
    /// All that was chosen.
    option_names: Vec<String>,
}

paged! {
    /// A page of group orders, newest first.
    GroupOrderConnection, GroupOrderEdge, GroupOrder(Group)
}

payload! {
    /// A group order, or why nothing changed.
    GroupOrderPayload(Group) {
        /// As it now stands.
        group_order: GroupOrder = GroupOrder,
    }
}

#[derive(Default)]
pub struct GroupOrderQuery;

#[Object]
impl GroupOrderQuery {
    /// Staff with VIEW_ORDERS.
    async fn group_orders(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(default = false, desc = "True gives only those that have not closed.")] recruiting_only: bool,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<GroupOrderConnection>> {
        or_null(async {
            let (grant, request) = (grant(ctx, branch_id).await?, PageRequest::new(first, after.as_deref())?);
            group_orders::list(ctx.app(), grant, recruiting_only, request).await.map(GroupOrderConnection)
        })
        .await
    }

    /// Any signed-in diner, a guest too, who has the code.
    async fn group_order(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "In any letter case.")] invite_code: String,
    ) -> Option<Result<GroupOrder>> {
        nullable(async {
            Ok(group_orders::by_code(ctx.app(), ctx.diner()?, ctx.caller().address, &invite_code)
                .await?
                .map(GroupOrder))
        })
        .await
    }
}

#[derive(Default)]
pub struct GroupOrderMutation;

#[Object]
impl GroupOrderMutation {
    /// Diners. The leader is its first member.
    async fn group_order_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The group.")] input: GroupOrderInput,
    ) -> Result<GroupOrderPayload> {
        GroupOrderPayload::of(group_orders::create(ctx.app(), ctx.diner()?, input)).await
    }

    /// Diners. Holds the member's portions. Joining again replaces their lines.
    async fn group_order_join(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Their part.")] input: GroupOrderJoinInput,
    ) -> Result<GroupOrderPayload> {
        GroupOrderPayload::of(group_orders::join(ctx.app(), ctx.diner()?, ctx.caller().address, input)).await
    }

    /// Its members, but for the leader.
    async fn group_order_leave(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The group.")] id: GroupOrderId,
    ) -> Result<GroupOrderPayload> {
        GroupOrderPayload::of(group_orders::leave(ctx.app(), ctx.diner()?, id)).await
    }

    /// Its leader.
    async fn group_order_member_remove(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The group.")] id: GroupOrderId,
        #[graphql(desc = "Who goes.")] member_id: GroupMemberId,
    ) -> Result<GroupOrderPayload> {
        GroupOrderPayload::of(group_orders::remove(ctx.app(), ctx.diner()?, id, member_id)).await
    }

    /// Its leader: places the orders now.
    async fn group_order_close(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The group.")] id: GroupOrderId,
    ) -> Result<GroupOrderPayload> {
        GroupOrderPayload::of(group_orders::close_early(ctx.app(), ctx.diner()?, id)).await
    }

    /// Its leader, and staff with CANCEL_ORDERS.
    async fn group_order_cancel(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The group.")] id: GroupOrderId,
    ) -> Result<GroupOrderPayload> {
        GroupOrderPayload::of(group_orders::cancel(ctx.app(), ctx.viewer(), id)).await
    }
}
