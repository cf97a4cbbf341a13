//! Hand sets: named lists of what a creature holds, so that it can take them up again
//! (`docs/rules.md`, section 6).

use std::sync::Arc;

use super::{HandPairs, Holder, Located, OwnerTag, Party, Stack, StackId};
use crate::model::units::Game;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HandSet {
    pub name: String,
    /// What is held, starting with the active pair of hands.
    pub grips: Vec<Grip>,
}

/// One held thing. It is stored by item and title, because stack ids do not last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grip {
    pub item: Arc<str>,
    /// The title includes the runes, which tell one longsword from another.
    pub title: String,
    pub hands: u32,
}

impl HandSet {
    /// Makes a set of what the creature holds now.
    pub fn in_hand(name: &str, holder: &Holder, game: Game) -> Self {
        let pairs = HandPairs::of(holder, game);
        let mut held: Vec<&Stack> = holder.held().collect();
        held.sort_by_key(|stack| pairs.as_ref().and_then(|pairs| pairs.inactive_pair_of(stack.id)));
        let grip = |stack: &Stack| Grip {
            item: stack.item.id.clone(),
            title: stack.title(),
            hands: stack.carry.hands(),
        };
        Self { name: name.into(), grips: held.into_iter().map(grip).collect() }
    }
}

impl Grip {
    /// Finds the best match among what the creature has or has dropped, leaving out the stacks in
    /// `taken`.
    pub fn find<'a>(
        &self,
        holder: &'a Holder,
        party: &'a Party,
        taken: &[StackId],
    ) -> Option<Located<'a>> {
        let dropped = party.ground().map(Located::all).unwrap_or_default().into_iter();
        let dropped = dropped.filter(|located| located.tag() == OwnerTag::Creature(holder.id));
        let all = Located::all(holder).into_iter().chain(dropped);
        all.filter(|located| {
            located.stack.item.id == self.item && !taken.contains(&located.stack.id)
        })
        .min_by_key(|located| {
            (located.stack.title() != self.title, !located.is_in_hand(), !located.is_on_body())
        })
    }
}
