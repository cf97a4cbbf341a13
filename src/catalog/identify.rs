//! From a name as people and other tools write it to a stack, or to nothing: never to a near miss.

use std::sync::Arc;

use super::names::number;
use super::{Catalog, material};
use crate::model::{Category, Game, Grade, Item, Material, MaterialGrade, Precious, Size, Stack};
use crate::text::name::key;

pub struct Identified {
    pub stack: Stack,
    /// What had to be assumed, which the user should be told.
    pub assumed: Option<String>,
}

/// The fundamental runes, which come by number.
#[derive(Clone, Copy, strum::Display, strum::VariantArray)]
pub enum RuneKind {
    Potency,
    Striking,
    Resilient,
    Reinforcing,
}

/// A word or phrase around an item's name.
enum Modifier {
    Potency(u32),
    Rune(Arc<Item>),
    Material(Arc<Material>),
    MaterialGrade(MaterialGrade),
    Size(Size),
    Grade(Grade),
    /// `50 feet`, `1 week`, `2h`: says nothing new.
    Measure,
}

/// What the catalog adds to the name of the version that people mean when they name no other.
const PLAINEST: [&str; 3] = ["blank", "commercial", "standard"];

/// Longer than any name with all its runes.
const MOST_WORDS: usize = 24;

impl Catalog {
    /// An item by any spelling of its name alone.
    pub fn spelled(&self, name: &str) -> Option<&Arc<Item>> {
        let key = key(name);
        let by_spelling = |key: &str| self.on_shelves(|shelf| shelf.by_spelling(key));
        let of = |category: Category| move |item: &&Arc<Item>| item.category == category;
        self.item(name)
            .or_else(|| by_spelling(&key))
            .or_else(|| {
                by_spelling(&format!("{key} armor"))
                    .filter(|item| item.level == 0)
                    .filter(of(Category::Armor))
            })
            .or_else(|| by_spelling(key.strip_suffix(" armor")?).filter(of(Category::Armor)))
            .or_else(|| by_spelling(key.strip_suffix(" rune")?).filter(of(Category::Rune)))
            .or_else(|| PLAINEST.iter().find_map(|plain| by_spelling(&format!("{key} {plain}"))))
    }

    /// A rune or upgrade by its name.
    pub fn attachment(&self, name: &str) -> Option<&Arc<Item>> {
        [self.spelled(name), self.spelled(&format!("{name} rune"))]
            .into_iter()
            .flatten()
            .find(|item| matches!(item.category, Category::Rune | Category::Upgrade))
    }

