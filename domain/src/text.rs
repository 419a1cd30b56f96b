//! Messages for people, in each language that the API speaks.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Language {
    pub(crate) fn pick<'t>(self, english: &'t str, chinese: &'t str) -> &'t str {
        if self == Self::English { english } else { chinese }
    }
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Text {
    pub english: String,
    pub chinese: String,
}

impl Text {
    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.english, &self.chinese)
    }
}

/// A message in English and in Simplified Chinese. Both are format strings.
#[macro_export]
macro_rules! text {
    ($english:literal, $chinese:literal $(,)?) => {
        $crate::Text { english: format!($english), chinese: format!($chinese) }
    };
}
