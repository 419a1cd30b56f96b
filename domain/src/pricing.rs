//! The one place where prices are worked out. Quotes, carts and orders all come through `price`.

use std::sync::Arc;

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, ItemId, Meal, Money, Nutrients, OptionId,
    cart::PartChoice,
    order::{Fulfilment, Hold, Line, LinePart},
};
use serde::{Deserialize, Serialize};

use crate::{
    App, Refusal, Result, UserErrorCode,
    accounts::access::Diner,
    calendar,
    catalog::{self, Item, Part},
    check::{self, Checked},
    diets::{self, AllergenWarning},
    limits, members,
    menus::{self, Offer},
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
    /// For a set meal: a dish and options for each part that needs saying. The others have their own dishes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parts: Option<Vec<PartChoice>>,
}

pub struct Quote {
    pub meal: Meal,
    pub lines: Vec<QuotedLine>,
    /// Of the lines that can be ordered, as are the fees and the total.
    pub subtotal: Money,
    pub discount: Money,
    pub packaging_fee: Money,
    pub delivery_fee: Money,
    pub total: Money,
    /// Why it could not be ordered even if every line could.
    pub problem: Option<Refusal>,
    /// Set by `quote`, as its lines' warnings are.
    pub nutrition: Nutrients,
    pub(crate) holds: Vec<Hold>,
}

pub struct QuotedLine {
    pub input: OrderLineInput,
    /// None if it is not on the menu.
    pub item: Option<Arc<Item>>,
    /// None if the item or the options are not offered. A sold-out line still has its price.
    pub priced: Option<Line>,
    pub warning: Option<AllergenWarning>,
    pub problem: Option<Refusal>,
}

impl Quote {
    /// The first reason why this cannot be ordered.
    pub fn refusal(&self) -> Option<&Refusal> {
        self.problem.as_ref().or_else(|| self.lines.iter().find_map(|line| line.problem.as_ref()))
    }
}

pub(crate) fn price(
    offer: Offer,
    shelves: &Shelves,
    fulfilment: Fulfilment,
    inputs: &[OrderLineInput],
    discount_percent: i32,
) -> Checked<Quote> {
    check::count("lines", inputs.len(), 0..=limits::LINES)?;
    let mut holds = Vec::new();
    let quote_line = |(i, input): (usize, &OrderLineInput)| {
        let item = offer.item(input.item_id);
        let priced = price_line(item.map(|item| (&**item, offer.price(item))), input);
        let problem =
            priced.as_ref().map_err(Clone::clone).and_then(|line| shelves.reserve(offer, &mut holds, line)).err();
        QuotedLine {
            input: input.clone(),
            item: item.cloned(),
            priced: priced.ok(),
            warning: None,
            problem: problem.map(|refusal| refusal.at(format_args!("lines.{i}"))),
        }
    };
    let mut lines: Vec<QuotedLine> = inputs.iter().enumerate().map(quote_line).collect();
    let discount = share_out_discount(&mut lines, discount_percent);

    let branch = &offer.catalog.branch;
    let good = lines.iter().filter(|line| line.problem.is_none()).filter_map(|line| line.priced.as_ref());
    let subtotal = good.clone().map(Line::total).sum();
    let packed = if fulfilment == Fulfilment::DineIn { 0 } else { good.map(|line| line.quantity).sum() };
    let packaging_fee = branch.packaging_fee * packed;
    let delivery = branch.delivery.as_deref().filter(|_| fulfilment == Fulfilment::Delivery);
    let delivery_fee = delivery.map_or(Money::ZERO, |rules| rules.fee);
    let total = subtotal - discount + packaging_fee + delivery_fee;
    let problem = if !branch.fulfilments.contains(&fulfilment) {
        Some(
            UserErrorCode::Closed
                .because(text!("This branch does not offer that.", "本店不提供该用餐方式。"))
                .at("fulfilment"),
        )
    } else if lines.is_empty() {
        Some(check::invalid("lines", text!("There is nothing to order.", "还没有选择任何菜品。")))
    } else if total > limits::TOTAL {
        Some(check::invalid("lines", text!("The total is too large for one order.", "订单金额过大。")))
    } else if delivery.is_some_and(|rules| subtotal < rules.minimum) && lines.iter().all(|line| line.problem.is_none())
    {
        Some(
            UserErrorCode::BelowMinimum
                .because(text!("This is less than the minimum for delivery.", "未达到起送金额。"))
                .at("lines"),
        )
    } else {
        None
    };
    Ok(Quote {
        meal: offer.meal,
        lines,
        subtotal,
        discount,
        packaging_fee,
        delivery_fee,
        total,
        problem,
        nutrition: Nutrients::NONE,
        holds,
    })
}

