//! Dates as people write them.

use jiff::civil::Date;

use super::{
    cell::CellError::{self, Ambiguous, NotADate},
    numeral::is_digits,
};

type Day = (i16, i8, i8);

/// `text` is folded.
pub fn parse(text: &str) -> Result<Day, CellError> {
    let text = without_time(text);
    if text.len() == 8 && is_digits(text) {
        return day(&text[..4], &text[4..6], &text[6..]).ok_or(NotADate);
    }
    let parts = text.split(['-', '/', '.', ',', ' ', '年', '月', '日', '号']).filter(|part| !part.is_empty());
    let [first, second, third] = parts.collect::<Vec<_>>()[..] else { return Err(NotADate) };
    if first.len() == 4 && is_digits(first) {
        return day(first, second, third).ok_or(NotADate);
    }
    // Any of the three could be the year.
    if [first, second, third].iter().all(|part| part.len() <= 2 && is_digits(part)) {
        return Err(Ambiguous);
    }
    match (day(third, second, first), day(third, first, second)) {
        (Some(day_first), Some(month_first)) if day_first != month_first => Err(Ambiguous),
        (day_first, month_first) => day_first.or(month_first).ok_or(NotADate),
    }
}

fn day(year: &str, month: &str, day: &str) -> Option<Day> {
    let named = |format| jiff::fmt::strtime::parse(format, month).ok()?.month();
    let month = month.parse().ok().or_else(|| named("%b")).or_else(|| named("%B"))?;
    let date = Date::new(year.parse().ok().filter(|year| *year >= 1000)?, month, day.parse().ok()?).ok()?;
    Some((date.year(), date.month(), date.day()))
}

/// A time with an offset stays, and so is refused: its date depends on where one is.
fn without_time(text: &str) -> &str {
    let clock = text.strip_suffix("am").or_else(|| text.strip_suffix("pm")).unwrap_or(text).trim_end();
    match clock.rsplit_once([' ', 't']) {
        Some((date, time)) if time.contains(':') && time.split([':', '.']).all(is_digits) => date,
        _ => text,
    }
}
