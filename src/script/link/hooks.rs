//! What a linked program asks of the host while it runs.

use std::num::NonZeroUsize;

use rhai::{Dynamic, Engine, EvalAltResult, EvalContext, Position};

use crate::script::meter::{self, Breach};
use crate::script::names::{Names, Slot};
use crate::script::{Limits, ScriptResult, session};

/// The native function that fills a slot. No script can write its name.
pub const DEFINE: &str = "define constant";
/// The one that copies a variable for a closure, whose calls then share the copy.
pub const SNAPSHOT: &str = "take snapshot";

/// Rhai reports each variable's place in the scope, so a place that no scope has can carry a request.
const FIRST_HOOK: usize = Limits::SOURCE_BYTES;

/// What Rhai counts for a block and its one statement.
const BLOCK_OPS: usize = 2;

#[derive(Clone, Copy)]
pub enum Hook {
    /// A function begins.
    Call,
    /// A turn of this loop begins.
    Loop(usize),
    Read(Slot),
    /// A read inside a block that the linker added, and that the script doesn't pay for.
    ReadInBlock(Slot),
    /// A constant is assigned to. Rhai would let a constant map gain keys.
    Write,
}

impl Hook {
    pub fn index(self) -> NonZeroUsize {
        let code = match self {
            Self::Call => 0,
            Self::Write => 1,
            Self::Loop(id) => id << 3 | 2,
            Self::Read(Slot(slot)) => slot << 3 | 3,
            Self::ReadInBlock(Slot(slot)) => slot << 3 | 4,
        };
        NonZeroUsize::MIN.saturating_add(FIRST_HOOK - 1 + code)
    }

    fn of(index: usize) -> Option<Self> {
        let code = index.checked_sub(FIRST_HOOK)?;
        Some(match code & 7 {
            0 => Self::Call,
            1 => Self::Write,
            2 => Self::Loop(code >> 3),
            3 => Self::Read(Slot(code >> 3)),
            _ => Self::ReadInBlock(Slot(code >> 3)),
        })
    }
}

pub fn install(engine: &mut Engine) {
    #[expect(deprecated, reason = "Rhai marks this hook as volatile, and its version is pinned")]
    engine.on_var(|name, index, context| answer(name, index, &context));
    engine.register_fn(SNAPSHOT, |value: Dynamic| value.flatten().into_shared());
    engine.register_fn(DEFINE, |slot: i64, value: Dynamic| {
        session::with(|session| session.constants.borrow_mut().define(Slot(slot as usize), value.clone()));
        value
    });
}

#[inline]
fn answer(name: &str, index: usize, context: &EvalContext) -> ScriptResult<Option<Dynamic>> {
    if let Some(breach) = meter::breach() {
        return Err(meter::trip(breach));
    }
    let Some(hook) = Hook::of(index) else { return Ok(None) };
    match hook {
        // Rhai's way in counts one level before the first function.
        Hook::Call if context.call_level() > Limits::CALL_DEPTH + 1 => {
            return Err(meter::trip(Breach::Depth));
        }
        Hook::Call => {}
        Hook::Loop(id) => session::with(|session| session.note_loop(id)),
        Hook::Read(slot) => return read(name, slot).map(Some),
        Hook::ReadInBlock(slot) => {
            (0..BLOCK_OPS).for_each(|_| meter::refund());
            return read(name, slot).map(Some);
        }
        Hook::Write => {
            return Err(EvalAltResult::ErrorAssignmentToConstant(name.into(), Position::NONE).into());
        }
    }
    // A probe is not the script's work.
    meter::refund();
    Ok(Some(Dynamic::UNIT))
}

fn read(name: &str, slot: Slot) -> ScriptResult<Dynamic> {
    session::with(|session| session.constants.borrow_mut().read(slot)).ok_or_else(|| {
        format!("`{name}` has no value yet; move its `const` above the first line that needs it").into()
    })
}

/// One match's values of the top-level constants, by slot.
#[derive(Default)]
pub struct Constants(Vec<Option<Constant>>);

struct Constant {
    value: Dynamic,
    /// Shared copies, so that a read copies nothing. Rhai locks one for as long as a method such as
    /// `map` runs on it, and a read from inside that method then needs another.
    handles: Vec<Dynamic>,
}

impl Constants {
    pub fn new(names: &Names) -> Self {
        let mut constants = Self((0..names.slots).map(|_| None).collect());
        for (slot, (_, value)) in names.presets.iter().enumerate() {
            constants.define(Slot(slot), value.clone());
        }
        // A constant named like one of the API's is that one until it is defined, so that it can build on it.
        for (name, &slot) in names.files.iter().flat_map(|file| &file.constants) {
            if let Some(Slot(preset)) = names.preset(name) {
                constants.define(slot, names.presets[preset].1.clone());
            }
        }
        constants
    }

    fn define(&mut self, Slot(slot): Slot, value: Dynamic) {
        self.0[slot] = Some(Constant { value, handles: Vec::new() });
    }

    /// Even a number is shared: Rhai marks any other value as read-only, and the mark would follow it into a list.
    fn read(&mut self, Slot(slot): Slot) -> Option<Dynamic> {
        let Constant { value, handles } = self.0.get_mut(slot)?.as_mut()?;
        if let Some(free) = handles.iter().find(|handle| !handle.is_locked()) {
            return Some(free.clone());
        }
        handles.push(value.clone().into_read_only().into_shared());
        handles.last().cloned()
    }
}
