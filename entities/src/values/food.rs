use async_graphql::{Enum, InputObject, SimpleObject};
use serde::{Deserialize, Serialize};

/// The fourteen allergens of EU regulation 1169/2011, which include the eight of China's GB 7718.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Enum, Serialize, Deserialize)]
pub enum Allergen {
    Gluten,
    Crustaceans,
    Eggs,
    Fish,
    Peanuts,
    Soy,
    Milk,
    TreeNuts,
    Celery,
    Mustard,
    Sesame,
    Sulphites,
    Lupin,
    Molluscs,
}

/// Per portion. Null is unknown, never zero.
#[derive(Clone, Copy, Debug, PartialEq, SimpleObject, InputObject, Serialize, Deserialize)]
#[graphql(input_name = "NutritionInput")]
pub struct Nutrition {
    /// Energy, in kilocalories.
    pub energy_kcal: Option<f64>,
    /// Protein, in grams.
    pub protein_grams: Option<f64>,
    /// Fat, in grams.
    pub fat_grams: Option<f64>,
    /// Carbohydrate, in grams.
    pub carbohydrate_grams: Option<f64>,
    /// Sodium, in milligrams.
    pub sodium_milligrams: Option<f64>,
}

impl Nutrition {
    /// The API's names for `values`.
    pub const FIELDS: [&str; 5] = ["energyKcal", "proteinGrams", "fatGrams", "carbohydrateGrams", "sodiumMilligrams"];

    pub fn values(&self) -> [Option<f64>; 5] {
        [self.energy_kcal, self.protein_grams, self.fat_grams, self.carbohydrate_grams, self.sodium_milligrams]
    }

    pub fn from_values(values: [Option<f64>; 5]) -> Self {
        let [energy_kcal, protein_grams, fat_grams, carbohydrate_grams, sodium_milligrams] = values;
        Self { energy_kcal, protein_grams, fat_grams, carbohydrate_grams, sodium_milligrams }
    }

    /// The sum over dishes and their portions. A value that any dish lacks is unknown in the sum.
    pub fn sum(portions: &[(Self, i32)]) -> Self {
        Self::from_values(std::array::from_fn(|i| {
            let total: Option<f64> = portions.iter().map(|(dish, n)| Some(dish.values()[i]? * f64::from(*n))).sum();
            // Binary fractions would show 0.1 + 0.2 as 0.30000000000000004.
            total.map(|total| (total * 1e6).round() / 1e6)
        }))
    }
}
