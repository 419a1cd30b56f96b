//! Kitchen printers.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    printing::{self, PrinterInput, spool},
};
use canteen_entities::{
    BranchId, OrderId, PrinterId,
    printer::{self, PaperWidth, TicketLanguage},
};

use super::{
    orders::OrderPayload,
    payload::{DeletePayload, deleted, payload},
    record::record,
};
use crate::context::{Resolving, grant, or_null};

pub struct Printer(printer::Model, usize);

fn printer((record, waiting): printing::Printer) -> Printer {
    Printer(record, waiting)
}

record! {
    /// An ESC/POS network printer, which gets a ticket for each order that reaches the kitchen.
    Printer {
        /// Its id.
        id: PrinterId,
        /// What staff call it.
        name: String,
        /// Its IP address and port.
        address: String,
        /// It prints this station's lines, and those of none. Null: all lines.
        station: Option<String>,
        /// Its roll.
        paper: PaperWidth,
        /// Of the tickets' own words.
        language: TicketLanguage,
        /// Whether it is sent tickets.
        enabled: bool,
        /// Why its last ticket did not print; null if it did.
        problem: Option<String>,
    }
    impl {
        /// How many tickets are due and not printed yet.
        async fn waiting(&self) -> usize {
            self.1
        }
    }
}

payload! {
    /// A printer, or why nothing changed.
    PrinterPayload(printing::Printer) {
        /// As it now stands.
        printer: Printer = printer,
    }
}

#[derive(Default)]
pub struct PrinterQuery;

#[Object]
impl PrinterQuery {
    /// Staff with MANAGE_BRANCHES. Oldest first.
    async fn printers(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
    ) -> Option<Result<Vec<Printer>>> {
        or_null(async {
            Ok(printing::list(ctx.app(), grant(ctx, branch_id).await?).await?.into_iter().map(printer).collect())
        })
        .await
    }
}

#[derive(Default)]
pub struct PrinterMutation;

#[Object]
impl PrinterMutation {
    /// Staff with MANAGE_BRANCHES.
    async fn printer_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "Its settings.")] input: PrinterInput,
    ) -> Result<PrinterPayload> {
        PrinterPayload::of(async { printing::create(ctx.app(), grant(ctx, branch_id).await?, input).await }).await
    }

    /// Staff with MANAGE_BRANCHES: replaces its settings. Its waiting tickets go to the new address.
    async fn printer_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The printer.")] id: PrinterId,
        #[graphql(desc = "Its settings.")] input: PrinterInput,
    ) -> Result<PrinterPayload> {
        PrinterPayload::of(printing::update(ctx.app(), ctx.staff()?, id, input)).await
    }

    /// Staff with MANAGE_BRANCHES. Its waiting tickets are dropped.
    async fn printer_delete(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The printer.")] id: PrinterId,
    ) -> Result<DeletePayload> {
        deleted(printing::delete(ctx.app(), ctx.staff()?, id)).await
    }

    /// Staff with MANAGE_BRANCHES: queues a test ticket. Read `problem` a few seconds later.
    async fn printer_test(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The printer.")] id: PrinterId,
    ) -> Result<PrinterPayload> {
        PrinterPayload::of(spool::test(ctx.app(), ctx.staff()?, id)).await
    }

    /// Staff with HANDLE_ORDERS: prints its tickets again, marked as repeats.
    async fn order_reprint(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] id: OrderId,
    ) -> Result<OrderPayload> {
        OrderPayload::of(spool::reprint(ctx.app(), ctx.staff()?, id)).await
    }
}
