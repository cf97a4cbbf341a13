//! The preview of a share-out: each purse, and what is sold. The creatures pane beside it shows the
//! bars.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::Line;

use crate::model::{Debt, Money, Outcome, Owner, ShareOutResult, Worth};
use crate::text::number::counted;
use crate::text::{self, as_sentence_start, capitalised, clip_and_pad};
use crate::tui::commands::{share, wants};
use crate::tui::state::{App, SharePreview, ShareRow, Ware, inside};
use crate::tui::widgets::line::{self, highlighted, span, spread, wrapped};
use crate::tui::widgets::style::{
    ACCENT, BAD, GOOD, HEADING, MOVING, MUTED, PLAIN, SELECTED, STRONG, WARNING,
};
use crate::tui::widgets::{Border, scroll_to_show};

/// At least this many rows stay in view, however many members there are.
const LEAST_ROWS: usize = 4;
const WIDEST_PURSES: usize = 56;
/// On a wide screen, this keeps a name near its price.
const WIDEST_WARES: usize = 72;

fn headline(app: &App, dealt: Option<&ShareOutResult>) -> String {
    let money = |amount: Money| amount.show_briefly(app.party().game);
    let Some(ShareOutResult { sold, shares, .. }) = dealt else {
        return "There is no money to share.".into();
    };
    let total = money(shares.iter().map(|&(_, share)| share).sum());
    match *sold {
        Some((things, sum)) => {
            format!("Sell {} for {}, and share out {total}.", counted(things, "thing"), money(sum))
        }
        None => format!("Sell nothing, and share out {total}."),
    }
}

/// A row for each member, and for the fund if it takes any.
fn purses(
    app: &App,
    share_preview: &SharePreview,
    outcome: &Outcome,
    width: usize,
) -> Vec<Line<'static>> {
    let party = app.party();
    let after = Worth::of(&outcome.party, &outcome.loads);
    let shares = share_preview.result().map_or(&[][..], |result| &result.shares);
    let keys = app.settings().keymap.keys(&share::LEAVE_OUT);
    let row = |(index, owner): (usize, Owner)| {
        let member = party.member(owner);
        let share = match (shares.iter().find(|share| share.0 == owner), member) {
            (Some((_, share)), _) => span(format!("+{}", share.show_briefly(party.game)), GOOD),
            (None, Some(member)) if member.away => span("away", MUTED),
            (None, Some(holder)) if share_preview.share_out().without.contains(&holder.id) => {
                span("left out", WARNING)
            }
            (None, _) => member.map(|_| span("", PLAIN))?,
        };
        let key = member.and(keys.get(index)).map(ToString::to_string).unwrap_or_default();
        let name = member.map_or_else(
            || capitalised(party.owner_name(owner).as_purse_label().into()),
            |holder| holder.name.clone(),
        );
        Some((key, name, share, after.money(owner), owner))
    };
    let rows: Vec<_> = party.owners().enumerate().filter_map(row).collect();
    let names = rows.iter().map(|row| text::width(&row.1)).max().unwrap_or(0).min(width / 4);
    let shares = rows.iter().map(|row| row.2.width()).max().unwrap_or(0).max(5) + 1;
    let titles = vec![span(format!("   {:names$}{:>shares$}", "", "Share"), MUTED)];
    // If both columns do not fit, the shares are kept and the purses left out.
    let purses =
        rows.iter().map(|row| text::width(&row.3.show_briefly(party.game))).max().unwrap_or(0);
    let if_room = |span| Vec::from_iter((3 + names + shares + purses < width).then_some(span));
    let lines = rows.into_iter().map(|(key, name, share, has, owner)| {
        let share = span(format!("{:>shares$}", share.content), share.style);
        let mut left = vec![
            span(format!(" {} ", clip_and_pad(&key, 1)), ACCENT),
            span(clip_and_pad(&name, names), PLAIN),
            share,
        ];
        let ahead = Some(outcome.party.ahead(owner)).filter(|&ahead| ahead > Money::ZERO);
        left.extend(
            ahead.map(|by| span(format!(" · {} ahead", by.show_briefly(party.game)), MUTED)),
        );
        spread(left, if_room(span(has.show_briefly(party.game), PLAIN)), width)
    });
    [spread(titles, if_room(span("Then has", MUTED)), width)].into_iter().chain(lines).collect()
}

fn remarks(
    app: &App,
    share_preview: &SharePreview,
    outcome: &Outcome,
    width: usize,
) -> Vec<Line<'static>> {
    let party = app.party();
    let game = party.game;
    let key = app.key(&share::REPAY);
    let is_want_sold = party.wants().iter().any(|want| share_preview.share_out().sells(&want.loot));
    let granting =
        || format!("This sells what a player wants. Press {} to grant it.", app.key(&wants::GRANT));
    let mut remarks = Vec::from_iter(is_want_sold.then(|| (granting(), MOVING)));
    if let Some(ShareOutResult { rest, repaid, shares, .. }) = share_preview.result() {
        remarks.extend(
            (*rest > Money::ZERO)
                .then(|| (format!("{} will not divide.", rest.show_briefly(game)), MUTED)),
        );
        remarks.extend(repaid.iter().map(|debt| {
            (
                as_sentence_start(format!(
                    "{} repays {} {}.",
                    party.side_name(&debt.from),
                    party.side_name(&debt.to),
                    debt.amount.show_briefly(game)
                )),
                ACCENT,
            )
        }));
        let is_paid =
            |owner| shares.iter().any(|&(other, share)| other == owner && share > Money::ZERO);
        let owed = Debt::summed(&app.party().debts);
        let owed = owed.iter().filter(|debt| debt.from.owner().is_some_and(is_paid));
        let offer = |debt: &Debt| {
            (
                as_sentence_start(format!(
                    "{}. Press {key} to repay it.",
                    party.describe_debt(debt)
                )),
                ACCENT,
            )
        };
        remarks.extend(owed.filter(|_| !share_preview.share_out().repay).map(offer));
    }
    if share_preview.share_out().sell
        && share_preview
            .wares()
            .any(|ware| share_preview.holds_back(ware) && share_preview.kept_for(ware.id).is_none())
    {
        remarks.push((
            format!("Unidentified things stay. Press {} to sell one.", app.key(&share::STRIKE)),
            MUTED,
        ));
    }
    remarks.extend(
        outcome.worsened.first().map(|problem| (format!("Then {}.", problem.message), BAD)),
    );
    remarks
        .into_iter()
        .flat_map(|(text, style)| wrapped(&format!(" {text}"), style, width))
        .collect()
}

