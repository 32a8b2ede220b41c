//! Decides whether some edits hold up: in a real build, on every visible case, and on fresh inputs.

use super::Mended;
use super::patch::Patch;
use super::subject::Subject;
use crate::build::Trial;
use crate::judge::Judgement;
use crate::record::Repair;
use crate::suite::Case;

/// The cases that failed are run until they have passed this often.
const FEWEST_PASSES: usize = 16;

/// The part of `patch` that is needed, if the whole holds up.
pub fn smallest(subject: &Subject<'_>, patch: Patch) -> Option<(Patch, Mended)> {
    let mut best = (patch.clone(), check(subject, &patch)?);
    // The last edit is needed, or the search would have ended before it.
    for index in (0..patch.0.len() - 1).rev() {
        let mut fewer = best.0.clone();
        fewer.0.remove(index);
        if let Some(mended) = check(subject, &fewer) {
            best = (fewer, mended);
        }
    }
    Some(best)
}

fn check(subject: &Subject<'_>, patch: &Patch) -> Option<Mended> {
    let Subject { judge, oracle, others, .. } = subject;
    let files = patch.applied(&subject.files);
    // Another program of a lab must not lose by an edit to a file that it shares.
    let is_concerned = |case: &Case| {
        let sources = subject.programs.of(case).map_or(&[][..], |it| it.sources());
        patch.0.iter().any(|edit| sources.iter().any(|it| it.path == files[edit.file].path))
    };
    let passed = others.iter().filter(|(case, it)| it.failure().is_none() && is_concerned(case));
    let cases = Vec::from_iter(subject.cases.iter().copied().chain(passed.map(|(case, _)| *case)));
    let programs = subject.build(&cases, &Trial::of(&files)).ok()?;
    let passes = |judged: Result<Judgement, _>| matches!(judged, Ok(Judgement::Passed(_)));
    // A random program may pass by luck, since so many edits were tried.
    let failed = Vec::from_iter(subject.failed().map(|index| &subject.cases[index]));
    let again = failed.iter().copied().cycle().take(FEWEST_PASSES.saturating_sub(failed.len()));
    if !cases.iter().chain(again).all(|case| passes(judge.case_on(&programs, case))) {
        return None;
    }
    let program = programs.built().find(|(target, _)| **target == oracle.suite.template.target());
    let fresh = Vec::from_iter(program.map_or(&[][..], |_| oracle.fresh_cases()));
    if let Some((_, program)) = program {
        let rebuilt = judge.for_new_calls(program, &fresh).ok()?;
        fresh
            .iter()
            .all(|case| passes(judge.case(rebuilt.as_ref().unwrap_or(program), case)))
            .then_some(())?;
    }
    let repair = Repair {
        cases: subject.cases.len(),
        is_of_one_program: !others.is_empty(),
        fresh_inputs: fresh.len(),
        characters: Some(patch.characters(&subject.files)),
        score: None,
    };
    Some((repair, files))
}
