//! Makes a table of the rows below a header, whichever format they came from.

use std::collections::BTreeSet;

use super::{
    Cell, Limits, ReadError, Row, Table,
    header::{Header, Names},
    numeral::Convention,
};

const TOTALS: &[&str] = &["total", "totals", "grandtotal", "subtotal", "小计", "合计", "总计", "共计", "汇总"];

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
    let (mut rows, mut bytes) = (Vec::new(), 0);
    for line in lines {
        let line = line?;
        let mut cells = vec![Cell::default(); header.positions.len()];
        for (position, cell) in line.cells {
            if let Some(column) = header.positions.iter().position(|wanted| *wanted == Some(position)) {
                bytes += cell.shown().ok().flatten().map_or(0, str::len) as u64;
                cells[column] = cell;
            }
        }
        if bytes > limits.unpacked_bytes {
            return Err(ReadError::TooLargeUnpacked);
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
pub fn finish(mut table: Table, comma_separated: bool) -> Result<Table, ReadError> {
    settle_decimal_marks(&mut table, comma_separated);
    let mut kept = Vec::new();
    // For each column, its sum in all and its sum since the last total.
    let mut sums = vec![[0.0; 2]; table.positions.len()];
    for row in table.rows {
        let numbers: Vec<_> = row.cells.iter().map(|cell| cell.number().ok().flatten()).collect();
        if !row.cells.iter().any(says_total) {
            sums.iter_mut().zip(numbers).for_each(|(sums, number)| *sums = sums.map(|sum| sum + number.unwrap_or(0.0)));
            kept.push(row);
            continue;
        }
        let adds_up = |(number, sums): (&Option<f64>, &[f64; 2])| {
            number.is_some_and(|total| sums.iter().any(|sum| ((total - sum) / sum).abs() < 1e-9))
        };
        if numbers.iter().any(Option::is_some) && !numbers.iter().zip(&sums).any(adds_up) {
            return Err(ReadError::WrongTotal { row: row.number });
        }
        sums.iter_mut().for_each(|sums| sums[1] = 0.0);
    }
    Ok(Table { rows: kept, ..table })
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

fn says_total(cell: &Cell) -> bool {
    let short = cell.shown().ok().flatten().filter(|text| text.len() < 30);
    let letters = short.unwrap_or_default().replace([' ', '\u{3000}', ':', '：', '-'], "");
    TOTALS.iter().any(|word| word.eq_ignore_ascii_case(&letters))
}

/// As in joined files, or a second header in the other language. One cell alone could be a real value.
fn repeats_header(cells: &[Cell], names: &Names) -> bool {
    let filled = || cells.iter().enumerate().filter(|(_, cell)| !cell.is_blank());
    filled().count() > 1 && filled().all(|(column, cell)| names.column(cell) == Some(column))
}
