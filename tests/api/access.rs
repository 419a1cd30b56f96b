//! Nobody sees or touches what is not theirs.

use std::collections::BTreeSet;

use crate::support::*;

const PERMISSIONS: [&str; 7] = [
    "VIEW_ORDERS",
    "HANDLE_ORDERS",
    "CANCEL_ORDERS",
    "MANAGE_CATALOG",
    "MANAGE_STOCK",
    "MANAGE_BRANCHES",
    "MANAGE_EMPLOYEES",
];
const SEE_ORDERS: &[&str] = &["VIEW_ORDERS", "HANDLE_ORDERS", "CANCEL_ORDERS"];

enum Audience {
    Public,
    SignedIn,
    AnyDiner,
    /// The diner whose record it is, and the branch's staff with one of these permissions.
    OwnerAnd(&'static [&'static str]),
    /// The branch's staff with one of these permissions.
    Staff(&'static [&'static str]),
}

#[tokio::test]
async fn every_root_field_turns_away_all_but_its_audience() {
    use Audience::*;
    let canteen = TestCanteen::open().await;
    let (dish, owner) = (canteen.counted_dish(5).await, canteen.guest().await);
    let order = canteen.unpaid_order(&owner, &dish).await;
    let payment = owner.start_payment(&order).await.get("payment");
    let ticket = owner.call("orderEnqueue", canteen.order_input(json!({ "lines": [line(&dish, 1)] }))).await;
    crate::tickets::outcome(&owner, &ticket).await.unwrap();
    let ticket = ticket.get("ticket");
    let account = json!({ "username": "new", "password": PASSWORD });
    let (here, the_order) = (canteen.here(json!({})), json!({ "id": order["id"], "reason": "because" }));
    let input = |input| canteen.here(json!({ "input": input }));
    let with_manager = json!({ "restaurantId": canteen.restaurant, "input": { "name": "New", "manager": account } });
    let slot = json!({ "period": "ALL_DAY", "startsAt": "13:00", "endsAt": "14:00", "capacity": 1 });

    let mut audiences = vec![
        ("restaurantCreate branchCreate eventExchange", Staff(&[]), with_manager),
        ("branchSetOpen", Staff(&["MANAGE_BRANCHES"]), json!({ "id": canteen.branch, "open": false })),
        ("jobRetry", Staff(&["MANAGE_BRANCHES"]), json!({ "id": "1" })),
        ("pickupSlotCreate parkedJobs", Staff(&["MANAGE_BRANCHES"]), input(slot)),
        ("employeeCreate", Staff(&["MANAGE_EMPLOYEES"]), input(with(account.clone(), json!({ "permissions": [] })))),
        (
            "employeeSetPermissions",
            Staff(&["MANAGE_EMPLOYEES"]),
            json!({ "id": canteen.employee(&[]).await.1, "permissions": [] }),
        ),
        ("categoryCreate", Staff(&["MANAGE_CATALOG"]), input(json!({ "name": "New" }))),
        ("dishCreate", Staff(&["MANAGE_CATALOG"]), input(canteen.item_input(json!({})))),
        (
            "setmealCreate",
            Staff(&["MANAGE_CATALOG"]),
            input(canteen.item_input(json!({ "parts": [{ "dishId": dish["id"] }] }))),
        ),
        ("dishUpdate dishDelete", Staff(&["MANAGE_CATALOG"]), json!({ "id": dish["id"], "input": { "price": 1 } })),
        ("stockAdd", Staff(&["MANAGE_STOCK"]), input(json!({ "itemId": dish["id"], "portions": 1 }))),
        ("stockSet", Staff(&["MANAGE_STOCK"]), input(json!({ "itemId": dish["id"], "portionsLeft": 1 }))),
        ("orders newOrder orderReminder orderEvents kitchenQueue", Staff(SEE_ORDERS), here.clone()),
        (
            "orderConfirm orderMarkReady orderDispatch orderComplete orderMarkUncollected",
            Staff(&["HANDLE_ORDERS"]),
            the_order.clone(),
        ),
        ("orderReject", Staff(&["CANCEL_ORDERS"]), the_order.clone()),
        ("order", OwnerAnd(SEE_ORDERS), the_order.clone()),
        ("orderCancel", OwnerAnd(&["CANCEL_ORDERS"]), the_order.clone()),
        ("orderRemind orderUpdated", OwnerAnd(&[]), the_order),
        ("cartReorder", OwnerAnd(&[]), json!({ "orderId": order["id"] })),
        (
            "paymentStart",
            OwnerAnd(&[]),
            input(json!({ "orderId": order["id"], "method": "SANDBOX", "idempotencyKey": "k" })),
        ),
        ("sandboxPaymentSettle", OwnerAnd(&[]), json!({ "paymentId": payment["id"], "outcome": "SUCCEEDED" })),
        ("orderTicket orderTicketUpdated", OwnerAnd(&[]), json!({ "id": ticket["id"] })),
        ("orderPlace orderEnqueue", AnyDiner, canteen.order_input(json!({ "lines": [line(&dish, 1)] }))),
        (
            "cartAdd cartChange cartRemove cartClear",
            AnyDiner,
            canteen.here(json!({ "line": line(&dish, 1), "lineId": "1" })),
        ),
        ("tokenRenew signOut", SignedIn, json!({})),
    ];
    let public = "viewer staffViewer branches branch categories dishes dish setmeals setmeal menu quote menuUpdated staffSignIn guestSignIn";
    audiences.push((public, Public, here));
    let listed: BTreeSet<_> = audiences.iter().flat_map(|(fields, ..)| fields.split(' ')).collect();
    assert_eq!(listed, root_fields().map(|(field, _)| field).collect(), "every root field needs an audience here");

    let (stranger, neighbour) = (canteen.guest().await, canteen.another_branch(json!({})).await.manager);
    let rival = Shop::open(&canteen.anyone.origin, json!({})).await.owner;
    let clerks =
        join_all(PERMISSIONS.map(async |permission| (permission, canteen.employee(&[permission]).await.0))).await;
    let before = json!([canteen.cursor().await, canteen.menu(Value::Null).await]);

    for (fields, audience, arguments) in audiences {
        let staff_without = |needed: &[&str]| {
            let lacking = clerks.iter().filter(|(permission, _)| !needed.contains(permission));
            lacking.map(|(_, clerk)| clerk).chain([&neighbour, &rival]).collect::<Vec<_>>()
        };
        let excluded = match audience {
            Public => continue,
            SignedIn => Vec::new(),
            AnyDiner => staff_without(&[]),
            OwnerAnd(permissions) => [staff_without(permissions), vec![&stranger]].concat(),
            Staff(permissions) => [staff_without(permissions), vec![&stranger, &owner]].concat(),
        };
        for field in fields.split(' ') {
            assert_eq!(ask(&canteen.anyone, field, &arguments).await.code(), "UNAUTHENTICATED", "{field}");
            for caller in &excluded {
                let answer = ask(caller, field, &arguments).await;
                let hidden = answer.0 == json!({ "data": { field: null } });
                assert!(hidden || ["FORBIDDEN", "NOT_FOUND"].contains(&&*answer.code()), "{field}: {}", answer.0);
            }
        }
    }
    assert_eq!(json!([canteen.cursor().await, canteen.menu(Value::Null).await]), before);
}

