//! Work that runs on another thread, so that keys still respond.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::App;
use crate::balance::Progress;
use crate::tui::widgets::{Window, waiting};

/// Dropping this cancels the work and discards its result.
pub struct Wait {
    title: String,
    progress: Progress,
    began: Instant,
    /// Nothing is sent on this channel. It disconnects when the work ends.
    end: Receiver<()>,
    on_done: Box<dyn FnOnce(&mut App)>,
}

impl Wait {
    pub fn new<T: Send + 'static>(
        title: String,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) + 'static,
    ) -> std::io::Result<Self> {
        let progress = Progress::default();
        let (working, end) = mpsc::channel();
        let shared = progress.clone();
        let worker: JoinHandle<T> = thread::Builder::new().spawn(move || {
            let _working = working;
            work(&shared)
        })?;
        let on_done = Box::new(|app: &mut App| {
            then(app, worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        Ok(Self { title, progress, began: Instant::now(), end, on_done })
    }

    /// Waits for the work to end, for at most `timeout`.
    pub fn has_ended(&self, timeout: Duration) -> bool {
        self.end.recv_timeout(timeout) != Err(RecvTimeoutError::Timeout)
    }

    /// Passes the result to the closure that was waiting for it.
    pub fn finish(mut self, app: &mut App) {
        std::mem::replace(&mut self.on_done, Box::new(|_| {}))(app);
    }

    pub fn window(&self, body: Rect) -> Window {
        waiting(&self.title, self.progress.percent(), self.began.elapsed(), body)
    }
}

impl Drop for Wait {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
