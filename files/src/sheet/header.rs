//! Finds the header among a sheet's first rows, and which column each of its cells names.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::{Cell, Column, ReadError, table::Line};

/// How many rows that are not empty are searched.
const MOST_ROWS: usize = 100;
const MOST_HEADER_CHARS: usize = 100;
/// In brackets, each changes what a column's numbers mean.
const OTHER_UNITS: &[&str] = &["cent", "cents", "fen", "pence", "分", "角", "百元", "千元", "万元", "kj", "千焦"];

pub struct Names<'a> {
    columns: &'a [Column],
    whole: HashMap<String, usize>,
    /// Without what they have in brackets. `None` where that leaves two columns alike.
    short: HashMap<String, Option<usize>>,
}

/// The row that looks most like a header, which may not be good enough.
#[derive(Default)]
pub struct Header {
    pub number: usize,
    pub positions: Vec<Option<usize>>,
    pub ignored: Vec<String>,
    missing: Vec<usize>,
    repeated: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    ButForBrackets,
    Whole,
}

impl<'a> Names<'a> {
    pub fn of(columns: &'a [Column]) -> Self {
        let (mut whole, mut short) = (HashMap::new(), HashMap::new());
        for (index, Column { english, chinese, aliases, .. }) in columns.iter().enumerate() {
            let bilingual = [format!("{english} {chinese}"), format!("{chinese} {english}")];
            for name in [*english, *chinese, &bilingual[0], &bilingual[1]].iter().chain(*aliases) {
                let (whole_key, short_key) = keys(name);
                whole.entry(whole_key).or_insert(index);
                short.entry(short_key).or_insert(Some(index)).take_if(|other| *other != index);
            }
        }
        whole.remove("");
        short.remove("");
        Self { columns, whole, short }
    }

    pub fn search(&self, lines: impl Iterator<Item = Result<Line, ReadError>>) -> Result<Header, ReadError> {
        let mut best = self.header(&Line::default());
        for line in lines.take(MOST_ROWS) {
            best = best.or_better(self.header(&line?));
        }
        Ok(best)
    }

    pub fn column(&self, cell: &Cell) -> Option<usize> {
        self.fit(cell).map(|(column, _)| column)
    }

    /// Brackets are dropped from one side only: "Energy (kJ)" is not "Energy (kcal)".
    fn fit(&self, cell: &Cell) -> Option<(usize, Fit)> {
        let (whole, short) = keys(&label(cell));
        let in_other_unit =
            whole.strip_prefix(&short).is_some_and(|bracket| OTHER_UNITS.iter().any(|unit| bracket.ends_with(unit)));
        let loosely =
            || self.whole.get(&short).copied().filter(|_| !in_other_unit).or_else(|| *self.short.get(&whole)?);
        let exactly = self.whole.get(&whole).map(|&column| (column, Fit::Whole));
        exactly.or_else(|| Some((loosely()?, Fit::ButForBrackets)))
    }

    fn header(&self, line: &Line) -> Header {
        let fits: Vec<_> = line.cells.iter().filter_map(|(at, cell)| Some((*at, self.fit(cell)?))).collect();
        let mut header = Header { number: line.number, ..Header::default() };
        for (index, column) in self.columns.iter().enumerate() {
            let with = |fit| fits.iter().filter(move |(_, found)| *found == (index, fit)).map(|(at, _)| *at);
            // Beside "Price", "Price (old)" is another column.
            let mut found = with(if with(Fit::Whole).next().is_some() { Fit::Whole } else { Fit::ButForBrackets });
            let position = found.next();
            header.positions.push(position);
            header.missing.extend((column.required && position.is_none()).then_some(index));
            header.repeated = header.repeated.or(found.next().map(|_| index));
        }
        let unused = line.cells.iter().filter(|(at, _)| !header.positions.contains(&Some(*at)));
        header.ignored = unused.map(|(_, cell)| label(cell)).filter(|label| !label.is_empty()).collect();
        header
    }
}

impl Header {
    pub fn is_complete(&self) -> bool {
        self.missing.is_empty() && self.found() > 0
    }

    pub fn beats(&self, other: &Self) -> bool {
        (self.is_complete(), self.found()) > (other.is_complete(), other.found())
    }

    pub fn checked(self) -> Result<Self, ReadError> {
        match self.repeated {
            _ if !self.is_complete() => Err(ReadError::NoHeader { missing: self.missing }),
            Some(column) => Err(ReadError::RepeatedColumn { column }),
            None => Ok(self),
        }
    }

    fn or_better(self, other: Self) -> Self {
        if other.beats(&self) { other } else { self }
    }

    fn found(&self) -> usize {
        self.positions.iter().flatten().count()
    }
}

fn label(cell: &Cell) -> String {
    cell.shown().ok().flatten().unwrap_or_default().chars().take(MOST_HEADER_CHARS).collect()
}

/// A name's letters and digits: all of them, and those outside brackets.
fn keys(name: &str) -> (String, String) {
    let (mut whole, mut short, mut depth) = (String::new(), String::new(), 0usize);
    for c in name.nfkc().flat_map(char::to_lowercase) {
        match c {
            '(' | '[' | '【' => depth += 1,
            ')' | ']' | '】' => depth = depth.saturating_sub(1),
            c if c.is_alphanumeric() => {
                whole.push(c);
                short.extend((depth == 0).then_some(c));
            }
            _ => {}
        }
    }
    (whole, short)
}
