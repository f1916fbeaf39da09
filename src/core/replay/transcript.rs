//! A replay as plain text, for a pipe or a file.

use super::Replay;
use crate::core::engine::{Actor, Call, Decision, FaultKind};
use crate::core::script::diagnostic;
use crate::core::text::{grouped, printable_line};

impl Replay {
    /// Safe to print.
    pub fn transcript(&self) -> String {
        let record = &self.record;
        let mut lines = vec![format!(
            "{} (pack {}, level {}, seed {})",
            self.heading(),
            self.pack,
            self.level,
            record.seed
        )];
        let mut round = 0;
        for frame in self.frames() {
            let (gap_note, events) = frame.events.split_at(frame.follows_gap().into());
            lines.extend(gap_note.iter().flat_map(|note| [String::new(), note.text.clone()]));
            if frame.round != round {
                round = frame.round;
                lines.extend([String::new(), format!("Round {round}")]);
            }
            for call in frame.calls.iter().filter(|call| call.has_news() || call.faulted) {
                lines.push(self.deed(call));
                lines.extend(
                    call.prints.iter().flat_map(|text| text.lines()).map(|line| format!("    | {line}")),
                );
            }
            lines.extend(events.iter().map(|event| format!("    {}", event.text)));
        }
        lines.extend([String::new(), self.verdict()]);
        lines.extend(record.cost.map(|cost| format!("The script used {}.", cost.summary())));
        lines.extend(record.fault().map(|fault| match &fault.location {
            Some(place) => format!("{place}: {fault}"),
            None => fault.to_string(),
        }));
        let calls = record.fault().into_iter().flat_map(|fault| diagnostic::chain(&fault.calls));
        lines.extend(calls.map(|call| format!("  {call}")));
        lines.extend(record.explanation.iter().map(|why| format!("Why: {why}")));
        lines.extend(self.goal.iter().flat_map(|goal| &goal.level).map(|level| {
            let verdict = if level.cleared { "cleared" } else { "not cleared" };
            format!("Level {verdict}. Goal: {}. Result: {}.", level.goal, level.result)
        }));
        lines.iter().map(|line| printable_line(line) + "\n").collect()
    }

    /// Who did what, and from which line.
    fn deed(&self, call: &Call) -> String {
        let action = match &call.action {
            Some(action) => action.clone(),
            // Every script is started in the call named `init`, whether or not it has such a function.
            None if call.faulted && call.decision == Decision::INIT.name => {
                match self.record.fault_of(call.actor).map(|fault| fault.kind) {
                    Some(FaultKind::Syntax) => "the script does not compile".to_owned(),
                    _ => "a fault before the first round".to_owned(),
                }
            }
            None if call.faulted => format!("a fault in {}", call.decision),
            None => call.decision.clone(),
        };
        let script = self.script.as_ref().filter(|_| call.actor == Actor::Seat(self.record.viewer));
        let place = script.zip(call.origin).map_or_else(String::new, |(script, origin)| match origin.file {
            0 => format!("  (line {})", origin.line),
            file => format!("  ({}, line {})", script.files[usize::from(file)].name, origin.line),
        });
        let ops = call.ops.map_or_else(String::new, |ops| format!("  {} ops", grouped(ops)));
        format!("  {}: {action}{place}{ops}", self.name_of(call.actor))
    }
}
