//! `assert` and `assert_eq`.

use rhai::{Array, Dynamic, EvalAltResult, ImmutableString, Map, NativeCallContext};

use crate::core::script::runtime::preview::Preview;
use crate::core::script::runtime::{meter, session};
use crate::core::script::{Api, ScriptResult};
use crate::core::text;

type Context<'a> = NativeCallContext<'a>;

/// How much of each value a message shows.
const VALUE_BYTES: usize = 300;
/// How many bytes of two strings one operation pays for comparing.
const BYTES_COMPARED: usize = 128;
/// Two strings shorter than this are easy to compare by eye.
const SHORT_TEXT: usize = 12;

/// Call it after every value type has been declared, so that messages can show them all.
pub fn declare(api: &mut Api) {
    api.declare(
        "assert(condition: bool)",
        "Stops the script unless the condition holds. Use it in a `fn test_*()`, which `rhaid test` runs.",
        "assert(1 + 1 == 2);",
    )
    .function(|context: Context, condition: bool| {
        conclude(&context, (!condition).then(|| "assertion failed".to_owned()))
    });
    api.declare(
        "assert(condition: bool, message: string)",
        "Stops the script with the message unless the condition holds.",
        "assert(1 + 1 == 2, \"sums work\");",
    )
    .function(|context: Context, condition: bool, message: &str| {
        conclude(&context, (!condition).then(|| format!("assertion failed: {message}")))
    });

    let printers = api.printers.clone();
    let compare = move |context: &Context, got: &Dynamic, expected: &Dynamic, note: Option<&str>| {
        let comparison =
            Comparison { context, preview: Preview { engine: context.engine(), printers: &printers } };
        let message = comparison.difference(got, expected)?.map(|difference| {
            let note =
                note.map_or_else(String::new, |note| format!("{}: ", text::shortened(note, VALUE_BYTES)));
            format!("{note}{}{difference}", comparison.contrast(got, expected))
        });
        conclude(context, message)
    };
    let without_note = compare.clone();
    api.declare(
        "assert_eq(got: any, expected: any)",
        "Stops the script unless the two values are equal, and shows both and where they first differ.",
        "assert_eq([1, 2].map(|n| n * 2), [2, 4]);",
    )
    .function(move |context: Context, got: Dynamic, expected: Dynamic| {
        without_note(&context, &got, &expected, None)
    });
    api.declare(
        "assert_eq(got: any, expected: any, message: string)",
        "The same, with a message that says which case it was.",
        "for n in 0..3 { assert_eq(n + n, n * 2, `doubling ${n}`); }",
    )
    .function(move |context: Context, got: Dynamic, expected: Dynamic, note: &str| {
        compare(&context, &got, &expected, Some(note))
    });
}

fn conclude(context: &Context, failure: Option<String>) -> ScriptResult<()> {
    session::with(|session| session.note_assertion(context, failure.as_deref()));
    failure.map_or(Ok(()), |message| Err(message.into()))
}

/// Compares arrays and maps itself, so that it can say where they differ.
struct Comparison<'a> {
    context: &'a Context<'a>,
    preview: Preview<'a>,
}

/// The first place at which two values differ.
struct Difference {
    /// The indices and keys that lead there, innermost first.
    path: Vec<String>,
    /// What is wrong there. At the top, there may be nothing to add to the values themselves.
    what: Option<String>,
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let path: String = self.path.iter().rev().map(String::as_str).collect();
        match (&self.what, path.is_empty()) {
            (None, _) => Ok(()),
            (Some(what), true) => write!(f, "; {what}"),
            (Some(what), false) => {
                write!(f, "; they first differ at {}: {what}", text::shortened(&path, 100))
            }
        }
    }
}

