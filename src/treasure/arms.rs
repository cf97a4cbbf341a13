//! The fundamental runes, or in Starfinder the grades, that members' weapons and armor should have
//! by now. Each is expected at its own item level.

use std::sync::Arc;

use strum::VariantArray;

use crate::catalog::{Catalog, RuneKind};
use crate::model::{Category, Game, Grade, Holder, Item, Located, OwnerTag, Party, Rarity, Stack};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Improvement {
    Rune(Arc<Item>),
    Grade(Grade, Category),
}

impl Improvement {
    /// The improvements that this weapon or armor can have, as series that each start with the
    /// weakest.
    fn series_for(item: &Item, catalog: &Catalog) -> Vec<Vec<Self>> {
        if catalog.game() == Game::Starfinder {
            let grades = Grade::VARIANTS[1..].iter();
            return vec![grades.map(|&grade| Self::Grade(grade, item.category)).collect()];
        }
        let second =
            if item.category == Category::Armor { RuneKind::Resilient } else { RuneKind::Striking };
        let series = |kind| {
            let runes = (1..=3).filter_map(|strength| catalog.fundamental(kind, strength, item));
            runes.cloned().map(Self::Rune).collect()
        };
        vec![series(RuneKind::Potency), series(second)]
    }

    pub fn level(&self) -> u32 {
        match self {
            Self::Rune(rune) => rune.level,
            Self::Grade(grade, category) => grade.level(*category),
        }
    }

    /// Whether the stack is it or has it, or something stronger of its kind.
    fn is_in(&self, stack: &Stack) -> bool {
        match self {
            Self::Rune(rune) => {
                let is_as_strong =
                    stack.item.is_same_family(rune) && stack.item.price >= rune.price;
                is_as_strong || stack.item.has_built_in(rune)
            }
            Self::Grade(grade, category) => {
                stack.item.category == *category
                    && !stack.item.is_consumable()
                    && stack.effective_grade() >= *grade
            }
        }
    }

    /// What a member has none of: `striking rune`, `+1 armor potency rune`, `advanced weapon`.
    pub fn describe(&self) -> String {
        match self {
            Self::Rune(rune) => match Stack::rune_in_title(&rune.name) {
                bonus if bonus.starts_with('+') => {
                    format!("{bonus} {} rune", crate::text::name::unbracketed(&rune.name))
                }
                words => words + " rune",
            },
            Self::Grade(grade, category) => format!("{grade} {category}"),
        }
        .to_lowercase()
    }
}

/// A member's best weapon, or the armor that they wear.
pub(super) struct Arms<'a> {
    pub member: &'a Holder,
    stack: &'a Stack,
    series: Vec<Vec<Improvement>>,
}

impl<'a> Arms<'a> {
    /// Every member's. One who has no weapon, or wears no armor, is due nothing for it.
    pub fn all(party: &'a Party, catalog: &Catalog) -> Vec<Self> {
        let mut all = Vec::new();
        for member in party.members() {
            let is_weapon = |stack: &&Stack| {
                stack.item.category == Category::Weapon
                    && !stack.item.is_consumable()
                    && !stack.item.is_staff()
            };
            let weapons = member.stacks.iter().filter(is_weapon);
            let weapon = weapons.max_by_key(|stack| {
                (stack.level(), stack.carry.hands(), stack.value_of(1, party.game))
            });
            let armor = member.worn().find(|stack| stack.item.category == Category::Armor);
            all.extend(weapon.into_iter().chain(armor).map(|stack| Self {
                member,
                stack,
                series: Improvement::series_for(&stack.item, catalog),
            }));
        }
        all
    }

    /// The strongest improvement of each series that is of this level or lower.
    fn expected_at(&self, level: u32) -> impl Iterator<Item = &Improvement> {
        self.series
            .iter()
            .filter_map(move |series| series.iter().rfind(|step| step.level() <= level))
    }

    /// What the member should have at this level, and has not.
    pub fn lacking_at(&self, level: u32) -> impl Iterator<Item = &Improvement> {
        self.expected_at(level)
            .filter(|step| !self.member.all_stacks().any(|stack| step.is_in(stack)))
    }

    /// The improvement that comes at exactly this level, if one does.
    pub fn new_at(&self, level: u32) -> Option<&Improvement> {
        self.expected_at(level).find(|step| step.level() == level)
    }

    /// Another weapon or armor like it, with all that is expected at this level. There is none if
    /// it is not an ordinary one.
    pub fn improved(&self, level: u32, game: Game) -> Option<Stack> {
        let item = &self.stack.item;
        let mut stack = Stack::new(item.clone(), 1);
        stack.make_for(self.member.gear_size(game));
        for improvement in self.expected_at(level) {
            match improvement {
                Improvement::Rune(rune) => stack.attached.push(Stack::new(rune.clone(), 1)),
                Improvement::Grade(grade, _) => stack.set_grade(*grade),
            }
        }
        let is_ordinary = item.rarity == Rarity::Common && item.runes.is_empty() && !item.guessed;
        (is_ordinary && stack.level() == level && stack.misfits().is_empty()).then_some(stack)
    }
}

/// How many things with this improvement are waiting for the party, found or hidden.
pub(super) fn waiting(improvement: &Improvement, party: &Party) -> usize {
    let things = party.holders().flat_map(Located::all);
    let loot = things.filter(|located| {
        located.tag() == OwnerTag::Loot && !located.is_stock() && !located.holder.away
    });
    loot.filter(|located| improvement.is_in(located.stack))
        .map(|located| located.units() as usize)
        .sum()
}
