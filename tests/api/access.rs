//! Every root field, called as everyone who may not.

use std::collections::BTreeSet;

use crate::{
    diner_accounts::{KEY, MINI_PROGRAM, add_app},
    support::*,
};

pub const PERMISSIONS: [&str; 16] = [
    "VIEW_ORDERS",
    "HANDLE_ORDERS",
    "CANCEL_ORDERS",
    "TAKE_ORDERS",
    "SERVE_TABLES",
    "MANAGE_TABLES",
    "MANAGE_CATALOG",
    "MANAGE_MENUS",
    "MANAGE_STOCK",
    "MANAGE_BRANCHES",
    "MANAGE_EMPLOYEES",
    "MANAGE_MEMBERS",
    "MANAGE_WALLETS",
    "MANAGE_PAYMENTS",
    "VIEW_REPORTS",
    "VIEW_AUDIT_LOG",
];
const SEE_ORDERS: &[&str] =
    &["VIEW_ORDERS", "HANDLE_ORDERS", "CANCEL_ORDERS", "TAKE_ORDERS", "SERVE_TABLES", "MANAGE_TABLES"];
const SERVE: &[&str] = &["SERVE_TABLES", "MANAGE_TABLES"];

enum Audience {
    Public,
    SignedIn,
    AnyDiner,
    /// Staff anywhere with one of these permissions; with none listed, all staff.
    AnyStaff(&'static [&'static str]),
    /// The diner whose record it is, and the branch's staff with one of these permissions.
    OwnerAnd(&'static [&'static str]),
    /// The branch's staff with one of these permissions.
    Staff(&'static [&'static str]),
    /// The restaurant's manager, and nobody at one of its branches.
    HeadOffice,
    /// Staff across the restaurant with one of these permissions.
    Restaurant(&'static [&'static str]),
    Platform,
}

