//! The commands of the three panes when nothing is open over them.

use crate::model::{Edit, Explanation, Fate, Found, Holder, Pick, Spot, StackId};
use crate::report::{self, Audience, Sheet};
use crate::tui::app::{App, Effect, Mode, Pane, Tone};
use crate::tui::command::{Command, Row};
use crate::tui::dialog::{Action, Candidate, PathFor, Picker, Reading};
use crate::tui::forms;
use crate::tui::history::History;

impl App {
    pub(super) fn browse(&mut self, command: Command) {
        use Command as C;
        let game = self.party().game;
        let panes = [Pane::Creatures, Pane::Gear, Pane::Catalog];
        let (pane, in_catalog) = (self.focus as usize, self.focus == Pane::Catalog);
        match command {
            C::Up | C::Down | C::First | C::Last | C::PageUp | C::PageDown => {
                self.move_in(self.focus, command)
            }
            C::Next if matches!(self.mode, Mode::Search) => self.mode = Mode::Browse,
            C::Next => self.focus_on(panes[(pane + 1) % 3]),
            C::Previous => self.focus_on(panes[(pane + 2) % 3]),
            C::Left => self.focus_on(panes[pane.saturating_sub(1)]),
            C::Right => self.focus_on(panes[(pane + 1).min(2)]),
            C::Jump => {}
            C::JumpGround => self.jump_to_ground(),
            C::Find => self.find(),
            C::Back => self.back(),
            C::Confirm if in_catalog => self.take_from_catalog(),
            C::Confirm if self.focus == Pane::Creatures => self.focus_on(Pane::Gear),
            C::Confirm => self.fold(),
            C::Grab => self.grab(),
            C::Force => self.list_problems(),
            C::Mark => self.mark(),
            C::More => self.recount(|qty| qty.saturating_add(1)),
            C::Fewer => self.recount(|qty| qty - 1),
            C::Count => self.ask_count(),
            C::Search => self.search(),
            C::Buy if !in_catalog => {
                self.search();
                let key = self
                    .settings
                    .keymap
                    .hint(self.context(), C::Buy)
                    .map(|(key, _)| key)
                    .unwrap_or_default();
                self.say(Tone::Plain, format!("Type what to buy, then {key}"));
            }
            C::Buy => self.buy(),
            C::Filter => self.open(Mode::Form(forms::party::filter(&self.browser.filter, game))),
            C::Resize => self.resize_offer(),
            C::NewItem => self.make_own_item(),
            C::Add => {
                let own_item = forms::item::create("", 1, self.cursor.holder.map(Spot::on), game);
                self.open(Mode::Menu(forms::holder::add_menu(self.party(), own_item)));
            }
            C::Edit => self.edit(),
            C::Delete => self.delete(),
            C::Wear => self.attempt(&Edit::Wear(self.chosen_ids())),
            C::Ready => {
                self.cursor.stack.into_iter().for_each(|stack| self.attempt(&Edit::Ready(stack)))
            }
            C::Drop => self.attempt(&Edit::DropToGround(self.picks())),
            C::GiveBack => self.attempt(&Edit::GiveBack(self.returnable())),
            C::Pin => self.decree(&Edit::Pin(self.chosen_ids())),
            C::Away => self.toggle_away(),
            C::Sell => self.sell(),
            C::Money => self.open_for_holder(|holder, app| {
                Mode::Menu(forms::trade::money_menu(holder, app.party()))
            }),
            C::Explain => self.explain(true),
            C::ExplainHolder => self.explain(false),
            C::Balance => self.plan(),
            C::Copy | C::CopyParty => self.copy(command),
            C::Rules => self.open(Mode::Form(forms::party::rules(self.party()))),
            C::Undo => self.travel("Undid", History::undo),
            C::Redo => self.travel("Redid", History::redo),
            C::Save => self.save(),
            C::SaveAs => self.ask_path(PathFor::Saving),
            C::Open => self.ask_path(PathFor::Opening),
            C::New => self.open(Mode::Form(forms::party::new(game))),
            C::Palette => self.palette(),
            C::Help | C::Suspend | C::Quit => {}
        }
    }

