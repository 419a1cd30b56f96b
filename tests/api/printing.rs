//! Kitchen tickets on paper.

use crate::{inbox::kinds, support::*};

pub const LOOPBACK: &str = "--printer-networks=127.0.0.1";

async fn add(shop: &Shop, more: Value) -> (MockPrinter, Value) {
    let printer = MockPrinter::start().await;
    let input = with(json!({ "name": "Pass", "address": printer.address, "language": "ENGLISH" }), more);
    (printer, shop.create("printer", input).await.get("printer"))
}

/// What each of the next tickets says above its meal.
async fn headings(canteen: &TestCanteen, printer: &MockPrinter, count: usize) -> Vec<String> {
    let mut tickets = Vec::new();
    eventually("the tickets are printed", async || {
        canteen.sweep().await;
        tickets.extend(printer.take());
        tickets.len() >= count
    })
    .await;
    tickets.iter().map(|ticket| ticket.split("\n2027").next().unwrap().replace('\n', " ")).collect()
}

#[tokio::test]
async fn each_station_gets_its_lines_and_no_text_becomes_a_command() {
    let canteen = TestCanteen::with_flags(&[LOOPBACK]).await;
    let (stove, _) =
        add(&canteen, json!({ "name": "热厨", "station": "wok", "language": "CHINESE", "paper": "MM_58" })).await;
    let (grill, _) = add(&canteen, json!({ "station": "Grill" })).await;
    let dish = async |name, station| {
        let category = canteen.create("category", json!({ "name": station, "station": station })).await.get("category");
        canteen.dish(json!({ "name": name, "categoryId": category["id"] })).await
    };
    let (chicken, tea, diner) = (dish("宫保鸡丁", "Wok").await, dish("Tea", "Bar").await, canteen.guest().await);
    diner.call("dietUpdate", json!({ "input": { "allergens": ["PEANUTS"] } })).await.ok();
    let note = "少辣🌶\u{1b}p0\u{1d}V0\u{10}\u{4}\n9 x Lobster 一二三四五六七八九十一二三四五六七八";

    let order =
        canteen.place(&diner, json!({ "lines": [line(&chicken, 2), line(&tea, 1)], "note": note })).await.get("order");
    diner.pay(&order).await;
    canteen.sweep().await;

    let rule = "-".repeat(32);
    let lines = [
        "#001 自取",
        "2027-03-01 全天",
        &rule,
        "2 x 宫保鸡丁",
        &rule,
        "过敏: 花生",
        "备注: 少辣? p0 V0 9 x Lobster 一",
        "    二三四五六七八九十一二三四五",
        "    六七八",
        &format!("12:00 {}", order["id"].as_str().unwrap()),
        "Main / 热厨\n",
    ];
    assert_eq!((stove.take(), grill.take()), (vec![lines.join("\n")], vec![]));
}

#[tokio::test]
async fn tickets_wait_for_a_printer_and_come_out_once_and_in_order() {
    let mut canteen = TestCanteen::with_flags(&[LOOPBACK]).await;
    canteen.second_server().await;
    let ((printer, _), dish, diner) =
        (add(&canteen, json!({})).await, canteen.dish(json!({})).await, canteen.guest().await);
    let state =
        async || canteen.manager.select("printers", canteen.here(json!({})), "problem waiting").await.ok()[0].take();
    printer.set(Condition::OutOfPaper);
    let mut orders = Vec::new();
    for _ in 0..3 {
        orders.push(canteen.paid_order(&diner, &dish).await);
        canteen.advance(MINUTE).await;
    }
    eventually("it has been tried", async || {
        state().await == json!({ "problem": "The printer is out of paper.", "waiting": 3 })
    })
    .await;
    diner.act("orderCancel", &orders[1]).await.ok();
    assert_eq!(kinds(&canteen, &canteen.manager).await, json!(["PRINTER_FAILING"]));

    printer.set(Condition::Fine);
    canteen.jump(5);

    assert_eq!(headings(&canteen, &printer, 2).await, ["#001 Pickup", "#003 Pickup"]);
    eventually("nothing waits", async || state().await == json!({ "problem": null, "waiting": 0 })).await;
    assert_eq!(printer.take(), [""; 0]);
}

#[tokio::test]
async fn paper_that_is_out_of_date_or_in_doubt_is_followed_by_more() {
    let canteen = TestCanteen::with_flags(&[LOOPBACK]).await;
    let ((printer, record), dish) = (add(&canteen, json!({})).await, canteen.dish(json!({})).await);
    let member = canteen.member_with(9000, 0).await;
    printer.set(Condition::HangsUp);
    let order = canteen.buy(&member, &dish, 2, json!({})).await.get("order");
    canteen.buy(&member, &dish, 1, json!({ "meal": march(2) })).await.ok();
    assert_eq!(headings(&canteen, &printer, 1).await, ["#001 Pickup"]);
    printer.set(Condition::Silent);
    canteen.jump(5);
    assert_eq!(headings(&canteen, &printer, 1).await, ["** REPEAT ** #001 Pickup"]);

    canteen.refund(&order, canteen.portions(&order, 0, 1).await).await.ok();
    assert_eq!(headings(&canteen, &printer, 1).await, ["** CHANGED ** #001 Pickup"]);
    for (step, record, heading) in [
        ("orderReprint", &order, "** REPEAT ** #001 Pickup"),
        ("orderCancel", &order, "** CANCELLED ** #001 Pickup"),
        ("printerTest", &record, "** TEST ** Canteen 食堂 0123456789 Main / Pass "),
    ] {
        canteen.manager.act(step, record).await.ok();
        assert_eq!(headings(&canteen, &printer, 1).await, [heading]);
    }
    canteen.jump(12 * HOUR);
    assert_eq!(headings(&canteen, &printer, 1).await, ["#001 Pickup"]);
}

#[tokio::test]
async fn a_printer_can_only_be_where_the_operator_allows() {
    let printer = MockPrinter::start().await;
    for (flags, address) in [(&[][..], &*printer.address), (&[LOOPBACK], "127.0.0.2"), (&[LOOPBACK], "localhost:9100")]
    {
        let canteen = TestCanteen::with_flags(flags).await;
        let input = json!({ "name": "Pass", "address": address, "enabled": false });
        assert_eq!(canteen.create("printer", input).await.outcome(), "INVALID_INPUT address", "{address}");
    }
}
