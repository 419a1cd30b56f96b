//! Checks of single input values. Each refusal names its field.

use std::{fmt::Display, ops::RangeInclusive};

use canteen_entities::{Date, Money, Nutrition};

use crate::{Refusal, Text, UserErrorCode, limits, text};

pub type Checked<T = ()> = Result<T, Refusal>;

pub fn invalid(field: &str, message: Text) -> Refusal {
    UserErrorCode::InvalidInput.because(message).at(field)
}

pub fn range<T: PartialOrd + Display>(field: &str, value: T, range: RangeInclusive<T>) -> Checked<T> {
    if range.contains(&value) {
        return Ok(value);
    }
    let (min, max) = range.into_inner();
    Err(invalid(field, text!("{field} must be from {min} to {max}.", "{field} 必须在 {min} 到 {max} 之间。")))
}

pub fn count(field: &str, length: usize, range: RangeInclusive<usize>) -> Checked {
    if range.contains(&length) {
        return Ok(());
    }
    let (min, max) = range.into_inner();
    Err(invalid(field, text!("{field} must have {min} to {max} entries.", "{field} 必须有 {min} 到 {max} 项。")))
}

pub fn length(field: &str, value: &str, range: RangeInclusive<usize>) -> Checked {
    if range.contains(&value.chars().count()) {
        return Ok(());
    }
    let (min, max) = range.into_inner();
    Err(invalid(
        field,
        text!("{field} must have {min} to {max} characters.", "{field} 的长度必须为 {min} 到 {max} 个字符。"),
    ))
}

/// One line of text, trimmed.
pub fn name(field: &str, value: &str) -> Checked<String> {
    let name = value.trim();
    length(field, name, 1..=limits::NAME_CHARS)?;
    if name.contains(char::is_control) {
        return Err(invalid(field, text!("{field} must be one line of plain text.", "{field} 必须是单行纯文本。")));
    }
    Ok(name.to_owned())
}

/// As `name`. Blank text is none.
pub fn optional_name(field: &str, value: Option<&str>) -> Checked<Option<String>> {
    value.filter(|value| !value.trim().is_empty()).map(|value| name(field, value)).transpose()
}

/// The digits of a phone number, however it was spaced.
pub fn phone(typed: &str) -> Checked<String> {
    let digits: String = typed.chars().filter(char::is_ascii_digit).collect();
    if (3..=20).contains(&digits.len()) && typed.chars().all(|c| c.is_ascii_digit() || "+-(). ".contains(c)) {
        return Ok(digits);
    }
    Err(invalid("phone", text!("phone must be a number of 3 to 20 digits.", "phone 必须是 3 到 20 位数字的电话号码。")))
}

/// As `phone`. Blank text is none.
pub fn optional_phone(typed: Option<&str>) -> Checked<Option<String>> {
    typed.filter(|typed| !typed.trim().is_empty()).map(phone).transpose()
}

pub fn amount(field: &str, amount: Money) -> Checked<Money> {
    range(field, amount, Money::ZERO..=limits::PRICE)
}

/// An amount that moves, and so is more than nothing.
pub fn sum(field: &str, amount: Money) -> Checked<Money> {
    range(field, amount, Money(1)..=limits::PRICE)
}

/// The address of a path on this server.
pub fn own_url(field: &str, public_url: &str, path: &str) -> Checked<String> {
    length(field, path, 1..=limits::URL_CHARS)?;
    let url = url::Url::parse(&format!("{public_url}{path}")).ok().filter(|_| path.starts_with('/'));
    url.map(Into::into)
        .ok_or_else(|| invalid(field, text!("{field} must begin with a slash.", "{field} 必须以斜杠开头。")))
}

/// The days from `from` to `to`, both included.
pub fn days(from: Date, to: Date, most: i32) -> Checked<impl Iterator<Item = Date> + Clone> {
    let count = from.days_until(to) + 1;
    let too_far = || text!("The range must have 1 to {most} days.", "日期范围必须为 1 到 {most} 天。");
    if (1..=most).contains(&count) {
        Ok((0..count).map(move |day| from.plus_days(day)))
    } else {
        Err(invalid("to", too_far()))
    }
}

