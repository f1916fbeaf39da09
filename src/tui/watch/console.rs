//! Trying Rhai at the turn on show. Each question replays the match up to there, so it changes nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};

use super::News;
use super::showing::Showing;
use crate::core::engine::{Fault, Seed};
use crate::core::judge::Trial;
use crate::core::script::Variable;
use crate::core::text;
use crate::core::worker::{ConsoleAnswer, ConsoleLine};
use crate::host::runner::Runner;
use crate::tui::lines::{self, Line, indented, span, wrapped};
use crate::tui::prompt::Prompt;
use crate::tui::style::{ACCENT, BAD, KEY, MUTED, PLAIN};
use crate::tui::terminal::{BackgroundTask, Post};
use crate::tui::viewer::highlighted;

const EXCHANGES_KEPT: usize = 100;
/// How many of the lines that make or change variables are run again for each new one.
const LINES_KEPT: usize = 200;
/// The most rows that the list of variables takes.
const VARIABLE_ROWS: usize = 3;
const WELCOME: &str = "Try any Rhai here. `me` and `this` are as the turn began, and its variables as it ended. \
    Your own `let`s are kept, and nothing changes the match.";

#[derive(Default)]
pub struct Console {
    pub prompt: Prompt,
    is_open: bool,
    exchanges: VecDeque<Exchange>,
    /// The lines that made the console's own variables.
    earlier: Vec<String>,
    asking: BackgroundTask,
    listing: BackgroundTask,
    /// The match and the call whose variables are shown or awaited.
    listed_at: Option<(Seed, u32)>,
    /// With the name of their function.
    variables: Option<(Option<String>, Vec<Variable>)>,
}

struct Exchange {
    round: u32,
    /// The match and the call.
    at: (Seed, u32),
    code: String,
    /// What it printed and then its value.
    answer: Option<Result<Vec<String>, Box<Fault>>>,
}

impl Console {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn has_been_used(&self) -> bool {
        self.is_open || !self.exchanges.is_empty()
    }

    pub fn open(&mut self) {
        self.is_open = true;
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    /// Pages can be turned meanwhile, and with nothing typed the arrows still step.
    pub fn takes(&self, key: KeyEvent) -> bool {
        self.is_open
            && match key.code {
                KeyCode::Tab | KeyCode::BackTab | KeyCode::PageUp | KeyCode::PageDown => false,
                KeyCode::Left | KeyCode::Right => !self.prompt.is_empty(),
                _ => true,
            }
    }

    /// Returns the code when it is entered.
    pub fn key(&mut self, key: KeyEvent) -> Option<String> {
        self.is_open = key.code != KeyCode::Esc;
        self.prompt.key(key)
    }

    pub fn paste(&mut self, text: &str) {
        if self.is_open {
            self.prompt.insert(text);
        }
    }

    pub fn ask(
        &mut self,
        code: String,
        trial: &Trial,
        showing: &Showing,
        runner: &Arc<Runner>,
        post: &Post<News>,
    ) {
        let Some(turn) = showing.playback.turn() else { return };
        if self.exchanges.len() == EXCHANGES_KEPT {
            self.exchanges.pop_front();
        }
        let at = (showing.seed, turn.call.number);
        self.exchanges.push_back(Exchange { round: turn.call.round, at, code: code.clone(), answer: None });
        let line = ConsoleLine { call: turn.call.number, earlier: self.earlier.clone(), code };
        // The answer brings the variables with it.
        (self.listing, self.listed_at) = (BackgroundTask::default(), Some(at));
        self.asking = evaluate(trial, showing.seed, line, runner, post, News::Answered);
    }

    /// Fetches the variables of the turn on show, if that is another than before.
    pub fn look(&mut self, trial: &Trial, showing: &Showing, runner: &Arc<Runner>, post: &Post<News>) {
        let turn =
            showing.playback.turn().filter(|_| showing.playback.is_paused() || showing.playback.is_over());
        let at = turn.map(|turn| (showing.seed, turn.call.number));
        if at == self.listed_at {
            return;
        }
        self.forget_variables();
        let Some((seed, call)) = at else { return };
        let line = ConsoleLine { call, earlier: self.earlier.clone(), code: String::new() };
        (self.listing, self.listed_at) = (evaluate(trial, seed, line, runner, post, News::Listed), at);
    }

    pub fn forget_variables(&mut self) {
        (self.listing, self.listed_at, self.variables) = (BackgroundTask::default(), None, None);
    }

    pub fn list(&mut self, answer: ConsoleAnswer) {
        self.variables = Some((answer.function, answer.variables));
    }

    pub fn answer(&mut self, answer: ConsoleAnswer) {
        let Some(exchange) = self.exchanges.back_mut() else { return };
        exchange.answer = Some(answer.output.clone());
        self.earlier.extend(answer.keep.then(|| exchange.code.clone()));
        self.earlier.drain(..self.earlier.len().saturating_sub(LINES_KEPT));
        if self.listed_at == Some(exchange.at) {
            self.list(answer);
        } else {
            // The user has stepped on meanwhile, to a turn whose list lacks what this line made.
            self.forget_variables();
        }
    }

    /// The variables' names and values, in a few rows.
    fn variable_lines(&self, width: usize) -> Vec<Line> {
        let Some((function, variables)) = self.variables.as_ref().filter(|(_, all)| !all.is_empty()) else {
            return Vec::new();
        };
        let heading = function.as_ref().map_or("variables:".to_owned(), |function| format!("in {function}:"));
        // Short values leave room for every name, and a whole value is only a line away.
        let room = (VARIABLE_ROWS * width / variables.len()).saturating_sub(12).max(8);
        let mut row = lines::line(heading, MUTED);
        for Variable { name, value } in variables {
            row.extend([
                span(format!(" {name}"), ACCENT),
                span(format!("={} ", text::shortened(value, room)), MUTED),
            ]);
        }
        let mut rows = wrapped(lines::clipped(row, VARIABLE_ROWS * width), width, 2);
        rows.truncate(VARIABLE_ROWS + 1);
        rows
    }

    pub fn lines(&self, width: usize) -> Vec<Line> {
        let mut lines = if self.exchanges.is_empty() { lines::prose(WELCOME, width) } else { Vec::new() };
        for Exchange { round, code, answer, .. } in &self.exchanges {
            let mut question = highlighted(code);
            question.spans.splice(0..0, [span(format!("round {round}"), MUTED), span("> ", KEY)]);
            lines.extend(wrapped(question, width, 4));
            let (text, style) = match answer {
                Some(Ok(output)) => (output.join("\n"), PLAIN),
                Some(Err(fault)) => (format!("✗ {fault}"), BAD),
                None => ("…".to_owned(), MUTED),
            };
            lines.extend(
                lines::paragraphs(&text, style, width.saturating_sub(2))
                    .into_iter()
                    .map(|line| indented(2, line)),
            );
        }
        lines.extend(self.variable_lines(width));
        lines
    }
}

fn evaluate(
    trial: &Trial,
    seed: Seed,
    line: ConsoleLine,
    runner: &Arc<Runner>,
    post: &Post<News>,
    news: fn(ConsoleAnswer) -> News,
) -> BackgroundTask {
    let (runner, trial) = (Arc::clone(runner), trial.clone());
    BackgroundTask::start(post, move |post, cancel| {
        post.send(runner.evaluate(&trial, seed, line, cancel).map_or_else(News::Failed, news));
    })
}
