//! What the rules charge for work on an item: moving a rune, and raising a rune or a grade
//! (`docs/rules.md`, section 7).

use super::{Edit, Goods, Landing, Pick, PurseAmount, Spot, StackChange};
use crate::model::identity::Owner;
use crate::model::party::{Party, PreciousMaterial, ReplacedRune, Stack, StackId, transfer_fee};
use crate::model::units::{Money, Value};
use crate::text::joined_with_and;

#[derive(Clone, Debug)]
pub struct Fee {
    /// What the fee is for, such as `moving Striking`.
    pub work: String,
    pub price: Money,
    /// The owner of the item that is worked on.
    pub owner: Owner,
}

impl Fee {
    /// The fee for an edit, or `None` if it has none.
    pub fn of(edit: &Edit, party: &Party) -> Option<Self> {
        let fee = match edit {
            Edit::Move(picks, to) | Edit::Lend(picks, to) => moving(picks, *to, party),
            Edit::Add(goods, Some(to)) => raising_rune(goods, *to, party),
            Edit::ChangeStacks(changes) => {
                changes.iter().find_map(|(id, change)| raising_grade(*id, change, party))
            }
            Edit::Batch(edits) => edits.iter().find_map(|edit| Self::of(edit, party)),
            _ => None,
        };
        fee.filter(|fee| fee.price > Money::ZERO)
    }

    /// The steps that make the edit and pay this fee for it.
    pub fn paid(&self, edit: &Edit, dues: Vec<PurseAmount>) -> Vec<Edit> {
        match edit {
            Edit::Add(goods, to) => vec![Edit::Buy { goods: goods.clone(), to: *to, dues }],
            edit => vec![edit.clone(), Edit::Pay(dues), Edit::Note(self.work.clone())],
        }
    }
}

fn moving(picks: &[Pick], to: Spot, party: &Party) -> Option<Fee> {
    let mut names = Vec::new();
    let mut price = Value::ZERO;
    let mut owner = None;
    for located in Pick::outermost(picks, party).iter().filter_map(|pick| party.find(pick.stack)) {
        let left = located.host().filter(|host| Some(host.id) != to.landing.host());
        let fee = left.map(|host| transfer_fee(located.stack, host, party.game));
        if let Some(fee) = fee.filter(|&fee| fee > Value::ZERO) {
            names.push(located.stack.plain_name());
            price += fee;
            owner = Some(located.tag());
        }
    }
    let host = to.landing.host().and_then(|host| party.find(host));
    let owner = party.owner_of(owner.map(|tag| host.map_or(tag, |host| host.tag()))?);
    let work = format!("moving {}", joined_with_and(names));
    Some(Fee { work, price: price.rounded_up(), owner })
}

fn raising_rune(goods: &Goods, to: Spot, party: &Party) -> Option<Fee> {
    let (Landing::AttachedTo(host), [rune]) = (to.landing, &goods.stacks[..]) else { return None };
    let host = party.find(host)?;
    let outgrown = ReplacedRune::on(host.stack, &rune.item)?;
    let work = format!("raising {} to {}", outgrown.item.name, rune.plain_name());
    Some(Fee { work, price: outgrown.difference(goods.price), owner: party.owner_of(host.tag()) })
}

fn raising_grade(id: StackId, change: &StackChange, party: &Party) -> Option<Fee> {
    let located = party.find(id)?;
    let old = located.stack;
    let mut revised = located.stack.clone();
    change.apply(&mut revised);
    let is_same = |material: &&PreciousMaterial| {
        old.material.as_ref().is_some_and(|was| was.material == material.material)
    };
    let material = revised.material.as_ref().filter(is_same).or(old.material.as_ref());
    let raised = Stack { grade: revised.grade, material: material.cloned(), ..old.clone() };
    let grade = match material {
        Some(material) if raised.grade == old.grade => format!("{}-grade", material.grade),
        _ => raised.grade.to_string(),
    };
    Some(Fee {
        work: format!("raising {} to {grade}", old.label()),
        price: raised.value(party.game).saturating_sub(old.value(party.game)).rounded_up(),
        owner: party.owner_of(located.tag()),
    })
}
