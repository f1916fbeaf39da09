//! Follows a program that has marks in it: which statement is running, and what each has cost so far.
//!
//! It does nothing for each operation. At each mark it reads the meter, and puts the operations since the
//! previous mark down to the statement that was running. So the counts always add up to the meter's.

use rhai::{Dynamic, ImmutableString, Scope};

use crate::core::script::runtime::meter::{self, Breach};

/// A statement, or the start of a function, by its number in a marked program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site(pub usize);

/// The operations, and the passes of a loop, that are enough to tell where an endless one spends its time.
const SAMPLE_OPS: i64 = 50_000;
/// A loop that has made fewer passes than this may only have costly ones.
pub const PASSES_OF_A_RUNAWAY: u64 = 50;

/// What the text of a `while`, `loop` or `do` says about its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Possible,
    /// It has no way out but its condition, and doesn't change the variables in that.
    Unlikely,
    Impossible,
}

/// What a marked program tells the tracker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// This statement begins.
    Statement(Site),
    /// This one, which is a bare case of a `switch`, begins.
    Case(Site),
    /// A function begins. This mark and the next two open an [`Activity`].
    Function(Site),
    /// A block begins inside an expression, whose statement goes on afterwards.
    Block,
    /// A `while`, `loop` or `do` begins.
    Loop(Site, Ending),
    /// The innermost such loop tests its condition.
    Condition,
    /// It has no condition to test, and begins another pass.
    Pass,
    /// A function that the game called has worked out its result.
    Result,
    /// The next operation is the linker's and not the script's.
    Free,
}

impl Mark {
    /// As a number, to be written into a syntax tree.
    pub fn code(self) -> usize {
        match self {
            Self::Statement(Site(site)) => site << 3,
            Self::Case(Site(site)) => site << 3 | 1,
            Self::Function(Site(site)) => site << 3 | 2,
            Self::Loop(Site(site), Ending::Possible) => site << 3 | 3,
            Self::Loop(Site(site), Ending::Unlikely) => site << 3 | 4,
            Self::Loop(Site(site), Ending::Impossible) => site << 3 | 6,
            Self::Block => 5,
            Self::Condition => 1 << 3 | 5,
            Self::Pass => 2 << 3 | 5,
            Self::Result => 3 << 3 | 5,
            Self::Free => 4 << 3 | 5,
        }
    }

    #[inline]
    pub fn of(code: usize) -> Self {
        match (code >> 3, code & 7) {
            (site, 0) => Self::Statement(Site(site)),
            (site, 1) => Self::Case(Site(site)),
            (site, 2) => Self::Function(Site(site)),
            (site, 3) => Self::Loop(Site(site), Ending::Possible),
            (site, 4) => Self::Loop(Site(site), Ending::Unlikely),
            (site, 6) => Self::Loop(Site(site), Ending::Impossible),
            (0, _) => Self::Block,
            (1, _) => Self::Condition,
            (2, _) => Self::Pass,
            (3, _) => Self::Result,
            _ => Self::Free,
        }
    }
}

/// A function, block or loop that has begun and not yet ended.
#[derive(Clone, Copy, Debug)]
pub struct Activity {
    pub opened_by: Mark,
    /// The statement that was running when it began.
    pub outer: Option<Site>,
    pub passes: u64,
    /// Whether it began before the call went over its usual limit.
    pub began_in_time: bool,
    unspent_at_start: i64,
}

/// Where a call was at some moment.
#[derive(Clone, Debug)]
pub struct Moment {
    pub site: Option<Site>,
    /// Outermost first.
    pub activities: Vec<Activity>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Spent {
    /// Signed, because a probe may give back an operation that an earlier statement was charged for.
    pub ops: i64,
    pub visits: u64,
}

pub type Variables = Vec<(ImmutableString, Dynamic)>;

/// When to copy the running function's variables, for the console.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Capture {
    #[default]
    Never,
    AtResult,
    /// At the mark with this number.
    AtMark(u64),
}

#[derive(Default)]
pub struct Tracker {
    /// By site.
    pub spent: Vec<Spent>,
    /// Where the call was when it went over its usual limit, and when it was stopped.
    pub over_limit: Option<Moment>,
    pub stopped: Option<Moment>,
    pub capture: Capture,
    /// With the site of their function.
    pub captured: Option<(Site, Variables)>,
    /// For each depth of calls, from 1, the number of the latest mark that was passed at that depth.
    pub latest_marks: Vec<u64>,
    marks: u64,
    depth: usize,
    site: Option<Site>,
    activities: Vec<Activity>,
    /// The meter's reading, up to which the operations have been put down to a site.
    unspent: i64,
    /// The operations that the call has beyond its usual limit.
    extra: i64,
    /// Those that it had in all.
    granted: i64,
}