/// Takes the percentage off the lines that can be ordered, to the nearest minor unit. Each line gets the rounded
/// discount of the lines so far, less what the earlier ones got, so the shares add up.
fn share_out_discount(lines: &mut [QuotedLine], percent: i32) -> Money {
    let (mut subtotal, mut discount) = (Money::ZERO, Money::ZERO);
    for line in lines.iter_mut().filter(|line| line.problem.is_none()).filter_map(|line| line.priced.as_mut()) {
        subtotal += line.total();
        line.discount = Money((subtotal * percent + Money(50)).0 / 100) - discount;
        discount += line.discount;
    }
    discount
}

/// What the first `portions` of a line cost after its discount. The odd minor units go to the earliest.
pub(crate) fn cost_of_first(line: &Line, portions: i32) -> Money {
    let (net, quantity) = ((line.total() - line.discount).0, i64::from(line.quantity));
    Money(net / quantity) * portions + Money((net % quantity).min(portions.into()))
}

fn not_on_menu(field: &str) -> Refusal {
    UserErrorCode::NotOnMenu.because(text!("This item is not on the menu.", "该商品已不在菜单上。")).at(field)
}

/// Checks and prices one line, stock apart, given its item and the item's price if it is offered.
pub(crate) fn price_line(offered: Option<(&Item, Money)>, input: &OrderLineInput) -> Checked<Line> {
    let quantity = check::range("quantity", input.quantity, 1..=limits::QUANTITY)?;
    let (item, price) = offered.ok_or_else(|| not_on_menu("itemId"))?;
    let (wanted, given) = (input.option_ids.as_deref().unwrap_or_default(), input.parts.as_deref().unwrap_or_default());
    check::count("optionIds", wanted.len(), 0..=limits::CHOICES)?;
    check::count("parts", given.len(), 0..=limits::PARTS)?;
    check::each("parts", given, |choice| {
        item.parts.iter().find(|part| part.id == choice.part_id).map(drop).ok_or_else(|| Refusal::not_found("partId"))
    })?;
    if let Some(i) = check::first_repeat(given.iter().map(|choice| choice.part_id)) {
        return Err(check::repeated("partId").at(format_args!("parts.{i}")));
    }

    let (extra, options) = choose_options(item, wanted)?;
    let mut line = Line {
        item: item.id,
        name: item.name.clone(),
        quantity,
        unit_price: price + extra,
        discount: Money::ZERO,
        options,
        parts: Vec::new(),
        stations: Vec::new(),
    };
    for part in &item.parts {
        let (extra, chosen) = choose_part(part, given, wanted)?;
        line.unit_price += extra;
        line.parts.push(chosen);
    }
    all_taken(wanted, line.options.iter().chain(line.parts.iter().flat_map(|part| &part.options)))?;
    // A dish's reductions can be worth more than a cheap set meal that it is in, or than its price on a menu.
    line.unit_price = line.unit_price.max(Money::ZERO);
    Ok(line)
}

