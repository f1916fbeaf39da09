//! Running a console's lines at one call of a match, among the variables that the call had.

use rhai::{Caches, Dynamic, EvalAltResult, EvalContext, Expr, Expression, ImmutableString, Scope};
use serde::{Deserialize, Serialize};

use super::{ScriptPlayer, State, Stop, TYPED, unplaced};
use crate::core::engine::{CallSite, Fault, Question, Random};
use crate::core::script::link::{self, Program, Purpose};
use crate::core::script::parse::parse;
use crate::core::script::runtime::memory;
use crate::core::script::runtime::tracker::{Capture, Mark, Tracker, Variables};
use crate::core::script::{Limits, Script, Scripted, syntax};

const ME: &str = "me";
/// The variable that holds `this` as the call left it.
const THIS_AFTER: &str = "this_after";
/// More variables than this can be used, but are not listed.
const VARIABLES_LISTED: usize = 100;

/// The variables of a console.
#[derive(Default)]
pub struct Bindings {
    /// The function that they came from.
    pub function: Option<String>,
    /// Of two with one name, the later hides the earlier.
    variables: Variables,
    lines_run: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    /// As short text.
    pub value: String,
}

/// Names a point within a call, in the same way each time that the match is played.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint(u64);

/// What a call has to be put back to, for the console's `this` and random numbers to be those it began with.
struct Beginning {
    this: Dynamic,
    random: Random,
}

impl ScriptPlayer<'_> {
    /// Plays one call, and keeps the variables that it had at `checkpoint`, or else when it returned.
    ///
    /// If it faults instead, the variables are gone by then. The error is the checkpoint just before the
    /// fault, with which to play the match again. Either way, this player must not play on.
    pub fn inspect<G: Scripted>(
        &mut self,
        question: &Question<'_, G>,
        checkpoint: Option<Checkpoint>,
    ) -> Result<Bindings, Checkpoint> {
        self.track(Purpose::Variables);
        if let Some(tracker) = self.session.tracker.borrow_mut().as_mut() {
            tracker.capture = checkpoint.map_or(Capture::AtResult, |Checkpoint(mark)| Capture::AtMark(mark));
        }
        self.session.prints.borrow_mut().begin_call(false);
        let this = self.state.as_ref().map_or_else(|| rhai::Map::new().into(), |state| state.this.clone());
        let beginning = Beginning { this, random: self.session.random.borrow().clone() };
        let fault = self.answer(question).err();

        let tracker = self.session.tracker.take().unwrap_or_default();
        if checkpoint.is_none() && (fault.is_some() || tracker.captured.is_none()) {
            let depth = fault.map_or(1, |fault| depth_of(&fault, &tracker));
            if let Some(&mark) = tracker.latest_marks.get(depth.saturating_sub(1)) {
                return Err(Checkpoint(mark));
            }
        }
        let mut bindings = Bindings::default();
        if let Some(state) = &mut self.state {
            bindings.variables.push((THIS_AFTER.into(), std::mem::replace(&mut state.this, beginning.this)));
            self.session.random.replace(beginning.random);
        }
        if let Some(((site, variables), marked)) =
            tracker.captured.zip(self.compiled.marked(Purpose::Variables))
        {
            bindings.function = Some(marked.routine_at(site).name().to_owned());
            bindings.variables.extend(variables.into_iter().filter(|(name, _)| name != link::RESULT));
        }
        Ok(bindings)
    }

    /// Runs one typed line, which may use, change and add to `bindings`. Returns what it printed and its value.
    pub fn evaluate<G: Scripted>(
        &mut self,
        code: &str,
        bindings: &mut Bindings,
        view: &dyn Fn() -> G::View,
    ) -> Result<Vec<String>, Box<Fault>> {
        if !bindings.variables.iter().any(|(name, _)| name == ME) {
            bindings.variables.insert(0, (ME.into(), Dynamic::from(view())));
        }
        bindings.drop_hidden();
        bindings.lines_run += 1;
        let names: Vec<&str> = bindings.variables.iter().map(|(name, _)| name.as_str()).collect();
        let text = format!("fn {}({}) {{\n{code}\n}}", TYPED.name, names.join(", "));
        let (trees, _) =
            parse(self.interpreter, &Script::from_text("the typed line", &text)).map_err(unplaced)?;
        let library = Program::link_addition(&self.code()?.names, &trees[0], bindings.lines_run);
        // Code that closes the function's bracket and opens another can leave no such function.
        let body = library.get_script_fn(TYPED.name, names.len()).map(|it| syntax::body(it).clone());
        let body = Expr::Stmt(Box::new(body.unwrap_or_default()));

        if bindings.lines_run == 1 {
            // Each line has a call's operations, whatever the match has used, and the copies take room too.
            let Limits { turn_ops, memory_mb, .. } = self.limits;
            self.limits =
                Limits { turn_ops, match_ops: 10 * Limits::CEILING.match_ops, memory_mb: 2 * memory_mb };
        }
        self.start().map_err(unplaced)?;
        self.session.prints.borrow_mut().begin_call(true);
        let mut scope = Scope::new();
        bindings.variables.drain(..).for_each(|(name, value)| _ = scope.push_dynamic(name, value));
        let this = self.state.as_ref().map(|state| state.this.clone());
        let value = self.metered(Some(TYPED), |player, state| {
            // It stays, because a variable may hold one of its closures.
            state.global.lib.push(library);
            state.caches = Caches::new();
            let value = state.run_in(player, &mut scope, &body)?;
            Ok(memory::unmetered(|| player.interpreter.preview().of_value(&value)))
        });
        // Each line gets `this` as the call did, so that the call's own code can be tried again and again.
        if let Some((state, this)) = self.state.as_mut().zip(this) {
            state.this = this;
        }
        bindings.variables.extend(scope.into_iter().map(|(name, value, _)| (name.into(), value)));
        let mut lines = self.session.prints.borrow_mut().take();
        lines.push(value.map_err(unplaced)?);
        Ok(lines)
    }

    /// Frees the console's values. This recurses as deep as they are nested.
    pub fn release_bindings(&self, bindings: Bindings) {
        self.account.charge(&Limits::CEILING, || drop(bindings));
    }

    /// The call's variables and the console's own, in the order in which they were made.
    pub fn list(&self, bindings: &mut Bindings) -> Vec<Variable> {
        bindings.drop_hidden();
        let own = bindings.variables.iter().filter(|(name, _)| ![ME, THIS_AFTER].contains(&name.as_str()));
        let variable = |(name, value): &(ImmutableString, Dynamic)| Variable {
            name: name.to_string(),
            value: self.interpreter.preview().of_field(value),
        };
        own.take(VARIABLES_LISTED).map(variable).collect()
    }
}

