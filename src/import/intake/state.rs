//! An import under way: the edits so far, and the party as they leave it.

use std::cell::OnceCell;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::catalog::Catalog;
use crate::import::options::ImportOptions;
use crate::import::summary::rows::SummaryRows;
use crate::import::summary::totals::Summary;
use crate::model::{
    Edit, Game, Holder, HolderId, IncomingStack, Inventory, Item, Loads, Party, PurseAmount,
    Refusal, Spot, Stack,
};
use crate::phrase::{Grammar, HolderNames};

pub struct Intake<'a> {
    /// Only `apply_edits` changes this.
    party: Party,
    loads: OnceCell<Loads>,
    holder_names: HolderNames,
    edits: Vec<Edit>,
    /// The balances, which are set last, after all that was found has come in.
    pub balances: Vec<PurseAmount>,
    pub catalog: Catalog,
    pub options: &'a ImportOptions,
    pub summary: Summary,
    pub rows: SummaryRows<'a>,
    /// The items that homebrew catalogs and reports have defined.
    defined: Vec<Arc<Item>>,
    /// The items that were made for names that matched nothing. One is kept only if some stack ends
    /// up using it.
    pub(super) invented: Vec<Arc<Item>>,
    pub(super) invented_ids: HashSet<Arc<str>>,
    /// The invented items by their spelling. They are not in `catalog`, since writing a name twice
    /// does not make it known.
    pub(super) by_spelling: HashMap<String, Arc<Item>>,
    /// For each item id, the name that the source last wrote, if that is not the catalog's.
    pub(super) spellings: HashMap<Arc<str>, String>,
    /// What each member's sheet lists, of those that have been read.
    pub sheets_read: HashMap<HolderId, Inventory>,
    remarked: HashSet<String>,
}

impl<'a> Intake<'a> {
    pub fn new(party: &Party, options: &'a ImportOptions) -> Self {
        Self {
            party: party.clone(),
            loads: OnceCell::new(),
            holder_names: HolderNames::of(party),
            edits: Vec::new(),
            balances: Vec::new(),
            catalog: Catalog::of(party),
            options,
            summary: Summary::default(),
            rows: SummaryRows::new(options),
            defined: Vec::new(),
            invented: Vec::new(),
            invented_ids: HashSet::default(),
            by_spelling: HashMap::default(),
            spellings: HashMap::default(),
            sheets_read: HashMap::default(),
            remarked: HashSet::default(),
        }
    }

    pub fn party(&self) -> &Party {
        &self.party
    }

    pub fn loads(&self) -> &Loads {
        self.loads.get_or_init(|| Loads::of(&self.party))
    }

    pub fn game(&self) -> Game {
        self.party.game
    }

    pub fn grammar(&self) -> Grammar<'_> {
        Grammar::new(&self.catalog, &self.holder_names)
    }

    /// Applies these edits, and adds them to the import's.
    pub fn apply_edits(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<(), Refusal> {
        let edit = Edit::Batch(edits.into_iter().collect());
        if !edit.steps().is_empty() {
            let outcome = self.party.apply(self.loads(), &edit)?;
            self.holder_names = HolderNames::of(&outcome.party);
            self.party = outcome.party;
            self.loads = outcome.loads.into();
            self.edits.push(edit);
        }
        Ok(())
    }

    /// Adds each of these holders whose name the party lacks.
    pub fn add_holders(&mut self, mut holders: Vec<Holder>) -> Result<(), Refusal> {
        holders.retain(|holder| self.party.holder_named(&holder.name).is_none());
        let added =
            holders.iter().map(|holder| format!("Added the {} {}.", kind_of(holder), holder.name));
        self.summary.done.extend(added);
        self.apply_edits(holders.into_iter().map(|holder| Edit::AddHolder(Box::new(holder))))
    }

    pub fn deliver(
        &mut self,
        mut deliveries: Vec<(Vec<IncomingStack>, Spot)>,
    ) -> Result<(), Refusal> {
        deliveries.retain(|(incoming, _)| !incoming.is_empty());
        for incoming in deliveries.iter().flat_map(|(arrivals, _)| arrivals) {
            self.summary.incoming.add(&incoming.stack, self.party.game);
        }
        self.apply_edits(
            deliveries.into_iter().map(|(incoming, spot)| Edit::Deliver(incoming, spot)),
        )
    }

    /// Adds or replaces items of the party's own.
    pub fn define(&mut self, items: Vec<Arc<Item>>) {
        for item in &items {
            self.invented_ids.remove(&item.id);
            self.catalog.add(item.clone());
        }
        self.defined.extend(items);
    }

    pub fn finish(mut self) -> (Vec<Edit>, Summary) {
        let used: HashSet<&str> = self
            .party
            .holders()
            .flat_map(Holder::all_stacks)
            .map(|stack| &*stack.item.id)
            .collect();
        // A homebrew catalog read later may have given an invented item its real definition.
        self.invented
            .retain(|item| used.contains(&*item.id) && self.invented_ids.contains(&item.id));
        self.defined.extend(self.invented.clone());
        self.edits.extend((!self.defined.is_empty()).then_some(Edit::DefineItems(self.defined)));
        self.edits.extend(self.balances.into_iter().map(Edit::SetPurse));
        (self.edits, Summary { unmatched: self.invented, rows: self.rows.all, ..self.summary })
    }

    pub fn is_invented(&self, id: &str) -> bool {
        self.invented_ids.contains(id)
    }

    /// The name that the source has for this item, if it is not the catalog's.
    pub fn spelling_of(&self, item: &Item) -> Option<&str> {
        self.spellings.get(&item.id).map(String::as_str)
    }

    /// Records a stack as what the last row has become.
    pub fn note_arrival(&mut self, stack: &Stack, depth: usize) {
        let is_new = |stack: &Stack| self.invented_ids.contains(&stack.item.id);
        self.rows.add_arrival(stack, depth, self.party.game, &is_new);
    }

    pub fn remark(&mut self, remark: String) {
        if self.remarked.insert(remark.clone()) {
            self.summary.remarks.push(remark);
        }
    }

    /// Notes which game a source says that it is for.
    pub fn source_is_for(&mut self, game: Game, what: &str) {
        self.money_is_for(game);
        if game != self.game() {
            self.remark(format!("{what} is for {game}, and this is a {} party", self.game()));
        }
    }

    /// Notes that a source has this game's money.
    pub fn money_is_for(&mut self, game: Game) {
        self.summary.names_this_game |= game == self.game();
        self.summary.other_game |= game != self.game();
    }
}

pub(super) fn kind_of(holder: &Holder) -> &'static str {
    if holder.is_hidden() { "hidden place" } else { holder.kind_word() }
}
