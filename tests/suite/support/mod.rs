//! What the tests share: parties from text, and edits by name.

pub mod arbitrary;
pub mod clock;
mod home;
pub mod loot;
pub mod phone;
pub mod players;
#[cfg(unix)]
pub mod pty;
pub mod served;
pub mod sheets;
pub mod svg;
pub mod treasure;
mod ui;

use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;
use packmule::balance::{self, Aim, Plan, PlanRequest, Progress};
use packmule::campaign::{Campaign, Declined, Done, Undo};
use packmule::model::{
    Audience, Edit, Game, Holder, HolderChange, HolderId, HolderStats, Landing, Loads, Located,
    Outcome, Owner, Party, Pick, Refusal, Spot, Stack, StackChange, Value, Worth,
};
use packmule::report::{Format, gear_report};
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

/// Like `solo`, in this game and in the newest version of the file, where Speed is before armor and
/// nothing is invested unless it says so.
pub fn current(game: Game, fields: &str, items: &str) -> Party {
    party(&format!(
        r#"version: 3, game: {game}, creatures: [(name: "A", items: [{items}], {fields})]"#
    ))
}

/// One of the parties in `tests/data/rules/`.
pub fn rules_case(name: &str) -> Party {
    store::parse(&read(data(&format!("rules/{name}.ron"))), name).unwrap()
}

/// Each problem that the party has, as `code: message`.
pub fn problems(party: &Party) -> Vec<String> {
    let loads = Loads::of(party);
    loads.problems().map(|problem| format!("{}: {}", problem.code, problem.message)).collect()
}

/// A party file's text, less its ledger.
pub fn without_ledger(text: String) -> String {
    let books =
        ["    names: [", "    ledger: ["].into_iter().find_map(|start| text.split_once(start));
    books.map_or(text.clone(), |(gear, _)| format!("{gear})\n"))
}

/// A party file's text, less the holders' ids.
pub fn without_ids(text: &str) -> String {
    let is_id = |rest: &str| {
        rest.get(..11)
            .is_some_and(|id| id.ends_with('"') && id[..10].bytes().all(|b| b.is_ascii_hexdigit()))
    };
    let mut parts = text.split(", id: \"");
    let first = parts.next().unwrap().to_owned();
    parts.fold(
        first,
        |text, rest| if is_id(rest) { text + &rest[11..] } else { text + ", id: \"" + rest },
    )
}

/// The party with its books open, and no file.
pub fn opened(party: Party) -> Campaign {
    Campaign::new(party, &clock::CLOCK.environment(None))
}

/// Has the keeper make the edit, whatever problems or fees it has.
pub fn make(campaign: &mut Campaign, edit: Edit) -> Result<Done, Declined> {
    campaign.submit(campaign.request(edit).forced().with_fee_settled(), Undo::Alone(()))
}

/// The edit that makes a stack as `change` leaves it.
pub fn changing(stack: &Stack, change: impl FnOnce(&mut Stack)) -> Edit {
    let mut revised = stack.clone();
    change(&mut revised);
    Edit::ChangeStacks(vec![(stack.id, StackChange::between(stack, &revised))])
}

/// The edit that makes a holder as `change` leaves it.
pub fn changing_holder(holder: &Holder, change: impl FnOnce(&mut Holder)) -> Edit {
    let mut revised = holder.clone();
    change(&mut revised);
    Edit::ChangeHolder(holder.id, Box::new(HolderChange::between(holder, &revised)))
}

pub fn planned(party: &Party, request: &PlanRequest) -> Vec<Plan> {
    balance::plans(party, &Loads::of(party), request, &Progress::default()).unwrap()
}

pub fn balanced(party: &Party) -> Plan {
    planned(party, &PlanRequest::default()).remove(0)
}

/// From the place named Hoard.
pub fn taken(party: &Party) -> Vec<Plan> {
    planned(party, &Aim::Take(party.id("Hoard")).into())
}

pub fn moves(plan: &Plan) -> Vec<String> {
    plan.moves.iter().map(|step| format!("{} → {}", step.label, step.target)).collect()
}

