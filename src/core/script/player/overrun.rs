//! Finds out why a script went over a limit, by playing its match again.
//!
//! The second time, the call that failed runs the marked program and gets some more operations, which the
//! script can't see. Whether it then ends tells a search that is too large from a loop that never stops.
//! The match's result is always that of the first time: only the fault's words and place come from here.

use std::cell::Cell;
use std::rc::Rc;

use super::ScriptPlayer;
use crate::core::engine::{CallSite, Cost, Decision, Fault, Location, Record, RoutineKind};
use crate::core::script::Limits;
use crate::core::script::compiled::Compiled;
use crate::core::script::failure::subject;
use crate::core::script::link::{Marked, Purpose};
use crate::core::script::runtime::meter::{Breach, Overrun};
use crate::core::script::runtime::session::Session;
use crate::core::script::runtime::tracker::{
    Activity, Ending, Mark, Moment, PASSES_OF_A_RUNAWAY, Site, Tracker,
};
use crate::core::text::{self, grouped};

/// A statement that searches, and takes this many operations each time, is searching a long list.
const OPS_OF_A_LONG_SEARCH: u64 = 40;

const ONE_DECISION: &str = "one call makes one decision, and the game calls again for the next";

/// The limits under which to play the failed call again. They bound the time that the answer takes.
fn widened(limits: Limits, breach: Breach) -> Limits {
    match breach {
        Breach::TurnOps => {
            let extra = (2 * limits.turn_ops).clamp(Limits::DEFAULT.turn_ops, 20_000_000);
            Limits { turn_ops: limits.turn_ops + extra, match_ops: limits.match_ops + extra, ..limits }
        }
        Breach::MatchOps => {
            let extra = limits.match_ops.clamp(Limits::DEFAULT.turn_ops, Limits::DEFAULT.match_ops);
            Limits { match_ops: limits.match_ops + extra, ..limits }
        }
        _ => limits,
    }
}

/// What a player leaves behind of a match that it plays for the second time.
pub struct Investigation {
    pub(super) overrun: Overrun,
    limits: Limits,
    compiled: Rc<Compiled>,
    session: Rc<Session>,
    pub(super) call: Cell<SecondTry>,
}

/// How the failed call went the second time.
#[derive(Clone, Copy, Default)]
pub(super) struct SecondTry {
    /// None for a top level.
    pub decision: Option<Decision>,
    /// Whether it ran to its end.
    pub ended: bool,
}

impl Overrun {
    /// Whether playing again can add to this fault.
    pub fn is_worth_investigating(self, fault: &Fault) -> bool {
        match self.breach {
            Breach::TurnOps | Breach::MatchOps => true,
            Breach::Depth => false,
            _ => fault.calls.is_empty(),
        }
    }
}

impl ScriptPlayer<'_> {
    /// Prepares for a match in which this script has gone over a limit before.
    pub fn investigate(&mut self, overrun: Overrun) -> Rc<Investigation> {
        if overrun.breach == Breach::MatchOps {
            self.track(Purpose::Counting);
        }
        let (compiled, session) = (Rc::clone(&self.compiled), Rc::clone(&self.session));
        let investigation =
            Investigation { overrun, limits: self.limits, compiled, session, call: Cell::default() };
        Rc::clone(self.investigation.insert(investigation.into()))
    }

    /// Widens the limits if the coming call is the one that failed. Returns the operations that it gains.
    pub(super) fn widen_for_investigation(&mut self) -> Option<i64> {
        let overrun = self.investigation.as_ref()?.overrun;
        if overrun.call != self.account.calls() {
            return None;
        }
        self.track(Purpose::Counting);
        let usual = self.account.grant(&self.limits);
        self.limits = widened(self.limits, overrun.breach);
        Some((self.account.grant(&self.limits) - usual) as i64)
    }
}

impl Investigation {
    /// `fault` in better words. `second` is the record of the second time.
    pub fn explain(&self, fault: &Fault, second: &Record) -> Option<Fault> {
        let tracker = self.session.tracker.take()?;
        let marked = self.compiled.marked(Purpose::Counting)?;
        let evidence = Evidence { investigation: self, marked, tracker: &tracker };
        let running = evidence.placed(fault.clone(), tracker.over_limit.as_ref()?);
        Some(match self.overrun.breach {
            Breach::TurnOps => evidence.of_turn(running),
            Breach::MatchOps => evidence.of_match(running, second.cost?, second.fault().is_none()),
            _ => running,
        })
    }
}

struct Evidence<'a> {
    investigation: &'a Investigation,
    marked: &'a Marked,
    tracker: &'a Tracker,
}

