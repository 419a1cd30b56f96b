//! Messages for people, in each language that the API speaks.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Text {
    pub english: String,
    pub chinese: String,
}

impl Text {
    pub fn get(&self, language: Language) -> &str {
        match language {
            Language::English => &self.english,
            Language::Chinese => &self.chinese,
        }
    }
}

/// A message in English and in Simplified Chinese. Both are format strings.
#[macro_export]
macro_rules! text {
    ($english:literal, $chinese:literal $(,)?) => {
        $crate::Text { english: format!($english), chinese: format!($chinese) }
    };
}
