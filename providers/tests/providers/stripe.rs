use std::time::{Duration, SystemTime, UNIX_EPOCH};

use canteen_gateways::{self as gateways, Callback};
use canteen_providers::{
    payment::{Channel, Charge, Notice, PaymentProvider, PaymentState, RefundRequest, RefundState},
    stripe::{Credentials, Stripe},
};
use serde_json::{Value, json};

use crate::support::{script::Script, *};

const SECRET: &str = "whsec_canteen";

fn credentials(secret_key: &str, webhook_secret: &str) -> Credentials {
    Credentials { secret_key: secret_key.into(), webhook_secret: webhook_secret.into() }
}

async fn scripted() -> (Script, Stripe) {
    let script = Script::start().await;
    let provider = stripe_at(&script.url, &credentials(" rk_test_1\n", SECRET)).unwrap();
    (script, provider)
}

fn session(status: &str, payment_status: &str) -> Value {
    json!({
        "id": "cs_1",
        "url": "https://checkout.stripe.test/1",
        "status": status,
        "payment_status": payment_status,
        "payment_intent": "pi_1",
        "amount_total": 2500,
        "currency": "cny",
        "metadata": { "canteen_payment": ID.to_string() },
    })
}

fn our_refund(status: &str) -> Value {
    json!({ "id": "re_1", "status": status, "metadata": { "canteen_refund": format!("{REFUND_ID}-0") } })
}

fn event(kind: &str, object: Value) -> Value {
    json!({ "type": kind, "livemode": false, "data": { "object": object } })
}

fn completed() -> Value {
    event("checkout.session.completed", session("complete", "paid"))
}

/// By Stripe's own library, as of `age` seconds ago.
fn signed(event: &Value, age: i64) -> Callback {
    let header = peer("signAsStripe", json!({ "payload": event.to_string(), "age": age, "secret": SECRET }));
    Callback { headers: vec![("Stripe-Signature".into(), header)], body: event.to_string().into(), url: None }
}

#[tokio::test]
async fn an_event_signed_by_stripes_library_is_read_unless_it_is_stale() {
    let (_script, provider) = scripted().await;
    let mut callback = signed(&completed(), 200);
    let paid = Notice::Payment { id: ID, state: PaymentState::Paid(yuan(25)) };
    assert_eq!(read(&provider, &callback).unwrap(), paid);

    let header = callback.headers[0].1.clone();
    callback.headers[0].1 = header.replace("v1=", &format!("v1=zz,v1={},v1=", "0".repeat(64)));
    assert_eq!(read(&provider, &callback).unwrap(), paid);
    callback.headers[0].1 = header.replace("v1=", "v0=");
    assert_eq!(why_forged(&provider, &callback), "its signature is wrong");
    assert!(why_forged(&provider, &signed(&completed(), 300)).contains("five minutes"));
}

#[tokio::test]
async fn play_money_is_not_taken_for_real_money_nor_the_reverse() {
    let (script, testing) = scripted().await;
    let live = stripe_at(&script.url, &credentials("sk_live_1", SECRET)).unwrap();
    let mut real = completed();
    real["livemode"] = json!(true);
    let real = signed(&real, 0);

    assert!(why_forged(&live, &signed(&completed(), 0)).contains("live"));
    assert!(why_forged(&testing, &real).contains("live"));
    read(&live, &real).unwrap();
}

#[tokio::test]
async fn an_event_about_what_another_program_began_is_of_no_interest() {
    let (_script, provider) = scripted().await;
    let (mut foreign, mut connected) = (completed(), completed());
    foreign["data"]["object"]["metadata"] = json!({ "order": ID.to_string() });
    connected["account"] = json!("acct_1");
    let by_hand = event("refund.created", json!({ "id": "re_1", "status": "succeeded", "metadata": {} }));

    for event in [foreign, connected, by_hand, event("customer.created", json!({}))] {
        assert_eq!(read(&provider, &signed(&event, 0)).unwrap(), Notice::Other);
    }
}

#[tokio::test]
async fn a_slow_method_is_open_until_it_pays_or_fails() {
    let (script, provider) = scripted().await;
    for (kind, session, state) in [
        ("completed", session("complete", "unpaid"), PaymentState::Open),
        ("async_payment_succeeded", session("complete", "paid"), PaymentState::Paid(yuan(25))),
        ("async_payment_failed", session("complete", "unpaid"), PaymentState::Closed),
        ("expired", session("expired", "unpaid"), PaymentState::Closed),
    ] {
        let callback = signed(&event(&format!("checkout.session.{kind}"), session), 0);
        assert_eq!(read(&provider, &callback).unwrap(), Notice::Payment { id: ID, state });
    }
    for (status, state) in [("processing", PaymentState::Open), ("requires_payment_method", PaymentState::Closed)] {
        let mut session = session("complete", "unpaid");
        session["payment_intent"] = json!({ "id": "pi_1", "status": status });
        script.reply(400, json!({ "error": { "type": "invalid_request_error" } }));
        script.reply(200, session);
        assert_eq!(provider.close(&attempt(Some("cs_1"))).await.unwrap(), state);
    }
}

