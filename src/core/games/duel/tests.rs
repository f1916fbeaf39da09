use serde_json::{Value, json};

use super::Duel;
use super::action::{Action, BUILD, Stance};
use super::attack::{Blow, Dice, Power};
use super::setup::{FighterSetup, Plan, Setup};
use super::stats::{Stat, Stats};
use crate::core::engine::{
    Actor, Answer, Ask, Effect, Game, KeyPath, Log, Outcome, Pick, Random, Seat, Seed, Terms, Word,
};
use crate::core::games::testing::{self, RandomPlay};

const GOOD_GUY: Stats = Stats { str: 19, dex: 13, con: 12 };
const BAD_GUY: Stats = Stats::MINIMUM;
const FIRST: Actor = Actor::Seat(Seat(0));

impl RandomPlay for Duel {
    fn random_level(random: &mut Random) -> (Setup, Terms) {
        let fighter = |random: &mut Random| {
            let preset = random.below(2) == 0;
            let [str, dex, con] = [(); 3].map(|()| preset.then(|| random.between(0, 40)));
            let name = (random.below(2) == 0).then(|| "Rival".to_owned());
            FighterSetup { name, str, dex, con, health: Some(random.between(1, 300)) }
        };
        let fighters = (0..random.below(3)).map(|_| fighter(random)).collect();
        let setup = Setup { budget: Some(random.between(0, 50)), fighters };
        (setup, Terms { max_rounds: Some(random.between(1, 20) as u32), ..Terms::default() })
    }

    fn random_action(&self, ask: Ask, random: &mut Random) -> Action {
        if ask.decision != BUILD {
            return Action::Fight(*random.pick(Stance::ALL).unwrap());
        }
        let (mut stats, mut left) = (Stats::MINIMUM, self.view(ask.actor).budget);
        for &stat in Stat::ALL {
            let points = random.between(0, left / stat.price());
            stats[stat] += points;
            left -= points * stat.price();
        }
        Action::Build(stats)
    }

    fn audit(&self, start: &Self) -> Result<(), String> {
        let fought = self.round() as usize - usize::from(!self.is_over());
        for (now, then) in self.fighters.iter().zip(&start.fighters) {
            let fair = now
                .entrant
                .stats
                .map_or(now.stats.check(self.view(FIRST).budget).is_ok(), |set| set == now.stats);
            if !fair || !(0..=then.health).contains(&now.health) || now.stances.iter().len() != fought {
                return Err(format!("{now:?} after {fought} rounds"));
            }
        }
        Ok(())
    }
}

fn plan(setup: Value) -> Plan {
    testing::plan::<Duel>(setup, &Terms::default())
}

fn fighter(stats: Stats, health: i64) -> Value {
    json!({"str": stats.str, "dex": stats.dex, "con": stats.con, "health": health})
}

/// A duel in round 1, where nobody chose a build.
fn begun(plan: &Plan, seed: u64) -> Duel {
    let mut duel = Duel::start(plan, 2, Seed(seed));
    duel.step(&[], &mut Log::silent());
    duel
}

fn fight(duel: &mut Duel, stances: [Stance; 2]) {
    let answers =
        [0, 1].map(|seat| Answer { ask: Ask::turn(Seat(seat)), action: Action::Fight(stances[seat]) });
    duel.step(&answers, &mut Log::silent());
}

/// The chance that the defender is still standing after 0, 1, 2 ... attacks, from every roll of the dice.
fn survival(attacker: Stats, defender: Stats, health: usize) -> Vec<f64> {
    let sides = || 0..=Dice::HIGHEST;
    let mut damages = vec![0.0; 100];
    for (dodge, block) in sides().flat_map(|dodge| sides().map(move |block| (dodge, block))) {
        for force in sides() {
            let blow = Blow::of(attacker, defender, Power::Single, Dice { dodge, block, force });
            damages[blow.damage() as usize] += 1.0 / (101.0 * 101.0 * 101.0);
        }
    }
    let mut lost = vec![0.0; health];
    lost[0] = 1.0;
    let mut standing = Vec::new();
    for _ in 0..60 {
        standing.push(lost.iter().sum());
        let ways_to =
            |total: usize| (0..=total.min(99)).map(|damage| lost[total - damage] * damages[damage]).sum();
        lost = (0..health).map(ways_to).collect();
    }
    standing
}

