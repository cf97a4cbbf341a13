//! The party as one web page, made for a phone. It has no scripts, and fetches nothing.

use jiff::tz::TimeZone;
use maud::{Markup, PreEscaped, html};

use super::page_parts::{PageParts, STYLE, text};
use crate::model::{Audience, HolderId, Party};
use crate::text::printable;

/// How every page starts. It tells Packmule's pages from other files, which are never overwritten.
pub const SIGNATURE: &str =
    "<!DOCTYPE html>\n<!-- Written by Packmule, which may replace this file. -->\n";

/// Writes the page. With `only`, it has just that holder, and the entries of whoever owns its
/// things. `zone` is the time zone for the nights' dates.
pub fn render(party: &Party, audience: Audience, only: Option<HolderId>, zone: TimeZone) -> String {
    let parts = PageParts::new(party, audience, only, zone);
    let markup = html! {
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                meta name="viewport" content="width=device-width, initial-scale=1";
                // Without an icon, a browser would ask the server for one.
                link rel="icon" href="data:,";
                title { (printable(parts.title())) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header {
                    h1 { (text(parts.title())) }
                    @if audience == Audience::GameMaster { p.warning { "The game master's view, with any secrets in it." } }
                    (parts.party_facts())
                    @if only.is_none() { (contents(&parts)) }
                }
                main {
                    @for holder in parts.holders() { (parts.section(holder.id)) }
                    @if only.is_none() { (parts.loot(&|_| None)) }
                    (parts.ledger())
                }
                footer { "Bulk is as listed; a bar counts it as its carrier does. Made with Packmule." }
            }
        }
    };
    format!("{SIGNATURE}{}\n", markup.into_string())
}

fn contents(parts: &PageParts) -> Markup {
    html! {
        nav {
            @for holder in parts.holders() { a href={ "#" (parts.anchor(holder.id)) } { (text(&holder.name)) } }
            a href="#loot" { "Loot" }
            a href="#ledger" { "Ledger" }
        }
    }
}
