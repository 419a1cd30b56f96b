//! What staff send to edit the catalog, and the checks that it must pass.

use async_graphql::{InputObject, MaybeUndefined};
use canteen_entities::{
    Allergen, CategoryId, ItemId, Money, Nutrition,
    item::{ItemOption, OptionGroup, StockRule},
};

use crate::{
    App, Result,
    check::{self, Checked},
    limits, text,
};

/// A new category.
#[derive(InputObject)]
pub struct CategoryInput {
    /// Unique at the branch.
    pub name: String,
}

/// A new dish.
#[derive(InputObject)]
pub struct DishInput {
    /// A category of the same branch.
    pub category_id: CategoryId,
    /// Unique among the branch's dishes.
    pub name: String,
    /// What the menu says about it.
    pub description: Option<String>,
    /// One portion, before options.
    pub price: Money,
    /// An http or https address, or a path on this server.
    pub image_url: Option<String>,
    /// Whether diners can see and order it.
    #[graphql(default = true)]
    pub on_sale: bool,
    /// Omitted: unlimited.
    pub stock: Option<StockRule>,
    /// Omitted: not declared. Empty: declared free of all.
    pub allergens: Option<Vec<Allergen>>,
    /// Omitted: unknown.
    pub nutrition: Option<Nutrition>,
    /// What a diner may choose.
    pub option_groups: Option<Vec<OptionGroupInput>>,
}

/// Only what is given changes. No edit of a dish touches the portions already sold.
#[derive(InputObject)]
pub struct DishPatch {
    /// Unique among the branch's dishes.
    pub name: Option<String>,
    /// Null removes it.
    pub description: MaybeUndefined<String>,
    /// Orders already placed keep theirs.
    pub price: Option<Money>,
    /// Stopping a dish stops the set meals that need it.
    pub on_sale: Option<bool>,
    /// Null removes it.
    pub image_url: MaybeUndefined<String>,
}

/// A new set meal.
#[derive(InputObject)]
pub struct SetmealInput {
    /// A category of the same branch.
    pub category_id: CategoryId,
    /// Unique among the branch's set meals.
    pub name: String,
    /// What the menu says about it.
    pub description: Option<String>,
    /// For the whole set, before options.
    pub price: Money,
    /// An http or https address, or a path on this server.
    pub image_url: Option<String>,
    /// It is on sale only while its dishes are too.
    #[graphql(default = true)]
    pub on_sale: bool,
    /// Omitted: limited by its dishes alone.
    pub stock: Option<StockRule>,
    /// Its dishes, each named once.
    pub parts: Vec<SetmealPartInput>,
}

/// A dish of a set meal.
#[derive(InputObject)]
pub struct SetmealPartInput {
    /// A dish of the same branch.
    pub dish_id: ItemId,
    /// How many portions of it one set has.
    #[graphql(default = 1)]
    pub quantity: i32,
}

/// A flavour or an extra.
#[derive(InputObject)]
pub struct OptionGroupInput {
    /// What is being chosen.
    pub name: String,
    /// The fewest options that a line may choose here.
    #[graphql(default = 0)]
    pub min_choices: i32,
    /// The most options that a line may choose here.
    #[graphql(default = 1)]
    pub max_choices: i32,
    /// What there is to choose from.
    pub options: Vec<ItemOptionInput>,
}

/// An option adds only the allergens that it lists.
#[derive(InputObject)]
pub struct ItemOptionInput {
    /// Unique in its group.
    pub name: String,
    /// It may be negative, as long as no choice brings the dish below zero.
    #[graphql(default)]
    pub price_delta: Money,
    /// The allergens that it adds.
    pub allergens: Option<Vec<Allergen>>,
}

