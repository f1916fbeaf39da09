//! A test that may be looked at after every sample, and stopped as soon as it knows.
//!
//! It is Robbins's normal-mixture bound on the sum of the differences, scaled by their own squares. If
//! each difference is as likely negative as positive, the sum ever crosses it at most one time in 20.

use serde::Serialize;

const FALSE_ALARMS: f64 = 0.05;
/// The sizes of this many differences set the bound's scale, so that wins and scores are alike to it.
const SCALE_SAMPLES: u32 = 8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Better,
    Worse,
    #[default]
    Unclear,
}

impl Verdict {
    pub fn by_sign(difference: f64) -> Self {
        match difference {
            0.0 => Self::Unclear,
            0.0.. => Self::Better,
            _ => Self::Worse,
        }
    }
}

#[derive(Default)]
pub struct SequentialTest {
    /// Those that were not zero.
    differences: u32,
    sum: f64,
    squares: f64,
    scale: f64,
}

impl SequentialTest {
    /// Takes how much better the new script did on one seed, and gives the verdict so far.
    pub fn add(&mut self, difference: f64) -> Verdict {
        self.differences += u32::from(difference != 0.0);
        self.sum += difference;
        self.squares += difference * difference;
        if self.differences <= SCALE_SAMPLES {
            self.scale = self.squares;
            return Verdict::Unclear;
        }
        let spread = self.squares + self.scale;
        let bound = spread * libm::log(spread / (self.scale * FALSE_ALARMS * FALSE_ALARMS));
        if self.sum * self.sum >= bound { Verdict::by_sign(self.sum) } else { Verdict::Unclear }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::engine::{Random, Seed};

    const TRIALS: u32 = 1000;

    /// Of 1,000 comparisons of up to 1,000 seeds: how many said better, how many worse, and the mean seeds.
    fn simulate(mut difference: impl FnMut(&mut Random) -> f64) -> (u32, u32, u32) {
        let mut random = Random::for_game(Seed(0));
        let (mut better, mut worse, mut seeds) = (0, 0, 0);
        for _ in 0..TRIALS {
            let mut test = SequentialTest::default();
            let verdicts = (0..1000).map(|_| test.add(difference(&mut random)));
            let verdict = verdicts.inspect(|_| seeds += 1).find(|&verdict| verdict != Verdict::Unclear);
            better += u32::from(verdict == Some(Verdict::Better));
            worse += u32::from(verdict == Some(Verdict::Worse));
        }
        println!("better {better}, worse {worse}, {} seeds", seeds / TRIALS);
        (better, worse, seeds / TRIALS)
    }

    fn two_matches(win_rate: f64) -> impl FnMut(&mut Random) -> f64 {
        move |random| [(); 2].map(|()| f64::from(random.fraction() < win_rate) - 0.5).iter().sum()
    }

    #[test]
    fn equals_are_told_apart_at_most_one_time_in_20() {
        let score =
            |random: &mut Random| (random.between(100, 300) + 50 * i64::from(random.below(8) == 0)) as f64;
        for (better, worse, _) in
            [simulate(two_matches(0.5)), simulate(|random| score(random) - score(random))]
        {
            assert!(better + worse <= TRIALS / 20 && better > 0 && worse > 0, "{better} and {worse}");
        }
    }

    #[test]
    fn a_real_gain_is_found_and_a_large_one_soon() {
        let (better, worse, _) = simulate(two_matches(0.55));
        assert!(better >= 900 && worse <= 2, "{better} and {worse}");
        let (better, worse, seeds) = simulate(two_matches(0.3));
        assert!(better == 0 && worse == TRIALS && seeds < 40, "{better} and {worse} in {seeds}");
    }
}
