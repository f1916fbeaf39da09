//! The shape of the board: where each hex lies, and which ones touch.

use std::fmt;
use std::ops::RangeInclusive;

use crate::core::engine::{self, Spot};

pub const MAX_RADIUS: u32 = 12;
const MAX_HEXES: usize = (3 * MAX_RADIUS * (MAX_RADIUS + 1) + 1) as usize;

/// A hex that is on the board. Hexes are numbered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct HexId(u16);

impl HexId {
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The board is the scene's first panel.
    pub fn spot(self) -> Spot {
        Spot { panel: 0, item: self.index() }
    }

    /// For a cue.
    pub fn on_screen(self) -> engine::Place {
        engine::Place::Spot(self.spot())
    }

    /// As scripts and orders hold it.
    pub fn number(self) -> i64 {
        self.0.into()
    }
}

impl fmt::Display for HexId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of hexes that copies without allocating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HexSet([u64; MAX_HEXES.div_ceil(64)]);

impl HexSet {
    pub fn insert(&mut self, hex: HexId) {
        self.0[hex.index() / 64] |= 1 << (hex.index() % 64);
    }

    pub fn contains(&self, hex: HexId) -> bool {
        self.0[hex.index() / 64] >> (hex.index() % 64) & 1 == 1
    }
}

/// Rows run along `q`, and `r` grows downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Axial {
    // First, so that the derived order is the reading order.
    pub r: i32,
    pub q: i32,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Board {
    places: Vec<Axial>,
    neighbors: Vec<Vec<HexId>>,
}

impl Board {
    pub fn classic() -> Self {
        Self::from_rows([(0, 0..=3), (1, 0..=2), (2, -1..=2), (3, -1..=1), (4, -2..=1)])
    }

    /// A hexagon around `0,0`. The radius is at most [`MAX_RADIUS`].
    pub fn with_radius(radius: u32) -> Self {
        let n = radius as i32;
        Self::from_rows((-n..=n).map(|r| (r, (-n).max(-n - r)..=n.min(n - r))))
    }

    fn from_rows(rows: impl IntoIterator<Item = (i32, RangeInclusive<i32>)>) -> Self {
        const STEPS: [(i32, i32); 6] = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)];
        let places: Vec<Axial> =
            rows.into_iter().flat_map(|(r, row)| row.map(move |q| Axial { r, q })).collect();
        let around = |place: &Axial| {
            let beside = STEPS.iter().map(|(r, q)| Axial { r: place.r + r, q: place.q + q });
            beside
                .filter_map(|other| places.binary_search(&other).ok())
                .map(|index| HexId(index as u16))
                .collect()
        };
        Self { neighbors: places.iter().map(around).collect(), places }
    }

    pub fn size(&self) -> usize {
        self.places.len()
    }

    pub fn hexes(&self) -> impl Iterator<Item = HexId> + use<> {
        (0..self.size() as u16).map(HexId)
    }

    pub fn hex(&self, number: i64) -> Result<HexId, String> {
        let found = u16::try_from(number).ok().map(HexId).filter(|hex| hex.index() < self.size());
        found
            .ok_or_else(|| format!("there is no hex {number}; this board has hexes 0 to {}", self.size() - 1))
    }

    /// Where each seat starts, unless the level says otherwise.
    pub fn corners(&self) -> [HexId; 2] {
        [HexId(0), self.twin(HexId(0))]
    }

    /// Where `hex` lies once the board is turned half round.
    pub fn twin(&self, hex: HexId) -> HexId {
        HexId(self.size() as u16 - 1 - hex.0)
    }

    pub fn place(&self, hex: HexId) -> Axial {
        self.places[hex.index()]
    }

    /// In ascending order.
    pub fn neighbors(&self, hex: HexId) -> &[HexId] {
        &self.neighbors[hex.index()]
    }

    /// The fewest marches from one hex to the other.
    pub fn distance(&self, a: HexId, b: HexId) -> i32 {
        let (a, b) = (self.place(a), self.place(b));
        let (q, r) = (a.q - b.q, a.r - b.r);
        q.abs().max(r.abs()).max((q + r).abs())
    }
}
