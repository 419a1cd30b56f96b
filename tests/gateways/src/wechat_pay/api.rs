//! WeChat Pay's endpoints, as strict as its documents.

use std::collections::HashMap;

use jiff::{Timestamp, civil::Date};
use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, digest};
use serde_json::{Value, json};
use url::Url;

use super::{
    bill, keys,
    merchant::{CERTIFICATE_SERIAL, Merchant, Order, Refund, fen, text},
};
use crate::{
    now,
    server::{Provider, Reply, Request, field},
    token,
};

type Answer = Result<Reply, Reply>;

const DOWNLOAD: &str = "/v3/billdownload/file";

impl Provider for Merchant {
    fn answer(&mut self, request: &Request) -> Reply {
        // Neither the refusal of a stranger nor a bill's file is signed.
        if !self.made(request) {
            return refusal(401, "SIGN_ERROR", "签名错误");
        }
        if request.uri.path() == DOWNLOAD {
            return match self.downloads.get(field(&request.query(), "token")) {
                Some(bill) => Reply::new(200, "text/plain", bill.as_str()),
                None => refusal(400, "INVALID_REQUEST", "no such token"),
            };
        }
        let (Ok(mut reply) | Err(mut reply)) = self.route(request);
        reply.headers.extend(keys::signature_headers(&reply.body));
        reply
    }
}

impl Merchant {
    fn made(&self, request: &Request) -> bool {
        let Some(pairs) = request.header("authorization").strip_prefix("WECHATPAY2-SHA256-RSA2048 ") else {
            return false;
        };
        let pairs: HashMap<_, _> =
            pairs.split(',').filter_map(|pair| pair.strip_suffix('"')?.split_once("=\"")).collect();
        let [merchant, serial, timestamp, nonce, signature] =
            ["mchid", "serial_no", "timestamp", "nonce_str", "signature"]
                .map(|name| pairs.get(name).copied().unwrap_or_default());
        let head = format!("{}\n{}\n{timestamp}\n{nonce}\n", request.method, request.uri);
        merchant == self.id
            && serial == CERTIFICATE_SERIAL
            && !nonce.is_empty()
            && timestamp.parse().is_ok_and(|signed_at| now().abs_diff(signed_at) < 300)
            && keys::MERCHANT.signed(&[head.as_bytes(), &request.body, b"\n"].concat(), signature)
    }

    fn route(&mut self, request: &Request) -> Answer {
        require(!request.header("user-agent").is_empty(), "User-Agent")?;
        require(request.header("accept") == "application/json", "Accept")?;
        require(["", keys::PLATFORM_KEY_ID].contains(&request.header("wechatpay-serial")), "Wechatpay-Serial")?;
        require(request.method == "GET" || request.header("content-type") == "application/json", "Content-Type")?;
        let body: Value = serde_json::from_slice(&request.body).unwrap_or_default();
        match (request.method.as_str(), &request.segments()[..]) {
            ("POST", ["v3", "pay", "transactions", kind @ ("jsapi" | "native")]) => self.place(*kind == "jsapi", body),
            ("GET", ["v3", "pay", "transactions", "out-trade-no", number]) => {
                require(field(&request.query(), "mchid") == self.id, "mchid")?;
                Ok(Reply::json(200, &self.orders.get(*number).ok_or_else(no_order)?.describe(&self.id)))
            }
            ("POST", ["v3", "pay", "transactions", "out-trade-no", number, "close"]) => self.close(number, &body),
            ("POST", ["v3", "refund", "domestic", "refunds"]) => self.refund(body),
            ("GET", ["v3", "refund", "domestic", "refunds", number]) => {
                let refund = self.refunds.iter().find(|refund| refund.number() == *number);
                let refund = refund.ok_or_else(|| refusal(404, "RESOURCE_NOT_EXISTS", "退款单不存在"))?;
                Ok(Reply::json(200, &refund.describe("status")))
            }
            ("GET", ["v3", "bill", "tradebill"]) => self.apply_for_bill(request),
            _ => Err(refusal(404, "NOT_FOUND", "no such endpoint")),
        }
    }

