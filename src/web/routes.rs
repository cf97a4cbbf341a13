//! What each path answers. A link's path is its token, and all else is below that.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::rejection::{FormRejection, QueryRejection};
use axum::extract::{Query, State};
use axum::http::{StatusCode, header};
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{Html, IntoResponse};
use axum::routing::get;
use axum::{Extension, Form, Router, middleware};
use futures_util::stream;
use tokio::sync::{oneshot, watch};

use super::action::Action;
use super::guard::{NO_SUCH_LINK, Rebuff, guard};
use super::page::Notice;
use super::server::{Shared, Tap};
use super::table::{Opened, Table};
use crate::report::page_parts::STYLE;
use crate::store::Token;

const PHONE_STYLE: &str = include_str!("../../assets/phone.css");
const SCRIPT: &str = include_str!("../../assets/phone.js");
/// How often a quiet page is told that it is still connected. The script expects this.
const HEARTBEAT: Duration = Duration::from_secs(10);

const UNREADABLE: Rebuff = (StatusCode::BAD_REQUEST, "That request could not be read.");
const STOPPING: Rebuff = (StatusCode::SERVICE_UNAVAILABLE, "Packmule has stopped serving.");

pub fn routes(shared: Arc<Shared>) -> Router {
    let typed = |kind, text| ([(header::CONTENT_TYPE, kind)], text);
    let routes = Router::new()
        .route("/{token}", get(show).post(act))
        .route("/{token}/events", get(events))
        .route(
            "/{token}/style.css",
            get(typed("text/css; charset=utf-8", [STYLE, PHONE_STYLE].concat())),
        )
        .route("/{token}/live.js", get(typed("text/javascript; charset=utf-8", SCRIPT.into())))
        .fallback(NO_SUCH_LINK)
        .with_state(shared.clone());
    // The guard is around the whole router, so that not even an `Allow` header tells of a route.
    Router::new().fallback_service(routes).layer(middleware::from_fn_with_state(shared, guard))
}

async fn show(
    State(shared): State<Arc<Shared>>,
    Extension(token): Extension<Token>,
    opened: Result<Query<Opened>, QueryRejection>,
) -> Result<Html<String>, Rebuff> {
    let Query(opened) = opened.map_err(|_| UNREADABLE)?;
    shared.table().page(token, &opened, None).map(Html).ok_or(NO_SUCH_LINK)
}

/// Answers with the page as the action has left it. Reloading that sends the form again, which does
/// nothing more.
async fn act(
    State(shared): State<Arc<Shared>>,
    Extension(token): Extension<Token>,
    action: Result<Form<Action>, FormRejection>,
) -> Result<(StatusCode, Html<String>), Rebuff> {
    let Form(action) = action.map_err(|_| UNREADABLE)?;
    let (reply, replied) = oneshot::channel();
    shared.taps.send(Tap { token, action, reply }).map_err(|_| STOPPING)?;
    (shared.wake)();
    let notice = replied.await.map_err(|_| STOPPING)?;
    let status = match notice {
        Notice::Done(_) => StatusCode::OK,
        Notice::Refused(_) => StatusCode::CONFLICT,
        Notice::Failed(_) => StatusCode::SERVICE_UNAVAILABLE,
    };
    let page = shared.table().page(token, &Opened::default(), Some(&notice));
    Ok((status, Html(page.ok_or(NO_SUCH_LINK)?)))
}

/// Sends the page's stamp whenever it changes, and so nothing for an edit that players cannot see.
async fn events(
    State(shared): State<Arc<Shared>>,
    Extension(token): Extension<Token>,
) -> impl IntoResponse {
    let stamps = stream::unfold(LivePage::new(shared, token), |mut page| async {
        let event = Event::default().data(page.next_stamp().await?);
        Some((Ok::<_, Infallible>(event), page))
    });
    let heartbeat = Event::default().event("heartbeat").data("-");
    Sse::new(stamps).keep_alive(KeepAlive::new().interval(HEARTBEAT).event(heartbeat))
}

/// A page that is listening for changes. It is counted as connected until it is dropped.
struct LivePage {
    shared: Arc<Shared>,
    token: Token,
    tables: watch::Receiver<Arc<Table>>,
    stamp: String,
}

impl LivePage {
    fn new(shared: Arc<Shared>, token: Token) -> Self {
        shared.visits.change_live_pages(token, 1);
        (shared.wake)();
        Self { tables: shared.table.clone(), shared, token, stamp: String::new() }
    }

    /// Returns `None` once the link has been renewed, or serving has stopped.
    async fn next_stamp(&mut self) -> Option<&str> {
        loop {
            let table = self.tables.borrow_and_update().clone();
            let stamp = table.stamp(self.token)?;
            if stamp != self.stamp {
                self.stamp = stamp.into();
                return Some(&self.stamp);
            }
            drop(table);
            self.tables.changed().await.ok()?;
        }
    }
}

impl Drop for LivePage {
    fn drop(&mut self) {
        self.shared.visits.change_live_pages(self.token, -1);
        (self.shared.wake)();
    }
}
