//! An expression with every name looked up.

use rhai::{Dynamic, Expr, FnCallExpr, ImmutableString, Token};

use super::super::hooks::Hook;
use super::operators::Operator;
use crate::core::script::names::Slot;
use crate::core::script::queries::{Form, Queries, Syntax};
use crate::core::script::syntax::{self, Access};

// These keep planning and running quick, whatever a script holds.
const MOST_DEPTH: usize = 48;
const MOST_STEPS: usize = 16;
const MOST_LATER_VARIABLES: usize = 48;

pub enum Plan {
    Int(i64),
    Float(f64),
    /// Any other literal.
    Literal(Dynamic),
    Variable(Variable),
    Not(Box<Plan>),
    Negated(Box<Plan>),
    Operation(Box<Operation>),
    /// `&&` stops at the first operand that is false, and `||` at the first that is true.
    Logic {
        operands: Box<[Plan]>,
        stops_at: bool,
    },
    /// `??`
    FirstPresent(Box<[Plan]>),
    Call(Box<Call>),
    Chain(Box<Chain>),
}

pub enum Variable {
    This,
    /// How many variables were made after it.
    Local(usize),
    /// A closure's capture, which Rhai finds by its name.
    Named(ImmutableString),
    Constant(Slot),
}

pub struct Operation {
    pub left: Plan,
    pub operator: Operator,
    pub right: Plan,
    /// For the game's own types.
    pub forms: Box<[Form]>,
}

pub struct Call {
    pub forms: Box<[Form]>,
    pub arguments: Box<[Plan]>,
}

pub struct Chain {
    pub root: Plan,
    pub steps: Box<[Step]>,
    /// What Rhai counts for it, beside the root and the expressions in its steps.
    pub ops: i64,
    /// After a method, Rhai tries to store back each property before it, and counts that too. So such a chain
    /// gives up at any property but a map's field.
    pub ends_in_method: bool,
    /// Whether its value goes to an operator or a query, none of which takes a list or a map.
    pub is_operand: bool,
}

pub enum Step {
    /// A map's field, or else a query.
    Property {
        name: ImmutableString,
        forms: Box<[Form]>,
    },
    Method(Call),
    Index(Plan),
}

impl Plan {
    /// Nothing if the expression is too simple to gain by one, or holds anything that a plan can't.
    pub fn of(expr: &Expr, queries: &Queries) -> Option<Self> {
        let plan = Planner { queries, depth: 0, is_in_chain: false, is_operand: false }.plan(expr)?;
        (!plan.is_literal() && !matches!(plan, Self::Variable(_))).then_some(plan)
    }

    fn is_literal(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Float(_) | Self::Literal(_))
    }
}

#[derive(Clone, Copy)]
struct Planner<'a> {
    queries: &'a Queries,
    depth: usize,
    is_in_chain: bool,
    is_operand: bool,
}

