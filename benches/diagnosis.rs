//! How often `fuzz` finds, shrinks and names the bugs in real C and Java programs.
//!
//! `cargo bench --bench diagnosis [-- ASSIGNMENT...]`. The programs of `later.toml` were written after
//! the catalogues, without sight of them.

#[path = "../tests/assignments/variants.rs"]
mod variants;

use std::collections::BTreeMap;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;
use variants::{ASSIGNMENTS, Variant, fixtures, names_in};

#[derive(Default)]
struct Tally {
    programs: usize,
    found: usize,
    /// Those whose every bug has a name in the catalogue.
    nameable: usize,
    named: usize,
    misnamed: usize,
}

fn fuzz(assignment: &str, variant: &Variant, runs: usize) -> (Value, f64) {
    let folder = tempfile::tempdir().expect("a scratch folder");
    variant.write(assignment, folder.path());
    let mut command = Command::new(env!("CARGO_BIN_EXE_markwell"));
    command
        .args(["fuzz", assignment, "--format=json", &format!("--runs={runs}")])
        .arg(folder.path());
    let start = Instant::now();
    let output = command.output().expect("markwell starts");
    let report = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| {
        panic!("{}: {}", variant.name, String::from_utf8_lossy(&output.stderr))
    });
    (report, start.elapsed().as_secs_f64())
}

fn main() {
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let mut tallies: BTreeMap<(&str, &str), Tally> = BTreeMap::new();
    let (mut slowest, mut most_moves, mut alarms) = (0.0_f64, 0, 0);
    // `chess-any-layout` has the mistakes of `chess`, and no variants of its own.
    for (assignment, ..) in ASSIGNMENTS.into_iter().filter(|each| each.0 != "chess-any-layout") {
        if !chosen.is_empty() && !chosen.iter().any(|name| name == assignment) {
            continue;
        }
        let (mut right, mut wrong) = (vec![Variant::default()], Vec::new());
        for file in ["variants", "later"] {
            let fixtures = fixtures(assignment, file);
            right.extend(fixtures.right);
            wrong.extend(
                fixtures
                    .wrong
                    .into_iter()
                    .filter(Variant::misbehaves)
                    .map(|variant| (file, variant)),
            );
        }
        for (file, variant) in wrong {
            let (report, seconds) = fuzz(assignment, &variant, 500);
            let (names, bugs) = (names_in(&report), variant.bug_count());
            let tally =
                tallies.entry((if bugs == 1 { "one bug" } else { "several" }, file)).or_default();
            let (is_found, is_nameable) =
                (!report["failure"].is_null(), variant.mistakes.len() >= bugs);
            tally.programs += 1;
            tally.found += usize::from(is_found);
            tally.nameable += usize::from(is_nameable);
            tally.named += usize::from(is_nameable && names == variant.mistakes);
            tally.misnamed += usize::from(!names.is_subset(&variant.mistakes));
            if assignment == "sokoban" && bugs == 1 {
                let numbers =
                    report["failure"]["stdin"].as_str().unwrap_or_default().split_whitespace();
                (slowest, most_moves) =
                    (slowest.max(seconds), most_moves.max(numbers.count().saturating_sub(10)));
            }
            if !is_found || !is_nameable || names != variant.mistakes {
                let outcome =
                    if is_found { format!("named {names:?}") } else { "NOT FOUND".to_owned() };
                println!(
                    "{assignment} {file} {}: {outcome}, has {:?}",
                    variant.name, variant.mistakes
                );
            }
        }
        let runs = if ["sokoban", "chess"].contains(&assignment) { 3000 } else { 300 };
        let raised = right
            .iter()
            .filter(|style| !fuzz(assignment, style, runs).0["failure"].is_null())
            .count();
        println!(
            "{assignment}: {raised} alarms from {} right programs, {runs} runs each\n",
            right.len()
        );
        alarms += raised;
    }
    println!(
        "{:16}{:>9}{:>7}{:>11}{:>7}{:>10}",
        "", "programs", "found", "has a name", "named", "misnamed"
    );
    for ((bugs, file), Tally { programs, found, nameable, named, misnamed }) in tallies {
        println!(
            "{:16}{programs:>9}{found:>7}{nameable:>11}{named:>7}{misnamed:>10}",
            format!("{bugs}, {file}")
        );
    }
    println!("\nSokoban: at most {slowest:.2} s and {most_moves} moves. False alarms: {alarms}.");
}
