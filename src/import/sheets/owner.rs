//! Whose gear a sheet lists, and where the party keeps that gear.

use crate::import::intake::Intake;
use crate::model::{
    HolderId, IncomingStack, Landing, Located, OwnerTag, Party, Refusal, Spot, StackId,
};

/// Whose gear a sheet lists.
#[derive(Clone, Copy)]
pub struct SheetOwner {
    pub holder: HolderId,
    pub tag: OwnerTag,
    /// The container that holds all the gear, if the sheet is the party's stash.
    pub stash: Option<StackId>,
}

impl SheetOwner {
    fn spot(self) -> Spot {
        Spot { holder: self.holder, landing: self.stash.map_or(Landing::Natural, Landing::Inside) }
    }

    /// Gives the stack this owner, and keeps its investment exactly as the sheet has it.
    pub fn mark_as_owned(self, mut new: IncomingStack) -> IncomingStack {
        (new.stack.owner, new.invested) = (Some(self.tag), Some(new.stack.invested));
        new
    }

    /// Delivers the gear. Whatever the sheet marks as dropped goes to the ground.
    pub fn hand_over(
        self,
        gear: Vec<IncomingStack>,
        intake: &mut Intake<'_>,
    ) -> Result<(), Refusal> {
        let (dropped, gear): (Vec<_>, _) = gear
            .into_iter()
            .map(|new| self.mark_as_owned(new))
            .partition(|new| new.stack.former_place.is_some());
        if !dropped.is_empty() && intake.party().ground().is_none() {
            intake.add_holders(vec![intake.party().new_ground()])?;
        }
        let ground = intake.party().ground().map_or(self.spot(), |ground| Spot::on(ground.id));
        intake.deliver(vec![(gear, self.spot()), (dropped, ground)])
    }

    /// The party's stacks that the sheet may list, the character's first. Each comes with whether it
    /// is the character's own, rather than carried for someone else.
    pub fn stacks(self, party: &Party) -> impl Iterator<Item = (Located<'_>, bool)> {
        let others = party.holders().filter(move |holder| holder.id != self.holder);
        let all = party.holder(self.holder).into_iter().chain(others).flat_map(Located::all);
        all.filter_map(move |located| {
            let is_here = located.holder.id == self.holder;
            let is_in_stash = |stash| located.ancestors.iter().any(|host| host.id == stash);
            let is_own = located.tag() == OwnerTag::Creature(self.holder) && self.stash.is_none()
                || is_here && located.tag() == self.tag;
            (self.stash.is_none_or(is_in_stash) && (is_own || is_here)).then_some((located, is_own))
        })
    }
}
