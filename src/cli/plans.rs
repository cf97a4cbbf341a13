//! `packmule balance`: a plan as text.

use color_eyre::eyre::{Result, eyre};

use super::args::BalanceArgs;

use super::{Output, holder_named, party, printable_lines};
use crate::balance::{self, Aim, Plan, PlanRequest, Progress};
use crate::model::{Loads, Money};
use crate::report::meter::{self, Meter};
use crate::text::clip_and_pad;

pub fn run(args: BalanceArgs) -> Result<Output> {
    let BalanceArgs { file: path, take, encumbered, floor, write } = args;
    let mut campaign = party::open(&path, write)?;
    let party = campaign.party();
    let loads = campaign.loads();
    let hoard = take.map(|place| holder_named(party, &place, false)).transpose()?;
    let floor = floor
        .map(|text| Money::parse_with_default_coin(&text, party.game, party.game.standard_coin()));
    let request = PlanRequest {
        floor: floor.transpose()?.unwrap_or_default(),
        ..hoard.map_or(Aim::Balance, Aim::Take).into()
    };
    let plans = balance::plans(party, loads, &request, &Progress::default())?;
    let plan = if encumbered { plans.last() } else { plans.first() }
        .ok_or_else(|| eyre!("there is no plan"))?;
    let mut lines = describe(plan, loads);
    if let Some(offer) = plan.floor_offer().filter(|_| request.floor == Money::ZERO) {
        let floor = balance::usual_floor(party.game).show(party.game);
        lines.push(format!("--floor \"{floor}\" would {offer}."));
    }
    if !encumbered && let Some(second) = plans.get(1) {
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
    Ok(Output { text: printable_lines(lines), is_success: !plan.leaves_someone_slowed() })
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

/// A bar for each holder that has a limit, showing its load before and after.
pub fn bars(before: &Loads, after: &Loads) -> Vec<String> {
    let mut lines = Vec::new();
    let width = before
        .all()
        .iter()
        .map(|stats| stats.holder().name.chars().count())
        .max()
        .unwrap_or(0)
        .min(30);
    for (stats_before, stats_after) in before.all().iter().zip(after.all()) {
        if let Some(limits) = stats_after.limits {
            let bar = Meter::of_limits(limits, 24).text(stats_before.load, stats_after.load);
            let name = clip_and_pad(&stats_after.holder().name, width);
            let status = meter::status_word(stats_after.status);
            lines.push(format!(
                "  {name} {bar} {} / {} {status}",
                meter::before_and_after(stats_before.load, stats_after.load),
                limits.limit
            ));
        }
    }
    lines
}
