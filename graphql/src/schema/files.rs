//! Pictures and spreadsheets, in and out.

use async_graphql::{Context, InputValueError, InputValueResult, Object, Scalar, ScalarType, Value};
use bytes::Bytes;
use canteen_domain::{
    Error, Result,
    catalog::spreadsheet::{self, DishImport},
    downloads::{self, Download},
    images::{self, Image},
    sheets::{self, SheetFormat, TextEncoding},
    text,
};
use canteen_entities::BranchId;

use super::payload::payload;
use crate::context::{Resolving, grant, or_null};

pub struct Upload(String);

/// A file, sent as the GraphQL multipart request specification says. Staff only, and one a request.
#[Scalar]
impl ScalarType for Upload {
    fn parse(value: Value) -> InputValueResult<Self> {
        if let Value::String(name) = value { Ok(Self(name)) } else { Err(InputValueError::expected_type(value)) }
    }

    fn to_value(&self) -> Value {
        Value::String(self.0.clone())
    }
}

impl Upload {
    pub fn bytes(&self, ctx: &Context<'_>) -> Result<Bytes> {
        let missing = || text!("Send the file in a multipart request.", "请通过 multipart 请求上传文件。");
        ctx.caller()
            .files
            .as_ref()
            .and_then(|files| files.get(&self.0))
            .cloned()
            .ok_or_else(|| Error::BadRequest(missing()))
    }
}

payload! {
    /// A stored picture, or why it was not stored.
    ImagePayload(Image) {
        /// The picture.
        image: Image = |image| image,
    }
}

payload! {
    /// What an import did, or up to 100 faults, each with its cell. With any fault it does nothing.
    DishImportPayload(DishImport) {
        /// What it did or, in a dry run, would do.
        import: DishImport = |import| import,
    }
}

#[derive(Default)]
pub struct FileQuery;

#[Object]
impl FileQuery {
    /// Staff with MANAGE_CATALOG: the branch's dishes as a spreadsheet that `dishImport` takes, headed in the language
    /// of `Accept-Language`.
    async fn dish_export(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(default_with = "SheetFormat::Xlsx", desc = "The kind of file.")] format: SheetFormat,
        #[graphql(default = false, desc = "True gives one example row in place of the dishes.")] template: bool,
    ) -> Option<Result<Download>> {
        or_null(async {
            let grant = grant(ctx, branch_id).await?;
            downloads::dishes(ctx.app(), ctx.session()?, grant, format, template, ctx.caller().language)
        })
        .await
    }
}

#[derive(Default)]
pub struct FileMutation;

#[Object]
impl FileMutation {
    /// Staff with MANAGE_CATALOG: stores a JPEG, PNG or WebP picture, upright, resized and without its metadata.
    async fn image_upload(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The picture.")] file: Upload,
    ) -> Result<ImagePayload> {
        ImagePayload::of(images::upload(ctx.app(), ctx.staff()?.at_own_level()?, file.bytes(ctx)?)).await
    }

    /// Staff with MANAGE_CATALOG: adds the dishes of an xlsx or CSV file, and updates those that it names, all or none.
    async fn dish_import(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "The spreadsheet.")] file: Upload,
        #[graphql(default = false, desc = "True checks it and reports, and changes nothing.")] dry_run: bool,
        #[graphql(default_with = "TextEncoding::Utf8", desc = "For CSV.")] encoding: TextEncoding,
    ) -> Result<DishImportPayload> {
        DishImportPayload::of(async {
            let grant = grant(ctx, branch_id).await?;
            spreadsheet::import(ctx.app(), grant, sheets::Upload { bytes: file.bytes(ctx)?, encoding }, dry_run).await
        })
        .await
    }
}
