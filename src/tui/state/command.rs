//! The type of a command. The commands themselves are in `commands/`.

use super::{App, Screen};

/// What is on top when a key is pressed, which decides what the key means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Browse,
    Drag,
    Search,
    Plan,
    Share,
    Days,
    Ledger,
    Wealth,
    Treasure,
    /// What to change on the players' sheets.
    Changes,
    /// The links for the players' phones.
    Phones,
    /// The preview of a rolled hoard.
    Roll,
    /// The preview of an import.
    Import,
    /// Finding a thing in the party.
    Find,
    Form,
    /// Menus, pickers and pages of text.
    List,
    Path,
    /// Waiting for background work.
    Wait,
}

/// One row of the command table. Key dispatch, the footer, the help, the palette and `docs/keys.md`
/// all read it.
pub struct Command {
    /// The name that the settings file rebinds it by. Commands for different contexts may share
    /// one.
    pub name: &'static str,
    /// Its default keys, separated by spaces. A rare command has none, and is found in the menu.
    pub keys: &'static str,
    /// A word or two for the footer.
    pub hint: &'static str,
    pub help: &'static str,
    /// Other words that people might look for it by, separated by spaces.
    pub words: &'static str,
    pub contexts: &'static [Context],
    /// If set, it applies only on this screen, and there it overrides other commands with the same
    /// keys.
    pub screen: Option<Screen>,
    /// Returns the reason if the command cannot do anything now.
    pub applies: fn(&App) -> Result<(), String>,
    pub run: fn(&mut App),
    /// False for keys that only move the cursor, which nobody looks up by name.
    pub is_in_palette: bool,
    /// Whether each key means a different number: the first holder, the second, and so on.
    pub is_numbered: bool,
}

impl Command {
    /// The defaults for a row: a command of the panes that always applies.
    pub const USUAL: Self = Self {
        name: "",
        keys: "",
        hint: "",
        help: "",
        words: "",
        contexts: &[Context::Browse],
        screen: None,
        applies: |_| Ok(()),
        run: |_| {},
        is_in_palette: true,
        is_numbered: false,
    };

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Commands under one heading of the help.
pub type Group = (&'static str, &'static [&'static Command]);
