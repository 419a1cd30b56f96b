//! A restaurant's members, and their money.

use super::*;

/// A member who has signed in.
#[derive(Clone)]
pub struct Member {
    pub id: Value,
    pub number: Value,
    pub diner: Caller,
}

impl Shop {
    /// The arguments that name this restaurant, and `more`.
    pub fn across(&self, more: Value) -> Value {
        with(json!({ "restaurantId": self.restaurant }), more)
    }

    /// `more` holds fields of `MemberInput`.
    pub async fn enrol(&self, more: Value) -> Answer {
        let input = with(json!({ "memberNumber": key(), "name": "Member" }), more);
        self.owner.call("memberCreate", self.across(json!({ "input": input }))).await
    }

    pub async fn member(&self, more: Value) -> Member {
        let mut member = self.enrol(with(json!({ "password": PASSWORD }), more)).await.get("member");
        let diner = self.anyone.signed_in("memberSignIn", self.login(&member["memberNumber"], PASSWORD)).await;
        Member { id: member["id"].take(), number: member["memberNumber"].take(), diner }
    }

    pub async fn member_with(&self, cash: i64, subsidy: i64) -> Member {
        let member = self.member(json!({})).await;
        for (fund, amount) in [("CASH", cash), ("SUBSIDY", subsidy)].into_iter().filter(|(_, amount)| *amount > 0) {
            self.credit(&member, fund, amount, json!({})).await.ok();
        }
        member
    }

    /// The arguments of `memberSignIn`.
    pub fn login(&self, number: &Value, password: &str) -> Value {
        self.across(json!({ "memberNumber": number, "password": password }))
    }

    /// Gives the fields of a member in a new group. `terms` holds fields of `MemberGroupInput`.
    pub async fn in_group(&self, terms: Value) -> Value {
        let input = json!({ "input": with(json!({ "name": key() }), terms) });
        json!({ "groupId": self.owner.call("memberGroupCreate", self.across(input)).await.get("memberGroup")["id"] })
    }

    pub async fn change_member(&self, member: &Member, patch: Value) -> Answer {
        self.owner.call("memberUpdate", json!({ "id": member.id, "input": patch })).await
    }

    pub async fn credit(&self, member: &Member, fund: &str, amount: i64, more: Value) -> Answer {
        self.owner
            .keyed("walletCredit", with(json!({ "memberId": member.id, "fund": fund, "amount": amount }), more))
            .await
    }

    pub async fn wallet(&self, member: &Member, selection: &str) -> Value {
        self.owner
            .select("member", json!({ "id": member.id }), &format!("wallet {{ {selection} }}"))
            .await
            .get("wallet")
    }

    /// Cash, and then subsidy.
    pub async fn balances(&self, member: &Member) -> [i64; 2] {
        let wallet = self.wallet(member, "cash subsidy").await;
        ["cash", "subsidy"].map(|fund| wallet[fund].as_i64().unwrap())
    }

    /// Places and pays from the wallet. `more` holds fields of `OrderInput`.
    pub async fn buy(&self, member: &Member, item: &Value, quantity: i64, more: Value) -> Answer {
        self.place(&member.diner, with(json!({ "lines": [line(item, quantity)], "payFromWallet": true }), more)).await
    }

    /// `what` holds fields of `RefundInput`.
    pub async fn refund(&self, order: &Value, what: Value) -> Answer {
        self.manager.keyed("orderRefund", with(json!({ "orderId": order["id"], "reason": "Cold" }), what)).await
    }

    /// Some portions of the line at this position, as the fields of `RefundInput`.
    pub async fn portions(&self, order: &Value, position: usize, quantity: i64) -> Value {
        let lines = self.manager.select("order", json!({ "id": order["id"] }), "lines { id }").await.get("lines");
        json!({ "lines": [{ "lineId": lines[position]["id"], "quantity": quantity }] })
    }

    pub async fn refunds(&self, order: &Value) -> Value {
        self.manager
            .select("order", json!({ "id": order["id"] }), "refunds { id method amount status cause problem }")
            .await
            .get("refunds")
    }
}
