//! A value that stands for a whole position, as `me.key` does.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rhai::Dynamic;

use crate::core::script::runtime::keys::{KeyType, Walk};
use crate::core::script::{Api, ScriptResult};

/// Any value that can be a key, with its hash worked out. Copying one takes constant time, and a script
/// that holds one can't look inside it.
#[derive(Clone, Debug)]
pub struct Key {
    hash: u64,
    value: Rc<Dynamic>,
}

impl Key {
    /// Charges the running call by the value's size. It fails if some part, such as a function, can't be a key.
    pub fn of(value: Dynamic) -> ScriptResult<Self> {
        let mut walk = Walk::default();
        Ok(Self { hash: walk.hash(&value)?, value: Rc::new(walk.kept(value)) })
    }

    /// Declares the type `key`, for a game that gives keys to scripts.
    pub fn declare(api: &mut Api) {
        api.value_type::<Self>(
            "key",
            "Stands for a position in a `table` or a `set`. Two are `==` if their positions are equal.",
        );
        api.key_type::<Self>();
    }
}

impl KeyType for Key {
    fn hash(&self, _: &mut Walk) -> ScriptResult<u64> {
        Ok(self.hash)
    }

    fn same(&self, other: &Self, walk: &mut Walk) -> ScriptResult<bool> {
        Ok(self.hash == other.hash && walk.same(&self.value, &other.value)?)
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.same(other, &mut Walk::free()).unwrap_or(false)
    }
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "key {:016x}", self.hash)
    }
}
