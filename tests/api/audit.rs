//! The audit names each kind of damage.

use crate::support::*;

#[tokio::test]
async fn each_breach_is_named() {
    let mut canteen = TestCanteen::open().await;
    let (dish, diner) = (canteen.counted_dish(10).await, canteen.guest().await);
    canteen.slot("ALL_DAY", "13:00", "14:00", 5).await;
    diner.act("orderCancel", &canteen.paid_order(&diner, &dish).await).await.ok();
    canteen.paid_order(&diner, &dish).await;
    canteen.sweep().await;

    // Each change is undone by the same statement with the other sign.
    for (change, named) in [
        ("UPDATE stock SET sold = sold ± 1", "2 sold, but orders have 0 and 1"),
        ("UPDATE slot_use SET taken = taken ± 1", "2 places are taken by 1 orders"),
        ("UPDATE slot_use SET capacity = capacity ± (-5)", "1 orders, with room for 0"),
        ("UPDATE orders SET total = total ± 1", "its lines and fees come to 1200, but its total is 1201"),
        ("UPDATE orders SET amount_paid = amount_paid ± 1", "its payments come to 1200, but it says 1201"),
        ("UPDATE refund SET amount = amount ± 1", "1201 was refunded, more than came in"),
        ("UPDATE refund SET reference = reference ± 1", "1200 of 1200 is kept, which does not fit Cancelled"),
        ("UPDATE refund SET status = status ± (-1)", "is owed, and no job will send it"),
        ("UPDATE payment SET reference = reference ± 1", "has no order"),
        ("UPDATE orders SET pickup_code = pickup_code ± 1", "are not 1 to 2, once each"),
        ("UPDATE event SET number = number ± 100 WHERE number > 7", "its log has a gap after event 7"),
        ("UPDATE event SET order_id = order_id ± 1 WHERE number = 1", "events are not the 8 steps of its orders"),
        (
            "UPDATE total SET first_day = first_day ± 1",
            "its totals for the Day of 2027-03-01 are not those of its orders",
        ),
        ("UPDATE first_meal SET date = date ± 1", "first meals are not those of its orders"),
        ("UPDATE idempotency_key SET record_id = record_id ± 1000", "was acknowledged, and is missing"),
    ] {
        canteen.storage.sql(&change.replace('±', "+")).await;
        let breaches = canteen.storage.breaches().await;
        assert!(breaches.iter().any(|breach| breach.contains(named)), "{change}: {breaches:?}");
        canteen.storage.sql(&change.replace('±', "-")).await;
        assert_eq!(canteen.storage.breaches().await, [""; 0], "{change}");
    }

    canteen.storage.skip_audit = true;
    canteen.storage.sql("UPDATE orders SET details = '{' WHERE status = 8").await;
    assert!(canteen.storage.breaches().await.iter().any(|breach| breach.contains("its JSON cannot be read")));
    assert_eq!(diner.select("viewer", json!({}), "orders { nodes { note } }").await.code(), "INTERNAL");
    canteen.storage.sql("DELETE FROM orders WHERE pickup_code = 2").await;
    let output = canteen_command("audit", &canteen.storage).output().await.unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stdout).unwrap().contains("was acknowledged, and is missing"));
}
