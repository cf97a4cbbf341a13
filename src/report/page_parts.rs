//! The parts that the saved web page and the phones' live page are both made of.

use jiff::tz::TimeZone;
use maud::{Markup, html};

use super::balances::OwnerBalances;
use super::ledger::{LedgerQuery, LedgerReport};
use super::party_report::HolderReport;
use super::{PartyReport, changes};
use crate::model::{
    Audience, BulkLimits, DebtSide, Holder, HolderId, Load, LoadStatus, Located, Money, Owner,
    OwnerTag, Party, RangedWeapon, SheetChanges,
};
use crate::text::number::counted;
use crate::text::{as_sentence_start, capitalised, printable, stable_hash};

pub const STYLE: &str = include_str!("../../assets/page.css");
const NIGHTS: u32 = 3;
/// The style sheet indents rows no further than this.
const DEEPEST: usize = 4;

/// Wraps users' text so that it cannot become markup or reverse the direction of the words around
/// it.
pub fn text(text: &str) -> Markup {
    html! { bdi { (printable(text)) } }
}

pub fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, Option<String>)>) -> Markup {
    html! { dl { @for (name, fact) in facts { @if let Some(fact) = fact { div { dt { (name) } dd { (text(&fact)) } } } } } }
}

/// A bar of a load, or of one that changes from `before` to `after`. It is a drawing, because the
/// live page's Content-Security-Policy allows no style attribute to give it a width.
pub fn bar(before: Load, after: Load, limits: BulkLimits) -> Markup {
    let heaviest = |status| limits.heaviest(status).unwrap_or_default();
    let fine = heaviest(LoadStatus::Fine);
    let most = heaviest(LoadStatus::Encumbered);
    let percent = |load: Load| {
        format!("{}%", (load.in_light() * 100).div_ceil(most.in_light().max(1)).min(100))
    };
    html! {
        svg.bar aria-hidden="true" {
            rect.track width="100%" height="100%" rx="5" {}
            @if before != after { rect.changing width=(percent(before.max(after))) height="100%" rx="5" {} }
            rect.load width=(percent(before.min(after))) height="100%" rx="5" {}
            @if fine < most { rect.mark x=(percent(fine)) y="-25%" width="2" height="150%" {} }
        }
    }
}

/// What the live page adds to the row of a thing.
pub struct RowControls {
    /// The row's id in the page.
    pub id: String,
    /// Where its name leads.
    pub link: Option<String>,
    pub button: Markup,
}

pub type ControlsOf<'a> = &'a dyn Fn(&Located<'_>) -> Option<RowControls>;

pub struct Row<'a> {
    pub located: Located<'a>,
    pub depth: usize,
    pub remarks: Vec<String>,
}

/// All that a page may tell its audience.
pub struct PageParts {
    report: PartyReport,
    balances: OwnerBalances,
    /// The last few nights, each with its heading and its entries.
    nights: Vec<(String, Vec<String>)>,
    only: Option<HolderId>,
}

impl PageParts {
    pub fn new(party: &Party, audience: Audience, only: Option<HolderId>, zone: TimeZone) -> Self {
        let report = PartyReport::new(party, audience, None);
        let who = only
            .and_then(|id| party.holder(id))
            .map(|holder| DebtSide::Owner(party.owner_of(OwnerTag::default_for(holder))));
        let query = LedgerQuery { who, last_nights: Some(NIGHTS), ..LedgerQuery::default() };
        let nights = LedgerReport::new(party, audience, &query, zone).sentences();
        Self { balances: OwnerBalances::of(&report), report, nights, only }
    }

    pub fn title(&self) -> &str {
        self.report.title()
    }

    /// The holders that get a section. A place with nothing but loot is shown in the loot section
    /// instead.
    pub fn holders(&self) -> impl Iterator<Item = &Holder> {
        let is_shown = |section: &&HolderReport| match self.only {
            Some(only) => only == section.holder.id,
            None => {
                !section.holder.is_place()
                    || section.holder.is_shop()
                    || section.rows().any(|located| !located.is_unclaimed())
            }
        };
        self.report.holders.iter().filter(is_shown).map(|section| &*section.holder)
    }

