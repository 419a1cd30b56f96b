//! No stale menu, though replies are cached.

use std::io::Read;

use crate::support::*;

/// Without exact counts, so that it is cached across orders.
const MARKS: &str = "meal { date } sections { entries { price soldOut } }";

async fn entries(shop: &Shop) -> Value {
    shop.anyone.select("menu", shop.here(json!({})), MARKS).await.ok()["sections"][0]["entries"].take()
}

#[tokio::test]
async fn a_change_shows_at_once_here_and_soon_on_another_server() {
    let mut canteen = TestCanteen::open().await;
    let second = canteen.second_server().await;
    let (dish, diner) = (canteen.counted_dish(1).await, canteen.guest().await);
    let fresh = json!([{ "price": 1200, "soldOut": false }]);
    assert_eq!(entries(&canteen).await, fresh);
    eventually("both servers are warm", async || entries(&second).await == fresh).await;

    let order = canteen.unpaid_order(&diner, &dish).await;
    assert_eq!(entries(&canteen).await, json!([{ "price": 1200, "soldOut": true }]));
    canteen.change_dish(&dish, json!({ "price": 1400 })).await.ok();
    let changed = json!([{ "price": 1400, "soldOut": true }]);
    assert_eq!(entries(&canteen).await, changed);
    within_a_second("the second server shows it", async || entries(&second).await == changed).await;

    diner.act("orderCancel", &order).await.ok();
    assert_eq!(entries(&canteen).await, json!([{ "price": 1400, "soldOut": false }]));
}

#[tokio::test]
async fn an_order_is_priced_from_the_database_even_by_a_server_that_is_behind() {
    let mut canteen = TestCanteen::open().await;
    let second = canteen.second_server().await;
    let (dish, diner) = (canteen.dish(json!({})).await, second.guest().await);

    for price in [1300, 1400, 1500] {
        canteen.change_dish(&dish, json!({ "price": price })).await.ok();
        assert_eq!(second.unpaid_order(&diner, &dish).await["total"], price);
    }
}

#[tokio::test]
async fn a_set_meal_sells_out_before_its_dish_does() {
    let canteen = TestCanteen::open().await;
    let egg = canteen.counted_dish(3).await;
    canteen.setmeal(&[(&egg, 3)], json!({})).await;
    assert_eq!(each(&entries(&canteen).await, "/soldOut"), json!([false, false]));

    canteen.unpaid_order(&canteen.guest().await, &egg).await;

    assert_eq!(each(&entries(&canteen).await, "/soldOut"), json!([false, true]));
}

#[tokio::test]
async fn a_cached_reply_ends_with_its_meal() {
    let canteen = TestCanteen::open().await;
    let date = async || canteen.anyone.select("menu", canteen.here(json!({})), MARKS).await.get("meal")["date"].take();
    canteen.advance(12 * HOUR - 1).await;
    assert_eq!(date().await, "2027-03-01");

    canteen.jump(1);

    assert_eq!(date().await, "2027-03-02");
}

#[tokio::test]
async fn a_menu_can_be_revalidated_and_is_sent_compressed() {
    let canteen = TestCanteen::open().await;
    let dish = canteen.dish(json!({ "description": "noodles ".repeat(200), "stock": { "portions": 9 } })).await;
    let query = format!(
        "{{ menu(branchId: {}) {{ sections {{ entries {{ price item {{ description }} }} }} }} }}",
        canteen.branch
    );
    let get = async |name: &str, value: &str| {
        canteen
            .anyone
            .http
            .get(canteen.anyone.url())
            .query(&[("query", &query)])
            .header(name, value)
            .send()
            .await
            .unwrap()
    };

    let (plain, packed) = (get("accept-encoding", "gzip;q=0").await, get("accept-encoding", "br, gzip").await);
    let etag = plain.headers()["etag"].to_str().unwrap().to_owned();
    assert_eq!(
        (&plain.headers()["cache-control"], &packed.headers()["content-encoding"]),
        (&"no-cache".parse().unwrap(), &"gzip".parse().unwrap())
    );
    let mut unpacked = String::new();
    flate2::read::GzDecoder::new(&packed.bytes().await.unwrap()[..]).read_to_string(&mut unpacked).unwrap();
    assert_eq!(unpacked, plain.text().await.unwrap());

    canteen.unpaid_order(&canteen.guest().await, &dish).await;
    assert_eq!(get("if-none-match", &etag).await.status(), 304);
    canteen.change_dish(&dish, json!({ "price": 1 })).await.ok();
    assert_eq!(get("if-none-match", &etag).await.status(), 200);
}

#[tokio::test]
async fn a_reply_with_any_private_field_is_never_shared() {
    let canteen = TestCanteen::open().await;
    canteen.dish(json!({})).await;
    let (diner, menu) = (canteen.guest().await, format!("menu(branchId: {})", canteen.branch));
    let beside = format!("{{ {menu} {{ id }} viewer {{ id }} }}");
    let within = format!(
        "{{ {menu} {{ sections {{ entries {{ item {{ ...F }} }} }} }} }} fragment F on Dish {{ name: created {{ by }} }}"
    );

    for (query, entitled) in [(beside, &diner), (within, &canteen.manager)] {
        let response = entitled.post(&json!({ "query": query })).send().await.unwrap();
        assert_eq!(response.headers()["cache-control"], "no-store");
        assert!(!response.headers().contains_key("etag"));
        let theirs = Answer(response.json().await.unwrap());
        assert_eq!(theirs.code(), "OK");
        assert_ne!(canteen.anyone.document(&query).await.0["data"], theirs.0["data"]);
    }
}