/// Each root field with its audience, and with arguments that name records of the branch, or of `owner`, that exist.
async fn audiences(canteen: &TestCanteen, owner: &Caller, other: &Shop) -> Vec<(&'static str, Audience, Value)> {
    use Audience::*;
    let (dish, stopped) = (canteen.counted_dish(9).await, canteen.dish(json!({ "onSale": false })).await);
    let setmeal = canteen.setmeal(&[(&dish, 1)], json!({})).await;
    let (table, free) = (canteen.table("1").await, canteen.table("2").await);
    let visit = owner.call("tableJoin", json!({ "token": table["link"] })).await.get("visit");
    let lines = json!({ "lines": [line(&dish, 1)] });
    let order = canteen
        .place(owner, with(lines.clone(), json!({ "fulfilment": "DINE_IN", "visitId": visit["id"] })))
        .await
        .get("order");
    let payment = owner.start_payment(&order).await.get("payment");
    let ticket = owner.call("orderEnqueue", canteen.order_input(lines.clone())).await;
    crate::tickets::outcome(owner, &ticket).await.unwrap();
    let sale = with(canteen.order_input(lines.clone()), json!({ "counter": { "paidInCash": true } }));
    let sale = canteen.manager.call("counterOrderPlace", sale).await.get("order");
    canteen.manager.act("orderCancel", &sale).await.ok();
    let refund =
        canteen.manager.select("cashRefundsOwed", canteen.here(json!({})), "nodes { id }").await.get("nodes")[0].take();
    let place = json!({ "contactName": "Desk", "phone": "110", "text": "Here" });
    let address = owner.call("addressCreate", json!({ "input": place })).await.get("address");
    let applicant = json!({ "name": "New", "contactName": "Desk", "phone": "110", "manager": account() });
    let application = canteen.anyone.call("applicationCreate", json!({ "input": applicant })).await.get("application");
    let ((idler, idler_id), role) = (canteen.employee(&[]).await, json!({ "name": "New", "permissions": [] }));
    let sign_in = idler.select("staffViewer", json!({}), "signIns { id }").await.get("signIns")[0].take();
    let menu = json!({ "name": "New", "entries": [{ "itemId": dish["id"] }] });
    let version = canteen.draft(menu["entries"].clone(), json!({})).await;

    let (here, to) = (canteen.here(json!({})), json!([other.branch]));
    let input = |input| canteen.here(json!({ "input": input }));
    let of =
        |id: &Value, input| json!({ "id": id, "input": input, "reason": "because", "name": "New", "toBranchIds": to });
    let the_order = of(&order["id"], json!({}));
    let of_visit =
        |more| input(with(json!({ "visitId": visit["id"], "idempotencyKey": "k", "expectedTotal": 1200 }), more));
    let with_manager = json!({ "restaurantId": canteen.restaurant, "input": { "name": "New", "manager": account() } });
    let slot = json!({ "period": "ALL_DAY", "startsAt": "13:00", "endsAt": "14:00", "capacity": 1 });
    let items = canteen.here(json!({ "ids": [stopped["id"]], "onSale": true, "toBranchIds": to }));
    let (branches, people, catalog) = (&["MANAGE_BRANCHES"], &["MANAGE_EMPLOYEES"], &["MANAGE_CATALOG"]);
    let (menus, stock, cash) = (&["MANAGE_MENUS"], &["MANAGE_STOCK"], &["TAKE_ORDERS"]);
    let public = "viewer staffViewer restaurant branches branch categories dishes dish setmeals setmeal menu menuSearch quote \
        menuUpdated tableScan staffSignIn guestSignIn applicationCreate memberSignIn memberActivate wechatSignIn wechatAuthorizeUrl pickupBoard pickupSlotsUpdated \
        readyMessageTemplateId";
    let (member, group) = (canteen.member_with(100, 0).await, canteen.in_group(json!({})).await["groupId"].take());
    let merchant = add_app(canteen, "wechatMiniProgram", MINI_PROGRAM).await.get("merchant")["id"].take();
    let roster =
        canteen.across(json!({ "id": member.id, "paidOut": 100, "input": { "memberNumber": "New", "name": "New" } }));
    let credit = json!({ "memberId": member.id, "fund": "SUBSIDY", "amount": 1, "idempotencyKey": "k" });
    let badge = canteen.here(json!({ "member": { "badgeNumber": member.number } }));
    let late_slot = canteen.slot("ALL_DAY", "22:00", "23:00", 9).await;
    let first_line = canteen.portions(&order, 0, 1).await["lines"][0]["lineId"].take();
    let (members, wallets) = (&["MANAGE_MEMBERS", "MANAGE_WALLETS"], &["MANAGE_WALLETS"]);
    let party = crate::group_orders::start(canteen, owner, &dish, json!({})).await.get("groupOrder");
    let terms = json!({ "periods": ["ALL_DAY"], "startDate": "2027-03-02", "maxPrice": 1 });
    let subscription =
        crate::meal_subscriptions::subscribe(canteen, &member, terms.clone()).await.get("mealSubscription");
    let printing = json!({ "name": "Off", "address": "127.0.0.1:9", "enabled": false });
    let printer = canteen.create("printer", printing.clone()).await.get("printer");
    canteen.sweep().await;
    let days =
        json!({ "from": "2027-03-01", "to": "2027-03-02", "date": "2027-03-02", "meal": march(1), "itemIds": [] });
    let keyed = |more| input(canteen.here(with(json!({ "idempotencyKey": "k" }), more)));
    vec![
        (
            "mealPlans mealPlanSave mealPlansCopy mealPlanImport",
            Staff(menus),
            with(input(json!({ "meal": march(1), "entries": [] })), days.clone()),
        ),
        ("mealPlanOrders groupOrders mealSubscriptions", Staff(SEE_ORDERS), canteen.here(days.clone())),
        ("mealSubscriptionsRun", Staff(&["HANDLE_ORDERS"]), canteen.here(days.clone())),
        ("reports salesReport workbenchUpdated", Staff(&["VIEW_REPORTS"]), canteen.here(days.clone())),
        ("monthlyStatement", Restaurant(&["VIEW_REPORTS"]), canteen.across(json!({ "month": "2027-03-01" }))),
        ("inbox inboxUpdated messagesMarkRead", SignedIn, json!({})),
        ("readyMessageAgree", OwnerAnd(&[]), the_order.clone()),
        ("readyMessageSet", Restaurant(&["MANAGE_PAYMENTS"]), json!({ "merchantId": merchant })),
        ("printers printerCreate", Staff(branches), input(printing.clone())),
        ("printerUpdate printerTest printerDelete", Staff(branches), of(&printer["id"], printing)),
        ("orderReprint", Staff(&["HANDLE_ORDERS"]), the_order.clone()),
        ("groupOrderCancel", OwnerAnd(&["CANCEL_ORDERS"]), party.clone()),
        ("dietUpdate profileUpdate", AnyDiner, input(json!({}))),
        ("groupOrderCreate", AnyDiner, keyed(json!({ "deadline": "2027-03-01T05:00:00Z", "lines": [] }))),
        (
            "groupOrder groupOrderJoin",
            AnyDiner,
            with(input(json!({ "inviteCode": party["inviteCode"], "lines": [] })), party.clone()),
        ),
        (
            "groupOrderLeave groupOrderMemberRemove groupOrderClose groupOrderUpdated",
            OwnerAnd(&[]),
            json!({ "id": party["id"], "memberId": party["members"][0]["id"] }),
        ),
        ("mealSubscriptionCreate", AnyDiner, keyed(terms.clone())),
        (
            "mealSubscriptionUpdate mealSubscriptionPause mealSubscriptionResume mealSubscriptionCancel mealSubscriptionSkip mealSubscriptionUpdated",
            OwnerAnd(&[]),
            with(of(&subscription["id"], terms), days),
        ),
        (
            "members member departments memberGroups memberExport memberCreate memberUpdate memberPasswordReset memberImport activationCodesIssue",
            Restaurant(members),
            roster.clone(),
        ),
        ("memberLeave", Restaurant(wallets), roster),
        (
            "memberGroupCreate memberGroupUpdate memberGroupDelete",
            Restaurant(wallets),
            canteen.across(of(&group, json!({ "name": "New" }))),
        ),
        ("walletCredit", Restaurant(wallets), input(credit.clone())),
        ("walletAdjust", Restaurant(wallets), input(with(credit, json!({ "reason": "because" })))),
        ("walletImport", Restaurant(wallets), canteen.across(json!({ "input": { "fund": "CASH" } }))),
        (
            "merchants callbackUrl merchantCreate merchantUpdate reconciliation",
            Restaurant(&["MANAGE_PAYMENTS"]),
            canteen.across(json!({
                "id": merchant, "merchantId": merchant, "date": "2027-01-01", "kind": "STRIPE",
                "credentials": { "wechatMiniProgram": { "appId": MINI_PROGRAM, "secret": "new" } },
            })),
        ),
        ("badgeHolder", Staff(cash), badge.clone()),
        ("walletCharge", Staff(cash), input(with(badge, json!({ "amount": 1, "idempotencyKey": "k" })))),
        (
            "orderRefund stuckRefunds",
            Staff(&["CANCEL_ORDERS"]),
            input(json!({ "orderId": order["id"], "idempotencyKey": "k", "reason": "because", "amount": 1 })),
        ),
        ("payment", OwnerAnd(&[]), payment.clone()),
        (
            "walletTopUp",
            AnyDiner,
            input(canteen.here(json!({ "amount": 1, "method": "SANDBOX", "idempotencyKey": "k" }))),
        ),
        (
            "payCodeCreate memberLink memberPasswordChange accountExport accountDelete",
            AnyDiner,
            with(
                canteen.login(&member.number, PASSWORD),
                json!({ "currentPassword": PASSWORD, "newPassword": PASSWORD }),
            ),
        ),
        ("restaurantCreate restaurants applications eventExchange", Platform, with_manager.clone()),
        ("applicationApprove applicationDecline", Platform, of(&application["id"], json!({}))),
        ("branchCreate", HeadOffice, with_manager),
        ("restaurantUpdate", HeadOffice, of(&canteen.restaurant, json!({ "name": "New" }))),
        ("itemsPush itemsCopy", HeadOffice, items.clone()),
        ("categoryCopy", HeadOffice, of(&canteen.category, json!({}))),
        (
            "branchSetOpen branchUpdate",
            Staff(branches),
            json!({ "id": canteen.branch, "open": false, "input": { "open": false } }),
        ),
        ("jobRetry", Staff(branches), json!({ "id": canteen.storage.first_id("job").await })),
        (
            "pickupSlotCreate pickupSlotsGenerate pickupSlots parkedJobs",
            Staff(branches),
            with(input(slot), json!({ "everyMinutes": 5 })),
        ),
        ("pickupSlotUpdate", Staff(branches), of(&late_slot["id"], json!({ "enabled": false }))),
        (
            "calendarUpdate calendarImport",
            Staff(branches),
            with(input(json!({ "knownYear": 2027 })), json!({ "json": "{}" })),
        ),
        ("prepList prepListUpdated", Staff(SEE_ORDERS), canteen.here(json!({ "meal": march(1) }))),
        (
            "orderLineTick orderRecall ordersAdvance orderCollect",
            Staff(&["HANDLE_ORDERS"]),
            with(
                input(json!({ "pickupCode": "1" })),
                json!({ "id": order["id"], "lineId": first_line, "meal": march(1), "step": "CONFIRM" }),
            ),
        ),
        ("orderMoveSlot", OwnerAnd(&["HANDLE_ORDERS"]), json!({ "id": order["id"], "pickupSlotId": late_slot["id"] })),
        ("employeeCreate employees roles", Staff(people), input(account())),
        ("employee employeeUpdate employeePasswordReset", Staff(people), of(&idler_id, json!({ "enabled": false }))),
        ("signInEnd", Staff(people), sign_in),
        ("roleCreate", Staff(people), input(role.clone())),
        ("roleUpdate roleDelete", Staff(people), of(&canteen.role(&[]).await, role)),
        ("auditLog", Staff(&["VIEW_AUDIT_LOG"]), here.clone()),
        ("categoryCreate", Staff(catalog), input(json!({ "name": "New" }))),
        ("categoryUpdate categoryDelete", Staff(catalog), of(&canteen.category, json!({ "enabled": false }))),
        ("categoriesReorder", Staff(catalog), canteen.here(json!({ "ids": [canteen.category] }))),
        ("dishCreate dishExport dishImport", Staff(catalog), input(canteen.item_input(json!({})))),
        ("setmealCreate", Staff(catalog), input(canteen.item_input(json!({ "parts": [{ "dishId": dish["id"] }] })))),
        ("dishUpdate dishDelete", Staff(catalog), of(&dish["id"], json!({ "price": 1 }))),
        ("setmealUpdate", Staff(catalog), of(&setmeal["id"], json!({ "price": 1 }))),
        ("itemsSetOnSale itemsReorder itemsDelete", Staff(catalog), items),
        ("imageUpload", AnyStaff(catalog), json!({})),
        ("menuVersions menuVersionCreate", Staff(menus), input(menu.clone())),
        (
            "menuVersion menuPreview menuVersionCopy menuVersionUpdate menuVersionPublish menuVersionWithdraw menuVersionDelete",
            Staff(menus),
            of(&version["id"], menu),
        ),
        ("stockAdd", Staff(stock), input(json!({ "itemId": dish["id"], "portions": 1 }))),
        ("stockSet", Staff(stock), input(json!({ "itemId": dish["id"], "portionsLeft": 1 }))),
        ("stockMarkSoldOut stockCounts stockHistory", Staff(stock), input(json!({ "itemId": dish["id"] }))),
        ("tablesCreate", Staff(&["MANAGE_TABLES"]), canteen.here(json!({ "inputs": [{ "name": "New" }] }))),
        (
            "tableUpdate tableTokenReset tableDelete tableQrExport",
            Staff(&["MANAGE_TABLES"]),
            of(&free["id"], json!({ "name": "New" })),
        ),
        ("tables tablesUpdated tableOpen tableClear", Staff(SERVE), canteen.here(json!({ "id": free["id"] }))),
        (
            "visitMove visitClose",
            Staff(SERVE),
            json!({ "id": visit["id"], "tableId": free["id"], "leaveUnpaid": true }),
        ),
        ("visit visitUpdated", OwnerAnd(SEE_ORDERS), json!({ "id": visit["id"] })),
        ("visitPaymentStart", OwnerAnd(&[]), of_visit(json!({ "method": "SANDBOX" }))),
        ("visitCashRecord", Staff(cash), of_visit(json!({}))),
        ("counterOrderPlace", Staff(cash), canteen.order_input(lines.clone())),
        ("cashRecord cashRefundsOwed", Staff(cash), input(json!({ "orderId": order["id"], "idempotencyKey": "k" }))),
        ("refundMoveToCounter", Staff(&["CANCEL_ORDERS"]), refund.clone()),
        ("cashRefundRecord", Staff(cash), refund),
        ("orders newOrder orderReminder orderEvents kitchenQueue", Staff(SEE_ORDERS), here.clone()),
        (
            "orderConfirm orderMarkReady orderDispatch orderComplete orderMarkUncollected",
            Staff(&["HANDLE_ORDERS"]),
            the_order.clone(),
        ),
        ("orderReject orderWriteOff", Staff(&["CANCEL_ORDERS"]), the_order.clone()),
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
        ("orderTicket orderTicketUpdated", OwnerAnd(&[]), json!({ "id": ticket.get("ticket")["id"] })),
        ("addressUpdate addressSetDefault addressDelete", OwnerAnd(&[]), of(&address["id"], place.clone())),
        ("addressCreate", AnyDiner, input(place)),
        ("tableJoin", AnyDiner, json!({ "token": free["link"] })),
        ("orderPlace orderEnqueue", AnyDiner, canteen.order_input(lines)),
        (
            "cartAdd cartChange cartRemove cartClear",
            AnyDiner,
            canteen.here(json!({ "line": line(&dish, 1), "lineId": "1" })),
        ),
        ("passwordChange", AnyStaff(&[]), json!({ "currentPassword": PASSWORD, "newPassword": "another one" })),
        ("tokenRenew signOut", SignedIn, json!({})),
        (public, Public, here),
    ]
}

