//! A diner's orders, carts, seats and addresses, across branches.

use canteen_entities::{BranchId, DinerId, RestaurantId};

use crate::{
    App, Result, carts, delivery::addresses, diets, group_orders, inbox, log::Locked, orders::ownership,
    reports::first_meals, visits,
};

/// Locks the branches at which the diner has anything now, and `also` these.
pub async fn lock(app: &App, id: DinerId, also: Vec<BranchId>) -> Result<Locked> {
    let db = app.db.reader();
    let mut branches = ownership::branches(db, id).await?;
    branches.extend(carts::of_diner(db, id).await?.iter().map(|cart| cart.branch_id));
    branches.extend(visits::joined_by(db, id).await?.iter().map(|visit| visit.branch_id));
    branches.extend(group_orders::joined_by(db, id).await?.iter().map(|group| group.branch_id));
    Locked::branches(app, branches.into_iter().chain(also)).await
}

/// With `only_at`, just the orders, groups, messages and carts at one restaurant.
pub async fn hand_over(app: &App, from: DinerId, to: DinerId, only_at: Option<RestaurantId>) -> Result<()> {
    let mut locked = lock(app, from, Vec::new()).await?;
    let wanted = locked.heads().filter(|head| only_at.is_none_or(|id| head.restaurant_id == id));
    let (branches, restaurants): (Vec<BranchId>, _) = wanted.map(|head| (head.branch_id, head.restaurant_id)).unzip();
    first_meals::hand_over(&mut locked, restaurants, from, to).await?;
    inbox::hand_over(&locked.tx, only_at.map(|_| &branches[..]), from, to).await?;
    let mut seats = Vec::new();
    if only_at.is_none() {
        seats = visits::hand_over(&mut locked, from, to).await?;
        addresses::hand_over(&locked.tx, from, Some(to)).await?;
        diets::hand_over(&locked.tx, from, Some(to)).await?;
    }
    group_orders::hand_over(&mut locked, &branches, from, to).await?;
    ownership::hand_over(&locked.tx, &branches, seats, from, to).await?;
    carts::hand_over(&locked.tx, &branches, from, Some(to)).await?;
    locked.commit(app).await
}
