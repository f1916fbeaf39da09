//! Operators, and comparisons whose answer is always the same.

use rhai::{Expr, FnCallExpr, Position, Token};

use super::walker::{Fate, Walker};
use crate::core::script::messages::{Call, Subject, mistake, quoted};
use crate::core::script::syntax;
use crate::core::script::types::Type;
use crate::core::text;

impl<'a> Walker<'a> {
    pub fn operator(&mut self, call: &'a FnCallExpr, kinds: &[Type], position: Position, fate: Fate) -> Type {
        let name = call.name.as_str();
        let compares = ["==", "!=", "<", "<=", ">", ">="].contains(&name);
        if name == "==" && fate == Fate::Dropped {
            self.warn(position, |_| {
                mistake("this comparison's answer is thrown away", "`==` compares, and `=` gives a value")
                    .fix("==", "=".to_owned())
            });
        }
        self.arithmetic(call, kinds, position);
        let known = kinds.iter().all(|kind| !matches!(kind, Type::Unknown | Type::Nothing | Type::Range));
        let declared = self.at.interpreter.natives().accepts(&self.at.interpreter.api, name, kinds);
        let subjects = || {
            call.args
                .iter()
                .zip(kinds)
                .map(|(it, kind)| Subject { kind: kind.clone(), text: syntax::sketch(it) })
        };
        match (kinds, call.args.as_slice()) {
            ([a, b], _) if known && compares && !declared && !comparable(a, b) => {
                self.warn(position, |it| it.mismatch(name, &subjects().collect::<Vec<_>>()));
            }
            ([Type::Word(noun), _], [subject, word]) | ([_, Type::Word(noun)], [word, subject])
                if name.len() == 2 && compares =>
            {
                if let Some(text) = syntax::string(word) {
                    self.word(noun, text, Some(subject), name == "!=", word.position());
                }
            }
            _ if known
                && !declared
                && (name == "!" && kinds != [Type::Bool] || kinds.iter().any(|it| it.name().is_some())) =>
            {
                let operands: Vec<Subject> = subjects().collect();
                self.error(position, |it| {
                    it.explainer().call(&Call { name, is_method: false, operands: &operands })
                });
            }
            _ => {}
        }
        match (name, kinds) {
            // The mistake in `!word == "a"` has been reported.
            ("!", _) if known && kinds != [Type::Bool] => Type::Unknown,
            _ if compares || name == "!" => Type::Bool,
            (".." | "..=", _) => Type::Range,
            (_, [Type::Int] | [Type::Int, Type::Int]) => Type::Int,
            _ if kinds.iter().all(Type::is_number) => Type::Float,
            _ => Type::Unknown,
        }
    }

    /// `sought in list`.
    pub fn membership(&mut self, item: &Type, kind: &Type, sought: &Expr) {
        match (item, syntax::string(sought)) {
            (Type::Word(noun), Some(text)) => self.word(noun, text, None, false, sought.position()),
            (Type::Value(name), Some(_)) if !comparable(item, kind) => self.warn(sought.position(), |_| {
                mistake(
                    format!("this is never found: each item is {item}, not a string"),
                    format!("test a property of each, as in `list.some(|{name}| …)`"),
                )
            }),
            _ => {}
        }
    }

    /// Rhai keeps only the hashes of a `switch`'s cases, so they are read from its tokens.
    pub fn cases(&mut self, subject: &Expr, kind: &Type, start: Position) {
        let Type::Word(noun) = kind else { return };
        let rest = &self.tokens[self.tokens.partition_point(|&(_, position)| position < start)..];
        for (word, position) in case_words(rest) {
            self.word(noun, &word, Some(subject), false, position);
        }
    }

