//! What is left of a match once it has been played.

use serde::{Deserialize, Serialize};

use super::{Actor, Call, Cost, Fault, FaultKind, Profile, Recording, Seat, Seed, Standing, TestResult};

/// How much of a match to keep. Each costs more than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    #[default]
    Result,
    /// The viewer's calls.
    Trace,
    /// As much of a recording as suits a page that holds other things too.
    ShortRecording,
    /// Everyone's calls, the events and the scenes. A very large match is shortened.
    Recording,
}

impl Detail {
    pub fn is_recording(self) -> bool {
        matches!(self, Self::ShortRecording | Self::Recording)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub seed: Seed,
    /// The seat of the player that the match was played for.
    pub viewer: Seat,
    /// Rounds begun.
    pub rounds: u32,
    /// By seat.
    pub standings: Vec<Standing>,
    pub faults: Vec<(Actor, Fault)>,
    /// Whether any script drew a random number.
    #[serde(rename = "scripts_gambled")]
    pub scripts_drew_random: bool,
    /// Why the viewer did not win, if that was asked for.
    pub explanation: Option<String>,
    /// Filled for [`Detail::Trace`].
    pub trace: Vec<Call>,
    #[serde(rename = "film")]
    pub recording: Option<Recording>,
    /// Of the viewer's script. There is none for a person, in a hidden exercise, or in a replay from before format 3.
    #[serde(default)]
    pub cost: Option<Cost>,
    /// Of the viewer's script, if that was asked for.
    #[serde(default)]
    pub profile: Option<Box<Profile>>,
    /// The length of the viewer's script, if the level measures it.
    #[serde(default)]
    pub tokens: u32,
    /// Empty for a match. Tests are run in place of one.
    #[serde(default)]
    pub tests: Vec<TestResult>,
}

impl Record {
    /// With no round played, and nothing kept but the standings.
    pub fn bare(seed: Seed, viewer: Seat, standings: Vec<Standing>) -> Self {
        Self {
            seed,
            viewer,
            rounds: 0,
            standings,
            faults: Vec::new(),
            scripts_drew_random: false,
            explanation: None,
            trace: Vec::new(),
            recording: None,
            cost: None,
            profile: None,
            tokens: 0,
            tests: Vec::new(),
        }
    }

    /// How the viewer fared.
    pub fn standing(&self) -> &Standing {
        &self.standings[self.viewer.0]
    }

    /// The viewer's own fault.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault_of(Actor::Seat(self.viewer))
    }

    /// The viewer's fault, if it is the pack's doing.
    pub fn rules_fault(&self) -> Option<&Fault> {
        self.fault().filter(|fault| fault.kind == FaultKind::Rules)
    }

    /// The rounds begun, up to the viewer's fault if others played on after it.
    pub fn own_rounds(&self) -> u32 {
        self.fault().map_or(self.rounds, |fault| fault.round.unwrap_or(0))
    }

    pub fn fault_of(&self, actor: Actor) -> Option<&Fault> {
        self.faults.iter().find(|(culprit, _)| *culprit == actor).map(|(_, fault)| fault)
    }

    /// Gives the viewer's fault other words or another place, in the recording's log too.
    pub fn reword_fault(&mut self, better: Fault) {
        let viewer = Actor::Seat(self.viewer);
        let Some((_, fault)) = self.faults.iter_mut().find(|(actor, _)| *actor == viewer) else { return };
        let frames = self.recording.iter_mut().flat_map(|recording| &mut recording.frames);
        let told = fault.as_event();
        if let Some(event) = frames.flat_map(|frame| &mut frame.events).rfind(|event| event.text == told) {
            event.text = better.as_event();
        }
        *fault = better;
    }

    /// The faults of everyone but the viewer.
    pub fn other_faults(&self) -> impl Iterator<Item = &(Actor, Fault)> {
        self.faults.iter().filter(|(actor, _)| *actor != Actor::Seat(self.viewer))
    }

    /// Takes the words out of the other seats' faults, since they may quote what only that seat knew.
    pub fn hide_other_faults(&mut self) {
        let others = self.faults.iter_mut().filter(|(actor, _)| *actor != Actor::Seat(self.viewer));
        for (_, fault) in others.filter(|(_, fault)| fault.kind != FaultKind::Syntax) {
            fault.message = format!("a fault ({}), whose message could give away a secret", fault.kind);
            fault.help = Some(
                "to read it, run that script as the player, or `rhaid pack check` if it is the pack's"
                    .to_owned(),
            );
        }
    }

    /// Whether another machine might have got another result.
    pub fn needs_review(&self) -> bool {
        self.faults.iter().any(|(_, fault)| fault.needs_review)
    }

    /// The viewer's calls, from the trace or the recording.
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        let recorded =
            self.recording.iter().flat_map(|recording| &recording.frames).flat_map(|frame| &frame.calls);
        self.trace.iter().chain(recorded).filter(|call| call.actor == Actor::Seat(self.viewer))
    }
}
