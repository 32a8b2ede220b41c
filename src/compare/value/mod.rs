//! What a call returns, in any language: read from a Python literal, compared, and written as one.

mod equality;
mod literal;
#[cfg(test)]
mod tests;

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

pub use equality::Equality;

use super::comparison::Comparison;
use super::diff::Diff;
use super::lines;

/// A value that is wider than this is shown with an element, or a line of its text, on each line.
const WIDTH: usize = 34;

/// A string's code points. A byte that is not UTF-8 is a lone surrogate, as in Python.
type Text = Vec<u32>;

/// A value, apart from the language that made it.
#[derive(Clone, Debug)]
pub enum Value {
    None,
    Bool(bool),
    /// Its decimal digits, of which there may be any number, after any minus sign.
    Integer(String),
    Float(f64),
    Text(Text),
    Bytes(Text),
    List(Vec<Self>),
    Tuple(Vec<Self>),
    Set(Vec<Self>),
    /// Each entry is a tuple of a key and its value.
    Dict(Vec<Self>),
    /// Any other object, by its printed forms. There is at least one, and the usual one is first.
    Object(Vec<Text>),
    /// Something with no printed form that could be compared, such as a pointer. This describes it.
    Opaque(String),
}

/// The sort of a value, as far as a sentence tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Sort {
    Nothing,
    Bool,
    Number,
    Text,
    Bytes,
    List,
    Tuple,
    Set,
    Dict,
    Object,
    Opaque,
}

impl Value {
    pub fn sort(&self) -> Sort {
        match self {
            Self::None => Sort::Nothing,
            Self::Bool(_) => Sort::Bool,
            Self::Integer(_) | Self::Float(_) => Sort::Number,
            Self::Text(_) => Sort::Text,
            Self::Bytes(_) => Sort::Bytes,
            Self::List(_) => Sort::List,
            Self::Tuple(_) => Sort::Tuple,
            Self::Set(_) => Sort::Set,
            Self::Dict(_) => Sort::Dict,
            Self::Object(_) => Sort::Object,
            Self::Opaque(_) => Sort::Opaque,
        }
    }

    fn items(&self) -> &[Self] {
        match self {
            Self::List(items) | Self::Tuple(items) | Self::Set(items) | Self::Dict(items) => items,
            _ => &[],
        }
    }

    /// The description of its first part that nothing can equal.
    pub fn opaque_part(&self) -> Option<&str> {
        match self {
            Self::Opaque(what) => Some(what),
            _ => self.items().iter().find_map(Self::opaque_part),
        }
    }

    /// The value as a reader expects it, with each object in its bare printed form.
    pub fn shown(&self) -> String {
        format!("{self:#}")
    }

    /// This value as the expected one, beside `actual`.
    pub fn diff(&self, actual: &Self, equality: Equality) -> Diff {
        let is_wide = [self, actual].iter().any(|it| it.shown().len() > WIDTH);
        let is_split = is_wide && self.sort() == actual.sort();
        let [expected, mut given] = [self, actual].map(|value| value.lines(is_split));
        // An element that is near enough is no difference.
        if is_split {
            for (index, (one, other)) in self.items().iter().zip(actual.items()).enumerate() {
                if equality.holds(one, other) {
                    given[index + 1].clone_from(&expected[index + 1]);
                }
            }
        }
        let [text, given] = [expected, given].map(|lines| (lines.join("\n") + "\n").into_bytes());
        lines::explain(&Comparison::default(), &text, &given).diff
    }

    fn lines(&self, is_split: bool) -> Vec<String> {
        if let Self::Text(text) = self
            && is_split
            && !text.is_empty()
        {
            return text.split_inclusive(|point| *point == u32::from('\n')).map(quoted).collect();
        }
        let Some([open, close]) = self.brackets().filter(|_| is_split) else {
            return vec![self.shown()];
        };
        let items = self.items().iter().map(|item| format!(" {:#},", Item(self, item)));
        [open.to_string()].into_iter().chain(items).chain([close.to_string()]).collect()
    }

    fn brackets(&self) -> Option<[char; 2]> {
        match self {
            Self::List(_) => Some(['[', ']']),
            Self::Tuple(_) => Some(['(', ')']),
            Self::Set(_) | Self::Dict(_) => Some(['{', '}']),
            _ => None,
        }
    }
}

/// A container, and one of its elements.
struct Item<'a>(&'a Value, &'a Value);

impl fmt::Display for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0, self.1.items()) {
            (Value::Dict(_), [key, value]) => {
                key.fmt(f)?;
                f.write_str(": ")?;
                value.fmt(f)
            }
            _ => self.1.fmt(f),
        }
    }
}

/// Writes a literal that reads back as the same value. The alternate form is [`Value::shown`].
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("None"),
            Self::Bool(truth) => f.write_str(if *truth { "True" } else { "False" }),
            Self::Integer(digits) => f.write_str(digits),
            Self::Float(number) if number.is_nan() => f.write_str("nan"),
            Self::Float(number) => write!(f, "{number:?}"),
            Self::Text(text) => f.write_str(&quoted(text)),
            Self::Bytes(bytes) => write!(f, "b{}", quoted(bytes)),
            Self::Object(forms) if f.alternate() => f.write_str(&escaped(&forms[0], None)),
            Self::Object(forms) => write!(f, "object({})", quoted(&forms[0])),
            Self::Opaque(what) => write!(f, "<{what}>"),
            Self::Set(items) if items.is_empty() => f.write_str("set()"),
            Self::List(items) | Self::Tuple(items) | Self::Set(items) | Self::Dict(items) => {
                let [open, close] = self.brackets().ok_or(fmt::Error)?;
                f.write_char(open)?;
                for (index, item) in items.iter().enumerate() {
                    f.write_str(if index > 0 { ", " } else { "" })?;
                    Item(self, item).fmt(f)?;
                }
                f.write_str(if (open, items.len()) == ('(', 1) { "," } else { "" })?;
                f.write_char(close)
            }
        }
    }
}

fn quoted(text: &[u32]) -> String {
    let has = |mark: char| text.contains(&mark.into());
    let quote = if has('\'') && !has('"') { '"' } else { '\'' };
    format!("{quote}{}{quote}", escaped(text, Some(quote)))
}

fn escaped(text: &[u32], quote: Option<char>) -> String {
    let mut written = String::new();
    for point in text {
        match char::from_u32(*point) {
            Some('\n') => written += "\\n",
            Some('\t') => written += "\\t",
            Some('\r') => written += "\\r",
            Some(mark) if quote.is_some_and(|quote| mark == quote || mark == '\\') => {
                written.extend(['\\', mark])
            }
            Some(mark) if mark.is_control() => written += &format!("\\x{point:02x}"),
            Some(mark) => written.push(mark),
            None => written += &format!("\\u{point:04x}"),
        }
    }
    written
}
