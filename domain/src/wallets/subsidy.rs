//! Granting subsidy by rule, and letting it lapse. Each wallet records the last day that it has been granted for, in
//! the transaction that grants it, so no period is granted twice whichever group its member moves to.

use std::collections::BTreeSet;

use canteen_entities::{
    BranchId, Date, MemberId, Money, RestaurantId, branch,
    job::JobKind,
    ledger_entry::{HouseAccount, LedgerEntryKind},
    member::{self, MemberStatus},
    member_group::{SubsidyExpiry, SubsidyPeriod, SubsidyRule},
    wallet::{Column, Draw, Entity, Terms},
};
use canteen_platform::writes::Writes;
use sea_orm::{ColumnTrait, Condition, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait};

use super::purse::{Memo, Purse, Purses, lapsed_before};
use crate::{App, Result, accounts::office::Office, branches, catalog, jobs::NewJobs, members::groups};

/// Small, so that no diner waits long for their wallet.
const CHUNK: u64 = 250;

/// Has what is due granted as soon as this transaction commits.
pub(crate) async fn ask_for_grants(app: &App, office: &mut Office, restaurant_id: RestaurantId) -> Result<()> {
    if let Some(first) = branches::first_of(&office.tx, restaurant_id).await? {
        let mut jobs = NewJobs::default();
        jobs.add(app, first.id, JobKind::GrantSubsidies, first.id.0)?;
        jobs.flush(&mut office.writes);
    }
    Ok(())
}

/// Does nothing at any branch but a restaurant's first.
pub(crate) async fn renew(app: &App, branch_id: BranchId) -> Result<()> {
    let restaurant_id = catalog::require(app, "branchId", branch_id).await?.branch.restaurant_id;
    let first = branches::first_of(app.db.reader(), restaurant_id).await?.filter(|first| first.id == branch_id);
    let Some(first) = first else { return Ok(()) };
    let today = first.time_zone.date_at(app.now());
    let mut due = Condition::any().add(Column::NextExpiry.lt(lapsed_before(today)));
    for group in groups::of_restaurant(app.db.reader(), restaurant_id).await? {
        let Some(rule) = &group.subsidy else { continue };
        let active = member::Entity::find()
            .filter(member::Column::GroupId.eq(group.id))
            .filter(member::Column::Status.eq(MemberStatus::Active));
        let behind = Condition::any()
            .add(Column::GrantedThrough.is_null())
            .add(Column::GrantedThrough.lt(today.plus_days(rule.days_ahead)));
        due = due.add(
            Condition::all()
                .add(behind)
                .add(Column::Id.in_subquery(active.select_only().column(member::Column::Id).into_query())),
        );
    }

    let due =
        Entity::find().filter(Column::RestaurantId.eq(restaurant_id)).filter(due).select_only().column(Column::Id);
    let due: Vec<MemberId> = due.order_by_asc(Column::Id).into_tuple().all(app.db.reader()).await?;
    for ids in due.chunks(CHUNK as usize) {
        let tx = app.begin().await?;
        let mut purses = Purses::lock(&tx, &BTreeSet::from_iter(ids.iter().copied()), []).await?;
        for id in ids {
            let purse = purses.edit(*id)?;
            purse.let_lapse(today, app.now());
            grant(purse, &first, &Memo::new(LedgerEntryKind::Grant, HouseAccount::Subsidies, app.now()));
        }
        purses.commit(tx, Writes::default()).await?;
    }
    Ok(())
}

/// Periods that were missed while no server ran are made up, unless their grants would have expired.
fn grant(purse: &mut Purse, branch: &branch::Model, memo: &Memo) {
    let zone = &branch.time_zone;
    let (member, group) = (purse.standing.member.clone(), purse.standing.group.clone());
    let Some((group, rule)) = group.as_ref().and_then(|group| Some((group, group.subsidy.as_ref()?))) else { return };
    if member.status != MemberStatus::Active {
        return;
    }
    let (today, entitled) = (zone.date_at(memo.at), zone.date_at(member.entitled_since.max(group.rule_since)));
    let mut day = purse.wallet.granted_through.map_or(entitled, |last| last.plus_days(1).max(entitled));
    while day <= today.plus_days(rule.days_ahead) {
        let (first, last) = match rule.every {
            SubsidyPeriod::Month => (day.first_of_month(), day.last_of_month()),
            SubsidyPeriod::WorkingDay => (day, day),
        };
        let is_owed = rule.every == SubsidyPeriod::Month || branch.working_days.is_working(day);
        // A month that began under a daily rule is granted for its remaining days.
        let from = if purse.wallet.granted_through.is_some_and(|granted| first <= granted) { day } else { first };
        let days_from = |start: Date| i64::from(start.days_until(last) + 1);
        let (terms, amount) = (terms(rule, from), Money(rule.amount.0 * days_from(from) / days_from(first)));
        if is_owed && terms.until.is_none_or(|end| today <= end) {
            purse.post(Draw { subsidy: Some(terms), amount }, memo);
        }
        purse.wallet.granted_through = Some(last);
        day = last.plus_days(1);
    }
}

fn terms(rule: &SubsidyRule, first: Date) -> Terms {
    let until = match rule.expires {
        SubsidyExpiry::EndOfDay => Some(first),
        SubsidyExpiry::EndOfMonth => Some(first.last_of_month()),
        SubsidyExpiry::EndOfYear => Some(first.last_of_year()),
        SubsidyExpiry::Never => None,
    };
    Terms { from: Some(first), until }
}
