//! Whatever is pressed, at whatever size.

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use fastrand::Rng;
use packmule::campaign::Campaign;
use packmule::model::Game;
use packmule::store::{parse, sample, to_ron};
use packmule::tui::{App, Key, Settings, draw, update};
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use crate::support::arbitrary::{self, one_of};
use crate::support::clock::CLOCK;
use crate::support::{Home, Successes, Ui, for_seeds};

/// The keys that move and confirm are here several times, so that edits get made.
const KEYS: &str = "Space Space Space Space Enter Enter Enter Enter Esc Esc Esc Esc Down Down Down \
    Up Left Right Right Tab Tab Shift-Tab Home End PgUp PgDn Backspace Delete 0 1 2 3 4 5 6 7 8 9 \
    + - # ! $ / : ? @ > E o F2 F3 F4 F5 a b c d e f g h i m o p q r s t u v w x y A C D F I L L O R S U W X Y n z H M T V Z % % * * ~ ^ K J J F6 大 é \
    Ctrl-b Ctrl-e Ctrl-f Ctrl-n Ctrl-o Ctrl-r Ctrl-s Ctrl-t Ctrl-u Ctrl-x Ctrl-y Ctrl-z";

fn event(rng: &mut Rng, keys: &[&str]) -> Event {
    let pastes = ["3 dagger", "2x rope\n1,200 gp\nOdd\x1b[2J Thing", "999999999", "-5", "{", ""];
    let kinds = [MouseEventKind::Down, MouseEventKind::Drag, MouseEventKind::Up];
    let kinds = kinds.map(|kind| kind(MouseButton::Left));
    let kinds = [
        &kinds[..],
        &kinds[..2],
        &[MouseEventKind::ScrollDown, MouseEventKind::Down(MouseButton::Right)],
    ]
    .concat();
    match rng.u16(..400) {
        0 => Event::Key("B".parse::<Key>().unwrap().event()),
        1..5 => Event::Paste(one_of(rng, &pastes).into()),
        5..45 => {
            let kind = one_of(rng, &kinds);
            let modifiers = KeyModifiers::NONE;
            Event::Mouse(MouseEvent { kind, column: rng.u16(..130), row: rng.u16(..36), modifiers })
        }
        _ => Event::Key(one_of(rng, keys).parse::<Key>().unwrap().event()),
    }
}

/// This drives the app without its runtime, so no key can reach a file.
#[test]
fn a_hundred_thousand_keys_never_panic_and_leave_a_party_that_saves_and_loads() {
    let keys: Vec<&str> = KEYS.split_whitespace().collect();
    let mut successes = Successes::default();
    for_seeds(236, |rng| {
        let game = one_of(rng, &[Game::Pathfinder, Game::Starfinder]);
        let party = if rng.bool() { sample(game).unwrap() } else { arbitrary::party(rng) };
        let mut app = App::new(
            Campaign::new(party, &CLOCK.environment(None)),
            Settings { clock: CLOCK, ..Settings::default() },
        );
        for _ in 0..10 {
            let (width, height) = match rng.u8(..4) {
                0 => (rng.u16(1..6), rng.u16(1..6)),
                1 => (rng.u16(1..60), rng.u16(1..16)),
                _ => (rng.u16(1..200), rng.u16(1..50)),
            };
            update(&mut app, Event::Resize(width, height));
            let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
            let before = to_ron(app.party());
            for _ in 0..50 {
                update(&mut app, event(rng, &keys));
                // As in the terminal, keys that come together share a frame.
                if rng.u8(..4) > 0 {
                    continue;
                }
                draw(&mut terminal.get_frame(), &app);
                let buffer = terminal.current_buffer_mut();
                assert!(
                    buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control))
                );
                buffer.reset();
            }
            let saved = to_ron(app.party());
            assert_eq!(to_ron(&parse(&saved, "saved").unwrap()), saved);
            successes.count(if saved == before { "same" } else { "edited" });
        }
    });
    successes.assert_at_least(860, "edited");
}

fn arbitrary_ui(rng: &mut Rng) -> Ui {
    Ui::at(&Home::with("p.ron", &to_ron(&arbitrary::party(rng))))
}

#[test]
fn undo_restores_exactly_and_redo_too() {
    let edits = [
        "w",
        "r",
        "x",
        "X",
        "d",
        "+",
        "-",
        "p",
        "A",
        "s Enter",
        "$ s Enter",
        "c Enter",
        "D Enter",
        "Space 2 !",
        "Space 1 Space",
    ];
    let mut successes = Successes::default();
    for_seeds(100, |rng| {
        let mut ui = arbitrary_ui(rng);
        let mut states = vec![ui.ron()];
        for _ in 0..20 {
            ui.keys(&rng.u8(1..5).to_string()).keys(&"Down ".repeat(rng.usize(..5)));
            let edit = one_of(rng, &edits);
            if Some(&ui.keys(edit).keys("Esc Esc").ron()) != states.last() {
                successes.count(&edit.replace(' ', "_"));
            }
            states.push(ui.ron());
        }
        states.dedup();
        for (key, mut expected) in [("u", states.iter().rev().cloned().collect()), ("U", states)] {
            let mut seen: Vec<String> = vec![ui.ron()];
            seen.extend((0..20).map(|_| ui.keys(key).ron()));
            seen.dedup();
            assert_eq!(seen, std::mem::take(&mut expected));
        }
    });
    successes.assert_at_least(10, &edits.map(|edit| edit.replace(' ', "_")).join(" "));
}

/// The load that each bar ends in: the figure before each ` /`, in the creatures pane.
fn loads_shown(ui: &Ui) -> Vec<String> {
    let figure = |line: &str| {
        let pane: String = line.chars().take(48).collect();
        Some(pane.rsplit_once(" /")?.0.rsplit(' ').next()?.to_owned())
    };
    let screen = ui.screen();
    let pane = screen.lines().skip(3).take_while(|line| !line.starts_with(['╰', '┗']));
    pane.filter(|line| line.contains(['█', '·', '▒'])).filter_map(figure).collect()
}

#[test]
fn a_preview_equals_its_drop() {
    let mut successes = Successes::default();
    for_seeds(200, |rng| {
        let mut ui = arbitrary_ui(rng);
        ui.resize(200, 40)
            .keys(&"Down ".repeat(rng.usize(..5)))
            .keys(one_of(rng, &["", "v v", "Left"]));
        ui.keys("Space")
            .keys(&rng.u8(..7).to_string())
            .keys(one_of(rng, &["", "Right", "Tab", "-"]));
        let previewed = loads_shown(&ui);
        let force = if ui.screen().contains("! force") { "!" } else { "Space" };
        if ui.keys(force).screen().contains("No charge") {
            ui.keys("n");
        }
        if ui.keys("Esc").runtime.app.is_modified() {
            successes.count(force);
        }
        let limited = ui.runtime.app.loads().all().iter().filter(|stats| stats.limits.is_some());
        let mut dropped: Vec<_> =
            limited.map(|stats| (!stats.holder().is_member(), stats.load)).collect();
        dropped.sort_by_key(|&(is_listed_later, _)| is_listed_later);
        assert_eq!(previewed, dropped.iter().map(|(_, load)| load.to_string()).collect::<Vec<_>>());
    });
    successes.assert_at_least(20, "Space !");
}
