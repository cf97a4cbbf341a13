//! The party as one web page, made for a phone. It has no scripts, and fetches nothing.

use jiff::tz::TimeZone;
use maud::{Markup, PreEscaped, html};

use super::balances::OwnerBalances;
use super::ledger::{LedgerQuery, LedgerReport};
use super::party_report::HolderReport;
use super::{PartyReport, changes};
use crate::model::{
    Audience, BulkLimits, DebtSide, Holder, HolderId, Load, LoadStatus, Located, Money, Owner,
    OwnerTag, Party, RangedWeapon, SheetChanges,
};

use crate::text::number::counted;
use crate::text::{as_sentence_start, capitalised, printable};

/// How every page starts. It tells Packmule's pages from other files, which are never overwritten.
pub const SIGNATURE: &str =
    "<!DOCTYPE html>\n<!-- Written by Packmule, which may replace this file. -->\n";
const STYLE: &str = include_str!("../../assets/page.css");
const NIGHTS: u32 = 3;

/// Writes the page. With `only`, it has just that holder, and the entries of whoever owns its
/// things. `zone` is the time zone for the nights' dates.
pub fn render(party: &Party, audience: Audience, only: Option<HolderId>, zone: TimeZone) -> String {
    let report = PartyReport::new(party, audience, None);
    let page = PageWriter { report: &report, balances: OwnerBalances::of(&report), only };
    let who = only
        .and_then(|id| party.holder(id))
        .map(|holder| DebtSide::Owner(party.owner_of(OwnerTag::default_for(holder))));
    let ledger = LedgerReport::new(
        party,
        audience,
        &LedgerQuery { who, last_nights: Some(NIGHTS), ..LedgerQuery::default() },
        zone,
    );
    let markup = html! {
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                meta name="viewport" content="width=device-width, initial-scale=1";
                // Without an icon, a browser would ask the server for one.
                link rel="icon" href="data:,";
                title { (printable(report.title())) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                (page.header(audience))
                main {
                    @for (index, section) in page.shown() { (page.holder(index, section)) }
                    @if only.is_none() { (page.loot()) }
                    (page.ledger(&ledger))
                }
                footer { "Bulk is as listed; a bar counts it as its carrier does. Made with Packmule." }
            }
        }
    };
    format!("{SIGNATURE}{}\n", markup.into_string())
}

/// Wraps users' text so that it cannot become markup or reverse the direction of the words around
/// it.
fn text(text: &str) -> Markup {
    html! { bdi { (printable(text)) } }
}

fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, Option<String>)>) -> Markup {
    html! { dl { @for (name, fact) in facts { @if let Some(fact) = fact { div { dt { (name) } dd { (text(&fact)) } } } } } }
}

fn bar(load: Load, limits: BulkLimits) -> Markup {
    let heaviest = |status| limits.heaviest(status).unwrap_or_default();
    let fine = heaviest(LoadStatus::Fine);
    let most = heaviest(LoadStatus::Encumbered);
    let percent = |load: Load| (load.in_light() * 100).div_ceil(most.in_light().max(1)).min(100);
    html! {
        div.bar aria-hidden="true" {
            div style={ "width:" (percent(load)) "%" } {}
            @if fine < most { i style={ "left:" (percent(fine)) "%" } {} }
        }
    }
}

struct PageWriter<'a> {
    report: &'a PartyReport,
    balances: OwnerBalances<'a>,
    only: Option<HolderId>,
}

impl<'a> PageWriter<'a> {
    /// The holders that get a section. A place with nothing but loot is shown in the loot section
    /// instead.
    fn shown(&self) -> impl Iterator<Item = (usize, &'a HolderReport)> {
        let is_shown = |section: &HolderReport| match self.only {
            Some(only) => only == section.holder.id,
            None => {
                !section.holder.is_place()
                    || section.holder.is_shop()
                    || section.rows().any(|located| !located.is_unclaimed())
            }
        };
        self.report.holders.iter().enumerate().filter(move |(_, section)| is_shown(section))
    }

    fn money(&self, amount: Money) -> String {
        amount.show(self.report.party.game)
    }

    fn header(&self, audience: Audience) -> Markup {
        let report = self.report;
        let loot = self.balances.worth(Owner::Loot);
        html! {
            header {
                h1 { (text(report.title())) }
                @if audience == Audience::GameMaster { p.warning { "The game master's view, with any secrets in it." } }
                (facts([
                    ("Fund", Some(self.money(self.balances.purse(Owner::Party)))),
                    ("Unclaimed loot", Some(self.money(loot))),
                    ("Food", report.food_days.map(|days| counted(days as usize, "day"))),
                    ("Gravity", report.party.rules.gravity.if_unusual().map(|gravity| gravity.to_string())),
                    ("Pace", report.pace.as_ref().map(ToString::to_string)),
                ]))
                @if self.only.is_none() {
                    (self.debts(Owner::Party))
                    nav {
                        @for (index, own) in self.shown() { a href={ "#holder-" (index) } { (text(&own.holder.name)) } }
                        a href="#loot" { "Loot" }
                        a href="#ledger" { "Ledger" }
                    }
                }
            }
        }
    }

    fn debts(&self, owner: Owner) -> Markup {
        let party = &self.report.party;
        html! { @for debt in self.balances.debts(owner) { p { (text(&as_sentence_start(party.describe_debt(&debt)))) "." } } }
    }

