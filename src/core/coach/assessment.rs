//! The coach's verdict on a trial, as JSON and as text. Fields may be added, and are never taken away.

use std::fmt;

use serde::Serialize;

use crate::core::text;

/// How well a script plays a one-player level, judged move by move against perfect play.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Assessment {
    /// The matches judged.
    pub matches: u32,
    /// The match in which the script faulted, if it did. That one and those after it are not judged.
    pub fault_seed: Option<u64>,
    /// The mean score of perfect play.
    pub optimum: f64,
    /// The script's mean score with the luck taken out: the optimum less its mean loss in a match.
    pub strength: Option<Estimate>,
    /// The plain mean of its scores.
    pub score: Option<Estimate>,
    /// The moves judged.
    pub decisions: u64,
    /// Those of them that lost nothing.
    pub best_moves: u64,
    /// The costliest moves, worst first.
    pub mistakes: Vec<Mistake>,
    /// The source lines whose actions lose most, worst first.
    pub lines: Vec<CostlyLine>,
}

/// A mean over the matches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Unknown after a single match.
    pub standard_error: Option<f64>,
}

/// One move that lost points.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mistake {
    /// The seed of its match.
    pub seed: u64,
    /// The round, from 1.
    pub round: u32,
    /// What the script faced, in a few words.
    pub situation: String,
    /// The script's action.
    pub played: String,
    /// A best action.
    pub best: String,
    /// The expected points lost.
    pub loss: f64,
    /// The file that built the action.
    pub file: Option<String>,
    /// The line that built the action.
    pub line: Option<u32>,
}

/// A source line that builds losing actions.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CostlyLine {
    /// The script or one of its imports.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The expected points that its actions lose in a match.
    pub mean_loss: f64,
}

/// Whole lines, indented to stand under a heading that names the level.
impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(seed) = self.fault_seed {
            writeln!(f, "  The script faults on seed {seed}; only the matches before that are judged.")?;
        }
        let (Some(strength), Some(score)) = (self.strength, self.score) else { return Ok(()) };
        writeln!(f, "  Strength    {strength} with the luck taken out; perfect play is {:.2}", self.optimum)?;
        writeln!(f, "  Mean score  {score} in {}", text::count(self.matches, "match"))?;
        writeln!(f, "  Best moves  {} of {}", text::grouped(self.best_moves), text::grouped(self.decisions))?;
        section(f, "Costliest moves, in expected points:", &self.mistakes)?;
        section(f, "Costliest lines, in expected points a match:", &self.lines)
    }
}

fn section(f: &mut fmt::Formatter<'_>, heading: &str, items: &[impl fmt::Display]) -> fmt::Result {
    if !items.is_empty() {
        writeln!(f, "  {heading}")?;
    }
    items.iter().try_for_each(|item| writeln!(f, "  {item}"))
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}", self.mean)?;
        self.standard_error.iter().try_for_each(|error| write!(f, " ± {error:.2}"))
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, round, situation, played, best, loss, .. } = self;
        write!(f, "{loss:>7.2}  seed {seed}, round {round}: {situation}\n{:11}played `{played}`", "")?;
        if let (Some(file), Some(line)) = (&self.file, self.line) {
            write!(f, " at {}:{line}", text::printable_line(file))?;
        }
        write!(f, "; best is `{best}`")
    }
}

impl fmt::Display for CostlyLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>7.2}  {}:{}", self.mean_loss, text::printable_line(&self.file), self.line)
    }
}
