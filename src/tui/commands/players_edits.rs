//! Telling the keeper what players have done on their phones, and bringing what is open up to date.

use super::{commit, plans, wants};
use crate::campaign::Done;
use crate::model::{Audience, Event, Wealth};
use crate::tui::state::{App, Layer, Tone};

/// Names the edits in the status line. The cursor and the marks stay where they are.
pub fn report(app: &mut App, all_done: &[Done]) {
    let (Some(first), Some(last)) = (all_done.first(), all_done.last()) else { return };
    app.keep_changes();
    let mut news = last.outcome.story(&last.before).past_tense();
    news.extend(
        (all_done.len() > 1).then(|| format!(" (and {} more from phones)", all_done.len() - 1)),
    );
    news.extend(commit::status_changes(&first.loads_before, app.loads()));
    if last
        .outcome
        .events
        .iter()
        .any(|event| matches!(event, Event::Wanted { is_wanted: true, .. }))
    {
        news += &format!(". Press {} to grant it", app.key(&wants::GRANT));
    }
    if app.layers.drag_mut().is_some_and(|drag| !drag.follow(&first.before, app.campaign.party())) {
        app.dismiss_all();
        return app
            .say(Tone::Warning, format!("{news}. You were dragging that, so the drag is over"));
    }
    app.say(Tone::News, news);
}

/// Works a preview out again if a phone has changed the party under it. A dialog is left alone: what
/// it asks for is checked against the party that it was opened on.
pub fn catch_up(app: &mut App) {
    if !app.has_unseen_changes() || app.layers.all().len() > 1 {
        return;
    }
    let (party, loads) = (app.campaign.party(), app.campaign.loads());
    match app.layers.top_mut() {
        Some(Layer::Plan(_)) => plans::plan_afresh(app),
        Some(Layer::Share(preview)) => preview.catch_up(party, loads),
        Some(Layer::Wealth(wealth, _)) => *wealth = Wealth::of(party, loads, Audience::GameMaster),
        // These follow the party by themselves.
        None
        | Some(
            Layer::Search
            | Layer::Drag(_)
            | Layer::Days(_)
            | Layer::Ledger(_)
            | Layer::Treasure(_)
            | Layer::Changes(_)
            | Layer::Phones(_),
        ) => {}
        Some(
            Layer::Import(_)
            | Layer::Roll(_)
            | Layer::Form(_)
            | Layer::Menu(_)
            | Layer::Commands(_)
            | Layer::Picker(_)
            | Layer::Finder(_)
            | Layer::Path(..)
            | Layer::Page(_)
            | Layer::Wait(_),
        ) => return,
    }
    app.mark_party_seen();
}
