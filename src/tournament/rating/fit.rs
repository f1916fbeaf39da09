//! The strengths that make the results likeliest, found by Newton's method.

use super::PairResults;

/// Each script also has a draw of this weight with an average one, which keeps a perfect score finite.
const ANCHOR_SAMPLES: f64 = 0.5;
const MAX_STEPS: usize = 200;
/// Past this many opponents each, the error in their ratings adds under 1% to a script's own.
const MANY_OPPONENTS: usize = 300;

pub struct Model<'a> {
    /// In logits.
    pub strengths: Vec<f64>,
    pairs: &'a [PairResults],
    /// For each script, the places of its pairs.
    met: Vec<Vec<u32>>,
    curvature: Curvature,
}

/// A pair's results as one of its scripts sees it.
pub struct Side<'a> {
    pub results: &'a PairResults,
    pub share: f64,
    pub rival_strength: f64,
}

/// How far a script's results are from those expected at some strength, and the variance of that.
pub struct Balance {
    pub surplus: f64,
    pub information: f64,
}

/// The likelihood's second derivatives: a sparse matrix.
#[derive(Default)]
struct Curvature {
    diagonal: Vec<f64>,
    /// For each pair.
    links: Vec<f64>,
}

/// The share expected of a script that is `lead` logits stronger.
pub fn expected_share(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead))
}

impl<'a> Model<'a> {
    pub fn fit(scripts: usize, pairs: &'a [PairResults]) -> Self {
        let mut met = vec![Vec::new(); scripts];
        for (place, results) in (0..).zip(pairs) {
            met[results.pair.0].push(place);
            met[results.pair.1].push(place);
        }
        let mut model = Self { strengths: vec![0.0; scripts], pairs, met, curvature: Curvature::default() };
        for _ in 0..MAX_STEPS {
            let surpluses = model.measure();
            let step = model.solve(&surpluses);
            let longest = step.iter().fold(0.0, |longest: f64, change| longest.max(change.abs()));
            if longest < 1e-7 {
                break;
            }
            // A full step can overshoot while the fit is still far off.
            model
                .strengths
                .iter_mut()
                .zip(step)
                .for_each(|(strength, change)| *strength += change / longest.max(1.0));
        }
        model
    }

    pub fn sides(&self, script: usize) -> impl Iterator<Item = Side<'a>> {
        self.met[script].iter().map(move |&place| {
            let results = &self.pairs[place as usize];
            let (rival, share) = match results.pair {
                pair if pair.0 == script => (pair.1, results.share()),
                pair => (pair.0, 1.0 - results.share()),
            };
            Side { results, share, rival_strength: self.strengths[rival] }
        })
    }

    /// With every other script at its fitted strength.
    pub fn balance(&self, script: usize, strength: f64) -> Balance {
        let games = self.sides(script).map(|side| (side.results.samples(), side.share, side.rival_strength));
        let mut balance = Balance { surplus: 0.0, information: 0.0 };
        for (samples, share, rival_strength) in games.chain([(ANCHOR_SAMPLES, 0.5, 0.0)]) {
            let expected = expected_share(strength - rival_strength);
            balance.surplus += samples * (share - expected);
            balance.information += samples * expected * (1.0 - expected);
        }
        balance
    }

    /// The error of a strength measured from the mean of all, over its error were the others known.
    pub fn error_ratio(&self, script: usize) -> f64 {
        let scripts = self.strengths.len();
        if self.met[script].len() > MANY_OPPONENTS {
            return 1.0;
        }
        let mut contrast = vec![-1.0 / scripts as f64; scripts];
        contrast[script] += 1.0;
        (dot(&contrast, &self.solve(&contrast)) * self.curvature.diagonal[script]).sqrt()
    }

    /// Updates the curvature, and gives each script's surplus.
    fn measure(&mut self) -> Vec<f64> {
        let balances = (0..self.strengths.len()).map(|script| self.balance(script, self.strengths[script]));
        let (surpluses, diagonal) = balances.map(|balance| (balance.surplus, balance.information)).unzip();
        let link = |results: &PairResults| {
            let expected = expected_share(self.strengths[results.pair.0] - self.strengths[results.pair.1]);
            results.samples() * expected * (1.0 - expected)
        };
        self.curvature = Curvature { diagonal, links: self.pairs.iter().map(link).collect() };
        surpluses
    }

    /// Divides by the curvature, using conjugate gradients.
    fn solve(&self, target: &[f64]) -> Vec<f64> {
        let Curvature { diagonal, links } = &self.curvature;
        let scaled =
            |values: &[f64]| values.iter().zip(diagonal).map(|(value, by)| value / by).collect::<Vec<_>>();
        let (mut answer, mut residual) = (vec![0.0; target.len()], target.to_vec());
        let mut direction = scaled(&residual);
        let mut error = dot(&residual, &direction);
        let enough = error * 1e-10;
        for _ in 0..2 * target.len() {
            if error <= enough {
                break;
            }
            let mut image: Vec<f64> = direction.iter().zip(diagonal).map(|(value, by)| value * by).collect();
            for (PairResults { pair, .. }, link) in self.pairs.iter().zip(links) {
                image[pair.0] -= link * direction[pair.1];
                image[pair.1] -= link * direction[pair.0];
            }
            let length = error / dot(&direction, &image);
            answer.iter_mut().zip(&direction).for_each(|(value, change)| *value += length * change);
            residual.iter_mut().zip(&image).for_each(|(value, change)| *value -= length * change);
            let steepest = scaled(&residual);
            let last_error = std::mem::replace(&mut error, dot(&residual, &steepest));
            direction
                .iter_mut()
                .zip(steepest)
                .for_each(|(value, new)| *value = new + error / last_error * *value);
        }
        answer
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
