//! What a block of a document has been read as, before any of it is entered.

use crate::import::documents::outline::{Block, LineKind};
use crate::import::documents::scope::Scope;
use crate::model::Money;
use crate::phrase::Reading;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// Its reading has them, if it has any.
    Things,
    Heading,
    /// A heading that sends what is under it to a holder.
    Holder,
    /// Part of the thing above it.
    Description,
    /// What its holder's purse, or else the fund, is set to.
    Balance(Money),
}

pub struct Finding<'a> {
    pub block: &'a Block,
    /// The block that it stands under.
    pub parent: Option<usize>,
    /// Its first row in the account.
    pub row: usize,
    /// With what the block itself adds to it.
    pub scope: Scope,
    pub meaning: Meaning,
    pub reading: Reading,
    /// Its last thing takes what stands under it.
    pub opens_container: bool,
    /// It names a holder that the party lacks, and nothing says for sure that it is one.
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
