//! The constructs that a rule can name. A comment on the enum would enter the suite's schema.

use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Construct {
    Loop,
    For,
    While,
    DoWhile,
    If,
    Switch,
    Ternary,
    Break,
    Continue,
    Goto,
    Function,
    Recursion,
    Global,
    Array,
    Class,
    Lambda,
    Comprehension,
    Try,
}

impl Construct {
    /// Completes "Do not use ...".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Loop => "a loop",
            Self::For => "a for loop",
            Self::While => "a while loop",
            Self::DoWhile => "a do-while loop",
            Self::If => "an if statement",
            Self::Switch => "a switch or match",
            Self::Ternary => "a conditional expression",
            Self::Break => "break",
            Self::Continue => "continue",
            Self::Goto => "goto",
            Self::Function => "a function of your own besides main",
            Self::Recursion => "recursion",
            Self::Global => "a global variable",
            Self::Array => "an array",
            Self::Class => "a class",
            Self::Lambda => "a lambda",
            Self::Comprehension => "a comprehension",
            Self::Try => "a try statement",
        }
    }

    /// The constructs that count as this one.
    pub fn kinds(&self) -> &[Self] {
        match self {
            Self::Loop => &[Self::For, Self::While, Self::DoWhile],
            other => std::slice::from_ref(other),
        }
    }
}
