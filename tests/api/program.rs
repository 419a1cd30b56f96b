//! The commands and their settings.

use crate::support::*;

#[tokio::test]
async fn the_first_start_makes_up_a_password_and_shows_it_once() {
    let storage = TestStorage::new().await;
    let mut first = Process::start(&mut canteen_command("serve", &storage)).await;
    let password = first.printed.lines().find_map(|line| line.split_once("only once: ")).unwrap().1.to_owned();
    first.kill().await;

    let second = Process::start(canteen_command("serve", &storage).env("CANTEEN_ADMIN_PASSWORD", PASSWORD)).await;

    assert!(!second.printed.contains("password"));
    let anyone = Caller::anonymous(&second.origin);
    for (password, code) in [(&*password, "OK"), (PASSWORD, "WRONG_CREDENTIALS")] {
        assert_eq!(anyone.call("staffSignIn", json!({ "username": "admin", "password": password })).await.code(), code);
    }
    assert_eq!(anyone.call("guestSignIn", json!({})).await.code(), "OK");
    assert_eq!(anyone.http.get(format!("{}/playground/demo.json", second.origin)).send().await.unwrap().status(), 204);
}

#[tokio::test]
async fn a_bad_setting_is_named_and_a_secret_in_it_is_not() {
    let mut storage = TestStorage::on(Backends::default()).await;
    storage.skip_audit = true;

    for (command, variable, value, complaint) in [
        ("serve", "CANTEEN_ADMIN_PASSWORD", "s3cret", "CANTEEN_ADMIN_PASSWORD"),
        ("audit", "CANTEEN_DATABASE_URL", "postgres://app:s3cret@localhost:port/db", "CANTEEN_DATABASE_URL"),
        ("serve", "CANTEEN_REDIS_URL", "http://:s3cret@localhost", "CANTEEN_REDIS_URL"),
        ("serve", "CANTEEN_AMQP_URL", "app:s3cret@localhost", "CANTEEN_AMQP_URL"),
        ("serve", "CANTEEN_LISTEN", "8081", "--listen"),
        ("serve", "CANTEEN_RATE_LIMITS", "sometimes", "--rate-limits"),
        ("audit", "CANTEEN_LOG", "error", "no database"),
    ] {
        let output = canteen_command(command, &storage).env(variable, value).output().await.unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains(complaint) && !said.contains("s3cret"), "{said}");
    }
    assert!(!storage.storage.data_dir.exists());
}

#[tokio::test]
async fn the_demo_is_lived_in_always_open_and_apart_from_real_data() {
    let storage = TestStorage::new().await;
    let mut demo = Process::start(&mut canteen_command("demo", &storage)).await;
    let anyone = Caller::anonymous(&demo.origin);
    let about: Value =
        anyone.http.get(format!("{}/playground/demo.json", demo.origin)).send().await.unwrap().json().await.unwrap();
    let (here, cook) = (json!({ "branchId": about["branchId"] }), &about["logins"][3]);
    assert!(demo.printed.contains(cook["password"].as_str().unwrap()));
    let cook = anyone.signed_in("staffSignIn", cook.clone()).await;

    assert!(cook.select("orders", here.clone(), "totalCount").await.get("totalCount").as_i64() > Some(100));
    assert_eq!(list(&Socket::watching(&cook, "kitchenQueue", here.clone()).await.next().await["orders"]).len(), 10);
    let hours = anyone
        .select("branch", json!({ "id": about["branchId"] }), "mealHours { opensAt closesAt }")
        .await
        .get("mealHours");
    assert!((0..4).all(|meal| hours[meal]["closesAt"] == hours[(meal + 1) % 4]["opensAt"]));
    let dish = anyone.call("menu", here.clone()).await.get("sections")[0]["entries"][0]["item"].take();
    let diner = anyone.signed_in("guestSignIn", json!({})).await;
    let input = with(here, json!({ "idempotencyKey": "k", "lines": [line(&dish, 1)] }));
    let order = diner.pay(&diner.call("orderPlace", json!({ "input": input })).await.get("order")).await;
    demo.kill().await;

    let again = Process::start(&mut canteen_command("demo", &storage)).await;
    assert_eq!(diner.at(&again.origin).reload(&order).await["status"], "TO_BE_CONFIRMED");
    assert!(canteen_command("audit", &storage).arg("--demo").output().await.unwrap().status.success());
    let real = Process::serve(&storage).await;
    assert_eq!(anyone.at(&real.origin).select("branches", json!({}), "nodes { id }").await.get("nodes"), json!([]));
}
