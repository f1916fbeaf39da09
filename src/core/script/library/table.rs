//! `table()`: a map whose keys need not be strings.

use std::any::TypeId;
use std::rc::Rc;

use rhai::{Array, Dynamic, EvalAltResult, FuncRegistration, NativeCallContext, Position, RhaiFunc};

use super::entries::Entries;
use super::printing;
use crate::core::script::runtime::keys::{KeyType, Walk};
use crate::core::script::runtime::moves;
use crate::core::script::runtime::preview::{Collection, Listing, write_items};
use crate::core::script::{Api, ScriptResult};

/// Copies share their entries until one of them changes.
#[derive(Clone, Default)]
pub struct Table {
    entries: Rc<Entries>,
    /// Where in the script a key was last found to be absent.
    missed_at: Option<Position>,
}

impl Table {
    /// Each entry as `[key, value]`.
    pub fn to_pairs(&self) -> ScriptResult<Array> {
        self.entries.list(|slot| vec![slot.key.clone(), slot.value.clone()].into())
    }
}

fn read(context: NativeCallContext<'_>, table: &mut Table, key: Dynamic) -> ScriptResult<Dynamic> {
    let value = table.entries.value_at(table.entries.find(&key, &mut Walk::default())?).cloned();
    if value.is_none() {
        table.missed_at = Some(context.call_position());
    }
    Ok(value.unwrap_or_default())
}

/// Rhai calls this for `t[key] = value`, but also after any `t[key].method()`, in case the method has changed
/// the value. That must neither add an absent key nor fail on a constant.
fn write(context: Option<NativeCallContext<'_>>, operands: &mut [&mut Dynamic]) -> ScriptResult<Dynamic> {
    let [owner, key, value] = operands else { unreachable!("it is registered with three parameters") };
    let is_constant = owner.is_read_only();
    let mut table = owner.write_lock::<Table>().expect("it is registered for tables");
    let (mut walk, position) = (Walk::default(), context.map(|context| context.call_position()));
    let place = table.entries.find(key, &mut walk)?;
    match table.entries.value_at(place) {
        None if value.is_unit() && table.missed_at == position => {}
        // What can't be compared is a function or a game's value, and no method changes those.
        Some(old) if is_constant && walk.same(old, value).unwrap_or(true) => {}
        _ if is_constant => {
            return Err(EvalAltResult::ErrorNonPureMethodCallOnConstant("[]".into(), Position::NONE).into());
        }
        _ => table.entries.put(place, walk.kept(key.take()), value.take().flatten())?,
    }
    Ok(Dynamic::UNIT)
}

impl KeyType for Table {
    fn hash(&self, walk: &mut Walk) -> ScriptResult<u64> {
        self.entries.hash(walk)
    }

    fn same(&self, other: &Self, walk: &mut Walk) -> ScriptResult<bool> {
        self.entries.same(&other.entries, walk)
    }
}

impl Collection for Table {
    fn list(&self, out: &mut dyn Listing) {
        write_items(out, ["table{", "}"], self.entries.len(), self.entries.iter(), |out, slot| {
            out.write_value(&slot.key);
            out.write_text(": ");
            out.write_value(&slot.value);
        });
    }
}

pub fn declare(api: &mut Api) {
    api.collection_type::<Table>(
        "table",
        "A value for each of some keys. `t[key]` reads one, or gives `()`, and `t[key] = value` writes one. `for` goes \
         through the keys in the order in which they were added.",
    );
    printing::declare::<Table>(api);
    api.module.set_iter_result(TypeId::of::<Table>(), |table| table.cast::<Table>().entries.into_keys());
    FuncRegistration::new_index_getter().set_into_module(&mut api.module, read);
    FuncRegistration::new_index_setter().set_into_module_raw(
        &mut api.module,
        [TypeId::of::<Table>(), TypeId::of::<Dynamic>(), TypeId::of::<Dynamic>()],
        RhaiFunc::Method { func: Rc::new(write), has_context: true, is_pure: true, is_volatile: true },
    );
    api.declare(
        "table() -> table",
        "An empty table. Unlike a map's, its keys may be anything that a `set` can hold.",
        "let cost = table(); cost[[3, 4]] = 7; let known = cost[[0, 0]] ?? 99;",
    )
    .function(Table::default);
    api.declare(
        "table.contains(key: any) -> bool",
        "Whether it has the key. `key in memo` says the same.",
        "let known = table().contains(2);",
    )
    .function(|table: &mut Table, key: Dynamic| table.entries.contains(&key));
    api.declare(
        "table.remove(key: any) -> any?",
        "Takes a key out and gives its value, or `()` if it was not there.",
        "let memo = table(); memo[1] = \"one\"; let name = memo.remove(1);",
    )
    .mutator(|table: &mut Table, key: Dynamic| {
        moves::counted(table.entries.remove(&key)?.unwrap_or_default())
    });
    api.declare(
        "table.keys() -> [any]",
        "Its keys, in the order in which they were added.",
        "let memo = table(); memo[1] = \"one\"; let numbers = memo.keys();",
    )
    .function(|table: &mut Table| table.entries.list(|slot| slot.key.clone()));
    api.declare(
        "table.values() -> array",
        "Its values, in the order of `keys()`.",
        "let memo = table(); memo[1] = \"one\"; let names = memo.values();",
    )
    .function(|table: &mut Table| table.entries.list(|slot| slot.value.clone()));
    api.declare("table.len -> int", "How many keys it has.", "let size = table().len;")
        .property(|table: &Table| table.entries.len() as i64);
    api.declare("table.is_empty -> bool", "Whether it has no keys.", "let none = table().is_empty;")
        .property(|table: &Table| table.entries.len() == 0);
}
