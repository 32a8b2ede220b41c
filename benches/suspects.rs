//! How often `check` points at the right line, in C and Java programs with one bug edited in.
//!
//! `cargo bench --bench suspects [-- ASSIGNMENT...]`

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/assignments/variants.rs"]
mod variants;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use serde_json::Value;
use similar::{DiffTag, TextDiff};
use variants::{ASSIGNMENTS, Variant, fixtures};

#[derive(Default)]
struct Tally {
    right: usize,
    /// The first suspect is an edit that mends the program on another line.
    mended_elsewhere: usize,
    /// It is another line for which there is other evidence, such as a crash.
    seen_elsewhere: usize,
    seconds: Vec<f64>,
}

/// The lines in which the files of `wrong` differ from those of `right`. Where some were only taken
/// out, the two beside the gap count.
fn changed_lines(right: &Path, wrong: &Path) -> BTreeSet<(String, u64)> {
    let mut lines = BTreeSet::new();
    for file in fs::read_dir(wrong).into_iter().flatten().flatten() {
        let name = file.file_name();
        let [old, new] =
            [right, wrong].map(|it| fs::read_to_string(it.join(&name)).unwrap_or_default());
        for step in
            TextDiff::from_lines(&old, &new).ops().iter().filter(|it| it.tag() != DiffTag::Equal)
        {
            let own = step.new_range();
            let first = own.start + usize::from(!own.is_empty());
            let all = first..=own.end.max(own.start + 1);
            lines.extend(all.map(|line| (name.to_string_lossy().into_owned(), line as u64)));
        }
    }
    lines
}

fn measure(assignment: &str, variant: &Variant, tally: &mut Tally) {
    let [right, wrong] = [&variant.unedited(), variant].map(|it| {
        let folder = tempfile::tempdir().expect("a scratch folder");
        it.write(assignment, folder.path());
        folder
    });
    let mut command = Command::new(env!("CARGO_BIN_EXE_markwell"));
    command.args(["check", assignment, "--format=json"]).arg(wrong.path());
    let start = Instant::now();
    let output = command.output().expect("markwell starts");
    tally.seconds.push(start.elapsed().as_secs_f64());
    let report: Value = serde_json::from_slice(&output.stdout).expect("a report");
    let first = &report["suspects"][0];
    let Some((file, line)) = first["file"].as_str().zip(first["line"].as_u64()) else { return };
    if changed_lines(right.path(), wrong.path()).contains(&(file.to_owned(), line)) {
        tally.right += 1;
        return;
    }
    println!("{assignment} {}: {} at {file}:{line}", variant.name, first["evidence"]);
    match first["evidence"].as_str() {
        Some("edit") => tally.mended_elsewhere += 1,
        _ => tally.seen_elsewhere += 1,
    }
}

fn main() {
    let chosen = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let mut rows = Vec::new();
    // `chess-any-layout` has no variants of its own.
    for (assignment, ..) in ASSIGNMENTS.into_iter().filter(|each| each.0 != "chess-any-layout") {
        if !chosen.is_empty() && !chosen.iter().any(|name| name == assignment) {
            continue;
        }
        let mut tally = Tally::default();
        let all =
            ["variants", "later"].into_iter().flat_map(|file| fixtures(assignment, file).wrong);
        for variant in all.filter(|it| it.misbehaves() && it.bug_count() == 1) {
            measure(assignment, &variant, &mut tally);
        }
        let Tally { right, mended_elsewhere, seen_elsewhere, mut seconds } = tally;
        seconds.sort_by(f64::total_cmp);
        let (programs, median) = (seconds.len(), seconds[seconds.len() / 2]);
        rows.push(format!("| `{assignment}` | {programs} | {right} | {mended_elsewhere} | {seen_elsewhere} | {median:.1} s |"));
    }
    println!(
        "\n| Assignment | Programs | The right line | An edit elsewhere | Other evidence elsewhere | Median check |"
    );
    println!("|---|---|---|---|---|---|\n{}", rows.join("\n"));
}
