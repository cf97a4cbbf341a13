//! The pages that explain a number, tell a stack's history, and list the problems.

use super::has_holder;
use crate::model::{Audience, Explanation, ExplanationLine, Load, Located, Party, stack_history};
use crate::report::{self, PartyReport};
use crate::text::capitalised;
use crate::tui::state::{App, Command, Pane, Tone};
use crate::tui::widgets::style::{HEADING, MUTED, PLAIN, STRONG};
use crate::tui::widgets::{Page, PageBlock};

pub static EXPLAIN: Command = Command {
    name: "explain",
    keys: "i",
    hint: "why",
    help: "Explain this number, and tell the thing's story",
    words: "details info inspect look bulk price",
    applies: has_holder,
    run: |app| {
        let page = match app.hovered() {
            Some(located) => stack_page(app, &located),
            None if app.panes.focus() == Pane::Catalog => listing_page(app),
            None => None,
        };
        show(app, page.or_else(|| holder_page(app)));
    },
    ..Command::USUAL
};

pub static EXPLAIN_HOLDER: Command = Command {
    name: "explain_holder",
    keys: "I",
    hint: "why",
    help: "Explain the selected holder's load",
    words: "encumbered overloaded bulk limit",
    applies: has_holder,
    run: |app| show(app, holder_page(app)),
    ..Command::USUAL
};

fn show(app: &mut App, page: Option<Page>) {
    if let Some(page) = page {
        app.open(page);
    }
}

pub fn stack_page(app: &App, located: &Located<'_>) -> Option<Page> {
    let explanation = Explanation::of_stack(app.party(), app.loads(), located)?;
    Some(page(explanation, story(located, app.party())))
}

/// The load of the holder whose gear is in view, as any preview would leave it.
pub fn holder_page(app: &App) -> Option<Page> {
    let (party, loads) = app.previewed();
    Some(page(Explanation::of_holder(party, loads, app.shown_holder()?.id)?, Vec::new()))
}

pub fn listing_page(app: &App) -> Option<Page> {
    let listing = app.browser.listing()?;
    let game = app.party().game;
    let size = app.browser.size_for(app.holder());
    let price = listing.price(size, game).map(|price| price.show(game));
    let figures = [("Bulk", listing.bulk(size)), ("Price", price.unwrap_or_default())];
    let figures = figures.into_iter().filter(|(_, figure)| !figure.is_empty());
    let figures = figures.map(|(name, figure)| PageBlock::Amount(name.into(), figure, PLAIN));
    let facts = listing.facts();
    let facts = facts.split(" · ").map(|fact| PageBlock::Text(capitalised(fact.into()), PLAIN));
    Some(Page::new(listing.name(), figures.chain([PageBlock::Rule]).chain(facts).collect()))
}

fn story(located: &Located<'_>, party: &Party) -> Vec<PageBlock> {
    let steps = stack_history(located, party).into_iter().map(|entry| {
        PageBlock::Text(
            format!("Night {} · {}", entry.night, entry.sentence_with_note(party)),
            PLAIN,
        )
    });
    let steps: Vec<PageBlock> = steps.collect();
    let heading = [PageBlock::Gap, PageBlock::Heading("Its story")];
    if steps.is_empty() { steps } else { heading.into_iter().chain(steps).collect() }
}

fn page(explanation: Explanation, story: Vec<PageBlock>) -> Page {
    let Explanation { title, lines, total, remarks } = explanation;
    let mut blocks: Vec<PageBlock> = lines.into_iter().map(page_block).collect();
    if let Some((name, total)) = total {
        let total = PageBlock::Amount(name.into(), total.to_string(), STRONG);
        blocks.extend([PageBlock::Rule, total, PageBlock::Gap]);
    }
    blocks.extend(remarks.into_iter().map(|remark| PageBlock::Text(remark, PLAIN)));
    blocks.extend(story);
    Page::new(title, blocks)
}

fn page_block(ExplanationLine { depth, text, amount }: ExplanationLine) -> PageBlock {
    let size = Load::of_light(amount.unwrap_or(0).unsigned_abs());
    let (amount, style) = match amount {
        None => (String::new(), HEADING),
        Some(..0) => (format!("less {size}"), PLAIN),
        Some(0) => (size.to_string(), MUTED),
        Some(_) => (size.to_string(), PLAIN),
    };
    PageBlock::Amount("  ".repeat(depth.min(8)) + &text, amount, style)
}

pub fn list_problems(app: &mut App) {
    let findings =
        report::problems_and_warnings(&PartyReport::new(app.party(), Audience::GameMaster, None));
    if findings.is_empty() {
        return app.say(Tone::Good, "There are no problems, and nothing to force");
    }
    app.open(Page::plain("Problems and notes", findings.lines().map(String::from)));
}
