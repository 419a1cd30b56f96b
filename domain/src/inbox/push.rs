//! "Ready for pickup" as a WeChat subscribe message, for an order whose diner has agreed to one.

use std::collections::{BTreeMap, HashMap};

use canteen_entities::{
    Json, MerchantId, OrderId, RestaurantId, Timestamp, branch,
    job::JobKind,
    merchant::{self, MerchantKind, ReadyMessage, ReadyMessageContent as Content},
    order::{self, Fulfilment, OrderEventKind, OrderStatus},
    push_consent::{Column, Entity, Model},
};
use canteen_platform::{db::Tx, writes::Writes};
use canteen_providers::wechat_messages::{self, Message, Sent};
use sea_orm::{ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter};
use tokio::sync::Mutex;

use crate::{
    App, Error, Refusal, Result,
    accounts::{
        access::{Diner, Staff},
        wechat,
    },
    catalog,
    check::{self, Checked},
    jobs::{NewJobs, Progress},
    limits, merchants,
    orders::{self, Order, search},
    outbox::Happenings,
    text,
};

/// The mini-program's page for one order.
const ORDER_PAGE: &str = "pages/order/index";
/// WeChat renews a stable token only in its last five minutes.
const TOKEN_MARGIN_SECONDS: i64 = 120;

const REST_SECONDS: i64 = 30;

/// Each mini-program's token, and until when. A failure is kept too, so that a WeChat which hangs does not keep the
/// jobs that move money waiting behind every message.
#[derive(Default)]
pub(crate) struct Tokens(Mutex<HashMap<MerchantId, (Result<String>, Timestamp)>>);

fn checked(message: ReadyMessage) -> Checked<ReadyMessage> {
    check::count("fields", message.fields.len(), 1..=limits::MESSAGE_FIELDS)?;
    if let Some(i) = check::first_repeat(message.fields.iter().map(|field| &field.key)) {
        return Err(check::repeated("key").at(format_args!("fields.{i}")));
    }
    check::each("fields", &message.fields, |field| {
        let kinds: &[&str] = match field.content {
            Content::PickupCode | Content::OrderNumber => &["character_string", "number", "thing"],
            Content::BranchName | Content::Dishes => &["thing"],
            Content::ReadyAt => &["time", "date"],
        };
        check::name("key", &field.key)?;
        let (fits, kinds) =
            (wechat_messages::kind_of(&field.key).is_some_and(|kind| kinds.contains(&kind)), kinds.join(", "));
        let unfit =
            || text!("This needs one of {kinds}, followed by its number.", "该内容须使用 {kinds} 加编号的关键词。");
        if fits { Ok(()) } else { Err(check::invalid("key", unfit())) }
    })?;
    Ok(ReadyMessage { template_id: check::name("templateId", &message.template_id)?, ..message })
}

/// None turns it off.
pub async fn set_message(
    app: &App,
    staff: &Staff,
    id: MerchantId,
    message: Option<ReadyMessage>,
) -> Result<merchant::Model> {
    let known = merchants::find(app, id).await?.filter(|merchant| merchant.kind == MerchantKind::WechatMiniProgram);
    let known = known.ok_or_else(|| Refusal::not_found("merchantId"))?;
    let grant = staff.over_restaurant_record("merchantId", Some(known.restaurant_id))?;
    let ready_message = message.map(checked).transpose()?.map(Json::new);
    merchants::save(app, &grant, id, |stored| merchant::Model { ready_message, ..stored.unwrap_or(&known).clone() })
        .await
}

async fn mini_program(app: &App, id: RestaurantId) -> Result<Option<(merchant::Model, Json<ReadyMessage>)>> {
    let account = merchants::in_use(app, id, MerchantKind::WechatMiniProgram).await?;
    Ok(account.and_then(|account| Some((account.clone(), account.ready_message?))))
}

pub async fn template_id(app: &App, id: RestaurantId) -> Result<Option<String>> {
    Ok(mini_program(app, id).await?.map(|(_, message)| message.template_id.clone()))
}

pub async fn agree(app: &App, diner: &Diner, order_id: OrderId) -> Result<Order> {
    diner.take_turn(app).await?;
    let order = search::of_diner(app, diner, "id", order_id).await?;
    if order.status >= OrderStatus::Ready || order.details.fulfilment == Fulfilment::Delivery {
        return Err(Refusal::wrong_status(
            "id",
            text!("This order is not waiting to be ready.", "该订单无需等待取餐通知。"),
        )
        .into());
    }
    let consent = Entity::insert(Model { order_id }.into_active_model()).on_conflict_do_nothing_on([Column::OrderId]);
    consent.exec_without_returning(app.db.writer()).await?;
    Ok(order)
}