    fn word(&mut self, noun: &str, word: &str, subject: Option<&Expr>, negated: bool, position: Position) {
        let Some(set) = self.at.interpreter.api.word_set(noun) else { return };
        if word.is_empty() || set.words.contains(&word) {
            return;
        }
        if self.is_code(word) {
            let message =
                format!("this is {}: {word:?} is a string, not {}", verdict(negated), Type::Word(set.noun));
            return self.warn(position, |_| super::slips::needless_quotes(message, word));
        }
        self.warn(position, |_| {
            let subject = subject.map_or("an item".to_owned(), |subject| quoted(&syntax::sketch(subject)));
            let near = text::nearest(word, set.words.iter().copied()).map(|near| format!("{near:?}"));
            let guess = near.as_ref().map(|near| format!("did you mean {near}? "));
            mistake(
                format!("this is {}: {subject} is never {:?}", verdict(negated), text::shortened(word, 60)),
                format!("{}{} is {}", guess.unwrap_or_default(), Type::Word(set.noun), set.listed()),
            )
            .fix(format!("{word:?}"), near)
        });
    }

    fn mismatch(&self, operator: &str, operands: &[Subject]) -> crate::core::engine::Fault {
        let kinds = text::list(operands.iter().map(|operand| &operand.kind), "with");
        let has = |wanted: fn(&Type) -> bool| operands.iter().any(|operand| wanted(&operand.kind));
        let api = &self.at.interpreter.api;
        // The property that gives the word which the script compares the whole value with.
        let property = operands.iter().zip(operands.iter().rev()).find_map(|(value, word)| {
            let mut owned = api
                .entries
                .iter()
                .map(|it| &it.signature)
                .filter(|it| it.owner.is_some() && it.owner == value.kind.name());
            let gives = |kind: &str| {
                api.word_set(kind.trim_end_matches('?'))
                    .is_some_and(|set| set.words.contains(&word.text.trim_matches('"')))
            };
            Some(format!(
                "{}.{}",
                value.text,
                owned.find(|it| it.parameters.is_none() && it.returns.is_some_and(gives))?.name
            ))
        });
        let help = match &property {
            Some(property) => format!("did you mean {}?", quoted(property)),
            None if has(|kind| *kind == Type::Function) => "call the function, with brackets".to_owned(),
            None if has(|kind| *kind == Type::Bool) && has(Type::is_number) => {
                "join two comparisons with `&&`, as in `0 < x && x < 5`".to_owned()
            }
            None if has(|kind| matches!(kind, Type::List(_))) => {
                "compare one item of the list, or its `len`".to_owned()
            }
            None if has(Type::is_string) && has(Type::is_number) => {
                "write a number without quotes".to_owned()
            }
            None => "compare two values of the same kind, such as one of its properties".to_owned(),
        };
        let message = format!("this is {}: it compares {kinds}", verdict(operator == "!="));
        if operands[0].kind == Type::Bool
            && let Some(fault) = self.explainer().chained_comparison(&message)
        {
            return fault;
        }
        let fault = mistake(message, help);
        match (property, operands) {
            (Some(property), [value, word]) if word.kind.is_string() => {
                fault.fix(format!("{} {operator}", value.text), format!("{property} {operator}"))
            }
            (Some(property), [_, value]) => {
                fault.fix(format!("{operator} {}", value.text), format!("{operator} {property}"))
            }
            _ => fault,
        }
    }
}

/// The strings that the first `switch` of `tokens` has as its own cases.
fn case_words(tokens: &[(Token, Position)]) -> Vec<(String, Position)> {
    let (mut depth, mut words) = (0, Vec::new());
    for window in tokens.windows(3) {
        match window {
            [_, (Token::LeftBrace | Token::MapStart, _), _] => depth += 1,
            [_, (Token::RightBrace, _), _] if depth == 1 => break,
            [_, (Token::RightBrace, _), _] => depth -= 1,
            [
                (Token::LeftBrace | Token::RightBrace | Token::Comma | Token::Pipe, _),
                (Token::StringConstant(word), position),
                (Token::DoubleArrow | Token::Pipe | Token::If, _),
            ] if depth == 1 => words.push((word.to_string(), *position)),
            _ => {}
        }
    }
    words
}

fn verdict(negated: bool) -> &'static str {
    if negated { "always true" } else { "never true" }
}

fn comparable(a: &Type, b: &Type) -> bool {
    let is_text = |kind: &Type| kind.is_string() || *kind == Type::Char;
    let alike = |test: &dyn Fn(&Type) -> bool| test(a) && test(b);
    a == b
        || alike(&is_text)
        || alike(&Type::is_number)
        || alike(&Type::is_map)
        || alike(&|it| matches!(it, Type::List(_)))
}
