//! Works out a plan. Throughout, `None` gives it up, and leaves the expression to Rhai.

use rhai::{Array, Dynamic, EvalContext, ImmutableString, Map, Scope};

use super::plan::{Call, Chain, Operation, Plan, Step, Variable};
use crate::core::script::queries::{Form, Value};
use crate::core::script::runtime::{meter, session};

#[inline]
pub fn run<'a>(plan: &'a Plan, context: &'a EvalContext<'_, '_, '_, '_, '_, '_>) -> Option<Value<'a>> {
    Variables { scope: context.scope(), this: context.this_ptr() }.value(plan)
}

struct Variables<'a, 'scope> {
    scope: &'a Scope<'scope>,
    this: Option<&'a Dynamic>,
}

impl<'a> Variables<'a, '_> {
    /// The commonest operands are worked out in place, without a call.
    #[inline(always)]
    fn value(&self, plan: &'a Plan) -> Option<Value<'a>> {
        meter::spend(1);
        match plan {
            Plan::Int(number) => Some(Value::Int(*number)),
            Plan::Float(number) => Some(Value::Float(*number)),
            Plan::Variable(Variable::Local(later)) => operand(self.local(*later)?),
            Plan::Operation(operation) => self.operation(operation),
            Plan::Chain(chain) => self.chain(chain),
            _ => self.other_value(plan),
        }
    }

    fn other_value(&self, plan: &'a Plan) -> Option<Value<'a>> {
        match plan {
            Plan::Literal(value) => Value::lent(value),
            Plan::Variable(variable) => self.read(variable, |value| copy(value, true)),
            Plan::Not(operand) => Some(Value::Bool(!self.flag(operand)?)),
            Plan::Negated(operand) => match self.value(operand)? {
                Value::Int(number) => number.checked_neg().map(Value::Int),
                Value::Float(number) => Some(Value::Float(-number)),
                _ => None,
            },
            Plan::Logic { operands, stops_at } => {
                for operand in operands {
                    if self.flag(operand)? == *stops_at {
                        return Some(Value::Bool(*stops_at));
                    }
                }
                Some(Value::Bool(!stops_at))
            }
            Plan::FirstPresent(choices) => {
                let is_missing = |value: &Value<'_>| value.as_dynamic().is_some_and(Dynamic::is_unit);
                let (last, earlier) = choices.split_last()?;
                let present =
                    earlier.iter().map(|it| self.value(it)).find(|it| !it.as_ref().is_some_and(is_missing));
                present.unwrap_or_else(|| self.value(last))
            }
            Plan::Call(call) => self.function(call),
            Plan::Int(_) | Plan::Float(_) | Plan::Operation(_) | Plan::Chain(_) => {
                unreachable!("see `value`")
            }
        }
    }

    fn flag(&self, plan: &'a Plan) -> Option<bool> {
        if let Value::Bool(flag) = self.value(plan)? { Some(flag) } else { None }
    }

    #[inline]
    fn local(&self, later: usize) -> Option<&'a Dynamic> {
        self.scope.iter_raw().nth(later).map(|(.., value)| value)
    }

    /// Does `work` with the variable's value, which it must not outlast if that is shared.
    #[inline]
    fn read<T>(&self, variable: &Variable, work: impl FnOnce(&Dynamic) -> Option<T>) -> Option<T> {
        let constant;
        let value = match variable {
            Variable::This => self.this?,
            Variable::Local(later) => self.local(*later)?,
            Variable::Named(name) => self.scope.get(name)?,
            Variable::Constant(slot) => {
                constant = session::with(|session| session.constants.borrow().free_handle(*slot))?;
                &constant
            }
        };
        work(&*value.read_lock::<Dynamic>()?)
    }

    fn operation(&self, operation: &'a Operation) -> Option<Value<'a>> {
        // The operands are borrowed where they are. To move them takes longer than most operations do.
        let Some(left) = &self.value(&operation.left) else { return None };
        let Some(right) = &self.value(&operation.right) else { return None };
        operation.operator.apply(left, right).or_else(|| {
            meter::spend(1);
            ask(&operation.forms, &[left, right])
        })
    }

    /// Rhai counts the call after its arguments, which `ops_left()` can tell.
    fn function(&self, call: &'a Call) -> Option<Value<'static>> {
        let Some((first, others)) = call.arguments.split_first() else {
            meter::spend(1);
            return ask(&call.forms, &[]);
        };
        let answer = self.call(&call.forms, self.value(first).as_ref()?, others);
        meter::spend(1);
        answer
    }

    fn call(&self, forms: &[Form], first: &Value<'_>, others: &'a [Plan]) -> Option<Value<'static>> {
        match others {
            [] => ask(forms, &[first]),
            [second] => ask(forms, &[first, self.value(second).as_ref()?]),
            [second, third] => {
                ask(forms, &[first, self.value(second).as_ref()?, self.value(third).as_ref()?])
            }
            _ => None,
        }
    }

    fn chain(&self, chain: &'a Chain) -> Option<Value<'a>> {
        meter::spend(chain.ops);
        match &chain.root {
            Plan::Variable(variable) => {
                meter::spend(1);
                self.read(variable, |root| self.follow(&Value::lent(root)?, chain, &chain.steps))
            }
            root => self.follow(self.value(root).as_ref()?, chain, &chain.steps),
        }
    }

    /// Takes the chain's remaining `steps` from `owner`.
    fn follow(&self, owner: &Value<'_>, chain: &Chain, steps: &'a [Step]) -> Option<Value<'static>> {
        let (step, rest) = steps.split_first()?;
        let from_item = |item: Option<&Dynamic>| {
            let unit = Dynamic::UNIT;
            let item = item.unwrap_or(&unit);
            if rest.is_empty() {
                copy(item, chain.is_operand)
            } else {
                self.follow(&Value::lent(item)?, chain, rest)
            }
        };
        let map = || owner.as_dynamic().filter(|owner| owner.is_map())?.read_lock::<Map>();
        let answer = match (step, map()) {
            (Step::Property { name, .. }, Some(map)) => return from_item(map.get(name.as_str())),
            (Step::Index(key), Some(map)) => {
                let key = self.value(key)?;
                return from_item(map.get(key.as_dynamic()?.read_lock::<ImmutableString>()?.as_str()));
            }
            (Step::Index(index), None) => {
                let items = owner.as_dynamic()?.read_lock::<Array>()?;
                let Value::Int(index) = self.value(index)? else { return None };
                let from_start = if index < 0 { index + items.len() as i64 } else { index };
                return from_item(Some(items.get(usize::try_from(from_start).ok()?)?));
            }
            (Step::Property { forms, .. }, None) if !chain.ends_in_method => ask(forms, &[owner]),
            (Step::Method(call), None) => self.call(&call.forms, owner, &call.arguments),
            // A map's method may be a function in one of its fields.
            _ => None,
        };
        if rest.is_empty() { answer } else { self.follow(answer.as_ref()?, chain, rest) }
    }
}

#[inline]
fn ask(forms: &[Form], arguments: &[&Value<'_>]) -> Option<Value<'static>> {
    forms.iter().find_map(|form| form(arguments)).filter(|_| has_room())
}

/// A new value may take more memory than the script has, and yet be freed before the plan ends.
#[inline]
fn has_room() -> bool {
    meter::is_within_limits()
}

/// A variable's value, for an operator or a query.
#[inline]
fn operand(value: &Dynamic) -> Option<Value<'_>> {
    if value.is_shared() { copy(&*value.read_lock::<Dynamic>()?, true) } else { Value::lent(value) }
}

/// An operand that is a list or a map is not copied, since the plan is about to give up.
#[inline]
fn copy(value: &Dynamic, is_operand: bool) -> Option<Value<'static>> {
    match Value::lent(value)? {
        Value::Int(number) => Some(Value::Int(number)),
        Value::Float(number) => Some(Value::Float(number)),
        Value::Bool(flag) => Some(Value::Bool(flag)),
        _ if is_operand && (value.is_array() || value.is_map()) => None,
        _ => Some(Value::Owned(value.clone())).filter(|_| has_room()),
    }
}
