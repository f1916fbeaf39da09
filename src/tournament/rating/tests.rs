use super::fit::expected_share;
use super::*;
use crate::core::engine::{Random, Seed};
use crate::tournament::schedule;

/// `points` gives a sample's points for a pair and a seed.
fn rate(
    scripts: usize,
    pairs: &[Pair],
    seeds: u64,
    random: bool,
    mut points: impl FnMut(Pair, u64) -> u32,
) -> Vec<Rating> {
    let mut samples = Samples::new(scripts, pairs);
    for (place, &pair) in pairs.iter().enumerate() {
        (0..seeds).for_each(|seed| samples.add(place, seed, points(pair, seed), random));
    }
    samples.ratings()
}

fn round_robin(scripts: usize) -> Vec<Pair> {
    schedule::pairs(scripts, None, Seed(0))
}

#[test]
fn three_wins_in_four_are_191_points() {
    let ratings =
        rate(2, &round_robin(2), 40_000, true, |_, seed| if seed % 4 == 0 { 0 } else { FULL_POINTS });
    assert_eq!((ratings[0].rating - ratings[1].rating).round(), 191.0);
    assert_eq!((ratings[0].rating + ratings[1].rating).round(), 3000.0);
}

#[test]
fn winning_or_losing_everything_is_finite() {
    for scripts in [2, 3, 60] {
        let ratings = rate(scripts, &round_robin(scripts), 1000, true, |_, _| FULL_POINTS);
        assert!(ratings.windows(2).all(|two| two[0].rating > two[1].rating), "{ratings:?}");
        for Rating { rating, low, high } in ratings {
            assert!(
                low.is_finite() && low < rating && rating < high && high.is_finite(),
                "{low} {rating} {high}"
            );
        }
    }
}

#[test]
fn a_pairing_with_nothing_random_is_one_sample() {
    let rated = |seeds, random| rate(3, &round_robin(3), seeds, random, |pair, _| 2 + pair.1 as u32);
    assert_eq!(rated(100, false), rated(1, false));
    let width = |ratings: Vec<Rating>| ratings[0].high - ratings[0].low;
    assert!(width(rated(100, true)) < width(rated(100, false)) / 5.0);
}

#[test]
fn the_order_of_the_samples_makes_no_difference() {
    let pairs = round_robin(5);
    let mut random = Random::for_game(Seed(1));
    let mut drawn: Vec<_> = (0..400).map(|at| (at % 10, at as u64 / 10, random.below(5) as u32)).collect();
    let rated = |drawn: &[(usize, u64, u32)]| {
        let mut samples = Samples::new(5, &pairs);
        drawn.iter().for_each(|&(pair, seed, points)| samples.add(pair, seed, points, true));
        samples.ratings()
    };
    let in_order = rated(&drawn);
    random.shuffle(&mut drawn);
    assert_eq!(rated(&drawn), in_order);
}

#[derive(Clone, Copy, Debug)]
enum Luck {
    /// Each match has its own.
    Fresh,
    /// The two seats of a seed always end alike.
    SameInBothSeats,
    /// A script has one form on a seed, whoever it meets, as in solitaire.
    FollowsTheSeed,
}

/// The share of intervals that hold the truth, over many tournaments with known strengths.
fn coverage(scripts: usize, opponents: Option<usize>, seeds: u64, luck: Luck) -> f64 {
    let mut random = Random::for_game(Seed(scripts as u64));
    let tournaments = 2400 / scripts;
    let mut covered = 0;
    for tournament in 0..tournaments {
        let truth: Vec<f64> = (0..scripts).map(|_| (random.fraction() - 0.5) * 600.0).collect();
        let mean = truth.iter().sum::<f64>() / scripts as f64;
        // The greater of two Gumbel draws wins exactly as Bradley–Terry says.
        let mut form = |rating: &f64| rating / ELO_PER_LOGIT - libm::log(-libm::log(random.fraction()));
        let forms: Vec<Vec<f64>> = (0..seeds).map(|_| truth.iter().map(&mut form).collect()).collect();
        let pairs = schedule::pairs(scripts, opponents, Seed(tournament as u64));
        let ratings = rate(scripts, &pairs, seeds, true, |Pair(a, b), seed| {
            let mut wins =
                || u32::from(random.fraction() < expected_share((truth[a] - truth[b]) / ELO_PER_LOGIT));
            match luck {
                Luck::Fresh => 2 * (wins() + wins()),
                Luck::SameInBothSeats => FULL_POINTS * wins(),
                Luck::FollowsTheSeed => {
                    FULL_POINTS * u32::from(forms[seed as usize][a] > forms[seed as usize][b])
                }
            }
        });
        let holds = |(rating, truth): &(&Rating, f64)| {
            (rating.low..=rating.high).contains(&(truth - mean + MEAN_RATING))
        };
        covered += ratings.iter().zip(truth.iter().copied()).filter(holds).count();
    }
    covered as f64 / (tournaments * scripts) as f64
}

#[test]
fn intervals_cover_the_truth_about_95_times_in_100() {
    for luck in [Luck::Fresh, Luck::SameInBothSeats, Luck::FollowsTheSeed] {
        for (scripts, opponents, seeds, expected) in [
            (2, None, 100, 0.92..0.98),
            (4, None, 10, 0.92..0.98),
            (12, None, 10, 0.92..0.98),
            (40, Some(6), 10, 0.92..0.98),
            // Few seeds give rough intervals, and two opponents each give cautious ones.
            (12, None, 4, 0.92..0.98),
            (5, None, 2, 0.90..0.98),
            (40, Some(2), 10, 0.95..1.0),
        ] {
            let coverage = coverage(scripts, opponents, seeds, luck);
            println!("{scripts} scripts, {opponents:?} opponents, {seeds} seeds, {luck:?}: {coverage:.3}");
            assert!(expected.contains(&coverage));
        }
    }
}

#[test]
fn equals_get_intervals_of_a_like_width_from_two_seeds() {
    let mut random = Random::for_game(Seed(0));
    let mut ratio = |_| {
        let ratings =
            rate(5, &round_robin(5), 2, true, |_, _| 2 * (random.below(2) + random.below(2)) as u32);
        let widths = ratings.iter().map(|rating| rating.high - rating.low);
        widths.clone().fold(0.0, f64::max) / widths.fold(f64::INFINITY, f64::min)
    };
    let widest = (0..200).map(&mut ratio).fold(0.0, f64::max);
    assert!(widest < 2.5, "{widest}");
}
