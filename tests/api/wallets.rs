//! Paying from a wallet, and putting money into one.

use crate::support::*;

#[tokio::test]
async fn subsidy_is_spent_first_the_soonest_to_expire_first_and_only_on_its_days() {
    let canteen = TestCanteen::open().await;
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member_with(5000, 300).await);
    for (amount, last) in [(1000, "2027-03-31"), (500, "2027-03-02")] {
        canteen.credit(&member, "SUBSIDY", amount, json!({ "expiresOn": last })).await.ok();
    }
    let grants = async || each(&canteen.wallet(&member, "grants { left }").await["grants"], "/left");

    let later = canteen.buy(&member, &dish, 2, json!({ "meal": march(3) })).await.get("order");
    assert_eq!((canteen.balances(&member).await, grants().await), ([3900, 500], json!([500])));
    member.diner.act("orderCancel", &later).await.ok();
    assert_eq!(grants().await, json!([500, 1000, 300]), "each grant gets its own back");

    assert_eq!(canteen.buy(&member, &dish, 1, json!({})).await.get("order")["status"], "TO_BE_CONFIRMED");
    assert_eq!((canteen.balances(&member).await, grants().await), ([5000, 600], json!([300, 300])));
    let own = format!(
        "wallet(restaurantId: {}) {{ statement(first: 3) {{ nodes {{ kind amount balance employee }} }} }}",
        canteen.restaurant
    );
    assert_eq!(
        member.diner.select("viewer", json!({}), &own).await.get("wallet")["statement"]["nodes"],
        json!([
            { "kind": "SPEND", "amount": -700, "balance": 600, "employee": null },
            { "kind": "SPEND", "amount": -500, "balance": 1300, "employee": null },
            { "kind": "REFUND", "amount": 1000, "balance": 1800, "employee": null },
        ])
    );
}

#[tokio::test]
async fn placing_and_paying_happen_together_or_not_at_all() {
    let canteen = TestCanteen::open().await;
    let (dish, member) = (canteen.counted_dish(5).await, canteen.member_with(1000, 199).await);
    let guest = Member { diner: canteen.guest().await, ..member.clone() };

    assert_eq!(canteen.buy(&member, &dish, 1, json!({})).await.outcome(), "INSUFFICIENT_FUNDS payFromWallet");
    assert_eq!(canteen.buy(&guest, &dish, 1, json!({})).await.code(), "MEMBERS_ONLY");
    assert_eq!(json!([canteen.order_count().await, canteen.portions_left(&dish).await]), json!([0, 5]));

    canteen.credit(&member, "CASH", 1201, json!({})).await.ok();
    let repeats = join_all((0..5).map(|_| canteen.buy(&member, &dish, 1, json!({ "idempotencyKey": "k" })))).await;
    assert_eq!(json!([tally(&repeats), canteen.balances(&member).await]), json!([{ "OK": 5 }, [1200, 0]]));
    let queued = canteen.order_input(json!({ "lines": [line(&dish, 1)], "payFromWallet": true }));
    crate::tickets::outcome(&member.diner, &member.diner.call("orderEnqueue", queued).await).await.unwrap();
    assert_eq!(canteen.balances(&member).await, [0, 0]);
}

#[tokio::test]
async fn a_balance_spent_at_two_branches_on_two_servers_never_goes_below_zero() {
    let mut canteen = TestCanteen::open().await;
    let other = canteen.second_server().await.another_branch(json!({})).await;
    let shops = [(&canteen.shop, canteen.dish(json!({})).await), (&other, other.dish(json!({})).await)];
    let members = [canteen.member_with(5000, 1500).await, canteen.member_with(6000, 0).await];

    let buy = async |i: usize| {
        let ((shop, dish), member) = (&shops[i % 2], &members[i / 2 % 2]);
        shop.buy(&Member { diner: member.diner.at(&shop.anyone.origin), ..member.clone() }, dish, 1, json!({})).await
    };
    let answers = join_all((0..60).map(buy)).await;

    assert_eq!(tally(&answers), json!({ "OK": 10, "INSUFFICIENT_FUNDS": 50 }));
    assert_eq!([canteen.balances(&members[0]).await, canteen.balances(&members[1]).await], [[500, 0], [0, 0]]);
}

