//! Telling a paste from typing by when the keys come, and Alt codes from other releases.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use packmule::tui::{Keyboard, UserInput};

use crate::support::{ByName, Ui};

/// Each event with the milliseconds that pass before it.
type Script = Vec<(u64, Event)>;

fn key(c: char, modifiers: KeyModifiers, kind: KeyEventKind) -> Event {
    let code = match c {
        '\r' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        '\x1b' => KeyCode::Esc,
        c => KeyCode::Char(c),
    };
    Event::Key(KeyEvent::new_with_kind(code, modifiers, kind))
}

fn press(c: char) -> Event {
    key(c, KeyModifiers::NONE, KeyEventKind::Press)
}

fn release(c: char) -> Event {
    key(c, KeyModifiers::NONE, KeyEventKind::Release)
}

/// As Windows sends it: each key is released, and what the keyboard lacks is an Alt code.
fn typed(text: &str, gap: u64) -> Script {
    let events = |c: char| match c.is_ascii() {
        true => vec![(gap, press(c)), (0, release(c))],
        false => vec![(gap, release(c))],
    };
    let mut script: Script = text.chars().flat_map(events).collect();
    script[0].0 = 500;
    script
}

fn strokes(script: Script) -> Vec<UserInput> {
    let mut script = VecDeque::from(script);
    let mut keyboard = Keyboard::new(|patience: Option<Duration>| {
        let patience = patience.map(|patience| patience.as_millis() as u64);
        match (script.front_mut(), patience) {
            (None, None) => Err(std::io::ErrorKind::UnexpectedEof.into()),
            (Some((gap, _)), Some(patience)) if *gap > patience => {
                *gap -= patience;
                Ok(None)
            }
            _ => Ok(script.pop_front().map(|(_, event)| event)),
        }
    });
    std::iter::from_fn(|| keyboard.read().ok()).flatten().collect()
}

/// The keys as they are, and each burst in brackets.
fn heard(script: Script) -> String {
    let word = |stroke| match stroke {
        UserInput::Burst(burst) => format!("[{}]", burst.text()),
        UserInput::Event(event) => match event.as_key_press_event().unwrap().code {
            KeyCode::Char(c) => c.into(),
            other => format!("<{other}>"),
        },
    };
    strokes(script).into_iter().map(word).collect()
}

fn play(ui: &mut Ui, script: Script) -> &mut Ui {
    strokes(script).into_iter().for_each(|stroke| _ = ui.runtime.handle_input(stroke));
    ui
}

#[test]
fn a_burst_with_a_line_break_or_with_much_in_it_is_a_paste() {
    assert_eq!(heard(typed("2 gp\r", 0)), "[2 gp\n]");
    assert_eq!(heard(typed("Épée ×2\r\rrope\t3", 0)), "[Épée ×2\n\nrope\t3]");
    assert_eq!(heard(typed("a sack of 40 silver pieces", 0)), "[a sack of 40 silver pieces]");

    for line_feed in ['j', '\r'].map(|c| key(c, KeyModifiers::CONTROL, KeyEventKind::Press)) {
        let mut script = typed("2 gp\rrope", 0);
        script.insert(10, (0, line_feed));
        assert_eq!(heard(script), "[2 gp\nrope]");
    }

    let mut in_pieces = [typed("3 daggers\r1 ro", 0), typed("pe\r", 0), typed("q", 0)].concat();
    in_pieces[28].0 = 40;
    assert_eq!(heard(in_pieces), "[3 daggers\n1 rope\n]q");
    // Its first key may have been acted on already, but is still part of the text.
    assert!(heard(typed("12 gp\r", 1)).ends_with("[12 gp\n]"));
}

#[test]
fn fast_typing_a_held_key_and_rolled_fingers_are_keys() {
    assert_eq!(heard(typed("/3 daggers\rrope\r", 12)), "/3 daggers<Enter>rope<Enter>");
    for gap in [0, 15] {
        assert_eq!(heard(typed(&"\r".repeat(40), gap)), "<Enter>".repeat(40));
        assert_eq!(heard(typed(&("j".repeat(40) + "\r"), gap)), "j".repeat(40) + "<Enter>");
    }
    assert_eq!(heard(typed("12\r", 0)), "12<Enter>");
    assert_eq!(heard(typed(" 5 ", 0)), " 5 ");
    assert_eq!(heard(typed("/rope\r\x1b", 0)), "/rope<Enter><Esc>");
}

#[test]
fn an_alt_code_is_typed_and_no_other_release_is() {
    assert_eq!(heard(typed("Ren\u{e9}e", 90)), "Ren\u{e9}e");
    let shifted = |c, kind| key(c, KeyModifiers::SHIFT, kind);
    for (events, text) in [
        (vec![release('~'), release('\u{e9}'), release('\u{e9}')], "~\u{e9}\u{e9}"),
        (vec![press('\u{e9}'), press('t'), release('\u{e9}'), release('t')], "\u{e9}t"),
        (vec![press('a'), press('\u{e9}'), release('a'), release('\u{e9}')], "a\u{e9}"),
        (
            vec![
                shifted('T', KeyEventKind::Press),
                press('\u{e9}'),
                release('t'),
                release('\u{e9}'),
            ],
            "T\u{e9}",
        ),
        // On a French keyboard, with Shift let go early or pressed early.
        (vec![shifted('2', KeyEventKind::Press), release('\u{e9}')], "2"),
        (vec![press('3'), shifted('#', KeyEventKind::Release)], "3"),
        // The Enter that launched it, and the keys of the terminal's own Ctrl-v and Ctrl-minus.
        (vec![release('\r'), release('v'), release('-')], ""),
    ] {
        assert_eq!(heard(events.into_iter().map(|event| (90, event)).collect()), text);
    }
}

#[test]
fn a_pasted_list_is_previewed_from_the_panes_and_the_search_and_changes_nothing_elsewhere() {
    for (open, is_previewed) in [("", true), ("/", true), ("Space", false), ("a", false)] {
        let mut ui = Ui::demo();
        let before = ui.keys(open).ron();
        let screen = play(&mut ui, typed("x2 rope\rdagger 3\r", 0)).screen();
        assert_eq!((screen.contains("Import the pasted text"), ui.ron()), (is_previewed, before));
    }
}

#[test]
fn one_line_that_comes_at_once_is_still_typed_into_a_field_or_the_search() {
    let mut ui = Ui::of("");
    play(ui.keys("a m"), typed("Ren\u{e9}e\tminotaur\r", 0));
    play(&mut ui, typed("/3 torches\r", 0));
    assert_eq!(ui.party().gear("Ren\u{e9}e"), "torch×3");
    assert_eq!(ui.party().who("Ren\u{e9}e").size().to_string(), "Large");
}

#[test]
fn a_pasted_name_is_not_run_as_keys_in_a_drag_or_a_preview() {
    for open in ["Space", "8 B", "D"] {
        let mut ui = Ui::demo();
        let before = ui.keys(open).screen();
        assert_eq!(play(&mut ui, typed("healing potion (minor)", 0)).screen(), before, "{open}");
    }
}