impl Tracker {
    pub fn new(sites: usize) -> Self {
        Self { spent: vec![Spent::default(); sites], ..Self::default() }
    }

    pub fn begin_call(&mut self, extra: i64) {
        (self.unspent, self.extra, self.site) = (meter::unspent(), extra, None);
        self.granted = self.unspent;
    }

    pub fn end_call(&mut self) {
        // A call that was stopped before its function began still has to be paid for somewhere.
        self.site = self.site.or((!self.spent.is_empty()).then_some(Site(0)));
        self.settle();
    }

    pub fn pass(&mut self, mark: Mark, scope: &Scope) {
        self.settle();
        match mark {
            Mark::Statement(site) | Mark::Case(site) => self.visit(site),
            Mark::Function(site) => {
                self.open(mark);
                self.visit(site);
                self.depth += 1;
            }
            Mark::Block | Mark::Loop(..) => self.open(mark),
            Mark::Condition | Mark::Pass => self.begin_pass(),
            Mark::Result | Mark::Free => {}
        }
        if self.capture != Capture::Never {
            self.note_variables(mark, scope);
        }
    }

    /// The innermost activity has ended, in whatever way.
    pub fn close(&mut self) {
        self.settle();
        let Some(activity) = self.activities.pop() else { return };
        self.depth -= usize::from(matches!(activity.opened_by, Mark::Function(_)));
        self.site = activity.outer.or(self.site);
    }

    fn begin_pass(&mut self) {
        let Some(Activity { opened_by: Mark::Loop(site, ending), passes, unspent_at_start, .. }) =
            self.activities.last_mut()
        else {
            return;
        };
        *passes += 1;
        let (site, is_long) = (*site, *passes >= PASSES_OF_A_RUNAWAY);
        let (before, inside) = (self.granted - *unspent_at_start, *unspent_at_start - self.unspent);
        let has_shown_enough = match ending {
            Ending::Possible => false,
            Ending::Unlikely => is_long && self.over_limit.is_some(),
            Ending::Impossible => {
                self.over_limit.is_some() || is_long && inside >= SAMPLE_OPS.max(9 * before)
            }
        };
        self.visit(site);
        // Only a call that is being played again has extra operations, and it need not use them all.
        if has_shown_enough && self.extra > 0 {
            drop(meter::trip(Breach::TurnOps));
        }
    }

    fn open(&mut self, opened_by: Mark) {
        let began_in_time = self.over_limit.is_none();
        self.activities.push(Activity {
            opened_by,
            outer: self.site,
            passes: 0,
            began_in_time,
            unspent_at_start: self.unspent,
        });
    }

    fn visit(&mut self, site: Site) {
        self.site = Some(site);
        self.spent[site.0].visits += 1;
    }

    fn settle(&mut self) {
        // The operations with which the host calls a function go to that function.
        let Some(Site(site)) = self.site else { return };
        let unspent = meter::unspent();
        self.spent[site].ops += self.unspent - unspent;
        self.unspent = unspent;
        if unspent < self.extra || meter::breach().is_some() {
            self.note_overrun();
        }
    }

    #[cold]
    fn note_overrun(&mut self) {
        if self.over_limit.is_none() {
            self.over_limit = Some(self.moment());
        }
        if self.stopped.is_none() && meter::breach().is_some() {
            self.stopped = Some(self.moment());
        }
    }

    fn moment(&self) -> Moment {
        Moment { site: self.site, activities: self.activities.clone() }
    }

    fn note_variables(&mut self, mark: Mark, scope: &Scope) {
        self.marks += 1;
        self.latest_marks.resize(self.latest_marks.len().max(self.depth), 0);
        let Some(depth) = self.depth.checked_sub(1) else { return };
        self.latest_marks[depth] = self.marks;
        let is_wanted = match self.capture {
            Capture::AtResult => mark == Mark::Result && depth == 0,
            capture => capture == Capture::AtMark(self.marks),
        };
        if is_wanted {
            let function = self.activities.iter().rev().find_map(|activity| match activity.opened_by {
                Mark::Function(site) => Some(site),
                _ => None,
            });
            let variables = scope.iter().map(|(name, _, value)| (name.into(), value));
            self.captured = function.map(|function| (function, variables.collect()));
        }
    }
}
