//! Writing a party as RON text. Defaults are left out, order is kept, and each plain stack takes
//! one line.

use super::VERSION;
use super::fields::{RonFields, quoted};
use super::names::HolderLabels;
use super::write_comments::insert_comments;
use super::write_ledger::LedgerWriter;
use crate::model::{
    Bulk, Capacity, Carry, Category, Creature, FormerPlace, Game, Grade, Grip, HandSet, Holder,
    HolderKind, Item, Money, Need, NeedPer, OwnerTag, Party, PendingClaim, Rarity, Role, Rules,
    Size, Stack,
};

pub(super) const INDENT: &str = "    ";

fn bulk(bulk: Bulk) -> String {
    if let Bulk::Whole(whole) = bulk { whole.to_string() } else { quoted(&bulk.to_string()) }
}

fn capacity(capacity: Capacity) -> String {
    if capacity.load().light() == 0 { capacity.to_string() } else { quoted(&capacity.to_string()) }
}

fn carry(carry: Carry) -> String {
    match carry {
        Carry::Worn => "Worn".into(),
        Carry::Held(hands) => format!("Held({hands})"),
        Carry::Carried => "Carried".into(),
        Carry::Dragged => "Dragged".into(),
    }
}

fn hand_set(set: &HandSet) -> String {
    let grip = |grip: &Grip| {
        RonFields::default()
            .set("item", quoted(&grip.item))
            .set("title", quoted(&grip.title))
            .set_unless_default("hands", grip.hands, 1)
            .in_brackets()
    };
    RonFields::default()
        .text("name", &set.name)
        .list("held", set.grips.iter().map(grip))
        .in_brackets()
}

/// Writes one item as it appears in a file's `catalog`.
pub fn item_to_ron(item: &Item, game: Game) -> String {
    RonFields::default()
        .text("id", &item.id)
        .text("name", &item.name)
        .set_unless_default("category", item.category, Category::Gear)
        .set_unless_default("level", item.level, 0)
        .set_unless_default("rarity", item.rarity, Rarity::Common)
        .set("bulk", bulk(item.bulk))
        .set_unless_default("bulk_per", item.bulk_per, 1)
        .set_if_some("bulk_carried", item.bulk_carried.map(bulk))
        .set_if_some("price", item.price.map(|price| quoted(&price.show(game))))
        .set_unless_default("price_per", item.price_per, 1)
        .set_if_some("hands", item.hands.map(|hands| quoted(&hands.to_string())))
        .set_if_some("usage", item.usage.as_ref().map(|usage| quoted(&usage.to_string())))
        .set_if_some("size", item.size)
        .set_if_some("capacity", item.capacity.map(capacity))
        .set_unless_default("ignored", capacity(item.ignored_bulk), "0".into())
        .set_unless_default("extradimensional", item.extradimensional, false)
        .list("traits", item.traits.split_whitespace().map(quoted))
        .list("aliases", item.aliases.iter().map(|alias| quoted(alias)))
        .set_unless_default("raises_limit", item.limit_bonus.limit, 0)
        .set_unless_default("raises_max", item.limit_bonus.max, 0)
        .set_if_some("goes_on", item.goes_on)
        .list("runes", item.runes.iter().map(|rune| quoted(&rune.id)))
        .set_if_some("uses_max", item.uses.per_unit)
        .set_unless_default("destroyed_when_spent", item.uses.is_destroyed_when_spent, false)
        .set_if_some("uses_per_day", item.uses.per_day)
        .text("ammo_fires", &item.ammo.fires)
        .text("ammo_is", &item.ammo.fired_as)
        .set_if_some("reload", item.ammo.reload)
        .set_if_some("magazine", item.ammo.magazine)
        .set_if_some("expend", item.ammo.expend)
        .text("source", &item.source)
        .text("reprinted_in", &item.reprinted_in)
        .set_unless_default("food", item.food, false)
        .set_unless_default("guessed", item.guessed, false)
        .set_unless_default("kept", item.kept, false)
        .in_brackets()
}

