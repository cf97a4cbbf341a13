//! The one table of commands. Dispatch, the footer, help, the palette and `docs/keys.md` all read it.

use strum::{Display, VariantArray};

/// Its name in snake case is what the settings file rebinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Command {
    Up,
    Down,
    Left,
    Right,
    Next,
    Previous,
    First,
    Last,
    PageUp,
    PageDown,
    Jump,
    JumpGround,
    Grab,
    Confirm,
    Back,
    Force,
    More,
    Fewer,
    Count,
    Mark,
    Search,
    Find,
    Filter,
    Resize,
    NewItem,
    Add,
    Edit,
    Delete,
    Wear,
    Ready,
    Drop,
    GiveBack,
    Away,
    Buy,
    Sell,
    Money,
    Explain,
    ExplainHolder,
    Pin,
    Balance,
    Copy,
    CopyParty,
    Rules,
    Undo,
    Redo,
    Save,
    SaveAs,
    Open,
    New,
    Palette,
    Help,
    Suspend,
    Quit,
}

/// Where a key is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Browse,
    Drag,
    Search,
    Plan,
    Form,
    /// Menus, pickers and pages of text.
    List,
    Path,
}

pub struct Row {
    pub command: Command,
    pub contexts: &'static [Context],
    /// Separated by spaces.
    pub keys: &'static str,
    /// For the footer.
    pub hint: &'static str,
    pub help: &'static str,
}

impl Row {
    /// The palette leaves out the keys that only steer: nobody looks for them by name.
    pub fn is_in_palette(&self) -> bool {
        let steers = matches!(
            self.command,
            C::Up
                | C::Down
                | C::Left
                | C::Right
                | C::Next
                | C::Previous
                | C::First
                | C::Last
                | C::PageUp
                | C::PageDown
                | C::Jump
                | C::Back
                | C::Palette
        );
        self.contexts.contains(&Browse) && !steers
    }
}

const fn row(
    command: Command,
    contexts: &'static [Context],
    keys: &'static str,
    hint: &'static str,
    help: &'static str,
) -> Row {
    Row { command, contexts, keys, hint, help }
}

use Command as C;
use Context::{Browse, Drag, Form, List, Path, Plan, Search};

const ALL: &[Context] = &[Browse, Drag, Search, Plan, Form, List, Path];
const LISTS: &[Context] = &[Browse, Drag, Search, Plan, List, Path];

