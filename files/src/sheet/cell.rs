//! One cell, and the types that it can be read as.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::{
    date,
    numeral::{self, Convention, Numeral, Proof},
};

/// A spreadsheet program keeps 15 digits of a number, and turns the rest into zeros.
pub(super) const FIRST_INEXACT: u64 = 10u64.pow(15);
/// No number, flag or date is longer, so a long text is never scanned for one.
const MOST_VALUE_BYTES: usize = 400;

const YES: &[&str] = &["yes", "y", "true", "t", "on", "1", "是", "有", "真", "对", "√", "✓", "✔", "☑", "✅"];
// Not "x", which is a tick to some and a cross to others.
const NO: &[&str] = &["no", "n", "false", "f", "off", "0", "否", "不", "不是", "无", "假", "×", "✗", "✘", "✕", "❌"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CellError {
    #[error("not a number")]
    NotANumber,
    #[error("can be read in two ways")]
    Ambiguous,
    #[error("too many decimal places")]
    TooPrecise,
    /// Also, whatever type is asked for, a long number whose last digits the spreadsheet program has lost.
    #[error("too many digits")]
    TooLarge,
    #[error("neither yes nor no")]
    NotAFlag,
    #[error("not a date")]
    NotADate,
    /// Such as `#REF!`, or a formula that was saved without its result.
    #[error("a formula with no result")]
    SpreadsheetError,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    content: Content,
    pub(super) convention: Convention,
}

#[derive(Clone, Debug, Default)]
enum Content {
    #[default]
    Blank,
    // Shared, since a file can put one long text in every row for a few bytes each.
    Text(Arc<str>),
    Number {
        value: f64,
        shown: Arc<str>,
    },
    Unreadable(CellError),
}

impl Cell {
    pub fn is_blank(&self) -> bool {
        matches!(self.content, Content::Blank)
    }

    /// Trimmed, in NFC and without non-breaking spaces. A number has the zeros that its format shows.
    pub fn text(&self) -> Result<Option<String>, CellError> {
        Ok(self.shown()?.map(str::to_owned))
    }

    /// Exact, and scaled by 10^`places`.
    pub fn decimal(&self, places: u32) -> Result<Option<i64>, CellError> {
        match self.content {
            Content::Number { value, .. } => numeral::scale_float(value, places).map(Some),
            _ => self.numeral(places)?.map(|numeral| numeral.scaled(places)).transpose(),
        }
    }

    pub fn number(&self) -> Result<Option<f64>, CellError> {
        match self.content {
            Content::Number { value, .. } => Ok(Some(value)),
            _ => self.numeral(u32::MAX)?.map(|numeral| numeral.float()).transpose(),
        }
    }

    pub fn flag(&self) -> Result<Option<bool>, CellError> {
        self.parse(CellError::NotAFlag, |word| match word.trim_end_matches('\u{fe0f}') {
            word if YES.contains(&word) => Ok(true),
            word if NO.contains(&word) => Ok(false),
            _ => Err(CellError::NotAFlag),
        })
    }

    /// Year, month and day. A time of day is dropped.
    pub fn date(&self) -> Result<Option<(i16, i8, i8)>, CellError> {
        self.parse(CellError::NotADate, date::parse)
    }

    /// A cell that holds this text.
    pub fn typed(text: &str) -> Self {
        match trim(text) {
            text if numeral::is_mangled(text) => Self::unreadable(CellError::TooLarge),
            text => Self::literal(text),
        }
    }

    /// Text that is known to be meant as it stands.
    pub(super) fn literal(text: &str) -> Self {
        match trim(text) {
            "" => Self::default(),
            text => {
                // Names that look the same must be the same, or an import would add a twin.
                let plain = text.nfc().map(|c| if matches!(c, '\u{a0}' | '\u{202f}') { ' ' } else { c });
                Self::of(Content::Text(plain.collect::<String>().into()))
            }
        }
    }

    pub(super) fn of_number(value: f64, shown: &str) -> Self {
        Self::of(Content::Number { value, shown: shown.into() })
    }

    pub(super) fn unreadable(error: CellError) -> Self {
        Self::of(Content::Unreadable(error))
    }

    pub(super) fn shown(&self) -> Result<Option<&str>, CellError> {
        match &self.content {
            Content::Blank => Ok(None),
            Content::Text(shown) | Content::Number { shown, .. } => Ok(Some(shown)),
            Content::Unreadable(error) => Err(*error),
        }
    }

    /// The decimal mark that this cell proves its writer to use.
    pub(super) fn decimal_mark(&self) -> Option<Proof> {
        let Content::Text(_) = self.content else { return None };
        self.parse(CellError::NotANumber, |text| Ok(numeral::proven_mark(text))).ok()??
    }

    fn of(content: Content) -> Self {
        Self { content, convention: Convention::default() }
    }

    fn numeral(&self, places: u32) -> Result<Option<Numeral>, CellError> {
        self.parse(CellError::NotANumber, |text| Numeral::parse(text, self.convention, places))
    }

    fn parse<T>(&self, wrong: CellError, parse: impl Fn(&str) -> Result<T, CellError>) -> Result<Option<T>, CellError> {
        match (&self.content, self.shown()?) {
            (_, None) => Ok(None),
            (Content::Number { value, .. }, _) => parse(&value.to_string()).map(Some),
            (_, Some(text)) if text.len() > MOST_VALUE_BYTES => Err(wrong),
            (_, Some(text)) => parse(&fold(text)).map(Some),
        }
    }
}

/// Also of the invisible marks that come along when a value is pasted from a chat or a web page.
pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| {
        c.is_whitespace()
            || matches!(c, '\u{1a}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}')
    })
}

/// Lower case, with plain spaces and no full-width forms. Not all of NFKC, which would make 12² into 122.
fn fold(text: &str) -> String {
    let narrow = |c: char| match c {
        '\u{ff01}'..='\u{ffe6}' => c.nfkc().next().unwrap_or(c),
        '。' => '.',
        '−' | '–' => '-',
        '’' => '\'',
        c if c.is_whitespace() => ' ',
        c => c,
    };
    text.chars().map(|c| narrow(c).to_ascii_lowercase()).collect()
}
