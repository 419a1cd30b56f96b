//! The one path by which carts, orders, payments and visits change, and wallets with them. A batch of commands locks its branches, loads what it
//! needs, decides each command in memory, writes with multi-row statements, commits once, and only then answers.

mod counts;
mod lanes;

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use canteen_entities::{
    BranchId, DinerId, GroupOrderId, Meal, MealSubscriptionId, MemberId, Money, OrderId, PaymentId, TableId, TicketId,
    Timestamp, VisitId, order::Hold, visit,
};

pub use self::{
    counts::Counts,
    lanes::{Lanes, submit, submit_new_order},
};
use crate::{
    App, Refusal, Result,
    carts::Carts,
    catalog::{self, Catalog},
    check::Checked,
    group_orders::Groups,
    idempotency::{Key, Keys},
    log::Locked,
    meal_subscriptions::Subscribers,
    menus::Offer,
    orders::{book::OrderBook, tickets::outcomes::Outcomes},
    payments::Till,
    stock::Move,
    tables::floor::Floor,
    wallets::purse::Purses,
};

pub trait Command: Send + Sync + 'static {
    type Answer: Send + 'static;

    fn branch_id(&self) -> BranchId;

    /// Apart from `needs`, since it is checked before anything else, even that the branch exists.
    fn key(&self) -> Option<&Key> {
        None
    }

    /// Says what `decide` will look at.
    fn needs(&self, catalog: &Catalog, now: Timestamp, needs: &mut Needs);

    /// It must refuse before it changes anything, since its neighbours commit whatever it leaves on the desk.
    fn decide(&self, desk: &mut Desk) -> Result<Self::Answer>;
}

#[derive(Default)]
pub struct Needs {
    pub tickets: BTreeSet<TicketId>,
    pub carts: BTreeSet<(DinerId, BranchId)>,
    /// Each comes with the counts of its meal.
    pub orders: BTreeSet<OrderId>,
    /// Those of `orders` whose payments are needed too.
    pub payments_of: BTreeSet<OrderId>,
    pub top_ups: BTreeSet<PaymentId>,
    /// Besides those that the payments name.
    pub wallets: BTreeSet<MemberId>,
    /// Each comes with the counts of its meal, and the wallets of its members.
    pub groups: BTreeSet<GroupOrderId>,
    pub subscribed: BTreeSet<(MealSubscriptionId, Meal)>,
    pub tables: BTreeSet<TableId>,
    pub visits: BTreeSet<VisitId>,
    /// Visits that are needed with their orders, and those with their payments.
    pub bills: BTreeSet<VisitId>,
    pub meals: BTreeSet<(BranchId, Meal)>,
    pub unpaid_of: BTreeSet<(DinerId, BranchId)>,
}

impl Needs {
    pub fn money_of(&mut self, id: OrderId) {
        self.orders.insert(id);
        self.payments_of.insert(id);
    }
}

/// All that one batch works on.
pub struct Desk {
    pub app: App,
    /// Read under the locks, so that no rule goes by a time from before the wait for them.
    pub now: Timestamp,
    pub log: Locked,
    catalogs: HashMap<BranchId, Arc<Catalog>>,
    pub keys: Keys,
    pub tickets: Outcomes,
    pub carts: Carts,
    pub orders: OrderBook,
    pub till: Till,
    pub purses: Purses,
    pub floor: Floor,
    pub groups: Groups,
    pub subscribers: Subscribers,
    pub counts: Counts,
}

impl Desk {
    pub fn catalog(&self, id: BranchId) -> Checked<Arc<Catalog>> {
        self.catalogs.get(&id).cloned().ok_or_else(|| Refusal::not_found("branchId"))
    }

    pub fn move_portions(&mut self, branch_id: BranchId, meal: Meal, holds: &[Hold], movement: Move) -> Result<()> {
        let catalog = self.catalog(branch_id)?;
        let offer = Offer::in_force(&catalog, meal);
        if self.counts.shelves.apply(offer, holds, movement) {
            self.log.menu_changed(branch_id)?;
        }
        let taken = if matches!(movement, Move::Hold) { holds } else { &[] };
        let mut low = taken.iter().filter_map(|hold| self.counts.shelves.running_low(offer, hold));
        low.try_for_each(|notice| self.log.tell(&self.app, notice))
    }

