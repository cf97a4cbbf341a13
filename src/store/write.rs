//! Writing a party as RON text. Defaults are left out, order is kept, and each plain stack takes
//! one line.

use super::fields::{RonFields, quoted};
use super::names::HolderLabels;
use super::write_comments::insert_comments;
use super::write_ledger::LedgerWriter;
use super::{VERSION, sheets};
use crate::model::{
    Bulk, Capacity, Category, Comments, Creature, Game, Grip, HandSet, Holder, HolderKind, Item,
    Money, Need, NeedPer, Party, Place, Rarity, Role, Rules, Shop, Stack, Vehicle,
};

pub(super) const INDENT: &str = "    ";

pub(super) fn write_bulk(bulk: Bulk) -> String {
    if let Bulk::Whole(whole) = bulk { whole.to_string() } else { quoted(&bulk.to_string()) }
}

fn write_capacity(capacity: Capacity) -> String {
    if capacity.load().light() == 0 { capacity.to_string() } else { quoted(&capacity.to_string()) }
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

fn shop_terms(Shop { level, sells_at, buys_at }: Shop, comments: &Comments) -> String {
    let usual = Shop::default();
    RonFields::with_comments(comments, Some("shop"))
        .set_if_some("level", level)
        .set_unless_default("sells_at", sells_at, usual.sells_at)
        .set_unless_default("buys_at", buys_at, usual.buys_at)
        .in_brackets()
}

/// Writes one item as it appears in a file's `catalog`.
pub fn item_to_ron(item: &Item, game: Game) -> String {
    let Item {
        id,
        name,
        category,
        level,
        rarity,
        price,
        price_per,
        bulk,
        bulk_per,
        bulk_carried,
        hands,
        usage,
        size,
        capacity,
        ignored_bulk,
        extradimensional,
        traits,
        aliases,
        limit_bonus,
        goes_on,
        runes,
        uses,
        food,
        ammo,
        listed_grade,
        upgrade_slots,
        speed_penalty,
        durability,
        counts_as_implant,
        source,
        reprinted_in,
        guessed,
        kept,
        coin: _,
    } = item;
    RonFields::default()
        .text("id", id)
        .text("name", name)
        .set_unless_default("category", *category, Category::Gear)
        .set_unless_default("level", *level, 0)
        .set_unless_default("rarity", *rarity, Rarity::Common)
        .set("bulk", write_bulk(*bulk))
        .set_unless_default("bulk_per", *bulk_per, 1)
        .set_if_some("bulk_carried", bulk_carried.map(write_bulk))
        .set_if_some("price", price.map(|price| quoted(&price.show(game))))
        .set_unless_default("price_per", *price_per, 1)
        .set_if_some("hands", hands.map(|hands| quoted(&hands.to_string())))
        .set_if_some("usage", usage.as_ref().map(|usage| quoted(&usage.to_string())))
        .set_if_some("size", *size)
        .set_if_some("capacity", capacity.map(write_capacity))
        .set_unless_default("ignored", write_capacity(*ignored_bulk), "0".into())
        .set_unless_default("extradimensional", *extradimensional, false)
        .list("traits", traits.split_whitespace().map(quoted))
        .list("aliases", aliases.iter().map(|alias| quoted(alias)))
        .set_unless_default("raises_limit", limit_bonus.limit, 0)
        .set_unless_default("raises_max", limit_bonus.max, 0)
        .set_if_some("goes_on", *goes_on)
        .list("runes", runes.iter().map(|rune| quoted(&rune.id)))
        .set_if_some("uses_max", uses.per_unit)
        .set_unless_default("destroyed_when_spent", uses.is_destroyed_when_spent, false)
        .set_if_some("uses_per_day", uses.per_day)
        .text("ammo_fires", &ammo.fires)
        .text("ammo_is", &ammo.fired_as)
        .set_if_some("reload", ammo.reload)
        .set_if_some("magazine", ammo.magazine)
        .set_if_some("expend", ammo.expend)
        .set_if_some("charges_per_day", ammo.charges_per_day)
        .set_if_some("listed_grade", *listed_grade)
        .set_if_some("upgrade_slots", *upgrade_slots)
        .set_unless_default("speed_penalty", speed_penalty.feet, 0)
        .set_if_some("armor_strength", speed_penalty.strength)
        .set_if_some("hardness", durability.map(|figures| figures.hardness))
        .set_if_some("hit_points", durability.map(|figures| figures.hit_points))
        .set_unless_default("counts_as_implant", *counts_as_implant, true)
        .text("source", source)
        .text("reprinted_in", reprinted_in)
        .set_unless_default("food", *food, false)
        .set_unless_default("guessed", *guessed, false)
        .set_unless_default("kept", *kept, false)
        .in_brackets()
}

/// Writes the party. The same party always gives the same bytes.
pub fn to_ron(party: &Party) -> String {
    let labels = &HolderLabels::of(party);
    let ledger_writer = LedgerWriter { labels, game: party.game };
    let top = || RonFields::with_comments(&party.comments, None);
    let mut writer = Writer { out: "Party(\n".into(), game: party.game, labels, top: top() };
    let Rules { gravity, count_coins, count_riders, claims_at, fund_percent } = party.rules;
    let usual = Rules::default();
    let need = |need: &Need| {
        RonFields::default()
            .text("item", &need.item.id)
            .set_unless_default("amount", need.amount, 1)
            .set_unless_default("per", need.per, NeedPer::Party)
            .in_brackets()
    };
    let rules = RonFields::with_comments(&party.comments, Some("rules"))
        .set_unless_default("gravity", gravity, usual.gravity)
        .set_unless_default("count_coins", count_coins, usual.count_coins)
        .set_unless_default("count_riders", count_riders, usual.count_riders)
        .set_unless_default("claims_at", claims_at, usual.claims_at)
        .set_unless_default("fund_percent", fund_percent, usual.fund_percent)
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
    writer.lines("sheets", sheets::write(party, labels).into_iter());
    writer.lines("names", labels.rows(party).into_iter());
    writer.lines("ledger", party.ledger.lines().map(|line| ledger_writer.entry(line)));
    insert_comments(writer.out + ")\n", party)
}

pub(super) struct Writer<'a> {
    out: String,
    game: Game,
    pub labels: &'a HolderLabels,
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
        let Holder { id, name, kind, away, property, note, stacks, comments, sheet: _ } = holder;
        let mut fields = RonFields::with_comments(comments, None);
        fields.text("name", name).text("id", &id.to_string());
        match kind {
            HolderKind::Creature(creature) => self.creature(creature, &mut fields),
            HolderKind::Vehicle(Vehicle { capacity, team, speed, is_ship }) => fields
                .set_if_some("capacity", capacity.map(write_capacity))
                .list("pulled_by", team.iter().map(|&id| self.labels.get(id).to_owned()))
                .set_if_some("speed", *speed)
                .set_unless_default("ship", *is_ship, false),
            HolderKind::Place(Place { hidden, revealed, level, shop }) => fields
                .set_unless_default("hidden", *hidden, false)
                .set_unless_default("revealed", *revealed, false)
                .set_if_some("level", *level)
                .set_if_some("shop", shop.map(|shop| shop_terms(shop, comments))),
        };
        fields
            .set_if_some("price", property.price.map(|price| self.price(price)))
            .set_if_some("owner", property.owner.map(|owner| self.labels.get(owner)))
            .set_unless_default("away", *away, false)
            .text("note", note);
        self.branch(2, &fields, "items", stacks);
    }

    fn creature<'a>(&self, creature: &Creature, fields: &'a mut RonFields) -> &'a mut RonFields {
        let Creature {
            role,
            level,
            ahead,
            size,
            strength,
            speed,
            hands,
            active_pair,
            sets,
            investments,
            implants,
            eats,
            body_bulk,
            bonuses,
            borne,
        } = creature;
        let usual = Creature::new(*role);
        let bonuses = bonuses.iter().map(|bonus| {
            RonFields::default()
                .text("name", &bonus.name)
                .set("limit", bonus.limit_bonus.limit)
                .set("max", bonus.limit_bonus.max)
                .in_brackets()
        });

        fields
            .set_unless_default("role", *role, Role::Member)
            .set_if_some("level", *level)
            .set_if_some("ahead", (*ahead > Money::ZERO).then(|| self.price(*ahead)))
            .set_unless_default("size", *size, usual.size)
            .set_unless_default("strength", *strength, usual.strength)
            .set_unless_default("speed", *speed, usual.speed)
            .set_unless_default("hands", *hands, usual.hands)
            .set_unless_default("active_pair", *active_pair, usual.active_pair)
            .set_unless_default("investments", *investments, usual.investments)
            .set_unless_default("implants", *implants, usual.implants)
            .set_unless_default("eats", *eats, usual.eats)
            .set_if_some("body_bulk", body_bulk.map(write_bulk))
            .list("bonuses", bonuses)
            .set_if_some(
                "borne",
                borne.map(|borne| format!("{}({})", borne.how, self.labels.get(borne.by))),
            )
            .list("sets", sets.iter().map(hand_set))
    }

    pub fn price(&self, amount: Money) -> String {
        quoted(&amount.show(self.game))
    }
}
