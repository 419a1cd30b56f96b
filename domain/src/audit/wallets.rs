//! Each wallet against its ledger entries, and those against the payments and refunds that they stand for.

use std::collections::HashMap;

use canteen_entities::{
    MemberId, Money, PaymentId,
    ledger_entry::{self, HouseAccount},
    payment::{self, PaymentMethod, PaymentStatus},
    refund,
    wallet::{self, WalletFund},
};
use canteen_platform::db::Tx;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::{PAGE, Report};
use crate::Result;

/// What payments and refunds say that each wallet has gained from sales, and from providers.
#[derive(Default)]
pub struct Books(HashMap<MemberId, [Money; 2]>);

const ACCOUNTS: [HouseAccount; 2] = [HouseAccount::Sales, HouseAccount::Online];

impl Books {
    pub fn add_sales(&mut self, payments: &[payment::Model], refunds: &[refund::Model]) {
        for (payment, member_id) in payments.iter().filter_map(|payment| Some((payment, payment.member_id?))) {
            let back: Money =
                refunds.iter().filter(|refund| refund.payment_id == payment.id).map(|refund| refund.amount).sum();
            self.0.entry(member_id).or_default()[0] += back - payment.amount;
        }
    }

    async fn add_top_ups(&mut self, tx: &Tx) -> Result<()> {
        let top_ups = payment::Entity::find()
            .filter(payment::Column::MemberId.is_not_null())
            .filter(payment::Column::Method.ne(PaymentMethod::Wallet))
            .filter(payment::Column::Status.eq(PaymentStatus::Succeeded))
            .order_by_asc(payment::Column::Id)
            .limit(PAGE);
        let mut after = PaymentId(0);
        while let page @ [.., last] = &top_ups.clone().filter(payment::Column::Id.gt(after)).all(tx).await?[..] {
            for (amount, member_id) in page.iter().filter_map(|top_up| Some((top_up.amount, top_up.member_id?))) {
                self.0.entry(member_id).or_default()[1] += amount;
            }
            after = last.id;
        }
        Ok(())
    }

    pub async fn compare(mut self, tx: &Tx, report: &mut Report) -> Result<()> {
        self.add_top_ups(tx).await?;
        let (wallets, mut after) = (wallet::Entity::find().order_by_asc(wallet::Column::Id).limit(PAGE), MemberId(0));
        while let page @ [.., last] = &wallets.clone().filter(wallet::Column::Id.gt(after)).all(tx).await?[..] {
            for wallet in page {
                replay(tx, wallet, self.0.remove(&wallet.id).unwrap_or_default(), report).await?;
            }
            (after, report.wallets) = (last.id, report.wallets + page.len());
        }
        report.breaches.extend(self.0.keys().map(|id| format!("wallet {id} has payments, and is missing")));
        Ok(())
    }
}

async fn replay(tx: &Tx, wallet: &wallet::Model, by_payments: [Money; 2], report: &mut Report) -> Result<()> {
    let id = wallet.id;
    let entries = ledger_entry::Entity::find()
        .filter(ledger_entry::Column::MemberId.eq(id))
        .order_by_asc(ledger_entry::Column::Id)
        .limit(PAGE);
    let (mut last, mut cash, mut subsidy, mut by_entries) = (0, Money::ZERO, Money::ZERO, [Money::ZERO; 2]);
    loop {
        let page = entries.clone().filter(ledger_entry::Column::Id.gt(last)).all(tx).await?;
        for entry in &page {
            let balance = if entry.fund == WalletFund::Cash { &mut cash } else { &mut subsidy };
            *balance += entry.amount;
            let fits = entry.id == last + 1 && entry.balance == *balance && *balance >= Money::ZERO;
            report.require(fits, || format!("wallet {id}: entry {} does not follow from those before it", entry.id));
            if let Some(account) = ACCOUNTS.iter().position(|account| *account == entry.account) {
                by_entries[account] += entry.amount;
            }
            last = entry.id;
        }
        if page.len() < PAGE as usize {
            break;
        }
    }
    let held = (wallet.last_entry, wallet.cash, wallet.balance(WalletFund::Subsidy));
    report.require(held == (last, cash, subsidy) && wallet.lots.iter().all(|lot| lot.left > Money::ZERO), || {
        format!("wallet {id}: it holds {} and {}, but its entries come to {cash} and {subsidy}", held.1, held.2)
    });
    for (account, (entered, paid)) in ACCOUNTS.iter().zip(by_entries.into_iter().zip(by_payments)) {
        report.require(entered == paid, || {
            format!("wallet {id}: its entries for {account:?} come to {entered}, but its payments to {paid}")
        });
    }
    Ok(())
}
