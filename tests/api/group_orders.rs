//! Ordering together.

use crate::support::*;

const DEADLINE: &str = "2027-03-01T12:30:00+08:00";

pub async fn start(shop: &Shop, leader: &Caller, dish: &Value, more: Value) -> Answer {
    let input = shop.here(json!({ "deadline": DEADLINE, "lines": [line(dish, 1)] }));
    leader.keyed("groupOrderCreate", with(input, more)).await
}

pub async fn join(diner: &Caller, group: &Value, dish: &Value, quantity: i64, more: Value) -> Answer {
    let code = group["inviteCode"].as_str().unwrap().to_lowercase();
    let input = with(json!({ "inviteCode": code, "lines": [line(dish, quantity)] }), more);
    diner.call("groupOrderJoin", json!({ "input": input })).await
}

async fn seen_by(diner: &Caller, group: &Value) -> Value {
    let selection = "status members { total } viewerOrder { status total groupOrderId }";
    diner.select("groupOrder", json!({ "inviteCode": group["inviteCode"] }), selection).await.ok()
}

#[tokio::test]
async fn fifty_diners_race_for_a_group_of_ten_through_two_servers() {
    let mut canteen = TestCanteen::open().await;
    let second = canteen.second_server().await;
    let (dish, leader, diners) = (canteen.counted_dish(100).await, canteen.guest().await, canteen.guests(50).await);
    canteen.slot("ALL_DAY", "13:00", "14:00", 3).await;
    let group = start(&canteen, &leader, &dish, json!({})).await.get("groupOrder");
    let origins = [&canteen.anyone.origin, &second.anyone.origin];

    let race = async |(i, diner): (usize, &Caller)| join(&diner.at(origins[i % 2]), &group, &dish, 1, json!({})).await;
    let answers = join_all(diners.iter().enumerate().map(race)).await;

    assert_eq!(tally(&answers), json!({ "OK": 9, "GROUP_FULL": 41 }));
    canteen.set_time(DEADLINE).await;
    assert_eq!(canteen.order_count().await, 10);
    within_a_second("ten portions and one place are taken", async || {
        canteen.portions_left(&dish).await == 90 && canteen.places_left(Value::Null).await == json!([2])
    })
    .await;
}

#[tokio::test]
async fn fifty_groups_race_for_a_slot_of_three_through_two_servers() {
    let mut canteen = TestCanteen::open().await;
    let shops = [canteen.second_server().await, canteen.shop.clone()];
    let (dish, diners) = (canteen.dish(json!({})).await, canteen.guests(50).await);
    let slot = json!({ "pickupSlotId": canteen.slot("ALL_DAY", "13:00", "14:00", 3).await["id"] });

    let race = async |(i, diner): (usize, &Caller)| {
        let (shop, lines) = (&shops[i % 2], json!({ "lines": [line(&dish, 1)] }));
        let diner = diner.at(&shop.anyone.origin);
        if i % 4 < 2 {
            start(shop, &diner, &dish, slot.clone()).await
        } else {
            shop.place(&diner, with(lines, slot.clone())).await
        }
    };

    assert_eq!(tally(&join_all(diners.iter().enumerate().map(race)).await), json!({ "OK": 3, "SLOT_FULL": 47 }));
}

#[tokio::test]
async fn a_leader_who_is_alone_at_the_deadline_pays_nothing_and_holds_nothing() {
    let canteen = TestCanteen::open().await;
    let (dish, leader, late) =
        (canteen.counted_dish(5).await, canteen.member_with(5000, 0).await, canteen.guest().await);
    canteen.slot("ALL_DAY", "13:00", "14:00", 3).await;
    let group = start(&canteen, &leader.diner, &dish, json!({ "payFromWallet": true })).await.get("groupOrder");
    assert_eq!(canteen.portions_left(&dish).await, 4);
    assert_eq!(leader.diner.act("groupOrderClose", &group).await.code(), "WRONG_STATUS");

    canteen.set_time(DEADLINE).await;

    assert_eq!(seen_by(&leader.diner, &group).await["status"], "CANCELLED");
    assert_eq!(join(&late, &group, &dish, 1, json!({})).await.code(), "WRONG_STATUS");
    assert_eq!(canteen.balances(&leader).await, [5000, 0]);
    assert_eq!(json!([canteen.portions_left(&dish).await, canteen.places_left(Value::Null).await]), json!([5, [3]]));
}

