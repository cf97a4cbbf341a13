//! Starting and stopping the server for the players' phones, and the keys of its screen.

use super::{require, screens};
use crate::tui::state::{App, Command, Context, CopiedText, Effect, Layer, Tone};
use crate::tui::widgets::Menu;
use crate::web::{Address, Link, Network};

const ON_SCREEN: Command = Command { contexts: &[Context::Phones], ..Command::USUAL };
const ON_LINK: Command = Command {
    applies: |app| require(link(app).is_some(), "The party has no members"),
    ..ON_SCREEN
};

/// Nothing listens until an address is chosen here.
pub fn ask_for_address(app: &mut App, addresses: Vec<Address>) {
    let text = "Which address can the phones reach? This is plain HTTP, for a home network or a VPN. \
                Anyone who has a link is that player.";
    let mut menu = Menu::new("Serve the players' phones", vec![text.into()]);
    // Enter never opens a port to the internet.
    menu.select(
        addresses.iter().position(|address| address.network() != Network::Public).unwrap_or(0),
    );
    let mut digits = '1'..='9';
    for address in addresses {
        let ip = address.ip;
        let (key, label) = match ip.is_loopback() {
            true => (Some('o'), format!("{ip:<15} {}", address.network())),
            false => {
                (digits.next(), format!("{ip:<15} {} ({})", address.network(), address.interface))
            }
        };
        if let Some(key) = key {
            menu =
                menu.choice(key, &label, move |app: &mut App| app.queue_effect(Effect::Serve(ip)));
        }
    }
    app.open(menu.with_cancel());
}

/// Opens the screen at the selected member.
pub fn open(app: &mut App) {
    screens::close_books(app);
    let row = app.party().members().position(|member| Some(member.id) == app.panes.holder());
    app.open(Layer::Phones(row.unwrap_or(0)));
}

fn link(app: &App) -> Option<&Link> {
    let Some(Layer::Phones(row)) = app.layers.all().first() else { return None };
    app.serving.as_ref()?.link_at(*row)
}

pub static COPY: Command = Command {
    name: "copy",
    keys: "y",
    hint: "copy link",
    help: "Copy this member's link, to send to their player alone",
    run: |app| {
        let Some(Link { member, url, .. }) = link(app).cloned() else { return };
        let what = format!("{}'s link", app.party().name_of(member));
        let more = ". Send it to that player alone".into();
        app.queue_effect(Effect::CopyToClipboard(CopiedText { text: url, what, more }));
    },
    ..ON_LINK
};

pub static RENEW: Command = Command {
    name: "renew",
    keys: "n",
    hint: "renew",
    help: "Give this member a new link, and end the old one",
    run: |app| {
        let Some(member) = link(app).map(|link| link.member) else { return };
        let title = format!("Renew {}'s link?", app.party().name_of(member));
        let menu = Menu::new(title, vec!["The old link stops working at once.".into()]);
        let renew = move |app: &mut App| app.queue_effect(Effect::RenewLink(member));
        app.open(menu.choice('n', "Make a new link", renew).with_cancel());
    },
    ..ON_LINK
};

pub static ADDRESS: Command = Command {
    name: "address",
    keys: "a",
    hint: "address",
    help: "Serve on another of this computer's addresses",
    run: |app| app.queue_effect(Effect::ListAddresses),
    ..ON_SCREEN
};

pub static STOP: Command = Command {
    name: "stop",
    keys: "x",
    hint: "stop serving",
    help: "Stop serving the phones, and close the port",
    run: |app| {
        stop(app);
        app.say(Tone::Plain, "Stopped serving the phones");
    },
    ..ON_SCREEN
};

/// The runtime closes the server when it sees that the app has none.
pub fn stop(app: &mut App) {
    app.serving = None;
    if matches!(app.layers.all().first(), Some(Layer::Phones(_))) {
        app.dismiss_all();
    }
}
