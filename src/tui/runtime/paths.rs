//! Paths as they are typed into a prompt.

use std::path::{MAIN_SEPARATOR, PathBuf, is_separator};

const MOST_COMPLETIONS: usize = 500;

/// The path, with a leading `~` expanded to the home folder.
pub fn expanded(typed: &str) -> PathBuf {
    let in_home =
        typed.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(is_separator));
    let in_home = in_home
        .and_then(|rest| Some(std::env::home_dir()?.join(rest.trim_start_matches(is_separator))));
    in_home.unwrap_or_else(|| typed.into())
}

/// Like `expanded`, but adds this extension to a new name that has none.
pub fn for_saving(typed: &str, extension: &str) -> PathBuf {
    let path = expanded(typed);
    if path.extension().is_none() && !path.exists() { path.with_extension(extension) } else { path }
}

/// The paths that start with `typed`. Folders end in a separator.
pub fn completions(typed: &str) -> Vec<String> {
    let (folder, start) = typed.split_at(typed.rfind(is_separator).map_or(0, |index| index + 1));
    let entries = std::fs::read_dir(expanded(if folder.is_empty() { "." } else { folder }))
        .into_iter()
        .flatten()
        .flatten();
    let completion = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_hidden = (name.starts_with('.') && start.is_empty())
            || (name.ends_with(".bak") && !start.contains(".b"));
        let matches = name.to_lowercase().starts_with(&start.to_lowercase()) && !is_hidden;
        matches.then(|| {
            format!(
                "{folder}{name}{}",
                if entry.path().is_dir() { MAIN_SEPARATOR.to_string() } else { String::new() }
            )
        })
    };
    let mut paths: Vec<String> = entries.filter_map(completion).take(MOST_COMPLETIONS).collect();
    paths.sort();
    paths
}
