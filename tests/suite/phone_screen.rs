//! The phones screen, and what players' taps do to whatever the keeper is in the middle of.

use std::net::TcpStream;
use std::time::Instant;

use packmule::tui::Effect;
use ratatui::style::Color;

use crate::support::phone::{Form, Phone, Reply};
use crate::support::served::{Served, send_attended};
use crate::support::{ByName, Home, Ui, assert_has, assert_lacks, units};

const TABLE: &str = r#"version: 3, name: "The Company", creatures: [
    (name: "Ann", strength: 1, items: [(item: "healing-potion-minor", qty: 2), (item: "rope"), (item: "greatsword"), (item: "gp", qty: 10)]),
    (name: "Bo", strength: 1, items: [(item: "club"), (item: "full-plate", carry: Carried), (item: "gp", qty: 10)]), (name: "Horse", role: Mount, size: Large)],
    places: [(name: "Hoard", items: [(item: "longsword"), (item: "gp", qty: 8)]), (name: "Vault", hidden: true, items: [(item: "halberd")])]"#;

fn phone_on_screen(ui: &Ui) -> Phone {
    let screen = ui.screen();
    Phone::new(screen.split_whitespace().find(|word| word.starts_with("http://")).unwrap())
}

/// Starts serving on loopback, reads Ann's and Bo's links, and goes back to the panes.
fn serving(mut ui: Ui) -> (Ui, Phone, Phone) {
    let ann = phone_on_screen(ui.keys("Ctrl-p o"));
    let bo = phone_on_screen(ui.keys("Down"));
    ui.keys("Esc");
    (ui, ann, bo)
}

fn tick(ui: &mut Ui) -> &mut Ui {
    ui.runtime.tick(Instant::now());
    ui
}

fn send(ui: &mut Ui, phone: &Phone, form: &Form) -> Reply {
    send_attended(phone, form, || _ = tick(ui))
}

#[track_caller]
fn press(ui: &mut Ui, phone: &Phone, thing: &str, button: &str) {
    let form = phone.open(thing).panel().button(button);
    assert_eq!(send(ui, phone, &form).status, 200);
}

/// Reads the QR code as a camera would, from the colours of the screen's cells.
fn scanned(ui: &Ui, background: u8) -> String {
    const SCALE: usize = 4;
    let buffer = ui.buffer();
    let brightness = |x: usize, y: usize| {
        let cell = &buffer[((x / SCALE) as u16, (y / SCALE / 2) as u16)];
        let is_inked =
            ["█", if (y / SCALE).is_multiple_of(2) { "▀" } else { "▄" }].contains(&cell.symbol());
        match if is_inked { cell.fg } else { cell.bg } {
            Color::Indexed(16) => 0,
            Color::Indexed(231) => 255,
            _ => background,
        }
    };
    let [width, height] =
        [buffer.area.width, 2 * buffer.area.height].map(|cells| usize::from(cells) * SCALE);
    let mut picture = rqrr::PreparedImage::prepare_from_greyscale(width, height, brightness);
    picture.detect_grids()[0].decode().unwrap().1
}

#[test]
fn nothing_listens_until_an_address_is_chosen_and_the_code_is_the_link() {
    let mut ui = Ui::of(TABLE);
    assert_lacks(ui.screen().to_lowercase(), "phone");
    ui.command("phones").shows("plain HTTP").shows("only this computer");
    assert_lacks(ui.keys("Esc").screen().to_lowercase(), "phone");

    let ann = phone_on_screen(ui.keys("Ctrl-p o").shows("not yet").shows("firewall"));
    assert_eq!([scanned(&ui, 0), scanned(&ui, 255)], [ann.link.clone(), ann.link.clone()]);
    assert_eq!(scanned(ui.resize(120, 32).keys("Down"), 0), phone_on_screen(&ui).link);
    ui.resize(60, 16).shows("Make the window").resize(80, 24);

    ann.page();
    assert_lacks(tick(&mut ui).shows("was here").screen(), "firewall");
    let mut events = ann.listen();
    events.next();
    tick(&mut ui).shows("● connected").shows("1 phone");
}

