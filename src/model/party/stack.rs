//! A stack: some units of one item, with what is attached to them and what is in them.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{
    Category, Comments, Condition, Grade, Hands, Item, OwnerTag, PendingClaim, PreciousMaterial,
    UseCount, WhenSpent,
};

use crate::model::identity::HolderId;
use crate::model::units::{Bulk, Capacity, Load, Money, Size};

/// Identifies a stack while the program runs. It is never saved and never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StackId(u64);

impl StackId {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// How a stack directly on a creature is carried (`docs/rules.md`, section 6).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Carry {
    #[default]
    Worn,
    /// In this many hands.
    Held(u32),
    Carried,
    Dragged,
}

impl Carry {
    pub fn hands(self) -> u32 {
        if let Self::Held(hands) = self { hands } else { 0 }
    }
}

impl fmt::Display for Carry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Worn => f.write_str("worn"),
            Self::Held(1) => f.write_str("held in one hand"),
            Self::Held(2) => f.write_str("held in two hands"),
            Self::Held(hands) => write!(f, "held in {hands} hands"),
            Self::Carried => f.write_str("carried"),
            Self::Dragged => f.write_str("dragged"),
        }
    }
}

/// Where a stack was on its owner before it was lent or dropped, so that it can go back there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FormerPlace {
    On(Carry),
    /// In a container of this item id.
    In(Arc<str>),
}

/// To add a field, add it here and follow the compiler. It stops wherever the field needs a
/// decision: stacking, what players see, edits, the party file and the CSV report.
#[derive(Clone, Debug, PartialEq)]
pub struct Stack {
    pub id: StackId,
    pub item: Arc<Item>,
    pub qty: u32,
    pub name: Option<String>,
    pub carry: Carry,
    pub size: Size,
    pub material: Option<PreciousMaterial>,
    pub grade: Grade,
    /// `bulk` and `price` are set by the game master, and override what the rules give.
    pub bulk: Option<Bulk>,
    pub price: Option<Money>,
    /// Who owns it. With `None` it has the same owner as what it is in or on.
    pub owner: Option<OwnerTag>,
    pub former_place: Option<FormerPlace>,
    /// If it is unidentified: the name that players see. They do not see its Price.
    pub unidentified: Option<String>,
    /// The item that players take it for. A stack that has this is also unidentified.
    pub looks_like: Option<Arc<Item>>,
    /// A claim on it that waits for it to be identified.
    pub claimed: Option<Box<PendingClaim>>,
    /// Players do not know that it is there. Only a stack in a place can be hidden.
    pub hidden: bool,
    /// How many uses are spent. They are spent from the first unit on.
    pub used: u32,
    /// `uses` and `when_spent` are set by the user, and override the catalog's uses for each unit
    /// and what happens when they run out.
    pub uses: Option<u32>,
    pub when_spent: Option<WhenSpent>,
    /// The rounds that have left a gun's magazine since it was reloaded, or the charges that have
    /// left the battery that a powered weapon comes with.
    pub fired: u32,
    pub condition: Condition,
    pub invested: bool,
    /// Which of a creature's several pairs of hands holds it.
    pub pair: u32,
    pub pinned: bool,
    /// A share-out never sells it, and a plan that takes from a hoard takes it first.
    pub keep: bool,
    /// The members whose players have asked for it, in the order that they did. Only loot is wanted.
    pub wanted_by: Vec<HolderId>,
    pub note: String,
    pub attached: Vec<Stack>,
    pub contents: Vec<Stack>,
    pub comments: Comments,
}

impl Stack {
    pub fn new(item: Arc<Item>, qty: u32) -> Self {
        Self {
            id: StackId::fresh(),
            item,
            qty,
            name: None,
            carry: Carry::Worn,
            size: Size::Medium,
            material: None,
            grade: Grade::Commercial,
            bulk: None,
            price: None,
            owner: None,
            former_place: None,
            unidentified: None,
            looks_like: None,
            claimed: None,
            hidden: false,
            used: 0,
            uses: None,
            when_spent: None,
            fired: 0,
            condition: Condition::default(),
            invested: false,
            pair: 1,
            pinned: false,
            keep: false,
            wanted_by: Vec::new(),
            note: String::new(),
            attached: Vec::new(),
            contents: Vec::new(),
            comments: Comments::default(),
        }
    }

