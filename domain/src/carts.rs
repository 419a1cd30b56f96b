//! A stored cart for each diner and branch. It holds nothing and fixes no price.

use std::collections::BTreeSet;

use canteen_entities::{
    BranchId, CartLineId, DinerId, Json, OptionId, OrderId, Timestamp,
    cart::{CartLine, Column, Entity, Model, PartChoice},
    order::{Line, LinePart},
};
use canteen_platform::{db::Tx, rows::Rows, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use crate::{
    App, Refusal, Result,
    accounts::access::Diner,
    catalog::{self, Catalog},
    check::{self, Checked},
    desk::{self, Command, Desk, Needs},
    limits, orders,
    pricing::{self, OrderLineInput},
};

pub enum Edit {
    Add(OrderLineInput),
    Change {
        line_id: CartLineId,
        quantity: Option<i32>,
        option_ids: Option<Vec<OptionId>>,
        parts: Option<Vec<PartChoice>>,
    },
    Remove(CartLineId),
    Clear,
    /// Unchecked, so that a quote can show which of an old order's lines are no longer offered.
    AddAgain(Vec<Line>),
}

/// None if there is no such branch.
pub async fn get(app: &App, diner: &Diner, branch_id: BranchId) -> Result<Option<Model>> {
    let stored = Entity::find_by_id((diner.id, branch_id)).one(app.db.reader()).await?;
    Ok(catalog::get(app, branch_id).await?.map(|_| stored.unwrap_or_else(|| empty(diner.id, branch_id, app.now()))))
}

pub async fn edit(app: &App, diner: &Diner, branch_id: BranchId, edit: Edit) -> Result<Model> {
    diner.take_turn(app).await?;
    desk::submit(app, EditCart { diner_id: diner.id, branch_id, edit }).await
}

/// Adds the lines of one of the diner's orders to their cart at that branch.
pub async fn order_again(app: &App, diner: &Diner, order_id: OrderId) -> Result<Model> {
    let order = orders::search::of_diner(app, diner, "orderId", order_id).await?;
    edit(app, diner, order.branch_id, Edit::AddAgain(order.lines.to_vec())).await
}

pub fn line_inputs(cart: &Model) -> Vec<OrderLineInput> {
    cart.lines.iter().map(input_of).collect()
}

fn input_of(line: &CartLine) -> OrderLineInput {
    let CartLine { item_id, quantity, option_ids, parts, .. } = line.clone();
    OrderLineInput { item_id, quantity, option_ids: Some(option_ids), parts: Some(parts) }
}

/// In one spelling, so that lines which mean the same are equal.
fn cart_line(id: CartLineId, line: &Line) -> CartLine {
    let ids = |options: &[(OptionId, String)]| check::set(options.iter().map(|(id, _)| *id).collect());
    let part = |part: &LinePart| PartChoice {
        part_id: part.part,
        dish_id: Some(part.dish),
        option_ids: Some(ids(&part.options)),
    };
    let (option_ids, parts) = (ids(&line.options), line.parts.iter().map(part).collect());
    CartLine { id, item_id: line.item, name: line.name.clone(), quantity: line.quantity, option_ids, parts }
}

fn is_copy_of(input: &OrderLineInput, line: &CartLine) -> bool {
    (input.item_id, input.option_ids.as_ref(), input.parts.as_ref())
        == (line.item_id, Some(&line.option_ids), Some(&line.parts))
}

fn empty(diner_id: DinerId, branch_id: BranchId, updated_at: Timestamp) -> Model {
    Model { diner_id, branch_id, lines: Json::new(Vec::new()), updated_at }
}

pub(crate) async fn of_diner(db: &impl sea_orm::ConnectionTrait, id: DinerId) -> Result<Vec<Model>> {
    Ok(Entity::find().filter(Column::DinerId.eq(id)).all(db).await?)
}

/// Empties a diner's carts at these locked branches, into those of `to` if anyone is to have them. Where two do not fit
/// in one, the one that was handed over is kept, as it is the one just filled.
pub(crate) async fn hand_over(tx: &Tx, branches: &[BranchId], from: DinerId, to: Option<DinerId>) -> Result<()> {
    let mut writes = Writes::default();
    if let Some(to) = to {
        let theirs = of_diner(tx, to).await?;
        for cart in of_diner(tx, from).await?.into_iter().filter(|cart| branches.contains(&cart.branch_id)) {
            let earlier =
                theirs.iter().filter(|other| other.branch_id == cart.branch_id).flat_map(|other| other.lines.to_vec());
            let lines = merged(earlier.chain(cart.lines.to_vec()).collect()).map_or(cart.lines, Json::new);
            writes.put::<Entity>([&Model { diner_id: to, lines, ..cart }]);
        }
    }
    Entity::delete_many()
        .filter(Column::DinerId.eq(from))
        .filter(Column::BranchId.is_in(branches.to_vec()))
        .exec(tx)
        .await?;
    Ok(writes.run(tx).await?)
}

/// The carts of one batch, in memory.
#[derive(Default)]
pub(crate) struct Carts(Rows<(DinerId, BranchId), Model>);

impl Carts {
    pub async fn load(tx: &Tx, wanted: &BTreeSet<(DinerId, BranchId)>) -> Result<Self> {
        let mut carts = Self::default();
        if !wanted.is_empty() {
            let stored = Entity::find().filter(Column::DinerId.is_in(wanted.iter().map(|(diner, _)| *diner)));
            carts.0.fill(stored.all(tx).await?, |cart| (cart.diner_id, cart.branch_id));
        }
        Ok(carts)
    }

    pub fn flush(mut self, writes: &mut Writes) {
        writes.upsert::<Entity>(self.0.take_changed(), &[Column::Lines, Column::UpdatedAt]);
    }

    pub fn line_inputs(&self, diner_id: DinerId, branch_id: BranchId) -> Vec<OrderLineInput> {
        self.0.get((diner_id, branch_id)).map(line_inputs).unwrap_or_default()
    }

    pub fn holds(&self, diner_id: DinerId, branch_id: BranchId, ordered: &[OrderLineInput]) -> bool {
        let lines = self.0.get((diner_id, branch_id)).map_or(&[][..], |cart| &cart.lines);
        ordered
            .iter()
            .all(|ordered| lines.iter().any(|line| is_copy_of(ordered, line) && ordered.quantity <= line.quantity))
    }

    /// Takes out what has been ordered from the cart. What was added while the order was queued stays.
    pub fn take_out(&mut self, diner_id: DinerId, branch_id: BranchId, ordered: &[OrderLineInput], now: Timestamp) {
        let Some(cart) = self.0.edit((diner_id, branch_id)) else { return };
        cart.updated_at = now;
        let stays = |line: &mut CartLine| {
            line.quantity -=
                ordered.iter().find(|ordered| is_copy_of(ordered, line)).map_or(0, |ordered| ordered.quantity);
            line.quantity > 0
        };
        cart.lines.edit(|lines| lines.retain_mut(stays));
    }
}

struct EditCart {
    diner_id: DinerId,
    branch_id: BranchId,
    edit: Edit,
}

impl Command for EditCart {
    type Answer = Model;

    fn branch_id(&self) -> BranchId {
        self.branch_id
    }

    fn needs(&self, _: &Catalog, _: Timestamp, needs: &mut Needs) {
        needs.carts.insert((self.diner_id, self.branch_id));
    }

    fn decide(&self, desk: &mut Desk) -> Result<Model> {
        let (catalog, key) = (desk.catalog(self.branch_id)?, (self.diner_id, self.branch_id));
        let mut lines = desk.carts.0.get(key).map(|cart| cart.lines.to_vec()).unwrap_or_default();
        let position = |id| lines.iter().position(|line| line.id == id).ok_or_else(|| Refusal::not_found("lineId"));
        // A cart is for no meal in particular, so its quote says what a meal's menu lacks.
        let checked = |input: &OrderLineInput| {
            let item = catalog.item(input.item_id).filter(|item| item.shown);
            pricing::price_line(item.map(|item| (&**item, item.price)), input)
        };
        match &self.edit {
            Edit::Add(input) => lines.push(cart_line(desk.app.mint()?, &checked(input)?)),
            Edit::Change { line_id, quantity, option_ids, parts } => {
                let i = position(*line_id)?;
                let mut input = input_of(&lines[i]);
                input.quantity = quantity.unwrap_or(input.quantity);
                if option_ids.is_some() {
                    input.option_ids.clone_from(option_ids);
                    input.parts.iter_mut().flatten().for_each(|part| part.option_ids = None);
                }
                input.parts = parts.clone().or(input.parts);
                lines[i] = cart_line(*line_id, &checked(&input)?);
            }
            Edit::Remove(line_id) => drop(lines.remove(position(*line_id)?)),
            Edit::Clear => lines.clear(),
            Edit::AddAgain(ordered) => {
                for line in ordered {
                    lines.push(cart_line(desk.app.mint()?, line));
                }
            }
        }
        let cart = Model { lines: Json::new(merged(lines)?), ..empty(self.diner_id, self.branch_id, desk.now) };
        desk.carts.0.put(key, cart.clone());
        Ok(cart)
    }
}

/// Lines of the same item and choices become one, in the place of the first.
fn merged(lines: Vec<CartLine>) -> Checked<Vec<CartLine>> {
    let mut merged: Vec<CartLine> = Vec::new();
    for line in lines {
        match merged.iter_mut().find(|other| {
            (other.item_id, &other.option_ids, &other.parts) == (line.item_id, &line.option_ids, &line.parts)
        }) {
            Some(same) => {
                same.quantity = check::range("quantity", same.quantity + line.quantity, 1..=limits::QUANTITY)?
            }
            None => merged.push(line),
        }
    }
    check::count("lines", merged.len(), 0..=limits::LINES)?;
    Ok(merged)
}
