//! Names that read the same, however they were typed or copied.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// With ordinary spaces for no-break ones, and accents joined to their letters.
pub fn normalized(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    text.nfc().map(|c| if matches!(c, '\u{a0}' | '\u{202f}') { ' ' } else { c }).collect()
}

/// What holders' names are compared by. The names themselves stay as they were written.
pub fn comparable_name(name: &str) -> String {
    normalized(name.trim()).to_lowercase()
}

/// Lower case words, without apostrophes or punctuation: `Thieves’ Toolkit` is `thieves toolkit`.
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

/// Less what follows in brackets: `Healing Potion (Minor)` is `Healing Potion`.
pub fn unbracketed(name: &str) -> &str {
    name.split_once(" (").map_or(name, |(start, _)| start)
}

/// A key in which `+1` is `plus1`, and so not `1`.
pub fn phrase_key(text: &str) -> String {
    name_key(&text.replace('+', " plus"))
}

/// From the words of such a key, with `plus1` as `+1` again, and `plush` as it is.
pub fn phrase_from_key(words: &[&str]) -> String {
    let spelt = |word: &&str| match word.strip_prefix("plus") {
        Some(rest) if !rest.starts_with(char::is_alphabetic) => format!("+{rest}"),
        _ => word.to_string(),
    };
    words.iter().map(spelt).collect::<Vec<_>>().join(" ")
}
