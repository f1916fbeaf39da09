//! Owning the terminal: one stream of events in, whole screens out, and putting it back however we end.

use std::io::{self, IsTerminal, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;
use std::{env, panic, thread};

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture, KeyCode,
    KeyEvent, KeyModifiers, MouseButton, MouseEventKind,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;
use ratatui::layout::Position;
use ratatui::style::Color;

use crate::core::error::Error;
use crate::host::runner::Cancel;

/// Whether stdout is a terminal that can show a screen.
pub fn available() -> bool {
    io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// One of rhaid's full screens.
pub trait Screen {
    /// What its background work reports.
    type News: Send + 'static;

    fn draw(&mut self, frame: &mut Frame<'_>);

    fn key(&mut self, key: KeyEvent) -> Flow;

    fn paste(&mut self, _text: &str) {}

    /// While a screen takes clicks, the terminal selects text only with Shift held.
    fn takes_clicks(&self) -> bool {
        false
    }

    fn click(&mut self, _at: Position) {}

    fn news(&mut self, _news: Self::News) -> Flow {
        Flow::Continue
    }

    /// When `tick` is next due. A screen that names no time sleeps until something happens.
    fn alarm(&self) -> Option<Instant> {
        None
    }

    fn tick(&mut self) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Quit,
}

enum Event<News> {
    Terminal(event::Event),
    News(News, Cancel),
    Stop,
    Panicked,
}

/// Carries news from any thread to the screen.
pub struct Post<News> {
    sender: Sender<Event<News>>,
    cancel: Cancel,
}

impl<News> Post<News> {
    /// News for a screen that has closed is dropped.
    pub fn send(&self, news: News) {
        let _ = self.sender.send(Event::News(news, self.cancel.clone()));
    }
}

/// Background work of which only the latest matters.
#[derive(Default)]
pub struct BackgroundTask(Cancel);

impl BackgroundTask {
    /// Dropping the task cancels the work, and its news then never reaches the screen.
    pub fn start<News: Send + 'static>(
        post: &Post<News>,
        work: impl FnOnce(&Post<News>, &Cancel) + Send + 'static,
    ) -> Self {
        let cancel = Cancel::default();
        let post = Post { sender: post.sender.clone(), cancel: cancel.clone() };
        thread::spawn(move || work(&post, &post.cancel));
        Self(cancel)
    }
}

impl Drop for BackgroundTask {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl<News> Clone for Post<News> {
    fn clone(&self) -> Self {
        Self { sender: self.sender.clone(), cancel: self.cancel.clone() }
    }
}

/// Opens the screen that `make` returns, and gives it back once the user quits or a signal arrives.
pub fn show<S: Screen>(make: impl FnOnce(Post<S::News>) -> S) -> io::Result<S> {
    let (sender, events) = mpsc::channel();
    let stopper = sender.clone();
    on_stop_signal(move || drop(stopper.send(Event::Stop)))?;
    restore_on_panic(sender.clone());
    let mut terminal = Terminal::open()?;
    forward_keys(sender.clone());
    let mut screen = make(Post { sender, cancel: Cancel::default() });
    // Drawing fails only when the window has gone, which is one way to quit.
    let _ = terminal.run(&mut screen, &events);
    Ok(screen)
}

pub fn unusable(cause: io::Error) -> Error {
    Error::input(format!("can't use this terminal: {cause}; for plain text, add `| cat` to the command"))
}

struct Terminal {
    // Dropping ratatui's terminal prints to stderr, and so panics, once the window has been closed.
    inner: std::mem::ManuallyDrop<ratatui::Terminal<CrosstermBackend<Stdout>>>,
    colour: bool,
}

/// Whether the terminal is in our modes. A panic on any thread must undo them before it prints.
static TAKEN: AtomicBool = AtomicBool::new(false);
/// Whether the terminal reports the mouse to us.
static MOUSE: AtomicBool = AtomicBool::new(false);

fn capture_mouse(wanted: bool) {
    // A terminal without a mouse loses nothing, since keys do all that clicks do.
    let _ = match (MOUSE.swap(wanted, Ordering::SeqCst), wanted) {
        (false, true) => execute!(io::stdout(), EnableMouseCapture),
        (true, false) => execute!(io::stdout(), DisableMouseCapture),
        _ => Ok(()),
    };
}

fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen)?;
    // Older Windows consoles lack it, and there pasted text arrives as keys.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

fn restore() {
    // Waits for a frame that another thread is drawing.
    let _output = io::stdout().lock();
    if TAKEN.swap(false, Ordering::SeqCst) {
        capture_mouse(false);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show, DisableBracketedPaste);
        let _ = terminal::disable_raw_mode();
    }
}

impl Terminal {
    fn open() -> io::Result<Self> {
        let inner = std::mem::ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(io::stdout()))?);
        let terminal = Self { inner, colour: env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) };
        take()?;
        Ok(terminal)
    }

    fn run<S: Screen>(&mut self, screen: &mut S, events: &Receiver<Event<S::News>>) -> io::Result<()> {
        loop {
            self.draw(screen)?;
            let first = match screen.alarm() {
                Some(due) => events.recv_timeout(due.saturating_duration_since(Instant::now())).ok(),
                None => Some(events.recv().unwrap_or(Event::Stop)),
            };
            // A burst is drawn once.
            for event in first.into_iter().chain(events.try_iter().take(256)) {
                if self.handle(screen, event)? == Flow::Quit {
                    return Ok(());
                }
            }
            if screen.alarm().is_some_and(|due| due <= Instant::now()) {
                screen.tick();
            }
        }
    }

    fn handle<S: Screen>(&mut self, screen: &mut S, event: Event<S::News>) -> io::Result<Flow> {
        match event {
            Event::Terminal(event::Event::Key(key)) if !key.is_release() => {
                match (key.modifiers == KeyModifiers::CONTROL, key.code) {
                    (true, KeyCode::Char('c')) => return Ok(Flow::Quit),
                    (true, KeyCode::Char('l')) => self.repaint()?,
                    #[cfg(unix)]
                    (true, KeyCode::Char('z')) => self.suspend()?,
                    _ => return Ok(screen.key(key)),
                }
            }
            Event::Terminal(event::Event::Paste(text)) => screen.paste(&text),
            Event::Terminal(event::Event::Mouse(mouse))
                if mouse.kind == MouseEventKind::Down(MouseButton::Left) =>
            {
                screen.click(Position::new(mouse.column, mouse.row))
            }
            // A resize needs only the drawing that follows every event.
            Event::Terminal(_) => {}
            Event::News(_, task) if task.is_cancelled() => {}
            Event::News(news, _) => return Ok(screen.news(news)),
            Event::Stop => return Ok(Flow::Quit),
            Event::Panicked => panic::resume_unwind(Box::new("a background thread panicked")),
        }
        Ok(Flow::Continue)
    }

    fn draw(&mut self, screen: &mut impl Screen) -> io::Result<()> {
        let _output = io::stdout().lock();
        if !TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        capture_mouse(screen.takes_clicks());
        let colour = self.colour;
        self.inner.draw(|frame| {
            screen.draw(frame);
            if !colour {
                // Left to crossterm, each dropped colour would also reset bold and reverse.
                frame
                    .buffer_mut()
                    .content
                    .iter_mut()
                    .for_each(|cell| (cell.fg, cell.bg) = (Color::Reset, Color::Reset));
            }
        })?;
        Ok(())
    }

    fn repaint(&mut self) -> io::Result<()> {
        let size = self.inner.size()?;
        self.inner.resize(size.into())
    }

    #[cfg(unix)]
    fn suspend(&mut self) -> io::Result<()> {
        restore();
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        take()?;
        self.repaint()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore_on_panic<News: Send + 'static>(sender: Sender<Event<News>>) {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
        let _ = sender.send(Event::Panicked);
    }));
}

