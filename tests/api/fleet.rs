//! Two server processes on one database.

use crate::support::*;

async fn two_servers(storage: &TestStorage) -> ([Process; 2], [Shop; 2]) {
    let servers = <[_; 2]>::from(tokio::join!(Process::serve(storage), Process::serve(storage)));
    join_all(servers.iter().map(|server| server.metrics.until_all_up())).await;
    let shop = Shop::open(&servers[0].origin, json!({})).await;
    let shops = [shop.clone(), shop.at(&servers[1].origin)];
    (servers, shops)
}

#[tokio::test]
async fn servers_that_start_together_on_an_empty_database_make_one_installation() {
    let storage = TestStorage::new().await;

    let servers = join_all((0..4).map(async |_| Process::start(&mut canteen_command("serve", &storage)).await)).await;

    assert_eq!(servers.iter().filter(|server| server.printed.contains("only once")).count(), 1);
    let mut ids = Vec::new();
    for server in &servers {
        let guest = Caller::anonymous(&server.origin).signed_in("guestSignIn", json!({})).await;
        ids.push(guest.at(&servers[0].origin).select("viewer", json!({}), "id").await.get("id"));
    }
    let workers: std::collections::BTreeSet<_> =
        ids.iter().map(|id| id.as_str().unwrap().parse::<i64>().unwrap() >> 12 & 1023).collect();
    assert_eq!(workers.len(), 4);
}

#[tokio::test]
async fn a_database_newer_than_the_program_is_refused() {
    let storage = TestStorage::new().await;
    Process::serve(&storage).await.kill().await;
    storage.sql("INSERT INTO seaql_migrations (version, applied_at) VALUES ('m9999_later', 1)").await;

    for command in ["serve", "audit"] {
        let output = canteen_command(command, &storage).output().await.unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains("newer than this program"), "{said}");
    }
}

#[tokio::test]
async fn a_migration_that_was_interrupted_is_finished() {
    let storage = TestStorage::new().await;
    Process::serve(&storage).await.kill().await;
    storage.sql("DELETE FROM seaql_migrations").await;
    storage.sql("DROP TABLE job").await;

    let server = Process::serve(&storage).await;

    let shop = Shop::open(&server.origin, json!({})).await;
    assert_eq!(shop.manager.select("parkedJobs", shop.here(json!({})), "nodes { id }").await.get("nodes"), json!([]));
}

#[tokio::test]
async fn they_do_not_oversell_directly_or_through_the_queue() {
    let storage = TestStorage::new().await;
    let (_servers, shops) = two_servers(&storage).await;
    let dish = shops[0].dish(json!({ "stock": { "mode": "RUNNING", "portions": 5 } })).await;
    let diners = shops[0].guests(50).await;

    let outcomes = join_all(diners.iter().enumerate().map(async |(i, diner)| {
        let (diner, input) =
            (diner.at(&shops[i % 2].anyone.origin), shops[0].order_input(json!({ "lines": [line(&dish, 1)] })));
        match i % 4 < 2 {
            true => diner.call("orderPlace", input).await.code(),
            false => crate::tickets::outcome(&diner, &diner.call("orderEnqueue", input).await)
                .await
                .err()
                .unwrap_or("OK".into()),
        }
    }))
    .await;

    let count = |code| outcomes.iter().filter(|outcome| *outcome == code).count();
    assert_eq!((count("OK"), count("SOLD_OUT")), (5, 45));
    within_a_second("the menu shows none left", async || shops[0].portions_left(&dish).await == 0).await;
}

#[tokio::test]
async fn an_order_a_price_and_a_sign_out_on_one_reach_the_other_within_a_second() {
    let storage = TestStorage::new().await;
    let (_servers, [one, other]) = two_servers(&storage).await;
    let (dish, diner) = (one.dish(json!({})).await, one.guest().await);
    let mut screen = other.screen("newOrder", json!({})).await;

    let order = one.paid_order(&diner, &dish).await;
    assert_eq!(screen.next().await["order"]["id"], order["id"]);

    assert_eq!(other.entry(&dish, Value::Null).await["price"], 1200);
    one.change_dish(&dish, json!({ "price": 1400 })).await.ok();
    within_a_second("the price shows", async || other.entry(&dish, Value::Null).await["price"] == 1400).await;

    one.manager.call("signOut", json!({})).await.ok();
    within_a_second("the token is dead", async || {
        other.manager.call("orders", other.here(json!({}))).await.code() == "UNAUTHENTICATED"
    })
    .await;
    assert_eq!(screen.close_code().await, 4403);
}

#[tokio::test]
async fn two_hundred_requests_on_a_cold_menu_cause_one_load() {
    let storage = TestStorage::new().await;
    let (servers, shops) = two_servers(&storage).await;
    let dish = shops[0].dish(json!({})).await;
    // A new branch's first jobs read the catalog too, so they go first.
    tokio::time::sleep(std::time::Duration::from_secs(2)).await;
    join_all(shops.iter().map(|shop| shop.entry(&dish, Value::Null))).await;
    let loads = async || {
        servers[0].metrics.get("catalog_loads_total").await + servers[1].metrics.get("catalog_loads_total").await
    };
    let before = loads().await;
    shops[0].change_dish(&dish, json!({ "price": 1400 })).await.ok();
    // Once both have been told of the change, the menu is cold on both.
    tokio::time::sleep(std::time::Duration::from_secs(1)).await;

    let entries = join_all((0..200).map(|i| shops[i % 2].entry(&dish, Value::Null))).await;

    assert!(entries.iter().all(|entry| entry["price"] == 1400));
    assert_eq!(loads().await - before, if storage.backends.redis.is_some() { 1 } else { servers.len() as i64 });
}

#[tokio::test]
async fn others_can_consume_every_event_in_order_from_the_exchange() {
    let storage = TestStorage::new().await;
    let (servers, shops) = two_servers(&storage).await;
    let Some(amqp) = &storage.backends.amqp else {
        return assert_eq!(shops[0].admin.document("{ eventExchange }").await.ok(), Value::Null);
    };
    let (dish, diners) = (shops[0].dish(json!({})).await, shops[0].guests(10).await);
    let released_here = format!("order.released.*.{}", shops[0].branch.as_str().unwrap());
    let (all, released) =
        (Listener::bind(&shops[0], amqp, "order.#").await, Listener::bind(&shops[0], amqp, &released_here).await);
    let mut screen = shops[0].screen("orderEvents", json!({})).await;

    join_all(
        diners
            .iter()
            .enumerate()
            .map(async |(i, diner)| shops[0].paid_order(&diner.at(&servers[i % 2].origin), &dish).await),
    )
    .await;

    let (published, shown) = (all.take(30).await, screen.take(30).await);
    for (in_message, on_screen) in [("/cursor", "/cursor"), ("/kind", "/kind"), ("/orderId", "/order/id")] {
        assert_eq!(each(&published, in_message), each(&shown, on_screen));
    }
    assert_eq!(
        json!([published[0]["restaurantId"], published[0]["branchId"]]),
        json!([shops[0].restaurant, shops[0].branch])
    );
    assert_eq!(each(&released.take(10).await, "/kind"), json!(vec!["RELEASED"; 10]));
    eventually("nothing is left to relay", async || servers[1].metrics.get("relay_backlog").await == 0).await;
}
