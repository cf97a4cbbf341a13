//! The commands and flags. They are a public interface: they are only ever added to.

use std::net::SocketAddr;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand, ValueEnum, ValueHint};

use crate::model::{Game, HardLimit, Level, Refusal, Terrain};
use crate::report::Format;
use crate::text;
use crate::treasure::Scope;

const EXAMPLES: &str = "\
Examples:
  packmule --demo                                  look around the sample party
  packmule party.ron                               open a party, or start a new one
  packmule import *.json --into party.ron          bring in character sheets
  packmule import sheets --into party.ron --sync   take what the players have done on theirs
  packmule changes party.ron                       what must each of them change on it?
  packmule report party.ron --players              loads and gear, as the players may see them
  packmule balance party.ron --take Hoard          how much of the hoard can we get home?
  packmule share party.ron --sell --write          sell the loot and share it out
  packmule ledger party.ron --who Ansa             where did her gold go?
  packmule treasure party.ron --roll level         roll the treasure that this level still lacks
  packmule travel party.ron --days 12              how far do we get, and does the food last?
  packmule restore party.ron                       go back to the start of a night

Exit codes: 0 success; 1 `check` found a problem, or `balance` left someone encumbered or
overloaded; 2 bad input or usage. In the terminal UI, ? lists the keys.";

/// A loadout manager for a Pathfinder 2e or Starfinder 2e party and its mounts
#[derive(Parser)]
#[command(name = "packmule", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Args {
    /// The party to open, or to start [default: the last one used, or else the sample]
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// Open the sample party, unsaved
    #[arg(long, conflicts_with = "file")]
    pub demo: bool,
    /// The game of a new party, or of the sample: pathfinder or starfinder
    #[arg(long, value_parser = game)]
    pub game: Option<Game>,
    /// Print the licences and notices of the game content
    #[arg(long, exclusive = true)]
    pub licenses: bool,
    #[command(subcommand)]
    pub command: Option<Command>,
}