#[tokio::test]
async fn each_member_gets_an_order_paid_as_they_chose() {
    let canteen = TestCanteen::open().await;
    let (dish, wallet) = (canteen.dish(json!({ "price": 1800 })).await, json!({ "payFromWallet": true }));
    let (leader, short) = (canteen.member_with(5000, 0).await, canteen.member_with(100, 0).await);
    let group = start(&canteen, &leader.diner, &dish, wallet.clone()).await.get("groupOrder");
    let mut screen = Socket::open(&leader.diner).await;
    screen.subscribe("1", "groupOrderUpdated", group.clone(), "status members { total }").await;
    join(&short.diner, &group, &dish, 1, wallet).await.ok();
    assert_eq!(short.diner.act("groupOrderClose", &group).await.code(), "FORBIDDEN");

    leader.diner.act("groupOrderClose", &group).await.ok();

    for (member, status, cash) in [(&leader, "PAID", 3200), (&short, "PENDING_PAYMENT", 100)] {
        let order = seen_by(&member.diner, &group).await["viewerOrder"].take();
        assert_eq!(json!([order["total"], order["groupOrderId"]]), json!([1800, group["id"]]));
        assert_eq!(order["status"] == "PENDING_PAYMENT", status == "PENDING_PAYMENT");
        assert_eq!(canteen.balances(member).await, [cash, 0]);
    }
    while screen.next().await != json!({ "status": "ORDERED", "members": [{ "total": 1800 }, { "total": 1800 }] }) {}
}

#[tokio::test]
async fn changing_leaving_and_cancelling_give_portions_back() {
    let canteen = TestCanteen::open().await;
    let (dish, diners) = (canteen.counted_dish(6).await, canteen.guests(3).await);
    let group = start(&canteen, &diners[0], &dish, json!({})).await.get("groupOrder");
    let mut left = Vec::new();
    for (diner, quantity, code) in [(1, 2, "OK"), (2, 1, "OK"), (1, 4, "OK"), (1, 5, "SOLD_OUT")] {
        assert_eq!(join(&diners[diner], &group, &dish, quantity, json!({})).await.code(), code);
        left.push(canteen.portions_left(&dish).await);
    }
    assert_eq!(diners[0].act("groupOrderLeave", &group).await.code(), "WRONG_STATUS");
    let members = diners[1].act("groupOrderLeave", &group).await.get("groupOrder")["members"].take();
    left.push(canteen.portions_left(&dish).await);
    let removal = json!({ "id": group["id"], "memberId": members[1]["id"] });
    diners[0].call("groupOrderMemberRemove", removal).await.ok();
    assert_eq!(join(&diners[2], &group, &dish, 1, json!({})).await.code(), "WRONG_STATUS");
    left.push(canteen.portions_left(&dish).await);
    diners[0].act("groupOrderCancel", &group).await.ok();
    left.push(canteen.portions_left(&dish).await);

    assert_eq!(json!(left), json!([3, 2, 0, 0, 4, 5, 6]));
}

#[tokio::test]
async fn a_code_cannot_be_found_by_trying() {
    let canteen = TestCanteen::open().await;
    let (diner, mut answers) = (canteen.guest().await, Vec::new());
    for i in 0..25 {
        answers.push(diner.call("groupOrder", json!({ "inviteCode": format!("2222{i:02}") })).await);
    }
    assert_eq!(tally(&answers), json!({ "OK": 20, "RATE_LIMITED": 5 }));
}