    fn place(&mut self, jsapi: bool, body: Value) -> Answer {
        only(&body, "appid mchid description out_trade_no time_expire notify_url amount payer")?;
        let (number, description) = (text(&body["out_trade_no"]), text(&body["description"]));
        require(body["mchid"] == self.id, "mchid")?;
        require(!text(&body["appid"]).is_empty(), "appid")?;
        require((6..=32).contains(&number.len()) && is_plain(number), "out_trade_no")?;
        require((1..=127).contains(&description.len()), "description")?;
        require(description.chars().all(|letter| letter.len_utf8() < 4), "description")?;
        require(body.get("time_expire").is_none_or(is_time), "time_expire")?;
        require(is_notify_url(&body["notify_url"]), "notify_url")?;
        require(fen(&body["amount"]["total"]) > 0, "amount.total")?;
        require(body["amount"].get("currency").is_none_or(|currency| currency == "CNY"), "amount.currency")?;
        require(if jsapi { !text(&body["payer"]["openid"]).is_empty() } else { body["payer"].is_null() }, "payer")?;

        let order =
            self.orders.entry(number.into()).or_insert_with(|| Order { request: body.clone(), state: "NOTPAY" });
        match order.state {
            "CLOSED" => Err(refusal(400, "ORDER_CLOSED", "订单已关闭")),
            _ if order.is_paid() => Err(already_paid()),
            _ if order.request != body => Err(refusal(403, "OUT_TRADE_NO_USED", "商户订单号重复")),
            _ if jsapi => Ok(Reply::json(200, &json!({ "prepay_id": format!("wx{number}") }))),
            _ => Ok(Reply::json(200, &json!({ "code_url": format!("weixin://wxpay/bizpayurl?pr={number}") }))),
        }
    }

    fn close(&mut self, number: &str, body: &Value) -> Answer {
        require(*body == json!({ "mchid": self.id }), "mchid")?;
        let order = self.orders.get_mut(number).ok_or_else(no_order)?;
        if order.is_paid() {
            return Err(already_paid());
        }
        order.state = "CLOSED";
        Ok(Reply::new(204, "application/json", ""))
    }

    fn refund(&mut self, body: Value) -> Answer {
        only(&body, "out_trade_no out_refund_no reason notify_url amount")?;
        let refund = Refund { request: body, status: if self.holds_refunds { "PROCESSING" } else { "SUCCESS" } };
        let (body, number) = (&refund.request, refund.number());
        require((1..=64).contains(&number.len()) && is_plain(number), "out_refund_no")?;
        require(body.get("notify_url").is_none_or(is_notify_url), "notify_url")?;
        require(refund.amount() > 0 && body["amount"]["currency"] == "CNY", "amount")?;
        if let Some(first) = self.refunds.iter().find(|first| first.number() == number) {
            require(first.request == *body, "out_refund_no")?;
            return Ok(Reply::json(200, &first.describe("status")));
        }
        let order_number = text(&body["out_trade_no"]);
        let refunded: i64 = self.refunded(order_number).iter().sum();
        let order = self.orders.get_mut(order_number).filter(|order| order.is_paid());
        let order = order.ok_or_else(|| refusal(404, "RESOURCE_NOT_EXISTS", "订单不存在"))?;
        if body["amount"]["total"] != order.total() || refunded + refund.amount() > order.total() {
            return Err(refusal(400, "INVALID_REQUEST", "the amounts do not fit the order"));
        }
        order.state = "REFUND";
        let reply = Reply::json(200, &refund.describe("status"));
        self.refunds.push(refund);
        Ok(reply)
    }

    fn apply_for_bill(&mut self, request: &Request) -> Answer {
        let query = request.query();
        let date = field(&query, "bill_date");
        require(date.parse::<Date>().is_ok_and(|parsed| parsed.to_string() == date), "bill_date")?;
        require(field(&query, "bill_type") == "ALL", "bill_type")?;
        let bill = bill::write(self, date).ok_or_else(|| refusal(400, "NO_STATEMENT_EXIST", "账单文件不存在"))?;
        let token = token();
        let ticket = json!({
            "hash_type": "SHA1",
            "hash_value": hex::encode(digest(&SHA1_FOR_LEGACY_USE_ONLY, bill.as_bytes())),
            "download_url": format!("http://{}{DOWNLOAD}?token={token}", request.header("host")),
        });
        self.downloads.insert(token, bill);
        Ok(Reply::json(200, &ticket))
    }
}

fn refusal(status: u16, code: &str, message: &str) -> Reply {
    Reply::json(status, &json!({ "code": code, "message": message }))
}

fn no_order() -> Reply {
    refusal(404, "ORDER_NOT_EXIST", "订单不存在")
}

fn already_paid() -> Reply {
    refusal(400, "ORDERPAID", "订单已支付")
}

fn require(holds: bool, what: &str) -> Result<(), Reply> {
    holds.then_some(()).ok_or_else(|| refusal(400, "PARAM_ERROR", &format!("{what} is wrong")))
}

fn only(body: &Value, known: &str) -> Result<(), Reply> {
    let mut fields = body.as_object().into_iter().flatten();
    fields.try_for_each(|(name, value)| require(known.split(' ').any(|known| known == name) && !value.is_null(), name))
}

fn is_plain(number: &str) -> bool {
    number.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-|*".contains(letter))
}

/// In whole seconds, with an offset.
fn is_time(time: &Value) -> bool {
    text(time).len() == "2027-01-01T12:00:00+08:00".len() && text(time).parse::<Timestamp>().is_ok()
}

/// The real one must also be public, and HTTPS.
fn is_notify_url(url: &Value) -> bool {
    Url::parse(text(url)).is_ok_and(|url| url.path() != "/" && url.query().is_none())
}
