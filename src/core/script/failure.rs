//! What stopped a call, as a fault with its place and its chain of calls.

use rhai::{EvalAltResult, Position, ScriptFuncDef, Stmt};

use crate::core::engine::{CallSite, Decision, Fault, FaultKind, Location};
use crate::core::script::compiled::Code;
use crate::core::script::diagnostic::Severity;
use crate::core::script::link::Linked;
use crate::core::script::messages::{
    Call, Explainer, MESSAGE_BYTES, Subject, Surroundings, constant_changed, mistake, no_this, quoted,
    this_at_top_level,
};
use crate::core::script::runtime::meter::Breach;
use crate::core::script::syntax::{self, Site};
use crate::core::script::types::Type;
use crate::core::script::{Interpreter, Limits, NotAnAction, Script, analysis};
use crate::core::text;

/// A call that gave no answer.
pub struct Failed<'a> {
    pub interpreter: &'a Interpreter,
    pub script: &'a Script,
    pub code: &'a Code,
    /// The function that the game called, or none while a top level runs.
    pub decision: Option<Decision>,
    pub limits: &'a Limits,
    /// For each loop, the operations that were left when its latest iteration began.
    pub loop_marks: &'a [i64],
    /// Whether positions in the script's own file may belong to a typed line instead.
    pub typed: bool,
}

/// A running function, and how far it had got.
struct Frame<'a> {
    function: Linked<'a>,
    file: usize,
    position: Position,
}

