//! Searching the catalog, and taking or buying from it.

use strum::VariantArray;

use crate::catalog::Goods;
use crate::model::{Code, Edit, Found, Landing, Limit, Money, Refusal, Size, Spot};
use crate::tui::Key;
use crate::tui::app::{App, Mode, Pane, Tone};
use crate::tui::command::{Command, Context};
use crate::tui::drag::arrival;
use crate::tui::forms;

impl App {
    pub(super) fn search(&mut self) {
        self.focus_on(Pane::Catalog);
        self.browser.field.is_fresh = true;
        self.mode = Mode::Search;
    }

    /// The size that gear is offered in.
    pub(in crate::tui) fn offered_size(&self) -> Size {
        self.browser.size.or(self.holder().map(|holder| holder.gear_size())).unwrap_or_default()
    }

    pub(super) fn resize_offer(&mut self) {
        let mut sizes = Size::VARIANTS
            .iter()
            .copied()
            .filter(|&size| size == size.gear())
            .cycle()
            .skip_while(|&size| size != self.offered_size());
        // From the holder's own size the likeliest other is Medium, and from Medium it is Large.
        let is_own = self.browser.size.is_none() && self.offered_size() != Size::Medium;
        let size = if is_own { Size::Medium } else { sizes.nth(1).unwrap_or_default() };
        self.browser.size = Some(size);
        self.say(Tone::Plain, format!("Gear is offered in the size {size}"));
    }

    /// Where the selected entry would go: in or on what the gear cursor was on, or else to the holder.
    pub(in crate::tui) fn destination(&self) -> Option<Spot> {
        let holder = self.holder()?;
        let host = self
            .browser
            .host
            .and_then(|host| Found::within(holder, host))
            .filter(|host| !host.is_attached());
        let entry = self.browser.entry();
        let item = entry.as_ref().map(|entry| entry.item());
        let landing = match (host.map(|host| host.stack), item) {
            (Some(host), Some(Some(_)) | None) if host.item.is_container() => {
                Landing::Inside(host.id)
            }
            (Some(host), Some(Some(item)))
                if item.is_attachment() && host.item.takes_attachments() =>
            {
                Landing::AttachedTo(host.id)
            }
            _ => Landing::Natural,
        };
        Some(Spot { holder: holder.id, landing })
    }

    /// The selected entry, and the edit that brings it. What does not fit the container goes beside it.
    fn order(&self) -> Result<(Goods, Edit), Refusal> {
        let entry =
            self.browser.entry().ok_or_else(|| Refusal::new("nothing in the catalog is chosen"))?;
        let goods = entry.goods(self.browser.query().0, self.offered_size(), self.party())?;
        let spot = self.destination();
        if spot.is_none() && !entry.is_holder() {
            return Err(format!(
                "there is nobody to take it yet: {} adds a member",
                self.key(Command::Add)
            )
            .into());
        }
        let edit = arrival(goods.clone(), spot);
        let spoils = |code| matches!(code, Code::OverCapacity | Code::NestedSpace);
        let is_too_much = self
            .outcome(&edit)
            .is_ok_and(|outcome| outcome.worsened.iter().any(|problem| spoils(problem.code)));
        let edit = if is_too_much {
            arrival(goods.clone(), spot.map(|spot| Spot::on(spot.holder)))
        } else {
            edit
        };
        Ok((goods, edit))
    }

    pub(super) fn take_from_catalog(&mut self) {
        let is_searching = matches!(self.mode, Mode::Search);
        if is_searching && self.browser.query().1.is_empty() && !self.browser.has_chosen {
            self.browser.clear();
            return self.focus_on(Pane::Gear);
        }
        if self.browser.entry().is_none() {
            return self.make_own_item();
        }
        match self.order().and_then(|(goods, edit)| Ok((goods, self.outcome(&edit)?))) {
            Ok((goods, mut outcome)) => {
                if let (2.., Some(holder)) = (goods.stacks.len(), self.holder()) {
                    outcome.said = vec![format!("Added {} to {}", goods.label, holder.name)];
                }
                self.offer(outcome);
                if is_searching {
                    self.browser.clear();
                }
            }
            Err(refusal) => self.say(Tone::Bad, refusal),
        }
    }

    pub(super) fn make_own_item(&mut self) {
        let (count, name) = self.browser.query();
        match Limit::Quantity.admit(count.unwrap_or(1)) {
            Ok(qty) => self.open(Mode::Form(forms::item::create(
                name,
                qty,
                self.destination(),
                self.party().game,
            ))),
            Err(refusal) => self.say(Tone::Bad, refusal),
        }
    }

    pub(super) fn buy(&mut self) {
        let is_listed = self
            .browser
            .entry()
            .is_some_and(|entry| entry.price(Size::Medium, self.party().game).is_some());
        match (self.order(), self.holder()) {
            (Ok((goods, edit)), Some(buyer)) => {
                let price = Some(goods.price).filter(|&price| is_listed || price > Money::ZERO);
                self.open(Mode::Form(forms::trade::buy(
                    &goods.label,
                    price,
                    edit,
                    buyer,
                    self.party(),
                )));
            }
            (Err(refusal), _) => self.say(Tone::Bad, refusal),
            (_, None) => {}
        }
    }

    /// In a search, the grab key grabs where it could not be part of a name: with nothing typed it
    /// takes what was just added, and after the arrows the entry that they chose.
    pub(super) fn grab_from_search(&mut self, key: Key) -> bool {
        let is_grab = matches!(self.mode, Mode::Search)
            && self.settings.keymap.keys(Context::Browse, Command::Grab).contains(&key);
        let is_blank = self.browser.field.value().is_empty()
            && key.character().is_none_or(char::is_whitespace);
        if !is_grab || !(is_blank || self.browser.has_chosen) {
            return false;
        }
        self.mode = Mode::Browse;
        if !self.browser.has_chosen {
            self.focus_on(Pane::Gear);
        }
        self.run(Command::Grab);
        true
    }
}
