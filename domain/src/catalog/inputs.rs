//! What staff send to edit the catalog, and the checks that it must pass.

use async_graphql::{InputObject, MaybeUndefined};
use canteen_entities::{
    Allergen, CategoryId, ItemId, Json, Money, Nutrition,
    item::{Choice, ItemOption, Model, OptionGroup, Part, StockRule},
};

use crate::{
    App, Result,
    check::{self, Checked},
    limits, text,
};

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
    /// A category of the same branch.
    pub category_id: Option<CategoryId>,
    /// Null: unlimited.
    pub stock: MaybeUndefined<StockRule>,
    /// Null: not declared. Empty: declared free of all.
    pub allergens: MaybeUndefined<Vec<Allergen>>,
    /// Null: unknown.
    pub nutrition: MaybeUndefined<Nutrition>,
    /// All its groups from now on. A group or an option that keeps its name keeps its id.
    pub option_groups: Option<Vec<OptionGroupInput>>,
}

/// Only what is given changes.
#[derive(InputObject)]
pub struct SetmealPatch {
    /// Unique among the branch's set meals.
    pub name: Option<String>,
    /// Null removes it.
    pub description: MaybeUndefined<String>,
    /// Orders already placed keep theirs.
    pub price: Option<Money>,
    /// It is on sale only while its dishes are too.
    pub on_sale: Option<bool>,
    /// Null removes it.
    pub image_url: MaybeUndefined<String>,
    /// A category of the same branch.
    pub category_id: Option<CategoryId>,
    /// Null: limited by its dishes alone.
    pub stock: MaybeUndefined<StockRule>,
    /// All its parts from now on. One that keeps its dish keeps its id.
    pub parts: Option<Vec<SetmealPartInput>>,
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
    /// Its dishes. Name one twice for portions that take different options.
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
    /// What is being chosen, such as "Soup".
    pub name: Option<String>,
    /// What a diner may take in its place.
    #[graphql(default)]
    pub alternatives: Vec<Choice>,
}

/// A flavour or an extra.
#[derive(InputObject)]
pub struct OptionGroupInput {
    /// What is being chosen. Unique in its dish.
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
    /// What it adds to one portion. Omitted: what an option of this name had.
    pub nutrition: MaybeUndefined<Nutrition>,
}

/// The rules of an item's own fields.
pub(super) fn checked(item: Model) -> Checked<Model> {
    let name = check::name("name", &item.name)?;
    price(item.price, &item.option_groups)?;
    check::optional_range("stock.portions", item.stock.as_ref().map(|rule| rule.portions), 0..=limits::COUNT)?;
    check::nutrition("nutrition", item.nutrition.as_deref())?;
    Ok(Model {
        name,
        description: check::prose("description", item.description.as_deref(), limits::DESCRIPTION_CHARS)?,
        image_url: image_url(item.image_url.as_deref())?,
        allergens: item.allergens.as_ref().map(|listed| Json::new(check::set(listed.to_vec()))),
        ..item
    })
}

fn price(price: Money, groups: &[OptionGroup]) -> Checked {
    check::amount("price", price)?;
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
    Ok(())
}

/// Pages put it in an `src`, so it must not be able to name a script.
fn image_url(value: Option<&str>) -> Checked<Option<String>> {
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

/// What keeps its name keeps its id, which carts hold.
pub(super) fn set_options(app: &App, dish: &mut Model, inputs: Vec<OptionGroupInput>) -> Result<()> {
    check::count("optionGroups", inputs.len(), 0..=limits::OPTION_GROUPS)?;
    check::each("optionGroups", &inputs, check_group)?;
    if let Some(i) = check::first_repeat(inputs.iter().map(|group| group.name.trim())) {
        return Err(check::repeated("name").at(format_args!("optionGroups.{i}")).into());
    }
    let group = |input: OptionGroupInput| {
        let name = input.name.trim().to_owned();
        let old = dish.option_groups.iter().find(|old| old.name == name);
        let option = |input: ItemOptionInput| {
            let (name, allergens) = (input.name.trim().to_owned(), check::set(input.allergens.unwrap_or_default()));
            let old = old.and_then(|group| group.options.iter().find(|old| old.name == name));
            Ok(ItemOption {
                id: old.map_or_else(|| app.mint(), |old| Ok(old.id))?,
                name,
                price_delta: input.price_delta,
                allergens,
                nutrition: Option::<Option<_>>::from(input.nutrition).unwrap_or(old.and_then(|old| old.nutrition)),
            })
        };
        Ok(OptionGroup {
            id: old.map_or_else(|| app.mint(), |old| Ok(old.id))?,
            name,
            min_choices: input.min_choices,
            max_choices: input.max_choices,
            options: input.options.into_iter().map(option).collect::<Result<_>>()?,
        })
    };
    dish.option_groups = Json::new(inputs.into_iter().map(group).collect::<Result<_>>()?);
    Ok(())
}

/// A part that keeps its dish keeps its id, which carts hold.
pub(super) fn set_parts(app: &App, setmeal: &mut Model, inputs: Vec<SetmealPartInput>) -> Result<()> {
    check::count("parts", inputs.len(), 1..=limits::PARTS)?;
    let names = check::each("parts", &inputs, check_part)?;
    let mut old = setmeal.parts.to_vec();
    let part = |(input, name): (SetmealPartInput, _)| {
        let same = old.iter().position(|old| old.choices[0].dish_id == input.dish_id);
        let id = same.map_or_else(|| app.mint(), |i| Ok(old.remove(i).id))?;
        let own = Choice { dish_id: input.dish_id, surcharge: Money::ZERO };
        Ok(Part { id, name, quantity: input.quantity, choices: [vec![own], input.alternatives].concat() })
    };
    setmeal.parts = Json::new(inputs.into_iter().zip(names).map(part).collect::<Result<_>>()?);
    Ok(())
}

fn check_part(part: &SetmealPartInput) -> Checked<Option<String>> {
    check::range("quantity", part.quantity, 1..=limits::PART_QUANTITY)?;
    check::count("alternatives", part.alternatives.len(), 0..=limits::PART_CHOICES - 1)?;
    check::each("alternatives", &part.alternatives, |choice| check::amount("surcharge", choice.surcharge))?;
    let dishes = std::iter::once(part.dish_id).chain(part.alternatives.iter().map(|choice| choice.dish_id));
    if let Some(i) = check::first_repeat(dishes) {
        return Err(check::repeated("dishId").at(format_args!("alternatives.{}", i - 1)));
    }
    check::optional_name("name", part.name.as_deref())
}

fn check_group(group: &OptionGroupInput) -> Checked {
    check::name("name", &group.name)?;
    check::count("options", group.options.len(), 1..=limits::OPTIONS)?;
    check::range("maxChoices", group.max_choices, 1..=limits::OPTIONS as i32)?;
    check::range("minChoices", group.min_choices, 0..=group.max_choices.min(group.options.len() as i32))?;
    let names = check::each("options", &group.options, |option| {
        check::range("priceDelta", option.price_delta, Money::ZERO - limits::PRICE..=limits::PRICE)?;
        check::nutrition("nutrition", option.nutrition.value())?;
        check::name("name", &option.name)
    })?;
    check::first_repeat(names).map_or(Ok(()), |i| Err(check::repeated("name").at(format_args!("options.{i}"))))
}
