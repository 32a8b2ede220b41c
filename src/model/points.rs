//! Scores, kept as whole thousandths so that sums never depend on their order.

use std::fmt;
use std::iter::Sum;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const MAX_POINTS: f64 = 1e6;

/// A score or a part of one. It is never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

impl Points {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1000);

    pub fn from_number(number: f64) -> Result<Self, String> {
        if (0.0..=MAX_POINTS).contains(&number) {
            Ok(Self((number * 1000.0).round() as u64))
        } else {
            Err(format!("points must be a number from 0 to {MAX_POINTS}"))
        }
    }

    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }

    /// It stops at 0.
    pub fn changed(self, by: Delta) -> Self {
        Self(self.0.saturating_add_signed(by.0))
    }

    /// To two decimals, which are what an LMS keeps.
    pub fn rounded(self) -> Self {
        self.scaled(1, 10).scaled(10, 1)
    }

    pub fn thousandths(self) -> u64 {
        self.0
    }

    /// `self` times a fraction, to the nearest thousandth.
    pub fn scaled(self, numerator: u64, denominator: u64) -> Self {
        let denominator = u128::from(denominator.max(1));
        let scaled = (u128::from(self.0) * u128::from(numerator) + denominator / 2) / denominator;
        Self(scaled.try_into().unwrap_or(u64::MAX))
    }

    /// Shares in proportion to `weights` that add up to `self` exactly, unless every weight is zero.
    pub fn split(self, weights: &[Self]) -> Vec<Self> {
        let whole = u128::from(weights.iter().copied().sum::<Self>().0).max(1);
        let (mut weight_so_far, mut given) = (0, 0);
        let share = |weight: &Self| {
            weight_so_far += u128::from(weight.0);
            let due = (u128::from(self.0) * weight_so_far / whole) as u64;
            Self(due - std::mem::replace(&mut given, due))
        };
        weights.iter().map(share).collect()
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        Self(points.map(|each| each.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let full = format!("{}.{:03}", self.0 / 1000, self.0 % 1000);
        f.pad(full.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(1000) {
            serializer.serialize_u64(self.0 / 1000)
        } else {
            serializer.serialize_f64(self.0 as f64 / 1000.0)
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_number(f64::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// A change to a score. It is shown with its sign.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "f64", into = "f64")]
pub struct Delta(i64);

impl Delta {
    pub const ZERO: Self = Self(0);

    pub fn between(before: Points, after: Points) -> Self {
        Self(after.0 as i64 - before.0 as i64)
    }
}

impl TryFrom<f64> for Delta {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let size = Points::from_number(number.abs())?.0 as i64;
        Ok(Self(if number < 0.0 { -size } else { size }))
    }
}

impl From<Delta> for f64 {
    fn from(delta: Delta) -> Self {
        delta.0 as Self / 1000.0
    }
}

impl Sum for Delta {
    fn sum<I: Iterator<Item = Self>>(deltas: I) -> Self {
        Self(deltas.map(|each| each.0).sum())
    }
}

impl fmt::Display for Delta {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = ["-", "", "+"][(self.0.signum() + 1) as usize];
        write!(f, "{sign}{}", Points(self.0.unsigned_abs()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(number: f64) -> Points {
        Points::from_number(number).unwrap()
    }

    #[test]
    fn points_print_without_needless_zeros() {
        let printed = [0.0, 100.0, 87.5, 0.125].map(|number| points(number).to_string());
        assert_eq!(printed, ["0", "100", "87.5", "0.125"]);
    }

    #[test]
    fn shares_follow_the_weights_and_lose_nothing() {
        assert_eq!(points(10.0).split(&[Points::ONE; 3]), [3.333, 3.333, 3.334].map(points));
        assert_eq!(points(8.0).split(&[1.0, 0.0, 3.0].map(points)), [2.0, 0.0, 6.0].map(points));
    }

    #[test]
    fn negative_and_endless_points_are_refused() {
        for number in [-1.0, f64::NAN, f64::INFINITY, 1e7] {
            assert!(Points::from_number(number).is_err());
        }
    }
}
