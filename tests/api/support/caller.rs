//! One person's HTTP client.

use std::{collections::BTreeMap, sync::LazyLock};

use async_graphql::parser::{
    parse_schema,
    types::{FieldDefinition, TypeKind, TypeSystemDefinition},
};

use super::*;

const ORDER: &str =
    "id number status version pickupCode total discount packagingFee amountPaid amountRefunded amountDue payBy note actions
    meal { date period } lines { name optionNames quantity unitPrice } pickupWindow { from } timeline { kind }";
const ITEM: &str =
    "id name description price imageUrl onSale allergens allergensDeclared nutrition { energyKcal fatGrams }
    optionGroups { name options { id name } }";
const VISIT: &str = "id code table { name } closedAt total amountDue orders { id status isMine dinerName }";
const TICKET: &str = "id status order { id total } refusal { code }";
const QUOTE: &str = "subtotal packagingFee total problem { code field } lines { unitPrice total problem { code } }";

static ROOTS: LazyLock<BTreeMap<String, (String, FieldDefinition)>> = LazyLock::new(|| {
    let mut roots = BTreeMap::new();
    for definition in parse_schema(canteen_graphql::sdl()).unwrap().definitions {
        if let TypeSystemDefinition::Type(ty) = definition
            && let (kind @ ("Query" | "Mutation" | "Subscription"), TypeKind::Object(object)) =
                (ty.node.name.node.as_str(), ty.node.kind)
        {
            roots.extend(
                object
                    .fields
                    .into_iter()
                    .map(|field| (field.node.name.node.to_string(), (kind.to_lowercase(), field.node))),
            );
        }
    }
    roots
});

/// Every root field, with the kind of its operation.
pub fn root_fields() -> impl Iterator<Item = (&'static str, &'static str)> {
    ROOTS.iter().map(|(field, (kind, _))| (field.as_str(), kind.as_str()))
}

/// What tests usually want to see of a type.
fn usual_selection(ty: &str) -> String {
    let record = match ty.trim_matches(['[', ']', '!']) {
        "Order" => return ORDER.into(),
        "Dish" | "Setmeal" => return ITEM.into(),
        "Quote" => return QUOTE.into(),
        "OrderEvent" => return "cursor kind order { id status }".into(),
        "KitchenUpdate" => return "snapshot orders { id status }".into(),
        "Menu" => {
            return "id orderable meal { date period } sections { entries { item { id name } price soldOut portionsLeft } }
                pickupSlots { slot { id startsAt } placesLeft }"
                .into();
        }
        "Visit" => return VISIT.into(),
        "Download" => return "url".into(),
        "MenuEntry" => return "item { name }".into(),
        "VisitPayload" => format!("visit {{ {VISIT} }}"),
        "VisitPaymentPayload" => "paymentId status amount orderIds".into(),
        "TablePayload" => "table { id state link }".into(),
        "TablesPayload" => "tables { id name link }".into(),
        "ItemsPayload" => format!("items {{ branchId originId categoryId {ITEM} }}"),
        "ItemsDeletePayload" => "deletedIds".into(),
        "CategoriesPayload" => "categories { name }".into(),
        "PasswordResetPayload" => "temporaryPassword".into(),
        "AddressPayload" => "address { id } addresses { text isDefault }".into(),
        "ImagePayload" => "image { url thumbnailUrl width height }".into(),
        "DishImportPayload" => {
            "import { rows { row name category price outcome } newCategories ignoredColumns }".into()
        }
        "PickupBoard" => return "preparing ready".into(),
        "SlotAvailability" => return "placesLeft".into(),
        "PickupSlotsPayload" => "pickupSlots { id startsAt endsAt }".into(),
        "OrdersPayload" => "orders { id status }".into(),
        "GroupOrderPayload" => "groupOrder { id inviteCode members { id } }".into(),
        "MealPlansPayload" => "mealPlans { id }".into(),
        "MealSubscriptionsRunPayload" => "ordered failed".into(),
        "DietPayload" => "diet { allergens targets { energyKcal } }".into(),
        "OrdersAdvancePayload" => "count".into(),
        "MemberPayload" => "member { id memberNumber status activationCode }".into(),
        "WalletPayload" => "wallet { cash subsidy }".into(),
        "MemberImportPayload" => "import { rows { memberNumber name outcome } }".into(),
        "WalletImportPayload" => "import { count total creditedBefore }".into(),
        "ActivationCodesPayload" => "codes { count }".into(),
        "InboxPayload" => "inbox { unreadCount }".into(),
        "ProfilePayload" => "name".into(),
        "PayCodePayload" => "payCode { code }".into(),
        "OrderTicket" => return TICKET.into(),
        "OrderTicketPayload" => format!("ticket {{ {TICKET} }}"),
        "SignInPayload" => "token expiresAt mustChangePassword".into(),
        "SignOutPayload" => String::new(),
        "DeletePayload" => "deletedId".into(),
        "OrderPayload" => format!("order {{ {ORDER} }}"),
        "PaymentPayload" => format!(
            "payment {{ id status amount checkout {{ url qrCode wechat {{ appId package }} }} }} order {{ {ORDER} }}"
        ),
        "DishPayload" => format!("dish {{ {ITEM} }}"),
        "SetmealPayload" => format!("setmeal {{ {ITEM} parts {{ id }} }}"),
        "CartPayload" => format!("cart {{ lines {{ id name quantity }} quote {{ {QUOTE} }} }}"),
        "StockPayload" => "stock { supplied left held sold }".into(),
        other => match other.strip_suffix("Payload") {
            Some(record) => format!("{}{} {{ id }}", record[..1].to_lowercase(), &record[1..]),
            None => return "__typename".into(),
        },
    };
    format!("{record} userErrors {{ code message field currentTotal cell {{ row column }} }}")
}

