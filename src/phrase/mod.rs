//! The one grammar for a phrase of loot, which the search line, a paste and an import all use.
//!
//! A line is cut into `tokens` and then into sentences (`prose`). A sentence is a `narrative` or a `list`
//! of things, and each `thing` is `coins`, or a `name` with its `facts`. Whatever is not taken for loot
//! is handed back with the reason, and so is every amount of money that is neither coins nor a Price.

mod appraisal;
mod caption;
mod coins;
mod facts;
mod list;
mod name;
mod narrative;
mod parts;
mod piece;
mod prose;
mod quantity;
mod thing;
mod tokens;
mod words;

use std::collections::HashSet;

pub use caption::{Caption, Topic};
pub use piece::{Piece, Price};

use crate::catalog::Catalog;
use crate::model::{Game, Party, Refusal};
use crate::text::name::key;
use tokens::{Token, amounts, lex, written};

/// Some of a line that is not taken for loot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passed {
    pub text: String,
    pub reason: String,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Whose the things are, where the line starts by saying so.
    pub holder: Option<String>,
    pub pieces: Vec<Piece>,
    pub passed: Vec<Passed>,
    /// What cannot be read without asking, such as `1.200 gp`.
    pub fault: Option<Refusal>,
    /// The game whose money it has.
    pub game: Option<Game>,
    /// The places of the amounts in what was passed over.
    listed: HashSet<usize>,
}

impl From<Vec<Piece>> for Reading {
    fn from(pieces: Vec<Piece>) -> Self {
        Self { pieces, ..Self::default() }
    }
}

impl Reading {
    pub fn is_evident(&self) -> bool {
        self.pieces.iter().any(Piece::is_evident)
    }

    fn pass_over(&mut self, tokens: &[Token<'_>], reason: impl Into<String>) {
        self.listed.extend(amounts(tokens).iter().map(|amount| amount.place()));
        self.passed.push(Passed { text: written(tokens).into(), reason: reason.into() });
    }

    fn passing_over(tokens: &[Token<'_>], reason: impl Into<String>) -> Self {
        let mut reading = Self::default();
        reading.pass_over(tokens, reason);
        reading
    }

    fn absorb(&mut self, other: Self) {
        self.pieces.extend(other.pieces);
        self.passed.extend(other.passed);
        self.listed.extend(other.listed);
        self.holder = self.holder.take().or(other.holder);
    }
}

/// How far a line can be trusted to be about loot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// A cell of a column of items, or what the user has typed as loot.
    Cell,
    /// A line of notes.
    Notes,
    /// A line among those that tell the story, where only what is evident counts.
    Story,
}

#[derive(Clone, Copy)]
pub struct Grammar<'a> {
    pub catalog: &'a Catalog,
    /// For the names of its holders.
    pub party: &'a Party,
    /// A word to finish names with: under "Scrolls", `Fear` is a scroll.
    kind: Option<&'static str>,
    /// After a label such as `Weapons:`, a comma starts a thing and not a remark.
    expects_list: bool,
}

impl<'a> Grammar<'a> {
    pub fn new(catalog: &'a Catalog, party: &'a Party) -> Self {
        Self { catalog, party, kind: None, expects_list: false }
    }

    pub fn of_kind(self, kind: Option<&'static str>) -> Self {
        Self { kind: kind.or(self.kind), ..self }
    }

    pub fn read(self, line: &str, setting: Setting) -> Reading {
        let tokens = lex(line);
        let mut reading = match name::exactly(line, self.catalog) {
            Some(piece) => Reading::from(vec![piece]),
            None => prose::read(&tokens, setting, self),
        };
        // `Longsword (Tamsin)`
        if let ([piece], None) = (&mut reading.pieces[..], &reading.holder) {
            let named = |(at, remark): (usize, &String)| Some((at, caption::bearer(remark, self)?));
            if let Some((at, holder)) = piece.remarks.iter().enumerate().find_map(named) {
                let remark = piece.remarks.remove(at);
                piece.guesses.push(format!("\"{remark}\" is taken to say that {holder} has it"));
                reading.holder = Some(holder);
            }
        }
        let pieces = reading.pieces.iter().flat_map(Piece::walk);
        let counted: HashSet<usize> = pieces.flat_map(|piece| piece.amounts.clone()).collect();
        for token in amounts(&tokens) {
            let Some(amount) = token.amount() else { continue };
            let game = Game::of(amount.coin);
            reading.game = reading.game.or(Some(game));
            if counted.contains(&token.place()) || reading.listed.contains(&token.place()) {
                continue;
            }
            let reason = match &amount.worth {
                Err(fault) => {
                    reading.fault.get_or_insert(fault.clone());
                    continue;
                }
                _ if game != self.catalog.game() => format!("it is {game} money"),
                _ => "it is neither coins nor a Price".into(),
            };
            reading.pass_over(std::slice::from_ref(token), reason);
        }
        reading
    }
}

/// The amounts of money in a text that is not read as loot, as they are written.
pub fn amounts_in(text: &str) -> Vec<String> {
    amounts(&lex(text)).iter().map(|token| token.text.into()).collect()
}

/// Whether it is a word for money and no more: `Coins`, `Party fund`.
pub fn names_money(text: &str) -> bool {
    key(text).split(' ').all(words::is_money_itself)
}

/// Whether the text stops where a phrase cannot, so that it goes on in the next line.
pub fn breaks_off(line: &str) -> bool {
    let last = line.rsplit(' ').next().unwrap_or("");
    ["a", "an", "the", "and", "of", "with", "worth", "containing"].contains(&last)
}

/// Whether it reads as a sentence, and not as a name.
pub fn is_sentence(text: &str) -> bool {
    prose::has_sentence(&lex(text))
}

/// Whether it only counts, measures or prices: `10 days`, `Price: 5 gp`.
pub fn is_fact(text: &str) -> bool {
    facts::aside(tokens::trimmed(&lex(text))).is_some()
}

/// The Price in `5 gp each`, `~20 gp` or `60 gp total`.
pub fn price_in(text: &str, game: Game) -> Option<Price> {
    let tokens = lex(text);
    let [facts::Fact::Price(said, per)] = facts::aside(tokens::trimmed(&tokens))?[..] else {
        return None;
    };
    let amount = coins::money(said, game).map(|(.., worth)| worth).reduce(|a, b| a + b)?;
    Some(if per == facts::Per::All { Price::Total(amount) } else { Price::Each(amount) })
}
