//! The flags that replace a pack's limits, for `run`, `watch`, `test` and `compare`.

use crate::core::report::wire::BudgetReport;
use crate::core::script::{Budget, Limits};
use crate::core::text::grouped;

#[derive(Clone, Copy, clap::Args)]
pub struct BudgetFlags {
    /// The operations that one call may use, in place of the pack's limit
    #[arg(long, value_name = "N", value_parser = up_to(Limits::CEILING.turn_ops))]
    turn_ops: Option<u64>,
    /// The operations that one match may use, in place of the pack's limit
    #[arg(long, value_name = "N", value_parser = up_to(Limits::CEILING.match_ops))]
    match_ops: Option<u64>,
    /// The MiB that a script may hold, in place of the pack's limit
    #[arg(long, value_name = "N", value_parser = up_to(Limits::CEILING.memory_mb))]
    memory_mb: Option<u64>,
}

impl BudgetFlags {
    pub fn budget(self) -> Budget {
        Budget { turn_ops: self.turn_ops, match_ops: self.match_ops, memory_mb: self.memory_mb }
    }
}

/// A command's JSON, with the `budget` that a run report would have.
#[derive(serde::Serialize)]
pub struct WithBudget<T> {
    #[serde(flatten)]
    pub report: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<BudgetReport>,
}

/// Takes a number as rhaid prints it, with commas, or as a script has it, with underscores.
fn up_to(ceiling: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let mut groups = text.split([',', '_']);
        let is_grouped =
            groups.next().is_some_and(|first| !first.is_empty()) && groups.all(|it| it.len() == 3);
        let number = text.replace([',', '_'], "").parse().ok().filter(|_| is_grouped);
        let number = number.filter(|number| (1..=ceiling).contains(number));
        number.ok_or_else(|| format!("give a whole number from 1 to {}", grouped(ceiling)))
    }
}
