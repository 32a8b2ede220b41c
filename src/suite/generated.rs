//! `[[generated]]`: cases that a seed fixes, so that nobody can learn their answers by heart.

use std::io;
use std::num::NonZeroU16;

use schemars::JsonSchema;
use serde::Deserialize;

use super::case::{Case, GeneratedInput};
use super::data::{Reader, cannot_read};
use super::error::Result;
use super::groups::Membership;
use super::scope::Scope;
use super::storage::MAX_FILE_BYTES;
use super::template::Template;
use super::values::{At, Seed};
use crate::games::{Game, Script, Setup};
use crate::model::Points;
use crate::rng::{self, Rng};
use crate::text::decode;

/// Cases made by the generator.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GeneratedTable {
    /// The cases are called this and a number; "generated" by default.
    pub name: Option<At<String>>,
    /// How many cases.
    pub count: At<NonZeroU16>,
    /// A number or a phrase. The same seed always gives the same cases.
    pub seed: Option<At<Seed>>,
    /// A file that holds the seed, to keep it out of the suite.
    pub seed_file: Option<At<String>>,
    /// For a built-in reference: the part of the rules to aim at; by default each in turn.
    pub topic: Option<At<String>>,
    pub group: Option<At<String>>,
    /// For each case; 1 by default.
    pub points: Option<Points>,
    /// True by default.
    pub hidden: Option<bool>,
}

/// What makes the inputs of generated cases.
pub enum Source {
    BuiltIn(&'static Game),
    Program,
    Missing,
}

/// One `[[generated]]` table, which is being made into cases.
pub struct Generated<'a> {
    pub scope: &'a Scope,
    pub table: &'a GeneratedTable,
    pub template: &'a Template,
    pub group: Option<Membership>,
}

impl Generated<'_> {
    pub fn cases(&self, source: &Source, reader: &mut Reader) -> Result<Vec<Case>> {
        let Self { scope, table, .. } = self;
        let name =
            table.name.as_ref().map_or(Ok("generated".to_owned()), |name| scope.name(name))?;
        // Two tables may share one secret and still differ.
        let secret = format!("{}\n{name}", self.secret(reader)?);
        let location = scope.at(&table.count);
        let make = |number: u16| {
            let seed = rng::derive(secret.as_bytes(), number.into());
            let case = match source {
                Source::BuiltIn(game) => self.of_game(game, seed, number)?,
                Source::Program => self.of_program(seed, reader)?,
                Source::Missing => {
                    let help = "name one at the top of the suite: generator = \"gen.py\"";
                    return Err(location.error("generated cases need a generator").help(help));
                }
            };
            Ok(Case {
                name: format!("{name} {number}"),
                location: location.clone(),
                group: self.group.map(|group| group.index),
                points: table.points.unwrap_or(Points::ONE),
                bonus: self.group.is_some_and(|group| group.bonus),
                hidden: table.hidden.unwrap_or(true),
                ..case
            })
        };
        (1..=table.count.get()).map(make).collect()
    }

    fn secret(&self, reader: &mut Reader) -> Result<String> {
        let Self { scope, table, .. } = self;
        let (text, location) = match (&table.seed, &table.seed_file) {
            (Some(seed), None) => (seed.0.clone(), scope.at(seed)),
            (None, Some(name)) => {
                let (path, location) = (scope.path(name), scope.at(name));
                let bytes =
                    reader.read(&path, MAX_FILE_BYTES).map_err(cannot_read(&path, &location))?;
                (decode(&bytes).0.into_owned(), location)
            }
            (Some(_), Some(name)) => {
                return Err(scope.error(name, "give this file or `seed`, not both"));
            }
            (None, None) => {
                let message = "generated cases need a `seed` or a `seed_file`";
                return Err(scope.error(&table.count, message));
            }
        };
        // An editor's choice of blanks and line ends must not change anyone's grade.
        let words: Vec<&str> = text.split_whitespace().collect();
        if words.is_empty() {
            return Err(location.error("the seed is empty"));
        }
        Ok(words.join(" "))
    }

    fn of_game(&self, game: &Game, seed: u64, number: u16) -> Result<Case> {
        let location = self.scope.at(&self.table.count);
        let model =
            game.model.ok_or_else(|| location.error(format!("{} has no generator", game.name)))?;
        let topics = model.topics();
        let topic = match &self.table.topic {
            None => topics[usize::from(number - 1) % topics.len()],
            Some(topic) if topics.contains(&topic.as_str()) => topic,
            Some(topic) => {
                let message = format!("{} has no topic `{}`", game.name, **topic);
                return Err(self.scope.error(topic, message).suggest(topic, topics));
            }
        };
        let script = model.generate(topic, &mut Rng::new(seed), Setup::Basic);
        self.template
            .played(game, script)
            .map_err(|reason| location.error(format!("case {number} cannot be made: {reason}")))
    }

    fn of_program(&self, seed: u64, reader: &mut Reader) -> Result<Case> {
        let Self { scope, table, template, .. } = self;
        if let Some(topic) = &table.topic {
            return Err(scope.error(topic, "only a built-in generator has topics"));
        }
        let location = scope.at(&table.count);
        // Named by the seed, so that a new seed cannot be graded by the old files.
        let file = scope.blessed_folder().join(format!("generated/{seed:016x}.in"));
        let stdin = match reader.blessed(&file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            read => Some(read.map_err(cannot_read(&file, &location))?),
        };
        let mut answer = match template.makes_calls {
            true => {
                reader.outcome(file.with_extension("returns"), template.comparison, &location)?
            }
            false => reader.answer(file.with_extension("out"), template.comparison, &location)?,
        };
        answer.expected.take_if(|_| stdin.is_none());
        let generated =
            GeneratedInput { seed: rng::for_program(seed), file, is_stored: stdin.is_some() };
        let case = template.case(Script::of(stdin.unwrap_or_default()), Some(answer));
        Ok(Case { generated: Some(generated), ..case })
    }
}
