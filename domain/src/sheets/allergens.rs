//! A list of allergens, as the text of one cell.

use canteen_entities::Allergen;

use super::Fault;
use crate::{Language, text, words};

/// Each with its English and its Chinese name, and then others that it goes by.
const ALLERGENS: [(Allergen, &[&str]); 14] = [
    (Allergen::Gluten, &["Gluten", "麸质", "Wheat", "小麦", "含麸质的谷物"]),
    (Allergen::Crustaceans, &["Crustaceans", "甲壳类", "虾", "蟹"]),
    (Allergen::Eggs, &["Eggs", "蛋类", "Egg", "蛋", "鸡蛋"]),
    (Allergen::Fish, &["Fish", "鱼类", "鱼"]),
    (Allergen::Peanuts, &["Peanuts", "花生", "Peanut"]),
    (Allergen::Soy, &["Soy", "大豆", "Soya", "Soybeans", "黄豆"]),
    (Allergen::Milk, &["Milk", "乳制品", "Dairy", "乳", "奶", "牛奶"]),
    (Allergen::TreeNuts, &["Tree nuts", "坚果"]),
    (Allergen::Celery, &["Celery", "芹菜"]),
    (Allergen::Mustard, &["Mustard", "芥末"]),
    (Allergen::Sesame, &["Sesame", "芝麻"]),
    (Allergen::Sulphites, &["Sulphites", "亚硫酸盐", "Sulfites"]),
    (Allergen::Lupin, &["Lupin", "羽扇豆"]),
    (Allergen::Molluscs, &["Molluscs", "软体动物", "Mollusks", "贝类"]),
];
const NO_ALLERGENS: [&str; 2] = ["None", "无"];

pub fn write_allergens(listed: &[Allergen], language: Language) -> String {
    let known = ALLERGENS.iter().filter(|(allergen, _)| listed.contains(allergen)).map(|(_, names)| *names);
    let names: Vec<_> = known.chain(listed.is_empty().then_some(&NO_ALLERGENS[..])).collect();
    names.iter().map(|names| language.pick(names[0], names[1])).collect::<Vec<_>>().join(", ")
}

pub fn read_allergens(cell: &str) -> Result<Vec<Allergen>, Fault> {
    let bare = |name: &str| words::fold(name).replace([' ', '_', '-'], "");
    let is_among = |names: &[&str], typed: &str| names.iter().any(|name| bare(name) == bare(typed));
    if is_among(&NO_ALLERGENS, cell) {
        return Ok(Vec::new());
    }
    let allergen = |typed: &str| {
        let unknown = || {
            let all = ALLERGENS.map(|(allergen, _)| allergen);
            let [english, chinese] =
                [Language::English, Language::Chinese].map(|language| write_allergens(&all, language));
            Fault(text!(
                "{typed:.100} is not one of: {english}, or None.",
                "“{typed:.100}”不是以下之一：{chinese}，或“无”。"
            ))
        };
        ALLERGENS.iter().find(|(_, names)| is_among(names, typed)).map(|(allergen, _)| *allergen).ok_or_else(unknown)
    };
    // Separators alone must not pass for "free of all".
    let typed: Vec<_> =
        cell.split([',', '，', '、', ';', '；', '/', '\n']).map(str::trim).filter(|typed| !typed.is_empty()).collect();
    if typed.is_empty() { allergen(cell).map(|one| vec![one]) } else { typed.into_iter().map(allergen).collect() }
}