fn forward_keys<News: Send + 'static>(sender: Sender<Event<News>>) {
    thread::spawn(move || {
        while let Ok(event) = event::read() {
            // Every event is followed by drawing, which the mouse's mere movement does not need.
            if event.as_mouse_event().is_some_and(|mouse| !mouse.kind.is_down()) {
                continue;
            }
            if sender.send(Event::Terminal(event)).is_err() {
                return;
            }
        }
        let _ = sender.send(Event::Stop);
    });
}

/// Calls `stop`, on another thread, in place of dying of a request to end.
#[cfg(unix)]
pub fn on_stop_signal(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || signals.forever().for_each(|_| stop()));
    Ok(())
}

#[cfg(not(unix))]
pub fn on_stop_signal(_stop: impl Fn() + Send + 'static) -> io::Result<()> {
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize};

    use super::*;

    /// Set in the copy of the test that runs inside a pseudo-terminal.
    const INSIDE: &str = "RHAID_TEST_PANIC_IN";

    struct Doomed {
        when_drawn: bool,
    }

    impl Screen for Doomed {
        type News = ();

        fn draw(&mut self, _: &mut Frame<'_>) {
            assert!(!self.when_drawn, "last words");
        }

        fn key(&mut self, _: KeyEvent) -> Flow {
            Flow::Continue
        }
    }

    #[test]
    fn a_panic_on_any_thread_gives_the_terminal_back_before_it_speaks() {
        if let Ok(place) = env::var(INSIDE) {
            let _ = show(|_| {
                let when_drawn = place == "screen";
                thread::spawn(move || assert!(when_drawn, "last words"));
                Doomed { when_drawn }
            });
            return;
        }
        for place in ["screen", "background"] {
            let pty = portable_pty::native_pty_system().openpty(PtySize::default()).unwrap();
            let mut command = CommandBuilder::new(env::current_exe().unwrap());
            command.args(["a_panic_on_any_thread_gives_the_terminal_back", "--nocapture"]);
            command.env(INSIDE, place);
            let mut child = pty.slave.spawn_command(command).unwrap();
            drop(pty.slave);
            let mut output = Vec::new();
            // Some systems report the closed terminal as an error.
            let _ = pty.master.try_clone_reader().unwrap().read_to_end(&mut output);
            assert!(!child.wait().unwrap().success());

            let output = String::from_utf8_lossy(&output);
            // A line ends in CR LF only once raw mode is off.
            let order = ["\x1b[?1049h", "\x1b[?1049l", "last words\r\n"].map(|text| output.find(text));
            assert!(order[0].is_some() && order.is_sorted(), "{output:?}");
            assert!(output.rfind("\x1b[?25h") > output.rfind("\x1b[?25l"), "{output:?}");
        }
    }
}