/// How many functions were running, counting the one that faulted.
fn depth_of(fault: &Fault, tracker: &Tracker) -> usize {
    let calls: Vec<&CallSite> = fault.calls.iter().filter(|call| call.function != CallSite::IMPORT).collect();
    match (calls.last(), &tracker.stopped) {
        // A fault doesn't list a top level, which shows only as the place of the outermost call.
        (Some(outermost), _) => calls.len() + usize::from(outermost.location.is_some()),
        (None, Some(moment)) => {
            moment.activities.iter().filter(|it| matches!(it.opened_by, Mark::Function(_))).count()
        }
        (None, None) => 1,
    }
}

impl Bindings {
    fn drop_hidden(&mut self) {
        let mut seen = std::collections::BTreeSet::new();
        self.variables.reverse();
        self.variables.retain(|(name, _)| seen.insert(name.clone()));
        self.variables.reverse();
    }
}

impl State {
    /// Runs a block so that its variables stay in `scope`.
    fn run_in(
        &mut self,
        player: &ScriptPlayer<'_>,
        scope: &mut Scope<'_>,
        block: &Expr,
    ) -> Result<Dynamic, Stop> {
        let (engine, this) = (&player.interpreter.engine, Some(&mut self.this));
        let mut context = EvalContext::new(engine, &mut self.global, &mut self.caches, scope, this);
        #[expect(deprecated, reason = "Rhai marks this call as volatile, and its version is pinned")]
        let result = context.eval_expression_tree_raw(&Expression::from(block), false);
        result.or_else(|error| match *error {
            EvalAltResult::Return(value, _) => Ok(value),
            _ => {
                let (name, position) = (TYPED.name.to_owned(), error.position());
                Err(Stop::Error(
                    EvalAltResult::ErrorInFunctionCall(name, String::new(), error, position).into(),
                ))
            }
        })
    }
}
