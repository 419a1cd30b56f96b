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
            total.map(tidy)
        }))
    }
}

/// A sum of nutrition, in the order of `Nutrition::FIELDS`: what is known of each value, and whether that is all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Nutrients([f64; 5], u8);

impl Nutrients {
    /// Of no food at all. The default is of food of which nothing is known.
    pub const NONE: Self = Self([0.0; 5], 0b11111);

    pub fn of(nutrition: Option<Nutrition>) -> Self {
        let values = nutrition.as_ref().map(Nutrition::values).unwrap_or_default();
        Self(
            values.map(Option::unwrap_or_default),
            values.iter().enumerate().map(|(i, value)| u8::from(value.is_some()) << i).sum(),
        )
    }

    pub fn plus(self, other: Self, portions: i32) -> Self {
        if portions == 0 {
            return self;
        }
        Self(std::array::from_fn(|i| tidy(self.0[i] + other.0[i] * f64::from(portions))), self.1 & other.1)
    }

    fn amount(&self, i: usize) -> Nutrient {
        Nutrient { at_least: self.0[i], complete: self.1 & (1 << i) != 0 }
    }
}

/// Binary fractions would show 0.1 + 0.2 as 0.30000000000000004.
fn tidy(total: f64) -> f64 {
    (total * 1e6).round() / 1e6
}

/// One value of a sum.
#[derive(SimpleObject)]
pub struct Nutrient {
    /// The sum of what is known.
    at_least: f64,
    /// False if the value of a dish or an option is unknown, so that there may be more.
    complete: bool,
}

/// The nutrition of some food, with its options.
#[async_graphql::Object(name = "NutritionTotal")]
impl Nutrients {
    /// Energy, in kilocalories.
    async fn energy_kcal(&self) -> Nutrient {
        self.amount(0)
    }

    /// Protein, in grams.
    async fn protein_grams(&self) -> Nutrient {
        self.amount(1)
    }

    /// Fat, in grams.
    async fn fat_grams(&self) -> Nutrient {
        self.amount(2)
    }

    /// Carbohydrate, in grams.
    async fn carbohydrate_grams(&self) -> Nutrient {
        self.amount(3)
    }

    /// Sodium, in milligrams.
    async fn sodium_milligrams(&self) -> Nutrient {
        self.amount(4)
    }
}
