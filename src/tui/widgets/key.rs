//! A key, and its name in the settings and on the screen.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    code: KeyCode,
    modifiers: KeyModifiers,
}

const NAMES: [(&str, KeyCode); 16] = [
    ("Space", KeyCode::Char(' ')),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Shift-Tab", KeyCode::BackTab),
    ("Backspace", KeyCode::Backspace),
    ("Delete", KeyCode::Delete),
    ("Insert", KeyCode::Insert),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PgUp", KeyCode::PageUp),
    ("PgDn", KeyCode::PageDown),
];

const PREFIXES: [(&str, KeyModifiers); 2] =
    [("Ctrl-", KeyModifiers::CONTROL), ("Alt-", KeyModifiers::ALT)];

impl Key {
    /// The character that it types, if it types one.
    pub fn character(self) -> Option<char> {
        self.code.as_char().filter(|_| self.modifiers.is_empty())
    }

    /// Whether a text field needs this key, in which case no command may take it.
    pub fn is_for_typing(self) -> bool {
        use KeyCode::{Delete, End, Home, Left, Right};
        self.character().is_some() || matches!(self.code, Left | Right | Home | End | Delete)
    }

    pub fn code(self) -> KeyCode {
        self.code
    }

    pub fn event(self) -> KeyEvent {
        KeyEvent::new(self.code, self.modifiers)
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        // Shift is already in the character, and Windows reports AltGr as Ctrl and Alt together.
        let both = KeyModifiers::CONTROL | KeyModifiers::ALT;
        let modifiers =
            Some(event.modifiers & both).filter(|&held| held != both).unwrap_or(KeyModifiers::NONE);
        Self { code: event.code, modifiers }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let has_prefix = |(prefix, _): &&(&str, _)| {
            name.get(..prefix.len())
                .is_some_and(|start| start.replace('+', "-").eq_ignore_ascii_case(prefix))
        };
        let (bare, modifiers) = PREFIXES
            .iter()
            .find(has_prefix)
            .map_or((name, KeyModifiers::NONE), |&(prefix, held)| (&name[prefix.len()..], held));
        let named =
            NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(bare)).map(|&(_, code)| code);
        let function = bare
            .strip_prefix(['F', 'f'])
            .and_then(|number| number.parse().ok())
            .filter(|n| (1..=24).contains(n));
        let case =
            |c: char| if modifiers == KeyModifiers::CONTROL { c.to_ascii_lowercase() } else { c };
        let code =
            named.or(function.map(KeyCode::F)).or(bare.parse().ok().map(case).map(KeyCode::Char));
        code.map(|code| Self { code, modifiers })
            .ok_or_else(|| text::unknown_word_message("key", name, NAMES.map(|(name, _)| name)))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = PREFIXES
            .iter()
            .find(|(_, held)| self.modifiers == *held)
            .map_or("", |(prefix, _)| prefix);
        match NAMES.iter().find(|(_, code)| *code == self.code) {
            Some((name, _)) => write!(f, "{prefix}{name}"),
            None => write!(f, "{prefix}{}", self.code),
        }
    }
}
