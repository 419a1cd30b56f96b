//! Stripe's smallest unit is not always the minor unit of ISO 4217.

use iso_currency::Currency;

use super::STRIPE;
use crate::payment::{Amount, ProviderError};

pub fn to_stripe(amount: &Amount) -> Result<i64, ProviderError> {
    places(&amount.currency)
        .and_then(|(iso, stripe)| rescale(amount.minor, iso, stripe))
        .ok_or_else(|| STRIPE.error(&format!("cannot be sent that amount of {}", amount.currency)))
}

pub fn from_stripe(units: i64, currency: &str) -> Option<Amount> {
    let currency = currency.to_ascii_uppercase();
    let (iso, stripe) = places(&currency)?;
    Some(Amount { minor: rescale(units, stripe, iso)?, currency })
}

/// A currency's decimal places in ISO 4217, and at Stripe.
fn places(currency: &str) -> Option<(u32, u32)> {
    let stripe = match currency {
        "BIF" | "CLP" | "DJF" | "GNF" | "JPY" | "KMF" | "KRW" | "MGA" | "PYG" | "RWF" | "VND" | "VUV" | "XAF"
        | "XOF" | "XPF" => 0,
        "BHD" | "JOD" | "KWD" | "OMR" | "TND" => 3,
        // Stripe documents it both with no places and with two, and a wrong guess is out a hundredfold.
        "UGX" => return None,
        // ISK too, which has no minor unit: Stripe wants it with two zeros.
        _ => 2,
    };
    Some((Currency::from_code(currency)?.exponent()?.into(), stripe))
}

/// None rather than round.
fn rescale(units: i64, from: u32, to: u32) -> Option<i64> {
    let factor = 10_i64.pow(from.abs_diff(to));
    if to >= from { units.checked_mul(factor) } else { (units % factor == 0).then_some(units / factor) }
}