#[tokio::test]
async fn amounts_go_in_stripes_units_and_come_back_in_ours() {
    let (gateway, provider) = stripe().await;
    let cases =
        [("USD", 1250, 1250), ("JPY", 500, 500), ("ISK", 500, 50_000), ("MGA", 50_000, 500), ("KWD", 5120, 5120)];
    for (id, (currency, ours, theirs)) in (ID..).zip(cases) {
        let amount = amount(ours, currency);
        let attempt = begin(&provider, &Charge { id, amount: amount.clone(), ..charge(page()) }).await;
        gateway.pay(id).unwrap();

        assert_eq!(provider.query(&attempt).await.unwrap(), PaymentState::Paid(amount.clone()));
        provider.refund(&RefundRequest { id, amount, ..refund(&attempt) }).await.unwrap();
        assert_eq!(gateway.refunds(id), [theirs]);
    }
}

#[tokio::test]
async fn an_amount_that_would_be_rounded_or_guessed_is_refused_unsent() {
    let (script, provider) = scripted().await;

    for amount in [amount(50_050, "MGA"), amount(5000, "UGX"), amount(i64::MAX, "ISK"), amount(1, "???")] {
        provider.start(&Charge { amount, ..charge(page()) }).await.unwrap_err();
    }
    provider.start(&charge(Channel::QrCode)).await.unwrap_err();

    assert!(script.seen().is_empty());
}

#[tokio::test]
async fn a_session_outlives_our_deadline_by_what_stripe_demands() {
    let (script, provider) = scripted().await;
    let charge = charge(page());
    script.reply(200, session("open", "unpaid"));
    provider.start(&charge).await.unwrap();
    let opened_at = charge.opened_at.duration_since(UNIX_EPOCH).unwrap().as_secs();
    assert!(script.seen()[0].body.contains(&format!("expires_at={}", opened_at + 50 * 60)));

    let (_gateway, strict) = stripe().await;
    let (now, hours) = (SystemTime::now(), |hours: u64| Duration::from_secs(hours * 3600));
    let windows = [(now, hours(0)), (now, hours(48)), (now - hours(2), hours(1)), (now + hours(48), hours(1))];
    for (id, (opened_at, open_for)) in (ID..).zip(windows) {
        strict.start(&Charge { id, opened_at, open_for, ..crate::support::charge(page()) }).await.unwrap();
    }
}

#[tokio::test]
async fn a_refund_is_found_by_its_number_without_the_idempotency_key() {
    let (script, provider) = scripted().await;
    script.reply(200, session("complete", "paid"));
    script.reply(200, json!({ "data": [{ "id": "re_0", "status": "succeeded" }], "has_more": true }));
    script.reply(200, json!({ "data": [our_refund("pending")], "has_more": false }));

    assert_eq!(provider.refund(&refund(&attempt(Some("cs_1")))).await.unwrap(), RefundState::Processing);

    assert!(script.seen().iter().all(|seen| seen.method == "GET"));
    assert!(script.seen()[2].uri.to_string().ends_with("starting_after=re_0"));
}

#[tokio::test]
async fn a_replayed_answer_is_not_taken_for_the_present_state() {
    let (script, provider) = scripted().await;
    script.reply(200, session("complete", "paid"));
    script.reply(200, json!({ "data": [], "has_more": false }));
    script.reply_with(200, &[("Idempotent-Replayed".into(), "true".into())], our_refund("pending"));
    script.reply(200, our_refund("succeeded"));

    assert_eq!(provider.refund(&refund(&attempt(Some("cs_1")))).await.unwrap(), RefundState::Done);
}

#[tokio::test]
async fn a_refund_that_stripe_will_never_make_is_stuck() {
    let (gateway, provider) = stripe().await;
    let paid = begin(&provider, &charge(page())).await;
    gateway.pay(ID).unwrap();

    let too_much = RefundRequest { amount: yuan(26), ..refund(&paid) };
    assert!(matches!(provider.refund(&too_much).await.unwrap(), RefundState::Stuck(_)));
}

#[tokio::test]
async fn a_refund_of_a_payment_that_the_account_does_not_know_stays_to_be_tried_again() {
    let (_gateway, provider) = stripe().await;

    assert!(provider.refund(&refund(&attempt(None))).await.is_err());
}

#[tokio::test]
async fn a_refused_key_is_not_quoted() {
    let gateway = gateways::Stripe::start().await;
    let provider = stripe_at(&gateway.url, &credentials("sk_test_hunter2", SECRET)).unwrap();

    let error = provider.start(&charge(page())).await.unwrap_err();

    assert_eq!(error.0, "Stripe answered invalid_request_error: Invalid API Key provided: [key]");
}

#[tokio::test]
async fn a_credential_of_the_wrong_form_is_named() {
    let (script, _) = scripted().await;
    let field = |key, secret| stripe_at(&script.url, &credentials(key, secret)).err().unwrap().field;

    for key in ["", "pk_test_1", "sk_test_", "sk_test_1 2", SECRET] {
        assert_eq!(field(key, SECRET), "secretKey");
    }
    for secret in ["", "whsec_", "we_1"] {
        assert_eq!(field("sk_test_1", secret), "webhookSecret");
    }
}