/// A request for one root field, with a variable for each argument. An empty selection means the usual one.
pub fn request(field: &str, arguments: Value, selection: &str) -> Value {
    let (kind, definition) = &ROOTS[field];
    let given = definition
        .arguments
        .iter()
        .map(|argument| &argument.node)
        .filter(|argument| arguments.get(argument.name.node.as_str()).is_some());
    let declared: String =
        given.clone().map(|argument| format!("${}: {} ", argument.name.node, argument.ty.node)).collect();
    let passed: String = given.map(|argument| format!("{0}: ${0} ", argument.name.node)).collect();
    let is_scalar = ["String", "Int"].contains(&definition.ty.node.to_string().trim_matches(['[', ']', '!']));
    let [declared, passed] = [declared, passed].map(|list| if list.is_empty() { list } else { format!("({list})") });
    let selection =
        if selection.is_empty() { usual_selection(&definition.ty.node.to_string()) } else { selection.into() };
    let selection = if is_scalar { String::new() } else { format!("{{ {selection} }}") };
    json!({ "query": format!("{kind} {declared} {{ {field}{passed} {selection} }}"), "variables": arguments })
}

#[derive(Clone)]
pub struct Caller {
    pub http: reqwest::Client,
    pub origin: String,
    pub token: Option<String>,
}

/// The whole reply to a request for one root field.
#[derive(Clone, Debug)]
pub struct Answer(pub Value);

impl Caller {
    pub fn anonymous(origin: &str) -> Self {
        canteen_providers::install_cryptography();
        Self {
            http: reqwest::Client::builder()
                .no_proxy()
                .redirect(reqwest::redirect::Policy::none())
                .timeout(PATIENCE * 2)
                .build()
                .unwrap(),
            origin: origin.into(),
            token: None,
        }
    }

    /// The same person, at another server.
    pub fn at(&self, origin: &str) -> Self {
        Self { origin: origin.into(), ..self.clone() }
    }

    pub fn url(&self) -> String {
        format!("{}/graphql", self.origin)
    }

    pub fn post(&self, body: &Value) -> reqwest::RequestBuilder {
        self.token.iter().fold(self.http.post(self.url()).json(body), |request, token| request.bearer_auth(token))
    }

    pub async fn send(&self, body: Value) -> Answer {
        Answer(self.post(&body).send().await.unwrap().json().await.unwrap())
    }

    pub async fn document(&self, query: &str) -> Answer {
        self.send(json!({ "query": query })).await
    }

    pub async fn call(&self, field: &str, arguments: Value) -> Answer {
        self.select(field, arguments, "").await
    }

    pub async fn select(&self, field: &str, arguments: Value, selection: &str) -> Answer {
        self.send(request(field, arguments, selection)).await
    }

