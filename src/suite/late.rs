//! The `[late]` table, and what it makes late work lose.

use std::str::FromStr;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::error::Result;
use super::scope::Scope;
use super::values::At;
use crate::intake::Period;
use crate::intake::time::{self, Written};
use crate::model::Points;

/// What late work loses.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LateTable {
    /// The deadline, such as "2026-03-04 23:59".
    #[schemars(with = "Option<String>")]
    due: Option<At<toml::Value>>,
    /// The course's time zone, such as "America/Toronto".
    time_zone: Option<At<String>>,
    /// What each period begun costs: a share of the score, such as "10%", or "5 points".
    #[schemars(with = "Option<String>")]
    penalty: Option<At<toml::Value>>,
    /// The length of a period; "24h" unless given. Days, as in "1d", follow the calendar.
    #[schemars(with = "Option<String>")]
    per: Option<At<toml::Value>>,
    /// The most that the periods can cost together, such as "30%".
    #[schemars(with = "Option<String>")]
    max_penalty: Option<At<toml::Value>>,
    /// Work that is no later than this is on time.
    #[schemars(with = "Option<String>")]
    grace: Option<At<toml::Value>>,
    /// Work that is later than this scores nothing.
    #[schemars(with = "Option<String>")]
    refuse_after: Option<At<toml::Value>>,
}

/// When work is late, and what it then loses.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LatePolicy {
    pub due: Option<Timestamp>,
    pub time_zone: Option<String>,
    pub penalty: Option<Penalty>,
    per: Option<Period>,
    max_penalty: Option<Penalty>,
    grace: Option<Period>,
    refuse_after: Option<Period>,
}

/// An amount that late work loses.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Penalty {
    /// A share of the score that the work earned.
    Percent(Points),
    Points(Points),
}

/// What one late submission loses.
#[derive(Debug)]
pub struct Charge {
    pub lost: Points,
    pub is_refused: bool,
    pub late_by: String,
    /// What the student is told.
    pub sentence: String,
}

pub fn policy(scope: &Scope, table: &LateTable) -> Result<LatePolicy> {
    let zone = |name: &At<String>| time::zone(name).map_err(|why| scope.error(name, why));
    let zone = table.time_zone.as_ref().map(zone).transpose()?;
    let due = table.due.as_ref().zip(parsed::<Written>(scope, &table.due)?).map(|(place, due)| {
        due.as_deadline(zone.as_ref()).ok_or_else(|| {
            let error = scope.error(place, "the deadline needs a time zone");
            error.help("add a line such as time_zone = \"America/Toronto\"")
        })
    });
    let per = parsed(scope, &table.per)?;
    if let (Some(place), Some(Period::ZERO)) = (&table.per, per) {
        return Err(scope.error(place, "a period cannot be empty"));
    }
    Ok(LatePolicy {
        due: due.transpose()?,
        time_zone: table.time_zone.as_deref().cloned(),
        penalty: parsed(scope, &table.penalty)?,
        per,
        max_penalty: parsed(scope, &table.max_penalty)?,
        grace: parsed(scope, &table.grace)?,
        refuse_after: parsed(scope, &table.refuse_after)?,
    })
}

/// TOML's own dates are read as text, and a bare number gets the advice to add its unit.
fn parsed<T: FromStr<Err = String>>(
    scope: &Scope,
    value: &Option<At<toml::Value>>,
) -> Result<Option<T>> {
    let Some(value) = value else { return Ok(None) };
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    text.parse().map(Some).map_err(|why: String| scope.error(value, why))
}

impl FromStr for Penalty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |unit: &str, most: f64| {
            let number: f64 = text.trim().strip_suffix(unit)?.trim().parse().ok()?;
            (number <= most).then(|| Points::from_number(number).ok())?
        };
        let points = || number("points", f64::MAX).or_else(|| number("point", f64::MAX));
        let penalty = number("%", 100.0).map(Self::Percent).or_else(|| points().map(Self::Points));
        let advice = "write a penalty as a share up to 100%, such as \"10%\", or as \"5 points\"";
        penalty.ok_or_else(|| advice.to_owned())
    }
}

impl Penalty {
    /// What this penalty takes off `score` when it is due `times` over. It is never more than
    /// `score`.
    fn of(self, score: Points, times: u64) -> Points {
        const WHOLE: u64 = 100_000;
        match self {
            Self::Percent(percent) => {
                score.scaled(percent.thousandths().saturating_mul(times).min(WHOLE), WHOLE)
            }
            Self::Points(points) => points.scaled(times, 1).min(score),
        }
    }
}

impl std::fmt::Display for Penalty {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Percent(percent) => write!(f, "{percent}% of the score"),
            Self::Points(Points::ONE) => f.write_str("1 point"),
            Self::Points(points) => write!(f, "{points} points"),
        }
    }
}

impl LatePolicy {
    /// Whether lateness can change a grade.
    pub fn costs_anything(&self) -> bool {
        self.penalty.is_some() || self.refuse_after.is_some()
    }

    /// Whether it counts in days without a zone to say when those end.
    pub fn lacks_calendar(&self) -> bool {
        let is_in_days = |period| matches!(period, Some(Period::Calendar { .. }));
        self.time_zone.is_none()
            && [self.per, self.grace, self.refuse_after].into_iter().any(is_in_days)
    }

    /// The last moment at which work that is `due` is on time.
    pub fn end_of_grace(&self, due: Timestamp) -> Timestamp {
        self.grace.and_then(|grace| grace.end(1, due, &self.zone())).unwrap_or(due)
    }

    fn zone(&self) -> TimeZone {
        self.time_zone.as_deref().and_then(|name| time::zone(name).ok()).unwrap_or(TimeZone::UTC)
    }

    /// What the work loses, or `None` if it is on time.
    pub fn charge(&self, due: Timestamp, handed_in: Timestamp, score: Points) -> Option<Charge> {
        let late = Period::Elapsed(u64::try_from(handed_in.as_second() - due.as_second()).ok()?);
        let zone = &self.zone();
        // A service's times may have fractions of a second, which never count.
        let whole = |time: Timestamp| Timestamp::from_second(time.as_second()).unwrap_or(time);
        let (due, handed_in) = (whole(due), whole(handed_in));
        let is_past = |period: &Period| period.end(1, due, zone).is_some_and(|end| end < handed_in);
        if !is_past(&self.grace.unwrap_or(Period::ZERO)) {
            return None;
        }
        let limit = self.refuse_after.filter(is_past);
        let (lost, rule) = match (limit, self.penalty) {
            (Some(limit), _) => (score, format!(" Work more than {limit} late is refused.")),
            (None, None) => (Points::ZERO, String::new()),
            (None, Some(penalty)) => {
                let per = self.per.unwrap_or(Period::Elapsed(24 * 3600));
                let most = self.max_penalty.map_or(score, |most| most.of(score, 1));
                let lost = penalty.of(score, per.begun(due, handed_in, zone)).min(most);
                let cap = self.max_penalty.map_or(String::new(), |most| format!(", up to {most}"));
                let rule = format!("Each period of {per} begun costs {penalty}{cap}");
                (lost, format!(" {rule}, which takes {lost} off {score}."))
            }
        };
        let sentence = format!("This was handed in {late} late.{rule}");
        Some(Charge { lost, is_refused: limit.is_some(), late_by: late.to_string(), sentence })
    }
}
