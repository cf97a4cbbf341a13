//! A word that is typed in a pane goes to the search, and keys that are commands stay commands.

use crossterm::event::{Event, KeyCode};
use packmule::catalog::{Catalog, Filter};
use packmule::model::Game;
use packmule::text::capitalised;
use packmule::text::name::unbracketed;
use packmule::tui::Effect;

use crate::support::{ByName, Home, Ui, assert_has, assert_lacks, clock};

/// The names that an empty search lists first: common gear, and then the lowest levels.
fn commonest_names(game: Game) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for listing in Catalog::new(game).find("", &Filter::default()).iter().take(400) {
        let name = unbracketed(&listing.name()).to_owned();
        // Two letters, as in Gi, are too few to tell from two commands.
        names.extend((name.len() > 2 && !names.contains(&name)).then_some(name));
    }
    names.truncate(200);
    names
}

fn types_with_gaps<'a>(ui: &'a mut Ui, text: &str, milliseconds: i64) -> &'a mut Ui {
    for character in text.chars() {
        clock::milliseconds_pass(milliseconds);
        ui.send(Event::Key(KeyCode::Char(character).into()));
    }
    ui
}

#[track_caller]
fn assert_is_searched(ui: &mut Ui, typed: &str) {
    let before = ui.party().clone();
    let screen = types_with_gaps(ui, typed, 150).screen();
    assert!(screen.contains(&format!("/ {typed} ")), "{typed}:\n{screen}");
    ui.keys("Esc");
    assert!(ui.party().holders == before.holders, "{typed}");
    assert_eq!(ui.party().ledger.len(), before.ledger.len(), "{typed}");
    assert!(!ui.effects.contains(&Effect::Quit), "{typed}");
}

#[test]
fn the_commonest_names_reach_the_search_in_any_case_from_any_pane() {
    let names = commonest_names(Game::Pathfinder);
    assert_eq!(names.len(), 200);
    let mut ui = Ui::demo();
    let before = ui.resize(120, 32).ron();
    for pane in ["", "Left", "Right"] {
        for name in &names {
            for typed in [name.to_lowercase(), name.clone(), name.to_uppercase()] {
                assert_is_searched(ui.keys(pane), &typed);
            }
        }
    }
    assert_eq!(ui.ron(), before);
    assert!(!ui.runtime.app.is_modified());
    ui.keys("U").shows("There is nothing to redo");
}

#[test]
fn starfinders_commonest_names_reach_the_search_too() {
    let mut ui = Ui::of(r#"game: Starfinder, creatures: [(name: "A", items: [(item: "knife")])]"#);
    ui.resize(120, 32);
    for name in commonest_names(Game::Starfinder) {
        assert_is_searched(&mut ui, &name.to_lowercase());
        assert_is_searched(&mut ui, &capitalised(name));
    }
}

#[test]
fn counts_plurals_later_words_and_misspellings_reach_the_search() {
    let mut ui = Ui::demo();
    let phrases = "3 daggers|a rope|+1 longsword|50 gp|50gp|2x torch|sword|potion|bolts|dgger|\
        quarterstaff|quiver|Shields|flail|flasks|10-foot pole|o-yoroi|dr. ushernacht";
    phrases.split('|').for_each(|typed| assert_is_searched(ui.resize(120, 32), typed));
}

#[test]
fn a_word_after_moving_the_cursor_is_added_where_the_cursor_went() {
    let mut ui = Ui::demo();
    ui.types("2jjdagger").shows("was taken back").keys("Enter").shows("Added Dagger to Maren");
    assert_has(ui.party().gear("Maren"), "spellbook");
}

#[test]
fn a_word_leaves_undo_and_redo_as_they_were() {
    let mut ui = Ui::demo();
    let first = ui.find("greataxe").keys("x").ron();
    let second = ui.keys("x").ron();
    ui.keys("u");
    for word in ["unidentified potion", "dagger", "Unicorn"] {
        assert_eq!(ui.types(word).keys("Esc").ron(), first, "{word}");
    }
    assert_eq!(ui.keys("U").ron(), second);
}

#[test]
fn quick_commands_do_what_slow_ones_do() {
    let runs = [
        "3rrzzz", "jjjxuU", "vvvx", "jjrwrw", "olljjx", "2jjjzu", "jjj 5 ", "amEzren", "jjddd",
        "xfrope",
    ];
    for keys in runs {
        let [quick, slow] = [50, 500].map(|gap| {
            let mut ui = Ui::demo();
            types_with_gaps(&mut ui, keys, gap);
            (ui.gear_ron(), ui.screen())
        });
        assert_eq!(quick, slow, "{keys}");
    }
}

#[test]
fn half_a_second_between_letters_makes_them_commands() {
    let mut ui = Ui::demo();
    assert_has(
        types_with_gaps(&mut ui, "dag", 499).keys("Esc").party().gear("Hadrik"),
        "warhammer",
    );
    assert_lacks(types_with_gaps(&mut ui, "dag", 500).party().gear("Hadrik"), "warhammer");
}

#[test]
fn a_key_that_opens_a_list_keeps_what_is_typed_after_it() {
    for (typed, shown) in [
        ("farrows", "Arrows ×40"),
        ("flab", "Alchemist's Lab"),
        ("frope", "Find in the party"),
        ("brope", "/ rope"),
        ("Lamethyst", "/ amethyst"),
        ("Sparty", "› party"),
    ] {
        Ui::demo().types(typed).shows(shown);
    }
}

#[test]
fn a_commands_name_opens_the_commands() {
    let mut ui = Ui::demo();
    ui.find("greataxe").keys("x").types("undo").keys("Enter").shows("Undid: Dropped Greataxe");
    ui.types("save").keys("Enter").shows("Save as").keys("Esc");
    ui.types("folding").shows("/ folding").keys("Esc").types("sell horse").keys("Enter");
    ui.shows("Sell which?").keys("Esc");
    assert_eq!(ui.types("quit").keys("Enter").effects, [Effect::Quit]);
}

#[test]
fn the_key_to_quit_waits_only_for_a_word() {
    let home = Home::with("p.ron", "Party()");
    assert_eq!(Ui::at(&home).types("q").effects, []);
    assert_eq!(Ui::at(&home).types("q").a_second_passes().effects, [Effect::Quit]);
    assert_eq!(Ui::at(&home).types("qq").effects, [Effect::Quit]);
    assert_eq!(Ui::at(&home).types("quiver").a_second_passes().effects, []);
}
