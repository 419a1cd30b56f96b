use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use canteen_files::sheet::{self, Format, Value, WriteError};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use crate::read;

fn written(format: Format, rows: Vec<Vec<Value>>) -> Result<Vec<u8>, WriteError> {
    let mut file = Vec::new();
    sheet::write(format, "Orders 2027/3", &["Name", "Price", "Code"], rows, &mut file).map(|()| file)
}

fn orders() -> Vec<Vec<Value>> {
    let text = |text: &str| Value::Text(text.to_owned());
    vec![
        vec![text("=1+1"), Value::Decimal { scaled: -1250, places: 2 }, text("0012")],
        vec![text("531234567890123457"), Value::Decimal { scaled: 1_234_567_890_123_456, places: 2 }],
    ]
}

#[test]
fn csv_has_a_mark_and_guards_only_text() {
    let file = String::from_utf8(written(Format::Csv, orders()).unwrap()).unwrap();
    assert_eq!(file, "\u{feff}Name,Price,Code\r\n'=1+1,-12.50,0012\r\n531234567890123457,12345678901234.56,\r\n");
}

#[test]
fn xlsx_keeps_text_as_text_and_money_as_numbers() {
    let mut workbook = Xlsx::new(Cursor::new(written(Format::Xlsx, orders()).unwrap())).unwrap();
    let range = workbook.worksheet_range("Orders 2027 3").unwrap();
    let text = |text: &str| Data::String(text.to_owned());
    assert_eq!(range[1], [text("=1+1"), Data::Float(-12.5), text("0012")]);
    assert_eq!(range[2], [text("531234567890123457"), text("12345678901234.56"), Data::Empty]);
}

#[test]
fn what_cannot_be_written_is_an_error() {
    for format in [Format::Csv, Format::Xlsx] {
        assert!(matches!(written(format, vec![vec![Value::Number(f64::NAN)]]), Err(WriteError::NotFinite)));
        assert!(matches!(written(format, vec![vec![Value::Blank; 4]]), Err(WriteError::RowTooLong)));
    }
}

#[test]
fn what_is_written_reads_back_the_same() {
    let pieces: Vec<_> = "'~=~+~-~@~＝~\t~\r~\n~ ~\"~,~;~|~0~12~.~鸡~🍜~<&>~_x000D_~\u{1}~sep=".split('~').collect();
    let mut random = StdRng::seed_from_u64(1);
    for round in 0..40 {
        let (format, places) = ([Format::Csv, Format::Xlsx][round % 2], random.random_range(0..5));
        let row = |_| {
            let text: String = (0..random.random_range(0..5)).map(|_| *pieces.choose(&mut random).unwrap()).collect();
            let scaled = random.random::<i64>() >> random.random_range(0..64);
            (text, scaled, f64::from(random.random_range(-99_999..99_999)) / 1000.0)
        };
        let rows: Vec<_> = (0..round * 3).map(row).collect();
        let values = rows.iter().cloned().map(|(text, scaled, number)| {
            vec![Value::Text(text), Value::Decimal { scaled, places }, Value::Number(number)]
        });

        let table = read(written(format, values.collect()).unwrap()).unwrap();

        assert_eq!(table.rows.len(), rows.len());
        for (row, (text, scaled, number)) in table.rows.iter().zip(rows) {
            assert_eq!(row.cells[0].text().unwrap().unwrap_or_default(), text.trim(), "{format:?}");
            assert_eq!(row.cells[1].decimal(places), Ok(Some(scaled)), "{format:?}");
            assert_eq!(row.cells[2].number(), Ok(Some(number)), "{format:?}");
        }
    }
}

#[test]
fn exported_text_that_looks_like_damage_is_still_text() {
    let rows = ["#N/A", "5.3E+17", "=\"12\"", " \"a\""].map(|text| vec![Value::Text(text.to_owned())]);
    let table = read(written(Format::Csv, rows.to_vec()).unwrap()).unwrap();
    assert_eq!(crate::texts(&table, 0), ["#N/A", "5.3E+17", "=\"12\"", "\"a\""]);
}
