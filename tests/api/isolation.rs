//! Two restaurants and three branches: nothing of one reaches the people of another, by any path.

use std::collections::BTreeSet;

use crate::support::*;

/// One of everything at a branch, with `mark` in all its text.
struct Stocked {
    shop: Shop,
    mark: &'static str,
    diner: Caller,
    /// The record of each kind that is not public.
    records: Value,
}

async fn stock(shop: Shop, mark: &'static str) -> Stocked {
    shop.set(json!({ "tableMode": "SCAN_OPENS" })).await.ok();
    let (dish, hidden) = (shop.dish(json!({})).await, shop.dish(json!({ "name": mark, "onSale": false })).await);
    shop.create("printer", json!({ "name": mark, "address": "127.0.0.1:9", "enabled": false })).await.ok();
    let role = shop.create("role", json!({ "name": mark, "permissions": [] })).await.get("role");
    let (_, employee) = shop.hire(&shop.manager, json!({ "name": mark, "roleIds": [role["id"]] })).await;
    let version = shop.draft(json!([{ "itemId": hidden["id"] }]), json!({ "name": mark })).await;
    shop.manager
        .call("stockSet", json!({ "input": { "itemId": hidden["id"], "portionsLeft": 1, "reason": mark } }))
        .await
        .ok();
    let (table, free) = (shop.table(mark).await, shop.table("Free").await);
    let diner = shop.anyone.signed_in("guestSignIn", json!({ "name": mark })).await;
    let visit = diner.call("tableJoin", json!({ "token": table["link"] })).await.get("visit");
    let input = json!({ "lines": [line(&dish, 1)], "note": mark, "fulfilment": "DINE_IN", "visitId": visit["id"] });
    let order = diner.pay(&shop.place(&diner, input).await.get("order")).await;
    let address = diner
        .call("addressCreate", json!({ "input": { "contactName": mark, "phone": "110", "text": mark } }))
        .await
        .get("address");
    let records = json!({
        "dish": hidden["id"], "role": role["id"], "employee": employee, "menuVersion": version["id"], "table": free["id"],
        "visit": visit["id"], "order": order["id"], "address": address["id"], "token": free["link"],
    });
    Stocked { shop, mark, diner, records }
}

async fn three_branches() -> (TestCanteen, [Stocked; 3]) {
    let canteen = TestCanteen::with_flags(&[crate::printing::LOOPBACK]).await;
    let (next_door, rival) =
        (canteen.another_branch(json!({})).await, Shop::open(&canteen.anyone.origin, json!({})).await);
    let (a, b, c) =
        tokio::join!(stock(canteen.shop.clone(), "Alpha"), stock(next_door, "Bravo"), stock(rival, "Charlie"));
    canteen.sweep().await;
    (canteen, [a, b, c])
}

/// Every list, count and record of a branch, with what hangs below them.
const READS: [(&str, &str); 19] = [
    ("employees", "totalCount nodes { id name roles { id name } signIns { id } branch { name } }"),
    ("roles", "id name"),
    ("auditLog", "nodes { subjectId subjectName changes { before after } }"),
    ("dishes", "totalCount nodes { id name }"),
    ("menuSearch", "item { id name }"),
    ("menuVersions", "nodes { id name entries { item { name } } }"),
    ("stockCounts", "item { id name }"),
    ("stockHistory", "nodes { itemName reason }"),
    ("tables", "id name link visit { id orders { id dinerName } }"),
    ("orders", "totalCount countsByStatus { count } nodes { id note dinerName table { name } }"),
    ("viewer", "addresses { id text } orders { totalCount nodes { id note } }"),
    ("dish", "id name"),
    ("employee", "id name"),
    ("menuVersion", "id name"),
    ("menuPreview", "versionId"),
    ("visit", "id table { name } orders { id dinerName }"),
    ("order", "id note"),
    ("printers", "id name"),
    ("inbox", "messages { nodes { subjectId } }"),
];

/// The marks of the branches of which `caller` can learn a private text or id.
async fn reach(caller: &Caller, branches: &[Stocked]) -> BTreeSet<&'static str> {
    let mut seen = String::new();
    for Stocked { shop, records, mark, .. } in branches {
        for place in [json!({}), json!({ "restaurantId": shop.restaurant }), shop.here(json!({}))] {
            let read = async |(field, selection): (&str, &str)| {
                let id = records.get(field).unwrap_or(&records["menuVersion"]);
                let answer = caller
                    .select(field, with(place.clone(), json!({ "id": id, "text": mark, "first": 100 })), selection)
                    .await;
                answer.0["data"].to_string()
            };
            seen.extend(join_all(READS.map(read)).await);
        }
    }
    let leaks = |Stocked { mark, records, .. }: &&Stocked| {
        seen.contains(mark) || records.as_object().unwrap().values().any(|id| seen.contains(id.as_str().unwrap()))
    };
    branches.iter().filter(leaks).map(|branch| branch.mark).collect()
}

