//! When a returned value counts as the expected one.

use std::cmp::Ordering;

use super::{Text, Value};
use crate::compare::comparison::Comparison;
use crate::compare::tokens::is_within;

/// The latitude that a suite and a language give.
#[derive(Clone, Copy, Default)]
pub struct Equality {
    /// Its tolerance reaches every number, and its `ignore_case` every string.
    pub comparison: Comparison,
    /// The language cannot say which of a list and a tuple it means, nor of `{}` and `set()`.
    pub has_no_tuples: bool,
    /// The language's truth values are also the numbers 0 and 1.
    pub has_numeric_truth: bool,
}

impl Equality {
    pub fn holds(self, expected: &Value, actual: &Value) -> bool {
        use Value::{Bool, Bytes, Dict, Float, Integer, List, Object, Set, Text, Tuple};
        let in_order = |one: &[Value], other: &[Value]| {
            one.len() == other.len() && one.iter().zip(other).all(|(a, b)| self.holds(a, b))
        };
        match (expected, actual) {
            (Value::None, Value::None) => true,
            (Bool(one), Bool(other)) => one == other,
            (Bool(truth), Integer(digits)) | (Integer(digits), Bool(truth)) => {
                self.has_numeric_truth && digits == if *truth { "1" } else { "0" }
            }
            (Integer(_) | Float(_), Integer(_) | Float(_)) => self.same_number(expected, actual),
            (Text(one), Text(other)) => self.same_text(one, other),
            (Bytes(one), Bytes(other)) => one == other,
            (List(one), List(other)) | (Tuple(one), Tuple(other)) => in_order(one, other),
            (List(one), Tuple(other)) | (Tuple(one), List(other)) => {
                self.has_no_tuples && in_order(one, other)
            }
            (Set(one), Set(other)) | (Dict(one), Dict(other)) => self.in_any_order(one, other),
            (Dict(one), Set(other)) => self.has_no_tuples && one.is_empty() && other.is_empty(),
            (Text(one), Object(forms)) => forms.iter().any(|form| self.same_text(one, form)),
            (Object(own), Object(forms)) => forms.iter().any(|form| self.same_text(&own[0], form)),
            // The reference may have a decimal, or an enum, where the student has a plain number.
            (Object(own), Integer(_) | Float(_)) => Value::read(string(&own[0]).as_bytes())
                .is_ok_and(|it| it.sort() == actual.sort() && self.same_number(&it, actual)),
            // A decimal prints as a number, and a point may print as a tuple.
            (_, Object(forms)) => forms.iter().any(|form| {
                let read = Value::read(string(form).as_bytes());
                read.is_ok_and(|it| !matches!(it, Object(_)) && self.holds(expected, &it))
            }),
            _ => false,
        }
    }

    fn same_number(self, expected: &Value, actual: &Value) -> bool {
        let is_equal = match (expected, actual) {
            (Value::Integer(one), Value::Integer(other)) => one == other,
            (Value::Integer(digits), Value::Float(float))
            | (Value::Float(float), Value::Integer(digits)) => {
                float.fract() == 0.0 && *digits == format!("{:.0}", float + 0.0)
            }
            (Value::Float(one), Value::Float(other)) => {
                one == other || (one.is_nan() && other.is_nan())
            }
            _ => false,
        };
        let [one, other] = [expected, actual].map(|it| number(it).filter(|it| it.is_finite()));
        let is_near =
            || Some(is_within(self.comparison.tolerance.filter(|it| *it > 0.0)?, one?, other?));
        is_equal || is_near() == Some(true)
    }

    fn same_text(self, one: &Text, other: &Text) -> bool {
        one == other
            || (self.comparison.ignore_case
                && self.comparison.same(string(one).as_bytes(), string(other).as_bytes()))
    }

    /// Both are sorted, so each element's partner is nearly always the first that is still free.
    fn in_any_order(self, expected: &[Value], actual: &[Value]) -> bool {
        let mut free = Vec::from_iter(actual.iter().rev());
        expected.len() == actual.len()
            && expected.iter().all(|wanted| {
                let partner = free.iter().rposition(|given| self.holds(wanted, given));
                partner.map(|index| free.remove(index)).is_some()
            })
    }
}

fn string(text: &Text) -> String {
    text.iter().map(|it| char::from_u32(*it).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Integer(digits) => digits.parse().ok(),
        Value::Float(number) => Some(number + 0.0),
        Value::Bool(truth) => Some(u8::from(*truth).into()),
        _ => None,
    }
}

/// The order in which sets and dicts are kept. Values that may count as equal are neighbours.
pub fn order(one: &Value, other: &Value) -> Ordering {
    fn text(value: &Value) -> Option<&Text> {
        match value {
            Value::Text(text) | Value::Bytes(text) => Some(text),
            Value::Object(forms) => forms.first(),
            _ => None,
        }
    }
    let by_number = match (number(one), number(other)) {
        (Some(one), Some(other)) => one.total_cmp(&other),
        (one, other) => other.is_some().cmp(&one.is_some()),
    };
    by_number.then_with(|| text(one).cmp(&text(other))).then_with(|| {
        let mut pairs = one.items().iter().zip(other.items()).map(|(a, b)| order(a, b));
        pairs.find(|it| it.is_ne()).unwrap_or(one.items().len().cmp(&other.items().len()))
    })
}
