//! Talking to payment providers. None of it is done under a lock.

use std::{
    sync::Arc,
    time::{Duration, UNIX_EPOCH},
};

use async_graphql::InputObject;
use canteen_entities::{
    BranchId, Json, MerchantId, Money, PaymentId, branch,
    merchant::MerchantKind,
    payment::{self, Checkout, PaymentMethod, PaymentStatus, WechatCheckout},
    refund::{self, RefundStatus},
};
use canteen_providers::payment::{
    self as provider, Amount, Attempt, Channel, Charge, PaymentProvider, PaymentState, RefundRequest, RefundState,
};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, sea_query::Expr};
use serde::Serialize;

use super::{find, shares_of, unavailable};
use crate::{
    App, Error, Result, UserErrorCode,
    accounts::{
        access::Diner,
        wechat::{self, WechatApp},
    },
    catalog,
    check::{self, Checked},
    merchants, restaurants, text,
};

/// A refund that has come to nothing three times is left as it is, for staff to move to the counter.
const LAST_ROUND: i32 = 2;

/// Where the payer is, for the providers that need to know.
#[derive(Default, InputObject, Serialize)]
pub struct PayerClient {
    /// For WECHAT_PAY: the app through which they signed in with WeChat. Omitted: a QR code to scan.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wechat_app: Option<WechatApp>,
    /// For STRIPE: the path on this server to come back to. Omitted: `/`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub return_path: Option<String>,
}

/// How an online payment would be taken.
#[derive(Clone)]
pub(crate) struct Route {
    pub method: PaymentMethod,
    pub merchant_id: Option<MerchantId>,
    channel: Channel,
}

impl Route {
    /// Its refusal is kept for later, since a repeat needs no route.
    pub async fn find(
        app: &App,
        diner: &Diner,
        branch_id: BranchId,
        method: PaymentMethod,
        client: Option<&PayerClient>,
    ) -> Result<Checked<Self>> {
        let kind = match method {
            PaymentMethod::Sandbox if app.config.sandbox_payments => {
                return Ok(Ok(Self { method, merchant_id: None, channel: Channel::QrCode }));
            }
            PaymentMethod::WechatPay => MerchantKind::WechatPay,
            PaymentMethod::Stripe => MerchantKind::Stripe,
            PaymentMethod::Sandbox | PaymentMethod::Cash | PaymentMethod::Wallet => return Ok(Err(unavailable())),
        };
        let restaurant_id = catalog::require(app, "branchId", branch_id).await?.branch.restaurant_id;
        let Some(merchant) = merchants::in_use(app, restaurant_id, kind).await? else { return Ok(Err(unavailable())) };
        let channel = match (kind, client.and_then(|client| client.wechat_app)) {
            (MerchantKind::Stripe, _) => {
                let path = client.and_then(|client| client.return_path.as_deref()).unwrap_or("/");
                let url =
                    check::own_url("returnPath", &app.config.public_url, path).map_err(|refusal| refusal.at("client"));
                url.map(|return_url| Channel::Page { return_url })
            }
            (_, None) => Ok(Channel::QrCode),
            (_, Some(wechat_app)) => {
                let stranger =
                    || text!("Sign in with WeChat first, or pay by QR code.", "请先使用微信登录，或改用扫码支付。");
                let identity = wechat::identity_of(app, diner, restaurant_id, wechat_app).await?;
                let identity =
                    identity.ok_or_else(|| UserErrorCode::MethodUnavailable.because(stranger()).at("client.wechatApp"));
                identity.map(|identity| Channel::InWechat { app_id: identity.app_id, open_id: identity.open_id })
            }
        };
        Ok(channel.map(|channel| Self { method, merchant_id: Some(merchant.id), channel }))
    }

    /// Tells the provider of an attempt that has been stored, unless it knows already, and gives its first share as it
    /// then stands. One that was given up meanwhile gets no checkout, and so can never be paid.
    pub async fn begin(&self, app: &App, first: payment::Model) -> Result<payment::Model> {
        if first.merchant_id.is_none() || first.status != PaymentStatus::Pending || first.checkout.is_some() {
            return Ok(first);
        }
        let online = Online::of(app, first.id).await?;
        let millis = |span: i64| Duration::from_millis(span.unsigned_abs());
        let charge = Charge {
            id: first.id.0,
            amount: online.attempt.amount.clone(),
            description: format!("{} {}", online.branch_name, first.reference),
            opened_at: UNIX_EPOCH + millis(first.created_at.0),
            open_for: millis(first.expires_at.0 - first.created_at.0),
            channel: self.channel.clone(),
        };
        let started = online.provider.start(&charge).await?;
        payment::Entity::update_many()
            .col_expr(payment::Column::ProviderReference, Expr::value(started.reference))
            .col_expr(payment::Column::Checkout, Expr::value(started.checkout.map(checkout).map(Json::new)))
            .filter(payment::Column::Id.eq(first.id))
            .filter(payment::Column::Status.eq(PaymentStatus::Pending))
            .filter(payment::Column::Checkout.is_null())
            .exec(app.db.writer())
            .await?;
        Ok(find(app, first.id).await?.unwrap_or(first))
    }
}

fn checkout(given: provider::Checkout) -> Checkout {
    match given {
        provider::Checkout::Page(url) => Checkout { url: Some(url), ..Checkout::default() },
        provider::Checkout::QrCode(text) => Checkout { qr_code: Some(text), ..Checkout::default() },
        provider::Checkout::InWechat { app_id, time_stamp, nonce_str, package, pay_sign } => {
            let wechat = WechatCheckout { app_id, time_stamp, nonce_str, package, sign_type: "RSA".into(), pay_sign };
            Checkout { wechat: Some(wechat), ..Checkout::default() }
        }
    }
}

