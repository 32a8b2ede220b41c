//! No text, and no damage to a valid suite, panics the loader or the rendering of its error.

use std::fs;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use tempfile::TempDir;

use super::{Suite, SuiteError, load};
use crate::seeded::seeded;

const SUITE: &str = r#"name = "café"
reference = "builtin:sokoban"
cases = "more"
languages = ["c", "python"]
build = ["cc", "sum.c"]
run = "a.out"
compare = "tokens"
tolerance = 1e-6
[language.c]
flags = ["-Wall"]
[limits]
time = "2s"
memory = "256MiB"
output = "1MiB"
processes = 4
[[group]]
name = "sums"
points = 10
[[rule]]
id = "header-comment"
deduct = 2.5
fields = ["Name"]
[[case]]
name = "語 and 語"
group = "sums"
args = ["-v"]
stdin_file = "data"
stdout = '\d+'
example = "3"
compare = "regex"
ignore_case = true
exit = 1
points = 2
[[case.input_file]]
name = "in"
from = "data"
[[case.output_file]]
name = "out"
text = "3"
"#;

const CASES: &str = r#"group = "sums"
[[case]]
name = "from a file"
stdin = """
1 2
"""
stdout_file = "data"
bonus = true
limits = { wall = "1min" }
[[case]]
name = "unblessed"
hidden = true
"#;

/// Each is valid TOML, and wrong or extreme for most keys.
const VALUES: [&str; 24] = [
    "0",
    "-1",
    "1e308",
    "1e-320",
    "nan",
    "-inf",
    "9223372036854775807",
    "true",
    "1979-05-27",
    "[]",
    "[[]]",
    "['']",
    "{}",
    "[{}]",
    "''",
    "'.'",
    "'more'",
    "'sums'",
    "'builtin:'",
    "'(a{999}){999}'",
    "'99999999999999999999GiB'",
    "'0.0000001ms'",
    r#""\u0000\u001b[2J\u009b\u202e""#,
    "'''\n語\n'''",
];

/// No slash, so that a damaged path cannot lead the loader out of the test's folder.
const SCRAP: &str =
    "[\\[\\]{}=,.#'\"\\\\ \t\r\n\0\x1b\u{85}\u{a0}\u{301}\u{feff}“é語😀a-z0-9]{0,6}";

#[derive(Clone, Debug)]
enum Damage {
    Value(&'static str),
    DropLine,
    CopyLine(Index),
    Splice { at: Index, removed: usize, inserted: String },
    Stretch(String),
    Truncate,
}

impl Damage {
    fn apply(&self, lines: &mut Vec<String>, place: Index) {
        let line = place.index(lines.len());
        match self {
            Self::Value(value) => {
                let key = lines[line].split('=').next().unwrap_or_default();
                lines[line] = format!("{key}= {value}");
            }
            Self::DropLine => lines[line].clear(),
            Self::CopyLine(to) => lines.insert(to.index(lines.len()), lines[line].clone()),
            Self::Splice { at, removed, inserted } => {
                let mut characters: Vec<char> = lines[line].chars().collect();
                let start = at.index(characters.len() + 1);
                characters.splice(start..characters.len().min(start + removed), inserted.chars());
                lines[line] = characters.into_iter().collect();
            }
            Self::Stretch(scrap) => {
                lines[line] = lines[line].replacen('"', &format!("\"{}", scrap.repeat(60)), 1);
            }
            Self::Truncate => lines.truncate(line + 1),
        }
    }
}

fn damaged(valid: &'static str) -> impl Strategy<Value = String> {
    let damage = prop_oneof![
        6 => select(&VALUES[..]).prop_map(Damage::Value),
        2 => Just(Damage::DropLine),
        2 => any::<Index>().prop_map(Damage::CopyLine),
        4 => (any::<Index>(), 0..4_usize, SCRAP)
            .prop_map(|(at, removed, inserted)| Damage::Splice { at, removed, inserted }),
        2 => SCRAP.prop_map(Damage::Stretch),
        1 => Just(Damage::Truncate),
    ];
    prop::collection::vec((damage, any::<Index>()), 1..4).prop_map(move |damages| {
        let mut lines: Vec<String> = valid.lines().map(str::to_owned).collect();
        damages.iter().for_each(|(damage, place)| damage.apply(&mut lines, *place));
        lines.join("\n")
    })
}

fn load_files(suite: &[u8], cases: &[u8], data: &[u8]) -> Result<Suite, SuiteError> {
    let outer = TempDir::new().unwrap();
    let folder = outer.path().join("suite");
    fs::create_dir_all(folder.join("more")).unwrap();
    for (name, bytes) in
        [("suite.toml", suite), ("more/cases.toml", cases), ("data", data), ("more/data", data)]
    {
        fs::write(folder.join(name), bytes).unwrap();
    }
    load(&folder)
}

#[track_caller]
fn assert_usable_or_explained(loaded: Result<Suite, SuiteError>) {
    match loaded {
        Ok(suite) => assert!(!suite.select(&[]).unwrap().is_empty()),
        Err(error) => {
            let shown = anstream::adapter::strip_str(&error.render()).to_string();
            assert!(shown.starts_with("error: "), "{shown}");
            assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
        }
    }
}

#[test]
fn the_undamaged_suite_loads() {
    let loaded = load_files(SUITE.as_bytes(), CASES.as_bytes(), b"3\n");
    assert_eq!(loaded.map(|suite| suite.cases.len()).map_err(|error| error.render()), Ok(3));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_bytes_are_loaded_or_explained(
        mark in select(vec![&b""[..], b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff"]),
        rest in prop::collection::vec(any::<u8>(), 0..200),
    ) {
        let bytes = [mark, &rest].concat();
        assert_usable_or_explained(load_files(&bytes, b"", b""));
        assert_usable_or_explained(load_files(SUITE.as_bytes(), CASES.as_bytes(), &bytes));
    }

    #[test]
    fn any_text_is_loaded_or_explained(scraps in prop::collection::vec(SCRAP, 0..60)) {
        assert_usable_or_explained(load_files(scraps.concat().as_bytes(), b"", b""));
    }

    #[test]
    fn a_damaged_suite_is_loaded_or_explained(suite in damaged(SUITE)) {
        assert_usable_or_explained(load_files(suite.as_bytes(), CASES.as_bytes(), b"3\n"));
    }

    #[test]
    fn a_damaged_file_of_cases_is_loaded_or_explained(cases in damaged(CASES)) {
        assert_usable_or_explained(load_files(SUITE.as_bytes(), cases.as_bytes(), b"3\n"));
    }
}

#[test]
fn a_cases_time_keeps_the_suites_wall_unless_it_needs_more() {
    let folder = TempDir::new().unwrap();
    for (top, time, seconds) in
        [("limits.wall = '30s'", 1, 30), ("limits.wall = '30s'", 40, 81), ("", 1, 3)]
    {
        let text = format!("{top}\n[[case]]\nname = 'a'\nlimits.time = '{time}s'");
        fs::write(folder.path().join("suite.toml"), text).unwrap();
        assert_eq!(load(folder.path()).unwrap().cases[0].limits.wall.as_secs(), seconds);
    }
}
