//! Wallets and their statements.

use async_graphql::{Context, ID, Object, SimpleObject};
use canteen_domain::{
    Result,
    orders::Paid,
    page::PageRequest,
    sheets::{self, TextEncoding},
    top_ups::{self, TopUpInput},
    wallets::{
        self,
        claims::{self, PayCode},
        credits::{self, WalletAdjustInput, WalletCreditInput},
        spreadsheet::{self, WalletImport, WalletImportInput},
    },
};
use canteen_entities::{
    BranchId, Date, Money, OrderId, RestaurantId, Timestamp,
    ledger_entry::{self, HouseAccount, LedgerEntryKind},
    wallet::WalletFund,
};

use super::{connection::paged, files::Upload, payload::payload, payments::PaymentPayload, record::record};
use crate::context::{Resolving, across, or_null};

pub struct Wallet(pub wallets::Wallet);

/// Subsidy is spent first, the soonest to expire before the rest, and must be valid on the meal's date. A refund returns
/// online money, then cash, then subsidy to its own grant, each up to what it paid.
#[Object]
impl Wallet {
    /// One for each member.
    async fn id(&self) -> ID {
        ID(format!("{}.wallet", self.0.record.id))
    }

    /// The member's own money.
    async fn cash(&self) -> Money {
        self.0.record.cash
    }

    /// The subsidy that is valid today.
    async fn subsidy(&self) -> Money {
        self.0.subsidy()
    }

    /// The subsidy for today and for later, in the order in which it is spent.
    async fn grants(&self) -> Vec<SubsidyGrant> {
        self.0
            .lots()
            .map(|lot| SubsidyGrant { left: lot.left, valid_from: lot.terms.from, expires_on: lot.terms.until })
            .collect()
    }

    /// For its member, and for staff with MANAGE_MEMBERS: all that has gone in and out, newest first.
    async fn statement(
        &self,
        ctx: &Context<'_>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<LedgerEntryConnection>> {
        or_null(async {
            wallets::statement(ctx.app(), ctx.viewer(), &self.0, PageRequest::new(first, after.as_deref())?)
                .await
                .map(LedgerEntryConnection)
        })
        .await
    }
}

/// What is left of the grants that are valid on the same days.
#[derive(SimpleObject)]
pub struct SubsidyGrant {
    /// How much.
    left: Money,
    /// The first day whose meals it can pay for; null for any.
    valid_from: Option<Date>,
    /// The last; null if it never expires.
    expires_on: Option<Date>,
}

pub struct LedgerEntry(ledger_entry::Model);

record! {
    /// Money moving between a wallet and one of the restaurant's accounts. It never changes.
    LedgerEntry {
        /// Why.
        kind: LedgerEntryKind,
        /// The wallet's side.
        fund: WalletFund,
        /// The restaurant's side.
        account: HouseAccount,
        /// What the wallet gained or, if negative, lost.
        amount: Money,
        /// Of the fund, afterwards. For subsidy it includes what is not valid today.
        balance: Money,
        /// For subsidy, its last day.
        expires_on: Option<Date>,
        /// Where.
        branch_id: Option<BranchId>,
        /// The order that was paid or refunded.
        order_id: Option<OrderId>,
        /// An adjustment's reason, or an import's label.
        reason: Option<String>,
        /// When.
        at: Timestamp,
    }
    impl {
        /// Its id.
        async fn id(&self) -> ID {
            ID(format!("{}.{}", self.0.member_id, self.0.id))
        }

        /// For staff, the username of the employee who did it. Always null for diners.
        async fn employee(&self, ctx: &Context<'_>) -> Option<Result<String>> {
            let id = self.0.employee_id.filter(|_| ctx.staff().is_ok())?;
            Some(ctx.loaders().usernames.one(id).await.map(|(_, username)| username))
        }
    }
}

paged! {
    /// A page of a statement, newest first.
    LedgerEntryConnection, LedgerEntryEdge, LedgerEntry(ledger_entry::Model)
}

payload! {
    /// A wallet, or why nothing changed.
    WalletPayload(wallets::Wallet) {
        /// As it now stands.
        wallet: Wallet = Wallet,
    }
}

payload! {
    /// What an import did, or up to 100 faults, each with its cell. With any fault it does nothing.
    WalletImportPayload(WalletImport) {
        /// What it did or, in a dry run, would do.
        import: WalletImport = |import| import,
    }
}

payload! {
    /// A pay code, or why there is none.
    PayCodePayload(PayCode) {
        /// The code.
        pay_code: PayCode = |code| code,
    }
}

#[derive(Default)]
pub struct WalletMutation;

#[Object]
impl WalletMutation {
    /// Staff with MANAGE_WALLETS: a counter top-up or a subsidy grant. TAKE_ORDERS at any branch is enough for a top-up.
    async fn wallet_credit(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The credit.")] input: WalletCreditInput,
    ) -> Result<WalletPayload> {
        WalletPayload::of(credits::credit(ctx.app(), ctx.staff()?, input)).await
    }

    /// Staff with MANAGE_WALLETS. A balance never goes below zero: INSUFFICIENT_FUNDS.
    async fn wallet_adjust(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The correction.")] input: WalletAdjustInput,
    ) -> Result<WalletPayload> {
        WalletPayload::of(credits::adjust(ctx.app(), ctx.staff()?, input)).await
    }

    /// Staff with MANAGE_WALLETS: credits the amounts of an xlsx or CSV file, all or none. The same amounts under the same
    /// label are credited once, whoever sends them.
    async fn wallet_import(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "The spreadsheet.")] file: Upload,
        #[graphql(desc = "What its amounts are.")] input: WalletImportInput,
        #[graphql(default = false, desc = "True checks it and reports, and changes nothing.")] dry_run: bool,
        #[graphql(default_with = "TextEncoding::Utf8", desc = "For CSV.")] encoding: TextEncoding,
    ) -> Result<WalletImportPayload> {
        WalletImportPayload::of(async {
            let grant = across(ctx, restaurant_id).await?;
            spreadsheet::import(ctx.app(), grant, sheets::Upload { bytes: file.bytes(ctx)?, encoding }, input, dry_run)
                .await
        })
        .await
    }

    /// Members: starts to top up their wallet online. The cash is there once the payment has SUCCEEDED.
    async fn wallet_top_up(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The attempt.")] input: TopUpInput,
    ) -> Result<PaymentPayload> {
        PaymentPayload::of(async {
            top_ups::start(ctx.app(), ctx.diner()?, input).await.map(|payment| Paid { payment, order: None })
        })
        .await
    }

    /// Members: a code to show at the counter, good for one charge within two minutes.
    async fn pay_code_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
    ) -> Result<PayCodePayload> {
        PayCodePayload::of(claims::new_pay_code(ctx.app(), ctx.diner()?, restaurant_id)).await
    }
}
