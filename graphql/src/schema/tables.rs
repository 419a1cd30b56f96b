//! Tables and their QR codes.

use std::sync::Arc;

use async_graphql::{Context, Object, SimpleObject};
use canteen_domain::{
    Result,
    accounts::access::can,
    branches,
    downloads::{self, Download},
    tables::{self, TableInput},
    visits::{self, view},
};
use canteen_entities::{
    BranchId, TableId,
    dining_table::{self, TableState},
    order::TableName,
};

use super::{
    branches::Branch,
    payload::{DeletePayload, deleted, payload},
    record::record,
    stamp::Stamp,
    visits::Visit,
};
use crate::context::{Resolving, grant, if_found, nullable, or_null};

/// With the floor that it was read from, if it was.
pub struct Table(Arc<dining_table::Model>, Option<Arc<view::Floor>>);

impl Table {
    fn alone(table: Arc<dining_table::Model>) -> Self {
        Self(table, None)
    }

    pub fn all_on(floor: Arc<view::Floor>) -> Vec<Self> {
        floor.tables.iter().map(|table| Self(table.clone(), Some(floor.clone()))).collect()
    }

    async fn if_managed(&self, ctx: &Context<'_>) -> Result<&dining_table::Model> {
        grant::<can::ManageTables>(ctx, self.0.branch_id).await.map(|_| &*self.0)
    }
}

record! {
    /// A table, for staff with SERVE_TABLES.
    Table {
        /// Its id.
        id: TableId,
        /// What it is called.
        name: String,
        /// Such as "Terrace".
        area: Option<String>,
        /// How many it seats.
        seats: Option<i32>,
        /// What is going on there.
        state: TableState,
    }
    impl {
        /// The party that is there.
        async fn visit(&self, ctx: &Context<'_>) -> Option<Result<Visit>> {
            let id = self.0.visit_id?;
            match &self.1 {
                Some(floor) => floor.visits.get(&id).cloned().map(Visit).map(Ok),
                None => nullable(async { Ok(view::find(ctx.app(), ctx.viewer(), id).await?.map(Visit)) }).await,
            }
        }

        /// Staff with MANAGE_TABLES: what its QR code says, which ends in its token.
        async fn link(&self, ctx: &Context<'_>) -> Option<Result<String>> {
            or_null(async { Ok(tables::link(ctx.app(), self.if_managed(ctx).await?)) }).await
        }

        /// Staff with MANAGE_TABLES: its QR code, as an SVG document.
        async fn qr_svg(&self, ctx: &Context<'_>) -> Option<Result<String>> {
            or_null(async { tables::qr_svg(ctx.app(), self.if_managed(ctx).await?).await }).await
        }

        /// Who added it.
        async fn created(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::at_branch(ctx, self.0.branch_id, self.0.created_at, self.0.created_by).await
        }

        /// Who last edited it.
        async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::at_branch(ctx, self.0.branch_id, self.0.updated_at, self.0.updated_by).await
        }
    }
}

/// What a table's QR code stands for. It says nothing of who is there.
#[derive(SimpleObject)]
pub struct TableScan {
    /// Its `tableMode` says whether to order with the token, or to call `tableJoin` first.
    branch: Branch,
    /// The table.
    table: TableName,
}

payload! {
    /// A table, or why nothing changed.
    TablePayload(Arc<dining_table::Model>) {
        /// As it now stands.
        table: Table = Table::alone,
    }
}

payload! {
    /// New tables, or why there are none.
    TablesPayload(Vec<Arc<dining_table::Model>>) {
        /// In the order given.
        tables: Vec<Table> = |all| all.into_iter().map(Table::alone).collect(),
    }
}

#[derive(Default)]
pub struct TableQuery;

#[Object]
impl TableQuery {
    /// Public; null if no table has that token, or has it any longer.
    async fn table_scan(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "What the QR code says, or just its last part.")] token: String,
    ) -> Option<Result<TableScan>> {
        nullable(async {
            let Some(table) = tables::by_token(ctx.app(), &token).await? else { return Ok(None) };
            let (branch, table) =
                (branches::find(ctx.app(), table.branch_id).await?, TableName { table_id: table.id, name: table.name });
            Ok(branch.map(|branch| TableScan { branch: Branch(branch), table }))
        })
        .await
    }

    /// Staff with SERVE_TABLES: all of them, oldest first.
    async fn tables(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
    ) -> Option<Result<Vec<Table>>> {
        or_null(async { view::floor(ctx.app(), grant(ctx, branch_id).await?).await.map(Table::all_on) }).await
    }

    /// Staff with MANAGE_TABLES: a table's QR code, as a PNG file.
    async fn table_qr_export(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The table.")] id: TableId,
    ) -> Option<Result<Download>> {
        if_found(async { downloads::table_code(ctx.app(), ctx.session()?, id).await }).await
    }
}

#[derive(Default)]
pub struct TableMutation;

#[Object]
impl TableMutation {
    /// Staff with MANAGE_TABLES: one table or many, all or none.
    async fn tables_create(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The tables.")] inputs: Vec<TableInput>,
    ) -> Result<TablesPayload> {
        TablesPayload::of(async { tables::create(ctx.app(), grant(ctx, branch_id).await?, inputs).await }).await
    }

    /// Staff with MANAGE_TABLES. It cannot be renamed while a party is there.
    async fn table_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The table.")] id: TableId,
        #[graphql(desc = "All of it.")] input: TableInput,
    ) -> Result<TablePayload> {
        TablePayload::of(tables::update(ctx.app(), ctx.staff()?, id, input)).await
    }

    /// Staff with MANAGE_TABLES: gives it a new QR code. The old one stops working, and a party that is there stays.
    async fn table_token_reset(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The table.")] id: TableId,
    ) -> Result<TablePayload> {
        TablePayload::of(tables::reset_token(ctx.app(), ctx.staff()?, id)).await
    }

    /// Staff with MANAGE_TABLES. IN_USE while a party is there.
    async fn table_delete(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The table.")] id: TableId,
    ) -> Result<DeletePayload> {
        deleted(tables::delete(ctx.app(), ctx.staff()?, id)).await
    }

    /// Staff with SERVE_TABLES: from BEING_CLEARED to FREE.
    async fn table_clear(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The table.")] id: TableId,
    ) -> Result<TablePayload> {
        TablePayload::of(visits::clear(ctx.app(), ctx.staff()?, id)).await
    }
}
