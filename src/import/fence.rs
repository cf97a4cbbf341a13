//! Removing the code fence that a text has around it when it is copied from a chat.

/// The text without its fence. Lines keep their numbers.
pub fn remove(text: &str) -> String {
    let is_fence = |line: &str| {
        line.trim().strip_prefix("```").is_some_and(|word| word.chars().all(char::is_alphanumeric))
    };
    if !text.trim_start().starts_with("```")
        || text.lines().filter(|line| is_fence(line)).count() > 2
    {
        return text.into();
    }
    let unfenced = text.split('\n').map(|line| if is_fence(line) { "" } else { line });
    unfenced.collect::<Vec<_>>().join("\n")
}
