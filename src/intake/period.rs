//! Lengths of time on the scale of deadlines.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::text::count;

const UNITS: [(&[&str], u64); 5] = [
    (&["s", "sec", "second"], 1),
    (&["m", "min", "minute"], 60),
    (&["h", "hr", "hour"], 3600),
    (&["d", "day"], Period::DAY.0),
    (&["w", "week"], 7 * Period::DAY.0),
];

/// A number of whole seconds, written as `90min`, `1.5 days` or `1d 12h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Period(pub u64);

impl Period {
    pub const DAY: Self = Self(86_400);
}

impl FromStr for Period {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let tidy = text.to_lowercase().replace(',', ".");
        let mut rest = tidy.trim().trim_start_matches('+');
        let mut term = || {
            let (number, after) = rest.split_at(rest.find(char::is_alphabetic)?);
            let end = after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len());
            let unit = &after[..end];
            let singular = unit.strip_suffix('s').filter(|stem| stem.len() > 1).unwrap_or(unit);
            let (_, seconds) = UNITS.iter().find(|(names, _)| names.contains(&singular))?;
            let number = number.trim().parse::<f64>().ok().filter(|n| (0.0..1e6).contains(n))?;
            rest = &after[end..];
            Some((number * *seconds as f64).round() as u64)
        };
        let seconds = std::iter::from_fn(&mut term).reduce(u64::saturating_add);
        let advice = "write a length of time with its unit, such as \"15min\", \"24h\" or \"2d\"";
        if rest.is_empty() { seconds.map(Self) } else { None }.ok_or_else(|| advice.to_owned())
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Rules speak of 24, 48 and 72 hours.
        let days = if self.0 > 3 * Self::DAY.0 { self.0 / Self::DAY.0 } else { 0 };
        let rest = self.0 - days * Self::DAY.0;
        let numbers = [days, rest / 3600, rest / 60 % 60, rest % 60];
        let parts = numbers.into_iter().zip(["day", "hour", "minute", "second"]);
        let parts =
            parts.filter(|(number, unit)| *number > 0 || (self.0 == 0 && *unit == "minute"));
        let shown =
            Vec::from_iter(parts.take(2).map(|(number, unit)| count(number as usize, unit)));
        f.write_str(&shown.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_needs_its_unit() {
        for text in ["36h", "36 Hours", "1.5d", "1,5 days", "+1d 12h", "2160min"] {
            assert_eq!(text.parse(), Ok(Period(129_600)), "{text}");
        }
        for text in ["", "2", "-1d", "1d 3", "5ms", "d", "1 month", "1e9d"] {
            assert!(text.parse::<Period>().is_err(), "{text}");
        }
    }

    #[test]
    fn one_second_over_a_limit_shows() {
        let shown = [172_801, 172_800, 61, 360_000].map(|seconds| Period(seconds).to_string());
        assert_eq!(shown, ["48 hours 1 second", "48 hours", "1 minute 1 second", "4 days 4 hours"]);
    }
}