    pub(super) fn picks(&self) -> Vec<Pick> {
        self.chosen().iter().map(|found| Pick::all(found.stack)).collect()
    }

    fn chosen_ids(&self) -> Vec<StackId> {
        self.picks().iter().map(|pick| pick.stack).collect()
    }

    fn open_for_holder(&mut self, dialog: impl FnOnce(&Holder, &Self) -> Mode) {
        if let Some(dialog) = self.holder().map(|holder| dialog(holder, self)) {
            self.open(dialog);
        }
    }

    /// What to give back: the marked things; or those of the selected mount, vehicle or place; or
    /// those on the ground; or what the selected member carries for others; or else what others
    /// carry for them.
    pub(super) fn returnable(&self) -> Vec<StackId> {
        if !self.marks.is_empty() {
            return self.chosen_ids();
        }
        let (party, selected) = (self.party(), self.holder());
        let lent = |holder: &Holder| {
            party.lent(holder, &holder.items).iter().map(|stack| stack.id).collect::<Vec<_>>()
        };
        let near = [selected.filter(|holder| !holder.is_member()), party.ground(), selected];
        near.into_iter().flatten().map(lent).find(|lent| !lent.is_empty()).unwrap_or_else(|| {
            let present = party.holders().filter(|holder| !holder.away && !holder.is_place());
            let lent = present.flat_map(|holder| party.lent(holder, &holder.items));
            lent.filter(|stack| stack.owner == self.cursor.holder).map(|stack| stack.id).collect()
        })
    }

    fn back(&mut self) {
        if self.focus == Pane::Catalog {
            if !matches!(self.mode, Mode::Search) && self.browser.field.value().is_empty() {
                self.browser.filter = Default::default();
                self.browser.refresh();
            }
            self.browser.clear();
            self.focus_on(Pane::Gear);
        } else {
            self.marks.clear();
        }
    }

    fn fold(&mut self) {
        let has_children = self.hovered().filter(|found| found.stack.children().next().is_some());
        match has_children.map(|found| found.stack.id) {
            Some(id) if !self.folded.remove(&id) => drop(self.folded.insert(id)),
            _ => {}
        }
    }

    fn mark(&mut self) {
        if let Some(id) = self.cursor.stack.filter(|id| !self.marks.remove(id)) {
            self.marks.insert(id);
        }
        self.move_in(Pane::Gear, Command::Down);
        self.say(
            Tone::Plain,
            format!("{} marked; {} unmarks all", self.marks.len(), self.key(Command::Back)),
        );
    }

    fn recount(&mut self, change: impl Fn(u32) -> u32) {
        let edits = self
            .party()
            .outermost(&self.picks())
            .into_iter()
            .map(|pick| Edit::SetQuantity(pick.stack, change(pick.qty)));
        self.attempt(&Edit::Batch(edits.collect()));
    }

    fn ask_count(&mut self) {
        if let Some((id, title, qty)) =
            self.hovered().map(|found| (found.stack.id, found.stack.title(), found.stack.qty))
        {
            self.open(Mode::Form(forms::stack::count(title, qty, move |qty| {
                Action::Attempt(Edit::SetQuantity(id, qty))
            })));
        }
    }

    fn edit(&mut self) {
        let own = self.browser.own_item().filter(|_| self.focus == Pane::Catalog);
        let own = own.map(|item| forms::item::edit(&item, self.party().game));
        match own.or_else(|| self.hovered().map(|found| forms::stack::form(&found, self.party()))) {
            Some(form) => self.open(Mode::Form(form)),
            None => {
                self.open_for_holder(|holder, _| Mode::Form(forms::holder::form(holder, false)))
            }
        }
    }

    fn delete(&mut self) {
        match (self.focus, self.holder(), self.browser.own_item()) {
            (Pane::Catalog, _, Some(item)) => self.decree(&Edit::Undefine(item.id.clone(), None)),
            (Pane::Creatures, Some(holder), _) if holder.items.is_empty() => {
                self.decree(&Edit::RemoveHolder(holder.id, Fate::Dropped))
            }
            (Pane::Creatures, ..) => self.open_for_holder(|holder, app| {
                Mode::Menu(forms::holder::delete_menu(holder, app.party()))
            }),
            _ => self.decree(&Edit::Remove(self.picks())),
        }
    }

