//! The terminal: taking it over, the event loop, and giving it back on exit, panic and suspend.

use std::io::{self, BufWriter, Stdout};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use color_eyre::Result;
use crossterm::event::{self, Event};
use crossterm::{clipboard, cursor, execute, terminal};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::{Keyboard, Runtime, UserInput};
use crate::catalog::Catalog;
use crate::tui::state::Effect;
use crate::tui::view::draw;

type Tty = Terminal<CrosstermBackend<BufWriter<Stdout>>>;

enum Message {
    User(UserInput),
    /// The server has something for the next tick.
    Phone,
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Resumed,
    /// A signal to stop, or the terminal has closed.
    Stop,
}

fn enter(mouse: bool) -> io::Result<Tty> {
    terminal::enable_raw_mode()?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout());
    crossterm::queue!(
        out,
        terminal::EnterAlternateScreen,
        terminal::Clear(terminal::ClearType::All)
    )?;
    // Old Windows consoles have no bracketed paste, and work without it.
    let _ = crossterm::queue!(out, event::EnableBracketedPaste);
    if mouse {
        crossterm::queue!(out, event::EnableMouseCapture)?;
    }
    Terminal::new(CrosstermBackend::new(out))
}

/// Tries every step even if an earlier one failed, since the terminal may be half closed.
fn restore() {
    let _ = execute!(io::stdout(), event::DisableMouseCapture);
    let _ = execute!(io::stdout(), event::DisableBracketedPaste);
    let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

/// Input is read on its own thread, because a read from a closed terminal may never return, and
/// unsaved edits must still be written then.
fn listen(sender: Sender<Message>) -> io::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
        let mut signals = signal_hook::iterator::Signals::new([
            SIGTERM, SIGHUP, SIGINT, SIGQUIT, SIGTSTP, SIGCONT,
        ])?;
        let sender = sender.clone();
        std::thread::spawn(move || {
            signals.forever().try_for_each(|signal| {
                sender.send(match signal {
                    SIGTSTP => Message::Suspend,
                    SIGCONT => Message::Resumed,
                    _ => Message::Stop,
                })
            })
        });
    }
    std::thread::spawn(move || {
        let mut keyboard = Keyboard::new(|timeout: Option<Duration>| {
            timeout.map_or(Ok(true), event::poll)?.then(event::read).transpose()
        });
        while let Ok(user_inputs) = keyboard.read() {
            user_inputs
                .into_iter()
                .try_for_each(|user_input| sender.send(Message::User(user_input)))?;
        }
        sender.send(Message::Stop)
    });
    Ok(())
}

pub fn run(mut runtime: Runtime) -> Result<()> {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    let (sender, messages) = mpsc::channel();
    let waker = sender.clone();
    runtime.wake_with(move || _ = waker.send(Message::Phone));
    let ran = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let mut tty = enter(runtime.app.settings().mouse)?;
        let ran = listen(sender).and_then(|()| event_loop(&mut runtime, &mut tty, &messages));
        // Its destructor writes to standard error, which panics if the terminal has closed.
        std::mem::forget(tty);
        ran
    }));
    runtime.write_recovery();
    let ran = ran.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    restore();
    Ok(ran?)
}

/// Draws a frame in a single write, and draws again if the size changed meanwhile. `Terminal::draw`
/// is slower: it asks for the size first, and sends the cursor in separate writes.
fn paint(runtime: &mut Runtime, tty: &mut Tty) -> io::Result<()> {
    loop {
        let size = tty.get_frame().area().as_size();
        if size != runtime.app.size() {
            runtime.handle(Event::Resize(size.width, size.height));
        }
        let typing = draw(&mut tty.get_frame(), &runtime.app);
        tty.flush()?;
        match typing {
            Some(position) => {
                execute!(tty.backend_mut(), cursor::MoveTo(position.x, position.y), cursor::Show)?
            }
            None => tty.hide_cursor()?,
        }
        tty.swap_buffers();
        tty.autoresize()?;
        if tty.get_frame().area().as_size() == size {
            return Ok(());
        }
    }
}

fn event_loop(
    runtime: &mut Runtime,
    tty: &mut Tty,
    messages: &Receiver<Message>,
) -> io::Result<()> {
    paint(runtime, tty)?;
    runtime.app.campaign.remember_file();
    // Prepares the search while the user is still looking at the first frame.
    let game = runtime.app.party().game;
    std::thread::spawn(move || Catalog::new(game).prepare());
    runtime.offer_guesses();
    if runtime.app.layers.top().is_some() {
        paint(runtime, tty)?;
    }
    loop {
        let first = messages.recv_timeout(runtime.next_tick_in()).ok();
        let mut is_stale = false;
        // Keys that are already waiting share one frame, up to a limit so that the screen never
        // seems stuck.
        for message in first.into_iter().chain(messages.try_iter().take(64)) {
            is_stale |= !matches!(message, Message::Phone);
            let effects = match message {
                Message::Phone => Vec::new(),
                Message::User(user_input) => {
                    if let UserInput::Event(Event::Resize(..)) = user_input {
                        tty.autoresize()?;
                    }
                    runtime.handle_input(user_input)
                }
                #[cfg(unix)]
                Message::Suspend => vec![Effect::Suspend],
                #[cfg(unix)]
                Message::Resumed => {
                    *tty = enter(runtime.app.settings().mouse)?;
                    Vec::new()
                }
                Message::Stop => {
                    runtime.app.campaign.rescue_if_lost();
                    return Ok(());
                }
            };
            for effect in effects {
                match effect {
                    Effect::Quit => return Ok(()),
                    // An old Windows console cannot be asked to copy, which is no reason to stop.
                    Effect::CopyThroughTerminal(text) => {
                        let copy = clipboard::CopyToClipboard::to_clipboard_from(text);
                        _ = execute!(tty.backend_mut(), copy);
                    }
                    #[cfg(unix)]
                    Effect::Suspend => suspend(runtime, tty)?,
                    _ => {}
                }
            }
        }
        if runtime.word_ends_in() == Some(Duration::ZERO)
            && runtime.end_word().contains(&Effect::Quit)
        {
            return Ok(());
        }
        if is_stale {
            paint(runtime, tty)?;
        }
        if runtime.tick(Instant::now()) {
            paint(runtime, tty)?;
        }
    }
}

#[cfg(unix)]
fn suspend(runtime: &mut Runtime, tty: &mut Tty) -> io::Result<()> {
    runtime.write_recovery();
    restore();
    signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?;
    *tty = enter(runtime.app.settings().mouse)?;
    Ok(())
}
