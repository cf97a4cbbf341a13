//! How a player's request is answered. It is tried on the party as they see it, and every answer
//! comes from that attempt, so none can tell a secret. The true party is then changed to match.

mod allowed;
mod true_edit;

use crate::model::{
    Audience, Edit, Event, Fee, HolderId, Loads, Outcome, Party, Problem, Refusal, Stack,
    gear_as_seen,
};

/// A party's gear as players see it, which their edits can be tried on.
pub struct PlayersGear {
    party: Party,
    loads: Loads,
    seen: Party,
    seen_loads: Loads,
}

impl PlayersGear {
    pub fn of(party: &Party, loads: &Loads) -> Self {
        let seen = gear_as_seen(party);
        Self { party: party.clone(), loads: loads.clone(), seen_loads: Loads::of(&seen), seen }
    }

    pub fn seen(&self) -> &Party {
        &self.seen
    }

    /// The loads that there would be if things were what they appear to be.
    pub fn apparent_loads(&self) -> &Loads {
        &self.seen_loads
    }

    /// The true loads, which characters feel.
    pub fn felt(&self) -> &Loads {
        &self.loads
    }

    /// What the member's edit would appear to do, if they may ask for it.
    pub fn appears_to(&self, member: HolderId, edit: &Edit) -> Result<Outcome, Refusal> {
        allowed::check_request(member, edit, &self.seen)?;
        let apparent = self.seen.apply(&self.seen_loads, edit)?;
        allowed::check_result(member, &self.seen, &apparent.party)?;
        Ok(apparent)
    }

    /// The loads that characters would feel after the member's edit, or why it would be refused.
    pub fn felt_after(&self, member: HolderId, edit: &Edit) -> Result<Loads, Refusal> {
        Ok(self.review(member, edit)?.loads)
    }

    /// Decides a player's request, and returns its outcome in the true party.
    pub(super) fn review(&self, member: HolderId, edit: &Edit) -> Result<Outcome, Refusal> {
        let apparent = self.appears_to(member, edit)?;
        let outcome = self.true_outcome(edit, &apparent);
        let real = outcome.iter().flat_map(|outcome| &outcome.worsened);
        if let Some(reason) =
            Problem::summary(&Problem::known_to_players(real, apparent.worsened.iter()))
        {
            return Err(format!("then {reason}").into());
        }
        let mut outcome = outcome
            .ok_or_else(|| Refusal::new("that cannot be done: ask whoever keeps the books"))?;
        outcome.events.push(Event::SentFromPhone(member));
        Ok(outcome)
    }

    /// Makes the edit in the true party. If a secret makes it come out otherwise than it appeared to,
    /// as when a greatsword passes for a longsword, what appeared to happen is done instead.
    fn true_outcome(&self, edit: &Edit, apparent: &Outcome) -> Option<Outcome> {
        let make = |edit: &Edit| {
            let edit = true_edit::on_true_stacks(edit, &self.party);
            let outcome = self.party.apply(&self.loads, &edit).ok();
            let is_keepers_work = |outcome: &Outcome| {
                Fee::of(&edit, &self.party).is_some()
                    || allowed::implants(&self.party, &outcome.party)
            };
            outcome.filter(|outcome| !is_keepers_work(outcome))
        };
        let outcome = make(edit);
        if outcome.as_ref().is_some_and(|outcome| look_alike(&outcome.party, &apparent.party)) {
            return outcome;
        }
        true_edit::spelled_out(edit, &self.seen, apparent).and_then(|edit| make(&edit)).or(outcome)
    }
}

fn look_alike(one: &Party, other: &Party) -> bool {
    let [one, other] = [one, other].map(gear_as_seen);
    one.holders()
        .zip(other.holders())
        .all(|(one, other)| Stack::are_same(&one.stacks, &other.stacks))
}

/// What players are told about an edit. One that a player may ask for is described as it appears to
/// them. Any other is described by what it adds to the players' ledger.
pub fn sentence_for_players(edit: &Edit, before: &Party, after: &Party) -> Option<String> {
    let seen = gear_as_seen(before);
    let is_players = edit.steps().into_iter().all(|step| allowed::handled(step).is_some());
    if is_players && let Ok(outcome) = seen.apply(&Loads::of(&seen), edit) {
        return Some(outcome.story(&seen).past_tense());
    }
    let [before, after] = [before, after].map(|party| Audience::Players.view(party));
    let is_new = after.ledger.len() > before.ledger.len();
    after.ledger.last().filter(|_| is_new).map(|entry| entry.sentence(&after))
}
