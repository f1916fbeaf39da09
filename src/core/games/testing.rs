//! The tests that every game must pass, and helpers for a game's own.

use std::fmt::Write;

use crate::core::engine::scene::Body;
use crate::core::engine::{
    Actor, Answer, Ask, Change, Cue, Effect, Game, Log, Outcome, Place, Random, Scene, Seat, Seed, Spot,
    Terms,
};
use crate::core::script::Scripted;

pub trait RandomPlay: Scripted {
    /// A small valid level. Between them, the levels should use every `setup` key.
    fn random_level(random: &mut Random) -> (Self::Setup, Terms);

    /// Any legal action.
    fn random_action(&self, ask: Ask, random: &mut Random) -> Self::Action;

    /// Checks what must hold at every step, such as that no card is lost since `start`.
    fn audit(&self, start: &Self) -> Result<(), String>;
}

/// A plan from a `setup` written as JSON.
pub fn plan<G: Game>(setup: serde_json::Value, terms: &Terms) -> G::Plan {
    G::plan(serde_json::from_value(setup).unwrap(), terms).unwrap_or_else(|errors| panic!("{errors:?}"))
}

/// Plays random levels at random: each ends, repeats from its seed and passes its audit.
pub fn plays_soundly<G: RandomPlay>() {
    for seed in (0..150).map(Seed) {
        let mut random = Random::for_game_part(seed, u64::MAX);
        let (setup, terms) = G::random_level(&mut random);
        // Through JSON, as a level reaches a worker.
        let plan = plan::<G>(serde_json::to_value(setup).unwrap(), &terms);
        let seats = G::outline(&plan).seats;
        let seats = random.between(*seats.start() as i64, *seats.end() as i64) as usize;
        assert_eq!(transcript::<G>(&plan, seats, seed), transcript::<G>(&plan, seats, seed));
    }
}

/// One match of random play, checked at every step and written out for a snapshot.
pub fn transcript<G: RandomPlay>(plan: &G::Plan, seats: usize, seed: Seed) -> String {
    let mut random = Random::for_actor(seed, Actor::Seat(Seat(0)));
    let max_rounds = G::outline(plan).max_rounds;
    let start = G::start(plan, seats, seed);
    let mut game = G::start(plan, seats, seed);
    let mut log = Log::new(true);
    let mut shown = game.scene(Seat(0));
    let mut text = String::new();
    let mut steps = 0u64;
    while !game.is_over() {
        steps += 1;
        let round = game.round();
        assert!(round <= max_rounds && steps < 1_000_000, "seed {seed} does not end");
        let mut asks = Vec::new();
        game.asks(&mut asks);
        let mut answers = Vec::new();
        for ask in asks {
            let action = game.random_action(ask, &mut random);
            assert_eq!(game.check(ask, &action), Ok(()), "seed {seed}: {action}");
            let read = action.to_string().parse::<G::Action>().map_err(|error| error.to_string());
            assert_eq!(read.map(|action| action.to_string()), Ok(action.to_string()));
            assert!(game.decisions(ask.actor).contains(&ask.decision));
            if ask.actor.seat().is_some() {
                check_controls(&game, ask, seed.plus(steps as u32));
            }
            let who = ask.actor.seat().map_or("a unit".to_owned(), |seat| seat.to_string());
            writeln!(text, "round {round}, {who}: {action}").unwrap();
            answers.push(Answer { ask, action });
        }
        game.step(&answers, &mut log);
        log.take().iter().for_each(|event| writeln!(text, "    {}", event.text).unwrap());
        assert_eq!(game.audit(&start), Ok(()), "seed {seed}, round {round}");
        assert!(game.round() >= round);

        let scene = game.scene(Seat(0));
        log.take_cues().iter().for_each(|cue| check_cue(cue, &shown, &scene));
        Change::between(&shown, &scene).iter().for_each(|change| change.apply(&mut shown));
        assert_eq!(shown, scene);
    }
    for seat in Seat::all(seats) {
        let standing = game.standing(seat);
        let why = (standing.outcome != Outcome::Win).then(|| game.explain(seat).expect("a reason"));
        let why = why.map_or_else(String::new, |why| format!(" ({why})"));
        writeln!(text, "{seat}: {}, {}, score {}{why}", standing.outcome, standing.reason, standing.score)
            .unwrap();
    }
    text
}

/// Walks the hand-play menus at random: they never dead-end, and point at things that are drawn.
fn check_controls<G: Game>(game: &G, ask: Ask, seed: Seed) {
    let mut random = Random::for_game_part(seed, u64::MAX - 1);
    let view = game.view(ask.actor);
    let scene = game.scene(ask.actor.seat().unwrap());
    let mut picks = Vec::new();
    for _ in 0..6 {
        let controls = G::controls(&view, ask.decision, &picks);
        for spot in controls.choices.iter().filter_map(|choice| choice.spot).chain(controls.marked) {
            assert!(is_drawn(spot, &scene), "{spot:?} is not drawn");
        }
        match random.pick(&controls.choices).expect("a choice").effect {
            Effect::Pick(pick) => picks.push(pick),
            Effect::Play(_) => return,
        }
    }
}

fn is_drawn(spot: Spot, scene: &Scene) -> bool {
    let items = scene.panels.get(spot.panel).map_or(0, |panel| match &panel.body {
        Body::Hexes(hexes) => hexes.len(),
        Body::Tokens(tokens) => tokens.len(),
        Body::Table(table) => table.rows.len(),
        Body::Fighters(fighters) => fighters.len(),
        Body::Piles(piles) => piles.len(),
        Body::Board(board) => board.column_item(board.layout.width),
        Body::Grid(_) | Body::Meter(_) => 0,
    });
    spot.item < items
}

/// What moves sets out from the scene before the step, and all else happens in the scene after it.
fn check_cue(cue: &Cue, before: &Scene, after: &Scene) {
    let (from, to) = match cue {
        Cue::Move { from, to }
        | Cue::Bump { from, to }
        | Cue::Strike { from, to }
        | Cue::Shoot { from, to, .. } => (Some(from), to),
        Cue::Blast { at, .. }
        | Cue::Arrive { at }
        | Cue::Hurt { at, .. }
        | Cue::Heal { at, .. }
        | Cue::Dodge { at }
        | Cue::Block { at }
        | Cue::Say { at, .. }
        | Cue::Fall { at }
        | Cue::Leave { at } => (None, at),
    };
    for (place, scene) in [(from, before), (Some(to), after)] {
        if let Some(Place::Spot(spot)) = place {
            assert!(is_drawn(*spot, scene), "{cue:?} points at nothing");
        }
    }
}
