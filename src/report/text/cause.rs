//! Why the program is wrong: its mistakes by name, and the smallest input that shows the first.

use super::explanation::{self, Room};
use super::page::{BAD, PLAIN, Page};
use crate::record::{Diagnosis, Record, Smallest};
use crate::report::view::View;
use crate::report::words;
use crate::text::count;

/// Draws each mistake, or else the smallest input alone. `after` is called to end each such part.
pub fn draw(
    page: &mut Page,
    diagnoses: &[Diagnosis],
    smallest: Option<&Smallest>,
    mut after: impl FnMut(&mut Page, Option<&Diagnosis>),
) {
    if let Some(smallest) = smallest
        && diagnoses.is_empty()
    {
        page.say(BAD.bold(), words::smallest(smallest, false));
        explanation::draw(page, &smallest.explanation, Room::Little);
        after(page, None);
    }
    for (index, diagnosis) in diagnoses.iter().enumerate() {
        if index == 0 {
            page.section(BAD.bold(), words::diagnosis(diagnosis));
        } else {
            page.section(BAD.bold(), format!("It also behaves as if {}.", diagnosis.behaviour));
        }
        if let Some(smallest) = smallest
            && index == 0
        {
            page.say(PLAIN, words::smallest(smallest, true));
            explanation::draw(page, &smallest.explanation, Room::Little);
        }
        diagnosis.advice.iter().for_each(|advice| page.say(PLAIN, words::advice(advice)));
        after(page, Some(diagnosis));
    }
}

/// Draws the causes, each with the command that runs it again. `first_failure` is its case's name,
/// and the words for all the cases like it. If the named cases `are_left_out` of the rest of the
/// report, one of them stands in for a smallest input that was not found.
pub fn draw_with_reruns(
    page: &mut Page,
    view: &View,
    first_failure: Option<(&str, String)>,
    are_left_out: bool,
) {
    let record = view.record();
    let mut needs_example = are_left_out && record.smallest.is_none();
    draw(page, &record.diagnoses, record.smallest.as_ref(), |page, diagnosis| {
        if let Some(diagnosis) = diagnosis.filter(|_| needs_example) {
            needs_example = example(page, record, diagnosis).is_none();
        }
        let (sentence, case) = match (diagnosis.map(|each| &each.cases[..]), &first_failure) {
            (None, Some((case, alike))) => {
                (format!("This was cut down from the {alike}. Run it again:"), *case)
            }
            (Some([only]), _) => {
                ("This explains 1 failed case. Run it again:".to_owned(), only.as_str())
            }
            (Some(cases @ [first, ..]), _) => {
                let cases = count(cases.len(), "failed case");
                (format!("This explains {cases}. Run the first again:"), first.as_str())
            }
            _ => return,
        };
        page.say(PLAIN, &sentence);
        explanation::command(page, view, case);
    });
}

/// Draws the first case that `diagnosis` explains, without the advice that has just been given.
fn example(page: &mut Page, record: &Record, diagnosis: &Diagnosis) -> Option<()> {
    let case = record.cases.iter().find(|case| Some(&case.name) == diagnosis.cases.first())?;
    let mut shown = case.explanation.as_deref()?.clone();
    let given = Vec::from_iter(diagnosis.advice.iter().map(words::advice));
    shown.advice.retain(|advice| !given.contains(&words::advice(advice)));
    page.section(PLAIN, words::sentence(&shown.cause));
    page.say(PLAIN, format!("Case \"{}\".", case.name));
    explanation::draw(page, &shown, Room::Little);
    Some(())
}
