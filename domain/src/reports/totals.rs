//! The stored totals: following the events, and counting afresh from the orders. Whoever writes them holds the
//! restaurant's outbox lock.

use std::collections::{BTreeMap, HashMap};

use canteen_entities::{
    BranchId, Json, OrderId, RestaurantId, Sums, event, leftover, order, outbox_progress,
    total::{Column, Entity, Model, Span},
};
use canteen_platform::{db::Tx, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::{
    first_meals::{self, FirstMeals},
    tally::{Tally, Totals},
};
use crate::{
    App, Result,
    outbox::{self, Happenings},
};

const PAGE: u64 = 1000;

/// Takes each order out as it stood before these events, and puts it in as it stood after them.
fn add_changes(tally: &mut Tally, firsts: &mut FirstMeals, restaurant_id: RestaurantId, happenings: &Happenings) {
    let mut spans = BTreeMap::new();
    for (order, place, _) in happenings.steps() {
        spans.entry(order.id).or_insert((order, place, place)).2 = place + 1;
    }
    for (order, before, after) in spans.into_values() {
        tally.add(order, before, -1);
        tally.add(order, after, 1);
        firsts.add(restaurant_id, order, before..after);
    }
}

pub(crate) async fn follow(
    tx: &Tx,
    writes: &mut Writes,
    restaurant_id: RestaurantId,
    happenings: &[Happenings],
) -> Result<()> {
    let mut firsts = FirstMeals::default();
    for page in happenings {
        let mut tally = Tally::default();
        add_changes(&mut tally, &mut firsts, restaurant_id, page);
        add(tx, writes, page.branch_id, tally).await?;
    }
    firsts.save(tx, writes).await
}

fn contents(row: &Model) -> Totals {
    Totals { figures: (*row.figures).clone(), breakdown: (*row.breakdown).clone() }
}

/// Adds to what is stored.
pub(super) async fn add(tx: &Tx, writes: &mut Writes, branch_id: BranchId, tally: Tally) -> Result<()> {
    let mut rows = tally.rows();
    if rows.is_empty() {
        return Ok(());
    }
    // With the spans named, it is a look-up by key.
    let stored =
        Entity::find().filter(Column::BranchId.eq(branch_id)).filter(Column::Span.is_in([Span::Day, Span::Month]));
    for row in stored.filter(Column::FirstDay.is_in(rows.keys().map(|(_, day)| *day))).all(tx).await? {
        rows.entry((row.span, row.first_day)).and_modify(|change| change.add_times(&contents(&row), 1));
    }
    let row = |((span, first_day), totals): (_, Totals)| Model {
        branch_id,
        span,
        first_day,
        figures: Json::new(totals.figures),
        breakdown: Json::new(totals.breakdown),
    };
    writes.put::<Entity>(&Vec::from_iter(rows.into_iter().map(row)));
    Ok(())
}

/// A branch's totals, from its orders, as they should be at its `progress`.
pub(crate) struct Recount {
    progress: outbox_progress::Model,
    /// Of the orders that have later events: how many steps count.
    steps: HashMap<OrderId, usize>,
    tally: Tally,
}

impl Recount {
    pub async fn begin(tx: &Tx, progress: outbox_progress::Model) -> Result<Self> {
        let later = event::Entity::find()
            .filter(event::Column::BranchId.eq(progress.branch_id))
            .filter(event::Column::Number.gt(progress.last_event));
        let later = later.order_by_desc(event::Column::Number).all(tx).await?;
        Ok(Self {
            progress,
            steps: later.iter().map(|event| (event.order_id, event.step as usize)).collect(),
            tally: Tally::default(),
        })
    }

    pub fn add(&mut self, order: &order::Model, firsts: &mut FirstMeals) {
        let steps = self.steps.get(&order.id).map_or(order.version(), |steps| order.version().min(*steps));
        self.tally.add(order, steps, 1);
        firsts.add(self.progress.restaurant_id, order, 0..steps);
    }

    async fn finish(mut self, tx: &Tx) -> Result<Tally> {
        let leftovers = leftover::Entity::find().filter(leftover::Column::BranchId.eq(self.progress.branch_id));
        leftovers.all(tx).await?.iter().for_each(|leftover| self.tally.add_unsold(leftover));
        Ok(self.tally)
    }

    /// Where the stored totals say something else.
    pub async fn differences(self, tx: &Tx) -> Result<Vec<String>> {
        let id = self.progress.branch_id;
        let (mut expected, stored) = (self.finish(tx).await?.rows(), Entity::find().filter(Column::BranchId.eq(id)));
        for row in stored.all(tx).await? {
            expected.entry((row.span, row.first_day)).or_default().add_times(&contents(&row), -1);
        }
        let wrong = expected.into_iter().filter(|(_, difference)| !difference.is_nothing());
        Ok(wrong
            .map(|((span, date), _)| {
                format!("branch {id}: its totals for the {span:?} of {date} are not those of its orders")
            })
            .collect())
    }
}

/// Counts every restaurant's totals afresh, beside servers that are running. Says how many orders there were.
pub async fn rebuild(app: &App) -> Result<usize> {
    let all = outbox_progress::Entity::find().select_only().column(outbox_progress::Column::RestaurantId).distinct();
    let mut orders = 0;
    for id in all.into_tuple().all(app.db.reader()).await? {
        orders += rebuild_one(app, id).await?;
    }
    Ok(orders)
}

async fn rebuild_one(app: &App, id: RestaurantId) -> Result<usize> {
    let (snapshot, mut firsts, mut recounts, mut orders) =
        (app.db.snapshot().await?, FirstMeals::default(), HashMap::new(), 0);
    for progress in
        outbox_progress::Entity::find().filter(outbox_progress::Column::RestaurantId.eq(id)).all(&snapshot).await?
    {
        let (branch_id, mut after) = (progress.branch_id, OrderId(0));
        let mut recount = Recount::begin(&snapshot, progress).await?;
        let all = order::Entity::find()
            .filter(order::Column::BranchId.eq(branch_id))
            .order_by_asc(order::Column::Id)
            .limit(PAGE);
        while let page @ [.., last] = &all.clone().filter(order::Column::Id.gt(after)).all(&snapshot).await?[..] {
            page.iter().filter(|order| outbox::is_readable(order)).for_each(|order| recount.add(order, &mut firsts));
            (after, orders) = (last.id, orders + page.len());
        }
        recounts.insert(branch_id, recount);
    }
    let wrong = firsts.keep_differences(&snapshot, recounts.keys().map(|id| id.0).chain([id.0]).collect()).await?;
    snapshot.commit().await?;

    // Only what has happened since is counted under the lock.
    let (tx, mut writes) = (app.begin().await?, Writes::default());
    for now in outbox::lock(&tx, [id]).await? {
        let start = outbox_progress::Model { last_event: 0, ..now };
        let mut recount = recounts.remove(&now.branch_id).unwrap_or(Recount {
            progress: start,
            steps: HashMap::new(),
            tally: Tally::default(),
        });
        while recount.progress.last_event < now.last_event {
            let page = Happenings::read(&tx, now.branch_id, recount.progress.last_event, now.last_event).await?;
            add_changes(&mut recount.tally, &mut firsts, id, &page);
            recount.progress.last_event = page.through;
        }
        Entity::delete_many().filter(Column::BranchId.eq(now.branch_id)).exec(&tx).await?;
        add(&tx, &mut writes, now.branch_id, recount.finish(&tx).await?).await?;
    }
    first_meals::forget(&tx, wrong).await?;
    firsts.save(&tx, &mut writes).await?;
    writes.run(&tx).await?;
    tx.commit().await?;
    Ok(orders)
}
