//! rhaid in a pseudo-terminal, and the tests of how it takes and gives back the terminal.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::{Arc, Mutex};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};

use crate::common::{RHAID, Sandbox, WALKER, eventually};

pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const HOME: &str = "\x1b[H";
pub const END: &str = "\x1b[F";
pub const ESCAPE: &str = "\x1b";

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Arc<Mutex<Box<dyn Write + Send>>>,
    parser: Arc<Mutex<vt100::Parser>>,
}

fn some(count: u16) -> NonZeroU16 {
    NonZeroU16::new(count).unwrap()
}

fn size(columns: u16, rows: u16) -> PtySize {
    PtySize { rows, cols: columns, ..PtySize::default() }
}

impl Terminal {
    /// At 80 × 24. Splits `line` at spaces.
    pub fn start(sandbox: &Sandbox, line: &str) -> Self {
        Self::with_environment(sandbox, line, &[])
    }

    fn with_environment(sandbox: &Sandbox, line: &str, variables: &[(&str, &str)]) -> Self {
        let pair = portable_pty::native_pty_system().openpty(size(80, 24)).unwrap();
        let mut command = CommandBuilder::new(RHAID);
        command.args(line.split_whitespace());
        command.cwd(sandbox.path(""));
        command.env("RHAID_HOME", sandbox.path(".home"));
        command.env("TERM", "xterm-256color");
        command.env_remove("NO_COLOR");
        variables.iter().for_each(|(name, value)| command.env(name, value));
        let child = pair.slave.spawn_command(command).unwrap();
        let parser = Arc::new(Mutex::new(vt100::Parser::new(some(24), some(80), 0)));
        let (mut output, screen) = (pair.master.try_clone_reader().unwrap(), Arc::clone(&parser));
        let keyboard = Arc::new(Mutex::new(pair.master.take_writer().unwrap()));
        let answers = Arc::clone(&keyboard);
        std::thread::spawn(move || {
            let mut bytes = [0; 8192];
            while let Ok(length @ 1..) = output.read(&mut bytes) {
                screen.lock().unwrap().process(&bytes[..length]);
                // Windows' pseudo-console shows nothing until it has been told where the cursor is.
                if cfg!(windows) && bytes[..length].windows(4).any(|code| code == b"\x1b[6n") {
                    let _ = answers.lock().unwrap().write_all(b"\x1b[1;1R");
                }
            }
        });
        Self { child, keyboard, master: pair.master, parser }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        let mut keyboard = self.keyboard.lock().unwrap();
        keyboard.write_all(keys.as_bytes()).and_then(|()| keyboard.flush()).unwrap();
        drop(keyboard);
        self
    }

