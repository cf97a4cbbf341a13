//! The party: its holders, their stacks, who owns those, and the checks that all of it is valid.

mod ammunition;
mod assets;
mod comments;
mod condition;
mod disguise;
mod hand_pairs;
mod hand_sets;
mod holder;
mod implants;
mod item;
mod located;
mod material;
mod needs;
mod owner_tag;
mod page;
mod place;
mod price;
#[cfg(test)]
mod price_tests;
mod rules;
mod runes;
mod sheet;
mod slots;
mod speed;
mod stack;
mod stacking;
mod title;
mod uses;
mod validate;
mod wants;
mod wield;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub use ammunition::{Ammo, RangedWeapon};
pub use assets::{Assets, Possession};
pub use comments::{Comment, CommentPosition, Comments, PathStep};
pub use condition::{Condition, ConditionWord, Durability, HitPoints};
pub use disguise::PendingClaim;
pub(super) use disguise::{UNIDENTIFIED, as_seen_with_contents, as_seen_without_contents};
pub use hand_pairs::HandPairs;
pub use hand_sets::{Grip, HandSet};
pub use holder::{Bearing, Bonus, Borne, Creature, Holder, HolderKind, Property, Role, Vehicle};
pub use item::{Category, Hands, Item, LimitBonus, Rarity, UPB, Usage};
pub use located::Located;
pub use material::{Grade, Material, MaterialGrade, MaterialPrices, PreciousMaterial};
pub use needs::{Need, NeedPer, Provision};
pub use owner_tag::OwnerTag;
pub use page::PageName;
pub use place::{Place, Shop};
pub(super) use price::PriceBasis;
pub use rules::{ClaimsAt, Gravity, Rules};
pub use runes::{ReplacedRune, transfer_fee};
pub use sheet::{Inventory, InventoryLine, Sheet, SheetTool, ThingKind, Untaken};
pub use slots::{MisfitKind, Slots};
pub use speed::{Hindrance, LEAST_SPEED, SpeedPenalty};
pub use stack::{Carry, FormerPlace, Stack, StackId};
pub use uses::{UseCount, Uses, WhenSpent};
pub use wants::Want;
pub use wield::Investment;
pub(super) use wield::{armor_fits, sizes_too_large};

use crate::model::identity::{Departed, HolderId, Owner, OwnerName};
use crate::model::ledger::{Debt, DebtSide, Ledger};
use crate::model::refusal::Refusal;
use crate::model::units::{Game, Level, Money};
use crate::text::name::comparable_name;

/// The whole party. Holders are behind `Arc`, so a copy is cheap and shares every holder that has
/// not changed.
#[derive(Clone, Debug, Default)]
pub struct Party {
    pub name: String,
    pub game: Game,
    pub rules: Rules,
    /// The house rules' daily needs.
    pub needs: Arc<Vec<Need>>,
    pub note: String,
    pub page: Option<PageName>,
    /// Creatures, then vehicles, then places.
    pub holders: Vec<Arc<Holder>>,
    /// The items that this party has defined for itself.
    pub own_items: Arc<Vec<Arc<Item>>>,
    pub debts: Arc<Vec<Debt>>,
    pub ledger: Ledger,
    pub departed: Arc<BTreeMap<HolderId, Departed>>,
    pub comments: Comments,
}

impl Party {
    pub fn new(name: &str, game: Game) -> Self {
        Self { name: name.into(), game, ..Self::default() }
    }

    pub fn holders(&self) -> impl Iterator<Item = &Holder> + Clone {
        self.holders.iter().map(|holder| &**holder)
    }

    pub fn position(&self, id: HolderId) -> Option<usize> {
        self.holders.iter().position(|holder| holder.id == id)
    }

    pub fn holder(&self, id: HolderId) -> Option<&Holder> {
        self.holders().find(|holder| holder.id == id)
    }

    pub(super) fn require(&self, id: HolderId) -> Result<&Holder, Refusal> {
        self.holder(id).ok_or_else(Refusal::gone)
    }

    pub fn holder_mut(&mut self, id: HolderId) -> Result<&mut Holder, Refusal> {
        let holder = self.holders.iter_mut().find(|holder| holder.id == id);
        holder.map(Arc::make_mut).ok_or_else(Refusal::gone)
    }

    /// The name of a holder that is in the party, or that was deleted and is still in the ledger.
    pub fn name_of(&self, id: HolderId) -> &str {
        let departed = || Some(&self.departed.get(&id)?.name);
        self.holder(id).map(|holder| &holder.name).or_else(departed).map_or("nobody", |name| name)
    }

    /// Finds a holder by its name, in any letter case.
    pub fn holder_named(&self, name: &str) -> Option<&Holder> {
        let name = comparable_name(name);
        self.holders().find(|holder| comparable_name(&holder.name) == name)
    }

