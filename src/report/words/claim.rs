//! What is claimed of the suspects, which is never more than was checked.

use std::slice;

use super::suspect::mistake_at;
use crate::record::{CaseResult, Evidence, Record, Repair, SourceLine, Suspect};
use crate::text::{count, listed};

/// One statement about some lines: all the edits of a repair, or else one suspect.
pub struct Claim<'a> {
    /// This goes before the lines.
    pub sentence: String,
    /// There is always at least one.
    pub suspects: &'a [Suspect],
    /// How far a repair was checked. This goes after the lines.
    pub footnote: Option<String>,
}

pub fn claims(record: &Record) -> Vec<Claim<'_>> {
    let (suspects, repair) = (&record.suspects[..], record.repair.as_ref());
    let Some(repair) = repair.filter(|_| !suspects.is_empty()) else {
        let alone = |suspect| Claim {
            sentence: look_at(suspect, &evidence(suspect)),
            suspects: slice::from_ref(suspect),
            footnote: None,
        };
        return suspects.iter().map(alone).collect();
    };
    let cases = cases(record, repair);
    let sentence = match suspects {
        [only] => {
            let place = mistake_at(only).place;
            look_at(only, &format!("One small change to {place} makes {cases} pass."))
        }
        _ => {
            let (changes, places) = (spelled(suspects.len(), "small change"), places(suspects));
            format!("{}, at {places}, make {cases} pass.", capitalised(&changes))
        }
    };
    let mut footnote = match repair.fresh_inputs {
        0 => "No other input was tried, so test it further yourself.".to_owned(),
        inputs => format!(
            "The changed program also agrees with the reference on {}.",
            count(inputs, "new input")
        ),
    };
    footnote.extend(distance(record).map(|it| format!(" {}.", capitalised(&it))));
    vec![Claim { sentence, suspects, footnote: Some(footnote) }]
}

impl<'a> Claim<'a> {
    /// Its suspects as they stand in the code.
    pub fn in_order(&self) -> Vec<&'a Suspect> {
        in_order(self.suspects)
    }

    /// All that is said of one of its suspects, for a place that does not show the code.
    pub fn message(&self, suspect: &Suspect) -> String {
        let sentence = match self.suspects {
            [_] => self.sentence.clone(),
            _ => look_at(suspect, &self.sentence),
        };
        let footnote = self.footnote.as_ref().map(|it| format!(" {it}")).unwrap_or_default();
        format!("{sentence} {}{footnote}", question(suspect))
    }
}

/// The suspect's question as a sentence of its own.
pub fn question(suspect: &Suspect) -> String {
    capitalised(mistake_at(suspect).question)
}

/// How near the program is to a better score, if the record tells. A student's view never does.
pub fn distance(record: &Record) -> Option<String> {
    let repair =
        record.repair.as_ref().filter(|it| it.characters.is_some() || it.score.is_some())?;
    let size = match repair.characters {
        Some(characters @ 1..) => spelled(characters, "character"),
        _ => spelled(record.suspects.len(), "edit"),
    };
    Some(match (repair.score, record.max_score()) {
        (Some(score), most) if score >= most => format!("{size} from full marks"),
        (Some(score), most) => format!("{size} from a score of {score} / {most}"),
        (None, _) => format!("{size} from passing {}", cases(record, repair)),
    })
}

fn look_at(suspect: &Suspect, reason: &str) -> String {
    format!("Look at {}. {reason}", places(slice::from_ref(suspect)))
}

fn evidence(suspect: &Suspect) -> String {
    match &suspect.evidence {
        Evidence::Edit(_) => format!("The mistake may be in {}.", mistake_at(suspect).place),
        Evidence::Crash => "Your program crashed here.".to_owned(),
        Evidence::Sanitizer(fault) if fault.is_empty() => {
            "A run with extra checks found an error here.".to_owned()
        }
        Evidence::Sanitizer(fault) => format!("Here, {fault}."),
        Evidence::Unset(name) => format!("`{name}` is read here before it has a value."),
        Evidence::Loop => {
            "Your program was still turning in this loop when it was stopped.".to_owned()
        }
        Evidence::Print => "This print wrote the first text that is not as expected.".to_owned(),
    }
}

/// The cases that a repair passed, told apart from any that it was not tried on.
fn cases(record: &Record, repair: &Repair) -> String {
    let has = |test: fn(&CaseResult) -> bool| record.cases.iter().any(test);
    let counted = record.cases.iter().filter(|case| !case.hidden && !case.bonus).count();
    // A record of some cases does not tell whether the others are hidden.
    let goes_beyond = repair.cases > counted;
    let adjectives = [
        (record.is_partial && !goes_beyond, "chosen "),
        (has(|case| case.hidden) || goes_beyond, "visible "),
        (has(|case| case.bonus && !case.hidden), "required "),
    ];
    let kind: String = adjectives.iter().filter(|it| it.0).map(|it| it.1).collect();
    let scope = if repair.is_of_one_program { " of this program" } else { "" };
    match repair.cases {
        1 => format!("the {kind}case{scope}"),
        2 => format!("both {kind}cases{scope}"),
        all => format!("all {all} {kind}cases{scope}"),
    }
}

fn in_order(suspects: &[Suspect]) -> Vec<&Suspect> {
    let mut all = Vec::from_iter(suspects);
    all.sort_by_key(|it| (&it.place.file, it.place.cell, it.place.line));
    all
}

/// Such as `lines 4 and 9 of count.c`.
fn places(suspects: &[Suspect]) -> String {
    let mut all = Vec::from_iter(in_order(suspects).into_iter().map(|it| &it.place));
    all.dedup();
    let together = |lines: &[&SourceLine]| {
        let SourceLine { file, cell, .. } = lines[0];
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        let numbers = listed(lines.iter().map(|it| it.line), "and");
        match cell {
            Some(cell) => format!("{noun} {numbers} of cell {cell} in {file}"),
            None => format!("{noun} {numbers} of {file}"),
        }
    };
    let parts = all.chunk_by(|one, other| (&one.file, one.cell) == (&other.file, other.cell));
    listed(parts.map(together), "and")
}

fn spelled(number: usize, noun: &str) -> String {
    match number {
        1 => format!("one {noun}"),
        2 => format!("two {noun}s"),
        3 => format!("three {noun}s"),
        _ => count(number, noun),
    }
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
