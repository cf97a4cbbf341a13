//! The columns of a loot spreadsheet, which `report` writes and `import` reads.

use strum::{Display, IntoStaticStr, VariantArray};

use crate::text::name::name_key;
use crate::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Heading {
    Holder,
    Container,
    Item,
    Name,
    Qty,
    Bulk,
    Price,
    Carry,
    Size,
    Material,
    Grade,
    Owner,
    Unidentified,
    Pinned,
    Note,
    Id,
    /// The row's number. With `InRow`, it tells one backpack from another.
    Row,
    InRow,
    /// Which of Bulk and Price the game master has set.
    Overrides,
    /// The definition of an item of the party's own, as it is written in the party file.
    Definition,
    HolderKind,
    HolderSize,
    HolderStrength,
    Game,
    /// `member`, `party`, `loot` or `shop`.
    Belongs,
    Uses,
    WhenSpent,
    Used,
    Fired,
    Invested,
    Pair,
    HolderHidden,
    /// The id of the item that an unidentified thing passes for.
    LooksLike,
    Hidden,
    HolderAway,
    /// It is not `damage`, which in a loot table is a weapon's dice.
    DamageTaken,
    Broken,
    Shoddy,
    Temporary,
    Keep,
    /// The level that a place is prepared for.
    PlaceLevel,
    ShopLevel,
    /// A holder that has this is a shop.
    ShopSellsAt,
    ShopBuysAt,
}

impl Heading {
    /// The column that a header cell names. A unit after the name, as in `Price (gp)`, is ignored.
    pub fn read(cell: &str) -> Option<Self> {
        let cell = name_key(cell.split(['(', '[']).next().unwrap_or(cell));
        let ends =
            [" each", " ea", " per item", " per unit", " in gp", " gp", " sp", " cp", " credits"];
        let bare =
            ends.iter().fold(cell.as_str(), |cell, end| cell.strip_suffix(end).unwrap_or(cell));
        match bare {
            "items" | "item name" | "thing" | "loot" | "treasure" | "equipment" | "gear"
            | "coin" | "currency" | "denomination" => Some(Self::Item),
            "quantity" | "count" | "amount" | "number" | "qnty" | "qt" | "amt" | "num"
            | "how many" | "#" => Some(Self::Qty),
            "weight" | "unit bulk" | "wt" | "wgt" | "blk" => Some(Self::Bulk),
            "value" | "cost" | "worth" | "unit price" | "unit cost" | "unit value" | "gp value"
            | "each" | "est value" | "estimated value" | "approx value" | "market value"
            | "base price" | "list price" => Some(Self::Price),
            "carrier" | "carried by" | "held by" | "character" | "who" | "who has it" | "pc" => {
                Some(Self::Holder)
            }
            "bag" | "in" | "stored in" => Some(Self::Container),
            "claimed by" => Some(Self::Owner),
            "notes" | "description" | "comment" | "comments" => Some(Self::Note),
            _ => {
                let name = bare.replace(' ', "_");
                Self::VARIANTS.iter().copied().find(|heading| <&str>::from(heading) == name)
            }
        }
    }
}

fn needs_escaping(cell: &str) -> bool {
    cell.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// Escapes a cell so that a spreadsheet shows it as text rather than running it, and a terminal
/// does not obey it.
pub fn escape_cell(cell: &str) -> String {
    let cell = cell.split('\n').map(printable).collect::<Vec<_>>().join("\n");
    if needs_escaping(&cell) { format!("'{cell}") } else { cell }
}

/// Reverses `escape_cell`.
pub fn unescape_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_escaping(rest)).unwrap_or(cell)
}
