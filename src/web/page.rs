//! A player's live page: their own member first, and then the loot, the party and the ledger.

use maud::{DOCTYPE, Markup, html};

use super::action::{Action, Player, Verb};
use super::limits;
use crate::model::{Game, Located, Whereabouts};
use crate::report::page_parts::{PageParts, Row, bar, facts, text};
use crate::store::Token;
use crate::text::number::counted;
use crate::text::{capitalised, printable};

/// What a player is told about their last tap.
#[derive(Clone, Debug)]
pub enum Notice {
    Done(String),
    Refused(String),
    /// It could not be saved or answered, through no fault of the request.
    Failed(String),
}

/// What changes from one request to the next.
pub struct Page<'a> {
    pub title: &'a str,
    pub token: Token,
    /// A fingerprint of `main`, by which the script knows whether it is behind.
    pub stamp: &'a str,
    pub main: &'a Markup,
    pub panel: Option<Markup>,
    pub notice: Option<&'a Notice>,
}

impl Page<'_> {
    pub fn render(&self) -> String {
        let markup = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover";
                    link rel="icon" href="data:,";
                    title { (printable(self.title)) }
                    link rel="stylesheet" href={ "/" (self.token) "/style.css" };
                    script src={ "/" (self.token) "/live.js" } defer {}
                }
                body {
                    p #connection role="alert" {}
                    div #live data-stamp=(self.stamp) {
                        (self.main)
                        @if let Some(panel) = &self.panel { (panel) }
                    }
                    div #notice role="status" {
                        @match self.notice {
                            Some(Notice::Done(story)) => p.done { (sentence(story)) },
                            Some(Notice::Refused(reason) | Notice::Failed(reason)) => p.refused { (sentence(reason)) },
                            None => {}
                        }
                    }
                }
            }
        };
        markup.into_string()
    }
}

pub fn sentence(words: &str) -> Markup {
    html! { (text(&capitalised(words.into()))) "." }
}

/// All that a player sees while no thing is open.
pub fn main(player: Player<'_>, parts: &PageParts) -> Markup {
    let me = player.member.id;
    let tasks = parts.sheet_changes(me);
    html! {
        main {
            section #me {
                (parts.standing(me))
                (hands(player))
                (parts.gear(me, &|thing| Some(player.controls_of_gear(thing))))
                (elsewhere(player, parts))
            }
            (paying(player))
            @if let Some(tasks) = &tasks {
                section #tasks {
                    (tasks)
                    (Action::new(Verb::TickOff).form(player, html! { button { "Tick it off" } }))
                }
            }
            (parts.loot(&|loot| Some(player.controls_of_loot(loot))))
            section #party {
                h1 { (text(parts.title())) }
                (parts.party_facts())
                @if let Some(entry) = parts.last_entry() { p #latest .about { (sentence(entry)) } }
            }
            @for other in parts.holders().filter(|other| other.id != me) { (parts.section(other.id)) }
            (parts.ledger())
        }
        nav #tabs {
            // The member's bar stays in sight however far the page is scrolled.
            @if let Some(stats) = player.things.gear.felt().get(me) {
                div class=(stats.status) { @if let Some(limits) = stats.limits { (bar(stats.load, stats.load, limits)) } }
            }
            a href="#me" { "Me" }
            @if tasks.is_some() { a.news href="#tasks" { "Sheet" } }
            a href="#loot" { "Loot" }
            a href="#party" { "Party" }
            a href="#ledger" { "Ledger" }
        }
    }
}

fn hands(Player { member, things, .. }: Player<'_>) -> Markup {
    let held = member.held().map(|stack| stack.label());
    let free = things.gear.apparent_loads().get(member.id).map_or(0, |stats| stats.free_hands);
    let free = (free > 0).then(|| counted(free as usize, "hand") + " free");
    facts([("Hands", member.has_hands().then(|| held.chain(free).collect::<Vec<_>>().join(", ")))])
}

/// The member's things that others have, or that lie somewhere.
fn elsewhere(player: Player<'_>, parts: &PageParts) -> Markup {
    let others = player.things.party().holders().filter(|other| other.id != player.member.id);
    let own =
        others.flat_map(Located::all).filter(|thing| player.owns(thing) && !thing.is_attached());
    let mut rows = own
        .map(|located| {
            let place = Whereabouts::of(&located).describe(&located.holder.name);
            Row { located, depth: 0, remarks: vec![place] }
        })
        .peekable();
    html! {
        @if rows.peek().is_some() {
            h3 { "Yours, elsewhere" }
            (parts.table(rows, &|thing| Some(player.controls_of_gear(thing))))
        }
    }
}

fn paying(player: Player<'_>) -> Markup {
    let example =
        if player.things.party().game == Game::Pathfinder { "2 gp 5 sp" } else { "25 credits" };
    let fields = html! {
        label { "Amount" input name="amount" placeholder=(example) maxlength="40" autocomplete="off" autocapitalize="none" required; }
        label { "For" input name="note" maxlength=(limits::NOTE_LENGTH) autocomplete="off"; }
        button { "Pay" }
    };
    html! { section #pay { h3 { "Pay from your purse" } (Action::new(Verb::Pay).form(player, fields)) } }
}