// Only the chosen command's arguments are built, which makes a launch quicker.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print each holder's load and gear
    #[command(
        after_help = "Examples:\n  packmule report party.ron --format markdown --players > loot.md\n  packmule report party.ron --format html --players > party.html\n  packmule report party.ron --format csv --excel > party.csv"
    )]
    Report {
        /// The party
        file: PathBuf,
        /// Text has bars; CSV imports back to the same gear; HTML is one page, for a phone
        #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
        format: Format,
        /// Only this holder
        #[arg(long, value_name = "NAME")]
        holder: Option<String>,
        /// Leave out notes and what is hidden, and mask unidentified things
        #[arg(long)]
        players: bool,
        /// With --format csv, start with the byte-order mark that Excel needs to read UTF-8
        #[arg(long)]
        excel: bool,
    },
    /// Print problems, notes, and where the gear does not match the ledger; exit 1 if there is a problem
    Check {
        /// The party
        file: PathBuf,
    },
    /// Add characters, loot or a homebrew catalog to a party
    #[command(
        after_help = "Examples:\n  packmule import wizard.json fighter.json --into party.ron\n  packmule import sheets/ --into party.ron --sync\n  packmule import hoard.csv --into party.ron --to Cart\n  packmule import dungeon.md --into party.ron --hidden"
    )]
    Import {
        /// Pathbuilder, Foundry or Wanderer's Guide JSON, or a folder of them; CSV, .xlsx or .ods; notes as Markdown or text; - for standard input
        #[arg(required = true, value_name = "SOURCE")]
        sources: Vec<PathBuf>,
        /// The party, which is created if need be
        #[arg(long, value_name = "FILE")]
        into: PathBuf,
        /// The game of a new party: pathfinder or starfinder [default: as the sources say]
        #[arg(long, value_parser = game)]
        game: Option<Game>,
        /// Who gets loot that names no holder [default: a place named Loot]
        #[arg(long, value_name = "HOLDER")]
        to: Option<String>,
        /// For a character who is in the party already, take the sheet's gear in place of the party's
        #[arg(long)]
        replace_gear: bool,
        /// For a character who is in the party already, add the gear that is only on the sheet
        #[arg(long, conflicts_with = "replace_gear")]
        add_gear: bool,
        /// For a sheet that is sent again, take what its player has done, and keep what the party has done
        #[arg(long, conflicts_with_all = ["replace_gear", "add_gear"])]
        sync: bool,
        /// Also take what is otherwise only listed as a doubt
        #[arg(long)]
        accept_doubts: bool,
        /// Bring the loot in as places that the players do not know of
        #[arg(long)]
        hidden: bool,
        /// Print what would become of each line, and save nothing
        #[arg(long)]
        dry_run: bool,
    },
    /// Print what each player must change on their sheet for it to match the party
    #[command(
        after_help = "Examples:\n  packmule changes party.ron\n  packmule changes party.ron --who Ansa --write"
    )]
    Changes(ChangesArgs),
    /// Print a link for each player's phone, and serve those pages until stopped
    #[command(
        after_help = "This is plain HTTP, for a home network or a VPN. Anyone who has a link is that player.\n\nExamples:\n  packmule serve party.ron --listen 0.0.0.0:4717\n  packmule serve party.ron --renew Ansa"
    )]
    Serve(ServeArgs),
    /// Plan who carries what, or how much of a hoard to take
    #[command(
        after_help = "Examples:\n  packmule balance party.ron --write\n  packmule balance party.ron --take Hoard --floor \"1 gp\""
    )]
    Balance(BalanceArgs),
    /// Print the ledger: all that was found, bought, sold, paid and shared
    #[command(
        after_help = "Examples:\n  packmule ledger party.ron --who Ansa\n  packmule ledger party.ron --night 3 --players --format markdown"
    )]
    Ledger(LedgerArgs),
    /// Deal out the loot's money, evening out what members have claimed
    #[command(after_help = "Example:\n  packmule share party.ron --sell --without Bo --write")]
    Share(ShareArgs),
    /// Print what each owner is worth, and the treasure found, against the figures for their level
    #[command(after_help = "Example:\n  packmule wealth party.ron --format json")]
    Wealth {
        /// The party
        file: PathBuf,
        /// Leave out what is hidden or unidentified
        #[arg(long)]
        players: bool,
        /// JSON has whole cp or credits
        #[arg(long, value_enum, ignore_case = true, default_value_t = TextOrJson::Text)]
        format: TextOrJson,
    },
    /// Print a level's treasure against its budget, or roll a hidden hoard of what it lacks
    #[command(
        after_help = "Examples:\n  packmule treasure party.ron --level 3\n  packmule treasure party.ron --roll level\n  packmule treasure party.ron --roll severe --place Crypt --seed 7 --write"
    )]
    Treasure(TreasureArgs),
    /// Pass days on the road: the miles covered, the food eaten, and who goes hungry
    #[command(
        after_help = "Examples:\n  packmule travel party.ron --days 12 --provision fund --write\n  packmule travel party.ron --miles 200 --terrain difficult"
    )]
    Travel(TravelArgs),
    /// List a party's backups, one from the start of each night; show or restore one
    #[command(
        after_help = "Examples:\n  packmule restore party.ron\n  packmule restore party.ron 2\n  packmule restore party.ron 2 --write"
    )]
    Restore(RestoreArgs),
    /// Search the catalog
    #[command(after_help = "Example:\n  packmule catalog bag of holding")]
    Catalog {
        /// Part of a name [default: list everything]
        query: Vec<String>,
        /// pathfinder or starfinder [default: pathfinder]
        #[arg(long, value_parser = game)]
        game: Option<Game>,
    },
    /// Print completions for a shell
    #[command(
        after_help = "Example:\n  packmule completions fish > ~/.config/fish/completions/packmule.fish"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
pub struct ChangesArgs {
    /// The party
    pub file: PathBuf,
    /// Only this member
    #[arg(long, value_name = "NAME")]
    pub who: Option<String>,
    /// JSON has whole cp or credits
    #[arg(long, value_enum, ignore_case = true, default_value_t = TextOrJson::Text)]
    pub format: TextOrJson,
    /// Say that it has been done, and save
    #[arg(long)]
    pub write: bool,
}

#[derive(clap::Args)]
pub struct BalanceArgs {
    /// The party
    pub file: PathBuf,
    /// Take the most sale value from this place, and leave the party's gear alone
    #[arg(long, value_name = "PLACE")]
    pub take: Option<String>,
    /// With --take, choose the plan that accepts being encumbered
    #[arg(long, requires = "take")]
    pub encumbered: bool,
    /// With --take, leave what sells for less than this a Bulk; a bare number is gp or credits
    #[arg(long, value_name = "PRICE", requires = "take")]
    pub floor: Option<String>,
    /// Apply the plan and save
    #[arg(long)]
    pub write: bool,
}

#[derive(clap::Args)]
pub struct LedgerArgs {
    /// The party
    pub file: PathBuf,
    /// Only the entries of this person, or of "party" or "loot", with a running purse; a member named so is "member:party"
    #[arg(long, value_name = "NAME")]
    pub who: Option<String>,
    /// Only the entries of things with this in their name
    #[arg(long, value_name = "TEXT")]
    pub item: Option<String>,
    /// Only this night
    #[arg(long, value_name = "N")]
    pub night: Option<u32>,
    /// Leave out notes and what is hidden, and mask unidentified things
    #[arg(long)]
    pub players: bool,
    /// JSON and CSV have whole cp or credits
    #[arg(long, value_parser = ledger_formats(), ignore_case = true, default_value = "text")]
    pub format: Format,
    /// With --format csv, start with the byte-order mark that Excel needs to read UTF-8
    #[arg(long)]
    pub excel: bool,
}

