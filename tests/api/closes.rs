//! Daily closes and monthly statements.

use crate::{
    reports::{at, report},
    support::*,
};

const LINE: &str = "closed imported methods { method payments received refunded toppedUp paidOut balance }";

fn close_line(method: &str, [payments, received, refunded, topped_up, paid_out, balance]: [i64; 6]) -> Value {
    json!({
        "method": method, "payments": payments, "received": received, "refunded": refunded, "toppedUp": topped_up,
        "paidOut": paid_out, "balance": balance,
    })
}

#[tokio::test]
async fn a_close_has_each_methods_money_and_never_changes() {
    let canteen = TestCanteen::open().await;
    let (dish, member, leaver) =
        (canteen.dish(json!({})).await, canteen.member(json!({})).await, canteen.member_with(700, 0).await);
    canteen.credit(&member, "CASH", 5000, canteen.here(json!({}))).await.ok();
    let top_up = member.diner.keyed("walletTopUp", canteen.here(json!({ "amount": 300, "method": "SANDBOX" }))).await;
    member.diner.settle(&top_up.get("payment"), "SUCCEEDED").await.ok();
    let file = format!("Member number,Amount\n{},9", member.number.as_str().unwrap());
    canteen.owner.upload("walletImport", canteen.across(json!({ "input": { "fund": "CASH" } })), file).await.ok();
    canteen.owner.call("memberLeave", json!({ "id": leaver.id, "paidOut": 700 })).await.ok();
    let bought = canteen.buy(&member, &dish, 2, json!({})).await.get("order");
    let sale =
        with(canteen.order_input(json!({ "lines": [line(&dish, 1)] })), json!({ "counter": { "paidInCash": true } }));
    let sale = canteen.manager.call("counterOrderPlace", sale).await.get("order");
    canteen.manager.act("orderCancel", &sale).await.ok();
    let closes = async |place| report(&canteen.owner, place, "closes", ("03-01", "03-09"), LINE).await;
    let (sandbox, wallet) =
        (close_line("SANDBOX", [0, 0, 0, 300, 0, 300]), close_line("WALLET", [1, 2400, 0, 0, 0, 2400]));
    let day = |closed, imported, cash| json!({ "closed": closed, "imported": imported, "methods": [sandbox, close_line("CASH", cash), wallet] });
    assert_eq!(closes(canteen.here(json!({}))).await, json!([day(false, 0, [1, 1200, 0, 5000, 0, 6200])]));

    at(&canteen, "03-02T00:05").await;
    // By this clock it is the first of March again.
    canteen.set(json!({ "timeZone": "America/New_York" })).await.ok();
    canteen.manager.act("cashRefundRecord", &canteen.refunds(&sale).await[0]).await.ok();
    canteen.refund(&bought, json!({ "amount": 100 })).await.ok();
    canteen.credit(&member, "CASH", 1, canteen.here(json!({}))).await.ok();

    let next = [close_line("CASH", [0, 0, 1200, 1, 0, -1199]), close_line("WALLET", [0, 0, 100, 0, 0, -100])];
    let next = json!({ "closed": false, "imported": 0, "methods": next });
    assert_eq!(closes(canteen.across(json!({}))).await, json!([day(true, 900, [1, 1200, 0, 5700, 700, 6200]), next]));
}

#[tokio::test]
async fn a_new_branch_reopens_no_day_of_its_restaurant() {
    let canteen = TestCanteen::open().await;
    at(&canteen, "03-02T00:05").await;
    let west = canteen.another_branch(json!({ "timeZone": "America/New_York" })).await;

    west.paid_order(&west.guest().await, &west.dish(json!({})).await).await;

    let closes = report(&canteen.owner, json!({}), "closes", ("03-01", "03-02"), "closed methods { received }").await;
    assert_eq!(
        closes,
        json!([{ "closed": true, "methods": [] }, { "closed": false, "methods": [{ "received": 1200 }] }])
    );
}

#[tokio::test]
async fn a_statement_adds_up_by_the_department_at_the_time_of_the_order() {
    let canteen = TestCanteen::open().await;
    let rule = json!({ "subsidy": { "every": "MONTH", "amount": 3000, "expires": "END_OF_MONTH" } });
    let member =
        canteen.member(with(canteen.in_group(rule).await, json!({ "memberNumber": "0012", "department": "A" }))).await;
    let dish = canteen.dish(json!({ "price": 1000 })).await;
    canteen.sweep().await;
    canteen.credit(&member, "CASH", 5000, json!({})).await.ok();
    let early = canteen.buy(&member, &dish, 1, json!({})).await.get("order");
    canteen.change_member(&member, json!({ "department": "B" })).await.ok();
    canteen.buy(&member, &dish, 1, json!({})).await.ok();
    canteen.refund(&early, json!({ "amount": 400 })).await.ok();
    let names = ["opening", "granted", "toppedUp", "spent", "subsidySpent", "expired", "transferred", "closing"];
    let read = async |month: &str| {
        let selection = format!(
            "closed departments {{ department amounts {{ {} }} }} members {{ nodes {{ name total {{ closing }} }} }}",
            names.join(" ")
        );
        let statement =
            canteen.owner.select("monthlyStatement", canteen.across(json!({ "month": month })), &selection).await.ok();
        let row = |part: &Value| json!([part["department"], names.map(|name| &part["amounts"][name])]);
        json!([
            statement["closed"],
            Vec::from_iter(list(&statement["departments"]).iter().map(row)),
            statement["members"]["nodes"]
        ])
    };
    let march = |closed| {
        let departments =
            json!([["A", [0, 3000, 5000, 600, 600, 0, -7400, 0]], ["B", [0, 0, 0, 1000, 1000, 0, 7400, 6400]]]);
        json!([closed, departments, [{ "name": "Member", "total": { "closing": 6400 } }]])
    };
    assert_eq!(read("2027-03-15").await, march(false));

    at(&canteen, "04-03T12:00").await;
    canteen.change_member(&member, json!({ "name": "Renamed" })).await.ok();
    canteen.refund(&early, json!({ "amount": 600 })).await.ok();

    assert_eq!(read("2027-03-01").await, march(true));
    let april = json!([["A", [0, 0, 0, -600, -600, 0, -600, 0]], ["B", [6400, 3000, 0, 0, 0, 2000, 600, 8000]]]);
    assert_eq!(read("2027-04-01").await[1], april);
    assert_eq!(read("2026-01-01").await, json!([true, [], []]));
    assert_eq!(
        canteen.owner.call("monthlyStatement", canteen.across(json!({ "month": "2027-05-01" }))).await.code(),
        "BAD_REQUEST"
    );
}
