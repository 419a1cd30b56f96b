//! Makes a table of the rows below a header, whichever format they came from.

use super::{
    Cell, Limits, ReadError, Row, Table,
    header::{Header, Names},
    numeral::Convention,
};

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

/// Lets the clear numbers of each column speak for those such as 1,234. Other columns may hold codes, and prove nothing.
pub fn settle_decimal_marks(table: &mut Table, comma_separated: bool) {
    let seen = |column: usize| {
        let marks = table.rows.iter().filter_map(|row| row.cells[column].decimal_mark());
        marks.fold((false, false), |(point, comma), mark| (point || mark == '.', comma || mark == ','))
    };
    let marks: Vec<_> = (0..table.positions.len()).map(seen).collect();
    let likely_point = comma_separated && marks.iter().all(|(_, comma)| !comma);
    for (cell, marks) in table.rows.iter_mut().flat_map(|row| row.cells.iter_mut().zip(&marks)) {
        cell.convention = match marks {
            (true, false) => Convention::Mark('.'),
            (false, true) => Convention::Mark(','),
            _ if likely_point => Convention::LikelyPoint,
            _ => Convention::Unknown,
        };
    }
}

/// As in joined files, or a second header in the other language. One cell alone could be a real value.
fn repeats_header(cells: &[Cell], names: &Names) -> bool {
    let filled = || cells.iter().enumerate().filter(|(_, cell)| !cell.is_blank());
    filled().count() > 1 && filled().all(|(column, cell)| names.column(cell) == Some(column))
}
