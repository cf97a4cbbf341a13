//! The server's thread: accepting connections, and keeping their number within the limit.

use std::cmp::Reverse;
use std::io;
use std::net::{IpAddr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::{oneshot, watch};
use tokio::task::AbortHandle;

use super::action::Action;
use super::limits;
use super::page::Notice;
use super::table::Table;
use super::visits::Visits;
use crate::store::Token;

/// How long to wait after the system refuses a connection, as it does when it is out of files.
const AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(50);

/// An action that a phone has sent, and is waiting to hear about.
pub struct Tap {
    pub token: Token,
    pub action: Action,
    pub reply: oneshot::Sender<Notice>,
}

/// All that the server's thread has of the campaign.
pub struct Shared {
    pub table: watch::Receiver<Arc<Table>>,
    pub taps: mpsc::Sender<Tap>,
    pub visits: Visits,
    /// Tells the campaign's thread that a tap is waiting, or that a phone has come or gone.
    pub wake: Box<dyn Fn() + Send + Sync>,
}

impl Shared {
    pub fn table(&self) -> Arc<Table> {
        self.table.borrow().clone()
    }
}

/// Whether a connection has shown a valid token.
#[derive(Clone, Default)]
pub struct Trust(Arc<AtomicBool>);

impl Trust {
    pub fn earn(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

struct Connection {
    peer: IpAddr,
    trust: Trust,
    task: AbortHandle,
}

/// Dropping this closes the port and every connection.
pub struct Server(Option<(oneshot::Sender<()>, JoinHandle<()>)>);

impl Server {
    pub fn start(listener: TcpListener, routes: Router) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = {
            let _in_runtime = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        runtime.spawn(accept(listener, routes));
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::Builder::new().spawn(move || _ = runtime.block_on(stopped))?;
        Ok(Self(Some((stop, thread))))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}

async fn accept(listener: tokio::net::TcpListener, routes: Router) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(limits::SENDING_TIME)
        .max_buf_size(limits::HEADER_BYTES);
    let mut open = Vec::new();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            tokio::time::sleep(AFTER_FAILED_ACCEPT).await;
            continue;
        };
        make_room(&mut open);
        _ = stream.set_nodelay(true);
        let trust = Trust::default();
        let service = TowerToHyperService::new(routes.clone().layer(Extension(trust.clone())));
        let task =
            tokio::spawn(http.serve_connection(TokioIo::new(stream), service)).abort_handle();
        open.push(Connection { peer: peer.ip(), trust, task });
        // Let it show its token before a flood of others can push it out.
        tokio::task::yield_now().await;
    }
}

/// At the limit, an old connection is closed rather than a new one refused, so that silent clients
/// cannot keep a phone out. Those with no token go first, and then those of the busiest address.
fn make_room(open: &mut Vec<Connection>) {
    open.retain(|connection| !connection.task.is_finished());
    let rank = |index: &usize| {
        let Connection { peer, trust, .. } = &open[*index];
        let neighbours = open.iter().filter(|other| other.peer == *peer).count();
        (trust.0.load(Ordering::Relaxed), Reverse(neighbours))
    };
    if open.len() >= limits::CONNECTIONS
        && let Some(index) = (0..open.len()).min_by_key(rank)
    {
        open.remove(index).task.abort();
    }
}
