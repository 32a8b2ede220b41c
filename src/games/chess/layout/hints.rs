//! `dialect.toml`: what staff know about one submission that probing does not find.

use serde::Deserialize;

use crate::model::File;
use crate::text::{decode, visible};

pub const FILE: &str = "dialect.toml";
const MOST_LINES: usize = 20;
const LONGEST_LINE: usize = 200;

/// One line to type, or several.
#[derive(Clone, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Lines(pub Vec<String>);

impl TryFrom<toml::Value> for Lines {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        let line =
            |value: &toml::Value| match value {
                toml::Value::Integer(number) => Ok(number.to_string()),
                toml::Value::String(text)
                    if text.len() <= LONGEST_LINE && !text.contains(char::is_control) =>
                {
                    Ok(text.clone())
                }
                _ => Err("give a short line of text, or a list of them such as [\"1\", \"Ann\"]"
                    .to_owned()),
            };
        match value.as_array() {
            Some(all) if all.len() > MOST_LINES => Err(format!("give at most {MOST_LINES} lines")),
            Some(all) => all.iter().map(line).collect::<Result<_, _>>().map(Self),
            None => Ok(Self(vec![line(&value)?])),
        }
    }
}

/// The lines to type, wherever the staff have given them.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hints {
    pub start: Option<Lines>,
    #[serde(rename = "move")]
    pub form: Option<Lines>,
    /// The answers for a queen, a rook, a bishop and a knight.
    pub promotion: Option<Lines>,
    pub undo: Option<Lines>,
    pub redo: Option<Lines>,
    pub save: Option<Lines>,
    pub load: Option<Lines>,
}

impl Hints {
    /// Reads the file nearest to the submission's top, if it has one.
    pub fn among(files: &[File]) -> Result<Option<Self>, String> {
        let named = files.iter().filter(|file| file.path.file_name().eq_ignore_ascii_case(FILE));
        let Some(file) = named.min_by_key(|file| file.path.as_str().len()) else { return Ok(None) };
        let unusable = |why: &str| format!("{} cannot be used: {}.", file.path, visible(why));
        let text = decode(&file.bytes).0;
        let hints: Self = toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let line = before.split('\n').count();
            unusable(&format!("line {line}: {:.300}", error.message().trim()))
        })?;
        let is_a_move = |Lines(lines): &Lines| {
            ["e2", "e4"].iter().all(|square| lines.concat().to_lowercase().contains(square))
        };
        let keys = [&hints.undo, &hints.redo, &hints.save, &hints.load];
        if !hints.form.as_ref().is_none_or(is_a_move) {
            Err(unusable("`move` must show how to go from e2 to e4, as in move = \"E2 E4\""))
        } else if hints.promotion.as_ref().is_some_and(|answers| answers.0.len() != 4) {
            Err(unusable(
                "`promotion` must list the answers for a queen, a rook, a bishop and a knight",
            ))
        } else if keys.into_iter().flatten().any(|lines| lines.0.is_empty()) {
            Err(unusable("a command needs at least one line"))
        } else {
            Ok(Some(hints))
        }
    }
}
