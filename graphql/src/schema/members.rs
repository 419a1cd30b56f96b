//! The roster.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    accounts::access::Scope,
    diner_accounts::membership,
    downloads::{self, Download},
    members::{
        self, MemberFilter, MemberInput, MemberPatch,
        activation::{self, ActivationCodes},
        spreadsheet::{self, MemberImport},
    },
    page::PageRequest,
    sheets::{self, SheetFormat, TextEncoding},
    wallets::credits,
};
use canteen_entities::{
    Allergen, MemberId, Money, RestaurantId, Timestamp,
    member::{self, MemberStatus},
    role::Permission,
};

use super::{
    connection::paged, files::Upload, member_groups::MemberGroup, payload::payload, record::record, stamp::Stamp,
    wallets::Wallet,
};
use crate::context::{Resolving, across, if_found, or_null};

pub struct Member(pub member::Model);

record! {
    /// A person on a restaurant's roster. For themselves, and for staff with MANAGE_MEMBERS.
    Member {
        /// Their id.
        id: MemberId,
        /// Whose roster they are on.
        restaurant_id: RestaurantId,
        /// Their name.
        name: String,
        /// The digits of their phone number.
        phone: Option<String>,
        /// Where they work or study.
        department: Option<String>,
        /// What they must avoid.
        allergens: Vec<Allergen>,
        /// Whether they count as a member now.
        status: MemberStatus,
        /// When they first signed in or linked, since any reset.
        activated_at: Option<Timestamp>,
        /// When their activation code stops working.
        activation_expires_at: Option<Timestamp>,
    }
    impl {
        /// As on their badge.
        async fn member_number(&self) -> &str {
            &self.0.number
        }

        /// Whether they can sign in with a password.
        async fn has_password(&self) -> bool {
            self.0.password_hash.is_some()
        }

        /// For staff, the code to hand to them, while it works. Always null for diners.
        async fn activation_code(&self, ctx: &Context<'_>) -> Option<&str> {
            let may_see = ctx.viewer().may(Permission::ManageMembers, Some(Scope::Restaurant(self.0.restaurant_id)));
            activation::code(&self.0, ctx.app().now()).filter(|_| may_see)
        }

        /// The terms on which they eat.
        async fn group(&self, ctx: &Context<'_>) -> Option<Result<MemberGroup>> {
            Some(ctx.loaders().member_groups.one(self.0.group_id?).await.map(MemberGroup))
        }

        /// Their money.
        async fn wallet(&self, ctx: &Context<'_>) -> Result<Wallet> {
            ctx.loaders().wallets.one(self.0.id).await.map(Wallet)
        }

        /// The restaurant's staff: who added them.
        async fn created(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::within(ctx, Scope::Restaurant(self.0.restaurant_id), self.0.created_at, self.0.created_by)
        }

        /// The restaurant's staff: who last changed their record.
        async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::within(ctx, Scope::Restaurant(self.0.restaurant_id), self.0.updated_at, self.0.updated_by)
        }
    }
}

paged! {
    /// A page of members, oldest first.
    counted MemberConnection, MemberEdge, Member(member::Model) by id
}

payload! {
    /// A member, or why nothing changed.
    MemberPayload(member::Model) {
        /// As they now stand.
        member: Member = Member,
    }
}

payload! {
    /// What an import did, or up to 100 faults, each with its cell. With any fault it does nothing.
    MemberImportPayload(MemberImport) {
        /// What it did or, in a dry run, would do.
        import: MemberImport = |import| import,
    }
}

payload! {
    /// The codes that were issued, or why none were.
    ActivationCodesPayload(ActivationCodes) {
        /// Read them from `members`, or from `memberExport`.
        codes: ActivationCodes = |codes| codes,
    }
}

#[derive(Default)]
pub struct MemberQuery;

