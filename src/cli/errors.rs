//! How errors and panics reach the user: through color-eyre.

use std::io::{self, IsTerminal, Write};

use color_eyre::config::{HookBuilder, Theme};
use color_eyre::{Report, Section};

use crate::text::printable;
use crate::tui::LaunchOptions;

pub fn install() {
    let has_color = io::stderr().is_terminal() && !LaunchOptions::asks_for_no_color();
    let theme = if has_color { Theme::dark() } else { Theme::new() };
    let hooks = HookBuilder::new().theme(theme).display_env_section(false);
    // This fails only if hooks are already installed, and then those will do.
    let _ = hooks.install();
}

/// Prints an error. A terminal gets the full report, and a program or a log gets one plain line.
pub fn report(error: &Report) {
    // Messages quote users' files, so they are made safe before they are given colour.
    let error = Report::msg(printable(&format!("{error:#}")).into_owned()).suppress_backtrace(true);
    let mut stderr = io::stderr();
    // If standard error is closed too, only the exit code is left to report the error.
    let _ = match stderr.is_terminal() {
        true => writeln!(stderr, "packmule:{error:?}"),
        false => writeln!(stderr, "packmule: {error}"),
    };
}
