//! What `audit` found, the worst first.

use super::spare::spare;
use super::trial::{Audit, Wrong};
use crate::report::text::{BAD, BOLD, GOOD, PLAIN, Page};
use crate::suite::{self, Case, Suite};
use crate::text::count;

const SPARE_CASES_SHOWN: usize = 5;

pub fn text(audit: &Audit, suite: &Suite, is_verbose: bool) -> String {
    let mut page = Page::default();
    let (through, stopped): (Vec<&Wrong>, Vec<&Wrong>) =
        audit.wrong.iter().partition(|each| each.gets_through());
    let wrong = count(audit.wrong.len(), "wrong program");
    match through.len() {
        _ if audit.wrong.is_empty() => page.say(BOLD, "There is no wrong program to try."),
        0 => page.say(GOOD.bold(), format!("The cases stop {} of {wrong}.", stopped.len())),
        1 => page.say(BAD.bold(), format!("1 of {wrong} gets through.")),
        number => page.say(BAD.bold(), format!("{number} of {wrong} get through.")),
    }
    if audit.right > 0 && audit.faults.is_empty() {
        let solutions = count(audit.right, "right solution");
        page.say(PLAIN, format!("They pass {} of {solutions}.", audit.right));
    }
    for fault in &audit.faults {
        page.section(BAD, fault);
    }
    through.iter().for_each(|wrong| offer(&mut page, wrong));
    if is_verbose && !stopped.is_empty() {
        page.section(BOLD, "Stopped:");
        stopped.iter().for_each(|wrong| page.item(stopper(wrong, &suite.cases)));
    }
    let spare = spare(&suite.cases, &audit.wrong);
    if !spare.is_empty() && !audit.wrong.is_empty() {
        let cases = count(spare.len(), "case");
        page.section(BOLD, format!("Against these programs, {cases} would not be missed:"));
        let shown = if is_verbose { spare.len() } else { SPARE_CASES_SHOWN };
        for (case, why) in spare.iter().take(shown) {
            page.item(format!("\"{}\" {why}.", case.name));
        }
        if spare.len() > shown {
            page.item(format!("And {} more, which --verbose lists.", spare.len() - shown));
        }
    }
    page.finish()
}

fn offer(page: &mut Page, wrong: &Wrong) {
    page.gap();
    let toml = wrong.offer.as_ref().and_then(|case| {
        suite::to_toml(case, &format!("stops {}", wrong.name.rsplit('/').next()?)).ok()
    });
    let Some(toml) = toml else {
        let remedy = "No generated input stops it, so write a case that does.";
        return page.say(BAD, format!("{} gets through. {remedy}", wrong.name));
    };
    // A comment, and nothing indented or wrapped, so that all the offers can be pasted at once.
    page.line(&[(BAD, &format!("# {} gets through. This stops it:", wrong.name))]);
    toml.lines().for_each(|line| page.line(&[(PLAIN, line)]));
}

fn stopper(wrong: &Wrong, cases: &[Case]) -> String {
    let size = |case: &&Case| case.inputs().map(|input| input.stdin.len()).sum::<usize>();
    let Some(smallest) = wrong.stopped_by.iter().map(|index| &cases[*index]).min_by_key(size)
    else {
        return format!("{}, by a source rule.", wrong.name);
    };
    let cases = count(wrong.stopped_by.len(), "case");
    format!("{}, by {cases}; the smallest is \"{}\".", wrong.name, smallest.name)
}
