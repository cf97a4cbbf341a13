//! A stack in the party file: its fields, reading it and writing it.

use serde::Deserialize;

use super::fields::{RonFields, quoted};
use super::raw::{Counted, Raw, Stacks};
use super::read::Reader;
use super::source::{
    Blame, ReadResult, count_or, flag, flag_or, number, number_or, optional, parsed, price, scalar,
    string, tagged, text_or_empty, word,
};
use super::write::{Writer, write_bulk};
use crate::model::{
    Carry, Comments, Condition, FormerPlace, Grade, HardLimit, OwnerTag, PendingClaim,
    PreciousMaterial, Refusal, Size, Stack, StackId,
};
use crate::{catalog, text};

#[derive(Deserialize)]
#[serde(rename = "Stack", deny_unknown_fields, bound(deserialize = "'de: 'a"))]
pub struct RawStack<'a> {
    item: Raw<'a>,
    qty: Option<Raw<'a>>,
    name: Option<Raw<'a>>,
    carry: Option<Raw<'a>>,
    size: Option<Raw<'a>>,
    material: Option<(Raw<'a>, Raw<'a>)>,
    grade: Option<Raw<'a>>,
    bulk: Option<Raw<'a>>,
    price: Option<Raw<'a>>,
    owner: Option<Raw<'a>>,
    belongs: Option<Raw<'a>>,
    was: Option<Raw<'a>>,
    unidentified: Option<Raw<'a>>,
    looks_like: Option<Raw<'a>>,
    claimed: Option<Box<RawClaim<'a>>>,
    hidden: Option<Raw<'a>>,
    used: Option<Raw<'a>>,
    uses: Option<Raw<'a>>,
    when_spent: Option<Raw<'a>>,
    fired: Option<Raw<'a>>,
    damage: Option<Raw<'a>>,
    broken: Option<Raw<'a>>,
    shoddy: Option<Raw<'a>>,
    temporary: Option<Raw<'a>>,
    invested: Option<Raw<'a>>,
    pair: Option<Raw<'a>>,
    pinned: Option<Raw<'a>>,
    keep: Option<Raw<'a>>,
    #[serde(default)]
    wanted_by: Vec<Raw<'a>>,
    note: Option<Raw<'a>>,
    #[serde(default)]
    attached: Stacks<'a>,
    #[serde(default)]
    contents: Stacks<'a>,
}

#[derive(Deserialize)]
#[serde(rename = "Claimed", deny_unknown_fields, bound(deserialize = "'de: 'a"))]
struct RawClaim<'a> {
    by: Raw<'a>,
    at: Option<Raw<'a>>,
    worth: Option<Raw<'a>>,
    qty: Option<Raw<'a>>,
}

