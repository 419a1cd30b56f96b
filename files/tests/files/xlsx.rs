use std::io::{Cursor, Read, Write};

use canteen_files::sheet::{Cell, CellError, ReadError::*};
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{numbers, prices, read, refusal, texts};

const SHEET: &str = "xl/worksheets/sheet1.xml";

/// A header and Laksa at 8, then whatever `fill` writes.
fn menu(fill: impl FnOnce(&mut Worksheet)) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.write_row(0, 0, ["Name", "Price", "Code"]).unwrap().write(1, 0, "Laksa").unwrap().write(1, 1, 8).unwrap();
    fill(&mut sheet);
    sheet
}

fn save(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    sheets.into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
    workbook.save_to_buffer().unwrap()
}

/// For what the writing library will not write.
fn edit(file: &[u8], part: &str, from: &str, to: &str) -> Vec<u8> {
    let (mut old, mut new) = (ZipArchive::new(Cursor::new(file)).unwrap(), ZipWriter::new(Cursor::new(Vec::new())));
    let mut xml = String::new();
    old.by_name(part).unwrap().read_to_string(&mut xml).unwrap();
    assert!(xml.contains(from), "{xml}");
    let edited = old.index_for_name(part).unwrap();
    for index in (0..old.len()).filter(|index| *index != edited) {
        new.raw_copy_file(old.by_index(index).unwrap()).unwrap();
    }
    new.start_file(part, SimpleFileOptions::default()).unwrap();
    new.write_all(xml.replace(from, to).as_bytes()).unwrap();
    new.finish().unwrap().into_inner()
}

fn with_number(value: f64, format: &str) -> Vec<u8> {
    save([menu(|sheet| _ = sheet.write_with_format(1, 1, value, &Format::new().set_num_format(format)).unwrap())])
}

fn price(file: Vec<u8>) -> Cell {
    read(file).unwrap().rows[0].cells[1].clone()
}

#[test]
fn binary_noise_is_not_a_digit() {
    let decimal = |value| price(with_number(value, "0.00")).decimal(2);
    assert_eq!(decimal(0.1 + 0.2), Ok(Some(30)));
    assert_eq!(decimal(100.1 - 100.0), Ok(Some(10)));
    assert_eq!(decimal(-19.99), Ok(Some(-1999)));
    assert_eq!(decimal(1.234), Err(CellError::TooPrecise));
    assert_eq!(decimal(12.500_000_01), Err(CellError::TooPrecise));
}

#[test]
fn a_number_reads_as_its_owner_sees_it() {
    for (value, format, text) in [
        (12.0, "General", "12"),
        (12.0, "0000", "0012"),
        (12_345.0, "000", "12345"),
        (12.0, "\"D\"000", "D012"),
        (13_800_138_000.0, "000\\-0000\\-0000", "138-0013-8000"),
        (531_234_567_890.0, "General", "531234567890"),
        (1.1, "0.00", "1.10"),
        (1.125, "0.00", "1.125"),
        (0.07, "0%", "7%"),
        (0.5, "h:mm", "12:00"),
    ] {
        assert_eq!(price(with_number(value, format)).text(), Ok(Some(text.to_owned())));
    }
    assert_eq!(price(with_number(12.0, "0000")).decimal(0), Ok(Some(12)));
    assert_eq!(price(with_number(5.312_345_678_901_23e17, "0")).text(), Err(CellError::TooLarge));
}

#[test]
fn dates_are_read_in_both_systems_and_are_not_numbers() {
    let file = with_number(46_447.0, "yyyy\"年\"m\"月\"d\"日\"");
    let mac = edit(&file, "xl/workbook.xml", "<workbookPr ", "<workbookPr date1904=\"1\" ");
    assert_eq!(price(mac).date(), Ok(Some((2031, 3, 2))));
    let cell = price(file);
    assert_eq!(cell.date(), Ok(Some((2027, 3, 1))));
    assert_eq!(cell.decimal(2), Err(CellError::NotANumber));
    assert_eq!(price(with_number(20_270_301.0, "General")).date(), Ok(Some((2027, 3, 1))));
}