#[tokio::test]
async fn every_root_field_turns_away_all_but_its_audience() {
    use Audience::*;
    let canteen = TestCanteen::with_flags(&[KEY, crate::printing::LOOPBACK]).await;
    canteen.set(json!({ "tableMode": "SCAN_OPENS" })).await.ok();
    let (owner, stranger, other) =
        (canteen.guest().await, canteen.guest().await, canteen.another_branch(json!({})).await);
    let rival = Shop::open(&canteen.anyone.origin, json!({})).await.owner;
    let audiences = audiences(&canteen, &owner, &other).await;
    let listed: BTreeSet<_> = audiences.iter().flat_map(|(fields, ..)| fields.split(' ')).collect();
    assert_eq!(listed, root_fields().map(|(field, _)| field).collect(), "every root field needs an audience here");

    let clerks =
        join_all(PERMISSIONS.map(async |permission| (permission, canteen.employee(&[permission]).await.0))).await;
    let at_head_office = join_all(PERMISSIONS.map(async |permission| {
        let role = canteen
            .owner
            .call("roleCreate", json!({ "input": { "name": key(), "permissions": [permission] } }))
            .await
            .get("role");
        (permission, canteen.hire(&canteen.owner, json!({ "roleIds": [role["id"]] })).await.0)
    }))
    .await;
    let (newcomer, _) = canteen.hire(&canteen.admin, json!({ "isManager": true, "mustChangePassword": true })).await;
    let (bystander, _) = canteen.hire(&canteen.admin, json!({})).await;
    let state = async || {
        let log = canteen.admin.select("auditLog", json!({ "first": 1 }), "nodes { id }").await.ok();
        json!([canteen.cursor().await, canteen.menu(Value::Null).await, log])
    };
    let before = state().await;

    for (fields, audience, arguments) in audiences {
        let lacking = |needed: &[&str]| {
            let lacking = clerks.iter().filter(|(permission, _)| !needed.contains(permission));
            lacking.map(|(_, clerk)| clerk).chain([&newcomer, &bystander]).collect::<Vec<_>>()
        };
        let (diners, outsiders) = (vec![&stranger, &owner], vec![&other.manager, &rival]);
        let excluded = match audience {
            Public => continue,
            SignedIn => Vec::new(),
            AnyDiner => [lacking(&[]), outsiders].concat(),
            AnyStaff([]) => diners,
            AnyStaff(permissions) => [lacking(permissions), diners].concat(),
            OwnerAnd(permissions) => [lacking(permissions), outsiders, vec![&stranger]].concat(),
            Staff(permissions) => [lacking(permissions), outsiders, diners].concat(),
            HeadOffice => [lacking(&[]), outsiders, diners, vec![&canteen.manager]].concat(),
            Restaurant(needed) => {
                let unfit = at_head_office
                    .iter()
                    .filter(|(permission, _)| !needed.contains(permission))
                    .map(|(_, clerk)| clerk);
                [lacking(&[]), outsiders, diners, unfit.chain([&canteen.manager]).collect()].concat()
            }
            Platform => [lacking(&[]), outsiders, diners, vec![&canteen.manager, &canteen.owner]].concat(),
        };
        for field in fields.split(' ') {
            assert_eq!(ask(&canteen.anyone, field, &arguments).await.code(), "UNAUTHENTICATED", "{field}");
            for answer in join_all(excluded.iter().map(|caller| ask(caller, field, &arguments))).await {
                let hidden = answer.0 == json!({ "data": { field: null } });
                let refused = ["FORBIDDEN", "NOT_FOUND", "PASSWORD_CHANGE_REQUIRED"].contains(&&*answer.code());
                assert!(hidden || refused, "{field}: {}", answer.0);
            }
        }
    }
    assert_eq!(state().await, before);
}

async fn ask(caller: &Caller, field: &str, arguments: &Value) -> Answer {
    if root_fields().any(|root| root == (field, "subscription")) {
        Socket::watching(caller, field, arguments.clone()).await.answer().await
    } else if ["imageUpload", "dishImport", "memberImport", "walletImport", "mealPlanImport"].contains(&field) {
        caller.upload(field, arguments.clone(), "Category,Name,Price\nMains,New,1").await
    } else {
        caller.call(field, arguments.clone()).await
    }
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
