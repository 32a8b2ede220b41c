//! One of a package's YAML files, or a map inside it. A value of the wrong kind is an error.

use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

use super::package::Package;
use crate::text::{decode, listed};

const MAX_BYTES: usize = 256 * 1024;
const MAX_DEPTH: usize = 32;
/// Each alias can double what is held in memory.
const MAX_ALIASES: usize = 8;

/// A map of keys to values, with the name of its file for messages.
#[derive(Clone)]
pub struct Settings {
    path: String,
    yaml: Yaml,
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Boolean(truth) => Some(truth.to_string()),
        _ => None,
    }
}

fn parse(bytes: &[u8]) -> Result<Yaml, String> {
    let text = decode(bytes).0;
    let (mut parser, mut depth, mut aliases) = (Parser::new_from_str(&text), 0, 0);
    loop {
        match parser.next_token().map_err(|error| error.to_string())?.0 {
            Event::SequenceStart(..) | Event::MappingStart(..) => depth += 1,
            Event::SequenceEnd | Event::MappingEnd => depth -= 1,
            Event::Alias(_) => aliases += 1,
            Event::StreamEnd => break,
            _ => {}
        }
        if bytes.len() > MAX_BYTES || depth > MAX_DEPTH || aliases > MAX_ALIASES {
            return Err("it is too large, too deeply nested, or has too many aliases".to_owned());
        }
    }
    let documents = YamlLoader::load_from_str(&text).map_err(|error| error.to_string())?;
    match documents.into_iter().next().unwrap_or(Yaml::Null) {
        yaml @ (Yaml::Hash(_) | Yaml::Null | Yaml::BadValue) => Ok(yaml),
        _ => Err("it must consist of keys and their values".to_owned()),
    }
}

impl Settings {
    /// A file that is not there sets nothing.
    pub fn read(package: &Package, path: String) -> Result<Self, String> {
        let yaml = parse(package.file(&path).unwrap_or_default());
        Ok(Self { yaml: yaml.map_err(|reason| format!("cannot read {path}: {reason}"))?, path })
    }

    /// Adds the inherited keys of `parent` that this does not have.
    pub fn inheriting(mut self, parent: &Self, is_inherited: impl Fn(&str) -> bool) -> Self {
        let mut own = self.yaml.into_hash().unwrap_or_default();
        for (key, value) in parent.yaml.as_hash().into_iter().flatten() {
            if key.as_str().is_some_and(&is_inherited) && !own.contains_key(key) {
                own.insert(key.clone(), value.clone());
            }
        }
        self.yaml = Yaml::Hash(own);
        self
    }

    pub fn has(&self, key: &str) -> bool {
        !matches!(self.yaml[key], Yaml::Null | Yaml::BadValue)
    }

    pub fn keys(&self) -> impl Iterator<Item = String> {
        self.yaml.as_hash().into_iter().flatten().filter_map(|(key, _)| scalar(key))
    }

    /// Says which keys are not among those in `known`, which spaces divide.
    pub fn name_unknown(&self, known: &str, differences: &mut Vec<String>) {
        let unknown = self.keys().filter(|key| !known.split(' ').any(|each| each == key));
        let unknown = listed(unknown.map(|key| format!("`{key}`")), "and");
        if !unknown.is_empty() {
            differences.push(format!("In {}, nothing was made of {unknown}.", self.path));
        }
    }

    pub fn inner(&self, key: &str) -> Self {
        Self { path: self.path.clone(), yaml: self.yaml[key].clone() }
    }

    pub fn wrong(&self, key: &str, wanted: &str) -> String {
        format!("in {}, `{key}` must be {wanted}", self.path)
    }

    /// `None` also for a list or a map.
    pub fn text(&self, key: &str) -> Option<String> {
        scalar(&self.yaml[key])
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.text(key).is_some_and(|text| ["true", "yes"].contains(&&*text.to_lowercase()))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, String> {
        let number = self.text(key).and_then(|text| text.parse().ok());
        match number.filter(|number: &f64| number.is_finite()) {
            None if self.has(key) => Err(self.wrong(key, "a number")),
            number => Ok(number),
        }
    }

    pub fn positive(&self, key: &str) -> Result<Option<f64>, String> {
        match self.number(key)? {
            Some(..=0.0) => Err(self.wrong(key, "more than 0")),
            number => Ok(number),
        }
    }

    /// Reads a list, a line of words, or the `flags` of a map.
    pub fn words(&self, key: &str) -> Result<Vec<String>, String> {
        let words = match &self.yaml[key] {
            _ if !self.has(key) => Some(Vec::new()),
            Yaml::Array(items) => items.iter().map(scalar).collect(),
            Yaml::Hash(_) if self.inner(key).has("name") => return self.inner(key).words("flags"),
            value => scalar(value).map(|line| line.split_whitespace().map(Into::into).collect()),
        };
        words.ok_or_else(|| self.wrong(key, "a list of words"))
    }
}
