//! A reading: everything that the grammar has made of one line.

use std::collections::HashSet;

use super::piece::{Doubt, Piece};
use super::tokens::{Token, amounts, written};
use crate::model::{Game, Refusal};

/// The reason for most of what is passed over in a page of notes.
pub const NO_LOOT: &str = "it tells of no loot";

/// Part of a line that is not taken for loot, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassedOver {
    pub text: String,
    pub reason: String,
}

/// What a heading or a label says that the lines under it are about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    Loot,
    /// What a purse holds, rather than what has come into it.
    Balance,
    /// What happened, which may tell of finds.
    Story,
    /// A summary of what has been told already.
    Summary,
    /// Things that the party did not do: history, rumours, offers of work.
    Background,
    /// What is sold, spent, owed, wished for or for sale.
    Elsewhere,
    Total,
    /// A night, a chapter or the like, which says nothing of what is in it.
    Section,
    /// The heading may be a thing, a person or a place.
    #[default]
    Unknown,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub pieces: Vec<Piece>,
    pub passed_over: Vec<PassedOver>,
    /// Who has the things, if the line says so.
    pub holder: Option<String>,
    /// The topic of the label that the line starts with.
    pub label: Option<Topic>,
    /// It is a sentence rather than a line of a list.
    pub is_sentence: bool,
    /// It tells of paying, selling or an offer.
    pub is_of_trade: bool,
    /// An error that the user must resolve, such as the ambiguous `1.200 gp`.
    pub fault: Option<Refusal>,
    /// The game whose money it mentions.
    pub game: Option<Game>,
    /// The positions of the amounts in what was passed over.
    pub(super) passed_amounts: HashSet<usize>,
}

impl From<Vec<Piece>> for Reading {
    fn from(pieces: Vec<Piece>) -> Self {
        Self { pieces, ..Self::default() }
    }
}

impl Reading {
    pub fn of_nothing(text: &str, reason: impl Into<String>) -> Self {
        Self {
            passed_over: vec![PassedOver { text: text.into(), reason: reason.into() }],
            ..Self::default()
        }
    }

    pub fn is_evident(&self) -> bool {
        self.pieces.iter().any(Piece::is_evident)
    }

    /// Whether it is some money and nothing else.
    pub fn is_money(&self) -> bool {
        !self.pieces.is_empty() && self.pieces.iter().all(|piece| piece.coin().is_some())
    }

    /// Puts in doubt every piece that is not in doubt already.
    pub fn doubt(&mut self, doubt: Doubt) {
        self.pieces.iter_mut().for_each(|piece| piece.doubt = piece.doubt.or(Some(doubt)));
    }

    pub(super) fn passing_over(tokens: &[Token<'_>], reason: impl Into<String>) -> Self {
        let listed = amounts(tokens).iter().map(|amount| amount.position()).collect();
        Self { passed_amounts: listed, ..Self::of_nothing(written(tokens), reason) }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.pieces.extend(other.pieces);
        self.passed_over.extend(other.passed_over);
        self.passed_amounts.extend(other.passed_amounts);
        self.holder = self.holder.take().or(other.holder);
        self.is_of_trade |= other.is_of_trade;
    }
}
