//! A diner's own data: taking a copy, and having it deleted.

use async_graphql::InputType;
use canteen_entities::{
    Money, Timestamp, ledger_entry,
    meal_subscription::MealSubscriptionStatus,
    member::{self, Model},
    message, order,
    payment::PaymentMethod,
};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder};
use serde_json::{Value, json};

use super::belongings;
use crate::{
    App, Error, Result,
    accounts::{
        access::Diner,
        diners,
        office::{Office, sign_ins_of_diner},
        wechat,
    },
    carts,
    delivery::addresses,
    diets,
    downloads::File,
    group_orders, inbox, limits, meal_subscriptions, members,
    orders::ownership,
    payments,
};

/// Amounts are in minor units, and the rest is spelled as the API spells it.
pub(crate) async fn export(app: &App, diner: &Diner) -> Result<File> {
    app.take_turn(&format!("exports:{}", diner.id), limits::EXPORTS_PER_DINER).await?;
    let (db, mut memberships) = (app.db.reader(), Vec::new());
    for member in members::of_diner(app, diner).await? {
        let entries = ledger_entry::Entity::find().filter(ledger_entry::Column::MemberId.eq(member.id));
        let entries = entries.order_by_asc(ledger_entry::Column::Id).all(db).await?;
        memberships.push(json!({
            "restaurantId": member.restaurant_id.to_value(), "memberNumber": member.number, "name": member.name,
            "phone": member.phone, "department": member.department, "allergens": member.allergens.to_value(),
            "statement": Vec::from_iter(entries.iter().map(entry)),
        }));
    }
    let identity =
        |known: canteen_entities::wechat_identity::Model| json!({ "appId": known.app_id, "openId": known.open_id });
    let address = |address: canteen_entities::address_book::Address| json!({ "label": address.label, "contactName": address.contact_name, "phone": address.phone, "text": address.text, "location": address.location });
    let cart = |cart: canteen_entities::cart::Model| {
        let lines = cart.lines.iter().map(|line| json!({ "name": line.name, "quantity": line.quantity }));
        json!({ "branchId": cart.branch_id.to_value(), "lines": Vec::from_iter(lines) })
    };
    let mut all = json!({
        "id": diner.id.to_value(), "name": diner.name, "createdAt": diner.created_at.to_value(), "memberships": memberships,
        "wechat": Vec::from_iter(wechat::identities(db, diner.id).await?.into_iter().map(identity)),
        "addresses": Vec::from_iter(addresses::list(app, diner).await?.into_iter().map(address)),
        "carts": Vec::from_iter(carts::of_diner(db, diner.id).await?.into_iter().map(cart)),
    });
    let diet = diets::get(app, diner).await?;
    all["diet"] =
        json!({ "allergens": diet.allergens.to_value(), "targets": diet.targets.as_deref().copied().to_value() });
    let subscription = |one: &meal_subscriptions::Subscription| json!({ "branchId": one.branch_id.to_value(), "status": one.status.to_value(), "periods": one.terms.periods.to_value(), "startDate": one.terms.start_date, "endDate": one.terms.end_date, "maxPrice": one.terms.max_price, "skipped": one.skipped });
    all["mealSubscriptions"] = meal_subscriptions::of_diner(app, diner).await?.iter().map(subscription).collect();
    let group = |group: &canteen_entities::group_order::Model| {
        let lines = group
            .member(diner.id)
            .into_iter()
            .flat_map(|member| &member.lines)
            .map(|line| json!({ "name": line.name, "quantity": line.quantity }));
        json!({ "meal": group.meal.to_value(), "status": group.status.to_value(), "lines": Vec::from_iter(lines) })
    };
    all["groupOrders"] = group_orders::of_diner(db, diner.id).await?.iter().map(group).collect();
    let message = |message: &message::Model| json!({ "at": message.at.to_value(), "english": message.english, "chinese": message.chinese });
    all["messages"] = inbox::all_of(app, diner.id).await?.iter().map(message).collect();
    let orders = ownership::all(db, diner.id).await?;
    let mut money = (Vec::new(), Vec::new());
    for chunk in orders.chunks(1000) {
        let ids: Vec<_> = chunk.iter().map(|order| order.id.0).collect();
        let paid = payments::payments_in(db, &ids)
            .await?
            .into_iter()
            .filter(|payment| payment.payer_id.is_none_or(|payer| payer == diner.id));
        money.0.extend(paid.map(|payment| {
            movement(payment.reference, payment.method, payment.status.to_value(), payment.amount, payment.created_at)
        }));
        let back = payments::refunds_in(db, &ids).await?.into_iter();
        money.1.extend(back.map(|refund| {
            movement(refund.reference, refund.method, refund.status.to_value(), refund.amount, refund.created_at)
        }));
    }
    (all["payments"], all["refunds"]) = (money.0.into(), money.1.into());
    let write = move || {
        all["orders"] = orders.iter().map(order).collect();
        serde_json::to_vec_pretty(&all).map_err(Error::internal)
    };
    Ok(File::new("my-data.json".into(), "application/json", app.file_work.run(write).await?))
}

