//! Who plays whom.

use crate::core::engine::{Random, Seed};

/// Two contenders by their indices, the lower first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair(pub usize, pub usize);

/// Everyone against everyone, or against `opponents` others drawn by `seed`.
///
/// The entrants are shuffled into a ring, and each plays those at some drawn distances either way. If the
/// numbers of entrants and of opponents are both odd, one script has to get one more opponent.
pub fn pairs(entrants: usize, opponents: Option<usize>, seed: Seed) -> Vec<Pair> {
    let Some(opponents) = opponents.filter(|&opponents| opponents + 1 < entrants) else {
        return (0..entrants).flat_map(|a| (a + 1..entrants).map(move |b| Pair(a, b))).collect();
    };
    let mut random = Random::for_game(seed);
    let mut ring: Vec<usize> = (0..entrants).collect();
    random.shuffle(&mut ring);
    let across = entrants / 2;
    // Next-door neighbours always play, so that every rating is tied to every other.
    let mut distances: Vec<usize> = (1..across).collect();
    if let Some(further) = distances.get_mut(1..) {
        random.shuffle(further);
    }
    let around = distances
        .iter()
        .take(opponents / 2)
        .flat_map(|&distance| (0..entrants).map(move |at| (at, distance)));
    let odd_ones = (0..entrants.div_ceil(2) * (opponents % 2)).map(|at| (at, across));
    let pair = |(at, distance): (usize, usize)| {
        let (a, b) = (ring[at], ring[(at + distance) % entrants]);
        Pair(a.min(b), a.max(b))
    };
    let mut pairs: Vec<Pair> = around.chain(odd_ones).map(pair).collect();
    pairs.sort();
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_script_gets_its_number_of_different_opponents() {
        for entrants in 2..24 {
            for opponents in 1..entrants + 2 {
                let pairs = pairs(entrants, Some(opponents), Seed(3));
                assert!(
                    pairs.windows(2).all(|two| two[0] < two[1]) && pairs.iter().all(|pair| pair.0 < pair.1)
                );
                let games = |at| pairs.iter().filter(|pair| pair.0 == at || pair.1 == at).count();
                let mut counts: Vec<usize> = (0..entrants).map(games).collect();
                counts.sort();
                let wanted = opponents.min(entrants - 1);
                let mut expected = vec![wanted; entrants];
                expected[entrants - 1] += wanted * entrants % 2;
                assert_eq!(counts, expected, "{opponents} of {entrants}");
            }
        }
    }

    #[test]
    fn the_seed_draws_the_schedule() {
        assert_eq!(pairs(30, Some(4), Seed(1)), pairs(30, Some(4), Seed(1)));
        assert_ne!(pairs(30, Some(4), Seed(1)), pairs(30, Some(4), Seed(2)));
    }
}
