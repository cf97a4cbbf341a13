//! Making, moving, changing and destroying stacks, and the items that they are of.

use std::collections::HashSet;
use std::sync::Arc;

use super::owners::Terms;
use super::{Draft, Landing, Pick, Spot, listed};
use crate::model::number::grouped;
use crate::model::validate::ensure;
use crate::model::{Carry, Found, Item, Party, Refusal, Stack, StackId, Value};

impl Landing {
    /// Taking a stack in hand or attaching it splits one unit off.
    pub fn takes(self, qty: u32) -> u32 {
        if matches!(self, Self::As(Carry::Held(_)) | Self::AttachedTo(_)) {
            qty.min(1)
        } else {
            qty
        }
    }
}

impl Party {
    /// `Biscuit`, `Biscuit's Saddlebags` or `Pip (held in one hand)`.
    pub fn describe(&self, spot: Spot) -> String {
        let Some(holder) = self.holder(spot.holder) else { return "nowhere".into() };
        let host =
            spot.landing.host().and_then(|host| holder.stacks().find(|stack| stack.id == host));
        match (host, spot.landing.carry()) {
            (Some(host), _) => format!("{}'s {}", holder.name, host.called()),
            (_, Some(carry)) if holder.creature().is_some() => format!("{} ({carry})", holder.name),
            _ => holder.name.clone(),
        }
    }

    /// Leaves out the picks that are in or on another pick, and so go with it.
    pub fn outermost(&self, picks: &[Pick]) -> Vec<Pick> {
        if picks.len() < 2 {
            return picks.to_vec();
        }
        let mut unseen: HashSet<StackId> = picks.iter().map(|pick| pick.stack).collect();
        let picked: Vec<&Stack> = self
            .holders()
            .flat_map(|holder| holder.stacks())
            .filter(|s| unseen.contains(&s.id))
            .collect();
        for inner in picked
            .iter()
            .flat_map(|stack| Stack::walk(&stack.attached).chain(Stack::walk(&stack.contents)))
        {
            unseen.remove(&inner.id);
        }
        picks.iter().filter(|pick| unseen.remove(&pick.stack)).copied().collect()
    }

    /// Gives every stack the item that `replacement` has for its item's id, if it has one.
    fn rebind<'a>(&mut self, replacement: impl Fn(&str) -> Option<&'a Arc<Item>>) {
        self.change_stacks(
            |stack| replacement(&stack.item.id).is_some(),
            |stack| {
                stack.item = replacement(&stack.item.id).unwrap_or(&stack.item).clone();
            },
        );
    }

    /// Changes the stacks that `wanted` picks, and copies no holder that has none.
    pub(super) fn change_stacks(
        &mut self,
        wanted: impl Fn(&Stack) -> bool,
        change: impl Fn(&mut Stack),
    ) {
        for holder in self.holders.iter_mut().filter(|holder| holder.stacks().any(&wanted)) {
            for stack in &mut Arc::make_mut(holder).items {
                stack.visit_mut(&mut |stack| {
                    if wanted(stack) {
                        change(stack);
                    }
                });
            }
        }
    }

    /// Adds or replaces items of the party's own, and points every stack of those ids at them.
    pub fn define(&mut self, items: Vec<Arc<Item>>) {
        let mut by_id: std::collections::HashMap<_, _> =
            items.iter().map(|item| (item.id.clone(), item.clone())).collect();
        self.rebind(|id| by_id.get(id));
        let catalog = Arc::make_mut(&mut self.catalog);
        for own in catalog.iter_mut() {
            if let Some(item) = by_id.remove(&own.id) {
                *own = item;
            }
        }
        catalog.extend(items.iter().filter_map(|item| by_id.remove(&item.id)));
    }
}

