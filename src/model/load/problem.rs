//! Problems, which the rules forbid but the game master may allow, and warnings, which forbid
//! nothing (`docs/rules.md`, section 8).

use strum::Display;

use crate::model::identity::HolderId;
use crate::model::party::{MisfitKind, StackId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum ProblemCode {
    Overloaded,
    OverCapacity,
    NestedSpace,
    Hands,
    Dragging,
    WrongSize,
    Slot,
    MountTooSmall,
    NoSlot,
    Implants,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub holder: HolderId,
    pub code: ProblemCode,
    pub subject: ProblemSubject,
    /// How bad it is, in whatever unit suits the code.
    pub amount: u128,
    pub message: String,
}

/// What a problem is about. The subject and the code together tell an old problem from a new one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ProblemSubject {
    Holder(HolderId),
    /// A container's problem stays the same problem when the container changes holders.
    Container(StackId),
    /// So does the problem of what is attached to a thing.
    Fittings(StackId, MisfitKind),
    /// A thing or a mount that does not suit this holder.
    Worn(HolderId, StackId),
    Mount(HolderId, HolderId),
    Slot(HolderId, String),
}

impl Problem {
    /// The stack that it is about, if it is about one.
    pub fn stack(&self) -> Option<StackId> {
        match self.subject {
            ProblemSubject::Container(stack)
            | ProblemSubject::Fittings(stack, _)
            | ProblemSubject::Worn(_, stack) => Some(stack),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Warning {
    pub holder: HolderId,
    pub code: &'static str,
    pub message: String,
}

impl Problem {
    /// Whether a character feels it, whatever they take their things for.
    pub fn is_felt(&self) -> bool {
        self.code == ProblemCode::Overloaded
    }

    /// The true problems that are felt, and the rest as they appear. Any other true problem could name a
    /// secret.
    pub fn known_to_players<'a>(
        real: impl Iterator<Item = &'a Self>,
        apparent: impl Iterator<Item = &'a Self>,
    ) -> Vec<Self> {
        let felt = real.filter(|problem| problem.is_felt());
        felt.chain(apparent.filter(|problem| !problem.is_felt())).cloned().collect()
    }

    /// The first problem's message, and how many more problems there are.
    pub fn summary(problems: &[Self]) -> Option<String> {
        Some(match problems.split_first()? {
            (first, []) => first.message.clone(),
            (first, rest) => format!("{} (and {} more)", first.message, rest.len()),
        })
    }
}
