//! The demo's roster: groups with their subsidies, and members with money in their wallets.

use anyhow::Result;
use serde_json::{Value, json};

use super::{Login, client::Caller};

const DEPARTMENTS: [&str; 3] = ["研发 Engineering", "财务 Finance", "行政 Facilities"];
const MEMBERS: usize = 12;
/// The rest have activation codes.
const ACTIVATED: usize = 6;

/// Gives the members who have passwords, signed in. The first has the login's number and password.
pub async fn enrol(visitor: &Caller, head_office: &Caller, restaurant_id: &str, login: &Login) -> Result<Vec<Caller>> {
    let restaurant = ("restaurantId", "ID!", json!(restaurant_id));
    let mut groups = Vec::new();
    for terms in [
        json!({ "name": "员工 Staff", "subsidyPerMeal": 1500, "subsidy": { "amount": 40000, "every": "MONTH", "expires": "END_OF_MONTH" } }),
        json!({ "name": "实习生 Interns", "discountPercent": 20, "subsidy": { "amount": 1500, "every": "WORKING_DAY", "expires": "END_OF_DAY" } }),
    ] {
        let arguments = [restaurant.clone(), ("input", "MemberGroupInput!", terms)];
        groups.push(head_office.create("memberGroupCreate", "memberGroup", &arguments).await?);
    }

    let mut signed_in = Vec::new();
    for i in 0..MEMBERS {
        let number = format!("{:04}", i + 1);
        let password =
            (i < ACTIVATED).then(|| if i == 0 { login.password.clone() } else { Login::new("", "", "").password });
        let input = json!({
            "memberNumber": number, "name": format!("会员 Member {number}"), "password": password,
            "department": DEPARTMENTS[i % DEPARTMENTS.len()], "groupId": groups[usize::from(i % 4 == 3)],
        });
        let id = head_office
            .create("memberCreate", "member", &[restaurant.clone(), ("input", "MemberInput!", input)])
            .await?;
        let Some(password) = password else { continue };
        let credit = json!({ "memberId": id, "fund": "CASH", "amount": 300_000, "idempotencyKey": id });
        head_office.mutate("walletCredit", &[("input", "WalletCreditInput!", credit)], "").await?;
        let arguments = [
            restaurant.clone(),
            ("memberNumber", "String!", Value::from(number)),
            ("password", "String!", Value::from(password)),
        ];
        signed_in.push(visitor.signed_in(visitor.mutate("memberSignIn", &arguments, "token").await?).await?);
    }
    head_office.mutate("activationCodesIssue", &[restaurant], "").await.map(|_| signed_in)
}
