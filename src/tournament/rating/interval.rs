//! A score interval, as Wilson's is for a proportion: the strengths that the results don't rule out.

use super::fit::{Model, expected_share};
use super::{FULL_POINTS, SeedGroup};

/// The normal quantile that leaves 2.5% on each side.
const Z: f64 = 1.959_964;
/// Until there is this much information, samples are taken to vary as much as coin tosses do.
const PRIOR_INFORMATION: f64 = 0.5;
/// In logits; further than any results can put a bound.
const WIDEST: f64 = 30.0;

/// The lowest and the highest strength.
pub fn bounds(model: &Model<'_>, script: usize, seed_groups: &[SeedGroup]) -> [f64; 2] {
    let strength = model.strengths[script];
    let (dispersion, ratio) = (dispersion(model, script, seed_groups), model.error_ratio(script));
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

/// How much a script's results vary, where 1 is a coin toss for each sample. Draws and the two seats
/// make it less. Luck that follows the seed, or the draw of opponents, makes it more.
fn dispersion(model: &Model<'_>, script: usize, seed_groups: &[SeedGroup]) -> f64 {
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

    let unmet = 1.0 - by_rival.len() as f64 / (model.strengths.len() - 1) as f64;
    let variance = independent + excess(&by_seed, independent) + unmet * excess(&by_rival, independent);
    (variance + PRIOR_INFORMATION) / (model.balance(script, strength).information + PRIOR_INFORMATION)
}

/// The variance that clusters' surpluses show beyond that of independent samples, if chance can't explain it.
fn excess(surpluses: &[f64], independent: f64) -> f64 {
    if surpluses.len() < 2 {
        return 0.0;
    }
    let freedom = (surpluses.len() - 1) as f64;
    let variance = surpluses.iter().map(|surplus| surplus * surplus).sum::<f64>() * (1.0 + 1.0 / freedom);
    if variance <= independent * (1.0 + (2.0 / freedom).sqrt()) {
        return 0.0;
    }
    // Few clusters give a rough variance, so widen as Student's t does, by its series in 1 / freedom.
    let widening = 1.0 + (Z * Z + 1.0) / (4.0 * freedom) + 1.44 / (freedom * freedom);
    variance * widening * widening - independent
}
