//! Portions. For each count, supplied = left + held + sold, and none of them is negative. An unlimited item is counted
//! too, so that a limit set later takes account of what has been ordered.

pub mod edit;

use std::collections::BTreeMap;

use canteen_entities::{
    BranchId, ItemId, Meal, StockScope,
    item::StockMode,
    message::MessageKind,
    order::{Hold, Line},
    stock::{Column, Entity, Model},
};
use canteen_platform::{rows::Rows, writes::Writes};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};

use crate::{
    Refusal, Result, Text, UserErrorCode,
    catalog::{Choice, Item, Part},
    check::{self, Checked},
    menus::Offer,
    notices::Notice,
    text,
};

type Key = (BranchId, StockScope, ItemId);

fn key(count: &Model) -> Key {
    (count.branch_id, count.scope, count.item_id)
}

pub(crate) fn scope_of(hold: &Hold, meal: Meal) -> StockScope {
    if hold.running { StockScope::Running } else { StockScope::Meal(meal) }
}

pub(crate) fn sold_out(name: &str, left: i64) -> Refusal {
    let message = match left {
        0 => text!("{name} is sold out.", "{name}已售罄。"),
        _ => text!("Only {left} of {name} can still be ordered.", "{name}仅剩 {left} 份。"),
    };
    UserErrorCode::SoldOut.because(message).at("quantity")
}

/// Where portions go, for one order.
#[derive(Clone, Copy)]
pub(crate) enum Move {
    Hold,
    Sell,
    ReleaseHeld,
    ReturnSold,
}

/// The count that an item draws on at one meal, under the rule in force.
#[derive(Clone)]
pub struct Count {
    pub row: Model,
    limited: bool,
    /// Of what is left, for subscribers.
    kept: i64,
    pub marked_sold_out: bool,
}

impl Count {
    /// How many can be ordered; None where that is unlimited.
    pub fn available(&self) -> Option<i64> {
        if self.marked_sold_out { Some(0) } else { self.unkept() }
    }

    fn unkept(&self) -> Option<i64> {
        self.left().map(|left| (left - self.kept).max(0))
    }

    /// As `available`, with what is kept back, and except that marking one meal sold out takes nothing off a shelf.
    pub fn left(&self) -> Option<i64> {
        let Model { supplied, held, sold, marked_sold_out, .. } = self.row;
        if marked_sold_out { Some(0) } else { self.limited.then_some(supplied - held - sold) }
    }
}

/// The counts of some meals, in memory.
#[derive(Default)]
pub(crate) struct Shelves(Rows<Key, Model>);

impl Shelves {
    /// Reads the counts of these meals at these branches, and their running counts.
    pub async fn load(&mut self, db: &impl ConnectionTrait, branches: &[BranchId], meals: &[Meal]) -> Result<()> {
        let scopes = meals.iter().copied().map(StockScope::Meal).chain([StockScope::Running]);
        let counts =
            Entity::find().filter(Column::BranchId.is_in(branches.to_vec())).filter(Column::Scope.is_in(scopes));
        self.0.fill(counts.all(db).await?, key);
        Ok(())
    }

    pub fn flush(&mut self, writes: &mut Writes) {
        writes.put::<Entity>(self.0.take_changed());
    }

    pub fn len(&self) -> usize {
        self.0.values().len()
    }

    pub fn count(&self, offer: Offer, item: &Item) -> Count {
        let running = item.stock.as_ref().is_some_and(|rule| rule.mode == StockMode::Running);
        self.count_in(offer, if running { StockScope::Running } else { StockScope::Meal(offer.meal) }, item.id)
    }

    /// The item may have been deleted, or have moved to the other kind of count, since an order drew on this one.
    fn count_in(&self, offer: Offer, scope: StockScope, item_id: ItemId) -> Count {
        let (branch_id, running) = (offer.catalog.branch.id, scope == StockScope::Running);
        let new =
            Model { branch_id, scope, item_id, supplied: 0, added: Some(0), marked_sold_out: false, held: 0, sold: 0 };
        let mut row = self.0.get(key(&new)).cloned().unwrap_or(new);
        let rule = offer.catalog.item(item_id).and_then(|item| offer.stock_rule(item));
        let portions =
            rule.filter(|rule| (rule.mode == StockMode::Running) == running).map(|rule| i64::from(rule.portions));
        let limit = row.added.map_or(Some(row.supplied), |added| Some(portions? + added));
        // A rule that is lowered takes back nothing that has been ordered.
        row.supplied = limit.unwrap_or_default().max(row.held + row.sold);
        // The rule of a running count says only what it starts with.
        row.added = row.added.filter(|_| !running);
        let of_meal = self.0.get((branch_id, StockScope::Meal(offer.meal), item_id));
        Count {
            row,
            limited: limit.is_some(),
            kept: offer.kept(item_id),
            marked_sold_out: of_meal.is_some_and(|row| row.marked_sold_out),
        }
    }

