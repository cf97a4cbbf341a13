//! Work that is done on another thread, so that keys are answered meanwhile.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::App;
use crate::balance::Progress;
use crate::tui::widgets::{Window, waiting};

/// What is to be done with the result.
pub type Sequel = Box<dyn FnOnce(&mut App)>;

/// Dropping it cancels the work, and its result goes nowhere.
pub struct Wait {
    title: String,
    progress: Progress,
    began: Instant,
    poll: Box<dyn FnMut(Duration) -> Result<Sequel, RecvTimeoutError>>,
}

impl Wait {
    pub fn new<T: Send + 'static>(
        title: String,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        then: impl FnOnce(&mut App, T) + 'static,
    ) -> std::io::Result<Self> {
        let (progress, (sender, results)) = (Progress::default(), mpsc::channel());
        let shared = progress.clone();
        std::thread::Builder::new().spawn(move || _ = sender.send(work(&shared)))?;
        let mut then = Some(then);
        let poll = move |patience| {
            let result = results.recv_timeout(patience)?;
            let then = then.take().ok_or(RecvTimeoutError::Disconnected)?;
            Ok(Box::new(move |app: &mut App| then(app, result)) as Sequel)
        };
        Ok(Self { title, progress, began: Instant::now(), poll: Box::new(poll) })
    }

    /// Waits at most so long for the work to end.
    pub fn poll(&mut self, patience: Duration) -> Result<Sequel, RecvTimeoutError> {
        (self.poll)(patience)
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
