//! How much of a document is read. These are far above what people write, and bound time and
//! memory.

use crate::model::{Refusal, ensure};

pub const MOST_COLUMNS: usize = 500;
pub const MOST_CELLS: usize = 4_000_000;
pub const MOST_DEPTH: usize = 40;
const LONGEST_LINE: usize = 20_000;
const MOST_LINES: usize = 200_000;
const MOST_WORDS: usize = 200_000;

pub const TOO_MANY_COLUMNS: &str = "the limit is 500 columns";
pub const TOO_MANY_CELLS: &str = "the limit is 4,000,000 cells";

pub fn check_length(line: &str) -> Result<(), Refusal> {
    let is_short = line.len() <= LONGEST_LINE || line.chars().nth(LONGEST_LINE).is_none();
    ensure(is_short, || "the limit for a line or a cell is 20,000 characters".into())
}

pub fn check_lines(text: &str) -> Result<(), Refusal> {
    for (line, number) in text.lines().zip(1..) {
        let checks = check_length(line)
            .and(ensure(number <= MOST_LINES, || "the limit is 200,000 lines".into()))
            .and(ensure(line.matches('|').count() <= MOST_COLUMNS + 1, || TOO_MANY_COLUMNS.into()));
        checks.map_err(|refusal| refusal.at(format_args!("line {number}")))?;
    }
    Ok(())
}

/// Counts words. Each punctuation mark counts too, since it takes as long to read as a word.
pub fn words_in(text: &str) -> usize {
    text.split_whitespace().count().max(text.matches(|c: char| c.is_ascii_punctuation()).count())
}

pub fn check_words(words: usize) -> Result<(), Refusal> {
    ensure(words <= MOST_WORDS, || "the limit is 200,000 words: import it in parts".into())
}