#[test]
fn a_link_is_copied_and_renewed_and_serving_is_stopped() {
    let (mut ui, ann, bo) = serving(Ui::of(TABLE));
    ui.keys("Ctrl-p y");
    assert_eq!(ui.effects, [Effect::CopyThroughTerminal(ann.link.clone())]);
    let renewed = phone_on_screen(ui.keys("n n").shows("Ann has a new link"));
    assert_eq!([&ann, &renewed, &bo].map(|phone| phone.page().status), [404, 200, 200]);

    let mut events = bo.listen();
    events.next();
    tick(ui.keys("x")).shows("Stopped serving");
    assert_eq!(events.next(), None);
    // Another test's server may have the port by now, but this link is dead.
    assert!(TcpStream::connect(bo.host()).is_err() || Phone::new(&bo.link).page().status == 404);
}

#[test]
fn links_follow_the_party_to_its_file_and_never_show_another_party() {
    let home = Home::with("p.ron", &format!("Party({TABLE})"));
    let (mut ui, ann, _) = serving(Ui::at(&home));
    ui.command("save as").keys("Ctrl-u").types(home.path("q.ron").to_str().unwrap()).keys("Enter");
    assert_eq!(tick(&mut ui).runtime.app.file_name().unwrap(), "q.ron");
    assert_eq!(ann.page().status, 200);
    assert_eq!(Served::on_any_port(&home).next_phone("Ann").token(), ann.token());

    let mut events = ann.listen();
    events.next();
    tick(ui.keys("Ctrl-o").types(home.path("p.ron").to_str().unwrap()).keys("Enter"))
        .shows("Opened");
    assert_eq!(events.next(), None);
}

#[test]
fn a_night_is_played_from_two_phones() {
    let (mut ui, ann, bo) = serving(Ui::of(TABLE));
    press(&mut ui, &ann, "Healing Potion", "Use");
    ui.shows("Ann's phone: Ann uses Healing Potion (Minor): 1 left");
    press(&mut ui, &ann, "Greatsword", "Give to Bo");
    ui.shows("Bo is now encumbered").keys("u").shows("Undid: Ann's phone: Moved Greatsword");
    assert_has(tick(&mut ui).party().gear("Ann"), "greatsword");
    assert_eq!(ann.page().row("Greatsword").button, "Draw");

    send(&mut ui, &ann, &ann.page().row("Longsword"));
    ui.shows("Ann wants Longsword. Press & to grant it")
        .keys("4")
        .shows("Longsword · Ann wants it");
    ui.keys("D").shows("This sells what a player wants").shows("Ann wants it  5 sp").keys("Esc 1");
    assert_eq!(ui.counting(|ui| ui.keys("&")), 1);
    tick(&mut ui).shows("Ann claims it at 5 sp");
    assert_eq!(ann.page().row("Longsword").button, "Draw");

    tick(ui.keys("@").types("Vault").keys("Enter").command("reveal"));
    for phone in [&ann, &bo] {
        assert_eq!(phone.page().row("Halberd").button, "Want");
    }
}

#[test]
fn of_several_wants_the_keeper_chooses_and_a_share_out_follows() {
    let (mut ui, ann, bo) = serving(Ui::of(TABLE));
    // A longsword sells for 5 sp.
    ui.keys("D").shows("Sell 1 thing for 5 sp");
    for phone in [&ann, &bo] {
        send(&mut ui, phone, &phone.page().row("Longsword"));
    }
    ui.shows("Ann and Bo want it")
        .keys("&")
        .shows("Grant which?")
        .keys("Down Enter")
        .shows("share out 8 gp.");
    send(&mut ui, &ann, &ann.page().button("Pay").with("amount", "1"));
    ui.keys("Enter").shows("Shared out 8 gp");
    // Bo is 5 sp ahead, so of 8 gp Ann gets 4 gp 2 sp 5 cp. She has paid 1 gp of her 10.
    assert_eq!(["Ann", "Bo"].map(|name| ui.party().purse(name)), [1325, 1375]);
}