/// Writes the party. The same party always gives the same bytes.
pub fn to_ron(party: &Party) -> String {
    let labels = &HolderLabels::of(party);
    let ledger_writer = LedgerWriter { labels, game: party.game };
    let top = || RonFields::with_comments(&party.comments, None);
    let mut writer = Writer { out: "Party(\n".into(), game: party.game, labels, top: top() };
    let rules = party.rules;
    let usual = Rules::default();
    let need = |need: &Need| {
        RonFields::default()
            .text("item", &need.item.id)
            .set_unless_default("amount", need.amount, 1)
            .set_unless_default("per", need.per, NeedPer::Party)
            .in_brackets()
    };
    let rules = RonFields::with_comments(&party.comments, Some("rules"))
        .set_unless_default("gravity", rules.gravity, usual.gravity)
        .set_unless_default("count_coins", rules.count_coins, usual.count_coins)
        .set_unless_default("count_riders", rules.count_riders, usual.count_riders)
        .set_unless_default("claims_at", rules.claims_at, usual.claims_at)
        .set_unless_default("fund_percent", rules.fund_percent, usual.fund_percent)
        .list("needs", party.needs.iter().map(need))
        .in_brackets();
    let heading: [&dyn Fn(&mut RonFields) -> &mut RonFields; 6] = [
        &|line| line.set("version", VERSION),
        &|line| line.text("name", &party.name),
        &|line| line.set_unless_default("game", party.game, Game::Pathfinder),
        &|line| line.set_unless_default("rules", rules.as_str(), "()"),
        &|line| line.set_if_some("page", party.page.as_ref().map(|page| quoted(&page.to_string()))),
        &|line| line.text("note", &party.note),
    ];
    for fill in heading {
        let mut fields = top();
        if !fill(&mut fields).line.is_empty() {
            writer.line(1, &format!("{},", fields.line));
        }
    }
    let holders = |keep: fn(&&Holder) -> bool| party.holders().filter(keep);
    writer.section("creatures", holders(|holder| holder.creature().is_some()), Writer::holder);
    writer.section("vehicles", holders(|holder| holder.vehicle().is_some()), Writer::holder);
    writer.section("places", holders(|holder| holder.is_place()), Writer::holder);
    writer.lines("catalog", party.own_items.iter().map(|item| item_to_ron(item, party.game)));
    writer.lines("debts", party.debts.iter().map(|debt| ledger_writer.debt(debt)));
    let night = |(night, name): (_, &String)| {
        RonFields::default().set("night", night).text("name", name).in_brackets()
    };
    writer.lines("nights", party.ledger.night_names().iter().map(night));
    writer.lines("names", labels.rows(party).into_iter());
    writer.lines("ledger", party.ledger.lines().map(|line| ledger_writer.entry(line)));
    insert_comments(writer.out + ")\n", party)
}

struct Writer<'a> {
    out: String,
    game: Game,
    labels: &'a HolderLabels,
    /// Knows which of the party's lists have a comment.
    top: RonFields,
}

