//! A game's script API. Each name is declared once, with its signature, its doc and its code.
//!
//! `rhaid api`, the `.d.rhai` file, the briefs and the lints all read these declarations.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::hash::Hash;
use std::sync::Arc;

use rhai::{Dynamic, FuncRegistration, Module, NativeCallContext, RhaiNativeFunc, Variant};

use crate::core::engine::{Chosen, Decision, Game, Origin, SetupError, Terms, Word};
use crate::core::script::queries::{Queries, Query, Syntax};
use crate::core::script::runtime::keys::{self, KeyType, Walk};
use crate::core::script::runtime::preview::{Collection, Printers};
use crate::core::script::runtime::session;
use crate::core::script::{Rulebook, ScriptResult, Signature};

/// A game that Rhai scripts can play.
pub trait Scripted: Game {
    /// An action as a script writes it, for messages: `move("right")`.
    const EXAMPLE_ACTION: &'static str;

    /// Declares the game's types and names. `me` must be the value type of [`Game::View`].
    fn declare(api: &mut Api);

    /// [`Game::plan`], for a game that also needs the rules that its pack brings.
    fn plan_with(
        setup: Self::Setup,
        terms: &Terms,
        _rulebook: Option<&Arc<Rulebook>>,
    ) -> Result<Self::Plan, Vec<SetupError>> {
        Self::plan(setup, terms)
    }

    /// What the script's function is called with: one value for each of the decision's parameters.
    fn arguments(_decision: Decision, view: Self::View) -> Vec<Dynamic> {
        vec![Dynamic::from(view)]
    }

    /// The action that a person may mean by text which is not Rhai. It is used only if it is legal.
    fn typed_action(_text: &str) -> Option<Self::Action> {
        None
    }

    /// An action as a level's judge reads it.
    fn judged_action(action: &Self::Action) -> String {
        action.to_string()
    }

    /// Reads what the script's function returned, which is not `()`.
    fn action(decision: Decision, value: Dynamic) -> Result<Chosen<Self::Action>, NotAnAction>;
}

#[derive(Debug)]
pub enum NotAnAction {
    /// The host describes the value and shows the example action.
    Value(Dynamic),
    /// The game says what was wrong and what is allowed.
    Other(String),
}

/// An action as a script holds it, together with the line that is building it.
pub fn built<A>(context: &NativeCallContext<'_>, action: A) -> Chosen<A> {
    let position = context.call_position();
    let origin = position.line().map(|line| Origin {
        file: session::file_index(context.call_source()),
        line: line as u32,
        column: position.position().unwrap_or(1) as u32,
    });
    Chosen { action, origin }
}

impl<A: Clone + Hash + PartialEq + 'static> KeyType for Chosen<A> {
    fn hash(&self, _: &mut Walk) -> ScriptResult<u64> {
        Ok(keys::plain_hash(&self.action))
    }

    fn same(&self, other: &Self, _: &mut Walk) -> ScriptResult<bool> {
        Ok(self.action == other.action)
    }
}

/// Reads a direction, stance or the like, with an error that lists the right ones.
pub fn word<W: Word>(text: &str) -> ScriptResult<W> {
    W::parse(text).map_err(|error| error.to_string().into())
}

/// One documented name.
#[derive(Clone, Debug)]
pub struct Entry {
    pub signature: Signature,
    /// A sentence or two.
    pub doc: &'static str,
    /// Statements that run as the start of `turn`'s body.
    pub example: &'static str,
    /// Whether a pack must switch it on.
    pub extra: bool,
    /// Whether every game has it.
    pub common: bool,
}

/// A type of game value.
#[derive(Clone, Debug)]
pub struct ValueType {
    pub name: &'static str,
    pub doc: &'static str,
    /// The type that indexing it or looping over it gives.
    pub item: Option<&'static str>,
    pub(super) id: TypeId,
}

/// A closed set of strings, which signatures name like a type.
#[derive(Clone, Debug)]
pub struct WordSet {
    pub noun: &'static str,
    pub words: Vec<&'static str>,
}

impl WordSet {
    /// `"a", "b" or "c"`.
    pub(super) fn listed(&self) -> String {
        crate::core::text::list(self.words.iter().map(|word| format!("{word:?}")), "or")
    }
}

type Constants = BTreeMap<&'static str, Dynamic>;

