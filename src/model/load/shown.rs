//! The Bulk of one stack, as a row of a list shows it.

use super::Pocket;
use super::tally::Tally;
use crate::model::party::{Carry, Found, Rules};
use crate::model::units::{Load, Size};

/// `-` for nothing, as the books write it.
pub struct RowBulk {
    /// As Medium counts it, with its attachments and without its contents.
    pub own: String,
    /// As its carrier counts it, where that is different.
    pub counted: Option<String>,
}

impl Found<'_> {
    pub fn bulk(&self, rules: Rules) -> RowBulk {
        let stack = self.stack;
        let is_first_worn = || {
            self.holder
                .worn()
                .find(|worn| worn.item.id == stack.item.id)
                .is_some_and(|w| w.id == stack.id)
        };
        let donned = self.is_on_body()
            && stack.carry == Carry::Worn
            && stack.item.bulk_carried.is_some()
            && is_first_worn();
        let (tally, mut pocket) = (Tally::new(rules), Pocket::default());
        match self.host() {
            Some(host) => pocket.put(tally.portion(stack, host.qty.into(), false, true)),
            None => tally.shell(stack, stack.qty, donned, &mut |portion| pocket.put(portion)),
        }
        let show = |load: Load| if load == Load::ZERO { "-".into() } else { load.to_string() };
        let (own, counted) = (pocket.sum(Size::Medium), pocket.sum(self.holder.size()));
        let is_weighed = !self.around.iter().any(|outer| outer.item.is_space());
        RowBulk { own: show(own), counted: (own != counted && is_weighed).then(|| show(counted)) }
    }
}
