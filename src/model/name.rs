//! Names that read the same, however they were typed or copied.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// With ordinary spaces for no-break ones, and accents joined to their letters.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    text.nfc().map(|c| if matches!(c, '\u{a0}' | '\u{202f}') { ' ' } else { c }).collect()
}

/// What holders' names are compared by. The names themselves stay as they were written.
pub fn folded(name: &str) -> String {
    plain(name.trim()).to_lowercase()
}
