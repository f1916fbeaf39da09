//! The names that a level's `without` switches off.
//!
//! Rhai looks for a native function among the running script's own libraries first. So a player gets one more
//! library for each name, with a refusal in place of each form of it. Every way to a function ends in that one
//! lookup: a call, a method, a property, a function pointer or an import. Other levels pay nothing.

use std::any::TypeId;
use std::rc::Rc;

use rhai::{Array, Dynamic, FuncRegistration, Module, NativeCallContext, RhaiFunc};

use super::natives::{GETTER, Natives};
use super::runtime::session::Masked;
use super::runtime::{meter, session};
use super::{Api, Entry, ScriptResult};
use crate::core::engine::Withheld;
use crate::core::text;

const WHY_OFF: &str =
    "is off in this level; do without it, or ask `me.can` first (the level lists it in `without`)";
const WHY_STANDARD_IS_OFF: &str = "is off in this level; do without it (the level lists it in `without`)";

/// The functions of Rhai's own that an exercise may ask a player to do without. A row's first name takes the
/// rest with it, since they are other ways to write the same thing.
const STANDARD: &[&[&str]] = &[
    &["sort", "sort_by", "sort_desc", "sort_by_key", "order", "order_by", "order_desc"],
    &["min", "min_by"],
    &["max", "max_by"],
    &["split", "split_rev"],
    &["reverse"],
    &["dedup"],
    &["contains"],
    &["index_of"],
    &["replace"],
    &["parse_int"],
    &["abs"],
    &["sqrt"],
];

/// One name that is off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Off {
    /// The one type for which it is off, or none if it is off for all.
    owner: Option<&'static str>,
    name: &'static str,
}

/// What a level's `without` means for one game.
#[derive(Default)]
pub struct Without {
    /// The names for which `me.can` is false.
    pub(super) names: Vec<&'static str>,
    /// Those that are off whatever their owner, so that the checks can report any use.
    pub withheld: Vec<Withheld>,
    /// Those that build actions.
    actions: Vec<&'static str>,
    pub(super) masked: Vec<Masked>,
    pub(super) libraries: Vec<Rc<Module>>,
}

/// Every name that `without` takes in this game.
pub fn switchable_names(api: &Api) -> Vec<String> {
    let signatures =
        || api.entries.iter().filter(|entry| why_not(entry).is_none()).map(|entry| &entry.signature);
    let bare = signatures().map(|it| it.name).chain(STANDARD.iter().map(|row| row[0])).map(str::to_owned);
    let owned = signatures().filter_map(|it| Some(format!("{}.{}", it.owner?, it.name)));
    let mut names: Vec<String> = bare.chain(owned).collect();
    names.sort();
    names.dedup();
    names
}

/// Fails with the reason why `without` can't take this name.
pub fn check_switchable(api: &Api, written: &str) -> Result<(), String> {
    if !meaning(api, written).is_empty() {
        return Ok(());
    }
    if let Some(why) = api.entries_named(written).find_map(why_not) {
        return Err(format!("`{written}` can't be switched off, because {why}"));
    }
    if let Some(row) = STANDARD.iter().find(|row| row.contains(&written)) {
        return Err(format!(
            "`{written}` is one way to write `{0}`; write `{0}`, which switches them all off",
            row[0]
        ));
    }
    let names = switchable_names(api);
    let guess = text::suggestion(written, names.iter().map(String::as_str));
    let standard = text::list(STANDARD.iter().map(|row| row[0]), "and");
    Err(format!(
        "`{written}` is not in the API; {guess}`without` takes the names that `rhaid api` lists, and {standard}"
    ))
}

fn why_not(entry: &Entry) -> Option<&'static str> {
    match (entry.signature.owner, &entry.signature.parameters, entry.signature.name) {
        (None, None, _) => Some("it is a constant, which a script could write out for itself; remove it"),
        (Some("me"), _, "can") => Some("it is how a script asks what is off; remove it"),
        // The linker turns some calls of these into calls of hidden functions.
        (Some(_), _, "push" | "pop" | "remove") => {
            Some("arrays need it too; a level can do without `queue` or `set`")
        }
        _ => None,
    }
}

fn meaning(api: &Api, written: &str) -> Vec<Off> {
    if let Some(row) = STANDARD.iter().find(|row| row[0] == written) {
        return row.iter().map(|name| Off { owner: None, name }).collect();
    }
    let entry = api.entries_named(written).find(|entry| why_not(entry).is_none());
    let off = |entry: &Entry| Off {
        owner: entry.signature.owner.filter(|_| written.contains('.')),
        name: entry.signature.name,
    };
    entry.map(off).into_iter().collect()
}

