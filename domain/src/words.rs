//! Comparing text as people mean it, alike in memory and in each database.

use sea_orm::{
    ColumnTrait,
    sea_query::{Expr, LikeExpr},
};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{
    check::{self, Checked},
    limits,
};

/// Without case, accents or full-width forms.
pub fn fold(text: &str) -> String {
    let plain = text.nfkd().filter(|c| !is_combining_mark(*c));
    plain.flat_map(char::to_lowercase).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// What someone typed into a search box, folded and split. A record must match every term.
pub fn terms(field: &str, typed: Option<&str>) -> Checked<Vec<String>> {
    let typed = typed.unwrap_or_default();
    check::length(field, typed, 0..=limits::NAME_CHARS)?;
    Ok(check::set(fold(typed).split_whitespace().map(str::to_owned).collect()))
}

/// For a column of folded text.
pub fn has_all(column: impl ColumnTrait, terms: &[String]) -> sea_orm::Condition {
    let has = |term: &String| -> Expr {
        let literal = term.replace('!', "!!").replace('%', "!%").replace('_', "!_");
        column.like(LikeExpr::new(format!("%{literal}%")).escape('!'))
    };
    terms.iter().map(has).fold(sea_orm::Condition::all(), sea_orm::Condition::add)
}