/// Returns the lines above the wares, the areas for those lines and for the wares, and the first
/// ware in view.
fn lay_out(
    app: &App,
    share_preview: &SharePreview,
    area: Rect,
) -> (Vec<Line<'static>>, [Rect; 2], usize) {
    let inner = inside(area);
    let rows = share_preview.rows().len();
    let width = usize::from(inner.width).saturating_sub(1);
    let mut above = match share_preview.outcome() {
        Ok(outcome) => [
            wrapped(&format!(" {}", headline(app, share_preview.result())), STRONG, width),
            purses(app, share_preview, outcome, width.min(WIDEST_PURSES)),
            remarks(app, share_preview, outcome, width),
        ]
        .concat(),
        Err(refusal) => wrapped(&format!(" {}.", capitalised(refusal.to_string())), BAD, width),
    };
    if rows > 0 {
        above.truncate(usize::from(inner.height).saturating_sub(rows.min(LEAST_ROWS) + 1));
        above.push(spread(
            vec![span(" The loot", HEADING)],
            vec![span("Sells for", MUTED)],
            width.min(WIDEST_WARES),
        ));
    }
    let areas = Layout::vertical([Constraint::Length(above.len() as u16), Constraint::Fill(1)])
        .areas(inner);
    let [_, list]: [Rect; 2] = areas;
    (
        above,
        areas,
        scroll_to_show(0, share_preview.cursor(), share_preview.cursor(), rows, list.height),
    )
}

fn ware_line(app: &App, share_preview: &SharePreview, ware: &Ware, width: usize) -> Line<'static> {
    let party = app.party();
    let (style, fate) = match (share_preview.kept_for(ware.id), ware.value) {
        (Some(Owner::Loot), _) => (MUTED, span("stays loot", WARNING)),
        (Some(keeper), _) => {
            (PLAIN, span(format!("→ {}", party.owner_name(keeper).as_owner()), ACCENT))
        }
        (None, _) if ware.is_marked_keep => (MUTED, span("keep", ACCENT)),
        (None, _) if share_preview.is_left(ware.holder) => (MUTED, span("stays loot", MUTED)),
        (None, None) => (MUTED, span("no Price", MUTED)),
        (None, Some(_)) if !share_preview.share_out().sell || share_preview.holds_back(ware) => {
            (MUTED, span("stays loot", MUTED))
        }
        (None, Some(value)) => (PLAIN, span(value.show_briefly(party.game), PLAIN)),
    };
    let mut left = vec![span(format!("   {}", ware.label), style)];
    left.extend(ware.is_unidentified.then(|| span(" · unidentified", WARNING)));
    // The name is cut before a want is.
    let wants = ware.wants.as_ref().map(|wants| {
        let fits = line::width(&left) + text::width(wants) + fate.width() + 2 < width;
        span(format!("{}  ", if fits { wants } else { "wanted" }), MOVING)
    });
    spread(left, wants.into_iter().chain([fate]).collect(), width)
}

fn row_line(
    app: &App,
    share_preview: &SharePreview,
    row: &ShareRow,
    width: usize,
) -> Line<'static> {
    let (holder, coins) = match row {
        ShareRow::Ware(ware) => return ware_line(app, share_preview, ware, width),
        ShareRow::Holder(holder, coins) => (*holder, *coins),
    };
    let game = app.party().game;
    let remark = match coins {
        _ if share_preview.is_left(holder) => span("struck out", WARNING),
        Money::ZERO => span("", PLAIN),
        coins => span(format!("{} in {}", coins.show_briefly(game), game.word_for_money()), MUTED),
    };
    spread(vec![span(format!(" {}", app.party().name_of(holder)), STRONG)], vec![remark], width)
}

pub fn draw(frame: &mut Frame<'_>, app: &App, share_preview: &SharePreview, area: Rect) {
    let (above, [top, list], offset) = lay_out(app, share_preview, area);
    Border::new("Share out", true, area)
        .with_more(offset, share_preview.rows().len(), list.height)
        .draw(frame);
    line::draw(frame, top, above);
    let width = usize::from(list.width).saturating_sub(1).min(WIDEST_WARES);
    let rows = share_preview.rows().iter().enumerate().skip(offset).take(list.height.into());
    let line = |(index, row)| {
        let style = if index == share_preview.cursor() { SELECTED } else { PLAIN };
        highlighted(row_line(app, share_preview, row, width), style)
    };
    line::draw(frame, list, rows.map(line));
}

/// The row that is drawn at this position.
pub fn row_at(
    app: &App,
    share_preview: &SharePreview,
    area: Rect,
    position: Position,
) -> Option<usize> {
    let (_, [_, list], offset) = lay_out(app, share_preview, area);
    let row = list.contains(position).then(|| offset + usize::from(position.y - list.y));
    row.filter(|&row| row < share_preview.rows().len())
}
