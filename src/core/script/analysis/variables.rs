//! Variables: where they exist, what they hold, and whether a change to one is ever seen.

use std::collections::{BTreeMap, HashSet};

use rhai::{Expr, Ident, ImmutableString, Namespace, Position, Stmt};

use super::facts::Change;
use super::scope::{Local, Origin};
use super::walker::Walker;
use crate::core::script::messages::{Surroundings, mistake, quoted};
use crate::core::script::names::{Meaning, Place};
use crate::core::script::syntax::{self, Access, Chain};
use crate::core::script::types::Type;

impl<'a> Walker<'a> {
    fn meaning(&self, module: &Namespace, name: &str) -> Option<Meaning<'a>> {
        let place = if self.function.is_some() { Place::Function } else { Place::TopLevel };
        self.at.names.value(self.file, place, module, name)
    }

    pub fn declare(&mut self, name: &ImmutableString, position: Position, kind: Type, origin: Origin) {
        let id = (self.file, position, name.clone());
        let change = self.known.map_or(Some(&Change::Whole), |known| known.changed.get(&id));
        let counts = change == Some(&Change::Count) && kind == Type::Int;
        let kind = match (change, kind) {
            // A variable that starts as `()` is usually tested before it is used.
            (Some(Change::Whole | Change::Count), _) | (_, Type::Nothing) => Type::Unknown,
            (Some(Change::Contents), Type::List(_)) => Type::list_of(Type::Unknown),
            (Some(Change::Contents), Type::Word(_)) => Type::String,
            (_, Type::Memory) => Type::Map,
            (_, kind) => kind,
        };
        let scope = &mut self.scope;
        scope.places.entry(name.clone()).or_default().push(scope.locals.len());
        let (loops, closures) = (scope.loops.len(), scope.closures);
        scope.locals.push(Local {
            id,
            kind,
            origin,
            value: None,
            counts,
            hides: false,
            loops,
            closures,
            captured: false,
            last_read: 0,
            unseen: None,
            set_fields: BTreeMap::new(),
            read_fields: HashSet::new(),
        });
    }

    /// Declares the variable of a `let` or a `const`.
    pub fn define(&mut self, variable: &Ident, value: &'a Expr, kind: Type, origin: Origin) {
        let hidden = self.scope.places.get(&variable.name).and_then(|places| places.last()).copied();
        let hides = hidden.is_some_and(|place| {
            let outer = &self.scope.locals[place];
            place < self.scope.block && outer.value.is_some() && outer.origin != Origin::Constant
        });
        self.declare(&variable.name, variable.pos, kind, origin);
        if let Some(local) = self.scope.locals.last_mut() {
            (local.value, local.hides) = (Some(value), hides && !variable.name.starts_with('_'));
        }
    }

    /// For a variable that never changes, what it was given; any other expression as it is.
    pub fn definition_of(&mut self, expr: &'a Expr) -> &'a Expr {
        let (Some(name), Some(known)) = (syntax::variable(expr), self.known) else { return expr };
        if let Some(local) = self.scope.find(name) {
            return local.value.filter(|_| !known.changed.contains_key(&local.id)).unwrap_or(expr);
        }
        let constant = self.at.trees[self.file].statements().iter().rev().find_map(|it| match it {
            Stmt::Var(parts, ..) if parts.0.name == *name => Some(&parts.1),
            _ => None,
        });
        constant.unwrap_or(expr)
    }

    /// Walks code whose variables end with it.
    pub fn scoped<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.locals.len();
        let block = std::mem::replace(&mut self.scope.block, outer);
        let result = walk(self);
        self.scope.block = block;
        for local in self.scope.locals.split_off(outer) {
            let name = &local.id.2;
            self.scope.places.get_mut(name).and_then(Vec::pop);
            self.scope.ended.insert(name.clone());
            if local.hides && local.last_read == 0 && !local.captured && !self.scope.lent {
                self.unread_twin(name, local.id.1, local.origin);
            } else if let Some(position) = local.lost_change().filter(|_| !local.captured && !self.scope.lent)
            {
                self.lost_change(name, local.origin, position);
            }
        }
        result
    }

    fn unread_twin(&mut self, name: &str, position: Position, origin: Origin) {
        let keyword = if origin == Origin::Constant { "const" } else { "let" };
        self.warn(position, |_| {
            mistake(
                format!("this `{keyword}` makes a new {}, which is never read", quoted(name)),
                format!("to change the one outside this block, write {}", quoted(&format!("{name} = …"))),
            )
            .fix(format!("{keyword} {name} ="), format!("{name} ="))
        });
    }

    fn lost_change(&mut self, name: &str, origin: Origin, position: Position) {
        let help = match origin {
            Origin::Parameter => {
                "a function gets copies of its arguments; return the changed value, or keep it in `this`"
            }
            Origin::LoopItem => {
                "`for` gives a copy of each item; change the list itself, as in `for i in 0..list.len { list[i] = …; }`"
            }
            Origin::Copy => "`let` makes a copy; change the original, or store the copy back afterwards",
            Origin::Fresh | Origin::Constant => return,
        };
        self.warn(position, |_| {
            mistake(format!("this changes {}, a copy that is never read again", quoted(name)), help)
        });
    }

    /// The type of a variable, without counting it as read.
    pub fn peek(&mut self, variable: &Expr, assigned: bool) -> Type {
        let Expr::Variable(parts, _, position) = variable else { return Type::Unknown };
        let (name, module) = (&parts.1, &parts.2);
        if module.is_empty()
            && let Some(local) = self.scope.find(name)
        {
            return local.kind.clone();
        }
        match self.meaning(module, name) {
            Some(Meaning::Constant(slot)) => match self.at.names.presets.get(slot.0) {
                Some((name, _)) => self.declared_result(name, None, None),
                None => self.known.and_then(|known| known.constants.get(&slot)).cloned().unwrap_or_default(),
            },
            Some(Meaning::Function(file, _)) => {
                for function in self.at.names.files[file].named(name) {
                    self.learnt.function_mut(function).passed_around = true;
                }
                Type::Function
            }
            None if self.at.names.is_absent_player(self.file, module) => Type::Unknown,
            None if !module.is_empty() => {
                self.fail(module.position(), |it| it.explainer().qualified_variable(module, name));
                Type::Unknown
            }
            None => {
                if !self.current().is_some_and(|function| function.borrows_scope) {
                    self.fail(*position, |it| {
                        it.explainer().variable(name, &it.surroundings(name, assigned))
                    });
                    // Its later uses are part of the same mistake.
                    if assigned && self.function.is_some() {
                        self.declare(name, *position, Type::Unknown, Origin::Fresh);
                    }
                }
                Type::Unknown
            }
        }
    }

    pub fn is_undefined(&self, variable: &Expr) -> bool {
        let Expr::Variable(parts, ..) = variable else { return false };
        !self.scope.has(&parts.1) && self.meaning(&parts.2, &parts.1).is_none()
    }

    fn surroundings(&self, name: &str, assigned: bool) -> Surroundings<'_> {
        Surroundings {
            locals: self.scope.locals.iter().rev().map(|local| local.id.2.as_str()).collect(),
            ended: self.scope.ended.contains(name),
            remembered: self.known.is_some_and(|known| known.fields.contains(name)),
            assigned,
            top_level: self.function.is_none(),
        }
    }

    pub fn note_read(&mut self, variable: &Expr) {
        self.scope.time += 1;
        let time = self.scope.time;
        if let Some(local) = syntax::variable(variable).and_then(|name| self.scope.find(name)) {
            (local.last_read, local.unseen) = (time, None);
        }
    }

    /// Notes which field of a variable a chain reads, or sets if `is_set`.
    pub fn note_field_use(&mut self, chain: &Chain<'_>, is_set: bool) {
        let Some(local) = syntax::variable(chain.root).and_then(|name| self.scope.find(name)) else { return };
        match (chain.steps.first().map(|step| step.access), is_set) {
            (Some(Access::Property(name)), true) => {
                local.set_fields.entry(name.clone()).or_insert(chain.root.position());
            }
            (Some(Access::Property(name)), false) => drop(local.read_fields.insert(Some(name.clone()))),
            _ => drop(local.read_fields.insert(None)),
        }
    }

    /// Notes that a variable may hold something else from here on.
    pub fn note_change(&mut self, variable: &Expr, change: Change) {
        if let Some(local) = syntax::variable(variable).and_then(|name| self.scope.find(name)) {
            self.learnt.note_change(local.id.clone(), change);
        }
    }

    /// Checks a change whose only effect is on the variable. A constant fails at `position`.
    pub fn note_write(&mut self, variable: &Expr, position: Position) {
        let Expr::Variable(parts, _, start) = variable else { return };
        let loops = self.scope.loops.clone();
        let constant = match self.scope.find(&parts.1).filter(|_| parts.2.is_empty()) {
            Some(local) => {
                // A read earlier in a loop sees the change on the next turn round.
                let seen = loops.get(local.loops).is_some_and(|&start| local.last_read > start);
                local.unseen = local.unseen.or(Some(*start)).filter(|_| !seen);
                local.origin == Origin::Constant
            }
            None => matches!(self.meaning(&parts.2, &parts.1), Some(Meaning::Constant(_))),
        };
        if constant {
            self.error(position, |it| it.explainer().constant_changed(&parts.1));
        }
    }
}
