//! A clock that stands still until a test moves it. Each test's thread has its own.

use std::cell::Cell;
use std::time::Duration;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use packmule::tui::Clock;

thread_local! {
    static MILLISECONDS: Cell<i64> = const { Cell::new(0) };
}

pub const CLOCK: Clock =
    Clock { now, zone: || TimeZone::UTC, seed: || 1, progress_delay: Some(Duration::MAX) };

pub fn now() -> Timestamp {
    "2026-03-07T19:00:00Z".parse::<Timestamp>().unwrap()
        + SignedDuration::from_millis(MILLISECONDS.get())
}

pub fn minutes_pass(minutes: i64) {
    milliseconds_pass(minutes * 60_000);
}

pub fn milliseconds_pass(milliseconds: i64) {
    MILLISECONDS.set(MILLISECONDS.get() + milliseconds);
}
