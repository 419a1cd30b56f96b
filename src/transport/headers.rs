//! What a request's headers ask for.

use axum::http::{HeaderMap, HeaderName, header};
use canteen_domain::Language;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MediaType {
    Json,
    GraphqlResponse,
}

impl MediaType {
    pub fn content_type(self) -> &'static str {
        match self {
            Self::Json => "application/json; charset=utf-8",
            Self::GraphqlResponse => "application/graphql-response+json; charset=utf-8",
        }
    }
}

pub fn text(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

/// Of the entries of a weighted list that `known` recognises, the first with the highest weight above zero.
fn preferred<T>(list: &str, known: impl Fn(&str) -> Option<T>) -> Option<T> {
    let weighted = list.split(',').filter_map(|entry| {
        let mut parts = entry.split(';').map(str::trim);
        let value = known(parts.next()?)?;
        let weight = parts.find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse().ok());
        Some((value, weight.unwrap_or(1.0_f32)))
    });
    weighted
        .filter(|(_, weight)| *weight > 0.0)
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map(|best| best.0)
}

fn one_of<T: Copy>(name: &str, choices: &[(&str, T)]) -> Option<T> {
    choices.iter().find(|(known, _)| name.eq_ignore_ascii_case(known)).map(|(_, value)| *value)
}

/// None if the client takes nothing that we can send.
pub fn media_type(headers: &HeaderMap) -> Option<MediaType> {
    let Some(list) = text(headers, header::ACCEPT).filter(|list| !list.is_empty()) else {
        return Some(MediaType::Json);
    };
    let choices = [
        ("application/graphql-response+json", MediaType::GraphqlResponse),
        ("application/json", MediaType::Json),
        ("application/*", MediaType::Json),
        ("*/*", MediaType::Json),
    ];
    preferred(list, |name| one_of(name, &choices))
}

/// From the value of an `Accept-Language` header.
pub fn language(list: Option<&str>) -> Language {
    let known =
        |tag: &str| one_of(tag.split(['-', '_']).next()?, &[("en", Language::English), ("zh", Language::Chinese)]);
    list.and_then(|list| preferred(list, known)).unwrap_or_default()
}

/// A form cannot send this type, so another site's page cannot post here without a CORS check.
pub fn sends_json(headers: &HeaderMap) -> bool {
    text(headers, header::CONTENT_TYPE).and_then(|value| value.parse::<mime::Mime>().ok()).is_some_and(|mime| {
        let utf8 = mime.get_param(mime::CHARSET).is_none_or(|charset| charset == mime::UTF_8 || charset == "utf8");
        mime.essence_str() == mime::APPLICATION_JSON.essence_str() && utf8
    })
}

/// From the value of an `Authorization` header.
pub fn bearer(value: &str) -> Option<&str> {
    let (scheme, token) = value.trim().split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}
