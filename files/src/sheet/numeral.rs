//! Numbers as people write them, read without passing through a float.

use super::cell::{
    CellError::{self, Ambiguous, NotANumber, TooLarge, TooPrecise},
    FIRST_INEXACT,
};

/// Always written with a decimal point.
const YUAN: &[&str] = &["cn¥", "¥", "rmb", "cny", "人民币", "元", "块"];
const OTHER_CURRENCIES: &[&str] = &["us$", "hk$", "s$", "$", "€", "£", "usd", "hkd", "sgd", "eur", "gbp"];
/// Below this decimal place, what a float holds is left over from subtraction.
const NOISE_PLACE: usize = 10;

/// What the rest of the file says about "1.234" and "1,234".
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Convention {
    #[default]
    Unknown,
    /// The other numbers all have this decimal mark.
    Mark(char),
    /// Commas separate the cells, and no cell has a decimal comma.
    LikelyPoint,
}

/// `digits` × 10^`exponent`.
pub struct Numeral {
    negative: bool,
    digits: String,
    exponent: i64,
}

impl Numeral {
    /// `text` is folded. `places` is how many the caller can use.
    pub fn parse(text: &str, convention: Convention, places: u32) -> Result<Self, CellError> {
        let (negative, body, in_yuan) = undress(text);
        let (point, comma) = (Self::with_mark(body, '.'), Self::with_mark(body, ','));
        let numeral = match (point, comma) {
            (None, None) => return Err(NotANumber),
            (Some(only), None) | (None, Some(only)) => only,
            (Some(same), Some(_)) if !body.contains(['.', ',']) => same,
            (Some(point), Some(comma)) => match convention {
                Convention::Mark('.') => point,
                Convention::Mark(_) => comma,
                _ if in_yuan => point,
                Convention::LikelyPoint if places >= 3 && body.contains('.') => point,
                _ => return Err(Ambiguous),
            },
        };
        Ok(Self { negative, ..numeral })
    }

    pub fn scaled(&self, places: u32) -> Result<i64, CellError> {
        let digits = self.digits.trim_end_matches('0');
        if digits.is_empty() {
            return Ok(0);
        }
        let zeros = self.exponent + (self.digits.len() - digits.len()) as i64 + i64::from(places);
        if zeros < 0 {
            return Err(TooPrecise);
        }
        let scale = u32::try_from(zeros).ok().and_then(|zeros| 10i128.checked_pow(zeros));
        let size = digits.parse::<i128>().ok().zip(scale).and_then(|(digits, scale)| digits.checked_mul(scale));
        size.and_then(|size| i64::try_from(if self.negative { -size } else { size }).ok()).ok_or(TooLarge)
    }

    pub fn float(&self) -> Result<f64, CellError> {
        let sign = if self.negative { "-" } else { "" };
        let value = format!("{sign}{}e{}", self.digits, self.exponent).parse::<f64>();
        value.ok().filter(|value| value.is_finite()).ok_or(TooLarge)
    }

    /// The reading in which `mark` is the decimal mark, if there is one.
    fn with_mark(body: &str, mark: char) -> Option<Self> {
        let (body, exponent) = body.split_once('e').unwrap_or((body, "0"));
        let (whole, fraction) = body.split_once(mark).unwrap_or((body, ""));
        let digits = ungroup(whole)? + fraction;
        let exponent = i64::from(exponent.parse::<i16>().ok()?) - fraction.len() as i64;
        is_digits(&digits).then_some(Self { negative: false, digits, exponent })
    }
}

/// The decimal mark of a number that has only one reading.
pub struct Proof {
    pub mark: char,
    /// It has both marks, as 1,234.50 does, and so is not a code such as 1.10.
    pub surely_a_number: bool,
}

pub fn proven_mark(text: &str) -> Option<Proof> {
    let (_, body, _) = undress(text);
    let mark = match (Numeral::with_mark(body, '.'), Numeral::with_mark(body, ',')) {
        (Some(_), None) => '.',
        (None, Some(_)) => ',',
        _ => return None,
    };
    Some(Proof { mark, surely_a_number: body.contains('.') && body.contains(',') })
}

/// The float as a spreadsheet program understands it: to 15 digits.
pub fn without_noise(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

pub fn scale_float(value: f64, places: u32) -> Result<i64, CellError> {
    let exact = |text: String| Numeral::parse(&text, Convention::Mark('.'), places)?.scaled(places);
    let scaled = match exact(without_noise(value).to_string()) {
        // 100.1 - 100 is 0.0999999999999943, which is wrong well within 15 digits.
        Err(TooPrecise) if (places as usize) < NOISE_PLACE => exact(format!("{value:.NOISE_PLACE$}"))?,
        scaled => scaled?,
    };
    if scaled.unsigned_abs() < FIRST_INEXACT { Ok(scaled) } else { Err(TooLarge) }
}

/// Such as 5.31235E+17, which is all that Excel saves to CSV of a number with twelve digits or more.
pub fn is_mangled(text: &str) -> bool {
    let Some((mantissa, exponent)) = text.split_once("E+").or_else(|| text.split_once("e+")) else { return false };
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, "0"));
    let is_long = exponent.parse::<u16>().is_ok_and(|exponent| exponent >= 11);
    is_long && whole.len() == 1 && is_digits(whole) && is_digits(fraction)
}

pub fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Takes off one sign and the currency, in either order: whether it is negative, the rest, and whether it is yuan.
fn undress(text: &str) -> (bool, &str, bool) {
    let bare = without_currency(text);
    let in_brackets = bare.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let (negative, unsigned) = match in_brackets.or_else(|| bare.strip_prefix('-')) {
        Some(rest) => (true, rest),
        None => (false, bare.strip_prefix('+').unwrap_or(bare)),
    };
    (negative, without_currency(unsigned.trim()), YUAN.iter().any(|sign| text.contains(sign)))
}

fn without_currency(text: &str) -> &str {
    let signs = || YUAN.iter().chain(OTHER_CURRENCIES);
    let text = signs().find_map(|sign| text.strip_prefix(sign)).unwrap_or(text);
    signs().find_map(|sign| text.strip_suffix(sign)).unwrap_or(text).trim()
}

/// Without its thousands separators, which must be of one kind and in the right places.
fn ungroup(whole: &str) -> Option<String> {
    let Some(separator) = whole.chars().find(|c| ",.' ".contains(*c)) else { return Some(whole.to_owned()) };
    let mut groups = whole.split(separator);
    let leads = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    (leads && groups.all(|group| group.len() == 3)).then(|| whole.replace(separator, ""))
}
