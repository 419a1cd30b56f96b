use canteen_files::sheet::{Cell, CellError::*, column_letters};

use crate::{prices, read};

fn cell(text: &str) -> Cell {
    read(format!("Name;Price\nLaksa;{text}")).unwrap().rows[0].cells[1].clone()
}

#[test]
fn money_is_read_however_it_is_spelled() {
    let spellings =
        "12.5|12.500000|12,50|¥12.50|￥12.5|12.50元|RMB 12.50|１２．５０|12。5|\u{a0}12,50\u{a0}€|+12.5|1.25E+1";
    for text in spellings.split('|') {
        assert_eq!(cell(text).decimal(2), Ok(Some(1250)), "{text}");
        assert_eq!(cell(text).number(), Ok(Some(12.5)), "{text}");
    }
    for text in ["$1,234.50", "1.234,50", "1\u{202f}234,50", "1'234.50"] {
        assert_eq!(cell(text).decimal(2), Ok(Some(123_450)), "{text}");
    }
    for text in ["-12.50", "−12.5", "-¥12.50", "¥-12.50", "(12.50)", "($12.50)"] {
        assert_eq!(cell(text).decimal(2), Ok(Some(-1250)), "{text}");
    }
    assert_eq!(cell(" ").decimal(2), Ok(None));
}

#[test]
fn what_is_not_one_exact_number_is_refused() {
    for text in ["ask", "12-15", "1,2,3", "12 50", "12²", "15%", "--1", "NaN", "inf", "¥", ".", "1.2万", "1,234 567"]
    {
        assert_eq!(cell(text).decimal(2), Err(NotANumber), "{text}");
    }
    assert_eq!(cell("0.125").decimal(2), Err(TooPrecise));
    assert_eq!(cell("2.5").decimal(0), Err(TooPrecise));
    assert_eq!(cell("92233720368547758.07").decimal(2), Ok(Some(i64::MAX)));
    assert_eq!(cell("92233720368547758.08").decimal(2), Err(TooLarge));
    assert_eq!(cell("1e999").number(), Err(TooLarge));
}

#[test]
fn three_digits_after_a_mark_need_evidence() {
    assert_eq!(cell("1,234").decimal(2), Err(Ambiguous));
    assert_eq!(cell("1.000").decimal(0), Err(Ambiguous));
    assert_eq!(cell("1.234").number(), Err(Ambiguous));
    assert_eq!(cell("¥1,234").decimal(2), Ok(Some(123_400)));
    assert_eq!(prices(&read("Name;Price\na;1,234\nb;12.50").unwrap()), [123_400, 1250]);
    assert_eq!(prices(&read("Name;Price\na;1.234\nb;12,50").unwrap()), [123_400, 1250]);
    assert_eq!(prices(&read("Name;Price;Code\na;1.234;1.000,50").unwrap()), [123_400]);

    let first = |file: &str, places| read(file).unwrap().rows[0].cells[1].decimal(places);
    assert_eq!(first("Name;Price\na;1.234\nb;12.50", 2), Err(TooPrecise));
    assert_eq!(first("Name;Price\na;1.234\nb;12,50\nc;12.50", 2), Err(Ambiguous));
    assert_eq!(first("Name;Price;Code\na;1,234;1.1", 2), Err(Ambiguous));
    assert_eq!(first("Name,Price\na,1.200", 2), Err(Ambiguous));
    assert_eq!(first("Name,Price\na,1.200", 3), Ok(Some(1200)));
}

#[test]
fn text_keeps_its_zeros_and_damage_is_not_text() {
    for (written, text) in [(" 0012\u{200b}", "0012"), ("=\"0012\"", "0012"), ("'Nduja", "'Nduja"), ("#1", "#1")] {
        assert_eq!(cell(written).text(), Ok(Some(text.to_owned())));
    }
    assert_eq!(cell("Cafe\u{301}\u{a0}latte").text(), Ok(Some("Caf\u{e9} latte".to_owned())));
    assert_eq!(cell("5.31235E+17").text(), Err(TooLarge));
    assert_eq!(cell("1,38001E+11").decimal(0), Err(TooLarge));
    assert_eq!(cell("#REF!").text(), Err(SpreadsheetError));
    assert!(!cell("#N/A").is_blank());
}

#[test]
fn flags_are_read_in_both_languages() {
    for (yes, no) in [("Yes", "NO"), ("TRUE", "false"), ("Ｙ", "n"), ("1", "0"), ("是", "否"), ("√", "×")] {
        assert_eq!((cell(yes).flag(), cell(no).flag()), (Ok(Some(true)), Ok(Some(false))));
    }
    assert_eq!(cell("x").flag(), Err(NotAFlag));
}

#[test]
fn a_date_is_read_only_if_it_has_one_meaning() {
    let spellings =
        "2027-03-01|2027/3/1|2027.3.1|2027年3月1日|20270301|2027/3/1 0:00|2027-03-01T08:30:00|1-Mar-2027|March 1, 2027";
    for text in spellings.split('|') {
        assert_eq!(cell(text).date(), Ok(Some((2027, 3, 1))), "{text}");
    }
    assert_eq!(cell("25.03.2027").date(), Ok(Some((2027, 3, 25))));
    assert_eq!(cell("01/02/2027").date(), Err(Ambiguous));
    assert_eq!(cell("27/3/1").date(), Err(Ambiguous));
    for text in ["2027-02-29", "2027-13-01", "46447", "3月1日", "2027-03-01T23:00:00Z"] {
        assert_eq!(cell(text).date(), Err(NotADate), "{text}");
    }
}

#[test]
fn columns_are_lettered() {
    assert_eq!([0, 25, 26, 701, 702, 16_383].map(column_letters), ["A", "Z", "AA", "ZZ", "AAA", "XFD"]);
}
