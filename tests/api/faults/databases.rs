//! TLS to the databases, and the replica.

use crate::support::*;

#[tokio::test]
#[ignore = "starts servers of its own"]
async fn a_database_is_reached_over_verified_tls_or_not_at_all() {
    let (postgres, mariadb) = tokio::join!(Service::new("postgres"), Service::new("mariadb"));

    for (service, stranger, verify) in [
        (&postgres, &mariadb, "sslmode=verify-full&sslrootcert"),
        (&mariadb, &postgres, "ssl-mode=verify_identity&ssl-ca"),
    ] {
        let under = |authority: &Service| format!("?{verify}={}", authority.file("ca.pem").display());
        let mut storage =
            TestStorage::on(Backends { database: Some(service.url.clone() + &under(service)), ..Backends::default() })
                .await;
        let server = Process::serve(&storage).await;
        let shop = Shop::open(&server.origin, json!({})).await;
        assert_eq!(
            shop.paid_order(&shop.guest().await, &shop.dish(json!({})).await).await["status"],
            "TO_BE_CONFIRMED"
        );

        let trusted = storage.storage.database_url.clone();
        storage.storage.database_url = trusted.as_ref().map(|url| url.replace(&under(service), &under(stranger)));
        let output = canteen_command("serve", &storage).output().await.unwrap();
        storage.storage.database_url = trusted;
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && said.contains("certificate"), "{said}");
    }
}

#[tokio::test]
#[ignore = "starts servers of its own"]
async fn the_audit_reads_the_replica_and_ordering_does_not_need_it() {
    let mut standby = Service::new("postgres").await;
    let replica = TestStorage::on(Backends { database: Some(standby.url.clone()), ..Backends::default() }).await;
    Process::serve(&replica).await.kill().await;
    let (primary, replica_url) =
        (TestStorage::on(Backends::default()).await, replica.storage.database_url.clone().unwrap());
    standby.kill().await;

    let server = Process::start(Process::usual_command(&primary).env("CANTEEN_REPLICA_URL", &replica_url)).await;
    let shop = Shop::open(&server.origin, json!({})).await;
    shop.paid_order(&shop.guest().await, &shop.dish(json!({})).await).await;
    standby.start().await;

    // This "replica" is another database, which makes it plain which one was read.
    for (url, checked) in [(&*replica_url, "Checked 0 orders"), ("", "Checked 1 orders")] {
        let output = canteen_command("audit", &primary).env("CANTEEN_REPLICA_URL", url).output().await.unwrap();
        assert!(String::from_utf8(output.stdout).unwrap().starts_with(checked));
    }
}

#[tokio::test]
#[ignore = "starts servers of its own"]
async fn a_writer_that_goes_silent_loses_its_lock() {
    let outlast = async |name| {
        let database = Service::new(name).await;
        let canteen = TestCanteen::on(Backends { database: Some(database.url.clone()), ..Backends::default() }).await;
        let (dish, diner) = (canteen.dish(json!({})).await, canteen.guest().await);

        let _frozen_server = canteen.hold_writes().await;

        assert_eq!(canteen.order(&diner, &dish, 1).await.code(), "OK", "{name}");
    };
    tokio::join!(outlast("postgres"), outlast("mariadb"));
}
