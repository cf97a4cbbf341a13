//! A stack: some units of one item, with what is attached to them and what is in them.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{
    Category, Comments, Grade, Hands, Item, OwnerTag, PendingClaim, PreciousMaterial, UseCount,
    WhenSpent,
};
use crate::model::hard_limit::HardLimit;
use crate::model::identity::HolderId;
use crate::model::units::{Bulk, Capacity, Load, Money, Size};
use crate::text::number::with_separators;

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
    /// The rounds that have left a gun's magazine since it was reloaded.
    pub fired: u32,
    pub invested: bool,
    /// Which of a creature's several pairs of hands holds it.
    pub pair: u32,
    pub pinned: bool,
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
            invested: false,
            pair: 1,
            pinned: false,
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

    /// The creature that its own tag names.
    pub fn named_owner(&self) -> Option<HolderId> {
        self.owner?.creature()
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

    /// The name that the user gave it, or else its item's name.
    pub fn plain_name(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.item.name)
    }

    /// Its title without its runes: `Large Cold Iron Longsword`.
    fn bare_title(&self) -> String {
        let mut title = String::new();
        if self.name.is_none() {
            if self.size != Size::Medium && self.item.size.is_none() {
                title += &format!("{} ", self.size);
            }
            if let Some(precious) = &self.material {
                title += &format!("{} ", precious.material.name);
            }
        }
        // Write `Silver Shield`, not `Silver Steel Shield`.
        let is_remade = self.name.is_none() && self.material.is_some();
        title += if is_remade && &*self.item.id == "steel-shield" {
            "Shield"
        } else {
            self.plain_name()
        };
        if self.name.is_none() && self.grade != Grade::Commercial {
            title += &format!(" ({})", self.grade);
        }
        title
    }

    pub fn runes(&self) -> impl Iterator<Item = &Stack> {
        self.attached.iter().filter(|attachment| attachment.item.category == Category::Rune)
    }

    /// Whether it is a rune that is named as part of its host, as in `+1 Longsword`.
    pub fn is_named_in_title(&self) -> bool {
        self.item.category == Category::Rune && self.owner.is_none() && self.unidentified.is_none()
    }

    /// Whether this stack's title names the attachment. A name that the user gave names none.
    pub fn title_mentions(&self, attachment: &Self) -> bool {
        self.name.is_none() && attachment.is_named_in_title()
    }

    /// Its full name, as players say it: `+1 Striking Cold Iron Longsword`.
    pub fn title(&self) -> String {
        let word = |rune: &Stack| match rune.plain_name().trim_end_matches(')').split_once(" (") {
            Some((_, potency)) if potency.starts_with('+') => potency.into(),
            Some((name, grade)) => format!("{grade} {name}"),
            None => rune.plain_name().to_owned(),
        };
        let runes = self.attached.iter().filter(|rune| self.title_mentions(rune));
        let mut words: Vec<String> = runes.map(word).collect();
        let is_fundamental = |word: &str| word.ends_with("Striking") || word.ends_with("Resilient");
        words.sort_by_key(|word| (!word.starts_with('+'), !is_fundamental(word)));
        words.push(self.bare_title());
        words.join(" ")
    }

    /// The attachments that its title leaves out, such as ` + Potency Crystal`.
    pub fn unmentioned_attachments(&self) -> String {
        let untold = self.attached.iter().filter(|attachment| !self.title_mentions(attachment));
        untold.map(|attachment| format!(" + {}", attachment.plain_name())).collect()
    }

    /// Its title, which says what size it was made for even if that is Medium.
    pub fn sized_title(&self) -> String {
        format!("{} {}", self.made_for(), Self { size: Size::Medium, ..self.clone() }.title())
    }

    /// The title of `qty` units: `Greatsword ×2`.
    pub fn label_of(&self, qty: u32) -> String {
        if qty == 1 { self.title() } else { format!("{} ×{}", self.title(), with_separators(qty)) }
    }

    pub fn label(&self) -> String {
        self.label_of(self.qty)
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

    /// Whether the two are the same kind of thing, however they are carried, used up or filled.
    pub(in crate::model) fn is_described_as(&self, other: &Self) -> bool {
        self.item.id == other.item.id
            && (self.size, self.grade, self.bulk) == (other.size, other.grade, other.bulk)
            && (self.price, self.owner, self.pinned) == (other.price, other.owner, other.pinned)
            && (&self.name, &self.note, &self.former_place)
                == (&other.name, &other.note, &other.former_place)
            && (&self.material, &self.unidentified) == (&other.material, &other.unidentified)
            && (&self.claimed, self.hidden) == (&other.claimed, other.hidden)
            && self.looks_like.as_ref().map(|item| &item.id)
                == other.looks_like.as_ref().map(|item| &item.id)
            && (self.uses, self.when_spent) == (other.uses, other.when_spent)
            && (self.fired, self.invested) == (other.fired, other.invested)
    }

    /// Whether the two could be one stack, if they were carried alike.
    pub fn can_stack_with(&self, other: &Self) -> bool {
        self.is_described_as(other)
            && self.contents.is_empty()
            && other.contents.is_empty()
            && self.can_share_uses_with(other)
            && self.attached.len() == other.attached.len()
            && self
                .attached
                .iter()
                .zip(&other.attached)
                .all(|(a, b)| a.can_stack_with(b) && a.used == b.used)
    }

    /// Whether one count of spent uses could describe both stacks. Fresh rations can join opened
    /// ones, and empty batteries can join each other. Nothing else that is partly spent can.
    fn can_share_uses_with(&self, other: &Self) -> bool {
        (self.used, other.used) == (0, 0)
            || UseCount::of(self).zip(UseCount::of(other)).is_some_and(|(a, b)| {
                match a.when_spent {
                    WhenSpent::Gone => a.spent().min(b.spent()) == 0 && a.left.min(b.left) > 0,
                    WhenSpent::Empty | WhenSpent::Daily => {
                        let spent = a.spent() + b.spent();
                        let used = self.used.checked_add(other.used);
                        a.left + b.left == 0 && used.is_some_and(|used| spent == u64::from(used))
                    }
                }
            })
    }

    /// Whether it is held in as many hands as it needs, by a creature with `free_hands` to spare
    /// (`docs/rules.md`, section 6).
    pub fn is_wielded(&self, free_hands: u64) -> bool {
        self.carry.hands() >= self.item.hands_to_wield()
            && (self.item.hands != Some(Hands::OnePlus) || self.carry.hands() > 1 || free_hands > 0)
    }

    /// Adds the other's units to this stack if they can stack, and returns whether it did.
    /// `is_on_body` says whether both are directly on a creature, where they must also be carried
    /// in the same way.
    fn absorb(&mut self, other: &Self, is_on_body: bool) -> bool {
        let joins = self.can_stack_with(other)
            && !(is_on_body && matches!(other.carry, Carry::Held(_) | Carry::Dragged))
            && (!is_on_body || other.carry == self.carry)
            && u64::from(other.qty) + u64::from(self.qty) <= HardLimit::Quantity.max();
        if joins {
            self.qty += other.qty;
            self.used += other.used;
            self.comments.append(&other.comments);
            let attached = self.attached.iter_mut().zip(&other.attached);
            attached.for_each(|(stack, other)| stack.comments.append(&other.comments));
        }
        joins
    }

    /// Merges into a matching stack in the list, or else is inserted at `index`. Returns the id of
    /// the stack that it ends up in.
    pub fn merge_into(self, list: &mut Vec<Stack>, index: usize, is_on_body: bool) -> StackId {
        let joined =
            list.iter_mut().find_map(|stack| stack.absorb(&self, is_on_body).then_some(stack.id));
        joined.unwrap_or_else(|| {
            let id = self.id;
            list.insert(index.min(list.len()), self);
            id
        })
    }

    /// Merges or appends many stacks, like `merge_into`, but without searching the whole list for
    /// each one.
    pub fn merge_all(stacks: Vec<Self>, list: &mut Vec<Self>, is_on_body: bool) {
        let key =
            |stack: &Self| (stack.item.id.clone(), stack.title(), stack.price, stack.note.clone());
        let mut alike: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, stack) in list.iter().enumerate() {
            alike.entry(key(stack)).or_default().push(index);
        }
        for stack in stacks {
            let alike = alike.entry(key(&stack)).or_default();
            if !alike.iter().any(|&index| list[index].absorb(&stack, is_on_body)) {
                alike.push(list.len());
                list.push(stack);
            }
        }
        list.shrink_to_fit();
    }
}
