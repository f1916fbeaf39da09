//! The coach's page: its view of the turn on show, of the match, and of the whole level.

use std::sync::Arc;

use super::News;
use crate::core::coach::{Adviser, Assessment};
use crate::core::engine::{Advice, Decision, Seed};
use crate::core::judge::Trial;
use crate::host::coach;
use crate::host::runner::Runner;
use crate::tui::lines::{self, Line, line, span, wrapped};
use crate::tui::style::{BAD, GOOD, MUTED, PLAIN, STRONG};
use crate::tui::terminal::{BackgroundTask, Post};
use crate::tui::viewer::Playback;

pub enum Review {
    /// By turn.
    Match(Vec<Advice>),
    Level(Box<Assessment>),
}

#[derive(Default)]
pub struct Coaching {
    adviser: Option<Arc<Adviser>>,
    advice: Option<Vec<Advice>>,
    assessment: Option<Box<Assessment>>,
    /// The match that was last asked about.
    seed: Option<Seed>,
    errands: [BackgroundTask; 2],
}

impl Coaching {
    pub fn is_offered(&self) -> bool {
        self.adviser.is_some()
    }

    /// Asks about one match and, the first time, about the whole trial. Another trial needs a new `Coaching`.
    pub fn consult(&mut self, trial: &Trial, seed: Seed, runner: &Arc<Runner>, post: &Post<News>) {
        let first_time = self.seed.is_none();
        if self.seed.replace(seed) == Some(seed) {
            return;
        }
        if first_time {
            self.adviser = coach::adviser(trial).map(Arc::new);
        }
        let Some(adviser) = &self.adviser else { return };
        let shared = || (Arc::clone(adviser), Arc::clone(runner));

        let ((adviser, runner), trial) = (shared(), trial.clone());
        self.advice = None;
        self.errands[0] = BackgroundTask::start(post, move |post, cancel| {
            let advice = runner
                .record_match(&trial, seed, cancel)
                .map(|record| Review::Match(adviser.review(&record)));
            post.send(advice.map_or_else(News::Failed, News::Advised));
        });
        if first_time {
            let (adviser, runner) = shared();
            self.errands[1] = BackgroundTask::start(post, move |post, cancel| {
                let assessment = coach::assess(&adviser, &runner, cancel)
                    .map(|assessment| Review::Level(assessment.into()));
                post.send(assessment.map_or_else(News::Failed, News::Advised));
            });
        }
    }

    pub fn hear(&mut self, review: Review) {
        match review {
            Review::Match(advice) => self.advice = Some(advice),
            Review::Level(assessment) => self.assessment = Some(assessment),
        }
    }

    /// On the turn on show.
    pub fn remark(&self, playback: &Playback) -> Option<Line> {
        let is_turn = |name: &str| name == Decision::TURN.name;
        let shown = playback.turn().filter(|turn| is_turn(&turn.call.decision))?;
        let earlier = playback.turns().take(shown.number).filter(|turn| is_turn(&turn.call.decision));
        let mut remark = match &self.advice {
            Some(advice) => judgement(advice.get(earlier.count())?),
            None => line("working out perfect play…", MUTED),
        };
        remark.spans.insert(0, span("Coach: ", MUTED));
        Some(remark)
    }

    pub fn lines(&self, width: usize) -> Vec<Line> {
        let Some(advice) = &self.advice else {
            return vec![line("The coach is working out perfect play…", MUTED)];
        };
        let mut lines = Vec::new();
        if let Some(assessment) = &self.assessment {
            lines.push(line("This level", STRONG));
            lines.extend(lines::paragraphs(&assessment.to_string(), PLAIN, width));
        }
        let loss = advice.iter().fold(0.0, |loss, advice| loss + advice.loss);
        lines.push(line(format!("This match gives away {loss:.2} expected points"), STRONG));
        for advice in advice.iter().filter(|advice| advice.loss > 0.0) {
            let mut entry = line(format!("  round {}, {}: ", advice.round, advice.situation), MUTED);
            entry.extend(judgement(advice));
            lines.extend(wrapped(entry, width, 4));
        }
        lines
    }
}

fn judgement(Advice { played, best, loss, .. }: &Advice) -> Line {
    if *loss == 0.0 {
        return vec![span(played, STRONG), span(" is a best move", GOOD)].into();
    }
    let loses = span(format!(" loses {loss:.2}"), BAD);
    vec![span(played, STRONG), loses, span("; best is ", PLAIN), span(best, STRONG)].into()
}
