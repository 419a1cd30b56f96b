use async_graphql::SimpleObject;
use serde::{Deserialize, Serialize};

use super::{meal::Weekday, time::Date};

/// Which days a branch's diners work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkingDays {
    pub weekdays: Vec<Weekday>,
    /// By date, each once.
    pub special: Vec<SpecialDay>,
    /// The years whose holidays are all there, in order.
    pub known_years: Vec<i32>,
}

impl Default for WorkingDays {
    fn default() -> Self {
        Self { weekdays: Weekday::ALL[..5].to_vec(), special: Vec::new(), known_years: Vec::new() }
    }
}

impl WorkingDays {
    pub fn special_day(&self, date: Date) -> Option<&SpecialDay> {
        self.special.binary_search_by_key(&date, |day| day.date).ok().map(|i| &self.special[i])
    }

    pub fn is_working(&self, date: Date) -> bool {
        self.special_day(date).map_or_else(|| self.weekdays.contains(&date.weekday()), |day| day.working)
    }
}

/// A holiday, or a make-up workday.
#[derive(Clone, Debug, PartialEq, SimpleObject, Serialize, Deserialize)]
pub struct SpecialDay {
    /// The day.
    pub date: Date,
    /// True for a make-up workday.
    pub working: bool,
    /// What it is for.
    pub name: Option<String>,
    /// The year of the file that it came from; null if staff entered it.
    pub imported_for: Option<i32>,
}
