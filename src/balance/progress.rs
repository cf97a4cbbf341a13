//! What a plan that is being worked out shares with whoever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};

/// Its clones are one and the same.
#[derive(Clone, Default)]
pub struct Progress {
    percent: Arc<AtomicU8>,
    is_cancelled: Arc<AtomicBool>,
}

impl Progress {
    /// `None` until the work has told of any.
    pub fn percent(&self) -> Option<u8> {
        Some(self.percent.load(Ordering::Relaxed)).filter(|&percent| percent > 0)
    }

    pub(super) fn advance(&self, percent: u8) {
        self.percent.fetch_add(percent, Ordering::Relaxed);
    }

    /// The work then stops as soon as it can, and gives no plan.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}
