//! Batches the look-ups of one request, so that its SQL statements do not grow with its page.

use std::{collections::HashMap, fmt::Debug, hash::Hash};

use canteen_domain::{
    App, Error, Result,
    accounts::{diners, employees, roles, sign_in},
    branches,
    diets::{self, Eater},
    meal_subscriptions::{self, Stretch},
    members::{self, groups},
    orders, payments, restaurants,
    wallets::{self, Wallet},
};
use canteen_entities::{
    Allergen, BranchId, DinerId, EmployeeId, MemberGroupId, MemberId, OrderId, RestaurantId, branch, diner, member,
    member_group, payment, refund, restaurant, role, subscribed_meal,
};
use dataloader::{BatchFn, non_cached};
use futures_util::future::BoxFuture;

const BATCH: usize = 5000;

pub struct Loaders {
    pub restaurants: Loader<RestaurantId, restaurant::Model>,
    pub usernames: Loader<EmployeeId, (EmployeeId, String)>,
    pub branches: Loader<BranchId, branch::Model>,
    pub roles: Loader<EmployeeId, (EmployeeId, role::Model)>,
    pub sign_ins: Loader<EmployeeId, canteen_entities::sign_in::Model>,
    pub diners: Loader<DinerId, diner::Model>,
    pub member_groups: Loader<MemberGroupId, member_group::Model>,
    pub wallets: Loader<MemberId, Wallet>,
    pub orders: Loader<OrderId, orders::Order>,
    pub payments: Loader<i64, payment::Model>,
    pub refunds: Loader<i64, refund::Model>,
    pub members: Loader<MemberId, member::Model>,
    pub allergens: Loader<Eater, (Eater, Vec<Allergen>)>,
    pub subscribed_meals: Loader<Stretch, (Stretch, subscribed_meal::Model)>,
}

impl Loaders {
    pub fn new(app: &App) -> Self {
        Self {
            restaurants: Loader::new(app, |app, ids| Box::pin(restaurants::find_all(app, ids)), |row| row.id),
            usernames: Loader::new(app, |app, ids| Box::pin(employees::usernames(app, ids)), |row| row.0),
            branches: Loader::new(app, |app, ids| Box::pin(branches::find_all(app, ids)), |row| row.id),
            roles: Loader::new(app, |app, ids| Box::pin(roles::held_by(app, ids)), |row| row.0),
            sign_ins: Loader::new(
                app,
                |app, ids| Box::pin(sign_in::of_employees(app, ids)),
                |row| row.employee_id.unwrap_or(EmployeeId(0)),
            ),
            diners: Loader::new(app, |app, ids| Box::pin(diners::find_all(app, ids)), |row| row.id),
            member_groups: Loader::new(app, |app, ids| Box::pin(groups::find_all(app, ids)), |row| row.id),
            wallets: Loader::new(app, |app, ids| Box::pin(wallets::find_all(app, ids)), |row| row.record.id),
            orders: Loader::new(app, |app, ids| Box::pin(orders::search::find_all(app, ids)), |row| row.id),
            members: Loader::new(app, |app, ids| Box::pin(members::find_all(app, ids)), |row| row.id),
            allergens: Loader::new(app, |app, eaters| Box::pin(diets::avoided_by_all(app, eaters)), |row| row.0),
            subscribed_meals: Loader::new(
                app,
                |app, keys| Box::pin(meal_subscriptions::meals_in(app, keys)),
                |row| row.0,
            ),
            payments: Loader::new(app, |app, ids| Box::pin(payments::payments_of(app, ids)), |row| row.reference),
            refunds: Loader::new(app, |app, ids| Box::pin(payments::refunds_of(app, ids)), |row| row.reference),
        }
    }
}

type Fetch<K, R> = for<'a> fn(&'a App, &'a [K]) -> BoxFuture<'a, Result<Vec<R>>>;

struct Batch<K, R> {
    app: App,
    fetch: Fetch<K, R>,
    key_of: fn(&R) -> K,
}

impl<K: Copy + Eq + Hash, R> BatchFn<K, Result<Vec<R>>> for Batch<K, R> {
    async fn load(&mut self, keys: &[K]) -> HashMap<K, Result<Vec<R>>> {
        let mut rows = Vec::new();
        for chunk in keys.chunks(BATCH) {
            match (self.fetch)(&self.app, chunk).await {
                Ok(more) => rows.extend(more),
                Err(error) => return keys.iter().map(|key| (*key, Err(error.clone()))).collect(),
            }
        }
        let mut by_key: HashMap<K, Vec<R>> = keys.iter().map(|key| (*key, Vec::new())).collect();
        for row in rows {
            by_key.entry((self.key_of)(&row)).or_default().push(row);
        }
        by_key.into_iter().map(|(key, rows)| (key, Ok(rows))).collect()
    }
}

/// It keeps nothing, since a later mutation of the same request may change what an earlier one read.
pub struct Loader<K: Copy + Eq + Hash + Debug, R: Clone>(non_cached::Loader<K, Result<Vec<R>>, Batch<K, R>>);

impl<K: Copy + Eq + Hash + Debug, R: Clone> Loader<K, R> {
    fn new(app: &App, fetch: Fetch<K, R>, key_of: fn(&R) -> K) -> Self {
        // Its own limit would have one caller fetch for all on its first poll, and fail them if it were dropped.
        Self(non_cached::Loader::new(Batch { app: app.clone(), fetch, key_of }).with_max_batch_size(usize::MAX))
    }

    pub async fn all(&self, key: K) -> Result<Vec<R>> {
        Box::pin(self.0.try_load(key)).await.map_err(Error::internal)?
    }

    pub async fn one(&self, key: K) -> Result<R> {
        self.all(key).await?.pop().ok_or_else(|| Error::internal(format_args!("no record has the id {key:?}")))
    }
}
