//! What the screen knows of the server for the players' phones. The runtime has the server itself.

use std::net::SocketAddr;

use crate::web::{Address, Link, Presence};

#[derive(Clone, PartialEq, Eq)]
pub struct Serving {
    pub address: SocketAddr,
    /// The addresses to suggest if no phone arrives.
    pub other_addresses: Vec<Address>,
    pub links: Vec<Link>,
}

impl Serving {
    /// The link in this row of the screen, or the last one.
    pub fn link_at(&self, row: usize) -> Option<&Link> {
        self.links.iter().take(row + 1).next_back()
    }

    pub fn live_pages(&self) -> usize {
        let pages = |link: &Link| if let Presence::Live(pages) = link.presence { pages } else { 0 };
        self.links.iter().map(pages).sum()
    }

    pub fn has_had_a_visit(&self) -> bool {
        self.links.iter().any(|link| link.presence != Presence::NotYet)
    }
}
