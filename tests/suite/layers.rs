//! The shape of the source, as `docs/architecture.md` gives it.

use std::collections::{BTreeMap, BTreeSet};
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
            "text model catalog phrase balance store report import campaign tui cli",
        ),
        ("src/model", "crate::model::", "units ledger party load books edit"),
        ("src/tui", "crate::tui::", "widgets state commands view runtime"),
    ] {
        let order: Vec<&str> = order.split(' ').collect();
        let mut checked = 0;
        for (index, part) in order.iter().enumerate() {
            let top = in_project(folder).join(part);
            for file in sources(&top) {
                let text = read(&file);
                let mut used = named(&text, prefix);
                if file == top.join("mod.rs") || file == top.with_extension("rs") {
                    used.extend(named(&text, "use super::"));
                }
                for used in used {
                    assert!(order[..=index].contains(&used), "{file:?} uses {prefix}{used}");
                }
                checked += 1;
            }
        }
        // All but the folder's own `mod.rs`, or `lib.rs` and `main.rs`.
        assert!(
            checked + 2 >= sources(&in_project(folder)).len(),
            "a part of {folder} is not listed"
        );
    }
}

#[test]
fn widgets_know_nothing_of_parties() {
    for file in sources(&in_project("src/tui/widgets")) {
        assert!(named(&read(&file), "crate::").iter().all(|&part| part == "text"), "{file:?}");
    }
}

#[test]
fn no_type_has_impl_blocks_in_more_than_three_files() {
    let mut files: BTreeMap<String, BTreeSet<PathBuf>> = BTreeMap::new();
    for file in sources(&in_project("src")) {
        for line in read(&file).lines().filter(|line| line.starts_with("impl")) {
            let after_generics =
                line.strip_prefix("impl ").or(line.split_once("> ").map(|(_, rest)| rest));
            let subject = after_generics.unwrap().rsplit(" for ").next().unwrap();
            files.entry(word(subject).into()).or_default().insert(file.clone());
        }
    }
    assert!(files.contains_key("App") && files.contains_key("Draft"));
    files.retain(|_, files| files.len() > 3);
    assert_eq!(files, BTreeMap::new());
}
