//! Wallets that a transaction has locked, in memory. `Purse::post` is the one way in which a balance changes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use canteen_entities::{
    BranchId, Date, EmployeeId, Meal, MemberId, Money, OrderId, Timestamp,
    ledger_entry::{self, HouseAccount, LedgerEntryKind},
    member::MemberStatus,
    message::MessageKind,
    order::OrderMember,
    payment::PaymentMethod,
    wallet::{Column, Draw, Entity, Lot, Model, Terms, WalletFund},
};
use canteen_platform::{db::Tx, rows::Rows, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use crate::{
    Error, Refusal, Result, UserErrorCode,
    check::{self, Checked},
    limits,
    members::Standing,
    notices::Notice,
    text,
};

/// A lot is kept for a day past its last, since a meal can run past midnight and branches can be in other time zones.
const GRACE_DAYS: i32 = 1;
/// Lots that began longer ago than this no longer differ by when, so that daily grants do not pile up.
const MERGE_DAYS: i32 = 40;

pub(super) fn lapsed_before(today: Date) -> Date {
    today.plus_days(-GRACE_DAYS)
}

pub(crate) fn insufficient() -> Refusal {
    UserErrorCode::InsufficientFunds.because(text!("There is not enough in the wallet.", "钱包余额不足。"))
}

/// What a ledger entry says besides its amount.
#[derive(Clone)]
pub(crate) struct Memo {
    pub kind: LedgerEntryKind,
    pub account: HouseAccount,
    pub at: Timestamp,
    pub branch_id: Option<BranchId>,
    pub order: Option<(OrderId, Meal)>,
    pub ordered_for: Option<OrderMember>,
    pub method: Option<PaymentMethod>,
    pub by: Option<EmployeeId>,
    pub reason: Option<String>,
}

impl Memo {
    pub fn new(kind: LedgerEntryKind, account: HouseAccount, at: Timestamp) -> Self {
        let method = (account == HouseAccount::Counter).then_some(PaymentMethod::Cash);
        Self { kind, account, at, method, branch_id: None, order: None, ordered_for: None, by: None, reason: None }
    }
}

#[derive(Clone)]
pub(crate) struct Purse {
    pub standing: Standing,
    pub wallet: Model,
    /// By meal, where the member's group has a cap.
    subsidy_spent: BTreeMap<Meal, Money>,
    entries: Vec<ledger_entry::Model>,
}

impl Purse {
    /// Moves money into a lot or, with no terms, into cash. A negative amount must be there to take.
    pub fn post(&mut self, Draw { subsidy, amount }: Draw, memo: &Memo) {
        if amount.is_zero() {
            return;
        }
        match subsidy {
            Some(terms) => self.edit_lots(|lots| lots.push(Lot { terms, left: amount })),
            None => self.wallet.cash += amount,
        }
        if let (Some(_), Some((_, meal))) = (subsidy, memo.order) {
            *self.subsidy_spent.entry(meal).or_default() -= amount;
        }
        let fund = if subsidy.is_some() { WalletFund::Subsidy } else { WalletFund::Cash };
        let ordered_for = memo.ordered_for.as_ref().filter(|member| member.id == self.wallet.id);
        let department = ordered_for.map_or(&self.standing.member.department, |member| &member.department).clone();
        self.wallet.last_entry += 1;
        self.entries.push(ledger_entry::Model {
            member_id: self.wallet.id,
            id: self.wallet.last_entry,
            restaurant_id: self.wallet.restaurant_id,
            kind: memo.kind,
            fund,
            account: memo.account,
            amount,
            balance: self.wallet.balance(fund),
            expires_on: subsidy.and_then(|terms| terms.until),
            branch_id: memo.branch_id,
            order_id: memo.order.map(|(id, _)| id),
            meal: memo.order.map(|(_, meal)| meal),
            employee_id: memo.by,
            reason: memo.reason.clone(),
            department,
            method: memo.method,
            at: memo.at,
        });
    }

    /// Then puts the lots in order, the soonest to expire first, with one for each set of terms.
    fn edit_lots(&mut self, edit: impl FnOnce(&mut Vec<Lot>)) {
        self.wallet.lots.edit(|lots| {
            edit(lots);
            lots.sort_by_key(|lot| (lot.terms.until.is_none(), lot.terms.until, lot.terms.from));
            let add_up = |same: &[Lot]| Lot { terms: same[0].terms, left: same.iter().map(|lot| lot.left).sum() };
            *lots = lots.chunk_by(|a, b| a.terms == b.terms).map(add_up).filter(|lot| !lot.left.is_zero()).collect();
        });
        self.wallet.next_expiry = self.wallet.lots.first().and_then(|lot| lot.terms.until);
    }

    pub fn check_room(&self, field: &str, fund: WalletFund, amount: Money) -> Checked {
        let full = || check::invalid(field, text!("The wallet cannot hold that much.", "超出钱包余额上限。"));
        if self.wallet.balance(fund) + amount > limits::TOTAL { Err(full()) } else { Ok(()) }
    }

    /// Up to `amount`, from the lots whose terms are `usable`.
    pub fn subsidy_for(&self, amount: Money, usable: impl Fn(Terms) -> bool) -> Vec<Draw> {
        let lots = self.wallet.lots.iter().filter(|lot| usable(lot.terms));
        part_of(lots.map(|lot| Draw { subsidy: Some(lot.terms), amount: lot.left }), Money::ZERO, amount)
    }

    /// Pays as much of `amount` for an order's meal as it can: subsidy first, and then cash.
    pub fn spend(&mut self, amount: Money, meal: Meal, memo: &Memo) -> Vec<Draw> {
        let cap = self.standing.group.as_ref().and_then(|group| group.subsidy_per_meal);
        let spent = self.subsidy_spent.get(&meal).copied().unwrap_or_default();
        let allowed = cap.map_or(amount, |cap| (cap - spent).clamp(Money::ZERO, amount));
        let subsidy = self.subsidy_for(allowed, |terms| terms.cover(meal.date));
        let cash = Draw { subsidy: None, amount: self.wallet.cash };
        let draws = part_of(subsidy.into_iter().chain([cash]), Money::ZERO, amount);
        self.take(&draws, memo);
        draws
    }

    /// For their diner, if the cash that is left would not pay for the same again.
    pub fn low_balance(&self, branch_id: BranchId, cash_before: Money) -> Option<Notice> {
        let to = self.standing.member.diner_id.filter(|_| self.wallet.cash < cash_before - self.wallet.cash)?;
        let text = text!(
            "Your wallet would not pay for the same meal again. Please top it up.",
            "钱包余额已不够再支付同样的一餐，请及时充值。"
        );
        Some(Notice { to: Some(to), ..Notice::new(branch_id, MessageKind::BalanceLow, self.wallet.id, text) })
    }

    pub fn take(&mut self, draws: &[Draw], memo: &Memo) {
        draws.iter().for_each(|draw| self.post(Draw { amount: -draw.amount, ..*draw }, memo));
    }

    /// Returns `amount` of a payment of which `earlier` has gone back already, the last drawn first.
    pub fn give_back(&mut self, draws: &[Draw], earlier: Money, amount: Money, memo: &Memo, today: Date) {
        part_of(draws.iter().rev().copied(), earlier, amount).into_iter().for_each(|draw| self.post(draw, memo));
        self.let_lapse(today, memo.at);
    }

    /// Takes out the subsidy that can never be spent again.
    pub fn let_lapse(&mut self, today: Date, now: Timestamp) {
        let has_left = self.standing.member.status == MemberStatus::Left;
        let is_over = |terms: Terms| has_left || terms.until.is_some_and(|last| last < lapsed_before(today));
        let over = self.subsidy_for(self.wallet.balance(WalletFund::Subsidy), is_over);
        self.take(&over, &Memo::new(LedgerEntryKind::Expiry, HouseAccount::Subsidies, now));
        self.edit_lots(|lots| {
            lots.iter_mut().for_each(|lot| _ = lot.terms.from.take_if(|first| *first < today.plus_days(-MERGE_DAYS)));
        });
    }
}

/// The stretch of these draws that starts `skipped` into them and is at most `amount` long.
fn part_of(draws: impl Iterator<Item = Draw>, mut skipped: Money, mut amount: Money) -> Vec<Draw> {
    let within = |draw: Draw| {
        let passed = skipped.min(draw.amount);
        let taken = amount.min(draw.amount - passed);
        (skipped, amount) = (skipped - passed, amount - taken);
        (!taken.is_zero()).then_some(Draw { amount: taken, ..draw })
    };
    draws.filter_map(within).collect()
}

#[derive(Default)]
pub(crate) struct Purses(Rows<MemberId, Purse>);

impl Purses {
    /// Any branch or office lock must have been taken already. `meals` are those that may be paid for.
    pub async fn lock(tx: &Tx, ids: &BTreeSet<MemberId>, meals: impl IntoIterator<Item = Meal>) -> Result<Self> {
        let mut purses = Self::default();
        if ids.is_empty() {
            return Ok(purses);
        }
        // In id order: two branches may be charging the same wallets at once.
        let wallets = Entity::find()
            .filter(Column::Id.is_in(ids.clone()))
            .order_by_asc(Column::Id)
            .lock_exclusive()
            .all(tx)
            .await?;
        let standings = Standing::of_all(tx, ids.clone()).await?;
        let mut spent = subsidy_spent(tx, &standings, meals.into_iter().collect()).await?;
        let mut standings: HashMap<_, _> =
            standings.into_iter().map(|standing| (standing.member.id, standing)).collect();
        let purse = |wallet: Model| {
            let (standing, subsidy_spent) =
                (standings.remove(&wallet.id)?, spent.remove(&wallet.id).unwrap_or_default());
            Some(Purse { standing, wallet, subsidy_spent, entries: Vec::new() })
        };
        purses.0.fill(wallets.into_iter().filter_map(purse), |purse| purse.wallet.id);
        Ok(purses)
    }

    pub fn get(&self, id: MemberId) -> Option<&Purse> {
        self.0.get(id)
    }

    pub fn edit(&mut self, id: MemberId) -> Result<&mut Purse> {
        self.0.edit(id).ok_or_else(|| Error::internal(format_args!("wallet {id} is not locked")))
    }

    pub fn flush(mut self, writes: &mut Writes) {
        let changed = self.0.take_changed();
        writes.insert::<ledger_entry::Entity>(changed.iter().flat_map(|purse| &purse.entries));
        writes.put::<Entity>(changed.iter().map(|purse| &purse.wallet));
    }

    /// For a transaction that holds no other lock.
    pub async fn commit(self, tx: Tx, mut writes: Writes) -> Result<()> {
        self.flush(&mut writes);
        writes.run(&tx).await?;
        // Whatever the error, the commit may have gone through.
        tx.commit().await.map_err(Error::unavailable)
    }
}

async fn subsidy_spent(
    tx: &Tx,
    standings: &[Standing],
    meals: BTreeSet<Meal>,
) -> Result<HashMap<MemberId, BTreeMap<Meal, Money>>> {
    use ledger_entry::Column::{Amount, Fund, Meal, MemberId};
    let is_capped =
        |standing: &&Standing| standing.group.as_ref().is_some_and(|group| group.subsidy_per_meal.is_some());
    let capped: Vec<_> = standings.iter().filter(is_capped).map(|standing| standing.member.id).collect();
    let mut spent = HashMap::<_, BTreeMap<_, Money>>::new();
    if capped.is_empty() || meals.is_empty() {
        return Ok(spent);
    }
    let entries = ledger_entry::Entity::find()
        .filter(MemberId.is_in(capped))
        .filter(Meal.is_in(meals))
        .filter(Fund.eq(WalletFund::Subsidy));
    for (member, meal, amount) in entries.select_only().columns([MemberId, Meal, Amount]).into_tuple().all(tx).await? {
        *spent.entry(member).or_default().entry(meal).or_default() -= amount;
    }
    Ok(spent)
}
