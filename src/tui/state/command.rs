//! What a command is. The commands themselves are in `commands/`.

use super::{App, Screen};

/// Where a key is pressed.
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
    /// The preview of an import.
    Import,
    /// Finding a thing in the party.
    Find,
    Form,
    /// Menus, pickers and pages of text.
    List,
    Path,
    /// Work that takes long.
    Wait,
}

/// One row of the table. Dispatch, the footer, help, the palette and `docs/keys.md` all read it.
pub struct Command {
    /// What the settings file rebinds. Rows for different contexts may share one.
    pub name: &'static str,
    /// Separated by spaces.
    pub keys: &'static str,
    /// For the footer.
    pub hint: &'static str,
    pub help: &'static str,
    pub contexts: &'static [Context],
    /// On this screen alone, where it takes its keys from any other row.
    pub screen: Option<Screen>,
    /// Why it would do nothing now, if it would.
    pub applies: fn(&App) -> Result<(), String>,
    pub run: fn(&mut App),
    /// Keys that only steer are left out: nobody looks for them by name.
    pub is_in_palette: bool,
    /// Each of its keys means something else: the first, the second, and so on.
    pub is_numbered: bool,
}

impl Command {
    /// What a row starts from: a command of the panes that always applies.
    pub const USUAL: Self = Self {
        name: "",
        keys: "",
        hint: "",
        help: "",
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