/// The ways in which a diner can pay the branch without going to its counter.
pub async fn methods(app: &App, diner: Option<&Diner>, branch: &branch::Model) -> Result<Vec<PaymentMethod>> {
    let restaurant_id = branch.restaurant_id;
    let accounts = merchants::of_restaurant(app.db.reader(), restaurant_id).await?;
    let takes = |kind| accounts.iter().any(|merchant| merchants::is_in_use(app, merchant) && merchant.kind == kind);
    let methods = [
        (PaymentMethod::Wallet, diner.is_some_and(|diner| diner.member_id(restaurant_id).is_some())),
        (PaymentMethod::WechatPay, takes(MerchantKind::WechatPay)),
        (PaymentMethod::Stripe, takes(MerchantKind::Stripe)),
        (PaymentMethod::Sandbox, app.config.sandbox_payments),
    ];
    Ok(methods.into_iter().filter_map(|(method, offered)| (offered && branch.pay_online).then_some(method)).collect())
}

/// An attempt, with the provider that took it. One that has been turned off must still close and refund.
pub(crate) struct Online {
    /// Never empty.
    pub shares: Vec<payment::Model>,
    pub attempt: Attempt,
    pub provider: Arc<dyn PaymentProvider>,
    branch_name: String,
}

impl Online {
    pub async fn of(app: &App, id: PaymentId) -> Result<Self> {
        let missing = || Error::internal(format_args!("no payment {id}, or no merchant for it"));
        let shares = shares_of(app, find(app, id).await?.ok_or_else(missing)?).await?;
        let first = &shares[0];
        let provider = match first.merchant_id {
            Some(id) => merchants::provider(app, &merchants::find(app, id).await?.ok_or_else(missing)?)?,
            None if first.method == PaymentMethod::Sandbox => app.config.sandbox.clone(),
            None => return Err(missing()),
        };
        let branch = catalog::require(app, "branchId", first.branch_id).await?.branch.clone();
        let minor = shares.iter().map(|share| share.amount).sum::<Money>().0;
        let amount = Amount { minor, currency: restaurants::currency_of(app, branch.restaurant_id).await? };
        let attempt = Attempt { id: first.attempt_id().0, amount, reference: first.provider_reference.clone() };
        Ok(Self { shares, attempt, provider, branch_name: branch.name.clone() })
    }

    pub fn status(&self) -> PaymentStatus {
        self.shares[0].status
    }

    /// Whether the provider says that it was paid. Another amount or currency is a fault, and never counts.
    pub fn is_paid(&self, state: &PaymentState) -> Result<bool> {
        match state {
            PaymentState::Paid(paid) if *paid != self.attempt.amount => {
                let (Amount { minor, currency }, asked) = (paid, &self.attempt.amount);
                Err(Error::Provider(
                    format!("{minor} {currency} was paid, and {} {} was asked", asked.minor, asked.currency).into(),
                ))
            }
            state => Ok(matches!(state, PaymentState::Paid(_))),
        }
    }
}

/// Sends the refund's present round unless it was sent before, and says how that stands.
pub(crate) async fn send_refund(app: &App, refund: &refund::Model) -> Result<RefundState> {
    let Online { attempt, provider, .. } = Online::of(app, refund.payment_id).await?;
    let amount = Amount { minor: refund.amount.0, ..attempt.amount.clone() };
    Ok(provider.refund(&RefundRequest { id: refund.id.0, round: refund.round, amount, payment: attempt }).await?)
}

/// Keeps what the provider says against a refund, for staff to see.
pub(crate) async fn note_problem(app: &App, refund: &refund::Model, problem: Option<&str>) -> Result<()> {
    if refund.problem.as_deref() != problem {
        let noted = refund::Entity::update_many().col_expr(refund::Column::Problem, Expr::value(problem));
        noted.filter(refund::Column::Id.eq(refund.id)).exec(app.db.writer()).await?;
    }
    Ok(())
}

/// Makes a refund whose round came to nothing owed under a new key. Says whether this call was the one that did.
pub(crate) async fn start_next_round(db: &impl ConnectionTrait, refund: &refund::Model, problem: &str) -> Result<bool> {
    let moved = refund::Entity::update_many()
        .col_expr(refund::Column::Round, Expr::value(Ord::min(refund.round + 1, LAST_ROUND)))
        .col_expr(refund::Column::Status, Expr::value(RefundStatus::Pending))
        .col_expr(refund::Column::Problem, Expr::value(problem))
        .filter(refund::Column::Id.eq(refund.id))
        .filter(refund::Column::Status.eq(refund.status))
        .filter(refund::Column::Method.eq(refund.method))
        .filter(refund::Column::Round.eq(refund.round));
    Ok(moved.exec(db).await?.rows_affected == 1)
}

/// Takes a refund away from its provider, so that it waits at the counter. Says whether it was still as it was read.
pub(crate) async fn move_to_counter(app: &App, refund: &refund::Model) -> Result<bool> {
    let moved = refund::Entity::update_many()
        .col_expr(refund::Column::Method, Expr::value(PaymentMethod::Cash))
        .col_expr(refund::Column::MerchantId, Expr::value(None::<MerchantId>))
        .filter(refund::Column::Id.eq(refund.id))
        .filter(refund::Column::Status.eq(RefundStatus::Pending))
        .filter(refund::Column::Round.eq(refund.round));
    Ok(moved.exec(app.db.writer()).await?.rows_affected == 1)
}