#[test]
fn a_drag_goes_on_unless_its_cargo_is_taken() {
    let (mut ui, ann, _) = serving(Ui::of(TABLE));
    ui.find("healing").keys("Space 2");
    press(&mut ui, &ann, "Healing Potion", "Use");
    press(&mut ui, &ann, "Rope", "Drop");
    ui.shows("Ann's phone: Dropped Rope")
        .keys("Space")
        .shows("Moved Healing Potion (Minor) from Ann to Bo");

    ui.find("greatsword").keys("Space 3");
    press(&mut ui, &ann, "Greatsword", "Give to Bo");
    ui.shows("the drag is over");
    assert_eq!(ui.party().gear("Horse"), "");
}

#[test]
fn a_form_keeps_its_text_and_is_refused_once_if_what_it_is_about_has_changed() {
    let (mut ui, ann, bo) = serving(Ui::of(TABLE));
    ui.find("healing").keys("#").types("7");
    for _ in 0..40 {
        send(&mut ui, &bo, &bo.page().button("Pay").with("amount", "1 cp"));
    }
    assert_eq!(units(ui.keys("Enter").party())["healing-potion-minor"], 7);

    tick(&mut ui).keys("#").types("9");
    press(&mut ui, &ann, "Healing Potion", "Use");
    ui.keys("Enter").shows("a player has changed that");
    assert_eq!(units(ui.party())["healing-potion-minor"], 6);
    assert_eq!(units(ui.keys("Enter").party())["healing-potion-minor"], 9);
}

#[test]
fn a_menu_never_acts_on_the_next_thing_when_its_own_has_gone() {
    let (mut ui, ann, _) = serving(Ui::of(TABLE));
    ui.find("rope").keys("Enter").types("delete");
    press(&mut ui, &ann, "Rope", "Give to Bo");
    let before = ui.ron();
    assert_eq!(ui.keys("Enter").ron(), before);
}

#[test]
fn a_plan_and_an_import_are_worked_out_again() {
    let (mut ui, ann, bo) = serving(Ui::of(TABLE));
    press(&mut ui, &ann, "Greatsword", "Give to Bo");
    ui.keys("B").shows("1 move");
    press(&mut ui, &bo, "Full Plate", "Load on Horse");
    assert_lacks(ui.screen(), "1 move");
    let before = ui.ron();
    assert_eq!(ui.keys("Enter").ron(), before);

    ui.paste("- 3 torches\n- 5 gp");
    press(&mut ui, &ann, "Healing Potion", "Use");
    ui.keys("Enter").shows("this was read again").keys("Enter");
    assert_eq!(["torch", "healing-potion-minor"].map(|item| units(ui.party())[item]), [3, 1]);
}

#[test]
fn a_typed_word_takes_back_no_players_edit_and_shows_them_nothing_that_it_takes_back() {
    let (mut ui, ann, _) = serving(Ui::of(TABLE));
    ui.keys("1").types("l");
    let drinking = ann.page().row("Healing Potion");
    send(&mut ui, &ann, &drinking);
    ui.types("lll").keys("Esc Esc").types("la");
    send(&mut ui, &ann, &ann.page().row("Healing Potion"));
    ui.types("dder").shows("Ladder").keys("Esc Esc");
    assert!(!units(ui.party()).contains_key("healing-potion-minor"));

    // `d` deletes the rope until the next letters show that it began `dagger`.
    let page = ann.page();
    assert_lacks(tick(ui.find("rope").types("d")).party().gear("Ann"), "rope");
    assert_eq!(ann.page(), page);
    assert_has(tick(ui.types("agger")).party().gear("Ann"), "rope");
}

#[test]
fn what_a_command_saves_is_joined_with_the_players_unsaved_edits_and_reaches_them() {
    let home = Home::with("p.ron", &format!("Party({TABLE})"));
    let (mut ui, ann, _) = serving(Ui::at(&home));
    press(&mut ui, &ann, "Healing Potion", "Use");
    home.write("loot.txt", "- flail");
    assert_eq!(home.run(&["import", "loot.txt", "--into", "p.ron", "--to", "Hoard"]).0, 0);
    tick(ui.keys("Ctrl-p")).shows("and kept the unsaved edits").shows("Phones · 127.0.0.1");
    assert_eq!(ann.page().row("Flail").button, "Want");
    ui.keys("Ctrl-s");
    assert_eq!(home.read("p.ron"), ui.ron());
    assert_eq!(["healing-potion-minor", "flail"].map(|item| units(ui.party())[item]), [1, 1]);
}