impl Failed<'_> {
    pub fn with_error(&self, error: &EvalAltResult, breach: Option<Breach>) -> Fault {
        let (mut frames, cause) = self.unwind(error);
        let too_deep = matches!(cause, EvalAltResult::ErrorStackOverflow(_)).then_some(Breach::Depth);
        let fault = match breach.or(too_deep) {
            Some(breach) => {
                let is_unplaced = frames.iter().all(|frame| frame.position.is_none());
                if !self.refocus(breach, &mut frames)
                    && (is_unplaced || self.code.program.catches)
                    && let Some(place) = self.running_loop(breach)
                {
                    return self.limit_fault(breach).at(place);
                }
                self.limit_fault(breach)
            }
            None => self.explain(cause, &mut frames),
        };
        let calls = frames.iter().enumerate().rev().filter_map(|(depth, frame)| {
            let function = match frame.function {
                Linked::Named(name) => text::shortened(name, 80).into_owned(),
                Linked::Closure | Linked::Difference { .. } => CallSite::CLOSURE.to_owned(),
                Linked::TopLevel => return None,
            };
            Some(CallSite {
                function,
                location: frames[..depth].last().and_then(|caller| self.place(caller)),
            })
        });
        let location =
            fault.location.clone().or_else(|| frames.iter().rev().find_map(|frame| self.place(frame)));
        let top_level = frames.first().filter(|frame| frame.function == Linked::TopLevel);
        let imports = top_level.into_iter().flat_map(|frame| self.imports_leading_to(frame.file));
        Fault { calls: calls.chain(imports).collect(), location, ..fault }
    }

    /// The `import` that first loaded a file, then the one that loaded the importer, and so on.
    fn imports_leading_to(&self, mut file: usize) -> Vec<CallSite> {
        let mut sites = Vec::new();
        // Files are numbered as they are loaded, so the one that loaded a file comes before it.
        while let Some((importer, position)) =
            (0..file).rev().find_map(|importer| Some((importer, self.import_of(file, importer)?)))
        {
            let location = Some(self.script.locate_position(importer, position));
            sites.push(CallSite { function: CallSite::IMPORT.to_owned(), location });
            file = importer;
        }
        sites
    }

    fn import_of(&self, file: usize, importer: usize) -> Option<Position> {
        let path = &self.script.files[importer].imports.iter().find(|import| import.file == file)?.path;
        self.code.trees[importer].statements().iter().find_map(|statement| match statement {
            Stmt::Import(parts, position) if syntax::string(&parts.0)?.as_str() == path => Some(*position),
            _ => None,
        })
    }

    /// For a call that went over a limit without an error that has a position.
    pub fn with_breach(&self, breach: Breach) -> Fault {
        self.limit_fault(breach).at(self.running_loop(breach).filter(|_| self.code.program.catches))
    }

    /// The loop that was still running when the budget ran out, for when the error doesn't tell. A `try` may
    /// have swallowed it, or Rhai may have stopped the script inside a long search, where it gives no position.
    fn running_loop(&self, breach: Breach) -> Option<Location> {
        let program = &self.code.program;
        if breach != Breach::TurnOps {
            return None;
        }
        let last_tenth = self.limits.turn_ops as i64 / 10;
        let marked = program.loops.iter().zip(self.loop_marks);
        let running = marked.filter(|(it, mark)| it.open_ended && **mark < last_tenth);
        // An outer loop began its latest iteration before the loops inside it did.
        let (found, _) = running.max_by_key(|(_, mark)| **mark)?;
        Some(self.script.locate_position(found.file, found.span.start()))
    }

    fn limit_fault(&self, breach: Breach) -> Fault {
        let mut fault = breach.fault(self.limits);
        if breach == Breach::TurnOps && [Some(Decision::TEST), Some(Decision::JUDGE)].contains(&self.decision)
        {
            fault = fault.help("look for a loop that never stops, or for work that is done again and again");
        }
        let caller = if self.typed { "the line".to_owned() } else { subject(self.decision) };
        Fault { message: fault.message.replace("the turn", &caller), ..fault }
    }

    pub fn without_action(&self, problem: NotAnAction) -> Fault {
        let decision = self.decision.unwrap_or(Decision::TURN);
        let name = if self.typed { "the line".to_owned() } else { format!("`{}`", decision.name) };
        let example = self.interpreter.api.example_action;
        let wanted = if decision == Decision::TURN || self.typed {
            format!("an action, such as `{example}`")
        } else {
            "its answer".into()
        };
        let value = match problem {
            NotAnAction::Value(value) => value,
            NotAnAction::Other(message) => return Fault::new(FaultKind::Illegal, message),
        };
        let function = self.code.names.files[0].function(decision.name, decision.parameters.len());
        let (message, help) = if value.is_unit() {
            let next = function.and_then(|function| ending_help(function)).unwrap_or_default();
            (
                format!("{name} returned nothing"),
                format!("every way through {name} must end in {wanted}{next}"),
            )
        } else {
            let help =
                if value.is_fnptr() { "call the function with brackets, and return" } else { "return" };
            let value = text::shortened(&self.interpreter.preview().of_value(&value), 200).into_owned();
            (format!("{name} returned {value}, which is not an action"), format!("{help} {wanted}"))
        };
        let end = function.filter(|_| value.is_unit()).map(|function| function.body.end_position());
        Fault::new(FaultKind::Illegal, message)
            .help(help)
            .at(end.map(|end| self.script.locate_position(0, end)))
    }

    fn place(&self, frame: &Frame<'_>) -> Option<Location> {
        (!frame.position.is_none()).then(|| self.script.locate_position(frame.file, frame.position))
    }

    /// The script's functions that were running, outermost first, and the error at the bottom.
    fn unwind<'e>(&self, mut error: &'e EvalAltResult) -> (Vec<Frame<'e>>, &'e EvalAltResult) {
        let mut frames: Vec<Frame<'_>> = Vec::new();
        loop {
            if let Some(frame) = frames.last_mut() {
                frame.position = frame.position.or_else(error.position());
            }
            let EvalAltResult::ErrorInFunctionCall(name, source, inner, _) = error else {
                return (frames, error);
            };
            let (function, file) = (Linked::of(name), self.script.file_index(Some(source)));
            // `map` and its kin add themselves to the chain.
            if !matches!(function, Linked::Named(name) if self.code.names.files[file].named(name).is_empty())
            {
                frames.push(Frame { function, file, position: Position::NONE });
            }
            error = inner;
        }
    }

    /// Moves the blame from wherever the limit was reached to the call that went too deep, or the endless loop.
    /// Returns whether the place is then in a loop.
    fn refocus(&self, breach: Breach, frames: &mut Vec<Frame<'_>>) -> bool {
        if breach == Breach::Depth {
            frames.pop();
        }
        if breach != Breach::TurnOps {
            return false;
        }
        let loops = || self.code.program.loops.iter().zip(self.loop_marks);
        let around = |depth: usize, frame: &Frame<'_>, wanted: &dyn Fn(bool, i64) -> bool| {
            let found = loops()
                .find(|(it, mark)| wanted(it.open_ended, **mark) && it.contains(frame.file, frame.position));
            found.map(|(found, _)| (depth, found.span.start()))
        };
        // A loop that only encloses the endless one has begun no iteration for a long time.
        let running = |open_ended, mark| open_ended && mark < self.limits.turn_ops as i64 / 2;
        let endless = frames.iter().enumerate().find_map(|(depth, frame)| around(depth, frame, &running));
        let Some((depth, position)) = endless else {
            return frames.iter().any(|frame| around(0, frame, &|_, _| true).is_some());
        };
        frames.truncate(depth + 1);
        frames[depth].position = position;
        true
    }

    fn explain(&self, cause: &EvalAltResult, frames: &mut Vec<Frame<'_>>) -> Fault {
        let (file, position) =
            frames.last().map_or((0, Position::NONE), |frame| (frame.file, frame.position));
        if let EvalAltResult::ErrorUnboundThis(_) = cause {
            return match frames.last().map(|frame| frame.function) {
                Some(Linked::Named(name)) => {
                    frames.pop();
                    let caller = frames
                        .last()
                        .and_then(|caller| self.foreseen(caller.file, |at, _| at == caller.position));
                    caller.unwrap_or_else(|| no_this(Some(name)))
                }
                Some(Linked::TopLevel) => this_at_top_level(),
                _ => no_this(None),
            };
        }
        let known = match cause {
            // The checks point at the argument that is wrong, and the error only at the call.
            EvalAltResult::ErrorRuntime(..) => {
                let message = self.verbatim(cause).message;
                self.foreseen(file, |at, fault| {
                    at.line() == position.line() && at >= position && message.starts_with(&fault.message)
                })
            }
            // For a function that an import lacks, the error points at the import's name, and the checks at the function's.
            EvalAltResult::ErrorModuleNotFound(..) => {
                self.foreseen(file, |at, _| at.line() == position.line() && at >= position)
            }
            EvalAltResult::ErrorArithmetic(..) => None,
            _ => self.foreseen(file, |at, _| at == position),
        };
        let explainer = Explainer {
            interpreter: self.interpreter,
            script: self.script,
            names: &self.code.names,
            file,
            position: if self.typed { Position::NONE } else { position },
        };
        let site = |indexing| {
            (!self.typed)
                .then(|| Site::at(&self.code.trees[file], position, indexing))
                .flatten()
                .unwrap_or_default()
        };
        let fault =
            known.or_else(|| translate(explainer, cause, &site)).unwrap_or_else(|| self.verbatim(cause));
        let lacks_value = !self.typed && fault.message.contains("has no value yet");
        let mut callers = frames.iter().rev().take(4).filter(|_| lacks_value);
        match callers.find_map(|&Frame { file, position, .. }| {
            Explainer { file, position, ..explainer }.missing_start()
        }) {
            Some(help) => fault.help(help),
            None => fault,
        }
    }

    /// The error that the checks find at a place where the running script has now failed. The checks know
    /// more about a name than Rhai's error does, and this way `check` and `run` give the same message.
    fn foreseen(&self, file: usize, fits: impl Fn(Position, &Fault) -> bool) -> Option<Fault> {
        if self.typed {
            return None;
        }
        let Code { trees, names, findings, .. } = self.code;
        let findings =
            findings.get_or_init(|| analysis::inspect(self.interpreter, self.script, trees, names));
        let errors = findings.iter().filter(|it| (it.severity, it.file) == (Severity::Error, file));
        errors.filter(|it| fits(it.position, &it.fault)).map(|finding| finding.fault.clone()).next()
    }

    fn verbatim(&self, cause: &EvalAltResult) -> Fault {
        let message = match cause {
            EvalAltResult::ErrorRuntime(value, _) => match value.as_immutable_string_ref() {
                Ok(message) if !message.is_empty() => text::shortened(&message, MESSAGE_BYTES).into_owned(),
                _ => format!("the script threw {}", self.interpreter.preview().of_value(value)),
            },
            _ => {
                let message = cause.to_string();
                let message = message.strip_suffix(&format!(" ({})", cause.position())).unwrap_or(&message);
                let words = message.split(' ').map(|word| match word.contains("::") {
                    true => self.interpreter.engine.map_type_name(word),
                    false => word,
                });
                text::shortened(&words.collect::<Vec<_>>().join(" "), MESSAGE_BYTES).into_owned()
            }
        };
        Fault::new(FaultKind::Runtime, message)
    }
}

