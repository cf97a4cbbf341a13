//! A program in a pseudo-terminal, with what it has drawn. The benchmarks use this too.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    pub terminal: vt100::Parser,
    /// Every byte that the program has written.
    pub transcript: Vec<u8>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    master: Box<dyn MasterPty + Send>,
}

impl Pty {
    /// At 120x32.
    pub fn spawn(mut command: CommandBuilder) -> Self {
        let size = PtySize { rows: 32, cols: 120, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        command.env("TERM", "xterm-256color");
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = channel();
        let child = pair.slave.spawn_command(command).unwrap();
        std::thread::spawn(move || {
            let mut chunk = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                if sender.send((Instant::now(), chunk[..length].to_vec())).is_err() {
                    break;
                }
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let terminal =
            vt100::Parser::new(size.rows.try_into().unwrap(), size.cols.try_into().unwrap(), 0);
        Self { child, terminal, transcript: Vec::new(), keyboard, output, master: pair.master }
    }

    /// Only the benchmarks use this.
    #[allow(dead_code)]
    pub fn resize(&mut self, cols: u16, rows: u16) {
        self.terminal.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        while self.read(Duration::from_millis(200)).is_some() {}
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// By its name without `SIG`.
    pub fn signal(&mut self, name: &str) -> &mut Self {
        let script = format!("kill -s {name} {}", self.child.process_id().unwrap());
        std::process::Command::new("sh").args(["-c", &script]).status().unwrap();
        self
    }

    /// Takes in the next output, if there is any within `patience`, and tells when it came.
    pub fn read(&mut self, patience: Duration) -> Option<Instant> {
        let (arrival, chunk) = self.output.recv_timeout(patience).ok()?;
        self.terminal.process(&chunk);
        self.transcript.extend(chunk);
        Some(arrival)
    }

    /// Reads until the screen is as `is_ready` wants it.
    #[track_caller]
    pub fn until(&mut self, is_ready: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_ready(self.terminal.screen()) {
            let arrival = self.read(deadline.saturating_duration_since(Instant::now()));
            assert!(arrival.is_some(), "gave up at:\n{}", self.terminal.screen().contents());
        }
        self
    }

    #[track_caller]
    pub fn until_it_shows(&mut self, text: &str) -> &mut Self {
        self.until(|screen| screen.contents().contains(text))
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal("KILL");
            let _ = self.child.wait();
        }
    }
}
