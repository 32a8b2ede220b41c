//! Lengths of time on the scale of deadlines.

use std::fmt;
use std::str::FromStr;

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::text::count;

const DAY: u64 = 86_400;
const UNITS: [(&[&str], u64); 5] = [
    (&["s", "sec", "second"], 1),
    (&["m", "min", "minute"], 60),
    (&["h", "hr", "hour"], 3600),
    (&["d", "day"], DAY),
    (&["w", "week"], 7 * DAY),
];

/// A length of time, written as `90min`, `1.5 days` or `1d 12h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Period {
    /// Seconds, whatever the clocks do.
    Elapsed(u64),
    /// Days that keep the time of day where the clocks change, and then elapsed seconds.
    Calendar { days: u64, seconds: u64 },
}

impl Period {
    pub const ZERO: Self = Self::Elapsed(0);

    fn days_and_seconds(self) -> (u64, u64) {
        match self {
            Self::Elapsed(seconds) => (0, seconds),
            Self::Calendar { days, seconds } => (days, seconds),
        }
    }

    /// When this many periods from `start` end, or `None` if that is beyond the calendar.
    pub fn end(self, times: u64, start: Timestamp, zone: &TimeZone) -> Option<Timestamp> {
        let (days, seconds) = self.days_and_seconds();
        let length = |seconds: u64| {
            Some(SignedDuration::from_secs(seconds.checked_mul(times)?.try_into().ok()?))
        };
        let mut end = start;
        if days > 0 && times > 0 {
            let clock = zone.to_datetime(start).checked_add(length(days.checked_mul(DAY)?)?);
            end = zone.to_ambiguous_timestamp(clock.ok()?).later().ok()?;
        }
        end.checked_add(length(seconds)?).ok()
    }

    /// How many periods have begun between two times.
    pub fn begun(self, start: Timestamp, now: Timestamp, zone: &TimeZone) -> u64 {
        let (days, seconds) = self.days_and_seconds();
        let usual = days.saturating_mul(DAY).saturating_add(seconds).max(1);
        // No change of the clocks is worth a whole day, so the count is not below this one.
        let least = u64::try_from(now.as_second() - start.as_second()).unwrap_or(0) / usual;
        let is_over = |times: &u64| self.end(*times, start, zone).is_some_and(|end| end < now);
        (least..least + 2).find(|times| !is_over(times)).unwrap_or(least + 2)
    }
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
            let length = (number * *seconds as f64).round() as u64;
            Some(if *seconds >= DAY { (length / DAY, length % DAY) } else { (0, length) })
        };
        let sum =
            std::iter::from_fn(&mut term).reduce(|sum, term| (sum.0 + term.0, sum.1 + term.1));
        let advice = "write a length of time with its unit, such as \"15min\", \"24h\" or \"2d\"";
        match sum.filter(|_| rest.is_empty()).ok_or(advice)? {
            (0, seconds) => Ok(Self::Elapsed(seconds)),
            (days, seconds) => Ok(Self::Calendar { days, seconds }),
        }
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (days, rest) = match *self {
            // Rules speak of 24, 48 and 72 hours.
            Self::Elapsed(seconds) if seconds > 3 * DAY => (seconds / DAY, seconds % DAY),
            _ => self.days_and_seconds(),
        };
        let numbers = [days, rest / 3600, rest / 60 % 60, rest % 60];
        let parts = numbers.into_iter().zip(["day", "hour", "minute", "second"]);
        let parts = parts
            .filter(|(number, unit)| *number > 0 || (*self == Self::ZERO && *unit == "minute"));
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
        for text in ["36h", "36 Hours", "2160min"] {
            assert_eq!(text.parse(), Ok(Period::Elapsed(129_600)), "{text}");
        }
        for text in ["1.5d", "1,5 days", "+1d 12h"] {
            assert_eq!(text.parse(), Ok(Period::Calendar { days: 1, seconds: 43_200 }), "{text}");
        }
        for text in ["", "2", "-1d", "1d 3", "5ms", "d", "1 month", "1e9d"] {
            assert!(text.parse::<Period>().is_err(), "{text}");
        }
    }

    /// New York's clocks go forward on 8 March 2026, and back on 1 November.
    #[test]
    fn days_follow_the_calendar_and_hours_do_not() {
        let zone = TimeZone::get("America/New_York").unwrap();
        let at = |clock: &str| zone.to_timestamp(clock.parse().unwrap()).unwrap();
        for (due, handed_in, days, hours) in [
            ("2026-10-31 20:00", "2026-11-01 19:30", 1, 2),
            ("2026-10-31 20:00", "2026-11-01 20:00", 1, 2),
            ("2026-10-31 20:00", "2026-11-01 20:00:01", 2, 2),
            ("2026-03-07 20:00", "2026-03-08 20:30", 2, 1),
            ("2026-03-01 20:00", "2026-03-31 20:00", 30, 30),
            ("2026-03-01 20:00", "2026-03-31 20:01", 31, 30),
        ] {
            let begun =
                |per: &str| per.parse::<Period>().unwrap().begun(at(due), at(handed_in), &zone);
            assert_eq!((begun("1d"), begun("24h")), (days, hours), "{handed_in}");
        }
    }

    #[test]
    fn one_second_over_a_limit_shows() {
        let shown =
            [172_801, 172_800, 61, 360_000].map(|seconds| Period::Elapsed(seconds).to_string());
        assert_eq!(shown, ["48 hours 1 second", "48 hours", "1 minute 1 second", "4 days 4 hours"]);
    }
}