async fn ask(caller: &Caller, field: &str, arguments: &Value) -> Answer {
    if root_fields().any(|root| root == (field, "subscription")) {
        Socket::watching(caller, field, arguments.clone()).await.answer().await
    } else {
        caller.call(field, arguments.clone()).await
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
async fn a_protected_field_fails_alone() {
    let canteen = TestCanteen::open().await;
    let (diner, neighbour) = (canteen.guest().await, canteen.another_branch(json!({})).await.manager);
    let selection = "name eventCursor created { by } restaurant { updated { by } }";

    for (caller, code) in [(&canteen.anyone, "UNAUTHENTICATED"), (&diner, "FORBIDDEN"), (&neighbour, "FORBIDDEN")] {
        let answer = caller.select("branch", json!({ "id": canteen.branch }), selection).await;
        let branch = json!({ "name": "Main", "eventCursor": null, "created": null, "restaurant": { "updated": null } });
        assert_eq!(answer.0["data"]["branch"], branch);
        assert_eq!(each(&answer.0["errors"], "/extensions/code"), json!([code, code, code]));
    }
}

#[tokio::test]
async fn nobody_grants_or_takes_away_what_they_lack() {
    let canteen = TestCanteen::open().await;
    let (clerk, clerk_id) = canteen.employee(&["MANAGE_EMPLOYEES", "HANDLE_ORDERS"]).await;
    let (cook, cashier) = (canteen.employee(&[]).await.1, canteen.employee(&["CANCEL_ORDERS"]).await.1);
    let manager = canteen.manager.select("staffViewer", json!({}), "id").await.get("id");

    for (id, permission, code) in [
        (&cook, "VIEW_ORDERS", "OK"),
        (&cook, "CANCEL_ORDERS", "FORBIDDEN"),
        (&clerk_id, "MANAGE_CATALOG", "FORBIDDEN"),
        (&cashier, "VIEW_ORDERS", "FORBIDDEN"),
        (&manager, "VIEW_ORDERS", "INVALID_INPUT"),
    ] {
        assert_eq!(
            clerk.call("employeeSetPermissions", json!({ "id": id, "permissions": [permission] })).await.code(),
            code
        );
    }
}
