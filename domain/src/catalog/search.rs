//! Matching typed text against items: by name or description, and a Chinese name by its pinyin or its initials.

use pinyin::ToPinyinMulti;

use super::Item;
use crate::{check, words};

/// Made on an item's first search, and gone with that version of the catalog.
pub(super) struct SearchKey {
    name: String,
    description: String,
    /// For each letter of the name, the ways to type the whole of it.
    spellings: Vec<Vec<String>>,
}

/// Best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    WholeName,
    StartOfName,
    InName,
    SpellsTheStart,
    SpellsAPart,
    InDescription,
}

impl Item {
    /// Lower is better; None unless every term matches.
    pub(crate) fn rank(&self, terms: &[String]) -> Option<usize> {
        let fit = |term: &String| self.search_key.get_or_init(|| SearchKey::of(self)).fit(term);
        terms.iter().map(|term| Some(fit(term)? as usize)).sum()
    }
}

impl SearchKey {
    fn of(item: &Item) -> Self {
        let name = words::fold(&item.name);
        let spell = |letter: char| {
            let readings = letter.to_pinyin_multi().into_iter().flatten().map(|reading| reading.plain());
            // Keyboards have no ü, so people type v or u.
            let typed = readings.flat_map(|reading| ["v", "u"].map(|vowel| reading.replace('ü', vowel)));
            check::set(typed.chain([letter.to_string()]).collect())
        };
        Self {
            spellings: name.chars().filter(|letter| letter.is_alphanumeric()).map(spell).collect(),
            description: words::fold(item.description.as_deref().unwrap_or_default()),
            name,
        }
    }

    fn fit(&self, term: &str) -> Option<Fit> {
        match self.name.find(term) {
            Some(0) if self.name.len() == term.len() => Some(Fit::WholeName),
            Some(0) => Some(Fit::StartOfName),
            Some(_) => Some(Fit::InName),
            None if self.is_spelled_by(term, false) => Some(Fit::SpellsTheStart),
            None if self.is_spelled_by(term, true) => Some(Fit::SpellsAPart),
            None => self.description.contains(term).then_some(Fit::InDescription),
        }
    }

    /// Whether the term types a run of the name's letters, each in full or by its initial, the last perhaps unfinished.
    fn is_spelled_by(&self, term: &str, from_anywhere: bool) -> bool {
        // What is left of the term, for each way of having typed up to this letter.
        let (mut rests, mut next) = (vec![term], Vec::new());
        for spellings in &self.spellings {
            for (rest, spelling) in rests.iter().flat_map(|rest| spellings.iter().map(move |spelling| (rest, spelling)))
            {
                if spelling.starts_with(rest) {
                    return true;
                }
                let two_letter_initial = spelling.get(..2).filter(|initial| ["zh", "ch", "sh"].contains(initial));
                let forms = [Some(spelling.as_str()), spelling.get(..1), two_letter_initial];
                next.extend(forms.into_iter().flatten().filter_map(|form| rest.strip_prefix(form)));
            }
            next.extend(from_anywhere.then_some(term));
            next.sort_unstable_by_key(|rest: &&str| rest.len());
            next.dedup();
            std::mem::swap(&mut rests, &mut next);
            next.clear();
        }
        false
    }
}