    /// Sends `file` as the argument of that name.
    pub async fn upload(&self, field: &str, arguments: Value, file: impl Into<Vec<u8>>) -> Answer {
        let form = reqwest::multipart::Form::new()
            .text("operations", request(field, with(arguments, json!({ "file": null })), "").to_string())
            .text("map", r#"{"0": ["variables.file"]}"#)
            .part("0", reqwest::multipart::Part::bytes(file.into()).file_name("upload"));
        let request = self
            .token
            .iter()
            .fold(self.http.post(self.url()).multipart(form), |request, token| request.bearer_auth(token));
        Answer(request.send().await.unwrap().json().await.unwrap())
    }

    /// Follows a path that the server gave, with no token.
    pub async fn fetch(&self, path: &Value) -> reqwest::Response {
        self.http.get(format!("{}{}", self.origin, path.as_str().unwrap())).send().await.unwrap()
    }

    pub async fn try_sign_in(&self, username: &str, password: &str) -> Answer {
        self.call("staffSignIn", json!({ "username": username, "password": password })).await
    }

    pub async fn is_signed_in(&self) -> bool {
        let viewers = self.document("{ viewer { id } staffViewer { id } }").await.0["data"].take();
        viewers["viewer"].is_object() || viewers["staffViewer"].is_object()
    }

    /// A field of the signed-in employee.
    pub async fn own(&self, field: &str) -> Value {
        self.select("staffViewer", json!({}), field).await.get(field)
    }

    /// None if the server did not answer.
    pub async fn attempt(&self, field: &str, arguments: Value) -> Option<Answer> {
        self.post(&request(field, arguments, "")).send().await.ok()?.json().await.ok().map(Answer)
    }

    pub async fn signed_in(&self, field: &str, arguments: Value) -> Self {
        Self { token: self.call(field, arguments).await.ok()["token"].as_str().map(Into::into), ..self.clone() }
    }

    pub async fn staff(&self, username: &str) -> Self {
        self.signed_in("staffSignIn", json!({ "username": username, "password": PASSWORD })).await
    }

    /// Takes an action that needs only the id of an order, or of any other record.
    pub async fn act(&self, field: &str, order: &Value) -> Answer {
        self.call(field, json!({ "id": order["id"], "reason": "because" })).await
    }

    pub async fn reload(&self, order: &Value) -> Value {
        self.call("order", json!({ "id": order["id"] })).await.ok()
    }

    pub async fn start_payment(&self, order: &Value) -> Answer {
        self.pay_by("SANDBOX", order, json!({})).await
    }

    /// `more` holds fields of `PaymentInput`.
    pub async fn pay_by(&self, method: &str, order: &Value, more: Value) -> Answer {
        self.keyed("paymentStart", with(json!({ "orderId": order["id"], "method": method }), more)).await
    }

    /// Calls a mutation with this `input`, and with a new key unless that has one.
    pub async fn keyed(&self, field: &str, input: Value) -> Answer {
        self.call(field, json!({ "input": with(json!({ "idempotencyKey": key() }), input) })).await
    }

    pub async fn settle(&self, payment: &Value, outcome: &str) -> Answer {
        self.call("sandboxPaymentSettle", json!({ "paymentId": payment["id"], "outcome": outcome })).await
    }

    /// Gives the order as it then stands.
    pub async fn pay(&self, order: &Value) -> Value {
        self.settle(&self.start_payment(order).await.get("payment"), "SUCCEEDED").await.get("order")
    }
}

impl Answer {
    fn field(&self) -> &Value {
        self.0["data"].as_object().and_then(|data| data.values().next()).unwrap_or(&Value::Null)
    }

    /// The code of the error or the refusal, or else OK.
    pub fn code(&self) -> String {
        let codes = [&self.0["errors"][0]["extensions"]["code"], &self.refusal()["code"]];
        assert!(self.0["errors"].is_null() || codes[0].is_string(), "an error without a code: {}", self.0);
        codes.into_iter().find_map(Value::as_str).unwrap_or("OK").into()
    }

    /// The code, and the field that a refusal names.
    pub fn outcome(&self) -> String {
        let path = self.refusal()["field"]
            .as_array()
            .map(|path| path.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("."));
        path.map_or(self.code(), |path| format!("{} {path}", self.code()))
    }

    pub fn refusal(&self) -> &Value {
        &self.field()["userErrors"][0]
    }

    pub fn message(&self) -> &str {
        self.0["errors"][0]["message"].as_str().or(self.refusal()["message"].as_str()).unwrap_or_default()
    }

    /// The root field's value, which must have come without error or refusal.
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.code(), "OK", "{}", self.0);
        self.field().clone()
    }

    #[track_caller]
    pub fn get(&self, record: &str) -> Value {
        self.ok()[record].take()
    }
}
