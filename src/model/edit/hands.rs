//! Wearing, readying and dropping: the things done with one key in a fight.

use super::owners::Terms;
use super::{Draft, Landing, Pick, Spot};
use crate::model::validate::ensure;
use crate::model::{Carry, Category, HolderId, Refusal, Stack, StackId};

impl Draft<'_> {
    fn carry_as(&mut self, pick: Pick, holder: HolderId, carry: Carry) -> Result<String, Refusal> {
        self.shift(pick, Spot { holder, landing: Landing::As(carry) }, Terms::Loan)
    }

    pub(super) fn wear(&mut self, id: StackId) -> Result<(), Refusal> {
        let found = self.find(id)?;
        let (holder, stack) = (found.holder, found.stack);
        let (wearer, who, mut pick) = (holder.id, holder.name.clone(), Pick::all(stack));
        ensure(holder.creature().is_some(), || {
            format!("nothing is worn on a {}", holder.kind_word())
        })?;
        let carry = Some(stack.carry).filter(|_| found.is_on_body());
        if carry == Some(Carry::Worn) {
            let what = self.carry_as(pick, wearer, Carry::Carried)?;
            return self.say(format!("{who} takes off {what}, and carries it"));
        }
        if let Some(slot) = stack.item.slot() {
            pick.qty = 1;
            let rival = holder.worn().find(|worn| worn.item.slot() == Some(slot)).map(Pick::all);
            if let Some(rival) = rival {
                let what = self.carry_as(rival, wearer, Carry::Carried)?;
                self.say(format!("{who} takes off {what}"))?;
            }
        }
        let what = self.carry_as(pick, wearer, Carry::Worn)?;
        let verb = if matches!(carry, Some(Carry::Held(_))) { "puts away" } else { "wears" };
        self.say(format!("{who} {verb} {what}"))
    }

    pub(super) fn ready(&mut self, id: StackId) -> Result<(), Refusal> {
        let found = self.find(id)?;
        let (stack, pick) = (found.stack, Pick { stack: id, qty: 1 });
        let owner = found.owner().and_then(|owner| self.party.holder(owner));
        let wielder = [found.holder].into_iter().chain(owner).find(|holder| holder.has_hands());
        let wielder = wielder.ok_or_else(|| {
            format!("nobody here has hands for {}: grab it and give it to someone", stack.called())
        })?;
        let (wielder_id, who) = (wielder.id, wielder.name.clone());
        if let (true, Carry::Held(hands)) = (found.is_on_body(), stack.carry) {
            let carry = Carry::Held(if hands == 1 { 2 } else { 1 });
            let what = self.carry_as(pick, wielder_id, carry)?;
            return self.say(format!("{who} has {what} {carry}"));
        }
        let needs = stack.item.hands_to_wield();
        let mut free = self.before.get(wielder_id).map_or(0, |figures| figures.free_hands);
        let is_around = |held: &Stack| found.around.iter().any(|outer| outer.id == held.id);
        let mut held: Vec<&Stack> = wielder
            .items
            .iter()
            .filter(|held| held.carry.hands() > 0 && !is_around(held))
            .collect();
        held.sort_by_key(|held| held.item.category == Category::Shield);
        let mut in_the_way = Vec::new();
        for held in held {
            if free < needs.into() {
                free += u64::from(held.carry.hands()) * u64::from(held.qty);
                in_the_way.push(Pick::all(held));
            }
        }
        if in_the_way.is_empty() {
            let what = self.carry_as(pick, wielder_id, Carry::Held(needs))?;
            return self.say(format!("{who} readies {what}"));
        }
        let put_away = self.shift_all(&in_the_way, Spot::on(wielder_id), Terms::Loan)?;
        let what = self.carry_as(pick, wielder_id, Carry::Held(needs))?;
        self.cost.fold_swap();
        self.cost.short_of_hands = None;
        self.say(format!("{who} swaps {put_away} for {what}"))
    }

    /// The ground, which is made when it is first needed.
    pub(super) fn ground(&mut self) -> HolderId {
        self.party.ground().map(|ground| ground.id).unwrap_or_else(|| {
            let ground = self.party.new_ground();
            let id = ground.id;
            self.party.enlist(ground);
            id
        })
    }

    pub(super) fn drop_to_ground(&mut self, picks: &[Pick]) -> Result<(), Refusal> {
        let ground = self.ground();
        let lies = |pick: &Pick| {
            self.find(pick.stack).is_ok_and(|f| f.holder.id == ground && f.around.is_empty())
        };
        ensure(!picks.iter().all(lies), || "that is on the ground already".into())?;
        let what = self.shift_all(picks, Spot::on(ground), Terms::Gift)?;
        self.say(format!("Dropped {what} to the ground"))
    }
}
