//! The workbench, sales and daily closes.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    downloads::{self, Download},
    reports::{
        self, Days,
        closes::DailyClose,
        export::ReportKind,
        sales::{HourSales, ItemSales, MealSales, MethodSales, Sales, SalesDay, SalesFigures},
        workbench::Workbench,
    },
    sheets::SheetFormat,
};
use canteen_entities::{BranchId, Date, RestaurantId};
use futures_util::FutureExt;

use super::list::List;
use crate::context::{Resolving, level, or_null};

pub struct SalesReport(Sales);

/// Sales over a range of business days.
#[Object]
impl SalesReport {
    /// Both ends, and days without any, are included.
    async fn days(&self, ctx: &Context<'_>) -> Result<List<SalesDay>> {
        Ok(self.0.series(ctx.app()).boxed().await?.0.iter().cloned().collect())
    }

    /// All the days together.
    async fn total(&self, ctx: &Context<'_>) -> Result<&SalesFigures> {
        Ok(&self.0.series(ctx.app()).boxed().await?.1)
    }

    /// Most portions first.
    async fn top_items(
        &self,
        ctx: &Context<'_>,
        #[graphql(default = 10, desc = "How many, up to 100.")] first: i32,
    ) -> Result<Vec<ItemSales>> {
        self.0.top_items(ctx.app(), first).boxed().await
    }

    /// What was cooked and then unsold or uncollected, most first.
    async fn waste(&self, ctx: &Context<'_>) -> Result<Vec<ItemSales>> {
        self.0.waste(ctx.app()).boxed().await
    }

    /// The meals for which money moved.
    async fn by_meal(&self, ctx: &Context<'_>) -> Result<Vec<MealSales>> {
        self.0.by_meal(ctx.app()).boxed().await
    }

    /// The hours in which money moved, by the branch's clock.
    async fn by_hour(&self, ctx: &Context<'_>) -> Result<Vec<HourSales>> {
        self.0.by_hour(ctx.app()).boxed().await
    }

    /// The methods by which money moved.
    async fn by_method(&self, ctx: &Context<'_>) -> Result<Vec<MethodSales>> {
        self.0.by_method(ctx.app()).boxed().await
    }
}

pub struct Reports(reports::Reports);

/// The reports of one branch, or of all of a restaurant's. A range has up to 3,660 days.
#[Object]
impl Reports {
    /// Today so far. `workbenchUpdated` follows it.
    async fn workbench(&self, ctx: &Context<'_>) -> Result<Workbench> {
        self.0.workbench(ctx.app()).boxed().await
    }

    /// Sales, items and waste.
    async fn sales(
        &self,
        #[graphql(desc = "The first day.")] from: Date,
        #[graphql(desc = "The last day.")] to: Date,
    ) -> Result<SalesReport> {
        Ok(SalesReport(self.0.sales(Days::new(from, to)?)))
    }

    /// One for each day, up to today.
    async fn closes(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The first day.")] from: Date,
        #[graphql(desc = "The last day.")] to: Date,
    ) -> Result<Vec<DailyClose>> {
        self.0.closes(ctx.app(), Days::new(from, to)?).boxed().await
    }

    /// A spreadsheet, in the language of `Accept-Language`. Money that went out is negative.
    async fn export(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Of what.")] kind: ReportKind,
        #[graphql(desc = "The first day.")] from: Date,
        #[graphql(desc = "The last day.")] to: Date,
        #[graphql(default_with = "SheetFormat::Xlsx", desc = "The kind of file.")] format: SheetFormat,
    ) -> Result<Download> {
        let (days, language) = (Days::new(from, to)?, ctx.caller().language);
        downloads::report(ctx.app(), ctx.session()?, &self.0, kind, days, format, language).boxed().await
    }
}

#[derive(Default)]
pub struct ReportQuery;

#[Object]
impl ReportQuery {
    /// Staff with VIEW_REPORTS. With neither argument, those of their own branch or restaurant.
    async fn reports(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "All of this restaurant's branches.")] restaurant_id: Option<RestaurantId>,
        #[graphql(desc = "One branch.")] branch_id: Option<BranchId>,
    ) -> Option<Result<Reports>> {
        or_null(async {
            reports::Reports::open(ctx.app(), level(ctx, restaurant_id, branch_id).await?).await.map(Reports)
        })
        .await
    }

    /// Staff with VIEW_REPORTS: as `reports { sales }`, for one branch.
    async fn sales_report(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The first day.")] from: Date,
        #[graphql(desc = "The last day.")] to: Date,
    ) -> Option<Result<SalesReport>> {
        or_null(async {
            let reports = reports::Reports::open(ctx.app(), level(ctx, None, Some(branch_id)).await?).await?;
            Ok(SalesReport(reports.sales(Days::new(from, to)?)))
        })
        .await
    }
}
