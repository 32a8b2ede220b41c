//! Withholds the points of a group whose requirements are not met.

use crate::model::{Note, Verdict};
use crate::record::Record;
use crate::suite::Suite;

/// This follows from the verdicts alone, so it can be done again on a stored record.
pub fn withhold_points(suite: &Suite, record: &mut Record) {
    record.notes.retain(|note| !matches!(note, Note::Withheld { .. }));
    record.cases.iter_mut().for_each(|case| case.is_withheld = false);
    let has_failed = |index: &usize| {
        let name = Some(&suite.groups[*index].name);
        let members = || record.cases.iter().filter(|case| case.group.as_ref() == name);
        // Extra credit in a required group must not take from what is required.
        let is_bonus = members().all(|case| case.bonus);
        members().any(|case| {
            case.bonus == is_bonus && case.verdict != Verdict::Passed && case.score().is_some()
        })
    };
    if suite.groups.iter().all(|group| group.requires.is_empty()) {
        return;
    }
    let failed: Vec<usize> = (0..suite.groups.len()).filter(has_failed).collect();
    let (mut losers, mut causes) = (Vec::new(), Vec::new());
    for (index, group) in suite.groups.iter().enumerate() {
        let Some(cause) = group.requires.iter().find(|needed| failed.contains(needed)) else {
            continue;
        };
        let members = record.cases.iter_mut().filter(|it| it.group.as_ref() == Some(&group.name));
        for case in members.filter(|case| case.score().is_some_and(|it| it.thousandths() > 0)) {
            case.is_withheld = true;
            losers.push(index);
            causes.push(*cause);
        }
    }
    let named = |mut groups: Vec<usize>| {
        groups.sort_unstable();
        groups.dedup();
        groups.iter().map(|index| suite.groups[*index].name.clone()).collect()
    };
    if !losers.is_empty() {
        record.notes.push(Note::Withheld { groups: named(losers), required: named(causes) });
    }
}
