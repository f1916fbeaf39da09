//! A replay as plain text, for a pipe or a file.

use std::io::{self, Write};

use super::Replay;
use crate::engine::{Actor, Call, Seat};
use crate::text::printable_line;

impl Replay {
    pub fn write_transcript(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut line = |text: String| writeln!(out, "{}", printable_line(&text));
        let record = &self.record;
        line(format!("{} (pack {}, level {}, seed {})", self.title, self.pack, self.level, record.seed))?;
        for (seat, name) in Seat::all(self.players.len()).zip(&self.players) {
            line(format!("{seat}: {name}"))?;
        }
        let mut round = 0;
        for frame in self.frames() {
            if frame.round != round {
                round = frame.round;
                line(String::new())?;
                line(format!("Round {round}"))?;
            }
            for call in &frame.calls {
                self.deed(call).map_or(Ok(()), &mut line)?;
                for printed in call.prints.iter().flat_map(|text| text.lines()) {
                    line(format!("    | {printed}"))?;
                }
            }
            frame.events.iter().try_for_each(|event| line(format!("    {}", event.text)))?;
        }
        line(String::new())?;
        line(self.verdict())?;
        if let Some(fault) = record.fault() {
            let place = fault.location.as_ref().map_or_else(String::new, |place| format!("{place}: "));
            line(format!("{place}{fault}"))?;
        }
        record.explanation.iter().try_for_each(|why| line(format!("Why: {why}")))
    }

    /// Who did what, and from which line. Nothing for a call that left no trace, as `init` usually does.
    fn deed(&self, call: &Call) -> Option<String> {
        let action = match &call.action {
            Some(action) => action.clone(),
            None if call.faulted => format!("a fault in {}", call.decision),
            None if call.prints.is_empty() => return None,
            None => call.decision.clone(),
        };
        let script = self.script.as_ref().filter(|_| call.actor == Actor::Seat(self.record.viewer));
        let place = script.zip(call.origin).map_or_else(String::new, |(script, origin)| match origin.file {
            0 => format!("  (line {})", origin.line),
            file => format!("  ({}, line {})", script.files[usize::from(file)].name, origin.line),
        });
        Some(format!("  {}: {action}{place}", self.name_of(call.actor)))
    }
}
