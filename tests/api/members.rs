//! The roster, and the codes with which people claim their places on it.

use crate::support::*;

async fn numbers(shop: &Shop, filter: Value) -> Value {
    each(
        &shop
            .owner
            .select("members", shop.across(json!({ "filter": filter })), "nodes { memberNumber }")
            .await
            .get("nodes"),
        "/memberNumber",
    )
}

async fn export(shop: &Shop, more: Value) -> String {
    let url = shop.owner.call("memberExport", shop.across(with(json!({ "format": "CSV" }), more))).await.get("url");
    shop.anyone.fetch(&url).await.text().await.unwrap()
}

#[tokio::test]
async fn a_roster_is_imported_whole_searched_and_comes_back_unchanged() {
    let canteen = TestCanteen::open().await;
    let staff = canteen.in_group(json!({ "name": "Staff" })).await;
    let import = async |file: &str| canteen.owner.upload("memberImport", canteen.across(json!({})), file).await;
    let file = "名册;;;;;\n\n工号;姓名;手机号;部门;分组;过敏原\n0012.0;甲;13800000000.0;研发;ｓtaff;花生、虾\n012;=1+1;;研发;;\nA7;Zoë;;Sales;Staff;无\n";

    let refused = import(&format!("{file}A7;Twice;;;;\nB1;;ask;;;\nB2;Odd;;;Guests;\n")).await;
    assert_eq!(each(&refused.0["data"]["memberImport"]["userErrors"], "/cell/row"), json!([7, 8, 9]));
    assert_eq!(numbers(&canteen, json!({})).await, json!([]));
    import(file).await.ok();

    for (filter, found) in [
        (json!({ "department": "研发" }), json!(["0012", "012"])),
        (json!({ "search": "zoe" }), json!(["A7"])),
        (json!({ "search": "1380000" }), json!(["0012"])),
        (json!({ "search": "%" }), json!([])),
        (staff, json!(["0012", "A7"])),
    ] {
        assert_eq!(numbers(&canteen, filter).await, found);
    }
    assert_eq!(canteen.owner.call("departments", canteen.across(json!({}))).await.ok(), json!(["Sales", "研发"]));
    let exported = export(&canteen, json!({})).await;
    assert!(exported.contains("Crustaceans, Peanuts") && !exported.contains(",=1+1"), "{exported}");
    assert_eq!(
        each(&import(&exported).await.get("import")["rows"], "/outcome"),
        json!(["UNCHANGED", "UNCHANGED", "UNCHANGED"])
    );
    assert_eq!(
        import("Number,Name\na7,Zoe").await.get("import")["rows"],
        json!([{ "memberNumber": "A7", "name": "Zoe", "outcome": "UPDATED" }])
    );
    assert_eq!(numbers(&canteen, json!({ "department": "Sales" })).await, json!(["A7"]));
    assert_eq!(canteen.enrol(json!({ "memberNumber": "ａ7" })).await.outcome(), "DUPLICATE memberNumber");
}

#[tokio::test]
async fn a_code_activates_its_own_member_once_before_it_expires() {
    let canteen = TestCanteen::open().await;
    for (number, department) in [("1", "Sales"), ("2", "Sales"), ("3", "Yard")] {
        canteen.enrol(json!({ "memberNumber": number, "department": department })).await.ok();
    }
    let issue = async |more| {
        canteen.owner.call("activationCodesIssue", canteen.across(more)).await.get("codes")["count"].take()
    };
    let activate = async |number: &str, code: &str| {
        canteen
            .anyone
            .call("memberActivate", with(canteen.login(&json!(number), PASSWORD), json!({ "activationCode": code })))
            .await
            .code()
    };
    assert_eq!(activate("1", "-").await, "WRONG_CREDENTIALS", "no code is not an empty code");
    assert_eq!(
        [issue(json!({ "filter": { "department": "Yard" } })).await, issue(json!({ "validDays": 1 })).await],
        [1, 2]
    );
    let sheet = export(&canteen, json!({ "activationCodes": true, "filter": { "department": "Sales" } })).await;
    let codes: Vec<_> = sheet.lines().skip(1).map(|row| row.split(',').nth(3).unwrap().trim_matches('"')).collect();
    assert_eq!(codes.len(), 2);

    assert_eq!(activate("2", codes[0]).await, "WRONG_CREDENTIALS");
    assert_eq!(
        [activate("1", &codes[0].to_lowercase()).await, activate("1", codes[0]).await],
        ["OK", "WRONG_CREDENTIALS"]
    );
    canteen.anyone.call("memberSignIn", canteen.login(&json!("1"), PASSWORD)).await.ok();
    canteen.advance(24 * HOUR).await;
    assert_eq!(activate("2", codes[1]).await, "WRONG_CREDENTIALS");
    assert_eq!(numbers(&canteen, json!({ "activated": false })).await, json!(["2", "3"]));

    let guesses = join_all((0..12).map(|_| activate("3", "WRONG"))).await;
    assert_eq!(guesses.iter().filter(|code| *code == "RATE_LIMITED").count(), 2);
}

