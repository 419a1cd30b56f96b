//! Makes a table of the rows below a header, whichever format they came from.

use std::collections::BTreeSet;

use super::{
    Cell, Limits, ReadError, Row, Table,
    header::{Header, Names},
    numeral::Convention,
};

const TOTALS: &[&str] = &["total", "totals", "grandtotal", "sum", "合计", "总计", "共计", "汇总"];

/// A row of the file: the cells that are not blank, each with its position.
#[derive(Default)]
pub struct Line {
    pub number: usize,
    pub cells: Vec<(usize, Cell)>,
}

pub fn collect(
    header: Header,
    names: &Names,
    lines: impl Iterator<Item = Result<Line, ReadError>>,
    limits: Limits,
) -> Result<Table, ReadError> {
    let mut rows = Vec::new();
    for line in lines {
        let line = line?;
        let mut cells = vec![Cell::default(); header.positions.len()];
        for (position, cell) in line.cells {
            if let Some(column) = header.positions.iter().position(|wanted| *wanted == Some(position)) {
                cells[column] = cell;
            }
        }
        if line.number <= header.number || cells.iter().all(Cell::is_blank) || repeats_header(&cells, names) {
            continue;
        }
        if rows.len() == limits.rows {
            return Err(ReadError::TooManyRows);
        }
        rows.push(Row { number: line.number, cells });
    }
    Ok(Table { rows, positions: header.positions, ignored: header.ignored })
}

/// What can be judged only once every row is known.
pub fn finish(mut table: Table, comma_separated: bool) -> Table {
    settle_decimal_marks(&mut table, comma_separated);
    if table.rows.split_last().is_some_and(|(last, above)| is_total(last, above)) {
        table.rows.pop();
    }
    table
}

/// Lets clear numbers speak for those such as 1,234: first those of the same column, then sure ones anywhere.
fn settle_decimal_marks(table: &mut Table, comma_separated: bool) {
    let (mut columns, mut file) = (vec![BTreeSet::new(); table.positions.len()], BTreeSet::new());
    for row in &table.rows {
        for (proof, marks) in row.cells.iter().map(Cell::decimal_mark).zip(&mut columns) {
            marks.extend(proof.as_ref().map(|proof| proof.mark));
            file.extend(proof.filter(|proof| proof.surely_a_number).map(|proof| proof.mark));
        }
    }
    let likely_point = comma_separated && columns.iter().all(|marks| !marks.contains(&','));
    for (cell, marks) in table.rows.iter_mut().flat_map(|row| row.cells.iter_mut().zip(&columns)) {
        let marks = if marks.is_empty() { &file } else { marks };
        cell.convention = match marks.first() {
            Some(&mark) if marks.len() == 1 => Convention::Mark(mark),
            _ if likely_point => Convention::LikelyPoint,
            _ => Convention::Unknown,
        };
    }
}

/// It must say so and add up, since a real row could do either.
fn is_total(last: &Row, above: &[Row]) -> bool {
    let says_so = |cell: &Cell| {
        let letters = cell.shown().ok().flatten().unwrap_or_default().replace([' ', '\u{3000}', ':', '：'], "");
        TOTALS.iter().any(|word| word.eq_ignore_ascii_case(&letters))
    };
    let adds_up = |column: usize| {
        let number = |row: &Row| row.cells[column].number().ok().flatten();
        let sum: f64 = above.iter().filter_map(number).sum();
        sum != 0.0 && number(last).is_some_and(|total| ((total - sum) / sum).abs() < 1e-9)
    };
    last.cells.iter().any(says_so) && (0..last.cells.len()).any(adds_up)
}

/// As in joined files, or a second header in the other language. One cell alone could be a real value.
fn repeats_header(cells: &[Cell], names: &Names) -> bool {
    let filled = || cells.iter().enumerate().filter(|(_, cell)| !cell.is_blank());
    filled().count() > 1 && filled().all(|(column, cell)| names.column(cell) == Some(column))
}
