//! Users' text on its way to a terminal, and help for text that was mistyped.

use std::borrow::Cow;

use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

/// Control characters, and those that reorder or break the line around them.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The width of a text that is all ASCII and the symbols of bars and borders, one column each.
/// Most of a screen is, and is spared Unicode's tables.
pub fn simple_width(text: &str) -> Option<usize> {
    let is_simple = |c| matches!(c, ' '..='~' | '·' | '×' | '…' | '←'..='↓' | '─'..='▟');
    text.chars().try_fold(0, |width, c| is_simple(c).then_some(width + 1))
}

/// In columns.
pub fn width(text: &str) -> usize {
    simple_width(text).unwrap_or_else(|| text.width())
}

/// One line that a terminal will show as text, whatever was in it.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let stand_in = |c: char| if c.is_whitespace() { ' ' } else { '\u{fffd}' };
    text.chars().map(|c| if is_unprintable(c) { stand_in(c) } else { c }).collect()
}

/// Printable and at most `room` columns, ending in `…` if it was cut.
pub fn clip(text: &str, room: usize) -> String {
    let text = printable(text);
    match room {
        _ if width(&text) <= room => text.into_owned(),
        0 => String::new(),
        _ => format!("{}…", text.unicode_truncate(room - 1).0),
    }
}

/// As `clip`, and padded to exactly `room` columns.
pub fn fit(text: &str, room: usize) -> String {
    let text = clip(text, room);
    let padding = " ".repeat(room.saturating_sub(width(&text)));
    text + &padding
}

/// With its first letter in upper case, if that is an ASCII one.
pub fn capitalised(mut text: String) -> String {
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}

/// The candidate spelled most like `word`, if any is near enough to be what was meant.
pub fn nearest<T: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let lower = |text: &str| text.chars().take(80).collect::<String>().to_lowercase();
    let word = lower(word);
    let likeness = |candidate: &T| {
        let candidate = lower(candidate.as_ref());
        strsim::normalized_damerau_levenshtein(&word, &candidate)
            + strsim::jaro_winkler(&word, &candidate)
    };
    let scored = candidates.into_iter().map(|candidate| (likeness(&candidate), candidate));
    scored
        .filter(|(score, _)| *score >= 1.1)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, best)| best)
}

/// `unknown item "rop"; did you mean "rope"?`, or else the choices, if they are few.
pub fn unknown<T: AsRef<str>>(
    what: &str,
    word: &str,
    choices: impl IntoIterator<Item = T>,
) -> String {
    let choices: Vec<T> = choices.into_iter().collect();
    let choices: Vec<&str> = choices.iter().map(AsRef::as_ref).collect();
    let hint = match nearest(word, &choices) {
        Some(near) => format!("; did you mean \"{near}\"?"),
        None if (1..=20).contains(&choices.len()) => {
            format!("; the choices are {}", choices.join(", "))
        }
        None => String::new(),
    };
    format!("unknown {what} \"{}\"{hint}", clip(word, 80))
}

/// Reads one of an enum's words in any letter case, or says which are near.
pub fn word<T: strum::VariantArray + ToString + Copy>(what: &str, text: &str) -> Result<T, String> {
    let is_meant = |variant: &&T| variant.to_string().eq_ignore_ascii_case(text.trim());
    let words = || T::VARIANTS.iter().map(T::to_string);
    T::VARIANTS.iter().find(is_meant).copied().ok_or_else(|| unknown(what, text, words()))
}

/// The text of a file: UTF-8, or UTF-16 if it has a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match text.find(|c| c == '\0' || (malformed && c == '\u{fffd}')) {
        None => Ok(text),
        Some(at) => {
            let line = text[..at].matches('\n').count() + 1;
            Err(format!(
                "line {line} is not UTF-8 text: save the file as UTF-8 (from a spreadsheet, \"CSV UTF-8\")"
            ))
        }
    }
}