pub fn nutrition(field: &str, given: Option<&Nutrition>) -> Checked {
    for (name, value) in Nutrition::FIELDS.into_iter().zip(given.map(Nutrition::values).unwrap_or_default()) {
        optional_range(name, value, 0.0..=limits::NUTRIENT).map_err(|refusal| refusal.at(field))?;
    }
    Ok(())
}

pub fn one_of(first: &str, second: &str) -> Refusal {
    invalid(first, text!("Give exactly one of {first} and {second}.", "{first} 和 {second} 必须且只能填写一个。"))
}

pub fn optional_range<T: PartialOrd + Display>(
    field: &str,
    value: Option<T>,
    within: RangeInclusive<T>,
) -> Checked<Option<T>> {
    value.map(|value| range(field, value, within)).transpose()
}

/// For a list that a branch, or whatever owns it, keeps adding to.
pub fn room_for_another(field: &str, present: usize, most: usize) -> Checked {
    let full = || text!("There can be at most {most} of these.", "最多只能有 {most} 个。");
    if present < most { Ok(()) } else { Err(invalid(field, full())) }
}

/// A list of ids, each named once.
pub fn ids<T: Ord>(field: &str, ids: &[T], most: usize) -> Checked {
    count(field, ids.len(), 1..=most)?;
    first_repeat(ids).map_or(Ok(()), |i| Err(repeated(field).instead_at(format_args!("{field}.{i}"))))
}

/// A list whose order and repeats mean nothing.
pub fn set<T: Ord>(mut values: Vec<T>) -> Vec<T> {
    values.sort();
    values.dedup();
    values
}

/// Free text, kept as it was typed. Blank text is none.
pub fn prose(field: &str, value: Option<&str>, most_chars: usize) -> Checked<Option<String>> {
    length(field, value.unwrap_or_default(), 0..=most_chars)?;
    let Some(value) = value.filter(|value| !value.trim().is_empty()) else { return Ok(None) };
    // PostgreSQL cannot store it.
    if value.contains('\0') {
        return Err(invalid(field, text!("{field} must not contain a NUL character.", "{field} 不能包含 NUL 字符。")));
    }
    Ok(Some(value.to_owned()))
}

/// As `prose`, for text that must be given.
pub fn required_prose(field: &str, value: &str, most_chars: usize) -> Checked<String> {
    prose(field, Some(value), most_chars)?
        .ok_or_else(|| invalid(field, text!("{field} must be given.", "请填写 {field}。")))
}

/// The position of the first value that equals an earlier one.
pub fn first_repeat<T: Ord>(values: impl IntoIterator<Item = T>) -> Option<usize> {
    let mut seen = std::collections::BTreeSet::new();
    values.into_iter().position(|value| !seen.insert(value))
}

pub fn repeated(field: &str) -> Refusal {
    invalid(field, text!("{field} repeats an earlier entry.", "{field} 与前面的某一项重复。"))
}

/// Checks each entry of a list, and names the entry at fault.
pub fn each<T, U>(field: &str, entries: &[T], check: impl Fn(&T) -> Checked<U>) -> Checked<Vec<U>> {
    let at = |i: usize, refusal: Refusal| refusal.at(format_args!("{field}.{i}"));
    entries.iter().enumerate().map(|(i, entry)| check(entry).map_err(|refusal| at(i, refusal))).collect()
}

/// As `each`, for a list of plain values, which have no fields of their own to name.
pub fn listed<T, U>(field: &str, entries: &[T], check: impl Fn(&T) -> Checked<U>) -> Checked<Vec<U>> {
    each(field, entries, |entry| check(entry).map_err(|refusal| Refusal { field: Vec::new(), ..refusal }))
}
