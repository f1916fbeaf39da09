//! Hashing and comparing a script's values, so that they can be the keys of sets and tables.
//!
//! Two values are the same key if `==` holds between them, so `1` and `1.0` are one key. Hashes are the
//! same on every machine, because a table charges for the collisions that it meets.

use std::any::TypeId;
use std::cell::RefCell;
use std::hash::{Hash, Hasher};

use rhai::{Array, Dynamic, ImmutableString, Map, Variant};

use crate::core::script::ScriptResult;
use crate::core::script::runtime::{memory, meter};

/// How deep a key may be nested.
const DEPTH: usize = 64;

/// Work is counted in steps of about 2 ns, so that a small key costs no whole operation.
const STEPS_PER_OP: u64 = 16;
const VALUE_STEPS: u64 = 4;
/// Finding out which of the game's types a value has takes about this long.
const LOOKUP_STEPS: u64 = 8;
const BYTES_PER_STEP: usize = 8;

/// A type of value that can be a key, or a part of one.
pub trait KeyType: Variant + Clone {
    fn hash(&self, walk: &mut Walk) -> ScriptResult<u64>;
    fn same(&self, other: &Self, walk: &mut Walk) -> ScriptResult<bool>;
}

type HashFn = fn(&Dynamic, &mut Walk) -> ScriptResult<u64>;
type SameFn = fn(&Dynamic, &Dynamic, &mut Walk) -> ScriptResult<bool>;

