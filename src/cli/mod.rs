//! The command line: what each command does, and its exit code.

mod args;
mod books;
mod changes;
mod errors;
mod importing;
mod party;
mod plans;
mod restore;
mod serve;
mod travel;
mod treasure;

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use color_eyre::eyre::{Result, bail, eyre};
use jiff::tz::TimeZone;

use crate::catalog::{Catalog, Filter};
use crate::import::{ImportOptions, ResentSheet};
use crate::model::{Audience, Game, Holder, HolderId, Party, Size};
use crate::report::{self, Format, PartyReport};
use crate::text::{self, clip_and_pad, printable};
use crate::tui;
use args::{Args, Command};

/// The program includes the game's tables, so it must include their notices too.
const LICENSES: [&str; 2] =
    [include_str!("../../LICENSE-ORC.md"), include_str!("../../LICENSE-OGL.md")];

/// What a command prints, and whether it exits with 0 rather than 1.
struct Output {
    text: String,
    is_success: bool,
}

impl From<String> for Output {
    fn from(text: String) -> Self {
        Self { text, is_success: true }
    }
}

/// Joins lines, making each safe to print.
fn printable_lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| printable(line.trim_end()).into_owned() + "\n").collect()
}

pub fn main() -> ExitCode {
    errors::install();
    // With this signal caught, a write past the system's file size limit gives an error rather than
    // killing the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    let printed = run(Args::parse()).and_then(|answer| {
        match io::stdout().write_all(answer.text.as_bytes()).and_then(|()| io::stdout().flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(eyre!("could not write the output: {error}"))
            }
            _ => Ok(answer.is_success),
        }
    });
    match printed {
        Ok(is_well) => ExitCode::from(u8::from(!is_well)),
        Err(error) => {
            errors::report(&error);
            ExitCode::from(2)
        }
    }
}

fn run(args: Args) -> Result<Output> {
    match args.command {
        None if args.licenses => Ok(LICENSES.join("\n").into()),
        None => launch(args.file, args.demo, args.game),
        Some(Command::Report { file, format, holder, players, excel }) => {
            with_excel_mark(print_report(&file, format, holder, players)?, format, excel)
        }
        Some(Command::Check { file }) => {
            let campaign = party::read(&file)?;
            let report = PartyReport::new(campaign.party(), Audience::GameMaster, None);
            let corrections =
                campaign.describe_corrections().map(|difference| format!("warning: {difference}"));
            let verdict = corrections.or((!report.has_problems()).then(|| "No problems.".into()));
            Ok(Output {
                text: report::problems_and_warnings(&report) + &printable_lines(verdict),
                is_success: !report.has_problems(),
            })
        }
        Some(Command::Import {
            sources,
            into,
            game,
            to,
            replace_gear,
            add_gear,
            sync,
            accept_doubts,
            hidden,
            dry_run,
        }) => {
            let resent_sheet = match (replace_gear, add_gear) {
                (true, _) => ResentSheet::Replace,
                (_, true) => ResentSheet::Add,
                _ if sync => ResentSheet::Sync,
                _ => ResentSheet::Keep,
            };
            let options = ImportOptions {
                to,
                resent_sheet,
                accepts_doubts: accept_doubts,
                is_hidden: hidden,
                ..ImportOptions::default()
            };
            importing::run(&sources, &into, game, &options, dry_run)
        }
        Some(Command::Changes(args)) => changes::run(args),
        Some(Command::Balance(args)) => plans::run(args),
        Some(Command::Ledger(args)) => books::ledger(args),
        Some(Command::Share(args)) => books::share(args),
        Some(Command::Wealth { file, players, format }) => books::wealth(&file, players, format),
        Some(Command::Treasure(args)) => treasure::run(args),
        Some(Command::Travel(args)) => travel::run(args),
        Some(Command::Restore(args)) => restore::run(args),
        Some(Command::Serve(args)) => serve::run(args),
        Some(Command::Catalog { query, game }) => {
            Ok(search(&query.join(" "), game.unwrap_or_default()).into())
        }
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "packmule", &mut script);
            Ok(String::from_utf8(script)?.into())
        }
    }
}

fn print_report(
    path: &Path,
    format: Format,
    holder: Option<String>,
    players: bool,
) -> Result<String> {
    let campaign = party::read(path)?;
    let party = campaign.party();
    let only = holder.map(|name| holder_named(party, &name, players)).transpose()?;
    Ok(report::gear_report(party, audience(players), only, format, TimeZone::system)?)
}

fn with_excel_mark(text: String, format: Format, is_for_excel: bool) -> Result<Output> {
    if is_for_excel && format != Format::Csv {
        bail!("--excel goes with --format csv");
    }
    Ok(if is_for_excel { report::for_excel(text) } else { text }.into())
}

fn audience(is_players: bool) -> Audience {
    if is_players { Audience::Players } else { Audience::GameMaster }
}

fn holder_named(party: &Party, name: &str, for_players: bool) -> Result<HolderId> {
    let is_known = |holder: &&Holder| !(for_players && holder.is_hidden());
    let names = party.holders().filter(is_known).map(|holder| &holder.name);
    party
        .holder_named(name)
        .filter(is_known)
        .map(|holder| holder.id)
        .ok_or_else(|| eyre!(text::unknown_word_message("holder", name, names)))
}

fn launch(file: Option<PathBuf>, demo: bool, game: Option<Game>) -> Result<Output> {
    let start = match (file, game) {
        (Some(path), _) => tui::Start::File(path, game.unwrap_or_default()),
        (None, game) if demo => tui::Start::Demo(game.unwrap_or_default()),
        (None, Some(game)) => tui::Start::New(game),
        (None, None) => tui::Start::Last,
    };
    // Open the file first, so that a mistake in it is reported even without a terminal.
    let runtime = tui::Runtime::start(start, tui::LaunchOptions::of_user())?;
    if !(io::stdin().is_terminal() && io::stdout().is_terminal()) {
        bail!("the interactive screen needs a terminal; without one, use `packmule report FILE`");
    }
    tui::run(runtime)?;
    Ok(String::new().into())
}

fn search(query: &str, game: Game) -> String {
    let hits = Catalog::new(game).find(query, &Filter::default());
    if hits.is_empty() {
        return printable_lines([format!("Nothing in the {game} catalog matches \"{query}\".")]);
    }
    let names: Vec<String> = hits.iter().map(|listing| listing.name()).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    printable_lines(hits.iter().zip(names).map(|(listing, name)| {
        let price = listing.price(Size::Medium, game).map_or("-".into(), |price| price.show(game));
        let bulk = listing.bulk(Size::Medium);
        let kind = listing.kind().to_lowercase();
        let level = listing.level();
        format!(
            "{}  {bulk:>3} {price:>16}  {kind:<12} level {level:<2}  {}",
            clip_and_pad(&name, width),
            listing.id()
        )
    }))
}
