//! Categories, dishes and set meals.

use std::sync::Arc;

use async_graphql::{Context, Interface, Object, SimpleObject};
use canteen_domain::{Result, catalog, images};
use canteen_entities::{
    Allergen, BranchId, CategoryId, ItemId, Money, Nutrition, PartId, category,
    item::{ItemKind, OptionGroup, StockRule},
};

use super::{record::record, stamp::Stamp};

pub struct Category(pub Arc<category::Model>);

record! {
    /// A section of the menu.
    Category {
        /// Its id.
        id: CategoryId,
        /// Its name.
        name: String,
        /// What it holds; null if dishes and set meals alike.
        kind: Option<ItemKind>,
        /// Whether diners can see and order what it holds.
        enabled: bool,
        /// The part of the kitchen that makes what it holds; null if every station sees it.
        station: Option<String>,
        /// False for drinks and sides, which a subscription never orders as the whole meal.
        mains: bool,
        /// For a copy, the category that was copied first.
        origin_id: Option<CategoryId>,
    }
    impl {
        /// The meals for which automatic plans may choose from it; null for all.
        async fn periods(&self) -> Option<&Vec<canteen_entities::MealPeriod>> {
            self.0.periods.as_deref()
        }

        /// The branch's staff: who created it.
        async fn created(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::at_branch(ctx, self.0.branch_id, self.0.created_at, self.0.created_by).await
        }

        /// The branch's staff: who last changed it.
        async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
            Stamp::at_branch(ctx, self.0.branch_id, self.0.updated_at, self.0.updated_by).await
        }
    }
}

/// A dish or a set meal. An empty `allergens` means none only where `allergensDeclared`.
#[derive(Interface)]
#[allow(clippy::duplicated_attributes, reason = "fields of the same type look like repeats")]
#[graphql(
    field(name = "id", ty = "ItemId", desc = "Its id."),
    field(name = "name", ty = "&str", desc = "Its name."),
    field(name = "description", ty = "Option<&str>", desc = "What the menu says about it."),
    field(name = "price", ty = "Money", desc = "One portion, before options."),
    field(name = "image_url", ty = "Option<&str>", desc = "An address, or a path on this server."),
    field(name = "thumbnail_url", ty = "Option<String>", desc = "A small form of `imageUrl`, if that is an upload."),
    field(name = "branch_id", ty = "BranchId", desc = "Whose it is."),
    field(name = "origin_id", ty = "Option<ItemId>", desc = "For a copy, the item that was copied first."),
    field(name = "on_sale", ty = "bool", desc = "Whether diners can see and order it."),
    field(name = "allergens", ty = "&[Allergen]", desc = "What it contains, before options."),
    field(name = "allergens_declared", ty = "bool", desc = "Whether `allergens` is complete."),
    field(name = "nutrition", ty = "Option<Nutrition>", desc = "Per portion; null if unknown."),
    field(name = "option_groups", ty = "Vec<&OptionGroup>", desc = "What a diner may choose."),
    field(name = "category_id", ty = "CategoryId", desc = "Its section of the menu.")
)]
pub enum Item {
    Dish(Dish),
    Setmeal(Setmeal),
}

impl Item {
    pub fn of(item: Arc<catalog::Item>) -> Self {
        match item.kind {
            ItemKind::Dish => Self::Dish(Dish(item)),
            ItemKind::Setmeal => Self::Setmeal(Setmeal(item)),
        }
    }
}

/// Declares a kind of item: the fields that all kinds have, and then its own.
macro_rules! item {
    ($(#[$doc:meta])* $name:ident { $($own:tt)* }) => {
        pub struct $name(pub Arc<catalog::Item>);

        $(#[$doc])*
        #[Object]
        impl $name {
            /// Its id.
            async fn id(&self) -> ItemId {
                self.0.id
            }

            /// Its name.
            async fn name(&self) -> &str {
                &self.0.name
            }

            /// What the menu says about it.
            async fn description(&self) -> Option<&str> {
                self.0.description.as_deref()
            }

            /// One portion, before options.
            async fn price(&self) -> Money {
                self.0.price
            }

            /// An address, or a path on this server.
            async fn image_url(&self) -> Option<&str> {
                self.0.image_url.as_deref()
            }

            /// A small form of `imageUrl`, if that is an upload.
            async fn thumbnail_url(&self) -> Option<String> {
                self.0.image_url.as_deref().map(images::thumbnail)
            }

            /// Whose it is.
            async fn branch_id(&self) -> BranchId {
                self.0.branch_id
            }

            /// For a copy, the item that was copied first.
            async fn origin_id(&self) -> Option<ItemId> {
                self.0.origin_id
            }

            /// Whether diners can see and order it, as long as its category is enabled.
            async fn on_sale(&self) -> bool {
                self.0.on_sale
            }

            /// What it contains, before options.
            async fn allergens(&self) -> &[Allergen] {
                &self.0.allergens
            }

            /// Whether `allergens` is complete.
            async fn allergens_declared(&self) -> bool {
                self.0.allergens_declared
            }

            /// Per portion; null if unknown.
            async fn nutrition(&self) -> Option<Nutrition> {
                self.0.nutrition
            }

            /// What a diner may choose.
            async fn option_groups(&self) -> Vec<&OptionGroup> {
                self.0.option_groups()
            }

            /// Its section of the menu.
            async fn category_id(&self) -> CategoryId {
                self.0.category_id
            }

            /// How its own portions are counted; null if they are not.
            async fn stock(&self) -> Option<&StockRule> {
                self.0.stock.as_deref()
            }

            /// The branch's staff: who created it.
            async fn created(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
                Stamp::at_branch(ctx, self.0.branch_id, self.0.created_at, self.0.created_by).await
            }

            /// The branch's staff: who last changed it.
            async fn updated(&self, ctx: &Context<'_>) -> Option<Result<Stamp>> {
                Stamp::at_branch(ctx, self.0.branch_id, self.0.updated_at, self.0.updated_by).await
            }

            $($own)*
        }
    };
}

item! {
    /// One thing to eat or drink.
    Dish {}
}

item! {
    /// Dishes at one price. Its nutrition and options are those of its parts' own dishes, and its allergens those of
    /// every dish that could be chosen. It is on sale only while each part has a dish that is, and ordering it takes
    /// their stock as well as its own.
    Setmeal {
        /// Its dishes.
        async fn parts(&self) -> Vec<SetmealPart<'_>> {
            self.0.parts.iter().map(SetmealPart).collect()
        }
    }
}

pub struct SetmealPart<'a>(&'a catalog::Part);

/// A dish of a set meal.
#[Object]
impl SetmealPart<'_> {
    /// Its id.
    async fn id(&self) -> PartId {
        self.0.id
    }

    /// What is being chosen, such as "Soup".
    async fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// What a diner gets who does not choose.
    async fn dish(&self) -> Dish {
        Dish(self.0.dish().clone())
    }

    /// That dish and its alternatives. A menu's `unavailableDishIds` says which cannot be had.
    async fn choices(&self) -> Vec<SetmealChoice> {
        self.0
            .choices
            .iter()
            .map(|choice| SetmealChoice { dish: Dish(choice.dish.clone()), surcharge: choice.surcharge })
            .collect()
    }

    /// How many portions of it one set has.
    async fn quantity(&self) -> i32 {
        self.0.quantity
    }
}

/// A dish that can fill a part of a set meal.
#[derive(SimpleObject)]
pub struct SetmealChoice {
    /// The dish, with options of its own.
    dish: Dish,
    /// Added to each set.
    surcharge: Money,
}