thread_local! {
    // Both only ever gain facts about Rust's types, which hold for every game and match.
    static KEY_TYPES: RefCell<Vec<(TypeId, (HashFn, SameFn))>> = const { RefCell::new(Vec::new()) };
    static TYPE_NAMES: RefCell<Vec<(TypeId, &'static str)>> = const { RefCell::new(Vec::new()) };
}

fn note<T>(known: &mut Vec<(TypeId, T)>, id: TypeId, fact: T) {
    if known.iter().all(|(other, _)| *other != id) {
        memory::unmetered(|| known.push((id, fact)));
    }
}

fn fact_about<T: Copy>(known: &[(TypeId, T)], value: &Dynamic) -> Option<T> {
    let wanted = value.type_id();
    known.iter().find(|(id, _)| *id == wanted).map(|&(_, fact)| fact)
}

/// Lets errors call a type what scripts call it.
pub fn name_type<T: Variant>(name: &'static str) {
    TYPE_NAMES.with_borrow_mut(|known| note(known, TypeId::of::<T>(), name));
}

pub fn allow<T: KeyType>() {
    let hash: HashFn = |value, walk| value.read_lock::<T>().map_or(Ok(0), |value| T::hash(&value, walk));
    let same: SameFn = |a, b, walk| match (a.read_lock::<T>(), b.read_lock::<T>()) {
        (Some(a), Some(b)) => T::same(&a, &b, walk),
        _ => Ok(false),
    };
    KEY_TYPES.with_borrow_mut(|known| note(known, TypeId::of::<T>(), (hash, same)));
}

/// Allows a small value that holds none of a script's, such as a position.
pub fn allow_plain<T: Variant + Clone + Hash + PartialEq>() {
    let hash: HashFn = |value, _| Ok(value.read_lock::<T>().map_or(0, |value| plain_hash(&*value)));
    let same: SameFn =
        |a, b, _| Ok(a.read_lock::<T>().zip(b.read_lock::<T>()).is_some_and(|(a, b)| *a == *b));
    KEY_TYPES.with_borrow_mut(|known| note(known, TypeId::of::<T>(), (hash, same)));
}

/// One pass over some values. It charges for them as it goes.
#[derive(Default)]
pub struct Walk {
    depth: usize,
    unpaid_steps: u64,
    is_free: bool,
    met_shared: bool,
}

impl Walk {
    /// For the host's own comparisons of keys that a script has paid to make.
    pub fn free() -> Self {
        Self { is_free: true, ..Self::default() }
    }

    #[inline]
    pub fn pay(&mut self, steps: u64) -> ScriptResult<()> {
        self.unpaid_steps += steps;
        if self.unpaid_steps < STEPS_PER_OP || self.is_free {
            return Ok(());
        }
        let ops = self.unpaid_steps / STEPS_PER_OP;
        self.unpaid_steps %= STEPS_PER_OP;
        meter::charge(usize::try_from(ops).unwrap_or(usize::MAX))
    }

    /// Fails if the value can't be a key.
    pub fn hash(&mut self, value: &Dynamic) -> ScriptResult<u64> {
        self.pay(VALUE_STEPS)?;
        self.met_shared |= value.is_shared();
        if let Ok(whole) = value.as_int() {
            Ok(scramble(whole as u64))
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            self.hash_text(&text)
        } else if let Some(items) = value.read_lock::<Array>() {
            self.deeper(|walk| items.iter().try_fold(1, |hash, item| Ok(combine(hash, walk.hash(item)?))))
                .map(scramble)
        } else if let Some(fields) = value.read_lock::<Map>() {
            self.deeper(|walk| {
                fields.iter().try_fold(2, |hash, (name, field)| {
                    walk.pay(VALUE_STEPS)?;
                    Ok(combine(combine(hash, walk.hash_text(name)?), walk.hash(field)?))
                })
            })
            .map(scramble)
        } else if let Ok(truth) = value.as_bool() {
            Ok(3 + u64::from(truth))
        } else if value.is_unit() {
            Ok(5)
        } else if let Ok(float) = value.as_float() {
            Ok(scramble(whole(float).map_or_else(|| bits(float), |whole| whole as u64)))
        } else if let Ok(letter) = value.as_char() {
            self.hash_text(letter.encode_utf8(&mut [0; 4]))
        } else {
            let (hash, _) = self.methods(value).ok_or_else(|| no_key(value))?;
            self.deeper(|walk| hash(value, walk)).map(scramble)
        }
    }

    /// The value as it is to be kept, once [`hash`](Self::hash) has accepted it. A variable that a closure
    /// shares could change afterwards, so the key gets a copy of it.
    pub fn kept(&self, mut value: Dynamic) -> Dynamic {
        if self.met_shared {
            value.deep_scan(|part| *part = part.take().flatten());
        }
        value
    }

    /// Fails only on two values of one type that has no `==`.
    pub fn same(&mut self, a: &Dynamic, b: &Dynamic) -> ScriptResult<bool> {
        self.pay(VALUE_STEPS)?;
        if let Ok(a) = a.as_int() {
            Ok(b.as_int().ok().or_else(|| whole(b.as_float().ok()?)) == Some(a))
        } else if let Some(a) = a.read_lock::<ImmutableString>() {
            self.same_text(&a, b)
        } else if let Some(a) = a.read_lock::<Array>() {
            let Some(b) = b.read_lock::<Array>().filter(|b| a.len() == b.len()) else { return Ok(false) };
            self.deeper(|walk| all(a.iter().zip(b.iter()), |(a, b)| walk.same(a, b)))
        } else if let Some(a) = a.read_lock::<Map>() {
            let Some(b) = b.read_lock::<Map>().filter(|b| a.len() == b.len()) else { return Ok(false) };
            self.deeper(|walk| {
                all(a.iter().zip(b.iter()), |((name, a), (other, b))| {
                    walk.pay(VALUE_STEPS + (name.len() / BYTES_PER_STEP) as u64)?;
                    Ok(name == other && walk.same(a, b)?)
                })
            })
        } else if let Ok(a) = a.as_bool() {
            Ok(b.as_bool() == Ok(a))
        } else if a.is_unit() {
            Ok(b.is_unit())
        } else if let Ok(a) = a.as_float() {
            Ok(b.as_float()
                .map_or_else(|_| b.as_int().is_ok_and(|b| whole(a) == Some(b)), |b| bits(a) == bits(b)))
        } else if let Ok(a) = a.as_char() {
            self.same_text(a.encode_utf8(&mut [0; 4]), b)
        } else if a.type_id() != b.type_id() {
            Ok(false)
        } else {
            let (_, same) = self.methods(a).ok_or_else(|| {
                format!("{} can't be compared with another; compare one of its parts instead", described(a))
            })?;
            self.deeper(|walk| same(a, b, walk))
        }
    }

    fn hash_text(&mut self, text: &str) -> ScriptResult<u64> {
        self.pay((text.len() / BYTES_PER_STEP) as u64)?;
        let mut hasher = PortableHasher(6);
        hasher.write(text.as_bytes());
        Ok(hasher.finish())
    }

    fn same_text(&mut self, text: &str, other: &Dynamic) -> ScriptResult<bool> {
        self.pay((text.len() / BYTES_PER_STEP) as u64)?;
        Ok(match other.read_lock::<ImmutableString>() {
            Some(other) => other.as_str() == text,
            None => other.as_char().is_ok_and(|letter| letter.encode_utf8(&mut [0; 4]) == text),
        })
    }

    fn methods(&mut self, value: &Dynamic) -> Option<(HashFn, SameFn)> {
        self.unpaid_steps += LOOKUP_STEPS;
        KEY_TYPES.with_borrow(|known| fact_about(known, value))
    }

    fn deeper<T>(&mut self, visit: impl FnOnce(&mut Self) -> ScriptResult<T>) -> ScriptResult<T> {
        if self.depth == DEPTH {
            let help = "look for a value that is put inside itself again and again";
            return Err(format!(
                "a value that is nested more than {DEPTH} deep can't be a key or be compared; {help}"
            )
            .into());
        }
        self.depth += 1;
        let result = visit(self);
        self.depth -= 1;
        result
    }
}

/// [`Iterator::all`] with a test that may fail.
pub fn all<T>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> ScriptResult<bool>,
) -> ScriptResult<bool> {
    for item in items {
        if !test(item)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The whole number that a float is exactly, if there is one.
fn whole(float: f64) -> Option<i64> {
    let whole = float as i64;
    (whole as f64 == float && whole != i64::MAX).then_some(whole)
}

/// Adding zero turns -0.0 into 0.0, and a NaN's bits depend on the processor.
fn bits(float: f64) -> u64 {
    if float.is_nan() { u64::MAX } else { (float + 0.0).to_bits() }
}

fn described(value: &Dynamic) -> String {
    match TYPE_NAMES.with_borrow(|known| fact_about(known, value)) {
        Some("me") => "`me`".to_owned(),
        Some(name) => format!("{} {name}", if name.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" }),
        None if value.is_fnptr() => "a function".to_owned(),
        None if value.is_blob() => "a blob".to_owned(),
        None => "a range".to_owned(),
    }
}

fn no_key(value: &Dynamic) -> String {
    format!(
        "{} can't be a key or a part of one; use what tells it apart, such as its `key`, its `position`, a number or \
         a string, or an array of those",
        described(value)
    )
}

/// Adds a word to a hash. The order of the words matters.
#[inline]
pub fn combine(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Makes every bit of the result depend on every bit of the word.
#[inline]
pub fn scramble(word: u64) -> u64 {
    let word = (word ^ word >> 32).wrapping_add(1).wrapping_mul(0xd6e8_feb8_6659_fd93);
    let word = (word ^ word >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    word ^ word >> 32
}

/// The hash of one of Rust's values.
pub fn plain_hash(value: &impl Hash) -> u64 {
    let mut hasher = PortableHasher(7);
    value.hash(&mut hasher);
    hasher.finish()
}

/// Unlike the standard library's, it takes lengths and enums' tags as 64 bits on every machine.
struct PortableHasher(u64);

impl Hasher for PortableHasher {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks::<8>();
        words.iter().for_each(|word| self.write_u64(u64::from_le_bytes(*word)));
        self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
    }

    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = combine(self.0, number);
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn finish(&self) -> u64 {
        scramble(self.0)
    }
}
