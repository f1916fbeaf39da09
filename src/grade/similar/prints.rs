//! A script as fingerprints: hashes of short runs of tokens, thinned by winnowing
//! (Schleimer, Wilkerson and Aiken's method).

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use rhai::{Engine, Token};

use super::dead_code::live_tokens;
use crate::core::engine::Decision;
use crate::core::pack::Pack;
use crate::core::script::{self, Script};

/// Tokens in a run.
const RUN: usize = 12;
/// One of every so many neighbouring runs is kept, so a shared stretch of `RUN + WINDOW - 1` is always seen.
const WINDOW: usize = 4;
/// A run with fewer tokens than this from outside the starter only shows where the starter was cut.
const OWN_TOKENS: usize = 3;

pub type Digest = u64;

/// The fingerprint of one run of tokens.
pub struct Print {
    pub digest: Digest,
    pub place: Place,
}

/// Lines, from 1, of one of a script's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: usize,
    pub lines: RangeInclusive<usize>,
}

/// Two scripts are compared in both views, and the higher score counts. So padding with dead code hides
/// no copy, and nor does copying code that is then never called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum View {
    Whole,
    WithoutDeadCode,
}

impl View {
    pub const BOTH: [Self; 2] = [Self::Whole, Self::WithoutDeadCode];
}

/// A token without what its author was free to choose.
struct Symbol {
    digest: Digest,
    line: usize,
    is_live: bool,
    is_from_starter: bool,
}

pub struct Fingerprinter {
    lexer: Engine,
    /// The game's own names, which nobody can change.
    names: HashSet<&'static str>,
    /// The strings that mean something to the game.
    words: HashSet<&'static str>,
    /// The functions that the game calls.
    entries: Vec<String>,
    /// The starter's runs, in both views.
    starter: HashSet<Digest>,
}

impl Fingerprinter {
    pub fn new(pack: &Pack) -> Self {
        let api = pack.game.api();
        let mut fingerprinter = Self {
            lexer: Engine::new_raw(),
            names: api.entries.iter().map(|entry| entry.signature.name).collect(),
            words: api.word_sets.iter().flat_map(|set| &set.words).copied().collect(),
            entries: api
                .decisions
                .iter()
                .map(|it| it.decision.name)
                .chain([Decision::INIT.name])
                .map(str::to_owned)
                .chain(pack.tested_functions())
                .collect(),
            starter: HashSet::new(),
        };
        let pieces = pack.starter.iter().flat_map(|starter| fingerprinter.pieces(&starter.script));
        let in_both_views = |(_, mut piece): (usize, Vec<Symbol>)| {
            let whole = runs(&piece);
            piece.retain(|symbol| symbol.is_live);
            [whole, runs(&piece)].concat()
        };
        fingerprinter.starter = pieces.flat_map(in_both_views).collect();
        fingerprinter
    }

    /// For each of [`View::BOTH`]: in the order of the text, and without the starter's.
    pub fn prints(&self, script: &Script) -> [Vec<Print>; 2] {
        let [mut whole, mut live] = [Vec::new(), Vec::new()];
        for (file, mut piece) in self.pieces(script) {
            whole.extend(self.prints_of(file, &mut piece));
            piece.retain(|symbol| symbol.is_live);
            live.extend(self.prints_of(file, &mut piece));
        }
        [whole, live]
    }

    /// Also marks the symbols that come from the starter.
    fn prints_of(&self, file: usize, piece: &mut [Symbol]) -> Vec<Print> {
        let runs = runs(piece);
        for start in (0..runs.len()).filter(|&start| self.starter.contains(&runs[start])) {
            piece[start..start + RUN].iter_mut().for_each(|symbol| symbol.is_from_starter = true);
        }
        let is_own = |&start: &usize| {
            piece[start..start + RUN].iter().filter(|symbol| !symbol.is_from_starter).count() >= OWN_TOKENS
        };
        let print = |start: usize| Print {
            digest: runs[start],
            place: Place { file, lines: piece[start].line..=piece[start + RUN - 1].line },
        };
        winnow(&runs).into_iter().filter(is_own).map(print).collect()
    }

