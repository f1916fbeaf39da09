//! The packs `tictactoe`, `pig`, `dilemma` and `kuhn`: their levels, and their rules against published figures.

use std::collections::{BTreeMap, HashMap};

use rhai::{AST, Array, Dynamic, Engine, FuncArgs, Map, Scope};

use crate::common::{Sandbox, repository};

/// The first level in the report on a script of the pack's folder.
fn level_of(pack: &str, script: &str, options: &str) -> serde_json::Value {
    let path = repository(&format!("levels/{pack}/{script}.rhai"));
    let sandbox = Sandbox::new();
    sandbox.write("bot.rhai", std::fs::read(path).unwrap());
    sandbox.run(&format!("run bot.rhai --json --pack {pack} {options}")).levels().remove(0)
}

#[test]
fn each_level_needs_more_than_the_idea_before_it() {
    let steps = [
        ("tictactoe", "block", "steps/01-win"),
        ("tictactoe", "fork", "steps/02-block"),
        ("tictactoe", "minimax", "steps/03-fork"),
        ("tictactoe", "prune", "steps/04-minimax"),
        ("pig", "loaded", "steps/01-twenty"),
        ("pig", "finish", "steps/02-expect"),
        ("pig", "behind", "steps/03-finish"),
        ("dilemma", "defend", "steps/01-trust"),
        ("dilemma", "forgive", "steps/02-tit-for-tat"),
        ("dilemma", "probe", "steps/03-forgive"),
        ("dilemma", "model", "steps/04-probe"),
        ("kuhn", "fold", "steps/01-value"),
        ("kuhn", "bluff", "steps/02-fold"),
        ("kuhn", "mix", "steps/03-bluff"),
    ];
    for (pack, level, before) in steps {
        assert_eq!(level_of(pack, before, &format!("--level {level}"))["cleared"], false, "{pack}: {level}");
    }
}

#[test]
fn noughts_and_crosses_has_255_168_games_and_5_478_positions() {
    let census = r#"
        fn games(position) {
            let key = position.key;
            if key !in this.known {
                let counts = ["win", "loss", "draw"].map(|end| if position.outcome == end { 1 } else { 0 });
                for square in position.moves() {
                    counts = counts.zip(this.games(position.after(square)), |a, b| a + b);
                }
                this.known[key] = counts;
            }
            this.known[key]
        }
        fn turn(me) {
            this.known = table();
            throw `${this.games(me)} in ${this.known.len}`;
        }"#;
    let sandbox = Sandbox::new();
    let rules = std::fs::read(repository("levels/tictactoe/rules.rhai")).unwrap();
    let pack = "{format: 1, name: all, game: rules.rhai, limits: {turn_ops: 20000000}, levels: [{id: all, opponents: [random]}]}";
    sandbox.write("rules.rhai", rules).write("pack.yaml", pack).write("census.rhai", census);
    sandbox.run("run census.rhai --pack pack.yaml").says("[131184, 77904, 46080] in 5478");
}

#[test]
fn tit_for_tat_loses_199_to_204_against_always_defecting() {
    let sandbox = Sandbox::new();
    for rival in ["mirror", "bully"] {
        let script = std::fs::read(repository(&format!("levels/dilemma/{rival}.rhai"))).unwrap();
        sandbox.write(&format!("{rival}.rhai"), script);
    }
    for (script, rival, score) in
        [("mirror", "bully", 199), ("bully", "mirror", 204), ("mirror", "mirror", 600)]
    {
        let report =
            sandbox.run(&format!("run {script}.rhai --pack dilemma --level arena --vs {rival}.rhai --json"));
        assert_eq!(report.json()["scripts"][0]["levels"][0]["matches"][0]["score"], score);
    }
}

/// A pack's rules in plain Rhai, to walk through every position, secret or not.
struct Rules {
    engine: Engine,
    program: AST,
}

impl Rules {
    fn of(pack: &str) -> Self {
        let mut engine = Engine::new();
        engine.set_max_expr_depths(0, 0);
        // Of rhaid's own library, these rules use only this.
        engine.register_fn("max", |numbers: Array| {
            numbers.iter().map(|it| it.as_int().unwrap()).max().unwrap()
        });
        let program = engine.compile_file(repository(&format!("levels/{pack}/rules.rhai"))).unwrap();
        Self { engine, program }
    }

