//! The short forms for new holders, and choosing a holder in a form.

use packmule::model::{Game, Size};

use crate::support::{ByName, Ui, assert_lacks};

fn new_member(game: Game, ancestry: &str) -> Ui {
    let mut ui = Ui::empty(game);
    ui.keys("a m").types("Pip").keys("Tab").types(ancestry);
    ui
}

#[test]
fn an_ancestry_fills_in_the_folded_fields() {
    let mut ui = new_member(Game::Starfinder, "skitter");
    assert_lacks(ui.shows("Skittermander: Small, Speed 25, 6 hands").screen(), "Investments");
    let pip = ui.keys("Enter").party().who("Pip").creature().unwrap().clone();
    assert_eq!((pip.size, pip.speed, pip.hands, pip.eats), (Size::Small, 25, 6, 1));
}

#[test]
fn what_the_user_sets_under_more_outlasts_the_ancestry() {
    let mut ui = new_member(Game::Pathfinder, "");
    ui.keys("Down Down Down Enter").shows("Investments").types("large").keys("Up Up Up");
    let pip = ui.types("dwarf").keys("Enter").party().who("Pip").creature().unwrap().clone();
    assert_eq!((pip.size, pip.speed), (Size::Large, 20));
}

#[test]
fn a_misspelt_ancestry_is_not_guessed() {
    let mut ui = new_member(Game::Pathfinder, "halfing");
    assert!(ui.keys("Enter").shows("did you mean \"Halfling\"?").party().holders.is_empty());
}

#[test]
fn a_strength_of_eighteen_is_asked_about() {
    for (typed, answer, modifier) in
        [("18", "Enter", 4), ("18", "m", 18), ("9", "s", -1), ("+9", "", 9), ("7", "", 7)]
    {
        let mut ui = new_member(Game::Pathfinder, "");
        ui.keys("Tab").types(typed).keys("Enter").keys(answer);
        assert_eq!(ui.party().who("Pip").creature().unwrap().strength, modifier, "{typed}");
    }
}

#[test]
fn a_new_mount_or_vehicle_is_the_catalogs() {
    let mut ui = Ui::empty(Game::Pathfinder);
    ui.keys("a h").types("Pony").keys("Enter Enter");
    let pony = ui.party().who("Pony").creature().unwrap().clone();
    assert_eq!((pony.size, pony.strength, pony.speed), (Size::Medium, 3, 35));
    ui.keys("a v").types("wagon").keys("Enter Enter").shows("0 / 200");
    ui.keys("a h").types("snark").keys("Enter").types("Boojum").keys("Enter");
    ui.shows("Added the mount Boojum");
}

#[test]
fn a_digit_chooses_its_holder_in_every_form_that_asks_for_one() {
    for (keys, result) in [
        ("8 Down Down Down Down c 2 Enter", "Maren claims"),
        ("8 D c 2 Enter", "→ Maren"),
        ("$ p Shift-Tab 2 Tab 1 Enter", "Maren paid 1 gp"),
        ("$ r Shift-Tab 3 Tab 1 Enter", "Oswin received 1 gp"),
        ("$ g 5 Tab 4 Enter", "Hadrik gave Wick 5 gp"),
        ("$ b 5 Tab 2 Enter", "Hadrik owes Maren 5 gp"),
        ("Down s Shift-Tab 4 Enter", "Wick received 1 gp"),
        ("6 Left d t 7 Enter", "Cart has Tack"),
        ("@ 3 Enter", "Oswin · Medium"),
        ("c 8", "Number 8 cannot be chosen here"),
    ] {
        Ui::demo().keys(keys).shows(result);
    }
}