    /// Clicks the middle of the first place on the screen that shows `text`.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let (row, column) = eventually(&format!("{text:?} to click on"), || {
            let screen = self.screen();
            let column =
                |line: String| Some(line[..line.find(text)?].chars().count() + text.chars().count() / 2);
            let found =
                screen.rows(0, 80).enumerate().find_map(|(row, line)| Some((row + 1, column(line)? + 1)));
            found.filter(|_| screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None)
        });
        self.press(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        // A frame for the old size may still be on its way, so the emulated screen only ever grows.
        let mut parser = self.parser.lock().unwrap();
        let (old_rows, old_columns) = parser.screen().size();
        parser.screen_mut().set_size(some(rows).max(old_rows), some(columns).max(old_columns));
        self.master.resize(size(columns, rows)).unwrap();
        drop(parser);
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    /// Waits until the screen holds all of `texts` at once.
    #[track_caller]
    pub fn shows(&mut self, texts: &[&str]) -> &mut Self {
        let holds = |screen: String| texts.iter().all(|text| screen.contains(text));
        eventually(&format!("{texts:?}"), || holds(self.screen().contents()).then_some(()));
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        eventually(&format!("{text:?} to go"), || (!self.screen().contents().contains(text)).then_some(()));
        self
    }

    /// Waits for rhaid to end, with the terminal as it found it.
    #[track_caller]
    pub fn ends_cleanly(&mut self) {
        assert_eq!(eventually("the end", || self.child.try_wait().unwrap()).exit_code(), 0);
        let restored = |screen: vt100::Screen| {
            !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        };
        eventually("the terminal to be restored", || restored(self.screen()).then_some(()));
    }

    fn cells(&self) -> Vec<vt100::Cell> {
        let screen = self.screen();
        let places = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        places.filter_map(|(row, column)| screen.cell(row, column).cloned()).collect()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The screen:\n{}", self.screen().contents());
        }
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

const WATCH: &str = "watch a.rhai --pack pack.yaml";

fn corridor(script: &str) -> Sandbox {
    let sandbox = Sandbox::corridor();
    sandbox.write("a.rhai", script);
    sandbox
}

#[cfg(unix)]
#[test]
fn every_way_out_restores_the_terminal_even_in_an_endless_loop() {
    let sandbox = corridor("fn turn(me) { loop {} }");
    let pack = sandbox.read("pack.yaml") + "limits: {turn_ops: 100000000, match_ops: 2000000000}\n";
    sandbox.write("pack.yaml", pack);
    for way in ["q", "\x03", "TERM", "HUP"] {
        let mut terminal = Terminal::start(&sandbox, WATCH);
        terminal.shows(&["1 hall"]);
        assert!(terminal.screen().alternate_screen());
        let raw = terminal.master.get_termios().unwrap();
        if way.len() == 1 {
            terminal.press(way);
        } else {
            let kill = format!("kill -{way} {}", terminal.child.process_id().unwrap());
            assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        }
        terminal.ends_cleanly();
        let echoes = |flags| format!("{flags:?}").contains("ICANON");
        assert_eq!(
            (echoes(raw.local_flags), echoes(terminal.master.get_termios().unwrap().local_flags)),
            (false, true)
        );
    }
}

#[test]
fn no_color_drops_colour_and_keeps_emphasis() {
    let sandbox = corridor(WALKER);
    for (no_color, coloured) in [("", true), ("1", false)] {
        let mut terminal = Terminal::with_environment(&sandbox, WATCH, &[("NO_COLOR", no_color)]);
        let cells = terminal.shows(&["1 of 1 cleared", "Script", "q quit"]).cells();
        assert_eq!(cells.iter().any(|cell| cell.fgcolor() != vt100::Color::Default), coloured);
        assert!(cells.iter().any(vt100::Cell::bold) && cells.iter().any(vt100::Cell::inverse));
    }
}

#[test]
fn the_screen_follows_the_window_down_to_nothing_and_back() {
    let sandbox = corridor(WALKER);
    sandbox.write("pack.yaml", sandbox.read("pack.yaml") + "  - {id: again, setup: {map: '@>'}}\n");
    let mut terminal = Terminal::start(&sandbox, WATCH);
    terminal.shows(&["✓]", "round"]).resize(140, 50).shows(&["─ Levels", "This turn", "─ Log"]);
    for (columns, rows) in [(1, 1), (3, 40), (120, 2), (30, 9)] {
        terminal.resize(columns, rows).press("\t?xh");
    }
    terminal.resize(80, 24).shows(&["✓]", "2 of 2 cleared"]).lacks("Levels").press("q").ends_cleanly();
}

#[test]
fn a_map_larger_than_the_window_follows_the_warrior() {
    let sandbox = corridor(WALKER);
    let map = format!("@{}>", ".".repeat(150));
    sandbox.write("pack.yaml", sandbox.read("pack.yaml").replace("@...>", &map));
    let mut terminal = Terminal::start(&sandbox, WATCH);
    terminal.shows(&["/151"]).press(HOME).shows(&["▒@ •", "• ▸"]).lacks("◂");
    terminal.press(END).shows(&["◂", "round 151/151"]).lacks("▒@");
}

#[test]
fn a_scripts_words_cannot_steer_the_terminal() {
    let sandbox = corridor("// \x1b[?1049l\nfn turn(me) { print(\"\\x1b[?1049l\"); throw \"\\x1b[?1049l\" }");
    let mut terminal = Terminal::start(&sandbox, WATCH);
    terminal
        .shows(&["Error", "\\u{1b}[?1049l", "round 1/1"])
        .press("f")
        .shows(&["» \\u{1b}[?1049l", "// \\u{1b}"]);
    assert!(terminal.screen().alternate_screen());
}

#[test]
fn a_dumb_terminal_gets_plain_text() {
    let sandbox = corridor(WALKER);
    let mut terminal = Terminal::with_environment(&sandbox, WATCH, &[("TERM", "dumb")]);
    assert!(!terminal.shows(&["a.rhai: 1 of 1 level cleared"]).screen().alternate_screen());
}