    fn call(&self, function: &str, arguments: impl FuncArgs) -> Dynamic {
        self.engine.call_fn(&mut Scope::new(), &self.program, function, arguments).unwrap()
    }

    fn start(&self, key: &str, value: i64) -> Dynamic {
        self.call("start", (Map::from([(key.into(), value.into())]), 2_i64))
    }

    fn after(&self, state: &Dynamic, choice: Dynamic) -> Dynamic {
        self.call("after", (state.clone(), choice))
    }

    fn scores(&self, state: &Dynamic) -> Option<Vec<i64>> {
        self.call("result", (state.clone(),)).into_typed_array().ok()
    }

    /// None where chance is to move.
    fn seat(&self, state: &Dynamic) -> Option<i64> {
        self.call("to_move", (state.clone(),)).as_int().ok()
    }

    fn moves(&self, state: &Dynamic, seat: i64) -> Array {
        self.call("moves", (state.clone(), seat)).cast()
    }

    /// Each state that chance may lead to, with its probability.
    fn outcomes(&self, state: &Dynamic) -> Vec<(Dynamic, f64)> {
        let chances: Vec<Array> = self.call("chances", (state.clone(),)).into_typed_array().unwrap();
        let weight = |chance: &Array| chance[1].as_int().unwrap() as f64;
        let total: f64 = chances.iter().map(weight).sum();
        chances.iter().map(|chance| (self.after(state, chance[0].clone()), weight(chance) / total)).collect()
    }
}

/// The first player's chance of winning Pig with best play by both, by value iteration over the shipped rules.
fn pig_with_best_play(target: i64) -> f64 {
    let rules = Rules::of("pig");
    // The points in the banks come first, since they never fall: a position depends only on later ones and its kin.
    let key = |state: &Dynamic| {
        let state = state.as_map_ref().unwrap();
        let banked: Vec<i64> = state["banked"].clone().into_typed_array().unwrap();
        [banked[0], banked[1], state["pot"].as_int().unwrap(), state["next"].as_int().unwrap()]
            .map(|it| it as u16)
    };
    let mut values: HashMap<[u16; 4], f64> = HashMap::new();
    let mut choices = BTreeMap::new();
    let mut waiting = vec![rules.start("target", target)];
    while let Some(state) = waiting.pop() {
        let here = key(&state);
        if let Some(scores) = rules.scores(&state) {
            values.insert(here, f64::from(scores[0] > scores[1]));
            continue;
        }
        // Rolling on with a pot that wins gains nothing, and would make the positions endless.
        let seat = rules.seat(&state).unwrap();
        let has_enough = i64::from(here[seat as usize] + here[2]) >= target;
        let mut ways = Vec::new();
        for choice in
            rules.moves(&state, seat).into_iter().filter(|it| !has_enough || it.to_string() == "hold")
        {
            let next = rules.after(&state, choice);
            let ends = if rules.seat(&next).is_some() { vec![(next, 1.0)] } else { rules.outcomes(&next) };
            ways.push(ends.iter().map(|(end, chance)| (key(end), *chance)).collect::<Vec<_>>());
            for (end, _) in ends {
                values.entry(key(&end)).or_insert_with_key(|_| {
                    waiting.push(end);
                    0.0
                });
            }
        }
        choices.insert(here, ways);
    }
    let positions: Vec<_> = choices.iter().rev().collect();
    for same_banks in positions.chunk_by(|a, b| a.0[..2] == b.0[..2]) {
        let mut change: f64 = 1.0;
        while change > 1e-9 {
            change = 0.0;
            for &(here, ways) in same_banks {
                let worths =
                    ways.iter().map(|ends| ends.iter().map(|(end, chance)| chance * values[end]).sum());
                let best = worths.reduce(if here[3] == 0 { f64::max } else { f64::min }).unwrap();
                change = change.max((values.insert(*here, best).unwrap() - best).abs());
            }
        }
    }
    values[&[0; 4]]
}