    fn report_of(&self, holder: HolderId) -> Option<&HolderReport> {
        self.report.holders.iter().find(|section| section.holder.id == holder)
    }

    /// The id of the holder's section in the page.
    pub fn anchor(&self, holder: HolderId) -> String {
        format!("holder-{}", self.report.party.position(holder).unwrap_or_default())
    }

    fn money(&self, amount: Money) -> String {
        amount.show(self.report.party.game)
    }

    pub fn party_facts(&self) -> Markup {
        let report = &self.report;
        html! {
            (facts([
                ("Fund", Some(self.money(self.balances.purse(Owner::Party)))),
                ("Unclaimed loot", Some(self.money(self.balances.worth(Owner::Loot)))),
                ("Food", report.food_days.map(|days| counted(days as usize, "day"))),
                ("Gravity", report.party.rules.gravity.if_unusual().map(|gravity| gravity.to_string())),
                ("Pace", report.pace.as_ref().map(ToString::to_string)),
            ]))
            @if self.only.is_none() { (self.debts(Owner::Party)) }
        }
    }

    fn debts(&self, owner: Owner) -> Markup {
        let party = &self.report.party;
        html! { @for debt in self.balances.debts(owner) { p { (text(&as_sentence_start(party.describe_debt(&debt)))) "." } } }
    }

    pub fn section(&self, holder: HolderId) -> Markup {
        html! {
            section id=(self.anchor(holder)) {
                (self.standing(holder))
                @if let Some(list) = self.sheet_changes(holder) { aside { (list) } }
                (self.gear(holder, &|_| None))
            }
        }
    }

    /// A holder's name, bar, problems and purse.
    pub fn standing(&self, holder: HolderId) -> Markup {
        let Some(holder_report) = self.report_of(holder) else { return html! {} };
        let HolderReport { holder, stats, problems, .. } = holder_report;
        let owner = Owner::Member(holder.id);
        let share = format!("Share of the loot's {}", self.report.party.game.word_for_money());
        let some = |amount: Money| (amount > Money::ZERO).then(|| self.money(amount));
        html! {
            div class=(stats.status) {
                div.head {
                    h2 { (text(&holder.name)) }
                    @if stats.limits.is_some() { b { (stats.status) } }
                }
                @if let Some(limits) = stats.limits { (bar(stats.load, stats.load, limits)) }
            }
            @match holder.shop().map(|shop| shop.level) {
                None => p { (holder_report.load()) },
                Some(Some(level)) => p { "It also sells common items up to level " (level) "." },
                Some(None) => {},
            }
            p.about { (text(&capitalised(self.report.about(holder_report)))) }
            @for problem in problems { p.warning { (text(&problem.message)) "." } }
            @if holder.is_member() {
                (facts([
                    ("Purse", Some(self.money(self.balances.purse(owner)))),
                    (&share, self.balances.share(owner).map(|share| self.money(share))),
                    ("Ahead by", some(self.balances.ahead(owner))),
                ]))
                (self.debts(owner))
            }
        }
    }

    pub fn gear(&self, holder: HolderId, controls: ControlsOf<'_>) -> Markup {
        let Some(holder_report) = self.report_of(holder) else { return html! {} };
        // What is in a shop's till is no business of its customers.
        let is_till =
            |located: &Located<'_>| located.is_stock() && located.stack.item.coin.is_some();
        let rows = holder_report.rows().filter(|located| !is_till(located));
        let rows = rows.map(|located| Row {
            depth: located.ancestors.len(),
            remarks: self.remarks(&located),
            located,
        });
        self.table(rows, controls)
    }

    /// What there is to say of a stack besides its label, Bulk and Price.
    pub fn remarks(&self, located: &Located<'_>) -> Vec<String> {
        let Some(holder_report) = self.report_of(located.holder.id) else { return Vec::new() };
        let weapon = RangedWeapon::of(located).filter(|_| located.holder.has_hands());
        let per = Some(located.stack.item.price_per)
            .filter(|&per| located.is_stock() && located.stack.qty > per);
        let per = per
            .map(|per| if per == 1 { "Price for one".into() } else { format!("Price for {per}") });
        let remarks = self.report.remarks(holder_report, located).into_iter();
        remarks.chain(weapon.map(|weapon| weapon.gauge())).chain(per).collect()
    }

