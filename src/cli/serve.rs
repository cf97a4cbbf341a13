//! `packmule serve`: the players' phones, with no terminal UI.

use std::io::{self, IsTerminal, Write};
use std::net::Ipv4Addr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use color_eyre::eyre::{Result, bail};

use super::args::ServeArgs;
use super::{Output, holder_named, party};
use crate::campaign::{Campaign, FileNews};
use crate::model::{Audience, Refusal};
use crate::store::WriteLock;
use crate::text::printable;
use crate::web::{Listen, Phones};

/// How often to check whether another writer has saved.
const WATCH_INTERVAL: Duration = Duration::from_millis(250);

pub fn run(args: ServeArgs) -> Result<Output> {
    let mut campaign = party::open(&args.file, false)?;
    if campaign.party().members().next().is_none() {
        bail!("the party has no members, so there is nobody to give a link to");
    }
    let mut renewed = Vec::new();
    for name in &args.renew {
        let member = holder_named(campaign.party(), name, false)?;
        if campaign.party().members().all(|other| other.id != member) {
            bail!("{} is not a member, and so has no link", campaign.party().name_of(member));
        }
        renewed.push(member);
    }

    let is_stopping = stop_on_signals()?;
    let (wake, woken) = mpsc::sync_channel(1);
    let listen = args.listen.map_or(Listen::OnUsualPort(Ipv4Addr::LOCALHOST), Listen::At);
    let mut phones = Phones::start(&campaign, listen, move || _ = wake.try_send(()))?;
    renewed.into_iter().try_for_each(|member| phones.renew(member, &campaign))?;
    party::warn(phones.are_links_kept().err());

    let mut printed = Vec::new();
    print_new_links(&phones, &campaign, &mut printed);
    if phones.address().ip().is_loopback() {
        log("Only this computer can open these. For phones, add --listen 0.0.0.0:4717.");
    }
    log("Serving. Press Ctrl-C to stop.");
    let mut last_warnings = Vec::new();
    while !is_stopping.load(Ordering::Relaxed) {
        _ = woken.recv_timeout(WATCH_INTERVAL);
        let warnings = take_turn(&mut phones, &mut campaign)
            .unwrap_or_else(|refusal| vec![refusal.to_string()]);
        if !warnings.is_empty() && warnings != last_warnings {
            party::warn(warnings.clone());
            last_warnings = warnings;
        }
        print_new_links(&phones, &campaign, &mut printed);
    }
    Ok(String::new().into())
}

/// Takes in what other writers have saved, and answers the phones. Returns any warnings.
fn take_turn(phones: &mut Phones, campaign: &mut Campaign) -> Result<Vec<String>, Refusal> {
    if let Some(FileNews::Lost(refusal)) = campaign.check_file(false) {
        return Err(refusal);
    }
    let (all_done, warnings) = phones.answer_and_save(campaign)?;
    all_done
        .iter()
        .filter_map(|done| done.story(Audience::GameMaster))
        .for_each(|story| log(&story));
    if !all_done.is_empty() {
        // Busy phones could otherwise keep a writer that is waiting from ever getting the lock.
        std::thread::sleep(WriteLock::BETWEEN_TRIES);
    }
    Ok(warnings)
}

/// Prints the links of members who have joined, and those that have been renewed elsewhere.
fn print_new_links(phones: &Phones, campaign: &Campaign, printed: &mut Vec<String>) {
    let mut lines = String::new();
    for link in phones.links() {
        if !printed.contains(&link.url) {
            lines +=
                &format!("{}\t{}\n", printable(campaign.party().name_of(link.member)), link.url);
            printed.push(link.url);
        }
    }
    // Serving goes on after whoever read the links has closed the pipe.
    _ = io::stdout().write_all(lines.as_bytes());
}

/// Only a terminal is told, since a pipe that nobody reads would fill up and stop the server.
fn log(line: &str) {
    if io::stderr().is_terminal() {
        _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

/// The first signal lets the turn that is under way finish, and a second stops at once.
fn stop_on_signals() -> io::Result<Arc<AtomicBool>> {
    let is_stopping = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register_conditional_default(signal, is_stopping.clone())?;
        signal_hook::flag::register(signal, is_stopping.clone())?;
    }
    Ok(is_stopping)
}
