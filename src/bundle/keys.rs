//! The keys that a bundle knows, and what becomes of each. A suite with any other is refused, since
//! it might name a file that the bundle needs, or a secret.

use serde::{Serialize, Serializer};
use toml::{Table, Value};

use crate::stop::Stop;

/// What a bundle does with a key's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Copied as it stands. It names no file and holds no secret.
    Setting,
    /// Names a file or folder that students get, at the top of the bundle.
    HandedOut,
    /// Names a program or folder without which cases cannot be judged.
    Needed,
    /// Names a program or folder that only staff may have.
    Private,
    /// Written anew from the loaded suite, or left out.
    Rewritten,
}

use Role::{HandedOut, Needed, Private, Rewritten, Setting};

/// The keys of one kind of table, in the order in which they are written.
pub type Keys = &'static [(&'static str, Role)];

pub const SUITE: Keys = &[
    ("name", Rewritten),
    ("description", Setting),
    ("reference", Private),
    ("generator", Private),
    ("generates", Setting),
    ("validator", Private),
    ("solutions", Rewritten),
    ("handout", HandedOut),
    ("starter", HandedOut),
    ("support", Needed),
    ("stand_ins", Needed),
    ("cases", Rewritten),
    ("languages", Setting),
    ("language", Setting),
    ("build", Setting),
    ("run", Setting),
    ("readable", Rewritten),
    ("compare", Setting),
    ("ignore_case", Setting),
    ("tolerance", Setting),
    ("checker", Needed),
    ("checker_args", Setting),
    ("interactive", Setting),
    ("referee", Setting),
    ("feed", Setting),
    ("executables", Setting),
    ("reveal", Setting),
    ("limits", Setting),
    ("late", Setting),
    ("class", Setting),
    ("rule", Setting),
    ("rubric", Setting),
    ("mistake", Rewritten),
    ("generated", Rewritten),
    ("group", Rewritten),
    ("case", Rewritten),
    ("tests", Rewritten),
];

pub const GROUP: Keys = &[
    ("name", Rewritten),
    ("points", Rewritten),
    ("bonus", Rewritten),
    ("hidden", Rewritten),
    ("program", Rewritten),
    ("hint", Rewritten),
    ("all_or_nothing", Rewritten),
    ("requires", Rewritten),
];

/// The keys of a case, and of its further runs.
pub const CASE: Keys = &[
    ("name", Setting),
    ("group", Rewritten),
    ("points", Rewritten),
    ("bonus", Rewritten),
    ("hidden", Rewritten),
    ("hint", Setting),
    ("program", Rewritten),
    ("run", Setting),
    ("env", Setting),
    ("setup", Setting),
    ("call", Setting),
    ("returns", Setting),
    ("raises", Setting),
    ("defines", Rewritten),
    ("args", Setting),
    ("stdin", Setting),
    ("stdin_file", Rewritten),
    ("stdout", Setting),
    ("stdout_file", Rewritten),
    ("contains", Setting),
    ("lacks", Setting),
    ("stderr", Setting),
    ("stderr_contains", Setting),
    ("dialogue", Setting),
    ("example", Setting),
    ("exit", Setting),
    ("compare", Setting),
    ("ignore_case", Setting),
    ("tolerance", Setting),
    ("checker", Needed),
    ("checker_args", Setting),
    ("interactive", Setting),
    ("feed", Setting),
    ("repeat", Setting),
    ("judge", Setting),
    ("limits", Setting),
    ("input_file", Rewritten),
    ("output_file", Rewritten),
    ("then", Rewritten),
];

pub const TESTS: Keys = &[
    ("framework", Setting),
    ("files", Rewritten),
    ("run", Setting),
    ("report", Setting),
    ("resume", Setting),
    ("env", Setting),
    ("list", Rewritten),
    ("group", Rewritten),
    ("points", Rewritten),
    ("bonus", Rewritten),
    ("hidden", Rewritten),
    ("hint", Setting),
    ("limits", Setting),
    ("weights", Rewritten),
];

pub const MISTAKE: Keys = &[("solution", Rewritten), ("behaviour", Setting), ("hint", Setting)];

/// The keys of an `input_file` or an `output_file`.
pub const FILE: Keys = &[
    ("name", Setting),
    ("text", Setting),
    ("from", Rewritten),
    ("absent", Setting),
    ("compare", Setting),
];

/// The part of `table` that is copied as it stands.
pub fn settings(table: &Table, keys: Keys) -> Result<Table, Stop> {
    let mut kept = Table::new();
    for (key, value) in table {
        match keys.iter().find(|(known, _)| known == key) {
            Some((_, Setting)) => drop(kept.insert(key.clone(), value.clone())),
            Some(_) => {}
            None => return Err(Stop::Usage(format!("the key `{key}` cannot be bundled"))),
        }
    }
    Ok(kept)
}

/// The tables in the list under `key`.
pub fn tables<'a>(table: &'a Table, key: &str) -> impl Iterator<Item = &'a Table> + use<'a> {
    table.get(key).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_table)
}

/// A table that is written in the order of its keys, and not the alphabet's.
pub struct InOrder(pub Table, pub Keys);

impl Serialize for InOrder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.1.iter().filter_map(|(key, _)| Some((key, self.0.get(*key)?))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_of_a_suite_has_a_role() {
        let schema = crate::suite::schema().to_value();
        let inner = |name: &str| &schema["$defs"][name];
        for (table, keys) in [
            (&schema, SUITE),
            (inner("GroupTable"), GROUP),
            (inner("MistakeTable"), MISTAKE),
            (inner("TestsTable"), TESTS),
            (inner("CaseTable"), CASE),
            (inner("RunTable"), CASE),
            (inner("InputFileTable"), FILE),
            (inner("OutputFileTable"), FILE),
        ] {
            for key in table["properties"].as_object().unwrap().keys() {
                assert!(keys.iter().any(|(known, _)| known == key), "give `{key}` a role here");
            }
        }
    }

    #[test]
    fn a_key_without_a_role_is_refused() {
        let table: Table = "description = 'a'\nanswers = 'b'".parse().unwrap();
        assert!(
            matches!(settings(&table, SUITE), Err(Stop::Usage(why)) if why.contains("`answers`"))
        );
    }
}
