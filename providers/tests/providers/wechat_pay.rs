use std::time::{Duration, UNIX_EPOCH};

use canteen_gateways as gateways;
use canteen_providers::{
    payment::{Channel, Charge, Checkout, Notice, PaymentProvider, PaymentState, RefundState},
    wechat_pay::Credentials,
};
use serde_json::{Value, json};

use crate::support::{
    signer::{MERCHANT, MERCHANT_ID, PLATFORM, callback, credentials, reply_signed, scripted, sign},
    *,
};

fn in_wechat() -> Channel {
    Channel::InWechat { app_id: "wxmini".into(), open_id: "o-mei".into() }
}

fn paid(number: impl ToString) -> Value {
    let amount = json!({ "total": 2500, "payer_total": 2000, "currency": "CNY" });
    json!({ "mchid": MERCHANT_ID, "out_trade_no": number.to_string(), "trade_state": "SUCCESS", "amount": amount })
}

#[tokio::test]
async fn a_payer_inside_wechat_pays_and_the_callback_goes_where_it_was_told() {
    let (gateway, provider) = wechat_pay().await;
    begin(&provider, &charge(in_wechat())).await;
    let callback = gateway.pay(ID).unwrap();
    assert_eq!(callback.url.as_deref(), Some(NOTIFY_URL));

    let receiver = script::Script::start().await;
    receiver.reply(204, "");
    assert_eq!(callback.send(&receiver.url).await, 204);

    let received = &receiver.seen()[0];
    assert!(matches!(provider.read_notice(&received.headers, received.body.as_bytes()), Ok(Notice::Payment { .. })));
}

#[tokio::test]
async fn another_library_verifies_our_requests_and_pay_sign() {
    let (script, provider) = scripted().await;
    reply_signed(&script, 200, json!({ "prepay_id": "wx42" }));
    reply_signed(&script, 200, paid(ID));
    let opened_at = UNIX_EPOCH + Duration::from_millis(1_798_776_000_250);

    let started = provider.start(&Charge { opened_at, ..charge(in_wechat()) }).await.unwrap();
    provider.query(&attempt(None)).await.unwrap();

    let public_key = openssl("pkey -pubout", &MERCHANT);
    for seen in script.seen() {
        let request = json!({
            "method": seen.method.as_str(),
            "target": seen.uri.to_string(),
            "body": seen.body,
            "authorization": seen.headers["authorization"].to_str().unwrap(),
            "publicKey": public_key,
        });
        assert!(peer::<bool>("verifyRequest", request));
    }
    let order: Value = serde_json::from_str(&script.seen()[0].body).unwrap();
    assert_eq!((&order["appid"], &order["time_expire"]), (&json!("wxmini"), &json!("2027-01-01T12:15:00+08:00")));
    let Some(Checkout::InWechat { app_id, time_stamp, nonce_str, package, pay_sign }) = started.checkout else {
        panic!("not a checkout inside WeChat");
    };
    assert_eq!((app_id.as_str(), package.as_str()), ("wxmini", "prepay_id=wx42"));
    let lines = [app_id, time_stamp, nonce_str, package];
    assert!(peer::<bool>("verifyPaySign", json!({ "lines": lines, "signature": pay_sign, "publicKey": public_key })));
}

#[tokio::test]
async fn a_callback_from_another_library_is_read_unless_it_is_stale() {
    let (_script, provider) = scripted().await;

    let notice = read(&provider, &callback("TRANSACTION.SUCCESS", &paid(ID), 200)).unwrap();

    assert_eq!(notice, Notice::Payment { id: ID, state: PaymentState::Paid(yuan(25)) });
    for age in [300, -400] {
        assert!(why_forged(&provider, &callback("TRANSACTION.SUCCESS", &paid(ID), age)).contains("five minutes"));
    }
}

#[tokio::test]
async fn a_callback_about_what_another_program_began_is_of_no_interest() {
    let (_script, provider) = scripted().await;
    let refund = json!({ "mchid": MERCHANT_ID, "out_refund_no": "123456-R" });

    for (event, plain) in [
        ("TRANSACTION.SUCCESS", paid("TILL-000001")),
        ("TRANSACTION.SUCCESS", paid(format!("0{ID}"))),
        ("REFUND.SUCCESS", refund),
        ("COMPLAINT.CREATE", json!({})),
    ] {
        assert_eq!(read(&provider, &callback(event, &plain, 0)).unwrap(), Notice::Other);
    }
}

#[tokio::test]
async fn a_probe_an_unknown_key_and_another_merchant_are_refused() {
    let (gateway, provider) = wechat_pay().await;
    let genuine = gateway.callback_claiming(ID, 2500, "CNY");
    let with = |name: &str, value: &str| {
        let mut callback = genuine.clone();
        callback.headers.iter_mut().find(|header| header.0 == name).unwrap().1 = value.into();
        why_forged(&provider, &callback)
    };

    assert_eq!(
        with("Wechatpay-Signature", "WECHATPAY/SIGNTEST/c0k+ZP6cSbveFpn0U5Bhq1Evz0A0rmmhGyuFXGqA=!"),
        "its signature is wrong"
    );
    assert_eq!(with("Wechatpay-Timestamp", "1"), "its signature is wrong");
    assert!(with("Wechatpay-Serial", "PUB_KEY_ID_2").contains("not among the platform keys"));

    let same_keys = Credentials { merchant_id: "1".into(), ..wechat_pay_credentials(&gateway) };
    assert_eq!(why_forged(&wechat_pay_at(&gateway.url, &same_keys).unwrap(), &genuine), "it is for another merchant");
}

