//! The system's clipboard.

/// It connects when it is first used, and stays so: on Linux, what is copied is served by whoever
/// copied it.
pub struct Clipboard {
    is_the_users: bool,
    system: Option<arboard::Clipboard>,
}

impl Clipboard {
    pub fn new(is_the_users: bool) -> Self {
        Self { is_the_users, system: None }
    }

    /// Over SSH the user sits at another computer, whose clipboard only their terminal can reach.
    pub fn is_local() -> bool {
        ["SSH_CONNECTION", "SSH_TTY"].iter().all(|name| std::env::var_os(name).is_none())
    }

    /// Gives whether the clipboard now has the text.
    pub fn copy(&mut self, text: &str) -> bool {
        if self.is_the_users && self.system.is_none() {
            self.system = arboard::Clipboard::new().ok();
        }
        self.system.as_mut().is_some_and(|system| system.set_text(text).is_ok())
    }
}
