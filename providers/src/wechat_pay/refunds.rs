//! Sending money back. WeChat Pay pays one refund number once, however often it is sent.

use serde::Deserialize;
use serde_json::json;

use super::{CNY, WECHAT_PAY, WechatPay, calls::Failure, fen};
use crate::{
    numbers,
    payment::{ProviderError, RefundRequest, RefundState},
};

const PATH: &str = "/v3/refund/domestic/refunds";
/// No retry cures these: the payer's account is gone, or the payment is over a year old.
const HOPELESS: [&str; 2] = ["USER_ACCOUNT_ABNORMAL", "TRADE_OVERDUE"];

#[derive(Deserialize)]
struct Refund {
    out_refund_no: String,
    status: String,
}

pub async fn send(pay: &WechatPay, request: &RefundRequest) -> Result<RefundState, ProviderError> {
    let number = numbers::of_refund(request);
    let application = json!({
        "out_trade_no": request.payment.id.to_string(),
        "out_refund_no": number,
        "notify_url": pay.notify_url,
        "amount": { "refund": fen(&request.amount)?, "total": fen(&request.payment.amount)?, "currency": CNY },
    });
    // Asked first, since only a query is documented to give the present state.
    let refund: Refund = match pay.get(&format!("{PATH}/{number}"), &[]).await {
        // This needs no proof, since sending the same number again is harmless.
        Err(Failure::Refused(refusal, _)) if refusal.code == "RESOURCE_NOT_EXISTS" => {
            match pay.post(PATH, application).await {
                Err(Failure::Refused(refusal, error)) if refusal.proves(&HOPELESS) => {
                    return Ok(RefundState::Stuck(error.0));
                }
                reply => WECHAT_PAY.read(&reply?)?,
            }
        }
        found => found?,
    };
    if refund.out_refund_no != number {
        return Err(WECHAT_PAY.error("answered about another refund"));
    }
    match refund.status.as_str() {
        "PROCESSING" => Ok(RefundState::Processing),
        "SUCCESS" => Ok(RefundState::Done),
        "CLOSED" => Ok(RefundState::Void("WeChat Pay closed the refund (CLOSED)".into())),
        "ABNORMAL" => Ok(RefundState::Stuck(
            "WeChat Pay could not pay the refund out (ABNORMAL); see to it on the merchant platform".into(),
        )),
        other => Err(WECHAT_PAY.said(other, "a refund status that is not known here")),
    }
}