    /// Returns `name`, with a number after it if a holder already has that name.
    pub fn unused_name(&self, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        names.find(|name| self.holder_named(name).is_none()).unwrap_or_default()
    }

    /// The place that things are dropped to, if there is one yet.
    pub fn ground(&self) -> Option<&Holder> {
        let is_ground = |holder: &&Holder| {
            let name = holder.name.trim_end_matches(|c: char| c.is_ascii_digit()).trim();
            holder.is_open_place() && name.eq_ignore_ascii_case(Holder::GROUND)
        };
        self.holders().find(is_ground)
    }

    pub fn new_ground(&self) -> Holder {
        let ground = Holder::place(&self.unused_name(Holder::GROUND));
        Holder { id: self.unused_id(ground.id), ..ground }
    }

    /// Returns this id, or the next free one if a holder has or once had it.
    pub fn unused_id(&self, id: HolderId) -> HolderId {
        id.or_next(|id| self.holder(id).is_some() || self.departed.contains_key(&id))
    }

    /// Adds a holder after the others of its kind, and returns its id. The id is changed if another
    /// holder has used it, which happens when a name is reused.
    pub fn add_holder(&mut self, mut holder: Holder) -> HolderId {
        holder.id = self.unused_id(holder.id);
        let id = holder.id;
        let rank = |holder: &Holder| match holder.kind {
            HolderKind::Creature(_) => 0,
            HolderKind::Vehicle(_) => 1,
            HolderKind::Place(_) => 2,
        };
        let index = self.holders.partition_point(|other| rank(other) <= rank(&holder));
        self.holders.insert(index, Arc::new(holder));
        id
    }