#[Object]
impl MemberQuery {
    /// Staff with MANAGE_MEMBERS.
    async fn members(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "Omitted: the whole roster.")] filter: Option<MemberFilter>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<MemberConnection>> {
        or_null(async {
            let (grant, request) = (across(ctx, restaurant_id).await?, PageRequest::new(first, after.as_deref())?);
            members::list(ctx.app(), grant, filter.unwrap_or_default(), request).await.map(MemberConnection)
        })
        .await
    }

    /// Staff with MANAGE_MEMBERS.
    async fn member(&self, ctx: &Context<'_>, #[graphql(desc = "Their id.")] id: MemberId) -> Option<Result<Member>> {
        if_found(async { members::find(ctx.app(), ctx.staff()?, id).await.map(Member) }).await
    }

    /// Staff with MANAGE_MEMBERS: the departments that members are in.
    async fn departments(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
    ) -> Option<Result<Vec<String>>> {
        or_null(async { members::departments(ctx.app(), across(ctx, restaurant_id).await?).await }).await
    }

    /// Staff with MANAGE_MEMBERS: the roster as a spreadsheet that `memberImport` takes, or its activation codes.
    async fn member_export(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "Omitted: the whole roster.")] filter: Option<MemberFilter>,
        #[graphql(default = false, desc = "True gives the codes that still work, by department.")]
        activation_codes: bool,
        #[graphql(default_with = "SheetFormat::Xlsx", desc = "The kind of file.")] format: SheetFormat,
    ) -> Option<Result<Download>> {
        or_null(async {
            let (grant, filter) = (across(ctx, restaurant_id).await?, filter.unwrap_or_default());
            downloads::members(
                ctx.app(),
                ctx.session()?,
                grant,
                filter,
                activation_codes,
                format,
                ctx.caller().language,
            )
        })
        .await
    }
}

#[derive(Default)]
pub struct MemberMutation;

#[Object]
impl MemberMutation {
    /// Staff with MANAGE_MEMBERS: adds a person to the restaurant's roster, with an empty wallet.
    async fn member_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "The person.")] input: MemberInput,
    ) -> Result<MemberPayload> {
        MemberPayload::of(async { members::create(ctx.app(), across(ctx, restaurant_id).await?, input).await }).await
    }

    /// Staff with MANAGE_MEMBERS.
    async fn member_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The member.")] id: MemberId,
        #[graphql(desc = "What changes.")] input: MemberPatch,
    ) -> Result<MemberPayload> {
        MemberPayload::of(members::update(ctx.app(), ctx.staff()?, id, input)).await
    }

    /// Staff with MANAGE_WALLETS: their cash has been handed over, and their subsidy lapses.
    async fn member_leave(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The member.")] id: MemberId,
        #[graphql(desc = "The wallet's `cash`. If that is another amount, the answer is PRICE_CHANGED.")]
        paid_out: Money,
    ) -> Result<MemberPayload> {
        MemberPayload::of(credits::leave(ctx.app(), ctx.staff()?, id, paid_out)).await
    }

    /// Staff with MANAGE_MEMBERS: ends their password and their link to WeChat, and gives them a new `activationCode`.
    async fn member_password_reset(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The member.")] id: MemberId,
        #[graphql(default = 14, desc = "How long the code works.")] valid_days: i32,
    ) -> Result<MemberPayload> {
        MemberPayload::of(membership::reset(ctx.app(), ctx.staff()?, id, valid_days)).await
    }

    /// Staff with MANAGE_MEMBERS: gives a code to each active member who has not activated.
    async fn activation_codes_issue(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "Omitted: the whole roster.")] filter: Option<MemberFilter>,
        #[graphql(default = 14, desc = "How long they work.")] valid_days: i32,
        #[graphql(default = false, desc = "True also replaces the codes that still work.")] replace: bool,
    ) -> Result<ActivationCodesPayload> {
        ActivationCodesPayload::of(async {
            activation::issue(
                ctx.app(),
                across(ctx, restaurant_id).await?,
                filter.unwrap_or_default(),
                valid_days,
                replace,
            )
            .await
        })
        .await
    }

    /// Staff with MANAGE_MEMBERS: adds the people of an xlsx or CSV file, and updates those that it numbers, all or none.
    async fn member_import(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "The spreadsheet.")] file: Upload,
        #[graphql(default = false, desc = "True checks it and reports, and changes nothing.")] dry_run: bool,
        #[graphql(default_with = "TextEncoding::Utf8", desc = "For CSV.")] encoding: TextEncoding,
    ) -> Result<MemberImportPayload> {
        MemberImportPayload::of(async {
            let grant = across(ctx, restaurant_id).await?;
            spreadsheet::import(ctx.app(), grant, sheets::Upload { bytes: file.bytes(ctx)?, encoding }, dry_run).await
        })
        .await
    }
}
