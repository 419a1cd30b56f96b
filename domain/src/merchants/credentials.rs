//! Credentials, and the clients that are made from them. They are stored encrypted, and nothing gives them back.

use std::sync::Arc;

use async_graphql::{InputObject, OneofObject};
use canteen_entities::{
    MerchantId, RestaurantId,
    merchant::{MerchantKind, Model},
};
use canteen_providers::{
    BadCredential,
    payment::PaymentProvider,
    stripe::{self, Stripe},
    wechat,
    wechat_pay::{self, WechatPay},
};
use serde::de::DeserializeOwned;

use super::callback_url;
use crate::{App, Error, Refusal, Result, UserErrorCode, check, limits, restaurants, text};

/// The credentials for one service.
#[derive(OneofObject)]
pub enum CredentialsInput {
    /// To take WeChat Pay.
    WechatPay(WechatPayCredentials),
    /// To take cards through Stripe Checkout.
    Stripe(StripeCredentials),
    /// To sign diners in from the mini-program.
    WechatMiniProgram(WechatAppCredentials),
    /// To sign diners in from a page inside WeChat.
    WechatServiceAccount(WechatAppCredentials),
}

/// From WeChat Pay's merchant platform.
#[derive(InputObject)]
pub struct WechatPayCredentials {
    /// `mchid`.
    merchant_id: String,
    /// An app that is bound to the merchant, for QR codes.
    app_id: String,
    /// The serial number of the merchant's API certificate.
    certificate_serial: String,
    /// That certificate's private key, as PEM.
    #[graphql(secret)]
    private_key: String,
    /// 32 characters.
    #[graphql(secret)]
    api_v3_key: String,
    /// What WeChat Pay signs with: its public key, its certificates, or both.
    platform_keys: Vec<WechatPayKey>,
}

/// One of WeChat Pay's own keys.
#[derive(InputObject)]
pub struct WechatPayKey {
    /// `PUB_KEY_ID_…`, or a certificate's serial number.
    id: String,
    /// The public key or the certificate.
    pem: String,
}

/// From Stripe's dashboard.
#[derive(InputObject)]
pub struct StripeCredentials {
    /// A secret or restricted key.
    #[graphql(secret)]
    secret_key: String,
    /// The signing secret of a webhook endpoint at `callbackUrl`.
    #[graphql(secret)]
    webhook_secret: String,
}

/// From WeChat's developer console.
#[derive(InputObject)]
pub struct WechatAppCredentials {
    /// AppID.
    app_id: String,
    /// AppSecret.
    #[graphql(secret)]
    secret: String,
}

/// Checks what can be checked without calling the service. Gives the kind, the account and the sealed credentials.
pub(super) async fn seal(
    app: &App,
    restaurant_id: RestaurantId,
    id: MerchantId,
    credentials: CredentialsInput,
) -> Result<(MerchantKind, String, String)> {
    let no_key = || {
        text!(
            "The server needs CANTEEN_SECRET_KEY to store credentials.",
            "服务器需要设置 CANTEEN_SECRET_KEY 才能保存凭据。"
        )
    };
    let vault = app.vault.as_ref().ok_or_else(|| UserErrorCode::MethodUnavailable.because(no_key()))?;
    let of_app = |kind, given: WechatAppCredentials| -> Result<_> {
        let checked =
            wechat::App { app_id: check::name("appId", &given.app_id)?, secret: check::name("secret", &given.secret)? };
        Ok((kind, checked.app_id.clone(), serde_json::to_vec(&checked)))
    };
    let (kind, account, plain) = match credentials {
        CredentialsInput::WechatMiniProgram(given) => of_app(MerchantKind::WechatMiniProgram, given)?,
        CredentialsInput::WechatServiceAccount(given) => of_app(MerchantKind::WechatServiceAccount, given)?,
        CredentialsInput::Stripe(given) => {
            let given = stripe::Credentials {
                secret_key: given.secret_key.trim().into(),
                webhook_secret: given.webhook_secret.trim().into(),
            };
            Stripe::new(app.http()?, app.config.providers.stripe.clone(), &given).map_err(unusable)?;
            let mode = if given.secret_key.contains("_live_") { "live" } else { super::TEST_ACCOUNT };
            (MerchantKind::Stripe, mode.into(), serde_json::to_vec(&given))
        }
        CredentialsInput::WechatPay(given) => {
            if restaurants::currency_of(app, restaurant_id).await? != "CNY" {
                return Err(check::invalid(
                    "wechatPay",
                    text!("WeChat Pay takes CNY alone.", "微信支付只支持人民币。"),
                )
                .into());
            }
            let given = wechat_pay::Credentials {
                merchant_id: check::name("merchantId", &given.merchant_id)?,
                app_id: check::name("appId", &given.app_id)?,
                certificate_serial: check::name("certificateSerial", &given.certificate_serial)?,
                private_key: given.private_key,
                api_v3_key: given.api_v3_key.trim().into(),
                platform_keys: given.platform_keys.into_iter().map(|key| (key.id.trim().into(), key.pem)).collect(),
            };
            wechat_pay_with(app, restaurant_id, &given)?.map_err(unusable)?;
            (MerchantKind::WechatPay, given.merchant_id.clone(), serde_json::to_vec(&given))
        }
    };
    let plain = plain.map_err(Error::internal)?;
    if plain.len() > limits::CREDENTIAL_BYTES {
        return Err(unusable(BadCredential { field: "credentials" }).into());
    }
    Ok((kind, account, vault.seal(&context(id), &plain)))
}

fn unusable(BadCredential { field }: BadCredential) -> Refusal {
    check::invalid(field, text!("{field} is not what the provider issues.", "{field} 不是服务商签发的有效内容。"))
}

/// It ties sealed text to its row, so that it cannot be copied to another restaurant's.
fn context(id: MerchantId) -> String {
    format!("merchant {id}")
}

pub(crate) fn open<C: DeserializeOwned>(app: &App, merchant: &Model) -> Result<C> {
    let plain = app.vault.as_ref().and_then(|vault| vault.open(&context(merchant.id), &merchant.sealed));
    plain.and_then(|plain| serde_json::from_slice(&plain).ok()).ok_or_else(|| unreadable(()))
}

fn unreadable<E>(_: E) -> Error {
    Error::Provider(
        "the stored credentials cannot be read with this server's secret key: restore the key, or enter them again"
            .into(),
    )
}

fn wechat_pay_with(
    app: &App,
    restaurant_id: RestaurantId,
    credentials: &wechat_pay::Credentials,
) -> Result<Result<WechatPay, BadCredential>> {
    let notify_url = callback_url(app, MerchantKind::WechatPay, restaurant_id).unwrap_or_default();
    Ok(WechatPay::new(app.http()?, app.config.providers.wechat_pay.clone(), notify_url, credentials))
}

pub(crate) fn wechat_pay(app: &App, merchant: &Model) -> Result<WechatPay> {
    wechat_pay_with(app, merchant.restaurant_id, &open(app, merchant)?)?.map_err(unreadable)
}

pub(crate) fn provider(app: &App, merchant: &Model) -> Result<Arc<dyn PaymentProvider>> {
    Ok(match merchant.kind {
        MerchantKind::WechatPay => Arc::new(wechat_pay(app, merchant)?),
        MerchantKind::Stripe => Arc::new(
            Stripe::new(app.http()?, app.config.providers.stripe.clone(), &open(app, merchant)?).map_err(unreadable)?,
        ),
        MerchantKind::WechatMiniProgram | MerchantKind::WechatServiceAccount => {
            return Err(Error::internal("an app takes no money"));
        }
    })
}
