//! The one match loop.

use super::prints::PrintBudget;
use super::recorder::{Length, Recorder};
use super::scene::Tone;
use super::{
    Actor, Answer, Ask, Call, Chosen, Decision, Detail, Fault, FaultKind, Game, Log, Notes, Outcome, Player,
    Question, Reason, Record, Recording, Seat, Seed, Standing,
};

/// Everyone who plays in a match.
pub struct Players<'a, G: Game> {
    pub seats: Vec<Box<dyn Player<G> + 'a>>,
    /// In the order of [`Game::scripted_units`].
    pub units: Vec<Box<dyn Player<G> + 'a>>,
}

impl<'a, G: Game> Players<'a, G> {
    /// Fills every seat and scripted unit of `game`.
    pub fn new(game: &G, seats: usize, mut player_for: impl FnMut(Actor) -> Box<dyn Player<G> + 'a>) -> Self {
        Self {
            seats: Seat::all(seats).map(Actor::Seat).map(&mut player_for).collect(),
            units: (0..game.scripted_units().len()).map(Actor::Unit).map(player_for).collect(),
        }
    }

    fn player(&mut self, actor: Actor) -> &mut (dyn Player<G> + 'a) {
        match actor {
            Actor::Seat(seat) => self.seats[seat.0].as_mut(),
            Actor::Unit(unit) => self.units[unit].as_mut(),
        }
    }
}

/// A match about to be played.
pub struct Match<'a, G: Game> {
    // Declared before `game`, so that the players and the views that they hold are dropped first.
    pub players: Players<'a, G>,
    pub game: G,
    pub seed: Seed,
    pub viewer: Seat,
    pub detail: Detail,
    /// Whether to put into words why the viewer did not win.
    pub explain: bool,
}

impl<G: Game> Match<'_, G> {
    pub fn play(self) -> Record {
        let length = if self.detail == Detail::ShortRecording { Length::Short } else { Length::Usual };
        self.play_to(length)
    }

    /// Plays with no limit on the size of the recording.
    pub fn play_unshortened(self) -> Record {
        self.play_to(Length::Unlimited)
    }

    fn play_to(self, length: Length) -> Record {
        let is_recording = self.detail.is_recording();
        let mut in_progress = MatchInProgress {
            log: Log::new(is_recording).read_by(self.viewer),
            setting: self,
            faults: Vec::new(),
            forfeited_in: None,
            trace: Vec::new(),
            own_calls: 0,
            recorder: is_recording.then(|| Recorder::new(length)),
            own_prints: PrintBudget::default(),
            unit_prints: PrintBudget::default(),
        };
        in_progress.play();
        in_progress.into_record()
    }
}

struct MatchInProgress<'a, G: Game> {
    setting: Match<'a, G>,
    log: Log,
    faults: Vec<(Actor, Fault)>,
    /// The round in which a fault ended the match.
    forfeited_in: Option<u32>,
    trace: Vec<Call>,
    /// How often the viewer has been asked.
    own_calls: u32,
    recorder: Option<Recorder>,
    own_prints: PrintBudget,
    unit_prints: PrintBudget,
}

