//! What a call should come to: a value, or an error of some type.

use std::fmt;

use super::value::Value;

const RAISES: &str = "raises ";

/// The right result of a call. Its text, as `bless` stores it, is a literal or `raises Name`.
pub enum Outcome {
    Returns(Value),
    /// The error's type has this simple name, or has a base that does.
    Raises(String),
}

impl Outcome {
    pub fn read(text: &[u8]) -> Result<Self, String> {
        match text.trim_ascii().strip_prefix(RAISES.as_bytes()) {
            Some(name) => Ok(Self::raising(&String::from_utf8_lossy(name))),
            None => Value::read(text).map(Self::Returns),
        }
    }

    /// The outcome for a type's name, which may have a package or a namespace.
    pub fn raising(name: &str) -> Self {
        Self::Raises(simple_name(name))
    }
}

/// A type's name without its package, its namespace, its arguments and `const`.
pub fn simple_name(name: &str) -> String {
    let name = regex::regex!(r"\bconst\b|\s|<.*>").replace_all(name, "");
    let simple = name.rsplit(['.', ':']).next().unwrap_or_default();
    if simple == "basic_string" { "string" } else { simple }.to_owned()
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Returns(value) => value.fmt(f),
            Self::Raises(name) => write!(f, "{RAISES}{name}"),
        }
    }
}
