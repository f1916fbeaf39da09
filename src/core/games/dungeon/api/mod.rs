//! The dungeon's names in Rhai.

mod actions;
mod me;
mod places;

use rhai::Dynamic;

use super::Dungeon;
use super::action::Action;
use crate::core::engine::{Chosen, Decision};
use crate::core::script::{Api, NotAnAction, Scripted};

impl Scripted for Dungeon {
    const EXAMPLE_ACTION: &'static str = "move(\"right\")";

    fn declare(api: &mut Api) {
        api.decision(Decision::TURN, "Called once a round. Returns the one action that the warrior takes.");
        actions::declare(api);
        me::declare(api);
        places::declare(api);
    }

    fn action(_: Decision, value: Dynamic) -> Result<Chosen<Action>, NotAnAction> {
        value.try_cast_result().map_err(NotAnAction::Value)
    }
}
