//! Messages for diners and for staff.

use crate::support::*;

async fn messages(canteen: &TestCanteen, reader: &Caller) -> Vec<Value> {
    canteen.sweep().await;
    let inbox = reader.select("inbox", json!({}), "messages { nodes { id kind text subjectId } }").await;
    list(&inbox.get("messages")["nodes"]).iter().rev().cloned().collect()
}

/// Oldest first.
pub async fn kinds(canteen: &TestCanteen, reader: &Caller) -> Value {
    each(&json!(messages(canteen, reader).await), "/kind")
}

#[tokio::test]
async fn a_diner_hears_of_each_step_once_on_any_server_and_in_their_language() {
    let mut canteen = TestCanteen::open().await;
    let second = canteen.second_server().await;
    let (dish, diner, stranger) = (canteen.dish(json!({})).await, canteen.guest().await, canteen.guest().await);
    let mut phone = Socket::open(&diner.at(&second.anyone.origin)).await;
    phone.subscribe("1", "inboxUpdated", json!({}), "unreadCount latest { kind }").await;
    assert_eq!(phone.next().await, json!({ "unreadCount": 0, "latest": null }));

    let order = canteen.paid_order(&diner, &dish).await;
    assert_eq!(phone.next().await, json!({ "unreadCount": 1, "latest": { "kind": "ORDER_PAID" } }));
    for step in ["orderConfirm", "orderMarkReady", "orderCancel"] {
        canteen.advance(1).await;
        canteen.manager.act(step, &order).await.ok();
    }
    canteen.sweep().await;
    canteen.jump(1);
    canteen.unpaid_order(&diner, &dish).await;
    canteen.advance(15 * MINUTE).await;

    let all = messages(&canteen, &diner).await;
    let texts = json!([
        "12.00 CNY was paid for your order for 2027-03-01 (all day).",
        "Order 001 is ready.",
        "Your order for 2027-03-01 (all day) is cancelled: because",
        "12.00 CNY was refunded for your order for 2027-03-01 (all day).",
        "Your order for 2027-03-01 (all day) was not paid in time, and is cancelled.",
    ]);
    let sorted = |texts: &Value| std::collections::BTreeSet::from_iter(list(texts).iter().map(Value::to_string));
    assert_eq!((all.len(), sorted(&each(&json!(all), "/text"))), (5, sorted(&texts)));
    assert_eq!(all[1]["subjectId"], order["id"]);
    let chinese =
        diner.post(&request("inbox", json!({}), "latest { text }")).header("accept-language", "zh-CN").send().await;
    assert_eq!(
        Answer(chinese.unwrap().json().await.unwrap()).get("latest")["text"],
        "您 2027-03-01 全天的订单超时未支付，已取消。"
    );

    let mark = async |reader: &Caller, ids| {
        reader.call("messagesMarkRead", json!({ "ids": ids })).await.get("inbox")["unreadCount"].take()
    };
    assert_eq!(mark(&stranger, json!([all[0]["id"]])).await, 0);
    assert_eq!(mark(&diner, json!([all[1]["id"]])).await, 4);
    let unread = diner.select("inbox", json!({}), "messages(unreadOnly: true) { nodes { id } }").await;
    assert_eq!(list(&unread.get("messages")["nodes"]).len(), 4);
    assert_eq!(mark(&diner, Value::Null).await, 0);
}

#[tokio::test]
async fn a_member_hears_that_their_cash_is_low_and_keeps_what_they_heard_as_a_guest() {
    let canteen = TestCanteen::open().await;
    let (dish, mut member, guest) =
        (canteen.dish(json!({})).await, canteen.member_with(3000, 1200).await, canteen.guest().await);
    canteen.paid_order(&guest, &dish).await;
    canteen.advance(1).await;
    member.diner = guest.signed_in("memberSignIn", canteen.login(&member.number, PASSWORD)).await;

    for _ in 0..3 {
        canteen.buy(&member, &dish, 1, json!({})).await.ok();
        canteen.advance(1).await;
    }

    let expected = json!(["ORDER_PAID", "ORDER_PAID", "ORDER_PAID", "BALANCE_LOW", "ORDER_PAID"]);
    assert_eq!(kinds(&canteen, &member.diner).await, expected);
    member.diner.call("profileUpdate", json!({ "name": " 小王 " })).await.ok();
    let export = member.diner.fetch(&member.diner.call("accountExport", json!({})).await.ok()["url"]).await;
    let export: Value = export.json().await.unwrap();
    assert_eq!((&export["name"], list(&export["messages"]).len()), (&json!("小王"), 5));
}

#[tokio::test]
async fn those_who_keep_the_stock_hear_once_a_meal_that_it_is_low() {
    let canteen = TestCanteen::with_branch(json!({ "lowStockAt": 2 })).await;
    let (dish, diner) =
        (canteen.dish(json!({ "name": "Rice", "stock": { "portions": 5 } })).await, canteen.guest().await);
    let (keeper, cook) = (canteen.employee(&["MANAGE_STOCK"]).await.0, canteen.employee(&["HANDLE_ORDERS"]).await.0);
    let neighbour = canteen.another_branch(json!({})).await.manager;

    canteen.order(&diner, &dish, 2).await.ok();
    for _ in 0..2 {
        diner.act("orderCancel", &canteen.order(&diner, &dish, 2).await.get("order")).await.ok();
        canteen.sweep().await;
    }

    for reader in [&keeper, &canteen.manager, &canteen.owner] {
        assert_eq!(
            each(&json!(messages(&canteen, reader).await), "/text"),
            json!(["Rice is down to 1 for 2027-03-01 (all day)."])
        );
    }
    for reader in [&cook, &neighbour, &canteen.admin] {
        assert_eq!(kinds(&canteen, reader).await, json!([]));
    }
}