fn read_carry(raw: Raw<'_>) -> ReadResult<'_, Carry> {
    let (tag, argument) = tagged(raw);
    match (tag.to_lowercase().as_str(), argument) {
        ("worn", None) => Ok(Carry::Worn),
        ("carried", None) => Ok(Carry::Carried),
        ("dragged", None) => Ok(Carry::Dragged),
        ("held", Some(hands)) => match number(HardLimit::Number("hands"), hands)? {
            0 => Err(Refusal::new("nothing is held in 0 hands")).blame(hands),
            hands => Ok(Carry::Held(hands)),
        },
        _ => Err(text::unknown_word_message(
            "carry",
            tag,
            ["Worn", "Held(1)", "Held(2)", "Carried", "Dragged"],
        ))
        .blame(raw),
    }
}

fn read_former_place(raw: Raw<'_>) -> ReadResult<'_, FormerPlace> {
    match tagged(raw) {
        (tag, Some(item)) if tag.eq_ignore_ascii_case("in") => {
            Ok(FormerPlace::In(string(item)?.into()))
        }
        _ => read_carry(raw).map(FormerPlace::On),
    }
}

fn write_carry(carry: Carry) -> String {
    match carry {
        Carry::Worn => "Worn".into(),
        Carry::Held(hands) => format!("Held({hands})"),
        Carry::Carried => "Carried".into(),
        Carry::Dragged => "Dragged".into(),
    }
}

impl Reader {
    fn claimed<'a>(&self, raw: &RawClaim<'a>) -> ReadResult<'a, Box<PendingClaim>> {
        let amount = |raw| optional(raw, |raw| price(raw, self.catalog.game()));
        let qty = number_or(HardLimit::Quantity, raw.qty, 1)?.max(1);
        Ok(Box::new(PendingClaim {
            by: self.owner(raw.by)?,
            counted_at: amount(raw.at)?.unwrap_or_default(),
            typed_worth: amount(raw.worth)?,
            qty,
        }))
    }

    pub(super) fn stacks<'a>(
        &self,
        raw: &Stacks<'a>,
        depth: usize,
        is_in_place: bool,
    ) -> ReadResult<'a, Vec<Stack>> {
        let mut stacks = Vec::with_capacity(raw.len());
        for Counted(raw) in raw {
            stacks.push(self.stack(raw, depth, is_in_place)?);
        }
        Ok(stacks)
    }

    fn stack<'a>(
        &self,
        raw: &RawStack<'a>,
        depth: usize,
        is_in_place: bool,
    ) -> ReadResult<'a, Stack> {
        let item = self.item(raw.item)?;
        let precious = |(material, grade): (Raw<'a>, Raw<'a>)| {
            let name = scalar(material)?;
            let ids = catalog::materials().iter().map(|material| &material.id);
            let material = catalog::material(&name)
                .ok_or_else(|| text::unknown_word_message("material", &name, ids))
                .blame(material)?;
            Ok(PreciousMaterial { material, grade: word("grade", grade)? })
        };
        let owner = |raw| self.owner(raw).map(OwnerTag::Creature);
        let hidden = |raw| match flag(raw)? {
            true if !is_in_place => {
                Err(Refusal::new("only a thing in a place can be hidden")).blame(raw)
            }
            hidden => Ok(hidden),
        };
        let looks_like = optional(raw.looks_like, |raw| self.item(raw))?;
        let has_owner = raw.owner.is_some();
        let belongs = |raw| match scalar(raw)? {
            _ if has_owner => {
                Err(Refusal::new("write \"owner\" or \"belongs\", not both")).blame(raw)
            }
            word if word.eq_ignore_ascii_case("party") => Ok(OwnerTag::Party),
            word if word.eq_ignore_ascii_case("loot") => Ok(OwnerTag::Loot),
            word => Err(text::unknown_word_message("value of belongs", &word, ["Party", "Loot"]))
                .blame(raw),
        };
        let stack = Stack {
            name: optional(raw.name, string)?,
            carry: optional(raw.carry, read_carry)?.unwrap_or_default(),
            size: optional(raw.size, |raw| word("size", raw))?.unwrap_or_default(),
            material: raw.material.map(precious).transpose()?,
            grade: optional(raw.grade, |raw| word("grade", raw))?.unwrap_or_default(),
            bulk: optional(raw.bulk, parsed)?,
            price: optional(raw.price, |raw| price(raw, self.catalog.game()))?,
            owner: optional(raw.belongs, belongs)?.or(optional(raw.owner, owner)?),
            former_place: optional(raw.was, read_former_place)?,
            unidentified: optional(raw.unidentified, string)?
                .or(looks_like.as_ref().map(|_| String::new())),
            looks_like,
            claimed: raw.claimed.as_deref().map(|raw| self.claimed(raw)).transpose()?,
            hidden: optional(raw.hidden, hidden)?.unwrap_or(false),
            used: number_or(HardLimit::Number("used"), raw.used, 0)?,
            uses: optional(raw.uses, |raw| count_or("uses", Some(raw), 1))?,
            when_spent: optional(raw.when_spent, |raw| word("when_spent", raw))?,
            fired: number_or(HardLimit::Number("fired"), raw.fired, 0)?,
            condition: Condition {
                damage: number_or(HardLimit::Number("damage"), raw.damage, 0)?,
                broken: flag_or(raw.broken, false)?,
                shoddy: flag_or(raw.shoddy, false)?,
                temporary: flag_or(raw.temporary, false)?,
            },
            invested: flag_or(raw.invested, false)?,
            pair: count_or("pair", raw.pair, 1)?,
            pinned: flag_or(raw.pinned, false)?,
            keep: flag_or(raw.keep, false)?,
            wanted_by: raw
                .wanted_by
                .iter()
                .map(|&name| self.owner(name))
                .collect::<Result<_, _>>()?,
            note: text_or_empty(raw.note)?,
            attached: self.stacks(&raw.attached, depth + 1, is_in_place)?,
            contents: self.stacks(&raw.contents, depth + 1, is_in_place)?,
            qty: number_or(HardLimit::Quantity, raw.qty, 1)?,
            item,
            id: StackId::fresh(),
            comments: Comments::default(),
        };
        stack.check(depth).blame(raw.item)?;
        Ok(stack)
    }
}

