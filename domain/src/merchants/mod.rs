//! A restaurant's accounts at WeChat and Stripe.

mod credentials;

use canteen_entities::{
    MerchantId, RestaurantId,
    audit_entry::{AuditAction, AuditSubject},
    merchant::{Column, Entity, MerchantKind, Model},
    payment,
};
use canteen_providers::payment::{Amount, Attempt, PaymentState};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder};

pub use self::credentials::CredentialsInput;
use self::credentials::seal;
pub(crate) use self::credentials::{open, provider, wechat_pay};
use crate::{
    App, Refusal, Result,
    accounts::{
        access::{Grant, Staff, can},
        office::Office,
    },
    check,
    journal::{Facts, Subject, facts},
    limits, restaurants, text,
};

pub const CALLBACK_PATH: &str = "/callbacks/";
/// The kinds that take money, each with its part of a callback's address.
const CALLBACKS: [(MerchantKind, &str); 2] =
    [(MerchantKind::WechatPay, "wechat-pay"), (MerchantKind::Stripe, "stripe")];

const TEST_ACCOUNT: &str = "test";

pub(crate) type MayManage = Grant<can::ManagePayments, RestaurantId>;

impl Subject for Model {
    fn identity(&self) -> (AuditSubject, i64, &str) {
        (AuditSubject::Merchant, self.id.0, &self.account)
    }

    fn facts(&self) -> Facts {
        facts! { "kind": self.kind, "account": self.account, "enabled": self.enabled, "readyMessage": self.ready_message.as_deref().cloned() }
    }
}

/// Where the service must send a restaurant's callbacks, if it sends any.
pub fn callback_url(app: &App, kind: MerchantKind, restaurant_id: RestaurantId) -> Option<String> {
    let (_, name) = CALLBACKS.iter().find(|(sender, _)| *sender == kind)?;
    Some(format!("{}{CALLBACK_PATH}{name}/{restaurant_id}", app.config.public_url))
}

/// The accounts that a callback to this address may be for, newest first.
pub(crate) async fn called_back(app: &App, service: &str, restaurant_id: RestaurantId) -> Result<Vec<Model>> {
    let all = of_restaurant(app.db.reader(), restaurant_id).await?;
    Ok(all.into_iter().filter(|merchant| CALLBACKS.contains(&(merchant.kind, service))).collect())
}

pub(crate) async fn of_restaurant(db: &impl ConnectionTrait, id: RestaurantId) -> Result<Vec<Model>> {
    Ok(Entity::find().filter(Column::RestaurantId.eq(id)).order_by_desc(Column::Id).all(db).await?)
}

/// Anyone can pay a Stripe test account with a made-up card, so it is play money too.
pub(crate) fn is_in_use(app: &App, merchant: &Model) -> bool {
    merchant.enabled
        && (app.config.sandbox_payments || (merchant.kind, &*merchant.account) != (MerchantKind::Stripe, TEST_ACCOUNT))
}

pub(crate) async fn in_use(app: &App, restaurant_id: RestaurantId, kind: MerchantKind) -> Result<Option<Model>> {
    Ok(of_restaurant(app.db.reader(), restaurant_id)
        .await?
        .into_iter()
        .find(|merchant| is_in_use(app, merchant) && merchant.kind == kind))
}

pub(crate) async fn find(app: &App, id: MerchantId) -> Result<Option<Model>> {
    Ok(Entity::find_by_id(id).one(app.db.reader()).await?)
}

/// Newest first.
pub async fn list(app: &App, grant: MayManage) -> Result<Vec<Model>> {
    of_restaurant(app.db.reader(), grant.at()).await
}