fn movement(order_id: i64, method: PaymentMethod, status: async_graphql::Value, amount: Money, at: Timestamp) -> Value {
    json!({ "orderId": order_id.to_string(), "method": method.to_value(), "status": status, "amount": amount, "at": at.to_value() })
}

fn entry(entry: &ledger_entry::Model) -> Value {
    json!({
        "at": entry.at.to_value(), "kind": entry.kind.to_value(), "fund": entry.fund.to_value(), "amount": entry.amount,
        "balance": entry.balance, "orderId": entry.order_id.to_value(), "reason": entry.reason,
    })
}

fn order(order: &order::Model) -> Value {
    let line = |line: &order::Line| json!({ "name": line.name, "optionNames": Vec::from_iter(line.option_names()), "quantity": line.quantity, "unitPrice": line.unit_price });
    let step =
        |step: &order::Step| json!({ "kind": step.kind.to_value(), "at": step.at.to_value(), "reason": step.reason });
    let (details, delivery) = (&order.details, order.details.delivery.as_ref());
    json!({
        "id": order.id.to_value(), "branchId": order.branch_id.to_value(), "status": order.status.to_value(),
        "meal": order.meal.to_value(), "lines": Vec::from_iter(order.lines.iter().map(line)), "total": order.total,
        "amountPaid": order.amount_paid, "amountRefunded": order.amount_refunded, "note": details.note,
        "dinerName": details.contact_name, "phone": order.phone.as_ref().filter(|_| details.group.is_none()), "address": delivery.map(|delivery| &delivery.address),
        "location": delivery.map(|delivery| delivery.location), "timeline": Vec::from_iter(order.timeline.iter().map(step)),
    })
}

/// What was sold and paid stays in the books, with the member that it was for. A member record and its wallet are the
/// restaurant's, and can be claimed again with a new activation code.
pub async fn delete_account(app: &App, diner: &Diner) -> Result<()> {
    let groups = group_orders::of_diner(app.db.reader(), diner.id).await?;
    let mut locked = belongings::lock(app, diner.id, groups.iter().map(|group| group.branch_id).collect()).await?;
    let branches = Vec::from_iter(locked.heads().map(|head| head.branch_id));
    let sent_to_them = group_orders::erase_details(&mut locked, &branches, diner.id).await?;
    ownership::erase_details(&mut locked, diner.id, sent_to_them).await?;
    carts::hand_over(&locked.tx, &branches, diner.id, None).await?;
    addresses::hand_over(&locked.tx, diner.id, None).await?;
    diets::hand_over(&locked.tx, diner.id, None).await?;
    inbox::erase(&locked.tx, diner.id).await?;
    locked.commit(app).await?;
    for (_, member_id) in diner.memberships.iter() {
        meal_subscriptions::stop_all(app, *member_id, MealSubscriptionStatus::Cancelled).await?;
    }

    // Last, so that whoever is cut off halfway can still ask again.
    let mut office = Office::lock(app).await?;
    let unlinked = |member| Model { diner_id: None, password_hash: None, activated_at: None, ..member };
    let unlinked: Vec<_> = members::linked_to(&office.tx, diner.id).await?.into_iter().map(unlinked).collect();
    office.writes.put::<member::Entity>(&unlinked);
    wechat::forget(&office.tx, diner.id).await?;
    diners::forget_name(&office.tx, diner.id).await?;
    office.end(sign_ins_of_diner(diner.id)).await?;
    office.commit(app).await
}
