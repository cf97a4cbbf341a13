//! The UI and its files: saving, recovering, changes from outside, and settings.

use packmule::store::to_ron;
use packmule::tui::{Effect, Start};

use crate::support::{ByName, Home, Ui, assert_has, solo};

fn with_chalk(qty: u32) -> String {
    to_ron(&solo("", &format!("(item: \"chalk\", qty: {qty})")))
}

fn home() -> Home {
    Home::with("p.ron", &with_chalk(1))
}

fn typed(home: &Home, name: &str) -> String {
    home.path(name).display().to_string()
}

#[test]
fn the_first_save_keeps_the_old_file_with_its_comments() {
    let old = format!("// Bought in town\n{}", with_chalk(1));
    let home = Home::with("p.ron", &old);
    Ui::at(&home).keys("+ Ctrl-s + Ctrl-s");
    assert_eq!((home.read("p.ron"), home.read("p.ron.bak")), (with_chalk(3), old));
}

#[test]
fn unsaved_work_is_asked_about_before_quitting_opening_or_starting_anew() {
    let home = home();
    home.write("other.ron", &with_chalk(9));
    let mut ui = Ui::at(&home);
    ui.keys("+ q").shows("Unsaved changes").keys("Esc");
    ui.keys("Ctrl-n Enter").shows("Unsaved changes").keys("c");
    ui.keys("Ctrl-o").types(&typed(&home, "oth")).keys("Tab Enter").shows("Unsaved changes");
    assert_eq!((ui.ron(), ui.effects.len()), (with_chalk(2), 0));
    ui.keys("s");
    assert_eq!((home.read("p.ron"), ui.ron()), (with_chalk(2), with_chalk(9)));
    // Undoing back to what is saved leaves nothing to ask about.
    assert_eq!(ui.keys("+ u q").effects, [Effect::Quit]);
}

#[test]
fn save_as_asks_before_it_replaces_another_file() {
    let home = home();
    home.write("other.ron", "precious");
    let mut ui = Ui::at(&home);
    ui.keys("S").types(&typed(&home, "other")).keys("Enter").shows("Replace the file?");
    assert_eq!(home.read("other.ron"), "precious");
    ui.keys("o");
    assert_eq!(
        (home.read("other.ron"), home.read("other.ron.bak")),
        (with_chalk(1), "precious".into())
    );
}

#[test]
fn a_save_that_fails_keeps_the_edits_and_offers_save_as() {
    let home = home();
    let mut permissions = std::fs::metadata(home.path("p.ron")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(home.path("p.ron"), permissions).unwrap();
    let mut ui = Ui::at(&home);
    ui.keys("+ Ctrl-s").shows("Not saved");
    ui.keys("Enter").types(&typed(&home, "no/such/folder.ron")).keys("Enter").shows("Not saved");
    ui.keys("Enter").types(&typed(&home, "copy.ron")).keys("Enter");
    assert_eq!((home.read("p.ron"), home.read("copy.ron")), (with_chalk(1), with_chalk(2)));
}

#[cfg(unix)]
#[test]
fn saving_follows_a_symlink_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let home = Home::with("campaign/real.ron", &with_chalk(1));
    let real = home.path("campaign/real.ron");
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("campaign/real.ron", home.path("p.ron")).unwrap();
    Ui::at(&home).keys("+ Ctrl-s");
    assert!(home.path("p.ron").is_symlink());
    assert_eq!(home.read("campaign/real.ron"), with_chalk(2));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_file_changed_from_outside_is_reloaded_when_nothing_is_unsaved() {
    let home = home();
    let mut ui = Ui::at(&home);
    home.write("p.ron", &with_chalk(77));
    ui.a_second_passes().shows("Chalk ×77");
    assert!(!ui.session.app.is_modified());
    home.write("p.ron", "Party(creatures: [");
    ui.a_second_passes().shows("was not reloaded").shows("Chalk ×77");
}

#[test]
fn a_file_changed_from_outside_is_never_overwritten_unasked() {
    let home = home();
    let mut ui = Ui::at(&home);
    ui.keys("+");
    home.write("p.ron", &with_chalk(77));
    ui.a_second_passes()
        .shows("Changed on disk")
        .keys("Enter Ctrl-s")
        .shows("Overwrite it with mine");
    assert_eq!((home.read("p.ron"), ui.ron()), (with_chalk(77), with_chalk(2)));
    assert_eq!(ui.keys("r").ron(), with_chalk(77));
    assert_eq!(ui.keys("u").ron(), with_chalk(2));

    // This change is not noticed until the save itself.
    home.write("p.ron", &with_chalk(88));
    ui.keys("Ctrl-s").shows("Changed on disk").keys("o");
    assert_eq!((home.read("p.ron"), home.read("p.ron.bak")), (with_chalk(2), with_chalk(88)));
}

#[test]
fn unsaved_edits_are_offered_back_until_they_are_taken_or_discarded() {
    let home = home();
    Ui::at(&home).keys("+ +").a_second_passes();
    Ui::at(&home).shows("Recover unsaved edits?").keys("Esc q");
    assert_eq!(Ui::at(&home).keys("Enter").ron(), with_chalk(3));
    Ui::at(&home).shows("Recover unsaved edits?").keys("D");
    assert_eq!(Ui::at(&home).keys("Enter").ron(), with_chalk(1));
}

#[test]
fn a_running_packmules_edits_are_not_offered_to_a_second_one() {
    let home = home();
    let mut first = Ui::at(&home);
    first.keys("+").a_second_passes();
    assert_eq!(Ui::at(&home).keys("Enter").ron(), with_chalk(1));
}

#[test]
fn a_party_that_never_had_a_file_is_recovered_too() {
    let home = Home::new();
    let launch = || Ui::start(Start::Last, home.environment());
    launch().keys("Ctrl-n Enter a m").types("Ilse").keys("Enter").a_second_passes();
    assert_eq!(launch().keys("Enter").party().holders[0].name, "Ilse");
}

#[test]
fn settings_rebind_keys_choose_ascii_and_turn_the_mouse_off() {
    let settings = r#"Settings(ascii: true, mouse: false, keys: {"grab": ["m"]})"#;
    let home = Home::with("config/packmule/settings.ron", settings);
    let mut ui = Ui::start(Start::Demo, home.environment());
    ui.click("Maren").shows("m grab").find("greataxe").keys("m 5");
    assert!(ui.screen().is_ascii(), "{}", ui.screen());
    assert_has(ui.keys("m").party().gear("Thistle"), "greataxe");
}

#[test]
fn a_mistake_in_the_settings_is_shown_and_the_usual_keys_work() {
    for (settings, message) in [
        ("Settings(asci: true)", "did you mean \"ascii\"?"),
        (r#"Settings(keys: {"garb": "m"})"#, "did you mean \"grab\"?"),
        (
            r#"Settings(keys: {"grab": "m", "undo": "m"})"#,
            "the key m is given to both grab and undo",
        ),
    ] {
        let home = Home::with("config/packmule/settings.ron", settings);
        Ui::start(Start::Demo, home.environment())
            .resize(250, 24)
            .shows(message)
            .shows("Space grab");
    }
}