    /// How many sets' worth of this choice there are; None where that is unlimited.
    fn sets_of(&self, offer: Offer, part: &Part, choice: &Choice) -> Option<i64> {
        if choice.dish.on_sale {
            Some(self.count(offer, &choice.dish).available()? / i64::from(part.quantity))
        } else {
            Some(0)
        }
    }

    /// How many could be ordered, given its dishes' counts too; None where that is unlimited. It is an upper bound for
    /// a set meal in which one dish can be chosen for several parts.
    pub fn portions_left(&self, offer: Offer, item: &Item) -> Option<i64> {
        let mut fixed = BTreeMap::from([(item.id, (item, 1))]);
        for part in item.parts.iter().filter(|part| part.choices.len() == 1) {
            fixed.entry(part.dish().id).or_insert((part.dish(), 0)).1 += i64::from(part.quantity);
        }
        let fixed = fixed.values().filter_map(|(item, each)| Some(self.count(offer, item).available()? / each));
        let of_part = |part: &Part| part.choices.iter().map(|choice| self.sets_of(offer, part, choice)).sum();
        fixed.chain(item.parts.iter().filter_map(of_part)).min()
    }

    pub fn unavailable_dishes(&self, offer: Offer, item: &Item) -> Vec<ItemId> {
        let choices = item.parts.iter().flat_map(|part| part.choices.iter().map(move |choice| (part, choice)));
        check::set(
            choices
                .filter(|(part, choice)| self.sets_of(offer, part, choice) == Some(0))
                .map(|(_, choice)| choice.dish.id)
                .collect(),
        )
    }

    /// Adds what the line takes to `holds`, unless the counts cannot cover it all.
    pub fn reserve(&self, offer: Offer, holds: &mut Vec<Hold>, line: &Line) -> Checked {
        let counted = || line.components().filter_map(|(id, each)| Some((offer.catalog.item(id)?, i64::from(each))));
        for (item, _) in counted() {
            let each: i64 = line.components().filter(|(id, _)| *id == item.id).map(|(_, each)| i64::from(each)).sum();
            let reserved = holds.iter().find(|hold| hold.item == item.id).map_or(0, |hold| hold.portions);
            if let Some(most) = self.count(offer, item).available().map(|left| (left - reserved) / each)
                && most < line.quantity.into()
            {
                let was_chosen = line.parts.iter().any(|part| part.chosen && part.dish == item.id);
                return Err(sold_out(if was_chosen { &item.name } else { &line.name }, most));
            }
        }
        for (item, each) in counted() {
            let portions = each * i64::from(line.quantity);
            match holds.iter_mut().find(|hold| hold.item == item.id) {
                Some(hold) => hold.portions += portions,
                None => holds.push(Hold {
                    item: item.id,
                    portions,
                    running: self.count(offer, item).row.scope == StockScope::Running,
                }),
            }
        }
        Ok(())
    }

    /// For staff, if taking these portions has brought their count down to the branch's mark. They hear once a meal or,
    /// of a running count, once a day.
    pub fn running_low(&self, offer: Offer, hold: &Hold) -> Option<Notice> {
        let (branch, meal) = (&offer.catalog.branch, offer.meal);
        let (mark, left) =
            (i64::from(branch.low_stock_at), self.count_in(offer, scope_of(hold, meal), hold.item).left()?);
        let name = &offer.catalog.item(hold.item).filter(|_| left <= mark && mark < left + hold.portions)?.name;
        let (text, when) = if hold.running {
            (text!("{name} is down to {left}.", "{name}仅剩 {left} 份。"), meal.date.to_string())
        } else {
            let Text { english, chinese } = Text::of_meal(meal);
            (text!("{name} is down to {left} for {english}.", "{chinese}的{name}仅剩 {left} 份。"), meal.to_string())
        };
        let once = Some(format!("stock {} {when}", hold.item));
        Some(Notice { once, ..Notice::new(branch.id, MessageKind::StockLow, hold.item, text) })
    }

    /// Says whether a sold-out mark may have changed.
    pub fn apply(&mut self, offer: Offer, holds: &[Hold], movement: Move) -> bool {
        let (held, sold) = match movement {
            Move::Hold => (1, 0),
            Move::Sell => (-1, 1),
            Move::ReleaseHeld => (-1, 0),
            Move::ReturnSold => (0, -1),
        };
        let mut marks_changed = false;
        for hold in holds {
            let mut count = self.count_in(offer, scope_of(hold, offer.meal), hold.item);
            let before = count.unkept();
            count.row.held += held * hold.portions;
            count.row.sold += sold * hold.portions;
            if !count.limited {
                count.row.supplied = count.row.held + count.row.sold;
            }
            let (after, scarce) = (count.unkept(), offer.catalog.scarce_below(hold.item));
            marks_changed |= before != after && before.min(after).is_some_and(|least| least < scarce);
            self.0.put(key(&count.row), count.row);
        }
        marks_changed
    }
}