#[tokio::test]
async fn a_wallet_pays_part_and_the_rest_is_paid_online_or_it_all_comes_back() {
    let canteen = TestCanteen::open().await;
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member_with(300, 200).await);
    let (diner, partly) = (&member.diner, json!({ "allowPartial": true }));
    let abandoned = canteen.unpaid_order(diner, &dish).await;
    assert_eq!(diner.pay_by("WALLET", &abandoned, json!({})).await.code(), "INSUFFICIENT_FUNDS");
    let order = diner.pay_by("WALLET", &abandoned, partly.clone()).await.get("order");
    assert_eq!(json!([order["status"], order["amountDue"]]), json!(["PENDING_PAYMENT", 700]));
    assert_eq!(diner.pay_by("WALLET", &abandoned, partly.clone()).await.code(), "INSUFFICIENT_FUNDS");
    canteen.advance(16 * MINUTE).await;
    assert_eq!(canteen.balances(&member).await, [300, 200]);

    // An attempt for the whole amount was open already, and is paid all the same.
    let order = canteen.unpaid_order(diner, &dish).await;
    let stale = diner.start_payment(&order).await.get("payment");
    diner.pay_by("WALLET", &order, partly).await.ok();
    let paid = diner.settle(&stale, "SUCCEEDED").await.get("order");
    canteen.sweep().await;

    assert_eq!(
        json!([paid["status"], paid["amountPaid"], paid["amountRefunded"]]),
        json!(["TO_BE_CONFIRMED", 1700, 500])
    );
    assert_eq!((canteen.provider.refunded(), canteen.balances(&member).await), (vec![500], [0, 0]));
}

#[tokio::test]
async fn a_cashier_charges_a_badge_or_a_pay_code_for_dishes_or_an_amount() {
    let canteen = TestCanteen::open().await;
    let member = canteen
        .member(with(canteen.in_group(json!({ "discountPercent": 50 })).await, json!({ "memberNumber": "E0012" })))
        .await;
    let (dish, (cashier, _)) = (canteen.dish(json!({})).await, canteen.employee(&["TAKE_ORDERS"]).await);
    let top_up = async |fund| {
        cashier.keyed("walletCredit", json!({ "memberId": member.id, "fund": fund, "amount": 2000 })).await.code()
    };
    assert_eq!([top_up("CASH").await, top_up("SUBSIDY").await], ["OK", "FORBIDDEN"]);
    let charge = async |shown, amount: i64, key: &str| {
        cashier
            .keyed("walletCharge", canteen.here(json!({ "member": shown, "amount": amount, "idempotencyKey": key })))
            .await
    };
    let pay_code = async || json!({ "payCode": member.diner.call("payCodeCreate", canteen.across(json!({}))).await.get("payCode")["code"] });
    let badge = json!({ "badgeNumber": " e0012" });

    let input = canteen.order_input(json!({ "lines": [line(&dish, 1)], "payFromWallet": true }));
    let order =
        cashier.call("counterOrderPlace", with(input, json!({ "counter": { "member": badge } }))).await.get("order");
    assert_eq!(json!([member.diner.reload(&order).await["total"], order["status"]]), json!([600, "TO_BE_CONFIRMED"]));

    assert_eq!(member.diner.act("orderCancel", &order).await.code(), "WRONG_STATUS", "they may have the tray already");

    let code = pay_code().await;
    assert_eq!(charge(code.clone(), 1401, "a").await.code(), "INSUFFICIENT_FUNDS");
    let sale = charge(code.clone(), 900, "a").await.get("order");
    assert_eq!(json!([sale["status"], sale["pickupCode"], sale["total"]]), json!(["COMPLETED", null, 900]));
    assert_eq!(charge(code.clone(), 900, "a").await.get("order")["id"], sale["id"]);
    assert_eq!(charge(code, 100, "b").await.outcome(), "WRONG_CREDENTIALS member.payCode");
    let old = pay_code().await;
    canteen.advance(2 * MINUTE).await;
    assert_eq!(charge(old, 100, "b").await.code(), "WRONG_CREDENTIALS");
    assert_eq!(charge(json!({ "badgeNumber": "E12" }), 100, "b").await.code(), "NOT_FOUND");
    canteen.refund(&sale, json!({ "amount": 400 })).await.ok();

    let holder = cashier
        .select("badgeHolder", canteen.here(json!({ "member": badge })), "wallet { cash statement { nodes { id } } }")
        .await;
    assert_eq!(
        (&holder.0["data"]["badgeHolder"]["wallet"], &*holder.code()),
        (&json!({ "cash": 900, "statement": null }), "FORBIDDEN")
    );
    canteen.change_member(&member, json!({ "frozen": true })).await.ok();
    assert_eq!(charge(badge, 100, "b").await.code(), "ACCOUNT_DISABLED");
}

