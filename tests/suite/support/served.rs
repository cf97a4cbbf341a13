//! Servers for the tests' phones: the real `packmule serve`, and one in the test's own process.

use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use packmule::campaign::Campaign;
use packmule::model::Party;
use packmule::web::{Listen, Phones};

use super::phone::{Form, Phone, Reply};
use super::{ByName, Home};

/// `packmule serve p.ron`, which is killed when this is dropped.
pub struct Served {
    pub child: Child,
    output: BufReader<ChildStdout>,
}

impl Served {
    pub fn start(home: &Home, flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_packmule"));
        command
            .args(["serve", "p.ron"])
            .args(flags)
            .current_dir(home.path(""))
            .envs(home.variables());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        Self { output: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn on_any_port(home: &Home) -> Self {
        Self::start(home, &["--listen", "127.0.0.1:0"])
    }

    /// Reads the next line that it prints, which must be this member's.
    #[track_caller]
    pub fn next_phone(&mut self, name: &str) -> Phone {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        Phone::new(line.trim_end().strip_prefix(&format!("{name}\t")).expect(&line))
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Sends the form from another thread, and calls `attend` on this one until it has been answered.
pub fn send_attended(phone: &Phone, form: &Form, mut attend: impl FnMut()) -> Reply {
    std::thread::scope(|scope| {
        let sending = scope.spawn(|| phone.send(form));
        while !sending.is_finished() {
            attend();
            std::thread::sleep(Duration::from_micros(200));
        }
        sending.join().unwrap()
    })
}

/// A campaign, with its server in this process.
pub struct Hosted {
    pub campaign: Campaign,
    pub phones: Phones,
}

impl Hosted {
    pub fn new(campaign: Campaign) -> Self {
        let phones =
            Phones::start(&campaign, Listen::At(([127, 0, 0, 1], 0).into()), || {}).unwrap();
        Self { campaign, phones }
    }

    /// A party from the fields between `Party(` and `)`.
    pub fn of(fields: &str) -> Self {
        Self::new(super::opened(super::party(fields)))
    }

    pub fn party(&self) -> &Party {
        self.campaign.party()
    }

    pub fn phone(&self, name: &str) -> Phone {
        let link =
            self.phones.links().into_iter().find(|link| link.member == self.party().id(name));
        Phone::new(&link.unwrap().url)
    }

    pub fn send(&mut self, phone: &Phone, form: &Form) -> Reply {
        send_attended(phone, form, || _ = self.phones.answer(&mut self.campaign, &()).unwrap())
    }

    /// Opens one of the member's things, and presses a button there.
    #[track_caller]
    pub fn press(&mut self, phone: &Phone, thing: &str, button: &str) -> Reply {
        self.send(phone, &phone.open(thing).panel().button(button))
    }

    /// Has the keeper make an edit, and the phones see it.
    pub fn make(&mut self, edit: impl FnOnce(&Party) -> packmule::model::Edit) {
        let edit = edit(self.party());
        super::make(&mut self.campaign, edit).unwrap();
        self.phones.show(&self.campaign).unwrap();
    }
}