#[test]
fn a_formula_gives_its_saved_result_or_an_error() {
    let file = |result| save([menu(|sheet| _ = sheet.write(1, 1, Formula::new("=5*2.5").set_result(result)).unwrap())]);
    assert_eq!(price(file("12.5")).decimal(2), Ok(Some(1250)));
    assert_eq!(price(file("#REF!")).text(), Err(CellError::SpreadsheetError));
    assert_eq!(price(edit(&file("12.5"), SHEET, "<v>12.5</v>", "<v/>")).text(), Err(CellError::SpreadsheetError));
    assert!(price(edit(&file("12.5"), SHEET, "><f>5*2.5</f><v>12.5</v>", " t=\"str\"><f>\"\"</f><v></v>")).is_blank());
}

#[test]
fn a_cell_merged_downwards_belongs_to_each_row() {
    let sheet = menu(|sheet| {
        sheet.merge_range(1, 2, 3, 2, "Noodles", &Format::new()).unwrap();
        sheet.write_row(3, 0, ["Mee", "7"]).unwrap().write_row(4, 0, ["Tea", "2"]).unwrap();
        sheet.merge_range(5, 0, 5, 2, "Drinks", &Format::new()).unwrap();
    });
    let table = read(save([sheet])).unwrap();
    assert_eq!(numbers(&table), [2, 4, 5, 6]);
    assert_eq!(texts(&table, 2), ["Noodles", "Noodles", "", ""]);
}

#[test]
fn the_one_visible_sheet_with_the_header_is_read() {
    let mut notes = Worksheet::new();
    notes.write(0, 0, "Price").unwrap();
    let hidden = menu(|sheet| _ = sheet.write(1, 1, 99).unwrap().set_hidden(true));
    assert_eq!(prices(&read(save([notes, hidden, menu(|_| {})])).unwrap()), [800]);
    let names = vec!["Sheet1".to_owned(), "Sheet2".to_owned()];
    assert_eq!(refusal(save([menu(|_| {}), menu(|_| {})])), SeveralSheets { names });
}

#[test]
fn a_cell_in_the_far_corner_costs_nothing() {
    let sheet = menu(|sheet| _ = sheet.write(1_048_575, 16_383, "x").unwrap().write(1_048_575, 0, "Tea").unwrap());
    assert_eq!(numbers(&read(save([sheet])).unwrap()), [2, 1_048_576]);
}

#[test]
fn a_bomb_is_refused_whatever_size_it_declares() {
    let mut bomb = edit(&save([menu(|_| {})]), SHEET, "<sheetData>", &format!("<sheetData>{}", " ".repeat(2 << 20)));
    assert_eq!(refusal(&bomb), TooLargeUnpacked);

    let size = ZipArchive::new(Cursor::new(&bomb)).unwrap().by_name(SHEET).unwrap().size() as u32;
    while let Some(at) = bomb.windows(4).position(|bytes| bytes == size.to_le_bytes()) {
        bomb[at..at + 4].copy_from_slice(&100u32.to_le_bytes());
    }
    assert_eq!(refusal(&bomb), NotASpreadsheet);
}

#[test]
fn a_format_too_long_to_copy_into_every_style_is_refused() {
    let file = edit(&with_number(8.0, "0000"), "xl/styles.xml", "\"0000\"", &format!("\"{}\"", "0".repeat(3000)));
    assert_eq!(refusal(file), TooLargeUnpacked);
}

#[test]
fn a_damaged_workbook_is_refused() {
    let file = save([menu(|_| {})]);
    assert_eq!(refusal(&file[..file.len() / 2]), NotASpreadsheet);
    assert_eq!(refusal(edit(&file, SHEET, "</sheetData>", "")), NotASpreadsheet);
}