#[tokio::test]
async fn the_kitchen_moves_a_group_together_and_its_last_order_gives_the_place_back() {
    let canteen = TestCanteen::with_branch(json!({ "payLater": ["PICKUP"] })).await;
    let (dish, diners) = (canteen.dish(json!({ "name": "Rice", "allergens": [] })).await, canteen.guests(2).await);
    canteen.slot("ALL_DAY", "13:00", "14:00", 3).await;
    canteen.order(&diners[0], &dish, 1).await.ok();
    let group = start(&canteen, &diners[0], &dish, json!({})).await.get("groupOrder");
    join(&diners[1], &group, &dish, 1, json!({})).await.ok();
    canteen.change_dish(&dish, json!({ "allergens": ["PEANUTS"] })).await.ok();
    canteen.sweep().await;

    canteen.set_time(DEADLINE).await;

    assert_eq!(crate::inbox::kinds(&canteen, &diners[1]).await, json!(["GROUP_CLOSED", "ALLERGENS_CHANGED"]));
    let step = json!({ "meal": march(1), "groupOrderId": group["id"], "step": "CONFIRM" });
    assert_eq!(canteen.manage("ordersAdvance", step).await.get("count"), 2);
    for (diner, places) in diners.iter().zip([1, 2]) {
        let order = diner.select("groupOrder", group.clone(), "viewerOrder { id }").await.get("viewerOrder");
        canteen.manager.act("orderCancel", &order).await.ok();
        assert_eq!(canteen.places_left(Value::Null).await, json!([places]));
    }
}

#[tokio::test]
async fn a_delivery_fee_is_shared_and_the_address_goes_with_its_owners_account() {
    let canteen = TestCanteen::with_branch(json!({ "delivery": { "fee": 500, "minimum": 3000 } })).await;
    let (dish, diners) = (canteen.dish(json!({})).await, canteen.guests(3).await);
    let home = json!({ "input": { "contactName": "Desk", "phone": "110", "text": "Flat 3" } });
    let address = diners[0].call("addressCreate", home).await.get("address");
    let group = start(&canteen, &diners[0], &dish, json!({ "addressId": address["id"] })).await.get("groupOrder");
    for diner in &diners[1..] {
        join(diner, &group, &dish, 1, json!({})).await.ok();
    }
    canteen.set_time(DEADLINE).await;
    let orders = async || {
        canteen.manager.select("orders", canteen.here(json!({})), "nodes { total phone address }").await.get("nodes")
    };

    assert_eq!(
        orders().await,
        json!([1366, 1367, 1367].map(|total| json!({ "total": total, "phone": "110", "address": "Flat 3" })))
    );
    assert_eq!(
        diners[1].select("groupOrder", group.clone(), "viewerOrder { phone }").await.get("viewerOrder")["phone"],
        Value::Null
    );
    assert_eq!(canteen.guest().await.select("groupOrder", group.clone(), "address").await.get("address"), Value::Null);
    canteen.advance(HOUR).await;
    diners[0].call("accountDelete", json!({})).await.ok();
    assert!(
        !format!("{} {}", orders().await, diners[1].select("groupOrder", group, "address").await.0).contains("Flat")
    );
}

#[tokio::test]
async fn a_group_cannot_sit_on_portions() {
    let canteen = TestCanteen::with_branch(json!({ "maxUnpaidOrders": 1 })).await;
    let (dish, diners) = (canteen.counted_dish(9).await, canteen.guests(2).await);
    let late = json!({ "meal": march(3), "deadline": "2027-03-02T12:00:01+08:00" });
    assert_eq!(start(&canteen, &diners[0], &dish, late).await.outcome(), "INVALID_INPUT deadline");
    let group = start(&canteen, &diners[0], &dish, json!({})).await.get("groupOrder");
    start(&canteen, &diners[1], &dish, json!({})).await.ok();
    assert_eq!(join(&diners[1], &group, &dish, 1, json!({})).await.code(), "TOO_MANY_UNPAID");

    canteen.manager.act("groupOrderCancel", &group).await.ok();

    let open =
        canteen.manager.select("groupOrders", canteen.here(json!({ "recruitingOnly": true })), "nodes { id }").await;
    assert_eq!((list(&open.get("nodes")).len(), canteen.portions_left(&dish).await), (1, json!(8)));
}
