//! Trying Rhai at the turn on show. Each question replays the match up to there, so it changes nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};

use super::News;
use super::showing::Showing;
use crate::core::engine::{Fault, FaultKind};
use crate::core::judge::Trial;
use crate::host::runner::Runner;
use crate::tui::lines::{self, Line, indented, span, wrapped};
use crate::tui::prompt::Prompt;
use crate::tui::style::{BAD, KEY, MUTED, PLAIN};
use crate::tui::terminal::{BackgroundTask, Post};
use crate::tui::viewer::highlighted;

const EXCHANGES_KEPT: usize = 100;
const WELCOME: &str = "Try any Rhai here. `me` and `this` are as they were when the turn on show began, and your \
    own functions can be called. Nothing that you type changes the match.";

#[derive(Default)]
pub struct Console {
    pub prompt: Prompt,
    is_open: bool,
    exchanges: VecDeque<Exchange>,
    asking: BackgroundTask,
}

struct Exchange {
    round: u32,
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
        self.exchanges.push_back(Exchange { round: turn.call.round, code: code.clone(), answer: None });
        // The console finds a turn by counting those before it.
        if showing.playback.follows_gap(&turn) {
            let fault = Fault::new(
                FaultKind::Limit,
                "the console can't reach a turn after the rounds that the replay skips",
            );
            return self.answer(Err(fault.help("go back to an earlier turn, or use `print`").into()));
        }
        let (runner, trial, seed, call) = (Arc::clone(runner), trial.clone(), showing.seed, turn.number);
        self.asking = BackgroundTask::start(post, move |post, cancel| {
            post.send(
                runner.evaluate(&trial, seed, call, &code, cancel).map_or_else(News::Failed, News::Answered),
            );
        });
    }

    pub fn answer(&mut self, answer: Result<Vec<String>, Box<Fault>>) {
        if let Some(exchange) = self.exchanges.back_mut() {
            exchange.answer = Some(answer);
        }
    }

    pub fn lines(&self, width: usize) -> Vec<Line> {
        if self.exchanges.is_empty() {
            return lines::prose(WELCOME, width);
        }
        let mut lines = Vec::new();
        for Exchange { round, code, answer } in &self.exchanges {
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
        lines
    }
}
