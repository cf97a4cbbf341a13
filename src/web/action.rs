//! What a button on a phone asks for: its form, and the edit that it stands for.

use maud::{Markup, html};
use serde::Deserialize;
use strum::Display;

use super::limits;
use super::things::{Things, fingerprint, state_of};
use crate::campaign::Declined;
use crate::model::{
    Edit, Holder, HolderId, Landing, Loads, Located, Money, Outcome, Owner, Pick, PurseAmount,
    Refusal, SheetChanges, Spot, Worth, ensure,
};
use crate::report::changes::tasks;
use crate::text::printable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Verb {
    #[default]
    Use,
    Reload,
    Draw,
    /// Wears a thing, or puts it away if it is in hand.
    Wear,
    TakeOff,
    Stow,
    Drop,
    Give,
    Fetch,
    Want,
    Unwant,
    Pay,
    TickOff,
}

/// The fields of a form. Those that a verb has no use for are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Action {
    #[serde(rename = "do")]
    pub verb: Verb,
    /// The thing's key.
    #[serde(default)]
    pub thing: String,
    /// The id of whoever is given it, or the key of the container that it is stowed in.
    #[serde(default)]
    pub to: String,
    /// How many units, if not all.
    pub qty: Option<u32>,
    #[serde(default)]
    pub amount: String,
    #[serde(default)]
    pub note: String,
    /// A fingerprint of what the player saw that bears on the action.
    pub seen: String,
    /// How many actions their member had made by then, so that doing a thing again differs from
    /// sending it again.
    #[serde(rename = "turn")]
    pub actions_made: u64,
}

/// A member, and what their player sees.
#[derive(Clone, Copy)]
pub struct Player<'a> {
    pub member: &'a Holder,
    pub things: &'a Things,
    pub actions_made: u64,
}

impl Action {
    pub fn new(verb: Verb) -> Self {
        Self { verb, ..Self::default() }
    }

    pub fn on(verb: Verb, thing: &Located<'_>, player: Player<'_>) -> Self {
        Self { thing: player.things.key(thing.stack).into(), ..Self::new(verb) }
    }

    /// A form that asks for it. `visible` is its button, and any fields that the player fills in.
    pub fn form(&self, player: Player<'_>, visible: Markup) -> Markup {
        let fields = [
            ("do", self.verb.to_string()),
            ("thing", self.thing.clone()),
            ("to", self.to.clone()),
            ("qty", self.qty.map(|qty| qty.to_string()).unwrap_or_default()),
            ("seen", self.what_bears_on_it(player)),
            ("turn", player.actions_made.to_string()),
        ];
        html! {
            form method="post" action="?" {
                @for (name, value) in fields.iter().filter(|(_, value)| !value.is_empty()) {
                    input type="hidden" name=(name) value=(value);
                }
                (visible)
            }
        }
    }

    /// The edit that a form that was sent asks for, if it still means what it did on the page.
    pub fn edit_if_current(&self, player: Player<'_>) -> Result<Edit, Declined> {
        if self.seen != self.what_bears_on_it(player) {
            return Err(Declined::Stale);
        }
        self.edit(player).map_err(Declined::Refused)
    }

    /// What it would appear to do, or why the player may not do it.
    pub fn apparent_outcome(&self, player: Player<'_>) -> Result<Outcome, Refusal> {
        player.things.gear.appears_to(player.member.id, &self.edit(player)?)
    }

    /// The loads that characters would feel after it, or why it would be refused.
    pub fn felt_after(&self, player: Player<'_>) -> Result<Loads, Refusal> {
        player.things.gear.felt_after(player.member.id, &self.edit(player)?)
    }

    fn edit(&self, Player { member, things, .. }: Player<'_>) -> Result<Edit, Refusal> {
        let thing = |key| things.find(key).map(|located| located.stack).ok_or_else(Refusal::gone);
        let id = || thing(&self.thing).map(|stack| stack.id);
        let picks = || {
            thing(&self.thing)
                .map(|stack| vec![Pick { stack: stack.id, qty: self.qty.unwrap_or(stack.qty) }])
        };
        Ok(match self.verb {
            Verb::Use => Edit::Use(vec![id()?], None),
            Verb::Reload => Edit::Reload(vec![id()?]),
            Verb::Draw => Edit::Ready(vec![id()?]),
            Verb::Wear => Edit::Wear(id()?),
            Verb::TakeOff => Edit::TakeOff(id()?),
            Verb::Stow => Edit::Move(
                picks()?,
                Spot { holder: member.id, landing: Landing::Inside(thing(&self.to)?.id) },
            ),
            Verb::Drop => Edit::DropToGround(picks()?),
            Verb::Give => Edit::Move(picks()?, Spot::on(HolderId::of_text(&self.to))),
            // A whole stack with its owner's name on it goes back to where it was.
            Verb::Fetch
                if self.qty.is_none() && !member.away && thing(&self.thing)?.owner.is_some() =>
            {
                Edit::GiveBack(vec![id()?])
            }
            Verb::Fetch => Edit::Lend(picks()?, Spot::on(member.id)),
            Verb::Want | Verb::Unwant => {
                Edit::SetWanted { stack: id()?, by: member.id, is_wanted: self.verb == Verb::Want }
            }
            Verb::Pay => self.payment(member, things)?,
            Verb::TickOff => Edit::tick_off(&[member], things.party())
                .ok_or_else(|| Refusal::new("your sheet already matches the party"))?,
        })
    }

    fn payment(&self, member: &Holder, things: &Things) -> Result<Edit, Refusal> {
        let game = things.party().game;
        let amount = Money::parse_with_default_coin(&self.amount, game, game.standard_coin())?;
        ensure(amount > Money::ZERO, || "that pays nothing".into())?;
        let note = printable(self.note.trim());
        ensure(note.chars().count() <= limits::NOTE_LENGTH, || {
            format!("say what it is for in at most {} characters", limits::NOTE_LENGTH)
        })?;
        let paying = Edit::Pay(vec![PurseAmount::new(Owner::Member(member.id), amount)]);
        Ok(Edit::Batch(vec![paying, Edit::Note(note.into())]))
    }

    /// A fingerprint of all that would change what the action means. Anything else may change between
    /// the page and the tap.
    fn what_bears_on_it(&self, player: Player<'_>) -> String {
        let Player { member, things, .. } = player;
        let party = things.party();
        let thing = things.find(&self.thing);
        let besides = match self.verb {
            Verb::Pay => {
                let worth = Worth::of(party, things.gear.apparent_loads());
                worth.money(Owner::Member(member.id)).show(party.game)
            }
            Verb::TickOff => {
                let list = SheetChanges::of(member, party);
                list.iter()
                    .flat_map(|list| tasks(list, party.game))
                    .map(|(task, what)| task.word(party.game) + &what)
                    .collect()
            }
            // Drawing puts away whatever is in the way.
            Verb::Draw => member.held().map(|held| held.title()).collect(),
            // The player was shown whether it would slow whoever gets it.
            Verb::Give => {
                let after = self.felt_after(player).ok();
                let status =
                    after.and_then(|loads| Some(loads.get(HolderId::of_text(&self.to))?.status));
                format!("{status:?}")
            }
            Verb::Want | Verb::Unwant => {
                thing.iter().any(|loot| loot.stack.wanted_by.contains(&member.id)).to_string()
            }
            Verb::Use
            | Verb::Reload
            | Verb::Wear
            | Verb::TakeOff
            | Verb::Stow
            | Verb::Drop
            | Verb::Fetch => String::new(),
        };
        fingerprint(&format!("{:?} {besides}", thing.as_ref().map(state_of)))
    }
}
