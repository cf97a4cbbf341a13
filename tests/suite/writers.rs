//! Several writers of one party: they take turns, and every change is kept.

use std::collections::BTreeMap;
use std::time::Duration;

use packmule::model::{
    Debt, DebtSide, Edit, Holder, Loads, Money, Owner, Party, Refusal, Stack, Versions, Worth,
    merge,
};
use packmule::store::{WriteLock, parse, to_ron};

use crate::support::clock::{minutes_pass, now};
use crate::support::{
    ByName, Home, Successes, Ui, arbitrary, assert_has, changing_holder, for_seeds, make, opened,
    party, solo, units,
};

fn on_disk(home: &Home) -> Party {
    parse(&home.read("p.ron"), "p.ron").unwrap()
}

fn import(home: &Home, name: &str, loot: &str) {
    home.write(name, loot);
    let (code, _, errors) = home.run(&["import", name, "--into", "p.ron"]);
    assert_eq!((code, errors.as_str()), (0, ""));
}

#[test]
fn commands_that_write_at_once_all_keep_their_work() {
    // The party is not there at first, and whichever comes first makes it.
    let home = &Home::new();
    std::thread::scope(|scope| {
        for coins in 1..=12 {
            scope.spawn(move || import(home, &format!("{coins}.txt"), &format!("{coins} gp")));
        }
    });
    let party = on_disk(home);
    assert_eq!((party.gear("Loot"), party.ledger.len()), ("gp×78".into(), 13));
}