impl Evidence<'_> {
    fn of_turn(&self, running: Fault) -> Fault {
        let Investigation { limits, overrun, .. } = self.investigation;
        let call = self.investigation.call.get();
        let (subject, limit) = (subject(call.decision), grouped(limits.turn_ops));
        let (used, costliest) = (self.used(), self.costliest());
        if let Some((moment, depth)) = self.runaway() {
            let Activity { opened_by, passes, outer, .. } = moment.activities[depth];
            let why = match opened_by {
                Mark::Loop(_, Ending::Impossible) => {
                    "this loop has no `break` or `return`, so it never stops".to_owned()
                }
                _ => format!(
                    "this loop was still going after {} passes, so look at what should stop it",
                    grouped(passes)
                ),
            };
            let advice = self.long_search().unwrap_or_else(|| ONE_DECISION.to_owned());
            let at_loop = Moment { site: outer, activities: moment.activities[..depth].to_vec() };
            let message = format!("{subject} never ended: it went past {limit} operations{costliest}");
            return Fault { message, ..self.placed(running, &at_loop) }.help(format!("{why}; {advice}"));
        }
        let (needs, advice) = if call.ended {
            let needs = format!(": it needs {} ({})", grouped(used), excess(used, limits.turn_ops));
            (needs, "it does end, so search less, or keep results instead of working them out again")
        } else if used >= widened(*limits, overrun.breach).turn_ops {
            let needs = format!(": even {} would not do", grouped(used));
            (
                needs,
                "search less deeply, keep results instead of working them out again, or stop when `ops_left()` is low",
            )
        } else {
            (String::new(), "do less in one call")
        };
        let advice = self.long_search().unwrap_or_else(|| advice.to_owned());
        Fault { message: format!("{subject} went past {limit} operations{needs}{costliest}"), ..running }
            .help(format!("{advice}; {}", tools("--turn-ops")))
    }

    fn of_match(&self, running: Fault, cost: Cost, ended: bool) -> Fault {
        let Investigation { limits, overrun, .. } = self.investigation;
        let needs = if ended {
            format!(": it needs {} ({})", grouped(cost.ops), excess(cost.ops, limits.match_ops))
        } else if cost.ops >= widened(*limits, overrun.breach).match_ops {
            format!(": even {} would not do", grouped(cost.ops))
        } else {
            String::new()
        };
        let advice = self.long_search().or_else(|| running.help.clone()).unwrap_or_default();
        Fault { message: format!("{}{needs}{}", running.message, self.costliest()), ..running }
            .help(format!("{advice}; {}", tools("--match-ops")))
    }

    /// The loop that kept the call from ending, by its depth among the activities when the call was stopped.
    fn runaway(&self) -> Option<(&Moment, usize)> {
        let moment = self.tracker.stopped.as_ref()?;
        let activities = || moment.activities.iter();
        let endless = activities().rposition(|it| matches!(it.opened_by, Mark::Loop(_, Ending::Impossible)));
        let lasting = activities().position(|it| it.began_in_time && it.passes >= PASSES_OF_A_RUNAWAY);
        // Whichever is further in keeps the other from going on.
        Some((moment, endless.max(lasting)?))
    }

    fn used(&self) -> u64 {
        self.tracker.spent.iter().map(|spent| spent.ops).sum::<i64>().max(1) as u64
    }

    /// The costliest function and its share, as the end of a sentence.
    fn costliest(&self) -> String {
        let profile = self.marked.profile(&self.tracker.spent);
        let Some(&(routine, cost)) = profile.routines().first() else { return String::new() };
        let who = match &routine.kind {
            RoutineKind::Function(name) => format!("`{}`", text::shortened(name, 80)),
            RoutineKind::Closure => {
                format!("the closure on {}", self.line(routine.start.file.into(), routine.start.line))
            }
            RoutineKind::TopLevel => routine.name().to_owned(),
        };
        match cost.ops * 100 / self.used() {
            100 => format!(", all in {who}"),
            share => format!(", with {share}% of the work in {who}"),
        }
    }

    /// Advice, if most of the operations went into one statement's search of a list.
    fn long_search(&self) -> Option<String> {
        let sites = self.marked.sites.iter().zip(&self.tracker.spent);
        let (facts, spent) = sites.max_by_key(|(_, spent)| spent.ops)?;
        let ops = spent.ops as u64;
        (facts.searches && 2 * ops > self.used() && ops >= OPS_OF_A_LONG_SEARCH * spent.visits).then(|| {
            format!(
                "most of the work is on {}, which searches item by item; a `set()` is quicker than a long \
                 list: `let seen = set();`, then `seen.add(item)` and `item in seen`",
                self.line(facts.file, facts.position.line().unwrap_or(1) as u32)
            )
        })
    }

    fn line(&self, file: usize, line: u32) -> String {
        match file {
            0 => format!("line {line}"),
            _ => format!("line {line} of {}", self.investigation.compiled.script.files[file].name),
        }
    }

    /// `fault` with the place and the chain of calls of that moment.
    fn placed(&self, fault: Fault, moment: &Moment) -> Fault {
        let call = |activity: &Activity| {
            let Mark::Function(site) = activity.opened_by else { return None };
            let routine = self.marked.routine_at(site);
            (routine.kind != RoutineKind::TopLevel).then(|| CallSite {
                function: text::shortened(routine.name(), 80).into_owned(),
                location: activity.outer.map(|site| self.locate(site)),
            })
        };
        let imports = fault.calls.iter().filter(|call| call.function == CallSite::IMPORT).cloned();
        let calls = moment.activities.iter().rev().filter_map(call).chain(imports).collect();
        Fault { location: moment.site.map(|site| self.locate(site)).or(fault.location), calls, ..fault }
    }

    fn locate(&self, Site(site): Site) -> Location {
        let facts = &self.marked.sites[site];
        self.investigation.compiled.script.locate_position(facts.file, facts.position)
    }
}

fn tools(flag: &str) -> String {
    format!("`--profile` shows where the operations go, and `{flag}` tries a larger budget")
}

/// `17% more`. It is rounded up, so that it is never nothing.
fn excess(needed: u64, limit: u64) -> String {
    match (needed.saturating_sub(limit) * 100).div_ceil(limit.max(1)) {
        percent @ ..200 => format!("{percent}% more"),
        _ => format!("{} times as many", grouped(needed / limit.max(1))),
    }
}
