//! The orders of one batch, in memory.

use std::{collections::BTreeSet, sync::Arc};

use canteen_entities::{
    OrderId, VisitId,
    order::{Column, Entity, Model},
};
use canteen_platform::{db::Tx, rows::Rows, writes::Writes};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};

use super::Order;
use crate::{Error, Result};

#[derive(Default)]
pub struct OrderBook {
    rows: Rows<OrderId, Order>,
    new: BTreeSet<OrderId>,
}

impl OrderBook {
    pub async fn load(tx: &Tx, ids: &BTreeSet<OrderId>) -> Result<Self> {
        let mut book = Self::default();
        if !ids.is_empty() {
            let stored = Entity::find().filter(Column::Id.is_in(ids.clone())).all(tx).await?;
            book.rows.fill(stored.into_iter().map(Arc::new), |order| order.id);
        }
        Ok(book)
    }

    /// Adds the orders of these visits, and says which they are.
    pub async fn load_visits(&mut self, tx: &Tx, ids: &BTreeSet<VisitId>) -> Result<Vec<OrderId>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let stored = Entity::find().filter(Column::VisitId.is_in(ids.clone())).all(tx).await?;
        let ids = stored.iter().map(|order| order.id).collect();
        self.rows.fill(stored.into_iter().map(Arc::new), |order| order.id);
        Ok(ids)
    }

    pub fn of_visit(&self, id: VisitId) -> Vec<Order> {
        self.values().filter(|order| order.visit_id == Some(id)).cloned().collect()
    }

    pub fn flush(&mut self, writes: &mut Writes) {
        let changed = self.rows.take_changed().into_iter().map(Arc::as_ref);
        let (new, old): (Vec<_>, Vec<_>) = changed.partition(|order| self.new.contains(&order.id));
        writes.insert::<Entity>(new);
        let changing = [
            Column::Status,
            Column::PickupCode,
            Column::AmountPaid,
            Column::AmountRefunded,
            Column::PayBy,
            Column::CollectBy,
            Column::UnpaidSince,
            Column::Details,
            Column::Timeline,
        ];
        writes.upsert::<Entity>(old, &changing);
    }

    pub fn values(&self) -> impl Iterator<Item = &Order> {
        self.rows.values()
    }

    pub fn get(&self, id: OrderId) -> Result<Order> {
        self.rows.get(id).cloned().ok_or_else(|| Error::internal(format_args!("order {id} is not loaded")))
    }

    /// A copy to change and `put` back.
    pub fn copy(&self, id: OrderId) -> Result<Model> {
        self.get(id).map(Arc::unwrap_or_clone)
    }

    pub fn put(&mut self, order: Model) -> Order {
        if self.rows.get(order.id).is_none() {
            self.new.insert(order.id);
        }
        let order = Arc::new(order);
        self.rows.put(order.id, order.clone());
        order
    }
}
