//! Charges the running call for its operations and bytes, and stops it at a limit.

use std::cell::Cell;

use rhai::{Dynamic, EvalAltResult, Position};

use crate::core::engine::{Fault, FaultKind};
use crate::core::script::ScriptResult;
use crate::core::script::limits::{Limits, MIB};
use crate::core::script::runtime::memory::{self, Allowance};
use crate::core::text::grouped;

/// When Rhai stops a script, its error has no position. So a call that is over a limit may run on for
/// this many operations, in which the next variable or probe raises an error that does have one.
const GRACE_OPS: i64 = 256;

thread_local! {
    static OPS_LEFT: Cell<i64> = const { Cell::new(i64::MAX) };
    static MOVES_LEFT: Cell<u64> = const { Cell::new(u64::MAX) };
    static BREACH: Cell<Option<Breach>> = const { Cell::new(None) };
    /// The operations that were left when the call went over a limit.
    static LEFT_AT_BREACH: Cell<i64> = const { Cell::new(0) };
    static CALL_DEPTH: Cell<usize> = const { Cell::new(Limits::CALL_DEPTH) };
}

/// The limit that a call went over. It is remembered even if the script catches the error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    TurnOps,
    MatchOps,
    Memory,
    TurnAllocation,
    MatchAllocation,
    TurnMoves,
    MatchMoves,
    Depth,
}

impl Breach {
    pub fn fault(self, limits: &Limits) -> Fault {
        let copying = "look for a large array, map or string that is copied or sorted again and again";
        let moving = "look for a large array or map that is taken out with `pop`, `shift` or `remove` and put \
                      back, again and again; change it where it is instead";
        let (message, help) = match self {
            Self::TurnOps => (
                format!("the turn went past {} operations", grouped(limits.turn_ops)),
                "look for a loop that never stops, or a search that goes too deep; one call makes one decision, \
                 and the game calls again for the next",
            ),
            Self::MatchOps => (
                format!("the script used up the match's {} operations", grouped(limits.match_ops)),
                "do less each turn, or keep results in `this` instead of working them out again",
            ),
            Self::Memory => (
                format!("the script needs more than its {} MiB of memory", limits.memory_mb),
                "look for an array, map or string that keeps growing",
            ),
            Self::TurnAllocation => (
                format!(
                    "the script copied more than {} MiB in one turn",
                    grouped(limits.turn_allocation() / MIB)
                ),
                copying,
            ),
            Self::MatchAllocation => (
                format!(
                    "the script copied more than {} MiB in one match",
                    grouped(limits.match_allocation() / MIB)
                ),
                copying,
            ),
            Self::TurnMoves => (
                format!("the script moved more than {} values in one turn", grouped(limits.turn_moves())),
                moving,
            ),
            Self::MatchMoves => (
                format!("the script moved more than {} values in one match", grouped(limits.match_moves())),
                moving,
            ),
            Self::Depth if call_depth() < Limits::CALL_DEPTH => {
                let message = format!("function calls went more than {} deep", call_depth());
                return Fault::new(FaultKind::Limit, message).help(format!(
                    "look for a function that calls itself without ever stopping. This browser has no room \
                     for deeper calls, though rhaid itself allows {}",
                    Limits::CALL_DEPTH
                ));
            }
            Self::Depth => (
                format!("function calls went more than {} deep", Limits::CALL_DEPTH),
                "look for a function that calls itself without ever stopping",
            ),
        };
        Fault::new(FaultKind::Limit, message).help(help)
    }
}

/// The first limit that an account's calls went over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overrun {
    /// How many calls came before.
    pub call: u32,
    pub breach: Breach,
}

/// What one player, or all of a level's scripted units together, have used in a match.
#[derive(Debug, Default)]
pub struct Account {
    /// A call that goes over any limit forfeits the rest of its operations, which count here.
    ops: Cell<u64>,
    ops_used: Cell<u64>,
    peak_ops: Cell<u64>,
    calls: Cell<u32>,
    overrun: Cell<Option<Overrun>>,
    live: Cell<i64>,
    allocated: Cell<u64>,
    moved: Cell<u64>,
}

impl Account {
    /// Bytes that are still held. Any that remain after its players have been dropped have leaked.
    pub fn live_bytes(&self) -> u64 {
        self.live.get().max(0) as u64
    }

