//! `set()`: keys, each at most once.

use std::any::TypeId;
use std::rc::Rc;

use rhai::{Array, Dynamic};

use super::entries::Entries;
use super::printing;
use crate::core::script::runtime::keys::{KeyType, Walk};
use crate::core::script::runtime::meter;
use crate::core::script::runtime::preview::{Collection, Listing, write_items};
use crate::core::script::{Api, ScriptResult};

/// Copies share their entries until one of them changes.
#[derive(Clone, Default)]
pub struct Set(Rc<Entries>);

impl Set {
    fn of(keys: Array) -> ScriptResult<Self> {
        let mut set = Self::default();
        for key in keys {
            meter::check()?;
            set.add(key)?;
        }
        Ok(set)
    }

    fn add(&mut self, key: Dynamic) -> ScriptResult<bool> {
        let mut walk = Walk::default();
        let place = self.0.find(&key, &mut walk)?;
        if !place.is_taken() {
            self.0.put(place, walk.kept(key), Dynamic::UNIT)?;
        }
        Ok(!place.is_taken())
    }

    pub fn to_array(&self) -> ScriptResult<Array> {
        self.0.list(|slot| slot.key.clone())
    }
}

impl KeyType for Set {
    fn hash(&self, walk: &mut Walk) -> ScriptResult<u64> {
        self.0.hash(walk)
    }

    fn same(&self, other: &Self, walk: &mut Walk) -> ScriptResult<bool> {
        self.0.same(&other.0, walk)
    }
}

impl Collection for Set {
    fn list(&self, out: &mut dyn Listing) {
        write_items(out, ["set{", "}"], self.0.len(), self.0.iter(), |out, slot| out.write_value(&slot.key));
    }
}

pub fn declare(api: &mut Api) {
    api.collection_type::<Set>(
        "set",
        "Keys, each at most once. `for` goes through them in the order in which they were added.",
    );
    printing::declare::<Set>(api);
    api.module.set_iter_result(TypeId::of::<Set>(), |set| set.cast::<Set>().0.into_keys());
    api.declare(
        "set() -> set",
        "An empty set. A key is a number, a string, a bool, a game's value that has `==`, a grid, or an array or map \
         of those.",
        "let seen = set();",
    )
    .function(Set::default);
    api.declare("set(keys: array) -> set", "A set of the array's items.", "let faces = set([3, 1, 3]).len;")
        .function(Set::of);
    api.declare(
        "set.add(key: any) -> bool",
        "Adds a key, and tells whether it is new.",
        "let seen = set(); if seen.add([3, 4]) { print(\"new\"); }",
    )
    .mutator(Set::add);
    api.declare(
        "set.remove(key: any) -> bool",
        "Takes a key out, and tells whether it was there.",
        "let left = set([1, 2]); left.remove(1);",
    )
    .mutator(|set: &mut Set, key: Dynamic| set.0.remove(&key).map(|value| value.is_some()));
    api.declare(
        "set.contains(key: any) -> bool",
        "Whether it has the key. `key in seen` says the same.",
        "let known = set([1, 2]).contains(2);",
    )
    .function(|set: &mut Set, key: Dynamic| set.0.contains(&key));
    api.declare(
        "set.to_array() -> array",
        "Its keys, in the order in which they were added.",
        "let distinct = set([3, 1, 3]).to_array();",
    )
    .function(|set: &mut Set| set.to_array());
    api.declare("set.len -> int", "How many keys it has.", "let size = set().len;")
        .property(|set: &Set| set.0.len() as i64);
    api.declare("set.is_empty -> bool", "Whether it has no keys.", "let none = set().is_empty;")
        .property(|set: &Set| set.0.len() == 0);
}