#[tokio::test]
async fn a_branch_for_members_serves_only_its_own_restaurants_active_ones() {
    let canteen = TestCanteen::with_branch(json!({ "membersOnly": true })).await;
    let rival = Shop::open(&canteen.anyone.origin, json!({})).await;
    let (dish, member) = (canteen.dish(json!({})).await, canteen.member_with(5000, 0).await);
    let outsider = rival.member_with(5000, 0).await;

    for diner in [&canteen.guest().await, &outsider.diner] {
        assert_eq!(canteen.order(diner, &dish, 1).await.code(), "MEMBERS_ONLY");
    }
    let order = canteen.unpaid_order(&member.diner, &dish).await;
    canteen.change_member(&member, json!({ "frozen": true })).await.ok();
    let refused = [
        canteen.order(&member.diner, &dish, 1).await,
        member.diner.pay_by("WALLET", &order, json!({})).await,
        canteen.anyone.call("memberSignIn", canteen.login(&member.number, PASSWORD)).await,
    ];
    assert_eq!(tally(&refused), json!({ "ACCOUNT_DISABLED": 3 }));

    canteen.set(json!({ "membersOnly": false })).await.ok();
    assert_eq!(canteen.buy(&outsider, &dish, 1, json!({})).await.code(), "MEMBERS_ONLY");
    let theirs = canteen.here(json!({ "member": { "badgeNumber": outsider.number }, "amount": 1 }));
    assert_eq!(canteen.manager.keyed("walletCharge", theirs).await.code(), "NOT_FOUND");
    assert_eq!(canteen.enrol(rival.in_group(json!({})).await).await.outcome(), "NOT_FOUND groupId");
}

#[tokio::test]
async fn a_group_has_sound_terms_and_cannot_be_deleted_from_under_its_members() {
    let canteen = TestCanteen::open().await;
    let group = canteen.in_group(json!({ "name": "Staff" })).await;
    let member = canteen.member(group.clone()).await;
    for (input, outcome) in [
        (json!({ "name": "STAFF" }), "DUPLICATE name"),
        (json!({ "name": "New", "discountPercent": 101 }), "INVALID_INPUT discountPercent"),
        (
            json!({ "name": "New", "subsidy": { "amount": 1, "every": "MONTH", "expires": "END_OF_DAY" } }),
            "INVALID_INPUT subsidy.expires",
        ),
    ] {
        assert_eq!(
            canteen.owner.call("memberGroupCreate", canteen.across(json!({ "input": input }))).await.outcome(),
            outcome
        );
    }
    let terms = json!({ "name": "Staff", "subsidy": { "amount": 500, "every": "MONTH", "expires": "NEVER" } });
    canteen.owner.call("memberGroupUpdate", json!({ "id": group["groupId"], "input": terms })).await.ok();
    canteen.sweep().await;
    assert_eq!(canteen.balances(&member).await, [0, 500]);

    let delete = async || canteen.owner.call("memberGroupDelete", json!({ "id": group["groupId"] })).await.code();
    assert_eq!(delete().await, "IN_USE");
    canteen.change_member(&member, json!({ "groupId": null })).await.ok();
    assert_eq!(delete().await, "OK");
}
