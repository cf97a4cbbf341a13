//! The panel that opens over the page when a thing is tapped: what can be done with it, and what
//! handing it over would do to both bars.

use maud::{Markup, html};

use super::action::{Action, Player, Verb};
use super::page::sentence;
use crate::model::{Holder, HolderId, Loads, Located};
use crate::report::meter::before_and_after;
use crate::report::page_parts::{PageParts, bar, text};

/// Without `qty`, it is about one unit, or one bundle.
pub fn render(
    player: Player<'_>,
    parts: &PageParts,
    thing: &Located<'_>,
    qty: Option<u32>,
) -> Markup {
    let stack = thing.stack;
    let qty = qty.unwrap_or(stack.item.price_per).clamp(1, stack.qty);
    let part = (qty < stack.qty).then_some(qty);
    let bulk = format!("Bulk {}", thing.bulk(player.things.party().rules).listed);
    let about: Vec<_> =
        [bulk].into_iter().chain(parts.price(thing)).chain(parts.remarks(thing)).collect();
    let (handling, moving) = (player.handling(thing), player.moving(thing, part));
    html! {
        div #panel role="dialog" aria-labelledby="panel-title" {
            a.shade href="?" tabindex="-1" aria-hidden="true" {}
            section {
                h2 #panel-title { (text(&stack.label())) }
                p.about { (text(&about.join(" · "))) }
                div.buttons { @for button in &handling { (button) } }
                @if stack.qty > 1 { (how_many(player.things.key(stack), qty, stack.qty)) }
                div.buttons { @for button in &moving { (button) } }
                @if thing.holder.id == player.member.id { (handing_over(player, thing, part)) }
                @else if let Some(reason) = obstacle(player, &Action::on(Verb::Fetch, thing, player)) { (reason) }
                a.close href="?" { "Close" }
            }
        }
    }
}

fn how_many(key: &str, qty: u32, most: u32) -> Markup {
    html! {
        form.count method="get" {
            input type="hidden" name="thing" value=(key);
            label for="qty" { "How many" }
            input #qty type="number" name="qty" value=(qty) min="1" max=(most) inputmode="numeric" required;
            button { "Set" }
            a href={ "?thing=" (key) "&qty=" (most) } { "All" }
        }
    }
}

/// Why the action does not even appear possible, if it does not.
fn obstacle(player: Player<'_>, action: &Action) -> Option<Markup> {
    action.apparent_outcome(player).err().map(refusal)
}

fn refusal(reason: impl ToString) -> Markup {
    html! { p.warning { (sentence(&reason.to_string())) } }
}

fn handing_over(player: Player<'_>, thing: &Located<'_>, qty: Option<u32>) -> Markup {
    let Player { member, things, .. } = player;
    let giving = |to: &Holder| Action {
        to: to.id.to_string(),
        qty,
        ..Action::on(Verb::Give, thing, player)
    };
    let others =
        things.party().holders().filter(|other| other.id != member.id && !other.is_place());
    let (takers, obstacles): (Vec<_>, Vec<_>) = others
        .map(|other| (other, obstacle(player, &giving(other))))
        .partition(|(_, obstacle)| obstacle.is_none());
    if takers.is_empty() {
        return obstacles.into_iter().find_map(|(_, obstacle)| obstacle).unwrap_or_default();
    }
    let before = things.gear.felt();
    html! {
        h3 { "Hand over " (text(&thing.stack.label_of(qty.unwrap_or(thing.stack.qty)))) }
        @for (taker, _) in takers {
            @let action = giving(taker);
            div.taker id={ "to-" (taker.id) } {
                @match action.felt_after(player) {
                    Ok(after) => {
                        div {
                            (changing_load(&taker.name, taker.id, before, &after))
                            (changing_load("You", member.id, before, &after))
                        }
                        @let (verb, to) = if taker.is_member() { ("Give", " to ") } else { ("Load", " on ") };
                        (action.form(player, html! { button { (verb) span.unseen { (to) (text(&taker.name)) } } }))
                    }
                    Err(reason) => div { strong { (text(&taker.name)) } (refusal(reason)) },
                }
            }
        }
    }
}

fn changing_load(name: &str, holder: HolderId, before: &Loads, after: &Loads) -> Markup {
    let (Some(old), Some(new)) = (before.get(holder), after.get(holder)) else { return html! {} };
    html! {
        div class=(new.status) {
            div.head {
                strong { (text(name)) }
                span {
                    @if new.status != old.status { b { (new.status) } " " }
                    (before_and_after(old.load, new.load))
                    @if let Some(limits) = new.limits { " / " (limits.limit) }
                }
            }
            @if let Some(limits) = new.limits { (bar(old.load, new.load, limits)) }
        }
    }
}
