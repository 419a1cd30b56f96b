//! Reads a workbook. Cells come as a stream, so the size that a sheet claims costs nothing.

use std::{
    collections::{HashMap, HashSet},
    io::Cursor,
    iter,
};

use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx};

use super::{
    Cell, CellError, Limits, ReadError, Table,
    archive::{self, damaged},
    header::{Header, Names},
    number_format,
    table::{self, Line},
};

/// Each is searched for the header, and all of them can point at one large part.
const MOST_SHEETS: usize = 100;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;
/// Rows and columns, from 0.
type Places = HashSet<(u32, u32)>;

pub fn read(bytes: &[u8], names: &Names, limits: Limits) -> Result<Table, ReadError> {
    archive::check(bytes, limits.unpacked_bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut texts = SharedTexts::default();
    let (sheet, header) = find_header(&mut workbook, &mut texts, names)?;
    let uncalculated = uncalculated_formulas(&mut workbook, &sheet)?;
    let mut table = table::collect(header, names, lines(&mut workbook, &sheet, &mut texts, &uncalculated)?, limits)?;
    fill_merged(&mut table, workbook.merge_cells_by_sheet_name(&sheet).map_err(damaged)?);
    table::finish(table, false)
}

fn find_header(workbook: &mut Workbook, texts: &mut SharedTexts, names: &Names) -> Result<(String, Header), ReadError> {
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    if sheets.len() > MOST_SHEETS {
        return Err(ReadError::TooLargeUnpacked);
    }
    let mut found = Vec::new();
    for sheet in sheets {
        let header = names.search(lines(workbook, &sheet.name, texts, &Places::new())?)?;
        found.push((sheet.name, header));
    }
    let complete = found.iter().filter(|(_, header)| header.is_complete());
    let complete: Vec<_> = complete.map(|(name, _)| name.clone()).collect();
    if complete.len() > 1 {
        return Err(ReadError::SeveralSheets { names: complete });
    }
    let best = found.into_iter().reduce(|best, next| if next.1.beats(&best.1) { next } else { best });
    let (sheet, header) = best.ok_or(ReadError::NotASpreadsheet)?;
    Ok((sheet, header.checked()?))
}

/// Scripts save formulas without results, which would pass for blanks. The library gives formulas or styles, not both.
fn uncalculated_formulas(workbook: &mut Workbook, sheet: &str) -> Result<Places, ReadError> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let mut places = Places::new();
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        places.extend((cell.formula.is_some() && cell.value == DataRef::Empty).then_some(cell.pos));
    }
    Ok(places)
}

/// The rows that are not empty.
fn lines(
    workbook: &mut Workbook,
    sheet: &str,
    texts: &mut SharedTexts,
    uncalculated: &Places,
) -> Result<impl Iterator<Item = Result<Line, ReadError>>, ReadError> {
    let mut reader = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    let (mut line, mut ended) = (Line::default(), false);
    let mut next = move || {
        while !ended && let Some((found, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
            let (row, column) = found.get_position();
            let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
            let cell = match found.get_value() {
                _ if uncalculated.contains(&(row, column)) => Cell::unreadable(CellError::SpreadsheetError),
                value => cell(value, format.map_or("", |format| &format.format_code), texts),
            };
            if cell.is_blank() {
                continue;
            }
            let (number, cell) = (row as usize + 1, (column as usize, cell));
            if number < line.number {
                return Err(ReadError::NotASpreadsheet);
            } else if number == line.number || line.cells.is_empty() {
                line.number = number;
                line.cells.push(cell);
            } else {
                return Ok(Some(std::mem::replace(&mut line, Line { number, cells: vec![cell] })));
            }
        }
        ended = true;
        Ok(Some(std::mem::take(&mut line)).filter(|line| !line.cells.is_empty()))
    };
    Ok(iter::from_fn(move || next().transpose()))
}

/// By their address in the workbook's table, so that each is copied once however many cells use it.
type SharedTexts = HashMap<*const str, Cell>;

fn cell(value: &DataRef, format: &str, texts: &mut SharedTexts) -> Cell {
    match value {
        DataRef::Empty => Cell::default(),
        DataRef::SharedString(text) => texts.entry(*text).or_insert_with(|| Cell::typed(text)).clone(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => Cell::typed(text),
        DataRef::Int(value) => number_format::number(*value as f64, format),
        DataRef::Float(value) => number_format::number(*value, format),
        DataRef::DateTime(moment) => number_format::moment(*moment),
        DataRef::Bool(flag) => Cell::literal(if *flag { "TRUE" } else { "FALSE" }),
        DataRef::Error(_) => Cell::unreadable(CellError::SpreadsheetError),
    }
}

/// Downwards only: a heading that is merged across the table is not a value of each column.
fn fill_merged(table: &mut Table, mut regions: Vec<Dimensions>) {
    regions.sort_by_key(|region| region.start);
    for (column, position) in table.positions.iter().enumerate() {
        // Regions overlap only in a damaged file, where this keeps each row from being filled many times.
        let mut done = 0;
        for region in regions.iter().filter(|region| Some(region.start.1 as usize) == *position) {
            let (first, last) = (region.start.0 as usize + 1, region.end.0 as usize + 1);
            let Ok(top) = table.rows.binary_search_by_key(&first, |row| row.number) else { continue };
            if first > done {
                let value = table.rows[top].cells[column].clone();
                let covered = table.rows[top..].iter_mut().take_while(|row| row.number <= last);
                covered.for_each(|row| row.cells[column] = value.clone());
                done = last;
            }
        }
    }
}