/// Win, draw, loss and mean rounds when both always strike.
fn exact_odds(health: usize, enemy: Stats) -> [f64; 4] {
    let (own, other) = (survival(enemy, GOOD_GUY, health), survival(GOOD_GUY, enemy, 200));
    let mut odds = [0.0; 4];
    for (own, other) in own.windows(2).zip(other.windows(2)) {
        let (own_fall, other_fall) = (own[0] - own[1], other[0] - other[1]);
        let terms = [other_fall * own[1], other_fall * own_fall, own_fall * other[1], own[0] * other[0]];
        odds.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
    }
    odds
}

#[test]
fn the_classic_fights_have_their_exact_odds() {
    let figures = |health, enemy| {
        let [win, draw, loss, rounds] = exact_odds(health, enemy);
        format!("{win:.6} {draw:.6} {loss:.6} {rounds:.4}")
    };
    assert_eq!(figures(200, BAD_GUY), "0.837175 0.085698 0.077126 5.5866");
    assert_eq!(figures(300, BAD_GUY), "0.991410 0.005774 0.002816 5.7071");
    assert_eq!(figures(200, GOOD_GUY), "0.418419 0.163162 0.418419 5.5205");
}

#[test]
fn played_fights_agree_with_the_exact_odds() {
    const MATCHES: u64 = 40_000;
    let plan = plan(json!({"fighters": [fighter(GOOD_GUY, 200), fighter(BAD_GUY, 200)]}));
    let mut totals = [0.0; 4];
    for seed in 0..MATCHES {
        let mut duel = begun(&plan, seed);
        while !duel.is_over() {
            fight(&mut duel, [Stance::Strike; 2]);
        }
        let outcome = duel.standing(Seat(0)).outcome;
        totals[[Outcome::Win, Outcome::Draw, Outcome::Loss]
            .iter()
            .position(|&each| each == outcome)
            .unwrap()] += 1.0;
        totals[3] += f64::from(duel.round());
    }
    // About four standard errors.
    let margins = [0.008, 0.006, 0.006, 0.03];
    for ((total, exact), margin) in totals.into_iter().zip(exact_odds(200, BAD_GUY)).zip(margins) {
        assert!((total / MATCHES as f64 - exact).abs() < margin, "{totals:?}");
    }
}

/// The share of the points that `own` takes when both pick their stances at random.
fn share_at_random(own: Stats, enemy: Stats, matches: u32) -> f64 {
    let plan = plan(json!({"fighters": [fighter(own, 400), fighter(enemy, 400)]}));
    let mut random = Random::for_actor(Seed(0), FIRST);
    let points = |seed: u32| {
        let mut duel = begun(&plan, seed.into());
        while !duel.is_over() {
            fight(&mut duel, [(); 2].map(|()| *random.pick(Stance::ALL).unwrap()));
        }
        match duel.standing(Seat(0)).outcome {
            Outcome::Win => 1.0,
            Outcome::Draw => 0.5,
            _ => 0.0,
        }
    };
    (0..matches).map(points).sum::<f64>() / f64::from(matches)
}

#[test]
fn every_full_build_has_a_counter() {
    let grid = (14..=22)
        .flat_map(|str| (6..=30).flat_map(move |dex| (10..=34).map(move |con| Stats { str, dex, con })));
    let builds: Vec<Stats> = grid.filter(|stats| stats.cost() == 24).collect();
    assert_eq!(builds.len(), 117);
    // Proportional to the mean damage in a round; it only picks the candidate.
    let threat = |own: Stats, enemy: Stats| {
        let doubles = Stat::ALL.iter().filter(|&&stat| own[stat] > enemy[stat]).count() as i64;
        let (dodges, blocks) = (100 * enemy.dex / (enemy.dex + 50), 100 * enemy.con / (enemy.con + 30));
        (6 + doubles) * own.str * (101 - dodges) * (202 - blocks)
    };
    for &build in &builds {
        let counter =
            *builds.iter().max_by_key(|&&own| 10_000 * threat(own, build) / threat(build, own)).unwrap();
        // 58%, less three standard errors.
        assert!(share_at_random(counter, build, 2_500) > 0.55, "{counter} against {build}");
    }
}

