//! What one run may use, and the units in which suites say so.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use derive_more::Display;
use serde::{Deserialize, Serialize};

/// The most that one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time of all processes together.
    pub time: Duration,
    /// Elapsed time, less the time spent queueing for a busy machine.
    pub wall: Duration,
    /// Resident bytes of all processes together.
    pub memory: u64,
    /// Bytes on stdout, and as many again on stderr.
    pub output: u64,
    /// Bytes in the files that the run creates.
    pub disk: u64,
    /// Processes and threads alive at once.
    pub processes: u64,
    /// Bytes of stack, which count as memory once they are used.
    pub stack: u64,
}

impl Limits {
    /// The limits of a case whose suite states none.
    pub const RUN: Self = Self {
        time: Duration::from_secs(2),
        wall: Self::wall_for(Duration::from_secs(2)),
        memory: ByteSize::mib(256),
        output: ByteSize::mib(8),
        disk: ByteSize::mib(64),
        processes: 128,
        stack: ByteSize::mib(8),
    };

    /// The limits of a compiler.
    pub const BUILD: Self = Self {
        time: Duration::from_secs(60),
        wall: Duration::from_secs(70),
        memory: ByteSize::mib(2048),
        output: ByteSize::mib(16),
        disk: ByteSize::mib(256),
        processes: 256,
        stack: Self::RUN.stack,
    };

    pub const fn wall_for(time: Duration) -> Duration {
        time.saturating_mul(2).saturating_add(Duration::from_secs(1))
    }
}

/// Splits `1.5 MiB` into its number and the factor that `units` gives for its unit.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let (_, factor) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()))?;
    Some(number.parse::<f64>().ok()? * factor)
}

/// A time as people write it: `2s`, `500ms`, `1min`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[display("{} s", _0.as_millis() as f64 / 1000.0)]
pub struct TimeSpan(pub Duration);

impl FromStr for TimeSpan {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let advice = "write a time as a number and a unit, such as \"2s\" or \"500ms\"";
        let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("min", 60.0)];
        let seconds = quantity(text, &units).ok_or(advice)?;
        if !(0.001..=3600.0).contains(&seconds) {
            return Err("a time limit must be from 1ms to 60min".to_owned());
        }
        Ok(Self(Duration::from_millis((seconds * 1000.0).round() as u64)))
    }
}

/// A size as people write it: `256MiB`, `64 kB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteSize(pub u64);

impl ByteSize {
    pub const fn mib(count: u64) -> u64 {
        count << 20
    }
}

impl FromStr for ByteSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const KIB: f64 = 1024.0;
        let decimal = [("B", 1.0), ("kB", 1e3), ("MB", 1e6), ("GB", 1e9)];
        let binary = [("KiB", KIB), ("MiB", KIB * KIB), ("GiB", KIB * KIB * KIB)];
        let units = [&decimal[..], &binary].concat();
        let advice = "write a size as a number and a unit, such as \"256MiB\" or \"64KiB\"";
        let bytes = quantity(text, &units).ok_or(advice)?;
        if !(1.0..=1024.0 * KIB * KIB * KIB).contains(&bytes) {
            return Err("a size must be from 1B to 1024GiB".to_owned());
        }
        Ok(Self(bytes as u64))
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (unit, size) in [("GiB", 1 << 30), ("MiB", 1 << 20), ("KiB", 1 << 10)] {
            if self.0 >= size {
                let tenths = (self.0 as f64 * 10.0 / size as f64).round();
                return write!(f, "{} {unit}", tenths / 10.0);
            }
        }
        write!(f, "{} bytes", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_any_listed_unit() {
        for (text, millis) in [("2s", 2000), ("1.5 s", 1500), ("500ms", 500), ("1min", 60_000)] {
            assert_eq!(text.parse(), Ok(TimeSpan(Duration::from_millis(millis))));
        }
        for text in ["2", "s", "-1s", "0s", "1e9s", "2 fortnights", "1,5s", ""] {
            assert!(text.parse::<TimeSpan>().is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_tell_binary_units_from_decimal_ones() {
        for (text, bytes) in [("1MiB", 1_048_576), ("1 mb", 1_000_000), ("0.5KiB", 512), ("9B", 9)]
        {
            assert_eq!(text.parse(), Ok(ByteSize(bytes)));
        }
        assert_eq!(ByteSize(1536).to_string(), "1.5 KiB");
    }
}
