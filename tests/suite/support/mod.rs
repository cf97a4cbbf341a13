//! What the tests share: parties from text, and edits by name.

pub mod arbitrary;
mod home;
#[cfg(unix)]
pub mod pty;
pub mod svg;
mod ui;

use std::path::{Path, PathBuf};

use packmule::model::{
    Edit, Figures, Found, Holder, HolderId, Landing, Loads, Outcome, Party, Pick, Refusal, Spot,
    Stack,
};
use packmule::store;

pub use home::Home;
pub use ui::Ui;

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn data(name: &str) -> PathBuf {
    in_project("tests/data").join(name)
}

pub fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// A party from the fields between `Party(` and `)`.
pub fn party(fields: &str) -> Party {
    store::parse(&format!("Party({fields})"), "test").unwrap()
}

/// A party of one creature named A, with these fields and items.
pub fn solo(fields: &str, items: &str) -> Party {
    party(&format!(r#"creatures: [(name: "A", items: [{items}], {fields})]"#))
}

/// Something to import.
pub fn source(text: &str) -> packmule::import::Source {
    packmule::import::Source { name: "source".into(), bytes: text.into() }
}

#[track_caller]
pub fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(!text.contains(part), "{part:?} in:\n{text}");
}

/// Asking a party about things by their names.
pub trait ByName {
    fn who(&self, name: &str) -> &Holder;
    fn figures(&self, name: &str) -> Figures;
    fn attempt(&self, edit: Edit) -> Result<Outcome, Refusal>;

    fn id(&self, name: &str) -> HolderId {
        self.who(name).id
    }

    fn load(&self, name: &str) -> String {
        self.figures(name).load.to_string()
    }

    /// The holder's first stack of this item.
    fn found(&self, name: &str, item: &str) -> Found<'_> {
        let found = Found::all(self.who(name)).into_iter().find(|f| &*f.stack.item.id == item);
        found.unwrap_or_else(|| panic!("{name} has no {item}"))
    }

    fn stack(&self, name: &str, item: &str) -> &Stack {
        self.found(name, item).stack
    }

    fn pick(&self, name: &str, item: &str) -> Vec<Pick> {
        vec![Pick::all(self.stack(name, item))]
    }

    fn on(&self, name: &str) -> Spot {
        Spot::on(self.id(name))
    }

    fn inside(&self, name: &str, container: &str) -> Spot {
        Spot { holder: self.id(name), landing: Landing::Inside(self.stack(name, container).id) }
    }

    fn after(&self, edit: Edit) -> Party {
        self.attempt(edit).unwrap().party
    }

    /// `backpack[rope gp×3] longsword{striking}`: a holder's gear in short.
    fn gear(&self, name: &str) -> String {
        outline(&self.who(name).items)
    }
}

impl ByName for Party {
    fn who(&self, name: &str) -> &Holder {
        self.named(name).unwrap_or_else(|| panic!("nobody is named {name}"))
    }

    fn figures(&self, name: &str) -> Figures {
        Loads::of(self).get(self.id(name)).unwrap().clone()
    }

    fn attempt(&self, edit: Edit) -> Result<Outcome, Refusal> {
        self.apply(&Loads::of(self), &edit)
    }
}

fn outline(stacks: &[Stack]) -> String {
    let describe = |stack: &Stack| {
        let mut text = stack.item.id.to_string();
        text.extend((stack.qty > 1).then(|| format!("×{}", stack.qty)));
        text.extend(stack.attached.first().map(|_| format!("{{{}}}", outline(&stack.attached))));
        text.extend(stack.contents.first().map(|_| format!("[{}]", outline(&stack.contents))));
        text
    };
    stacks.iter().map(describe).collect::<Vec<_>>().join(" ")
}

/// How many units of each item the whole party has, attachments counted once for each host.
pub fn units(party: &Party) -> std::collections::BTreeMap<String, u64> {
    let mut units = std::collections::BTreeMap::new();
    for found in party.holders().flat_map(Found::all) {
        let hosts: u64 = found.around.iter().map(|host| u64::from(host.qty)).product();
        *units.entry(found.stack.item.id.to_string()).or_default() +=
            hosts * u64::from(found.stack.qty);
    }
    units
}

/// Runs a property over this many seeds, the same ones each time. A failure names its seed.
pub fn for_seeds(cases: u32, property: impl Fn(&mut fastrand::Rng)) {
    use proptest::test_runner::{Config, RngSeed, TestRunner};
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    let run = TestRunner::new(config).run(&proptest::num::u64::ANY, |seed| {
        property(&mut fastrand::Rng::with_seed(seed));
        Ok(())
    });
    run.unwrap_or_else(|failure| panic!("{failure}"));
}
