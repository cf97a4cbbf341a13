//! Reporting a plan's progress, and cancelling it, from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

/// A shared handle: all clones see the same progress.
#[derive(Clone, Default)]
pub struct Progress {
    percent: Arc<AtomicU8>,
    is_cancelled: Arc<AtomicBool>,
}

impl Progress {
    /// How much is done, or `None` until the work has reported any.
    pub fn percent(&self) -> Option<u8> {
        Some(self.percent.load(Ordering::Relaxed)).filter(|&percent| percent > 0)
    }

    pub(super) fn advance(&self, percent: u8) {
        self.percent.fetch_add(percent, Ordering::Relaxed);
    }

    /// Makes the work stop as soon as it can, without a plan.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}
