//! Background jobs across servers.

use std::sync::atomic::Ordering;

use crate::support::*;

#[tokio::test]
async fn each_job_runs_once_across_the_fleet() {
    let mut canteen = TestCanteen::open().await;
    canteen.second_server().await;
    canteen.second_server().await;
    let (dish, diners) = (canteen.counted_dish(100).await, canteen.guests(100).await);
    join_all(
        diners.iter().map(async |diner| diner.start_payment(&canteen.unpaid_order(diner, &dish).await).await.ok()),
    )
    .await;

    canteen.advance(15 * MINUTE).await;
    canteen.sweep().await;

    let mut closed = canteen.provider.closed.lock().clone();
    closed.sort();
    assert!(closed.len() == 100 && closed.is_sorted_by(|a, b| a < b), "{closed:?}");
    let cancellations =
        join_all((0..3).map(async |i| canteen.metrics(i).get("order_events_total{kind=\"CANCELLED\"}").await)).await;
    assert_eq!(cancellations.iter().sum::<i64>(), 100);
}

#[tokio::test]
async fn a_job_that_keeps_failing_backs_off_and_is_parked_until_staff_retry_it() {
    let canteen = TestCanteen::open().await;
    let diner = canteen.guest().await;
    let order = canteen.paid_order(&diner, &canteen.dish(json!({})).await).await;
    let parked = async |shop: &Shop| {
        shop.manager
            .select("parkedJobs", shop.here(json!({})), "nodes { id kind attempts lastError }")
            .await
            .get("nodes")
    };
    let failures = async || canteen.metrics(0).get("jobs_total{outcome=\"failed\"}").await;
    canteen.provider.down.store(true, Ordering::SeqCst);
    diner.act("orderCancel", &order).await.ok();
    canteen.sweep().await;

    for attempt in 1..12 {
        canteen.advance((1 << attempt) - 1).await;
        assert_eq!((failures().await, parked(&canteen).await), (attempt, json!([])));
        canteen.advance(1).await;
    }

    let job = parked(&canteen).await[0].take();
    assert_eq!(
        json!([job["kind"], job["attempts"], job["lastError"]]),
        json!(["SEND_REFUND", 12, "the provider is down"])
    );
    assert_eq!(canteen.metrics(0).get("parked_jobs").await, 1);
    assert_eq!(crate::inbox::kinds(&canteen, &canteen.manager).await, json!(["REFUND_STUCK", "JOB_PARKED"]));
    let neighbour = canteen.another_branch(json!({})).await;
    assert_eq!(parked(&neighbour).await, json!([]));
    assert_eq!(neighbour.manager.call("jobRetry", json!({ "id": job["id"] })).await.code(), "NOT_FOUND");
    assert_eq!(
        canteen.employee(&["CANCEL_ORDERS"]).await.0.call("jobRetry", json!({ "id": job["id"] })).await.code(),
        "FORBIDDEN"
    );
    canteen.provider.down.store(false, Ordering::SeqCst);
    canteen.advance(24 * HOUR).await;
    assert_eq!(canteen.provider.refunded(), [0; 0]);

    canteen.manager.call("jobRetry", json!({ "id": job["id"] })).await.ok();
    canteen.sweep().await;
    assert_eq!((canteen.provider.refunded(), parked(&canteen).await), (vec![1200], json!([])));
}
