//! The command line: its output, its exit codes, and what it does to files.

use std::process::{Command, Stdio};

use crate::support::{Home, assert_has, assert_lacks, data, in_project, read};

const HEAVY: &str = r#"Party(creatures: [
    (name: "Ilse", items: [(item: "alchemists-lab")]),
    (name: "Horse", role: Mount, size: Large, strength: 4),
], places: [(name: "Hoard", items: [(item: "gp", qty: 50000)])])"#;

#[test]
fn report_prints_bars_for_all_or_for_one_holder() {
    let home = Home::with("p.ron", HEAVY);
    let (code, all, _) = home.run(&["report", "p.ron"]);
    assert_eq!(code, 0);
    assert_has(&all, "6 / 5 (max 10) ENCUMBERED");
    let (_, one, _) = home.run(&["report", "p.ron", "--holder", "horse", "--format", "Markdown"]);
    assert_has(&one, "## Horse");
    assert_lacks(&one, "## Ilse");
    let (code, _, error) = home.run(&["report", "p.ron", "--holder", "Hrose"]);
    assert_eq!(
        (code, error.trim()),
        (2, "packmule: unknown holder \"Hrose\"; did you mean \"Horse\"?")
    );
}

#[test]
fn check_exits_1_for_a_problem_and_0_for_being_encumbered() {
    assert_eq!(Home::with("p.ron", HEAVY).run(&["check", "p.ron"]).0, 0);
    let home = Home::with("p.ron", &HEAVY.replace("lab\"", "lab\", qty: 2"));
    let (code, printed, _) = home.run(&["check", "p.ron"]);
    assert_eq!(code, 1);
    assert_has(printed, "Ilse is overloaded");
}

#[test]
fn a_bad_file_exits_2_with_its_place_and_is_left_untouched() {
    let broken = HEAVY.replace("strength", "strenght");
    let home = Home::with("p.ron", &broken);
    home.write("loot.txt", "rope");
    let commands: [&[&str]; 5] = [
        &["p.ron"],
        &["report", "p.ron"],
        &["check", "p.ron"],
        &["balance", "p.ron", "--write"],
        &["import", "loot.txt", "--into", "p.ron"],
    ];
    for command in commands {
        let (code, printed, error) = home.run(command);
        assert_eq!((code, printed.as_str(), home.read("p.ron")), (2, "", broken.clone()));
        let expected =
            "packmule: p.ron:3:47: unknown field \"strenght\"; did you mean \"strength\"?\n";
        assert_eq!(error, expected);
    }
}

#[test]
fn without_a_terminal_it_points_to_report() {
    let (code, _, error) = Home::new().run(&["--demo"]);
    assert_eq!(code, 2);
    assert_has(error, "packmule report");
}

#[test]
fn balance_changes_the_file_only_when_told_to() {
    let home = Home::with("p.ron", HEAVY);
    let (code, printed, _) = home.run(&["balance", "p.ron"]);
    assert_eq!((code, home.read("p.ron").as_str()), (0, HEAVY));
    assert_has(printed, "Alchemist's Lab: Ilse → Horse");
    assert_eq!(home.run(&["balance", "p.ron", "--write"]).0, 0);
    assert_has(home.read("p.ron"), "(item: \"alchemists-lab\", owner: \"Ilse\"");
    assert_eq!(home.read("p.ron.bak"), HEAVY);
}

#[test]
fn balance_exits_1_when_someone_is_left_encumbered() {
    let (code, printed, _) =
        Home::with("p.ron", HEAVY).run(&["balance", "p.ron", "--take", "hoard"]);
    assert_eq!(code, 1);
    assert_has(printed, "Takes 50,000 gp");
}

#[test]
fn import_makes_a_party_of_several_sheets_or_nothing_at_all() {
    let home = Home::with("bad.csv", "item,qty\nrope,lots");
    let sheets = [1, 2, 3, 4].map(|shape| data(&format!("import/pathbuilder-v{shape}.json")));
    let mut args = vec!["import", "--into", "p.ron"];
    args.extend(sheets.iter().map(|path| path.to_str().unwrap()));
    let (code, _, error) = home.run(&[&args[..], &["bad.csv"]].concat());
    assert_eq!((code, home.path("p.ron").exists()), (2, false));
    assert_has(error, "bad.csv: row 2");

    let (code, printed, _) = home.run(&args);
    assert_eq!(code, 0);
    assert!(printed.ends_with("  Grandmother's Locket: Bulk L (guessed)\n"), "{printed}");
    assert_has(home.run(&["report", "p.ron", "--holder", "Corwin"]).1, "6 / 9 (max 14) fine");
}

#[test]
fn catalog_searches_either_game() {
    let first = |args: &[&str]| Home::new().run(args).1.lines().next().unwrap().to_owned();
    assert!(first(&["catalog", "bag", "of", "holding"]).ends_with("spacious-pouch-type-i"));
    assert!(first(&["catalog", "doshko", "--game", "starfinder"]).ends_with(" doshko"));
}

#[test]
fn help_version_and_completions() {
    let home = Home::new();
    assert_has(home.run(&["--help"]).1, "Examples:");
    assert_eq!(home.run(&["--version"]).1.trim(), concat!("packmule ", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(home.run(&["completions", shell]).1, "replace-gear");
    }
    assert_eq!(home.run(&["report"]).0, 2);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_packmule"));
    let mut child =
        command.arg("catalog").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let home = Home::with("p.ron", &read(in_project("assets/sample.ron")));
    let file = std::fs::OpenOptions::new().write(true).open(home.path("p.ron")).unwrap();
    file.set_len((64 << 20) + 1).unwrap();
    assert_has(home.run(&["check", "p.ron"]).2, "the file size limit is 64 MiB");
}
