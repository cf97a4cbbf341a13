//! The buttons that a thing offers. Each is tried on the party as players see it, so a thing offers
//! only what it appears to allow.

use maud::{Markup, html};

use super::action::{Action, Player, Verb};
use crate::model::{Category, Located, Owner, Problem, RangedWeapon, UseCount};
use crate::report::page_parts::{RowControls, text};

impl Player<'_> {
    pub fn owns(&self, thing: &Located<'_>) -> bool {
        self.things.party().owner_of(thing.tag()) == Owner::Member(self.member.id)
    }

    /// A button for the action, if it appears possible. Whether it would overload someone depends on
    /// the true loads, and is found out when it is tried.
    fn button(self, action: &Action, label: &str) -> Option<Markup> {
        let apparent = action.apparent_outcome(self).ok()?;
        let is_possible = apparent.worsened.iter().all(Problem::is_felt);
        is_possible.then(|| action.form(self, html! { button { (text(label)) } }))
    }

    fn offer(self, verb: Verb, thing: &Located<'_>, label: &str) -> Option<Markup> {
        self.button(&Action::on(verb, thing, self), label)
    }

    /// The controls of a row of the member's own gear: a link to all its buttons, and the likeliest one.
    pub fn controls_of_gear(self, thing: &Located<'_>) -> RowControls {
        let stack = thing.stack;
        let is_usable = UseCount::of(stack).is_some() || RangedWeapon::of(thing).is_some();
        let is_arms = matches!(stack.item.category, Category::Weapon | Category::Shield);
        let likeliest = [
            (thing.holder.id != self.member.id, Verb::Fetch, "Fetch"),
            (is_arms && !thing.is_in_hand(), Verb::Draw, "Draw"),
            (is_usable && !thing.is_attached(), Verb::Use, "Use"),
            (RangedWeapon::of(thing).is_some(), Verb::Reload, "Reload"),
            (thing.is_in_hand(), Verb::Wear, "Put away"),
        ];
        let mut likeliest = likeliest.into_iter().filter(|&(is_likely, ..)| is_likely);
        let button = likeliest.find_map(|(_, verb, label)| self.offer(verb, thing, label));
        let key = self.things.key(stack);
        RowControls {
            id: format!("gear-{key}"),
            link: self.owns(thing).then(|| format!("?thing={key}")),
            button: button.unwrap_or_default(),
        }
    }

    pub fn controls_of_loot(self, loot: &Located<'_>) -> RowControls {
        let button = match loot.stack.wanted_by.contains(&self.member.id) {
            _ if !loot.can_be_wanted() => html! {},
            true => Action::on(Verb::Unwant, loot, self)
                .form(self, html! { button.on aria-pressed="true" { "Wanted" } }),
            false => Action::on(Verb::Want, loot, self)
                .form(self, html! { button aria-pressed="false" { "Want" } }),
        };
        RowControls { id: format!("loot-{}", self.things.key(loot.stack)), link: None, button }
    }

    /// The buttons for using and holding a thing.
    pub fn handling(self, thing: &Located<'_>) -> Vec<Markup> {
        let item = &thing.stack.item;
        let is_put_on = item.slot().is_some() || item.is_container();
        let wearing = match () {
            () if thing.is_in_hand() => "Put away",
            () if !is_put_on && !thing.ancestors.is_empty() => "Take out",
            () => "Wear",
        };
        let ways = [
            (true, Verb::Use, "Use"),
            (true, Verb::Reload, "Reload"),
            (item.coin.is_none(), Verb::Draw, "Draw"),
            (true, Verb::Wear, wearing),
            (is_put_on, Verb::TakeOff, "Take off"),
        ];
        let ways = ways.into_iter().filter(|&(is_apt, ..)| is_apt);
        ways.filter_map(|(_, verb, label)| self.offer(verb, thing, label)).collect()
    }

    /// The buttons for putting `qty` units of a thing elsewhere, but for handing them over.
    pub fn moving(self, thing: &Located<'_>, qty: Option<u32>) -> Vec<Markup> {
        let action = |verb| Action { qty, ..Action::on(verb, thing, self) };
        if thing.holder.id != self.member.id {
            return self.button(&action(Verb::Fetch), "Fetch").into_iter().collect();
        }
        let around = thing.ancestors.last().map(|container| container.id);
        let containers = self
            .member
            .all_stacks()
            .filter(|other| other.item.is_container() && Some(other.id) != around);
        let stowing = containers.filter_map(|container| {
            let action = Action { to: self.things.key(container).into(), ..action(Verb::Stow) };
            self.button(&action, &format!("Stow in {}", container.title()))
        });
        stowing.chain(self.button(&action(Verb::Drop), "Drop")).collect()
    }
}
