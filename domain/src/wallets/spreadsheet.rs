//! Crediting many wallets from a spreadsheet, once.

use async_graphql::{InputObject, SimpleObject};
use canteen_entities::{
    Date, MemberId, Money, RestaurantId, Timestamp,
    ledger_entry::{HouseAccount, LedgerEntryKind},
    wallet::WalletFund,
    wallet_import,
};
use canteen_files::sheet::{Column, Row};
use canteen_platform::writes::Writes;
use sea_orm::EntityTrait;
use sha2::{Digest, Sha256};

use super::{
    credits,
    purse::{Memo, Purses},
};
use crate::{
    App, Error, Result, UserErrorCode,
    accounts::access::{Grant, can},
    check, limits,
    members::spreadsheet::{NAME_COLUMN, NUMBER_COLUMN, Numbers, digits_as_text, short_text},
    restaurants,
    sheets::{self, Import, Upload, column},
    text, words,
};

const NUMBER: usize = 0;
const NAME: usize = 1;
const AMOUNT: usize = 2;
/// A column that is headed as one fund's is never credited to the other.
const CASH: &[Column] = &columns(&["Top-up", "Credit", "Cash", "充值金额", "充值"]);
const SUBSIDY: &[Column] = &columns(&["Subsidy", "补贴金额", "补贴", "餐补"]);

const fn columns(aliases: &'static [&'static str]) -> [Column; 3] {
    [NUMBER_COLUMN, Column { required: false, ..NAME_COLUMN }, column("Amount", "金额", aliases, true)]
}

/// What a spreadsheet's amounts are.
#[derive(InputObject)]
pub struct WalletImportInput {
    /// Where they go.
    pub fund: WalletFund,
    /// The last day on which subsidy can be spent. Omitted: it never expires.
    pub expires_on: Option<Date>,
    /// Shown on statements, such as "March". The same amounts, on the same terms, are credited again only under another label.
    pub label: Option<String>,
}

/// What an import did or, in a dry run, would do.
#[derive(Clone, SimpleObject)]
pub struct WalletImport {
    /// How many wallets the file credits.
    pub count: usize,
    /// By how much in all.
    pub total: Money,
    /// When the same amounts were credited before. If it is set, nothing was credited now.
    pub credited_before: Option<Timestamp>,
    /// The headers that it does not know, whose columns it passes over.
    pub ignored_columns: Vec<String>,
}

/// Every row, or with any fault none.
pub async fn import(
    app: &App,
    grant: Grant<can::ManageWallets, RestaurantId>,
    upload: Upload,
    input: WalletImportInput,
    dry_run: bool,
) -> Result<WalletImport> {
    sheets::take_turn(app, grant.by()).await?;
    let subsidy = credits::terms(input.fund, input.expires_on, super::today(app, grant.at()).await?)?;
    let label = check::optional_name("label", input.label.as_deref())?;
    let (mut file, rows) =
        Import::read(app, upload, if input.fund == WalletFund::Cash { CASH } else { SUBSIDY }, limits::MEMBERS_AT_ONCE)
            .await?;
    let (mut numbers, places) =
        (Numbers::of(app.db.reader(), grant.at()).await?, restaurants::money_places(app, grant.at()).await?);
    let read = move || {
        let credit = |row: Row| read_row(&mut file, &mut numbers, &row, places).map(|credit| (credit, row));
        (rows.into_iter().filter_map(credit).collect::<Vec<_>>(), file)
    };
    let (rows, mut file) = app.file_work.run(read).await;
    file.verdict()?;
    // By what it credits, so that a file which was saved again, sorted or converted is still the same one.
    let credits = check::set(rows.iter().map(|(credit, _)| *credit).collect());
    let same = serde_json::to_vec(&(input.fund, subsidy, label.as_deref().map(words::fold), &credits))
        .map_err(Error::internal)?;
    let record = wallet_import::Model { id: hex::encode(Sha256::digest(same)), created_at: app.now() };

    let tx = app.begin().await?;
    let mut purses = Purses::lock(&tx, &credits.iter().map(|(id, _)| *id).collect(), []).await?;
    let credited_before =
        wallet_import::Entity::find_by_id(&record.id).one(&tx).await?.map(|earlier| earlier.created_at);
    if credited_before.is_none() && !credits.is_empty() {
        let (kind, account) = match input.fund {
            WalletFund::Cash => (LedgerEntryKind::TopUp, HouseAccount::Imports),
            WalletFund::Subsidy => (LedgerEntryKind::Grant, HouseAccount::Subsidies),
        };
        let memo = Memo { by: Some(grant.by()), reason: label, ..Memo::new(kind, account, app.now()) };
        for ((id, amount), row) in &rows {
            if let Err(refusal) = credits::add(purses.edit(*id)?, subsidy, *amount, &memo) {
                file.fault(row, Some(if refusal.field == ["amount"] { AMOUNT } else { NUMBER }), refusal);
            }
        }
        file.verdict()?;
        if !dry_run {
            let mut writes = Writes::default();
            writes.insert::<wallet_import::Entity>([&record]);
            purses.commit(tx, writes).await?;
        }
    }
    let total = credits.iter().map(|(_, amount)| *amount).sum();
    Ok(WalletImport { count: credits.len(), total, credited_before, ignored_columns: file.ignored_columns })
}

/// None if it is at fault, or credits nothing.
fn read_row(file: &mut Import, numbers: &mut Numbers, row: &Row, places: u32) -> Option<(MemberId, Money)> {
    let (number, name) = (file.required(row, NUMBER, digits_as_text), file.cell(row, NAME, short_text).flatten());
    let amount = file.required(row, AMOUNT, |cell| cell.decimal(places)).map(Money);
    let unknown = || UserErrorCode::NotFound.because(text!("No member has this number.", "没有该编号的会员。"));
    let member = numbers.find(row, &number?).and_then(|found| found.ok_or_else(unknown));
    let member = member.map_err(|refusal| file.fault(row, Some(NUMBER), refusal)).ok()?;
    let letters = |name: &str| words::fold(name).split_whitespace().collect::<String>();
    if name.is_some_and(|name| letters(&name) != letters(&member.name)) {
        let holder = &member.name;
        file.fault(
            row,
            Some(NAME),
            check::invalid("name", text!("This number belongs to {holder}.", "该编号属于{holder}。")),
        );
    }
    Some((member.id, amount.filter(|amount| !amount.is_zero())?))
}