    /// Charges the running call for all that this account has used.
    pub fn pass_to_running_call(self) -> ScriptResult<()> {
        memory::count_bytes(self.live.get(), self.allocated.get());
        charge(self.ops.get() as usize)?;
        charge_moves(self.moved.get())?;
        check()
    }

    /// The operations that its calls have really used.
    pub fn ops_used(&self) -> u64 {
        self.ops_used.get()
    }

    /// Those of its costliest call.
    pub fn peak_ops(&self) -> u64 {
        self.peak_ops.get()
    }

    pub fn calls(&self) -> u32 {
        self.calls.get()
    }

    pub fn overrun(&self) -> Option<Overrun> {
        self.overrun.get()
    }

    /// The operations that the next call would get.
    pub fn grant(&self, limits: &Limits) -> u64 {
        limits.turn_ops.min(self.match_ops_left(limits))
    }

    pub fn match_ops_left(&self, limits: &Limits) -> u64 {
        limits.match_ops.saturating_sub(self.ops.get())
    }

    /// Runs one call. If it went over a limit, its result is of use only to find the place.
    ///
    /// It may be run inside another account's call, which goes on afterwards as if no work had been done.
    pub fn charge<T>(&self, limits: &Limits, call: impl FnOnce() -> T) -> (T, Option<Breach>) {
        let match_ops = self.match_ops_left(limits);
        let match_bytes = limits.match_allocation().saturating_sub(self.allocated.get());
        let ops = limits.turn_ops.min(match_ops) as i64;
        let match_moves = limits.match_moves().saturating_sub(self.moved.get());
        let moves = limits.turn_moves().min(match_moves);
        let memory = (limits.memory_mb * MIB) as i64;
        let granted = Allowance {
            live: memory - self.live.get(),
            total: limits.turn_allocation().min(match_bytes) as i64,
            // A growing array may double once past the limit. The next operation then stops the script,
            // which is quicker than ending the worker and playing the match again.
            floor: -memory - 16 * MIB as i64,
        };
        let (outer_ops, outer_moves) = (OPS_LEFT.replace(ops), MOVES_LEFT.replace(moves));
        let outer_breach = BREACH.take();
        let outside = memory::swap(granted);
        let outer_left = LEFT_AT_BREACH.get();
        let result = call();
        let used = (ops - unspent()).max(0) as u64;
        LEFT_AT_BREACH.set(outer_left);
        let breach = BREACH.get().or_else(overrun);
        let left = memory::swap(outside);
        BREACH.set(outer_breach);

        self.ops.set(self.ops.get() + ops.abs_diff(OPS_LEFT.replace(outer_ops).max(0)));
        self.moved.set(self.moved.get() + moves - MOVES_LEFT.replace(outer_moves));
        self.live.set(self.live.get() + granted.live - left.live);
        self.allocated.set(self.allocated.get().saturating_add(granted.total.abs_diff(left.total)));
        let breach = breach.map(|breach| match breach {
            Breach::TurnOps if match_ops < limits.turn_ops => Breach::MatchOps,
            Breach::TurnAllocation if match_bytes < limits.turn_allocation() => Breach::MatchAllocation,
            Breach::TurnMoves if match_moves < limits.turn_moves() => Breach::MatchMoves,
            other => other,
        });
        self.ops_used.set(self.ops_used.get() + used);
        self.peak_ops.set(self.peak_ops.get().max(used));
        let call = self.calls.replace(self.calls.get().wrapping_add(1));
        if let (Some(breach), None) = (breach, self.overrun.get()) {
            self.overrun.set(Some(Overrun { call, breach }));
        }
        (result, breach)
    }
}

fn overrun() -> Option<Breach> {
    if memory::is_over_live() {
        Some(Breach::Memory)
    } else if memory::is_over_total() {
        Some(Breach::TurnAllocation)
    } else {
        (OPS_LEFT.get() < 0).then_some(Breach::TurnOps)
    }
}

/// Counts one operation. Returns whether the script must be stopped now.
#[inline]
pub fn tick() -> bool {
    spend(1);
    !is_within_limits() && is_past_grace()
}