/// What a message about a limit calls the code that went over it. With no decision, that is a top level.
pub fn subject(decision: Option<Decision>) -> String {
    match decision {
        Some(Decision::TEST) => "the test".to_owned(),
        Some(Decision::TURN) => "the turn".to_owned(),
        Some(decision) => format!("`{}`", decision.name),
        None => "the code outside the functions".to_owned(),
    }
}

/// Advice for a function that returned nothing, to judge by its last statement.
fn ending_help(function: &ScriptFuncDef) -> Option<&'static str> {
    let mut last = syntax::body(function).statements().last()?;
    loop {
        match last {
            Stmt::If(flow, _) if flow.branch.is_empty() => return Some("; give the last `if` an `else`"),
            Stmt::If(flow, _) => last = flow.branch.statements().last()?,
            Stmt::For(..) | Stmt::While(..) => return Some("; add one after the loop"),
            Stmt::Switch(parts, _) if parts.1.def_case.is_none() => {
                return Some("; give the `switch` a `_ =>` case");
            }
            _ => return None,
        }
    }
}

/// Puts one of Rhai's errors into a learner's words. The error has the types, and `site` the script's own
/// text for the values.
fn translate(explainer: Explainer<'_>, cause: &EvalAltResult, site: &dyn Fn(bool) -> Site) -> Option<Fault> {
    // Some errors give Rust's name for a type.
    let reported = |name: &str| Type::reported(explainer.interpreter.engine.map_type_name(name));
    let subjects = |site: &Site, kinds: &[Type]| -> Vec<Subject> {
        let text = |index: usize| site.operands.get(index).map_or("…", String::as_str).to_owned();
        kinds
            .iter()
            .enumerate()
            .map(|(index, kind)| Subject { kind: kind.clone(), text: text(index) })
            .collect()
    };
    Some(match cause {
        EvalAltResult::ErrorFunctionNotFound(signature, _) => {
            let (name, kinds) = signature.split_once(" (").unwrap_or((signature, ")"));
            let kinds = kinds.strip_suffix(')')?.split(", ").filter(|kind| !kind.is_empty());
            let (site, kinds) = (site(false), kinds.map(reported).collect::<Vec<_>>());
            match Linked::of(name) {
                Linked::Named(name) => explainer.call(&Call {
                    name,
                    is_method: site.is_method,
                    operands: &subjects(&site, &kinds),
                }),
                _ => mistake(
                    "the closure has the wrong number of parameters for this call",
                    "`map`, `filter` and `sort_by_key` pass one item, as in `|item| …`; `sort` and `reduce` pass two, as in `|a, b| …`",
                ),
            }
        }
        EvalAltResult::ErrorDotExpr(message, _) => {
            let [_, name, _, kind, ..] = message.split('\'').collect::<Vec<_>>()[..] else { return None };
            let owner = &subjects(&site(false), &[reported(kind)])[0];
            if message.contains("setter") {
                explainer.read_only(owner, name)
            } else {
                explainer.member(owner, name, false)
            }
        }
        EvalAltResult::ErrorIndexingType(kinds, _) => {
            let (owner, index) = kinds.split_once(" [")?;
            let operands = subjects(&site(true), &[owner, index.split(']').next()?].map(reported));
            match kinds.contains(" = ") && matches!(operands[0].kind, Type::Value(_)) {
                true => explainer.read_only(&operands[0], &operands[1].text),
                false => explainer.index(&operands[0], &operands[1]),
            }
        }
        EvalAltResult::ErrorMismatchDataType(wanted, got, _) => {
            let (wanted, got) = (reported(wanted), reported(got));
            let owner = if wanted == Type::String { Type::Map } else { Type::list_of(Type::Unknown) };
            match (&wanted, site(true)) {
                (Type::Bool, _) => explainer.condition(&got),
                (Type::String | Type::Int, site) if site.is_method => {
                    let operands = subjects(&site, &[owner, got]);
                    explainer.index(&operands[0], &operands[1])
                }
                _ => mistake(
                    format!("{wanted} is needed here, not {got}"),
                    "check what this value holds, with `print`",
                ),
            }
        }
        EvalAltResult::ErrorArrayBounds(length, index, _) => {
            out_of_bounds(&subjects(&site(true), &[Type::Unknown])[0], *length, "item", *index)
        }
        EvalAltResult::ErrorStringBounds(length, index, _) => {
            out_of_bounds(&subjects(&site(true), &[Type::Unknown])[0], *length, "character", *index)
        }
        EvalAltResult::ErrorVariableNotFound(name, _) => explainer.variable(name, &Surroundings::default()),
        EvalAltResult::ErrorFor(_) => explainer.iteration(&Type::Unknown),
        EvalAltResult::ErrorAssignmentToConstant(name, _) => {
            constant_changed(Some(name.as_str()).filter(|it| !it.is_empty()))
        }
        EvalAltResult::ErrorNonPureMethodCallOnConstant(..) => match site(false).operands.first() {
            Some(name) => explainer.constant_changed(name),
            None => constant_changed(None),
        },
        EvalAltResult::ErrorDataRace(..) => mistake(
            "a closure uses the very variable that is being changed or gone through",
            "copy it first, as in `let copy = list;`, and use the copy inside the closure",
        ),
        EvalAltResult::ErrorArithmetic(message, _) => arithmetic(message, &site(false))?,
        _ => return None,
    })
}

