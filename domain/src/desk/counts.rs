//! The counts that orders move. Every write to a branch raises its revision, so while the revision is the one that
//! this writer left, what it remembers is what the database holds, and a batch need not read it again.

use std::collections::{BTreeSet, HashMap, HashSet};

use canteen_entities::{BranchId, Meal};
use canteen_platform::writes::Writes;

use super::Needs;
use crate::{
    Result,
    log::{Head, Locked},
    orders::counters::{PickupCodes, Unpaid},
    slots::Places,
    stock::Shelves,
};

const MOST_REMEMBERED: usize = 50_000;

#[derive(Default)]
pub struct Counts {
    pub shelves: Shelves,
    pub places: Places,
    pub pickup_codes: PickupCodes,
    pub unpaid: Unpaid,
    revisions: HashMap<BranchId, i64>,
    meals: HashSet<(BranchId, Meal)>,
}

impl Counts {
    pub(super) async fn load(&mut self, log: &Locked, needs: &Needs) -> Result<()> {
        let overtaken =
            log.heads().any(|head| self.revisions.get(&head.branch_id).is_some_and(|ours| *ours != head.revision));
        if overtaken || self.meals.len() + self.shelves.len() + self.unpaid.len() > MOST_REMEMBERED {
            *self = Self::default();
        }
        self.revisions.extend(log.heads().map(|head| (head.branch_id, head.revision)));

        let missing = needs.meals.iter().copied().filter(|meal| self.meals.insert(*meal));
        let (branches, meals): (BTreeSet<_>, BTreeSet<_>) = missing.unzip();
        if !meals.is_empty() {
            let (branches, meals) = (Vec::from_iter(branches), Vec::from_iter(meals));
            self.shelves.load(&log.tx, &branches, &meals).await?;
            self.places.load(&log.tx, &branches, &meals).await?;
            self.pickup_codes.load(&log.tx, &branches, &meals).await?;
        }
        self.unpaid.load(&log.tx, &needs.unpaid_of).await
    }

    pub(super) fn flush(&mut self, writes: &mut Writes) {
        self.shelves.flush(writes);
        self.places.flush(writes);
        self.pickup_codes.flush(writes);
    }

    pub(super) fn stand_at(&mut self, heads: &[Head]) {
        self.revisions.extend(heads.iter().map(|head| (head.branch_id, head.revision)));
    }
}
