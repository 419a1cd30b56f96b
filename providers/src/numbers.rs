//! What providers call our payments and refunds. Other programs may use the same account, so reading is strict.

use crate::payment::RefundRequest;

pub fn of_refund(request: &RefundRequest) -> String {
    format!("{}-{}", request.id, request.round)
}

pub fn payment_id(number: &str) -> Option<i64> {
    decimal(number)
}

pub fn refund_id(number: &str) -> Option<i64> {
    let (id, round) = number.split_once('-')?;
    decimal(round).and(decimal(id))
}

/// Only as we write it: with no sign and no leading zero.
fn decimal(text: &str) -> Option<i64> {
    text.parse().ok().filter(|number: &i64| *number >= 0 && number.to_string() == text)
}
