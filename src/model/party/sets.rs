//! What a creature has in hand, under a name, so that it can go back to that (section 6).

use std::sync::Arc;

use super::{HandPairs, Holder, Located, OwnerTag, Party, Stack, StackId};
use crate::model::units::Game;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HandSet {
    pub name: String,
    /// Those of the active pair of hands first.
    pub grips: Vec<Grip>,
}

/// One held thing. Stacks come and go, so it is known by what it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grip {
    pub item: Arc<str>,
    /// With its runes, which tells one longsword from another.
    pub title: String,
    pub hands: u32,
}

impl HandSet {
    /// What the creature holds now.
    pub fn in_hand(name: &str, holder: &Holder, game: Game) -> Self {
        let pairs = HandPairs::of(holder, game);
        let mut held: Vec<&Stack> = holder.stacks.iter().filter(|s| s.carry.hands() > 0).collect();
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
    /// The likest thing that the creature has, or has dropped, other than those in `taken`.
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