#[tokio::test]
async fn a_top_up_counts_once_and_only_when_it_is_paid() {
    let canteen = TestCanteen::open().await;
    let member = canteen.member(json!({})).await;
    let top_up = async |method: &str| {
        member
            .diner
            .keyed("walletTopUp", canteen.here(json!({ "amount": 5000, "method": method, "idempotencyKey": "k" })))
            .await
    };
    for method in ["CASH", "WALLET", "STRIPE"] {
        assert_eq!(top_up(method).await.code(), "METHOD_UNAVAILABLE");
    }
    let payment = top_up("SANDBOX").await.get("payment");
    assert_eq!(canteen.balances(&member).await, [0, 0]);

    join_all((0..5).map(|_| member.diner.settle(&payment, "SUCCEEDED"))).await;
    let credits =
        join_all((0..5).map(|_| canteen.credit(&member, "CASH", 700, json!({ "idempotencyKey": "c" })))).await;

    assert_eq!(
        json!([top_up("SANDBOX").await.get("payment")["status"], tally(&credits)]),
        json!(["SUCCEEDED", { "OK": 5 }])
    );
    assert_eq!(canteen.balances(&member).await, [5700, 0]);
    assert_eq!(
        canteen.credit(&member, "CASH", 701, json!({ "idempotencyKey": "c" })).await.code(),
        "IDEMPOTENCY_CONFLICT"
    );
    for (fund, amount, more) in [
        ("CASH", 0, json!({})),
        ("CASH", -5, json!({})),
        ("CASH", 5, json!({ "expiresOn": "2027-04-01" })),
        ("SUBSIDY", 5, json!({ "expiresOn": "2027-02-28" })),
    ] {
        assert_eq!(canteen.credit(&member, fund, amount, more).await.code(), "INVALID_INPUT");
    }
}

#[tokio::test]
async fn an_adjustment_has_a_reason_and_someone_who_leaves_gets_their_cash_alone() {
    let canteen = TestCanteen::open().await;
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member_with(3000, 800).await);
    let adjust = async |fund: &str, amount: i64, reason: &str| {
        canteen
            .owner
            .keyed("walletAdjust", json!({ "memberId": member.id, "fund": fund, "amount": amount, "reason": reason }))
            .await
            .outcome()
    };
    let leave = async |cash: i64| canteen.owner.call("memberLeave", json!({ "id": member.id, "paidOut": cash })).await;
    assert_eq!(adjust("CASH", -100, " ").await, "INVALID_INPUT reason");
    assert_eq!(
        [adjust("CASH", -3001, "Slip").await, adjust("SUBSIDY", i64::MIN, "Slip").await],
        ["INSUFFICIENT_FUNDS amount"; 2]
    );
    assert_eq!([adjust("CASH", -100, "Slip").await, adjust("SUBSIDY", -300, "Slip").await], ["OK"; 2]);
    let order = canteen.buy(&member, &dish, 1, json!({})).await.get("order");
    canteen.credit(&member, "SUBSIDY", 900, json!({})).await.ok();

    assert_eq!(leave(2900).await.refusal()["currentTotal"], 2200);
    assert_eq!(leave(2200).await.get("member")["status"], "LEFT");
    assert_eq!(canteen.balances(&member).await, [0, 0]);
    assert_eq!(
        [leave(0).await.code(), canteen.credit(&member, "CASH", 1, json!({})).await.code()],
        ["WRONG_STATUS", "ACCOUNT_DISABLED"]
    );

    canteen.manager.act("orderCancel", &order).await.ok();
    assert_eq!(canteen.balances(&member).await, [700, 0]);
    leave(700).await.ok();
}

