//! One attempt to pay. An attempt that pays for several things at once is one row, a share, for each.

use async_graphql::{Enum, SimpleObject};
use sea_orm::entity::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{BranchId, DinerId, Json, MemberId, MerchantId, Money, PaymentId, Timestamp, wallet::Draw};

#[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
#[sea_orm(table_name = "payment")]
pub struct Model {
    #[sea_orm(primary_key, auto_increment = false)]
    pub id: PaymentId,
    pub branch_id: BranchId,
    /// The id of what is being paid for; for a top-up, its own.
    pub reference: i64,
    /// For a share, the first share of the same attempt.
    pub first_share_id: Option<PaymentId>,
    /// None if a cashier took it.
    pub payer_id: Option<DinerId>,
    pub method: PaymentMethod,
    pub status: PaymentStatus,
    pub amount: Money,
    /// The wallet that pays or, by any other method, is topped up.
    pub member_id: Option<MemberId>,
    /// What it took from the wallet, in order.
    pub draws: Option<Json<Vec<Draw>>>,
    pub merchant_id: Option<MerchantId>,
    /// These two are on the first share, once the provider has answered.
    pub provider_reference: Option<String>,
    pub checkout: Option<Json<Checkout>>,
    /// When it is closed at its provider if still open.
    pub expires_at: Timestamp,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
}

#[derive(Clone, Copy, Debug, EnumIter, DeriveRelation)]
pub enum Relation {}

impl ActiveModelBehavior for ActiveModel {}

impl Model {
    /// The id by which its provider knows the attempt.
    pub fn attempt_id(&self) -> PaymentId {
        self.first_share_id.unwrap_or(self.id)
    }

    pub fn subsidy(&self) -> Money {
        let draws = self.draws.iter().flat_map(|draws| draws.iter());
        draws.filter(|draw| draw.subsidy.is_some()).map(|draw| draw.amount).sum()
    }

    pub fn is_top_up(&self) -> bool {
        self.member_id.is_some() && self.method != PaymentMethod::Wallet
    }
}

/// How the payer goes on. One of its fields is set.
#[derive(Clone, Debug, Default, PartialEq, SimpleObject, Serialize, Deserialize)]
pub struct Checkout {
    /// The provider's page, to go to.
    pub url: Option<String>,
    /// Text to draw as a QR code, for WeChat to scan.
    pub qr_code: Option<String>,
    /// Inside WeChat.
    pub wechat: Option<WechatCheckout>,
}

/// The arguments of `wx.requestPayment`. Its success is no proof of payment: watch the order.
#[derive(Clone, Debug, PartialEq, SimpleObject, Serialize, Deserialize)]
pub struct WechatCheckout {
    /// For a service account's page.
    pub app_id: String,
    /// In seconds.
    pub time_stamp: String,
    /// Random.
    pub nonce_str: String,
    /// Names the payment.
    pub package: String,
    /// Always RSA.
    pub sign_type: String,
    /// The signature.
    pub pay_sign: String,
}

/// A way to pay.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Enum, EnumIter, DeriveActiveEnum, Serialize, Deserialize,
)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum PaymentMethod {
    /// Play money, for the demo and for tests. Off unless the server turns it on.
    Sandbox = 1,
    /// At the counter. Only a cashier can record it.
    Cash = 2,
    /// A member's subsidy, and then their cash. It succeeds at once, or is refused.
    Wallet = 3,
    WechatPay = 4,
    Stripe = 5,
}

/// Where an attempt to pay stands. Money that arrives late makes it SUCCEEDED, whatever it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, DeriveActiveEnum)]
#[sea_orm(rs_type = "i32", db_type = "Integer")]
pub enum PaymentStatus {
    Pending = 1,
    Succeeded = 2,
    Failed = 3,
    Cancelled = 4,
}
