//! Signing in and out.

use crate::support::*;

async fn sign_in(canteen: &TestCanteen, username: &str, password: &str) -> Answer {
    canteen.anyone.try_sign_in(username, password).await
}

#[tokio::test]
async fn a_wrong_name_and_a_wrong_password_look_alike() {
    let canteen = TestCanteen::open().await;

    let wrong = sign_in(&canteen, "admin", "wrong").await;

    assert_eq!(wrong.code(), "WRONG_CREDENTIALS");
    for name in ["nobody", "", "ad\0min"] {
        assert_eq!(sign_in(&canteen, name, PASSWORD).await.0, wrong.0);
    }
    assert_eq!(sign_in(&canteen, " Admin ", PASSWORD).await.code(), "OK");
}

#[tokio::test]
async fn signing_out_ends_every_token_and_socket_of_that_sign_in_on_every_server() {
    let mut canteen = TestCanteen::open().await;
    let elsewhere = canteen.second_server().await.admin;
    let (renewed, other_sign_in) =
        (canteen.admin.signed_in("tokenRenew", json!({})).await, canteen.anyone.staff("admin").await);
    assert_ne!(renewed.token, canteen.admin.token);
    let (mut near, mut far) = (Socket::open(&renewed).await, Socket::open(&elsewhere).await);

    canteen.admin.call("signOut", json!({})).await.ok();

    assert!(!canteen.admin.is_signed_in().await && !renewed.is_signed_in().await);
    assert_eq!(renewed.call("tokenRenew", json!({})).await.code(), "UNAUTHENTICATED");
    assert_eq!(json!([near.close_code().await, far.close_code().await]), json!([4403, 4403]));
    assert!(!elsewhere.is_signed_in().await && other_sign_in.is_signed_in().await);
}

#[tokio::test]
async fn a_token_lasts_until_it_expires_and_no_longer() {
    let canteen = TestCanteen::with_flags(&["--diner-token-seconds=3600"]).await;
    let diner = canteen.guest().await;
    canteen.advance(HOUR - 1).await;
    assert_eq!(diner.call("tokenRenew", json!({})).await.get("expiresAt"), "2027-03-01T05:59:59.000Z");
    let renewed = diner.signed_in("tokenRenew", json!({})).await;

    canteen.advance(1).await;

    assert!(!diner.is_signed_in().await && renewed.is_signed_in().await);
    assert_eq!(diner.call("menu", canteen.here(json!({}))).await.code(), "OK");
}

#[tokio::test]
async fn a_forged_or_foreign_token_is_nobodys() {
    let (canteen, other) = (TestCanteen::open().await, TestCanteen::open().await);
    let [admin, diner] = [canteen.admin.clone(), canteen.guest().await].map(|caller| caller.token.unwrap());
    let [admin, diner] = [&admin, &diner].map(|token| token.split('.').collect::<Vec<_>>());
    let unsigned = "eyJhbGciOiJub25lIiwidHlwIjoiSldUIn0";

    for token in [
        [diner[0], admin[1], diner[2]].join("."),
        [unsigned, admin[1], ""].join("."),
        other.admin.token.clone().unwrap(),
    ] {
        assert!(!Caller { token: Some(token), ..canteen.anyone.clone() }.is_signed_in().await);
    }
}

#[tokio::test]
async fn guessing_passwords_is_slowed_and_signing_in_rightly_is_not() {
    let canteen = TestCanteen::open().await;
    assert_eq!(tally(&join_all((0..15).map(|_| sign_in(&canteen, "admin", PASSWORD))).await), json!({ "OK": 15 }));

    let guesses = join_all((0..12).map(|_| sign_in(&canteen, "admin", "guess"))).await;

    assert_eq!(tally(&guesses), json!({ "WRONG_CREDENTIALS": 10, "RATE_LIMITED": 2 }));
    let limited = sign_in(&canteen, "ADMIN", PASSWORD).await;
    assert_eq!(limited.0["errors"][0]["extensions"], json!({ "code": "RATE_LIMITED", "retryAfterSeconds": 60 }));
    canteen.employee(&[]).await;
    canteen.advance(MINUTE).await;
    assert_eq!(sign_in(&canteen, "admin", PASSWORD).await.code(), "OK");
}

#[tokio::test]
async fn one_diner_cannot_flood_the_writer_unless_limits_are_off() {
    for (flag, expected) in
        [("--rate-limits=on", json!({ "OK": 300, "RATE_LIMITED": 20 })), ("--rate-limits=off", json!({ "OK": 320 }))]
    {
        let canteen = TestCanteen::with_flags(&[flag]).await;
        let (dish, diner) = (canteen.dish(json!({ "price": 0 })).await, canteen.guest().await);
        let mut answers = Vec::new();
        for _ in 0..10 {
            answers.extend(join_all((0..32).map(|_| canteen.order(&diner, &dish, 1))).await);
        }

        assert_eq!(tally(&answers), expected);
        assert_eq!(canteen.order_count().await, expected["OK"]);
        assert_eq!(canteen.order(&canteen.guest().await, &dish, 1).await.code(), "OK");
    }
}

#[tokio::test]
async fn a_server_whose_worker_number_was_taken_while_it_slept_takes_another() {
    let mut canteen = TestCanteen::open().await;
    canteen.jump(HOUR);
    let second = canteen.second_server().await;

    let mut workers = Vec::new();
    for shop in [&second, &canteen.shop] {
        let id = shop.guest().await.select("viewer", json!({}), "id").await.get("id");
        workers.push(id.as_str().unwrap().parse::<i64>().unwrap() >> 12 & 1023);
    }

    assert_eq!(workers, [0, 1]);
}