impl Writer<'_> {
    fn claimed(&self, claim: &PendingClaim) -> String {
        RonFields::default()
            .set("by", self.labels.get(claim.by))
            .set("at", self.price(claim.counted_at))
            .set_if_some("worth", claim.typed_worth.map(|worth| self.price(worth)))
            .set_unless_default("qty", claim.qty, 1)
            .in_brackets()
    }

    /// The stack's own line. The caller writes its contents on the lines below.
    pub(super) fn stack(&self, stack: &Stack) -> RonFields {
        let Stack {
            item,
            qty,
            name,
            carry,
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
            used,
            uses,
            when_spent,
            fired,
            condition: Condition { damage, broken, shoddy, temporary },
            invested,
            pair,
            pinned,
            keep,
            wanted_by,
            note,
            attached,
            comments,
            id: _,
            contents: _,
        } = stack;
        // `looks_like` already says that the stack is unidentified.
        let disguise =
            unidentified.as_deref().filter(|name| !name.is_empty() || looks_like.is_none());
        let former_place = former_place.as_ref().map(|former_place| match former_place {
            FormerPlace::On(how) => write_carry(*how),
            FormerPlace::In(item) => format!("In({})", quoted(item)),
        });
        let material = material
            .as_ref()
            .map(|material| format!("({}, {})", quoted(&material.material.id), material.grade));
        let belongs = owner.and_then(|tag| match tag {
            OwnerTag::Creature(_) => None,
            OwnerTag::Party => Some("Party"),
            OwnerTag::Loot => Some("Loot"),
        });
        let mut fields = RonFields::with_comments(comments, None);
        let is_carry_said = *carry != Carry::Worn || fields.is_commented("carry");
        fields
            .text("item", &item.id)
            .set_unless_default("qty", *qty, 1)
            .set_if_some("name", name.as_deref().map(quoted))
            .set_if_some("carry", is_carry_said.then(|| write_carry(*carry)))
            .set_unless_default("size", *size, Size::Medium)
            .set_if_some("material", material)
            .set_unless_default("grade", *grade, Grade::Commercial)
            .set_if_some("bulk", bulk.map(write_bulk))
            .set_if_some("price", price.map(|price| self.price(price)))
            .set_if_some(
                "owner",
                owner.and_then(OwnerTag::creature).map(|owner| self.labels.get(owner)),
            )
            .set_if_some("belongs", belongs)
            .set_if_some("was", former_place)
            .set_if_some("unidentified", disguise.map(quoted))
            .set_if_some("looks_like", looks_like.as_ref().map(|item| quoted(&item.id)))
            .set_if_some("claimed", claimed.as_deref().map(|claim| self.claimed(claim)))
            .set_unless_default("hidden", *hidden, false)
            .set_if_some("uses", *uses)
            .set_if_some("when_spent", *when_spent)
            .set_unless_default("used", *used, 0)
            .set_unless_default("fired", *fired, 0)
            .set_unless_default("damage", *damage, 0)
            .set_unless_default("broken", *broken, false)
            .set_unless_default("shoddy", *shoddy, false)
            .set_unless_default("temporary", *temporary, false)
            .set_unless_default("invested", *invested, false)
            .set_unless_default("pair", *pair, 1)
            .set_unless_default("pinned", *pinned, false)
            .set_unless_default("keep", *keep, false)
            .list("wanted_by", wanted_by.iter().map(|&member| self.labels.get(member).to_owned()))
            .text("note", note)
            .list(
                "attached",
                attached.iter().map(|attachment| self.stack(attachment).in_brackets()),
            );
        fields
    }
}
