//! A branch's settings as staff send them, and the checks that they must pass.

use async_graphql::{InputObject, MaybeUndefined};
use canteen_entities::{
    Json, MealHours, Money, Weekday, Zone,
    branch::{DeliveryRules, Model, TableMode},
    meal_plan::{MealPlanning, PlanSize},
    order::Fulfilment,
};

use crate::{
    accounts::new_account::ManagerInput,
    check::{self, Checked},
    delivery, limits, text,
};

/// A new branch.
#[derive(InputObject)]
pub struct BranchInput {
    /// Its name.
    pub name: String,
    /// Who runs it.
    pub manager: ManagerInput,
    /// An IANA time zone.
    #[graphql(default = "Asia/Shanghai")]
    pub time_zone: String,
    /// Omitted: one ALL_DAY meal, midnight to midnight, every day.
    pub meal_hours: Option<Vec<MealHours>>,
    /// How many days ahead diners may order.
    #[graphql(default = 7)]
    pub days_ahead: i32,
    /// How long an order may stay unpaid.
    #[graphql(default = 900)]
    pub payment_timeout_seconds: i32,
    /// How many unpaid orders one diner may hold here.
    #[graphql(default = 5)]
    pub max_unpaid_orders: i32,
    /// Per portion, on all but dine-in orders.
    #[graphql(default)]
    pub packaging_fee: Money,
    /// A pickup slot can be booked until this long before it starts. Omitted: until it ends.
    pub slot_lead_minutes: Option<i32>,
    /// Staff are told when orders bring a count down to this many portions.
    #[graphql(default = 5)]
    pub low_stock_at: i32,
    /// Where it is.
    pub address: Option<String>,
    /// Its number.
    pub phone: Option<String>,
    /// The ways to eat that it offers.
    #[graphql(default_with = "vec![Fulfilment::Pickup, Fulfilment::DineIn, Fulfilment::Delivery]")]
    pub fulfilments: Vec<Fulfilment>,
    /// Whether only the restaurant's members may order, except through staff.
    #[graphql(default = false)]
    pub members_only: bool,
    /// Whether diners may pay online, or from their wallets.
    #[graphql(default = true)]
    pub pay_online: bool,
    /// Whether diners may pay at the counter.
    #[graphql(default = true)]
    pub pay_at_counter: bool,
    /// The kinds of order that reach the kitchen before they are paid, and so never expire.
    #[graphql(default)]
    pub pay_later: Vec<Fulfilment>,
    /// Whether orders are confirmed as they reach the kitchen.
    #[graphql(default = false)]
    pub auto_confirm: bool,
    /// How it keeps track of its tables.
    #[graphql(default_with = "TableMode::Untracked")]
    pub table_mode: TableMode,
    /// Omitted: deliveries are free, and need no address.
    pub delivery: Option<DeliveryRules>,
}

/// Only what is given changes. Orders already placed keep their prices and deadlines.
#[derive(Default, InputObject)]
pub struct BranchPatch {
    /// Its name.
    pub name: Option<String>,
    /// An IANA time zone.
    pub time_zone: Option<String>,
    /// Whether it takes orders.
    pub open: Option<bool>,
    /// All its hours from now on.
    pub meal_hours: Option<Vec<MealHours>>,
    /// How many days ahead diners may order.
    pub days_ahead: Option<i32>,
    /// How long an order may stay unpaid.
    pub payment_timeout_seconds: Option<i32>,
    /// How many unpaid orders one diner may hold here.
    pub max_unpaid_orders: Option<i32>,
    /// Per portion, on all but dine-in orders.
    pub packaging_fee: Option<Money>,
    /// Null: a pickup slot can be booked until it ends.
    pub slot_lead_minutes: MaybeUndefined<i32>,
    /// Staff are told when orders bring a count down to this many portions.
    pub low_stock_at: Option<i32>,
    /// Null removes it.
    pub address: MaybeUndefined<String>,
    /// Null removes it.
    pub phone: MaybeUndefined<String>,
    /// The ways to eat that it offers.
    pub fulfilments: Option<Vec<Fulfilment>>,
    /// Whether only the restaurant's members may order, except through staff.
    pub members_only: Option<bool>,
    /// Whether diners may pay online, or from their wallets.
    pub pay_online: Option<bool>,
    /// Whether diners may pay at the counter.
    pub pay_at_counter: Option<bool>,
    /// The kinds of order that reach the kitchen before they are paid.
    pub pay_later: Option<Vec<Fulfilment>>,
    /// Whether orders are confirmed as they reach the kitchen.
    pub auto_confirm: Option<bool>,
    /// Where its menus come from.
    pub meal_planning: Option<MealPlanning>,
    /// How much automatic plans offer. A meal that is not listed gets none.
    pub plan_sizes: Option<Vec<PlanSize>>,
    /// Parties that are seated stay so until their tables are closed.
    pub table_mode: Option<TableMode>,
    /// Null: deliveries are free, and need no address.
    pub delivery: MaybeUndefined<DeliveryRules>,
}

