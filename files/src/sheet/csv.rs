//! Reads separated text.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{
    Encoding, Limits, ReadError, Table, guard,
    header::{Header, Names},
    numeral::is_digits,
    table::{self, Line},
};

const SEPARATORS: [u8; 4] = *b",;\t|";

pub fn read(bytes: &[u8], encoding: Encoding, names: &Names, limits: Limits) -> Result<Table, ReadError> {
    let encoding = match encoding {
        Encoding::Utf8 => encoding_rs::UTF_8,
        Encoding::Gb18030 => encoding_rs::GB18030,
    };
    let (text, _, malformed) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err(ReadError::NotASpreadsheet);
    }
    if malformed {
        return Err(ReadError::NotInEncoding);
    }
    let (declared, text) = declared_separator(&text);
    let (separator, header) = find_header(text, declared, names)?;

    let mut shape = Shape::default();
    let header_number = header.number;
    let records = Records::new(text, separator).filter(|record| record.line.number >= header_number);
    let table = table::collect(header, names, records.map(|record| shape.check(record)), limits)?;
    shape.finish()?;
    table::finish(table, separator == b',')
}

/// Excel shows no row for a `sep=;` line, so rows are numbered without it.
fn declared_separator(text: &str) -> (Option<u8>, &str) {
    let (first, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
    match first.trim_matches('"').as_bytes().split_at_checked(4) {
        Some((start, &[separator, ..])) if start.eq_ignore_ascii_case(b"sep=") && separator.is_ascii() => {
            (Some(separator), rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default())
        }
        _ => (None, text),
    }
}

fn find_header(text: &str, declared: Option<u8>, names: &Names) -> Result<(u8, Header), ReadError> {
    let with = |separator| names.search(Records::new(text, separator).map(|record| Ok(record.line)));
    let first = declared.unwrap_or(b',');
    let mut best = (first, with(first)?);
    for separator in SEPARATORS.into_iter().filter(|separator| *separator != first) {
        let header = with(separator)?;
        if header.beats(&best.1) {
            best = (separator, header);
        }
    }
    Ok((best.0, best.1.checked()?))
}

struct Record {
    line: Line,
    /// Blank cells included.
    width: usize,
    well_quoted: bool,
    /// Has what could be 12,50 or 1,234 without its quotes.
    may_split_a_number: bool,
}

/// The records that are not empty.
struct Records<'a> {
    text: &'a str,
    separator: u8,
    reader: Reader<&'a [u8]>,
    fields: StringRecord,
    number: usize,
}

impl<'a> Records<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        let reader = builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
        Self { text, separator, reader, fields: StringRecord::new(), number: 0 }
    }

    /// Reads into `fields`, and gives the record as it was written.
    fn advance(&mut self) -> Option<&'a str> {
        let start = self.reader.position().byte() as usize;
        // Valid text in memory, with rows of any length, leaves the reader nothing to fail on.
        self.reader.read_record(&mut self.fields).ok().filter(|more| *more)?;
        let consumed = &self.text[start..self.reader.position().byte() as usize];
        let written = consumed.trim_start_matches(['\r', '\n']);
        // The reader passes over empty lines, which are rows too, and it stops in the middle of a CRLF.
        let skipped = &consumed[..consumed.len() - written.len()];
        let half_ending = self.text[..start].ends_with('\r') && skipped.starts_with('\n');
        self.number += 1 + skipped.len() - skipped.matches("\r\n").count() - usize::from(half_ending);
        Some(written)
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        loop {
            let written = self.advance()?;
            let fields = &self.fields;
            let cells: Vec<_> = fields.iter().map(guard::cell).enumerate().filter(|(_, c)| !c.is_blank()).collect();
            let well_quoted = is_well_quoted(written, fields);
            if cells.is_empty() && well_quoted {
                continue;
            }
            let halves = |(left, right): (&str, &str)| {
                left.ends_with(|c: char| c.is_ascii_digit()) && right.split('.').next().is_some_and(is_digits)
            };
            return Some(Record {
                line: Line { number: self.number, cells },
                width: fields.len(),
                well_quoted,
                may_split_a_number: self.separator == b',' && fields.iter().zip(fields.iter().skip(1)).any(halves),
            });
        }
    }
}

/// The library lets an unclosed quote swallow the rows after it. Quoting such a field again gives other text.
fn is_well_quoted(written: &str, fields: &StringRecord) -> bool {
    let after = fields.iter().try_fold(written, |rest, field| {
        let rest = match rest.strip_prefix('"') {
            Some(inside) => inside.strip_prefix(&field.trim_end().replace('"', "\"\""))?,
            // After a space, quotes did not keep a separator from splitting the text.
            None if field.trim_start().starts_with('"') && guard::quoted_after_space(field).is_none() => return None,
            None => return Some(rest.get(field.len() + 1..).unwrap_or_default()),
        };
        // Spaces may be on either side of the closing quote.
        let (spaces, rest) = rest.split_at_checked(field.len() - field.trim_end().len() + 1)?;
        (spaces.trim() == "\"").then(|| rest.get(1..).unwrap_or_default())
    });
    after.is_some()
}

/// Refuses rows whose cells may have slipped into the wrong columns. The first record is the header.
#[derive(Default)]
struct Shape {
    /// Its width, and the position of its last name.
    header: Option<(usize, usize)>,
    some_row_fits: bool,
    suspect: Option<usize>,
}

impl Shape {
    fn check(&mut self, record: Record) -> Result<Line, ReadError> {
        let (row, last) = (record.line.number, record.line.cells.last().map_or(0, |(position, _)| *position));
        self.some_row_fits |= self.header.is_some_and(|(width, _)| record.width == width);
        let (width, last_name) = *self.header.get_or_insert((record.width, last));
        let too_wide = record.width > width;
        if !record.well_quoted || (too_wide && last > last_name) {
            return Err(ReadError::RaggedRow { row });
        }
        self.suspect = self.suspect.or((too_wide && record.may_split_a_number).then_some(row));
        Ok(record.line)
    }

    /// A blank cell too many is a habit if every row has it. Otherwise a split number may have pushed it out.
    fn finish(self) -> Result<(), ReadError> {
        self.suspect.filter(|_| self.some_row_fits).map_or(Ok(()), |row| Err(ReadError::RaggedRow { row }))
    }
}
