//! Monthly statements of wallets.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    downloads::{self, Download},
    page::PageRequest,
    reports::{
        export::StatementKind,
        statements::{self, Line, Statement},
    },
    sheets::SheetFormat,
};
use canteen_entities::{
    Date, MemberId, RestaurantId,
    statement::{DepartmentAmounts, StatementAmounts},
};
use futures_util::FutureExt;

use super::connection::paged;
use crate::context::{Resolving, across, or_null};

pub struct MemberStatement(Line);

/// One member's month.
#[Object]
impl MemberStatement {
    /// The member.
    async fn member_id(&self) -> MemberId {
        self.0.id
    }

    /// Theirs when the month closed.
    async fn member_number(&self) -> &str {
        &self.0.number
    }

    /// Theirs when the month closed.
    async fn name(&self) -> &str {
        &self.0.name
    }

    /// Over all their departments.
    async fn total(&self) -> StatementAmounts {
        statements::total(&self.0.parts)
    }

    /// More than one if they changed department.
    async fn departments(&self) -> &[DepartmentAmounts] {
        &self.0.parts
    }
}

paged! {
    /// A page of members' months, the longest on the roster first.
    MemberStatementConnection, MemberStatementEdge, MemberStatement(Line)
}

pub struct MonthlyStatement(Statement);

/// A restaurant's wallets over one month. Spending falls to the member's department at the time of the order.
#[Object]
impl MonthlyStatement {
    /// Its first day.
    async fn month(&self) -> Date {
        self.0.record.month
    }

    /// True from five minutes after the month's end, and then nothing here ever changes.
    async fn closed(&self) -> bool {
        self.0.is_closed()
    }

    /// Over all members.
    async fn total(&self) -> StatementAmounts {
        statements::total(&self.0.record.departments)
    }

    /// By name.
    async fn departments(&self) -> &[DepartmentAmounts] {
        &self.0.record.departments
    }

    /// Those who had a balance, or whose wallet moved.
    async fn members(
        &self,
        ctx: &Context<'_>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Result<MemberStatementConnection> {
        let request = PageRequest::new(first, after.as_deref())?;
        self.0.members(ctx.app(), request).boxed().await.map(MemberStatementConnection)
    }

    /// A spreadsheet, in the language of `Accept-Language`. Money that went out is negative.
    async fn export(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Of what.")] kind: StatementKind,
        #[graphql(default_with = "SheetFormat::Xlsx", desc = "The kind of file.")] format: SheetFormat,
    ) -> Result<Download> {
        downloads::statement(ctx.app(), ctx.session()?, &self.0, kind, format, ctx.caller().language)
    }
}

#[derive(Default)]
pub struct StatementQuery;

#[Object]
impl StatementQuery {
    /// Staff with VIEW_REPORTS across the restaurant.
    async fn monthly_statement(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The restaurant.")] restaurant_id: RestaurantId,
        #[graphql(desc = "Any day of the month.")] month: Date,
    ) -> Option<Result<MonthlyStatement>> {
        or_null(async {
            statements::read(ctx.app(), across(ctx, restaurant_id).await?, month).await.map(MonthlyStatement)
        })
        .await
    }
}
