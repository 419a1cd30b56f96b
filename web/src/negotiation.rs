//! Whether a client takes gzip, and whether it has a response already. The API's replies go by the same rules.

use axum::http::header::{ACCEPT_ENCODING, IF_NONE_MATCH};
use axum::http::{HeaderMap, HeaderName};

pub fn already_has(request: &HeaderMap, etag: &str) -> bool {
    let own = etag.trim_start_matches("W/");
    list(request, IF_NONE_MATCH).any(|tag| tag == "*" || tag.trim_start_matches("W/") == own)
}

pub fn accepts_gzip(request: &HeaderMap) -> bool {
    let verdict_on = |wanted: &str| {
        list(request, ACCEPT_ENCODING).find_map(|entry| {
            let (coding, weight) = entry.split_once(';').unwrap_or((entry, "q=1"));
            let refused = weight.split_once('=').is_some_and(|(_, value)| value.trim().parse() == Ok(0.0));
            coding.trim().eq_ignore_ascii_case(wanted).then_some(!refused)
        })
    };
    verdict_on("gzip").or_else(|| verdict_on("*")).unwrap_or(false)
}

fn list(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    request.get_all(name).iter().filter_map(|line| line.to_str().ok()).flat_map(|line| line.split(',')).map(str::trim)
}
