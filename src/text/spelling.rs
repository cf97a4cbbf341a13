//! Suggestions for words that were mistyped.

use super::clip;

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

/// A message such as `unknown item "rop"; did you mean "rope"?`. If no choice is near and there are
/// few, it lists them all.
pub fn unknown_word_message<T: AsRef<str>>(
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

/// Reads the name of an enum's variant in any letter case. The error suggests the nearest name.
pub fn parse_enum_word<T: strum::VariantArray + ToString + Copy>(
    what: &str,
    text: &str,
) -> Result<T, String> {
    let is_meant = |variant: &&T| variant.to_string().eq_ignore_ascii_case(text.trim());
    let words = || T::VARIANTS.iter().map(T::to_string);
    T::VARIANTS
        .iter()
        .find(is_meant)
        .copied()
        .ok_or_else(|| unknown_word_message(what, text, words()))
}