#[cold]
fn is_past_grace() -> bool {
    if let Some(breach) = overrun() {
        drop(trip(breach));
    }
    OPS_LEFT.get() < -GRACE_OPS
}

/// Marks the call as over a limit, unless it already is, and returns an error to unwind it with.
pub fn trip(breach: Breach) -> Box<EvalAltResult> {
    if BREACH.get().is_none() {
        BREACH.set(Some(breach));
        LEFT_AT_BREACH.set(OPS_LEFT.replace(-1).max(0));
    }
    EvalAltResult::ErrorRuntime(Dynamic::UNIT, Position::NONE).into()
}

#[inline]
pub fn breach() -> Option<Breach> {
    BREACH.get()
}

/// Charges native work as operations, before it is done. One operation is about 30 ns.
pub fn charge(ops: usize) -> ScriptResult<()> {
    let left = OPS_LEFT.get().saturating_sub(i64::try_from(ops).unwrap_or(i64::MAX));
    if left < 0 {
        OPS_LEFT.set(OPS_LEFT.get().min(-1));
        return Err(trip(Breach::TurnOps));
    }
    OPS_LEFT.set(left);
    Ok(())
}

/// Charges for the nested values of something that has been taken out of a collection.
pub fn charge_moves(values: u64) -> ScriptResult<()> {
    MOVES_LEFT.set(MOVES_LEFT.get().checked_sub(values).ok_or_else(|| trip(Breach::TurnMoves))?);
    Ok(())
}

/// The work that was done in vain, as so many operations.
pub struct Wasted(pub i64);

/// Runs `work`, which counts its operations with [`spend`] and changes nothing but the meter. If it gives up or
/// goes over a limit, the meter is set back.
#[inline]
pub fn attempt<T>(work: impl FnOnce() -> Option<T>) -> Result<T, Wasted> {
    const BYTES_COPIED_PER_OP: i64 = 64;
    if BREACH.get().is_some() {
        return Err(Wasted(0));
    }
    let (ops, bytes) = (OPS_LEFT.get(), memory::total_left());
    if let Some(result) = work()
        && is_within_limits()
    {
        return Ok(result);
    }
    let wasted = ops - OPS_LEFT.replace(ops) + (bytes - memory::total_left()) / BYTES_COPIED_PER_OP;
    BREACH.set(None);
    memory::set_total_left(bytes);
    Err(Wasted(wasted))
}

/// Counts operations, and leaves it to the caller to check the limit.
#[inline]
pub fn spend(ops: i64) {
    OPS_LEFT.set(OPS_LEFT.get() - ops);
}

#[inline]
pub fn is_within_limits() -> bool {
    OPS_LEFT.get() >= 0 && !memory::is_over_live() && !memory::is_over_total()
}

/// Gives back the operation that was just counted.
#[inline]
pub fn refund() {
    OPS_LEFT.set(OPS_LEFT.get().saturating_add(1));
}

/// Gives back the last `ops` operations, and undoes the breach if they alone caused it.
pub fn forgive(ops: i64) {
    let left = OPS_LEFT.get().saturating_add(ops);
    OPS_LEFT.set(left);
    if left >= 0 && BREACH.get() == Some(Breach::TurnOps) {
        BREACH.set(None);
    }
}

/// The operations that the running call has not used. It stands still once the call is over a limit.
pub fn unspent() -> i64 {
    if BREACH.get().is_some() { LEFT_AT_BREACH.get() } else { ops_left() }
}

/// Fails if the call is over a limit. A native function that loops calls this, since Rhai is not counting.
pub fn check() -> ScriptResult<()> {
    overrun().map_or(Ok(()), |breach| Err(trip(breach)))
}

/// Refuses, before it is made, an allocation that the limit would not allow.
pub fn reserve(bytes: u64) -> ScriptResult<()> {
    if memory::has_room_for(bytes) { Ok(()) } else { Err(trip(Breach::Memory)) }
}

pub fn ops_left() -> i64 {
    OPS_LEFT.get().max(0)
}

/// How deep a script's calls may go.
#[inline]
pub fn call_depth() -> usize {
    CALL_DEPTH.get()
}

/// For a host whose stack can't hold [`Limits::CALL_DEPTH`] calls. It lasts until it is set again.
pub fn set_call_depth(depth: usize) {
    CALL_DEPTH.set(depth);
}
