//! The context that a phrase is read in: the catalog, the party's names, and the headings above it.

use foldhash::HashMap;

use crate::catalog::Catalog;
use crate::model::Party;
use crate::text::name::comparable_name;

/// The holders' names, keyed by each way that they may be written.
pub struct HolderNames(HashMap<String, Option<String>>);

impl HolderNames {
    pub fn of(party: &Party) -> Self {
        let mut names = HashMap::default();
        // A first name is enough if only one member has it.
        for member in party.members() {
            let Some((first, _)) = member.name.split_once(' ') else { continue };
            names
                .entry(comparable_name(first))
                .and_modify(|name| *name = None)
                .or_insert(Some(member.name.clone()));
        }
        names.extend(
            party
                .holders()
                .map(|holder| (comparable_name(&holder.name), Some(holder.name.clone()))),
        );
        // "Loot" is a common heading, and does not mean the place with that name.
        names.remove("loot");
        Self(names)
    }

    pub fn holder(&self, name: &str) -> Option<String> {
        self.0.get(&comparable_name(name))?.clone()
    }
}

#[derive(Clone, Copy)]
pub struct Grammar<'a> {
    pub catalog: &'a Catalog,
    pub holder_names: &'a HolderNames,
    /// A word to finish names with: under "Scrolls", `Fear` is a scroll.
    pub kind: Option<&'static str>,
    /// A heading or a label has said that this is loot.
    pub is_about_loot: bool,
    /// After a label such as `Weapons:`, a comma starts a thing and not a remark.
    pub(super) expects_list: bool,
}

impl<'a> Grammar<'a> {
    pub fn new(catalog: &'a Catalog, holder_names: &'a HolderNames) -> Self {
        Self { catalog, holder_names, kind: None, is_about_loot: false, expects_list: false }
    }

    pub fn under(self, kind: Option<&'static str>, is_about_loot: bool) -> Self {
        Self { kind: kind.or(self.kind), is_about_loot, ..self }
    }
}