#[test]
fn a_writer_waits_for_its_turn_and_a_reader_does_not() {
    let home = Home::with("p.ron", &to_ron(&solo("", r#"(item: "gp")"#)));
    let lock = WriteLock::wait(&home.path("p.ron"), Duration::ZERO).unwrap();
    let refused = WriteLock::wait(&home.path("p.ron"), Duration::ZERO).err().unwrap();
    assert_has(refused, "another Packmule is writing it");
    assert_eq!(home.run(&["balance", "p.ron"]).0, 0);
    std::thread::scope(|scope| {
        scope.spawn(|| import(&home, "loot.txt", "5 gp"));
        home.write("p.ron", &to_ron(&solo("", r#"(item: "gp", qty: 40)"#)));
        drop(lock);
    });
    assert_eq!([on_disk(&home).gear("A"), on_disk(&home).gear("Loot")], ["gp×40", "gp×5"]);
}

#[test]
fn unsaved_edits_and_a_commands_are_both_kept() {
    for notices in [true, false] {
        let home = Home::with("p.ron", &to_ron(&solo("", r#"(item: "gp", qty: 10)"#)));
        let mut ui = Ui::at(&home);
        ui.keys("$ r 5 Enter");
        import(&home, "loot.txt", "A:\n5 gp\na rope");
        if notices { ui.a_second_passes() } else { ui.keys("Ctrl-s") }.shows("Keep both");
        assert!(!ui.keys("Enter").shows("Saved").runtime.app.is_modified());
        assert_eq!(on_disk(&home).gear("A"), "gp×20 rope");
        let mut entries = ui.entries();
        entries.sort();
        assert_eq!(
            entries,
            ["found: A found 5 gp and Rope, worth 5 gp 5 sp", "received: A received 5 gp"]
        );
    }
}

#[test]
fn recovered_edits_and_a_commands_are_both_kept() {
    let home = Home::with("p.ron", &to_ron(&solo("", r#"(item: "gp", qty: 10)"#)));
    Ui::at(&home).keys("$ r 3 Enter").a_second_passes();
    minutes_pass(5);
    let mut ui = Ui::at(&home);
    import(&home, "loot.txt", "A:\n5 gp");
    assert_eq!(ui.keys("r Ctrl-s b").entries().len(), 2);
    assert_eq!(on_disk(&home).gear("A"), "gp×18");
}

#[test]
fn edits_that_cannot_both_be_kept_are_left_to_the_user() {
    let home = Home::with("p.ron", &to_ron(&solo("", r#"(item: "gp", qty: 10)"#)));
    let mut ui = Ui::at(&home);
    ui.keys("$ p 8 Enter");
    let theirs = to_ron(&solo("", r#"(item: "gp", qty: 3)"#));
    home.write("p.ron", &theirs);
    ui.resize(200, 24).keys("Ctrl-s").shows("both have changed A").keys("b Enter");
    assert_eq!((home.read("p.ron"), ui.party().gear("A")), (theirs, "gp×2".into()));
}

fn with_ten_gp() -> Home {
    Home::with("p.ron", &to_ron(&solo("", r#"(item: "gp", qty: 10)"#)))
}

/// As a service that syncs folders delivers it.
fn make_old(home: &Home) {
    let file = std::fs::File::options().write(true).open(home.path("p.ron")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(1_000_000)).unwrap();
}

#[test]
fn recovering_keeps_what_was_saved_meanwhile_whatever_the_files_time() {
    for is_noticed in [true, false] {
        let home = with_ten_gp();
        let mut ui = Ui::at(&home);
        ui.keys("$ r 1 Enter");
        import(&home, "loot.txt", "A:\n900 gp");
        if is_noticed {
            ui.a_second_passes().keys("k $ r 2 Enter").a_second_passes();
        } else {
            ui.keys("$ r 2 Enter").runtime.write_recovery();
            make_old(&home);
        }
        ui.runtime.write_recovery();
        drop(ui);
        Ui::at(&home).shows("The file has changed since").keys("r Ctrl-s").shows("Saved");
        assert_eq!(on_disk(&home).gear("A"), "gp×913");
    }
}

#[test]
fn recovered_edits_that_clash_with_the_file_replace_it_only_when_asked() {
    let home = with_ten_gp();
    Ui::at(&home).keys("$ p 8 Enter").a_second_passes();
    let theirs = to_ron(&solo("", r#"(item: "gp", qty: 3)"#));
    home.write("p.ron", &theirs);
    make_old(&home);
    let mut ui = Ui::at(&home);
    ui.shows("the two cannot be").keys("r Ctrl-s").shows("Changed on disk");
    assert_eq!(home.read("p.ron"), theirs);
    ui.keys("o");
    assert_eq!((on_disk(&home).gear("A"), home.read("p.ron.bak")), ("gp×2".into(), theirs));
}

#[test]
fn recovered_edits_that_the_file_has_already_are_not_counted_twice() {
    let home = with_ten_gp();
    let mut ui = Ui::at(&home);
    ui.keys("$ r 5 Enter").runtime.write_recovery();
    // The kill comes between a save and the removal of the recovery file.
    let saved = ui.keys("$ r 1 Enter").ron();
    drop(ui);
    home.write("p.ron", &saved);
    assert_eq!(Ui::at(&home).keys("r Ctrl-s").shows("Changed on disk").party().gear("A"), "gp×15");
}

#[test]
fn a_change_that_keeps_the_files_time_and_size_is_noticed() {
    let home = with_ten_gp();
    make_old(&home);
    let mut ui = Ui::at(&home);
    std::fs::write(home.path("new"), home.read("p.ron").replace("qty: 10", "qty: 77")).unwrap();
    // A file system may tell times apart only to a few milliseconds.
    std::thread::sleep(Duration::from_millis(20));
    std::fs::rename(home.path("new"), home.path("p.ron")).unwrap();
    make_old(&home);
    assert_eq!(ui.a_second_passes().party().gear("A"), "gp×77");
}

#[test]
fn undo_takes_back_ones_own_edits_and_keeps_the_other_writers() {
    for is_saved_first in [false, true] {
        let home = with_ten_gp();
        let mut ui = Ui::at(&home);
        ui.keys("$ r 1 Enter $ r 2 Enter").keys(if is_saved_first { "Ctrl-s" } else { "" });
        import(&home, "loot.txt", "A:\n900 gp");
        ui.a_second_passes().keys(if is_saved_first { "" } else { "b" });
        import(&home, "more.txt", "A:\n40 gp");
        assert_eq!(ui.a_second_passes().party().purse("A"), 95_300);
        assert_eq!(ui.keys("u").shows("Undid: A received 2 gp").party().purse("A"), 95_100);
        assert_eq!(
            ui.keys("u Ctrl-s").entries(),
            ["found: A found 900 gp", "found: A found 40 gp"]
        );
        assert_eq!(on_disk(&home).purse("A"), 95_000);
        assert_eq!(ui.keys("u").shows("nothing to undo").keys("U U").party().purse("A"), 95_300);
        assert_eq!(ui.entries().len(), 4);
    }
}

#[test]
fn an_edit_that_the_other_writer_has_built_on_is_not_undone() {
    let home = with_ten_gp();
    let mut ui = Ui::at(&home);
    ui.keys("$ r 5 0 Enter Ctrl-s");
    Ui::at(&home).keys("$ p 5 5 Enter Ctrl-s");
    assert_eq!(
        ui.a_second_passes().keys("u").shows("another writer's work").party().purse("A"),
        500
    );
}

#[test]
fn undoing_a_reload_does_not_let_a_save_drop_the_other_writers_work() {
    let home = with_ten_gp();
    let mut ui = Ui::at(&home);
    ui.keys("$ r 1 Enter");
    import(&home, "loot.txt", "A:\n900 gp");
    ui.a_second_passes().keys("r u Ctrl-s").shows("Changed on disk").keys("b");
    assert_eq!(on_disk(&home).gear("A"), "gp×911");
}

#[test]
fn a_merge_of_two_branches_that_kept_one_gift_is_told_with_whose_and_how_much() {
    let home = with_ten_gp();
    let branch = Ui::at(&home).keys("$ r 5 0 Enter").ron();
    let entry = branch.lines().find(|line| line.contains("Received")).unwrap();
    home.write("p.ron", &branch.replace(entry, &format!("{entry}\n{entry}")));
    let (code, out, _) = home.run(&["check", "p.ron"]);
    assert_eq!((code, out.contains("No problems")), (0, false));
    assert_has(out, "A -50 gp");
    Ui::at(&home).resize(120, 32).shows("A -50 gp");
    home.write("loot.txt", "1 gp");
    assert_has(home.run(&["import", "loot.txt", "--into", "p.ron"]).1, "A -50 gp");
    assert_eq!(home.run(&["check", "p.ron"]).1, "No problems.\n");

    let conflicted =
        branch.replace(entry, &format!("<<<<<<< HEAD\n{entry}\n=======\n{entry}\n>>>>>>> other"));
    let line = conflicted.lines().position(|line| line.starts_with("<<<")).unwrap() + 1;
    assert_has(
        parse(&conflicted, "p.ron").unwrap_err(),
        &format!("p.ron:{line}:1: <<<<<<< is a conflict marker"),
    );
}

#[test]
fn a_merge_keeps_every_owners_money_and_every_debt_across_renames() {
    let mut successes = Successes::default();
    for_seeds(400, |rng| {
        let base = opened(arbitrary::party(rng)).party().clone();
        let [mine, theirs] = ["mine", "theirs"].map(|side| {
            let mut campaign = opened(parse(&to_ron(&base), side).unwrap());
            for step in 0..4 {
                let party = campaign.party();
                let purse_amount = arbitrary::purse_amount(rng, party);
                let amount = Money(purse_amount.amount.0 / 9 + 1);
                let [from, to] =
                    [arbitrary::owner(rng, party), purse_amount.purse.owner].map(DebtSide::Owner);
                let edit = match rng.u8(..4) {
                    0 => changing_holder(
                        &party.holders[rng.usize(..party.holders.len())],
                        |holder| holder.name = format!("{side} {step}"),
                    ),
                    1 => Edit::Borrow(Debt { from, to, amount, note: String::new() }),
                    2 => Edit::Receive(purse_amount),
                    _ => arbitrary::dealing(rng, party),
                };
                _ = make(&mut campaign, edit);
            }
            parse(&to_ron(campaign.party()), side).unwrap()
        });
        let Ok(both) = merge(Versions { base: &base, mine: &mine, theirs: &theirs }, now()) else {
            return;
        };
        let both = opened(parse(&to_ron(&both), "both").unwrap()).party().clone();
        let mut sums: BTreeMap<String, i128> = BTreeMap::new();
        for (party, sign) in [(&mine, 1), (&theirs, 1), (&base, -1), (&both, -1)] {
            let worth = Worth::of(party, &Loads::of(party));
            // Loot is nobody's once one side has left its place behind, so it is among all the coins.
            let coins = party.holders().flat_map(Holder::all_stacks).filter_map(Stack::money).sum();
            let owners = party.owners().filter(|&owner| owner != Owner::Loot);
            let purses = owners
                .map(|owner| (format!("{owner:?}"), worth.money(owner)))
                .chain([("all".into(), coins)]);
            let debts = party.debts.iter().map(|debt| (format!("{:?}", debt.sides()), debt.amount));
            purses
                .chain(debts)
                .for_each(|(key, amount)| *sums.entry(key).or_default() += sign * amount.signed());
        }
        assert!(sums.values().all(|&sum| sum == 0), "{sums:?}");
        let is_renamed = |debt: &Debt| {
            debt.sides().iter().any(|side| {
                ["mine", "theirs"].iter().any(|name| both.side_name(side).starts_with(name))
            })
        };
        successes.count(if both.debts.iter().any(is_renamed) { "renamed" } else { "merged" });
    });
    successes.assert_at_least(25, "renamed merged");
}

fn merged([base, mine, theirs]: [&str; 3]) -> Result<Party, Refusal> {
    let [base, mine, theirs] = [base, mine, theirs].map(party);
    merge(Versions { base: &base, mine: &mine, theirs: &theirs }, now())
}

#[test]
fn each_sides_changes_are_kept_where_the_other_made_none() {
    let party = merged([
        r#"creatures: [(name: "A", items: [(item: "sack", contents: [(item: "torch", qty: 5)])]), (name: "B"), (name: "C")]"#,
        r#"name: "Ours", creatures: [(name: "A", strength: 2, items: [(item: "sack", contents: [(item: "torch", qty: 4), (item: "soap")])]),
            (name: "B")], places: [(name: "Camp", items: [(item: "rope", owner: "B")])], debts: [(from: "A", amount: "1 gp")]"#,
        r#"page: "a.html", creatures: [(name: "A", items: [(item: "sack", contents: [(item: "torch", qty: 4)]), (item: "bell")]),
            (name: "B", borne: Carried("A")), (name: "C")], places: [(name: "Camp", items: [(item: "rope", owner: "B")])],
            catalog: [(id: "bell", name: "Bell", bulk: 1)], debts: [(from: "A", amount: "1 gp")]"#,
    ])
    .unwrap();
    assert_eq!([party.gear("A"), party.gear("Camp")], ["sack[torch×3 soap] bell", "rope×2"]);
    assert_eq!(party.who("A").creature().unwrap().strength, 2);
    assert_eq!(party.status_phrases(party.who("B")), ["carried by A"]);
    assert_eq!(party.stack("Camp", "rope").named_owner(), Some(party.id("B")));
    assert!(party.holder_named("C").is_none() && party.page.is_some());
    assert_eq!((party.name.as_str(), party.debts.len(), party.own_items.len()), ("Ours", 2, 1));
}

#[test]
fn what_only_one_side_can_change_is_never_guessed() {
    let a =
        |items: &str, more: &str| format!(r#"creatures: [(name: "A", items: [{items}]), {more}]"#);
    let sword = r#"(item: "longsword")"#;
    let b = r#"(name: "B")"#;
    let with = |name: &str| format!(r#"(name: "{name}", items: [{sword}])"#);
    let sack = |items: &str| format!(r#"(item: "sack", contents: [{items}])"#);
    let bell = r#"catalog: [(id: "odd-bell", name: "Bell", bulk: 1)]"#;
    for [base, mine, theirs] in [
        [a(sword, ""), a("", &with("B")), a("", &with("C"))],
        [a(&sack(""), ""), a("", ""), a(&sack(sword), "")],
        [a("", b), a("", ""), a("", &with("B"))],
        [a("", b), a("", ""), a(r#"(item: "rope", owner: "B")"#, b)],
        [a("", &with("B")), a(sword, ""), a(sword, "")],
        [a("", b), a("", r#"(name: "B", ahead: "1 gp")"#), a("", r#"(name: "B", ahead: "1 gp")"#)],
        [bell.into(), String::new(), format!("{}, {bell}", a(r#"(item: "odd-bell")"#, ""))],
        [r#"debts: [(from: "A", amount: "1 gp")]"#.into(), String::new(), String::new()],
        [String::new(), r#"name: "Ours""#.into(), r#"name: "Theirs""#.into()],
        [String::new(), String::new(), "game: Starfinder".into()],
    ] {
        assert!(merged([&base, &mine, &theirs]).is_err(), "{base}\n{mine}\n{theirs}");
    }
}

#[test]
fn keeping_both_adds_up_every_unit_and_every_entry() {
    let mut successes = Successes::default();
    for_seeds(400, |rng| {
        let base = opened(arbitrary::party(rng)).party().clone();
        let [mine, theirs] = [(); 2].map(|()| {
            let mut campaign = opened(base.clone());
            for _ in 0..3 {
                let party = campaign.party();
                let edit: Edit =
                    if rng.bool() { arbitrary::shuffle } else { arbitrary::dealing }(rng, party);
                _ = make(&mut campaign, edit);
            }
            campaign.party().clone()
        });
        let theirs = parse(&to_ron(&theirs), "theirs").unwrap();
        let Ok(both) = merge(Versions { base: &base, mine: &mine, theirs: &theirs }, now()) else {
            return;
        };
        let mut sums: BTreeMap<String, i128> = BTreeMap::new();
        for (party, sign) in [(&mine, 1), (&theirs, 1), (&base, -1), (&both, -1)] {
            for (item, count) in units(party) {
                *sums.entry(item).or_default() += sign * i128::from(count);
            }
        }
        assert!(sums.values().all(|&sum| sum == 0), "{sums:?}");
        assert_eq!(both.ledger.len() + base.ledger.len(), mine.ledger.len() + theirs.ledger.len());
        let saved = parse(&to_ron(&both), "both").unwrap();
        assert_eq!(Loads::of(&saved).value(), Loads::of(&both).value());
        if [&mine, &theirs].iter().all(|side| to_ron(side) != to_ron(&base)) {
            successes.count("both");
        }
    });
    successes.assert_at_least(150, "both");
}
