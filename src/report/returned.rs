//! What a student of a class gets back beyond their record, and all of it as plain text.

use super::entries::{self, Entry, Status, Subject};
use super::view::View;
use super::{alike, words};
use crate::gradebook::Grade;
use crate::gradebook::marks::Remark;
use crate::lang::notebook;
use crate::model::{File, Points};
use crate::record::Record;
use crate::text::{visible, visible_lines};

/// Whose feedback it is, and what happened to their score after the cases were run.
pub struct Student<'a> {
    pub name: &'a str,
    pub grade: &'a Grade,
    /// The grade and its maximum, as the gradebook has them.
    pub recorded: Option<(Points, Points)>,
    /// The files to show, of which there are none unless the class is marked by hand.
    pub files: &'a [File],
}

impl Student<'_> {
    /// The steps from the program's score to the grade, unless those are the same.
    pub fn steps(&self, view: &View) -> Vec<String> {
        let (Grade { explanations, score, out_of, .. }, record) = (self.grade, view.record());
        let mut steps = explanations.clone();
        if let Some((score, (scaled, most))) = score
            .zip(self.recorded)
            .filter(|(score, recorded)| *recorded != (score.rounded(), *out_of))
        {
            steps.push(format!("In the gradebook, {score} / {out_of} is {scaled} / {most}."));
        }
        scored(record).filter(|_| !steps.is_empty()).into_iter().chain(steps).collect()
    }
}

fn scored(record: &Record) -> Option<String> {
    record.score().map(|it| format!("Your program scored {it} / {}.", record.max_score()))
}

/// A few sentences on the program, for where there is no room for a report.
pub fn gist(view: &View) -> Vec<String> {
    let record = view.record();
    let mut gist = Vec::from_iter(scored(record));
    gist.extend(record.blocker.iter().map(|it| words::sentence(&it.cause)));
    gist.extend(record.diagnoses.iter().map(words::diagnosis));
    let failures = alike::failures(view, |case| !case.bonus);
    gist.extend(failures.first().map(|first| {
        format!("Case \"{}\": {}", first.cases[0].name, words::sentence(&first.explanation.cause))
    }));
    gist.extend(words::claims(record).into_iter().map(|claim| claim.sentence));
    gist.extend(record.broken_rules().map(|rule| format!("Broken rule: {}", rule.statement)));
    gist.dedup();
    gist.iter().map(|sentence| entries::sentence(sentence)).collect()
}

/// The page's contents, for an LMS that hands back only text.
pub fn plain(view: &View, student: &Student<'_>) -> String {
    let grade = student.recorded.map(|(score, most)| format!("{score} / {most}"));
    let mut lines = vec![
        format!("Feedback on {} for {}", view.record().suite, student.name),
        format!("Grade: {}", grade.as_deref().unwrap_or("none yet")),
    ];
    let marking = &student.grade.marking;
    for part in [student.steps(view), marking.lines()].into_iter().filter(|it| !it.is_empty()) {
        lines.extend([String::new()].into_iter().chain(part));
    }
    let mut all = String::from_iter(lines.iter().map(|line| visible(line) + "\n"));
    all += &of_program(view, student.grade.is_settled);
    for file in student.files {
        let is_here = |it: &&Remark| {
            !it.is_stale && it.mark.line.is_some() && it.mark.file == file.path.as_str()
        };
        let remarks = Vec::from_iter(marking.remarks.iter().filter(is_here));
        if remarks.is_empty() {
            continue;
        }
        all += &format!("\n{}, with the comments:\n", visible(file.path.as_str()));
        for (line, number) in visible_lines(notebook::as_read(file).as_bytes()).zip(1..) {
            all += &format!("{number:>5}  {line}\n");
            for remark in remarks.iter().filter(|it| it.mark.line == Some(number)) {
                all += &format!("  >>>  {}\n", visible(remark.in_brief()));
            }
        }
    }
    all
}

/// One of each kind of failure, and then the scores.
fn of_program(view: &View, is_settled: bool) -> String {
    let (record, failures) = (view.record(), alike::failures(view, |_| true));
    let mut text = String::new();
    for entry @ Entry { feedback, .. } in &entries::entries(view) {
        let like_it = match entry.case() {
            Some(case) => {
                failures.iter().find(|it| it.cases[0].name == case.name).map(|it| it.cases.len())
            }
            None if is_settled && matches!(entry.subject, Subject::Review) => None,
            None => Some(1),
        };
        if let Some(cases) = like_it.filter(|_| entry.status != Status::Passed) {
            text += &format!("\n--- {}{}\n{feedback}\n", entry.label(), words::more_like_it(cases));
        }
    }
    text.extend(entries::notes(record).iter().map(|note| format!("\nNote: {note}\n")));
    text += "\n--- cases\n";
    for case in &record.cases {
        let (name, marks) = (visible(&case.name), words::marks(case.hidden, case.bonus));
        let score = case.score().map_or_else(|| "?".to_owned(), |score| score.to_string());
        text += &format!("{name}{marks}: {}, {score} / {}\n", case.verdict, case.max_score);
    }
    text.extend(scored(record).map(|sentence| sentence + "\n"));
    text
}