#[tokio::test]
async fn no_id_nested_field_or_count_crosses_over() {
    let (canteen, branches) = three_branches().await;
    let [a, b, c] = &branches;

    for (caller, expected) in [
        (&a.shop.manager, &["Alpha"][..]),
        (&b.shop.manager, &["Bravo"]),
        (&a.shop.owner, &["Alpha", "Bravo"]),
        (&c.shop.owner, &["Charlie"]),
        (&canteen.admin, &["Alpha", "Bravo", "Charlie"]),
        (&b.diner, &["Bravo"]),
        (&canteen.anyone, &[]),
    ] {
        assert_eq!(Vec::from_iter(reach(caller, &branches).await), expected);
    }
    for (caller, employees, reached) in
        [(&a.shop.manager, 2, 1), (&a.shop.owner, 5, 2), (&c.shop.owner, 3, 1), (&canteen.admin, 9, 3)]
    {
        assert_eq!(caller.select("employees", json!({}), "totalCount").await.get("totalCount"), employees);
        let viewer = caller.select("staffViewer", json!({}), "branches { nodes { id } }").await.get("branches");
        assert_eq!(list(&viewer["nodes"]).len(), reached);
    }
    for filter in [json!({ "subjectId": c.records["dish"] }), json!({ "employeeId": c.shop.manager.own("id").await })] {
        assert_eq!(
            a.shop.owner.select("auditLog", json!({ "filter": filter }), "nodes { id }").await.get("nodes"),
            json!([])
        );
    }
    let mixed = json!({ "restaurantId": a.shop.restaurant, "branchId": c.shop.branch });
    assert_eq!(canteen.admin.call("employees", mixed).await.code(), "NOT_FOUND");
}

#[tokio::test]
async fn an_id_of_another_branch_is_no_use_inside_ones_own_request() {
    let (_canteen, [ours, next_door, rival]) = three_branches().await;
    let (shop, dish) = (&ours.shop, ours.shop.dish(json!({})).await);

    for Stocked { records: theirs, shop: there, .. } in [&next_door, &rival] {
        let order = |more| shop.order_input(with(json!({ "lines": [line(&dish, 1)], "fulfilment": "DINE_IN" }), more));
        let input = |input| shop.here(json!({ "input": input }));
        let alternatives = json!([{ "dishId": dish["id"], "alternatives": [{ "dishId": theirs["dish"] }] }]);
        for (field, arguments, at) in [
            ("dishCreate", input(shop.item_input(json!({ "categoryId": there.category }))), "categoryId"),
            (
                "setmealCreate",
                input(shop.item_input(json!({ "parts": alternatives }))),
                "parts.0.alternatives.0.dishId",
            ),
            ("itemsDelete", shop.here(json!({ "ids": [theirs["dish"]] })), "ids.0"),
            ("itemsPush", shop.here(json!({ "ids": [theirs["dish"]] })), "ids.0"),
            ("categoriesReorder", shop.here(json!({ "ids": [there.category] })), "ids.0"),
            (
                "menuVersionCreate",
                input(json!({ "name": "New", "entries": [{ "itemId": theirs["dish"] }] })),
                "entries.0.itemId",
            ),
            ("employeeCreate", input(with(account(), json!({ "roleIds": [theirs["role"]] }))), "roleIds.0"),
            ("visitMove", json!({ "id": ours.records["visit"], "tableId": theirs["table"] }), "tableId"),
            ("counterOrderPlace", order(json!({ "visitId": theirs["visit"] })), "visitId"),
        ] {
            assert_eq!(shop.admin.call(field, arguments).await.outcome(), format!("NOT_FOUND {at}"), "{field}");
        }
        shop.set(json!({ "tableMode": "UNTRACKED" })).await.ok();
        for (more, at) in [
            (json!({ "tableToken": theirs["token"] }), "tableToken"),
            (json!({ "visitId": theirs["visit"] }), "visitId"),
            (json!({ "fulfilment": "DELIVERY", "addressId": theirs["address"] }), "addressId"),
        ] {
            assert_eq!(ours.diner.call("orderPlace", order(more)).await.outcome(), format!("NOT_FOUND {at}"));
        }
    }
    let copy = shop.here(json!({ "ids": [dish["id"]], "toBranchIds": [rival.shop.branch] }));
    assert_eq!(shop.admin.call("itemsCopy", copy).await.outcome(), "INVALID_INPUT toBranchIds.0");
}

