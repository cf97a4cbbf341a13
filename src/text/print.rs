//! Decoding users' text from a file, and making it safe and short enough for a terminal.

use std::borrow::Cow;

use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

/// Whether this is a control character, or one that reorders or breaks the line around it.
pub fn is_unprintable(c: char) -> bool {
    let is_mark = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}');
    c.is_control() || is_mark || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// How many terminal columns the text takes.
pub fn width(text: &str) -> usize {
    text.width()
}

/// The text as one line, with anything that a terminal would obey replaced by a harmless character.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let stand_in = |c: char| if c.is_whitespace() { ' ' } else { '\u{fffd}' };
    text.chars().map(|c| if is_unprintable(c) { stand_in(c) } else { c }).collect()
}

/// Makes the text printable and at most `room` columns wide. It ends in `…` if it was cut.
pub fn clip(text: &str, room: usize) -> String {
    let text = printable(text);
    match room {
        _ if width(&text) <= room => text.into_owned(),
        0 => String::new(),
        _ => format!("{}…", text.unicode_truncate(room - 1).0),
    }
}

/// A name that is cut to fewer columns than this cannot be recognised.
const SHORTEST_USEFUL_NAME: usize = 8;

/// Like `clip`, for a stack's label. It keeps the count for as long as it can, and then the first
/// word in brackets, because those tell similar rows apart: `Healing… (Lesser) ×2`,
/// `Wand of Wide… (1st)`. A name that starts with runes keeps its last word: `+1 Str… Longbow`.
pub fn clip_label(label: &str, room: usize) -> String {
    if width(label) <= room {
        return clip(label, room);
    }
    let counted = label.rfind(" ×").map(|index| label.split_at(index));
    if let Some((name, count)) =
        counted.filter(|(_, count)| width(count) + SHORTEST_USEFUL_NAME / 2 <= room)
    {
        let count = printable(count);
        return clip_name(name, room.saturating_sub(width(&count))) + &count;
    }
    clip_name(label, room)
}

fn clip_name(name: &str, room: usize) -> String {
    let is_lost = |(start, _): &(&str, &str)| {
        width(name) > room && width(start) + SHORTEST_USEFUL_NAME > room
    };
    let cut = name.rsplit_once(" (").filter(is_lost).and_then(|(start, end)| {
        let end = format!(" ({})", printable(end.split(['-', ',', ')']).next()?));
        let left = room.checked_sub(width(&end)).filter(|&left| left >= SHORTEST_USEFUL_NAME)?;
        Some(format!("{}{end}", clip(start, left)))
    });
    let with_last_word = || {
        let (start, last) =
            name.rsplit_once(' ').filter(|_| name.starts_with('+') && width(name) > room)?;
        let left = room.checked_sub(width(last) + 1).filter(|&left| left > "+1".len())?;
        (!name.ends_with(')')).then(|| format!("{} {}", clip(start, left), printable(last)))
    };
    cut.or_else(with_last_word).unwrap_or_else(|| clip(name, room))
}

/// Like `clip`, but padded with spaces to exactly `room` columns.
pub fn clip_and_pad(text: &str, room: usize) -> String {
    let text = clip(text, room);
    let padding = " ".repeat(room.saturating_sub(width(&text)));
    text + &padding
}

/// Puts the first letter in upper case, if it is an ASCII letter.
pub fn capitalised(mut text: String) -> String {
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}

/// Capitalises a leading `the`. Any other first word may be a name, and keeps the case that the
/// user gave it.
pub fn as_sentence_start(text: String) -> String {
    if text.starts_with("the ") { capitalised(text) } else { text }
}

/// The text of a file: UTF-8, or UTF-16 if it has a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    match if malformed { text.find(['\0', '\u{fffd}']) } else { text.find('\0') } {
        None => Ok(text),
        Some(index) => {
            let line = text[..index].matches('\n').count() + 1;
            Err(format!(
                "line {line} is not UTF-8 text: save the file as UTF-8 (from a spreadsheet, \"CSV UTF-8\")"
            ))
        }
    }
}

/// Joins words as `Ann`, `Ann and Bob`, or `Ann, Bob and Cy`.
pub fn joined_with_and<T: AsRef<str>>(words: impl IntoIterator<Item = T>) -> String {
    joined_with("and", words)
}

/// Like `joined_with_and`, with another word before the last.
pub fn joined_with<T: AsRef<str>>(word: &str, words: impl IntoIterator<Item = T>) -> String {
    let words: Vec<T> = words.into_iter().collect();
    match &words.iter().map(AsRef::as_ref).collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} {word} {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// Lays out rows of cells as lines. The first column is aligned left, and the others right.
pub fn table(rows: &[Vec<String>]) -> Vec<String> {
    let room = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| width(&printable(cell))).max()
    };
    let rooms: Vec<usize> = (0..).map_while(room).collect();
    let cell = |(column, (cell, &room)): (usize, (&String, &usize))| match column {
        0 => clip_and_pad(cell, room),
        _ => format!("  {cell:>room$}"),
    };
    rows.iter().map(|row| row.iter().zip(&rooms).enumerate().map(cell).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_label_keeps_what_tells_it_from_others() {
        assert_eq!(clip_label("+1 Striking Longbow", 15), "+1 Str… Longbow");
        assert_eq!(clip_label("Healing Potion (Lesser) ×2", 20), "Healing… (Lesser) ×2");
    }
}