pub(super) fn price(price: Money, groups: &[OptionGroup]) -> Checked<Money> {
    check::range("price", price, Money::ZERO..=limits::PRICE)?;
    let cheapest = |group: &OptionGroup| {
        let mut deltas: Vec<Money> = group.options.iter().map(|option| option.price_delta).collect();
        deltas.sort();
        let chosen =
            (0..group.max_choices).zip(deltas).filter(|(i, delta)| *i < group.min_choices || *delta < Money::ZERO);
        chosen.map(|(_, delta)| delta).sum::<Money>()
    };
    if price + groups.iter().map(cheapest).sum() < Money::ZERO {
        let message = text!("Some choice of options would bring the price below zero.", "某些规格组合会使价格低于零。");
        return Err(check::invalid("price", message));
    }
    Ok(price)
}

pub(super) fn description(value: Option<&str>) -> Checked<Option<String>> {
    check::prose("description", value, limits::DESCRIPTION_CHARS)
}

/// Pages put it in an `src`, so it must not be able to name a script.
pub(super) fn image_url(value: Option<&str>) -> Checked<Option<String>> {
    let Some(address) = check::prose("imageUrl", value.map(str::trim), limits::URL_CHARS)? else { return Ok(None) };
    let is_path = address.starts_with('/') && !address.starts_with("//");
    let is_web = url::Url::parse(&address).is_ok_and(|url| matches!(url.scheme(), "http" | "https"));
    // Browsers read a backslash as a slash and skip tabs, either of which could turn a path into a host.
    if !(is_path || is_web) || address.contains(|c: char| c == '\\' || c.is_control()) {
        let message =
            text!("imageUrl must be an http(s) address or a path.", "imageUrl 必须是 http(s) 地址或本站路径。");
        return Err(check::invalid("imageUrl", message));
    }
    Ok(Some(address))
}

pub(super) fn stock(rule: StockRule) -> Checked<StockRule> {
    check::range("stock.portions", rule.portions, 0..=limits::COUNT).map(|_| rule)
}

pub(super) fn allergens(mut listed: Vec<Allergen>) -> Vec<Allergen> {
    listed.sort();
    listed.dedup();
    listed
}

pub(super) fn nutrition(nutrition: Nutrition) -> Checked<Nutrition> {
    for (field, value) in Nutrition::FIELDS.into_iter().zip(nutrition.values()) {
        check::range(field, value.unwrap_or_default(), 0.0..=limits::NUTRIENT).map_err(|bad| bad.at("nutrition"))?;
    }
    Ok(nutrition)
}

pub(super) fn option_groups(app: &App, inputs: Vec<OptionGroupInput>) -> Result<Vec<OptionGroup>> {
    check::count("optionGroups", inputs.len(), 0..=limits::OPTION_GROUPS)?;
    check::each("optionGroups", &inputs, check_group)?;
    let option = |input: ItemOptionInput| {
        let (name, allergens) = (input.name.trim().to_owned(), allergens(input.allergens.unwrap_or_default()));
        Ok(ItemOption { id: app.mint()?, name, price_delta: input.price_delta, allergens })
    };
    let group = |input: OptionGroupInput| {
        Ok(OptionGroup {
            id: app.mint()?,
            name: input.name.trim().to_owned(),
            min_choices: input.min_choices,
            max_choices: input.max_choices,
            options: input.options.into_iter().map(option).collect::<Result<_>>()?,
        })
    };
    inputs.into_iter().map(group).collect()
}

fn check_group(group: &OptionGroupInput) -> Checked {
    check::name("name", &group.name)?;
    check::count("options", group.options.len(), 1..=limits::OPTIONS)?;
    check::range("maxChoices", group.max_choices, 1..=limits::OPTIONS as i32)?;
    check::range("minChoices", group.min_choices, 0..=group.max_choices.min(group.options.len() as i32))?;
    let names = check::each("options", &group.options, |option| {
        check::range("priceDelta", option.price_delta, Money::ZERO - limits::PRICE..=limits::PRICE)?;
        check::name("name", &option.name)
    })?;
    check::first_repeat(names).map_or(Ok(()), |i| Err(check::repeated("name").at(format_args!("options.{i}"))))
}
