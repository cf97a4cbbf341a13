//! What a block of a document has been read as, before any of it is imported.

use crate::import::documents::outline::{Block, LineKind};
use crate::import::documents::scope::Scope;
use crate::model::Money;
use crate::phrase::Reading;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// It lists things, if its reading has any.
    Things,
    Heading,
    /// A heading that sends what is under it to a holder.
    Holder,
    /// It describes the thing above it.
    Description,
    /// It sets its holder's purse, or else the fund, to this amount.
    Balance(Money),
}

pub struct Finding<'a> {
    pub block: &'a Block,
    /// The block that it stands under.
    pub parent: Option<usize>,
    /// The index of its first row in the summary.
    pub row: usize,
    /// Its scope, including what the block itself adds.
    pub scope: Scope,
    pub meaning: Meaning,
    pub reading: Reading,
    /// Its last thing is a container for what stands under it.
    pub opens_container: bool,
    /// It names a holder that the party lacks, and nothing confirms that the name is a holder's.
    pub is_holder_guessed: bool,
    /// The user has said what it is.
    pub is_corrected: bool,
}

impl Finding<'_> {
    pub fn line_kind(&self) -> Option<LineKind> {
        self.block.line().map(|line| line.kind)
    }

    pub fn text(&self) -> &str {
        self.block.line().map_or("", |line| &line.text)
    }

    pub fn number(&self) -> u64 {
        self.block.line().map_or(0, |line| line.number)
    }

    /// Whether it is a line whose reading is still to be judged.
    pub fn is_open(&self) -> bool {
        self.meaning == Meaning::Things
            && !self.is_corrected
            && !matches!(self.line_kind(), None | Some(LineKind::Aside(_)))
    }
}
