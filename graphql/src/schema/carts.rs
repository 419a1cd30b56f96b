//! Carts and quotes.

use async_graphql::{Context, ID, Object};
use canteen_domain::{
    Result,
    carts::{self, Edit},
    pricing::{self, OrderLineInput},
    wallets::claims::{self, BadgeInput},
};
use canteen_entities::{
    BranchId, CartLineId, ItemId, Meal, Money, OptionId, OrderId,
    cart::{self, PartChoice},
    order::{Fulfilment, Line},
};

use super::{
    items::Item,
    payload::{UserError, payload},
};
use crate::context::{Resolving, grant, or_null};

pub struct Cart(pub cart::Model);

/// What a diner means to order at a branch. It holds no portions and fixes no price.
#[Object]
impl Cart {
    /// Differs by diner and branch.
    async fn id(&self) -> ID {
        ID(format!("{}.{}", self.0.diner_id, self.0.branch_id))
    }

    /// Where.
    async fn branch_id(&self) -> BranchId {
        self.0.branch_id
    }

    /// In the order in which they were added.
    async fn lines(&self) -> Vec<CartLine<'_>> {
        self.0.lines.iter().map(CartLine).collect()
    }

    /// What it would cost now, with a line for each of its own.
    async fn quote(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Omitted: the one being served.")] meal: Option<Meal>,
        #[graphql(default_with = "Fulfilment::Pickup", desc = "How it would reach the diner.")] fulfilment: Fulfilment,
    ) -> Option<Result<Quote>> {
        Some(
            pricing::quote(
                ctx.app(),
                ctx.diner().ok(),
                None,
                self.0.branch_id,
                meal,
                fulfilment,
                &carts::line_inputs(&self.0),
            )
            .await
            .map(Quote),
        )
    }
}

pub struct CartLine<'a>(&'a cart::CartLine);

/// Some portions of one item, with one choice of options.
#[Object]
impl CartLine<'_> {
    /// Its id.
    async fn id(&self) -> CartLineId {
        self.0.id
    }

    /// The dish or set meal.
    async fn item_id(&self) -> ItemId {
        self.0.item_id
    }

    /// The item's name when it was added, which is kept even if the item goes.
    async fn name(&self) -> &str {
        &self.0.name
    }

    /// How many portions.
    async fn quantity(&self) -> i32 {
        self.0.quantity
    }

    /// The options chosen, those of its parts included.
    async fn option_ids(&self) -> Vec<&OptionId> {
        self.0.option_ids.iter().chain(self.0.parts.iter().flat_map(|part| part.option_ids.iter().flatten())).collect()
    }

    /// For a set meal: the dish and the options of every part.
    async fn parts(&self) -> &[PartChoice] {
        &self.0.parts
    }
}

pub struct Quote(pricing::Quote);

/// What some lines would cost now, by the same rules as an order. The amounts leave out lines that have a problem.
#[Object]
impl Quote {
    /// The meal that it is for.
    async fn meal(&self) -> Meal {
        self.0.meal
    }

    /// One for each line asked about, in the same order.
    async fn lines(&self) -> Vec<QuoteLine<'_>> {
        self.0.lines.iter().map(QuoteLine).collect()
    }

    /// The lines, before the discount and fees.
    async fn subtotal(&self) -> Money {
        self.0.subtotal
    }

    /// Off the lines, by the group of the member who asks.
    async fn discount(&self) -> Money {
        self.0.discount
    }

    /// For all portions.
    async fn packaging_fee(&self) -> Money {
        self.0.packaging_fee
    }

    /// For a delivery.
    async fn delivery_fee(&self) -> Money {
        self.0.delivery_fee
    }

    /// Pass it to `orderPlace` as `expectedTotal`.
    async fn total(&self) -> Money {
        self.0.total
    }

    /// Of the lines that can be ordered.
    async fn nutrition(&self) -> canteen_entities::Nutrients {
        self.0.nutrition
    }

    /// The first reason why these lines cannot be ordered now; null if there is none.
    async fn problem(&self) -> Option<UserError> {
        self.0.refusal().cloned().map(UserError)
    }
}

pub struct QuoteLine<'a>(&'a pricing::QuotedLine);