    /// A copy of `qty` units, with new ids and no comments.
    pub fn copy(&self, qty: u32) -> Self {
        let mut copy = Self { qty, ..self.clone() };
        copy.visit_mut(&mut |stack| {
            stack.id = StackId::fresh();
            stack.comments = Comments::default();
        });
        copy
    }

    /// Removes the `qty` least used units, and returns them as a stack with new ids.
    pub fn split_off(&mut self, qty: u32) -> Self {
        let used = UseCount::of(self).map_or(0, |use_count| use_count.spent_of_last(qty) as u32);
        self.qty -= qty;
        self.used -= used;
        Self { used, ..self.copy(qty) }
    }

    /// Resizes the stack and its contents for a user of `size`. Items that do not come in sizes are
    /// left alone.
    pub fn make_for(&mut self, size: Size) {
        if self.item.comes_in_sizes() {
            self.size = size.gear_size();
        }
        self.contents.iter_mut().for_each(|stack| stack.make_for(size));
    }

    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Stack> {
        self.attached.iter().chain(&self.contents)
    }

    /// These stacks and everything on and in them, each before its children.
    pub fn walk(stacks: &[Stack]) -> impl Iterator<Item = &Stack> {
        let mut pending = vec![stacks.iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(stack) = pending.last_mut()?.next() else {
                    pending.pop();
                    continue;
                };
                let lists = [&stack.contents, &stack.attached];
                pending.extend(lists.into_iter().filter(|list| !list.is_empty()).map(|l| l.iter()));
                return Some(stack);
            }
        })
    }

    pub fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Stack)) {
        visit(self);
        for child in self.attached.iter_mut().chain(&mut self.contents) {
            child.visit_mut(visit);
        }
    }

    /// Its item, and the item that it is disguised as.
    pub fn items(&self) -> impl Iterator<Item = &Arc<Item>> {
        [&self.item].into_iter().chain(&self.looks_like)
    }

    /// The item that it passes for, or else its own.
    pub fn item_or_disguise(&self) -> &Arc<Item> {
        self.looks_like.as_ref().unwrap_or(&self.item)
    }

    /// The creature that its own tag names.
    pub fn named_owner(&self) -> Option<HolderId> {
        self.owner?.creature()
    }

    /// Every creature that it names: its owner, whoever has claimed it, and those who want it.
    pub fn people(&self) -> impl Iterator<Item = HolderId> {
        let claimant = self.claimed.as_ref().map(|claim| claim.by);
        self.named_owner().into_iter().chain(claimant).chain(self.wanted_by.iter().copied())
    }

    /// Removes from the stack and its children each tag that only repeats `inherited_tag`. `home`
    /// is the holder's own tag: a tag that names a creature stays until the stack is back with that
    /// creature.
    pub fn drop_needless_tags(&mut self, inherited_tag: OwnerTag, home: OwnerTag) {
        if self.owner == Some(inherited_tag)
            && (inherited_tag == home || inherited_tag.creature().is_none())
        {
            self.owner = None;
            self.former_place = None;
        }
        let inherited_tag = self.owner.unwrap_or(inherited_tag);
        for child in self.attached.iter_mut().chain(&mut self.contents) {
            child.drop_needless_tags(inherited_tag, home);
        }
    }

    /// What players call it, if it is unidentified.
    pub fn disguise(&self) -> Option<String> {
        let disguise = self.unidentified.as_ref()?;
        Some(match &self.looks_like {
            Some(item) => item.name.clone(),
            None if disguise.trim().is_empty() => self.item.default_disguise(),
            None => disguise.clone(),
        })
    }

    /// What it is worth, if it is money.
    pub fn money(&self) -> Option<Money> {
        Some(Money(self.item.coin?.worth() * u128::from(self.qty)))
    }

    pub fn runes(&self) -> impl Iterator<Item = &Stack> {
        self.attached.iter().filter(|attachment| attachment.item.category == Category::Rune)
    }

    /// The highest level among its item, its runes, its material and its grade.
    pub fn level(&self) -> u32 {
        let category = self.item.category;
        let material = self.material.as_ref().and_then(|precious| precious.level(category));
        let runes = self.runes().map(|rune| rune.item.level);
        runes.chain(material).fold(self.item.level.max(self.grade.level(category)), u32::max)
    }

    /// Its own grade, or else the one that its item is listed at if that is higher.
    pub fn effective_grade(&self) -> Grade {
        self.grade.max(self.item.listed_grade.unwrap_or_default())
    }

    /// Sets its grade. One that its item is listed at is not kept, so that equal stacks can join.
    pub fn set_grade(&mut self, grade: Grade) {
        let is_raised = Some(grade) > self.item.listed_grade;
        self.grade = if is_raised { grade } else { Grade::Commercial };
    }

    /// How many hands all its units take if they are carried so.
    pub fn hands_taken_as(&self, carry: Carry) -> u64 {
        match carry {
            Carry::Held(1) if self.item.leaves_hand_free() => 0,
            _ => u64::from(carry.hands()) * u64::from(self.qty),
        }
    }

    pub fn hands_taken(&self) -> u64 {
        self.hands_taken_as(self.carry)
    }

    /// The size that it was made for.
    pub fn made_for(&self) -> Size {
        self.item.size.unwrap_or(self.size)
    }

    /// The size to scale the catalog's Bulk and Price by. It is Medium if the catalog's figures are
    /// already for a size.
    pub(in crate::model) fn size_to_scale_by(&self) -> Size {
        if self.item.size.is_some() { Size::Medium } else { self.size }
    }

    /// The catalog's Bulk, before material and size change it (`docs/rules.md`, section 2).
    pub(in crate::model) fn listed_bulk(&self, worn: bool) -> Bulk {
        self.item.bulk_carried.filter(|_| !worn).unwrap_or(self.item.bulk)
    }

    pub fn is_lightened(&self) -> bool {
        self.material.as_ref().is_some_and(|precious| precious.material.lightens)
    }

    /// The Bulk of one unit, or of one bundle (`docs/rules.md`, section 2).
    pub fn unit_bulk(&self, worn: bool) -> Bulk {
        self.bulk.unwrap_or_else(|| {
            let listed = self.listed_bulk(worn);
            self.size_to_scale_by().resized_bulk(if self.is_lightened() {
                listed.lightened()
            } else {
                listed
            })
        })
    }

    fn scaled_capacity(&self, room: Capacity) -> Capacity {
        if self.item.is_extradimensional_container() {
            room
        } else {
            Capacity::of(self.size_to_scale_by().scaled_load(room.load()))
        }
    }

    /// How much it can hold (`docs/rules.md`, section 5). It is `None` if there is no limit, or if
    /// this is not a container.
    pub fn capacity(&self) -> Option<Capacity> {
        self.item.capacity.map(|capacity| self.scaled_capacity(capacity))
    }

    /// How much Bulk of its contents it ignores when it is directly on a creature.
    pub fn allowance(&self) -> Load {
        if self.item.is_container() && !self.item.is_extradimensional_container() {
            self.scaled_capacity(self.item.ignored_bulk).load()
        } else {
            Load::ZERO
        }
    }

    /// Whether it is held in as many hands as it needs, by a creature with `free_hands` to spare
    /// (`docs/rules.md`, section 6).
    pub fn is_wielded(&self, free_hands: u64) -> bool {
        self.carry.hands() >= self.item.hands_to_wield()
            && (self.item.hands != Some(Hands::OnePlus) || self.carry.hands() > 1 || free_hands > 0)
    }
}
