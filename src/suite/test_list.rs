//! The list of a table's tests, which `bless` stores beside the expected outputs.

use serde::{Deserialize, Serialize};

use crate::lang::frameworks::Outcome;
use crate::text::decode;

const HEADING: &str =
    "# The tests that the reference passes. `markwell bless` writes this file.\n\n";
const MOST_NAME_CHARACTERS: usize = 160;

/// One test, as the reference's run showed it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listed {
    /// What its framework knows it by.
    pub id: String,
    pub name: String,
    /// The weight and the visibility that its own file gives it.
    pub weight: Option<f64>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

/// What is stored for one table.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    /// The files, modules, classes or functions that the tests take from the reference.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
    pub test: Vec<Listed>,
}

impl Listed {
    pub fn of(outcome: &Outcome) -> Self {
        let name = outcome.name.iter().flat_map(|name| name.chars()).take(MOST_NAME_CHARACTERS);
        let name = String::from_iter(name.map(|it| if it.is_control() { ' ' } else { it }));
        let name = if name.trim().is_empty() { "test".to_owned() } else { name };
        Self { id: outcome.id.clone(), name, weight: outcome.weight, hidden: outcome.is_hidden }
    }
}

impl List {
    /// One that is damaged is empty, so that `bless` can write it anew.
    pub fn read(bytes: &[u8]) -> Self {
        toml::from_str(&decode(bytes).0).unwrap_or_default()
    }

    pub fn text(&self) -> String {
        HEADING.to_owned() + &toml::to_string(self).expect("a list is plain TOML")
    }
}
