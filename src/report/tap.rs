//! `--format tap`: each entry's details as YAML. It declares version 13, since `prove` fails a
//! stream that declares 14, and readers of 14 take both.

use super::entries::{self, Entry, Status, Subject};
use super::view::View;

pub fn render(view: &View) -> String {
    let entries = entries::entries(view);
    let mut lines = vec!["TAP version 13".to_owned(), format!("1..{}", entries.len())];
    for (entry, number) in entries.iter().zip(1..) {
        let (result, directive) = match entry.status {
            Status::Passed => ("ok", ""),
            Status::Failed | Status::Fault => ("not ok", ""),
            Status::Optional => ("not ok", " # TODO extra credit"),
            Status::Unjudged => ("ok", " # SKIP marked for review"),
        };
        let name = entry.name.replace('\\', "\\\\").replace('#', "\\#");
        lines.push(format!("{result} {number} - {name}{directive}"));
        lines.push("  ---".to_owned());
        lines.extend(details(entry).into_iter().map(|line| format!("  {line}")));
        lines.push("  ...".to_owned());
    }
    lines.extend(entries::notes(view.record()).into_iter().map(|note| format!("# Note: {note}")));
    lines.push(format!("# {}\n", entries::headline(view.record())));
    lines.join("\n")
}

fn details(entry: &Entry<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    match entry.subject {
        Subject::Case(case) => {
            lines.push(format!("verdict: {}", case.verdict));
            lines.extend(case.score().map(|score| format!("score: {score}")));
            lines.push(format!("max_score: {}", case.max_score));
            lines.extend(case.bonus.then(|| "bonus: true".to_owned()));
            lines.extend(case.hidden.then(|| "hidden: true".to_owned()));
        }
        Subject::Rule(_, lost) => lines.push(format!("deduction: {lost}")),
        _ => {}
    }
    if !entry.sentence.is_empty() {
        lines.push(format!("message: {}", quoted(&entry.sentence)));
    }
    // In a block of text, a student's line of `...` would end the YAML for many harnesses.
    if entry.feedback != entry.sentence {
        lines.push("feedback:".to_owned());
        lines.extend(entry.feedback.lines().map(|line| format!("  - {}", quoted(line))));
    }
    lines
}

/// Quotes one line, which must have no control characters, for YAML.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}
