//! What is asked of a campaign, and whether it may be done.

use std::fmt;

use super::bills::Loans;
use super::history::{History, Revision};
use super::players::{self, PlayersGear};
use super::stale;
use crate::model::{
    Audience, Edit, Fee, HolderId, Loads, Outcome, Party, Problem, PurseAmount, Refusal,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asker {
    /// The person at the terminal, who keeps the books. They know every secret, and may overrule
    /// the rules.
    Keeper,
    /// This member's player, on their phone. Their edit names stacks as they see them, so one id
    /// stands for all those that look alike.
    Player(HolderId),
}

/// The party as it was when someone looked at it.
#[derive(Clone, Debug)]
pub struct SeenParty {
    pub revision: Revision,
    pub(super) party: Party,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub asker: Asker,
    seen: SeenParty,
    pub edit: Edit,
    is_forced: bool,
    is_fee_settled: bool,
}

/// Why a request was not carried out. Any message in it is safe to show to whoever asked.
#[derive(Clone, Debug)]
pub enum Declined {
    Refused(Refusal),
    /// What it is about has changed since the asker saw it.
    Stale,
    /// It would make these problems appear or grow. The keeper can force it.
    Problems(Vec<Problem>),
    /// The rules charge for it. It can be asked for again, paid or free.
    Fee(Fee),
    /// Someone cannot pay their part. It can be asked for again, with one of these loans.
    Short(Refusal, Loans),
}

/// A request that has been carried out.
pub struct Done {
    pub before: Party,
    pub loads_before: Loads,
    pub outcome: Outcome,
    /// The outcome's party, with the new ledger entry added.
    pub(super) after: Party,
    pub(super) edit: Edit,
}

impl Request {
    pub fn new(asker: Asker, seen: SeenParty, edit: Edit) -> Self {
        Self { asker, seen, edit, is_forced: false, is_fee_settled: false }
    }

    /// Asks for the edit even if it creates a problem or makes one worse.
    pub fn forced(self) -> Self {
        Self { is_forced: true, ..self }
    }

    /// Marks the edit as already including any fee that is to be paid.
    pub fn with_fee_settled(self) -> Self {
        Self { is_fee_settled: true, ..self }
    }

    pub fn paying(self, fee: &Fee, dues: Vec<PurseAmount>) -> Self {
        Self { edit: Edit::Batch(fee.paid(&self.edit, dues)), ..self }.with_fee_settled()
    }

    pub fn free_of(self, fee: &Fee) -> Self {
        self.noted(fee.work.clone()).with_fee_settled()
    }

    /// Adds a note for the edit's ledger entry.
    pub fn noted(self, note: String) -> Self {
        if note.is_empty() {
            self
        } else {
            Self { edit: Edit::Batch(vec![self.edit, Edit::Note(note)]), ..self }
        }
    }

    /// Checks the request, and returns its outcome if it may be committed.
    pub(super) fn review<B: Clone>(&self, history: &History<B>) -> Result<Outcome, Declined> {
        let now = history.current();
        let apply = || now.party.apply(&now.loads, &self.edit);
        if self.seen.revision != now.revision
            && !stale::means_the_same(
                &self.edit,
                &self.seen.party,
                &now.party,
                apply().ok().as_ref(),
            )
        {
            return Err(Declined::Stale);
        }
        if let Asker::Player(member) = self.asker {
            let view = PlayersGear::of(&now.party, &now.loads);
            return view.review(member, &self.edit).map_err(Declined::Refused);
        }
        let outcome = apply().map_err(|refusal| {
            match Loans::for_edit(&self.edit, &now.party, &now.loads) {
                Some(loans) => Declined::Short(refusal, loans),
                None => Declined::Refused(refusal),
            }
        })?;
        if !self.is_forced && !outcome.worsened.is_empty() && is_character_action(&self.edit) {
            return Err(Declined::Problems(outcome.worsened));
        }
        match Fee::of(&self.edit, &now.party).filter(|_| !self.is_fee_settled) {
            Some(fee) => Err(Declined::Fee(fee)),
            None => Ok(outcome),
        }
    }
}

/// Whether the edit is something that characters do, which the rules can refuse. Other edits are
/// the keeper stating how things are, or a plan that was previewed in full, and are made whatever
/// problems follow.
fn is_character_action(edit: &Edit) -> bool {
    use Edit::*;
    match edit {
        Batch(edits) => edits.iter().any(is_character_action),
        Move(..) | Lend(..) | DropToGround(_) | GiveBack(_) | Bear(..) | Hitch { .. } => true,
        Wear(_) | TakeOff(_) | Ready(_) | Grip { .. } | SwitchHands { .. } | TakeUp(..) => true,
        Use(..)
        | UseAsSeen(..)
        | Launch { .. }
        | Reload(_)
        | Provision(_)
        | Add(..)
        | SetQuantity(..)
        | Buy { .. }
        | Sell { .. }
        | BuyStock { .. }
        | SellToShop { .. }
        | SellHolder { .. } => true,
        Pay(_) | Receive(_) | GiveMoney(..) | SplitMoney(_) | ExchangeCoins(..) | Borrow(_)
        | Repay(..) => true,
        Pack { .. }
        | SplitOffUnit { .. }
        | CreateGround(_)
        | ShareOut(_)
        | Travel(_)
        | Morning(_) => false,
        Block(..) | Repair(..) | Overcharge { .. } | CashUpbs(_) | Downtime(_) => false,
        Remove(_) | ChangeStacks(_) | SetPinned(..) | SetInvested(..) | Identify(_)
        | Disguise(_) => false,
        SetKept(..) | SetWanted { .. } | SetHidden(..) | SetLevels(_) => false,
        Claim(_) | RecordDebt(_) | Forgive(_) | SaveSet(..) | ForgetSet(..) => false,
        Note(_) | Annotate { .. } | NameNight(..) | Correct { .. } => false,
        AddHolder(_) | ChangeHolder(..) | RemoveHolder { .. } => false,
        DefineItems(_) | RemoveItem { .. } | Configure(..) | Replace(..) => false,
        Deliver(..) | SetPurse(_) | RememberSheets(_) | Deed(_) | Import { .. } => false,
    }
}

impl fmt::Display for Declined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(refusal) | Self::Short(refusal, _) => refusal.fmt(f),
            Self::Stale => {
                f.write_str("that has changed since you saw it, so nothing was done: look again")
            }
            Self::Problems(problems) => {
                write!(f, "Refused, since then {}", Problem::summary(problems).unwrap_or_default())
            }
            Self::Fee(fee) => write!(f, "{} has a fee", fee.work),
        }
    }
}

impl std::error::Error for Declined {}

impl Done {
    /// What happened, in words for this audience. It is `None` if they see nothing of it.
    pub fn story(&self, audience: Audience) -> Option<String> {
        match audience {
            Audience::GameMaster => Some(self.outcome.story(&self.before).past_tense()),
            Audience::Players => {
                players::sentence_for_players(&self.edit, &self.before, &self.after)
            }
        }
    }
}
