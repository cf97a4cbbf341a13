//! Printing, spelling, names and numbers. Nothing here knows the game.

pub mod name;
pub mod number;
mod print;
mod spelling;

pub use print::{
    as_sentence_start, capitalised, clip, clip_and_pad, clip_label, decode, is_unprintable,
    joined_with, joined_with_and, printable, table, width,
};
pub use spelling::{nearest, parse_enum_word, unknown_word_message};

/// FNV-1a, for hashes that are kept in files: the standard hasher may change between releases.
pub fn stable_hash(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
