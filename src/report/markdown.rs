//! `--format markdown`, in GitHub's dialect. Students' text is escaped, or stands in a code block.

use super::entries::{self, Entry, Status, Subject};
use super::view::View;
use super::{alike, inert, words};
use crate::model::{Points, Verdict};
use crate::record::Record;
use crate::text::count;

/// With the notes, these stay under the 65,536 characters of a comment on GitHub.
const EXPLANATION_BYTES: usize = 28_000;
const TABLE_BYTES: usize = 24_000;
const NOTE_BYTES: usize = 8_000;
/// Further failures are folded away.
const OPEN_FAILURES: usize = 2;

pub fn render(view: &View) -> String {
    let (record, entries) = (view.record(), entries::entries(view));
    let passed = record.cases.iter().filter(|case| case.verdict == Verdict::Passed).count();
    let notes = entries::notes(record).into_iter().map(|n| format!("Note: {}\n\n", escaped(&n)));
    [
        format!("## {}\n\n", escaped(&inert::line(&record.suite))),
        format!("**{}.** ", entries::headline(record)),
        format!("{passed} of {} passed.\n\n", count(record.cases.len(), "case")),
        fitting(explanations(&entries), EXPLANATION_BYTES, "explanation"),
        fitting(notes.collect(), NOTE_BYTES, "note"),
        table(record, &entries),
    ]
    .concat()
}

/// As many of `parts` as fit, and how many did not.
fn fitting(parts: Vec<String>, mut room: usize, noun: &str) -> String {
    let (mut text, mut left_out) = (String::new(), 0);
    for part in parts {
        match room.checked_sub(part.len()) {
            Some(rest) => (room, text) = (rest, text + &part),
            None => left_out += 1,
        }
    }
    if left_out > 0 {
        text += &format!("\n*(cut: {})*\n\n", count(left_out, &format!("more {noun}")));
    }
    text
}

/// What concerns the whole submission, and then one case for each kind of failure.
fn explanations(entries: &[Entry<'_>]) -> Vec<String> {
    let heading = |entry: &Entry<'_>| {
        let mut title = escaped(&entry.name);
        title[..1].make_ascii_uppercase();
        format!("### {title}\n\n{}", fenced(&entry.feedback))
    };
    let mut parts: Vec<String> =
        entries.iter().filter(|it| it.case().is_none()).map(heading).collect();
    let symptom = |entry: &Entry<'_>| {
        let case = entry.case()?;
        Some((case.verdict, case.bonus, case.explanation.as_ref()?.symptom))
    };
    let mut kinds =
        alike::grouped(entries.iter().filter(|it| symptom(it).is_some()), |it| symptom(it));
    kinds.sort_by_key(|it| (it[0].status != Status::Fault, it[0].status == Status::Optional));
    for (index, entries) in kinds.iter().enumerate() {
        let (entry, others) = (entries[0], words::more_like_it(entries.len()));
        let title = format!("Case \"{}\"{others}", entry.label());
        parts.push(if index < OPEN_FAILURES && entry.status != Status::Optional {
            format!("### {}\n\n{}", escaped(&title), fenced(&entry.feedback))
        } else {
            let title = title.replace('&', "&amp;").replace('<', "&lt;");
            let body = fenced(&entry.feedback);
            format!("<details><summary>{title}</summary>\n\n{body}</details>\n\n")
        });
    }
    parts
}

fn table(record: &Record, entries: &[Entry<'_>]) -> String {
    let row = |entry: &Entry<'_>| {
        let (result, points) = match entry.subject {
            Subject::Case(case) => {
                let score = case.score().map_or_else(|| "?".to_owned(), |score| score.to_string());
                (case.verdict.to_string(), format!("{score} / {}", case.max_score))
            }
            Subject::Rule(_, Points::ZERO) => ("broken".into(), String::new()),
            Subject::Rule(_, lost) => ("broken".into(), format!("-{lost}")),
            _ => return None,
        };
        let stress = if entry.status == Status::Failed { "**" } else { "" };
        Some(format!("| {} | {stress}{result}{stress} | {points} |\n", escaped(&entry.label())))
    };
    let mut entries: Vec<&Entry<'_>> = entries.iter().collect();
    let rows = |entries: &[&Entry<'_>]| entries.iter().filter_map(|e| row(e)).collect::<Vec<_>>();
    // If rows must be cut, then those of passed cases.
    if rows(&entries).concat().len() > TABLE_BYTES {
        entries.sort_by_key(|entry| (entry.case().is_some(), entry.status == Status::Passed));
    }
    let rows = fitting(rows(&entries), TABLE_BYTES, "row");
    let table = format!("| Case | Verdict | Points |\n|---|---|--:|\n{rows}");
    if record.cases.len() <= 20 {
        return table;
    }
    format!("<details><summary>All {} cases</summary>\n\n{table}\n</details>\n", record.cases.len())
}

/// One line of text that follows other words, or stands in a heading or a table's cell.
fn escaped(text: &str) -> String {
    let word = |word: &str| {
        // No escape keeps GitHub from making a link of an address or a mention.
        if word.contains('@') && !word.contains(['`', '|']) {
            return format!("`{word}`");
        }
        let is_link = word.contains("://") || word.to_lowercase().contains("www.");
        let mut out = String::new();
        for c in word.chars() {
            if "\\`*_[]<>&|~#$".contains(c) || (is_link && ":.".contains(c)) {
                out.push('\\');
            }
            out.push(c);
        }
        out
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

/// A code block whose fence is longer than any run of backticks inside it.
fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}\n\n")
}
