//! Each part of the source uses only those before it in `docs/architecture.md`. The compiler
//! cannot check that within one crate.

use std::path::{Path, PathBuf};

use crate::support::{in_project, read};

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(folder) => folder.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

fn word(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap()
}

/// The parts that a text names after `prefix`, as in `crate::store` or `crate::{store, text}`.
fn named<'a>(text: &'a str, prefix: &str) -> Vec<&'a str> {
    let parts = |rest: &'a str| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(str::trim).map(word).collect(),
        None => vec![word(rest)],
    };
    text.split(prefix).skip(1).flat_map(parts).collect()
}

#[test]
fn each_part_uses_only_those_before_it() {
    for (folder, prefix, order) in [
        (
            "src",
            "crate::",
            "text model catalog phrase balance treasure store report import campaign web tui cli",
        ),
        (
            "src/model",
            "crate::model::",
            "refusal hard_limit rations units identity ledger party load worth tracing events posting secrets sheets finds wealth edit",
        ),
        ("src/tui", "crate::tui::", "widgets state commands view runtime"),
    ] {
        let order: Vec<&str> = order.split(' ').collect();
        let mut checked = 0;
        for (index, part) in order.iter().enumerate() {
            let top = in_project(folder).join(part);
            for file in sources(&top) {
                let text = read(&file);
                // Unit tests may use any part to set up their cases.
                let is_tests = file.to_string_lossy().ends_with("tests.rs");
                let text = if is_tests {
                    ""
                } else {
                    text.split("#[cfg(test)]\nmod tests {").next().unwrap()
                };
                let mut used = named(text, prefix);
                if file == top.join("mod.rs") || file == top.with_extension("rs") {
                    used.extend(named(text, "use super::"));
                }
                for used in used {
                    assert!(order[..=index].contains(&used), "{file:?} uses {prefix}{used}");
                }
                checked += 1;
            }
        }
        // All but the folder's own `mod.rs`, or `lib.rs`, `main.rs` and `testing.rs`.
        let unlisted = if folder == "src" { 3 } else { 1 };
        assert_eq!(
            checked + unlisted,
            sources(&in_project(folder)).len(),
            "a part of {folder} is not listed"
        );
    }
}
