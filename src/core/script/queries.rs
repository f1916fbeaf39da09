//! The native functions that only answer a question, which a [shortcut](super::link) may call without Rhai.
//!
//! A query changes nothing but the meter, so it can be called again if the shortcut gives up.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::{Array, Dynamic, FuncRegistration, Module, Variant};

use crate::core::script::ScriptResult;

/// A script's value, in a form that is quicker to pass around than Rhai's. It is never shared.
pub enum Value<'a> {
    Int(i64),
    Float(f64),
    Bool(bool),
    Lent(&'a Dynamic),
    Owned(Dynamic),
}

impl<'a> Value<'a> {
    /// Nothing if it is shared.
    #[inline(always)]
    pub fn lent(value: &'a Dynamic) -> Option<Self> {
        (!value.is_shared()).then(|| Value::simple(value).unwrap_or(Self::Lent(value)))
    }

    /// Nothing if it is shared.
    #[inline(always)]
    pub fn owned(value: Dynamic) -> Option<Self> {
        if value.is_shared() { None } else { Value::simple(&value).or(Some(Self::Owned(value))) }
    }

    /// A number that a script has given a tag stays as it is, so that it keeps the tag.
    #[inline(always)]
    fn simple(value: &Dynamic) -> Option<Self> {
        let untagged = || value.tag() == 0;
        if value.is_int() && untagged() {
            value.as_int().ok().map(Self::Int)
        } else if value.is_float() && untagged() {
            value.as_float().ok().map(Self::Float)
        } else if value.is_bool() && untagged() {
            value.as_bool().ok().map(Self::Bool)
        } else {
            None
        }
    }

