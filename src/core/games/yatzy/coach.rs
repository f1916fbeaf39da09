//! Judges each decision of a solitaire game against the solver.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::action::Action;
use super::rules::{Player, REROLLS};
use super::scoring::Boxes;
use super::solver::{Outlook, Solution};
use crate::core::engine::{Advice, Coach, Resources, Seat, Seed};

/// Equally good moves can differ by this much, from rounding.
const TIE: f64 = 1e-9;

type SharedSolution = Arc<OnceLock<Solution>>;

/// The card asked about last. Its levels share one solution, even where no cache can be written.
static LATEST: Mutex<Option<(Boxes, SharedSolution)>> = Mutex::new(None);

pub struct ExactCoach {
    boxes: Boxes,
    resources: &'static dyn Resources,
    solution: SharedSolution,
}

impl ExactCoach {
    pub fn new(boxes: Boxes, resources: &'static dyn Resources) -> Self {
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|(solved, _)| *solved != boxes);
        let (_, solution) = latest.get_or_insert_with(|| (boxes, Arc::default()));
        Self { boxes, resources, solution: Arc::clone(solution) }
    }

    fn solution(&self) -> &Solution {
        self.solution.get_or_init(|| Solution::obtain(self.boxes, self.resources))
    }
}

impl Coach for ExactCoach {
    fn optimum(&self) -> f64 {
        self.solution().optimum()
    }

    /// Stops at the first action that the rules refuse.
    fn review(&self, seed: Seed, actions: &[&str]) -> Vec<Advice> {
        let mut player = Player::new(self.boxes, seed, Seat(0));
        let mut outlook = self.solution().outlook(&player.card);
        let mut advice = Vec::with_capacity(actions.len());
        for action in actions.iter().map_while(|text| text.parse().ok()) {
            if player.card.open.is_empty() || player.check(action).is_err() {
                break;
            }
            advice.push(judge(&outlook, &player, action));
            player.play(action);
            if player.hand.rolls_left == REROLLS && !player.card.open.is_empty() {
                outlook = self.solution().outlook(&player.card);
            }
        }
        advice
    }
}

fn judge(outlook: &Outlook, player: &Player, played: Action) -> Advice {
    let Player { card, hand, .. } = player;
    let best = outlook.best(*hand);
    let loss = outlook.value(*hand, best) - outlook.value(*hand, played);
    let (best, loss) = if loss > TIE { (best, loss) } else { (played, 0.0) };
    Advice {
        round: card.filled().count() as u32 + 1,
        situation: hand.to_string(),
        played: played.to_string(),
        best: best.to_string(),
        loss,
    }
}
