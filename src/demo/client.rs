//! Calls the API in process, as one of the demo's people.

use std::net::Ipv4Addr;

use anyhow::{Context, Result, anyhow, ensure};
use canteen_domain::{Language, accounts::sessions::Session};
use canteen_graphql::{Api, Client, Rejection, Request};
use serde_json::{Value, json};

use super::Login;

#[derive(Clone)]
pub struct Caller {
    api: Api,
    session: Option<Session>,
}

impl Caller {
    pub fn anonymous(api: Api) -> Self {
        Self { api, session: None }
    }

    pub async fn staff(&self, login: &Login) -> Result<Self> {
        let arguments =
            [("username", "String!", json!(login.username)), ("password", "String!", json!(login.password))];
        self.signed_in(self.mutate("staffSignIn", &arguments, "token").await?).await
    }

    pub async fn guest(&self) -> Result<Self> {
        self.signed_in(self.mutate("guestSignIn", &[("name", "String", Value::Null)], "token").await?).await
    }

    pub async fn signed_in(&self, payload: Value) -> Result<Self> {
        let session = Session::of(self.api.app(), payload["token"].as_str().context("no token")?).await?;
        Ok(Self { api: self.api.clone(), session })
    }

    /// Runs a mutation, given each argument's name, type and value, and fails if it is refused.
    pub async fn mutate(&self, field: &str, arguments: &[(&str, &str, Value)], selection: &str) -> Result<Value> {
        let declared: String = arguments.iter().map(|(name, kind, _)| format!("${name}: {kind} ")).collect();
        let passed: String = arguments.iter().map(|(name, ..)| format!("{name}: ${name} ")).collect();
        let document =
            format!("mutation ({declared}) {{ {field}({passed}) {{ {selection} userErrors {{ message }} }} }}");
        let payload = self
            .run(&document, arguments.iter().map(|(name, _, value)| (*name, value.clone())).collect())
            .await?[field]
            .take();
        ensure!(payload["userErrors"] == json!([]), "{field} was refused: {}", payload["userErrors"]);
        Ok(payload)
    }

    /// Runs a mutation whose payload has `record`, and gives that record's id.
    pub async fn create(&self, field: &str, record: &str, arguments: &[(&str, &str, Value)]) -> Result<String> {
        let payload = self.mutate(field, arguments, &format!("{record} {{ id }}")).await?;
        Ok(payload[record]["id"].as_str().context("no id")?.to_owned())
    }

    /// Gives the order's id.
    pub async fn order_and_pay(&self, input: Value) -> Result<String> {
        let is_paid = input["payFromWallet"] == true;
        let order = self.create("orderPlace", "order", &[("input", "OrderInput!", input)]).await?;
        if is_paid {
            return Ok(order);
        }
        let input = json!({ "orderId": order, "method": "SANDBOX", "idempotencyKey": order });
        let payment = self.create("paymentStart", "payment", &[("input", "PaymentInput!", input)]).await?;
        let arguments = [("paymentId", "ID!", json!(payment)), ("outcome", "PaymentOutcome!", json!("SUCCEEDED"))];
        self.mutate("sandboxPaymentSettle", &arguments, "").await.map(|_| order)
    }

    pub async fn run(&self, document: &str, variables: Value) -> Result<Value> {
        let failed = |rejection: Rejection| anyhow!(rejection.into_json(self.api.app(), Language::English));
        let operation =
            self.api.prepare(&Request { query: Some(document.into()), ..Request::default() }).await.map_err(failed)?;
        let client = Client {
            session: self.session.clone(),
            language: Language::English,
            address: Ipv4Addr::LOCALHOST.into(),
            files: None,
        };
        let reply = self.api.execute(&operation, &variables.to_string(), client).await.map_err(failed)?;
        let mut reply: Value = serde_json::from_slice(&reply.json)?;
        ensure!(reply["errors"].is_null(), "{document} failed: {}", reply["errors"]);
        Ok(reply["data"].take())
    }
}
