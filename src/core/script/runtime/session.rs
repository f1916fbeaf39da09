//! What belongs to the player whose call is running, for the API's functions to reach.

use std::any::TypeId;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::NativeCallContext;

use crate::core::engine::{Random, Withheld};
use crate::core::script::runtime::assertions::Assertions;
use crate::core::script::runtime::constants::Constants;
use crate::core::script::runtime::tracker::Tracker;
use crate::core::script::runtime::{memory, meter};
use crate::core::script::{Limits, Script, ScriptResult};
use crate::core::text;

thread_local! {
    static CURRENT: RefCell<Option<Rc<Session>>> = const { RefCell::new(None) };
}

/// The state of one player in one match.
pub struct Session {
    script: Rc<Script>,
    pub constants: RefCell<Constants>,
    /// For each loop, the operations that were left when its latest iteration began.
    pub loop_marks: RefCell<Vec<i64>>,
    /// Which of the program's `returns` the running call has reached last.
    pub latest_return: Cell<Option<usize>>,
    pub drew_random: Cell<bool>,
    pub prints: RefCell<Prints>,
    /// Present while the script runs a program with marks in it.
    pub tracker: RefCell<Option<Tracker>>,
    /// The operations that the running call has beyond its limit, and that it must not know of.
    pub hidden_ops: Cell<i64>,
    /// What the match has left beyond the running call's operations.
    pub later_ops: Cell<i64>,
    /// The work of the shortcuts that have given up.
    pub wasted_ops: Cell<i64>,
    pub random: RefCell<Random>,
    /// Present while a test runs.
    pub assertions: RefCell<Option<Assertions>>,
    /// The names that the level's `without` has switched off. Their functions have been replaced already.
    pub switched_off: RefCell<Vec<&'static str>>,
    /// The types whose values may not be shown, because they have such a name.
    pub masked: RefCell<Vec<Masked>>,
    withheld: Vec<Withheld>,
}

/// A type whose values print as `noun`.
#[derive(Clone, Copy)]
pub struct Masked {
    pub id: TypeId,
    pub noun: &'static str,
}

impl Session {
    pub fn new(script: Rc<Script>, loops: usize, random: Random, withheld: Vec<Withheld>) -> Self {
        Self {
            script,
            constants: RefCell::default(),
            loop_marks: RefCell::new(vec![i64::MAX; loops]),
            latest_return: Cell::new(None),
            drew_random: Cell::new(false),
            prints: RefCell::default(),
            tracker: RefCell::default(),
            hidden_ops: Cell::new(0),
            later_ops: Cell::new(0),
            wasted_ops: Cell::new(0),
            assertions: RefCell::default(),
            switched_off: RefCell::default(),
            masked: RefCell::default(),
            random: RefCell::new(random),
            withheld,
        }
    }

    pub fn note_loop(&self, id: usize) {
        // A typed line's loops are not in the table.
        if let Some(mark) = self.loop_marks.borrow_mut().get_mut(id) {
            *mark = meter::ops_left();
        }
    }

    /// `failure` is the message of an assertion that did not hold.
    pub fn note_assertion(&self, context: &NativeCallContext<'_>, failure: Option<&str>) {
        if let Some(assertions) = self.assertions.borrow_mut().as_mut() {
            memory::unmetered(|| assertions.note(&self.script, context, failure));
        }
    }

    /// Whether the file that Rhai calls `source` belongs to an exercise's tests.
    pub fn is_level_file(&self, source: Option<&str>) -> bool {
        self.script.files[self.script.file_index(source)].of_level
    }

    /// Makes this the current session while `call` runs.
    pub fn enter<T>(self: &Rc<Self>, call: impl FnOnce() -> T) -> T {
        let outer = CURRENT.replace(Some(Rc::clone(self)));
        let result = call();
        CURRENT.set(outer);
        result
    }
}

pub fn with<T>(work: impl FnOnce(&Session) -> T) -> T {
    CURRENT.with_borrow(|session| work(session.as_ref().expect("the API is called only by a playing script")))
}

/// Does nothing if the current player has no tracker. What it allocates is charged to nobody.
pub fn track(work: impl FnOnce(&mut Tracker)) {
    CURRENT.with_borrow(|session| {
        if let Some(tracker) = session
            .as_ref()
            .map(|session| session.tracker.borrow_mut())
            .as_deref_mut()
            .and_then(Option::as_mut)
        {
            memory::unmetered(|| work(tracker));
        }
    });
}

/// What the script is told that it may still use.
pub fn ops_left() -> i64 {
    (meter::ops_left() - with(|session| session.hidden_ops.get())).max(0)
}

pub fn match_ops_left() -> i64 {
    ops_left() + with(|session| session.later_ops.get())
}

/// Draws from the current player's own stream.
pub fn random<T>(draw: impl FnOnce(&mut Random) -> T) -> T {
    with(|session| {
        session.drew_random.set(true);
        draw(&mut session.random.borrow_mut())
    })
}

/// Fails if the level withholds this API name from the current player. Call it first in any such function.
pub fn permit(name: &str) -> ScriptResult<()> {
    match with(|session| session.withheld.iter().find(|withheld| withheld.name == name).copied()) {
        Some(withheld) => Err(format!("`{name}` {}", withheld.message).into()),
        None => Ok(()),
    }
}

/// Whether the current player may use this API name.
pub fn can(name: &str) -> bool {
    permit(name).is_ok() && !with(|session| session.switched_off.borrow().contains(&name))
}

/// What to write for a value of this type, if a script is running that could catch the text and may not read it.
pub fn mask(id: TypeId) -> Option<&'static str> {
    CURRENT.with_borrow(|session| Some(session.as_ref()?.masked.borrow().iter().find(|it| it.id == id)?.noun))
}

pub fn file_index(source: Option<&str>) -> u16 {
    with(|session| session.script.file_index(source) as u16)
}

pub fn print(line: &str) {
    with(|session| memory::unmetered(|| session.prints.borrow_mut().push(line)));
}

/// The text that a player has printed in this call, up to the limit for one call.
#[derive(Debug, Default)]
pub struct Prints {
    listening: bool,
    lines: Vec<String>,
    bytes: usize,
}

impl Prints {
    pub fn begin_call(&mut self, listening: bool) {
        (self.listening, self.bytes) = (listening, 0);
    }

    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.lines)
    }

    fn push(&mut self, line: &str) {
        if !self.listening {
            return;
        }
        let room = Limits::TURN_PRINT_BYTES - self.bytes;
        // An empty line counts too, or any number of them could be kept.
        let size = line.len().max(1);
        if size <= room {
            self.bytes += size;
            return self.lines.push(line.to_owned());
        }
        self.listening = false;
        self.lines.extend(Some(text::prefix(line, room).to_owned()).filter(|kept| !kept.is_empty()));
        let limit = Limits::TURN_PRINT_BYTES >> 10;
        self.lines.push(format!("(the rest is dropped: a turn keeps {limit} KiB of prints)"));
    }
}
