//! The holders in the order that they are shown, and the lines of the creatures pane. Drawing, the
//! cursor and the mouse all use these.

use super::{App, Drag, Screen};
use crate::model::{Game, Holder};

/// One line of the creatures pane.
#[derive(Clone, Copy)]
pub enum RosterLine<'a> {
    Heading(&'static str),
    /// The heading of the prepared places, which are listed only while the cursor is on one of them.
    Prepared {
        first: &'a Holder,
        count: usize,
        is_folded: bool,
    },
    /// Holds its index in the roster, which gives its number key.
    Name(usize, &'a Holder),
    Bar(&'a Holder),
    /// The name and the bar in one line, when there is no room for two.
    Compact(usize, &'a Holder),
}

impl<'a> RosterLine<'a> {
    pub fn holder(self) -> Option<&'a Holder> {
        match self {
            Self::Heading(_) | Self::Prepared { .. } => None,
            Self::Name(_, holder) | Self::Bar(holder) | Self::Compact(_, holder) => Some(holder),
        }
    }
}

/// The parts of the roster, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Party,
    Mounts,
    Places,
    /// Rooms that were revealed and have been emptied. One is listed only while the cursor is on it.
    Emptied,
    /// Hidden places, and revealed rooms in which only hidden things are left.
    Prepared,
}

impl Section {
    pub fn of(holder: &Holder) -> Self {
        match holder.is_cleared() {
            _ if holder.is_member() => Self::Party,
            _ if !holder.is_place() => Self::Mounts,
            true if holder.stacks.is_empty() && !holder.is_hidden() => Self::Emptied,
            false if !holder.is_hidden() => Self::Places,
            _ => Self::Prepared,
        }
    }

    /// Whether its holders have digit keys.
    pub fn is_numbered(self) -> bool {
        self <= Self::Places
    }

    fn heading(self, game: Game) -> &'static str {
        match self {
            Self::Party => "Party",
            Self::Mounts if game == Game::Starfinder => "Companions and vehicles",
            Self::Mounts => "Mounts and vehicles",
            Self::Places | Self::Emptied | Self::Prepared => "Places",
        }
    }
}

/// Every holder, listed or not, and the ground that a drag offers.
pub fn all_holders(app: &App) -> Vec<&Holder> {
    let new_ground = app.layers.drag().and_then(Drag::new_ground);
    let mut holders: Vec<&Holder> = app.party().holders().chain(new_ground).collect();
    holders.sort_by_key(|holder| Section::of(holder));
    holders
}

/// The holders that the digit keys count through.
pub fn numbered_holders(app: &App) -> Vec<&Holder> {
    let mut holders = all_holders(app);
    holders.retain(|holder| Section::of(holder).is_numbered());
    holders
}

/// The holders that the cursor moves through. The overview has no columns for prepared places.
pub fn roster(app: &App) -> Vec<&Holder> {
    let shown = app.shown_holder().map(|holder| holder.id);
    let mut holders = all_holders(app);
    let is_listed = |holder: &Holder| match Section::of(holder) {
        _ if [shown, app.panes.holder()].contains(&Some(holder.id)) => true,
        Section::Prepared => app.panes.screen() == Screen::Loadout,
        section => section.is_numbered(),
    };
    if holders.iter().any(|holder| is_listed(holder)) {
        holders.retain(|holder| is_listed(holder));
    }
    holders
}

/// The roomiest layout that fits in `height` lines, or else the tightest. Unfolding the prepared
/// places scrolls the pane, and does not change its layout.
pub fn roster_lines(app: &App, height: u16) -> Vec<RosterLine<'_>> {
    let roster = roster(app);
    let (known, prepared) =
        roster.split_at(roster.partition_point(|holder| Section::of(holder) != Section::Prepared));
    let heading = |holder| Section::of(holder).heading(app.party().game);
    let height = usize::from(height).saturating_sub(prepared.len().min(1));
    let mut lines = Vec::new();
    for (index, &holder) in known.iter().enumerate() {
        if index == 0 || heading(known[index - 1]) != heading(holder) {
            lines.push(RosterLine::Heading(heading(holder)));
        }
        lines.push(RosterLine::Name(index, holder));
        lines.extend((!holder.is_place()).then_some(RosterLine::Bar(holder)));
    }
    if lines.len() > height {
        lines.retain(|line| line.holder().is_some());
    }
    if lines.len() > height {
        lines = known
            .iter()
            .enumerate()
            .map(|(index, holder)| RosterLine::Compact(index, holder))
            .collect();
    }
    if let Some(first) = prepared.first() {
        let is_folded =
            app.shown_holder().is_none_or(|shown| Section::of(shown) != Section::Prepared);
        lines.push(RosterLine::Prepared { first, count: prepared.len(), is_folded });
        let rooms = prepared.iter().zip(known.len()..).filter(|_| !is_folded);
        lines.extend(rooms.map(|(room, index)| RosterLine::Name(index, room)));
    }
    lines
}
