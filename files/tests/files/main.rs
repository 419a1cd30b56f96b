//! Every fixture is made here, by the test that reads it.

#![cfg(test)]

mod cells;
mod csv;
mod pictures;
mod qr;
mod writing;
mod xlsx;

use canteen_files::sheet::{self, Column, Encoding, Limits, ReadError, Table};

const COLUMNS: [Column; 3] = [
    Column { english: "Name", chinese: "名称", aliases: &["Dish name"], required: true },
    Column { english: "Price", chinese: "价格", aliases: &[], required: true },
    Column { english: "Code", chinese: "编码", aliases: &[], required: false },
];
const LIMITS: Limits = Limits { rows: 1000, unpacked_bytes: 1 << 20 };

fn read(file: impl AsRef<[u8]>) -> Result<Table, ReadError> {
    sheet::read(file.as_ref(), Encoding::Utf8, &COLUMNS, LIMITS)
}

fn refusal(file: impl AsRef<[u8]>) -> ReadError {
    read(file).unwrap_err()
}

/// A column's texts, with "" for a blank.
fn texts(table: &Table, column: usize) -> Vec<String> {
    table.rows.iter().map(|row| row.cells[column].text().unwrap().unwrap_or_default()).collect()
}

fn prices(table: &Table) -> Vec<i64> {
    table.rows.iter().map(|row| row.cells[1].decimal(2).unwrap().unwrap()).collect()
}

fn numbers(table: &Table) -> Vec<usize> {
    table.rows.iter().map(|row| row.number).collect()
}
