//! The lists of English words that the grammar shares. Short lists that only one rule needs are
//! written in that rule.

use std::sync::OnceLock;

use foldhash::HashSet;

/// A list of lower case words, separated by spaces.
pub struct Words(&'static str, OnceLock<HashSet<&'static str>>);

impl Words {
    const fn of(words: &'static str) -> Self {
        Self(words, OnceLock::new())
    }

    pub fn has(&self, word: &str) -> bool {
        self.1.get_or_init(|| self.0.split(' ').collect()).contains(word)
    }

    /// Like `has`, but it also accepts the plural of a listed noun.
    pub fn has_noun(&self, word: &str) -> bool {
        let singulars = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
        singulars.into_iter().flatten().any(|word| self.has(word))
    }
}

/// Words that head or label an amount of coins.
pub static MONEY: Words = Words::of(
    "coin coins coinage money cash currency currencies fund funds wealth treasury purse wallet change \
     savings balance party our current shared group loose",
);

/// Whether it is a word for money that is not also a container, as `purse` is.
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
     copies unit use bar cake roll round",
);

/// Containers that hold as many as a shop sells together.
pub static PACKS: Words = Words::of("bundle pack quiver sheaf sheaves case box stack bag pouch");

/// What money is kept in, so that an amount beside it is inside it.
pub static PURSES: Words =
    Words::of("purse coinpurse pouch bag sack wallet strongbox lockbox coffer chest safe backpack");

/// Other containers, which the catalog may not have.
pub static BOXES: Words = Words::of(
    "box crate barrel trunk casket case satchel pack knapsack rucksack haversack saddlebag basket \
     urn jar pot locker footlocker quiver",
);

/// Valuables that the catalog has no word for.
pub static VALUABLES: Words = Words::of(
    "goblet gem gemstone jewel earring locket trinket cup plate candlestick statue figurine carving \
     vase rug pelt fur ingot nugget comb medallion torc tiara deed letter map key journal diary idol \
     painting tapestry necklace bracelet brooch book pearl",
);

/// Where a story puts loot. These are not taken along.
pub static SCENERY: Words = Words::of(
    "niche alcove shelf shelves table desk compartment cavity hole rack pedestal altar cabinet drawer \
     corpse body bodies remains skeleton pile heap door wall floor bed room trap lock pocket wardrobe \
     cupboard coffin sarcophagus chest ladder mirror chain tent cage bell",
);

/// Things that are scenery unless someone picks them up.
pub static FURNISHINGS: Words = Words::of("rope torch candle lantern bedroll manacle net");

/// Where loot is found.
pub static SITES: Words = Words::of(
    "crypt tomb cave cavern lair dungeon tower keep castle fort ruin temple shrine camp vault mine \
     forest woods swamp bridge road town city village manor house inn tavern sewer cellar hideout den \
     nest hall chamber library armory barracks kitchen gatehouse closet study",
);

/// Catalog names that more likely mean something else in a sentence.
pub static COMMON: Words = Words::of(
    "storage support game block ball woe blaze feed grit hype scour shiver treat powder round briar \
     calamity eclipse icicle lancer mikazuki monarch stargazer wrecker hide shell jet gimmick talon \
     screamer ruler tank fist shield staff pick club nail oil lure",
);

/// Words that tell one version of an item from another, and so are never a mere remark.
pub static DEGREES: Words = Words::of(
    "minor lesser mod moderate greater major true supreme superior standard type rank commercial \
     tactical advanced elite ultimate paragon",
);

pub static PREPOSITIONS: Words = Words::of(
    "from in on at under beneath behind inside within near beside among by off for to into around \
     atop against between over amongst underneath below above through across during onto",
);

/// Words that start to say where a thing lies.
pub static WHEREABOUTS: Words = Words::of(
    "in inside within on atop under beneath behind among amongst underneath beside against hidden found buried stashed tucked",
);

