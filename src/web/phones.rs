//! The campaign's side of the server: showing it the party, and answering the taps that it has taken.

use std::net::SocketAddr;
use std::sync::{Arc, mpsc};

use tokio::sync::watch;

use super::action::Player;
use super::addresses::Listen;
use super::page::Notice;
use super::past_actions::PastActions;
use super::routes::routes;
use super::server::{Server, Shared, Tap};
use super::table::{Seat, Table};
use super::things::Things;
use super::visits::{Presence, Visits};
use crate::campaign::{Asker, Campaign, Declined, Done, Request, Revision, Undo};
use crate::model::{Audience, HolderId, Refusal};
use crate::store::{SideResult, Tokens};

/// No more taps than this are answered at once, so that the keeper's keys get their turn.
const MOST_AT_ONCE: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub member: HolderId,
    pub url: String,
    pub presence: Presence,
}

/// A running server. Dropping it stops serving.
pub struct Phones {
    _server: Server,
    address: SocketAddr,
    shared: Arc<Shared>,
    table: watch::Sender<Arc<Table>>,
    taps: mpsc::Receiver<Tap>,
    tokens: Tokens,
    past_actions: PastActions,
    /// The revision of the party that the server has.
    shown: Revision,
}

/// What a player is told about a tap, and what it did if it did anything.
struct Answer(Notice, Option<Done>);

