//! What an order adds to the totals. It depends on nothing but the order, and on the steps of its timeline that count.

use std::collections::BTreeMap;

use canteen_entities::{
    Date, Money, Sums, leftover,
    order::{Model, Movement, OrderEventKind, Step},
    sums,
    total::{Breakdown, Figures, Span, Takings},
};

use crate::pricing;

sums! {
    pub struct Totals {
        pub figures: Figures,
        pub breakdown: Breakdown,
    }
}

/// One branch's totals, or a change to them.
#[derive(Default)]
pub struct Tally(BTreeMap<Date, Totals>);

/// Whether it became an order in earnest: it reached the kitchen, or was a sale at the counter.
pub fn counts(steps: &[Step]) -> bool {
    steps.iter().any(|step| matches!(step.kind, OrderEventKind::Released | OrderEventKind::Completed))
}

impl Tally {
    /// The order as it stood after `steps` steps.
    pub fn add(&mut self, order: &Model, steps: usize, times: i32) {
        let (steps, mut own) = (&order.timeline[..steps], Self::default());
        own.add_money(order, steps);
        if counts(steps) {
            own.add_service(order, steps);
        }
        self.0.add_times(&own.0, times);
    }

    pub fn add_unsold(&mut self, leftover: &leftover::Model) {
        for (item, name, portions) in leftover.items.iter() {
            self.0.entry(leftover.meal.date).or_default().breakdown.item(*item, name).unsold += portions;
        }
    }

    /// Its days, and the months that they add up to.
    pub fn rows(self) -> BTreeMap<(Span, Date), Totals> {
        let mut rows = BTreeMap::<_, Totals>::new();
        for (date, totals) in self.0 {
            rows.entry((Span::Month, date.first_of_month())).or_default().add_times(&totals, 1);
            rows.insert((Span::Day, date), totals);
        }
        rows
    }

    fn add_money(&mut self, order: &Model, steps: &[Step]) {
        let mut is_counted = false;
        for (i, step) in steps.iter().enumerate() {
            // Money that comes after a cancellation pays for no order.
            is_counted |= step.kind == OrderEventKind::Cancelled;
            let Some(money) = step.money else { continue };
            if money.refund.is_none() {
                self.0.entry(money.date).or_default().figures.paid_orders += i64::from(!is_counted);
                is_counted = true;
                self.add_takings(order, money, Takings { payments: 1, received: money.amount, refunded: Money::ZERO });
                continue;
            }
            let refunded = |amount| Takings { refunded: amount, ..Takings::default() };
            self.add_takings(order, money, refunded(money.amount));
            // A refund goes twice only if a bank returned it, perhaps to go by another method.
            if let Some(earlier) =
                steps[..i].iter().filter_map(|step| step.money).rfind(|other| other.refund == money.refund)
            {
                self.add_takings(order, Movement { method: earlier.method, ..money }, refunded(-money.amount));
            }
        }
    }

    fn add_takings(&mut self, order: &Model, money: Movement, takings: Takings) {
        let Totals { figures, breakdown } = self.0.entry(money.date).or_default();
        figures.received += takings.received;
        figures.refunded += takings.refunded;
        breakdown.periods.entry(order.meal.period).or_default().add_times(&takings, 1);
        breakdown.hours.entry(money.hour).or_default().add_times(&takings, 1);
        breakdown.methods.entry(money.method).or_default().add_times(&takings, 1);
    }

    fn add_service(&mut self, order: &Model, steps: &[Step]) {
        use OrderEventKind::{Cancelled, Completed, Ready, Recalled, RefundGranted, Released, Uncollected};
        let Totals { figures, breakdown } = self.0.entry(order.meal.date).or_default();
        let first = |kind| steps.iter().find(|step| step.kind == kind);
        let ending = steps
            .iter()
            .map(|step| step.kind)
            .rfind(|kind| matches!(kind, Completed | Uncollected | Cancelled | Recalled));
        figures.orders += 1;
        if ending == Some(Cancelled) {
            return;
        }
        figures.valid_orders += 1;
        figures.billed += order.total;
        figures.completed_orders += i64::from(ending == Some(Completed));
        figures.uncollected_orders += i64::from(ending == Some(Uncollected));
        if let Some((released, ready)) = first(Released).zip(first(Ready)) {
            figures.timed_orders += 1;
            figures.seconds_to_ready += (ready.at.0 - released.at.max(order.details.meal_opens_at).0).max(0) / 1000;
        }
        let refunded =
            steps.iter().rfind(|step| step.kind == RefundGranted).map_or(&[][..], |step| &step.portions_refunded);
        for (i, line) in order.lines.iter().enumerate() {
            let back = refunded.get(i).copied().unwrap_or_default();
            let (kept, sold) = (i64::from(line.quantity - back), breakdown.item(line.item, &line.name));
            sold.sold += kept;
            sold.amount += pricing::cost_of_first(line, line.quantity) - pricing::cost_of_first(line, back);
            for (dish, name, each, _) in line.dishes().filter(|_| ending == Some(Uncollected)) {
                breakdown.item(dish, name).uncollected += kept * i64::from(each);
            }
        }
    }
}