pub struct Api {
    pub game: &'static str,
    pub entries: Vec<Entry>,
    pub types: Vec<ValueType>,
    pub word_sets: Vec<WordSet>,
    /// The functions that a script defines for the game to call.
    pub decisions: Vec<DecisionDoc>,
    pub example_action: &'static str,
    /// For what has no name to document: operators, indexers and iterators.
    pub module: Module,
    /// These are kept out of the module, or Rhai would find one even when a script's own name hides it.
    pub(super) constants: Constants,
    pub(super) printers: Printers,
    pub(super) queries: Queries,
    extras: &'static [&'static str],
    action_types: Vec<&'static str>,
}

#[derive(Clone, Debug)]
pub struct DecisionDoc {
    pub decision: Decision,
    pub doc: &'static str,
}

impl Api {
    /// The game's own names, without those that every game has.
    pub(super) fn of_game<G: Scripted>() -> Self {
        let mut api = Self {
            game: G::NAME,
            entries: Vec::new(),
            types: Vec::new(),
            word_sets: Vec::new(),
            decisions: Vec::new(),
            example_action: G::EXAMPLE_ACTION,
            module: Module::new(),
            constants: Constants::new(),
            printers: Printers::default(),
            queries: Queries::standard(),
            extras: G::EXTRAS,
            action_types: Vec::new(),
        };
        api.decision(
            Decision::INIT,
            "Optional. Runs once, before the first turn: the place to set up `this`.",
        );
        G::declare(&mut api);
        api
    }

    /// Documents a function that scripts define.
    pub fn decision(&mut self, decision: Decision, doc: &'static str) {
        self.decisions.push(DecisionDoc { decision, doc });
    }

    /// Names a type, and makes it print as it displays.
    pub fn value_type<T: Variant + Clone + Display>(&mut self, name: &'static str, doc: &'static str) {
        self.printable_type::<T>(name, doc, |value| value);
    }

    /// Declares `Chosen<A>`, which [`built`] makes: it prints as the action, and compares without its line.
    pub fn action_type<A: Clone + Display + Hash + PartialEq + 'static>(
        &mut self,
        name: &'static str,
        doc: &'static str,
    ) {
        self.action_types.push(name);
        self.printable_type::<Chosen<A>>(name, doc, |chosen| &chosen.action);
        self.key_type::<Chosen<A>>();
    }

    /// Names a type that holds a script's values, and that can be a key. It still needs its `to_string`.
    pub(super) fn collection_type<T: Collection + KeyType>(&mut self, name: &'static str, doc: &'static str) {
        self.named_type::<T>(name, doc);
        self.printers.add_collection::<T>();
        self.key_type::<T>();
    }

    /// Tells editors what indexing a value type, or looping over it, gives.
    pub fn items_of(&mut self, name: &str, item: &'static str) {
        self.types.iter_mut().filter(|value| value.name == name).for_each(|value| value.item = Some(item));
    }

    /// Gives a small type `==` and `!=`, and lets its values be keys.
    pub fn comparable<T: Variant + Clone + Hash + PartialEq>(&mut self) {
        keys::allow_plain::<T>();
        self.operator("==", |a: &T, b: T| Ok(*a == b));
        self.operator("!=", |a: &T, b: T| Ok(*a != b));
    }

    /// An operator for small types. It must be a [query](Declaration::query).
    pub fn operator<T, U>(&mut self, symbol: &'static str, operator: impl Query<(T,), (U,)>) {
        operator.give_to_rhai(symbol, &mut self.module);
        self.queries.add(Syntax::Function, symbol, operator);
    }

    /// The same for a type that charges for the work.
    pub fn key_type<T: KeyType>(&mut self) {
        keys::allow::<T>();
        for (operator, wanted) in [("==", true), ("!=", false)] {
            FuncRegistration::new(operator).set_into_module(&mut self.module, move |a: &mut T, b: T| {
                a.same(&b, &mut Walk::default()).map(|same| same == wanted)
            });
        }
    }

    /// Lets signatures use the words' noun as a type, so that wrong literals are found without playing.
    pub fn words<W: Word>(&mut self) {
        self.word_sets
            .push(WordSet { noun: W::NOUN, words: W::ALL.iter().map(|word| word.name()).collect() });
    }

    /// Starts a declaration. See [`Signature`] for its forms.
    pub fn declare(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        example: &'static str,
    ) -> Declaration<'_> {
        let signature = Signature::parse(signature);
        let name = signature.name;
        let extra = self.extras.contains(&name);
        self.entries.push(Entry { signature, doc, example, extra, common: false });
        Declaration {
            name,
            module: &mut self.module,
            constants: &mut self.constants,
            queries: &mut self.queries,
        }
    }

    /// The entries that a level's `teaches` means by `name`: `look`, or `tile.position` to pick one owner.
    pub fn entries_named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Entry> {
        let (owner, name) = name.split_once('.').map_or((None, name), |(owner, name)| (Some(owner), name));
        self.entries.iter().filter(move |entry| {
            entry.signature.name == name && (owner.is_none() || entry.signature.owner == owner)
        })
    }

    pub(super) fn word_set(&self, noun: &str) -> Option<&WordSet> {
        self.word_sets.iter().find(|set| set.noun == noun)
    }

    /// Whether the game may hand a script any of the collections, as a pack's own rules may.
    pub(super) fn gives_any_data(&self) -> bool {
        self.entries.iter().any(|entry| !entry.common && entry.signature.returns == Some("any"))
    }

    pub(super) fn is_action(&self, type_name: &str) -> bool {
        self.action_types.contains(&type_name)
    }

    fn named_type<T: Variant + Clone>(&mut self, name: &'static str, doc: &'static str) {
        self.types.push(ValueType { name, doc, item: None, id: TypeId::of::<T>() });
        self.module.set_custom_type::<T>(name);
        keys::name_type::<T>(name);
    }

    fn printable_type<T: Variant + Clone>(
        &mut self,
        name: &'static str,
        doc: &'static str,
        shown: fn(&T) -> &dyn Display,
    ) {
        self.named_type::<T>(name, doc);
        self.printers.add(shown);
        for function in [rhai::FUNC_TO_STRING, rhai::FUNC_TO_DEBUG] {
            FuncRegistration::new(function)
                .set_into_module(&mut self.module, move |value: &mut T| shown(value).to_string());
        }
    }
}

