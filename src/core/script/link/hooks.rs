//! What a linked program asks of the host while it runs.

use std::num::NonZeroUsize;

use rhai::{Dynamic, Engine, EvalAltResult, EvalContext, Position};

use crate::core::script::names::Slot;
use crate::core::script::runtime::meter::{self, Breach};
use crate::core::script::runtime::tracker::{Mark, Tracker};
use crate::core::script::runtime::{memory, session};
use crate::core::script::{Limits, ScriptResult};

/// The native function that fills a slot. No script can write its name.
pub const DEFINE: &str = "define constant";
/// The native function that copies a variable for a closure, whose calls then share the copy.
pub const SNAPSHOT: &str = "take snapshot";

/// A hook is written into the syntax tree as a variable, because Rhai calls `on_var` before it reads one and
/// passes it the variable's index in the scope. No script has room for this many variables, so an index
/// from here up is not a real one: it encodes a [`Hook`].
const FIRST_HOOK: usize = Limits::SOURCE_BYTES;

/// The operations that Rhai counts for a block and for the one statement of the script's in it.
const BLOCK_OPS: usize = 2;

#[derive(Clone, Copy)]
pub enum Hook {
    /// A function begins.
    Call,
    /// An iteration of this loop begins.
    Loop(usize),
    /// A constant is read.
    Read(Slot),
    /// A read inside a block that the linker added, and that the script doesn't pay for.
    ReadInBlock(Slot),
    /// A constant is assigned to. Rhai would let a constant map gain keys.
    Write,
    /// The function's result is about to be worked out, at this one of the program's `returns`.
    Return(usize),
    /// The same, inside a block that the linker added.
    ReturnInBlock(usize),
    /// Only a [marked](super::Marked) program has these.
    Mark(Mark),
}

impl Hook {
    pub fn index(self) -> NonZeroUsize {
        let code = match self {
            Self::Call => 0,
            Self::Write => 1,
            Self::Loop(id) => id << 3 | 2,
            Self::Read(Slot(slot)) => slot << 3 | 3,
            Self::ReadInBlock(Slot(slot)) => slot << 3 | 4,
            Self::Return(id) => id << 3 | 5,
            Self::ReturnInBlock(id) => id << 3 | 6,
            Self::Mark(mark) => mark.code() << 3 | 7,
        };
        NonZeroUsize::MIN.saturating_add(FIRST_HOOK - 1 + code)
    }

    pub fn is_return(index: NonZeroUsize) -> bool {
        matches!(Self::of(index.get()), Some(Self::Return(_) | Self::ReturnInBlock(_)))
    }

    pub fn slot_read(index: NonZeroUsize) -> Option<Slot> {
        if let Hook::Read(slot) = Self::of(index.get())? { Some(slot) } else { None }
    }

    fn of(index: usize) -> Option<Self> {
        let code = index.checked_sub(FIRST_HOOK)?;
        Some(match code & 7 {
            0 => Self::Call,
            1 => Self::Write,
            2 => Self::Loop(code >> 3),
            3 => Self::Read(Slot(code >> 3)),
            4 => Self::ReadInBlock(Slot(code >> 3)),
            5 => Self::Return(code >> 3),
            6 => Self::ReturnInBlock(code >> 3),
            _ => Self::Mark(Mark::of(code >> 3)),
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
        return answer_over_limit(breach, index, context);
    }
    let Some(hook) = Hook::of(index) else { return Ok(None) };
    match hook {
        // Rhai counts the host's own call of the script as a level.
        Hook::Call if context.call_level() > meter::call_depth() + 1 => {
            return Err(meter::trip(Breach::Depth));
        }
        Hook::Call => {}
        Hook::Loop(id) => session::with(|session| session.note_loop(id)),
        Hook::Return(id) => session::with(|session| session.latest_return.set(Some(id))),
        Hook::ReturnInBlock(id) => {
            (0..BLOCK_OPS).for_each(|_| meter::refund());
            session::with(|session| session.latest_return.set(Some(id)));
        }
        Hook::Read(slot) => return read(name, slot).map(Some),
        Hook::ReadInBlock(slot) => {
            (0..BLOCK_OPS).for_each(|_| meter::refund());
            return read(name, slot).map(Some);
        }
        Hook::Mark(mark) => return Ok(Some(pass(mark, context))),
        Hook::Write => {
            return Err(EvalAltResult::ErrorAssignmentToConstant(name.into(), Position::NONE).into());
        }
    }
    // A probe is not the script's work.
    meter::refund();
    Ok(Some(Dynamic::UNIT))
}

/// A mark raises no error, so that a marked program stops in the same place as the original.
#[cold]
fn answer_over_limit(breach: Breach, index: usize, context: &EvalContext) -> ScriptResult<Option<Dynamic>> {
    match Hook::of(index) {
        Some(Hook::Mark(mark)) => Ok(Some(pass(mark, context))),
        _ => Err(meter::trip(breach)),
    }
}

#[inline(never)]
fn pass(mark: Mark, context: &EvalContext) -> Dynamic {
    // The operations that Rhai counts for the code that the mark is part of, before this hook and after it.
    let (before, after, opens) = match mark {
        Mark::Statement(_) | Mark::Pass => (1, 0, false),
        Mark::Free => (1, 1, false),
        Mark::Result => (1, 2, false),
        Mark::Case(_) | Mark::Condition => (2, 0, false),
        Mark::Function(_) | Mark::Block | Mark::Loop(..) => (2, 1, true),
    };
    meter::forgive(before);
    session::track(|tracker| tracker.pass(mark, context.scope()));
    (0..after).for_each(|_| meter::refund());
    if opens { memory::unmetered(|| Dynamic::from(OpenActivity)) } else { Dynamic::UNIT }
}

/// Rhai drops it when the function, block or loop ends, and never copies it.
#[derive(Clone)]
struct OpenActivity;

impl Drop for OpenActivity {
    fn drop(&mut self) {
        session::track(Tracker::close);
        // Rhai keeps such a value in a box inside a box.
        memory::discount_release(size_of::<Box<dyn std::any::Any>>());
    }
}

fn read(name: &str, slot: Slot) -> ScriptResult<Dynamic> {
    session::with(|session| session.constants.borrow_mut().read(slot)).ok_or_else(|| {
        format!("`{name}` has no value yet; move its `const` above the first line that needs it").into()
    })
}
