//! The names that a Hex script can use.

mod key;
mod me;
mod orders;
mod values;

use rhai::Dynamic;

use super::Hex;
use super::army::Unit;
use super::battle::Winner;
use super::orders::{OrderKind, Turn};
use super::rules::{AtLimit, Income};
use super::stock::Resource;
use super::view::{Owner, Verdict};
use crate::core::engine::{Chosen, Decision};
use crate::core::script::{Api, NotAnAction, Scripted, charge};

/// Operations for each item of a list that the API builds: it is boxed now and freed later.
const ITEM_OPS: usize = 2;
/// Operations for each order that a turn returns: it is checked, played and perhaps recorded.
const RETURNED_ORDER_OPS: usize = 25;

impl Scripted for Hex {
    const EXAMPLE_ACTION: &'static str = "march(0, 4)";

    fn declare(api: &mut Api) {
        api.decision(
            Decision::TURN,
            "Returns one order, or an array of them: any number of `buy` and `deploy`, then at most one `march`. \
             `[]` holds.",
        );
        api.words::<Unit>();
        api.words::<Resource>();
        api.words::<Owner>();
        api.words::<Winner>();
        api.words::<Verdict>();
        api.words::<Income>();
        api.words::<AtLimit>();
        api.words::<OrderKind>();
        orders::declare(api);
        me::declare(api);
        key::declare(api);
        values::declare(api);
    }

    fn action(_decision: Decision, value: Dynamic) -> Result<Chosen<Turn>, NotAnAction> {
        let turn = match orders::read(&value) {
            Some(order) => Turn(vec![order]),
            None if value.is_array() => orders::read_list(&value).map_err(NotAnAction::Other)?,
            None => return Err(NotAnAction::Value(value)),
        };
        // The meter remembers the breach, and its message replaces this one.
        charge(turn.0.len() * RETURNED_ORDER_OPS)
            .map_err(|_| NotAnAction::Other("too many orders".to_owned()))?;
        Ok(Chosen { origin: turn.0.last().and_then(|order| order.origin), action: turn })
    }
}
