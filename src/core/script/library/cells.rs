//! How a grid keeps its values. Copies share them until one changes.

use std::mem;
use std::rc::Rc;

use rhai::{Dynamic, ImmutableString};

use super::nesting;
use crate::core::script::ScriptResult;
use crate::core::script::runtime::keys::{self, Walk};
use crate::core::script::runtime::meter;

/// The most values that coded cells choose among, and the longest string that may be one of them.
const PALETTE: usize = 16;
const PALETTE_TEXT_BYTES: usize = 32;
/// The bytes that a loose cell is charged as. Its real size differs between machines, and counts must not.
const LOOSE_BYTES: u64 = 16;
/// How many cells one operation pays for making.
const CODES_MADE: usize = 256;
const LOOSE_MADE: usize = 4;
/// How many codes can be counted or compared in one of a [`Walk`]'s steps.
const CODES_PER_STEP: usize = 8;

#[derive(Clone)]
pub enum Cells {
    /// A board's few kinds of piece take one byte a cell. No two values of the palette are `==`, so cells are
    /// equal just when their codes are.
    Coded {
        palette: Rc<[Entry]>,
        codes: Rc<[u8]>,
    },
    Loose(Rc<Values>),
}

#[derive(Clone)]
pub struct Entry {
    value: Dynamic,
    hash: u64,
}

#[derive(Clone)]
pub struct Values(Vec<Dynamic>);

impl Drop for Values {
    fn drop(&mut self) {
        nesting::release(mem::take(&mut self.0));
    }
}

impl Entry {
    fn of(value: &Dynamic) -> Option<Self> {
        let is_short =
            || value.read_lock::<ImmutableString>().is_some_and(|it| it.len() <= PALETTE_TEXT_BYTES);
        let fits = value.is_int() || value.is_unit() || value.is_bool() || value.is_char() || is_short();
        let hash = fits.then(|| Walk::free().hash(value).ok())??;
        Some(Self { value: value.clone(), hash })
    }
}

/// The code of the value that is `==` to this one.
#[inline]
fn code_of(palette: &[Entry], value: &Dynamic) -> Option<u8> {
    let code = match value.as_int() {
        Ok(whole) => palette.iter().position(|entry| entry.value.as_int() == Ok(whole)),
        Err(_) => palette.iter().position(|entry| Walk::free().same(&entry.value, value).unwrap_or(false)),
    };
    code.map(|code| code as u8)
}

impl Cells {
    pub fn filled(count: usize, fill: &Dynamic) -> ScriptResult<Self> {
        let Some(entry) = Entry::of(fill) else { return Self::loose(count, |_| fill) };
        meter::reserve(count as u64)?;
        meter::charge(count / CODES_MADE)?;
        Ok(Self::Coded { palette: Rc::new([entry]), codes: std::iter::repeat_n(0, count).collect() })
    }

    fn loose<'a>(count: usize, value_at: impl Fn(usize) -> &'a Dynamic) -> ScriptResult<Self> {
        meter::reserve(count as u64 * LOOSE_BYTES)?;
        meter::charge(count / LOOSE_MADE)?;
        let mut values = Vec::with_capacity(count);
        for index in 0..count {
            // Each copy may be large itself.
            meter::check()?;
            values.push(value_at(index).clone());
        }
        Ok(Self::Loose(Rc::new(Values(values))))
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Coded { codes, .. } => codes.len(),
            Self::Loose(values) => values.0.len(),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> &Dynamic {
        match self {
            Self::Coded { palette, codes } => &palette[usize::from(codes[index])].value,
            Self::Loose(values) => &values.0[index],
        }
    }

    /// The budget for allocation pays for a copy, as it does for an array's.
    pub fn set(&mut self, index: usize, value: Dynamic) -> ScriptResult<()> {
        if let Self::Coded { palette, codes } = self {
            let code = match code_of(palette, &value) {
                // `1.0` is `==` to `1`, and yet must come back out as a float.
                Some(code) => {
                    Some(code).filter(|&code| palette[usize::from(code)].value.type_id() == value.type_id())
                }
                None => Entry::of(&value).filter(|_| palette.len() < PALETTE).map(|entry| {
                    *palette = palette.iter().cloned().chain([entry]).collect();
                    palette.len() as u8 - 1
                }),
            };
            if let Some(code) = code {
                Rc::make_mut(codes)[index] = code;
                return Ok(());
            }
            *self = Self::loose(self.len(), |index| self.get(index))?;
        }
        if let Self::Loose(values) = self {
            Rc::make_mut(values).0[index] = value;
        }
        Ok(())
    }

    pub fn count(&self, value: &Dynamic) -> ScriptResult<usize> {
        let mut walk = Walk::default();
        match self {
            Self::Coded { palette, codes } => {
                walk.pay((codes.len() / CODES_PER_STEP) as u64)?;
                Ok(code_of(palette, value).map_or(0, |code| codes.iter().filter(|&&it| it == code).count()))
            }
            Self::Loose(values) => {
                values.0.iter().try_fold(0, |count, it| Ok(count + usize::from(walk.same(it, value)?)))
            }
        }
    }

    #[inline]
    pub fn are_equal(&self, a: usize, b: usize, walk: &mut Walk) -> ScriptResult<bool> {
        match self {
            Self::Coded { codes, .. } => walk.pay(1).map(|()| codes[a] == codes[b]),
            Self::Loose(values) => walk.same(&values.0[a], &values.0[b]),
        }
    }

    /// It is the same for equal values, however they are kept.
    pub fn hash(&self, walk: &mut Walk) -> ScriptResult<u64> {
        match self {
            Self::Coded { palette, codes } => {
                walk.pay(codes.len() as u64)?;
                Ok(codes.iter().fold(0, |hash, &code| keys::combine(hash, palette[usize::from(code)].hash)))
            }
            Self::Loose(values) => {
                values.0.iter().try_fold(0, |hash, it| Ok(keys::combine(hash, walk.hash(it)?)))
            }
        }
    }

    /// The two must be of one length.
    pub fn same(&self, other: &Self, walk: &mut Walk) -> ScriptResult<bool> {
        let (Self::Coded { palette, codes }, Self::Coded { palette: other_palette, codes: other_codes }) =
            (self, other)
        else {
            return keys::all(0..self.len(), |index| walk.same(self.get(index), other.get(index)));
        };
        walk.pay((palette.len() * other_palette.len() + codes.len() / 2) as u64)?;
        let mut translated = [None; PALETTE];
        for (code, entry) in translated.iter_mut().zip(palette.iter()) {
            *code = code_of(other_palette, &entry.value);
        }
        Ok(codes
            .iter()
            .zip(other_codes.iter())
            .all(|(&code, &other)| translated[usize::from(code)] == Some(other)))
    }
}
