//! What a host and its workers say to each other, and how a message is written as bytes.

use std::io::{self, Read, Write};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::core::editor::{Answer, Query};
use crate::core::engine::{Controls, Fault, Frame, Pick, Record, Seed};
use crate::core::games::GameId;
use crate::core::judge::Trial;
use crate::core::pack::Rules;
use crate::core::script::{Findings, Limits, Script, Variable};

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    Job(Box<Job>),
    Check { game: GameId, script: Arc<Script>, levels: Vec<Arc<Rules>> },
    Input(Input),
    Edit(Box<Query>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub trial: Trial,
    pub task: Task,
    /// Whether to announce each call and send each record at once, because an earlier worker died.
    pub careful: bool,
    /// Calls that killed or stalled an earlier worker. Each is not run, and gives this fault instead.
    pub fatal_calls: Vec<(CallId, Fault)>,
    /// How deep calls may go. It is less than the usual limit only after a small stack has overflowed.
    pub call_depth: usize,
}

impl Job {
    pub fn new(trial: Trial, task: Task) -> Self {
        Self { trial, task, careful: false, fatal_calls: Vec::new(), call_depth: Limits::CALL_DEPTH }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Task {
    /// Ends early after a match in which the script faults, since the rest may not be wanted.
    Play,
    /// `typed` is what the person had entered so far. The worker plays it again before it asks for more.
    ByHand {
        typed: Vec<String>,
        /// The picks so far of the decision after that.
        picks: Vec<Pick>,
    },
    /// Gives the match that this recording's answers lead to, or none if its secret answers can't be found.
    Rerun(Box<Record>),
    Evaluate(ConsoleLine),
    /// Runs the script's own tests in place of a match, and with `imports` those of the files that it imports.
    Test {
        imports: bool,
    },
}

/// One of the calls of any script in a match. Matches repeat exactly, so it means the same in every worker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallId {
    pub seed: Seed,
    pub number: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Played(Vec<Record>),
    Checked(Findings),
    Evaluated(ConsoleAnswer),
    Prompt(Box<Prompt>),
    /// The call that is starting, or none once it has returned.
    Calling(Option<CallId>),
    /// The clock stopped this call, and the worker is exiting.
    Stalled(CallId, Box<Fault>),
    Heartbeat,
    /// The request is finished. A worker that is not `fit`, as after a leak, must be replaced.
    Done {
        fit: bool,
    },
    /// A fault in rhaid itself.
    Broken(String),
    Answered(Box<Answer>),
}

/// Rhai that was typed into the console.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ConsoleLine {
    /// The `number` of one of the script's calls.
    pub call: u32,
    /// The lines so far whose answers said to keep them, oldest first.
    pub earlier: Vec<String>,
    /// It may be empty, to see only the variables.
    pub code: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConsoleAnswer {
    /// What the line printed, and then its value.
    pub output: Result<Vec<String>, Box<Fault>>,
    /// Whether the line may have made or changed a variable, and so belongs in the next line's `earlier`.
    pub keep: bool,
    /// The function whose variables the console sees.
    pub function: Option<String>,
    /// Those and the console's own, after the line.
    pub variables: Vec<Variable>,
}

/// A question for a person playing by hand.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prompt {
    /// The recording from frame `first_frame` on. Frames sent before are normally left out.
    pub frames: Vec<Frame>,
    pub first_frame: usize,
    /// The decision's name.
    pub decision: String,
    pub sight: String,
    /// What the person can do next, given the picks of the last input.
    pub controls: Controls,
    /// Why the last code was not played.
    pub refusal: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Input {
    /// All the picks of this decision so far.
    Picks(Vec<Pick>),
    /// Rhai that gives the action.
    Code(String),
}

/// The message, after its length.
pub fn to_bytes(message: &impl Serialize) -> Vec<u8> {
    let mut frame = postcard::to_extend(message, vec![0; 4]).expect("plain data serialises");
    let length = u32::try_from(frame.len() - 4).expect("the limits keep a message far below 4 GiB");
    frame[..4].copy_from_slice(&length.to_le_bytes());
    frame
}

pub fn write(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    to.write_all(&to_bytes(message))?;
    to.flush()
}

pub fn read<T: DeserializeOwned>(from: &mut impl Read) -> io::Result<T> {
    let mut length = [0; 4];
    from.read_exact(&mut length)?;
    let length = u32::from_le_bytes(length) as usize;
    // Grown as the bytes come, so that a damaged length costs nothing.
    let mut frame = Vec::with_capacity(length.min(1 << 20));
    if from.take(length as u64).read_to_end(&mut frame)? < length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    postcard::from_bytes(&frame).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::engine::FaultKind;

    fn sample() -> Vec<u8> {
        let mut bytes = Vec::new();
        let fault = Fault::new(FaultKind::Limit, "slow").help("hurry");
        write(&mut bytes, &Reply::Stalled(CallId { seed: Seed(9), number: 3 }, fault.into())).unwrap();
        bytes
    }

    #[test]
    fn a_cut_frame_is_an_error_and_a_whole_one_is_not() {
        let bytes = sample();
        assert!(matches!(read(&mut &bytes[..]), Ok(Reply::Stalled(CallId { number: 3, .. }, _))));
        assert!((0..bytes.len()).all(|cut| read::<Reply>(&mut &bytes[..cut]).is_err()));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn any_frame_is_refused_or_reads_back_the_same(body in prop::collection::vec(prop_oneof![0..9u8, any::<u8>()], 0..80)) {
            let bytes = [&(body.len() as u32).to_le_bytes()[..], &body].concat();
            let _ = read::<Request>(&mut &bytes[..]);
            if let Ok(reply) = read::<Reply>(&mut &bytes[..]) {
                let mut again = Vec::new();
                write(&mut again, &reply).unwrap();
                prop_assert_eq!(format!("{:?}", read::<Reply>(&mut &again[..]).unwrap()), format!("{reply:?}"));
            }
        }
    }
}
