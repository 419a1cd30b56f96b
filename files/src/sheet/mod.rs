//! Tables in CSV and XLSX: read as people save them, and written so that a spreadsheet program alters nothing.

mod archive;
mod cell;
mod csv;
mod date;
mod guard;
mod header;
mod number_format;
mod numeral;
mod table;
mod write;
mod xlsx;

pub use cell::{Cell, CellError};
pub use write::{Format, Value, WriteError, decimal, write};

#[derive(Clone, Copy, Debug)]
pub struct Column {
    pub english: &'static str,
    pub chinese: &'static str,
    pub aliases: &'static [&'static str],
    pub required: bool,
}

/// Of a CSV file that has no byte-order mark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Gb18030,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Below the header, not counting empty ones.
    pub rows: usize,
    /// Of all the parts of an XLSX file, and of all the cells that are read, however many share one text.
    pub unpacked_bytes: u64,
}

#[derive(Clone, Debug)]
pub struct Table {
    /// Those that have something in a column that was asked for, without repeated headers or totals.
    pub rows: Vec<Row>,
    /// For each column asked for, its place in the file, from 0.
    pub positions: Vec<Option<usize>>,
    /// Headers that matched no column.
    pub ignored: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// From 1, as the spreadsheet program shows it.
    pub number: usize,
    /// One for each column asked for; blank where the file lacks the column.
    pub cells: Vec<Cell>,
}

/// A column is named by its index among those asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("not a CSV or XLSX file, or a damaged one")]
    NotASpreadsheet,
    #[error("an XLS file, or one with a password")]
    OldOrEncrypted,
    #[error("the text is in another encoding")]
    NotInEncoding,
    /// `missing` is what the likeliest row lacks.
    #[error("no row names the required columns {missing:?}")]
    NoHeader { missing: Vec<usize> },
    #[error("column {column} appears twice")]
    RepeatedColumn { column: usize },
    #[error("several sheets have the header: {names:?}")]
    SeveralSheets { names: Vec<String> },
    #[error("row {row} has more cells than the header, or an unclosed quote")]
    RaggedRow { row: usize },
    #[error("row {row} says that it is a total, and does not add up")]
    WrongTotal { row: usize },
    #[error("too many rows")]
    TooManyRows,
    #[error("too large once unpacked")]
    TooLargeUnpacked,
}

pub fn read(bytes: &[u8], encoding: Encoding, columns: &[Column], limits: Limits) -> Result<Table, ReadError> {
    let names = header::Names::of(columns);
    match bytes {
        [b'P', b'K', 3, 4, ..] => xlsx::read(bytes, &names, limits),
        // A compound file, which is what both of them are.
        [0xD0, 0xCF, 0x11, 0xE0, ..] => Err(ReadError::OldOrEncrypted),
        _ => csv::read(bytes, encoding, &names, limits),
    }
}

/// 0 is "A" and 26 is "AA".
pub fn column_letters(position: usize) -> String {
    let before = if position < 26 { String::new() } else { column_letters(position / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (position % 26) as u8))
}
