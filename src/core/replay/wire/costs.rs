//! What format 3 stores after the contents of format 2: the operations of the viewer's script.

use serde::{Deserialize, Serialize};

use super::frozen::{Frozen, twin};
use crate::core::{engine, replay};

#[derive(Default, Serialize, Deserialize)]
pub struct Costs {
    of_match: Option<Cost>,
    /// For each of the viewer's calls.
    of_calls: Vec<Option<u64>>,
}

impl Costs {
    pub fn of(replay: &replay::Replay) -> Self {
        let record = &replay.record;
        Self {
            of_match: Frozen::freeze(&record.cost),
            of_calls: record.calls().map(|call| call.ops).collect(),
        }
    }

    /// Also numbers the calls, which no format stores.
    pub fn add_to(self, replay: &mut replay::Replay) {
        let record = &mut replay.record;
        record.cost = self.of_match.thaw();
        let viewer = engine::Actor::Seat(record.viewer);
        let frames = record.recording.iter_mut().flat_map(|recording| &mut recording.frames);
        let calls = frames.flat_map(|frame| &mut frame.calls).filter(|call| call.actor == viewer);
        let mut ops = self.of_calls.into_iter();
        for (number, call) in (0..).zip(calls) {
            (call.number, call.ops) = (number, ops.next().flatten());
        }
    }
}

twin!(struct Cost of engine::Cost { ops: u64, peak_ops: u64, turn_limit: u64, match_limit: u64 });