#[tokio::test]
async fn a_reply_is_believed_only_if_it_is_signed_recent_and_about_this_order() {
    let (script, provider) = scripted().await;
    let body = paid(ID).to_string();
    script.reply(200, &body);
    script.reply_with(200, &sign("{}", 0), &body);
    script.reply_with(200, &sign(&body, 600), &body);
    reply_signed(&script, 200, paid(ID + 1));
    script.reply(404, json!({ "code": "ORDER_NOT_EXIST" }));

    for words in ["not signed", "signature is wrong", "five minutes", "another order", "ORDER_NOT_EXIST"] {
        let error = provider.query(&attempt(None)).await.unwrap_err().0;
        assert!(error.contains(words), "{error}");
    }
    script.reply(204, "");
    provider.close(&attempt(None)).await.unwrap_err();
}

#[tokio::test]
async fn a_refused_close_of_an_open_order_is_an_error() {
    let (script, provider) = scripted().await;
    reply_signed(&script, 429, json!({ "code": "FREQUENCY_LIMITED", "message": "频率超限" }));
    let mut order = paid(ID);
    (order["trade_state"], order["amount"]) = (json!("USERPAYING"), json!({ "payer_currency": "CNY" }));
    reply_signed(&script, 200, order);

    let error = provider.close(&attempt(None)).await.unwrap_err();

    assert_eq!(error.0, "WeChat Pay answered FREQUENCY_LIMITED: 频率超限");
}

#[tokio::test]
async fn a_refund_waits_for_a_short_balance_but_not_for_a_closed_account() {
    let (script, provider) = scripted().await;
    for code in ["NOT_ENOUGH", "USER_ACCOUNT_ABNORMAL"] {
        script.reply(404, json!({ "code": "RESOURCE_NOT_EXISTS" }));
        reply_signed(&script, 403, json!({ "code": code }));
    }
    let refund = refund(&attempt(None));

    assert!(provider.refund(&refund).await.unwrap_err().0.contains("NOT_ENOUGH"));
    assert!(matches!(provider.refund(&refund).await.unwrap(), RefundState::Stuck(_)));
}

#[tokio::test]
async fn the_wrong_private_key_is_told_in_wechat_pays_words() {
    let gateway = gateways::WechatPay::start().await;
    let credentials = Credentials { private_key: MERCHANT.clone(), ..wechat_pay_credentials(&gateway) };

    let error = wechat_pay_at(&gateway.url, &credentials).unwrap().query(&attempt(None)).await.unwrap_err();

    assert_eq!(error.0, "WeChat Pay answered SIGN_ERROR: 签名错误");
}

#[tokio::test]
async fn another_currency_or_a_page_is_refused_unsent() {
    let (script, provider) = scripted().await;

    provider.start(&Charge { amount: amount(2500, "USD"), ..charge(Channel::QrCode) }).await.unwrap_err();
    provider.start(&charge(page())).await.unwrap_err();

    assert!(script.seen().is_empty());
}

#[tokio::test]
async fn keys_are_read_as_people_paste_them() {
    let gateway = gateways::WechatPay::start().await;
    let pastings: [fn(&str) -> String; 5] = [
        |text| format!("\u{feff}\r\n  {}  ", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\n    "),
        |text| text.replace('\n', " "),
        |text| text.replace('\n', ""),
        |text| text.replace('\n', "\\n"),
    ];
    for paste in pastings {
        let mut credentials = wechat_pay_credentials(&gateway);
        credentials.private_key = paste(&openssl("rsa -traditional", &credentials.private_key));
        credentials.platform_keys[0].1 = paste(&credentials.platform_keys[0].1);
        credentials.certificate_serial = format!(" {}\n", credentials.certificate_serial.to_lowercase());
        credentials.api_v3_key.push('\n');

        let provider = wechat_pay_at(&gateway.url, &credentials).unwrap();

        assert_eq!(provider.query(&attempt(None)).await.unwrap(), PaymentState::Unknown);
    }
}

#[tokio::test]
async fn a_credential_of_the_wrong_form_is_named() {
    let (script, _) = scripted().await;
    let field = |spoil: &dyn Fn(&mut Credentials)| {
        let mut credentials = credentials();
        spoil(&mut credentials);
        wechat_pay_at(&script.url, &credentials).err().unwrap().field
    };

    assert_eq!(field(&|given| given.merchant_id = "19\",x=\"".into()), "merchantId");
    assert_eq!(field(&|given| given.app_id.clear()), "appId");
    assert_eq!(field(&|given| given.certificate_serial = "序列号".into()), "certificateSerial");
    assert_eq!(field(&|given| given.private_key = openssl("x509", &MERCHANT)), "privateKey");
    assert_eq!(field(&|given| given.api_v3_key.truncate(16)), "apiV3Key");
    assert_eq!(field(&|given| given.platform_keys.clear()), "platformKeys");
    let public = |options: &str| openssl("pkey -pubout", &openssl(&format!("genpkey -algorithm {options}"), ""));
    let short = public("RSA -pkeyopt rsa_keygen_bits:1024");
    for pem in [openssl("x509", &MERCHANT), openssl("pkey", &PLATFORM), public("ED25519"), short] {
        assert_eq!(field(&|given| given.platform_keys[0].1 = pem.clone()), "platformKeys");
    }
}