impl BranchPatch {
    /// The result is still to be `checked`.
    pub(super) fn apply(self, mut branch: Model) -> Checked<Model> {
        self.slot_lead_minutes.update_to(&mut branch.slot_lead_minutes);
        self.address.update_to(&mut branch.address);
        self.phone.update_to(&mut branch.phone);
        self.delivery.map_value(Json::new).update_to(&mut branch.delivery);
        Ok(Model {
            name: self.name.unwrap_or(branch.name),
            time_zone: self.time_zone.as_deref().map_or(Ok(branch.time_zone), time_zone)?,
            open: self.open.unwrap_or(branch.open),
            meal_hours: self.meal_hours.map_or(branch.meal_hours, Json::new),
            days_ahead: self.days_ahead.unwrap_or(branch.days_ahead),
            payment_timeout_seconds: self.payment_timeout_seconds.unwrap_or(branch.payment_timeout_seconds),
            max_unpaid_orders: self.max_unpaid_orders.unwrap_or(branch.max_unpaid_orders),
            low_stock_at: self.low_stock_at.unwrap_or(branch.low_stock_at),
            packaging_fee: self.packaging_fee.unwrap_or(branch.packaging_fee),
            fulfilments: self.fulfilments.map_or(branch.fulfilments, Json::new),
            meal_planning: self.meal_planning.unwrap_or(branch.meal_planning),
            plan_sizes: self.plan_sizes.map_or(branch.plan_sizes, Json::new),
            auto_confirm: self.auto_confirm.unwrap_or(branch.auto_confirm),
            members_only: self.members_only.unwrap_or(branch.members_only),
            pay_online: self.pay_online.unwrap_or(branch.pay_online),
            pay_at_counter: self.pay_at_counter.unwrap_or(branch.pay_at_counter),
            pay_later: self.pay_later.map_or(branch.pay_later, Json::new),
            table_mode: self.table_mode.unwrap_or(branch.table_mode),
            ..branch
        })
    }
}

pub(super) fn time_zone(name: &str) -> Checked<Zone> {
    let unknown = || text!("timeZone must be an IANA name, such as Asia/Shanghai.", "timeZone 必须是 IANA 时区名称。");
    Zone::named(name).ok_or_else(|| check::invalid("timeZone", unknown()))
}

pub(super) fn checked(branch: Model) -> Checked<Model> {
    let name = check::name("name", &branch.name)?;
    meal_hours(&branch.meal_hours)?;
    let most = limits::PLAN_ENTRIES as i32 / 2;
    check::each("planSizes", &branch.plan_sizes, |size| {
        check::range("dishes", size.dishes, 0..=most).and(check::range("setmeals", size.setmeals, 0..=most))
    })?;
    if let Some(i) = check::first_repeat(branch.plan_sizes.iter().map(|size| size.period)) {
        return Err(check::repeated("period").at(format_args!("planSizes.{i}")));
    }
    check::range("daysAhead", branch.days_ahead, 0..=limits::DAYS_AHEAD)?;
    check::range("paymentTimeoutSeconds", branch.payment_timeout_seconds, 1..=limits::PAYMENT_TIMEOUT_SECONDS)?;
    check::range("maxUnpaidOrders", branch.max_unpaid_orders, 1..=limits::COUNT)?;
    check::range("lowStockAt", branch.low_stock_at, 0..=limits::COUNT)?;
    check::amount("packagingFee", branch.packaging_fee)?;
    check::optional_range("slotLeadMinutes", branch.slot_lead_minutes, 0..=limits::LEAD_MINUTES)?;
    let fulfilments = check::set(branch.fulfilments.to_vec());
    check::count("fulfilments", fulfilments.len(), 1..=3)?;
    if !(branch.pay_online || branch.pay_at_counter) {
        return Err(check::invalid(
            "payAtCounter",
            text!("Diners need some way to pay.", "至少需要开启一种支付方式。"),
        ));
    }
    if let Some(rules) = &branch.delivery {
        delivery::check_rules(rules).map_err(|refusal| refusal.at("delivery"))?;
    }
    Ok(Model {
        name,
        address: check::prose("address", branch.address.as_deref(), limits::NOTE_CHARS)?,
        phone: check::optional_phone(branch.phone.as_deref())?,
        fulfilments: Json::new(fulfilments),
        pay_later: Json::new(check::set(branch.pay_later.to_vec())),
        ..branch
    })
}

fn meal_hours(hours: &[MealHours]) -> Checked {
    // Each of the five periods can have other hours on each day of the week, working or not.
    check::count("mealHours", hours.len(), 1..=5 * 2 * Weekday::ALL.len())?;
    check::each("mealHours", hours, cutoffs)?;
    let days = |hours: &MealHours| hours.weekdays.as_ref().map_or(1, Vec::len);
    check::each("mealHours", hours, |hours| check::count("weekdays", days(hours), 1..=Weekday::ALL.len()))?;
    for (i, one) in hours.iter().enumerate() {
        let share_a_day = |other: &MealHours| {
            let both = |day, is_working| one.applies_on(day, is_working) && other.applies_on(day, is_working);
            Weekday::ALL.into_iter().any(|day| both(day, true) || both(day, false))
        };
        if hours[..i].iter().any(|other| other.period == one.period && share_a_day(other)) {
            return Err(check::repeated("period").at(format_args!("mealHours.{i}")));
        }
    }
    Ok(())
}

fn cutoffs(hours: &MealHours) -> Checked {
    for (field, cutoff) in [("orderCutoff", hours.order_cutoff), ("cancelCutoff", hours.cancel_cutoff)] {
        let Some(cutoff) = cutoff else { continue };
        check::range("daysBefore", cutoff.days_before, 0..=limits::CUTOFF_DAYS).map_err(|refusal| refusal.at(field))?;
        if hours.minute_of(cutoff) > hours.closing_minute() {
            return Err(check::invalid(
                field,
                text!("{field} must not be after the meal closes.", "{field} 不能晚于该餐次的结束时间。"),
            ));
        }
    }
    Ok(())
}
