//! Who has connected, and how fast each link is being used.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::limits;
use crate::store::Token;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    NotYet,
    /// The link has been opened, but no page of it is live now.
    Visited,
    /// This many pages are live.
    Live(usize),
}

#[derive(Clone, Copy)]
pub enum RequestKind {
    Read,
    Change,
}

struct Visit {
    live_pages: usize,
    period_began: Instant,
    reads: u32,
    changes: u32,
}

impl Visit {
    fn new(live_pages: usize, now: Instant) -> Self {
        Self { live_pages, period_began: now, reads: 0, changes: 0 }
    }
}

/// Only valid tokens are counted, so this never grows past the links that were made.
#[derive(Default)]
pub struct Visits(Mutex<HashMap<String, Visit>>);

impl Visits {
    fn all(&self) -> MutexGuard<'_, HashMap<String, Visit>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a request, and returns whether it is within the link's rate.
    pub fn admit(&self, token: Token, kind: RequestKind, now: Instant) -> bool {
        let mut all = self.all();
        let visit = all.entry(token.to_string()).or_insert(Visit::new(0, now));
        if now.duration_since(visit.period_began) >= limits::RATE_PERIOD {
            *visit = Visit::new(visit.live_pages, now);
        }
        let (count, most) = match kind {
            RequestKind::Read => (&mut visit.reads, limits::READS),
            RequestKind::Change => (&mut visit.changes, limits::CHANGES),
        };
        *count = count.saturating_add(1);
        *count <= most
    }

    pub fn change_live_pages(&self, token: Token, by: isize) {
        if let Some(visit) = self.all().get_mut(&token.to_string()) {
            visit.live_pages = visit.live_pages.saturating_add_signed(by);
        }
    }

    pub fn presence(&self, token: Token) -> Presence {
        match self.all().get(&token.to_string()).map(|visit| visit.live_pages) {
            None => Presence::NotYet,
            Some(0) => Presence::Visited,
            Some(pages) => Presence::Live(pages),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_that_is_over_its_rate_is_let_in_again_a_minute_later() {
        let token = Token::parse(&"1".repeat(32)).unwrap();
        let (visits, start) = (Visits::default(), Instant::now());
        let admitted = (0..2_000).filter(|_| visits.admit(token, RequestKind::Change, start));
        assert_eq!(admitted.count(), 1_200);
        assert!(visits.admit(token, RequestKind::Read, start));
        assert!(visits.admit(token, RequestKind::Change, start + limits::RATE_PERIOD));
    }
}
