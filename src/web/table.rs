//! The table at one moment, as the server's thread sees it. Pages are made from it only when a phone
//! asks, and then once for all of that member's phones.

use std::sync::OnceLock;

use jiff::tz::TimeZone;
use maud::Markup;
use serde::Deserialize;

use super::action::Player;
use super::page::{self, Notice, Page};
use super::thing_panel;
use super::things::{Things, fingerprint};
use crate::model::{Audience, HolderId, Loads, Party};
use crate::report::page_parts::PageParts;
use crate::store::Token;

/// A member's place at the table.
#[derive(Clone, Copy, PartialEq)]
pub struct Seat {
    pub member: HolderId,
    pub token: Token,
    /// How many actions their phones have made.
    pub actions_made: u64,
}

/// The thing that is open over the page, from a link's query.
#[derive(Default, Deserialize)]
pub struct Opened {
    thing: Option<String>,
    qty: Option<u32>,
}

/// The party as players see it. Every page is made from this and nothing else.
struct View {
    parts: PageParts,
    things: Things,
}

pub struct Table {
    party: Party,
    loads: Loads,
    zone: fn() -> TimeZone,
    view: OnceLock<View>,
    /// Each seat, with the main part of its page and that part's fingerprint.
    seats: Vec<(Seat, OnceLock<(Markup, String)>)>,
}

impl Table {
    pub fn new(party: &Party, loads: &Loads, zone: fn() -> TimeZone, seats: &[Seat]) -> Self {
        let seats = seats.iter().map(|&seat| (seat, OnceLock::new())).collect();
        Self { party: party.clone(), loads: loads.clone(), zone, view: OnceLock::new(), seats }
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        self.seats.iter().map(|&(seat, _)| seat)
    }

    pub fn has_seat_for(&self, token: Token) -> bool {
        self.seats().any(|seat| seat.token == token)
    }

    fn view(&self) -> &View {
        self.view.get_or_init(|| View {
            parts: PageParts::new(&self.party, Audience::Players, None, (self.zone)()),
            things: Things::of(&self.party, &self.loads),
        })
    }

    fn main(&self, token: Token) -> Option<(Player<'_>, &Markup, &str)> {
        let (seat, main) = self.seats.iter().find(|(seat, _)| seat.token == token)?;
        let View { parts, things } = self.view();
        let player = Player {
            member: things.party().holder(seat.member)?,
            things,
            actions_made: seat.actions_made,
        };
        let (main, stamp) = main.get_or_init(|| {
            let main = page::main(player, parts);
            let stamp = fingerprint(&main.0);
            (main, stamp)
        });
        Some((player, main, stamp))
    }

    /// It changes exactly when what this player sees does. It is `None` if the token is nobody's.
    pub fn stamp(&self, token: Token) -> Option<&str> {
        self.main(token).map(|(_, _, stamp)| stamp)
    }

    pub fn page(&self, token: Token, opened: &Opened, notice: Option<&Notice>) -> Option<String> {
        let (player, main, stamp) = self.main(token)?;
        let parts = &self.view().parts;
        let thing = opened.thing.as_ref().and_then(|key| player.things.find(key));
        let panel = thing
            .filter(|thing| player.owns(thing))
            .map(|thing| thing_panel::render(player, parts, &thing, opened.qty));
        let moved = Notice::Refused("that thing is no longer there".into());
        let notice = notice.or((opened.thing.is_some() && panel.is_none()).then_some(&moved));
        let title = format!("{} · {}", player.member.name, parts.title());
        Some(Page { title: &title, token, stamp, main, panel, notice }.render())
    }
}
