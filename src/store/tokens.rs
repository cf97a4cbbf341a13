//! The secret tokens in the players' links. They are kept in the state folder, never in the party
//! file, which gets copied and shared.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fmt, fs};

use subtle::ConstantTimeEq;

use super::bytes::replace;
use super::state::make_private;
use super::{SideResult, StateFolder, WriteLock};
use crate::model::{HolderId, Refusal};

const LOCK_WAIT: Duration = Duration::from_secs(1);

/// 128 random bits. Whoever has one is that member's player.
#[derive(Clone, Copy, Eq)]
pub struct Token(u128);

impl Token {
    const HEX_DIGITS: usize = 32;

    fn random() -> Result<Self, Refusal> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| format!("no link could be made: {error}"))?;
        Ok(Self(u128::from_le_bytes(bytes)))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let is_whole =
            text.len() == Self::HEX_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        u128::from_str_radix(text, 16).ok().filter(|_| is_whole).map(Self)
    }
}

/// How long a comparison takes does not tell how much of a guess was right.
impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_le_bytes().ct_eq(&other.0.to_le_bytes()).into()
    }
}

/// In capitals, which make a smaller QR code.
impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0width$X}", self.0, width = Self::HEX_DIGITS)
    }
}

/// The tokens of one party's members.
#[derive(Default)]
pub struct Tokens {
    by_member: BTreeMap<HolderId, Token>,
    /// Where they are kept. It is `None` while the party has no file.
    file: Option<PathBuf>,
    /// Why the file lacks them, if it does.
    failure: Option<String>,
}

impl Tokens {
    pub fn of(&self, member: HolderId) -> Option<Token> {
        self.by_member.get(&member).copied()
    }

    /// Whether the tokens will outlast a restart, as far as that depends on the state folder.
    pub fn are_kept(&self) -> SideResult {
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Follows the party to its file, takes in what another Packmule has renewed, and makes a token
    /// for each member who has none.
    pub fn catch_up(
        &mut self,
        state: Option<&StateFolder>,
        party_file: Option<&Path>,
        members: &[HolderId],
    ) -> Result<(), Refusal> {
        let file = state
            .zip(party_file)
            .map(|(state, party)| state.folder_for("phones", Some(party)).join("tokens"));
        // After the party is saved under a new name, the links that players have go on working.
        let has_moved = file != self.file && !self.by_member.is_empty();
        self.file = file;
        let mut unwritten = if has_moved { self.by_member.clone() } else { BTreeMap::new() };
        self.read();
        for &member in members.iter().filter(|member| !self.by_member.contains_key(member)) {
            unwritten.insert(member, Token::random()?);
        }
        if !unwritten.is_empty() {
            self.write(unwritten);
        }
        Ok(())
    }

    pub fn renew(&mut self, member: HolderId) -> Result<(), Refusal> {
        self.write([(member, Token::random()?)].into());
        Ok(())
    }

    /// A file that could not be written is not read, since it may have a token that was renewed.
    fn read(&mut self) {
        let file = self.file.as_ref().filter(|_| self.failure.is_none());
        let text = file.and_then(|file| fs::read_to_string(file).ok()).unwrap_or_default();
        let lines = text.lines().filter_map(|line| line.split_once(' '));
        self.by_member.extend(
            lines.filter_map(|(id, token)| Some((HolderId::of_text(id), Token::parse(token)?))),
        );
    }

    fn write(&mut self, new: BTreeMap<HolderId, Token>) {
        let Some(file) = self.file.clone() else { return self.by_member.extend(new) };
        let folder = file.parent().map_or(Ok(()), make_private);
        let _turn = WriteLock::wait(&file, LOCK_WAIT);
        self.read();
        self.by_member.extend(new);
        let text: String =
            self.by_member.iter().map(|(id, token)| format!("{id} {token}\n")).collect();
        let written = folder.and_then(|()| replace(&file, text.as_bytes(), &file));
        self.failure =
            written.err().map(|error| format!("the links will not outlast a restart: {error}"));
    }
}