    pub fn put_visit(&mut self, visit: visit::Model) -> Result<visit::Model> {
        self.floor.visits.put(visit.id, visit.clone());
        self.log.floor_changed(visit.branch_id).map(|()| visit)
    }

    /// `counts` are those that the lane's last batch left.
    async fn open(app: &App, commands: &[Box<dyn lanes::AnyCommand>], mut counts: Counts) -> Result<Self> {
        let branch_ids: BTreeSet<_> = commands.iter().map(|command| command.branch_id()).collect();
        let log = Locked::branches(app, branch_ids).await?;
        let mut catalogs = HashMap::new();
        for head in log.heads() {
            catalogs.insert(head.branch_id, catalog::at(app, head).await?);
        }
        let (now, mut needs) = (app.now(), Needs::default());
        for command in commands {
            if let Some(catalog) = catalogs.get(&command.branch_id()) {
                command.needs(catalog, now, &mut needs);
            }
        }

        let keys = Keys::load(&log.tx, commands.iter().filter_map(|command| command.key()).collect()).await?;
        let tickets = Outcomes::load(&log.tx, &needs.tickets).await?;
        let carts = Carts::load(&log.tx, &needs.carts).await?;
        needs.orders.extend(keys.record_ids().map(OrderId));
        let floor = Floor::load(&log.tx, &needs.tables, &(&needs.visits | &needs.bills)).await?;
        let mut orders = OrderBook::load(&log.tx, &needs.orders).await?;
        needs.payments_of.extend(orders.load_visits(&log.tx, &needs.bills).await?);
        let refunded = orders.values().filter(|order| order.amount_refunded > Money::ZERO);
        let refunded: Vec<i64> = refunded.map(|order| order.id.0).collect();
        let references = needs.payments_of.iter().map(|id| id.0).chain(needs.top_ups.iter().map(|id| id.0));
        let till = Till::load(&log.tx, &Vec::from_iter(references.chain(keys.record_ids())), &refunded).await?;
        let cancellable = orders.values().filter(|order| needs.payments_of.contains(&order.id));
        let their_groups = cancellable.filter_map(|order| order.details.group).collect();
        let groups = Groups::load(&log.tx, their_groups, &mut needs).await?;
        // A key may have been used at a branch that is not locked.
        let changeable = orders.values().filter(|order| catalogs.contains_key(&order.branch_id));
        needs.meals.extend(changeable.map(|order| (order.branch_id, order.meal)));
        counts.load(&log, &needs).await?;
        needs.wallets.extend(till.wallets());
        let purses =
            Purses::lock(&log.tx, &needs.wallets, Vec::from_iter(needs.meals.iter().map(|(_, meal)| *meal))).await?;
        let subscribers = Subscribers::load(&log.tx, &needs.subscribed, &purses).await?;
        Ok(Self {
            app: app.clone(),
            now,
            log,
            catalogs,
            keys,
            tickets,
            carts,
            orders,
            till,
            purses,
            floor,
            groups,
            subscribers,
            counts,
        })
    }

    /// Returns the counts, for the next batch.
    async fn commit(self) -> Result<Counts> {
        let Self {
            app,
            mut log,
            keys,
            tickets,
            carts,
            mut orders,
            till,
            purses,
            floor,
            groups,
            subscribers,
            mut counts,
            ..
        } = self;
        let (has_jobs, has_tickets) = (!till.jobs.is_empty(), !tickets.is_empty());
        orders.flush(&mut log.writes);
        keys.flush(&mut log.writes);
        tickets.flush(&mut log.writes);
        carts.flush(&mut log.writes);
        till.flush(&mut log.writes);
        purses.flush(&mut log.writes);
        floor.flush(&mut log.writes);
        groups.flush(&mut log.writes);
        subscribers.flush(&mut log.writes);
        counts.flush(&mut log.writes);
        let heads = log.commit_then(&app, |events| app.feeds.hand_over(events, &orders)).await?;
        counts.stand_at(&heads);
        if has_jobs {
            app.background.wake_jobs();
        }
        if has_tickets {
            app.background.wake_tickets();
        }
        Ok(counts)
    }
}
