//! A score interval, as Wilson's is for a proportion: the strengths that the results don't rule out.

use super::fit::{Model, expected_share};
use super::{FULL_POINTS, SEED_GROUPS, SeedGroup};

/// The normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.959_964;
/// Until there is this much information, samples are taken to vary as much as coin tosses do.
const PRIOR_INFORMATION: f64 = 0.5;
/// In logits; further than any results can put a bound.
const WIDEST: f64 = 30.0;
/// With fewer seeds or opponents than this, one script's results say too little about how much they vary.
pub const FEW_CLUSTERS: usize = 6;

/// For each script, the lowest and the highest strength.
pub fn bounds(model: &Model<'_>, seed_groups: &[[SeedGroup; SEED_GROUPS]]) -> Vec<[f64; 2]> {
    let variation =
        |(script, groups): (usize, &[SeedGroup; SEED_GROUPS])| Variation::of(model, script, groups);
    let variations: Vec<Variation> = seed_groups.iter().enumerate().map(variation).collect();
    let all_by_seed = Clusters::pooled(variations.iter().map(|variation| &variation.by_seed));
    let all_by_rival = Clusters::pooled(variations.iter().map(|variation| &variation.by_rival));
    let of_script = |(script, Variation { by_seed, by_rival, unmet }): (usize, &Variation)| {
        let variance =
            by_seed.independent + by_seed.excess(&all_by_seed) + unmet * by_rival.excess(&all_by_rival);
        let information = model.balance(script, model.strengths[script]).information;
        plausible_strengths(model, script, (variance + PRIOR_INFORMATION) / (information + PRIOR_INFORMATION))
    };
    variations.iter().enumerate().map(of_script).collect()
}

/// `dispersion` is how much the script's results vary, where 1 is a coin toss for each sample.
fn plausible_strengths(model: &Model<'_>, script: usize, dispersion: f64) -> [f64; 2] {
    let (strength, ratio) = (model.strengths[script], model.error_ratio(script));
    [-1.0, 1.0].map(|way| {
        let (mut inside, mut outside) = (0.0, WIDEST);
        for _ in 0..24 {
            let middle = (inside + outside) / 2.0;
            let balance = model.balance(script, strength + way * middle);
            let is_plausible = balance.surplus.abs() <= Z * (dispersion * balance.information).sqrt();
            *(if is_plausible { &mut inside } else { &mut outside }) = middle;
        }
        strength + way * ratio * inside
    })
}

/// How much a script's results vary. Draws and the two seats make it less. Luck that follows the seed, or
/// the draw of opponents, makes it more.
struct Variation {
    by_seed: Clusters,
    by_rival: Clusters,
    /// The share of the other scripts that it did not meet.
    unmet: f64,
}

impl Variation {
    fn of(model: &Model<'_>, script: usize, seed_groups: &[SeedGroup]) -> Self {
        let strength = model.strengths[script];
        let mut independent = 0.0;
        let mut by_rival = Vec::new();
        for side in model.sides(script) {
            let expected = expected_share(strength - side.rival_strength);
            let is_first = side.results.pair.0 == script;
            independent += side.results.squared_error(if is_first { expected } else { 1.0 - expected });
            by_rival.push(side.results.samples() * (side.share - expected));
        }
        let total = |count: fn(&SeedGroup) -> u64| seed_groups.iter().map(count).sum::<u64>() as f64;
        let mean = total(|group| group.points) / total(|group| group.samples);
        let luck =
            |group: &SeedGroup| (group.points as f64 - mean * group.samples as f64) / f64::from(FULL_POINTS);
        let by_seed: Vec<f64> = seed_groups.iter().filter(|group| group.samples > 0).map(luck).collect();
        Self {
            by_seed: Clusters::of(&by_seed, independent),
            by_rival: Clusters::of(&by_rival, independent),
            unmet: 1.0 - by_rival.len() as f64 / (model.strengths.len() - 1) as f64,
        }
    }
}

/// Samples sorted into clusters that may share their luck, such as all those of one seed.
#[derive(Default)]
struct Clusters {
    /// The variance of the total, as the clusters show it.
    variance: f64,
    /// What that would be if every sample had luck of its own.
    independent: f64,
    /// The degrees of freedom of `variance`.
    freedom: f64,
}

impl Clusters {
    /// `surpluses` says how far each cluster's points are from those expected.
    fn of(surpluses: &[f64], independent: f64) -> Self {
        let freedom = surpluses.len().saturating_sub(1) as f64;
        let squares = surpluses.iter().map(|surplus| surplus * surplus).sum::<f64>();
        Self { variance: squares * (1.0 + 1.0 / freedom.max(1.0)), independent, freedom }
    }

    /// Of all scripts together. Every sample belongs to two of them, which halves the degrees of freedom.
    fn pooled<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        all.filter(|one| one.freedom > 0.0).fold(Self::default(), |sum, one| Self {
            variance: sum.variance + one.variance,
            independent: sum.independent + one.independent,
            freedom: sum.freedom + one.freedom / 2.0,
        })
    }

    /// The variance beyond that of independent samples. From few clusters the estimate would be large for
    /// some scripts and nothing for others, by chance alone, so then each gets its share of the pooled one.
    fn excess(&self, pooled: &Self) -> f64 {
        if self.freedom + 1.0 >= FEW_CLUSTERS as f64 {
            self.own_excess()
        } else if pooled.independent > 0.0 {
            pooled.own_excess() * self.independent / pooled.independent
        } else {
            0.0
        }
    }

    /// Nothing if chance can explain it.
    fn own_excess(&self) -> f64 {
        let Self { variance, independent, freedom } = *self;
        if variance <= independent * (1.0 + (2.0 / freedom).sqrt()) {
            return 0.0;
        }
        // Few clusters give a rough variance, so widen as Student's t does, by its series in 1 / freedom.
        let widening = 1.0 + (Z * Z + 1.0) / (4.0 * freedom) + 1.44 / (freedom * freedom);
        variance * widening * widening - independent
    }
}
