//! What a server does to protect itself and its database.

use crate::support::*;

#[tokio::test]
async fn a_full_queue_sheds_new_orders_and_nothing_else() {
    let canteen = TestCanteen::with_app(|config| config.write_queue = 2).await;
    let (dish, diners) = (canteen.dish(json!({})).await, canteen.guests(300).await);
    let paid = canteen.paid_order(&diners[0], &dish).await;
    let held = canteen.hold_writes().await;

    let (orders, confirmed) =
        tokio::join!(join_all(diners.iter().map(|diner| canteen.order(diner, &dish, 1))), async {
            eventually("orders are shed", async || {
                canteen.metrics(0).get("errors_total{code=\"RATE_LIMITED\"}").await > 0
            })
            .await;
            tokio::join!(canteen.manager.act("orderConfirm", &paid), async { drop(held) }).0
        });

    assert_eq!(confirmed.code(), "OK");
    let (placed, shed): (Vec<_>, Vec<_>) = orders.iter().partition(|answer| answer.code() == "OK");
    assert!(
        shed.iter()
            .all(|answer| answer.0["errors"][0]["extensions"]
                == json!({ "code": "RATE_LIMITED", "retryAfterSeconds": 1 }))
    );
    assert_eq!(canteen.order_count().await, placed.len() + 1);
}

/// How many of 12 wrong passwords were looked at, each sent with the `X-Forwarded-For` that `forwarded` gives.
async fn guesses_allowed(callers: &[&Caller], username: &str, forwarded: fn(usize) -> String) -> usize {
    let guess = json!({ "query": format!(r#"mutation {{ staffSignIn(username: "{username}", password: "guess") {{ userErrors {{ code }} }} }}"#) });
    let mut allowed = 0;
    for i in 0..12 {
        let response =
            callers[i % callers.len()].post(&guess).header("x-forwarded-for", forwarded(i)).send().await.unwrap();
        allowed += usize::from(Answer(response.json().await.unwrap()).code() == "WRONG_CREDENTIALS");
    }
    allowed
}

#[tokio::test]
async fn a_forwarded_address_is_believed_only_from_a_configured_proxy() {
    let (direct, proxied) =
        (TestCanteen::open().await, TestCanteen::with_flags(&["--trusted-proxies=127.0.0.1,10.0.0.0/8"]).await);

    assert_eq!(guesses_allowed(&[&direct.anyone], "a", |i| format!("192.0.2.{i}")).await, 10);
    assert_eq!(guesses_allowed(&[&proxied.anyone], "a", |i| format!("192.0.2.{i}:4711, 10.1.1.1")).await, 12);
    assert_eq!(guesses_allowed(&[&proxied.anyone], "admin", |i| format!("192.0.2.{i}, 198.51.100.1")).await, 10);
    assert_eq!(guesses_allowed(&[&proxied.anyone], "b", |i| format!("2001:db8::{i}")).await, 10);
    // The stranger's guesses have not locked the owner out.
    proxied.anyone.staff("admin").await;
}

#[tokio::test]
async fn servers_share_their_rate_limits_through_redis() {
    let mut canteen = TestCanteen::open().await;
    let second = canteen.second_server().await;

    let allowed = guesses_allowed(&[&canteen.anyone, &second.anyone], "a", |_| "192.0.2.1".into()).await;

    assert_eq!(allowed, if canteen.storage.backends.redis.is_some() { 10 } else { 12 });
}

#[tokio::test]
async fn renewals_and_new_guests_are_limited() {
    let canteen = TestCanteen::open().await;
    let diner = canteen.guest().await;
    let renewals = join_all((0..22).map(|_| diner.call("tokenRenew", json!({})))).await;
    assert_eq!(tally(&renewals), json!({ "OK": 20, "RATE_LIMITED": 2 }));

    let hundred: String = (0..100).map(|i| format!("a{i}: guestSignIn {{ __typename }} ")).collect();
    let hundred = format!("mutation {{ {hundred} }}");
    let mut answers = Vec::new();
    for _ in 0..10 {
        answers.extend(join_all((0..5).map(|_| canteen.anyone.document(&hundred))).await);
    }
    assert_eq!(tally(&answers), json!({ "OK": 49, "RATE_LIMITED": 1 }), "one address may bring 5,000 guests at once");
}