#[tokio::test]
async fn the_same_amounts_are_credited_once_however_the_file_was_saved() {
    let canteen = TestCanteen::open().await;
    let (first, second) = (
        canteen.member(json!({ "memberNumber": "0012", "name": "甲" })).await,
        canteen.member(json!({ "memberNumber": "7" })).await,
    );
    let import = async |file: &str, more| {
        canteen
            .owner
            .upload("walletImport", canteen.across(with(json!({ "input": { "fund": "CASH" } }), more)), file)
            .await
    };
    let file = "Number,Amount\n0012,100\n7,12.50\n";
    for (bad, cause) in [
        ("Number,补贴金额\n7,1", "lacks these columns"),
        ("Number,Amount\n12,100", "The roster has 0012"),
        ("Number,Amount\n7,1\n8,1", "Row 3, column A (Number): No member"),
        ("Number,Amount\n7,1\n7,2", "Row 2 has this number too"),
        ("Number,Name,Amount\n0012,乙,1", "belongs to 甲"),
        ("Number,Amount\n0012,1\n7,-1", "Row 3, column B"),
    ] {
        let answer = import(bad, json!({})).await;
        assert!(answer.message().contains(cause), "{bad}: {}", answer.0);
    }
    assert_eq!(
        import(file, json!({ "dryRun": true })).await.get("import"),
        json!({ "count": 2, "total": 11250, "creditedBefore": null })
    );
    assert_eq!(canteen.balances(&first).await, [0, 0]);

    let saved_again = "\u{feff}三月充值;\r\n充值金额;工号\r\n12,50;7\r\n¥100,00;0012\r\n112,50;合计\r\n";
    let answers = join_all([file, file, saved_again].map(|file| import(file, json!({})))).await;

    assert_eq!(answers.iter().filter(|answer| answer.get("import")["creditedBefore"].is_null()).count(), 1);
    assert_eq!([canteen.balances(&first).await, canteen.balances(&second).await], [[10000, 0], [1250, 0]]);
    import(file, json!({ "input": { "fund": "SUBSIDY", "label": "April" } })).await.ok();
    assert_eq!(canteen.balances(&second).await, [1250, 1250]);
}

#[tokio::test]
async fn the_audit_names_damage_to_a_wallet() {
    let canteen = TestCanteen::open().await;
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member_with(2000, 0).await);
    canteen.buy(&member, &dish, 1, json!({})).await.ok();

    for (change, named) in [
        ("UPDATE wallet SET cash = cash ± 1", "it holds 801 and 0, but its entries come to 800 and 0"),
        ("UPDATE ledger_entry SET amount = amount ± 1 WHERE id = 1", "entry 1 does not follow"),
        (
            "UPDATE ledger_entry SET account = account ± 1 WHERE id = 1",
            "entries for Online come to 2000, but its payments to 0",
        ),
        ("UPDATE payment SET amount = amount ± 1", "entries for Sales come to -1200, but its payments to -1201"),
    ] {
        canteen.storage.sql(&change.replace('±', "+")).await;
        let breaches = canteen.storage.breaches().await;
        assert!(breaches.iter().any(|breach| breach.contains(named)), "{change}: {breaches:?}");
        canteen.storage.sql(&change.replace('±', "-")).await;
    }
}
