//! `--format github`: the text report for the log, and workflow commands that annotate the commit.

use std::collections::HashSet;

use super::entries::{self, Entry, Status, Subject};
use super::view::View;
use super::{inert, text, words};
use crate::record::{Cause, Change, Explanation, Finding, Record};
use crate::text::count;

const LOG_BYTES: usize = 256 * 1024;
/// GitHub shows no more than this of each level.
const ANNOTATIONS_PER_LEVEL: usize = 10;
/// GitHub cuts a message at 4,096 characters, without a mark.
const MESSAGE_BYTES: usize = 4000;
const PLACES_PER_RULE: usize = 3;

struct Annotation<'a> {
    level: &'static str,
    title: String,
    place: Option<(&'a str, usize)>,
    message: String,
}

pub fn render(view: &View) -> String {
    let log = anstream::adapter::strip_str(&text::render(view)).to_string();
    let mut out = inert::cut(log, LOG_BYTES).trim_end().to_owned() + "\n\n";
    let entries = entries::without_suspects(view);
    let mut seen = HashSet::new();
    // One case stands for all that fail alike, and for all hidden ones with its verdict.
    let news = entries.iter().filter(|entry| match entry.case() {
        Some(case) if case.explanation.is_none() && view.record().blocker.is_some() => false,
        Some(case) => {
            let symptom = case.explanation.as_ref().map(|explanation| explanation.symptom);
            entry.status != Status::Passed && seen.insert((case.verdict, case.bonus, symptom))
        }
        None => true,
    });
    let news = Vec::from_iter(news);
    let shown = Vec::from_iter(news.iter().filter_map(|it| it.case()?.explanation.as_deref()));
    let mut all = suspects(view.record(), &shown);
    all.extend(news.into_iter().flat_map(|entry| annotations(view, entry)));
    let mut summary = entries::headline(view.record());
    summary.extend(entries::notes(view.record()).iter().map(|note| format!("\nNote: {note}")));
    let mut left_out = 0;
    for level in ["error", "warning"] {
        let mut of_level = all.iter().filter(|annotation| annotation.level == level);
        out.extend(of_level.by_ref().take(ANNOTATIONS_PER_LEVEL).map(|each| command(view, each)));
        left_out += of_level.count();
    }
    if left_out > 0 {
        summary += &format!("\n(cut: {})", count(left_out, "more annotation"));
    }
    let title = inert::line(&view.record().suite);
    out + &command(view, &Annotation { level: "notice", title, place: None, message: summary })
}

/// One for each suspect, unless the annotation of a failure `shown` is at its line already.
fn suspects<'a>(record: &'a Record, shown: &[&Explanation]) -> Vec<Annotation<'a>> {
    let mut all = Vec::new();
    for claim in words::claims(record) {
        for suspect in claim.suspects.iter().filter(|it| !it.is_told_by(shown)) {
            let mut lines = vec![claim.message(suspect)];
            if let Some(Change { before, after }) = suspect.change() {
                lines.extend(before.iter().map(|line| format!("- {line}")));
                lines.extend(after.iter().map(|line| format!("+ {line}")));
            }
            // A line of a cell is not that line of the notebook's file.
            let line = if suspect.place.cell.is_some() { 1 } else { suspect.place.line };
            all.push(Annotation {
                level: "error",
                title: "suspect line".to_owned(),
                place: Some((suspect.place.file.as_str(), line)),
                message: inert::lines(&lines.join("\n")),
            });
        }
    }
    all
}

fn annotations<'a>(view: &'a View, entry: &Entry<'a>) -> Vec<Annotation<'a>> {
    let level = match (entry.subject, entry.status) {
        // With a level of their own, rules are not crowded out by cases.
        (Subject::Rule(..) | Subject::Review, _) => "warning",
        (_, Status::Optional | Status::Unjudged) => "warning",
        _ => "error",
    };
    let at = |place, message| Annotation { level, title: entry.label(), place, message };
    let explanation = match entry.subject {
        Subject::Rule(rules, _) => {
            let mut all = Vec::new();
            let findings =
                rules.iter().flat_map(|rule| rule.findings.iter().map(move |f| (rule, f)));
            for (rule, Finding { place, message, .. }) in findings.take(PLACES_PER_RULE) {
                let message = format!("{}\n{message}\n{}", entry.sentence, rule.advice);
                all.push(at(Some((place.file.as_str(), place.line)), inert::lines(&message)));
            }
            return all;
        }
        Subject::Blocker => view.record().blocker.as_ref(),
        Subject::Case(case) => case.explanation.as_deref(),
        Subject::Diagnosis | Subject::Review => None,
    };
    vec![at(explanation.and_then(place), entry.feedback.clone())]
}

/// The innermost frame of a crash, or the place that a compiler's first error begins with.
fn place(explanation: &Explanation) -> Option<(&str, usize)> {
    if let Some(frame) = explanation.frames.first() {
        return Some((&frame.file, frame.line));
    }
    let Cause::DoesNotCompile(Some(error)) = &explanation.cause else { return None };
    error.file.as_deref().zip(error.line)
}

fn command(view: &View, annotation: &Annotation<'_>) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let place = annotation.place.and_then(|(file, line)| {
        let path = inert::line(view.setting.paths.get(file)?);
        Some(format!("file={},line={},", property(&path), line.max(1)))
    });
    let (level, place) = (annotation.level, place.unwrap_or_default());
    let message = data(&inert::cut(annotation.message.clone(), MESSAGE_BYTES));
    format!("::{level} {place}title={}::{message}\n", property(&annotation.title))
}