#[test]
fn short_games_of_pig_are_worth_what_algebra_says() {
    // To 2, any roll but a 1 wins: p = 5/6 + (1 - p)/6.
    assert!((pig_with_best_play(2) - 6.0 / 7.0).abs() < 1e-6);
    // To 3, rolling on after a 2 is best, so a turn wins with w = 4/6 + 5/36, and p = w + (1 - w)(1 - p).
    assert!((pig_with_best_play(3) - 36.0 / 43.0).abs() < 1e-6);
}

#[test]
#[ignore = "it walks a million positions; tests/bench/pig.sh runs it"]
fn the_first_player_wins_53_06_percent_of_pig_to_100() {
    assert_eq!(format!("{:.2}", 100.0 * pig_with_best_play(100)), "53.06");
}

/// A hand of Kuhn poker, as seat 0's chips at its ends.
enum Hand {
    Over(f64),
    Dealt(Vec<(Hand, f64)>),
    /// `view` numbers what the seat knows, among all that it may know.
    Choice {
        seat: usize,
        view: usize,
        next: Vec<Hand>,
    },
}

impl Hand {
    fn of(rules: &Rules, state: &Dynamic, views: &mut [Vec<String>; 2]) -> Self {
        if let Some(scores) = rules.scores(state) {
            assert_eq!(scores[0], -scores[1]);
            return Self::Over(scores[0] as f64);
        }
        let Some(seat) = rules.seat(state) else {
            let deals = rules.outcomes(state).into_iter();
            return Self::Dealt(
                deals.map(|(next, chance)| (Self::of(rules, &next, views), chance)).collect(),
            );
        };
        let (known, view) =
            (&mut views[seat as usize], rules.call("view", (state.clone(), seat)).to_string());
        let view = known.iter().position(|other| *other == view).unwrap_or_else(|| {
            known.push(view);
            known.len() - 1
        });
        let moves = rules.moves(state, seat).into_iter();
        let next = moves.map(|choice| Self::of(rules, &rules.after(state, choice), views)).collect();
        Self::Choice { seat: seat as usize, view, next }
    }

    /// `bold` gives, by seat and view, the chance of a bet or a call.
    fn worth(&self, bold: &[Vec<f64>; 2]) -> f64 {
        match self {
            Self::Over(chips) => *chips,
            Self::Dealt(deals) => deals.iter().map(|(hand, chance)| chance * hand.worth(bold)).sum(),
            Self::Choice { seat, view, next } => {
                (1.0 - bold[*seat][*view]) * next[0].worth(bold) + bold[*seat][*view] * next[1].worth(bold)
            }
        }
    }
}

/// If neither seat can do better than this against the other's mix, that is the game's value.
#[test]
fn kuhn_poker_is_worth_minus_an_eighteenth_to_the_first_player() {
    let (rules, mut views) = (Rules::of("kuhn"), Default::default());
    let hand = Hand::of(&rules, &rules.start("hands", 1), &mut views);
    assert_eq!(views.each_ref().map(Vec::len), [6, 6], "a view shows no more than a card and the bets");

    // The mix that the level `mix` teaches.
    let mix = [0, 1].map(|seat| {
        let bold =
            |view: &String| match (['J', 'Q'].map(|card| view.contains(card)), view.contains("\"bet\"")) {
                ([true, _], false) => 1.0 / 3.0,
                ([_, true], true) => [2.0, 1.0][seat] / 3.0,
                ([false, false], _) => 1.0,
                _ => 0.0,
            };
        views[seat].iter().map(bold).collect::<Vec<f64>>()
    });
    for (seat, sign) in [(0, 1.0), (1, -1.0)] {
        let worths = (0..64).map(|plan| {
            let mut bold = mix.clone();
            bold[seat] = (0..6).map(|view| f64::from(plan >> view & 1)).collect();
            sign * hand.worth(&bold)
        });
        assert!((sign * worths.fold(f64::MIN, f64::max) + 1.0 / 18.0).abs() < 1e-12, "seat {seat}");
    }
}