/// A part's dish and options, and what they add to one set. `shared` are the options of the whole line.
fn choose_part(part: &Part, given: &[PartChoice], shared: &[OptionId]) -> Checked<(Money, LinePart)> {
    let position = given.iter().position(|choice| choice.part_id == part.id);
    let at = |refusal: Refusal| match position {
        Some(i) => refusal.at(format_args!("parts.{i}")),
        None => refusal.instead_at("parts"),
    };
    let dish_id = position.and_then(|i| given[i].dish_id).unwrap_or(part.dish().id);
    let choice = part.choices.iter().find(|choice| choice.dish.id == dish_id && choice.dish.on_sale);
    let choice = choice.ok_or_else(|| at(not_on_menu("dishId")))?;
    let (each, options) = match position.and_then(|i| given[i].option_ids.as_deref()) {
        Some(own) => {
            check::count("optionIds", own.len(), 0..=limits::CHOICES).map_err(at)?;
            let chosen = choose_options(&choice.dish, own).map_err(at)?;
            all_taken(own, chosen.1.iter()).map(|()| chosen).map_err(at)?
        }
        None => choose_options(&choice.dish, shared)?,
    };
    let (name, quantity, chosen) = (choice.dish.name.clone(), part.quantity, part.choices.len() > 1);
    Ok((choice.surcharge + each * quantity, LinePart { part: part.id, dish: dish_id, name, quantity, chosen, options }))
}

/// Those of `wanted` that are the dish's own options, and what they add to one portion of it.
fn choose_options(dish: &Item, wanted: &[OptionId]) -> Checked<(Money, Vec<(OptionId, String)>)> {
    let (mut extra, mut options) = (Money::ZERO, Vec::new());
    for group in dish.record.option_groups.iter() {
        let before = options.len();
        for option in group.options.iter().filter(|option| wanted.contains(&option.id)) {
            extra += option.price_delta;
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
    Ok((extra, options))
}

fn all_taken<'o>(wanted: &[OptionId], taken: impl Iterator<Item = &'o (OptionId, String)> + Clone) -> Checked {
    let stray = |(i, id): (usize, &OptionId)| wanted[..i].contains(id) || taken.clone().all(|(taken, _)| taken != id);
    if wanted.iter().enumerate().any(stray) {
        let message = text!("An option is repeated, or is not one of this item's.", "规格重复，或不属于该商品。");
        return Err(check::invalid("optionIds", message));
    }
    Ok(())
}

/// What these lines would cost now, for `diner` or, at the counter, for a `member`. It holds nothing.
pub async fn quote(
    app: &App,
    diner: Option<&Diner>,
    member: Option<canteen_entities::member::Model>,
    branch_id: BranchId,
    meal: Option<Meal>,
    fulfilment: Fulfilment,
    lines: &[OrderLineInput],
) -> Result<Quote> {
    catalog::require(app, "branchId", branch_id).await?;
    let menu = menus::get(app, branch_id, meal).await?.ok_or_else(calendar::not_served)?;
    let of_diner = |diner: &Diner| (Some(diner.id), diner.member_id(menu.head.restaurant_id));
    let eater = member.map(|member| (member.diner_id, Some(member.id))).or(diner.map(of_diner)).unwrap_or_default();
    let discount = members::discount_percent(app, eater.1).await?;
    let mut quote = price(menu.offer(), &menu.shelves, fulfilment, lines, discount)?;
    let avoided = diets::avoided_by(app, eater).await?;
    for QuotedLine { priced, warning, problem, .. } in &mut quote.lines {
        let Some(line) = priced else { continue };
        *warning = diets::warning(&menu.catalog, line, &avoided);
        quote.nutrition = quote
            .nutrition
            .plus(diets::nutrition_of(&menu.catalog, line), if problem.is_none() { line.quantity } else { 0 });
    }
    quote.problem = calendar::orderable(&menu.catalog.branch, meal, app.now()).err().or(quote.problem);
    Ok(quote)
}
