//! Writes a table, one row at a time.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use rust_xlsxwriter::{Format as Style, Workbook, XlsxError};

use super::{cell::FIRST_INEXACT, guard};

const WIDTHS: std::ops::RangeInclusive<usize> = 8..=60;
const MOST_NAME_UNITS: usize = 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Xlsx,
    Csv,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Blank,
    Text(String),
    /// `scaled` / 10^`places`.
    Decimal {
        scaled: i64,
        places: u32,
    },
    Number(f64),
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("a number is not finite")]
    NotFinite,
    #[error("a row has more values than there are headers")]
    RowTooLong,
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Csv(#[from] csv::Error),
    /// Among others, more than 1,048,576 rows, or 32,767 characters in a cell.
    #[error(transparent)]
    Xlsx(#[from] XlsxError),
}

/// `name` is the sheet's. XLSX rows wait in a temporary file, not in memory.
pub fn write(
    format: Format,
    name: &str,
    headers: &[&str],
    rows: impl IntoIterator<Item = Vec<Value>>,
    mut out: impl Write + Send,
) -> Result<(), WriteError> {
    let mut rows = rows.into_iter().map(|row| checked(row, headers.len()));
    // Through `dyn`, so that the two libraries are compiled once and not for each caller.
    match format {
        Format::Xlsx => xlsx(name, headers, &mut rows, &mut out)?,
        Format::Csv => csv(headers, &mut rows, &mut out)?,
    }
    Ok(out.flush()?)
}

type Rows<'a> = &'a mut dyn Iterator<Item = Result<Vec<Value>, WriteError>>;

fn checked(mut row: Vec<Value>, width: usize) -> Result<Vec<Value>, WriteError> {
    if row.len() > width {
        return Err(WriteError::RowTooLong);
    }
    if row.iter().any(|value| matches!(value, Value::Number(number) if !number.is_finite())) {
        return Err(WriteError::NotFinite);
    }
    row.resize(width, Value::Blank);
    Ok(row)
}

fn csv(headers: &[&str], rows: Rows, out: &mut dyn Write) -> Result<(), WriteError> {
    // Without it, Excel reads the file in the system's code page.
    out.write_all("\u{feff}".as_bytes())?;
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    writer.write_record(headers.iter().map(|header| guard::field(header).into_owned()))?;
    for row in rows {
        writer.write_record(row?.into_iter().map(|value| match value {
            Value::Text(text) => guard::field(&text).into_owned(),
            value => shown(value),
        }))?;
    }
    Ok(writer.flush()?)
}

fn xlsx(name: &str, headers: &[&str], rows: Rows, out: &mut (dyn Write + Send)) -> Result<(), WriteError> {
    let text = Style::new().set_num_format("@");
    let bold = text.clone().set_bold();
    let mut decimals = HashMap::new();
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet_with_constant_memory()?;
    sheet.set_name(sheet_name(name))?.set_freeze_panes(1, 0)?;
    sheet.write_row_with_format(0, 0, headers.iter().copied(), &bold)?;

    let mut columns: Vec<_> = headers.iter().map(|header| (width(header), false)).collect();
    for (row, values) in (1..).zip(rows) {
        for ((column, value), (widest, has_numbers)) in (0..).zip(values?).zip(&mut columns) {
            let number = match value {
                Value::Blank => continue,
                Value::Number(number) => Some((number, None)),
                Value::Decimal { scaled, places } if scaled.unsigned_abs() < FIRST_INEXACT => {
                    Some((scaled as f64 / 10f64.powf(places.into()), Some(places)))
                }
                // A longer decimal would lose digits as a number.
                Value::Decimal { .. } | Value::Text(_) => None,
            };
            let shown = shown(value);
            *widest = width(&shown).max(*widest);
            *has_numbers |= number.is_some();
            match number {
                Some((number, Some(places))) => {
                    let style =
                        decimals.entry(places).or_insert_with(|| Style::new().set_num_format(decimal(0, places)));
                    sheet.write_number_with_format(row, column, number, style)?
                }
                Some((number, None)) => sheet.write_number(row, column, number)?,
                None => sheet.write_string_with_format(row, column, shown, &text)?,
            };
        }
    }
    for (column, (widest, has_numbers)) in (0..).zip(columns) {
        sheet.set_column_width(column, (widest + 2).clamp(*WIDTHS.start(), *WIDTHS.end()) as f64)?;
        // So that 0012 keeps its zeros in the rows that someone adds.
        if !has_numbers {
            sheet.set_column_format(column, &text)?;
        }
    }
    Ok(workbook.save_to_writer(out)?)
}

fn shown(value: Value) -> String {
    match value {
        Value::Blank => String::new(),
        Value::Text(text) => text,
        Value::Decimal { scaled, places } => decimal(scaled, places),
        Value::Number(number) => number.to_string(),
    }
}

pub fn decimal(scaled: i64, places: u32) -> String {
    let places = places as usize;
    let digits = format!("{:01$}", scaled.unsigned_abs(), places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{}{whole}{}{fraction}", if scaled < 0 { "-" } else { "" }, if places > 0 { "." } else { "" })
}

/// In digits, of which a Chinese character takes two.
fn width(text: &str) -> usize {
    text.chars().take(*WIDTHS.end()).map(|c| if c < '\u{2e80}' { 1 } else { 2 }).sum()
}

/// What Excel allows of it: a name is not worth failing an export for.
fn sheet_name(name: &str) -> String {
    let mut units = 0;
    let fitting = name.chars().take_while(|c| {
        units += c.len_utf16();
        units <= MOST_NAME_UNITS
    });
    let name: String = fitting.map(|c| if c.is_control() || "*?:[]\\/".contains(c) { ' ' } else { c }).collect();
    match name.trim_matches([' ', '\'']) {
        "" => "Sheet1".to_owned(),
        name => name.to_owned(),
    }
}
