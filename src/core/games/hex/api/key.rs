//! `me.key`: a position as the key of a table or a set.

use std::rc::Rc;

use rhai::Dynamic;

use crate::core::games::hex::rules::Position;
use crate::core::games::hex::view::View;
use crate::core::script::{Api, Key, KeyType, ScriptResult, Walk, plain_hash};

/// What hashing or comparing a position costs, in the steps of a [`Walk`].
const POSITION_STEPS: u64 = 32;
const STACK_STEPS: u64 = 4;

#[derive(Clone)]
struct Keyed(Rc<Position>);

impl Keyed {
    fn pay(&self, walk: &mut Walk) -> ScriptResult<()> {
        walk.pay(POSITION_STEPS + STACK_STEPS * self.0.stacks().len() as u64)
    }
}

impl KeyType for Keyed {
    fn hash(&self, walk: &mut Walk) -> ScriptResult<u64> {
        self.pay(walk).map(|()| plain_hash(&self.0.changing()))
    }

    fn same(&self, other: &Self, walk: &mut Walk) -> ScriptResult<bool> {
        self.pay(walk).map(|()| self.0.changing() == other.0.changing())
    }
}

pub fn declare(api: &mut Api) {
    Key::declare(api);
    api.key_type::<Keyed>();
    api.declare(
        "me.key -> key",
        "The position as a key for a `table` or a `set`. Two keys are `==` if the stacks, resources, stocks, banks, round \
         and side to move are, whichever turns led there.",
        "let value = table(); value[me.key] = 0; let is_known = me.after(hold()).key in value;",
    )
    .fallible_property(|me: &View| Key::of(Dynamic::from(Keyed(Rc::clone(&me.position)))));
}
