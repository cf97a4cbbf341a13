//! A quick run of keys in the panes, which may turn out to be a word and not commands.

use std::time::Duration;

use jiff::Timestamp;

use super::UiCheckpoint;

/// A pause of this length ends a word.
const PAUSE: Duration = Duration::from_millis(500);

/// What the keys are being taken as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordMeaning {
    /// Each key is a command.
    Keys,
    /// They are typed into the search.
    Thing,
    /// They are typed into the menu of commands.
    Command,
}

pub struct TypedWord {
    pub text: String,
    pub last_key_at: Timestamp,
    pub meaning: WordMeaning,
    /// How things were before the first key.
    pub before: UiCheckpoint,
    /// Whether the first key opened a list to type in, as the key to find does.
    pub opens_a_list: bool,
    /// False once a key has gone into a form, a page or a preview that an earlier one opened.
    pub are_all_commands: bool,
    /// Whether a key has asked to quit. That waits until the word is over.
    pub is_quitting: bool,
}

impl TypedWord {
    pub fn new(before: UiCheckpoint, now: Timestamp) -> Self {
        Self {
            text: String::new(),
            last_key_at: now,
            meaning: WordMeaning::Keys,
            before,
            opens_a_list: false,
            are_all_commands: true,
            is_quitting: false,
        }
    }

    /// How long there is left for its next letter.
    pub fn time_left(&self, now: Timestamp) -> Duration {
        PAUSE.saturating_sub(now.duration_since(self.last_key_at).unsigned_abs())
    }

    pub fn name(&self) -> &str {
        name_in(&self.text)
    }
}

/// What comes after any count, bonus or article: the name in `3 daggers`, `+1 mace`, `a rope` and
/// `50gp`.
pub fn name_in(text: &str) -> &str {
    let text = text.trim_start_matches(' ');
    if let Some(rest) = ["a ", "an ", "A ", "An "].iter().find_map(|word| text.strip_prefix(word)) {
        return name_in(rest);
    }
    let number = text.strip_prefix('+').unwrap_or(text);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    let after_gap = [" ", "x ", "-"].iter().find_map(|gap| rest.strip_prefix(gap));
    match (number.len() - rest.len(), after_gap) {
        _ if rest.is_empty() => rest,
        (1.., Some(rest)) if rest.starts_with('+') => name_in(rest),
        (1.., Some(rest)) => rest,
        (1.., None) if rest == "x" => "",
        (2.., None) => rest,
        // One digit before a letter is a holder's number and then a command, unless it is gold.
        (1, None) if rest.starts_with('g') => rest,
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_comes_after_its_count_bonus_and_article() {
        for text in ["gem", "a gem", "3 gem", "3x gem", "2 +1 gem", "1,200gem", "5gem"] {
            assert_eq!(name_in(text), "gem", "{text}");
        }
        assert_eq!(["+1", "2cp", "ale", "+x"].map(name_in), ["", "2cp", "ale", "+x"]);
    }
}