impl Draft<'_> {
    /// Moves one pick with its cost and ownership, and returns its label.
    pub(super) fn shift(&mut self, pick: Pick, to: Spot, terms: Terms) -> Result<String, Refusal> {
        let (found, target) = (self.find(pick.stack)?, self.party.require(to.holder)?);
        if let Some(host) = to.landing.host() {
            let host = self.find(host)?;
            let is_part = pick.qty < found.stack.qty && matches!(to.landing, Landing::Inside(_));
            let encloses = (host.stack.id == pick.stack && !is_part)
                || host.around.iter().any(|outer| outer.id == pick.stack);
            ensure(!encloses, || format!("{} cannot go inside itself", found.stack.called()))?;
        }
        let (owner, was) = terms.ownership(&found, target, &self.party);
        let origin = found.holder.id;
        // The cost is worked out from where it was, once it is known how it lands.
        let source = self.party.holders.iter().find(|holder| holder.id == origin).cloned();
        let taken = self.take(Pick { qty: to.landing.takes(pick.qty), ..pick })?;
        let mut stack = Stack { owner, was, ..taken };
        if origin != to.holder {
            stack.visit_mut(&mut |inner| {
                if inner.owner == Some(to.holder) {
                    (inner.owner, inner.was) = (None, None);
                }
            });
        }
        let target = self.party.require(to.holder)?;
        let landing = match to.landing {
            Landing::Natural => Landing::As(target.natural_carry(&stack, self.party.game)),
            landing => landing,
        };
        if let Some(found) = source.as_ref().and_then(|source| Found::within(source, pick.stack)) {
            self.cost.add_move(&found, target, landing, self.before);
        }
        let label = stack.label();
        self.put(stack, Spot { landing, ..to })?;
        Ok(label)
    }

    /// Moves the picks and returns their labels, as a phrase.
    pub(super) fn shift_all(
        &mut self,
        picks: &[Pick],
        to: Spot,
        terms: Terms,
    ) -> Result<String, Refusal> {
        ensure(!picks.is_empty(), || "there is nothing to move".into())?;
        let mut picks = self.party.outermost(picks);
        // What is there already goes first, or an arrival could merge into it and move twice.
        let is_there =
            |pick: &Pick| self.find(pick.stack).is_ok_and(|found| found.holder.id == to.holder);
        let settled: HashSet<StackId> =
            picks.iter().filter(|p| is_there(p)).map(|p| p.stack).collect();
        picks.sort_by_key(|pick| !settled.contains(&pick.stack));
        let labels: Result<Vec<_>, _> =
            picks.iter().map(|&pick| self.shift(pick, to, terms)).collect();
        Ok(listed(&labels?))
    }

    pub(super) fn transfer(
        &mut self,
        picks: &[Pick],
        to: Spot,
        terms: Terms,
    ) -> Result<(), Refusal> {
        let sources: Result<HashSet<String>, Refusal> =
            picks.iter().map(|pick| Ok(self.find(pick.stack)?.whereabouts())).collect();
        let (sources, target) = (sources?, self.party.describe(to));
        let from = match sources.iter().next() {
            Some(source) if sources.len() == 1 && !target.starts_with(source.as_str()) => {
                format!(" from {source}")
            }
            _ => String::new(),
        };
        let what = self.shift_all(picks, to, terms)?;
        self.say(match to.landing {
            Landing::AttachedTo(_) => format!("Attached {what} to {target}"),
            _ => format!("Moved {what}{from} to {target}"),
        })
    }

    pub(super) fn add(&mut self, stacks: &[Stack], to: Spot) -> Result<(), Refusal> {
        let target = self.party.describe(to);
        for stack in stacks {
            stack.check(1)?;
            let first = to.landing.takes(stack.qty);
            self.put(stack.copy(first), to)?;
            if first < stack.qty {
                self.put(stack.copy(stack.qty - first), Spot::on(to.holder))?;
            }
        }
        let labels: Vec<String> = stacks.iter().map(Stack::label).collect();
        self.say(format!("Added {} to {target}", listed(&labels)))
    }

    /// Takes the picks out of the party for good, and returns what they were and their worth.
    pub(super) fn part_with(&mut self, picks: &[Pick]) -> Result<(String, Value), Refusal> {
        let mut labels = Vec::new();
        let mut worth = Value::ZERO;
        for pick in self.party.outermost(picks) {
            let stack = self.take(pick)?;
            let contents = if stack.contents.is_empty() { "" } else { " with all that was in it" };
            labels.push(stack.label() + contents);
            worth = worth + stack.value(self.party.game);
        }
        Ok((listed(&labels), worth))
    }

    pub(super) fn remove(&mut self, picks: &[Pick]) -> Result<(), Refusal> {
        let (what, worth) = self.part_with(picks)?;
        self.say(format!("Removed {what}, worth {}", worth.rounded_down().show(self.party.game)))
    }

    pub(super) fn set_quantity(&mut self, id: StackId, qty: u32) -> Result<(), Refusal> {
        let stack = self.stack_mut(id)?;
        let (title, had) = (stack.title(), stack.qty);
        if qty == 0 {
            ensure(stack.contents.is_empty(), || {
                format!("{title} has things in it: empty or delete it")
            })?;
            return self.remove(&[Pick { stack: id, qty: had }]);
        }
        stack.qty = qty;
        self.say(format!("{title}: {} → {}", grouped(had), grouped(qty)))
    }

    pub(super) fn revise(&mut self, revised: &Stack) -> Result<(), Refusal> {
        let is_creature =
            |id| self.party.holder(id).is_some_and(|owner| owner.creature().is_some());
        ensure(revised.owner.is_none_or(is_creature), || "only a creature can own things".into())?;
        *self.stack_mut(revised.id)? = revised.clone();
        self.landed.push(revised.id);
        self.say(format!("Changed {}", revised.label()))
    }

    pub(super) fn pin(&mut self, ids: &[StackId]) -> Result<(), Refusal> {
        let pinned = !ids.iter().all(|&id| self.find(id).is_ok_and(|found| found.stack.pinned));
        let mut labels = Vec::new();
        for &id in ids {
            let stack = self.stack_mut(id)?;
            stack.pinned = pinned;
            labels.push(stack.label());
        }
        let what = listed(&labels);
        self.say(if pinned {
            format!("Pinned {what}: plans will not move it")
        } else {
            format!("Unpinned {what}")
        })
    }

    pub(super) fn define(&mut self, item: &Arc<Item>) -> Result<(), Refusal> {
        item.check()?;
        self.party.define(vec![item.clone()]);
        self.say(format!("{} is in the party's catalog", item.name))
    }

    pub(super) fn undefine(&mut self, id: &str, heir: Option<&Arc<Item>>) -> Result<(), Refusal> {
        if let Some(heir) = heir {
            self.party.rebind(|own| Some(heir).filter(|_| own == id));
        }
        let index =
            self.party.catalog.iter().position(|item| &*item.id == id).ok_or_else(Refusal::gone)?;
        let item = Arc::make_mut(&mut self.party.catalog).remove(index);
        if let Some(user) =
            self.party.holders().find(|h| h.stacks().any(|stack| &*stack.item.id == id))
        {
            return Err(format!("{} still has {}", user.name, item.name).into());
        }
        self.say(match heir {
            Some(heir) => format!("{} is now {}", item.name, heir.name),
            None => format!("Removed {} from the party's catalog", item.name),
        })
    }
}