impl Comparison<'_> {
    fn difference(&self, got: &Dynamic, expected: &Dynamic) -> ScriptResult<Option<Difference>> {
        meter::charge(1)?;
        if let (Some(got), Some(expected)) = (got.read_lock::<Array>(), expected.read_lock::<Array>()) {
            for index in 0..got.len().max(expected.len()) {
                if let Some(found) =
                    self.inside(got.get(index), expected.get(index), || format!("[{index}]"))?
                {
                    return Ok(Some(found));
                }
            }
            return Ok(None);
        }
        if let (Some(got), Some(expected)) = (got.read_lock::<Map>(), expected.read_lock::<Map>()) {
            for key in expected.keys().chain(got.keys().filter(|key| !expected.contains_key(*key))) {
                let step = || format!("[{:?}]", text::shortened(key, 40));
                if let Some(found) = self.inside(got.get(key), expected.get(key), step)? {
                    return Ok(Some(found));
                }
            }
            return Ok(None);
        }
        let texts = (got.read_lock::<ImmutableString>(), expected.read_lock::<ImmutableString>());
        let what = match texts {
            (Some(got), Some(expected)) => {
                meter::charge(got.len().min(expected.len()) / BYTES_COMPARED)?;
                if *got == *expected {
                    return Ok(None);
                }
                let same = got.chars().zip(expected.chars()).take_while(|(a, b)| a == b).count();
                (got.len().max(expected.len()) >= SHORT_TEXT)
                    .then(|| format!("the strings first differ at character {same}"))
            }
            _ if self.are_equal(got, expected)? => return Ok(None),
            _ => (self.show(got) == self.show(expected)).then(|| self.kinds(got, expected)),
        };
        Ok(Some(Difference { path: Vec::new(), what }))
    }

    /// Compares what two arrays or maps hold at one place. One of them may hold nothing there.
    fn inside(
        &self,
        got: Option<&Dynamic>,
        expected: Option<&Dynamic>,
        step: impl FnOnce() -> String,
    ) -> ScriptResult<Option<Difference>> {
        let found = |what| Difference { path: Vec::new(), what: Some(what) };
        let mut difference = match (got, expected) {
            (Some(got), Some(expected)) => match self.difference(got, expected)? {
                Some(Difference { path, what }) if path.is_empty() => {
                    let more = what.map_or_else(String::new, |what| format!(" ({what})"));
                    found(format!("{}{more}", self.contrast(got, expected)))
                }
                Some(deeper) => deeper,
                None => return Ok(None),
            },
            (Some(extra), None) => found(format!("{} should not be there", self.show(extra))),
            (None, Some(missing)) => found(format!("{} is missing", self.show(missing))),
            (None, None) => return Ok(None),
        };
        difference.path.push(step());
        Ok(Some(difference))
    }

    /// By Rhai's own `==`, which no script can replace.
    fn are_equal(&self, got: &Dynamic, expected: &Dynamic) -> ScriptResult<bool> {
        let (mut a, mut b) = (got.flatten_clone(), expected.flatten_clone());
        match self.context.call_native_fn_raw("==", false, &mut [&mut a, &mut b]) {
            Ok(equal) => Ok(equal.as_bool() == Ok(true)),
            Err(error) if !matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => Err(error),
            Err(_) if got.type_id() != expected.type_id() => Ok(false),
            Err(_) => Err(format!(
                "`assert_eq` can't compare values of type {}; compare what they hold",
                self.kind(got)
            )
            .into()),
        }
    }

    fn contrast(&self, got: &Dynamic, expected: &Dynamic) -> String {
        format!("got {}, expected {}", self.show(got), self.show(expected))
    }

    /// For two values that print alike.
    fn kinds(&self, got: &Dynamic, expected: &Dynamic) -> String {
        match [got, expected].map(|value| self.kind(value)) {
            [got, expected] if got == expected => {
                "they print alike, and yet `==` tells them apart".to_owned()
            }
            [got, expected] => format!("the types are {got} and {expected}"),
        }
    }

    fn kind(&self, value: &Dynamic) -> &str {
        self.context.engine().map_type_name(value.type_name())
    }

    fn show(&self, value: &Dynamic) -> String {
        self.preview.bounded(value, VALUE_BYTES)
    }
}
