//! Who has marked what, and what is left.

use super::class::{Class, Student};
use crate::report::grouped;
use crate::report::text::{BAD, BOLD, GOOD, NOTICE, PLAIN, Page};
use crate::text::{count, first_few};

const MOST_NAMED: usize = 40;

pub fn status(class: &Class) -> String {
    let (students, marks, mut page) = (&class.students, &class.terms.marks, Page::default());
    let names = |who: &[&Student]| {
        first_few(&Vec::from_iter(who.iter().map(|it| it.entry.label())), MOST_NAMED)
    };
    let graded = students.iter().filter(|it| it.grade.score.is_some()).count();
    let all = count(students.len(), "submission");
    page.say(BOLD, format!("{}: {graded} of {all} with a grade.", class.overview.suite));
    if marks.files.is_empty() {
        page.section(PLAIN, format!("There are no marks in {} yet.", class.folder.0.display()));
    } else {
        page.section(BOLD, "Marked so far:");
    }
    for file in &marks.files {
        let has = |key: &&str, name: &str| file.marks(key).any(|mark| mark.criterion == name);
        let of_criteria = marks.rubric.iter().map(|criterion| {
            let done = file.students().filter(|key| has(key, &criterion.name)).count();
            format!(", {done} on {}", criterion.name)
        });
        let whom = count(file.students().count(), "submission");
        page.item(format!("{}: {whom}{}", file.marker, String::from_iter(of_criteria)));
    }
    let unmarked =
        Vec::from_iter(students.iter().filter_map(|it| Some((it.grade.left_to_mark()?, it))));
    let reasons = students.iter().flat_map(|it| it.attention().map(move |why| (why.clone(), it)));
    let mut is_done = true;
    for (style, title, listed) in
        [(NOTICE, "Left to mark:", unmarked), (BAD, "For a person to look at:", reasons.collect())]
    {
        if !listed.is_empty() {
            page.section(style, title);
            is_done = false;
        }
        for group in grouped(listed, |(why, _)| why.clone()) {
            let who = Vec::from_iter(group.iter().map(|(_, student)| *student));
            page.item(format!("{}: {}", names(&who), group[0].0));
        }
    }
    if is_done {
        page.section(
            GOOD,
            "Nothing is left. Repeat `markwell grade` to write the grades and the feedback.",
        );
    }
    page.finish()
}
