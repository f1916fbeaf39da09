//! The console: Rhai typed at one call of a match.
//!
//! A worker keeps nothing between two lines. For each, it plays the match up to the call, runs the earlier
//! lines again in silence, and then runs the new one. So a console survives a line that kills its worker.

use std::cell::Cell;

use super::protocol::{ConsoleAnswer, ConsoleLine};
use super::supervisor::Supervised;
use crate::core::engine::{Chosen, Fault, FaultKind, Notes, Player, Question};
use crate::core::script::{Bindings, Checkpoint, Scripted};

impl ConsoleAnswer {
    pub(super) fn unreached() -> Self {
        let fault = Fault::new(FaultKind::Runtime, "the match ends before this turn");
        Self { output: Err(fault.into()), keep: false, function: None, variables: Vec::new() }
    }
}

/// How far the console has got with a line.
#[derive(Default)]
pub(super) enum Progress {
    #[default]
    Unreached,
    /// The call faults, so the match must be played again to catch its variables.
    Again(Checkpoint),
    Answered(ConsoleAnswer),
}

/// Lets a script play up to one of its calls, and answers the line there.
pub(super) struct Console<'a> {
    pub script: Supervised<'a>,
    pub line: &'a ConsoleLine,
    pub calls_made: u32,
    pub checkpoint: Option<Checkpoint>,
    pub progress: &'a Cell<Progress>,
}

impl Console<'_> {
    fn answer<G: Scripted>(&mut self, question: &Question<'_, G>) -> Progress {
        let inspected = self.script.call(|script| Ok(script.inspect(question, self.checkpoint)));
        // A call that kills its worker is not run at all, and so has no variables.
        let mut bindings = match inspected.unwrap_or_else(|_| Ok(Bindings::default())) {
            Ok(bindings) => bindings,
            Err(checkpoint) => return Progress::Again(checkpoint),
        };
        let ConsoleLine { earlier, code, .. } = self.line;
        let mut run =
            |code: &str| self.script.call(|script| script.evaluate::<G>(code, &mut bindings, question.view));
        // A line that worked at one turn may fail at another, which is no fault of the new line.
        earlier.iter().for_each(|code| drop(run(code)));
        let output = run(code);
        let variables = self.script.call(|script| Ok(script.list(&mut bindings))).unwrap_or_default();
        let function = bindings.function.take();
        // Freeing a deeply nested value can kill the worker too, and then the next one leaves it unfreed.
        let mut bindings = std::mem::ManuallyDrop::new(bindings);
        let _ = self.script.call(|script| {
            script.release_bindings(std::mem::take(&mut *bindings));
            Ok(())
        });
        let keep = output.is_ok() && (code.contains(['=', '(']) || code.contains("let"));
        Progress::Answered(ConsoleAnswer { output, keep, function, variables })
    }
}

impl<G: Scripted> Player<G> for Console<'_> {
    fn decide(
        &mut self,
        question: &Question<'_, G>,
        notes: &mut Notes,
    ) -> Result<Option<Chosen<G::Action>>, Box<Fault>> {
        if self.calls_made < self.line.call {
            self.calls_made += 1;
            return self.script.decide(question, notes);
        }
        self.progress.set(self.answer(question));
        // A fault is the one way for a player to leave a match.
        Err(Fault::new(FaultKind::Runtime, "the console has its answer").into())
    }
}
