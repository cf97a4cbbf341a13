//! What the screen looks like. Read a changed snapshot before accepting it.

use crossterm::event::MouseEventKind;
use insta::assert_snapshot;
use packmule::model::Game;
use packmule::tui::{Environment, Start};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use crate::support::{ByName, Home, Ui, assert_has, assert_lacks};

#[test]
fn the_sample_party() {
    assert_snapshot!(Ui::demo().resize(120, 32).screen());
}

#[test]
fn an_empty_party_says_which_key_fills_it() {
    assert_snapshot!(Ui::empty(Game::Pathfinder).screen());
}

#[test]
fn a_drag_into_a_container() {
    assert_snapshot!(Ui::demo().find("greataxe").keys("Space 5 Right").screen());
}

#[test]
fn the_catalog_opens_over_the_gear() {
    assert_snapshot!(Ui::demo().keys("/").types("3 rope").screen());
}

#[test]
fn a_mounts_load_explained() {
    assert_snapshot!(Ui::demo().resize(120, 40).keys("5 I").screen());
}

#[test]
fn a_plan() {
    assert_snapshot!(Ui::demo().keys("B").screen());
}

#[test]
fn one_purse_in_the_ledger() {
    assert_snapshot!(Ui::demo().keys("4 L Tab").screen());
}

#[test]
fn a_share_out() {
    assert_snapshot!(Ui::demo().keys("D Down d").screen());
}

#[test]
fn wealth() {
    assert_snapshot!(Ui::demo().keys("W").screen());
}

#[test]
fn wide_characters_keep_the_borders_straight() {
    let party = r#"Party(name: "冒険者", creatures: [(name: "剣士の名前はとても長くて枠に入りきらない", items: [
        (item: "longsword", name: "🗡 伝説の剣は名前がとても長いので切れてしまう"), (item: "rope", name: "縄")])])"#;
    let home = Home::with("p.ron", party);
    let mut ui = Ui::at(&home);
    for width in [79, 80, 120] {
        let screen = ui.resize(width, 24).shows("剣士").shows("縄").screen();
        let mut panes = screen.lines().skip(1).take(21);
        assert!(panes.all(|line| line.width() == usize::from(width)), "{screen}");
    }
}

#[test]
fn without_colour_status_is_a_word_and_the_cursor_is_reversed() {
    let mut ui = Ui::start(Start::Demo, Environment { no_color: true, ..Environment::default() });
    let cells = ui.shows("ENCUMBERED").buffer().content;
    assert!(cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    let reversed = cells.iter().filter(|cell| cell.modifier.contains(Modifier::REVERSED));
    assert_has(reversed.map(|cell| cell.symbol()).collect::<String>(), "Warhammer");
}

#[test]
fn a_row_too_narrow_for_its_tag_gives_up_its_price() {
    Ui::demo().find("potion of flying").shows("unident…").find("halberd").shows("16 gp");
}

#[test]
fn help_the_footer_and_the_palette_have_the_commands_that_apply() {
    let mut ui = Ui::demo();
    ui.keys("?").shows("Find in the party").keys("End").shows("Community Use").keys("Esc");
    assert_lacks(ui.screen(), "u undo");
    ui.find("greataxe").keys(":").types("to the ground drop").keys("Enter").shows("u undo");
    assert_eq!(ui.party().gear("Ground"), "greataxe");
}

#[test]
fn click_and_wheel_work_in_every_pane() {
    let mut ui = Ui::demo();
    ui.resize(120, 32).click("Maren").shows("Spellbook");
    ui.mouse(MouseEventKind::ScrollDown, "Places").shows("Longbow");
    ui.click("Studded").mouse(MouseEventKind::ScrollDown, "Studded").keys("Space");
    ui.click("Button").shows("Moving Shortsword from Oswin to Button").click("pulls Cart");
    assert_eq!(ui.party().gear("Button"), "tack shortsword");
    ui.click("Rations").mouse(MouseEventKind::ScrollDown, "Rations").keys("Enter");
    ui.shows("Added Healing Potion (Lesser) to Oswin");
}
