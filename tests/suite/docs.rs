//! The README and `docs/`: examples work, links lead somewhere, and generated parts are current.

use packmule::model::Game;
use packmule::tui::{Effect, Keymap};

use crate::support::loot::{Account, alone};
use crate::support::{ByName, Home, Ui, assert_has, clock, in_project, read, svg};

/// Checks a file, or rewrites it when snapshots are being rewritten.
#[track_caller]
fn assert_current(path: &str, wanted: &str) {
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::write(in_project(path), wanted).unwrap();
    }
    assert!(read(in_project(path)) == wanted, "{path} is stale: INSTA_UPDATE=always cargo test");
}

/// A page's code blocks in this language.
fn blocks(path: &str, language: &str) -> Vec<String> {
    let page = read(in_project(path));
    let fenced = page.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(&format!("{language}\n")))
        .map(Into::into)
        .collect()
}

fn example_party() -> Home {
    Home::with("p.ron", &blocks("docs/file-format.md", "ron")[0])
}

#[test]
fn the_readmes_picture_is_the_real_screen() {
    let buffer = Ui::demo().resize(120, 32).keys("o").find("greataxe").keys("Space 5").buffer();
    assert_current("docs/screen.svg", &svg::of(&buffer));
}

#[test]
fn the_readmes_capture_is_the_real_screen() {
    let [old, new] = [&blocks("README.md", "screen")[0], &Ui::demo().keys("8 B").screen()]
        .map(|screen| format!("```screen\n{screen}```"));
    assert_current("README.md", &read(in_project("README.md")).replace(&old, &new));
}

#[test]
fn the_page_of_keys_is_the_command_table() {
    let opening = "# Keys\n\n\
        This page lists every command and its keys. You do not need to learn them: Enter opens a menu\n\
        of what can be done, and typing there finds any command, even one that has no key.\n\n\
        A command acts on the marked rows, or else on the row under the cursor. While you are typing,\n\
        letters go into the text, so use a command's Ctrl key there. The last column is the name to use\n\
        if you change a command's keys in the [settings](settings.md).\n";
    assert_current("docs/keys.md", &(opening.to_owned() + &Keymap::default().markdown()));
}

/// A row has what to press, with keys as code and typing in italics, and then what is on the screen.
#[test]
fn the_guide_plays_as_it_is_written() {
    let home = Home::new();
    let guide = read(in_project("docs/guide.md"));
    let nights: Vec<&str> = guide.split("\n## ").filter(|part| part.starts_with("Night")).collect();
    assert_eq!(nights.len(), 3);
    for night in nights {
        let mut ui = Ui::at(&home);
        for row in night.lines().filter(|line| line.starts_with("| ") && line.contains('`')) {
            let cells: Vec<&str> = row.split('|').collect();
            for (index, part) in cells[2].split('*').enumerate() {
                match index % 2 {
                    0 => part.split('`').skip(1).step_by(2).for_each(|key| _ = ui.keys(key)),
                    _ => _ = ui.types(part),
                }
            }
            cells[3].split('`').skip(1).step_by(2).for_each(|text| _ = ui.shows(text));
        }
        assert_eq!(ui.effects.last(), Some(&Effect::Quit));
        clock::minutes_pass(7 * 24 * 60);
    }
    assert_has(home.read("party.html"), "Night 3");
}

#[test]
fn the_example_party_opens_with_no_problems() {
    let home = example_party();
    assert_eq!(home.run(&["check", "p.ron"]).0, 0);
    let party = Ui::at(&home).party().clone();
    // Chain mail 2 and a warhammer 1. The horse has her body, 6, the mail, and the hammer as L.
    assert_eq!(["Odile", "Soot", "Wagon"].map(|name| party.load(name)), ["3", "8+1L", "4"]);
}

#[test]
fn the_example_entry_is_read_as_a_sale() {
    let entry = &blocks("docs/file-format.md", "text")[0];
    let home = Home::with("p.ron", &format!("Party(ledger: [{entry}])"));
    assert_has(home.run(&["ledger", "p.ron"]).1, "Odile sold Full Plate for 15 gp");
}

#[test]
fn the_examples_of_imports_import() {
    let [table, homebrew] = &blocks("docs/importing.md", "csv")[..] else { panic!("two tables") };
    let imported = |text: &str| {
        let home = example_party();
        home.write("source", text);
        assert_eq!(home.run(&["import", "source", "--into", "p.ron"]).0, 0);
        Ui::at(&home).party().clone()
    };
    let party = imported(table);
    assert_eq!(party.gear("Loot"), "longsword×2 ivory-horn");
    assert_eq!(party.gear("Wagon"), "ferry-bell gp×12 chest[gp×1200]");

    let party = imported(&blocks("docs/importing.md", "text")[0]);
    assert_eq!(party.gear("Loot"), "gp×1200 ivory-horn longsword×2 healing-potion-minor×3 sp×40");
    assert_eq!(party.gear("Wagon"), "ferry-bell gp×12 chest[rations×2]");
    assert_eq!(party.stack("Loot", "ivory-horn").value(Game::Pathfinder).rounded_down().0, 7500);

    let saved = packmule::store::to_ron(&imported(homebrew));
    assert_has(
        saved,
        r#"name: "Eel Trap", category: Container, bulk: 1, price: "3 sp", capacity: 2"#,
    );
}

#[test]
fn each_example_of_a_phrase_is_read_whole() {
    let page = read(in_project("docs/importing.md"));
    let (_, section) = page.split_once("## Phrases").unwrap();
    let rows = section.split('#').next().unwrap().lines().filter(|line| line.starts_with("| `"));
    let cells = rows.map(|row| row.split('|').nth(1).unwrap());
    let phrases: Vec<&str> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    assert!(phrases.len() > 15);
    for phrase in phrases {
        let imported = alone(phrase);
        assert!(
            imported.worth() > 0 && imported.summary.rows[0].passed_over.is_empty(),
            "{phrase}"
        );
    }
}

#[test]
fn the_example_settings_take_effect() {
    let home = example_party();
    home.write("config/packmule/settings.ron", &blocks("docs/settings.md", "ron")[0]);
    let mut ui = Ui::at(&home);
    assert!(ui.keys("m 3 m").shows("Alt-u undo").screen().is_ascii());
    assert_eq!(ui.party().gear("Clover"), "warhammer{weapon-potency-1}");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let pages = std::fs::read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|end| end == "md"));
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        words.replace(|c: char| c.is_ascii_punctuation() && c != '-', "").replace(' ', "-")
    };
    for page in pages.chain([in_project("README.md")]) {
        let text = read(&page);
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = read(page.with_file_name(file));
            let is_it = |line: &str| line.starts_with('#') && anchor(line) == heading;
            assert!(heading.is_empty() || target.lines().any(is_it), "{page:?}: {link}");
        }
    }
}