#[derive(clap::Args)]
pub struct ShareArgs {
    /// The party
    pub file: PathBuf,
    /// Sell the rest of the loot first, but for what is unidentified
    #[arg(long)]
    pub sell: bool,
    /// With --sell, sell unidentified things too; their price tells the players what they were
    #[arg(long, requires = "sell")]
    pub sell_unidentified: bool,
    /// Leave this member out; give it again for another
    #[arg(long, value_name = "NAME")]
    pub without: Vec<String>,
    /// Have each pay their debts out of their share
    #[arg(long)]
    pub repay: bool,
    /// Share it out and save
    #[arg(long)]
    pub write: bool,
}

#[derive(clap::Args)]
pub struct TreasureArgs {
    /// The party
    pub file: PathBuf,
    /// From 1 to 20 [default: the party's level]
    #[arg(long, value_name = "N", value_parser = level)]
    pub level: Option<Level>,
    /// Roll what the level still lacks (level), or one encounter's hoard (low, moderate, severe or extreme)
    #[arg(long, value_name = "WHAT", value_parser = |text: &str| text::parse_enum_word::<Scope>("roll", text))]
    pub roll: Option<Scope>,
    /// The hidden place for the hoard, which is added if need be [default: a new one]
    #[arg(long, value_name = "NAME", requires = "roll")]
    pub place: Option<String>,
    /// The same seed gives the same hoard [default: a random one, which is printed]
    #[arg(long, value_name = "N", requires = "roll")]
    pub seed: Option<u64>,
    /// Allow uncommon items and spells
    #[arg(long, requires = "roll")]
    pub uncommon: bool,
    /// Hide the hoard and save
    #[arg(long, requires = "roll")]
    pub write: bool,
    /// JSON has whole cp or credits
    #[arg(long, value_enum, ignore_case = true, default_value_t = TextOrJson::Text)]
    pub format: TextOrJson,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("length").required(true))]
pub struct TravelArgs {
    /// The party
    pub file: PathBuf,
    /// Travel for this many days
    #[arg(long, value_name = "N", group = "length")]
    pub days: Option<u32>,
    /// Travel for as many whole days as this takes
    #[arg(long, value_name = "N", group = "length")]
    pub miles: Option<u32>,
    /// normal, difficult (half as far) or greater (a third)
    #[arg(long, default_value_t, value_parser = |text: &str| text::parse_enum_word::<Terrain>("terrain", text))]
    pub terrain: Terrain,
    /// Stay in one place
    #[arg(long, conflicts_with_all = ["miles", "terrain"])]
    pub rest: bool,
    /// Do not set out, but buy and pack what the journey lacks, paid by this member or "fund"
    #[arg(long, value_name = "PURSE", conflicts_with = "format")]
    pub provision: Option<String>,
    /// Do it and save
    #[arg(long)]
    pub write: bool,
    /// Text has bars
    #[arg(long, value_enum, ignore_case = true, default_value_t = TextOrJson::Text)]
    pub format: TextOrJson,
}

#[derive(clap::Args)]
pub struct RestoreArgs {
    /// The party, which need not open or even be there
    pub file: PathBuf,
    /// Show what restoring this one would change; 1 is the newest [default: list them]
    pub number: Option<usize>,
    /// Restore it
    #[arg(long, requires = "number")]
    pub write: bool,
}

#[derive(clap::Args)]
pub struct ServeArgs {
    /// The party, which is saved after each change
    pub file: PathBuf,
    /// 0.0.0.0 is all of this computer's addresses, and port 0 any free one [default: 127.0.0.1, which no phone can reach]
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub listen: Option<SocketAddr>,
    /// Give this member a new link, and end their old one
    #[arg(long, value_name = "NAME")]
    pub renew: Vec<String>,
}

fn ledger_formats() -> impl TypedValueParser<Value = Format> {
    let formats = Format::value_variants().iter().filter(|format| format.has_ledger_alone());
    PossibleValuesParser::new(formats.filter_map(Format::to_possible_value))
        .try_map(|name| Format::from_str(&name, true))
}

/// For commands whose output is not a report of gear or of the ledger.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum TextOrJson {
    Text,
    Json,
}

fn game(text: &str) -> Result<Game, String> {
    match text.to_lowercase().as_str() {
        "pf" | "pf2e" => Ok(Game::Pathfinder),
        "sf" | "sf2e" => Ok(Game::Starfinder),
        _ => text::parse_enum_word("game", text),
    }
}

fn level(text: &str) -> Result<Level, Refusal> {
    Level::try_from(text::number::parse_signed(text).ok_or(HardLimit::Level)?)
}
