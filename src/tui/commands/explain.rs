//! The pages that explain a number, tell a stack's history, and list the problems.

use super::has_holder;
use crate::model::{Audience, Explanation, ExplanationLine, Load, Located, Party, stack_history};
use crate::report::{self, PartyReport};
use crate::tui::state::{App, Command, Tone};
use crate::tui::widgets::style::{HEADING, MUTED, PLAIN, STRONG};
use crate::tui::widgets::{Page, PageBlock};

pub static EXPLAIN: Command = Command {
    name: "explain",
    keys: "i",
    hint: "why",
    help: "Explain this number, and tell the thing's story",
    applies: has_holder,
    run: |app| {
        let story = app.hovered().map(|located| story(&located, app.party()));
        show(app, of_stack(app).or_else(|| of_holder(app)), story.unwrap_or_default());
    },
    ..Command::USUAL
};

pub static EXPLAIN_HOLDER: Command = Command {
    name: "explain_holder",
    keys: "I",
    hint: "why",
    help: "Explain the selected holder's load",
    applies: has_holder,
    run: |app| show(app, of_holder(app), Vec::new()),
    ..Command::USUAL
};

fn of_stack(app: &App) -> Option<Explanation> {
    Explanation::of_stack(app.party(), app.loads(), &app.hovered()?)
}

fn of_holder(app: &App) -> Option<Explanation> {
    Explanation::of_holder(app.party(), app.loads(), app.panes.holder()?)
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

fn show(app: &mut App, explanation: Option<Explanation>, story: Vec<PageBlock>) {
    let Some(Explanation { title, lines, total, remarks }) = explanation else { return };
    let mut blocks: Vec<PageBlock> = lines.into_iter().map(page_block).collect();
    if let Some((name, total)) = total {
        let total = PageBlock::Amount(name.into(), total.to_string(), STRONG);
        blocks.extend([PageBlock::Rule, total, PageBlock::Gap]);
    }
    blocks.extend(remarks.into_iter().map(|remark| PageBlock::Text(remark, PLAIN)));
    blocks.extend(story);
    app.open(Page::new(title, blocks));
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