    /// Each function, and each stretch between functions, with its file. No run crosses two, so
    /// their order does not matter.
    fn pieces(&self, script: &Script) -> Vec<(usize, Vec<Symbol>)> {
        let files: Vec<_> = script.files.iter().map(|file| script::tokens(&self.lexer, &file.text)).collect();
        let functions = files.iter().flat_map(|tokens| tokens.windows(2)).filter_map(|pair| match pair {
            [(Token::Fn, _), (Token::Identifier(name), _)] => Some(name.as_str()),
            _ => None,
        });
        let functions: HashSet<&str> = functions.collect();
        let bare: Vec<Vec<&Token>> =
            files.iter().map(|file| file.iter().map(|(token, _)| token).collect()).collect();
        let live = live_tokens(&bare, &self.entries.iter().map(String::as_str).collect::<Vec<_>>());
        let mut pieces = Vec::new();
        for (file, tokens) in files.iter().enumerate() {
            let token = |at: usize| tokens.get(at).map(|(token, _)| token);
            let mut piece = Vec::new();
            let (mut depth, mut in_function) = (0_usize, false);
            for (at, (this, position)) in tokens.iter().enumerate() {
                match this {
                    Token::Fn => {
                        pieces.push((file, std::mem::take(&mut piece)));
                        (depth, in_function) = (0, true);
                    }
                    Token::LeftBrace | Token::MapStart => depth += 1,
                    Token::RightBrace => depth = depth.saturating_sub(1),
                    _ => {}
                }
                let around = [token(at.wrapping_sub(2)), token(at.wrapping_sub(1)), token(at + 1)];
                let line = position.line().unwrap_or(1);
                // To put dead code at the end of a function, a copy has to add a `return` before it.
                let is_live = live[file][at] && *this != Token::Return;
                let symbol = |digest| Symbol { digest, line, is_live, is_from_starter: false };
                piece.extend(self.digest_of(this, around, &functions).map(symbol));
                if in_function && depth == 0 && *this == Token::RightBrace {
                    pieces.push((file, std::mem::take(&mut piece)));
                    in_function = false;
                }
            }
            pieces.push((file, piece));
        }
        pieces
    }

    /// Names, numbers and messages that the author chose all come out alike.
    /// `around` is the two tokens before and the one after. Punctuation that is a matter of taste gives none.
    fn digest_of(
        &self,
        token: &Token,
        around: [Option<&Token>; 3],
        functions: &HashSet<&str>,
    ) -> Option<Digest> {
        let is_fixed = |name: &str| match around {
            [_, _, Some(Token::LeftParen | Token::Unit)] => !functions.contains(name),
            [Some(Token::Reserved(owner)), Some(Token::Period), _] if owner.as_str() == "this" => false,
            [_, Some(Token::Period), _] => self.names.contains(name),
            _ => false,
        };
        Some(match token {
            Token::SemiColon | Token::Comma | Token::Private => return None,
            Token::Identifier(name) if is_fixed(name) => digest(name.as_str()),
            Token::Identifier(_) => digest("a name"),
            Token::StringConstant(word) if self.words.contains(word.as_str()) => {
                digest(("a word", word.as_str()))
            }
            Token::StringConstant(_) | Token::InterpolatedString(_) | Token::CharConstant(_) => {
                digest("a text")
            }
            Token::IntegerConstant(_) | Token::FloatConstant(_) => digest("a number"),
            Token::LexError(_) => digest("a mistake"),
            Token::Const => digest(Token::Let.to_string()),
            _ => digest(token.to_string()),
        })
    }
}

fn runs(piece: &[Symbol]) -> Vec<Digest> {
    let digests: Vec<Digest> = piece.iter().map(|symbol| symbol.digest).collect();
    digests.windows(RUN).map(digest).collect()
}

/// The places of the runs to keep: in each window, the last of the least.
fn winnow(runs: &[Digest]) -> Vec<usize> {
    let least = |start: usize| (start..runs.len().min(start + WINDOW)).rev().min_by_key(|&at| runs[at]);
    let mut kept: Vec<usize> = (0..=runs.len().saturating_sub(WINDOW)).filter_map(least).collect();
    kept.dedup();
    kept
}

/// The same in every run of one build. Digests are never stored.
fn digest(value: impl Hash) -> Digest {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
