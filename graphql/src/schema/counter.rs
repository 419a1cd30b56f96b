//! The counter: walk-up orders, cash, and charging wallets.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    orders::{self, CashInput, CounterDetails, OrderInput, WalletChargeInput},
    page::PageRequest,
    wallets::claims::{self, BadgeInput},
};
use canteen_entities::{
    BranchId, MemberId, RefundId,
    member::{self, MemberStatus},
};

use super::{
    orders::OrderPayload,
    payments::{PaymentPayload, RefundConnection},
    record::record,
    wallets::Wallet,
};
use crate::context::{Resolving, grant, nullable, or_null};

pub struct BadgeHolder(member::Model);

record! {
    /// As much of a member as a cashier may see.
    BadgeHolder {
        /// That of the member.
        id: MemberId,
        /// Their name.
        name: String,
        /// Where they work or study.
        department: Option<String>,
        /// Whether they count as a member now.
        status: MemberStatus,
    }
    impl {
        /// Their money.
        async fn wallet(&self, ctx: &Context<'_>) -> Result<Wallet> {
            ctx.loaders().wallets.one(self.0.id).await.map(Wallet)
        }
    }
}

#[derive(Default)]
pub struct CounterQuery;

#[Object]
impl CounterQuery {
    /// Staff with TAKE_ORDERS: whose badge or pay code this is; null if nobody's. It does not use up the code.
    async fn badge_holder(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "What they show.")] member: BadgeInput,
    ) -> Option<Result<BadgeHolder>> {
        nullable(async { Ok(claims::holder(ctx.app(), grant(ctx, branch_id).await?, member).await?.map(BadgeHolder)) })
            .await
    }

    /// Staff with TAKE_ORDERS: the cash that is to be handed back for cancelled and refunded orders.
    async fn cash_refunds_owed(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<RefundConnection>> {
        or_null(async {
            orders::cash_refunds_owed(
                ctx.app(),
                grant(ctx, branch_id).await?,
                PageRequest::new(first, after.as_deref())?,
            )
            .await
            .map(RefundConnection)
        })
        .await
    }
}

#[derive(Default)]
pub struct CounterMutation;

#[Object]
impl CounterMutation {
    /// Staff with TAKE_ORDERS: an order for a walk-up diner, at the menu's prices and within its stock. It may be for a
    /// meal of today's that is over, and takes no slot unless it names one.
    async fn counter_order_place(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order, with its lines.")] input: OrderInput,
        #[graphql(desc = "Who it is for, and whether they have paid.")] counter: Option<CounterDetails>,
    ) -> Result<OrderPayload> {
        OrderPayload::of(async {
            let grant = grant(ctx, input.branch_id).await?;
            orders::place_at_counter(ctx.app(), grant, input, counter.unwrap_or_default()).await
        })
        .await
    }

    /// Staff with TAKE_ORDERS: takes a typed amount from a wallet, as a COMPLETED order with no lines.
    async fn wallet_charge(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The charge.")] input: WalletChargeInput,
    ) -> Result<OrderPayload> {
        OrderPayload::of(async { orders::charge_wallet(ctx.app(), grant(ctx, input.branch_id).await?, input).await })
            .await
    }

    /// Staff with TAKE_ORDERS: an order's `amountDue` has been handed over.
    async fn cash_record(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] input: CashInput,
    ) -> Result<PaymentPayload> {
        PaymentPayload::of(orders::record_cash(ctx.app(), ctx.staff()?, input)).await
    }

    /// Staff with TAKE_ORDERS: the cash of a refund has been handed back.
    async fn cash_refund_record(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The refund.")] id: RefundId,
    ) -> Result<OrderPayload> {
        OrderPayload::of(orders::hand_back_cash(ctx.app(), ctx.staff()?, id)).await
    }
}
