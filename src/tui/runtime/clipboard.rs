//! The system's clipboard.

/// Connects on first use and stays connected, because on Linux copied text lasts only while its
/// program serves it.
pub struct Clipboard {
    is_the_users: bool,
    system: Option<arboard::Clipboard>,
}

impl Clipboard {
    pub fn new(is_the_users: bool) -> Self {
        Self { is_the_users, system: None }
    }

    /// False over SSH, where the user sits at another computer whose clipboard only their terminal
    /// can reach.
    pub fn is_local() -> bool {
        ["SSH_CONNECTION", "SSH_TTY"].iter().all(|name| std::env::var_os(name).is_none())
    }

    /// Returns whether the clipboard now has the text.
    pub fn copy(&mut self, text: &str) -> bool {
        if self.is_the_users && self.system.is_none() {
            self.system = arboard::Clipboard::new().ok();
        }
        self.system.as_mut().is_some_and(|system| system.set_text(text).is_ok())
    }
}