impl Phones {
    /// `wake` is called on the server's thread when a tap is waiting, or a phone has come or gone.
    pub fn start<B: Clone>(
        campaign: &Campaign<B>,
        listen: Listen,
        wake: impl Fn() + Send + Sync + 'static,
    ) -> Result<Self, Refusal> {
        let (listener, address) = listen.bind()?;
        let mut tokens = Tokens::default();
        let past_actions = PastActions::default();
        let seats = seats(campaign, &mut tokens, &past_actions)?;
        let (table, tables) = watch::channel(table_of(campaign, &seats));
        let (tap_sender, taps) = mpsc::channel();
        let shared = Arc::new(Shared {
            table: tables,
            taps: tap_sender,
            visits: Visits::default(),
            wake: Box::new(wake),
        });
        let server = Server::start(listener, routes(shared.clone()))
            .map_err(|error| format!("could not start serving: {error}"))?;
        Ok(Self {
            _server: server,
            address,
            shared,
            table,
            taps,
            tokens,
            past_actions,
            shown: campaign.revision(),
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Each member's link, in the party's order.
    pub fn links(&self) -> Vec<Link> {
        let link = |Seat { member, token, .. }| Link {
            member,
            url: format!("http://{}/{token}", self.address),
            presence: self.shared.visits.presence(token),
        };
        self.shared.table().seats().map(link).collect()
    }

    /// Whether the links will outlast a restart.
    pub fn are_links_kept(&self) -> SideResult {
        self.tokens.are_kept()
    }

    /// Gives the member a new link. The old one stops working at once.
    pub fn renew<B: Clone>(
        &mut self,
        member: HolderId,
        campaign: &Campaign<B>,
    ) -> Result<(), Refusal> {
        self.tokens.renew(member)?;
        self.show(campaign)
    }

    /// Lets the phones see the party as it is now.
    pub fn show<B: Clone>(&mut self, campaign: &Campaign<B>) -> Result<(), Refusal> {
        let seats = seats(campaign, &mut self.tokens, &self.past_actions)?;
        if self.shown != campaign.revision()
            || !self.shared.table().seats().eq(seats.iter().copied())
        {
            self.shown = campaign.revision();
            self.table.send_replace(table_of(campaign, &seats));
        }
        Ok(())
    }

    /// Answers the taps that are waiting, each as an undo step that goes back to `bookmark`. Returns
    /// what they did.
    pub fn answer<B: Clone>(
        &mut self,
        campaign: &mut Campaign<B>,
        bookmark: &B,
    ) -> Result<Vec<Done>, Refusal> {
        let taps = self.waiting_taps();
        let answers = taps
            .iter()
            .map(|tap| self.decide(tap, campaign, Undo::Alone(bookmark.clone())))
            .collect();
        self.reply(taps, answers, campaign)
    }

    /// Like `answer`, but in one turn at the party's file, and with no undo. No player hears that
    /// their tap was done until it is saved. Also returns the save's warnings.
    pub fn answer_and_save(
        &mut self,
        campaign: &mut Campaign,
    ) -> Result<(Vec<Done>, Vec<String>), Refusal> {
        let taps = self.waiting_taps();
        if taps.is_empty() {
            return self.show(campaign).map(|()| Default::default());
        }
        let past_actions = self.past_actions.clone();
        let decide_all = |campaign: &mut Campaign| {
            let answers = taps.iter().map(|tap| self.decide(tap, campaign, Undo::Never)).collect();
            // The server makes the new pages while the file is written. If that fails, they go back.
            _ = self.show(campaign);
            answers
        };
        match campaign.take_turn(decide_all) {
            Ok((answers, warnings)) => Ok((self.reply(taps, answers, campaign)?, warnings)),
            // The reason may quote the file, so players are not told it.
            Err(refusal) => {
                self.past_actions = past_actions;
                let reason = "the party could not be saved, so nothing was done: tell whoever keeps the books";
                let answers =
                    taps.iter().map(|_| Answer(Notice::Failed(reason.into()), None)).collect();
                self.reply(taps, answers, campaign).and(Err(refusal))
            }
        }
    }

    fn waiting_taps(&self) -> Vec<Tap> {
        let taps: Vec<Tap> = self.taps.try_iter().take(MOST_AT_ONCE).collect();
        if taps.len() == MOST_AT_ONCE {
            (self.shared.wake)();
        }
        taps
    }

    fn decide<B: Clone>(&mut self, tap: &Tap, campaign: &mut Campaign<B>, undo: Undo<B>) -> Answer {
        let things = Things::of(campaign.party(), campaign.loads());
        // The link may have been renewed, or its member deleted, while the tap waited.
        let member =
            things.party().members().find(|member| self.tokens.of(member.id) == Some(tap.token));
        let Some(member) = member else {
            return Answer(Notice::Refused(Declined::Stale.to_string()), None);
        };
        if self.past_actions.has_done(member.id, &tap.action) {
            return Answer(Notice::Done("that was done already".into()), None);
        }
        let player =
            Player { member, things: &things, actions_made: self.past_actions.count(member.id) };
        let request = |edit| Request::new(Asker::Player(member.id), campaign.seen_now(), edit);
        match tap
            .action
            .edit_if_current(player)
            .map(request)
            .and_then(|request| campaign.submit(request, undo))
        {
            Ok(done) => {
                self.past_actions.record(member.id, tap.action.clone());
                Answer(
                    Notice::Done(done.story(Audience::Players).unwrap_or_else(|| "done".into())),
                    Some(done),
                )
            }
            Err(declined) => Answer(Notice::Refused(declined.to_string()), None),
        }
    }

    /// The server gets the new party first, since each reply is a page of it.
    fn reply<B: Clone>(
        &mut self,
        taps: Vec<Tap>,
        answers: Vec<Answer>,
        campaign: &Campaign<B>,
    ) -> Result<Vec<Done>, Refusal> {
        self.show(campaign)?;
        let mut all_done = Vec::new();
        for (tap, Answer(notice, done)) in taps.into_iter().zip(answers) {
            // A phone that has gone sees the result when it comes back.
            _ = tap.reply.send(notice);
            all_done.extend(done);
        }
        Ok(all_done)
    }
}

fn seats<B: Clone>(
    campaign: &Campaign<B>,
    tokens: &mut Tokens,
    past_actions: &PastActions,
) -> Result<Vec<Seat>, Refusal> {
    let members: Vec<HolderId> = campaign.party().members().map(|member| member.id).collect();
    tokens.catch_up(campaign.environment().state.as_ref(), campaign.path(), &members)?;
    let seat = |member| {
        Some(Seat { member, token: tokens.of(member)?, actions_made: past_actions.count(member) })
    };
    Ok(members.into_iter().filter_map(seat).collect())
}

fn table_of<B: Clone>(campaign: &Campaign<B>, seats: &[Seat]) -> Arc<Table> {
    Arc::new(Table::new(campaign.party(), campaign.loads(), campaign.environment().zone, seats))
}
