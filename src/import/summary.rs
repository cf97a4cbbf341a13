//! What an import did, and what it wants the user to look at.

use std::sync::Arc;

use crate::model::{Game, Item};
use crate::text::number::counted;

#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// A line for each holder or catalog.
    pub done: Vec<String>,
    /// What was assumed or passed over.
    pub remarks: Vec<String>,
    /// The new items of the party's own, for names that matched nothing.
    pub unmatched: Vec<Arc<Item>>,
    /// Rows of gear, money aside, and how many of them matched the catalog.
    pub rows: usize,
    pub matched: usize,
    /// Some loot named no holder; some character kept the party's gear. Options would change these.
    pub has_loose_loot: bool,
    pub kept_gear: bool,
    /// A source says that it is for the other game, or for this one.
    pub(super) other_game: bool,
    pub(super) names_this_game: bool,
}

impl Summary {
    /// Ends with the list of what did not match.
    pub fn lines(&self, game: Game) -> Vec<String> {
        let mut lines = self.done.clone();
        if self.rows > 0 {
            lines.push(format!(
                "{} of {} matched the catalog.",
                self.matched,
                counted(self.rows, "item row")
            ));
        }
        lines.extend(self.remarks.iter().map(|remark| format!("Note: {remark}.")));
        if !self.unmatched.is_empty() {
            lines.push("Not in the catalog, so now items of the party's own:".into());
        }
        lines.extend(self.unmatched.iter().map(|item| {
            let price =
                item.price.map(|price| format!(", {}", price.show(game))).unwrap_or_default();
            format!(
                "  {}: Bulk {}{}{price}",
                item.name,
                item.bulk,
                if item.guessed { " (guessed)" } else { "" }
            )
        }));
        lines
    }
}
