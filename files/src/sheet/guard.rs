//! CSV has no types, so text that would be taken for a formula, or for what one left behind, gets an apostrophe.

use std::borrow::Cow;

use super::{
    cell::{Cell, CellError, trim},
    numeral,
};

const GUARD: char = '\'';
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn field(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("{GUARD}{text}").into() } else { text.into() }
}

pub fn cell(field: &str) -> Cell {
    // Only where `field` would have put it, so that 'Nduja from another program keeps its apostrophe.
    if let Some(text) = field.strip_prefix(GUARD).filter(|text| needs_guard(text)) {
        return Cell::literal(text);
    }
    if let Some(text) = quoted_after_space(field) {
        return Cell::typed(&text.replace("\"\"", "\""));
    }
    // ="0012" is how other programs keep Excel from dropping the zeros.
    let quoted = field.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    match quoted.filter(|text| !text.contains('"')) {
        Some(text) => Cell::literal(text),
        None if is_error(trim(field)) => Cell::unreadable(CellError::SpreadsheetError),
        None => Cell::typed(field),
    }
}

fn needs_guard(text: &str) -> bool {
    let trimmed = trim(text);
    text.starts_with([GUARD, '\t', '\r'])
        || trimmed.starts_with(FORMULA_STARTS)
        || quoted_after_space(text).is_some()
        || is_error(trimmed)
        || numeral::is_mangled(trimmed)
}

/// As in `a, "b"`, where the library takes the quotes for part of the text.
pub fn quoted_after_space(field: &str) -> Option<&str> {
    field.strip_prefix(' ')?.trim().strip_prefix('"')?.strip_suffix('"')
}

fn is_error(text: &str) -> bool {
    text.starts_with('#') && text.parse::<calamine::CellErrorType>().is_ok()
}