impl Without {
    pub(super) fn new(api: &Api, natives: &Natives, written: &[String]) -> Self {
        let mut without = Self::default();
        for off in written.iter().flat_map(|name| meaning(api, name)) {
            let entries =
                || api.entries.iter().map(|entry| &entry.signature).filter(|it| it.name == off.name);
            let owner = off.owner.map(|owner| type_named(api, owner));
            let message = if entries().next().is_some() { WHY_OFF } else { WHY_STANDARD_IS_OFF };
            // `set` means `set()`, and not the method of that name that maps and grids have.
            let makers = api
                .entries
                .iter()
                .filter(|it| it.common && it.signature.owner.is_none() && it.signature.name == off.name);
            let counts: Vec<usize> =
                makers.filter_map(|it| Some(it.signature.parameters.as_ref()?.len())).collect();
            let is_spared = |form: &[TypeId]| match owner {
                Some(owner) => form.first() != owner.as_ref(),
                None => !counts.is_empty() && !counts.contains(&form.len()),
            };
            let (mut library, mut spares_a_form) = (Module::new(), false);
            library.set_id(format!("without {}", without.libraries.len()));
            for name in [off.name.to_owned(), format!("{GETTER}{}", off.name)] {
                for form in natives.forms(&name) {
                    if is_spared(form) {
                        spares_a_form = true;
                    } else {
                        let refusal = native(move || Err(format!("`{}` {message}", off.name).into()));
                        FuncRegistration::new(&name).set_into_module_raw(&mut library, form, refusal);
                    }
                }
            }
            let owners =
                entries().filter_map(|it| it.owner).filter(|&it| off.owner.is_none_or(|own| own == it));
            for masked in masked_types(api, owners.collect()) {
                for name in [rhai::FUNC_TO_STRING, rhai::FUNC_TO_DEBUG] {
                    let noun = native(move || Ok(masked.noun.into()));
                    FuncRegistration::new(name).set_into_module_raw(&mut library, [masked.id], noun);
                }
                without.masked.push(masked);
            }
            without.names.extend(off.owner.is_none_or(|owner| owner == "me").then_some(off.name));
            without.libraries.push(library.into());
            without.withheld.extend((!spares_a_form).then_some(Withheld { name: off.name, message }));
            let builds_action =
                entries().any(|it| it.owner.is_none() && it.returns.is_some_and(|kind| api.is_action(kind)));
            without.actions.extend((builds_action && off.owner.is_none()).then_some(off.name));
        }
        without
    }

    /// Refuses an action that is off and was got some other way, such as from a list of the legal ones.
    pub(super) fn check_action(&self, action: &impl ToString) -> Result<(), String> {
        if self.actions.is_empty() {
            return Ok(());
        }
        // An action prints as the name of its function, and then its arguments.
        let printed = action.to_string();
        let mut words = printed.split(|it: char| !it.is_alphanumeric() && it != '_');
        words
            .find(|name| self.actions.contains(name))
            .map_or(Ok(()), |name| Err(format!("`{name}` {WHY_OFF}")))
    }
}

/// A game's values print as summaries, from which a script could read what it may not ask for. So those that have
/// lost a name print as their type alone. `me.key` stands for all of `me`, and goes with it.
fn masked_types(api: &Api, owners: Vec<&'static str>) -> impl Iterator<Item = Masked> {
    let is_of_game = |noun| api.entries.iter().any(|it| !it.common && it.signature.owner == Some(noun));
    let key = owners.contains(&"me").then_some("key");
    let nouns = owners.into_iter().filter(move |&noun| is_of_game(noun) && !api.is_action(noun)).chain(key);
    nouns.filter_map(|noun| Some(Masked { id: api.types.iter().find(|it| it.name == noun)?.id, noun }))
}

fn type_named(api: &Api, name: &str) -> Option<TypeId> {
    let declared = api.types.iter().find(|it| it.name == name).map(|it| it.id);
    declared.or((name == "array").then(TypeId::of::<Array>))
}

/// A stand-in for a native function. An exercise's own tests get the real one, to work out their answers with.
fn native(answer: impl Fn() -> ScriptResult<Dynamic> + 'static) -> RhaiFunc {
    let func = Rc::new(move |context: Option<NativeCallContext<'_>>, arguments: &mut [&mut Dynamic]| {
        let context = context.expect("it is registered with a context");
        if !session::with(|session| session.is_level_file(context.call_source())) {
            return answer();
        }
        let mut global = context.global_runtime_state().clone();
        global.lib.retain(|library| library.id() != context.fn_source());
        let (engine, name) = (context.engine(), context.fn_name());
        // The test makes one call, not two.
        meter::refund();
        NativeCallContext::new_with_all_fields(engine, name, None, &global, context.call_position())
            .call_native_fn_raw(name, !arguments.is_empty(), arguments)
    });
    RhaiFunc::Method { func, has_context: true, is_pure: true, is_volatile: true }
}
