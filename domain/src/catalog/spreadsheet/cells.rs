//! Options, as the text of one cell.
//!
//! Each option group is a line: `Extras (0-2): Fried egg +2.00 [Eggs]; Rice +1.00`. A backslash makes the next
//! character part of a name.

use canteen_entities::{
    Money,
    item::{ItemOption, OptionGroup},
};

use super::Style;
use crate::{
    catalog::inputs::{ItemOptionInput, OptionGroupInput},
    sheets::{Fault, read_allergens, write_allergens},
    text,
};

/// What would be syntax in a name, full-width forms included. While a cell is read, each escaped one is swapped for
/// the control character at its place from `STAND_INS`, which no name can hold.
const SPECIAL: &str = "\\:;()[]+-：；（）【】＋－,，、";
const STAND_INS: u8 = 0x86;

fn escape(name: &str) -> String {
    name.chars().flat_map(|c| SPECIAL.contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// Hides what is escaped, and makes the rest of the syntax half-width.
fn hide_escaped(cell: &str) -> String {
    let mut chars = cell.chars();
    let next = || {
        Some(match chars.next()? {
            '\\' => {
                let c = chars.next()?;
                SPECIAL
                    .chars()
                    .zip(STAND_INS..)
                    .find(|(special, _)| *special == c)
                    .map_or(c, |(_, stand_in)| stand_in.into())
            }
            c => "：；（）【】＋－"
                .chars()
                .zip(":;()[]+-".chars())
                .find(|(wide, _)| *wide == c)
                .map_or(c, |(_, narrow)| narrow),
        })
    };
    std::iter::from_fn(next).collect()
}

fn name(hidden: &str) -> String {
    let shown = |c| {
        SPECIAL
            .chars()
            .zip(STAND_INS..)
            .find(|(_, stand_in)| char::from(*stand_in) == c)
            .map_or(c, |(special, _)| special)
    };
    hidden.trim().chars().map(shown).collect()
}

pub fn write_options(groups: &[OptionGroup], style: Style) -> String {
    let option = |option: &ItemOption| {
        let mut text = escape(&option.name);
        if option.price_delta != Money::ZERO {
            let (amount, places) = (option.price_delta.0.unsigned_abs(), style.money_places as usize);
            let (sign, unit) = (if option.price_delta.0 < 0 { '-' } else { '+' }, 10_u64.pow(style.money_places));
            let fraction = if places == 0 { String::new() } else { format!(".{:0places$}", amount % unit) };
            text += &format!(" {sign}{}{fraction}", amount / unit);
        }
        if !option.allergens.is_empty() {
            text += &format!(" [{}]", write_allergens(&option.allergens, style.language));
        }
        text
    };
    let group = |group: &OptionGroup| {
        let options: Vec<_> = group.options.iter().map(option).collect();
        format!("{} ({}-{}): {}", escape(&group.name), group.min_choices, group.max_choices, options.join("; "))
    };
    groups.iter().map(group).collect::<Vec<_>>().join("\n")
}

pub fn read_options(cell: &str, style: Style) -> Result<Vec<OptionGroupInput>, Fault> {
    hide_escaped(cell).lines().filter(|line| !line.trim().is_empty()).map(|line| read_group(line, style)).collect()
}

fn read_group(line: &str, style: Style) -> Result<OptionGroupInput, Fault> {
    let malformed = || {
        Fault(text!(
            "Write each group on a line of its own, as in: Size (1-1): Regular; Large +3",
            "每组规格单独一行，例如：份量 (1-1): 标准; 大份 +3"
        ))
    };
    let (head, options) = line.split_once(':').filter(|(_, options)| !options.contains(':')).ok_or_else(malformed)?;
    let (group, min_choices, max_choices) =
        match head.trim_end().strip_suffix(')').and_then(|head| head.rsplit_once('(')) {
            Some((group, counts)) => {
                let (fewest, most) = counts.split_once('-').unwrap_or((counts, counts));
                let [fewest, most] = [fewest, most].map(|count| count.trim().parse().map_err(|_| malformed()));
                (group, fewest?, most?)
            }
            None => (head, 0, 1),
        };
    let options =
        options.split(';').filter(|option| !option.trim().is_empty()).map(|option| read_option(option, style));
    Ok(OptionGroupInput { name: name(group), min_choices, max_choices, options: options.collect::<Result<_, _>>()? })
}

fn read_option(text: &str, style: Style) -> Result<ItemOptionInput, Fault> {
    let (rest, allergens) = match text.trim_end().strip_suffix(']').and_then(|text| text.rsplit_once('[')) {
        Some((rest, listed)) => (rest, Some(read_allergens(listed)?)),
        None => (text, None),
    };
    // A hyphen inside a word, as in "Stir-fried", is no sign.
    let is_sign = |(i, c): &(usize, char)| *c == '+' || (*c == '-' && rest[i + 1..].contains(|c: char| c.is_numeric()));
    let (option, price_delta) = match rest.char_indices().rfind(is_sign) {
        Some((i, '-')) if rest[..i].ends_with(|c: char| c.is_ascii_alphanumeric()) => {
            return Err(Fault(text!(
                "Put a space before a minus sign, as in Small -2, and a backslash before a hyphen, as in 8\\-10.",
                "减号前请加空格，如“小份 -2”；连字符前请加反斜杠，如“8\\-10”。"
            )));
        }
        Some((i, sign)) => {
            let amount = canteen_files::sheet::Cell::typed(&rest[i + 1..]).decimal(style.money_places)?;
            let amount = amount.ok_or(canteen_files::sheet::CellError::NotANumber)?;
            (&rest[..i], Money(amount) * if sign == '-' { -1 } else { 1 })
        }
        None => (rest, Money::ZERO),
    };
    if option.contains([',', '，', '、']) {
        return Err(Fault(text!(
            "Separate options with semicolons. Put a backslash before a comma that is part of a name.",
            "各选项请用分号分隔。名称中的逗号或顿号前请加反斜杠。"
        )));
    }
    Ok(ItemOptionInput { name: name(option), price_delta, allergens, nutrition: Default::default() })
}