/// Something to import.
pub fn source(text: &str) -> packmule::import::Source {
    packmule::import::Source::new("source", text)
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
    fn stats(&self, name: &str) -> HolderStats;
    fn attempt(&self, edit: Edit) -> Result<Outcome, Refusal>;

    fn id(&self, name: &str) -> HolderId {
        self.who(name).id
    }

    fn owner_named(&self, name: &str) -> Owner {
        match name {
            "party" => Owner::Party,
            "loot" => Owner::Loot,
            _ => Owner::Member(self.id(name)),
        }
    }

    /// In cp or credits, wherever it is kept.
    fn purse(&self, owner: &str) -> u128;

    fn load(&self, name: &str) -> String {
        self.stats(name).load.to_string()
    }

    /// The holder's first stack of this item.
    fn found(&self, name: &str, item: &str) -> Located<'_> {
        let located = Located::all(self.who(name)).into_iter().find(|f| &*f.stack.item.id == item);
        located.unwrap_or_else(|| panic!("{name} has no {item}"))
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

    fn onto(&self, name: &str, host: &str) -> Spot {
        Spot { holder: self.id(name), landing: Landing::AttachedTo(self.stack(name, host).id) }
    }

    fn refusal(&self, edit: Edit) -> String {
        self.attempt(edit).unwrap_err().to_string()
    }

    fn after(&self, edit: Edit) -> Party {
        self.attempt(edit).unwrap().party
    }

    /// What the edit says that it did.
    fn story(&self, edit: Edit) -> String;

    /// `backpack[rope gp×3] longsword{striking}`: a holder's gear in short.
    fn gear(&self, name: &str) -> String {
        outline(&self.who(name).stacks)
    }
}

impl ByName for Party {
    fn who(&self, name: &str) -> &Holder {
        self.holder_named(name).unwrap_or_else(|| panic!("nobody is named {name}"))
    }

    fn purse(&self, owner: &str) -> u128 {
        Worth::of(self, &Loads::of(self)).money(self.owner_named(owner)).0
    }

    fn stats(&self, name: &str) -> HolderStats {
        Loads::of(self).get(self.id(name)).unwrap().clone()
    }

    fn attempt(&self, edit: Edit) -> Result<Outcome, Refusal> {
        self.apply(&Loads::of(self), &edit)
    }

    fn story(&self, edit: Edit) -> String {
        self.attempt(edit).unwrap().story(self).past_tense()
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
    for located in party.holders().flat_map(Located::all) {
        let hosts: u64 = located.ancestors.iter().map(|host| u64::from(host.qty)).product();
        *units.entry(located.stack.item.id.to_string()).or_default() +=
            hosts * u64::from(located.stack.qty);
    }
    units
}

/// The value of a stack if everything on and in it were valued by itself.
pub fn in_parts(stack: &Stack, value: &impl Fn(&Stack) -> Value) -> Value {
    let alone = Stack { attached: Vec::new(), contents: Vec::new(), ..stack.clone() };
    let inner = stack.attached.iter().chain(&stack.contents);
    value(&alone) + inner.map(|inner| in_parts(inner, value) * stack.qty).sum()
}

/// Runs a property over this many seeds, the same ones each time. A failure names its seed.
pub fn for_seeds(cases: u64, mut property: impl FnMut(&mut fastrand::Rng)) {
    for seed in 0..cases {
        let case = std::panic::AssertUnwindSafe(|| property(&mut fastrand::Rng::with_seed(seed)));
        assert!(std::panic::catch_unwind(case).is_ok(), "at the seed {seed}");
    }
}

/// How often each kind of case got as far as its assertions. Without this, a property would pass
/// if the program refused everything.
#[derive(Default)]
pub struct Successes(std::collections::BTreeMap<String, usize>);

impl Successes {
    pub fn count(&mut self, kind: &str) {
        *self.0.entry(kind.into()).or_default() += 1;
    }

    /// By the name of the edit's variant.
    pub fn count_edit(&mut self, edit: &Edit) {
        self.count(format!("{edit:?}").split(['(', ' ']).next().unwrap());
    }

    /// `kinds` are separated by spaces.
    #[track_caller]
    pub fn assert_at_least(&self, least: usize, kinds: &str) {
        for kind in kinds.split_whitespace() {
            assert!(self.0.get(kind) >= Some(&least), "too few of {kind}: {:?}", self.0);
        }
    }
}

/// Every field of the party, as the compiler lists them, so that a new one cannot be forgotten.
/// Only the stacks' ids are left out, since those are never saved.
fn every_field(party: &Party) -> String {
    let text = format!("{party:?}");
    let after_id = |part: &'_ str| part.trim_start_matches(|c: char| c.is_ascii_digit()).to_owned();
    text.split("StackId(").map(after_id).collect()
}

/// The two are the same party, field for field.
#[track_caller]
pub fn assert_same_party(one: &Party, other: &Party) {
    let one = every_field(one);
    let other = every_field(other);
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let near =
        |text: &str| text.chars().skip(shared.saturating_sub(300)).take(500).collect::<String>();
    assert!(one == other, "the parties differ:\n{}\n{}", near(&one), near(&other));
}

/// The report of the whole party's gear.
pub fn report(party: &Party, audience: Audience, format: Format) -> String {
    gear_report(party, audience, None, format, || TimeZone::UTC).unwrap()
}
