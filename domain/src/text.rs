//! Messages for people, in each language that the API speaks.

use canteen_entities::{Meal, MealPeriod, order::Fulfilment};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    pub(crate) fn pick<'t>(self, english: &'t str, chinese: &'t str) -> &'t str {
        if self == Self::English { english } else { chinese }
    }
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Text {
    pub english: String,
    pub chinese: String,
}

impl Text {
    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.english, &self.chinese)
    }

    pub(crate) fn of_meal(Meal { date, period }: Meal) -> Self {
        let (english, chinese) = period_names(period);
        Self { english: format!("{date} ({})", english.to_lowercase()), chinese: format!("{date} {chinese}") }
    }
}

pub(crate) fn period_names(period: MealPeriod) -> (&'static str, &'static str) {
    match period {
        MealPeriod::Breakfast => ("Breakfast", "早餐"),
        MealPeriod::Lunch => ("Lunch", "午餐"),
        MealPeriod::Dinner => ("Dinner", "晚餐"),
        MealPeriod::Supper => ("Supper", "夜宵"),
        MealPeriod::AllDay => ("All day", "全天"),
    }
}

pub(crate) fn fulfilment_names(fulfilment: Fulfilment) -> (&'static str, &'static str) {
    match fulfilment {
        Fulfilment::Pickup => ("Pickup", "自取"),
        Fulfilment::DineIn => ("Dine-in", "堂食"),
        Fulfilment::Delivery => ("Delivery", "外送"),
    }
}

/// A message in English and in Simplified Chinese. Both are format strings.
#[macro_export]
macro_rules! text {
    ($english:literal, $chinese:literal $(,)?) => {
        $crate::Text { english: format!($english), chinese: format!($chinese) }
    };
}