/// Words that start a remark without a bracket or a dash: `a dagger taken from the ogre`.
pub static REMARKS: Words = Words::of(
    "found taken looted given hidden made belonging wrapped tucked buried stashed stored kept carried \
     held worn claimed engraved inscribed marked labeled labelled bearing depicting covered stuck \
     concealed lying hanging that which with containing holding disguised looks appears passes",
);

// Verbs of finding. Only the verbs in this list and those after it can tell of loot.

pub static FINDING: Words = Words::of(
    "find finds found discover discovers discovered recover recovers recovered loot loots looted \
     uncover uncovers uncovered unearth unearths unearthed salvage salvages salvaged",
);

/// These tell of loot only when the party does them.
pub static TAKING: Words = Words::of(
    "take takes took get gets got gain gains gained receive receives received earn earns earned grab \
     grabs grabbed collect collects collected acquire acquires acquired obtain obtains obtained \
     pocketed pick picks picked steal steals stole win wins won retrieve retrieves retrieved",
);

/// The verbs of finding and taking whose object is nearly always a thing.
pub static LOOTING: Words = Words::of(
    "looted recovered salvaged grab grabs grabbed acquire acquires acquired obtained pocketed stole \
     retrieved",
);

pub static CONTAINING: Words =
    Words::of("contains contain contained yields yielded reveals revealed conceals consists");

pub static HAVING: Words = Words::of(
    "has have had holds hold held includes include included carries carry carried carrying wears wear \
     wore wearing wields wield wielded keeps kept hides clutches drops dropped",
);

pub static LYING: Words = Words::of(
    "is are was were be there's lies lie lay sits sit rests rest hangs hang leans glitters glints gleams",
);

pub static GIVING: Words = Words::of(
    "give gives gave given hand hands handed reward rewards rewarded award awards awarded grants granted \
     gifts gifted pay pays paid",
);

pub static BUYING: Words = Words::of("buy buys bought purchase purchases purchased");

pub static SELLING: Words = Words::of("sell sells sold selling");

/// Verbs for money or things that are going out, or have yet to come.
pub static SPENDING: Words = Words::of(
    "spend spends spent owe owes owed lose loses lost offer offers offered offering promise promises \
     promised demands demanded wants want need needs cost costs charges bribe bribes bribed donate donated",
);

/// Nouns that have a Price and are not things.
pub static CHARGES: Words = Words::of(
    "toll fee fine bounty debt reward bribe tax rent wage payment price cost ransom loan",
);

/// Words that say that something has not happened, or not yet.
pub static HEDGES: Words = Words::of(
    "if unless once should would could will might must not unpaid owed promised offered pending per upon",
);

pub static HEARSAY: Words = Words::of(
    "says said say legend legends rumor rumors rumour rumours rumored rumoured supposedly allegedly believe \
     believes believed think thinks claims dream dreams dreamed vision typically usually often maybe perhaps \
     probably almost nearly counterfeit",
);

/// Verbs that say that someone only reports where a thing lies.
pub static REPORTING: Words = Words::of(
    "tell tells told hear hears heard learn learns learned learnt according saying reads mentions",
);

/// Verbs that, before `it` or `them`, say that a find was not kept.
pub static PARTING: Words = Words::of(
    "spend spent give gave return returned leave left throw threw lose lost donate donated sell sold \
     drink drank destroy destroyed",
);

pub static NEGATIONS: Words = Words::of("not never no nobody without cannot");

/// Words for the party that the notes are about.
pub static PARTY: Words =
    Words::of("we us i me you party pcs pc heroes players characters adventurers group crew");

/// Words that start another clause.
pub static CONJUNCTIONS: Words = Words::of(
    "but so then when while because after before who where until if although though unless we they he she i you",
);

/// Words that only a sentence has.
pub static PRONOUNS: Words = Words::of("we they he she i it you us them him pcs pc there");