    pub fn find(&self, id: StackId) -> Option<Located<'_>> {
        self.holders().find_map(|holder| Located::within(holder, id))
    }

    /// The vehicle that this creature pulls.
    pub fn pulled_by(&self, creature: HolderId) -> Option<&Holder> {
        self.holders().find(|holder| holder.vehicle().is_some_and(|v| v.team.contains(&creature)))
    }

    pub fn members(&self) -> impl Iterator<Item = &Holder> {
        self.holders().filter(|holder| holder.is_member())
    }

    /// The members who are not away. Only they get a share.
    pub fn present_members(&self) -> impl Iterator<Item = &Holder> {
        self.members().filter(|holder| !holder.away)
    }

    /// The party's level, going by those members who have one.
    pub fn level(&self) -> Option<Level> {
        Level::of_party(self.members().filter_map(Holder::level).collect())
    }

    /// Short phrases about the holder's situation, such as `rides Biscuit`, `pulls Cart`, `away`
    /// and `Ann's`.
    pub fn status_phrases(&self, holder: &Holder) -> Vec<String> {
        let borne = holder.borne().map(|borne| {
            format!("{} {}", borne.how.phrase().trim_start_matches("is "), self.name_of(borne.by))
        });
        let pulls = self.pulled_by(holder.id).map(|vehicle| format!("pulls {}", vehicle.name));
        let away = holder.away.then(|| "away".into());
        let hidden = holder.is_hidden().then(|| "hidden".into());
        let owner = holder.property.owner.map(|owner| self.possessive(OwnerTag::Creature(owner)));
        [away, hidden, borne, pulls, owner].into_iter().flatten().collect()
    }

    /// Every owner: the members in order, then the party, then the loot.
    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        self.members().map(|member| Owner::Member(member.id)).chain([Owner::Party, Owner::Loot])
    }

    /// The owner that the ledger counts a stack with this tag for. A mount's things are the
    /// party's.
    pub fn owner_of(&self, tag: OwnerTag) -> Owner {
        match tag {
            OwnerTag::Creature(id) if self.holder(id).is_some_and(Holder::is_member) => {
                Owner::Member(id)
            }
            OwnerTag::Creature(_) | OwnerTag::Party => Owner::Party,
            OwnerTag::Loot => Owner::Loot,
        }
    }

    /// What reports call the owner of this holder's stacks with this tag: `member`, `party`, `loot`
    /// or `shop`.
    pub fn belongs_word(&self, tag: OwnerTag, holder: &Holder) -> &'static str {
        if holder.stocks(tag) { "shop" } else { self.owner_of(tag).word() }
    }

    pub fn member(&self, owner: Owner) -> Option<&Holder> {
        self.holder(OwnerTag::from(owner).creature()?)
    }

    pub fn ahead(&self, owner: Owner) -> Money {
        self.member(owner).map(Holder::ahead).unwrap_or_default()
    }

    pub fn owner_name(&self, owner: Owner) -> OwnerName {
        match owner {
            Owner::Member(id) => OwnerName::Member(self.name_of(id).into()),
            Owner::Party => OwnerName::Party,
            Owner::Loot => OwnerName::Loot,
        }
    }

    /// One side of a debt in words: `Ann`, `the fund`, or an outsider's name.
    pub fn side_name(&self, side: &DebtSide) -> String {
        match side {
            DebtSide::Owner(owner) => self.owner_name(*owner).as_purse().into(),
            DebtSide::Outsider(outsider) => outsider.name().into(),
        }
    }

    /// A debt in words: `Ann owes Bo 20 gp`.
    pub fn describe_debt(&self, debt: &Debt) -> String {
        let [from, to] = debt.sides().map(|side| self.side_name(side));
        format!("{from} owes {to} {}", debt.amount.show(self.game))
    }

    /// A tag in words: `Ann's`, `party's` or `loot`.
    pub fn possessive(&self, tag: OwnerTag) -> String {
        match tag {
            OwnerTag::Creature(id) => format!("{}'s", self.name_of(id)),
            OwnerTag::Party => "party's".into(),
            OwnerTag::Loot => "loot".into(),
        }
    }

    /// Those of `stacks` and their contents that belong to a creature other than `holder`, unless
    /// that creature is away.
    pub fn borrowed_stacks<'a>(&self, holder: &Holder, stacks: &'a [Stack]) -> Vec<&'a Stack> {
        let is_here = |id| id != holder.id && self.holder(id).is_some_and(|owner| !owner.away);
        Stack::walk(stacks).filter(|stack| stack.named_owner().is_some_and(is_here)).collect()
    }

    /// Points every stack and daily need at the item that `replacement` returns for its current
    /// item's id, if it returns one.
    pub(super) fn replace_items<'a>(
        &mut self,
        replacement: impl Fn(&str) -> Option<&'a Arc<Item>>,
    ) {
        for need in Arc::make_mut(&mut self.needs) {
            need.item = replacement(&need.item.id).unwrap_or(&need.item).clone();
        }
        self.change_stacks(
            |stack| stack.items().any(|item| replacement(&item.id).is_some()),
            |stack| {
                for item in [&mut stack.item].into_iter().chain(&mut stack.looks_like) {
                    *item = replacement(&item.id).unwrap_or(item).clone();
                }
            },
        );
    }

    /// Changes the stacks that `wanted` picks. A holder that has none of them is not copied.
    pub fn change_stacks(&mut self, wanted: impl Fn(&Stack) -> bool, change: impl Fn(&mut Stack)) {
        for holder in self.holders.iter_mut().filter(|holder| holder.all_stacks().any(&wanted)) {
            for stack in &mut Arc::make_mut(holder).stacks {
                stack.visit_mut(&mut |stack| {
                    if wanted(stack) {
                        change(stack);
                    }
                });
            }
        }
    }

    /// Changes holders' ids, everywhere that they are mentioned.
    pub(super) fn change_ids(&mut self, new_ids: &HashMap<HolderId, HolderId>) {
        let change = |id: &mut HolderId| *id = *new_ids.get(id).unwrap_or(id);
        for holder in self.holders.iter_mut().map(Arc::make_mut) {
            change(&mut holder.id);
            holder.property.owner.iter_mut().for_each(change);
            match &mut holder.kind {
                HolderKind::Creature(creature) => {
                    creature.borne.iter_mut().for_each(|borne| change(&mut borne.by))
                }
                HolderKind::Vehicle(vehicle) => vehicle.team.iter_mut().for_each(change),
                HolderKind::Place(_) => {}
            }
        }
        self.change_stacks(
            |stack| stack.people().next().is_some(),
            |stack| {
                if let Some(OwnerTag::Creature(id)) = &mut stack.owner {
                    change(id);
                }
                stack.claimed.iter_mut().for_each(|claim| change(&mut claim.by));
                stack.wanted_by.iter_mut().for_each(change);
            },
        );
        let debts = Arc::make_mut(&mut self.debts).iter_mut();
        debts.flat_map(Debt::owners_mut).filter_map(Owner::id_mut).for_each(change);
        self.ledger.change_ids(change);
    }

    /// Adds or replaces items of the party's own, and points every stack of those ids at them.
    pub fn define_items(&mut self, items: Vec<Arc<Item>>) {
        let mut by_id: HashMap<_, _> =
            items.iter().map(|item| (item.id.clone(), item.clone())).collect();
        self.replace_items(|id| by_id.get(id));
        let catalog = Arc::make_mut(&mut self.own_items);
        for other in catalog.iter_mut() {
            if let Some(item) = by_id.remove(&other.id) {
                *other = item;
            }
        }
        catalog.extend(items.iter().filter_map(|item| by_id.remove(&item.id)));
    }
}
