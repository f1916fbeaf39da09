//! Results go to stdout, and everything else to stderr. Colour is kept only on a terminal that wants it.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::core::error::{Error, Result};
use crate::core::pack::{Built, Pack, Problem};
use crate::core::script::diagnostic::{self, Severity};
use crate::core::style::BAD;
use crate::core::text;

/// Users' text in it must already be printable. A closed pipe is not an error.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    delivered(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    let mut stdout = io::BufWriter::new(io::stdout().lock());
    delivered(write_json(&mut stdout, value).and_then(|()| stdout.flush()))
}

/// One line of JSON, in which no character can steer a terminal.
pub fn write_json(to: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    struct Inert;
    impl serde_json::ser::Formatter for Inert {
        fn write_string_fragment<W: Write + ?Sized>(&mut self, to: &mut W, fragment: &str) -> io::Result<()> {
            fragment.split_inclusive(text::steers_terminal).try_for_each(|piece| {
                match piece.chars().next_back() {
                    Some(last) if text::steers_terminal(last) => {
                        write!(to, "{}\\u{:04x}", &piece[..piece.len() - last.len_utf8()], u32::from(last))
                    }
                    _ => to.write_all(piece.as_bytes()),
                }
            })
        }
    }
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut *to, Inert))?;
    writeln!(to)
}

/// A line or more on stderr. Users' text in it must already be printable.
pub fn note(text: &str) {
    if !text.is_empty() {
        let _ = writeln!(anstream::stderr(), "{}", text.strip_suffix('\n').unwrap_or(text));
    }
}

/// An error as it is shown on stderr.
pub fn describe(error: &Error) -> String {
    let bold = BAD.bold();
    match error {
        Error::Pack(problems) => {
            problems.iter().map(|problem| describe_problem(problem, Severity::Error)).collect()
        }
        Error::Internal(message) => format!(
            "{bold}error{bold:#}: {}\nThis is a fault in rhaid, not in your script. Please report it, with the command that you ran.",
            text::printable(message)
        ),
        _ => format!("{bold}error{bold:#}: {}", text::printable(&error.to_string())),
    }
}

pub fn describe_problem(problem: &Problem, severity: Severity) -> String {
    diagnostic::render(&problem.fault, severity, problem.source.as_deref(), true) + "\n"
}

/// A bar on stderr, drawn only on a terminal, that clears itself when dropped.
pub fn progress_bar(steps: u64, unit: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(&format!("{{bar:30}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left"));
    ProgressBar::new(steps).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

fn delivered(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::input(format!("can't write the results: {error}")))
        }
        _ => Ok(()),
    }
}

/// `crypt 1.0.0 (dungeon, 3 levels)`, safe for a terminal.
pub fn describe_pack(pack: &Pack) -> String {
    let version = pack.version.as_ref().map_or_else(String::new, |version| format!(" {version}"));
    let levels = text::count(pack.levels.len(), "level");
    text::printable_line(&format!("{}{version} ({}, {levels})", pack.name, pack.game))
}

/// What an author should know before sharing a build. `holder` names what the build was written into.
pub fn warn_of_flaws(pack: &Pack, built: &Built, holder: &str) {
    pack.flaws.iter().for_each(|flaw| note(&describe_problem(flaw, Severity::Warning)));
    for path in &built.leaked_solutions {
        let path = text::printable_line(path.as_str());
        note(&format!(
            "warning: the solution {path} is in the {holder}, because the starter or a level needs that file"
        ));
    }
    for path in &built.leaked_markers {
        let path = text::printable_line(path.as_str());
        note(&format!(
            "warning: {path} marks a hidden level, and is in the {holder} because a visible level needs that file"
        ));
    }
}
