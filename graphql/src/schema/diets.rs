//! What a diner avoids and aims for.

use async_graphql::{Context, Object};
use canteen_domain::{
    Result,
    diets::{self, DietPatch},
};
use canteen_entities::{Allergen, Nutrition, diet};

use super::{payload::payload, record::record};
use crate::context::Resolving;

pub struct Diet(pub diet::Model);

record! {
    /// What a diner has said of themselves. Only they can reach it.
    Diet {
        /// What they must avoid, besides what a restaurant's roster says.
        allergens: Vec<Allergen>,
    }
    impl {
        /// For one day.
        async fn targets(&self) -> Option<&Nutrition> {
            self.0.targets.as_deref()
        }
    }
}

payload! {
    /// A diet, or why nothing changed.
    DietPayload(diet::Model) {
        /// As it now stands.
        diet: Diet = Diet,
    }
}

#[derive(Default)]
pub struct DietMutation;

#[Object]
impl DietMutation {
    /// Diners.
    async fn diet_update(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "What changes.")] input: DietPatch,
    ) -> Result<DietPayload> {
        DietPayload::of(diets::update(ctx.app(), ctx.diner()?, input)).await
    }
}
