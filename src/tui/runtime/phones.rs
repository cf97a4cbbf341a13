//! The server for the players' phones, inside the running program.

use std::net::Ipv4Addr;
use std::sync::Arc;

use super::Runtime;
use crate::model::{HolderId, Refusal};
use crate::tui::commands::{phones, players_edits};
use crate::tui::state::{Serving, Tone};
use crate::web::{Address, Listen, Phones};

impl Runtime {
    /// Sets what is called, on another thread, when a phone needs `tick` to run.
    pub fn wake_with(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.wake = Arc::new(wake);
    }

    fn addresses(&self) -> Vec<Address> {
        let mut addresses = Address::all();
        addresses.retain(|address| self.has_network || address.ip.is_loopback());
        addresses
    }

    pub(super) fn list_addresses(&mut self) {
        let addresses = self.addresses();
        phones::ask_for_address(&mut self.app, addresses);
    }

    pub(super) fn serve(&mut self, ip: Ipv4Addr) {
        if self.app.serving.as_ref().is_some_and(|serving| serving.address.ip() == ip) {
            return;
        }
        let wake = self.wake.clone();
        match Phones::start(&self.app.campaign, Listen::OnUsualPort(ip), move || wake()) {
            Ok(server) => {
                let mut other_addresses = self.addresses();
                other_addresses.retain(|other| other.ip != ip && !other.ip.is_loopback());
                self.app.serving = Some(Serving {
                    address: server.address(),
                    other_addresses,
                    links: server.links(),
                });
                phones::open(&mut self.app);
                match server.are_links_kept() {
                    Err(reason) => self.app.say(Tone::Warning, format!("Serving, but {reason}")),
                    Ok(()) if self.app.campaign.path().is_none() => self.app.say(
                        Tone::Plain,
                        "Serving. Save the party, and these links will work next time too",
                    ),
                    Ok(()) => {
                        self.app.say(Tone::Good, "Serving. These links will work next time too")
                    }
                }
                self.phones = Some(server);
            }
            Err(refusal) => self.app.say(Tone::Bad, refusal),
        }
    }

    pub(super) fn renew_link(&mut self, member: HolderId) {
        let Some((server, serving)) = self.phones.as_mut().zip(self.app.serving.as_mut()) else {
            return;
        };
        let renewed = server.renew(member, &self.app.campaign);
        serving.links = server.links();
        let news = format!("{} has a new link", self.app.party().name_of(member));
        match (renewed, server.are_links_kept()) {
            (Err(refusal), _) => self.app.say(Tone::Bad, refusal),
            (_, Err(reason)) => self.app.say(Tone::Warning, format!("{news}, but {reason}")),
            _ => self.app.say(Tone::Good, format!("{news}, and the old one no longer works")),
        }
    }

    /// Answers the phones, and shows them the keeper's edits. Returns whether the screen has changed.
    pub(super) fn attend_to_phones(&mut self) -> bool {
        // The keeper has stopped serving, or has opened another party.
        if self.app.serving.is_none() {
            self.phones = None;
        }
        self.answer_phones().unwrap_or_else(|refusal| {
            self.phones = None;
            phones::stop(&mut self.app);
            self.app.say(Tone::Bad, format!("Stopped serving the phones: {refusal}"));
            true
        })
    }

    fn answer_phones(&mut self) -> Result<bool, Refusal> {
        // The first letter of a word may have revealed a room, which the next letters will take back.
        // And the party must not change under a plan or an import that is being worked out.
        let must_wait = self.app.may_take_back_changes() || self.is_waiting();
        let Some(server) = self.phones.as_mut().filter(|_| !must_wait) else { return Ok(false) };
        let all_done = server.answer(&mut self.app.campaign, &self.app.panes.cursor())?;
        players_edits::report(&mut self.app, &all_done);
        let links = server.links();
        let serving = self.app.serving.as_mut().filter(|serving| serving.links != links);
        Ok(serving.map(|serving| serving.links = links).is_some() || !all_done.is_empty())
    }
}