#[rustfmt::skip]
pub const TABLE: &[(&str, &[Row])] = &[
    ("Moving around", &[
        row(C::Up, ALL, "Up k", "up", "Move up"),
        row(C::Down, ALL, "Down j", "move", "Move down"),
        row(C::Left, &[Browse], "Left h", "creatures", "Go to the pane on the left"),
        row(C::Right, &[Browse], "Right l", "gear", "Go to the pane on the right"),
        row(C::Next, &[Browse], "Tab", "pane", "Go to the next pane"),
        row(C::Previous, &[Browse], "Shift-Tab", "pane", "Go to the previous pane"),
        row(C::First, LISTS, "Home g", "first", "Go to the first row"),
        row(C::Last, LISTS, "End G", "last", "Go to the last row"),
        row(C::PageUp, LISTS, "PgUp", "page up", "Move up a page"),
        row(C::PageDown, LISTS, "PgDn", "page down", "Move down a page"),
        row(C::Jump, &[Browse, Drag], "1 2 3 4 5 6 7 8 9", "holder", "Jump to that holder, also during a drag"),
        row(C::JumpGround, &[Browse, Drag], "0", "ground", "Jump to the ground, also during a drag"),
        row(C::Find, &[Browse], "f", "find", "Find in the party: who has the rope?"),
    ]),
    ("Dragging", &[
        row(C::Grab, &[Browse], "Space", "grab", "Grab gear, a catalog item or a creature"),
        row(C::Grab, &[Drag], "Space Enter", "drop", "Drop it"),
        row(C::Right, &[Drag], "Right l", "into", "Go into the target's containers, or onto a weapon"),
        row(C::Left, &[Drag], "Left h", "out", "Come back out of the containers"),
        row(C::Next, &[Drag], "Tab", "how", "How it lands: held, carried, dragged; riding, pulling"),
        row(C::More, &[Drag], "+ =", "more", "Take one more"),
        row(C::Fewer, &[Drag], "-", "fewer", "Take one fewer"),
        row(C::Count, &[Drag], "#", "how many", "Type how many"),
        row(C::Force, &[Drag], "!", "force", "Drop it though the rules refuse"),
        row(C::Back, &[Drag], "Esc", "put back", "Put it back"),
    ]),
    ("Gear", &[
        row(C::Mark, &[Browse], "v", "mark", "Mark a row; commands then act on all the marked"),
        row(C::Confirm, &[Browse], "Enter", "add", "Fold a container; in the catalog, add the item"),
        row(C::More, &[Browse], "+ =", "more", "Add one to the quantity"),
        row(C::Fewer, &[Browse], "-", "fewer", "Take one from the quantity; at 0 the stack goes"),
        row(C::Count, &[Browse], "#", "quantity", "Type the quantity"),
        row(C::Wear, &[Browse], "w", "wear", "Wear, put away, or take off"),
        row(C::Ready, &[Browse], "r", "ready", "Ready in hand, change grip, or swap"),
        row(C::Drop, &[Browse], "x", "to ground", "Drop to the ground"),
        row(C::GiveBack, &[Browse], "X", "give back", "Give things back to their owners"),
        row(C::Pin, &[Browse], "p", "pin", "Pin, so that no plan moves it"),
        row(C::Explain, &[Browse], "i", "why", "Explain this number"),
        row(C::ExplainHolder, &[Browse], "I", "why", "Explain the selected holder's load"),
        row(C::Force, &[Browse, Search], "!", "problems", "Force what was just refused; otherwise list problems"),
    ]),
    ("The party", &[
        row(C::Add, &[Browse], "a", "add", "Add a member, mount, vehicle, place or item of your own"),
        row(C::Edit, &[Browse], "e", "edit", "Edit the stack, holder or item of your own"),
        row(C::Delete, &[Browse], "d Delete", "delete", "Delete the stack, holder or item of your own"),
        row(C::Away, &[Browse], "A", "away", "Mark the holder away (stabled, at the inn), or back"),
        row(C::Rules, &[Browse], "R", "rules", "Edit the party's name and house rules"),
        row(C::Balance, &[Browse], "B", "balance", "Balance the party; on a place, take the best of it"),
        row(C::Sell, &[Browse], "s", "sell", "Sell"),
        row(C::Money, &[Browse], "$", "money", "Pay, receive, split or change money"),
        row(C::Copy, &[Browse], "y", "copy", "Copy the holder for chat, as players may see it"),
        row(C::CopyParty, &[Browse], "Y", "copy party", "Copy the party for chat, as players may see it"),
    ]),
    ("The catalog", &[
        row(C::Search, &[Browse], "/", "search", "Search the catalog; a count may lead: 3 dagger, 250 gp"),
        row(C::Confirm, &[Search], "Enter", "add", "Add it, and stay in the search"),
        row(C::Next, &[Search], "Tab", "list", "Stop typing and keep the results, to grab from them"),
        row(C::Buy, &[Browse, Search], "b Ctrl-b", "buy", "Buy it"),
        row(C::Resize, &[Browse, Search], "t Ctrl-t", "size", "Change the size that gear is offered in"),
        row(C::Filter, &[Browse, Search], "F Ctrl-f", "filter", "Filter by category, level and Price"),
        row(C::NewItem, &[Search], "Ctrl-e", "new item", "Make what is typed an item of your own"),
    ]),
    ("Plans", &[
        row(C::Confirm, &[Plan], "Enter", "apply", "Apply the plan"),
        row(C::Delete, &[Plan], "d x Delete", "strike out", "Strike out a move, and plan the rest again"),
        row(C::Undo, &[Plan], "u", "unstrike", "Bring back the last move struck out"),
        row(C::Next, &[Plan], "Tab", "other plan", "Switch to the plan that accepts being encumbered"),
        row(C::Explain, &[Plan], "i", "details", "Read the advice and what is left behind, in full"),
    ]),
    ("Forms and menus", &[
        row(C::Confirm, &[Form, List, Path], "Enter", "accept", "Accept"),
        row(C::Next, &[Form], "Tab", "next field", "Go to the next field"),
        row(C::Previous, &[Form], "Shift-Tab", "previous", "Go to the previous field"),
        row(C::Right, &[Form], "Right", "change", "Next choice; its first letter picks one too"),
        row(C::Left, &[Form], "Left", "change", "Previous choice"),
        row(C::Next, &[Path], "Tab", "complete", "Complete a path"),
    ]),
    ("Files and the rest", &[
        row(C::Undo, &[Browse], "u", "undo", "Undo"),
        row(C::Redo, &[Browse], "U Ctrl-r", "redo", "Redo"),
        row(C::Save, &[Browse, Search], "Ctrl-s", "save", "Save"),
        row(C::SaveAs, &[Browse], "S", "save as", "Save as"),
        row(C::Open, &[Browse, Search], "Ctrl-o", "open", "Open a party, or import a sheet or loot"),
        row(C::New, &[Browse, Search], "Ctrl-n", "new", "Start a new party"),
        row(C::Palette, &[Browse], ":", "commands", "Find a command by name"),
        row(C::Help, &[Browse, Drag, Plan], "? F1", "help", "Show the keys"),
        row(C::Back, &[Browse, Search, Plan, Form, List, Path], "Esc", "back", "Back out one layer, never losing work"),
        row(C::Suspend, ALL, "Ctrl-z", "suspend", "Suspend to the shell"),
        row(C::Quit, ALL, "q Ctrl-c", "quit", "Quit, asking if there is unsaved work"),
    ]),
];

pub fn rows() -> impl Iterator<Item = &'static Row> {
    TABLE.iter().flat_map(|(_, rows)| rows.iter())
}
