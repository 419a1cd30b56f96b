use canteen_gateways::End;
use canteen_providers::{
    payment::{Channel, Charge, PaymentProvider, ProviderError, RefundRequest},
    wechat_pay::BillLine,
};
use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, digest};
use serde_json::json;

use crate::support::{
    script::Script,
    signer::{reply_signed, scripted},
    *,
};

const DATE: &str = "2027-01-01";
/// The older layout, cut down.
const HEADER: &str = "商户订单号,交易状态,商品名称,总金额,商户退款单号,退款金额,退款状态";

fn line(number: impl ToString, id: Option<i64>, refund: bool, amount: i64) -> BillLine {
    BillLine { number: number.to_string(), id, refund, amount }
}

fn offer(script: &Script, host: &str, file: &str) {
    let hash = hex::encode_upper(digest(&SHA1_FOR_LEGACY_USE_ONLY, file.as_bytes()));
    reply_signed(
        script,
        200,
        json!({ "hash_type": "SHA1", "hash_value": hash, "download_url": format!("{host}/file") }),
    );
}

async fn bill_of(file: &str) -> Result<Vec<BillLine>, ProviderError> {
    let (script, provider) = scripted().await;
    offer(&script, &script.url, file);
    script.reply(200, file);
    provider.bill(DATE).await
}

#[tokio::test]
async fn a_bill_lists_payments_and_refunds_before_coupons() {
    let (gateway, provider) = wechat_pay().await;
    assert_eq!(provider.bill(DATE).await.unwrap(), []);
    let attempt = begin(&provider, &charge(Channel::QrCode)).await;
    for id in [ID + 1, ID + 2] {
        begin(&provider, &Charge { id, ..charge(Channel::QrCode) }).await;
    }
    gateway.pay(ID).unwrap();
    gateway.pay(ID + 1).unwrap();
    gateway.drop_from_bill(ID + 1);
    gateway.add_to_bill("TILL-7", 1999);
    provider.refund(&refund(&attempt)).await.unwrap();
    gateway.end_refund(REFUND_ID, End::Void);
    provider.refund(&RefundRequest { round: 1, ..refund(&attempt) }).await.unwrap();

    let bill = provider.bill(DATE).await.unwrap();

    let refunded = line(format!("{REFUND_ID}-1"), Some(REFUND_ID), true, 1000);
    assert_eq!(bill, [line(ID, Some(ID), false, 2500), line("TILL-7", None, false, 1999), refunded]);
    assert!(provider.bill("1 January").await.unwrap_err().0.contains("PARAM_ERROR"));
}

#[tokio::test]
async fn amounts_are_exact_and_a_description_may_hold_commas() {
    let file = format!(
        "{HEADER}\n`A,`SUCCESS,`\"Tea, hot,`0.29,`0,`0.00,`\n`B,`SUCCESS,`,`90071992547409.93,`0,`0,`\n\
         `C,`REVOKED,`,`0.00,`C,`1.5,`SUCCESS\n`D,`SUCCESS,`,`20.00000,`0,`0,`\n总交易单数\n`4\n"
    );

    let amounts: Vec<_> = bill_of(&file).await.unwrap().iter().map(|line| (line.refund, line.amount)).collect();

    assert_eq!(amounts, [(false, 29), (false, 9_007_199_254_740_993), (true, 150), (false, 2000)]);
}

#[tokio::test]
async fn a_line_that_cannot_be_read_fails_the_whole_bill() {
    for row in ["`A,`SUCCESS,`,`0.291,`0,`0,`", "`A,`SUCCESS,`,`,`0,`0,`", "`A,`NEW,`,`1,`0,`0,`", "`A,`SUCCESS"] {
        assert!(bill_of(&format!("{HEADER}\r\n{row}\r\n")).await.unwrap_err().0.contains("line 2"), "{row}");
    }
    assert!(bill_of("<html>").await.unwrap_err().0.contains("line 1"));
}

#[tokio::test]
async fn a_bill_must_be_ready_match_its_hash_and_be_on_the_same_host() {
    let (script, provider) = scripted().await;
    let elsewhere = Script::start().await;
    reply_signed(&script, 400, json!({ "code": "STATEMENT_CREATING" }));
    offer(&script, &script.url, "another file");
    script.reply(200, HEADER);
    offer(&script, &elsewhere.url, HEADER);

    for words in ["STATEMENT_CREATING", "does not match its hash", "not its own"] {
        assert!(provider.bill(DATE).await.unwrap_err().0.contains(words), "{words}");
    }
    assert!(elsewhere.seen().is_empty());
}
