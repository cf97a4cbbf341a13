//! The spells that scrolls, wands and spell gems hold, and the phrases that name such a thing.

use std::collections::HashMap;

use serde::Deserialize;

use super::builtin::rows;
use super::names::{aliases, number, spelling, without_spaces_or_plurals};
use super::{Catalog, NameList};
use crate::model::{Game, Item, Rarity, Stack};

#[derive(Debug)]
pub struct Spell {
    pub name: String,
    /// The lowest rank that it is cast at.
    pub rank: u32,
    pub is_cantrip: bool,
    pub rarity: Rarity,
    pub source: String,
}

pub(super) struct Spellbook {
    pub spells: Vec<Spell>,
    pub names: NameList,
    /// Each spell's index, by its present name and by its old ones.
    spellings: HashMap<String, usize>,
}

impl Spellbook {
    pub fn read(game_code: &str) -> Self {
        #[derive(Deserialize)]
        struct Row {
            game: String,
            name: String,
            rank: u32,
            cantrip: String,
            rarity: String,
            aliases: String,
            source: String,
        }
        let mut spells = Vec::new();
        let mut names = NameList::default();
        let mut spellings = HashMap::new();
        for row in
            rows::<Row>(include_str!("../../assets/spells.csv")).filter(|row| row.game == game_code)
        {
            let Ok(rarity) = row.rarity.parse() else { continue };
            for name in [&row.name].into_iter().chain(&aliases(&row.aliases)) {
                names.add(name, spells.len(), row.rank);
                spellings.entry(spelling(name)).or_insert(spells.len());
            }
            spells.push(Spell {
                name: row.name,
                rank: row.rank,
                is_cantrip: !row.cantrip.is_empty(),
                rarity,
                source: row.source,
            });
        }
        Self { spells, names, spellings }
    }

    pub fn named(&self, words: &[&str]) -> Option<&Spell> {
        self.spells.get(*self.spellings.get(&without_spaces_or_plurals(&words.join(" ")))?)
    }
}

/// A kind of item that holds a spell. The catalog has one of each kind for every rank.
#[derive(Clone, Copy, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "title_case")]
pub(super) enum SpellItem {
    Scroll,
    Wand,
    SpellGem,
    SpellChip,
}

pub(super) const ORDINALS: [&str; 10] =
    ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th", "10th"];

fn ordinal(rank: u32) -> Option<&'static str> {
    ORDINALS.get((rank as usize).checked_sub(1)?).copied()
}

impl SpellItem {
    pub fn all_of(game: Game) -> [Self; 2] {
        match game {
            Game::Pathfinder => [Self::Scroll, Self::Wand],
            Game::Starfinder => [Self::SpellGem, Self::SpellChip],
        }
    }

    fn named(words: &[&str]) -> Option<Self> {
        match words {
            ["scroll" | "scrolls"] => Some(Self::Scroll),
            ["wand" | "wands"] | ["magic", "wand"] => Some(Self::Wand),
            ["spell", "gem" | "gems"] | ["spellgem"] => Some(Self::SpellGem),
            ["spell", "chip" | "chips"] => Some(Self::SpellChip),
            _ => None,
        }
    }

    /// How the ids of its items start.
    fn id_start(self) -> &'static str {
        match self {
            Self::Scroll => "scroll-of",
            Self::Wand => "magic-wand",
            Self::SpellGem => "spell-gem",
            Self::SpellChip => "spell-chip",
        }
    }

    /// A stack of this kind and rank, with no spell named.
    pub fn blank(self, rank: u32, catalog: &Catalog) -> Option<Stack> {
        let start = self.id_start();
        let item = catalog.by_id(&format!("{start}-{}-rank-spell", ordinal(rank)?))?;
        Some(Stack::new(item.clone(), 1))
    }

    /// A stack named like `Scroll of Fireball`, with the rank if that is not the spell's own.
    pub fn holding(self, spell: &Spell, rank: u32, catalog: &Catalog) -> Option<Stack> {
        let mut name = format!("{self} of {}", spell.name);
        if rank != spell.rank {
            name += &format!(" ({}-Rank)", ordinal(rank)?);
        }
        Some(Stack { name: Some(name), ..self.blank(rank, catalog)? })
    }
}