#[tokio::test]
async fn no_socket_hears_of_another_branch() {
    let (_canteen, branches) = three_branches().await;
    let mut screens = Vec::new();
    for Stocked { shop, records, diner, .. } in &branches {
        let mut floor = Socket::open(&shop.manager).await;
        floor.subscribe("1", "tablesUpdated", shop.here(json!({})), "visit { orders { dinerName status } }").await;
        let mut party = Socket::watching(diner, "visitUpdated", json!({ "id": records["visit"] })).await;
        tokio::join!(floor.next(), party.next());
        screens.push((shop.screen("orderEvents", json!({})).await, floor, party));
    }

    for Stocked { shop, records, .. } in &branches {
        shop.manager.call("orderConfirm", json!({ "id": records["order"] })).await.ok();
    }

    for (Stocked { records, mark, .. }, (events, floor, party)) in branches.iter().zip(&mut screens) {
        assert_eq!(events.next().await["order"]["id"], records["order"]);
        assert_eq!(
            floor.next().await,
            json!([{ "visit": { "orders": [{ "dinerName": mark, "status": "CONFIRMED" }] } }, { "visit": null }])
        );
        assert_eq!(each(&party.next().await["orders"], "/dinerName"), json!([mark]));
        for socket in [events, floor, party] {
            socket.send(json!({ "type": "ping" })).await;
            assert_eq!(socket.receive().await["type"], "pong");
        }
    }
}

#[tokio::test]
async fn a_branch_sees_its_own_orders_by_every_path() {
    let a = TestCanteen::open().await;
    let (b, diner) = (a.another_branch(json!({})).await, a.guest().await);
    let (at_a, at_b) = (a.dish(json!({ "price": 1500 })).await, b.dish(json!({})).await);
    let mut screen = a.screen("newOrder", json!({})).await;
    let theirs = join_all((0..3).map(|_| b.paid_order(&diner, &at_b))).await;
    let ours = [a.paid_order(&diner, &at_a).await, a.paid_order(&diner, &at_a).await];

    let orders =
        a.manager.select("orders", a.here(json!({})), "totalCount nodes { total } countsByStatus { count }").await.ok();
    assert_eq!(
        json!([orders["totalCount"], orders["countsByStatus"][1]["count"], each(&orders["nodes"], "/total")]),
        json!([2, 2, [1500, 1500]])
    );
    assert_eq!(each(&screen.take(2).await, "/order/id"), each(&json!(ours), "/id"));
    let by_number = a.here(json!({ "filter": { "number": theirs[0]["number"] } }));
    assert_eq!(a.manager.select("orders", by_number, "totalCount").await.get("totalCount"), 0);

    let missing = json!({ "id": "1" });
    assert_eq!(a.manager.act("orderConfirm", &theirs[0]).await.0, a.manager.act("orderConfirm", &missing).await.0);
    assert_eq!(a.change_dish(&at_b, json!({})).await.0, a.change_dish(&missing, json!({})).await.0);
    assert_eq!(
        a.screen("orderEvents", json!({ "after": b.cursor().await })).await.answer().await.code(),
        "BAD_REQUEST"
    );
    assert_eq!(a.owner.reload(&theirs[0]).await["id"], theirs[0]["id"]);
}

#[tokio::test]
async fn a_roster_and_its_wallets_stay_within_their_restaurant() {
    let ours = TestCanteen::open().await;
    let rival = Shop::open(&ours.anyone.origin, json!({})).await;
    let same = json!({ "memberNumber": "1" });
    let (member, theirs) =
        (ours.member(same.clone()).await, rival.member(with(same, json!({ "department": "Bravo" }))).await);
    rival.credit(&theirs, "CASH", 900, json!({})).await.ok();
    rival.in_group(json!({})).await;
    let code = theirs.diner.call("payCodeCreate", rival.across(json!({}))).await.get("payCode")["code"].take();

    assert_eq!(ours.owner.select("members", ours.across(json!({})), "totalCount").await.get("totalCount"), 1);
    for list in ["departments", "memberGroups"] {
        assert_eq!(ours.owner.call(list, ours.across(json!({}))).await.ok(), json!([]));
    }
    for (shown, code) in
        [(json!({ "payCode": code }), "WRONG_CREDENTIALS"), (json!({ "badgeNumber": "1" }), "INSUFFICIENT_FUNDS")]
    {
        assert_eq!(
            ours.admin.keyed("walletCharge", ours.here(json!({ "member": shown, "amount": 1 }))).await.code(),
            code
        );
    }
    let elsewhere = json!({ "memberId": member.id, "fund": "CASH", "amount": 1, "branchId": rival.branch });
    assert_eq!(ours.admin.keyed("walletCredit", elsewhere).await.outcome(), "NOT_FOUND branchId");
    let wallet = format!("wallet(restaurantId: {}) {{ cash }}", rival.restaurant);
    assert_eq!(member.diner.select("viewer", json!({}), &wallet).await.get("wallet"), Value::Null);
}
