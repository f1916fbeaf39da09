//! Every native function that a game's scripts can call, with the types that each form takes.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use rhai::{Dynamic, Engine};

use crate::core::script::Api;
use crate::core::script::standard::REMOVED;
use crate::core::script::types::Type;

/// The functions that are built into Rhai's interpreter, and that no module lists.
pub const BUILT_IN: &[&str] = &["Fn", "call", "curry", "is_def_fn", "is_def_var", "is_shared", "type_of"];
pub const GETTER: &str = "get$";
pub const INDEXER: &str = "index$get$";

pub struct Natives(BTreeMap<String, Vec<Vec<TypeId>>>);

impl Natives {
    pub fn of(engine: &Engine) -> Self {
        let mut by_name = BTreeMap::<String, Vec<_>>::new();
        let listed =
            |it: rhai::FuncInfo<'_>| Some((it.metadata.name.to_string(), it.metadata.param_types.to_vec()));
        for (name, parameters) in engine.collect_fn_metadata(None, listed, true) {
            by_name.entry(name).or_default().push(parameters);
        }
        by_name.retain(|name, _| REMOVED.iter().all(|(removed, _)| name != removed));
        Self(by_name)
    }

    pub fn forms(&self, name: &str) -> &[Vec<TypeId>] {
        self.0.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether some form of the function may take these.
    pub fn accepts(&self, api: &Api, name: &str, arguments: &[Type]) -> bool {
        let fits =
            |form: &[TypeId]| form.iter().zip(arguments).all(|(&wanted, given)| admits(api, wanted, given));
        self.forms(name).iter().any(|form| form.len() == arguments.len() && fits(form))
    }

    /// Whether some form of the function may be a method of `owner`.
    pub fn serves(&self, api: &Api, name: &str, owner: &Type) -> bool {
        let of_ranges =
            [TypeId::of::<Range<i64>>(), TypeId::of::<RangeInclusive<i64>>(), TypeId::of::<Dynamic>()];
        self.forms(name).iter().filter_map(|form| form.first()).any(|wanted| match owner {
            Type::Range => of_ranges.contains(wanted),
            _ => admits(api, *wanted, owner),
        })
    }

    /// The names of the functions, without operators and getters.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|name| rhai::is_valid_identifier(name))
    }
}

fn admits(api: &Api, wanted: TypeId, given: &Type) -> bool {
    wanted == TypeId::of::<Dynamic>() || given.id(api).is_none_or(|id| id == wanted)
}
