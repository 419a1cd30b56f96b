//! Reports as spreadsheets, read back by another library than the one that wrote them.

use calamine::{Data, Reader, Xlsx};

use crate::support::*;

fn export(kind: &str, format: &str) -> String {
    format!(r#"export(kind: {kind}, format: {format}, from: "2027-03-01", to: "2027-03-02") {{ url }}"#)
}

async fn download(caller: &Caller, field: &str, arguments: Value, selection: &str) -> Vec<u8> {
    let file = caller.fetch(&caller.select(field, arguments, selection).await.get("export")["url"]).await;
    assert_eq!(file.status(), 200);
    file.bytes().await.unwrap().into()
}

/// The rows below the header.
fn cells(xlsx: Vec<u8>) -> Value {
    let sheet = Xlsx::new(std::io::Cursor::new(xlsx)).unwrap().worksheet_range_at(0).unwrap().unwrap();
    let cell = |cell: &Data| match cell {
        Data::String(text) => json!(text),
        Data::Float(number) => json!(number),
        Data::Empty => Value::Null,
        other => panic!("{other:?}"),
    };
    sheet.rows().skip(1).map(|row| Value::from_iter(row.iter().map(cell))).collect()
}

#[tokio::test]
async fn ids_and_notes_stay_text_and_amounts_are_numbers() {
    let canteen = TestCanteen::open().await;
    let (dish, member) = (
        canteen.dish(json!({ "name": "宫保鸡丁", "price": 1800 })).await,
        canteen.member(json!({ "memberNumber": "0012", "department": "@研发" })).await,
    );
    canteen.credit(&member, "CASH", 9000, canteen.here(json!({}))).await.ok();
    canteen.set_time("2027-03-01T23:30:00Z").await;
    let order = canteen.buy(&member, &dish, 3, json!({ "note": "=1+1" })).await.get("order");
    canteen.refund(&order, json!({ "amount": 1250 })).await.ok();
    let file = async |kind, format| download(&canteen.manager, "reports", json!({}), &export(kind, format)).await;

    let row = json!([
        order["number"],
        "2027-03-02",
        "All day",
        "Main",
        "2027-03-02 07:30",
        "001",
        "To be confirmed",
        "Pickup",
        "0012",
        "@研发",
        "宫保鸡丁 × 3",
        0.0,
        54.0,
        54.0,
        -12.5,
        "=1+1",
    ]);
    assert_eq!(cells(file("ORDERS", "XLSX").await), json!([row]));
    let csv = String::from_utf8(file("ORDERS", "CSV").await).unwrap();
    assert!(
        csv.starts_with("\u{feff}Order number,") && csv.contains(",宫保鸡丁 × 3,0.00,54.00,54.00,-12.50,"),
        "{csv}"
    );
    assert!(!csv.contains(",=1+1") && !csv.contains(",@研发"), "{csv}");
    assert_eq!(each(&cells(file("SALES", "XLSX").await), "/4"), json!([0.0, 41.5]));
    assert_eq!(cells(file("ITEMS", "XLSX").await), json!([[dish["id"], "宫保鸡丁", 3.0, 54.0, 0.0, 0.0]]));
    assert_eq!(each(&cells(file("BREAKDOWN", "XLSX").await), "/1"), json!(["All day", 7.0, "Wallet"]));
    let closes = json!([
        ["2027-03-01", "Yes", "Cash", 0.0, 0.0, 0.0, 90.0, 0.0, 90.0],
        ["2027-03-02", "No", "Wallet", 1.0, 54.0, -12.5, 0.0, 0.0, 41.5],
    ]);
    assert_eq!(cells(file("CLOSES", "XLSX").await), closes);
    let (month, row) = (
        canteen.across(json!({ "month": "2027-03-01" })),
        json!(["0012", "Member", "@研发", 0.0, 0.0, 90.0, -41.5, 0.0, 0.0, 0.0, 0.0, 0.0, 48.5]),
    );
    for (kind, skipped) in [("MEMBERS", 0), ("DEPARTMENTS", 2)] {
        let file =
            download(&canteen.owner, "monthlyStatement", month.clone(), &format!("export(kind: {kind}) {{ url }}"))
                .await;
        assert_eq!(cells(file), json!([list(&row)[skipped..]]));
    }
}

#[tokio::test]
async fn an_export_has_only_what_its_reader_may_see_when_it_is_fetched() {
    let canteen = TestCanteen::open().await;
    let (other, diner) = (canteen.another_branch(json!({})).await, canteen.guest().await);
    for shop in [&*canteen, &other, &other] {
        shop.paid_order(&diner, &shop.dish(json!({})).await).await;
    }
    let orders = export("ORDERS", "XLSX");
    for (caller, rows) in [(&canteen.manager, 1), (&canteen.owner, 3)] {
        assert_eq!(list(&cells(download(caller, "reports", json!({}), &orders).await)).len(), rows);
    }

    let (accountant, id) = canteen.employee(&["VIEW_REPORTS"]).await;
    assert_eq!(accountant.select("reports", json!({}), &orders).await.code(), "FORBIDDEN");
    let link = accountant.select("reports", json!({}), &export("SALES", "CSV")).await.get("export");
    canteen.manager.call("employeeUpdate", json!({ "id": id, "input": { "roleIds": [] } })).await.ok();
    assert_eq!(accountant.fetch(&link["url"]).await.status(), 403);
}