/// The parts of a phrase such as `3rd-rank scroll of fear`, `wand of heal (2nd)` or
/// `invisibility spell gem (rank 2)`.
pub(super) struct SpellPhrase<'a> {
    pub kind: Option<SpellItem>,
    pub rank: Option<u32>,
    /// Whether it has the form `scroll of …`.
    pub has_of: bool,
    /// The remaining words, which should name the spell.
    pub spell: &'a [&'a str],
}

impl<'a> SpellPhrase<'a> {
    pub fn parse(words: &'a [&'a str]) -> Self {
        let mut phrase = Self { kind: None, rank: None, has_of: false, spell: words };
        phrase.take_rank(true);
        phrase.take_rank(false);
        phrase.kind = phrase.take(true, SpellItem::named);
        if phrase.kind.is_some() {
            phrase.take_rank(true);
            phrase.has_of = phrase.take(true, |words| (words == ["of"]).then_some(())).is_some();
            phrase.take_rank(true);
        } else {
            phrase.kind = phrase.take(false, SpellItem::named);
            phrase.take_rank(false);
        }
        phrase
    }

    /// Takes off one end the longest run of words that `read` accepts.
    fn take<T>(&mut self, from_front: bool, read: impl Fn(&[&str]) -> Option<T>) -> Option<T> {
        let words = self.spell;
        (1..=words.len().min(3)).rev().find_map(|length| {
            let (front, back) =
                words.split_at(if from_front { length } else { words.len() - length });
            let found = read(if from_front { front } else { back })?;
            self.spell = if from_front { back } else { front };
            Some(found)
        })
    }

    fn take_rank(&mut self, from_front: bool) {
        const IN_WORDS: [&str; 10] = [
            "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
            "tenth",
        ];
        let nth =
            |all: [&str; 10], word: &str| Some(all.iter().position(|listed| *listed == word)? + 1);
        let count = |word: &str| number(word).or(nth(IN_WORDS, word).map(|nth| nth as u32));
        // At the very front, `spell` starts `spell gem`.
        let may_say_spell = !from_front || self.kind.is_some();
        let rank = self.take(from_front, |words| match *words {
            [word, "rank" | "level", "spell"] if may_say_spell => count(word),
            [word, "rank" | "level" | "lvl"] | ["rank" | "level" | "lvl", word] => count(word),
            [word] => nth(ORDINALS, word).map(|nth| nth as u32),
            _ => None,
        });
        self.rank = self.rank.or(rank);
    }
}

impl Catalog {
    /// The scroll, wand, spell gem or spell chip that this item is, with the spell in it. Returns
    /// `None` for any other item.
    pub fn with_spell(&self, item: &Item, spell: &Spell) -> Option<Stack> {
        let (kind, rank) = self.spell_item(item)?;
        kind.holding(spell, rank, self)
    }

    /// The rank of spell that the item holds, if it is a plain scroll, wand, spell gem or spell chip.
    pub fn spell_rank_of(&self, item: &Item) -> Option<u32> {
        self.spell_item(item).map(|(_, rank)| rank)
    }

    fn spell_item(&self, item: &Item) -> Option<(SpellItem, u32)> {
        let (start, nth) = item.id.strip_suffix("-rank-spell")?.rsplit_once('-')?;
        let kind = SpellItem::all_of(self.game()).into_iter().find(|kind| kind.id_start() == start);
        kind.zip(ORDINALS.iter().zip(1..).find(|(listed, _)| **listed == nth).map(|(_, rank)| rank))
    }
}
