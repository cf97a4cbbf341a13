//! Comparing names, so that two names that read the same are equal however they were typed or
//! copied.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// Replaces no-break spaces with ordinary ones, and joins accents to their letters.
pub fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    text.nfc().map(|c| if matches!(c, '\u{a0}' | '\u{202f}') { ' ' } else { c }).collect()
}

/// The form in which holders' names are compared. The names themselves are stored as they were
/// written.
pub fn comparable_name(name: &str) -> String {
    normalized(name.trim()).to_lowercase()
}

/// The name as lower case words without punctuation, for lookups: `Thieves’ Toolkit` is
/// `thieves toolkit`.
pub fn name_key(name: &str) -> String {
    let is_kept = |byte: u8| byte.is_ascii_alphanumeric() || byte == b' ';
    if name.bytes().all(is_kept) && !name.contains("  ") {
        return name.trim().to_ascii_lowercase();
    }
    let mut key = String::with_capacity(name.len());
    let name = normalized(name);
    for c in name.chars() {
        if c.is_ascii_alphanumeric() {
            key.push(c.to_ascii_lowercase());
        } else if matches!(c, '\'' | '’' | '‘' | 'ʼ' | '`' | '´') {
        } else if c.is_alphanumeric() {
            key.extend(c.to_lowercase());
        } else if !key.is_empty() && !key.ends_with(' ') {
            key.push(' ');
        }
    }
    key.truncate(key.trim_end().len());
    if key.is_empty() { name.trim().into() } else { key }
}

/// The name without the part in brackets: `Healing Potion (Minor)` is `Healing Potion`.
pub fn unbracketed(name: &str) -> &str {
    name.split_once(" (").map_or(name, |(start, _)| start)
}

/// Like `name_key`, but `+1` becomes `plus1`, so that it is not confused with `1`.
pub fn phrase_key(text: &str) -> String {
    name_key(&text.replace('+', " plus"))
}

/// Reverses `phrase_key`: `plus1` becomes `+1` again, while a word such as `plush` is left alone.
pub fn phrase_from_key(words: &[&str]) -> String {
    let spelt = |word: &&str| match word.strip_prefix("plus") {
        Some(rest) if !rest.starts_with(char::is_alphabetic) => format!("+{rest}"),
        _ => word.to_string(),
    };
    words.iter().map(spelt).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_ignores_case_punctuation_and_spacing() {
        for name in ["Thieves’ Toolkit", "thieves' toolkit", " THIEVES  (toolkit) "] {
            assert_eq!(name_key(name), "thieves toolkit");
        }
    }

    #[test]
    fn an_accent_is_the_same_however_it_is_encoded() {
        assert_eq!(comparable_name("Zoe\u{308}"), comparable_name("ZOË"));
    }
}
