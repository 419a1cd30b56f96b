//! The one place where prices are worked out. Quotes, carts and orders all come through `price`.

use std::sync::Arc;

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, ItemId, Meal, Money, OptionId,
    order::{Fulfilment, Hold, Line},
};
use serde::{Deserialize, Serialize};

use crate::{
    App, Refusal, Result, UserErrorCode, calendar,
    catalog::{self, Catalog, Item},
    check::{self, Checked},
    limits, menus,
    stock::Shelves,
    text,
};

/// Some portions of one item, with one choice of options.
#[derive(Clone, InputObject, Serialize, Deserialize)]
pub struct OrderLineInput {
    /// A dish or a set meal.
    pub item_id: ItemId,
    /// How many portions.
    #[graphql(default = 1)]
    pub quantity: i32,
    /// From the item's option groups, each within its fewest and most choices.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub option_ids: Option<Vec<OptionId>>,
}

pub struct Quote {
    pub meal: Meal,
    pub lines: Vec<QuotedLine>,
    /// Of the lines that can be ordered, as are the fee and the total.
    pub subtotal: Money,
    pub packaging_fee: Money,
    pub total: Money,
    /// Why it could not be ordered even if every line could.
    pub problem: Option<Refusal>,
    pub(crate) holds: Vec<Hold>,
}

pub struct QuotedLine {
    pub input: OrderLineInput,
    /// None if it is not on the menu.
    pub item: Option<Arc<Item>>,
    /// None if the item or the options are not offered. A sold-out line still has its price.
    pub priced: Option<Line>,
    pub problem: Option<Refusal>,
}

impl Quote {
    /// The first reason why this cannot be ordered.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.problem.as_ref().or_else(|| self.lines.iter().find_map(|line| line.problem.as_ref()))
    }
}

pub(crate) fn price(
    catalog: &Catalog,
    shelves: &Shelves,
    meal: Meal,
    fulfilment: Fulfilment,
    inputs: &[OrderLineInput],
) -> Checked<Quote> {
    check::count("lines", inputs.len(), 0..=limits::LINES)?;
    let mut holds = Vec::new();
    let quote_line = |(i, input): (usize, &OrderLineInput)| {
        let offered = price_line(catalog, input);
        let problem = match &offered {
            Ok((item, _)) => shelves.reserve(&mut holds, item, input.quantity, meal).err(),
            Err(refusal) => Some(refusal.clone()),
        };
        QuotedLine {
            input: input.clone(),
            item: on_menu(catalog, input.item_id).cloned(),
            priced: offered.ok().map(|(_, line)| line),
            problem: problem.map(|refusal| refusal.at(format_args!("lines.{i}"))),
        }
    };
    let lines: Vec<QuotedLine> = inputs.iter().enumerate().map(quote_line).collect();

    let good = lines.iter().filter(|line| line.problem.is_none()).filter_map(|line| line.priced.as_ref());
    let subtotal = good.clone().map(Line::total).sum();
    let packed = if fulfilment == Fulfilment::DineIn { 0 } else { good.map(|line| line.quantity).sum() };
    let packaging_fee = catalog.branch.packaging_fee * packed;
    let total = subtotal + packaging_fee;
    let problem = if lines.is_empty() {
        Some(check::invalid("lines", text!("There is nothing to order.", "还没有选择任何菜品。")))
    } else if total > limits::TOTAL {
        Some(check::invalid("lines", text!("The total is too large for one order.", "订单金额过大。")))
    } else {
        None
    };
    Ok(Quote { meal, lines, subtotal, packaging_fee, total, problem, holds })
}

fn on_menu(catalog: &Catalog, id: ItemId) -> Option<&Arc<Item>> {
    catalog.item(id).filter(|item| item.on_sale)
}

/// Checks and prices one line, stock apart.
pub(crate) fn price_line<'c>(catalog: &'c Catalog, input: &OrderLineInput) -> Checked<(&'c Item, Line)> {
    let quantity = check::range("quantity", input.quantity, 1..=limits::QUANTITY)?;
    let item = on_menu(catalog, input.item_id).ok_or_else(|| {
        UserErrorCode::NotOnMenu.because(text!("This item is not on the menu.", "该商品已不在菜单上。")).at("itemId")
    })?;
    let chosen = input.option_ids.as_deref().unwrap_or_default();
    check::count("optionIds", chosen.len(), 0..=limits::CHOICES)?;

    let (mut unit_price, mut options) = (item.price, Vec::new());
    for (group, portions) in item.option_groups() {
        let before = options.len();
        for option in group.options.iter().filter(|option| chosen.contains(&option.id)) {
            unit_price += option.price_delta * portions;
            options.push((option.id, option.name.clone()));
        }
        let (name, min, max) = (&group.name, group.min_choices, group.max_choices);
        if !(min..=max).contains(&((options.len() - before) as i32)) {
            let message = match min == max {
                true => text!("Choose exactly {min} for {name}.", "“{name}”必须选择 {min} 项。"),
                false => text!("Choose {min} to {max} for {name}.", "“{name}”须选择 {min} 到 {max} 项。"),
            };
            return Err(check::invalid("optionIds", message));
        }
    }
    if options.len() != chosen.len() {
        let message = text!("An option is repeated, or is not one of this item's.", "规格重复，或不属于该商品。");
        return Err(check::invalid("optionIds", message));
    }
    // A dish's reductions can be worth more than a cheap set meal that it is in.
    let unit_price = unit_price.max(Money::ZERO);
    Ok((item, Line { item: item.id, name: item.name.clone(), quantity, unit_price, options }))
}

/// What these lines would cost now. It holds nothing.
pub async fn quote(
    app: &App,
    branch_id: BranchId,
    meal: Option<Meal>,
    fulfilment: Fulfilment,
    lines: &[OrderLineInput],
) -> Result<Quote> {
    catalog::require(app, "branchId", branch_id).await?;
    let menu = menus::get(app, branch_id, meal).await?.ok_or_else(calendar::not_served)?;
    let mut quote = price(&menu.catalog, &menu.shelves, menu.sitting.meal, fulfilment, lines)?;
    quote.problem = calendar::orderable(&menu.catalog.branch, meal, app.now()).err().or(quote.problem);
    Ok(quote)
}
