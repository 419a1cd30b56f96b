use canteen_files::sheet::{self, Column, Encoding, Limits, ReadError::*};

use crate::{COLUMNS, LIMITS, numbers, prices, read, refusal, texts};

const CLEAN: &str = "Name,Price,Code\n宫保鸡丁,12.50,0012\nLaksa,8,\n";

#[test]
fn files_as_people_save_them_give_the_clean_result() {
    let mut files = [
        CLEAN,
        &format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        &CLEAN.replace('\n', "\r"),
        &CLEAN.replace(',', "\t"),
        &CLEAN.replace(',', "|"),
        &CLEAN.replace('\n', ",\n"),
        &format!("sep=^\r\n{}", CLEAN.replace(',', "^")),
        "Name, Price, Code\n宫保鸡丁, 12.50, \"0012\"\nLaksa, 8, ",
        "Name;Price;Code\n宫保鸡丁;12,50;0012\nLaksa;8",
        "Menu, spring, 2027\nName\n\n;Name;Price;Code\n;;;\n;宫保鸡丁;12.5;0012\n\n;Laksa;8;\n;;;",
        "序号,编码,价格（元）*,名 称\n1,0012,¥12.50,宫保鸡丁\n2,,8元,Laksa\n3,,,",
        "DISH_NAME *,Ｐｒｉｃｅ,编码/Code\n名称,价格,编码\n\"宫保鸡丁\" ,\"12.50\",0012\nLaksa,8,",
        "Name,Price,Code\n宫保鸡丁,12.50,0012,\nLaksa,8,,\n",
    ]
    .map(|file| file.as_bytes().to_vec())
    .to_vec();
    files.push(format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect());
    for file in files {
        let table = read(&file).unwrap();
        let found = (texts(&table, 0).join("|"), prices(&table), texts(&table, 2).join("|"));
        assert_eq!(found, ("宫保鸡丁|Laksa".into(), vec![1250, 800], "0012|".into()), "{}", file.escape_ascii());
    }
}

#[test]
fn another_encoding_must_be_asked_for() {
    let (file, ..) = encoding_rs::GB18030.encode(CLEAN);
    assert_eq!(refusal(&file), NotInEncoding);
    for file in [&*file, format!("\u{feff}{CLEAN}").as_bytes()] {
        let table = sheet::read(file, Encoding::Gb18030, &COLUMNS, LIMITS).unwrap();
        assert_eq!(texts(&table, 0), ["宫保鸡丁", "Laksa"]);
    }
}

#[test]
fn rows_and_columns_are_placed_as_a_spreadsheet_shows_them() {
    for ending in ["\n", "\r\n", "\r"] {
        let file = "sep=,\n\nMenu\n,Price,Chef,Name\n\n\n,1,,\"two\nlines\"\n,,,\n,2,,b\n".replace('\n', ending);
        let table = read(file).unwrap();
        assert_eq!(numbers(&table), [6, 8]);
        assert_eq!(table.positions, [Some(3), Some(1), None]);
        assert_eq!(table.ignored, ["Chef"]);
    }
}

#[test]
fn brackets_tell_columns_apart_when_they_must() {
    let column = |english| Column { english, chinese: "", aliases: &[], required: false };
    let columns = ["Name", "Name (Chinese)", "Energy (kcal)", "Salt (g)"].map(column);
    let file = b"name (chinese),Name (old),Name,Energy (kJ),Salt";
    let table = sheet::read(file, Encoding::Utf8, &columns, LIMITS).unwrap();
    assert_eq!(table.positions, [Some(2), Some(0), None, Some(4)]);
    assert_eq!(table.ignored, ["Name (old)", "Energy (kJ)"]);
}

#[test]
fn a_header_must_name_each_required_column_once() {
    assert_eq!(refusal(""), NoHeader { missing: vec![0, 1] });
    assert_eq!(refusal("Menu\nName;Cost\nLaksa;8"), NoHeader { missing: vec![1] });
    assert_eq!(refusal("Name,Price (in cents)\nLaksa,800"), NoHeader { missing: vec![1] });
    assert_eq!(refusal("Name,价格（分）\nLaksa,800"), NoHeader { missing: vec![1] });
    assert_eq!(refusal("Name,Price,价格\nLaksa,8,9"), RepeatedColumn { column: 1 });
}

#[test]
fn cells_that_have_slipped_are_refused() {
    for file in [
        "Name,Price\na,1\nb,12,50",
        "Price,Name,Code\n1,a\n2, \"b, c\"",
        "Name,Price,\na,1,\nb,12,50,",
        "Name,Price,Code\na,1,\nb,12,50,",
        "Name,Price\na,1\n\"b,2\nc,3\n",
        "Name,Price\na,1\n\"b,2\n\"c\",3\n",
    ] {
        assert_eq!(refusal(file), RaggedRow { row: 3 }, "{file}");
    }
    let table = read("Name,Price,,\n12\" pizza,1,,a note\n\"\"\"Big\"\", hot\",2,,").unwrap();
    assert_eq!(texts(&table, 0), ["12\" pizza", "\"Big\", hot"]);
}

#[test]
fn totals_are_dropped_if_they_add_up_and_refused_if_not() {
    assert_eq!(prices(&read("Name,Price\na,0.1\nb,0.2\n合 计：,0.30").unwrap()), [10, 20]);
    assert_eq!(
        prices(&read("Name,Price\na,1\nb,2\n小计,3\nc,4\nSub-total,4\nTotal,7\nTotal,").unwrap()),
        [100, 200, 400]
    );
    assert_eq!(refusal("Name,Price\na,1\nb,2\nTotal,4"), WrongTotal { row: 4 });
    assert_eq!(prices(&read("Name,Price\na,1\nb,2\nc,3").unwrap()), [100, 200, 300]);
}

#[test]
fn only_filled_rows_count_towards_the_limit() {
    let with = |rows| sheet::read(b"Name,Price\na,1\n,\nb,2\n,", Encoding::Utf8, &COLUMNS, Limits { rows, ..LIMITS });
    assert_eq!(prices(&with(2).unwrap()), [100, 200]);
    assert_eq!(with(1).unwrap_err(), TooManyRows);
}

#[test]
fn other_kinds_of_file_are_named() {
    assert_eq!(refusal(canteen_files::qr::png("a picture").unwrap()), NotASpreadsheet);
    assert_eq!(refusal(b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), OldOrEncrypted);
}