/// A documented name that still needs its code. Numbers are `i64`, and lists `rhai::Array`.
#[must_use]
pub struct Declaration<'a> {
    name: &'static str,
    module: &'a mut Module,
    constants: &'a mut Constants,
    queries: &'a mut Queries,
}

impl Declaration<'_> {
    /// Any function that Rhai can register. A method takes its owner first, as `&mut`.
    pub fn function<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        self,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) {
        FuncRegistration::new(self.name).set_into_module(self.module, function);
    }

    /// A function that changes nothing, not even the random stream, and so is quicker to call. It may charge
    /// for its work, but not depend on what is left. It takes a string as an `ImmutableString`.
    pub fn query<P>(self, query: impl Query<(), P>) {
        query.give_to_rhai(self.name, self.module);
        self.queries.add(Syntax::Function, self.name, query);
    }

    /// The same for a method, which takes its owner first, as `&`.
    pub fn query_method<T, P>(self, query: impl Query<(T,), P>) {
        query.give_to_rhai(self.name, self.module);
        self.queries.add(Syntax::Method, self.name, query);
    }

    /// A method that changes its owner, which a constant therefore refuses.
    pub fn mutator<A: 'static, const N: usize, const X: bool, R: Variant + Clone, const F: bool>(
        self,
        function: impl RhaiNativeFunc<A, N, X, R, F> + 'static,
    ) {
        FuncRegistration::new(self.name).with_purity(false).set_into_module(self.module, function);
    }

    /// Works both as `owner.name` and as `owner.name()`. It must be a [query](Self::query).
    pub fn property<T: Variant + Clone, R: Variant + Clone>(self, get: impl Fn(&T) -> R + Copy + 'static) {
        self.fallible_property(move |owner| Ok(get(owner)));
    }

    pub fn fallible_property<T: Variant + Clone, R: Variant + Clone>(
        self,
        get: impl Fn(&T) -> ScriptResult<R> + Copy + 'static,
    ) {
        self.queries.add_property(self.name, get);
        self.give_property_to_rhai(get);
    }

    /// A property that is no query, because its owner remembers the answer and charges for it only once.
    pub fn remembered_property<T: Variant + Clone, R: Variant + Clone>(
        self,
        get: impl Fn(&T) -> ScriptResult<R> + Copy + 'static,
    ) {
        self.queries.other_properties.insert(self.name);
        self.give_property_to_rhai(get);
    }

    fn give_property_to_rhai<T: Variant + Clone, R: Variant + Clone>(
        self,
        get: impl Fn(&T) -> ScriptResult<R> + Copy + 'static,
    ) {
        let get = move |owner: &mut T| get(owner);
        FuncRegistration::new_getter(self.name).set_into_module(self.module, get);
        FuncRegistration::new(self.name).set_into_module(self.module, get);
    }

    pub fn constant(self, value: impl Variant + Clone) {
        self.constants.insert(self.name, Dynamic::from(value));
    }
}
