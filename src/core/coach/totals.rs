//! Adds up the advice on any number of matches. Only the script's length bounds its memory.

use std::collections::BTreeMap;

use super::assessment::{Assessment, CostlyLine, Estimate, Mistake};
use super::sample::Sample;
use crate::core::engine::{Advice, Origin, Seed};
use crate::core::script::Script;

const MISTAKES_LISTED: usize = 5;
const LINES_LISTED: usize = 3;

#[derive(Default)]
pub struct Totals {
    optimum: f64,
    scores: Sample,
    /// For each match, the optimum less its losses. Its mean is that of the scores, without the dice's noise.
    strengths: Sample,
    decisions: u64,
    best_moves: u64,
    /// Costliest first, and earliest first among equals.
    mistakes: Vec<(Seed, Advice, Option<Origin>)>,
    /// The points lost, by the file and line that built the action.
    lines: BTreeMap<(u16, u32), f64>,
    fault_seed: Option<Seed>,
}

impl Totals {
    pub fn new(optimum: f64) -> Self {
        Self { optimum, ..Self::default() }
    }

    pub fn add(&mut self, seed: Seed, score: i64, turns: impl Iterator<Item = (Advice, Option<Origin>)>) {
        let mut strength = self.optimum;
        for (advice, origin) in turns {
            self.decisions += 1;
            if advice.loss == 0.0 {
                self.best_moves += 1;
                continue;
            }
            strength -= advice.loss;
            if let Some(origin) = origin {
                *self.lines.entry((origin.file, origin.line)).or_default() += advice.loss;
            }
            let rank = self.mistakes.partition_point(|(_, worse, _)| worse.loss >= advice.loss);
            self.mistakes.insert(rank, (seed, advice, origin));
            self.mistakes.truncate(MISTAKES_LISTED);
        }
        self.scores.add(score as f64);
        self.strengths.add(strength);
    }

    pub fn stop_at(&mut self, fault_seed: Seed) {
        self.fault_seed = Some(fault_seed);
    }

    pub fn assessment(self, script: &Script) -> Assessment {
        let matches = self.scores.count();
        let mut lines = Vec::from_iter(self.lines);
        lines.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let lines = lines.into_iter().take(LINES_LISTED).map(|((file, line), loss)| CostlyLine {
            file: script.locate(Origin { file, line, column: 1 }).file,
            line,
            mean_loss: rounded(loss / f64::from(matches)),
        });
        let mistakes = self.mistakes.into_iter().map(|(seed, advice, origin)| Mistake {
            seed: seed.0,
            round: advice.round,
            situation: advice.situation,
            played: advice.played,
            best: advice.best,
            loss: rounded(advice.loss),
            file: origin.map(|origin| script.locate(origin).file),
            line: origin.map(|origin| origin.line),
        });
        Assessment {
            matches,
            fault_seed: self.fault_seed.map(|seed| seed.0),
            optimum: rounded(self.optimum),
            strength: estimate(self.strengths),
            score: estimate(self.scores),
            decisions: self.decisions,
            best_moves: self.best_moves,
            mistakes: mistakes.collect(),
            lines: lines.collect(),
        }
    }
}

fn estimate(sample: Sample) -> Option<Estimate> {
    Some(Estimate { mean: rounded(sample.mean()?), standard_error: sample.standard_error().map(rounded) })
}

/// To four decimals: the digits beyond are the arithmetic's, not the game's.
fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}
