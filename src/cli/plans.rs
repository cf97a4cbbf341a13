//! `packmule balance`: a plan as text.

use color_eyre::eyre::{Result, eyre};

use super::args::BalanceArgs;

use super::{Answer, named, page, party};
use crate::balance::{self, Aim, Plan, Progress, Terms};
use crate::model::{Loads, Money};
use crate::report::meter::{self, Meter};
use crate::text::fit;

pub fn run(args: BalanceArgs) -> Result<Answer> {
    let BalanceArgs { file: path, take, encumbered, floor, write } = args;
    let mut campaign = party::open(&path, write)?;
    let (party, loads) = (campaign.party(), campaign.loads());
    let hoard = take.map(|place| named(party, &place, false)).transpose()?;
    let floor =
        floor.map(|text| Money::parse_counting(&text, party.game, party.game.standard_coin()));
    let terms = Terms {
        floor: floor.transpose()?.unwrap_or_default(),
        ..hoard.map_or(Aim::Balance, Aim::Take).into()
    };
    let plans = balance::plans(party, loads, &terms, &Progress::default())?;
    let plan = if encumbered { plans.last() } else { plans.first() }
        .ok_or_else(|| eyre!("there is no plan"))?;
    let mut lines = describe(plan, loads);
    if let Some(offer) = plan.floor_offer().filter(|_| terms.floor == Money::ZERO) {
        let floor = balance::usual_floor(party.game).show(party.game);
        lines.push(format!("--floor \"{floor}\" would {offer}."));
    }
    if let (false, Some(second)) = (encumbered, plans.get(1)) {
        lines.extend([String::new(), "Or accept being encumbered (--encumbered):".into()]);
        lines.extend(describe(second, loads));
    }
    if !plan.moves.is_empty() {
        let which = if plans.len() > 1 && !encumbered { "the first plan" } else { "the plan" };
        if write {
            lines.extend(party::write(&mut campaign, plan.edit.clone())?);
            lines
                .extend([String::new(), format!("Applied {which}, and saved {}.", path.display())]);
        } else {
            lines.extend([String::new(), format!("Nothing has changed: --write applies {which}.")]);
        }
    }
    Ok(Answer { text: page(lines), is_well: !plan.leaves_someone_slowed() })
}

fn describe(plan: &Plan, before: &Loads) -> Vec<String> {
    let mut lines = vec![plan.headline()];
    lines.extend(
        plan.moves
            .iter()
            .map(|step| format!("  {}: {} → {}", step.label, step.source, step.target)),
    );
    lines.push(String::new());
    lines.extend(bars(before, &plan.outcome.loads));
    lines.push(String::new());
    lines.extend(plan.remarks(before, usize::MAX));
    lines
}

/// Of each holder that has a limit, before and after.
pub fn bars(before: &Loads, after: &Loads) -> Vec<String> {
    let mut lines = Vec::new();
    let width = before
        .all()
        .iter()
        .map(|figures| figures.holder().name.chars().count())
        .max()
        .unwrap_or(0)
        .min(30);
    for (was, is) in before.all().iter().zip(after.all()) {
        if let Some(limits) = is.limits {
            let bar = Meter::of_limits(limits, 24).text(was.load, is.load);
            let (name, status) = (fit(&is.holder().name, width), meter::word(is.status));
            lines.push(format!(
                "  {name} {bar} {} / {} {status}",
                meter::change(was.load, is.load),
                limits.limit
            ));
        }
    }
    lines
}