    fn holder(&self, index: usize, holder_report: &HolderReport) -> Markup {
        let holder = &holder_report.holder;
        let stats = &holder_report.stats;
        let owner = Owner::Member(holder.id);
        // What is in a shop's till is no business of its customers.
        let is_till =
            |located: &Located<'_>| located.is_stock() && located.stack.item.coin.is_some();
        let rows = holder_report.rows().filter(|located| !is_till(located)).collect::<Vec<_>>();
        let share = format!("Share of the loot's {}", self.report.party.game.word_for_money());
        let some = |amount: Money| (amount > Money::ZERO).then(|| self.money(amount));
        html! {
            section id={ "holder-" (index) } class=(stats.status) {
                div.head {
                    h2 { (text(&holder.name)) }
                    @if stats.limits.is_some() { b { (stats.status) } }
                }
                @if let Some(limits) = stats.limits { (bar(stats.load, limits)) }
                @match holder.shop().map(|shop| shop.level) {
                    None => p { (holder_report.load()) },
                    Some(Some(level)) => p { "It also sells common items up to level " (level) "." },
                    Some(None) => {},
                }
                p.about { (text(&capitalised(self.report.about(holder_report)))) }
                @for problem in &holder_report.problems { p.warning { (text(&problem.message)) "." } }
                @if holder.is_member() {
                    (facts([
                        ("Purse", Some(self.money(self.balances.purse(owner)))),
                        (&share, self.balances.share(owner).map(|share| self.money(share))),
                        ("Ahead by", some(self.balances.ahead(owner))),
                    ]))
                    (self.debts(owner))
                    (self.sheet_changes(holder))
                }
                (self.table(rows.iter().map(|located| {
                    let shots = RangedWeapon::of(located).filter(|_| holder.has_hands()).map(|weapon| weapon.gauge());
                    let per = Some(located.stack.item.price_per).filter(|&per| located.is_stock() && located.stack.qty > per);
                    let per = per.map(|per| if per == 1 { "Price for one".into() } else { format!("Price for {per}") });
                    let remarks = self.report.remarks(holder_report, located).into_iter().chain(shots).chain(per);
                    (located, located.ancestors.len(), remarks.collect())
                })))
            }
        }
    }

    fn sheet_changes(&self, member: &Holder) -> Markup {
        let party = &self.report.party;
        html! {
            @if let Some(list) = SheetChanges::of(member, party) {
                aside {
                    h3 { (changes::HEADING) }
                    ul {
                        @for (task, what) in changes::tasks(&list, party.game) {
                            li { b { (task.word(party.game)) } (text(&what)) }
                        }
                    }
                }
            }
        }
    }

    /// A table of stacks, each with its depth and its remarks.
    fn table<'f>(
        &self,
        rows: impl Iterator<Item = (&'f Located<'f>, usize, Vec<String>)>,
    ) -> Markup {
        let party = &self.report.party;
        let mut rows = rows.peekable();
        html! {
            @if rows.peek().is_some() {
                table {
                    thead { tr { th { "Thing" } th.figure { "Bulk" } th.figure { "Price" } } }
                    @for (located, depth, remarks) in rows {
                        @let price = located.asking_price(party.game).unwrap_or_else(|| located.stack.value_when_empty(party.game).rounded_down());
                        tr {
                            td style=[(depth > 0).then(|| format!("--depth:{}", depth.min(6)))] {
                                (text(&located.stack.label()))
                                @if !remarks.is_empty() { small { (text(&remarks.join(", "))) } }
                            }
                            td.figure { (located.bulk(party.rules).listed) }
                            td.figure { @if price > Money::ZERO { (self.money(price)) } }
                        }
                    }
                }
            }
        }
    }

    /// The unclaimed loot, grouped by holder, the most valuable first.
    fn loot(&self) -> Markup {
        let game = self.report.party.game;
        let unclaimed = |section: &'a HolderReport| {
            let mut loot: Vec<_> = section.rows().filter(Located::is_listed_loot).collect();
            loot.sort_by_cached_key(|located| {
                std::cmp::Reverse(located.stack.value_when_empty(game))
            });
            (!loot.is_empty()).then_some((section, loot))
        };
        let lots: Vec<_> = self.report.holders.iter().filter_map(unclaimed).collect();
        html! {
            section #loot {
                div.head { h2 { "Unclaimed loot" } span { (self.money(self.balances.worth(Owner::Loot))) } }
                @if lots.is_empty() { p.about { "There is none." } }
                @for (section, loot) in &lots {
                    h3 { (text(&section.holder.name)) }
                    (self.table(loot.iter().map(|located| {
                        (located, 0, located.stack.unidentified.iter().map(|_| "unidentified".into()).collect())
                    })))
                }
            }
        }
    }

    /// The last few nights, the newest first.
    fn ledger(&self, ledger: &LedgerReport) -> Markup {
        let nights = ledger.sentences();
        html! {
            section #ledger {
                h2 { "The last nights" }
                @if nights.is_empty() { p.about { "Nothing was entered." } }
                @for (heading, entries) in nights.iter().rev() {
                    @let (night, date) = heading.rsplit_once(" · ").unwrap_or((heading, ""));
                    div.head { h3 { (text(night)) } span.about { (date) } }
                    ul { @for entry in entries { li { (text(entry)) } } }
                }
            }
        }
    }
}
