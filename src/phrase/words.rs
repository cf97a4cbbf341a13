//! The English that the grammar knows.

use std::sync::OnceLock;

use foldhash::HashSet;

/// Lower case, separated by spaces.
pub struct Words(&'static str, OnceLock<HashSet<&'static str>>);

impl Words {
    const fn of(words: &'static str) -> Self {
        Self(words, OnceLock::new())
    }

    pub fn has(&self, word: &str) -> bool {
        self.1.get_or_init(|| self.0.split(' ').collect()).contains(word)
    }

    /// As `has`, for a list of nouns in the singular.
    pub fn has_noun(&self, word: &str) -> bool {
        let singulars = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
        singulars.into_iter().flatten().any(|word| self.has(word))
    }
}

/// What stands over or before coins.
pub static MONEY: Words = Words::of(
    "coin coins coinage money cash currency currencies fund funds wealth treasury purse wallet change \
     savings balance party our current shared group loose",
);

/// Of those, one that is not also a thing to keep coins in.
pub fn is_money_itself(word: &str) -> bool {
    MONEY.has(word) && !PURSES.has(word)
}

/// What may follow `50 gold` when it is money.
pub static AFTER_MONEY: Words = Words::of(
    "in each ea apiece per from for to worth total plus with at on as was is are left remaining or \
     inside hidden found reward value altogether",
);

/// What a thing comes in or is counted by: `2 suits of chain mail`.
pub static PORTIONS: Words = Words::of(
    "suit set pair vial phial flask bottle dose jar jug pot tin coil length piece stick pint copy \
     copies unit use bar cake roll",
);

/// Those that hold as many as a shop sells together.
pub static PACKS: Words = Words::of("bundle pack quiver sheaf sheaves case box stack bag pouch");

/// What money is kept in, so that an amount beside it is inside it.
pub static PURSES: Words =
    Words::of("purse coinpurse pouch bag sack wallet strongbox lockbox coffer chest safe backpack");

/// What else holds things, though the catalog may not have it.
pub static BOXES: Words = Words::of(
    "box crate barrel trunk casket case satchel pack knapsack rucksack haversack saddlebag basket \
     urn jar pot locker footlocker quiver",
);

/// Valuables that the catalog has no word for.
pub static VALUABLES: Words = Words::of(
    "goblet gem gemstone jewel earring locket trinket cup plate candlestick statue figurine carving \
     vase rug pelt fur ingot nugget comb medallion torc tiara deed letter map key journal diary",
);

/// Where a story puts loot, which is not taken along.
pub static SCENERY: Words = Words::of(
    "niche alcove shelf shelves table desk compartment cavity hole rack pedestal altar cabinet drawer \
     corpse body skeleton pile heap door wall floor bed room trap lock",
);

/// What tells one version of an item from another, and so is never a mere remark.
pub static DEGREES: Words = Words::of(
    "minor lesser moderate greater major true supreme superior standard type rank commercial \
     tactical advanced elite ultimate paragon",
);

pub static PREPOSITIONS: Words = Words::of(
    "from in on at under beneath behind inside within near beside among by off for to into around \
     atop against between over",
);

/// What starts a remark that has no bracket or dash: `a dagger taken from the ogre`.
pub static REMARKS: Words = Words::of(
    "found taken looted given hidden made belonging wrapped tucked buried stashed stored kept carried \
     held worn claimed engraved inscribed marked labeled labelled bearing depicting covered stuck \
     concealed lying hanging that which",
);

/// Verbs whose subject has the loot, and is none itself.
pub static HAVING: Words = Words::of(
    "holds hold held contains contain contained includes include included has have had carries carry \
     carried wears wear wore wields wield wielded keeps kept hides conceals clutches yields yielded \
     reveals revealed consists find finds found discover discovers discovered recover recovers \
     recovered loot looted take takes took get gets got gain gains gained receive receives received \
     earn earns earned gives give gave rewards rewarded awards awarded grants drops dropped turns \
     uncover uncovers uncovered unearth unearths collect collected grabbed picked acquired obtained",
);

/// Verbs with the loot on either side.
pub static LYING: Words = Words::of(
    "is are was were lies lie lay sits sit sat rests rest hangs hang hung stands leans remains remain \
     glitters glints gleams can be",
);

/// What only a sentence has.
pub static PRONOUNS: Words = Words::of("we they he she it you us them him pcs pc there");

/// What tells of money or things that are going out, or have yet to come.
pub static DEALS: Words = Words::of(
    "pay pays paid spend spends spent owe owes owed sell sells sold buy buys bought purchased lost \
     offer offers offered promise promises promised demands wants want need needs charges toll fee \
     bounty debt bribed donated",
);

/// A remark that starts with one of these says that the party has the thing no more.
pub static GONE: Words =
    Words::of("sold spent consumed destroyed lost drunk eaten expended traded");

/// Headings over what the party does not have.
pub static ELSEWHERE: Words = Words::of(
    "sold spent consumed destroyed lost wishlist wish wanted shopping buy debt debts owed owing owes \
     expenses expenditures transactions spending paid",
);

/// Headings and labels of what is not loot.
pub static STORY: Words = Words::of(
    "npc npcs quest quests recap summary todo note notes date location locations xp exp experience \
     level hp ac players characters events story plot rumors rumours clues leads goals plans enemies \
     monsters encounters combat tags time weather capacity load bulk encumbrance weight updated next \
     feats skills class ancestry background languages gm dm attendance present stat stats attribute \
     ability skill field property",
);

/// What headings are made of when they name nobody.
pub static HEADINGS: Words = Words::of(
    "loot treasure hoard haul stash cache spoils reward inventory item gear equipment stuff thing \
     belonging possession content supply supplies weapon armor armour shield ammunition ammo \
     consumable potion elixir scroll wand rune magic magical mundane alchemical permanent gem jewelry \
     jewellery art object valuable trade good tool food provision misc miscellaneous other general \
     special worn held equipped carried stowed readied unclaimed claimed unassigned unsorted \
     undistributed unidentified identified yet not sell sale keep found new list log tracker \
     session night chapter book act part room area floor day week encounter campaign adventure \
     gold silver copper platinum credit sheet table common communal everyone personal container individual \
     member hero mount animal companion vehicle",
);

/// Where loot is found. A heading with one of these is not a holder's name.
pub static SITES: Words = Words::of(
    "crypt tomb cave cavern lair dungeon tower keep castle fort ruin temple shrine camp vault mine \
     forest woods swamp bridge road town city village manor house inn tavern shop market sewer cellar \
     hideout den nest fight battle boss body bodies corpse guard bandit",
);

/// One of these makes a heading one of loot, whatever else it says.
pub static FINDS: Words = Words::of(
    "loot treasure hoard haul stash session night chapter room items found claimed inventory reward \
     rewards",
);

/// Headings that can stand alone without being in the plural.
pub static HEAPS: Words =
    Words::of("loot treasure gear equipment inventory armor money unclaimed misc");

pub static TOTALS: Words = Words::of("total totals subtotal subtotals sum overall altogether");

/// Those whose full stop ends no sentence.
pub static ABBREVIATIONS: Words =
    Words::of("ft lb lbs oz approx ca mr mrs dr st no pg p pp ea vs lvl lv e g i etc vol");
