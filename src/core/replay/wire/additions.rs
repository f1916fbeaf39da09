//! What format 2 stores after the contents of format 1: the level's goal, and the cues.

use serde::{Deserialize, Serialize};

use super::frozen::{Frozen, twin};
use super::scene::Text;
use crate::core::{engine, replay};

#[derive(Serialize, Deserialize)]
pub struct Additions {
    goal: Option<AgainstGoal>,
    /// By frame.
    cues: Vec<Vec<Cue>>,
}

impl Additions {
    pub fn of(replay: &replay::Replay) -> Self {
        let cues = replay.frames().iter().map(|frame| Frozen::freeze(&frame.cues));
        Self { goal: Frozen::freeze(&replay.goal), cues: cues.collect() }
    }

    pub fn add_to(self, replay: &mut replay::Replay) {
        replay.goal = self.goal.thaw();
        let frames = replay.record.recording.iter_mut().flat_map(|recording| &mut recording.frames);
        frames.zip(self.cues).for_each(|(frame, cues)| frame.cues = cues.thaw());
    }
}

twin!(struct AgainstGoal of replay::AgainstGoal {
    goal: String,
    is_by_score: bool,
    shortfall: Option<String>,
    level: Option<LevelSummary>,
});
twin!(struct LevelSummary of replay::LevelSummary {
    goal: String,
    result: String,
    cleared: bool,
    star: bool,
    star_goal: Option<String>,
});

twin!(struct Spot of engine::Spot { panel: usize, item: usize });
twin!(enum Place of engine::Place { Square { x: i32, y: i32 }, Spot(spot: Spot) });
twin!(enum Cue of engine::Cue {
    Move { from: Place, to: Place },
    Bump { from: Place, to: Place },
    Strike { from: Place, to: Place },
    Shoot { from: Place, to: Place, missile: String },
    Blast { at: Place, reach: u16 },
    Arrive { at: Place },
    Hurt { at: Place, amount: i64 },
    Heal { at: Place, amount: i64 },
    Dodge { at: Place },
    Block { at: Place },
    Say { at: Place, text: Text },
    Fall { at: Place },
    Leave { at: Place },
});
