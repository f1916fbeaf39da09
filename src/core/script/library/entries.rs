//! The hash table behind `set` and `table`. It keeps its entries in the order in which they came.
//!
//! It is written out here so that it can charge for collisions: hashes are no secret, and a script could
//! choose keys that all collide.

use std::mem;
use std::rc::Rc;

use rhai::{Array, Dynamic};

use super::nesting;
use crate::core::script::ScriptResult;
use crate::core::script::runtime::keys::{self, Walk};
use crate::core::script::runtime::meter;

/// Operations for finding a key's place, which is seldom in the processor's cache.
const LOOKUP_OPS: usize = 1;
/// Chance alone makes no chain this long. Each link past it costs an operation.
const FREE_LINKS: usize = 16;
/// How many entries one operation pays for listing, and how many removed ones for passing over.
const LISTED_PER_OP: usize = 2;
const SKIPPED_PER_OP: usize = 16;

const END: u32 = u32::MAX;

#[derive(Clone, Default)]
pub struct Entries {
    slots: Vec<Slot>,
    /// The first slot of each chain. Its length is a power of two, or zero.
    chains: Vec<u32>,
    len: usize,
}

#[derive(Clone)]
pub struct Slot {
    pub key: Dynamic,
    pub value: Dynamic,
    pub hash: u64,
    next: u32,
    is_removed: bool,
}

/// Where a key is, or belongs. It holds until the entries change.
#[derive(Clone, Copy)]
pub struct Place {
    hash: u64,
    slot: Option<usize>,
    /// The slot before it in its chain.
    previous: Option<usize>,
}

impl Place {
    pub fn is_taken(self) -> bool {
        self.slot.is_some()
    }
}

impl Entries {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| !slot.is_removed)
    }

    pub fn find(&self, key: &Dynamic, walk: &mut Walk) -> ScriptResult<Place> {
        let hash = walk.hash(key)?;
        self.find_hashed(key, hash, walk)
    }

    fn find_hashed(&self, key: &Dynamic, hash: u64, walk: &mut Walk) -> ScriptResult<Place> {
        meter::charge(LOOKUP_OPS)?;
        let mut place = Place { hash, slot: None, previous: None };
        let mut next = self.chains.get(self.chain_of(hash)).copied().unwrap_or(END) as usize;
        let mut links = 0;
        while let Some(slot) = self.slots.get(next) {
            if slot.hash == hash && walk.same(&slot.key, key)? {
                place.slot = Some(next);
                break;
            }
            links += 1;
            if links > FREE_LINKS {
                meter::charge(1)?;
            }
            (place.previous, next) = (Some(next), slot.next as usize);
        }
        Ok(place)
    }

    pub fn contains(&self, key: &Dynamic) -> ScriptResult<bool> {
        self.find(key, &mut Walk::default()).map(Place::is_taken)
    }

    pub fn value_at(&self, place: Place) -> Option<&Dynamic> {
        place.slot.map(|slot| &self.slots[slot].value)
    }

    /// Copies the entries first if another set or table shares them. The budget for allocation pays for that,
    /// as it does for an array's copy.
    pub fn put(self: &mut Rc<Self>, place: Place, key: Dynamic, value: Dynamic) -> ScriptResult<()> {
        if key.is_unit() {
            let help = "it is what a missing field or a function with no result gives, so look at where the key came from";
            return Err(format!("nothing (`()`) can't be a key; {help}").into());
        }
        let entries = Rc::make_mut(self);
        if let Some(slot) = place.slot {
            entries.slots[slot].value = value;
            return Ok(());
        }
        entries.slots.push(Slot { key, value, hash: place.hash, next: END, is_removed: false });
        entries.len += 1;
        if entries.slots.len() > entries.chains.len() {
            entries.rebuild();
        } else {
            entries.link(entries.slots.len() - 1);
        }
        Ok(())
    }

    /// Gives the key's value, if the key was there.
    pub fn remove(self: &mut Rc<Self>, key: &Dynamic) -> ScriptResult<Option<Dynamic>> {
        let place = self.find(key, &mut Walk::default())?;
        let Some(slot) = place.slot else { return Ok(None) };
        let entries = Rc::make_mut(self);
        let chain = entries.chain_of(place.hash);
        let slot = &mut entries.slots[slot];
        (slot.key, slot.is_removed) = (Dynamic::UNIT, true);
        let (value, next) = (slot.value.take(), slot.next);
        match place.previous {
            Some(previous) => entries.slots[previous].next = next,
            None => entries.chains[chain] = next,
        }
        entries.len -= 1;
        if entries.slots.len() > 2 * entries.len + 8 {
            entries.rebuild();
        }
        Ok(Some(value))
    }

    /// Something of each entry, in order.
    pub fn list(&self, part: impl Fn(&Slot) -> Dynamic) -> ScriptResult<Array> {
        meter::charge(self.len / LISTED_PER_OP)?;
        let mut list = Array::with_capacity(self.len);
        list.extend(self.iter().map(part));
        meter::check().map(|()| list)
    }

    /// The keys as they are now, for a `for` loop.
    pub fn into_keys(self: Rc<Self>) -> Box<dyn Iterator<Item = ScriptResult<Dynamic>>> {
        let mut next = 0;
        Box::new(std::iter::from_fn(move || {
            let skipped = self.slots[next..].iter().take_while(|slot| slot.is_removed).count();
            next += skipped;
            if let Err(error) = meter::charge(skipped / SKIPPED_PER_OP) {
                return Some(Err(error));
            }
            let key = self.slots.get(next)?.key.clone();
            next += 1;
            Some(Ok(key))
        }))
    }

    /// It is the same whatever the order of the entries.
    pub fn hash(&self, walk: &mut Walk) -> ScriptResult<u64> {
        self.iter().try_fold(0_u64, |sum, slot| {
            Ok(sum.wrapping_add(keys::scramble(keys::combine(slot.hash, walk.hash(&slot.value)?))))
        })
    }

    /// Whether both have the same keys with the same values, in any order.
    pub fn same(&self, other: &Self, walk: &mut Walk) -> ScriptResult<bool> {
        if self.len != other.len {
            return Ok(false);
        }
        meter::charge((self.slots.len() - self.len) / SKIPPED_PER_OP)?;
        keys::all(self.iter(), |slot| match other.value_at(other.find_hashed(&slot.key, slot.hash, walk)?) {
            Some(value) => walk.same(&slot.value, value),
            None => Ok(false),
        })
    }

    fn chain_of(&self, hash: u64) -> usize {
        hash as usize & self.chains.len().saturating_sub(1)
    }

    fn link(&mut self, slot: usize) {
        let chain = self.chain_of(self.slots[slot].hash);
        self.slots[slot].next = mem::replace(&mut self.chains[chain], slot as u32);
    }

    /// Closes the gaps, and leaves room for at least half as many entries again.
    fn rebuild(&mut self) {
        self.slots.retain(|slot| !slot.is_removed);
        self.chains = vec![END; (self.len + self.len / 2).max(4).next_power_of_two()];
        self.slots.shrink_to(self.chains.len());
        (0..self.len).for_each(|slot| self.link(slot));
    }
}

impl Drop for Entries {
    fn drop(&mut self) {
        nesting::release(mem::take(&mut self.slots));
    }
}
