//! An XLSX number as its format shows it, as far as that matters to a code or a name.

use calamine::ExcelDateTime;

use super::{
    cell::{Cell, CellError, FIRST_INEXACT},
    numeral::without_noise,
};

/// No format for a code is longer, and each cell pays for the length of its own.
const MOST_FORMAT_CHARS: usize = 64;
/// 1 January 10000.
const END_OF_DATES: f64 = 2_958_466.0;

pub fn number(value: f64, format: &str) -> Cell {
    if !value.is_finite() || value.abs() >= FIRST_INEXACT as f64 {
        return Cell::unreadable(CellError::TooLarge);
    }
    let pieces = pieces(format);
    // As in CSV, where it is no number either: 15 and 0.15 are both plausible.
    if pieces.contains(&Piece::Symbol('%')) {
        return Cell::literal(&format!("{}%", without_noise(value * 100.0)));
    }
    let plain = without_noise(value).to_string();
    Cell::of_number(value, &padded(&plain, &pieces).unwrap_or_else(|| with_places(plain, &pieces)))
}

pub fn moment(moment: ExcelDateTime) -> Cell {
    let serial = moment.as_f64();
    if !(0.0..END_OF_DATES).contains(&serial) {
        return Cell::unreadable(CellError::SpreadsheetError);
    }
    let clock = |seconds: u64| match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (hour, minute, 0) => format!("{hour:02}:{minute:02}"),
        (hour, minute, second) => format!("{hour:02}:{minute:02}:{second:02}"),
    };
    if moment.is_duration() || serial < 1.0 {
        return Cell::literal(&clock((serial * 86_400.0).round() as u64));
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    let seconds = u64::from(hour) * 3600 + u64::from(minute) * 60 + u64::from(second);
    let time = if seconds == 0 { String::new() } else { clock(seconds) };
    Cell::literal(&format!("{year:04}-{month:02}-{day:02} {time}"))
}

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Symbol(char),
    Literal(char),
}

const ZERO: Piece = Piece::Symbol('0');

/// Of the section for positive numbers, without colours and spacing.
fn pieces(format: &str) -> Vec<Piece> {
    let (mut chars, mut pieces) = (format.chars().take(MOST_FORMAT_CHARS), Vec::new());
    while let Some(c) = chars.next() {
        match c {
            ';' => break,
            '"' => pieces.extend(chars.by_ref().take_while(|c| *c != '"').map(Piece::Literal)),
            '\\' => pieces.extend(chars.next().map(Piece::Literal)),
            '[' => _ = chars.find(|c| *c == ']'),
            '_' | '*' => _ = chars.next(),
            '-' | ' ' => pieces.push(Piece::Literal(c)),
            c => pieces.push(Piece::Symbol(c)),
        }
    }
    pieces
}

/// The cell holds 12, but under `0000` or `"D"000` its owner sees the code 0012 or D012.
fn padded(digits: &str, pieces: &[Piece]) -> Option<String> {
    let zeros = pieces.iter().filter(|piece| **piece == ZERO).count();
    if zeros < 2 || digits.contains(['.', '-']) {
        return None;
    }
    let digits = format!("{digits:0>zeros$}");
    let (mut rest, mut take, mut shown) = (digits.as_str(), digits.len() - zeros + 1, String::new());
    for piece in pieces {
        match *piece {
            ZERO => {
                shown.push_str(&rest[..take]);
                (rest, take) = (&rest[take..], 1);
            }
            Piece::Literal(c) => shown.push(c),
            Piece::Symbol(_) => return None,
        }
    }
    Some(shown)
}

/// Adds the zeros that the format shows, but never hides a digit as the format might.
fn with_places(plain: String, pieces: &[Piece]) -> String {
    let after_point = pieces.iter().skip_while(|piece| **piece != Piece::Symbol('.')).skip(1);
    let places = after_point.take_while(|piece| **piece == ZERO).count();
    if places == 0 || pieces.contains(&Piece::Symbol('E')) {
        return plain;
    }
    let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
    format!("{whole}.{fraction:0<places$}")
}