/// It takes the place of any other of its kind, which still closes and refunds what it took.
pub async fn create(app: &App, grant: MayManage, credentials: CredentialsInput) -> Result<Model> {
    app.ids.keep(app).await?;
    let (id, now) = (app.mint()?, app.now());
    let (kind, account, sealed) = seal(app, grant.at(), id, credentials).await?;
    let (restaurant_id, by) = (grant.at(), grant.by());
    let merchant = Model {
        id,
        restaurant_id,
        kind,
        account,
        sealed,
        enabled: true,
        ready_message: None,
        created_at: now,
        created_by: by,
        updated_at: now,
        updated_by: by,
    };
    if !is_in_use(app, &merchant) {
        let message = text!(
            "A test key needs a server with CANTEEN_SANDBOX_PAYMENTS on.",
            "测试密钥只能用于开启了 CANTEEN_SANDBOX_PAYMENTS 的服务器。"
        );
        return Err(check::invalid("secretKey", message).into());
    }
    save(app, &grant, id, |_| merchant).await
}

/// New `credentials` must be those of the same account, as when a key is renewed.
pub async fn update(
    app: &App,
    staff: &Staff,
    id: MerchantId,
    credentials: Option<CredentialsInput>,
    enabled: Option<bool>,
) -> Result<Model> {
    let known = find(app, id).await?.ok_or_else(|| Refusal::not_found("id"))?;
    let grant: MayManage = staff.over_restaurant_record("id", Some(known.restaurant_id))?;
    let mut renewed = None;
    if let Some(credentials) = credentials {
        let (kind, account, sealed) = seal(app, grant.at(), id, credentials).await?;
        let with_new = Model { sealed: sealed.clone(), ..known.clone() };
        if (kind, &account) != (known.kind, &known.account) || !sees_what_it_took(app, &with_new).await? {
            let message =
                text!("These are another account's. Add it as a new one.", "这是另一个账户的凭据，请作为新账户添加。");
            return Err(check::invalid("credentials", message).into());
        }
        renewed = Some(sealed);
    }
    let change = |stored: Option<&Model>| {
        let stored = stored.unwrap_or(&known).clone();
        Model { sealed: renewed.unwrap_or(stored.sealed), enabled: enabled.unwrap_or(stored.enabled), ..stored }
    };
    save(app, &grant, id, change).await
}

/// A Stripe key does not say whose it is, but only its own account knows the latest payment.
async fn sees_what_it_took(app: &App, merchant: &Model) -> Result<bool> {
    let taken = payment::Entity::find()
        .filter(payment::Column::MerchantId.eq(merchant.id))
        .filter(payment::Column::ProviderReference.is_not_null());
    let Some(latest) = taken.order_by_desc(payment::Column::UpdatedAt).one(app.db.reader()).await? else {
        return Ok(true);
    };
    let amount =
        Amount { minor: latest.amount.0, currency: restaurants::currency_of(app, merchant.restaurant_id).await? };
    let attempt = Attempt { id: latest.id.0, amount, reference: latest.provider_reference };
    Ok(provider(app, merchant)?.query(&attempt).await? != PaymentState::Unknown)
}

pub(crate) async fn save(
    app: &App,
    grant: &MayManage,
    id: MerchantId,
    change: impl FnOnce(Option<&Model>) -> Model,
) -> Result<Model> {
    let mut office = Office::lock(app).await?;
    let (stored, others): (Vec<_>, Vec<_>) =
        of_restaurant(&office.tx, grant.at()).await?.into_iter().partition(|merchant| merchant.id == id);
    check::room_for_another("credentials", others.len(), limits::MERCHANTS)?;
    let stamped = |merchant| Model { updated_at: app.now(), updated_by: grant.by(), ..merchant };
    let merchant = stamped(change(stored.first()));
    let mut changed = vec![merchant.clone()];
    for replaced in others.iter().filter(|other| merchant.enabled && other.enabled && other.kind == merchant.kind) {
        changed.push(stamped(Model { enabled: false, ..replaced.clone() }));
        office.journal.record(app, grant.author(), Some(replaced), changed.last())?;
    }
    office.journal.record(app, grant.author(), stored.first(), Some(&merchant))?;
    if stored.first().is_some_and(|before| before.sealed != merchant.sealed) {
        office.journal.note(app, grant.author(), AuditAction::CredentialsReplaced, &merchant)?;
    }
    office.writes.put::<Entity>(&changed);
    office.commit(app).await.map(|()| merchant)
}