    fn toggle_away(&mut self) {
        if let Some(holder) = self.holder() {
            self.decree(&Edit::ReviseHolder(Box::new(Holder {
                away: !holder.away,
                ..holder.clone()
            })));
        }
    }

    fn sell(&mut self) {
        let mut goods = self.chosen();
        goods.retain(|found| found.stack.item.coin.is_none());
        match forms::trade::sell(&goods, self.party()) {
            Some(form) => self.open(Mode::Form(form)),
            None => self.say(
                Tone::Warning,
                format!(
                    "Money is not sold: {} pays, splits and changes it",
                    self.key(Command::Money)
                ),
            ),
        }
    }

    fn explain(&mut self, stack_first: bool) {
        let (party, loads) = (self.party(), self.loads());
        let of_stack = self
            .hovered()
            .filter(|_| stack_first)
            .and_then(|found| Explanation::of_stack(party, loads, &found));
        if let Some(explanation) =
            of_stack.or_else(|| Explanation::of_holder(party, loads, self.cursor.holder?))
        {
            self.read(Reading::Explanation(explanation));
        }
    }

    fn list_problems(&mut self) {
        let findings = report::findings(&Sheet::new(self.party(), Audience::GameMaster, None));
        if findings.is_empty() {
            return self.say(Tone::Good, "There are no problems, and nothing to force");
        }
        self.read(Reading::Text(
            "Problems and notes".into(),
            findings.lines().map(String::from).collect(),
        ));
    }

    fn find(&mut self) {
        let candidate = |found: Found<'_>| {
            let owner = found
                .owner()
                .map(|owner| format!(" · {}'s", self.party().name_of(owner)))
                .unwrap_or_default();
            let item = found
                .stack
                .name
                .as_ref()
                .map(|_| format!(" ({})", found.stack.item.name))
                .unwrap_or_default();
            Candidate {
                label: found.stack.label() + &item,
                detail: found.whereabouts() + &owner,
                action: Action::Reveal(found.stack.id),
            }
        };
        let candidates = self.roster().into_iter().flat_map(Found::all).map(candidate).collect();
        self.open(Mode::Picker(Picker::new("Find in the party", candidates)));
    }

    fn palette(&mut self) {
        let rows = self.settings.keymap.groups().into_iter().flat_map(|(_, rows)| rows);
        let is_offered = |row: &Row| row.is_in_palette() && self.obstacle(row.command).is_none();
        let candidates = rows.filter(|(row, _)| is_offered(row)).map(|(row, keys)| Candidate {
            label: row.help.into(),
            detail: keys.join(" "),
            action: Action::Run(row.command),
        });
        self.open(Mode::Picker(Picker::new("Commands", candidates.collect())));
    }

    /// What takes several messages is copied one to a key press.
    fn copy(&mut self, command: Command) {
        let only = self.holder().filter(|_| command == Command::Copy);
        if only.is_some_and(Holder::is_hidden) {
            return self.say(Tone::Warning, "This place is hidden from the players");
        }
        let what = only.map_or("the party", |holder| &holder.name).to_owned();
        let mut messages = report::messages(&Sheet::new(
            self.party(),
            Audience::Players,
            only.map(|holder| holder.id),
        ));
        let (count, index) =
            (messages.len(), self.copying.map_or(0, |(_, next)| next) % messages.len());
        self.effects.push(Effect::Copy(messages.swap_remove(index)));
        self.copying = Some((command, index + 1));
        let part =
            if count == 1 { String::new() } else { format!(": message {} of {count}", index + 1) };
        let next = match command {
            _ if index + 1 < count => {
                format!(". Paste it, then {} copies the next", self.key(command))
            }
            Command::Copy if count == 1 => {
                format!(". {} copies the whole party", self.key(Command::CopyParty))
            }
            _ => String::new(),
        };
        self.say(Tone::Good, format!("Copied {what} as the players see it{part}{next}"));
    }
}
