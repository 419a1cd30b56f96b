//! Counts of portions, and their history.

use async_graphql::{Context, ID, Object};
use canteen_domain::{
    Result,
    page::PageRequest,
    stock::edit::{self, Counted, SoldOutInput, StockAddInput, StockSetInput},
};
use canteen_entities::{
    BranchId, ItemId, Meal, StockChangeId, Timestamp,
    stock_change::{self, StockChangeKind},
};

use super::{connection::paged, items::Item, payload::payload, record::record};
use crate::context::{Resolving, grant, or_null};

pub struct StockCount(Counted);

/// An item's portions at a meal: supplied = left + held + sold.
#[Object]
impl StockCount {
    /// Differs by item and meal.
    async fn id(&self) -> ID {
        ID(format!("{}.{}", self.0.item.id, self.0.meal))
    }

    /// The dish or set meal.
    async fn item(&self) -> Item {
        Item::of(self.0.item.clone())
    }

    /// The meal that the count is for; null for running stock.
    async fn meal(&self) -> Option<Meal> {
        self.0.count.row.scope.meal()
    }

    /// All that there have been; null where unlimited.
    async fn supplied(&self) -> Option<i64> {
        Some(self.0.count.left()? + self.0.count.row.held + self.0.count.row.sold)
    }

    /// Those in no order; null where unlimited.
    async fn left(&self) -> Option<i64> {
        self.0.count.left()
    }

    /// Those in orders that wait for payment.
    async fn held(&self) -> i64 {
        self.0.count.row.held
    }

    /// Those in orders that reached the kitchen.
    async fn sold(&self) -> i64 {
        self.0.count.row.sold
    }

    /// Whether staff have marked it sold out for this meal.
    async fn marked_sold_out(&self) -> bool {
        self.0.count.marked_sold_out
    }
}

pub struct StockChange(stock_change::Model);

record! {
    /// One change that staff made to a count.
    StockChange {
        /// Its id.
        id: StockChangeId,
        /// The dish or set meal, which may have gone since.
        item_id: ItemId,
        /// Its name at the time.
        item_name: String,
        /// What they did.
        kind: StockChangeKind,
        /// The portions left before; null if they were unlimited.
        left_before: Option<i64>,
        /// The portions left after; null if they are unlimited.
        left_after: Option<i64>,
        /// The reason that they gave.
        reason: Option<String>,
        /// When.
        at: Timestamp,
    }
    impl {
        /// The meal that it was for; null for running stock.
        async fn meal(&self) -> Option<Meal> {
            self.0.scope.meal()
        }

        /// The employee's username.
        async fn by(&self, ctx: &Context<'_>) -> Result<String> {
            Ok(ctx.loaders().usernames.one(self.0.employee_id).await?.1)
        }
    }
}

paged! {
    /// A page of changes to counts, newest first.
    StockChangeConnection, StockChangeEdge, StockChange(stock_change::Model)
}

payload! {
    /// A count of portions, or why nothing changed.
    StockPayload(Counted) {
        /// As it now stands.
        stock: StockCount = StockCount,
    }
}

#[derive(Default)]
pub struct StockQuery;

#[Object]
impl StockQuery {
    /// Staff with MANAGE_STOCK: every item's count at a meal, in the menu's order.
    async fn stock_counts(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Omitted: the one being served, else the next.")] meal: Option<Meal>,
    ) -> Option<Result<Vec<StockCount>>> {
        or_null(async {
            Ok(edit::counts(ctx.app(), grant(ctx, branch_id).await?, meal).await?.into_iter().map(StockCount).collect())
        })
        .await
    }

    /// Staff with MANAGE_STOCK: what staff have done to counts.
    async fn stock_history(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Omitted: every item.")] item_id: Option<ItemId>,
        #[graphql(desc = "That meal's counts and the running ones. Omitted: every meal.")] meal: Option<Meal>,
        #[graphql(default = 20, desc = "How many, up to 100.")] first: i32,
        #[graphql(desc = "The cursor to go on from.")] after: Option<String>,
    ) -> Option<Result<StockChangeConnection>> {
        or_null(async {
            edit::history(
                ctx.app(),
                grant(ctx, branch_id).await?,
                item_id,
                meal,
                PageRequest::new(first, after.as_deref())?,
            )
            .await
            .map(StockChangeConnection)
        })
        .await
    }
}

#[derive(Default)]
pub struct StockMutation;

#[Object]
impl StockMutation {
    /// Staff with MANAGE_STOCK: adds to what is left, whatever has been sold meanwhile.
    async fn stock_add(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The change.")] input: StockAddInput,
    ) -> Result<StockPayload> {
        StockPayload::of(edit::add(ctx.app(), ctx.staff()?, input)).await
    }

    /// Staff with MANAGE_STOCK: says how many are left.
    async fn stock_set(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The change.")] input: StockSetInput,
    ) -> Result<StockPayload> {
        StockPayload::of(edit::set(ctx.app(), ctx.staff()?, input)).await
    }

    /// Staff with MANAGE_STOCK.
    async fn stock_mark_sold_out(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The mark.")] input: SoldOutInput,
    ) -> Result<StockPayload> {
        StockPayload::of(edit::mark_sold_out(ctx.app(), ctx.staff()?, input)).await
    }
}
