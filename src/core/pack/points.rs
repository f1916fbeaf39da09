//! Marks, in exact hundredths.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "f64")]
pub struct Points {
    hundredths: i64,
}

impl Points {
    pub const ZERO: Self = Self { hundredths: 0 };

    pub fn as_f64(self) -> f64 {
        self.hundredths as f64 / 100.0
    }

    /// A share of these points for a goal that was missed. Rounding never makes it the whole.
    pub fn short_of_full(self, share: f64) -> Self {
        let hundredths = (self.hundredths as f64 * share).round() as i64;
        Self { hundredths: hundredths.min(self.hundredths - 1).max(0) }
    }
}

/// Rounds to two decimals.
impl From<f64> for Points {
    fn from(points: f64) -> Self {
        Self { hundredths: (points * 100.0).round() as i64 }
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self { hundredths: points.map(|points| points.hundredths).sum() }
    }
}

/// `7`, `0.5`, `0.85`.
impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_f64().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.hundredths % 100 == 0 && serializer.is_human_readable() {
            serializer.serialize_i64(self.hundredths / 100)
        } else {
            serializer.serialize_f64(self.as_f64())
        }
    }
}
