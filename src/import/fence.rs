//! The code fence that a text has around it when it is copied from a chat.

/// The text without one. Lines keep their numbers.
pub fn remove(text: &str) -> String {
    let is_fence = |line: &str| {
        line.trim().strip_prefix("```").is_some_and(|word| word.chars().all(char::is_alphanumeric))
    };
    let (blank, text) = text.split_at(text.len() - text.trim_start().len());
    let first = text.lines().next().filter(|line| is_fence(line));
    let text = &text[first.map_or(0, str::len)..];
    let last = text.trim_end().rsplit_once('\n').filter(|(_, line)| is_fence(line));
    [blank, last.map_or(text, |(rest, _)| rest)].concat()
}