    /// Nothing for a plain number or bool.
    #[inline]
    pub fn as_dynamic(&self) -> Option<&Dynamic> {
        match self {
            Self::Lent(value) => Some(value),
            Self::Owned(value) => Some(value),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn into_dynamic(self) -> Dynamic {
        match self {
            Self::Int(number) => number.into(),
            Self::Float(number) => number.into(),
            Self::Bool(flag) => flag.into(),
            Self::Lent(value) => value.clone(),
            Self::Owned(value) => value,
        }
    }

    /// Does `work` with the value, if it is a `T`.
    #[inline]
    fn with<T: Any + Clone, R>(&self, work: impl FnOnce(&T) -> Option<R>) -> Option<R> {
        match self {
            Self::Int(number) => work((number as &dyn Any).downcast_ref()?),
            Self::Float(number) => work((number as &dyn Any).downcast_ref()?),
            Self::Bool(flag) => work((flag as &dyn Any).downcast_ref()?),
            _ => work(&*self.as_dynamic()?.read_lock::<T>()?),
        }
    }

    #[inline]
    fn cloned<T: Any + Clone>(&self) -> Option<T> {
        self.with(|value: &T| Some(value.clone()))
    }
}

/// One form of a function. It gives nothing if the arguments are of other types, or if the function fails.
pub type Form = Rc<dyn Fn(&[&Value<'_>]) -> Option<Value<'static>>>;

/// How a script writes the call.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Syntax {
    /// `owner.name`
    Property,
    /// `owner.name(…)`
    Method,
    /// `name(…)`, or an operator.
    Function,
}

/// A function that can be a query. Each parameter has one type. `Owner` is `()`, or for a method `(T,)`, which
/// it takes first as `&T`.
pub trait Query<Owner, Parameters>: Copy + 'static {
    fn give_to_rhai(self, name: &str, module: &mut Module);

    fn answer(self, arguments: &[&Value<'_>]) -> Option<Value<'static>>;
}

macro_rules! queries_that_take {
    ($($argument:ident: $type:ident),*) => {
        impl<F, R: Variant + Clone, $($type: Variant + Clone),*> Query<(), ($($type,)*)> for F
        where
            F: Fn($($type),*) -> ScriptResult<R> + Copy + 'static,
        {
            fn give_to_rhai(self, name: &str, module: &mut Module) {
                FuncRegistration::new(name).set_into_module::<_, _, false, R, true, _>(module, self);
            }

            fn answer(self, arguments: &[&Value<'_>]) -> Option<Value<'static>> {
                let [$($argument),*] = arguments else { return None };
                Value::owned(Dynamic::from(self($($argument.cloned()?),*).ok()?))
            }
        }

        impl<F, R: Variant + Clone, T: Variant + Clone, $($type: Variant + Clone),*>
            Query<(T,), ($($type,)*)> for F
        where
            F: Fn(&T, $($type),*) -> ScriptResult<R> + Copy + 'static,
        {
            fn give_to_rhai(self, name: &str, module: &mut Module) {
                let method = move |owner: &mut T, $($argument: $type),*| self(owner, $($argument),*);
                FuncRegistration::new(name).set_into_module::<_, _, false, R, true, _>(module, method);
            }

            fn answer(self, arguments: &[&Value<'_>]) -> Option<Value<'static>> {
                let [owner, $($argument),*] = arguments else { return None };
                let result = owner.with(|owner| self(owner, $($argument.cloned()?),*).ok())?;
                Value::owned(Dynamic::from(result))
            }
        }
    };
}

queries_that_take!();
queries_that_take!(a: A);
queries_that_take!(a: A, b: B);
queries_that_take!(a: A, b: B, c: C);

/// A game's queries, and those of Rhai's own library that searches call most.
#[derive(Default)]
pub struct Queries {
    forms: BTreeMap<(Syntax, &'static str), Vec<Form>>,
    /// The properties that are no queries.
    pub other_properties: BTreeSet<&'static str>,
}

impl Queries {
    pub fn standard() -> Self {
        let mut queries = Self::default();
        queries.add_property("len", |items: &Array| Ok(items.len() as i64));
        queries.add_property("is_empty", |items: &Array| Ok(items.is_empty()));
        queries.add_form(Syntax::Function, "max", Rc::new(|numbers| pick(numbers, i64::ge, f64::ge)));
        queries.add_form(Syntax::Function, "min", Rc::new(|numbers| pick(numbers, i64::le, f64::le)));
        let size: Form = Rc::new(|numbers| match numbers {
            [Value::Int(number)] => number.checked_abs().map(Value::Int),
            [Value::Float(number)] => Some(Value::Float(number.abs())),
            _ => None,
        });
        queries.add_form(Syntax::Function, "abs", Rc::clone(&size));
        queries.add_form(Syntax::Method, "abs", size);
        queries
    }

    pub fn add<O, P>(&mut self, syntax: Syntax, name: &'static str, query: impl Query<O, P>) {
        self.add_form(syntax, name, Rc::new(move |arguments| query.answer(arguments)));
    }

    /// It is a method too.
    pub fn add_property<T>(&mut self, name: &'static str, get: impl Query<(T,), ()>) {
        let form: Form = Rc::new(move |arguments| get.answer(arguments));
        self.add_form(Syntax::Property, name, Rc::clone(&form));
        self.add_form(Syntax::Method, name, form);
    }

    pub fn forms(&self, syntax: Syntax, name: &str) -> Box<[Form]> {
        // The keys' lifetime is shortened to that of `name`.
        let forms: &BTreeMap<(Syntax, &str), _> = &self.forms;
        forms.get(&(syntax, name)).map_or_else(Box::default, |forms: &Vec<Form>| forms.as_slice().into())
    }

    fn add_form(&mut self, syntax: Syntax, name: &'static str, form: Form) {
        self.forms.entry((syntax, name)).or_default().push(form);
    }
}

/// The first of two numbers if it passes the test, and else the second. It is a float if either is.
#[inline]
fn pick(
    numbers: &[&Value<'_>],
    whole_test: impl Fn(&i64, &i64) -> bool,
    float_test: impl Fn(&f64, &f64) -> bool,
) -> Option<Value<'static>> {
    let (a, b) = match *numbers {
        [&Value::Int(a), &Value::Int(b)] => return Some(Value::Int(if whole_test(&a, &b) { a } else { b })),
        [a, b] => (as_float(a)?, as_float(b)?),
        _ => return None,
    };
    Some(Value::Float(if float_test(&a, &b) { a } else { b }))
}

/// Any plain number, as Rhai converts it when it meets a float.
#[inline]
pub fn as_float(value: &Value<'_>) -> Option<f64> {
    match *value {
        Value::Int(number) => Some(number as f64),
        Value::Float(number) => Some(number),
        _ => None,
    }
}