#[test]
fn only_a_winning_stance_with_a_higher_stat_doubles() {
    use Stance::{Guard, Heavy, Strike};
    let (own, enemy) = (Stats { str: 20, dex: 10, con: 9 }, Stats { str: 19, dex: 10, con: 10 });
    let cases = [
        (Heavy, Strike, Some(Power::Double)),
        (Strike, Guard, Some(Power::Single)),
        (Guard, Heavy, Some(Power::Single)),
        (Heavy, Heavy, Some(Power::Single)),
        (Heavy, Guard, None),
        (Strike, Heavy, None),
        (Guard, Strike, None),
    ];
    for (stance, against, power) in cases {
        assert_eq!(Power::of(stance, own, against, enemy), power, "{stance} against {against}");
    }
    // Doubled before it is halved, so the odd point is not lost.
    let dice = Dice { dodge: 100, block: 0, force: 0 };
    assert_eq!(Blow::of(GOOD_GUY, enemy, Power::Double, dice), Blow::Blocked { damage: 19 });
}

#[test]
fn builds_stay_secret_and_default_to_what_the_budget_allows() {
    for (budget, standard) in [(24, GOOD_GUY), (23, Stats::MINIMUM)] {
        let giant = Stats { str: 90, dex: 0, con: 0 };
        let plan = plan(json!({"budget": budget, "fighters": [{}, fighter(giant, 5)]}));
        let duel = Duel::start(&plan, 2, Seed(0));
        let mut asks = Vec::new();
        duel.asks(&mut asks);
        assert_eq!(asks, [Ask { actor: FIRST, decision: BUILD }]);
        assert_eq!(duel.view(FIRST).enemy.stats, Stats::default());
        assert!(!format!("{:?}", duel.scene(Seat(0))).contains("90"));
        let view = begun(&plan, 0).view(FIRST);
        assert_eq!((view.own.stats, view.enemy.stats), (standard, giant));
    }
}

#[test]
fn a_kept_view_does_not_change() {
    let mut duel = begun(&plan(json!({})), 0);
    fight(&mut duel, [Stance::Heavy, Stance::Guard]);
    let kept = duel.view(FIRST);
    fight(&mut duel, [Stance::Strike; 2]);
    assert_eq!(kept.enemy.stances.iter().collect::<Vec<_>>(), [Stance::Guard]);
}

#[test]
fn illegal_builds_say_what_is_allowed() {
    let duel = Duel::start(&plan(json!({})), 2, Seed(0));
    let refusal = |ask, text: &str| duel.check(ask, &text.parse().unwrap()).unwrap_err();
    let (build, turn) = (Ask { actor: FIRST, decision: BUILD }, Ask::turn(Seat(0)));
    let huge = format!("stats {0} {0} {0}", i64::MAX);
    let cases = [
        (build, "stats 19 5 12"),
        (build, "stats 19 13 13"),
        (build, &huge),
        (build, "guard"),
        (turn, "stats 14 6 10"),
    ];
    insta::assert_snapshot!(cases.map(|(ask, text)| refusal(ask, text)).join("\n"));
}

#[test]
fn every_fault_in_a_setup_is_reported_at_its_key() {
    let setup = json!({"budget": -1, "fighters": [{"name": "a\nb", "str": 5}, {"health": 0, "str": 1, "dex": -50, "con": 1}, {}]});
    let errors = Duel::plan(serde_json::from_value(setup).unwrap(), &Terms::default()).unwrap_err();
    let seat = |seat| KeyPath::of("fighters").index(seat);
    let keys = [
        KeyPath::of("budget"),
        seat(2),
        seat(0).key("name"),
        seat(0),
        seat(1).key("dex"),
        seat(1).key("health"),
    ];
    assert_eq!(errors.iter().map(|error| error.key.clone()).collect::<Vec<_>>(), keys);
    assert!(errors[3].message.contains("lacks `dex` and `con`"), "{errors:?}");
}

#[test]
fn the_build_menu_offers_only_what_the_budget_pays_for() {
    let view = Duel::start(&plan(json!({"budget": 5})), 2, Seed(0)).view(FIRST);
    let effects: Vec<Effect> =
        Duel::controls(&view, BUILD, &[Pick(0)]).choices.into_iter().map(|choice| choice.effect).collect();
    assert_eq!(
        effects,
        [Effect::Pick(Pick(1)), Effect::Pick(Pick(2)), Effect::Play("stats(15, 6, 10)".to_owned())]
    );
}

#[test]
fn transcript() {
    let plan =
        plan(json!({"fighters": [{"name": "Good Guy", "health": 200}, {"name": "Bad Guy", "health": 200}]}));
    insta::assert_snapshot!(testing::transcript::<Duel>(&plan, 2, Seed(1)));
}
