//! The server's limits, which `docs/phones.md` states.

use std::time::Duration;

pub const HEADER_BYTES: usize = 16 * 1024;
pub const BODY_BYTES: usize = 4 * 1024;
/// How long a client may take over a request's headers, and again over its body.
pub const SENDING_TIME: Duration = Duration::from_secs(10);
/// This leaves a program on macOS, which may have 256 files open, enough to save the party.
pub const CONNECTIONS: usize = 128;

/// The rates are for each link, in this time.
pub const RATE_PERIOD: Duration = Duration::from_secs(60);
pub const CHANGES: u32 = 1_200;
pub const READS: u32 = 12_000;

/// The characters in the note of a payment.
pub const NOTE_LENGTH: usize = 100;