/// One line of a quote.
#[Object]
impl QuoteLine<'_> {
    /// Null if it is no longer on the menu.
    async fn item(&self) -> Option<Item> {
        self.0.item.clone().map(Item::of)
    }

    /// All that was chosen: options, and a set meal's dishes where there was a choice.
    async fn option_names(&self) -> Vec<&str> {
        self.0.priced.iter().flat_map(Line::option_names).collect()
    }

    /// How many portions.
    async fn quantity(&self) -> i32 {
        self.0.input.quantity
    }

    /// With its options; null if the item or an option is no longer offered.
    async fn unit_price(&self) -> Option<Money> {
        self.0.priced.as_ref().map(|line| line.unit_price)
    }

    /// For all its portions; null as `unitPrice` is.
    async fn total(&self) -> Option<Money> {
        self.0.priced.as_ref().map(Line::total)
    }

    /// For a diner who has allergens: why it may not be safe; null if it is. It can still be ordered.
    async fn allergen_warning(&self) -> Option<&canteen_domain::diets::AllergenWarning> {
        self.0.warning.as_ref()
    }

    /// Why it cannot be ordered; null if it can.
    async fn problem(&self) -> Option<UserError> {
        self.0.problem.clone().map(UserError)
    }
}

payload! {
    /// A cart, or why nothing changed.
    CartPayload(cart::Model) {
        /// As it now stands.
        cart: Cart = Cart,
    }
}

#[derive(Default)]
pub struct QuoteQuery;

#[Object]
impl QuoteQuery {
    /// Public: what these lines would cost the caller now. It holds nothing.
    async fn quote(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "What.")] lines: Vec<OrderLineInput>,
        #[graphql(desc = "Omitted: the one being served.")] meal: Option<Meal>,
        #[graphql(default_with = "Fulfilment::Pickup", desc = "How it would reach the diner.")] fulfilment: Fulfilment,
        #[graphql(desc = "With TAKE_ORDERS: what they would cost this member.")] member: Option<BadgeInput>,
    ) -> Option<Result<Quote>> {
        or_null(async {
            let member = match member {
                Some(shown) => claims::holder(ctx.app(), grant(ctx, branch_id).await?, shown).await?,
                None => None,
            };
            pricing::quote(ctx.app(), ctx.diner().ok(), member, branch_id, meal, fulfilment, &lines).await.map(Quote)
        })
        .await
    }
}

async fn edit(ctx: &Context<'_>, branch_id: BranchId, edit: Edit) -> Result<CartPayload> {
    CartPayload::of(carts::edit(ctx.app(), ctx.diner()?, branch_id, edit)).await
}

#[derive(Default)]
pub struct CartMutation;

#[Object]
impl CartMutation {
    /// Diners. A line with the same item and options as one in the cart is added to it.
    async fn cart_add(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "What.")] line: OrderLineInput,
    ) -> Result<CartPayload> {
        edit(ctx, branch_id, Edit::Add(line)).await
    }

    /// Diners. Only what is given changes.
    async fn cart_change(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "A line of the cart.")] line_id: CartLineId,
        #[graphql(desc = "How many portions.")] quantity: Option<i32>,
        #[graphql(desc = "All the options that it has from now on.")] option_ids: Option<Vec<OptionId>>,
        #[graphql(desc = "For a set meal: all that is said of its parts from now on.")] parts: Option<Vec<PartChoice>>,
    ) -> Result<CartPayload> {
        edit(ctx, branch_id, Edit::Change { line_id, quantity, option_ids, parts }).await
    }

    /// Diners.
    async fn cart_remove(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
        #[graphql(desc = "A line of the cart.")] line_id: CartLineId,
    ) -> Result<CartPayload> {
        edit(ctx, branch_id, Edit::Remove(line_id)).await
    }

    /// Diners.
    async fn cart_clear(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "Where.")] branch_id: BranchId,
    ) -> Result<CartPayload> {
        edit(ctx, branch_id, Edit::Clear).await
    }

    /// Its diner: adds an order's lines to the cart at its branch. The cart's quote gives today's prices, and flags
    /// what can no longer be ordered.
    async fn cart_reorder(
        &self,
        ctx: &Context<'_>,
        #[graphql(desc = "The order.")] order_id: OrderId,
    ) -> Result<CartPayload> {
        CartPayload::of(carts::order_again(ctx.app(), ctx.diner()?, order_id)).await
    }
}