    /// The fundamental rune of this strength, from 1, for `host`.
    pub fn fundamental(&self, kind: RuneKind, strength: u32, host: &Item) -> Option<&Arc<Item>> {
        let nth = |words: &[&'static str]| words.get((strength as usize).checked_sub(1)?).copied();
        let graded = |name: &str| {
            Some(nth(&["NAME", "NAME-greater", "NAME-major", "mythic-NAME"])?.replace("NAME", name))
        };
        let on = if host.category == Category::Armor { "armor" } else { "weapon" };
        self.by_id(&match kind {
            RuneKind::Potency if strength == 4 => format!("mythic-{on}-potency"),
            RuneKind::Potency if self.game() == Game::Starfinder => {
                format!("{strength}-{on}-potency-crystal")
            }
            RuneKind::Potency => format!("{on}-potency-{strength}"),
            RuneKind::Striking => graded("striking")?,
            RuneKind::Resilient => graded("resilient")?,
            RuneKind::Reinforcing => {
                format!(
                    "reinforcing-rune-{}",
                    nth(&["minor", "lesser", "moderate", "greater", "major", "supreme"])?
                )
            }
        })
    }

    /// The lowest of the items that differ from `name` only by what follows in brackets.
    pub fn family(&self, name: &str) -> Option<&Arc<Item>> {
        self.by_id(&self.builtin.items.shelf().by_family(name)?.id)
    }

    /// One unit of what `name` describes, with the runes, material, size and grade that it mentions.
    pub fn identify(&self, name: &str) -> Option<Identified> {
        let sure = |stack| Identified { stack, assumed: None };
        if let Some(item) = self.spelled(name) {
            return Some(sure(Stack::new(item.clone(), 1)));
        }
        let key = key(&name.replace('+', " plus"));
        let words: Vec<&str> = key.split(' ').collect();
        if words.len() > MOST_WORDS {
            return None;
        }
        if let Some(stack) = self.modified(&words) {
            return Some(sure(stack));
        }
        if let Some(item) = self.spelled(&format!("{name} type i")) {
            let assumed = Some(format!("\"{name}\" gives no type: taken as {}", item.name));
            return Some(Identified { stack: Stack::new(item.clone(), 1), assumed });
        }
        self.spell_item(name, &words)
    }

    /// Peels modifiers off either end until what is left is an item that can take them.
    fn modified(&self, words: &[&str]) -> Option<Stack> {
        let (fronts, backs) = (self.peelings(words, true), self.peelings(words, false));
        let mut cuts: Vec<(usize, usize)> = (0..=fronts.len())
            .flat_map(|front| (0..=backs.len()).map(move |back| (front, back)))
            .collect();
        cuts.sort_by_key(|(front, back)| front + back);
        cuts.into_iter().skip(1).find_map(|(front, back)| {
            let (front, back) = (&fronts[..front], &backs[..back]);
            let length = |peeled: &[(usize, Modifier)]| {
                peeled.iter().map(|(length, _)| length).sum::<usize>()
            };
            let base = words
                .get(length(front)..words.len() - length(back))
                .filter(|base| !base.is_empty())?;
            let item = self.spelled(&base.join(" "))?;
            self.dress(item, front.iter().chain(back.iter().rev()).map(|(_, modifier)| modifier))
        })
    }

    /// The modifiers at one end, outermost first, each with its length in words.
    fn peelings(&self, mut words: &[&str], from_front: bool) -> Vec<(usize, Modifier)> {
        let mut peeled = Vec::new();
        loop {
            let end = |length: usize| {
                let (front, back) =
                    words.split_at(if from_front { length } else { words.len() - length });
                let (phrase, rest) = if from_front { (front, back) } else { (back, front) };
                Some((length, self.modifier(phrase)?, rest))
            };
            let Some((length, modifier, rest)) = (1..words.len().min(4)).rev().find_map(end) else {
                return peeled;
            };
            peeled.push((length, modifier));
            words = rest;
        }
    }

    fn modifier(&self, words: &[&str]) -> Option<Modifier> {
        let potency = |word: &str| word.strip_prefix("plus")?.parse().ok().map(Modifier::Potency);
        let simple = match *words {
            ["50", "feet" | "foot" | "ft"] | ["1", "week"] | ["2h" | "1h"] => {
                Some(Modifier::Measure)
            }
            [grade, "grade"] => grade.parse().ok().map(Modifier::MaterialGrade),
            [word, "armor" | "weapon"] => potency(word),
            [word] => {
                potency(word).or_else(|| word.parse().ok().map(Modifier::Size)).or_else(|| {
                    word.parse()
                        .ok()
                        .filter(|_| self.game() == Game::Starfinder)
                        .map(Modifier::Grade)
                })
            }
            _ => None,
        };
        let phrase = words.join(" ");
        // In `striking greater flaming`, a degree belongs to the rune after it.
        let ends_in_degree =
            words.len() > 1 && matches!(words.last(), Some(&("greater" | "major" | "true")));
        let rune = || {
            self.attachment(&phrase)
                .filter(|rune| rune.category == Category::Rune && !ends_in_degree)
        };
        simple
            .or_else(|| material(&phrase).map(Modifier::Material))
            .or_else(|| rune().cloned().map(Modifier::Rune))
    }

    /// `None` if a modifier makes no sense on this item: a silver mirror is no precious material.
    fn dress<'a>(
        &self,
        item: &Arc<Item>,
        modifiers: impl Iterator<Item = &'a Modifier>,
    ) -> Option<Stack> {
        let mut stack = Stack::new(item.clone(), 1);
        let takes_runes = item.takes_attachments();
        let (mut made_of, mut grade) = (None, None);
        for modifier in modifiers {
            match modifier {
                Modifier::Potency(strength) if takes_runes => {
                    let rune = self.fundamental(RuneKind::Potency, *strength, item)?;
                    stack.attached.push(Stack::new(rune.clone(), 1));
                }
                Modifier::Rune(rune) if takes_runes => {
                    stack.attached.push(Stack::new(rune.clone(), 1))
                }
                Modifier::Material(material)
                    if item.is_arms() || item.category == Category::Ammunition =>
                {
                    made_of = Some(material.clone());
                }
                Modifier::MaterialGrade(wanted) => grade = Some(*wanted),
                Modifier::Size(size) if item.comes_in_sizes() => stack.size = size.gear(),
                Modifier::Grade(grade) if item.is_arms() => stack.grade = *grade,
                Modifier::Measure => {}
                _ => return None,
            }
        }
        stack.material = made_of.map(|material| Precious::new(material, grade));
        (grade.is_none() || stack.material.is_some()).then_some(stack)
    }

    /// `Scroll of Translate`: the catalog has scrolls, wands and spell gems by rank, not by spell.
    fn spell_item(&self, name: &str, words: &[&str]) -> Option<Identified> {
        let generic = match words {
            ["scroll" | "scrolls", "of", _, ..] => "scroll",
            ["wand" | "wands", "of", _, ..] if self.family(name.split(" (").next()?).is_none() => {
                "magic wand"
            }
            ["spell", "gem" | "gems", "of", _, ..] => "spell gem",
            _ => return None,
        };
        let rank = words.windows(2).find_map(|pair| match *pair {
            ["rank" | "level", word] | [word, "rank" | "level"] => number(word),
            _ => None,
        });
        let item = self.spelled(&format!("{generic} rank {}", rank.unwrap_or(1)))?;
        let assumed =
            rank.is_none().then(|| format!("\"{name}\" gives no rank: priced as 1st rank"));
        Some(Identified {
            stack: Stack { name: Some(name.trim().into()), ..Stack::new(item.clone(), 1) },
            assumed,
        })
    }
}