fn out_of_bounds(owner: &Subject, length: usize, noun: &str, index: i64) -> Fault {
    let missing = format!("so there is no {noun} {index}");
    match length {
        0 => mistake(format!("{} is empty, {missing}", owner.shown()), "test `is_empty()` first"),
        1 => mistake(
            format!("{} has 1 {noun}, {missing}", owner.shown()),
            "counting starts at 0, so that one is `[0]`",
        ),
        _ => mistake(
            format!("{} has {}, {missing}", owner.shown(), text::count(length, noun)),
            format!("the first is `[0]`, and the last is `[{}]` or `[-1]`", length - 1),
        ),
    }
}

fn arithmetic(message: &str, site: &Site) -> Option<Fault> {
    if message.to_lowercase().contains("by zero") {
        let divisor = site
            .operands
            .get(1)
            .filter(|text| *text != "…")
            .map_or("the divisor".into(), |text| quoted(text));
        return Some(mistake(format!("division by zero: {divisor} is 0"), "test for 0 before dividing"));
    }
    let calculation = message.split_once("overflow")?.1;
    Some(mistake(
        format!("the number is too large (an overflow){}", text::shortened(calculation, 200)),
        "whole numbers end near 9.2e18; keep them small with `%`, or use decimal numbers",
    ))
}
