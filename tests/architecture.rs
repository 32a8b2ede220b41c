//! Holds the source to what `docs/architecture.md` says of it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex::Regex;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const PAGE: &str = include_str!("../docs/architecture.md");

/// Each source file's module path, such as `["judge", "runs"]`, and its code without tests or comments.
fn sources() -> BTreeMap<Vec<String>, String> {
    let mut sources = BTreeMap::new();
    let tests_start = Regex::new(r"#\[cfg\(test\)\]\n(mod tests \{|impl )").unwrap();
    for entry in walkdir::WalkDir::new(Path::new(ROOT).join("src")) {
        let entry = entry.unwrap();
        let Some(name) = entry.relative_path().to_str().unwrap().strip_suffix(".rs") else {
            continue;
        };
        if name.contains("tests") || ["lib", "main"].contains(&name) {
            continue;
        }
        let text = fs::read_to_string(entry.path()).unwrap();
        let lines = tests_start.split(&text).next().unwrap().lines();
        let code: Vec<&str> = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        let module = name.trim_end_matches("/mod").split('/').map(str::to_owned).collect();
        sources.insert(module, code.join("\n"));
    }
    assert!(sources.len() > 100);
    sources
}

/// The first group of each match.
fn found(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|it| it[1].to_owned()).collect()
}

#[test]
fn every_module_has_a_layer_and_imports_only_from_below() {
    let table = PAGE.split("## Layers").nth(1).unwrap().split("\n## ").next().unwrap();
    let layers = found(r"`(\w+)`", &found(r"(?m)^\|([^|]*)\|", table).concat());
    let sources = sources();
    let modules: BTreeSet<&String> = sources.keys().map(|module| &module[0]).collect();
    assert_eq!(modules, layers.iter().collect());
    let depth = |module: &String| layers.iter().position(|each| each == module).unwrap();
    for (module, code) in &sources {
        for used in found(r"\bcrate::(\w+)", code) {
            assert!(depth(&used) >= depth(&module[0]), "{module:?} imports {used}");
        }
    }
}

#[test]
fn the_files_between_a_suite_and_a_record_import_each_other_without_a_cycle() {
    let sources = sources();
    for module in ["suite", "project", "sandbox", "build", "judge", "explain", "record", "compare"]
    {
        let files = sources.iter().filter(|(path, _)| path.len() == 2 && path[0] == module);
        let mut uses: BTreeMap<&String, Vec<String>> = BTreeMap::new();
        for (path, code) in files {
            let used = found(r"(\w+)", &found(r"super::(\{[^}]*\}|\w+)", code).join(" "));
            // A name that is no file would come from `mod.rs`, which imports every file.
            let is_file = |name: &String| sources.contains_key(&vec![module.into(), name.clone()]);
            assert!(used.iter().all(is_file), "{path:?} imports from its mod.rs: {used:?}");
            uses.insert(&path[1], used);
        }
        assert!(uses.len() > 1, "{module}");
        while let Some((leaf, _)) =
            uses.iter().find(|(_, used)| !used.iter().any(|it| uses.contains_key(it)))
        {
            uses.remove(*leaf);
        }
        assert!(uses.is_empty(), "these files of {module} are in or above a cycle: {uses:?}");
    }
}

#[test]
fn only_the_runner_knows_the_operating_system() {
    let system = Regex::new(r"\blibc::|\brustix::|std::os::|target_os").unwrap();
    let knowing = sources().into_iter().filter(|(_, code)| system.is_match(code));
    let modules: BTreeSet<String> = knowing.map(|(module, _)| module[0].clone()).collect();
    assert_eq!(Vec::from_iter(modules), ["runner"]);
}

#[test]
fn every_path_and_type_that_the_page_names_exists() {
    let paths = found(r"`(src/[^`]+)`", PAGE);
    let names = found(r"`([A-Z]\w+(?:::\w+)?)`", PAGE);
    assert!(!paths.is_empty() && !names.is_empty());
    for path in paths {
        assert!(Path::new(ROOT).join(&path).exists(), "{path}");
    }
    let code: String = sources().into_values().collect();
    let words: BTreeSet<&str> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    for name in names {
        assert!(name.split("::").all(|part| words.contains(part)), "{name}");
    }
}
