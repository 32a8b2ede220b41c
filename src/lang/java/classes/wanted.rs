//! What a suite can ask of a class.

use super::member::Member;

/// What sort of type a class must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
pub enum Kind {
    #[serde(rename = "class")]
    Class,
    #[serde(rename = "abstract class")]
    AbstractClass,
    #[serde(rename = "interface")]
    Interface,
}

/// Fields or methods that belong in a class, and not again in its subclasses.
#[derive(Clone, Debug)]
pub struct Holding {
    /// What a message calls them, such as `the position`.
    pub what: String,
    pub is_method: bool,
    pub names: regex::Regex,
}

/// What a suite asks of one class.
#[derive(Clone, Debug)]
pub struct Class {
    /// Its name, with its package if it has one.
    pub name: String,
    pub kind: Option<Kind>,
    pub extends: Option<String>,
    pub implements: Vec<String>,
    pub members: Vec<Member>,
    pub holds: Vec<Holding>,
}