/// Uses up the consents of orders that are ready or over. Says whether it added a job.
pub(crate) async fn follow(app: &App, tx: &Tx, writes: &mut Writes, happenings: &[Happenings]) -> Result<bool> {
    use OrderEventKind::{Cancelled, Completed, Ready};
    let (mut ended, mut jobs) = (BTreeMap::new(), NewJobs::default());
    for (order, _, step) in happenings.iter().flat_map(Happenings::steps) {
        if matches!(step.kind, Ready | Completed | Cancelled) {
            ended.entry(order.id).or_insert((order.branch_id, step.kind));
        }
    }
    if ended.is_empty() {
        return Ok(false);
    }
    let consents = Entity::find().filter(Column::OrderId.is_in(ended.keys().copied())).all(tx).await?;
    for Model { order_id } in &consents {
        if let (branch_id, Ready) = ended[order_id] {
            jobs.add(app, branch_id, JobKind::PushReady, order_id.0)?;
        }
    }
    if !consents.is_empty() {
        Entity::delete_many()
            .filter(Column::OrderId.is_in(consents.iter().map(|consent| consent.order_id)))
            .exec(tx)
            .await?;
    }
    let has_jobs = !jobs.is_empty();
    jobs.flush(writes);
    Ok(has_jobs)
}

fn said(content: Content, order: &order::Model, branch: &branch::Model) -> String {
    let (zone, ready_at) =
        (&branch.time_zone, order.last_step(OrderEventKind::Ready).map_or(order.placed_at, |step| step.at));
    match content {
        Content::PickupCode => orders::pickup_code(order.pickup_code.unwrap_or_default()),
        Content::OrderNumber => order.id.to_string(),
        Content::BranchName => branch.name.clone(),
        Content::Dishes => Vec::from_iter(order.lines.iter().map(|line| &*line.name)).join("、"),
        Content::ReadyAt => {
            let date = zone.date_at(ready_at).to_string().replacen('-', "年", 1).replacen('-', "月", 1);
            format!("{date}日 {}", zone.time_at(ready_at))
        }
    }
}

/// A repeat may reach WeChat, which lets one message through for one consent.
pub(crate) async fn send(app: &App, id: OrderId) -> Result<Progress> {
    let order = order::Entity::find_by_id(id).one(app.db.reader()).await?;
    let waiting =
        order.filter(|order| order.status == OrderStatus::Ready).and_then(|order| Some((order.diner_id?, order)));
    let Some((diner_id, order)) = waiting else { return Ok(Progress::Done) };
    let branch = catalog::require(app, "branchId", order.branch_id).await?.branch.clone();
    let Some((account, template)) = mini_program(app, branch.restaurant_id).await? else { return Ok(Progress::Done) };
    let identities = wechat::identities(app.db.reader(), diner_id).await?;
    let Some(identity) = identities.into_iter().find(|identity| identity.app_id == account.account) else {
        return Ok(Progress::Done);
    };
    let message = Message {
        open_id: identity.open_id,
        template_id: template.template_id.clone(),
        page: format!("{ORDER_PAGE}?id={id}"),
        fields: template.fields.iter().map(|field| (field.key.clone(), said(field.content, &order, &branch))).collect(),
    };
    let token = access_token(app, &account).await?;
    match wechat_messages::send(&app.http()?, &app.config.providers.wechat, &token, &message).await {
        Ok(Sent::Done) => Ok(Progress::Done),
        Ok(Sent::Never(words)) => Ok(Progress::Hopeless(words)),
        Ok(Sent::NeedsToken(words)) => {
            app.wechat_tokens.0.lock().await.remove(&account.id);
            Err(words.into())
        }
        Err(words) => {
            let (error, until) = (Error::from(words), app.now().plus_seconds(REST_SECONDS));
            app.wechat_tokens.0.lock().await.insert(account.id, (Err(error.clone()), until));
            Err(error)
        }
    }
}

async fn access_token(app: &App, account: &merchant::Model) -> Result<String> {
    let mut tokens = app.wechat_tokens.0.lock().await;
    if let Some((token, _)) = tokens.get(&account.id).filter(|(_, until)| app.now() < *until) {
        return token.clone();
    }
    let credentials = merchants::open(app, account)?;
    let (token, seconds) =
        match wechat_messages::access_token(&app.http()?, &app.config.providers.wechat, &credentials).await {
            Ok((token, seconds)) => (Ok(token), seconds - TOKEN_MARGIN_SECONDS),
            Err(words) => (Err(words.into()), REST_SECONDS),
        };
    tokens.insert(account.id, (token.clone(), app.now().plus_seconds(seconds)));
    token
}
