//! The Bulk of one stack, as a row of a list shows it.

use super::Pocket;
use super::tally::Tally;
use crate::model::party::{Carry, Located, Rules};
use crate::model::units::{Load, Size};

/// The Bulk figures of one row. No Bulk is `-`, as in the rulebooks.
pub struct RowBulk {
    /// The Bulk to a Medium carrier, including attachments but not contents.
    pub listed: String,
    /// The Bulk to its actual carrier, if that is different.
    pub counted: Option<String>,
}

impl Located<'_> {
    pub fn bulk(&self, rules: Rules) -> RowBulk {
        let stack = self.stack;
        let is_first_worn = || {
            self.holder
                .worn()
                .find(|worn| worn.item.id == stack.item.id)
                .is_some_and(|w| w.id == stack.id)
        };
        let is_worn = self.is_on_body()
            && stack.carry == Carry::Worn
            && stack.item.bulk_carried.is_some()
            && is_first_worn();
        let tally = Tally::new(rules);
        let mut pocket = Pocket::default();
        match self.host() {
            Some(host) => pocket.put(tally.portion(stack, host.qty.into(), false, true)),
            None => tally
                .without_contents(stack, stack.qty, is_worn, &mut |portion| pocket.put(portion)),
        }
        let show = |load: Load| if load == Load::ZERO { "-".into() } else { load.to_string() };
        let listed = pocket.sum(Size::Medium);
        let counted = pocket.sum(self.holder.size());
        let is_weighed =
            !self.ancestors.iter().any(|outer| outer.item.is_extradimensional_container());
        RowBulk {
            listed: show(listed),
            counted: (listed != counted && is_weighed).then(|| show(counted)),
        }
    }
}