impl Planner<'_> {
    fn plan(self, expr: &Expr) -> Option<Plan> {
        let inner = Self { depth: Some(self.depth + 1).filter(|&depth| depth < MOST_DEPTH)?, ..self };
        Some(match expr {
            Expr::IntegerConstant(number, _) => Plan::Int(*number),
            Expr::FloatConstant(number, _) => Plan::Float(**number),
            Expr::BoolConstant(..) | Expr::CharConstant(..) | Expr::StringConstant(..) | Expr::Unit(_) => {
                Plan::Literal(expr.get_literal_value(None)?)
            }
            Expr::Variable(..) => Plan::Variable(variable(expr)?),
            Expr::And(items, _) => Plan::Logic { operands: inner.operands(items)?, stops_at: false },
            Expr::Or(items, _) => Plan::Logic { operands: inner.operands(items)?, stops_at: true },
            // Rhai would hand on a variable that a closure shares, and not a copy.
            Expr::Coalesce(items, _) if !items.iter().any(|item| matches!(item, Expr::Variable(..))) => {
                Plan::FirstPresent(items.iter().map(|item| inner.plan(item)).collect::<Option<_>>()?)
            }
            Expr::FnCall(call, _) if call.op_token.is_some() => inner.operation(call)?,
            Expr::FnCall(call, _) => Plan::Call(inner.call(call, Syntax::Function)?.into()),
            Expr::Dot(..) | Expr::Index(..) => Plan::Chain(inner.chain(syntax::Chain::of(expr))?.into()),
            _ => return None,
        })
    }

    fn operand(self, expr: &Expr) -> Option<Plan> {
        Self { is_operand: true, ..self }.plan(expr)
    }

    fn operands(self, exprs: &[Expr]) -> Option<Box<[Plan]>> {
        exprs.iter().map(|expr| self.operand(expr)).collect()
    }

    fn operation(self, call: &FnCallExpr) -> Option<Plan> {
        match (call.op_token.as_ref()?, call.args.as_slice()) {
            (Token::Bang, [operand]) => Some(Plan::Not(self.operand(operand)?.into())),
            (Token::Minus | Token::UnaryMinus, [operand]) => {
                Some(Plan::Negated(self.operand(operand)?.into()))
            }
            (token, [left, right]) => {
                let (operator, left, right) =
                    (Operator::of(token)?, self.operand(left)?, self.operand(right)?);
                let forms = self.queries.forms(Syntax::Function, &call.name);
                Some(Plan::Operation(Operation { left, operator, right, forms }.into()))
            }
            _ => None,
        }
    }

    fn call(self, call: &FnCallExpr, syntax: Syntax) -> Option<Call> {
        let is_native = call.hashes.is_native_only() && !call.is_qualified() && !call.capture_parent_scope;
        // `ops_left()` would show that Rhai counts the parts of a chain in another order.
        let shows_order = self.is_in_chain && call.name == "ops_left";
        let forms = self.queries.forms(syntax, &call.name);
        if !is_native || forms.is_empty() || shows_order {
            return None;
        }
        Some(Call { forms, arguments: self.operands(&call.args)? })
    }

    fn chain(self, chain: syntax::Chain<'_>) -> Option<Chain> {
        if chain.steps.len() > MOST_STEPS {
            return None;
        }
        let inner = Self { is_in_chain: true, is_operand: false, ..self };
        let steps: Box<[Step]> = chain.steps.iter().map(|step| inner.step(step)).collect::<Option<_>>()?;
        let root = match chain.root {
            Expr::ThisPtr(_) => Plan::Variable(Variable::This),
            root => inner.plan(root)?,
        };
        // Rhai goes through the steps once to work out their arguments, unless there is one step with none.
        let first_pass = match &*steps {
            [Step::Property { .. }] => 0,
            [Step::Method(call)] if call.arguments.is_empty() => 0,
            // Rhai doesn't count a literal index here. The plan will, so one is taken off.
            [Step::Index(index)] if index.is_literal() => -1,
            _ => steps.len() as i64,
        };
        let ends_in_method = matches!(steps.last(), Some(Step::Method(_)));
        let ops = first_pass + steps.len() as i64;
        Some(Chain { root, steps, ops, ends_in_method, is_operand: self.is_operand })
    }

    fn step(self, step: &syntax::Step<'_>) -> Option<Step> {
        match step.access {
            _ if step.optional => None,
            Access::Property(name) if self.queries.other_properties.contains(name.as_str()) => None,
            Access::Property(name) => {
                Some(Step::Property { name: name.clone(), forms: self.queries.forms(Syntax::Property, name) })
            }
            Access::Method(call) => self.call(call, Syntax::Method).map(Step::Method),
            Access::Index(index) => self.operand(index).map(Step::Index),
        }
    }
}

fn variable(expr: &Expr) -> Option<Variable> {
    let (name, Expr::Variable(parts, short_index, _)) = (syntax::variable(expr)?, expr) else { return None };
    match short_index.map(Into::into).or(parts.0) {
        None => Some(Variable::Named(name.clone())),
        Some(index) if index.get() <= MOST_LATER_VARIABLES => Some(Variable::Local(index.get() - 1)),
        Some(index) => Hook::slot_read(index).map(Variable::Constant),
    }
}
