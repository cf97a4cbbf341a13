//! When two stacks are the same kind of thing, and joining them into one.

use std::collections::HashMap;

use super::{Carry, Stack, StackId, UseCount, WhenSpent};
use crate::model::hard_limit::HardLimit;

impl Stack {
    /// Whether the two are the same kind of thing, however they are carried, used up or filled.
    ///
    /// Every field is named here, so that a new one cannot be forgotten. Compare it, unless two
    /// stacks that differ in it can really become one.
    pub(in crate::model) fn is_described_as(&self, other: &Self) -> bool {
        let Self {
            item,
            name,
            size,
            material,
            grade,
            bulk,
            price,
            owner,
            former_place,
            unidentified,
            looks_like,
            claimed,
            hidden,
            uses,
            when_spent,
            fired,
            condition,
            invested,
            pinned,
            keep,
            note,
            // Callers compare these where they matter.
            carry: _,
            pair: _,
            used: _,
            attached: _,
            contents: _,
            // These never tell two kinds of thing apart.
            id: _,
            qty: _,
            wanted_by: _,
            comments: _,
        } = self;
        // Things that players know only by a name all have one id.
        (&item.id, &item.name) == (&other.item.id, &other.item.name)
            && *name == other.name
            && *size == other.size
            && *material == other.material
            && *grade == other.grade
            && *bulk == other.bulk
            && *price == other.price
            && *owner == other.owner
            && *former_place == other.former_place
            && *unidentified == other.unidentified
            && looks_like.as_ref().map(|item| &item.id)
                == other.looks_like.as_ref().map(|item| &item.id)
            && *claimed == other.claimed
            && *hidden == other.hidden
            && *uses == other.uses
            && *when_spent == other.when_spent
            && *fired == other.fired
            && *condition == other.condition
            && *invested == other.invested
            && *pinned == other.pinned
            && *keep == other.keep
            && *note == other.note
    }

    /// Whether the two differ only in quantity, wants, contents and comments.
    pub(in crate::model) fn is_twin_of(&self, other: &Self) -> bool {
        self.is_described_as(other)
            && (self.carry, self.pair, self.used) == (other.carry, other.pair, other.used)
            && Self::are_same(&self.attached, &other.attached)
    }

    /// Whether the two lists differ only in their stacks' ids.
    pub fn are_same(one: &[Self], other: &[Self]) -> bool {
        let is_same_stack = |(one, other): (&Self, &Self)| {
            (one.qty, &one.wanted_by, &one.comments)
                == (other.qty, &other.wanted_by, &other.comments)
                && one.is_twin_of(other)
                && Self::are_same(&one.contents, &other.contents)
        };
        one.len() == other.len() && one.iter().zip(other).all(is_same_stack)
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
            other.wanted_by.iter().for_each(|&member| self.set_wanted(member, true));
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

#[cfg(test)]
mod tests {
    use crate::testing::stack;

    #[test]
    fn stacks_that_differ_in_any_way_stay_apart() {
        let plain = stack(r#"(item: "longsword")"#);
        assert!(plain.can_stack_with(&stack(r#"(item: "longsword", qty: 3)"#)));
        for field in [
            r#"name: "Biter""#,
            "size: Large",
            r#"material: ("silver", Low)"#,
            "grade: Tactical",
            "bulk: 2",
            r#"price: "3 gp""#,
            "belongs: Party",
            r#"unidentified: "A blade""#,
            r#"looks_like: "club""#,
            "hidden: true",
            "uses: 3",
            "when_spent: Daily",
            "fired: 1",
            "damage: 1",
            "broken: true",
            "shoddy: true",
            "temporary: true",
            "invested: true",
            "pinned: true",
            r#"note: "notched""#,
            r#"attached: [(item: "striking")]"#,
        ] {
            let other = stack(&format!(r#"(item: "longsword", {field})"#));
            assert!(!plain.can_stack_with(&other) && !other.can_stack_with(&plain), "{field}");
            assert!(other.can_stack_with(&other.copy(2)), "{field}");
        }
    }

    #[test]
    fn fresh_rations_join_opened_ones_but_two_opened_packs_stay_apart() {
        let rations = |used: u32| stack(&format!(r#"(item: "rations", used: {used})"#));
        assert!(rations(3).can_stack_with(&rations(0)));
        assert!(!rations(3).can_stack_with(&rations(2)));
    }
}
