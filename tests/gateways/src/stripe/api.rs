//! Stripe's endpoints, as strict as its documents.

use serde_json::{Value, json};
use url::Url;

use super::account::{Account, Refund, Session, VERSION};
use crate::{
    now,
    server::{Fields, Provider, Reply, Request, field, fields},
    token,
};

type Answer = Result<Value, Reply>;

const QUANTITY: &str = "line_items[0][quantity]";
const CURRENCY: &str = "line_items[0][price_data][currency]";
const UNIT_AMOUNT: &str = "line_items[0][price_data][unit_amount]";
const NAME: &str = "line_items[0][price_data][product_data][name]";

impl Provider for Account {
    fn answer(&mut self, request: &Request) -> Reply {
        let key = request.header("authorization").trim_start_matches("Bearer ");
        if key != self.secret_key {
            // The real one masks the middle. A client should not count on that.
            return refusal(401, None, &format!("Invalid API Key provided: {key}"));
        }
        let (form, idempotency_key) = (fields(&request.body), request.header("idempotency-key"));
        if let Some((first_form, first_reply)) = self.replays.get(idempotency_key) {
            if *first_form != form {
                let error =
                    json!({ "type": "idempotency_error", "message": "The key was used with other parameters." });
                return Reply::json(400, &json!({ "error": error }));
            }
            let mut reply = first_reply.clone();
            reply.headers.push(("Idempotent-Replayed".into(), "true".into()));
            return reply;
        }
        let reply = self.route(request, &form).map_or_else(|refusal| refusal, |object| Reply::json(200, &object));
        if !idempotency_key.is_empty() && reply.status == 200 {
            self.replays.insert(idempotency_key.into(), (form, reply.clone()));
        }
        reply
    }
}

impl Account {
    fn route(&mut self, request: &Request, form: &Fields) -> Answer {
        require(request.header("stripe-version") == VERSION, "Stripe-Version")?;
        require(form.is_empty() || request.header("content-type") == "application/x-www-form-urlencoded", "body")?;
        let query = request.query();
        match (request.method.as_str(), &request.segments()[..]) {
            ("POST", ["v1", "checkout", "sessions"]) => self.create_session(form),
            ("GET", ["v1", "checkout", "sessions", id]) => {
                only(&query, &["expand[]"])?;
                Ok(self.session(id)?.describe(field(&query, "expand[]") == "payment_intent"))
            }
            ("POST", ["v1", "checkout", "sessions", id, "expire"]) => {
                let session = self.session(id)?;
                if session.status != "open" {
                    return Err(refusal(400, None, "Only an open session can be expired."));
                }
                session.status = "expired";
                Ok(session.describe(false))
            }
            ("POST", ["v1", "refunds"]) => self.create_refund(form),
            ("GET", ["v1", "refunds"]) => self.list_refunds(&query),
            ("GET", ["v1", "refunds", id]) => {
                self.refunds.iter().find(|refund| refund.id == *id).map(Refund::describe).ok_or_else(|| missing(id))
            }
            _ => Err(refusal(404, None, "Unrecognized request URL.")),
        }
    }

    fn session(&mut self, id: &str) -> Result<&mut Session, Reply> {
        self.sessions.iter_mut().find(|session| session.id == id).ok_or_else(|| missing(id))
    }

    fn create_session(&mut self, form: &Fields) -> Answer {
        let plain = ["mode", "success_url", "cancel_url", "client_reference_id", "expires_at"];
        let nested = ["metadata[", "payment_intent_data[metadata][", QUANTITY, CURRENCY, UNIT_AMOUNT, NAME];
        only(form, &[&plain[..], &nested].concat())?;
        require(field(form, "mode") == "payment", "mode")?;
        for name in ["success_url", "cancel_url"] {
            require(Url::parse(field(form, name)).is_ok(), name)?;
        }
        if form.contains_key("expires_at") {
            require((30 * 60..=24 * 3600).contains(&(positive(form, "expires_at")? - now())), "expires_at")?;
        }
        require((1..=250).contains(&field(form, NAME).chars().count()), NAME)?;
        let currency = field(form, CURRENCY);
        require(currency.len() == 3 && currency.bytes().all(|letter| letter.is_ascii_lowercase()), CURRENCY)?;
        let amount = positive(form, UNIT_AMOUNT)? * positive(form, QUANTITY)?;
        require(currency != "isk" || amount % 100 == 0, UNIT_AMOUNT)?;

        let session = Session::new(field(form, "client_reference_id").into(), metadata(form), amount, currency);
        Ok(self.sessions.push_mut(session).describe(false))
    }

    fn create_refund(&mut self, form: &Fields) -> Answer {
        only(form, &["payment_intent", "amount", "metadata["])?;
        let (intent, amount) = (field(form, "payment_intent"), positive(form, "amount")?);
        let paid = self.sessions.iter().find(|session| session.intent == intent && session.status == "complete");
        let left = paid.ok_or_else(|| missing(intent))?.amount - self.refunded(intent).iter().sum::<i64>();
        if amount > left {
            let code = (left == 0).then_some("charge_already_refunded");
            return Err(refusal(400, code, "The refund is greater than what is left of the charge."));
        }
        let status = if self.holds_refunds { "pending" } else { "succeeded" };
        let refund =
            Refund { id: format!("re_{}", token()), intent: intent.into(), metadata: metadata(form), amount, status };
        Ok(self.refunds.push_mut(refund).describe())
    }

    fn list_refunds(&self, query: &Fields) -> Answer {
        only(query, &["payment_intent", "limit", "starting_after"])?;
        let limit = if query.contains_key("limit") { positive(query, "limit")? } else { 10 };
        require(limit <= 100, "limit")?;
        let mut newest_first =
            self.refunds.iter().rev().filter(|refund| refund.intent == field(query, "payment_intent"));
        if let Some(after) = query.get("starting_after") {
            newest_first.find(|refund| refund.id == *after).ok_or_else(|| missing(after))?;
        }
        let page: Vec<_> = newest_first.by_ref().take(limit as usize).map(Refund::describe).collect();
        Ok(json!({ "object": "list", "data": page, "has_more": newest_first.next().is_some() }))
    }
}

fn refusal(status: u16, code: Option<&str>, message: &str) -> Reply {
    Reply::json(status, &json!({ "error": { "type": "invalid_request_error", "code": code, "message": message } }))
}

fn missing(id: &str) -> Reply {
    refusal(404, Some("resource_missing"), &format!("No such object: '{id}'"))
}

fn require(holds: bool, what: &str) -> Result<(), Reply> {
    holds.then_some(()).ok_or_else(|| refusal(400, None, &format!("Invalid {what}")))
}

/// A known name that ends in `[` stands for any key under it.
fn only(fields: &Fields, known: &[&str]) -> Result<(), Reply> {
    let is_known =
        |name: &str| known.iter().any(|known| name == *known || known.ends_with('[') && name.starts_with(known));
    fields.keys().try_for_each(|name| require(is_known(name), name))
}

fn positive(fields: &Fields, name: &str) -> Result<i64, Reply> {
    let number = field(fields, name).parse().unwrap_or(0);
    require(number > 0, name).map(|()| number)
}

fn metadata(form: &Fields) -> Value {
    let entries =
        form.iter().filter_map(|(name, value)| Some((name.strip_prefix("metadata[")?.strip_suffix(']')?, value)));
    entries.map(|(key, value)| (key, value.as_str())).collect()
}