/// Words that may stand between a verb and its subject or its object.
pub static ADVERBS: Words = Words::of(
    "also then finally later soon all both just only still already now eventually successfully up out \
     about roughly can may will would could should might must do does did to not never been",
);

/// Nouns that add nothing before "of": `the sum of 35 gp` is 35 gp.
pub static HEAPS: Words = Words::of("sum total pile heap handful stash cache hoard");

/// Things that a character sheet counts and a pack does not hold.
pub static STATISTICS: Words =
    Words::of("xp exp experience hp ac dc renown reputation damage points");

/// A remark that starts with one of these says that the party no longer has the thing.
pub static GONE: Words =
    Words::of("sold spent consumed destroyed lost drunk eaten expended traded");

// The words of headings and labels.

/// A heading that starts or ends with one of these is about loot, whatever else it says.
pub static LOOT: Words = Words::of(
    "loot treasure treasures hoard haul stash spoils inventory items gear equipment belongings \
     possessions found finds claimed unclaimed rewards",
);

/// Kinds of loot.
pub static KINDS: Words = Words::of(
    "cache reward item stuff supply supplies weapon armor armour shield ammunition ammo consumable \
     potion elixir scroll wand rune permanent gem jewelry jewellery object valuable good tool provision \
     worn held equipped carried stowed readied unassigned unsorted undistributed unidentified \
     gold silver copper platinum credit container",
);

/// Words that a heading may have besides its topic, and that are nobody's name.
pub static FILLERS: Words = Words::of(
    "magic magical mundane alchemical art trade food misc miscellaneous other general special yet not \
     sell keep new list log tracker sheet table common communal everyone personal individual member \
     mount animal companion vehicle thing content value worth grand recent pending carrying already \
     the of and a our my to be last this key important identified pool pile gained received acquired",
);

/// The words for money that say what a purse holds.
pub static BALANCES: Words =
    Words::of("fund funds balance balances treasury savings current party group shared purses");

pub static SECTIONS: Words =
    Words::of("session night chapter book act part floor level day week episode scene");

pub static STORY: Words = Words::of(
    "note notes events story happened encounter encounters combat tactics description overview read aloud",
);

pub static SUMMARIES: Words = Words::of("summary recap previously highlights totals");

pub static BACKGROUND: Words = Words::of(
    "npc npcs quest quests job jobs todo date location locations xp exp experience hp ac players \
     characters plot rumors rumours clues leads hooks goals plans enemies monsters tags time weather \
     capacity load bulk encumbrance weight updated next feats skills class ancestry background languages \
     gm dm attendance present stat stats attribute ability skill field property history lore spells \
     cantrips formulas attacks strikes melee ranged traits favored hirelings allies",
);

/// Headings over what the party does not have.
pub static ELSEWHERE: Words = Words::of(
    "sold spent consumed destroyed lost wishlist wish wanted shopping buy debt debts owed owing owes \
     expenses expenditures transactions spending paid payments",
);

/// A heading with one of these is about what nobody has yet.
pub static WISHES: Words = Words::of(
    "custom homebrew want planned potential possible future ideas options craft crafting",
);

/// A heading with one of these is about what the party did not get.
pub static MISSED: Words = Words::of("missed overlooked unfound undiscovered");

/// A heading with one of these is about a shop's stock.
pub static SHOPS: Words = Words::of(
    "shop shops store sale wares stock prices menu services sells offers merchant vendor",
);

pub static TOTALS: Words = Words::of("total totals subtotal subtotals sum overall altogether");

/// Abbreviations, whose full stop does not end a sentence.
pub static ABBREVIATIONS: Words =
    Words::of("ft lb lbs oz approx ca mr mrs dr st no pg p pp ea vs lvl lv e g i etc vol");

/// Whether loot lies in or on such a thing.
pub fn is_site(noun: &str) -> bool {
    [&BOXES, &PURSES, &SCENERY, &SITES, &LOOT].iter().any(|list| list.has_noun(noun))
}
