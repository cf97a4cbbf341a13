//! The terminal: taking it over, the event loop, and giving it back on exit, panic and suspend.

use std::io::{self, BufWriter, Stdout};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use color_eyre::Result;
use crossterm::event::{self, Event};
use crossterm::{clipboard, cursor, execute, terminal};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::{Keyboard, Runtime, Stroke};
use crate::catalog::Catalog;
use crate::tui::state::Effect;
use crate::tui::view::draw;

type Screen = Terminal<CrosstermBackend<BufWriter<Stdout>>>;

enum Input {
    Stroke(Stroke),
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Resumed,
    /// A signal, or the terminal has gone.
    Stop,
}

fn enter(mouse: bool) -> io::Result<Screen> {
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

/// Each step is tried whatever became of the one before: the terminal may be half gone.
fn restore() {
    let _ = execute!(io::stdout(), event::DisableMouseCapture);
    let _ = execute!(io::stdout(), event::DisableBracketedPaste);
    let _ = execute!(io::stdout(), terminal::LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

/// Reading has a thread of its own, since a read from a closed terminal may never return, and the
/// edits must still be written then.
fn listen(sender: Sender<Input>) -> io::Result<()> {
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
                    SIGTSTP => Input::Suspend,
                    SIGCONT => Input::Resumed,
                    _ => Input::Stop,
                })
            })
        });
    }
    std::thread::spawn(move || {
        let mut keyboard = Keyboard::new(|patience: Option<Duration>| {
            patience.map_or(Ok(true), event::poll)?.then(event::read).transpose()
        });
        while let Ok(strokes) = keyboard.read() {
            strokes.into_iter().try_for_each(|stroke| sender.send(Input::Stroke(stroke)))?;
        }
        sender.send(Input::Stop)
    });
    Ok(())
}

pub fn run(mut runtime: Runtime) -> Result<()> {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    let (sender, inputs) = mpsc::channel();
    let ran = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        let mut screen = enter(runtime.app.settings().mouse)?;
        let ran = listen(sender).and_then(|()| serve(&mut runtime, &mut screen, &inputs));
        // Its destructor reports to standard error, and panics if the terminal has closed.
        std::mem::forget(screen);
        ran
    }));
    runtime.write_recovery();
    let ran = ran.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    restore();
    Ok(ran?)
}

/// `Terminal::draw` asks for the size before each frame and sends the cursor in writes of its own.
/// This sends one write, and asks afterwards, drawing again if the size has changed.
fn paint(runtime: &mut Runtime, screen: &mut Screen) -> io::Result<()> {
    loop {
        let size = screen.get_frame().area().as_size();
        if size != runtime.app.size() {
            runtime.handle(Event::Resize(size.width, size.height));
        }
        let typing = draw(&mut screen.get_frame(), &runtime.app);
        screen.flush()?;
        match typing {
            Some(at) => execute!(screen.backend_mut(), cursor::MoveTo(at.x, at.y), cursor::Show)?,
            None => screen.hide_cursor()?,
        }
        screen.swap_buffers();
        screen.autoresize()?;
        if screen.get_frame().area().as_size() == size {
            return Ok(());
        }
    }
}

fn serve(runtime: &mut Runtime, screen: &mut Screen, inputs: &Receiver<Input>) -> io::Result<()> {
    paint(runtime, screen)?;
    runtime.app.campaign.remember_file();
    // The search gets ready while the user is still looking at the first frame.
    let game = runtime.app.party().game;
    std::thread::spawn(move || Catalog::new(game).prepare());
    runtime.offer_guesses();
    if runtime.app.layers.top().is_some() {
        paint(runtime, screen)?;
    }
    loop {
        let first = inputs.recv_timeout(runtime.patience()).ok();
        let mut is_stale = first.is_some();
        // Keys that are already waiting share one frame, but not for so long that it seems stuck.
        for input in first.into_iter().chain(inputs.try_iter().take(64)) {
            is_stale = true;
            let effects = match input {
                Input::Stroke(stroke) => {
                    if let Stroke::Event(Event::Resize(..)) = stroke {
                        screen.autoresize()?;
                    }
                    runtime.take(stroke)
                }
                #[cfg(unix)]
                Input::Suspend => vec![Effect::Suspend],
                #[cfg(unix)]
                Input::Resumed => {
                    *screen = enter(runtime.app.settings().mouse)?;
                    Vec::new()
                }
                Input::Stop => {
                    runtime.app.campaign.rescue_if_lost();
                    return Ok(());
                }
            };
            for effect in effects {
                match effect {
                    Effect::Quit => return Ok(()),
                    // An old Windows console cannot be asked, which is no reason to stop.
                    Effect::Copy(text) => {
                        let copy = clipboard::CopyToClipboard::to_clipboard_from(text);
                        _ = execute!(screen.backend_mut(), copy);
                    }
                    Effect::Suspend => suspend(runtime, screen)?,
                    _ => {}
                }
            }
        }
        if is_stale {
            paint(runtime, screen)?;
        }
        if runtime.tick(Instant::now()) {
            paint(runtime, screen)?;
        }
    }
}

#[cfg(unix)]
fn suspend(runtime: &mut Runtime, screen: &mut Screen) -> io::Result<()> {
    runtime.write_recovery();
    restore();
    signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?;
    *screen = enter(runtime.app.settings().mouse)?;
    Ok(())
}

#[cfg(not(unix))]
fn suspend(runtime: &mut Runtime, _: &mut Screen) -> io::Result<()> {
    runtime.app.say(crate::tui::state::Tone::Warning, "This system has no suspend");
    Ok(())
}
