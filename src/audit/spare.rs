//! Finds the cases that add nothing, as far as the known wrong programs can tell.

use std::collections::HashMap;

use super::trial::{Wrong, counts};
use crate::suite::{Case, Check, Input};

/// Each spare case, and why. Cases of different groups earn different marks, so never replace each other.
pub fn spare<'a>(cases: &'a [Case], wrong: &[Wrong]) -> Vec<(&'a Case, String)> {
    let mut stopped = vec![Vec::new(); cases.len()];
    for (number, program) in wrong.iter().enumerate() {
        program.stopped_by.iter().for_each(|index| stopped[*index].push(number));
    }
    let (mut by_input, mut by_effect) = (HashMap::new(), HashMap::new());
    let (mut repeats, mut idle, mut alike) = (Vec::new(), Vec::new(), Vec::new());
    for (case, stopped) in cases.iter().zip(&stopped).filter(|(case, _)| counts(case)) {
        let contents =
            |input: &'a Input| Vec::from_iter(input.files.iter().map(|file| &file.bytes));
        let given =
            |it: &'a Input| (&it.args, &it.stdin, contents(it), &it.command, &it.environment);
        let test = matches!(case.check, Check::Test(_)).then_some(&case.name);
        let started = (&case.program, case.called().map(|it| &it.call), test);
        let inputs = (started, Vec::from_iter(case.inputs().map(given)));
        let aspects = case.referee().map(|(_, aspects)| aspects);
        let same_input = *by_input.entry((case.group, inputs, aspects)).or_insert(&case.name);
        let same_effect = *by_effect.entry((case.group, stopped)).or_insert(&case.name);
        if *same_input != case.name {
            repeats.push((case, format!("has the input of \"{same_input}\"")));
        } else if stopped.is_empty() {
            idle.push((case, "stops none".to_owned()));
        } else if *same_effect != case.name {
            alike.push((case, format!("stops the same as \"{same_effect}\"")));
        }
    }
    [repeats, idle, alike].concat()
}
