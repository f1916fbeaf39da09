//! The values of a script's top-level constants during one match.

use rhai::Dynamic;

use crate::core::script::names::{Names, Slot};

/// Each constant's value, by its slot, once its `const` has run.
#[derive(Default)]
pub struct Constants(Vec<Option<Constant>>);

struct Constant {
    value: Dynamic,
    /// Copies of the value that reads share, so that a read copies nothing. Rhai locks one for as long as a
    /// method such as `map` runs on it, and a read from inside that method then needs another.
    handles: Vec<Dynamic>,
}

impl Constants {
    pub fn new(names: &Names) -> Self {
        let mut constants = Self((0..names.slots).map(|_| None).collect());
        for (slot, (_, value)) in names.presets.iter().enumerate() {
            constants.define(Slot(slot), value.clone());
        }
        // A constant named like one of the API's has the API's value until its own `const` has run, so
        // that `const DIRECTIONS = DIRECTIONS + ["none"];` works.
        for (name, &slot) in names.files.iter().flat_map(|file| &file.constants) {
            if let Some(Slot(preset)) = names.preset(name) {
                constants.define(slot, names.presets[preset].1.clone());
            }
        }
        constants
    }

    pub fn define(&mut self, Slot(slot): Slot, value: Dynamic) {
        self.0[slot] = Some(Constant { value, handles: Vec::new() });
    }

    /// Gives a shared value even for a number. Rhai would mark a plain one as read-only, and it would stay
    /// so after a script had put it into a list.
    pub fn read(&mut self, slot: Slot) -> Option<Dynamic> {
        self.free_handle(slot).or_else(|| {
            let Constant { value, handles } = self.0.get_mut(slot.0)?.as_mut()?;
            handles.push(value.clone().into_read_only().into_shared());
            handles.last().cloned()
        })
    }

    /// The same, but nothing if that would take memory.
    pub fn free_handle(&self, Slot(slot): Slot) -> Option<Dynamic> {
        self.0.get(slot)?.as_ref()?.handles.iter().find(|handle| !handle.is_locked()).cloned()
    }
}