    /// What to change on the member's sheet, if there is anything.
    pub fn sheet_changes(&self, member: HolderId) -> Option<Markup> {
        let party = &self.report.party;
        let list = SheetChanges::of(party.holder(member)?, party)?;
        Some(html! {
            h3 { (changes::HEADING) }
            ul.tasks {
                @for (task, what) in changes::tasks(&list, party.game) {
                    li { b { (task.word(party.game)) } (text(&what)) }
                }
            }
        })
    }

    /// The stack's Price without its contents, if it has one.
    pub fn price(&self, located: &Located<'_>) -> Option<String> {
        let game = self.report.party.game;
        let price = located
            .asking_price(game)
            .unwrap_or_else(|| located.stack.value_when_empty(game).rounded_down());
        (price > Money::ZERO).then(|| self.money(price))
    }

    pub fn table<'a>(
        &self,
        rows: impl Iterator<Item = Row<'a>>,
        controls: ControlsOf<'_>,
    ) -> Markup {
        let mut rows = rows.peekable();
        html! {
            @if rows.peek().is_some() {
                table {
                    thead { tr { th { "Thing" } th.figure.bulk { "Bulk" } th.figure.price { "Price" } } }
                    tbody { @for row in rows { (self.row(&row, controls(&row.located))) } }
                }
            }
        }
    }

    fn row(
        &self,
        Row { located, depth, remarks }: &Row<'_>,
        controls: Option<RowControls>,
    ) -> Markup {
        let name = html! {
            (text(&located.stack.label()))
            @if !remarks.is_empty() { small { (text(&remarks.join(", "))) } }
        };
        html! {
            tr id=[controls.as_ref().map(|controls| &controls.id)] {
                td class=[(*depth > 0).then(|| format!("depth-{}", DEEPEST.min(*depth)))] {
                    @match controls.as_ref().and_then(|controls| controls.link.as_ref()) {
                        Some(link) => a href=(link) { (name) },
                        None => (name),
                    }
                }
                td.figure.bulk { (located.bulk(self.report.party.rules).listed) }
                td.figure.price { (self.price(located).unwrap_or_default()) }
                @if let Some(controls) = &controls { td.figure.control { (controls.button) } }
            }
        }
    }

    /// The unclaimed loot, grouped by holder, the most valuable first.
    pub fn loot(&self, controls: ControlsOf<'_>) -> Markup {
        let party = &self.report.party;
        let mut lots = Vec::new();
        for section in &self.report.holders {
            let mut loot: Vec<_> = section.rows().filter(Located::is_listed_loot).collect();
            loot.sort_by_cached_key(|located| {
                std::cmp::Reverse(located.stack.value_when_empty(party.game))
            });
            lots.extend((!loot.is_empty()).then_some((&section.holder.name, loot)));
        }
        let remarks = |located: &Located<'_>| {
            let secret = located.stack.unidentified.as_ref().map(|_| "unidentified".into());
            secret.into_iter().chain(party.describe_wants(located.stack)).collect()
        };
        html! {
            section #loot {
                div.head { h2 { "Unclaimed loot" } span { (self.money(self.balances.worth(Owner::Loot))) } }
                @if lots.is_empty() { p.about { "There is none." } }
                @for (place, loot) in lots {
                    div id=(format!("loot-at-{:x}", stable_hash(place.as_bytes()))) {
                        h3 { (text(place)) }
                        (self.table(loot.into_iter().map(|located| Row { depth: 0, remarks: remarks(&located), located }), controls))
                    }
                }
            }
        }
    }

    pub fn last_entry(&self) -> Option<&str> {
        Some(self.nights.last()?.1.last()?)
    }

    /// The last few nights, the newest first.
    pub fn ledger(&self) -> Markup {
        html! {
            section #ledger {
                h2 { "The last nights" }
                @if self.nights.is_empty() { p.about { "Nothing was entered." } }
                @for (heading, entries) in self.nights.iter().rev() {
                    @let (night, date) = heading.rsplit_once(" · ").unwrap_or((heading, ""));
                    div.head { h3 { (text(night)) } span.about { (date) } }
                    ul { @for entry in entries { li { (text(entry)) } } }
                }
            }
        }
    }
}
