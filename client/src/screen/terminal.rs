//! The real terminal: taking it over, painting on it, and giving it back on every way out.

use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event,
};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};
use tokio::sync::mpsc;

/// Assumed where the terminal does not tell its size.
const USUAL_SIZE: (u16, u16) = (80, 24);
const PLAIN_STYLE: &str = "\x1b[0m";

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal, until this is dropped.
#[derive(Debug)]
pub struct Terminal {
    shown: Buffer,
    has_mouse: bool,
    /// `None` stands for a signal to stop, or the end of the input.
    events: mpsc::UnboundedReceiver<Option<Event>>,
}

impl Terminal {
    pub fn take() -> io::Result<Terminal> {
        static PANIC_HOOK: Once = Once::new();
        // Before the message is printed, or it would vanish with the alternate screen.
        PANIC_HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                report(panic);
            }));
        });
        let (sender, events) = mpsc::unbounded_channel();
        forward_stop_signals(&sender)?;
        #[cfg(unix)]
        forward_hang_up(sender.clone());
        let terminal = Terminal { shown: Buffer::default(), has_mouse: false, events };
        take_over()?;
        std::thread::spawn(move || {
            while let Ok(event) = event::read()
                && sender.send(Some(event)).is_ok()
            {}
            sender.send(None)
        });
        Ok(terminal)
    }

    /// The next input, or `None` when it is time to stop.
    pub async fn next(&mut self) -> io::Result<Option<Event>> {
        let event = self.events.recv().await.flatten();
        match &event {
            Some(Event::Resize(..)) => self.shown = Buffer::default(),
            Some(Event::Key(key)) if key.modifiers == event::KeyModifiers::CONTROL => {
                if key.code.is_char('l') {
                    self.shown = Buffer::default();
                } else if key.code.is_char('z') {
                    self.suspend()?;
                }
            }
            _ => {}
        }
        Ok(event)
    }

    /// Shows what `draw` puts in an empty buffer, and the caret where it says.
    pub fn paint(&mut self, draw: impl FnOnce(&mut Buffer) -> Option<Position>) -> io::Result<()> {
        if !IS_TAKEN.load(Ordering::SeqCst) {
            return Err(io::Error::other("the screen was closed after a fault in another thread"));
        }
        let known_size = terminal::size().ok().filter(|(width, height)| *width > 0 && *height > 0);
        let (width, height) = known_size.unwrap_or(USUAL_SIZE);
        let mut next = Buffer::empty(Rect::new(0, 0, width, height));
        let mut bytes = Vec::new();
        queue!(bytes, Hide)?;
        if self.shown.area != next.area {
            queue!(bytes, Clear(ClearType::All))?;
            self.shown = next.clone();
        }
        let caret = draw(&mut next);
        write_changes(&mut bytes, &self.shown, &next)?;
        if let Some(caret) = caret {
            queue!(bytes, MoveTo(caret.x, caret.y), Show)?;
        }
        self.shown = next;
        let mut stdout = io::stdout().lock();
        stdout.write_all(&bytes).and_then(|()| stdout.flush())
    }

    /// Without the mouse, the terminal lets the user select and copy text.
    pub fn use_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.has_mouse, wanted), wanted) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    fn suspend(&mut self) -> io::Result<()> {
        give_back();
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        (self.shown, self.has_mouse) = (Buffer::default(), false);
        take_over()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn take_over() -> io::Result<()> {
    IS_TAKEN.store(true, Ordering::SeqCst);
    terminal::enable_raw_mode()?;
    #[cfg(unix)]
    keep_interrupt_key()?;
    execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, EnableBracketedPaste)
}

/// Each step is tried whatever became of the others, since the terminal may be gone.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture);
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(io::stdout(), EnableLineWrap, LeaveAlternateScreen, Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Ctrl-C stays a signal, since as a key it would vanish into a paste whose end never comes.
#[cfg(unix)]
fn keep_interrupt_key() -> io::Result<()> {
    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

    let mut modes = tcgetattr(io::stdin())?;
    modes.local_modes |= LocalModes::ISIG | LocalModes::NOFLSH;
    // Ctrl-Z stays a key, so that the screen is given back first.
    modes.special_codes[SpecialCodeIndex::VSUSP] = if cfg!(target_os = "linux") { 0 } else { 0xff };
    Ok(tcsetattr(io::stdin(), OptionalActions::Now, &modes)?)
}

/// A closed terminal sends no signal if the shell traps it, and crossterm then reads it for ever.
#[cfg(unix)]
fn forward_hang_up(sender: mpsc::UnboundedSender<Option<Event>>) {
    const PAUSE: std::time::Duration = std::time::Duration::from_millis(500);

    tokio::spawn(async move {
        while !sender.is_closed() && rustix::termios::tcgetattr(io::stdin()).is_ok() {
            tokio::time::sleep(PAUSE).await;
        }
        sender.send(None)
    });
}

#[cfg(unix)]
fn forward_stop_signals(sender: &mpsc::UnboundedSender<Option<Event>>) -> io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};

    for kind in [SignalKind::hangup, SignalKind::interrupt, SignalKind::quit, SignalKind::terminate]
    {
        let (mut signal, sender) = (signal(kind())?, sender.clone());
        tokio::spawn(async move { signal.recv().await.map(|()| sender.send(None)) });
    }
    Ok(())
}

#[cfg(windows)]
fn forward_stop_signals(sender: &mpsc::UnboundedSender<Option<Event>>) -> io::Result<()> {
    let (mut signal, sender) = (tokio::signal::windows::ctrl_break()?, sender.clone());
    tokio::spawn(async move { signal.recv().await.map(|()| sender.send(None)) });
    Ok(())
}

/// Done here because crossterm writes even the basic colours in the codes of 256-colour terminals.
fn write_changes(bytes: &mut Vec<u8>, shown: &Buffer, next: &Buffer) -> io::Result<()> {
    let (mut pen, mut style) = (None, PLAIN_STYLE.to_owned());
    for (x, y, cell) in shown.diff(next) {
        if pen != Some((x, y)) {
            queue!(bytes, MoveTo(x, y))?;
        }
        let wanted = style_codes(cell);
        if wanted != style {
            write!(bytes, "{wanted}")?;
            style = wanted;
        }
        write!(bytes, "{}", cell.symbol())?;
        // Terminals disagree on the width of emoji, so the cursor is placed again after any unusual character.
        let is_usual = cell.symbol().chars().all(|c| c < '\u{300}' || ('─'..='◿').contains(&c));
        pen = is_usual.then_some((x + 1, y));
    }
    write!(bytes, "{PLAIN_STYLE}")
}

fn style_codes(cell: &Cell) -> String {
    let effects = [
        (Modifier::BOLD, 1),
        (Modifier::DIM, 2),
        (Modifier::UNDERLINED, 4),
        (Modifier::REVERSED, 7),
    ];
    let effects = effects.into_iter().filter(|(effect, _)| cell.modifier.contains(*effect));
    let colour = if let Color::Indexed(index) = cell.fg { Some(30 + index % 8) } else { None };
    let codes: String =
        effects.map(|(_, code)| code).chain(colour).map(|code| format!(";{code}")).collect();
    format!("\x1b[0{codes}m")
}