impl<G: Game> MatchInProgress<'_, G> {
    fn play(&mut self) {
        let players = &self.setting.players;
        let actors =
            Seat::all(players.seats.len()).map(Actor::Seat).chain((0..players.units.len()).map(Actor::Unit));
        let mut asks: Vec<Ask> = actors.map(|actor| Ask { actor, decision: Decision::INIT }).collect();
        let mut answers = Vec::new();
        self.gather(&asks, 0, &mut answers);
        self.record_frame(0);

        while self.forfeited_in.is_none() && !self.setting.game.is_over() {
            let round = self.setting.game.round();
            asks.clear();
            answers.clear();
            self.setting.game.asks(&mut asks);
            let faulted = self.gather(&asks, round, &mut answers);
            // If the only actor that was asked has dropped out, the game has moved on already.
            let moved_on = faulted && (answers.is_empty() || self.setting.game.is_over());
            if !moved_on && self.forfeited_in.is_none() && self.setting.game.rules_fault().is_none() {
                self.setting.game.step(&answers, &mut self.log);
            }
            self.record_frame(round);
        }
    }

    /// Asks everyone before acting on any fault. Returns whether there was one.
    fn gather(&mut self, asks: &[Ask], round: u32, answers: &mut Vec<Answer<G::Action>>) -> bool {
        let earlier = self.faults.len();
        for &ask in asks {
            if self.setting.game.rules_fault().is_some() {
                break;
            }
            match self.ask(ask, round) {
                Ok(action) => answers.extend(action.map(|action| Answer { ask, action })),
                Err(fault) => {
                    let round = (round > 0).then_some(round);
                    self.faults.push((ask.actor, Fault { round, ..*fault }));
                }
            }
        }
        let faulted = self.faults.len() > earlier;
        if faulted {
            self.remove_culprits(earlier, round);
        }
        faulted
    }

    fn ask(&mut self, ask: Ask, round: u32) -> Result<Option<G::Action>, Box<Fault>> {
        let Match { game, players, viewer, detail, .. } = &mut self.setting;
        let is_viewer = ask.actor == Actor::Seat(*viewer);
        let is_recording = self.recorder.as_ref().is_some_and(Recorder::is_recording);
        // An opponent's prints could give away what it knows.
        let wants_prints =
            if is_viewer { *detail != Detail::Result } else { is_recording && ask.actor.seat().is_none() };
        let mut notes = Notes { wants_prints, ..Notes::default() };
        let question = Question {
            decision: ask.decision,
            view: &|| game.view(ask.actor),
            check: &|action| game.check(ask, action),
            frames: self.recorder.as_ref().map_or(&[], |recorder| &recorder.frames),
        };
        let player = players.player(ask.actor);
        let (chosen, mut fault) = match player.decide(&question, &mut notes) {
            Ok(chosen) => (chosen, None),
            // The rules failed while the player was looking ahead, which is what stopped it.
            Err(_) if game.rules_fault().is_some() => (None, None),
            Err(mut fault) => {
                if let Some(allowed) = game.allowed(ask).filter(|_| fault.kind == FaultKind::Illegal) {
                    fault.help =
                        Some(fault.help.map_or(allowed.clone(), |help| format!("{help}; {allowed}")));
                }
                (None, Some(fault))
            }
        };
        if let Some(chosen) = &chosen
            && let Err(why) = game.check(ask, &chosen.action)
        {
            let location = player.locate(ask.decision, game.culprit(ask, &chosen.action).or(chosen.origin));
            fault = Some(Fault::new(FaultKind::Illegal, why).at(location).into());
        }
        if is_recording || is_viewer && *detail != Detail::Result {
            self.keep_call(ask, round, chosen.as_ref(), fault.is_some(), notes);
        }
        self.own_calls += u32::from(is_viewer);
        fault.map_or(Ok(chosen.map(|chosen| chosen.action)), Err)
    }

    /// Adds a call to the trace or the recording.
    fn keep_call(
        &mut self,
        Ask { actor, decision }: Ask,
        round: u32,
        chosen: Option<&Chosen<G::Action>>,
        faulted: bool,
        Notes { prints, ops, .. }: Notes,
    ) {
        let Match { game, players, viewer, .. } = &mut self.setting;
        let is_viewer = actor == Actor::Seat(*viewer);
        let prints = match actor {
            _ if is_viewer => self.own_prints.keep(prints, faulted),
            Actor::Unit(_) => self.unit_prints.keep(prints, faulted),
            Actor::Seat(_) => prints,
        };
        let number = if is_viewer { self.own_calls } else { 0 };
        let call = |memory, sight| Call {
            actor,
            decision: decision.name.to_owned(),
            round,
            action: chosen.map(|chosen| chosen.action.to_string()),
            origin: chosen.and_then(|chosen| chosen.origin),
            faulted,
            prints,
            memory,
            sight,
            number,
            ops: ops.filter(|_| is_viewer),
        };
        let Some(recorder) = &mut self.recorder else { return self.trace.push(call(None, None)) };
        if !is_viewer {
            let call = call(None, None);
            return recorder.calls.push(if game.has_secret_answers() { call.into_secret() } else { call });
        }
        if faulted {
            recorder.keep_this_step(round, &mut self.log, || game.scene(*viewer));
        }
        if recorder.is_recording() {
            let memory = recorder.changed_memory(faulted, || players.player(actor).memory());
            recorder.calls.push(call(memory, Some(G::sight(&game.view(actor)))));
        }
    }

    /// Ends the match, or drops out those who raised the faults from `first` on.
    fn remove_culprits(&mut self, first: usize, round: u32) {
        for (actor, fault) in &self.faults[first..] {
            // Another player's message could give away what it knows.
            self.log.say(Tone::Bad, || match actor {
                Actor::Seat(seat) if *seat == self.setting.viewer => fault.as_event(),
                Actor::Seat(seat) => format!("The script in {seat} stops with a fault ({}).", fault.kind),
                Actor::Unit(_) => format!("A unit's script stops with a fault ({}).", fault.kind),
            });
        }
        let seat_faulted = self.faults[first..].iter().any(|(actor, _)| actor.seat().is_some());
        let seats = Seat::all(self.setting.players.seats.len());
        let unfaulted: Vec<Seat> = seats.filter(|&seat| self.fault_of(seat).is_none()).collect();
        let game = &mut self.setting.game;
        let decided = match unfaulted[..] {
            [] => true,
            [last] => seat_faulted && game.wins_by_forfeit(last),
            _ => false,
        };
        if decided {
            self.forfeited_in = Some(round);
            return;
        }
        for (actor, _) in &self.faults[first..] {
            if !game.is_over() {
                game.drop_out(*actor, &mut self.log);
            }
        }
    }

    fn fault_of(&self, seat: Seat) -> Option<&Fault> {
        self.faults.iter().find(|(actor, _)| *actor == Actor::Seat(seat)).map(|(_, fault)| fault)
    }

    fn record_frame(&mut self, round: u32) {
        let Match { game, viewer, .. } = &self.setting;
        if let Some(recorder) = &mut self.recorder {
            recorder.end_step(round, &mut self.log, || game.scene(*viewer));
        }
    }

    fn standing(&self, seat: Seat) -> Standing {
        if self.setting.game.rules_fault().is_some() {
            return Standing { outcome: Outcome::Review, reason: Reason::FAULT, score: 0 };
        }
        if let Some(fault) = self.fault_of(seat) {
            let outcome = if fault.needs_review { Outcome::Review } else { Outcome::Error };
            return Standing { outcome, reason: Reason::FAULT, score: 0 };
        }
        let standing = self.setting.game.standing(seat);
        match self.forfeited_in {
            Some(_) => Standing { outcome: Outcome::Win, reason: Reason::FORFEIT, ..standing },
            None => standing,
        }
    }

    fn into_record(mut self) -> Record {
        let Match { game, players, seed, viewer, explain, .. } = &self.setting;
        let rounds = self.forfeited_in.unwrap_or_else(|| game.round());
        // This comes first because drawing the last scene may be what makes the rules fail.
        let frames = self.recorder.take().map(|recorder| recorder.finish(rounds, || game.scene(*viewer)));
        if let Some(fault) = game.rules_fault() {
            self.faults =
                vec![(Actor::Seat(*viewer), Fault { round: (rounds > 0).then_some(rounds), ..fault })];
        }
        let standings: Vec<Standing> =
            Seat::all(players.seats.len()).map(|seat| self.standing(seat)).collect();
        let beaten = matches!(standings[viewer.0].outcome, Outcome::Loss | Outcome::Draw);
        Record {
            seed: *seed,
            viewer: *viewer,
            rounds,
            standings,
            scripts_drew_random: players
                .seats
                .iter()
                .chain(&players.units)
                .any(|player| player.drew_random()),
            explanation: (*explain && beaten).then(|| game.explain(*viewer)).flatten(),
            recording: frames.map(|frames| Recording { viewer: *viewer, frames }),
            faults: self.faults,
            trace: self.trace,
            cost: players.seats[viewer.0].cost(),
            profile: players.seats[viewer.0].profile(),
            tokens: 0,
            tests: Vec::new(),
        }
    }
}
