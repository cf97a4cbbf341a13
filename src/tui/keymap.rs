//! Keys, and which command each one runs once the user's settings are applied to the table.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::command::{self, Command, Context, Row, TABLE};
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

    /// Whether a text field has a use for it that no command may take away.
    pub fn is_for_typing(self) -> bool {
        use KeyCode::{Delete, End, Home, Left, Right};
        self.character().is_some() || matches!(self.code, Left | Right | Home | End | Delete)
    }

    pub fn event(self) -> KeyEvent {
        KeyEvent::new(self.code, self.modifiers)
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        // Shift is in the character already, and Windows reports AltGr as Ctrl and Alt together.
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
                .is_some_and(|own| own.replace('+', "-").eq_ignore_ascii_case(prefix))
        };
        let (bare, modifiers) = PREFIXES
            .iter()
            .find(has_prefix)
            .map_or((name, KeyModifiers::NONE), |&(prefix, held)| (&name[prefix.len()..], held));
        let named =
            NAMES.iter().find(|(own, _)| own.eq_ignore_ascii_case(bare)).map(|&(_, code)| code);
        let function = bare
            .strip_prefix(['F', 'f'])
            .and_then(|number| number.parse().ok())
            .filter(|n| (1..=24).contains(n));
        let case =
            |c: char| if modifiers == KeyModifiers::CONTROL { c.to_ascii_lowercase() } else { c };
        let code =
            named.or(function.map(KeyCode::F)).or(bare.parse().ok().map(case).map(KeyCode::Char));
        code.map(|code| Self { code, modifiers })
            .ok_or_else(|| text::unknown("key", name, NAMES.map(|(name, _)| name)))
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

type NamedKeys = (&'static Row, Vec<String>);

#[derive(Clone)]
pub struct Keymap {
    /// The keys of each row of the table.
    bindings: Vec<(&'static Row, Vec<Key>)>,
}

impl Default for Keymap {
    fn default() -> Self {
        let bind = |row: &'static Row| (row, row.keys.split(' ').flat_map(str::parse).collect());
        Self { bindings: command::rows().map(bind).collect() }
    }
}

impl Keymap {
    /// The table's keys, with those of the named commands replaced. A key that the user gives to
    /// one command is taken from any other that had it in the same place.
    pub fn with(rebound: &BTreeMap<String, Vec<String>>) -> Result<Self, String> {
        let mut keymap = Self::default();
        let mut taken: Vec<(&Row, Key)> = Vec::new();
        let overlap = |a: &Row, b: &Row| {
            a.command != b.command && a.contexts.iter().any(|own| b.contexts.contains(own))
        };
        for (name, keys) in rebound {
            let command: Command = text::word("command", name)?;
            let keys = keys.iter().map(|key| key.parse()).collect::<Result<Vec<Key>, _>>()?;
            for (row, bound) in keymap.bindings.iter_mut().filter(|(row, _)| row.command == command)
            {
                if let Some((other, key)) =
                    taken.iter().find(|(other, key)| overlap(row, other) && keys.contains(key))
                {
                    return Err(format!(
                        "the key {key} is given to both {} and {command}",
                        other.command
                    ));
                }
                bound.clone_from(&keys);
                taken.extend(keys.iter().map(|&key| (*row, key)));
            }
        }
        for (row, bound) in &mut keymap.bindings {
            bound.retain(|key| !taken.iter().any(|(other, own)| own == key && overlap(row, other)));
        }
        Ok(keymap)
    }

    fn within(&self, context: Context) -> impl Iterator<Item = &(&'static Row, Vec<Key>)> {
        self.bindings.iter().filter(move |(row, _)| row.contexts.contains(&context))
    }

    /// The command, and which of its keys this is: the third key of `Jump` means the third holder.
    pub(super) fn command(&self, context: Context, key: Key) -> Option<(Command, usize)> {
        self.within(context)
            .find_map(|(row, keys)| Some((row.command, keys.iter().position(|&own| own == key)?)))
    }

    pub(super) fn keys(&self, context: Context, command: Command) -> &[Key] {
        self.within(context).find(|(row, _)| row.command == command).map_or(&[], |(_, keys)| keys)
    }

    /// The key and the words for the footer, if it has a key that works here.
    pub(super) fn hint(
        &self,
        context: Context,
        command: Command,
    ) -> Option<(String, &'static str)> {
        let (row, keys) = self.within(context).find(|(row, _)| row.command == command)?;
        let key =
            keys.iter().find(|key| context != Context::Search || key.character().is_none())?;
        let name = match (command, key.code) {
            (Command::Jump, _) => format!("{key}-{}", keys.last()?),
            (Command::Down, KeyCode::Down) => "↑↓".into(),
            (Command::Right, KeyCode::Right) if context == Context::Form => "←→".into(),
            (_, KeyCode::Right) => "→".into(),
            (_, KeyCode::Left) => "←".into(),
            _ => key.to_string(),
        };
        Some((name, row.hint))
    }

    /// The key to name in a sentence.
    pub(super) fn name(&self, command: Command) -> String {
        let keys = self
            .bindings
            .iter()
            .filter(|(row, _)| row.command == command)
            .flat_map(|(_, keys)| keys);
        keys.map(Key::to_string).next().unwrap_or_else(|| format!("the command {command}"))
    }

    /// Each group of the table, with each row's keys by name.
    pub(super) fn groups(&self) -> Vec<(&'static str, Vec<NamedKeys>)> {
        let mut bindings = self.bindings.iter().map(|(row, keys)| match &keys[..] {
            [first, .., last] if row.command == Command::Jump => {
                (*row, vec![format!("{first}-{last}")])
            }
            keys => (*row, keys.iter().map(Key::to_string).collect()),
        });
        TABLE
            .iter()
            .map(|(title, rows)| (*title, bindings.by_ref().take(rows.len()).collect()))
            .collect()
    }

    /// The key tables of `docs/keys.md`.
    pub fn markdown(&self) -> String {
        let mut out = String::new();
        for (title, rows) in self.groups() {
            out += &format!("\n## {title}\n\n| Key | Does | Name |\n|---|---|---|\n");
            for (row, keys) in rows {
                out += &format!("| `{}` | {} | `{}` |\n", keys.join("` `"), row.help, row.command);
            }
        }
        out
    }
}
