//! A script as fingerprints: hashes of short runs of tokens, thinned by winnowing
//! (Schleimer, Wilkerson and Aiken's method).

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use rhai::{Engine, Token};

use crate::core::pack::Pack;
use crate::core::script::{self, Script};

/// Tokens in a run.
const RUN: usize = 12;
/// One of every so many neighbouring runs is kept, so a shared stretch of `RUN + WINDOW - 1` is always seen.
const WINDOW: usize = 4;
/// A run with fewer tokens than this from outside the starter only shows where the starter was cut.
const OWN_TOKENS: usize = 3;

pub type Digest = u64;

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

/// A token without what its author was free to choose.
struct Symbol {
    digest: Digest,
    line: usize,
}

pub struct Printer {
    lexer: Engine,
    /// The game's own names, which nobody can change.
    names: HashSet<&'static str>,
    /// The strings that mean something to the game.
    words: HashSet<&'static str>,
    starter: HashSet<Digest>,
}

impl Printer {
    pub fn new(pack: &Pack) -> Self {
        let api = pack.game.api();
        let mut printer = Self {
            lexer: Engine::new_raw(),
            names: api.entries.iter().map(|entry| entry.signature.name).collect(),
            words: api.word_sets.iter().flat_map(|set| &set.words).copied().collect(),
            starter: HashSet::new(),
        };
        let pieces = pack.starter.iter().flat_map(|starter| printer.pieces(&starter.script));
        printer.starter = pieces.flat_map(|(_, piece)| runs(&piece)).collect();
        printer
    }

    /// In the order of the text, and without the starter's.
    pub fn prints(&self, script: &Script) -> Vec<Print> {
        let mut prints = Vec::new();
        for (file, piece) in self.pieces(script) {
            let runs = runs(&piece);
            let mut is_own = vec![true; piece.len()];
            for start in (0..runs.len()).filter(|&start| self.starter.contains(&runs[start])) {
                is_own[start..start + RUN].fill(false);
            }
            let is_telling =
                |&start: &usize| is_own[start..start + RUN].iter().filter(|&&own| own).count() >= OWN_TOKENS;
            prints.extend(winnow(&runs).into_iter().filter(is_telling).map(|start| Print {
                digest: runs[start],
                place: Place { file, lines: piece[start].line..=piece[start + RUN - 1].line },
            }));
        }
        prints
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
                piece.extend(self.blind(this, around, &functions).map(|digest| Symbol { digest, line }));
                if in_function && depth == 0 && *this == Token::RightBrace {
                    pieces.push((file, std::mem::take(&mut piece)));
                    in_function = false;
                }
            }
            pieces.push((file, piece));
        }
        pieces
    }

    /// `around` is the two tokens before and the one after. Punctuation that is a matter of taste gives none.
    fn blind(&self, token: &Token, around: [Option<&Token>; 3], functions: &HashSet<&str>) -> Option<Digest> {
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