impl Writer<'_> {
    fn line(&mut self, depth: usize, text: &str) {
        self.out.extend(std::iter::repeat_n(INDENT, depth).chain([text, "\n"]));
    }

    fn section<T>(
        &mut self,
        key: &str,
        rows: impl Iterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        let mut rows = rows.peekable();
        if rows.peek().is_some() || self.top.is_commented(key) {
            self.line(1, &format!("{key}: ["));
            rows.for_each(|row| write(self, row));
            self.line(1, "],");
        }
    }

    fn lines(&mut self, key: &str, rows: impl Iterator<Item = String>) {
        self.section(key, rows, |writer, row| writer.line(2, &(row + ",")));
    }

    /// Writes a holder or a stack on one line, and then its stacks on a line each.
    fn branch(&mut self, depth: usize, fields: &RonFields, key: &str, stacks: &[Stack]) {
        if stacks.is_empty() && !fields.is_commented(key) {
            return self.line(depth, &format!("({}),", fields.line));
        }
        self.line(depth, &format!("({}, {key}: [", fields.line));
        for stack in stacks {
            self.branch(depth + 1, &self.stack(stack), "contents", &stack.contents);
        }
        self.line(depth, "]),");
    }

    fn holder(&mut self, holder: &Holder) {
        let mut fields = RonFields::with_comments(&holder.comments, None);
        fields.text("name", &holder.name).text("id", &holder.id.to_string());
        match &holder.kind {
            HolderKind::Creature(creature) => self.creature(creature, &mut fields),
            HolderKind::Vehicle(vehicle) => fields
                .set_if_some("capacity", vehicle.capacity.map(capacity))
                .list("pulled_by", vehicle.team.iter().map(|&id| self.labels.get(id).to_owned()))
                .set_if_some("speed", vehicle.speed),
            HolderKind::Place { hidden } => fields.set_unless_default("hidden", *hidden, false),
        };
        fields.set_unless_default("away", holder.away, false).text("note", &holder.note);
        self.branch(2, &fields, "items", &holder.stacks);
    }

    fn creature<'a>(&self, creature: &Creature, fields: &'a mut RonFields) -> &'a mut RonFields {
        let usual = Creature::new(creature.role);
        let bonuses = creature.bonuses.iter().map(|bonus| {
            RonFields::default()
                .text("name", &bonus.name)
                .set("limit", bonus.limit_bonus.limit)
                .set("max", bonus.limit_bonus.max)
                .in_brackets()
        });

        fields
            .set_unless_default("role", creature.role, Role::Member)
            .set_if_some("level", creature.level)
            .set_if_some(
                "ahead",
                (creature.ahead > Money::ZERO).then(|| self.price(creature.ahead)),
            )
            .set_unless_default("size", creature.size, usual.size)
            .set_unless_default("strength", creature.strength, usual.strength)
            .set_unless_default("speed", creature.speed, usual.speed)
            .set_unless_default("hands", creature.hands, usual.hands)
            .set_unless_default("active_pair", creature.active_pair, usual.active_pair)
            .set_unless_default("investments", creature.investments, usual.investments)
            .set_unless_default("eats", creature.eats, usual.eats)
            .set_if_some("body_bulk", creature.body_bulk.map(bulk))
            .list("bonuses", bonuses)
            .set_if_some(
                "borne",
                creature.borne.map(|borne| format!("{}({})", borne.how, self.labels.get(borne.by))),
            )
            .list("sets", creature.sets.iter().map(hand_set))
    }

    fn price(&self, amount: Money) -> String {
        quoted(&amount.show(self.game))
    }

    fn claimed(&self, claim: &PendingClaim) -> String {
        RonFields::default()
            .set("by", self.labels.get(claim.by))
            .set("at", self.price(claim.counted_at))
            .set_if_some("worth", claim.typed_worth.map(|worth| self.price(worth)))
            .set_unless_default("qty", claim.qty, 1)
            .in_brackets()
    }

    fn stack(&self, stack: &Stack) -> RonFields {
        // `looks_like` already says that the stack is unidentified.
        let disguise = stack
            .unidentified
            .as_deref()
            .filter(|name| !name.is_empty() || stack.looks_like.is_none());
        let former_place = stack.former_place.as_ref().map(|former_place| match former_place {
            FormerPlace::On(how) => carry(*how),
            FormerPlace::In(item) => format!("In({})", quoted(item)),
        });
        let material = stack
            .material
            .as_ref()
            .map(|material| format!("({}, {})", quoted(&material.material.id), material.grade));
        let belongs = stack.owner.and_then(|tag| match tag {
            OwnerTag::Creature(_) => None,
            OwnerTag::Party => Some("Party"),
            OwnerTag::Loot => Some("Loot"),
        });
        let mut fields = RonFields::with_comments(&stack.comments, None);
        let is_carry_said = stack.carry != Carry::Worn || fields.is_commented("carry");
        fields
            .text("item", &stack.item.id)
            .set_unless_default("qty", stack.qty, 1)
            .set_if_some("name", stack.name.as_deref().map(quoted))
            .set_if_some("carry", is_carry_said.then(|| carry(stack.carry)))
            .set_unless_default("size", stack.size, Size::Medium)
            .set_if_some("material", material)
            .set_unless_default("grade", stack.grade, Grade::Commercial)
            .set_if_some("bulk", stack.bulk.map(bulk))
            .set_if_some("price", stack.price.map(|price| self.price(price)))
            .set_if_some("owner", stack.named_owner().map(|owner| self.labels.get(owner)))
            .set_if_some("belongs", belongs)
            .set_if_some("was", former_place)
            .set_if_some("unidentified", disguise.map(quoted))
            .set_if_some("looks_like", stack.looks_like.as_ref().map(|item| quoted(&item.id)))
            .set_if_some("claimed", stack.claimed.as_deref().map(|claim| self.claimed(claim)))
            .set_unless_default("hidden", stack.hidden, false)
            .set_if_some("uses", stack.uses)
            .set_if_some("when_spent", stack.when_spent)
            .set_unless_default("used", stack.used, 0)
            .set_unless_default("fired", stack.fired, 0)
            .set_unless_default("invested", stack.invested, false)
            .set_unless_default("pair", stack.pair, 1)
            .set_unless_default("pinned", stack.pinned, false)
            .text("note", &stack.note)
            .list(
                "attached",
                stack.attached.iter().map(|attachment| self.stack(attachment).in_brackets()),
            );
        fields
    }
}
